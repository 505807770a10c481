package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// steer sets the sideways speed, by the rules of the ground or of the air.
func (t *tick) steer(onGround bool) {
	s, run := t.State, &t.tu.Run
	if t.tu.plainRun && s.Timers[stun]|s.Timers[wallLock]|s.Timers[keptSpeed] == 0 && !s.Crouched {
		control := &run.Air
		if onGround {
			control = &run.Ground
		}
		if gain := t.steadyGain(control, run.Speed); gain != 0 {
			s.face(t.way)
			s.Vel.X, s.Skidding = s.Vel.X.Toward(run.Speed*fix.Num(t.way), gain), false
			return
		}
	}
	t.steerFully(onGround)
}

// steadyGain returns what this tick changes the speed by, if that is simply a step toward what the buttons ask for; else 0.
// Most ticks are this simple, and doing them without branching on the buttons is much faster.
func (t *tick) steadyGain(control *Control, top fix.Num) fix.Num {
	if speed := t.Vel.X; speed*fix.Num(t.way)|(top-speed)|(top+speed) < 0 || t.axis != t.way*FullAxis {
		return 0
	}
	return control.Gains[t.way&1]
}

func (t *tick) steerFully(onGround bool) {
	s, run := t.State, &t.tu.Run
	if s.Timers[stun]|s.Timers[wallLock]|s.Timers[keptSpeed] != 0 && t.forced() {
		return
	}
	if t.tu.Momentum.Enabled {
		t.steerMomentum(onGround)
		return
	}
	s.face(t.way)
	top, control := run.Speed, &run.Ground
	if run.Walk != 0 {
		top = t.gait(onGround)
	}
	if !onGround && (s.AirTicks > run.AirDelay || run.AirDelay == 0) {
		control = &run.Air
		if run.AirOff || run.Coast && t.way == 0 {
			return
		}
	}
	if s.Crouched && onGround {
		t.crawl()
	} else {
		t.accelerate(control, top, onGround)
	}
	if run.LedgeStop && onGround && t.way == 0 && s.Vel.X != 0 {
		t.stopAtLedge()
	}
}

// forced deals with what overrides the buttons, and reports whether it has set the speed.
func (t *tick) forced() bool {
	if t.Timers[keptSpeed] > 0 {
		t.regainSpeed()
	}
	return t.Stunned() || t.Timers[wallLock] > 0 && t.pushOff()
}

// gait returns the top speed, somewhere between walking and running. While that
// changes gradually, the body keeps its share of it, and so its place on a ramp.
func (t *tick) gait(onGround bool) fix.Num {
	run := &t.tu.Run
	if t.Gait == 0 && !t.in.Has(RunButton) {
		return run.Walk
	}
	if onGround && t.Vel.X == 0 {
		t.Gait = 0
	}
	before, gradual := run.topAt(t.Gait), false
	switch {
	case !onGround:
		return before
	case !t.in.Has(RunButton):
		t.Gait, gradual = max(t.Gait-run.GaitDown, 0), run.GaitDown < fix.One
	case run.GaitUp.Step == 0:
		t.Gait = fix.One
	default:
		t.Gait, gradual = min(t.Gait+run.GaitUp.Step, fix.One), t.Vel.X*fix.Num(t.way) > 0
	}
	top := run.topAt(t.Gait)
	if gradual && top != before && t.Vel.X.Abs() <= before {
		t.Vel.X = fix.MulDiv(t.Vel.X, top, before)
	}
	return top
}

func (r *Run) topAt(gait fix.Num) fix.Num {
	return r.Walk + (r.Speed - r.Walk).Mul(r.GaitUp.Curve.At(gait))
}

func (t *tick) accelerate(control *Control, top fix.Num, onGround bool) {
	s, way := t.State, fix.Num(t.way)
	speed, share := s.Vel.X*way, fix.One
	skidding := s.Skidding
	s.Skidding = false

	if gain := t.steadyGain(control, top); gain != 0 {
		s.Vel.X = s.Vel.X.Toward(top*way, gain)
		return
	}
	if s.Vel.X == top*way && t.axis == t.way*FullAxis && s.Timers[burst] == 0 {
		return // at rest or at top speed, and asked to stay so
	}
	if way == 0 {
		if s.Vel.X != 0 {
			speed, _ = control.Decel.sink(s.Vel.X.Abs(), top)
			s.Vel.X, s.Timers[burst] = speed*s.Vel.X.Sign(), 0
		}
		return
	}
	if speed < 0 {
		speed, share = t.brake(control, -speed, top)
		if speed != 0 {
			t.skid(onGround, skidding)
			s.Vel.X = -speed * way
			return
		}
		top = t.turned(top, onGround)
		if boost := t.tu.Run.SkidBoost; skidding && boost != 0 {
			speed = max(control.Accel.rise(0, top, share), top.Mul(boost))
			s.Vel.X = min(speed, t.target(top)) * way
			return
		}
	}
	switch target := t.target(top); {
	case s.Timers[burst] > 0:
		speed = target.Mul(t.tu.Run.Burst)
	case speed > top:
		speed, _ = control.Overspeed.sink(speed, top)
		speed = max(speed, target)
	case speed > target:
		speed, _ = control.Decel.sink(speed, top)
		speed = max(speed, target)
	case speed < target:
		speed = min(control.Accel.rise(speed, top, share), target)
	}
	s.Vel.X = speed * way
}

// target is the share of top speed that the axis asks for.
func (t *tick) target(top fix.Num) fix.Num {
	if push := t.axis * t.way; push != FullAxis {
		return top * fix.Num(push) / FullAxis
	}
	return top
}

// brake slows a body that is steered against its motion. Once it has stopped,
// it also returns the share of the tick that is left for going the new way.
func (t *tick) brake(control *Control, speed, top fix.Num) (to, left fix.Num) {
	t.Timers[burst] = 0
	if speed <= top.Mul(t.tu.Run.SkidEnd) {
		return 0, fix.One
	}
	return control.Turn.sink(speed, top)
}

func (t *tick) skid(onGround, already bool) {
	t.Skidding = onGround
	if onGround && !already {
		t.events |= Skidded
	}
}

// turned is the moment at which a body starts to go the new way, at a walk if it has one. It returns the top speed then.
func (t *tick) turned(top fix.Num, onGround bool) fix.Num {
	run := &t.tu.Run
	if run.Burst != 0 && run.BurstTicks > 0 {
		t.Timers.start(burst, run.BurstTicks-1)
	}
	if onGround && run.Walk != 0 {
		t.Gait, top = 0, run.Walk
	}
	return top
}

// stopAtLedge ends a slide before the middle of the feet passes an edge.
func (t *tick) stopAtLedge() {
	rules, way := &t.tu.Rules, t.Vel.X.Sign()
	supported := func(d fix.Num) bool {
		// Look for floor under the leading half of the body, as far up and down as a slope can take it.
		rise := max(-d.Mul(t.Grade), 0)
		if rise > 0 {
			rise += collide.Seam
		}
		reach := rise + (d.Abs() + t.Half).Mul(rules.MaxSlope) + rules.Snap + collide.Seam
		middle := fix.Vec{X: t.Pos.X + d, Y: t.Pos.Y - rise}
		foot := fix.Box{Min: middle, Max: middle}.Swept(fix.Vec{X: t.Half * way, Y: -1})
		return t.scene.Cast(foot, fix.Y, reach).Piece != nil || t.scene.Overlaps(foot, collide.Solids)
	}
	t.Vel.X = fix.Furthest(t.Vel.X, supported)
}
