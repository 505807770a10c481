package collide

import "github.com/loikka/loikka/internal/core/fix"

// Contact is what a cast met. Its Piece is nil if the way was clear.
type Contact struct {
	Dist  fix.Num // how far the box can go, without a sign
	Piece *Piece
	Side  *Edge   // nil for a side square to the cast
	At    fix.Vec // where the piece's frame is
}

// Grade returns how much a floor or ceiling sinks for each unit to the right.
func (c *Contact) Grade() fix.Num {
	if c.Side == nil {
		return 0
	}
	return -c.Side.Slope * c.Side.Normal.X.Sign() * c.Side.Normal.Y.Sign()
}

// Cast finds the first obstacle that b would enter on a move of d along axis.
// Ending up touching one is no contact, and neither is one that b starts inside.
func (s *Scene) Cast(b fix.Box, axis fix.Axis, d fix.Num) Contact {
	way := d.Sign()
	best := Contact{Dist: d.Abs()}
	s.each(b.Swept(axis.Vec(d)), Obstacles&^s.Pass, func(p *Piece, at fix.Vec) {
		dist, side := p.entry(b.Sub(at), axis, way)
		if dist < 0 || dist > best.Dist {
			return
		}
		c := Contact{dist, p, side, at}
		if dist == best.Dist && (best.Piece == nil || !c.outranks(&best, b, axis)) {
			return
		}
		if p.Of.Kind == Solid || s.stops(p, at, side, axis.Vec(-way), b.Add(axis.Vec(dist*way))) {
			best = c
		}
	})
	return best
}

// outranks settles which of two contacts at one distance counts: the side that
// opposes the move more squarely, then the one nearer the middle of b. What
// follows only keeps the choice from depending on the order of visits.
func (c *Contact) outranks(other *Contact, b fix.Box, axis fix.Axis) bool {
	if mine, theirs := c.Side.resistance(axis), other.Side.resistance(axis); mine != theirs {
		return mine > theirs
	}
	if mine, theirs := c.offCenter(b, axis.Other()), other.offCenter(b, axis.Other()); mine != theirs {
		return mine < theirs
	}
	mine, theirs := c.Piece.Of, other.Piece.Of
	switch {
	case (mine.Motion != nil) != (theirs.Motion != nil):
		return mine.Motion != nil
	case mine.Serial != theirs.Serial:
		return mine.Serial > theirs.Serial
	}
	return mine.Tag > theirs.Tag
}

// offCenter returns twice the distance along axis from the middle of b to the piece.
func (c *Contact) offCenter(b fix.Box, axis fix.Axis) fix.Num {
	middle := b.Min.On(axis) + b.Max.On(axis) - 2*c.At.On(axis)
	return max(2*c.Piece.Box.Min.On(axis)-middle, middle-2*c.Piece.Box.Max.On(axis), 0)
}

// stops reports whether a piece that is not solid blocks b, which touches it on
// the given side. normal is that side's if it is not slanted.
func (s *Scene) stops(p *Piece, at fix.Vec, side *Edge, normal fix.Vec, b fix.Box) bool {
	if side != nil {
		normal = side.Normal
	}
	switch kind := p.Of.Kind; {
	case kind == Underside:
		return normal.Y > 0
	case normal.Y >= 0, kind == Ladder && side != nil:
		return false
	case side != nil || kind != Ladder && p.Edges == nil:
		return true
	}
	return !s.goesOn(p, at, b)
}

// goesOn reports whether the top of a ladder or of a one-way ramp is no top at
// all where b meets it, because the next piece carries on upward from there.
func (s *Scene) goesOn(p *Piece, at fix.Vec, b fix.Box) (found bool) {
	own := p.Box.Add(at)
	top := fix.Box{
		Min: fix.Vec{X: max(b.Min.X, own.Min.X), Y: own.Min.Y - Seam},
		Max: fix.Vec{X: min(b.Max.X, own.Max.X), Y: own.Min.Y},
	}
	if p.Of.Kind == Ladder {
		return s.Overlaps(top, Ladders)
	}
	top = top.Grow(Seam)
	s.each(top, 1<<p.Of.Kind, func(next *Piece, at fix.Vec) {
		for _, e := range next.Edges {
			foot, head := e.From.Add(at), e.To.Add(at)
			if foot.Y < head.Y {
				foot, head = head, foot
			}
			found = found || e.Normal.Y < 0 && head.Y < own.Min.Y && top.Overlaps(fix.Box{Min: foot, Max: foot})
		}
	})
	return found
}

