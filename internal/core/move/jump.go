package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// bufferJump remembers a press until it can be used, or grows stale.
func (t *tick) bufferJump() {
	t.Timers.start(jumpBuffer, t.tu.Jump.Buffer)
	t.Queued = t.tu.Jump.BufferDistance != 0
	if t.tu.AirJump.Count > 0 {
		t.Timers.start(airJumpBuffer, t.tu.AirJump.Buffer)
	}
}

// keepQueued keeps a press made in the air for as long as the body falls just above a floor.
func (t *tick) keepQueued() {
	t.Queued = t.Vel.Y >= 0
	if t.Queued {
		_, t.Queued = t.scene.Floor(t.Box(), t.tu.Jump.BufferDistance, t.tu.Rules.MaxSlope)
	}
}

func (t *tick) hasJumpPress() bool { return t.Timers[jumpBuffer] > 0 || t.Queued && t.Grounded }

// jumpPending reports whether a press or a delay is left for a jump off a wall or in the air.
func (s *State) jumpPending() bool {
	return s.Timers[jumpBuffer]|s.Timers[airJumpBuffer]|s.Timers[airJumpDelay] != 0
}

// UseJumpPress spends any press of jump that is being remembered.
func (s *State) UseJumpPress() { s.Timers[jumpBuffer], s.Timers[airJumpBuffer], s.Queued = 0, 0, false }

// wantsJump reports whether a jump from the ground, or from just off it, starts on this tick.
func (t *tick) wantsJump() bool {
	return t.hasJumpPress() && t.Coyote && t.AirTicks <= t.tu.Jump.Coyote
}

// tier picks the jump for the present speed.
func (t *tick) tier() (tier uint8) {
	j := &t.tu.Jump
	for speed := t.visibleSpeed().Abs(); tier+1 < j.ArcCount && speed >= j.Arcs[tier+1].From; {
		tier++
	}
	return tier
}

// arc returns the arc of the last jump.
func (t *tick) arc() *Arc {
	j := &t.tu.Jump
	if j.ArcCount == 1 {
		return &j.Arcs[0]
	}
	return &j.Arcs[min(max(t.Tier, 1), j.ArcCount)-1]
}

// jump starts whichever jump a press is good for.
func (t *tick) jump(fromGround bool, tier uint8) {
	switch {
	case fromGround:
		if t.in.Has(Down) && t.Grounded && t.tu.DropThrough && t.drop() {
			return
		}
		t.launch(tier, t.tu.Jump.Arcs[tier].Launch, t.tu.Jump.MaxHold)
		t.Vel.X += t.tu.Jump.Boost * fix.Num(t.axis) / FullAxis
	case t.tu.Wall.Jump && t.Timers[jumpBuffer] > 0 && t.wallJump():
	case t.Timers[airJumpBuffer]|t.Timers[airJumpDelay] != 0:
		t.airJump()
	}
}

// plainJump is the standing jump, from wherever the body is.
func (t *tick) plainJump() { t.launch(0, t.tu.Jump.Arcs[0].Launch, t.tu.Jump.MaxHold) }

// launch starts a rise that the jump button can hold for that many ticks.
func (t *tick) launch(tier uint8, speed fix.Num, hold uint16) {
	lift := t.takeLift()
	t.UseJumpPress()
	t.Vel = fix.Vec{X: t.Vel.X + lift.X, Y: lift.Y - speed}
	t.Launch, t.Tier, t.Hold, t.Rise = -t.Vel.Y, tier+1, hold, Held
	t.JumpAge, t.FallTicks, t.SlideTicks, t.FastFall = 1, 0, 0, 0
	if t.tu.Quirks.LateGravity {
		t.JumpAge = 0 // this tick's gravity is still to come
	}
	t.Coyote, t.Floating, t.launched, t.Mode, t.Timers[airJumpDelay] = false, false, true, Free, 0
	t.events |= Jumped
}

// drop sinks the feet just under the top of a one-way platform, which then no longer holds them.
func (t *tick) drop() bool {
	t.scene.Pass = collide.Droppable
	below := t.scene.Cast(t.Box(), fix.Y, 2*collide.Seam)
	t.scene.Pass = 0
	if below.Piece != nil {
		return false
	}
	t.UseJumpPress()
	t.sink(2 * collide.Seam)
	t.Vel.Y, t.Sink, t.Coyote = t.arc().Fall, 0, false
	if t.Timers[liftMemory] > 0 {
		t.Vel.Y += max(t.Lift.Y, 0) // or a sinking platform would get under the feet again
	}
	t.events |= Dropped
	return true
}

// Rehearse runs a held jump in empty space. It returns how high that goes, and
// when it peaks, in ticks and parts of one.
func Rehearse(j *Jump, arc Arc, lateGravity bool, maxTicks int) (height, apex fix.Num) {
	tu := Tuning{Jump: *j, Fall: Fall{Limit: MaxSpeed}, Quirks: Quirks{LateGravity: lateGravity}}
	tu.Jump.Arcs[0], tu.Jump.ArcCount = arc, 1
	t := tick{State: &State{}, tu: &tu, in: JumpButton}
	t.plainJump()
	for ticks := range fix.Num(maxTicks) {
		speed := -t.Vel.Y
		height = min(height+speed, fix.Max)
		t.fall()
		if t.Vel.Y >= 0 {
			// A tick's speed is that of its middle.
			return height, ticks*fix.One + fix.One/2 + speed.Div(max(speed+t.Vel.Y, 1))
		}
	}
	return height, fix.Num(maxTicks) * fix.One
}
