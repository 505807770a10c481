package search

import (
	"math"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

// action is a set of buttons to hold.
type action struct {
	in        platformer.Input
	press     bool   // its jump, dash or own buttons must be pressed anew
	wait      uint8  // ticks before they are, to let go of them first
	retryCost uint8  // how much less promising its node is once it has been tried, in quarters of a cell
	hold      uint16 // ticks after which jump is let go; 0 for never
}

// after returns a as it is played when those buttons are already held.
func (a action) after(held platformer.Input) action {
	if a.press && (a.in.Jump && held.Jump || a.in.Dash && held.Dash || a.in.Extra&held.Extra != 0) {
		a.wait = 1
	}
	return a
}

// at returns the buttons on a tick of a, counted from 0.
func (a *action) at(tick int32) platformer.Input {
	in := a.in
	tick -= int32(a.wait)
	if tick < 0 {
		in.Jump, in.Dash, in.Extra = false, false, 0
	} else if a.hold > 0 && tick >= int32(a.hold) {
		in.Jump = false
	}
	return in
}

// goesOnAs reports whether next holds what a does from that tick on.
func (a *action) goesOnAs(next action, tick int32) bool {
	return next.wait == 0 && next.hold == 0 && a.at(tick) == next.in && a.at(math.MaxInt32) == next.in
}

// situation is all that the choice of actions depends on.
type situation struct {
	tuning               *move.Tuning
	heading              heuristic.Heading // in which the heuristic leads
	footing, leaps, held bool              // it has a foothold; a press would jump; jump is held, to some effect
	dashes, drops        bool
	medium, wall, waits  bool // it is near a ladder or water; near a wall; near what moves
	others               move.Set
}

// actions lists what is worth trying from a state, the likeliest first.
func (sp *Space) actions(s *game.State, heading heuristic.Heading) []action {
	tu, b, scene, cell := sp.tuningOf(s), move.Of(&s.Body), sp.SceneOf(s), sp.world.Grid.CellSize()
	sp.feel = tu
	at := situation{tuning: tu, heading: heading, footing: HasFoothold(b) || sp.canJump(b), waits: sp.changesNear(s), others: tu.Ready(b, sp.otherMoves)}
	at.medium = tu.Media&sp.world.Kinds != 0 && sp.Map.Near(sp.Map.CellAt(b.Pos), heuristic.Hold)
	if tu.Wall.Jump || tu.Climb.Enabled || tu.Ledge.Enabled {
		around := b.Box().Swept(fix.Vec{X: cell.X / 2}).Swept(fix.Vec{X: -cell.X / 2})
		at.wall = scene.Overlaps(around, collide.Solids)
	}
	at.held = b.Held.Has(move.JumpButton) && (b.Rise == move.Held || tu.Glide.Enabled || tu.Jump.HangSpeed > 0)
	at.leaps = at.footing || b.AirJumps < tu.AirJump.Count || at.wall && tu.Wall.Jump || tu.Glide.Enabled && !at.held
	at.dashes = tu.Dash.Enabled && b.Dashes < tu.Dash.Charges && b.Mode != move.Dashing
	at.drops = b.Grounded && tu.DropThrough && sp.world.Kinds&collide.Droppable != 0 &&
		scene.Cast(b.Box(), fix.Y, collide.Seam).Piece != nil && !scene.Overlaps(b.Box().Add(fix.Vec{Y: collide.Seam}), collide.Solids)
	if sp.actionLists[at] == nil {
		sp.actionLists[at] = sp.listActions(at)
	}
	return sp.actionLists[at]
}

func (sp *Space) listActions(at situation) (actions []action) {
	tu := at.tuning
	add := func(wanted bool, heading int8, a action) {
		if wanted && len(actions) < math.MaxUint8 {
			a.in.Left, a.in.Right, a.in.Run = a.in.Left || heading < 0, a.in.Right || heading > 0, a.in.Run || heading != 0 && tu.Run.Walk != 0
			same := func(other action) bool { return other.in == a.in && other.press == a.press && other.hold == a.hold }
			a.retryCost = uint8(min(len(actions), 2))
			if !slices.ContainsFunc(actions, same) {
				actions = append(actions, a)
			}
		}
	}
	type buttons = platformer.Input
	jump := func(hold uint16) action { return action{in: buttons{Jump: true}, press: true, hold: hold} }
	_, apex := move.Rehearse(&tu.Jump, tu.Jump.Arcs[0], tu.Quirks.LateGravity, int(tu.Rate)*maxSeconds)

	drop := action{in: buttons{Down: true, Jump: true}, press: true, hold: 1}
	add(at.medium && at.heading.Y != 0, 0, action{in: buttons{Up: at.heading.Y < 0, Down: at.heading.Y > 0}})
	add(at.drops && at.heading.Y > 0, 0, drop)
	for _, heading := range [...]int8{at.heading.X, 0, -at.heading.X} {
		add(at.held && !at.footing, heading, action{in: buttons{Jump: true}})
		add(heading != 0 || !at.footing || at.waits || at.medium, heading, action{})
		add(at.leaps, heading, jump(0))
		add(at.medium || at.wall && tu.Ledge.Enabled && heading != 0, heading, action{in: buttons{Up: true}})
		add(at.medium, heading, action{in: buttons{Down: true}})
		add(at.drops, heading, drop)
		add(at.dashes && heading != 0, heading, action{in: buttons{Dash: true}, press: true})
		add(at.dashes && tu.Dash.EightWays, heading, action{in: buttons{Dash: true, Up: true}, press: true})
		add(at.wall && tu.Climb.Enabled && heading != 0, heading, action{in: buttons{Grab: true, Up: true}})
		add(at.leaps && heading != 0, heading, jump(uint16(max(apex/fix.One/3, 1))))
		add(at.leaps && at.footing && heading != 0, heading, jump(1))
		for _, m := range at.others.All() {
			for _, in := range m.Presses {
				add(true, heading, action{in: buttons(in.Unpack()), press: true})
			}
		}
		for _, own := range sp.Game.Controller().Moves() {
			for _, in := range own.Inputs() {
				add(heading == 0 || in.Sideways() == 0, heading, action{in: in, press: true})
			}
		}
	}
	for _, heading := range [...]int8{at.heading.X, -at.heading.X} {
		add(at.footing && tu.Crouch.Enabled, heading, action{in: buttons{Down: true}})
		add(at.footing && tu.Crouch.Enabled, heading, action{in: buttons{Down: true, Jump: true}, press: true}) // it stays low as it rises
		add(at.dashes && tu.Dash.EightWays, heading, action{in: buttons{Dash: true, Down: true}, press: true})
		add(at.wall && tu.Climb.Enabled, heading, action{in: buttons{Grab: true, Jump: true}, press: true})
		add(at.footing && at.medium, heading, action{in: buttons{Up: true, Jump: true}, press: true})
		// A gentle push, to line up with a hole as wide as the body.
		add(at.footing, 0, action{in: buttons{Axis: heading * move.FullAxis / 4}})
	}
	add(at.footing && !at.waits && !at.medium, 0, action{})
	// A game's own rules may read any button.
	for _, in := range [...]buttons{{Up: true}, {Down: true}, {Grab: true}, {Dash: true}} {
		add(len(sp.rules) > 0, 0, action{in: in, press: true})
	}
	for _, rule := range sp.rules {
		if lister, ok := rule.(interface{ Inputs() []platformer.Input }); ok {
			for _, in := range lister.Inputs() {
				add(true, 0, action{in: in, press: true})
			}
		}
	}
	return actions
}
