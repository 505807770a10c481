package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// settle lets the world act on the body.
func (t *tick) settle() {
	if t.scene.World.Moving && !t.Crushed && !t.rode {
		t.rode = true
		if t.scene.MoverMeets(t.Box()) && !t.ride() {
			return
		}
	}
	if !t.Placed {
		t.findFloor()
	}
}

// ride lets the platforms move the body, and returns false if they crush it.
func (t *tick) ride() bool {
	box, ride := t.scene.RideMet(t.Box(), new(t.rider()))
	t.setBox(box)
	if ride.Crushed {
		t.crush()
	} else if ride.Carried != (fix.Vec{}) {
		t.noteLift(ride.Carried)
	}
	return !ride.Crushed
}

// findFloor places a body that has been put somewhere new.
func (t *tick) findFloor() {
	t.unbury(collide.Placed)
	if !t.Crushed {
		probe := collide.Body{Box: t.Box()}
		t.scene.Slide(&probe, fix.Vec{Y: collide.Seam}, &t.tu.Rules)
		t.Placed, t.Grounded = true, probe.Grounded && t.Vel.Y >= 0
		if t.Grounded {
			t.setBox(probe.Box)
			t.Grade = probe.Grade
		}
	}
}

func (t *tick) rider() collide.Rider {
	r := collide.Rider{Settled: !t.Moving && t.Timers[liftMemory] == 0, MaxSlope: t.tu.Rules.MaxSlope, Squeeze: t.tu.Squeeze, Favor: fix.Num(t.Facing())}
	if t.Grounded || !t.Placed && t.Vel.Y >= 0 {
		r.Hold.Y = 1
	} else if t.was == Climbing || t.was == Hanging || t.was == PullingUp {
		r.Hold.X = fix.Num(t.Side)
	}
	return r
}

// Place does for a body what its first step would before it moves: it pushes it out of any solid, and finds its floor.
func Place(tu *Tuning, scene *collide.Scene, s *State) {
	t := tick{State: s, tu: tu, scene: scene, was: s.Mode}
	t.adopt()
	t.settle()
}

// unbury gets the body out of any solid: by a nudge, by crouching, or by a longer push.
// One that is crushed is not ejected: it waits for room.
func (t *tick) unbury(past collide.Past) {
	if t.Crushed {
		past = collide.Pinned
	}
	favor, low := fix.Num(t.Facing()), t.Box()
	box, ok := t.scene.Unbury(t.Box(), favor, past, t.Half)
	if !ok && t.tu.Crouch.Enabled && !t.Crushed {
		low.Min.Y = t.Pos.Y - t.tu.Crouch.Height
		box, ok = t.scene.Unbury(low, favor, past, collide.Seam)
		if ok {
			t.Crouched, t.Height = true, t.tu.Crouch.Height
		}
	}
	if !ok {
		box, ok = t.scene.Unbury(t.Box(), favor, past, fix.Max)
	}
	if !ok {
		t.crush()
		return
	}
	t.setBox(box)
	t.Crushed, t.events = false, t.events&^Crushed
}

// sink takes the body straight down, past whatever sensors are on the way.
func (t *tick) sink(by fix.Num) {
	t.scene.TouchAlong(t.Box(), fix.Vec{Y: by})
	t.Pos.Y += by
}

func (t *tick) crush() {
	if !t.Crushed {
		t.events = Crushed
	}
	t.Crushed, t.Placed, t.Mode = true, false, Free
	t.Vel, t.Rise, t.Hold = fix.Vec{}, NoRise, 0
}

// move carries out the velocity, and takes in what the body met.
func (t *tick) move() {
	if s := t.State; t.tu.plainMove && !s.Grounded && !s.Pushing && s.Mode == Free && s.Sink == 0 {
		way := s.Box().Swept(s.Vel)
		way.Max.Y++ // to reach a floor exactly is to land
		if t.scene.Vacant(way) {
			s.Pos, s.Grade, s.Moving, t.scene.Pass = s.Pos.Add(s.Vel), 0, s.Vel.X != 0, 0
			return
		}
	}
	t.slide()
}

