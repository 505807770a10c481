package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// crouch lowers the body while down is held on the ground. It stays low through
// the rise of a jump, and for as long as there is no room to stand.
func (t *tick) crouch() {
	switch {
	case t.Grounded && t.in.Has(Down) && t.Vel.Y >= 0:
		t.Crouched, t.Height = true, t.tu.Crouch.Height
	case t.Grounded || t.Vel.Y > 0:
		t.standUp()
	}
}

func (t *tick) standUp() {
	if t.Crouched && t.canStand() {
		t.Crouched, t.Height = false, t.tu.Height
	}
}

func (t *tick) canStand() bool {
	tall := t.Box()
	tall.Min.Y = t.Pos.Y - t.tu.Height
	return !t.scene.Overlaps(tall, collide.Solids)
}

// crawl steers a crouched body. One that cannot crawl still shuffles out from
// under a ceiling once down is let go, so that it is never stuck there.
func (t *tick) crawl() {
	speed := t.tu.Crouch.Speed
	if speed == 0 && !t.in.Has(Down) {
		speed = t.tu.Run.Speed / 4
	}
	t.Skidding = false
	t.Vel.X = t.Vel.X.Toward(speed*fix.Num(t.axis)/FullAxis, t.tu.Crouch.Friction)
}
