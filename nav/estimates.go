package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
)

// cost is a time, in sixteenths of a tick.
type cost int32

const (
	perTick cost = 16
	maxCost cost = 1 << 20 // of one link
)

// timeFor returns how long a distance takes at a speed.
func timeFor(distance, speed fix.Num) cost {
	return cost(min(distance.Abs()/max(speed/fix.Num(perTick), 1), fix.Num(maxCost)))
}

// estimates holds rough figures of a controller. They propose and rank moves; only the step accepts one.
type estimates struct {
	second     int     // in ticks
	topSpeed   fix.Num // running speed
	jumpSpeed  fix.Num // speed of a jump
	runUpTicks int     // ticks from rest to top speed
	airBrake   fix.Num // speed shed in a tick of steering against the motion in the air
	apexTicks  int     // ticks for which a full jump rises
	tolerance  fix.Num // how far from a node's place a move from it still works
	margin     fix.Num // how far beyond the body a step looks
	maxSlope   fix.Num // the steepest floor

	// With tightLadder, the body fits a gap beside a ladder by less than it climbs in a tick. It gets in all
	// the same if it set out from an end of the ladder, because a cell takes it whole ticks.
	tightLadder bool
	headroom    fix.Num // in the lowest gap that it fits

	perTopSpeed, perJumpSpeed divisor

	runKey     move.Input   // the run button, if it does anything
	otherMoves move.Set     // those that it has, less move.Timed
	ownInputs  []move.Input // for a game's own moves
	choices    int          // moves that a body in the air can choose from, beside steering
	nodeBudget int          // steps of search for each node
}

func measure(c *platformer.Controller, cell fix.Vec, effort int) estimates {
	tu := move.TuningOf(c)
	k := estimates{second: int(tu.Rate), topSpeed: max(tu.Run.Speed, cell.X/1024), jumpSpeed: max(tu.Jump.Arcs[0].Launch, cell.Y/64), tolerance: cell.X / 61}
	k.perTopSpeed, k.perJumpSpeed = newDivisor(k.topSpeed), newDivisor(k.jumpSpeed)
	_, apex := move.Rehearse(&tu.Jump, tu.Jump.Arcs[tu.Jump.ArcCount-1], tu.Quirks.LateGravity, 4*k.second)
	k.apexTicks = int(apex.Floor()) + 1

	k.headroom = (cell.Y - tu.Height%cell.Y) % cell.Y
	if rung := tu.Ladder.Speed; rung > 0 {
		k.tightLadder = k.headroom < rung && (cell.Y+collide.Seam/64)%rung < collide.Seam/32
	}

	ticksOf := func(r move.Ramp) int { return int(fix.One / max(r.Step, 1) * r.Step.Sign()) }
	k.runUpTicks, k.airBrake = ticksOf(tu.Run.Ground.Accel), k.topSpeed/fix.Num(ticksOf(tu.Run.Air.Turn)+1)
	if tu.Run.Walk != 0 {
		k.runKey, k.runUpTicks = move.RunButton, max(k.runUpTicks, ticksOf(tu.Run.GaitUp))
	}
	if m := &tu.Momentum; m.Enabled {
		k.runKey, k.runUpTicks, k.airBrake = move.RunButton, int(k.topSpeed/max(m.RunRate, 1)), m.WalkRate.Mul(m.Turn)
	}
	k.runUpTicks, k.airBrake = min(k.runUpTicks+1, 3*k.second), max(k.airBrake, 1)

	for _, v := range append(slices.Concat(tu.Variants...), tu) {
		for _, r := range [...]*collide.Rules{&v.Rules, &v.Dash.Rules} {
			k.margin, k.maxSlope = max(k.margin, r.Step, r.AirStep, r.Snap, r.DodgeUp, r.DodgeDown, r.DodgeSide, v.Guide), max(k.maxSlope, r.MaxSlope)
		}
		k.margin = max(k.margin, v.Limits(move.AllMoves&^move.LedgeMove).Look, v.Jump.BufferDistance, v.Quirks.GroundTolerance, v.Drift.Span())
		if v.Ledge.Enabled || v.Run.LedgeStop {
			k.margin = max(k.margin, v.Limits(move.LedgeMove).Look, v.Half.Mul(k.maxSlope)+v.Rules.Snap)
		}
	}
	k.margin += 4 * collide.Seam

	k.otherMoves = tu.Moves(collide.AllKinds) &^ move.Timed
	for _, own := range c.Moves() {
		for _, in := range own.Inputs() {
			k.ownInputs = append(k.ownInputs, (*move.Buttons)(&in).Pack())
		}
	}
	// The search for moves plays some seconds for each node, and each choice widens it.
	k.choices = tu.Limits(tu.Moves(collide.AllKinds)).Choices + int(bit(tu.Momentum.Enabled))
	k.nodeBudget = effort * k.second * (5 + 8*k.choices + 4*min(len(k.ownInputs), 8))
	return k
}

// toward returns the buttons that run in the way of d's sign.
func (k *estimates) toward(d fix.Num) move.Input {
	switch {
	case d < 0:
		return move.Left | k.runKey
	case d > 0:
		return move.Right | k.runKey
	}
	return 0
}

// downward returns the button that climbs or swims in the way of d's sign.
func downward(d fix.Num) move.Input {
	switch {
	case d < 0:
		return move.Up
	case d > 0:
		return move.Down
	}
	return 0
}
