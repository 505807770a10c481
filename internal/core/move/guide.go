package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// guide takes a body that has just been stopped into an opening of about its own size, if one is near.
// It goes through a wall's only if it is steered that way, and a floor's only if it is not steered at all, so that it can run across.
func (t *tick) guide(body *collide.Body) {
	switch {
	case t.Mode != Free && t.Mode != WallSliding && t.Mode != Gliding:
	case body.Wall != 0 && body.Wall == t.way && t.enter(body, fix.X, fix.Num(t.way)):
		body.Wall, body.Ceiling, body.Grounded = 0, false, false
	case body.Ceiling && t.enter(body, fix.Y, -1):
		body.Ceiling = false
	case body.Grounded && t.way == 0 && t.enter(body, fix.Y, 1):
		body.Grounded, t.Vel.X = false, 0
	}
}

// enter lines the body up with an opening, and takes it just far enough in to be held by its sides.
func (t *tick) enter(body *collide.Body, axis fix.Axis, way fix.Num) bool {
	shift, found := t.scene.Opening(body.Box, axis, way, t.tu.Guide)
	if !found {
		return false
	}
	for _, by := range [...]fix.Vec{axis.Other().Vec(shift), axis.Vec(2 * collide.Seam * way)} {
		t.scene.TouchAlong(body.Box, by)
		body.Box = body.Box.Add(by)
	}
	body.Grade = 0
	return true
}
