package move

import "github.com/loikka/loikka/internal/core/fix"

// fall sets the vertical speed: gravity and its limit, and a jump that is held or let go.
func (t *tick) fall() {
	s, tu := t.State, t.tu
	if s.Grounded && s.Rise == NoRise {
		return
	}
	j, arc := &tu.Jump, t.arc()
	if s.Rise == Held && !t.in.Has(JumpButton) && s.JumpAge >= j.MinHold {
		t.release()
	}
	if s.Vel.Y >= 0 && s.JumpAge >= s.Hold {
		s.Rise = NoRise
	}

	gravity := arc.Rise
	if s.Rise == NoRise {
		gravity = arc.Fall
		if tu.Quirks.FirstGravity != 0 {
			gravity = t.ledgeGravity()
		} else if s.Coyote {
			gravity = j.Arcs[0].Fall
		}
	}
	if j.HangSpeed != 0 && (t.in.Has(JumpButton) || s.Floating) && s.Vel.Y.Abs() < j.HangSpeed {
		gravity = gravity.Mul(j.HangGravity)
	}
	limit := tu.Fall.Limit
	if tu.ShapedFall {
		gravity, limit = t.shapeFall(gravity, limit)
	}
	switch {
	case s.Grounded:
	case tu.Quirks.FallStep != 0:
		s.Vel.Y += gravity
		t.tripFall(limit)
	case tu.Fall.Abrupt:
		s.Vel.Y = min(s.Vel.Y+gravity, limit)
	default:
		s.Vel.Y = s.Vel.Y.Toward(limit, gravity)
	}

	if s.Rise == Held {
		if s.JumpAge < s.Hold {
			s.Vel.Y = -t.heldSpeed()
		}
		count(&s.JumpAge)
	}
}

// release ends a held jump, and cuts what is left of its rise.
func (t *tick) release() {
	t.Rise, t.Hold = NoRise, 0
	if j, speed := &t.tu.Jump, -t.Vel.Y; speed > j.CutSpeed {
		t.Vel.Y = -max(speed-speed.Mul(j.Cut), j.CutSpeed)
	}
}

// heldSpeed is the launch speed, less what has faded by this tick of the hold.
func (t *tick) heldSpeed() fix.Num {
	j := &t.tu.Jump
	if j.Fade == 0 {
		return t.Launch
	}
	gone := fix.Num(t.JumpAge+1) * fix.One / fix.Num(t.Hold)
	faded := j.FadeCurve.At((gone - j.FadeDelay).Div(max(fix.One-j.FadeDelay, 1)))
	return t.Launch - t.Launch.Mul(j.Fade.Mul(faded))
}

// shapeFall lets the moves that change a fall have their say.
func (t *tick) shapeFall(gravity, limit fix.Num) (fix.Num, fix.Num) {
	tu, falling := t.tu, t.Vel.Y >= 0 && !t.Grounded && t.Rise == NoRise
	switch {
	case falling && tu.Wall.Slide && t.slidesOnWall():
		t.Mode, t.FallTicks, t.FastFall = WallSliding, 0, 0
		return gravity, t.slideLimit()
	case falling && tu.Glide.Enabled && t.in.Has(JumpButton) && !t.in.Has(Down):
		t.Mode, t.FallTicks, t.FastFall = Gliding, 0, 0
		return gravity, min(tu.Glide.Speed, limit)
	case falling:
		count(&t.FallTicks)
	}
	if t.FastFall == 0 && !t.in.Has(Down) {
		return gravity, limit
	}
	return t.fastFall(falling, gravity, limit)
}

// fastFall raises the limit, and perhaps gravity, while down is held.
func (t *tick) fastFall(falling bool, gravity, limit fix.Num) (fix.Num, fix.Num) {
	f := &t.tu.Fall
	var extra fix.Num
	if falling && t.in.Has(Down) {
		gravity = gravity.Mul(f.FastGravity)
		if t.Vel.Y >= limit || f.FastRate == 0 {
			extra = f.FastExtra
		}
	}
	if f.FastRate == 0 {
		t.FastFall = extra
	} else {
		t.FastFall = t.FastFall.Toward(extra, f.FastRate)
	}
	return gravity, limit + t.FastFall
}
