package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// spine returns the middle line of the body, between two heights.
func (t *tick) spine(top, bottom fix.Num) fix.Box {
	return fix.Box{Min: fix.Vec{X: t.Pos.X - 1, Y: top}, Max: fix.Vec{X: t.Pos.X + 1, Y: bottom}}
}

// ladder climbs while the middle line of the body is on a ladder. Up takes hold
// of one, and so does down from the floor above it; jump lets go.
func (t *tick) ladder() bool {
	down, holding := t.in.downward(), t.was == OnLadder
	if !holding && (down == 0 || t.Rise == Held && !t.pressed.Has(Up)) {
		return false
	}
	below := down > 0 && t.scene.Overlaps(t.spine(t.Pos.Y, t.Pos.Y+collide.Seam), collide.Ladders)
	switch {
	case down > 0 && t.Grounded:
		if !below {
			return false
		}
	case down > 0 && !holding, down == 0 && t.Grounded:
		return false
	case !below && !t.scene.Overlaps(t.spine(t.Pos.Y-t.Height, t.Pos.Y), collide.Ladders):
		return false
	}
	if !holding {
		t.grab(0)
		t.AirJumps, t.Dashes = 0, 0
	}
	t.face(t.way)
	t.standUp()

	if t.hasJumpPress() {
		t.Vel = fix.Vec{}
		if down > 0 {
			t.UseJumpPress()
			return false
		}
		t.Vel.X = t.tu.Ladder.Side * fix.Num(t.axis) / FullAxis
		t.plainJump()
		return true
	}
	l := &t.tu.Ladder
	t.Mode, t.Vel = OnLadder, fix.Vec{X: l.Side * fix.Num(t.axis) / FullAxis, Y: l.Speed * fix.Num(down)}
	if t.way == 0 && down != 0 {
		t.Vel.X = t.offLadder().Clamp(l.Speed)
	}
	if below {
		t.scene.Pass = collide.Droppable
	}
	return true
}

// offLadder returns how far the body must shift to be within the width of its
// ladder, so that it fits through the hole that the ladder goes through.
func (t *tick) offLadder() fix.Num {
	left, right := fix.Max, -fix.Max
	around := t.Box()
	around.Max.Y += collide.Seam
	t.scene.Overlapping(around, collide.Ladders, func(c *collide.Collider, at fix.Vec) {
		left, right = min(left, c.Box.Min.X+at.X), max(right, c.Box.Max.X+at.X)
	})
	if right-left < 2*t.Half {
		return (left + right - 2*t.Pos.X) / 2
	}
	return min(max(t.Pos.X, left+t.Half), right-t.Half) - t.Pos.X
}

// topOfLadder puts a body that has climbed past the top of a ladder on that top.
func (t *tick) topOfLadder() {
	if t.Vel.Y >= 0 || t.scene.Overlaps(t.spine(t.Pos.Y-t.Height, t.Pos.Y), collide.Ladders) {
		return
	}
	if floor, ok := t.scene.Floor(t.Box(), -t.Vel.Y, t.tu.Rules.MaxSlope); ok {
		t.sink(floor.Dist)
		t.Grounded, t.Grade = true, floor.Grade()
	}
	t.Mode, t.Vel.Y = Free, 0
}
