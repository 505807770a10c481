package nav

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// strideRows is how many rows up or down a stride to the next column can lead.
const strideRows = 2

// replaceStrides finds the strides of the nodes in some cells again.
func (b *builder) replaceStrides(cells span) {
	b.enter(b.planned, b.moment)
	for _, from := range b.appendNodes(nil, cells) {
		n := &b.nodes[from]
		n.exposed = b.exposedAt(n.place)
		b.strides, b.ids = b.strides[:0], b.appendNodes(b.ids[:0], b.around(n.feet, 1, strideRows))
		for _, to := range b.ids {
			if to != from && b.neighbours(n, &b.nodes[to]) && b.canStride(from, to) {
				b.strides = append(b.strides, edge{to, b.strideCost(n, &b.nodes[to])})
			}
		}
		if !slices.Equal(b.strides, n.strides) {
			b.setStrides(from, b.strides)
			b.noteChange(b.around(n.feet, 0, 0))
		}
	}
}

func (b *builder) neighbours(from, to *node) bool {
	d := to.feet.Sub(from.feet)
	switch {
	case from.footing == Ground && to.footing == Ground:
		return d.X != 0 && b.level(d)
	case from.footing == Ladder || to.footing == Ladder:
		return d.X.Abs() <= b.pitch.X/2 && d.Y.Abs() < 2*b.pitch.Y || d.Y.Abs() < b.pitch.Y
	}
	return d.Y.Abs() < 2*b.pitch.Y
}

// canStride tries a stride from both ends of the sway, and if something moves there, at several times.
func (b *builder) canStride(from, to nodeID) bool {
	const phases = 8
	n := &b.nodes[from]
	works := func(lean int8, tick int) bool {
		walker := b.leaning(n.place, lean, tick)
		return !b.sceneOf(&walker).Overlaps(walker.Box(), collide.Solids) && b.travel(&walker, to) &&
			(b.nodes[to].footing != Water || n.footing == Water || b.settle(&walker) != none) // a dive can go too deep
	}
	both := func(tick int) bool {
		return works(1, tick) && (n.footing == Ground && !b.nodes[to].low || works(-1, tick))
	}
	period := b.periodIn(b.boxAt(n.feet).Union(b.boxAt(b.nodes[to].feet)).Grow(collide.Seam))
	if period == 0 {
		return both(epoch)
	}
	for phase := range phases {
		if both(phaseTick(period, phase, phases)) {
			return true
		}
	}
	return false
}

// leaning returns a body at one end of the states that an agent can be in after lining up at a place.
func (m *stage) leaning(p place, lean int8, tick int) body {
	b, sway := m.resting(p, tick), m.sway
	shift := func(axis fix.Axis, d fix.Num) {
		b.Pos = b.Pos.Add(axis.Vec(d.Sign() * m.sceneOf(&b).Cast(b.Box(), axis, d).Dist))
	}
	switch {
	case p.footing == Ladder && lean < 0 && !m.snug:
		shift(fix.Y, collide.Seam-m.tu.Ladder.Speed)
	case p.footing == Water:
		sway = m.pitch.X / 8
		shift(fix.Y, fix.Num(lean)*m.pitch.Y/8)
	}
	if shift(fix.X, fix.Num(lean)*sway); p.grade != 0 {
		if on, floor := m.floorBelow(b.Pos.Sub(fix.Vec{Y: m.pitch.Y / 8}), m.pitch.Y/4, tick); floor != nil {
			b.Pos, b.Grade = on.feet, on.grade
		}
	}
	if b.FacingLeft = lean < 0; m.tu.Momentum.Enabled {
		b.Heading = lean
	}
	if step := m.tu.Quirks.SpeedStep; step != 0 && lean > 0 {
		b.Vel.X = step - 1
	}
	return b
}

func (b *builder) strideCost(from, to *node) cost {
	d := to.feet.Sub(from.feet)
	c := b.strideTime(d, max(from.footing, to.footing))
	if b.tu.Tags != nil && from.footing == Ground && to.footing == Ground {
		b.now.Tick = epoch
		if floor := b.scene.Cast(b.boxAt(to.feet), fix.Y, collide.Seam); floor.Piece != nil {
			tu := b.tu.Variants[0][slices.Index(b.tu.Tags, floor.Piece.Of.Tag)+1]
			c = timeFor(d.X, max(tu.Run.Speed+tu.Drift.X*d.X.Sign(), b.top/16))
		}
	}
	if to.low {
		c = timeFor(d.X, cmp.Or(b.tu.Crouch.Speed, b.top/4))
	}
	if b.exposedAt(to.place) {
		c += cost(b.second) * perTick / 4 // it may have to wait, and a way round is safer
	}
	return max(c, 1)
}

// strideTime estimates the time to go some way by steering alone.
func (g *Graph) strideTime(d fix.Vec, on Footing) cost {
	switch on {
	case Ladder:
		return timeFor(d.X, (g.top+g.tu.Ladder.Side)/2) + timeFor(d.Y, g.tu.Ladder.Speed)
	case Water:
		return timeFor(d.Span(), g.tu.Swim.Speed)
	}
	return timeFor(d.X, g.top)
}
