package move

import "github.com/loikka/loikka/internal/core/fix"

// noteLift remembers the motion of a platform that the body rides or jumps off.
func (t *tick) noteLift(v fix.Vec) {
	t.Lift = v.Clamp(MaxSpeed)
	t.Timers.start(liftMemory, t.tu.Platform.Memory+1) // the timers are yet to age on this tick
}

// takeLift returns the speed that the body keeps from that platform, once.
func (t *tick) takeLift() (kept fix.Vec) {
	if p := &t.tu.Platform; t.Timers[liftMemory] > 0 {
		kept = fix.Vec{X: t.Lift.X.Mul(p.Keep).Clamp(p.MaxSide), Y: min(t.Lift.Y.Mul(p.Keep).Clamp(p.MaxUp), 0)}
	}
	t.Lift, t.Timers[liftMemory] = fix.Vec{}, 0
	return kept
}
