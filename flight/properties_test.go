package flight_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/testing/testkit"
)

type dice struct{ *rand.Rand }

func roll(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 7))} }

func (d dice) within(limit float64) float64 { return limit * (2*d.Float64() - 1) }

func (d dice) vec(limit float64) flight.Vec {
	return flight.V(d.within(limit), d.within(limit), d.within(limit))
}

func (d dice) hand() flight.Hand {
	return flight.Hand{Position: d.vec(0.8), Rotation: flight.Angles(d.within(180), d.within(90), d.within(180)), Tracked: true}
}

// params returns a preset, half of the time with some numbers anywhere in their range, or at its ends.
func (d dice) params(names ...string) flight.Params {
	p := preset(names[d.IntN(len(names))])
	if d.IntN(2) == 0 {
		return p
	}
	for _, info := range flight.Describe() {
		share := []float64{0, 1, d.Float64(), d.Float64() / 20}[d.IntN(4)]
		if d.IntN(4) == 0 && (info.Model == "" || info.Model == p.Model) {
			testkit.Must(0, p.Set(info.Key, min(info.Max, info.Min+share*(info.Max-info.Min))))
		}
	}
	return p
}

// clutter returns boxes that overlap, share faces, leave narrow gaps and are as thin as paper.
func (d dice) clutter() (c flight.Config) {
	c.Ground = -25
	for range 60 {
		corner := flight.V(float64(d.IntN(41)-25), float64(d.IntN(41)-25), float64(d.IntN(41)-25)).Scale(1.1)
		size := func() float64 { return 1.1 * float64(d.IntN(12)) }
		c.Boxes = append(c.Boxes, flight.Box{Min: corner, Max: corner.Add(flight.V(size(), size(), size()))})
	}
	return c
}

// throw puts the flyer somewhere free, at speed.
func (d dice) throw(r *rig) {
	r.Teleport(d.vec(25))
	r.step(flight.Input{})
	r.SetVelocity(d.vec([]float64{1, 15, 100}[d.IntN(3)]))
}

func TestBirdNeverGainsEnergyWithStillHands(t *testing.T) {
	contacts := 0
	for seed := range 600 {
		d := roll(seed)
		r := newRig(d.params(flight.PresetNames()[1:]...), d.clutter())
		d.throw(r)
		in := flight.Input{Left: d.hand(), Right: d.hand()}
		if seed%3 == 0 {
			in = pitched(d.within(30))
		}
		for tick := range 400 {
			if tick == 200 { // nor does a turn of the wrists add any
				in.Left.Rotation, in.Right.Rotation = d.hand().Rotation, d.hand().Rotation
			}
			before := r.energy()
			if r.step(in).Has(flight.Bumped) {
				contacts++
			}
			if gain := r.energy() - before; !(gain <= 1e-12*(1000+math.Abs(before))) {
				t.Fatalf("seed %d, tick %d: it gained %g J/kg with %+v", seed, tick, gain, r.params)
			}
		}
	}
	if contacts < 300 {
		t.Errorf("only %d contacts were tried", contacts)
	}
}

// The thesis's lift can do work. The preset is tuned so that it never pays.
func TestArcadePresetComesDownWithStillHands(t *testing.T) {
	for seed := range 150 {
		d := roll(seed)
		r := newRig(flight.Default(), flight.Config{Ground: -1e6}).aloft()
		in := []flight.Input{{Left: d.hand(), Right: d.hand()}, pitched(d.within(20))}[seed%2]
		r.Teleport(flight.Vec{})
		before := r.energy()
		r.hold(8, in)
		if r.energy() >= before {
			t.Fatalf("seed %d: its energy went from %v to %v", seed, before, r.energy())
		}
	}
}

// wild moves a hand at random, and sometimes breaks it.
func (d dice) wild(h *flight.Hand, drift *flight.Vec) {
	h.Position = h.Position.Add(*drift)
	bad := []float64{math.NaN(), math.Inf(1), -1e300, 1e-300, 0, 99}[d.IntN(6)]
	switch d.IntN(60) {
	case 0, 1, 2, 3, 4:
		*h, *drift = d.hand(), d.vec(0.07)
	case 5:
		h.Position.Y = bad
	case 6:
		h.Rotation = flight.Quat{X: bad, W: bad}
	case 7:
		h.Position, *drift = flight.Vec{}, flight.Vec{}
	case 8:
		h.Tracked = false
	}
}

