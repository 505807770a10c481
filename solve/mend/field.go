package mend

import (
	"image"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/core/pqueue"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

// This file estimates, on cells, how many edits each place is from a target. It steers, and proves nothing.

const (
	// oneEdit is the unit of an estimate: a cell to remove, or a whole jump's worth of air.
	oneEdit = 256
	// far is the estimate of a place with no way to the target.
	far = 1 << 28
	// sky is the rows above a level through which a way may lead.
	sky = 3
)

// terrain is a level as a body of whole cells meets it.
type terrain struct {
	*cells
	ground       *heuristic.Map
	body         image.Rectangle // its cells, from that of its feet
	across, rise int             // the cost of a cell of air
	grips        bool
}

func newTerrain(c *cells, g *game.Game) *terrain {
	lv := bound.Of(g)
	tu, cell := lv.Tuning, lv.World.Grid.CellSize()
	var height, ticks fix.Num
	for _, arc := range tu.Jump.Arcs[:tu.Jump.ArcCount] {
		rise, apex := move.Rehearse(&tu.Jump, arc, tu.Quirks.LateGravity, 1<<10)
		height, ticks = max(height, rise), max(ticks, 2*apex)
	}
	jumps := 1 + fix.Num(tu.AirJump.Count)
	high, wide := int((height*jumps+tu.Limits(tu.Moves(lv.World.Kinds)).Rise)/cell.Y), int(ticks.Mul(tu.Run.Speed)*jumps/cell.X)
	return &terrain{
		cells: c, ground: heuristic.New(lv), grips: tu.Wall.Jump || tu.Climb.Enabled,
		body:   image.Rect(0, -int((tu.Height-1)/cell.Y), int((2*tu.Half-1)/cell.X)+1, 1),
		across: oneEdit / min(max(wide, 1), 32), rise: oneEdit/min(max(high, 1), 32) + 2*oneEdit*rank(high == 0),
	}
}

func (t *terrain) index(at image.Point) int {
	return t.ground.CellAt(fix.VecFrom(t.level.CellBox(at.X, at.Y).Feet()))
}

func (t *terrain) is(at image.Point, g heuristic.Ground) bool {
	return t.ground.Ground(t.index(at))&g != 0
}

func (t *terrain) isBlocked(at image.Point) bool {
	return t.is(at, heuristic.Wall|heuristic.Deadly|heuristic.Carrier) || t.ground.Door(t.index(at)) != bound.Locks{}
}

// dig returns the edits that make room for the body in a cell. ok is false if none do.
func (t *terrain) dig(at image.Point) (edits []Edit, ok bool) {
	if !t.isBlocked(at) {
		return nil, true
	}
	ok = true
	eachCell(t.body.Add(at), func(cell image.Point) {
		if e := (Edit{cell.X, cell.Y, level.Empty}); t.obstructs(cell) {
			edits, ok = append(edits, e), ok && t.allows(e)
		}
	})
	return edits, ok && len(edits) > 0
}

// stepCost returns the estimate for going from a cell to the next, which must be dug out so.
func (t *terrain) stepCost(from, to image.Point, dig []Edit) int {
	const step = 2
	cost := step
	for _, e := range dig {
		cost += oneEdit * rank(!e.cell().In(t.body.Add(from)))
	}
	switch held := t.is(to, heuristic.Hold); {
	case to.Y > from.Y:
		cost += oneEdit * rank(t.is(from, heuristic.Lid))
	case to.Y < from.Y && !held && (!t.grips || !t.ground.Near(t.index(to), heuristic.Wall)):
		cost += t.rise
	case to.Y == from.Y && !held && !t.is(to, heuristic.Floor):
		cost += t.across
	}
	return cost
}

// field holds the estimate from each cell to some targets, and the next cell on the way.
type field map[image.Point]way

type way struct {
	cost int
	next image.Point
}

func (f field) at(cell image.Point) int {
	if w, known := f[cell]; known {
		return w.cost
	}
	return far
}

// fieldTo spreads from some targets over at most that many cells.
func (t *terrain) fieldTo(targets []geom.Rect, most int) field {
	f := field{}
	var open pqueue.Queue[int64, image.Point]
	offer := func(cell, next image.Point, cost int) {
		inSky := cell.Y < 0 && cell.Y >= -sky && t.level.Has(cell.X, 0) && slices.Contains([]level.Edge{"", level.OpenEdge}, t.level.Edges.Top)
		if (inSky || t.level.Has(cell.X, cell.Y)) && cost < f.at(cell) {
			f[cell] = way{cost, next}
			open.Push(int64(cost), cell)
		}
	}
	for _, target := range targets {
		cells := t.under(target)
		cells.Max.Y -= t.body.Min.Y // the head can touch it
		eachCell(cells.Intersect(image.Rectangle{Min: image.Pt(0, -sky), Max: image.Pt(t.level.Size())}), func(cell image.Point) { offer(cell, cell, 0) })
	}
	for open.Len() > 0 && len(f) < most {
		cost, to := open.Pop()
		if int(cost) > f.at(to) {
			continue
		}
		if dig, ok := t.dig(to); ok {
			for _, by := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				offer(to.Add(by), to, int(cost)+t.stepCost(to.Add(by), to, dig))
			}
		}
	}
	return f
}
