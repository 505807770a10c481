package move

import "cmp"

// airJump spends an air jump on a press, and launches it once its delay is over.
func (t *tick) airJump() {
	a := &t.tu.AirJump
	if t.Timers[airJumpDelay] == 0 {
		if t.Grounded || t.Queued || t.AirJumps >= a.Count {
			return
		}
		t.AirJumps++
		t.UseJumpPress()
		t.Timers.start(airJumpDelay, a.Delay)
	}
	if t.Timers[airJumpDelay] == 1 {
		t.launch(0, cmp.Or(a.Launch, t.tu.Jump.Arcs[0].Launch), cmp.Or(a.Hold, t.tu.Jump.MaxHold))
		t.Timers[wallLock] = 0
		t.events |= AirJumped
	}
}
