package collide

import "github.com/loikka/loikka/internal/core/fix"

// Ride is what moving platforms did to a body during one tick.
type Ride struct {
	Carried fix.Vec // the motion of the platform that it rode
	Crushed bool
}

// Ride lets the platforms make this tick's move, and returns where that leaves b.
// hold points to the side by which b holds on: down if it stands, zero if it is loose.
// A body that is inside a solid to begin with is left for Unbury.
func (s *Scene) Ride(b fix.Box, hold fix.Vec, maxSlope fix.Num) (fix.Box, Ride) {
	var ride Ride
	if s.World.moving&Obstacles == 0 || !s.World.mayHold(b.Grow(Seam), shapeMark) || s.nextMover(b.Grow(Seam), 0) == nil {
		return b, ride
	}
	before := *s
	before.view = viewBefore
	if before.Overlaps(b, Solids) {
		return b, ride
	}
	start := b
	if carrier := before.carrier(b, hold); carrier != nil {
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
		b, room = s.Unbury(b, 1, true)
		ride.Crushed = !room
	}
	return b, ride
}

// push returns where c leaves a body that has gone from start to b during this
// tick. ok is false if something that is in its place already keeps it from getting there.
func (s *Scene) push(c *Collider, start, b fix.Box, pusherSlope, maxSlope fix.Num) (_ fix.Box, ok bool) {
	from, to := start.Sub(c.Offset(s.Moment, s.Moment.Tick-1)), b.Sub(c.Offset(s.Moment, s.Moment.Tick))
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
func (s *Scene) carrier(b fix.Box, hold fix.Vec) *Collider {
	if hold == (fix.Vec{}) {
		return nil
	}
	axis := fix.Y
	if hold.X != 0 {
		axis = fix.X
	}
	if c := s.Cast(b, axis, hold.On(axis)*Seam); c.Piece != nil && c.Piece.Of.Motion != nil {
		return c.Piece.Of
	}
	return nil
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