// Floor finds what b would stand on within reach below it. ok is false if that
// is nothing, or a side steeper than maxSlope down which b can slide.
func (s *Scene) Floor(b fix.Box, reach, maxSlope fix.Num) (c Contact, ok bool) {
	c = s.Cast(b, fix.Y, reach+1)
	return c, c.Piece != nil && s.halts(&c, b.Add(fix.Vec{Y: c.Dist}), 1, maxSlope)
}

// halts reports whether c, which b touches, ends a vertical move: it is gentle,
// or it is steep and b is wedged against something else.
func (s *Scene) halts(c *Contact, b fix.Box, way, maxSlope fix.Num) bool {
	return c.Side == nil || c.Side.Slope <= maxSlope || s.obstructed(b, c.along(b, fix.Y, way*Seam))
}

// along returns b moved d along axis, and across it as far as keeps it on c's side.
func (c *Contact) along(b fix.Box, axis fix.Axis, d fix.Num) fix.Box {
	b = b.Add(axis.Vec(d))
	return b.Add(axis.Other().Vec(c.Side.gap(b.Sub(c.At), axis.Other())))
}

// obstructed reports whether a short move in any direction ends inside an obstacle that blocks it.
func (s *Scene) obstructed(from, to fix.Box) (found bool) {
	s.each(to, Obstacles&^s.Pass, func(p *Piece, at fix.Vec) {
		if found || !p.overlaps(to.Sub(at)) {
			return
		}
		if c, _ := p.cross(from.Sub(at), to.Min.Sub(from.Min)); c.enter >= 0 {
			found = p.Of.Kind == Solid || s.stops(p, at, c.side, c.normal, to)
		}
	})
	return found
}

// Hit is what a sweep met.
type Hit struct {
	Share    float64 // of the move, before it
	Normal   fix.Vec // zero if the sweep began inside
	Collider *Collider
	At       fix.Vec
}

// Sweep finds the first thing of the given kinds that b meets on a straight
// move. What blocks from one side only is met only from that side. If b has no
// size, it is a ray.
func (s *Scene) Sweep(b fix.Box, by fix.Vec, kinds Kinds) (best Hit) {
	// A ray along a seam has to be on one side of it.
	given := b
	if b.Min.X == b.Max.X && by.X == 0 {
		b.Max.X++
	}
	if b.Min.Y == b.Max.Y && by.Y == 0 {
		b.Max.Y++
	}
	part := func(share float64) fix.Vec { return fix.VecFrom(by.Float().Scale(share)) }
	visit := func(p *Piece, at fix.Vec) {
		c, ok := p.cross(b.Sub(at), by)
		if ok && c.side != nil && b != given {
			if exact, ok := p.cross(given.Sub(at), by); ok {
				c = exact
			}
		}
		share := max(c.enter, 0)
		if !ok || best.Collider != nil && share >= best.Share {
			return
		}
		if kind := p.Of.Kind; kind == Solid || Zones.Has(kind) || s.stops(p, at, c.side, c.normal, b.Add(part(share)).Grow(1)) {
			best = Hit{share, c.normal, p.Of, at}
		}
	}
	s.eachShape(b.Swept(by).Grow(1), kinds, visit)

	// Tiles are visited a stretch at a time, so the cost follows the length and not the area.
	grid := Piece{Box: s.World.Grid.Bounds()}
	inside, ok := grid.cross(b, by)
	cell := s.World.Grid.CellSize()
	stretch := min(2*float64(max(cell.X, cell.Y, b.Size().Span()))/float64(by.Span()), 1)
	for from := max(inside.enter, 0); ok && from <= inside.leave && (best.Collider == nil || from <= best.Share); from += stretch {
		s.eachTile(b.Add(part(from)).Union(b.Add(part(min(from+stretch, 1)))).Grow(Seam), kinds, visit)
	}
	return best
}
