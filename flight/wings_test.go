package flight_test

import (
	"math"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/pilot"
)

func TestFlappingTakesOffAndClimbs(t *testing.T) {
	eachPreset(t, func(t *testing.T, p flight.Params) {
		r := newRig(p, flight.Config{})
		r.hold(1, level())
		if r.Mode() != flight.Perched || r.Position().Y != p.Radius {
			t.Fatalf("it is %v at %v, want perched on the ground", r.Mode(), r.Position())
		}
		r.events = 0
		v := r.fly(10, pilot.Controls{Flap: true})
		if r.events != flight.Flapped|flight.TookOff || v.Y < 0.2 || v.Z > -4 || math.Abs(v.X) > 1e-9 {
			t.Errorf("events %v at a mean velocity of %v, want a clean climb straight ahead", r.events, v)
		}
	})
}

func TestStillWingsGlideEvenFromRest(t *testing.T) {
	eachPreset(t, func(t *testing.T, p flight.Params) {
		r := newRig(p, flight.Config{})
		r.Teleport(flight.V(0, 300, 0))
		r.hold(30, level())
		if v := r.hold(5, level()); v.Y >= 0 || v.Z/v.Y < 6 || r.events != 0 {
			t.Errorf("velocity %v and events %v, want a glide of at least 6 to 1", v, r.events)
		}
	})
}

func TestBankingTurnsAndLeftMirrorsRight(t *testing.T) {
	eachPreset(t, func(t *testing.T, p flight.Params) {
		right, left := newRig(p, flight.Config{}).aloft(), newRig(p, flight.Config{}).aloft()
		right.fly(4, pilot.Controls{Bank: 1, Flap: true})
		left.fly(4, pilot.Controls{Bank: -1, Flap: true})
		if right.Heading() > -30 || right.Position().X < 5 {
			t.Errorf("a right bank ends at %v, heading %v", right.Position(), right.Heading())
		}
		within(t, "the left turn", left.Heading(), -right.Heading(), 1e-6)
	})
}

func TestUnevenWingsBankABird(t *testing.T) {
	for name, weakenRight := range map[string]func(in *flight.Input, t float64){
		"lowered":     func(in *flight.Input, _ float64) { in.Right.Position.Y = -0.4 },
		"folded":      func(in *flight.Input, _ float64) { in.Right.Position.X = 0.4 },
		"nose down":   func(in *flight.Input, _ float64) { in.Right.Rotation = flight.Angles(0, -10, 0) },
		"not flapped": func(in *flight.Input, t float64) { in.Left.Position.Y = 0.3 * wave(1.5, t) },
	} {
		r := newRig(preset("harris-hawk"), flight.Config{}).aloft()
		r.pose(4, func(t float64) flight.Input {
			in := level()
			weakenRight(&in, t)
			return in
		})
		if r.Heading() > -15 {
			t.Errorf("with the right wing %s, the heading is %.1f, want a right turn", name, r.Heading())
		}
	}
}

func TestBirdsLiftIsSignedAndStalls(t *testing.T) {
	p := preset("jackdaw")
	p.Wrist, p.Trim = 1, 0
	at := func(pitch float64) flight.Report { return newRig(p, flight.Config{}).aloft().step(pitched(pitch)) }
	within(t, "lift at -8°", at(-8).Lift.Y, -at(8).Lift.Y, 1e-9)
	within(t, "lift at 16°", at(16).Lift.Y, 2*at(8).Lift.Y, 0.02)
	if at(16).Stall != 0 || at(35).Stall != 1 || at(35).Lift.Y > at(16).Lift.Y/2 || at(35).Force.Z < 2*at(16).Force.Z {
		t.Errorf("at 16° %+v, and at 35° %+v; want a stall between", at(16), at(35))
	}
}

func TestFoldedWingsDive(t *testing.T) {
	r, in := newRig(preset("jackdaw"), flight.Config{}).aloft(), level()
	in.Left.Position.X, in.Right.Position.X = -0.15, 0.15
	if v := r.hold(6, in); v.Len() < 15 || v.Y > -3 {
		t.Errorf("mean velocity %v, want a dive", v)
	}
}

