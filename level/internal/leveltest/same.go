package leveltest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// Differ returns the first difference between two levels, measured in cells, or nothing.
func Differ(a, b *level.Level) string {
	cols, rows := a.Size()
	if otherCols, otherRows := b.Size(); cols != otherCols || rows != otherRows {
		return fmt.Sprintf("%d×%d cells, and %d×%d", cols, rows, otherCols, otherRows)
	}
	for i := range cols * rows {
		if col, row := i%cols, i/cols; !slices.Equal(a.At(col, row), b.At(col, row)) {
			return fmt.Sprintf("cell %d,%d holds %v, and %v", col, row, a.At(col, row), b.At(col, row))
		}
	}
	these, those := inCells(a), inCells(b)
	for i := range min(len(these), len(those)) {
		if these[i] != those[i] {
			return these[i] + ", and " + those[i]
		}
	}
	if len(these) != len(those) {
		return fmt.Sprintf("%d things and starts, and %d", len(these), len(those))
	}
	return ""
}

// inCells describes a level's start and things, in a fixed order.
func inCells(lv *level.Level) (lines []string) {
	const nudge = 1.2345e-8 // keeps round figures off the edges of rounding
	scaled := func(v geom.Vec) geom.Vec {
		return geom.V(words.Round(v.X/lv.Cell.X+nudge, 5), words.Round(v.Y/lv.Cell.Y+nudge, 5))
	}
	placed := func(p geom.Vec) geom.Vec { return scaled(p.Sub(lv.Origin)) }
	if lv.Start != nil {
		lines = append(lines, fmt.Sprint("start ", placed(*lv.Start)))
	}
	for _, t := range lv.Things {
		t.Shape, t.Path.Speed, t.Path.Stops = t.Shape.Map(placed), scaled(geom.V(0, t.Path.Speed)).Y, slices.Clone(t.Path.Stops)
		for i, stop := range t.Path.Stops {
			t.Path.Stops[i] = scaled(stop)
		}
		if !slices.ContainsFunc(t.Path.Stops, func(v geom.Vec) bool { return v != geom.Vec{} }) {
			t.Path, t.After = world.Path{}, ""
		}
		lines = append(lines, strings.TrimSpace(level.Rule{Means: []level.Thing{t}}.String()))
	}
	slices.Sort(lines)
	return lines
}
