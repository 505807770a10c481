// Package leveltest holds what the tests of the readers share: the tables of what
// other people's levels hold, and ways to compare and try levels.
package leveltest

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/internal/classify"
)

// Row is a row of a table, by the names of its columns.
type Row map[string]string

// Int returns a column that holds a number.
func (r Row) Int(column string) int { return testkit.Must(strconv.Atoi(r[column])) }

// File is the rows of one file.
type File struct {
	Path string // as in the table
	Rows []Row
}

// Read returns the rows of a table whose paths start with prefix, by file.
func Read(t *testing.T, table, prefix string) (files []File) {
	t.Helper()
	var header []string
	for line := range strings.Lines(string(testkit.Must(os.ReadFile(testkit.Shared(t, "levels/"+table))))) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if header == nil {
			header = fields
			continue
		}
		row := Row{}
		for i, field := range fields {
			row[header[i]] = field
		}
		if !strings.HasPrefix(row["path"], prefix) {
			continue
		}
		if len(files) == 0 || files[len(files)-1].Path != row["path"] {
			files = append(files, File{Path: row["path"]})
		}
		files[len(files)-1].Rows = append(files[len(files)-1].Rows, row)
	}
	if len(files) == 0 {
		t.Fatalf("%s has no rows for %s", table, prefix)
	}
	return files
}

// Measure returns what the table of layers says of a layer, by the names of its columns.
func Measure(l *classify.Layer) (Row, error) {
	count, flipped, sum := len(l.Objects), 0, 0
	var left, top, right, bottom int
	var err error
	if l.Runs != nil {
		err = l.Runs(func(run classify.Run) error {
			if count == 0 {
				left, top, right, bottom = run.Col, run.Row, run.Col, run.Row
			}
			left, top, right, bottom = min(left, run.Col), min(top, run.Row), max(right, run.Col+run.Len-1), max(bottom, run.Row)
			count, sum = count+run.Len, sum+run.Len*int(run.Code&^classify.Flags)
			if run.Code&classify.Flags != 0 {
				flipped += run.Len
			}
			return nil
		})
	}
	return Row{
		"layer": l.Path, "count": strconv.Itoa(count), "flipped": strconv.Itoa(flipped), "value_sum": strconv.Itoa(sum),
		"cell_bounds": fmt.Sprintf("%d,%d,%d,%d", left, top, right, bottom), "tile": fmt.Sprintf("%gx%g", l.Cell.X, l.Cell.Y),
	}, err
}

// Check compares a level's layers with their rows of the table of layers, and with
// the count of cells or objects in the level's row of the table of levels, if it has one.
func Check(t *testing.T, s *classify.Map, layers []Row, expected Row) {
	t.Helper()
	nonempty := 0
	for _, l := range s.Layers {
		if l.Kind == classify.Image {
			continue
		}
		got, err := Measure(l)
		if err != nil || len(layers) == 0 {
			t.Fatalf("%s: layer %s: error %v, with %d rows left", s.Name, l.Path, err, len(layers))
		}
		for column, value := range got {
			if want := layers[0][column]; want != "" && value != want {
				t.Errorf("%s: layer %s: %s is %s, want %s", s.Name, l.Path, column, value, want)
			}
		}
		if strings.Contains("+"+expected["solid_layer"]+"+", "+"+l.Path+"+") {
			nonempty += got.Int("count")
		}
		layers = layers[1:]
	}
	if len(layers) > 0 {
		t.Errorf("%s: layer %s was not read", s.Name, layers[0]["layer"])
	}
	if expected != nil && nonempty != expected.Int("nonempty") {
		t.Errorf("%s: %s holds %d, want %s", s.Name, expected["solid_layer"], nonempty, expected["nonempty"])
	}
}

// Expected returns the rows of the table of levels by path, with # and the level's name if it has one.
func Expected(t *testing.T, prefix string) map[string]Row {
	t.Helper()
	rows := map[string]Row{}
	for _, file := range Read(t, "expected.tsv", prefix) {
		for _, row := range file.Rows {
			rows[strings.TrimSuffix(file.Path+"#"+row["level"], "#")] = row
		}
	}
	return rows
}
