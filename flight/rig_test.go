package flight_test

import (
	"math"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/testing/testkit"
)

const reach = 0.75 // of the presets' player

// rig is one flyer in one world.
type rig struct {
	flight.State
	params flight.Params
	ctl    *flight.Controller
	world  *flight.World
	arms   pilot.Arms
	events flight.Event // all so far
	last   flight.Report
}

func preset(name string) flight.Params { return testkit.Must(flight.Preset(name)) }

func newRig(p flight.Params, c flight.Config) *rig {
	r := &rig{params: p, ctl: testkit.Must(flight.New(p)), world: testkit.Must(flight.NewWorld(c))}
	r.State = r.ctl.Spawn(flight.Vec{}, 0)
	return r
}

// aloft starts it high up, at 10 m/s.
func (r *rig) aloft() *rig {
	r.Teleport(flight.V(0, 300, 0))
	r.SetVelocity(flight.V(0, 0, -10))
	return r
}

func (r *rig) step(in flight.Input) flight.Report {
	r.last = r.ctl.Step(r.world, &r.State, in)
	r.events |= r.last.Events
	return r.last
}

// pose runs for a time with the hands as a function of it, and returns the mean velocity.
func (r *rig) pose(seconds float64, hands func(t float64) flight.Input) flight.Vec {
	from := r.Position()
	for tick := range int(seconds * flight.TickRate) {
		r.step(hands(float64(tick) / flight.TickRate))
	}
	return r.Position().Sub(from).Scale(1 / seconds)
}

func (r *rig) hold(seconds float64, in flight.Input) flight.Vec {
	return r.pose(seconds, func(float64) flight.Input { return in })
}

func (r *rig) fly(seconds float64, c pilot.Controls) flight.Vec {
	return r.pose(seconds, func(float64) flight.Input { return r.arms.Tick(c, 2*reach) })
}

func (r *rig) energy() float64 {
	return r.Velocity().Dot(r.Velocity())/2 + r.params.Gravity*r.Position().Y
}

// tilt returns the angle between the body's up and the world's.
func (r *rig) tilt() float64 {
	return math.Acos(min(1, r.Attitude().Rotate(flight.V(0, 1, 0)).Y)) * 180 / math.Pi
}

// spread returns arms held out at a height, with both hands turned alike.
func spread(height float64, rot flight.Quat) flight.Input {
	return flight.Input{
		Left:  flight.Hand{Position: flight.V(-reach, height, 0), Rotation: rot, Tracked: true},
		Right: flight.Hand{Position: flight.V(reach, height, 0), Rotation: rot, Tracked: true},
	}
}

func level() flight.Input { return spread(0, flight.Quat{}) }

func pitched(degrees float64) flight.Input { return spread(0, flight.Angles(0, degrees, 0)) }

func wave(hz, t float64) float64 { return math.Sin(2 * math.Pi * hz * t) }

func box(x0, y0, z0, x1, y1, z1 float64) flight.Box {
	return flight.Box{Min: flight.V(x0, y0, z0), Max: flight.V(x1, y1, z1)}
}

func eachPreset(t *testing.T, test func(t *testing.T, p flight.Params)) {
	for _, name := range flight.PresetNames() {
		t.Run(name, func(t *testing.T) { test(t, preset(name)) })
	}
}

// eachModel runs a test on one preset of each model.
func eachModel(t *testing.T, test func(t *testing.T, p flight.Params)) {
	for _, name := range []string{"arcade", "jackdaw"} {
		t.Run(name, func(t *testing.T) { test(t, preset(name)) })
	}
}

func within(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if !(math.Abs(got-want) <= share*math.Abs(want)) {
		t.Errorf("%s is %.5g, want %.5g within %g%%", what, got, want, 100*share)
	}
}
