package flight

// load gathers what the air does to a body during one tick.
//
// A force that comes of moving through the air is kept as a rate at which it
// bends the flow and a rate at which it slows it. The step applies both at the
// tick's mean velocity (the implicit midpoint rule), where bending does no work
// and slowing only takes energy away. So no error of integration can feed a glide.
type load struct {
	air     Vec // the body's velocity through the air
	density float64
	mass    float64

	bend  Vec     // radians a second
	slow  float64 // 1/s
	accel Vec     // m/s², whatever the velocity

	lift         Vec     // newtons
	lean         Vec     // the tilt that the wings hold the body at, as a turn in degrees
	turnWithPath bool    // the body swings round with its path rather than trailing it
	stall        float64 // share of the wings
}

const (
	// These bind only with absurd parameters, and keep the step stable there.
	maxRate  = 0.5 / dt // 1/s
	maxAccel = 1000     // m/s²
)

// resist adds the force on a part that moves through the air at l.air plus own.
func (l *load) resist(force, own Vec) {
	flow := l.air.Add(own)
	squared := flow.Dot(flow)
	if squared < epsilon {
		return
	}
	per := 1 / (l.mass * squared)
	bend, slow := flow.cross(force).Scale(per).clampLen(maxRate), clamp(float64(-flow.Dot(force)*per), 0, maxRate)
	l.bend, l.slow = l.bend.Add(bend), l.slow+slow
	l.accel = l.accel.Add(bend.cross(own)).addScaled(own, -slow)
}

// dragBy adds the drag of a blunt body whose area times drag coefficient is given.
func (l *load) dragBy(area float64) {
	l.slow += clamp(0.5*l.density*area*l.air.Len()/l.mass, 0, maxRate)
}

// push adds a force that may do work.
func (l *load) push(force Vec) { l.accel = l.accel.addScaled(force, 1/l.mass) }

// meanAirVelocity solves v = air + dt/2 · (gravity + accel + bend×v - slow·v).
func (l *load) meanAirVelocity(gravity float64) Vec {
	const half = dt / 2
	keep := 1 / (1 + float64(half*l.slow))
	v := l.air.addScaled(l.accel.clampLen(maxAccel).Sub(Vec{Y: gravity}), half).Scale(keep)
	t := l.bend.Scale(half * keep)
	return v.Add(t.cross(v)).addScaled(t, t.Dot(v)).Scale(1 / (1 + t.Dot(t)))
}

// limpDrag is the drag area of a stunned flyer, as a share of its span squared.
const limpDrag = 0.08

func (c *Controller) limpWings(l *load) {
	l.dragBy(limpDrag * c.params.Span * c.params.Span * c.params.Drag)
}
