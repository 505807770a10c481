package solve

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
	"github.com/loikka/loikka/world"
)

// This file blames a leap that is too wide or too high.

// leap describes the easiest jump through open air to one of some floors or, if it is named, targets;
// or to any floor that is nearer to those than the reach gets. It is nil if there is none that is too hard.
func (b *blockerFinder) leap(field heuristic.Field, onto []fix.Box, name string) *Blocker {
	costOf := func(floor fix.Box) heuristic.Cost {
		least := heuristic.Cost(math.MaxInt64)
		b.eachOn(floor, func(feet fix.Vec) { least = min(least, field.In(b.CellAt(feet))) })
		return least
	}
	least := heuristic.Cost(math.MaxInt64)
	for _, floor := range b.reached {
		least = min(least, costOf(floor))
	}
	nearer := slices.DeleteFunc(slices.Clone(b.unreached), func(floor fix.Box) bool { return costOf(floor) >= least || b.isDeadly(floor) })

	var from, to fix.Vec
	easiest, isTarget, ends := fix.Num(math.MaxInt64), false, slices.Concat(onto, nearer)
	for _, floor := range b.reached {
		for i, box := range ends {
			end := fix.Vec{X: min(max(floor.Min.X, box.Min.X), box.Max.X), Y: box.Max.Y}
			start := fix.Vec{X: min(max(end.X, floor.Min.X), floor.Max.X), Y: floor.Min.Y}
			effort := (end.X - start.X).Abs() + max(start.Y-end.Y, (start.Y-end.Y)/2)*3/2
			if effort < easiest && b.isClear(start, end) {
				from, to, easiest, isTarget = start, end, effort, i < len(onto)
			}
		}
	}
	switch {
	case easiest == math.MaxInt64:
		return nil
	case b.makesInOpenAir(from, to):
		return b.obstruction(from, to)
	case !isTarget:
		name = ""
	}
	return b.describeLeap(from, to, name)
}

// corridor yields the cells on the way up from one place, across at some rows above the higher, and down to another.
// The bool says whether it is going down.
func (b *blockerFinder) corridor(from, to fix.Vec, rows fix.Num) iter.Seq2[int, bool] {
	return func(yield func(int, bool) bool) {
		// Feet on an edge are beside its cell, and the way leads from there.
		lift, top := fix.Vec{Y: b.Cell.Y / 2}, min(from.Y, to.Y)-b.Cell.Y/2-rows*b.Cell.Y
		corners := []fix.Vec{from.Sub(lift), {X: from.X, Y: top}, {X: to.X, Y: top}, to.Sub(lift)}
		for i, at := range corners[:3] {
			for end := corners[i+1]; at != end; {
				was := at
				at = fix.Vec{X: at.X.Toward(end.X, b.Cell.X), Y: at.Y.Toward(end.Y, b.Cell.Y)}
				if !yield(b.CellAt(at), at.Y > was.Y) {
					return
				}
			}
		}
	}
}

// isClear reports whether the lowest corridor meets no wall, door or platform that cannot be dropped through.
func (b *blockerFinder) isClear(from, to fix.Vec) bool {
	for cell, down := range b.corridor(from, to, 0) {
		if b.Ground(cell)&heuristic.Wall != 0 || b.Door(cell) != (bound.Locks{}) || down && cell >= b.Cols && b.Ground(cell-b.Cols)&heuristic.Lid != 0 {
			return false
		}
	}
	return true
}

