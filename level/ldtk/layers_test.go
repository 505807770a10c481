package ldtk

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/leveltest"
)

func TestEveryLayerOfThePublicProjects(t *testing.T) {
	expected, checked := leveltest.Expected(t, "ldtk/"), 0
	for _, file := range leveltest.Read(t, "layers.tsv", "ldtk/") {
		path, r := testkit.Shared(t, "levels/"+file.Path), &reader{}
		left := len(file.Rows)
		for _, e := range testkit.Must(r.open(path, testkit.Must(os.ReadFile(path)), "")) {
			s, _, err := r.readLevel(e)
			if err != nil {
				t.Fatal(err)
			}
			rows := slices.DeleteFunc(slices.Clone(file.Rows), func(row leveltest.Row) bool { return row["level"] != e.name })
			s.Layers = slices.DeleteFunc(s.Layers, func(l *classify.Layer) bool { return l.Paints }) // the table has an IntGrid once
			leveltest.Check(t, s, rows, expected[file.Path+"#"+e.name])
			for i, row := range rows {
				cell := s.Layers[i].Cell
				if cols, rows := int(math.Ceil(s.Size.X/cell.X)), int(math.Ceil(s.Size.Y/cell.Y)); cols != row.Int("width") || rows != row.Int("height") {
					t.Errorf("%s: layer %s has %d×%d cells, want %s×%s", s.Name, row["layer"], cols, rows, row["width"], row["height"])
				}
			}
			left, checked = left-len(rows), checked+len(rows)
		}
		if left != 0 {
			t.Errorf("%s: %d rows are of levels that were not read", file.Path, left)
		}
	}
	t.Logf("%d rows", checked)
}
