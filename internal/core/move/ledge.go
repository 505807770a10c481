package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// ledge catches an edge that the top of a falling body passes while it pushes
// toward it. Up then pulls it onto the ledge, jump jumps, and down or away lets go.
func (t *tick) ledge() bool {
	if t.was == PullingUp {
		return t.Vel.Y != 0 && !t.in.Has(Down) && t.pullUp(t.ModeAge) // a ceiling or down ends it
	}
	side, reach := t.Side, collide.Seam
	if t.was != Hanging {
		if t.Grounded || t.Crouched || t.way == 0 || t.Vel.Y < 0 {
			return false
		}
		side, reach = t.way, t.Vel.Y+t.arc().Fall+t.tu.Jump.Arcs[0].Fall
	}
	drop, ok := t.edge(side, reach)
	if !ok || t.in.Has(Down) || t.way == -side {
		return false
	}
	if t.was != Hanging {
		t.grab(side)
		t.AirJumps, t.Dashes = 0, 0
	}
	t.Vel = fix.Vec{Y: drop}
	switch {
	case t.was != Hanging:
		t.Mode = Hanging
	case t.hasJumpPress():
		t.plainJump()
	case t.in.Has(Up) && t.roomOnLedge():
		t.pullUp(0)
	default:
		t.Mode = Hanging
	}
	return true
}

// edge returns how far below the top of the body there is a solid edge right beside it.
func (t *tick) edge(side int8, reach fix.Num) (drop fix.Num, ok bool) {
	corner := fix.Vec{X: t.Pos.X + t.Half*fix.Num(side), Y: t.Pos.Y - t.Height}
	hand := fix.Box{Min: corner, Max: corner}.Swept(fix.Vec{X: collide.Seam * fix.Num(side), Y: -t.Height / 4})
	if t.scene.Overlaps(hand, collide.Solids) {
		return 0, false
	}
	t.scene.Pass = collide.Obstacles &^ collide.Solids
	floor, ok := t.scene.Floor(hand, reach, t.tu.Rules.MaxSlope)
	t.scene.Pass = 0
	return floor.Dist, ok && (floor.Side == nil || floor.Side.Slope <= t.tu.Rules.MaxSlope)
}

// roomOnLedge reports whether a hanging body would fit on top. The ledge itself may slope.
func (t *tick) roomOnLedge() bool {
	onTop := t.Box().Add(fix.Vec{X: collide.Seam * fix.Num(t.Side), Y: -t.Height})
	onTop.Max.Y -= t.Height / 4
	return !t.scene.Overlaps(onTop, collide.Solids)
}

// pullUp lifts the body by its own height, of which it has had some ticks, and then moves it onto the ledge.
func (t *tick) pullUp(ticks uint16) bool {
	speed := t.tu.Ledge.Speed
	left := t.Height - speed*fix.Num(ticks)
	if left <= 0 {
		return t.topOut(speed)
	}
	t.Mode, t.Vel = PullingUp, fix.Vec{Y: -min(speed, left)}
	return true
}