// makesInOpenAir reports whether the bound gets from a floor to a place if nothing else is there.
func (b *blockerFinder) makesInOpenAir(from, to fix.Vec) bool {
	area := fix.Box{Min: from, Max: from}.Union(fix.Box{Min: to, Max: to}).Grow(2 * b.level.Tuning.Half).Grow(b.Cell.Span()).Float()
	sky, err := world.New(world.Config{Cols: 16, Rows: 1, Cell: geom.V(area.Size().X/16, area.Size().Y), Origin: area.Min, Walled: true})
	if err != nil {
		return false
	}
	// The floor is a sliver, on which the feet can go no further than they are.
	edge := from.Float().Sub(geom.V(float64((to.X-from.X).Sign())*b.level.Tuning.Half.Float(), 0))
	if _, err := sky.Add(world.Collider{Kind: world.OneWay, Shape: world.Box(geom.R(edge.X-1.0/1024, edge.Y, 1.0/512, 1))}); err != nil {
		return false
	}
	alone := bound.Level{World: collide.Of(sky), Things: &life.Level{}, Bottom: fix.From(area.Max.Y), Start: b.level.Start}
	alone.Start.Pos = from
	return slices.ContainsFunc(b.level.TuningsWith(b.reach.OpensAt(from).Gates), func(tu *move.Tuning) bool {
		alone.Tuning = tu
		reach, _ := bound.Find(&alone, quickSearch*boundRate, nil)
		return reach != nil && reach.Holds(to, bound.Locks{})
	})
}

// obstruction describes the lowest thing that is in the way of a leap, or returns nil.
func (b *blockerFinder) obstruction(from, to fix.Vec) *Blocker {
	for rows := range min(b.reach.Rise/b.Cell.Y+2, fix.Num(b.Rows)) {
		before := b.CellAt(from)
		for cell := range b.corridor(from, to, rows) {
			if b.isBlocked(cell) && b.Door(cell) == (bound.Locks{}) && (b.holds(before) || cell+b.Cols < b.Cols*b.Rows && b.holds(cell+b.Cols)) {
				at, _ := b.inCell(from, cell, cell)
				at.past = new(to.Float())
				what := "a " + string(at.Is)
				if at.Is == Hazard {
					what = cmp.Or(b.forbids(b.Box(cell).Grow(b.level.Tuning.Half)), what)
				}
				at.text = fmt.Sprintf("%s at %s, which is in the way of the jump to %s", what, b.cellOf(at.To), b.cellOf(to.Float()))
				return at
			}
			before = cell
		}
	}
	return nil
}

func (b *blockerFinder) describeLeap(from, to fix.Vec, name string) *Blocker {
	cell, half := b.game.Level().Cell, b.level.Tuning.Half
	width := (to.X - from.X).Abs()
	if width > half/2 {
		// The feet can be past an edge by half the body, on both sides of a gap.
		width += half
		if name == "" {
			width += half
		}
	}
	at := &Blocker{From: from.Float(), To: to.Float(), Width: words.Round(width.Float()/cell.X, 2), Rise: words.Round((from.Y-to.Y).Float()/cell.Y, 2)}
	// Name the cells that the edges belong to, not those beside them.
	inward := geom.V(float64((to.X-from.X).Sign())*(half+b.Cell.X/16).Float(), 0)
	at.To = at.To.Add(inward)
	there := b.cellOf(at.To)
	if width > half/2 {
		at.From = at.From.Sub(inward)
	}
	switch {
	case name != "":
		at.Is, at.text = Height, fmt.Sprintf("the way to %s at %s: it is %s", name, there, offset(at.Width, at.Rise))
	case from.Y == to.Y && b.Ground(b.CellAt(fix.Vec{X: (from.X + to.X) / 2, Y: to.Y}))&heuristic.Deadly != 0:
		// The feet must keep half the body away from each end of a hazard, instead.
		at.Is, at.Width = Hazard, max(words.Round((width-4*half).Float()/cell.X, 1), 0)
		at.text = fmt.Sprintf("a hazard %s wide before %s", tiles(at.Width), there)
	case at.Width < 1 && at.Rise > 0:
		at.Is, at.text = Ledge, fmt.Sprintf("a ledge %s high at %s", tiles(at.Rise), there)
	case from.Y-to.Y > b.reach.Rise:
		at.Is, at.text = Ledge, fmt.Sprintf("a ledge %s high at %s, across a gap %s wide", tiles(at.Rise), there, tiles(at.Width))
	case at.Rise == 0:
		at.Is, at.text = Gap, fmt.Sprintf("a gap %s wide before %s", tiles(at.Width), there)
	default:
		at.Is, at.text = Gap, fmt.Sprintf("a gap %s wide before %s, which is %s", tiles(at.Width), there, offset(0, at.Rise))
	}
	return at
}
