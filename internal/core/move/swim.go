package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// swim moves a body whose middle is under water. Jump is a stroke upward, or,
// with the head out of the water, a full jump.
func (t *tick) swim() bool {
	wet := func(y fix.Num) bool { return t.scene.Overlaps(t.spine(y, y+1), collide.Waters) }
	middle := t.Pos.Y - t.Height/2
	if t.Rise == Held && t.Vel.Y < 0 || !wet(middle) {
		return false
	}
	if t.was != Swimming {
		t.events |= Splashed
	}
	t.Rise, t.Hold, t.FallTicks, t.FastFall, t.AirJumps, t.Dashes = NoRise, 0, 0, 0, 0, 0
	t.Coyote, t.Skidding = false, false
	t.face(t.way)
	t.standUp()

	sw := &t.tu.Swim
	rise := sw.Sink
	if down := t.in.downward(); down != 0 {
		rise = sw.Speed * fix.Num(down)
	}
	// Water takes a quarter of any speed beyond a swimmer's on each sixtieth of a second.
	drag := func(v fix.Num) fix.Num {
		return sw.Rate + max(v.Abs()-max(sw.Speed, sw.Stroke), 0)*15/fix.Num(max(t.Rate, 15))
	}
	t.Vel.X = t.Vel.X.Toward(sw.Speed*fix.Num(t.axis)/FullAxis, drag(t.Vel.X))
	t.Vel.Y = t.Vel.Y.Toward(rise, drag(t.Vel.Y))
	t.Mode = Swimming

	if t.hasJumpPress() {
		if !wet(t.Pos.Y - t.Height) {
			t.plainJump()
			return true
		}
		t.UseJumpPress()
		t.Vel.Y = min(t.Vel.Y, -sw.Stroke)
	}
	switch {
	case t.Vel.Y > 0 && t.Grounded:
		t.Vel.Y = 0
	case t.Vel.Y < 0:
		t.Vel.Y = fix.Furthest(t.Vel.Y, func(d fix.Num) bool { return wet(middle + d) }) // float at the surface
	}
	return true
}
