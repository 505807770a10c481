package leveltest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
)

// Files returns a file system, given names and contents in turn.
func Files(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

// Says fails unless each of some texts is in one of the lines.
func Says(t *testing.T, lines []string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if all := strings.Join(lines, "\n"); !strings.Contains(all, text) {
			t.Errorf("%q is not in:\n%s", text, all)
		}
	}
}

// Refuses fails unless there is an error with each of some texts in it.
func Refuses(t *testing.T, err error, texts ...string) {
	t.Helper()
	Says(t, []string{fmt.Sprint(err)}, texts...)
}

// Has fails unless a level has just these things, in any order. Each is a meaning and a box, as in "solid 0,8 32×4".
func Has(t *testing.T, lv *level.Level, want ...string) {
	t.Helper()
	pair := func(v geom.Vec, between string) string {
		return words.Number(words.Round(v.X, 3)+0) + between + words.Number(words.Round(v.Y, 3)+0)
	}
	var got []string
	for _, thing := range lv.Things {
		got = append(got, fmt.Sprint(thing.Is, " ", pair(thing.Bounds().Min, ","), " ", pair(thing.Bounds().Size(), "×")))
	}
	if lv.Start != nil {
		got = append(got, "start "+pair(*lv.Start, ","))
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("the level has\n%q, want\n%q\n%s", got, want, strings.Join(lv.Notes, "\n"))
	}
}

// NotesAsLegend returns the legend that a level's notes on what was taken make.
func NotesAsLegend(t *testing.T, lv *level.Level) *level.Legend {
	t.Helper()
	lines := slices.DeleteFunc(slices.Clone(lv.Notes), func(note string) bool { return !strings.Contains(note, "  # ") })
	legend, err := level.ParseLegend("notes", []byte(strings.Join(lines, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return legend
}
