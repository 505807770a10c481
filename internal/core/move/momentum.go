package move

import "github.com/loikka/loikka/internal/core/fix"

// steerMomentum is running as 8-bit games did it. One rate, picked by gait and
// speed, is added in the held direction; it doubles as the brake, and grows
// while the body faces away from where it is going.
func (t *tick) steerMomentum(onGround bool) {
	s, tu := t.State, t.tu
	m, way := &tu.Momentum, t.way
	if s.Heading == 0 && !tu.Quirks.NoHeading {
		s.Heading = s.Facing()
	}
	if onGround && (t.in.Has(Down) || s.Crouched && t.canStand()) {
		way = 0
	}
	speed := t.visibleSpeed().Abs()

	limit, rate := tu.Run.Walk, m.WalkRate
	switch {
	case t.runs(onGround, way, speed):
		limit, rate = tu.Run.Speed, m.RunRate
	case s.Fast || speed >= m.BrakeSpeed:
		rate = m.BrakeRate
	}
	if limit == 0 {
		limit = tu.Run.Speed
	}
	if s.Facing() != s.Heading {
		rate = rate.Mul(m.Turn)
	}
	if onGround {
		t.footing(speed)
		s.face(way)
	}

	if way != 0 {
		t.push(fix.Num(way), rate, t.target(limit))
	} else if visible := t.visibleSpeed(); onGround && visible != 0 {
		s.Vel.X -= rate * visible.Sign()
		if s.Vel.X.Sign() == -visible.Sign() && tu.Quirks.SpeedStep == 0 {
			s.Vel.X = 0 // with no hidden fraction to stop in, it would rock for ever
		}
	}
	heading := int8(t.visibleSpeed().Sign())
	if heading != 0 {
		s.Heading = heading
	}
	t.skid(heading*way*flag(onGround) < 0, s.Skidding)
	if tu.Run.LedgeStop && onGround && way == 0 && s.Vel.X != 0 {
		t.stopAtLedge()
	}
}

func (t *tick) runs(onGround bool, way int8, speed fix.Num) bool {
	switch {
	case !onGround:
		return speed >= t.tu.Momentum.AirRun
	case way != t.Heading:
		return false
	case t.in.Has(RunButton):
		t.Timers[runMemory] = t.tu.Momentum.Memory
		return true
	}
	return t.Timers[runMemory] > 0
}

// footing keeps the fast flag, and ends a slow skid at once.
func (t *tick) footing(speed fix.Num) {
	m := &t.tu.Momentum
	switch {
	case speed >= m.FastSpeed:
		t.Fast = true
	case t.way == 0 && !t.in.Has(Left|Right|Up|Down|RunButton):
	case t.way == t.Heading:
		t.Fast = false
	case speed < m.SkidStop:
		t.Vel.X, t.Heading = 0, t.Facing()
	}
}

// push adds rate in one way, up to a limit on the visible speed.
func (t *tick) push(way, rate, limit fix.Num) {
	t.Vel.X += rate * way
	t.Vel.X -= max(t.visibleSpeed()*way-limit, 0) * way
}
