package collide

import "github.com/loikka/loikka/internal/core/fix"

const (
	// A move is cut into slices of half the box at most, so that taking x before
	// y stays near the straight line. Past this many the slices grow instead;
	// each is still cast, so nothing is passed through.
	maxSlices = 1024
	// maxTurns bounds the sides that one slice can follow along one axis.
	maxTurns = 24
)

// Rules says how a box deals with what it meets.
type Rules struct {
	MaxSlope fix.Num // the steepest floor, as rise per unit of run
	Step     fix.Num // the highest ledge walked onto
	AirStep  fix.Num // the same, in the air and not rising
	Snap     fix.Num // the deepest drop walked down
	// How far the box may shift to miss a corner that it meets going up, down or sideways.
	DodgeUp, DodgeDown, DodgeSide fix.Num
}

// Body is a box, and what its last move met.
type Body struct {
	Box      fix.Box
	Grounded bool
	Grade    fix.Num // of the floor, as Contact.Grade
	Wall     int8    // the way in which a wall stopped it
	Ceiling  bool
	Unfallen fix.Num // what a landing left of the fall
}

type slider struct {
	*Scene
	*Body
	*Rules
	by fix.Vec
}

// Slide moves a body. One that is grounded and has no vertical move keeps to the floor.
// If the body starts inside a solid, Slide leaves it there and returns false; see Unbury.
func (s *Scene) Slide(b *Body, by fix.Vec, r *Rules) bool {
	b.Grounded = b.Grounded && by.Y == 0
	b.Wall, b.Ceiling, b.Unfallen = 0, false, 0
	return s.SlideOnBlocks(b, by, r) || s.SlideInSlices(b, by, r)
}

// SlideInSlices is what Slide does with a move that SlideOnBlocks has refused.
func (s *Scene) SlideInSlices(b *Body, by fix.Vec, r *Rules) bool {
	span, most := by.Span(), b.stride()
	if s.view == viewNow && s.buried(b.Box) {
		return false
	}
	slices := fix.Num(1)
	if span > most {
		slices = min((span+most-1)/most, maxSlices)
	}
	for rest := by; slices > 0; slices-- {
		part := rest
		if slices > 1 {
			part = fix.Vec{X: rest.X / slices, Y: rest.Y / slices}
		}
		rest = rest.Sub(part)
		if span <= most || part.Y == 0 && by.Y < 0 || !s.SlideOnBlocks(b, part, r) {
			s.slice(b, part, by, r)
		}
		if b.Wall != 0 {
			rest.X = 0
		}
		if b.Ceiling || b.Grounded && part.Y != 0 {
			b.Unfallen += max(rest.Y, 0)
			rest.Y = 0
		}
	}
	return true
}

// slice makes one part of a move, by the general path.
func (s *Scene) slice(b *Body, part, whole fix.Vec, r *Rules) {
	m, from := slider{s, b, r, whole}, b.Box
	if part.X != 0 && !m.across(part.X) {
		b.Wall = int8(part.X.Sign())
	}
	if part.Y != 0 {
		b.Grade = 0
		m.vertical(part.Y)
	} else if whole.Y >= 0 {
		m.keepToFloor(part.X.Abs())
	}
	if s.Touch != nil {
		s.touchStill(from, b.Box.Min.Sub(from.Min))
	}
}

// stride is the longest move after which the box still overlaps where it was, amply.
func (b *Body) stride() fix.Num {
	size := b.Box.Size()
	return min(size.X, size.Y)>>1 | 1
}

func (m *slider) shift(axis fix.Axis, d fix.Num) { m.Box = m.Box.Add(axis.Vec(d)) }

// across moves the box sideways. It reports false if a wall stopped it.
func (m *slider) across(d fix.Num) bool {
	way := d.Sign()
	for turn := 0; turn < maxTurns && d != 0; turn++ {
		c := m.Cast(m.Box, fix.X, d)
		m.shift(fix.X, c.Dist*way)
		d -= c.Dist * way
		if c.Piece == nil {
			break
		}
		var gone fix.Num
		if c.Side != nil && c.Side.Slope <= m.MaxSlope {
			gone = m.follow(&c, fix.X, d)
		} else {
			gone = m.stepUp(&c, way)
			if gone == 0 && m.dodge(&c, fix.X, d, m.sideDodge(&c)) {
				continue
			}
		}
		if gone == 0 {
			return false
		}
		d = max((d-gone)*way, 0) * way
	}
	return true
}

// sideDodge returns how far the box may shift to miss c on a sideways move.
// It may always duck a seam, as it may always step over one.
func (m *slider) sideDodge(c *Contact) fix.Num {
	if c.At.Y+c.Piece.Box.Max.Y-m.Box.Min.Y <= Seam {
		return max(m.DodgeSide, Seam)
	}
	return m.DodgeSide
}

