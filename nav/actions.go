package nav

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

const (
	// repress marks an action whose buttons must be pressed, and not merely stay held.
	repress move.Input = 1 << 31

	pressJump = move.JumpButton | repress
	pressDash = move.DashButton | repress
)

// pressable returns the buttons of an action that act on a press.
func pressable(in move.Input) move.Input {
	if extra := in & (0xFF << move.ExtraShift); extra|in&move.DashButton != 0 {
		return extra | in&move.DashButton
	}
	return move.JumpButton
}

// actionsAt lists the buttons that are worth trying at a fork. They are good until the next call.
func (s *search) actionsAt(f *fork) []move.Input {
	s.actions = s.actions[:0]
	way := f.in & (move.Left | move.Right | move.RunButton)
	switch {
	case f.forced != 0:
		s.try(f.forced)
		return s.actions
	case f.body.Mode == move.Dashing:
		if s.g.tu.Dash.JumpSpeed != 0 && f.body.Coyote && way != 0 {
			s.try(way | pressJump)
		}
		s.tryEachWay(f, 0)
		return s.actions
	case f.body.Mode == move.Hanging:
		s.tryEachWay(f, pressJump)
	case f.body.supported():
		s.floorActions(f, way)
	default:
		s.airActions(f, way)
	}
	if (f.airborne || s.anyDirection) && s.byLadder(f) {
		s.try(move.Up)
	}
	if s.g.tu.Dash.Enabled && f.body.Dashes < s.g.tu.Dash.Charges && s.nearApex(f) {
		s.dashActions(f)
	}
	for _, m := range s.g.tu.Ready(&f.body.State, s.g.otherMoves).All() {
		for _, in := range m.Presses {
			s.tryEachWay(f, in|repress)
		}
	}
	for _, in := range s.g.ownInputs {
		s.try(in | repress)
	}
	return s.actions
}

func (s *search) try(actions ...move.Input) { s.actions = append(s.actions, actions...) }

// tryEachWay tries some buttons ahead, alone and backwards, unless the run holds just those already.
func (s *search) tryEachWay(f *fork, with move.Input) {
	for _, way := range [...]fix.Num{1, 0, -1} {
		if in := s.g.toward(way*fix.Num(f.body.Facing())) | with; in != f.in || f.parent < 0 {
			s.try(in)
		}
	}
}

// nearApex reports whether a rise is so far spent that another move would add to it.
func (s *search) nearApex(f *fork) bool {
	return f.body.Vel.Y > -s.g.jumpSpeed/2 || f.body.Mode == move.Climbing
}

func (s *search) floorActions(f *fork, way move.Input) {
	if s.g.tu.Crouch.Enabled && f.body.Grounded && !f.body.Crouched {
		s.crouchActions(f)
	}
	if running := f.parent >= 0 && f.body.Grounded && way != 0 && !f.body.Pushing; running && !s.anyDirection {
		s.try(way | pressJump) // the rest is tried from rest
		return
	}
	s.tryEachWay(f, pressJump)
	if s.anyDirection || f.parent < 0 && !f.body.Grounded {
		s.tryEachWay(f, 0)
	}
	if f.body.Mode == move.Swimming && f.parent < 0 {
		s.tryEachWay(f, move.Up)
	}
	if f.body.Mode == move.OnLadder || f.body.Grounded && s.g.tu.DropThrough && s.onOneWay(f) {
		s.try(move.Down | pressJump)
	}
}

// crouchActions tries the ways into a low passage, if there is one ahead.
func (s *search) crouchActions(f *fork) {
	tall, ahead := f.body.Box(), fix.Num(f.body.Facing())*s.g.cell.X
	low := fix.Box{Min: fix.Vec{X: tall.Min.X, Y: tall.Max.Y - s.g.tu.Crouch.Height}, Max: tall.Max}
	s.sim.recordCells(s.g.cellsOf(tall.Swept(fix.Vec{X: ahead})))
	if scene := s.sim.sceneOf(&f.body); scene.Cast(low, fix.X, ahead).Dist > scene.Cast(tall, fix.X, ahead).Dist {
		duck := s.g.toward(ahead) | move.Down
		s.try(duck, duck|pressJump)
		if s.g.tu.Dash.Enabled {
			s.try(duck | pressDash)
		}
	}
}

func (s *search) airActions(f *fork, way move.Input) {
	tu, held := s.g.tu, f.in&move.JumpButton
	if f.body.Coyote && f.body.AirTicks < tu.Jump.Coyote {
		s.try(way | pressJump)
	}
	s.tryEachWay(f, held)
	if held != 0 && (f.body.Rise == move.Held && f.body.Vel.Y < 0 || f.body.Mode == move.Gliding) {
		s.try(way)
	}
	if held == 0 && tu.Glide.Enabled && f.body.Vel.Y >= 0 {
		s.try(way | move.JumpButton)
	}
	side := s.wallBeside(f)
	if s.nearApex(f) && (side != 0 && tu.Wall.Jump || f.body.AirJumps < tu.AirJump.Count) {
		s.tryEachWay(f, pressJump)
	}
	if side != 0 && tu.Climb.Enabled && f.body.Vel.Y >= 0 && f.body.Mode != move.Climbing {
		s.try(s.g.toward(side)|move.Grab|move.Up, s.g.toward(side)|move.Grab|pressJump)
	}
}

func (s *search) dashActions(f *fork) {
	upward := s.g.tu.Dash.EightWays && !f.body.Grounded
	for _, side := range [...]fix.Num{-1, 1} {
		if f.body.Grounded && f.body.Vel.X*side < 0 {
			continue
		}
		s.try(s.g.toward(side) | pressDash)
		if upward {
			s.try(s.g.toward(side) | move.Up | pressDash)
		}
	}
	if upward {
		s.try(move.Up | pressDash)
	}
}

// byLadder reports whether a body could take hold of a ladder.
func (s *search) byLadder(f *fork) bool {
	return f.body.Mode != move.OnLadder && s.sim.uses(collide.Ladder) && s.sim.sceneOf(&f.body).Overlaps(centreLine(f.body.Pos, f.body.Height), collide.Ladders)
}

func (s *search) onOneWay(f *fork) bool {
	if s.sim.scene.World.Kinds&collide.Droppable == 0 {
		return false
	}
	floor := s.sim.sceneOf(&f.body).Cast(f.body.Box(), fix.Y, collide.Seam)
	return floor.Piece != nil && collide.Droppable.Has(floor.Piece.Of.Kind)
}

// wallBeside returns the side on which a wall is within reach, or 0.
func (s *search) wallBeside(f *fork) fix.Num {
	if !s.g.tu.Wall.Jump && !s.g.tu.Climb.Enabled {
		return 0
	}
	for _, side := range [...]fix.Num{fix.Num(f.body.Facing()), -fix.Num(f.body.Facing())} {
		if s.sim.sceneOf(&f.body).Cast(f.body.Box(), fix.X, side*(s.g.tu.Wall.Reach+collide.Seam)).Piece != nil {
			return side
		}
	}
	return 0
}
