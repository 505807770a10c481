package collide

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// Ride is what moving platforms did to a body during one tick.
type Ride struct {
	Carried fix.Vec // the motion of the platform that it rode
	Crushed bool
}

// Rider is how a body deals with moving platforms.
type Rider struct {
	Hold fix.Vec // points to the side by which it holds on: down if it stands, zero if it is loose
	// One that is settled has been at rest, and keeps to any ground that stays put while a platform passes under it.
	Settled  bool
	MaxSlope fix.Num
	Squeeze  fix.Num // how far it may shift to keep from being crushed
	Favor    fix.Num // -1 or 1: the side that it then prefers
}

// MoverMeets reports whether a platform touches b during this tick.
func (s *Scene) MoverMeets(b fix.Box) bool {
	b = b.Grow(Seam)
	return s.World.moving&Obstacles != 0 && s.World.mayHold(b, shapeMark) && s.nextMover(b, 0) != nil
}

// Ride lets the platforms make this tick's move, and returns where that leaves b.
// A body that is inside a solid to begin with is left for Unbury.
func (s *Scene) Ride(b fix.Box, r *Rider) (fix.Box, Ride) {
	if !s.MoverMeets(b) {
		return b, Ride{}
	}
	return s.RideMet(b, r)
}

// RideMet is Ride for a body that MoverMeets.
func (s *Scene) RideMet(b fix.Box, r *Rider) (fix.Box, Ride) {
	before := *s
	before.view = viewBefore
	if before.Overlaps(b, Solids) {
		return b, Ride{}
	}
	end, ride := s.ride(&before, b, r)
	if !ride.Crushed {
		return end, ride
	}
	shift := s.squeeze(&before, b, r)
	if shift == (fix.Vec{}) && r.Hold != (fix.Vec{}) {
		// Wherever it shifts to, a platform may carry it back. It then lets that pass.
		loose := *r
		loose.Hold = fix.Vec{}
		r, shift = &loose, s.squeeze(&before, b, &loose)
	}
	if shift == (fix.Vec{}) {
		return end, ride
	}
	s.TouchAlong(b, shift)
	return s.ride(&before, b.Add(shift), r)
}

// squeeze returns the least shift after which b would not be crushed, or nothing.
func (s *Scene) squeeze(before *Scene, b fix.Box, r *Rider) (best fix.Vec) {
	const samples = 32
	trial, limit := *s, r.Squeeze
	trial.Touch = nil
	for _, d := range [...]fix.Vec{{Y: -1}, {X: r.Favor}, {X: -r.Favor}, {Y: 1}} {
		axis := axisOf(d)
		way := d.On(axis)
		escapes := func(dist fix.Num) bool {
			s.Trials++
			_, ride := trial.ride(before, b.Add(axis.Vec(dist*way)), r)
			return !ride.Crushed
		}
		room := before.Cast(b, axis, limit*way).Dist
		for n := fix.Num(1); n <= samples && room > 0; n++ {
			if far := room * n / samples; escapes(far) {
				dist := far - fix.Furthest(far-room*(n-1)/samples, func(back fix.Num) bool { return escapes(far - back) })
				best, limit = axis.Vec(dist*way), max(dist-1, 0)
				break
			}
		}
	}
	return best
}

// axisOf returns the axis of a move along one.
func axisOf(v fix.Vec) fix.Axis {
	if v.X != 0 {
		return fix.X
	}
	return fix.Y
}

