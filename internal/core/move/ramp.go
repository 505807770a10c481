package move

import "github.com/loikka/loikka/internal/core/fix"

// Ramp changes a speed along a curve. Where on the curve a body is follows from
// its speed, so a ramp needs no timer and resumes from any speed.
type Ramp struct {
	Step  fix.Num // share of the ramp that passes in a tick; 0 if it is instant
	Curve *Curve
}

// advance moves from done toward whole for a share of a tick. It returns where
// that ends, and the share of the tick that is left if it gets there.
// done is negative if it starts from beyond the curve; that part is straight.
func (r *Ramp) advance(done, whole, share fix.Num) (to, left fix.Num) {
	if r.Step == 0 {
		return whole, share
	}
	step := r.Step
	if share != fix.One {
		step = step.Mul(share)
	}
	if r.Curve == nil || done < 0 {
		gain := whole.Mul(step) + 1
		if done+gain <= whole {
			return done + gain, 0
		}
		return whole, fix.MulDiv(share, done+gain-whole, gain)
	}
	x := r.Curve.place.at(done.ShareOf(whole)) + step
	if x >= fix.One {
		return whole, (x - fix.One).Div(r.Step)
	}
	return min(max(whole.Part(r.Curve.height.at(x)), done+1), whole), 0
}

// Gain returns what a whole tick of the ramp changes below top speed, or 0 if that varies.
func (r *Ramp) Gain(top fix.Num) fix.Num {
	switch {
	case r.Step == 0:
		return top
	case r.Curve == nil:
		return top.Mul(r.Step) + 1
	}
	return 0
}

// rise returns speed a share of a tick further on its way up to top.
func (r *Ramp) rise(speed, top, share fix.Num) fix.Num {
	to, _ := r.advance(speed, top, share)
	return to
}

// sink returns speed a tick further on its way from top down to rest, and the
// share of the tick that is left if it stops.
func (r *Ramp) sink(speed, top fix.Num) (to, left fix.Num) {
	lost, left := r.advance(top-speed, top, fix.One)
	return top - lost, left
}

// MostGain returns the most that a tick of the ramp changes a speed that is no more than top.
func (r *Ramp) MostGain(top fix.Num) (most fix.Num) {
	if gain := r.Gain(top); gain != 0 {
		return gain
	}
	// A higher speed never leads to a lower one, so each stretch gains no more than from its start to beyond its end.
	const stretches = 1024
	for n := range fix.Num(stretches) {
		most = max(most, r.rise(top*(n+1)/stretches, top, fix.One)-top*n/stretches)
	}
	return most
}

// After returns a speed from 0 to top a tick further on its way up. A higher speed never leads to a lower one.
func (r *Ramp) After(speed, top fix.Num) fix.Num { return r.rise(speed, top, fix.One) }
