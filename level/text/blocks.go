package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
)

// This file reads what depends on more than one cell.

func (r *reader) span(col, row, width int) geom.Rect {
	return r.level.CellBox(col, row).Union(r.level.CellBox(col+width-1, row))
}

// readTops places what the legend puts on the parts of a run that have no such character above them.
func (r *reader) readTops(col, row, width int, char rune, above []rune) error {
	m := r.marks[char]
	if m == nil || m.tops == nil {
		return nil
	}
	covered := func(col int) bool { return col < len(above) && above[col] == char }
	for end := col + width; col < end; col++ {
		first := col
		for col < end && !covered(col) {
			col++
		}
		for i := 0; i < len(m.tops) && col > first; i++ {
			if err := r.level.Place(r.span(first, row, col-first), m.tops[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// chooseStart makes the legend's StartMark the start, if the grid has no other.
func (r *reader) chooseStart() {
	isStart := func(t level.Thing) bool { return t.Is == level.Start }
	for char, m := range r.marks {
		if r.legend.StartMark == "" || slices.ContainsFunc(m.means, isStart) && strings.ContainsRune(r.grid, char) {
			return
		}
	}
	for _, char := range r.legend.StartMark {
		r.marks[char] = &mark{means: []level.Thing{{Part: level.Part{Is: level.Start}}}}
	}
}

// placeGoal makes a goal of the block of the legend's GoalMark that is nearest to its side, if the grid has no other.
func (r *reader) placeGoal() error {
	if len(r.goalRuns) == 0 || len(r.level.Goals()) > 0 {
		return nil
	}
	way := map[level.Side]geom.Vec{level.Left: {X: 1}, level.Right: {X: -1}, level.Top: {Y: 1}, level.Bottom: {Y: -1}}[r.legend.Goal]
	depth := func(run geom.Rect) float64 { return float64(run.Center().X*way.X) + float64(run.Center().Y*way.Y) }
	slices.SortStableFunc(r.goalRuns, func(a, b geom.Rect) int { return cmp.Compare(depth(a), depth(b)) })
	// It is a little larger than the block, so that a touch counts even if that is solid.
	reach := geom.V(tile/8, tile/8)
	grown := func(box geom.Rect) geom.Rect { return geom.Rect{Min: box.Min.Sub(reach), Max: box.Max.Add(reach)} }
	block := r.goalRuns[0]
	for _, run := range r.goalRuns[1:] {
		if grown(block).Overlaps(run) {
			block = block.Union(run)
		}
	}
	r.level.Notes = append(r.level.Notes, fmt.Sprintf("goal: no mark, so the %s nearest to the %s", r.legend.GoalMark, r.legend.Goal))
	return r.level.Place(grown(block), level.Thing{Part: level.Part{Is: level.Goal}})
}