// depth returns how far a cube is inside a box; it is negative outside.
func depth(b flight.Box, at flight.Vec, radius float64) float64 {
	lo, hi := at.Sub(b.Min), b.Max.Sub(at)
	return radius + min(lo.X, lo.Y, lo.Z, hi.X, hi.Y, hi.Z)
}

// deepest returns the greatest depth along a line. Depth is concave, so thirds find it.
func deepest(b flight.Box, from, to flight.Vec, radius float64) float64 {
	if d := depth(b, from, radius); d < -to.Sub(from).Len() {
		return d
	}
	for range 40 {
		if p, q := from.Lerp(to, 1.0/3), from.Lerp(to, 2.0/3); depth(b, p, radius) < depth(b, q, radius) {
			from = p
		} else {
			to = q
		}
	}
	return depth(b, from, radius)
}

func TestAnyPosesGiveNumbersAndStayOutOfBuildings(t *testing.T) {
	crashes := 0
	for seed := range 400 {
		d := roll(seed)
		c := d.clutter()
		c.Wind, c.Thermals = d.vec(10), []flight.Thermal{{Base: d.vec(20), Radius: 15, Height: 50, Rise: d.within(20)}}
		r := newRig(d.params("arcade", "arcade", "jackdaw", "black-vulture", "swim"), c)
		var in flight.Input
		var drifts [2]flight.Vec
		for tick := range 500 {
			if tick%100 == 0 {
				d.throw(r)
			}
			d.wild(&in.Left, &drifts[0])
			d.wild(&in.Right, &drifts[1])
			from, report := r.Position(), r.step(in)
			sum := r.Position().Len() + r.Velocity().Len() + r.Heading() + r.tilt() + report.Force.Len() + report.Lift.Len() + report.Stall
			if math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("seed %d, tick %d: %+v after %+v", seed, tick, r.State, report)
			}
			if report.Has(flight.Crashed) {
				crashes++
			}
			if problem := trespass(c, from, r, report); problem != "" {
				t.Fatalf("seed %d, tick %d: from %v to %v, it %s", seed, tick, from, r.Position(), problem)
			}
		}
	}
	if crashes < 300 {
		t.Errorf("only %d crashes were tried", crashes)
	}
}

func trespass(c flight.Config, from flight.Vec, r *rig, report flight.Report) string {
	const slop = 2e-6
	to, radius := r.Position(), r.params.Radius
	// A slide bends the path, so the straight line may then cut a corner, by less than its length.
	cut := slop
	if report.Has(flight.Bumped) || !free(c, to, radius+slop) {
		cut = to.Sub(from).Len()/2 + slop
	}
	for _, b := range c.Boxes {
		if depth(b, to, radius) > slop {
			return "ended in a box"
		}
		if deepest(b, from, to, radius) > cut {
			return "went through a box"
		}
	}
	if to.Y < c.Ground+radius-slop {
		return "sank into the ground"
	}
	if to.Sub(from).Len() > 2 {
		return "jumped"
	}
	return ""
}

func free(c flight.Config, at flight.Vec, radius float64) bool {
	for _, b := range c.Boxes {
		if depth(b, at, radius) > 0 {
			return false
		}
	}
	return true
}

// A sealed room of paper walls needs no oracle: whatever happens, the flyer is still inside.
func TestNothingLeavesASealedRoom(t *testing.T) {
	room := flight.Config{Ground: -100, Boxes: []flight.Box{
		box(-6, -6, -6, -6, 6, 6), box(6, -6, -6, 6, 6, 6), box(-6, -6, -6, 6, -6, 6),
		box(-6, 6, -6, 6, 6, 6), box(-6, -6, -6, 6, 6, -6), box(-6, -6, 6, 6, 6, 6),
	}}
	for seed := range 100 {
		d := roll(seed)
		r := newRig(d.params(flight.PresetNames()...), room)
		for tick := range 500 {
			r.SetVelocity([]flight.Vec{d.vec(200), r.Position().Scale(100), r.Velocity()}[d.IntN(3)])
			r.step(flight.Input{Left: d.hand(), Right: d.hand()})
			if depth(box(-6, -6, -6, 6, 6, 6), r.Position(), 0) < r.params.Radius-2e-6 {
				t.Fatalf("seed %d, tick %d: it is at %v", seed, tick, r.Position())
			}
		}
	}
}
