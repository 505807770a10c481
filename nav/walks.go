package nav

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// walkRows is how many rows up or down a walk to the next column can lead.
const walkRows = 2

// findWalks puts the walks of a node into b.walks.
func (b *builder) findWalks(from nodeID) {
	b.sim.setWorld(planned, b.g.moment)
	b.sim.reads, b.walks = nil, b.walks[:0]
	b.sim.spend(1)
	n := &b.g.nodes[from]
	if n.mover != nil {
		b.findRides(from)
		return
	}
	b.ids = b.g.appendNodes(b.ids[:0], b.g.around(n.feet, 1, walkRows))
	for _, to := range b.ids {
		if to != from && b.neighbours(n, &b.g.nodes[to]) && b.canWalk(from, to) {
			kind := [...]Kind{Ground: Walk, Ladder: Climb, Water: Swim}[max(n.footing, b.g.nodes[to].footing)]
			b.walks = append(b.walks, edge{to: to, cost: b.walkCost(n, &b.g.nodes[to]), uses: 1 << kind, risky: b.g.jostledAt(n)})
		}
	}
}

// keepWalks gives a node the walks that have been found for it.
func (g *graph) keepWalks(id nodeID, walks []edge) {
	n := &g.nodes[id]
	if exposed := g.exposedAt(n.place); exposed != n.exposed || !slices.Equal(walks, n.walks) {
		g.setWalks(id, walks)
		n.exposed = exposed
		g.noteChange(id)
	}
	n.queued = false
}

func (b *builder) neighbours(from, to *node) bool {
	d := to.feet.Sub(from.feet)
	switch {
	case from.footing == Ground && to.footing == Ground:
		return d.X != 0 && b.g.onOneFloor(d)
	case from.footing == Ladder || to.footing == Ladder:
		return d.X.Abs() <= b.g.cell.X/2 && d.Y.Abs() < 2*b.g.cell.Y || d.Y.Abs() < b.g.cell.Y
	}
	return d.Y.Abs() < 2*b.g.cell.Y
}

// canWalk tries a walk from both ends of the tolerance, and if something moves there, at several times.
func (b *builder) canWalk(from, to nodeID) bool {
	const phases = 8
	n := &b.g.nodes[from]
	works := func(side int8, tick int) bool {
		walker := b.sim.bodyAtSide(n.place, side, tick)
		return !b.sim.sceneOf(&walker).Overlaps(walker.Box(), collide.Solids) && b.sim.walkTo(&walker, to) && walker.used == usedThings{} &&
			(b.g.nodes[to].footing != Water || n.footing == Water || b.sim.settle(&walker) != none) // a dive can go too deep
	}
	both := func(tick int) bool {
		return works(1, tick) && (n.footing == Ground && !b.g.nodes[to].low || works(-1, tick))
	}
	period := b.g.periodIn(b.g.boxAt(n.feet).Union(b.g.boxAt(b.g.nodes[to].feet)).Grow(collide.Seam))
	if period == 0 {
		return both(buildTick)
	}
	for phase := range phases {
		if both(phaseTick(period, phase, phases)) {
			return true
		}
	}
	return false
}

// bodyAtSide returns a body at one end of the states that an agent can be in after lining up at a place.
func (s *simulator) bodyAtSide(p place, side int8, tick int) body {
	b, tolerance := s.g.bodyAt(p, tick), s.g.tolerance
	shift := func(axis fix.Axis, d fix.Num) {
		b.Pos = b.Pos.Add(axis.Vec(d.Sign() * s.sceneOf(&b).Cast(b.Box(), axis, d).Dist))
	}
	switch {
	case p.footing == Ladder && side < 0 && !s.g.tightLadder:
		shift(fix.Y, collide.Seam-s.g.tu.Ladder.Speed)
	case p.footing == Water:
		tolerance = s.g.cell.X / 8
		shift(fix.Y, fix.Num(side)*s.g.cell.Y/8)
	}
	shift(fix.X, fix.Num(side)*tolerance)
	if p.grade != 0 {
		if on, floor := s.floorBelow(b.Pos.Sub(fix.Vec{Y: s.g.cell.Y / 8}), s.g.cell.Y/4, tick); floor != nil {
			b.Pos, b.Grade = on.feet, on.grade
		}
	}
	b.FacingLeft = side < 0
	if s.g.tu.Momentum.Enabled {
		b.Heading = side
	}
	if step := s.g.tu.Quirks.SpeedStep; step != 0 && side > 0 {
		b.Vel.X = step - 1
	}
	return b
}

func (b *builder) walkCost(from, to *node) cost {
	d := to.feet.Sub(from.feet)
	c := b.g.walkTime(d, max(from.footing, to.footing))
	if b.g.tu.Tags != nil && from.footing == Ground && to.footing == Ground {
		b.sim.now.Tick = buildTick
		if floor := b.sim.scene.Cast(b.g.boxAt(to.feet), fix.Y, collide.Seam); floor.Piece != nil {
			tu := b.g.tu.Variants[0][slices.Index(b.g.tu.Tags, floor.Piece.Of.Tag)+1]
			c = timeFor(d.X, max(tu.Run.Speed+tu.Drift.X*d.X.Sign(), b.g.topSpeed/16))
		}
	}
	if to.low {
		c = timeFor(d.X, cmp.Or(b.g.tu.Crouch.Speed, b.g.topSpeed/4))
	}
	if b.g.exposedAt(to.place) {
		c += cost(b.g.second) * perTick / 4 // it may have to wait, and a way round is safer
	}
	return max(c, 1)
}

// walkTime estimates the time to go some way by steering alone.
func (g *graph) walkTime(d fix.Vec, on Footing) cost {
	switch on {
	case Ladder:
		return timeFor(d.X, (g.topSpeed+g.tu.Ladder.Side)/2) + timeFor(d.Y, g.tu.Ladder.Speed)
	case Water:
		return timeFor(d.Span(), g.tu.Swim.Speed)
	}
	return timeFor(d.X, g.topSpeed)
}