// The thesis gives lift and the flap in closed form.
func TestArcadeFollowsTheThesis(t *testing.T) {
	p := flight.Default()
	p.Drag, p.Trim, p.Thinning, p.Gravity = 0, 0, 0, 0
	for _, speed := range []float64{5, 14, 40} {
		for _, pitch := range []float64{0, 30, -30, 100} {
			r := newRig(p, flight.Config{}).aloft()
			r.SetVelocity(flight.V(0, 0, -speed))
			size := 2 * p.Lift * (1 - min(math.Abs(pitch), 90)/90) * p.Density * speed * max(1-speed/p.SpeedClamp, 0.1)
			want := flight.Angles(0, pitch, 0).Rotate(flight.V(0, size, 0))
			if got := r.step(pitched(pitch)); got.Lift.Sub(want).Len() > 1e-6 || got.Force.Sub(want).Len() > 1e-6 {
				t.Errorf("at %v m/s and %v°: %+v, want a lift and force of %v", speed, pitch, got, want)
			}
		}
	}

	p.Lift = 0
	for _, seconds := range []float64{0.25, 1} {
		r := newRig(p, flight.Config{})
		r.Teleport(flight.V(0, 100, 0))
		r.pose(2*seconds+0.1, func(t float64) flight.Input { return spread(0.6*max(0, 1-math.Abs(t/seconds-1)), flight.Quat{}) })
		within(t, "the speed from one stroke", r.Velocity().Y, 2*p.Flap*(0.6-0.015)/p.Mass, 1e-6)
	}
}

func TestWingsTippedBackDoNotSpinTheBody(t *testing.T) {
	r := newRig(flight.Default(), flight.Config{}).aloft()
	r.SetVelocity(flight.V(0.01, 0, -10))
	if v := r.fly(20, pilot.Controls{Flap: true, Pitch: 1}); math.Abs(r.Heading()) > 5 || v.Len() > 5 {
		t.Errorf("heading %v at %v, want it nearly hovering", r.Heading(), v)
	}
}

func TestAirThinsWithHeight(t *testing.T) {
	eachModel(t, func(t *testing.T, p flight.Params) {
		liftAt := func(height float64) float64 {
			r := newRig(p, flight.Config{Ground: -10}).aloft()
			r.Teleport(flight.V(0, height, 0))
			return r.step(level()).Lift.Y
		}
		within(t, "lift at the thinning height", liftAt(p.Thinning), liftAt(0)/math.E, 0.001)
	})
}

func TestWindCarriesAGlideUnchanged(t *testing.T) {
	eachModel(t, func(t *testing.T, p flight.Params) {
		wind := flight.V(6, 0, 2)
		calm, blown := newRig(p, flight.Config{Ground: -1e6}).aloft(), newRig(p, flight.Config{Ground: -1e6, Wind: wind}).aloft()
		blown.SetVelocity(blown.Velocity().Add(wind))
		if drift := blown.hold(10, level()).Sub(calm.hold(10, level())); drift.Sub(wind).Len() > 0.001 {
			t.Errorf("it drifts at %v, want %v", drift, wind)
		}
	})
}

func TestCirclingInAThermalClimbs(t *testing.T) {
	thermal := flight.Thermal{Base: flight.V(15, 0, 0), Radius: 60, Height: 600, Rise: 4}
	r := newRig(preset("harris-hawk"), flight.Config{Thermals: []flight.Thermal{thermal}}).aloft()
	if v := r.fly(40, pilot.Controls{Bank: 1}); v.Y < 1 {
		t.Errorf("it climbs at %v", v.Y)
	}
	for _, outside := range []flight.Vec{{X: 76, Y: 100}, {X: 15, Y: 601}, {X: 15, Y: -1}} {
		if wind := r.world.Wind(outside); wind != (flight.Vec{}) {
			t.Errorf("the air at %v moves at %v", outside, wind)
		}
	}
}
