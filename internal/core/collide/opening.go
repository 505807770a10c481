package collide

import "github.com/loikka/loikka/internal/core/fix"

// Opening looks for a gap among the solids that b touches, going one way along axis. The gap must hold b, be no more
// than reach larger, and be within reach across axis. Opening returns how far across axis b must move to be in line with it.
func (s *Scene) Opening(b fix.Box, axis fix.Axis, way, reach fix.Num) (shift fix.Num, found bool) {
	across, ahead := axis.Other(), b.Add(axis.Vec(2*Seam*way))
	for _, side := range [...]fix.Num{-1, 1} {
		dist, _, ok := s.escape(ahead, across, side, reach)
		if !ok || dist == 0 || found && dist >= shift.Abs() {
			continue
		}
		by := across.Vec(dist * side)
		if s.Cast(b, across, dist*side).Piece == nil && s.Cast(b.Add(by), axis, 2*Seam*way).Piece == nil &&
			s.isStill(ahead) && s.isStill(ahead.Add(by).Swept(across.Vec((reach+1)*side))) {
			shift, found = dist*side, true
		}
	}
	return shift, found
}

// isStill reports whether b overlaps solids, and all of those stay put. One that only passes by makes no opening.
func (s *Scene) isStill(b fix.Box) bool {
	found, moves := false, false
	s.Overlapping(b, Solids, func(c *Collider, _ fix.Vec) { found, moves = true, moves || c.Motion != nil })
	return found && !moves
}
