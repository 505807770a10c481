package flight

import (
	"math"

	"github.com/loikka/loikka/internal/core/detmath"
)

const (
	// righting is the thesis's spring: half a rad/s² for each degree of tilt. Its unit is 1/s².
	righting = 0.5 * detmath.Radian
	// tumbleDamping is the thesis's damper, in 1/s, under which a body swings for seconds.
	tumbleDamping = 0.8
	// vane is the thesis's 0.01 N·m for each degree off course, on an inertia of 0.01 kg·m². Its unit is 1/s².
	vane = detmath.Radian

	steerageSpeed = 5   // m/s; below it, the air has less and less hold on the body
	maxYawRate    = 120 // degrees a second
	uprightTilt   = 15  // degrees; a tumble ends within it
)

// weathervane turns the heading toward the way the body moves through the air.
// change is what this tick adds to that velocity.
func (c *Controller) weathervane(b *body, l *load, change Vec) {
	if b.Mode == Tumbling {
		b.Yaw = 0
		return
	}
	p, flat := &c.params, l.air.Flat()
	offCourse := detmath.Wrap(flat.Heading() - b.Heading)
	accel := float64(vane * p.Stability * offCourse)
	if squared := flat.Dot(flat); l.turnWithPath && squared > epsilon {
		pathYaw := detmath.Radian / dt * flat.cross(change).Y / squared
		accel += float64(p.Damping * min(p.Stability, 1) * pathYaw)
	}
	// Air from behind has no hold, or wings tipped back would spin the body for ever.
	hold := smoothstep(flat.Len()/steerageSpeed) * smoothstep((140-math.Abs(offCourse))/80)
	accel = float64(accel*hold) - float64(p.Damping*b.Yaw)
	b.Yaw = clamp(b.Yaw+float64(accel*dt), -maxYawRate, maxYawRate)
	if math.Abs(b.Yaw) < epsilon {
		b.Yaw = 0
	}
	b.Heading = detmath.Wrap(b.Heading + float64(b.Yaw*dt))
}

// settleTilt springs the body's tilt toward lean, holds it to the limit, and ends a tumble.
func (c *Controller) settleTilt(b *body, lean Vec, r *Report) {
	p := &c.params
	stiffness, damping := righting, p.Damping
	switch {
	case b.Stunned > 0:
		b.Stunned--
		stiffness, damping = 0, tumbleDamping
	case b.Mode == Tumbling:
		damping = max(damping, tumbleDamping)
	}
	lean = lean.clampLen(p.MaxTilt)
	b.Spin = b.Spin.Scale(1-float64(damping*dt)).addScaled(lean.Sub(b.Tilt.rotationVector()), stiffness*dt)
	if b.Spin.within(epsilon) {
		b.Spin = Vec{} // or it would shrink into numbers that processors are slow with
	}
	b.Tilt = b.Tilt.integrate(b.Spin.Scale(dt))

	if b.Mode != Tumbling && math.Abs(b.Tilt.W) >= c.steepest.W {
		return
	}
	tilt := b.Tilt.rotationVector()
	degrees := tilt.Len()
	if b.Mode == Tumbling && b.Stunned == 0 && tilt.Sub(lean).Len() < uprightTilt {
		b.Mode = Flying
		r.Events |= Recovered
	}
	if b.Mode != Tumbling && degrees > p.MaxTilt {
		axis := tilt.Scale(1 / degrees)
		b.Tilt, b.Spin = axisAngle(axis, p.MaxTilt), b.Spin.addScaled(axis, -max(0, b.Spin.Dot(axis)))
	}
}
