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

// floorNormal is the cosine of 35°, the steepest slope that is a floor.
const floorNormal = 0.819

// maxContacts bounds the surfaces that a body slides along in a tick. What is then left of its move is dropped.
const maxContacts = 5

// slide moves the body by an offset, sliding along what it meets.
func (c *Controller) slide(w *World, b *body, by Vec, r *Report) {
	plannedHeight, plannedSquared := b.Position.Y+by.Y, b.Velocity.Dot(b.Velocity)
	var last Vec // the normal of the contact before
	for range maxContacts {
		hit, ok := w.sweep(b.Position, by, c.params.Radius)
		if !ok {
			b.Position = b.Position.Add(by)
			break
		}
		if hit.inside() {
			b.Position = w.above(hit.Position, c.params.Radius)
			c.collide(b, Vec{Y: 1}, r)
			return
		}
		b.Position = hit.Position
		by = by.addScaled(hit.Normal, -by.Dot(hit.Normal)).Scale(1 - hit.Share)
		c.collide(b, hit.Normal, r)
		if by.Dot(last) < -tangent {
			by = b.followCrease(by, last, hit.Normal, r)
		}
		if by == (Vec{}) {
			break
		}
		last = hit.Normal
	}

	// The velocity counted on a fall that a floor may have cut short.
	if short := b.Position.Y - plannedHeight; short > 0 {
		b.Velocity = b.Velocity.clampLen(math.Sqrt(max(0, plannedSquared-float64(2*c.params.Gravity*short))))
	}
}

// followCrease keeps a move, and the body, to the line in which two surfaces meet.
// Where they make a gully that is no steeper than a floor, it is one.
func (b *body) followCrease(by, first, second Vec, r *Report) Vec {
	line := first.cross(second)
	line = line.Scale(1 / max(line.Len(), epsilon))
	if b.Velocity.Dot(first) < 0 {
		b.Velocity = line.Scale(b.Velocity.Dot(line))
	}
	if first.Y+second.Y > 0 && first.Flat().Dot(second.Flat()) < 0 && line.Flat().Len() >= floorNormal {
		b.brake(braking, r)
	}
	return line.Scale(by.Dot(line))
}

// brake slows a body that rests on something, and perches it once it is slow.
func (b *body) brake(deceleration float64, r *Report) {
	b.Velocity = b.Velocity.clampLen(max(0, b.Velocity.Len()-float64(deceleration*dt)))
	if b.Mode == Flying && b.Velocity.Len() < perchSpeed && !r.Has(TookOff) {
		b.Mode, b.Velocity, b.Yaw = Perched, Vec{}, 0
		r.Events |= Landed
	}
}

// collide answers a contact with a surface.
func (c *Controller) collide(b *body, normal Vec, r *Report) {
	impact, onFloor := max(0, -b.Velocity.Dot(normal)), normal.Y >= floorNormal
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
		b.brake(braking, r)
	case impact > restingSpeed:
		b.knock(normal, impact)
	}
}

// knock spins the body head over heels, away from a wall or along a floor.
func (b *body) knock(normal Vec, impact float64) {
	axis := Vec{X: -1}
	if math.Abs(normal.Y) < floorNormal {
		axis = axisAngle(Vec{Y: 1}, -b.Heading).Rotate(Vec{Y: 1}.cross(normal))
	}
	b.Spin = b.Spin.addScaled(axis, spinPerSpeed*impact).clampLen(maxSpin)
}
