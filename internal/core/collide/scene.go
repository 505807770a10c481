package collide

import (
	"math/bits"

	"github.com/loikka/loikka/internal/core/fix"
)

// Seam is the largest unevenness that counts as none. Shapes that a designer
// lined up can differ by a few grains once their coordinates are rounded; this
// keeps a body from catching on that. It is never a gap between body and solid.
const Seam = fix.One >> 12

// Scene is a world at one moment, as one body sees it.
type Scene struct {
	World  *World
	Moment *Moment
	Ignore uint32 // layers that are not there
	Pass   Kinds  // obstacles that do not block

	// Touch, if set, is told of each sensor on the way of a Slide, perhaps more than once.
	Touch func(id int, tag string)

	// Trials counts the moves that have been tried to keep a body from being crushed, for a caller that counts its work.
	Trials int

	view  view
	mover *Collider
}

// view selects what a scene shows, for the stages of moving a body with platforms.
type view uint8

const (
	viewNow    view = iota
	viewBefore      // movers where they were a tick ago
	viewMoved       // of the movers, only those added before mover; none if that is nil
	viewOnly        // only mover, in its own frame
)

func (s *Scene) sees(c *Collider, kinds Kinds) bool {
	return kinds.Has(c.Kind) && c.Layer&s.Ignore == 0 && (c.Gate|c.While|uint64(c.Bit|c.Blink.Period) == 0 || s.shows(c))
}

func (s *Scene) shows(c *Collider) bool { return c.Present(s.Moment) && s.World.Shows(c) }

// visitor is given a piece and where its frame is.
type visitor func(p *Piece, at fix.Vec)

func visitNear(pieces []Piece, at fix.Vec, region fix.Box, visit visitor) {
	region = region.Sub(at)
	for i := range pieces {
		if p := &pieces[i]; p.Box.Overlaps(region) {
			visit(p, at)
		}
	}
}

// each visits the pieces of the given kinds whose boxes overlap the region.
// Their order is not mirror-symmetric, so no result may depend on it.
func (s *Scene) each(region fix.Box, kinds Kinds, visit visitor) {
	if s.view == viewOnly {
		if kinds.Has(s.mover.Kind) {
			visitNear(s.mover.Pieces, fix.Vec{}, region, visit)
		}
		return
	}
	tiles, extras, col, row := s.World.Grid.look(region)
	zones := kinds&^Obstacles != 0 && extras.has(zoneMark)
	obstacles := kinds&Obstacles != 0
	switch {
	case kinds&s.World.Grid.kinds == 0:
	case zones || obstacles && tiles == ^window(0):
		s.eachTile(region, kinds, visit)
	case obstacles:
		for marked := (tiles | tiles>>1) & everyCell; marked != 0; marked &= marked - 1 {
			at := uint64(bits.TrailingZeros64(uint64(marked)))
			s.visitCell(int64(col+at/8), int64(row+at%8/2), region, kinds, visit)
		}
	}
	if zones || obstacles && extras.has(shapeMark) {
		s.eachShape(region, kinds, visit)
	}
}

func (s *Scene) eachTile(region fix.Box, kinds Kinds, visit visitor) {
	g := &s.World.Grid
	left, right := g.x.cells(region.Min.X, region.Max.X)
	top, bottom := g.y.cells(region.Min.Y, region.Max.Y)
	for row := top; row <= bottom; row++ {
		for col := left; col <= right; col++ {
			if g.Get(int(col), int(row)) != 0 {
				s.visitCell(col, row, region, kinds, visit)
			}
		}
	}
}

func (s *Scene) visitCell(col, row int64, region fix.Box, kinds Kinds, visit visitor) {
	g := &s.World.Grid
	if g.holes != 0 && s.World.overlay.HasHole(int(row*g.x.count+col)) {
		return
	}
	pieces, at := g.sorts[g.Get(int(col), int(row))], fix.Vec{X: g.x.edge(col), Y: g.y.edge(row)}
	region = region.Sub(at)
	for i := range pieces {
		if p := &pieces[i]; p.Box.Overlaps(region) && s.sees(p.Of, kinds) {
			visit(p, at)
		}
	}
}

func (s *Scene) eachShape(region fix.Box, kinds Kinds, visit visitor) {
	w := s.World
	if kinds.Has(Solid) {
		if region.Min.X < w.left {
			visit(&w.sides[0].Pieces[0], fix.Vec{})
		}
		if region.Max.X > w.right {
			visit(&w.sides[1].Pieces[0], fix.Vec{})
		}
	}
	w.index.each(region, kinds, func(pieces []Piece) {
		c, tick := pieces[0].Of, s.Moment.Tick
		if !s.sees(c, kinds) || c.Motion != nil && s.view == viewMoved && (s.mover == nil || c.Serial >= s.mover.Serial) {
			return
		}
		if s.view == viewBefore {
			tick--
		}
		visitNear(pieces, c.Offset(s.Moment, tick), region, visit)
	})
}

// Overlapping visits the collider of each piece of the given kinds that b overlaps.
func (s *Scene) Overlapping(b fix.Box, kinds Kinds, visit func(c *Collider, at fix.Vec)) {
	s.each(b, kinds, func(p *Piece, at fix.Vec) {
		if p.overlaps(b.Sub(at)) {
			visit(p.Of, at)
		}
	})
}

// Overlaps reports whether b overlaps anything of the given kinds.
func (s *Scene) Overlaps(b fix.Box, kinds Kinds) (found bool) {
	s.each(b, kinds, func(p *Piece, at fix.Vec) { found = found || p.overlaps(b.Sub(at)) })
	return found
}