// slide is move for a body that may meet something.
func (t *tick) slide() {
	s, tu := t.State, t.tu
	by, stood := s.Vel, s.Grounded
	s.Moving = by.X != 0
	if tu.Quirks.SpeedStep|tu.Drift.X|tu.Drift.Y|s.Sink != 0 {
		by = t.adjusted(by)
	}
	var body collide.Body
	body.Box, body.Grounded, body.Grade = s.Box(), s.Grounded && by.Y == 0, s.Grade
	rules := &tu.Rules
	if s.Mode == Dashing {
		rules = &tu.Dash.Rules
	}
	if !t.scene.SlideOnBlocks(&body, by, rules) && !t.scene.SlideInSlices(&body, by, rules) {
		// An edit or a gate has buried it. Finding that out here saves every other tick a look.
		t.unbury(collide.WasFree)
		if s.Crushed {
			return
		}
		body.Box = s.Box()
		t.scene.Slide(&body, by, rules)
	}
	t.scene.Pass = 0
	if tu.Guide != 0 {
		t.guide(&body)
	}

	soft := tu.Quirks.GroundTolerance != 0 && s.Vel.Y > 0 && s.Mode == Free && t.touchDown(&body)
	s.setBox(body.Box)
	if body.Wall != 0 {
		t.hitWall(body.Wall)
	}
	s.Pushing = body.Wall != 0
	if body.Ceiling {
		t.hitCeiling()
	}
	switch {
	case body.Grounded && !s.Grounded:
		t.land()
	case !body.Grounded && s.Grounded:
		t.leaveGround()
	}
	s.Grounded, s.Grade = body.Grounded, body.Grade
	if s.Grounded && !soft {
		s.Vel.Y = min(s.Vel.Y, 0)
	}
	if s.Mode == OnLadder {
		t.topOfLadder()
	}
	if tu.Quirks.LateGravity && (!stood || t.launched) && !s.Grounded && s.Mode == Free {
		t.fall()
	}
}

// adjusted returns the move for a velocity, with what quirks and drift make of it.
func (t *tick) adjusted(by fix.Vec) fix.Vec {
	by.X = t.visibleSpeed()
	t.Moving = by.X != 0
	if t.tu.Drift != (fix.Vec{}) {
		by = by.Add(t.drift())
	}
	if by.Y != 0 {
		by.Y, t.Sink = by.Y+t.Sink, 0
	}
	return by
}

func (t *tick) hitWall(side int8) {
	if !t.Pushing && t.Mode == Free {
		t.events |= HitWall
	}
	if t.Vel.X*fix.Num(side) < 0 {
		return // it drifted there
	}
	if t.tu.Wall.KeepTicks > 0 && t.Timers[keptSpeed] == 0 && t.Mode == Free {
		t.Kept = t.Vel.X
		t.Timers.start(keptSpeed, t.tu.Wall.KeepTicks)
	}
	t.Vel.X, t.Timers[burst] = 0, 0
}

func (t *tick) hitCeiling() {
	if t.Vel.Y >= 0 {
		return
	}
	t.Vel.Y = 0
	if t.Mode != Free && t.Mode != Dashing && t.Mode != Steered {
		return
	}
	t.events |= Bumped
	t.Vel.Y = t.tu.Jump.Rebound
	if t.JumpAge > t.tu.Jump.HeadGrace || t.JumpAge >= t.Hold {
		t.Rise, t.Hold = NoRise, 0
	}
}

func (t *tick) land() {
	t.events |= Landed
	t.impact = max(t.Vel.Y, 0)
	t.Rise, t.Hold, t.FastFall, t.Timers[wallLock], t.Timers[airJumpDelay] = NoRise, 0, 0, 0, 0
	if hard := t.tu.Fall.HardTicks; hard > 0 && t.FallTicks > hard {
		t.Vel.X = 0
		t.Stun(t.tu.Fall.HardStun)
	}
}

func (t *tick) leaveGround() {
	t.events |= LeftGround
	t.Skidding = false
	if !t.launched && t.Mode == Free {
		t.Vel.X += t.takeLift().X
	}
}
