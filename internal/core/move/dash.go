package move

import (
	"cmp"

	"github.com/loikka/loikka/internal/core/fix"
)

// diagonal is the part of a diagonal dash along each axis: the square root of a half.
const diagonal fix.Num = 11863283

func (t *tick) bufferDash() {
	switch {
	case t.pressed.Has(DashButton):
		t.Timers.start(dashBuffer, t.tu.Dash.Buffer)
	case !t.in.Has(DashButton) && t.tu.Jump.BufferHeld:
		t.Timers[dashBuffer] = 0
	}
}

// dash runs a dash: some still ticks, some moving ticks, and one on which it leaves at its exit speed.
func (t *tick) dash() bool {
	d, age := &t.tu.Dash, int(t.ModeAge)
	still, end := int(d.Still), int(d.Still)+int(d.Ticks)
	if t.was != Dashing || age > end {
		if !t.startDash() {
			return false
		}
		age = 0
	}
	t.Mode = Dashing
	if age < still {
		t.Vel = fix.Vec{}
		if age > 0 && t.AirTicks > 0 {
			t.AirTicks-- // time stands still
		}
		return true
	}
	if age == still {
		t.aimDash()
	}
	if t.jumpOutOfDash() {
		return true
	}
	if t.DashY > 0 && t.DashX != 0 && t.Grounded {
		t.DashY, t.Kept, t.Crouched = 0, t.Kept.Mul(d.SlideBoost), t.tu.Crouch.Enabled
		t.adopt()
	}
	if t.DashY == 0 && !t.Grounded && d.FloorSnap != 0 {
		if floor, ok := t.scene.Floor(t.Box(), d.FloorSnap, t.tu.Rules.MaxSlope); ok {
			t.sink(floor.Dist)
		}
	}
	t.Vel = fix.Vec{X: t.Kept, Y: t.dashVector(d.Speed).Y}
	if age == end {
		t.exitDash()
	}
	return true
}

func (t *tick) startDash() bool {
	d := &t.tu.Dash
	if t.Timers[dashBuffer] == 0 || t.Timers[dashCooldown] > 0 || t.Dashes >= d.Charges {
		return false
	}
	t.Dashes++
	t.Timers[dashBuffer], t.Timers[dashCooldown], t.Timers[dashRefill] = 0, d.Cooldown, d.Refill
	t.Timers[wallLock], t.Timers[keptSpeed], t.Timers[airJumpDelay], t.Timers[burst] = 0, 0, 0, 0
	t.Kept, t.Rise, t.Hold, t.Skidding = t.Vel.X, NoRise, 0, false
	t.ModeAge, t.FallTicks, t.SlideTicks, t.FastFall = 0, 0, 0, 0
	t.DashX, t.DashY = 0, 0
	if t.was == WallSliding && !d.EightWays {
		t.DashX = -t.Side
	}
	t.face(cmp.Or(t.DashX, t.way))
	t.events |= Dashed
	return true
}

// aimDash reads the direction, unless a wall has set it. From here on, Kept is the dash's sideways speed.
func (t *tick) aimDash() {
	d := &t.tu.Dash
	t.DashX = cmp.Or(t.DashX, t.way)
	t.face(t.DashX)
	if d.EightWays {
		t.DashY = t.in.downward()
	}
	if t.DashX == 0 && t.DashY == 0 {
		t.DashX = t.Facing()
	}
	if speed := t.dashVector(d.Speed).X; !d.KeepSpeed || t.Kept.Sign() != speed.Sign() || t.Kept.Abs() < speed.Abs() {
		t.Kept = speed
	}
}

func (t *tick) dashVector(speed fix.Num) fix.Vec {
	if t.DashX != 0 && t.DashY != 0 {
		speed = speed.Mul(diagonal)
	}
	return fix.Vec{X: speed * fix.Num(t.DashX), Y: speed * fix.Num(t.DashY)}
}

func (t *tick) exitDash() {
	d := &t.tu.Dash
	if t.DashY <= 0 {
		t.Vel = t.dashVector(d.ExitSpeed)
		t.Vel.Y = t.Vel.Y.Mul(d.ExitUp)
	}
	t.Floating = d.Float
	if t.Vel.Y < 0 {
		t.Rise = Thrown
	}
	if d.ExitGravity {
		t.fall()
		t.Mode = Dashing
	}
}

// jumpOutOfDash turns a level dash by the ground, or an upward one by a wall, into a long jump.
func (t *tick) jumpOutOfDash() bool {
	d := &t.tu.Dash
	switch {
	case d.JumpSpeed != 0 && t.wantsJump() && (t.DashY == 0 || t.DashY > 0 && t.DashX != 0 && t.Grounded):
		t.face(t.way)
		speed, launch := d.JumpSpeed, t.tu.Jump.Arcs[0].Launch
		if (t.Crouched || t.DashY > 0) && d.LowSpeed != 0 {
			speed, launch = d.LowSpeed, d.LowLaunch
		}
		t.Vel.X = speed * fix.Num(t.Facing())
		t.launch(0, launch, t.tu.Jump.MaxHold)
		t.standUp()
		return true
	case !t.tu.Wall.Jump || t.Timers[jumpBuffer] == 0 || d.JumpSpeed == 0 && d.BounceSpeed == 0:
		return false
	case d.BounceSpeed != 0 && t.DashX == 0 && t.DashY < 0:
		return t.kickOff(d.BounceSpeed, d.BounceLaunch, d.BounceHold)
	}
	return t.wallJump()
}
