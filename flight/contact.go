package flight

import "math"

const (
	restitution  = 0.25 // share of its speed with which a crashing body comes off
	scrape       = 0.5  // share of its speed along the surface that it keeps
	floorFactor  = 2    // how much harder than a wall a floor may be hit
	braking      = 25   // m/s² along a floor
	perchSpeed   = 1    // m/s; slower than this on a floor, it perches
	restingSpeed = 0.3  // m/s; a lesser impact is resting contact, and no event

	spinPerSpeed = 60   // degrees a second for each m/s of impact
	maxSpin      = 1000 // degrees a second
)

// slide moves the body by an offset, sliding along what it meets.
func (c *Controller) slide(w *World, b *body, by Vec, r *Report) {
	plannedHeight, plannedSquared := b.Position.Y+by.Y, b.Velocity.Dot(b.Velocity)
	for range 3 { // each contact takes one axis out of by
		hit, ok := w.sweep(b.Position, by, c.params.Radius)
		if !ok {
			b.Position = b.Position.Add(by)
			break
		}
		if hit.inside() {
			b.Position = w.above(b.Position, c.params.Radius)
			c.collide(b, Vec{Y: 1}, r)
			return
		}
		b.Position = hit.Position
		by = by.addScaled(hit.Normal, -by.Dot(hit.Normal)).Scale(1 - hit.Share)
		c.collide(b, hit.Normal, r)
	}

	// The velocity counted on a fall that a floor may have cut short.
	if short := b.Position.Y - plannedHeight; short > 0 {
		b.Velocity = b.Velocity.clampLen(math.Sqrt(max(0, plannedSquared-float64(2*c.params.Gravity*short))))
	}
}

// collide answers a contact with a surface.
func (c *Controller) collide(b *body, normal Vec, r *Report) {
	impact, onFloor := max(0, -b.Velocity.Dot(normal)), normal.Y > 0
	b.Velocity = b.Velocity.addScaled(normal, impact)
	if impact > restingSpeed {
		r.Events |= Bumped
		r.Impact = max(r.Impact, impact)
	}

	limit := c.params.CrashSpeed
	if onFloor {
		limit *= floorFactor
	}
	switch {
	case impact > limit:
		b.knock(normal, impact)
		b.Velocity = b.Velocity.Scale(scrape).addScaled(normal, restitution*impact)
		b.Mode, b.Stunned = Tumbling, c.stun
		r.Events |= Crashed
	case onFloor:
		b.Velocity = b.Velocity.clampLen(max(0, b.Velocity.Len()-braking*dt))
		if b.Mode == Flying && b.Velocity.Len() < perchSpeed && !r.Has(TookOff) {
			b.Mode, b.Velocity, b.Yaw = Perched, Vec{}, 0
			r.Events |= Landed
		}
	case impact > restingSpeed:
		b.knock(normal, impact)
	}
}

// knock spins the body head over heels, away from a wall or along a floor.
func (b *body) knock(normal Vec, impact float64) {
	axis := Vec{X: -1}
	if normal.Y == 0 {
		axis = axisAngle(Vec{Y: 1}, -b.Heading).Rotate(Vec{Y: 1}.cross(normal))
	}
	b.Spin = b.Spin.addScaled(axis, spinPerSpeed*impact).clampLen(maxSpin)
}
