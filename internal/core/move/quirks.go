package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// visibleSpeed is the part of the sideways speed that moves the body. It is
// rounded down, not toward zero, so left and right differ.
func (t *tick) visibleSpeed() fix.Num {
	step, speed := t.tu.Quirks.SpeedStep, t.Vel.X
	if step&(step-1) == 0 { // none, or a power of two
		return speed & -max(step, 1)
	}
	hidden := speed % step
	return speed - hidden - step&(hidden>>63)
}

// tripFall applies a fall limit that only notices speeds in the upper half of a step.
func (t *tick) tripFall(limit fix.Num) {
	step := t.tu.Quirks.FallStep
	if over := t.Vel.Y - limit; over >= 2*step || over >= 0 && t.Vel.Y%step >= step/2 {
		t.Vel.Y = limit
	}
}

// ledgeGravity is the gravity of a fall that no jump began: that of the last jump.
func (t *tick) ledgeGravity() fix.Num {
	if t.Tier == 0 {
		return t.tu.Quirks.FirstGravity
	}
	return t.arc().Fall
}

// touchDown rounds the height of a falling body that ends near the floor, as a
// game on whole pixels does. It reports whether the body is grounded with its
// fall speed intact. The body itself is put on the floor; Sink keeps the rest.
func (t *tick) touchDown(body *collide.Body) bool {
	// An exact half goes down, as it does in a game whose tick is a hair too long.
	tolerance := t.tu.Quirks.GroundTolerance
	if body.Grounded {
		if body.Unfallen >= tolerance-collide.Seam {
			return false
		}
		t.Sink = body.Unfallen
		return true
	}
	if t.scene.Clear(body.Box.Swept(fix.Vec{Y: tolerance + collide.Seam + 1})) {
		return false
	}
	floor, ok := t.scene.Floor(body.Box, tolerance+collide.Seam, t.tu.Rules.MaxSlope)
	if ok {
		t.scene.TouchAlong(body.Box, fix.Vec{Y: floor.Dist})
		body.Box, body.Grounded, body.Grade = body.Box.Add(fix.Vec{Y: floor.Dist}), true, floor.Grade()
		t.Sink = -floor.Dist
	}
	return ok
}
