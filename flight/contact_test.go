package flight_test

import (
	"math"
	"slices"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func wallAhead() flight.Config {
	return flight.Config{Boxes: []flight.Box{box(-50, 0, -5.01, 50, 400, -5)}}
}

func TestACrashTumblesAndRecovers(t *testing.T) {
	eachModel(t, func(t *testing.T, p flight.Params) {
		r := newRig(p, wallAhead()).aloft()
		for i := 0; i < 100 && !r.last.Has(flight.Crashed); i++ {
			r.step(level())
		}
		if r.Mode() != flight.Tumbling || r.last.Impact < 9 || r.Position().Z != -5+p.Radius || r.Velocity().Z <= 0 {
			t.Fatalf("%v at %v, moving at %v after %+v", r.Mode(), r.Position(), r.Velocity(), r.last)
		}
		most, ticks := 0.0, 0
		for ; ticks < 300 && r.Mode() == flight.Tumbling; ticks++ {
			r.step(level())
			most = max(most, r.tilt())
		}
		if !r.last.Has(flight.Recovered) || ticks < 90 || most < 150 || r.Heading() != 0 {
			t.Errorf("%d ticks of tumble, tilting to %.0f°, heading %v, then %v", ticks, most, r.Heading(), r.last.Events)
		}
		r.Turn(180)
		r.fly(5, pilot.Controls{Flap: true})
		if v := r.fly(4, pilot.Controls{Flap: true}); v.Y <= 0 {
			t.Errorf("it then flaps at %v, want a climb", v)
		}
	})
}

func TestAGrazeSlidesAndTiltsNoFurtherThanTheLimit(t *testing.T) {
	eachModel(t, func(t *testing.T, p flight.Params) {
		p.MaxTilt, p.Damping = 10, 0.8
		r, most := newRig(p, wallAhead()).aloft(), 0.0
		r.Teleport(flight.V(0, 300, -4.7))
		r.Turn(-70)
		for range 200 {
			r.step(level())
			most = max(most, r.tilt())
		}
		if r.events != flight.Bumped || r.Position().X < 12 {
			t.Errorf("events %v, ending at %v", r.events, r.Position())
		}
		within(t, "the greatest tilt", most, 10, 1e-6)
	})
}

func TestItLandsAcrossSeamsPerchesAndLeaves(t *testing.T) {
	var roofs flight.Config
	for z := 0.0; z < 300; z++ {
		roofs.Boxes = append(roofs.Boxes, box(-5, 0, -0.1*(z+1)*3, 5, 299.1, -0.1*z*3))
	}
	eachModel(t, func(t *testing.T, p flight.Params) {
		r := newRig(p, roofs).aloft()
		r.hold(8, level())
		if r.events != flight.Bumped|flight.Landed || r.Mode() != flight.Perched || r.Position().Y != 299.1+p.Radius {
			t.Fatalf("events %v; %v at %v", r.events, r.Mode(), r.Position())
		}
		perched := r.State
		if v := r.fly(3, pilot.Controls{Flap: true}); r.Mode() != flight.Flying || v.Y < 1 {
			t.Errorf("after flapping it is %v at %v", r.Mode(), v)
		}
		r.State, r.world = perched, new(flight.World)
		if v := r.hold(1, level()); v.Y > -1 {
			t.Errorf("with the roof gone it moves at %v", v)
		}
	})
}

func TestAHardLandingEndsPerchedAndUpright(t *testing.T) {
	eachModel(t, func(t *testing.T, p flight.Params) {
		r := newRig(p, flight.Config{})
		r.Teleport(flight.V(0, 0.5, 0))
		r.SetVelocity(flight.V(3, -60, -20))
		r.hold(6, level())
		if want := flight.Bumped | flight.Crashed | flight.Recovered | flight.Landed; r.events != want || r.Mode() != flight.Perched || r.tilt() > 0.1 {
			t.Errorf("events %v; %v, tilted %v", r.events, r.Mode(), r.tilt())
		}
	})
}

func TestABodyInsideASolidIsLiftedOut(t *testing.T) {
	r := newRig(flight.Default(), flight.Config{Boxes: []flight.Box{box(-1, 10, -1, 1, 20, 1), box(-5, 0, -5, 5, 10, 5), box(-1, 30, -1, 1, 31, 1)}})
	r.step(level())
	if r.Position() != flight.V(0, 20.15, 0) || r.Mode() != flight.Perched {
		t.Errorf("%v at %v", r.Mode(), r.Position())
	}
}

func TestSweep(t *testing.T) {
	w := newRig(flight.Default(), wallAhead()).world
	for _, c := range []struct {
		from, by flight.Vec
		radius   float64
		want     flight.Hit
		ok       bool
	}{
		{flight.V(0, 5, 0), flight.V(8, 0, -8), 1, flight.Hit{Position: flight.V(4, 5, -4), Normal: flight.V(0, 0, 1), Share: 0.5}, true},
		{flight.V(0, 5, 0), flight.V(0, -20, 0), 0, flight.Hit{Normal: flight.V(0, 1, 0), Share: 0.25}, true},
		{flight.V(0, 5, -5), flight.V(1, 0, 0), 1, flight.Hit{Position: flight.V(0, 5, -5)}, true},
		{flight.V(0, 1, -4), flight.V(900, 0, 0), 1, flight.Hit{}, false},
		{flight.V(0, 1, 0), flight.V(math.NaN(), 0, 0), 1, flight.Hit{}, false},
	} {
		if got, ok := w.Sweep(c.from, c.by, c.radius); got != c.want || ok != c.ok {
			t.Errorf("from %v by %v: %+v, %v", c.from, c.by, got, ok)
		}
	}
}

func TestGoroutinesShareAWorld(t *testing.T) {
	shared := newRig(preset(flight.PresetNames()[0]), wallAhead()).aloft()
	ends := testkit.Each(0, 4, func(int) flight.State {
		own := *shared
		own.hold(2, level())
		return own.State
	})
	if ends = slices.Compact(ends); len(ends) != 1 || ends[0] == shared.State {
		t.Errorf("one flight ended in %d ways", len(ends))
	}
}
