package nav

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

const (
	// anew marks an option whose buttons must be pressed, and not merely stay held.
	anew move.Input = 1 << 31

	jump = move.JumpButton | anew
	dash = move.DashButton | anew
)

// pressable returns the buttons of an option that act on a press.
func pressable(in move.Input) move.Input {
	if extra := in & (0xFF << move.ExtraShift); extra|in&move.DashButton != 0 {
		return extra | in&move.DashButton
	}
	return move.JumpButton
}

// optionsAt lists the buttons that are worth trying at a fork. They are good until the next call.
func (e *explorer) optionsAt(f *fork) []move.Input {
	e.options = e.options[:0]
	way := f.in & (move.Left | move.Right | move.RunButton)
	switch {
	case f.only != 0:
		e.try(f.only)
		return e.options
	case f.Mode == move.Dashing:
		if e.tu.Dash.JumpSpeed != 0 && f.Coyote && way != 0 {
			e.try(way | jump)
		}
		e.tryEachWay(f, 0)
		return e.options
	case f.Mode == move.Hanging:
		e.tryEachWay(f, jump)
	case f.footed():
		e.footedOptions(f, way)
	default:
		e.airOptions(f, way)
	}
	if (f.flown || e.roams) && e.byLadder(f) {
		e.try(move.Up)
	}
	if e.tu.Dash.Enabled && f.Dashes < e.tu.Dash.Charges && e.slowing(f) {
		e.dashOptions(f)
	}
	for _, in := range e.extras {
		e.try(in | anew)
	}
	return e.options
}

func (e *explorer) try(options ...move.Input) { e.options = append(e.options, options...) }

// tryEachWay tries some buttons ahead, alone and backwards, unless the run holds just those already.
func (e *explorer) tryEachWay(f *fork, with move.Input) {
	for _, way := range [...]fix.Num{1, 0, -1} {
		if in := e.toward(way*fix.Num(f.Facing())) | with; in != f.in || f.parent < 0 {
			e.try(in)
		}
	}
}

// slowing reports whether a rise is so far spent that another move would add to it.
func (e *explorer) slowing(f *fork) bool { return f.Vel.Y > -e.launch/2 || f.Mode == move.Climbing }

func (e *explorer) footedOptions(f *fork, way move.Input) {
	if e.tu.Crouch.Enabled && f.Grounded && !f.Crouched {
		e.crouchOptions(f)
	}
	if running := f.parent >= 0 && f.Grounded && way != 0 && !f.Pushing; running && !e.roams {
		e.try(way | jump) // the rest is tried from rest
		return
	}
	if e.tryEachWay(f, jump); e.roams || f.parent < 0 && !f.Grounded {
		e.tryEachWay(f, 0)
	}
	if f.Mode == move.Swimming && f.parent < 0 {
		e.tryEachWay(f, move.Up)
	}
	if f.Mode == move.OnLadder || f.Grounded && e.tu.DropThrough && e.onOneWay(f) {
		e.try(move.Down | jump)
	}
}

// crouchOptions tries the ways into a low passage, if there is one ahead.
func (e *explorer) crouchOptions(f *fork) {
	tall, ahead := f.Box(), fix.Num(f.Facing())*e.pitch.X
	low := fix.Box{Min: fix.Vec{X: tall.Min.X, Y: tall.Max.Y - e.tu.Crouch.Height}, Max: tall.Max}
	e.noteCells(e.spanOf(tall.Swept(fix.Vec{X: ahead})))
	if scene := e.sceneOf(&f.body); scene.Cast(low, fix.X, ahead).Dist > scene.Cast(tall, fix.X, ahead).Dist {
		duck := e.toward(ahead) | move.Down
		if e.try(duck, duck|jump); e.tu.Dash.Enabled {
			e.try(duck | dash)
		}
	}
}

func (e *explorer) airOptions(f *fork, way move.Input) {
	tu, held := e.tu, f.in&move.JumpButton
	if f.Coyote && f.AirTicks < tu.Jump.Coyote {
		e.try(way | jump)
	}
	if e.tryEachWay(f, held); held != 0 && (f.Rise == move.Held && f.Vel.Y < 0 || f.Mode == move.Gliding) {
		e.try(way)
	}
	if held == 0 && tu.Glide.Enabled && f.Vel.Y >= 0 {
		e.try(way | move.JumpButton)
	}
	side := e.wallBeside(f)
	if e.slowing(f) && (side != 0 && tu.Wall.Jump || f.AirJumps < tu.AirJump.Count) {
		e.tryEachWay(f, jump)
	}
	if side != 0 && tu.Climb.Enabled && f.Vel.Y >= 0 && f.Mode != move.Climbing {
		e.try(e.toward(side)|move.Grab|move.Up, e.toward(side)|move.Grab|jump)
	}
}

func (e *explorer) dashOptions(f *fork) {
	upward := e.tu.Dash.EightWays && !f.Grounded
	for _, side := range [...]fix.Num{-1, 1} {
		if f.Grounded && f.Vel.X*side < 0 {
			continue
		}
		if e.try(e.toward(side) | dash); upward {
			e.try(e.toward(side) | move.Up | dash)
		}
	}
	if upward {
		e.try(move.Up | dash)
	}
}

// byLadder reports whether a body could take hold of a ladder.
func (e *explorer) byLadder(f *fork) bool {
	return f.Mode != move.OnLadder && e.uses(collide.Ladder) && e.sceneOf(&f.body).Overlaps(spine(f.Pos, f.Height), collide.Ladders)
}

func (e *explorer) onOneWay(f *fork) bool {
	if e.scene.World.Kinds&collide.Droppable == 0 {
		return false
	}
	floor := e.sceneOf(&f.body).Cast(f.Box(), fix.Y, collide.Seam)
	return floor.Piece != nil && collide.Droppable.Has(floor.Piece.Of.Kind)
}

// wallBeside returns the side on which a wall is within reach, or 0.
func (e *explorer) wallBeside(f *fork) fix.Num {
	if !e.tu.Wall.Jump && !e.tu.Climb.Enabled {
		return 0
	}
	for _, side := range [...]fix.Num{fix.Num(f.Facing()), -fix.Num(f.Facing())} {
		if e.sceneOf(&f.body).Cast(f.Box(), fix.X, side*(e.tu.Wall.Reach+collide.Seam)).Piece != nil {
			return side
		}
	}
	return 0
}
