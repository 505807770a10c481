// Package move is one tick of a character, in integers.
//
// Step is the whole order of a tick. Each move has a file of its own, and takes
// charge of a tick by setting the velocity and the mode.
package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Event is a set of things that happened. Package platformer documents each.
type Event uint32

// The events, in package platformer's order.
const (
	Jumped Event = 1 << iota
	Landed
	Skidded
	Bumped
	HitWall
	Crushed
	LeftGround
	Dropped
	AirJumped
	WallJumped
	Dashed
	Grabbed
	Sprung
	Splashed

	AllEvents Event = 1<<iota - 1
)

// tick is the working set of one step.
type tick struct {
	*State
	tu    *Tuning
	scene *collide.Scene

	in        Input
	axis, way int8 // the sideways axis, and its sign
	was       Mode
	pressed   Input
	launched  bool
	rode      bool // the platforms have made their move
	events    Event
	impact    fix.Num
	start     fix.Vec // of the feet, in a world that moves
}

// Step advances s by one tick, and returns what happened and the speed of any
// landing. If steered is set, the velocity is used as it stands.
func Step(tu *Tuning, scene *collide.Scene, s *State, in Input, steered bool) (events Event, impact fix.Num) {
	var t tick
	t.State, t.tu, t.scene, t.in, t.was = s, tu, scene, in, s.Mode
	scene.Ignore, scene.Pass = tu.Ignore, 0
	if scene.World.Moving || scene.World.Tags&tu.TagSet != 0 || !s.Placed || !s.fits(tu) {
		t.prepare()
	}
	t.readButtons()
	t.Mode = Free

	switch {
	case t.Crushed:
		t.scene.TouchAlong(t.Box(), fix.Vec{})
	case steered:
		t.Mode = Steered
		t.move()
	default:
		t.control()
		t.move()
	}
	if t.Mode|t.was != Free {
		t.ageMode()
	}
	if t.scene.World.Moving && t.scene.Touch != nil {
		t.scene.TouchMoving(t.Box().Add(t.start.Sub(t.Pos)), t.Box())
	}
	t.Held = in
	return t.events, t.impact
}

// fits reports whether s has the tuning's size and tick rate.
func (s *State) fits(tu *Tuning) bool {
	return s.Rate == tu.Rate && s.Half == tu.Half && s.Height == tu.Height && !s.Crouched
}

// prepare takes in a new tuning, a new place, the platforms and the surfaces. Most ticks have none of those.
func (t *tick) prepare() {
	t.start = t.Pos
	if !t.fits(t.tu) {
		t.adopt()
	}
	t.settle()
	if t.scene.World.Tags&t.tu.TagSet != 0 {
		t.tu = t.variant()
	}
}

// control sets the velocity from the buttons.
func (t *tick) control() {
	if t.tu.takeovers&t.scene.World.Kinds != 0 && t.mayTakeOver() && t.takeOver() {
		return
	}
	jumps, onGround, tier := t.wantsJump(), t.Grounded, uint8(0)
	if jumps {
		onGround, tier = onGround && !t.tu.Quirks.AirLaunch, t.tier()
	}
	if t.tu.Crouch.Enabled && (t.in.Has(Down) || t.Crouched) {
		t.crouch()
	}
	t.steer(onGround)
	if !t.tu.Quirks.LateGravity && (!t.Grounded || t.Rise != NoRise) {
		t.fall()
	}
	if jumps || (t.tu.Wall.Jump || t.tu.AirJump.Count > 0) && t.jumpPending() {
		t.jump(jumps, tier)
	}
}

func (t *tick) ageMode() {
	if t.Mode != t.was {
		t.ModeAge = 0
	}
	if t.Mode != Free {
		count(&t.ModeAge)
	}
}

// mayTakeOver is false if none of the moves that take over is under way, asked for, or able to start unasked.
func (t *tick) mayTakeOver() bool {
	return t.tu.unasked&t.scene.World.Kinds != 0 || t.in.Has(t.tu.buttons) || t.was != Free || t.Timers[dashBuffer] > 0
}

// adopt fits the state to this tick's tuning, which may not be the last one's.
func (t *tick) adopt() {
	tu := t.tu
	if t.Rate != tu.Rate {
		t.retime(tu.Rate)
	}
	height := tu.Height
	if t.Crouched {
		t.Crouched = tu.Crouch.Enabled
		if t.Crouched {
			height = tu.Crouch.Height
		}
	}
	if t.Placed && (t.Half < tu.Half || t.Height < height) {
		// The world first acts on the body as it was, which had room. A larger one may not fit.
		t.settle()
		t.unbury(collide.WasFree)
		t.Placed, t.Crouched = false, height != tu.Height
	}
	t.Half, t.Height = tu.Half, height
}

// readButtons ages the timers and finds this tick's presses.
func (t *tick) readButtons() {
	s := t.State
	s.Timers.age()
	if s.Stunned() {
		t.in = 0
	}
	t.pressed, t.way = t.in&^s.Held, flag(t.in.Has(Right))-flag(t.in.Has(Left))
	t.axis = t.way * FullAxis
	if t.in.Has(axisBits) {
		t.axis = t.in.Sideways()
		t.way = int8(fix.Num(t.axis).Sign())
	}
	if s.Grounded {
		s.rest()
	} else {
		count(&s.AirTicks)
	}
	if t.pressed.Has(JumpButton) {
		t.bufferJump()
	} else if t.tu.Jump.BufferHeld && !t.in.Has(JumpButton) {
		s.UseJumpPress()
	}
	if s.Queued && !s.Grounded {
		t.keepQueued()
	}
	if t.tu.Dash.Enabled {
		t.bufferDash()
	}
}

// rest gives back what the ground gives back.
func (s *State) rest() {
	s.AirTicks, s.FallTicks, s.SlideTicks, s.AirJumps, s.Fatigue = 0, 0, 0, 0, 0
	s.Coyote, s.Floating = s.Vel.Y >= 0, false
	if s.Timers[dashRefill] == 0 {
		s.Dashes = 0
	}
}