// vertical moves the box up or down.
func (m *slider) vertical(d fix.Num) {
	way, dodge, touch := d.Sign(), max(m.DodgeUp, Seam), fix.Num(0)
	if way > 0 {
		dodge, touch = max(m.DodgeDown, Seam), 1 // to reach a floor exactly is to land
	}
	for turn := 0; turn < maxTurns && d != 0; turn++ {
		c := m.Cast(m.Box, fix.Y, d+touch)
		if c.Piece == nil {
			m.shift(fix.Y, d)
			break
		}
		m.shift(fix.Y, c.Dist*way)
		d -= c.Dist * way
		if !m.halts(&c, m.Box, way, m.MaxSlope) {
			d = m.glance(&c, d)
			continue
		}
		if d != 0 && m.dodge(&c, fix.Y, d, dodge) {
			dodge = 0
			continue
		}
		m.Ceiling = way < 0
		if way > 0 {
			m.stand(&c)
			m.Unfallen = d
		}
		return
	}
}

// glance spends a vertical move on a steep side, and returns what is left of it.
// Only the part of the move that runs along the side counts.
func (m *slider) glance(c *Contact, d fix.Num) fix.Num {
	if d == 0 {
		return 0
	}
	square := c.Side.Slope.Mul(c.Side.Slope)
	along := max(fix.MulDiv(d.Abs(), square, square+fix.One), 1) * d.Sign()
	gone := m.follow(c, fix.Y, along)
	if gone == 0 {
		return 0
	}
	return fix.MulDiv(d, along-gone, along)
}

// follow slides the box along c's side, up to d along axis. It returns how far it got.
func (m *slider) follow(c *Contact, axis fix.Axis, d fix.Num) fix.Num {
	way, from, stride := d.Sign(), m.Box, m.stride()
	n := c.Side.Normal
	stride = min(stride, fix.MulDiv(stride, n.On(axis.Other()), n.On(axis)).Abs())
	limit := max(min(d.Abs(), stride, c.Side.ahead(from.Sub(c.At), axis, way)), 1)
	gone := fix.Furthest(limit*way, func(d fix.Num) bool { return !m.obstructed(from, c.along(from, axis, d)) })
	if gone != 0 {
		m.Box = c.along(from, axis, gone)
	}
	return gone
}

// stepUp lifts the box onto the wall that it touches, if that is low enough.
// It returns how far forward that took it.
func (m *slider) stepUp(c *Contact, way fix.Num) fix.Num {
	limit := Seam
	if m.Grounded {
		limit = max(limit, m.Step)
	} else if m.by.Y >= 0 {
		limit = max(limit, m.AirStep)
	}
	run := way
	switch {
	case c.Piece.Edges == nil && m.Box.Max.Y-c.At.Y-c.Piece.Box.Min.Y > limit:
		return 0
	case c.Side != nil && c.Side.Normal.Y < 0:
		run += way * max(c.Side.ahead(m.Box.Sub(c.At), fix.X, way), 0) // past the top of a short, steep edge
	}
	if run.Abs() > m.stride() {
		return 0
	}
	lift, top, ok := m.escape(m.Box.Add(fix.Vec{X: run}), fix.Y, -1, limit)
	if ok && top != nil {
		// One grain in, sides that start at one corner are equally high. A seam in, the upper one shows.
		if _, further, found := m.escape(m.Box.Add(fix.Vec{X: run + Seam*way}), fix.Y, -1, lift+m.stride()); found {
			top = further
		}
	}
	if !ok || top != nil && top.Slope > m.MaxSlope {
		return 0
	}
	if c := m.Cast(m.Box, fix.Y, -lift); c.Piece != nil {
		return 0
	}
	m.Box = m.Box.Add(fix.Vec{X: run, Y: -lift})
	return run
}

// dodge shifts the box across axis, by at most limit, so that a move of d
// misses the corner that it touches. It never shifts against the box's own motion.
func (m *slider) dodge(c *Contact, axis fix.Axis, d, limit fix.Num) bool {
	if limit == 0 || c.Side != nil {
		return false
	}
	across, ahead := axis.Other(), m.Box.Add(axis.Vec(d.Clamp(Seam)))
	var best fix.Num
	for _, way := range [...]fix.Num{-1, 1} {
		if m.by.On(across)*way < 0 {
			continue
		}
		dist, _, ok := m.escape(ahead, across, way, limit)
		if !ok || dist == 0 {
			continue
		}
		if c := m.Cast(m.Box, across, dist*way); c.Piece != nil {
			continue
		}
		if dist == best.Abs() {
			return false // dead centre: neither way is the better
		}
		if best == 0 || dist < best.Abs() {
			best = dist * way
		}
	}
	m.shift(across, best)
	return best != 0
}

// keepToFloor puts the box on the floor after a level move of that length.
// Only a box that was grounded is pulled down.
func (m *slider) keepToFloor(run fix.Num) {
	var snap, reach fix.Num
	if m.Grounded {
		snap = max(m.Snap, Seam)
		reach = snap + run.Mul(m.MaxSlope)
	}
	c, ok := m.Floor(m.Box, reach, m.MaxSlope)
	if ok && c.Dist > snap {
		ok = c.Dist <= snap+run.Mul(max(m.Grade.Abs(), c.Grade().Abs()))
	}
	if !ok {
		m.Grounded, m.Grade = false, 0
		return
	}
	m.shift(fix.Y, c.Dist)
	m.stand(&c)
}

func (m *slider) stand(c *Contact) {
	m.Grounded, m.Grade = true, c.Grade()
	if m.Grade.Abs() > m.MaxSlope {
		m.Grade = 0 // wedged between steep sides
	}
}
