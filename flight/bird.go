package flight

import (
	"math"

	"github.com/loikka/loikka/internal/core/detmath"
)

const (
	// A wing is fully spread when its hand is fullReach of the way out, so
	// that elbows may bend, and never folds to less than leastSpread.
	fullReach, leastSpread = 0.85, 0.15

	stallBlend = 0.2 // the rise in the sine of the angle of attack over which the flow lets go
	plateForce = 1.3 // the force coefficient of a stalled wing, square to the flow
)

// birdWings treats each wing as an aerofoil in its own airflow.
func (c *Controller) birdWings(b *body, strokes *[2]stroke, l *load) {
	p := &c.params
	attitude := b.attitude()

	// Both wings lie along the line from hand to hand. Close hands say little of its slope.
	line := b.Arms[1].Position.Sub(b.Arms[0].Position)
	line = V(max(line.Flat().Len(), p.ArmSpan/2), line.Y, 0)
	line = line.Scale(1 / line.Len())
	above := V(-line.Y, line.X, 0)
	along, up, forward := attitude.Rotate(line), attitude.Rotate(above), attitude.Rotate(Vec{Z: -1})

	var moment, carried float64
	for i, side := range [2]float64{-1, 1} {
		a := &b.Arms[i]
		edge := a.Rotation.Rotate(Vec{Z: -1})
		rise := edge.Dot(above)
		sin, cos := detmath.SinCos(p.Trim + float64(p.Wrist*detmath.Atan2(rise, edge.addScaled(above, -rise).Len())))
		w := wing{
			along: along, chord: forward.Scale(cos).addScaled(up, sin), normal: up.Scale(cos).addScaled(forward, -sin),
			spread: clamp(a.Position.Flat().Len()/c.spreadReach(), leastSpread, 1),
			beat:   up.Scale(-p.Gain * strokes[i].down),
		}
		held := c.aerofoil(&w, l).Dot(up)
		moment, carried = moment+float64(side*held*w.spread), carried+math.Abs(held)
	}
	l.dragBy(p.BodyDrag * p.BodyArea * p.Drag)

	// The stronger wing rolls the body, and the tail pitches it toward its path.
	l.lean.Z = p.Roll * moment / max(carried, p.Mass*p.Gravity, epsilon)
	l.lean.X = p.Tail * detmath.Atan2(l.air.Y, l.air.Flat().Len()) * smoothstep(l.air.Len()/steerageSpeed)
	l.turnWithPath = true
}

// spreadReach returns how far out from the chest a hand spreads its wing fully.
func (c *Controller) spreadReach() float64 { return fullReach * c.params.ArmSpan / 2 }

// wing is one wing, in the world's axes.
type wing struct {
	along, chord, normal Vec     // unit vectors: to the right, to the leading edge, and out of the top
	spread               float64 // share of its full span, and of its area
	beat                 Vec     // its velocity, less the body's
}

// aerofoil adds one wing's force to l, and returns it.
func (c *Controller) aerofoil(w *wing, l *load) Vec {
	p := &c.params
	flow := l.air.Add(w.beat)
	flow = flow.addScaled(w.along, -flow.Dot(w.along)) // flow along the span does nothing

	// The wing twists into its beat, and so meets the air as if it beat more gently.
	met := flow.addScaled(w.beat, -p.Feather)
	speed, metSpeed := flow.Len(), met.Len()
	if metSpeed < epsilon {
		met, metSpeed = flow, max(speed, epsilon)
	}
	sin, cos := -met.Dot(w.normal)/metSpeed, met.Dot(w.chord)/metSpeed
	liftCoeff, dragCoeff, stall := c.coefficients(sin, cos, w.spread)

	perCoeff := 0.25 * l.density * speed * p.Area * w.spread // ½ρv² times half the area, over v
	lift := w.along.cross(flow).Scale(perCoeff * liftCoeff * p.Lift)
	force := lift.addScaled(flow, -perCoeff*dragCoeff*p.Drag)
	l.resist(force, w.beat)
	l.lift, l.stall = l.lift.Add(lift), l.stall+float64(stall/2)
	return force
}

// coefficients returns those of lift and drag at an angle of attack, and how far the wing has stalled.
func (c *Controller) coefficients(sin, cos, spread float64) (lift, drag, stall float64) {
	p := &c.params
	aspect := spread * p.Span * p.Span / p.Area
	slope := 2 * math.Pi * aspect / (aspect + 2)
	lift = clamp(slope*sin, -p.MaxLift, p.MaxLift)
	drag = p.InducedDrag * lift * lift / (math.Pi * aspect)

	// A stubby wing would never reach MaxLift, and lets go at 30° instead.
	stall = smoothstep((math.Abs(sin) - min(p.MaxLift/slope, 0.5)) / stallBlend)
	if cos < 0 {
		stall = 1
	}
	return lerp(lift, float64(plateForce*sin*cos), stall), p.ProfileDrag + lerp(drag, float64(plateForce*sin*sin), stall), stall
}
