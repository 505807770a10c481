package move

import "github.com/loikka/loikka/internal/core/fix"

// climb holds on to the wall ahead while grab is held and stamina lasts.
func (t *tick) climb() bool {
	c, holding := &t.tu.Climb, t.was == Climbing
	if !t.in.Has(Grab) || t.Crouched || c.Stamina != 0 && t.Fatigue >= c.Stamina {
		return false
	}
	side := t.Side
	if !holding {
		t.face(t.way)
		if t.Vel.Y < 0 || t.Vel.X*fix.Num(t.Facing()) < 0 || t.Timers[wallLock] > 0 {
			return false
		}
		side = t.Facing()
	}
	wall, ok := t.wall(side, t.tu.Wall.Reach)
	if !ok {
		return holding && t.Vel.Y < 0 && t.topOut(c.Up)
	}
	if !holding {
		t.grab(side)
	}

	if t.hasJumpPress() {
		if t.way == -side && t.tu.Wall.Jump && t.wallJump() {
			return true
		}
		t.Vel.X, t.Fatigue = 0, t.Fatigue+c.JumpCost
		t.plainJump()
		return true
	}
	t.Mode, t.Vel = Climbing, fix.Vec{X: wall.Dist * fix.Num(side)}
	switch t.in.downward() {
	case -1:
		t.Vel.Y, t.Fatigue = -c.Up, t.Fatigue+c.UpCost
	case 1:
		t.Vel.Y = c.Down
	default:
		t.Fatigue += c.HoldCost
	}
	if c.Stamina == 0 {
		t.Fatigue = 0
	}
	return true
}

// grab takes hold of the wall on one side, or of a ladder.
func (t *tick) grab(side int8) {
	t.Side, t.Rise, t.Hold, t.FallTicks, t.FastFall = side, NoRise, 0, 0, 0
	t.Coyote, t.Skidding, t.Floating = false, false, false
	t.Timers[airJumpDelay], t.Timers[keptSpeed], t.Timers[wallLock] = 0, 0, 0
	t.face(side)
	t.events |= Grabbed
}

// topOut moves a body whose feet have cleared a wall onto its top.
func (t *tick) topOut(speed fix.Num) bool {
	t.Vel = fix.Vec{X: speed * fix.Num(t.Side)}
	return true
}
