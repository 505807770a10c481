// Package fittrial makes recordings of a known feel, to see how well package fit recovers it.
package fittrial

import (
	"math"
	"math/rand/v2"

	"github.com/loikka/loikka/feel"
	"github.com/loikka/loikka/fit"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// Variation returns the default preset with its speeds, ramps and jump changed at random.
func Variation(seed uint64) platformer.Params {
	r, p := rand.New(rand.NewPCG(seed, 1)), platformer.Default()
	vary := func(most float64, values ...*float64) {
		for _, v := range values {
			*v *= math.Pow(most, 2*r.Float64()-1)
		}
	}
	vary(1.6, &p.Run.Speed, &p.Jump.Height, &p.Jump.ApexTime, &p.Jump.FallGravity, &p.Jump.Cut, &p.Fall.Limit)
	vary(3, &p.Run.Accel.Time, &p.Run.Decel.Time, &p.Run.Turn.Time, &p.Air.Accel.Time, &p.Air.Decel.Time, &p.Air.Turn.Time)
	return p
}

// Buttons returns what a restless player holds: a direction or none for 10 to 60
// ticks, and jump for 1 to 40 ticks at a time with 5 to 50 between.
func Buttons(seed uint64, ticks int) []platformer.Input {
	r, inputs := rand.New(rand.NewPCG(seed, 2)), make([]platformer.Input, ticks)
	for i := 0; i < ticks; {
		for way, end := r.IntN(5), min(i+10+r.IntN(51), ticks); i < end; i++ {
			inputs[i].Left, inputs[i].Right = way < 2, way > 2
		}
	}
	for i := 5 + r.IntN(46); i < ticks; i += 5 + r.IntN(46) {
		for end := min(i+1+r.IntN(40), ticks); i < end; i++ {
			inputs[i].Jump = true
		}
	}
	return inputs
}

// Record plays buttons on level ground, and rounds the positions to whole units.
func Record(p platformer.Params, inputs []platformer.Input) (rec fit.Recording) {
	ctl, w := testkit.Must(platformer.New(p)), testkit.Must(world.New(world.Config{}))
	testkit.Must(w.Add(world.Collider{Kind: world.Solid, Shape: world.Box(geom.R(-1e8, 0, 2e8, 1e3))}))
	s := ctl.Spawn(geom.Vec{})
	for _, in := range inputs {
		ctl.Step(w, world.Moment{}, &s, in)
		rec.Ticks = append(rec.Ticks, fit.Tick{Input: in, Position: geom.V(math.Round(s.Position().X), math.Round(s.Position().Y))})
	}
	return rec
}

// Errors returns by what shares a fit misses the truth's top speed, jump height
// and ticks to the apex. Both are measured by running them.
func Errors(truth, fitted platformer.Params) (shares [3]float64) {
	var figures [2][3]float64
	for i, p := range [...]platformer.Params{truth, fitted} {
		r := feel.Measure(testkit.Must(platformer.New(p)))
		figures[i] = [3]float64{r.Run.Speed, r.Jump.Height, float64(r.Jump.ApexTicks)}
	}
	for i := range shares {
		shares[i] = math.Abs(figures[1][i]/figures[0][i] - 1)
	}
	return shares
}
