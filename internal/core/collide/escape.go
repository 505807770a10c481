package collide

import "github.com/loikka/loikka/internal/core/fix"

const (
	// maxEscapeHops bounds the pieces that one escape passes through.
	maxEscapeHops = 256
	// A box is pushed out by at most this many times its own size.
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

// Unbury returns b out of all solids, by the shortest way; favor, -1 or 1, breaks
// a tie between left and right. If b is pinned, it may only shed rounding.
// ok is false if there is no way out.
func (s *Scene) Unbury(b fix.Box, favor fix.Num, pinned bool) (_ fix.Box, ok bool) {
	if !s.buried(b) {
		return b, true
	}
	limit := pushOutSizes * b.Size().Span()
	if pinned {
		limit = Seam
	}
	out, ok := s.pushOut(b, favor, limit)
	return b.Add(out), ok
}

// pushOut returns the shortest move, within limit on each axis, that takes b out of
// all solids. Of equal moves it takes the highest, then the one toward favor.
func (s *Scene) pushOut(b fix.Box, favor, limit fix.Num) (best fix.Vec, found bool) {
	offer := func(v fix.Vec) {
		mine, theirs := v.Dot(v), best.Dot(best)
		if !found || mine < theirs || mine == theirs && (v.Y < best.Y || v.Y == best.Y && v.X*favor > 0) {
			best, found, limit = v, true, min(limit, v.X.Abs()+v.Y.Abs())
		}
	}
	for _, axis := range [...]fix.Axis{fix.X, fix.Y} {
		for _, way := range [...]fix.Num{-1, 1} {
			if dist, _, ok := s.escape(b, axis, way, limit); ok {
				offer(axis.Vec(dist * way))
			}
			// The way out of an inner corner is to free one edge of the box first, and then follow that edge.
			across := axis.Other()
			for _, side := range [...]fix.Num{-1, 1} {
				first, _, ok := s.escape(edgeOf(b, across, side), axis, way, limit)
				if !ok || first == 0 {
					continue
				}
				if second, _, ok := s.escape(b.Add(axis.Vec(first*way)), across, side, limit); ok {
					offer(axis.Vec(first * way).Add(across.Vec(second * side)))
				}
			}
		}
	}
	return best, found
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
