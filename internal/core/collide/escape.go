package collide

import "github.com/loikka/loikka/internal/core/fix"

const (
	// maxEscapeHops bounds the pieces that one escape passes through.
	maxEscapeHops = 256
	// A box that is deep in a solid is pushed out by at most this many times its own size, and any other by once that.
	pushOutSizes = 8
)

// escape returns the least move along axis, in the given way and no longer than
// limit, after which b overlaps no solid; and the side that b then rests on.
func (s *Scene) escape(b fix.Box, axis fix.Axis, way, limit fix.Num) (dist fix.Num, side *Edge, ok bool) {
	for range maxEscapeHops {
		here, hop := b.Add(axis.Vec(dist*way)), fix.Num(0)
		s.each(here, Solids, func(p *Piece, at fix.Vec) {
			if !p.overlaps(here.Sub(at)) {
				return
			}
			// Leaving a piece one way is entering it the other way, backwards.
			depth, e := p.entry(here.Sub(at), axis, -way)
			if -depth > hop || -depth == hop && e.resistance(axis) > side.resistance(axis) {
				hop, side = -depth, e
			}
		})
		if hop == 0 {
			return dist, side, true
		}
		dist += hop
		if dist > limit {
			break
		}
	}
	return 0, nil, false
}

// Past says what is known of a box that may be inside a solid.
type Past uint8

// The pasts.
const (
	Placed  Past = iota // it has been put there, or has grown
	WasFree             // it had room a tick ago, so the solid has appeared around it
	Pinned              // it is being crushed, and may only shed rounding
)

// Unbury returns b out of all solids, by the shortest way that leads through no wall and is within a limit.
// favor, -1 or 1, breaks a tie between left and right. ok is false if there is no such way.
func (s *Scene) Unbury(b fix.Box, favor fix.Num, past Past, limit fix.Num) (_ fix.Box, ok bool) {
	if !s.buried(b) {
		return b, true
	}
	p := pushOut{Scene: s, from: b, favor: favor, limit: min(limit, pushOutSizes*b.Size().Span())}
	p.appeared = past == WasFree || !p.overlapsAny(func(c *Collider) bool { return c.schedule() == schedule{Layer: 1} })
	// The dot is two grains wide, so that it is the same in a mirror.
	p.dot = edgeOf(b, fix.Y, 1)
	p.dot.Min.X, p.dot.Max.X = (b.Min.X+b.Max.X)/2-1, (b.Min.X+b.Max.X)/2+1
	if p.appeared || s.Overlaps(p.dot, Solids) {
		p.dot = p.dot.Sub(fix.Vec{Y: b.Size().Y / 2})
	}
	switch {
	case past == Pinned:
		p.limit = Seam
	case !s.Overlaps(p.dot, Solids):
		p.limit = min(p.limit, b.Size().Span())
	}
	p.search()
	s.TouchAlong(b, p.best[0])
	s.TouchAlong(b.Add(p.best[0]), p.best[1])
	return b.Add(p.best.sum()), p.found
}

// pushOut is the search for a way out of solids.
type pushOut struct {
	*Scene
	from         fix.Box
	favor, limit fix.Num // the limit holds on each axis
	// dot is the feet of a box that was placed with those free, and otherwise its middle. It never enters a solid.
	dot fix.Box
	// If the solids have appeared around it, the box passes through no others than those, and what came with them.
	appeared bool

	best  legs
	found bool
}

// legs is a move along one axis, and then one along the other.
type legs [2]fix.Vec

func (l legs) sum() fix.Vec { return l[0].Add(l[1]) }

// schedule is all that decides when a collider is there.
type schedule struct {
	Layer       uint32
	Gate, While uint64
	Bit         int
	Blink       Blink
}

func (c *Collider) schedule() schedule { return schedule{c.Layer, c.Gate, c.While, c.Bit, c.Blink} }

func (p *pushOut) overlapsAny(is func(*Collider) bool) (found bool) {
	p.Overlapping(p.from, Solids, func(c *Collider, _ fix.Vec) { found = found || is(c) })
	return found
}

func (p *pushOut) search() {
	for _, axis := range [...]fix.Axis{fix.X, fix.Y} {
		for _, way := range [...]fix.Num{-1, 1} {
			if dist, _, ok := p.escape(p.from, axis, way, p.limit); ok {
				p.offer(legs{axis.Vec(dist * way)})
			}
			// The way out of an inner corner is to free one edge of the box first, and then follow that edge.
			across := axis.Other()
			for _, side := range [...]fix.Num{-1, 1} {
				first, _, ok := p.escape(edgeOf(p.from, across, side), axis, way, p.limit)
				if !ok || first == 0 {
					continue
				}
				if second, _, ok := p.escape(p.from.Add(axis.Vec(first*way)), across, side, p.limit); ok {
					p.offer(legs{axis.Vec(first * way), across.Vec(second * side)})
				}
			}
		}
	}
}

// offer keeps the shortest move. Of equal ones it keeps the highest, then the one toward favor.
func (p *pushOut) offer(move legs) {
	v, best := move.sum(), p.best.sum()
	mine, theirs := v.Dot(v), best.Dot(best)
	better := !p.found || mine < theirs || mine == theirs && (v.Y < best.Y || v.Y == best.Y && v.X*p.favor > 0)
	if better && !p.meetsWall(fix.Vec{}, move[0]) && !p.meetsWall(move[0], move[1]) {
		p.best, p.found, p.limit = move, true, min(p.limit, v.X.Abs()+v.Y.Abs())
	}
}

// meetsWall reports whether a leg, which starts after some move, leads through what the box must not pass.
func (p *pushOut) meetsWall(after, leg fix.Vec) (meets bool) {
	axis := axisOf(leg)
	d, dot := leg.On(axis), p.dot.Add(after)
	if d == 0 {
		return false
	}
	if inside, _, leaves := p.escape(dot, axis, d.Sign(), d.Abs()); leaves {
		meets = p.Overlaps(dot.Add(axis.Vec(inside*d.Sign())).Swept(axis.Vec(d-inside*d.Sign())), Solids)
	}
	if meets || !p.appeared {
		return meets
	}
	swept := p.from.Add(after).Swept(leg)
	p.each(swept, Solids, func(piece *Piece, at fix.Vec) {
		own := piece.Of.schedule()
		cameWithIt := own != schedule{Layer: 1} && p.overlapsAny(func(c *Collider) bool { return c.schedule() == own })
		meets = meets || piece.overlaps(swept.Sub(at)) && !piece.overlaps(p.from.Sub(at)) && !cameWithIt
	})
	return meets
}

// edgeOf returns the thinnest strip of b at one end of axis.
func edgeOf(b fix.Box, axis fix.Axis, end fix.Num) fix.Box {
	if inward := axis.Vec(b.Size().On(axis) - 1); end < 0 {
		b.Max = b.Max.Sub(inward)
	} else {
		b.Min = b.Min.Add(inward)
	}
	return b
}