func (s *Scene) ride(before *Scene, b fix.Box, r *Rider) (_ fix.Box, ride Ride) {
	start, maxSlope := b, r.MaxSlope
	if carrier := before.carrier(b, r); carrier != nil {
		ride.Carried = carrier.Velocity(s.Moment)
		b = s.slideIn(viewMoved, nil, b, ride.Carried, maxSlope)
	}
	// The platforms move in the order added. Each sees the body move relative to
	// itself, stops it, and so says where the body has to be.
	carried := b
	for c := s.nextMover(start.Union(b), 0); c != nil && !ride.Crushed; c = s.nextMover(start.Union(b), c.Serial) {
		pushed, ok := s.push(c, start, b, maxSlope, maxSlope)
		if !ok && c.Kind == Solid {
			// A wedge that cannot lift the body or press it down may still shove it along.
			if shoved, ok := s.push(c, start, b, 0, maxSlope); ok {
				pushed = shoved
			} else {
				ride.Crushed = true
			}
		}
		b = pushed
	}
	if b != carried && !ride.Crushed {
		var room bool
		b, room = s.Unbury(b, 1, Pinned, Seam)
		ride.Crushed = !room
	}
	return b, ride
}

// push returns where c leaves a body that has gone from start to b during this
// tick. ok is false if something that is in its place already keeps it from getting there.
func (s *Scene) push(c *Collider, start, b fix.Box, pusherSlope, maxSlope fix.Num) (_ fix.Box, ok bool) {
	from, to := start.Sub(c.Offset(s.Moment, s.Moment.Tick-1)), b.Sub(c.Offset(s.Moment, s.Moment.Tick))
	meets := func(p Piece) bool {
		_, crosses := p.cross(from, to.Min.Sub(from.Min))
		return crosses
	}
	if !slices.ContainsFunc(c.Pieces, meets) && !slices.ContainsFunc(c.Pieces, func(p Piece) bool { return p.overlaps(to) }) {
		return b, true // a slide takes x before y, and would meet a corner that only passes
	}
	want := s.slideIn(viewOnly, c, from, to.Min.Sub(from.Min), pusherSlope).Min.Sub(to.Min)
	pushed := s.slideIn(viewMoved, c, b, want, maxSlope)
	short := want.Sub(pushed.Min.Sub(b.Min))
	return pushed, short.X*want.X.Sign() <= Seam && short.Y*want.Y.Sign() <= Seam
}

// nextMover returns the moving obstacle with the lowest serial above after,
// among those that pass through the region during this tick.
func (s *Scene) nextMover(region fix.Box, after int) (next *Collider) {
	s.World.index.each(region, Obstacles, func(pieces []Piece) {
		c := pieces[0].Of
		if c.Motion == nil || c.Serial <= after || next != nil && c.Serial > next.Serial || !s.sees(c, Obstacles) {
			return
		}
		before, now := c.Offset(s.Moment, s.Moment.Tick-1), c.Offset(s.Moment, s.Moment.Tick)
		if c.Box.Add(before).Union(c.Box.Add(now)).Overlaps(region) {
			next = c
		}
	})
	return next
}

// carrier returns the moving collider that b holds on to, or nil.
func (s *Scene) carrier(b fix.Box, r *Rider) *Collider {
	if r.Hold == (fix.Vec{}) {
		return nil
	}
	axis := axisOf(r.Hold)
	held := s.Cast(b, axis, r.Hold.On(axis)*Seam)
	if held.Piece == nil || held.Piece.Of.Motion == nil {
		return nil
	}
	still, c := *s, held.Piece.Of
	still.view, still.mover = viewMoved, nil
	ground := still.Cast(b, axis, r.Hold.On(axis)*Seam)
	passes := r.Settled && c.Offset(s.Moment, s.Moment.Tick-1) != c.Offset(s.Moment, s.Moment.Tick-2)
	if ground.Piece != nil && (passes || ground.offCenter(b, axis.Other()) <= held.offCenter(b, axis.Other())) {
		return nil
	}
	return c
}

// slideIn moves a loose box through one view of the scene.
func (s *Scene) slideIn(v view, mover *Collider, b fix.Box, by fix.Vec, maxSlope fix.Num) fix.Box {
	if by == (fix.Vec{}) {
		return b
	}
	part, body := *s, Body{Box: b}
	part.view, part.mover = v, mover
	if v == viewOnly {
		part.Touch = nil
	}
	part.Slide(&body, by, &Rules{MaxSlope: maxSlope})
	return body.Box
}
