package move

import (
	"cmp"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// wall finds a wall that gives grip, within reach on one side.
func (t *tick) wall(side int8, reach fix.Num) (c collide.Contact, ok bool) {
	box, d := t.Box(), fix.Num(side)*(reach+collide.Seam)
	if side == 0 || t.scene.Clear(box.Swept(fix.Vec{X: d})) {
		return c, false
	}
	c = t.scene.Cast(box, fix.X, d)
	return c, c.Piece != nil && c.Piece.Of.Kind == collide.Solid && c.Piece.Of.Origin != collide.FromSide &&
		(c.Side == nil || c.Side.Slope > t.tu.Rules.MaxSlope)
}

func (t *tick) touchesWall(side int8) bool {
	if side == 0 {
		return false
	}
	found, sure := t.scene.BlockBeside(t.Box(), fix.Num(side)*collide.Seam)
	if !sure {
		_, found = t.wall(side, 0)
	}
	return found
}

// slidesOnWall reports whether a falling body is on a wall. It must push toward
// the wall to start; with cling it then stays until it has pushed away long enough.
func (t *tick) slidesOnWall() bool {
	side, clings := t.way, t.was == WallSliding && t.tu.Wall.Cling > 0
	if clings {
		side = t.Side
		if t.way != -side {
			t.ModeAge = 0 // so it counts the ticks of pushing away
		}
	}
	if t.in.Has(Down) || clings && t.ModeAge > t.tu.Wall.Cling || !t.touchesWall(side) {
		return false
	}
	if clings {
		t.Vel.X = 0
	}
	t.Side = side
	t.face(side)
	return true
}

// slideLimit grows from the slide speed to the fall limit as the grip tires.
func (t *tick) slideLimit() fix.Num {
	w, limit := &t.tu.Wall, t.tu.Fall.Limit
	speed := min(w.SlideSpeed, limit)
	if w.SlideTicks > 0 {
		speed += (limit - speed) * fix.Num(min(t.SlideTicks, w.SlideTicks)) / fix.Num(w.SlideTicks)
		count(&t.SlideTicks)
	}
	return speed
}

func (t *tick) wallJump() bool {
	w := &t.tu.Wall
	if !t.kickOff(w.Away, cmp.Or(w.Launch, t.tu.Jump.Arcs[0].Launch), t.tu.Jump.MaxHold) {
		return false
	}
	if t.way != 0 || !w.FreeNeutral {
		t.Timers[wallLock] = w.Lock
	}
	return true
}

// kickOff jumps away from the nearer wall within reach, if there is one.
func (t *tick) kickOff(away, launch fix.Num, hold uint16) bool {
	side := t.Facing()
	near, ok := t.wall(side, t.tu.Wall.Reach)
	if behind, found := t.wall(-side, t.tu.Wall.Reach); found && (!ok || behind.Dist < near.Dist) {
		near, ok, side = behind, true, -side
	}
	if !ok || t.Grounded {
		return false
	}
	if v := near.Piece.Of.Velocity(t.scene.Moment); v != (fix.Vec{}) {
		t.noteLift(v)
	}
	t.Side, t.Vel.X, t.Timers[keptSpeed] = side, -away*fix.Num(side), 0
	t.face(-side)
	t.launch(0, launch, hold)
	if t.tu.Wall.Refill {
		t.AirJumps, t.Dashes = 0, 0
	}
	t.events |= WallJumped
	return true
}

// pushOff steers a body away from the wall that it jumped off.
// It reports whether it has set the speed itself.
func (t *tick) pushOff() bool {
	w := &t.tu.Wall
	if t.way == t.Side && w.MinLock > 0 && int(w.Lock)-int(t.Timers[wallLock]) >= int(w.MinLock) {
		t.Timers[wallLock] = 0
		return false
	}
	if w.Decay == 0 {
		t.way, t.axis = -t.Side, -t.Side*FullAxis
		return false
	}
	t.Vel.X = t.Vel.X.Toward(0, w.Decay)
	return true
}

// regainSpeed gives back the speed lost to a wall that has been cleared in time.
func (t *tick) regainSpeed() {
	if t.Vel.X.Sign() == -t.Kept.Sign() || t.Kept == 0 {
		t.Timers[keptSpeed] = 0
		return
	}
	box, ahead := t.Box(), t.Kept.Sign()*collide.Seam
	blocked, sure := t.scene.BlockBeside(box, ahead)
	if !sure {
		blocked = t.scene.Cast(box, fix.X, ahead).Piece != nil
	}
	if !blocked {
		t.Vel.X, t.Timers[keptSpeed] = t.Kept, 0
	}
}
