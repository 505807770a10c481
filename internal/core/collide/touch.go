package collide

import "github.com/loikka/loikka/internal/core/fix"

// touchStill reports the sensors that stay put and that b meets on a straight move.
func (s *Scene) touchStill(b fix.Box, by fix.Vec) {
	still := *s
	still.view, still.mover = viewMoved, nil
	still.each(b.Swept(by), Sensors, func(p *Piece, at fix.Vec) {
		if _, ok := p.cross(b.Sub(at), by); ok {
			s.Touch(p.Of.ID, p.Of.Tag)
		}
	})
}

// TouchAlong is touchStill for any scene. A move of nothing reports those that b overlaps.
func (s *Scene) TouchAlong(b fix.Box, by fix.Vec) {
	if s.Touch != nil {
		s.touchStill(b, by)
	}
}

// Swell makes a free shape a grain larger all round, so that a box that only touches its old outline overlaps it.
func (c *Collider) Swell() {
	c.Box = c.Box.Grow(1)
	for i := range c.Pieces {
		p := &c.Pieces[i]
		p.Box = p.Box.Grow(1)
		for n := range p.Edges {
			e := &p.Edges[n]
			out := fix.Vec{X: e.Normal.X.Sign(), Y: e.Normal.Y.Sign()}
			e.From, e.To = e.From.Add(out), e.To.Add(out)
		}
	}
}

// TouchMoving reports the moving sensors that met a body while it went from one
// box to another during this tick. Both move at once, so only relative motion counts.
func (s *Scene) TouchMoving(from, to fix.Box) {
	if s.Touch == nil || !s.World.moving.Has(Sensor) || !s.World.mayHold(from.Union(to), zoneMark) {
		return
	}
	s.World.index.each(from.Union(to), Sensors, func(pieces []Piece) {
		c := pieces[0].Of
		if c.Motion == nil || !s.sees(c, Sensors) {
			return
		}
		before, now := c.Offset(s.Moment, s.Moment.Tick-1), c.Offset(s.Moment, s.Moment.Tick)
		by := to.Max.Sub(now).Sub(from.Max.Sub(before))
		for i := range pieces {
			if _, ok := pieces[i].cross(to.Sub(now).Sub(by), by); ok {
				s.Touch(c.ID, c.Tag)
				return
			}
		}
	})
}
