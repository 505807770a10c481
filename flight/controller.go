// Package flight turns two hands into a pair of wings: one deterministic step
// from parameters, a world, a state and two hand poses, to a new state and a report.
//
// A [Controller] is compiled once from [Params] and shared, as is a [World]. A
// [State] is a plain value, so a snapshot is an assignment. The step runs
// [TickRate] times a second, reads no clock, allocates nothing, and gives the
// same bits on every platform. A [Clock] feeds it from frames at any rate.
//
// Units are metres, kilograms, seconds and degrees. The axes are those of WebXR
// and OpenXR: x points right, y up, and -z forward.
package flight

import (
	"math"

	"github.com/loikka/loikka/internal/core/detmath"
)

// TickRate is the number of steps in a second.
const TickRate = 100

const dt = 1.0 / TickRate

// Controller steps flyers of one kind. It never changes, so any number of
// goroutines may use it. To change a parameter, step with another controller:
// a State can pass from one to another between any two ticks.
type Controller struct {
	params         Params
	strokeScale    float64 // turns the player's stroke into a full one
	trim, steepest Quat    // turns by Trim and by MaxTilt
	stun           int32   // ticks
	inWater        *Controller
}

// New checks and compiles parameters.
func New(p Params) (*Controller, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	c := compile(p)
	c.inWater = compile(swimmer(&p))
	return c, nil
}

func compile(p Params) *Controller {
	return &Controller{
		params: p, strokeScale: fullStroke / p.Stroke, stun: int32(math.Round(p.Stun * TickRate)),
		trim: axisAngle(Vec{X: 1}, p.Trim), steepest: axisAngle(Vec{X: 1}, p.MaxTilt),
	}
}

// Params returns what c was compiled from.
func (c *Controller) Params() Params { return c.params }

// Spawn returns a flyer at rest with its wings spread, facing heading. One that
// starts on or in a solid perches on top of it at its first step.
func (c *Controller) Spawn(at Vec, heading float64) State {
	level, reach := Quat{W: 1}, c.params.ArmSpan/2
	s := State{body{Tilt: level, Arms: [2]arm{{Position: Vec{X: -reach}, Rotation: level}, {Position: Vec{X: reach}, Rotation: level}}}}
	s.Teleport(at)
	s.Turn(heading)
	return s
}

// Step advances a flyer by one tick. Any input is safe: a pose that is no number counts as lost.
func (c *Controller) Step(w *World, s *State, in Input) (r Report) {
	b := &s.body
	strokes, beat := c.followHands(b, &in)
	if beat && b.Stunned == 0 {
		r.Events |= Flapped
	}
	waterline, wet := c.waterline(w, b.Position)
	switch {
	case b.Mode == Perched && !c.leavePerch(w, b, waterline, wet, beat, &r):
		r.Air, r.InWater = w.Wind(b.Position).Scale(-1), wet
		c.settleTilt(b, Vec{}, &r)
	case wet:
		c.swim(w, b, &strokes, waterline, &r)
	default:
		c.move(w, b, &strokes, w.Wind(b.Position), &r)
		if _, wet = c.waterline(w, b.Position); wet {
			r.Events, r.Impact, r.InWater = r.Events|Splashed, max(r.Impact, -b.Velocity.Y), true
			b.Velocity = b.Velocity.Scale(splashKeeps)
		}
	}
	return r
}

// move is a tick on the wing, in a medium that moves at wind.
func (c *Controller) move(w *World, b *body, strokes *[2]stroke, wind Vec, r *Report) {
	l := load{air: b.Velocity.Sub(wind), density: c.density(b.Position.Y), mass: c.params.Mass}
	switch {
	case b.Stunned > 0:
		c.limpWings(&l)
	case c.params.Model == Arcade:
		c.arcadeWings(b, strokes, &l)
	default:
		c.birdWings(b, strokes, &l)
	}
	mean := l.meanAirVelocity(c.params.Gravity)
	change := mean.Sub(l.air).Scale(2)
	r.Air, r.Lift, r.Stall, r.Force = l.air, l.lift, l.stall, change.Scale(l.mass/dt)
	b.Velocity = b.Velocity.Add(change).clampLen(topSpeed)

	c.weathervane(b, &l, change)
	c.settleTilt(b, l.lean, r)
	c.slide(w, b, mean.Add(wind).Scale(dt), r)
}

const (
	// leapAngle is how steeply a flyer jumps from a perch, in degrees, over the slope ahead.
	leapAngle = 25
	// clearance is the gap in metres across which a floor still holds a perched flyer.
	clearance = 10 * slop
)

func (c *Controller) leap(b *body, pitch float64, r *Report) {
	b.Velocity = Angles(b.Heading, pitch, 0).Rotate(Vec{Z: -c.params.Leap})
	b.Tilt, b.Spin, b.Mode = axisAngle(Vec{X: 1}, pitch), Vec{}, Flying
	r.Events |= TookOff
}

// leavePerch reports whether a perched flyer jumps off, or has nothing left to rest on.
func (c *Controller) leavePerch(w *World, b *body, waterline float64, wet, beat bool, r *Report) bool {
	floor, held := w.sweep(b.Position, Vec{Y: -clearance}, c.params.Radius)
	afloat := wet && b.Position.Y > waterline-clearance
	held = held && !floor.inside() || afloat
	switch {
	case beat && afloat: // the stroke takes it off or under
	case beat && wet:
		b.Velocity = Angles(b.Heading, leapAngle, 0).Rotate(Vec{Z: -c.inWater.params.Leap})
	case beat:
		pitch := float64(leapAngle)
		if ahead := Angles(b.Heading, 0, 0).Rotate(Vec{Z: -1}).Dot(floor.Normal); ahead < 0 {
			pitch += min(detmath.Atan2(-ahead, floor.Normal.Y), 90-leapAngle)
		}
		c.leap(b, pitch, r)
	case held:
		return false
	}
	b.Mode = Flying
	return true
}
