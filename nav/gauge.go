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

// gauge holds rough figures of a controller. They propose and rank moves; only the step accepts one.
type gauge struct {
	second  int     // in ticks
	top     fix.Num // running speed
	launch  fix.Num // speed of a jump
	runUp   int     // ticks from rest to top speed
	airTurn fix.Num // speed shed in a tick of steering against the motion in the air
	apex    int     // ticks for which a full jump rises
	sway    fix.Num // how far from a node's place a move from it still works
	margin  fix.Num // how far beyond the body a step looks
	slope   fix.Num // the steepest floor

	// A snug body fits a gap beside a ladder by less than it climbs in a tick. It gets in all
	// the same if it set out from an end of the ladder, because a cell takes it whole ticks.
	snug     bool
	headroom fix.Num // in the lowest gap that it fits

	perTop, perLaunch divisor

	runKey move.Input   // the run button, if it does anything
	extras []move.Input // for a game's own moves
	work   int          // steps of search for each node
}

func measure(c *platformer.Controller, pitch fix.Vec, effort int) gauge {
	tu := move.TuningOf(c)
	k := gauge{second: int(tu.Rate), top: max(tu.Run.Speed, pitch.X/1024), launch: max(tu.Jump.Arcs[0].Launch, pitch.Y/64), sway: pitch.X / 61}
	k.perTop, k.perLaunch = newDivisor(k.top), newDivisor(k.launch)
	_, apex := move.Rehearse(&tu.Jump, tu.Jump.Arcs[tu.Jump.ArcCount-1], tu.Quirks.LateGravity, 4*k.second)
	k.apex = int(apex.Floor()) + 1

	k.headroom = (pitch.Y - tu.Height%pitch.Y) % pitch.Y
	if rung := tu.Ladder.Speed; rung > 0 {
		k.snug = k.headroom < rung && (pitch.Y+collide.Seam/64)%rung < collide.Seam/32
	}

	ticksOf := func(r move.Ramp) int { return int(fix.One / max(r.Step, 1) * r.Step.Sign()) }
	k.runUp, k.airTurn = ticksOf(tu.Run.Ground.Accel), k.top/fix.Num(ticksOf(tu.Run.Air.Turn)+1)
	if tu.Run.Walk != 0 {
		k.runKey, k.runUp = move.RunButton, max(k.runUp, ticksOf(tu.Run.GaitUp))
	}
	if m := &tu.Momentum; m.Enabled {
		k.runKey, k.runUp, k.airTurn = move.RunButton, int(k.top/max(m.RunRate, 1)), m.WalkRate.Mul(m.Turn)
	}
	k.runUp, k.airTurn = min(k.runUp+1, 3*k.second), max(k.airTurn, 1)

	for _, v := range append(slices.Concat(tu.Variants...), tu) {
		for _, r := range [...]*collide.Rules{&v.Rules, &v.Dash.Rules} {
			k.margin, k.slope = max(k.margin, r.Step, r.AirStep, r.Snap, r.DodgeUp, r.DodgeDown, r.DodgeSide), max(k.slope, r.MaxSlope)
		}
		k.margin = max(k.margin, v.Wall.Reach, v.Jump.BufferDistance, v.Dash.FloorSnap, v.Quirks.GroundTolerance, v.Drift.Span())
		if v.Ledge.Enabled || v.Run.LedgeStop {
			k.margin = max(k.margin, v.Height/4, v.Half.Mul(k.slope)+v.Rules.Snap)
		}
	}
	k.margin += 4 * collide.Seam

	for _, own := range c.Moves() {
		for _, in := range own.Inputs() {
			k.extras = append(k.extras, pack(in))
		}
	}
	k.work = effort * k.second * searchSeconds(tu, len(k.extras))
	return k
}

// searchSeconds returns the play that the search for moves spends on a node. Each ability widens it.
func searchSeconds(tu *move.Tuning, extras int) int {
	seconds := 5 + 8*min(int(tu.AirJump.Count), 3) + 4*min(extras, 8)
	for _, on := range [...]bool{
		tu.Dash.Enabled, tu.Dash.Enabled && tu.Dash.EightWays, tu.Wall.Jump, tu.Climb.Enabled, tu.Glide.Enabled, tu.Momentum.Enabled,
	} {
		if on {
			seconds += 8
		}
	}
	return seconds
}

// toward returns the buttons that run in the way of d's sign.
func (k *gauge) toward(d fix.Num) move.Input {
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
