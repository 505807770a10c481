package collide

import "github.com/loikka/loikka/internal/core/fix"

// Piece is a convex part of a collider: its bounding box, cut by slanted edges.
// A line is a piece with no inside, so its box may be flat.
type Piece struct {
	Box   fix.Box
	Edges []Edge
	Of    *Collider
}

// Edge is a slanted side of a piece. Level and upright sides need none: the
// bounding box has them, and a nil *Edge stands for one of those.
type Edge struct {
	From, To fix.Vec
	Normal   fix.Vec // points out of the piece; as long as the edge
	Slope    fix.Num // rise per unit of run, without a sign
}

// convex returns the piece with the given corners, which run clockwise on screen.
func convex(corners ...fix.Vec) Piece {
	p := Piece{Box: fix.Box{Min: corners[0], Max: corners[0]}}
	for i, from := range corners {
		p.Box = p.Box.Union(fix.Box{Min: from, Max: from})
		to := corners[(i+1)%len(corners)]
		if d := to.Sub(from); d.X != 0 && d.Y != 0 {
			p.Edges = append(p.Edges, Edge{from, to, fix.Vec{X: d.Y, Y: -d.X}, d.Y.Div(d.X).Abs()})
		}
	}
	return p
}

// corner returns the corner of b that meets e first.
func (e *Edge) corner(b fix.Box) fix.Vec {
	c := b.Max
	if e.Normal.X > 0 {
		c.X = b.Min.X
	}
	if e.Normal.Y > 0 {
		c.Y = b.Min.Y
	}
	return c
}

// gap returns how far b must move along axis to touch e's line, rounded out of the piece.
func (e *Edge) gap(b fix.Box, axis fix.Axis) fix.Num {
	offset, n := e.From.Sub(e.corner(b)), e.Normal.On(axis)
	return offset.On(axis) + fix.MulDivRound(offset.On(axis.Other()), e.Normal.On(axis.Other()), n, n)
}

// ahead returns how much of e lies ahead of b along axis, in the given way.
func (e *Edge) ahead(b fix.Box, axis fix.Axis, way fix.Num) fix.Num {
	c := e.corner(b).On(axis)
	return max((e.From.On(axis)-c)*way, (e.To.On(axis)-c)*way)
}

// resistance ranks sides by how squarely they oppose a move along axis.
func (e *Edge) resistance(axis fix.Axis) fix.Num {
	switch {
	case e == nil:
		return fix.Max + 1
	case axis == fix.X:
		return e.Slope
	}
	return -e.Slope
}

// overlaps reports whether b, in p's frame, shares some area with p.
func (p *Piece) overlaps(b fix.Box) bool {
	if !b.Overlaps(p.Box) {
		return false
	}
	for i := range p.Edges {
		if e := &p.Edges[i]; e.Normal.Dot(e.corner(b).Sub(e.From)) >= 0 {
			return false
		}
	}
	return true
}

// entry returns how far b can come along axis, in the given way, before it
// enters p, and the side that it meets. The distance is negative if b is past
// that side already. b must overlap p's box across the axis.
//
// At a corner of p, it names the side that b can most easily slide along.
func (p *Piece) entry(b fix.Box, axis fix.Axis, way fix.Num) (dist fix.Num, side *Edge) {
	dist = p.Box.Min.On(axis) - b.Max.On(axis)
	if way < 0 {
		dist = b.Min.On(axis) - p.Box.Max.On(axis)
	}
	for i := range p.Edges {
		e := &p.Edges[i]
		if e.Normal.On(axis).Sign() == way {
			continue
		}
		if gap := e.gap(b, axis) * way; gap > dist || gap == dist && e.precedes(side, b, axis) {
			dist, side = gap, e
		}
	}
	return dist, side
}

// precedes settles which of two sides b meets, when rounding has put them at one distance along axis.
func (e *Edge) precedes(other *Edge, b fix.Box, axis fix.Axis) bool {
	if other != nil && e.faces(b, axis) != other.faces(b, axis) {
		return e.faces(b, axis)
	}
	return e.resistance(axis) < other.resistance(axis)
}

// faces reports whether a move along axis brings the corner of b to e itself, and not just to its line.
func (e *Edge) faces(b fix.Box, axis fix.Axis) bool {
	return min(e.ahead(b, axis.Other(), 1), e.ahead(b, axis.Other(), -1)) >= 0
}

// crossing is the part of a straight move, in shares of it, spent inside a piece.
type crossing struct {
	enter, leave float64 // enter is negative if the move starts inside
	normal       fix.Vec // of the side entered
	side         *Edge
}

// clip narrows c to the inside of one side, given the heights above that side
// at both ends of the move. It reports false if the move stays outside.
func (c *crossing) clip(before, after float64, normal fix.Vec, side *Edge) bool {
	switch {
	case before >= 0 && after >= 0:
		return false
	case before >= 0:
		if t := before / (before - after); t >= c.enter {
			c.enter, c.normal, c.side = t, normal, side
		}
	case after >= 0:
		c.leave = min(c.leave, before/(before-after))
	}
	return true
}

// cross follows b, in p's frame, through a move in any direction.
// A box must cut into p; a ray, whose box has no area, need only touch it.
func (p *Piece) cross(b fix.Box, by fix.Vec) (c crossing, ok bool) {
	c = crossing{enter: -1, leave: 1}
	for _, axis := range [...]fix.Axis{fix.X, fix.Y} {
		low, high, d := p.Box.Min.On(axis)-b.Max.On(axis), b.Min.On(axis)-p.Box.Max.On(axis), by.On(axis)
		if !c.clip(float64(low), float64(low-d), axis.Vec(-1), nil) ||
			!c.clip(float64(high), float64(high+d), axis.Vec(1), nil) {
			return c, false
		}
	}
	for i := range p.Edges {
		e := &p.Edges[i]
		from := e.corner(b).Sub(e.From)
		if !c.clip(e.Normal.Dot(from), e.Normal.Dot(from.Add(by)), e.Normal, e) {
			return c, false
		}
	}
	isRay := b.Min.X == b.Max.X || b.Min.Y == b.Max.Y
	return c, c.enter < c.leave || isRay && c.enter == c.leave
}
