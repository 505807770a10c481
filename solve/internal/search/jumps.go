package search

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
)

// Jump is one jump of a route. Its times index the route's inputs.
type Jump struct {
	Tick int     // on which it launches
	At   fix.Vec // the feet before that

	press, release int
	landing        int // into the route's landings
}

// landing is the end of a flight: a foothold, or the end of the route.
type landing struct {
	tick   int
	body   move.State
	moment collide.Moment
}

// Replay is a route that has been played, so that its jumps can be varied.
type Replay struct {
	Jumps []Jump
	End   game.State
	Work  int // the ticks that it has stepped
	Limit int // if set, no jump is seen to land once Work is beyond it

	sp        *Space
	from      game.State
	inputs    []platformer.Input
	landings  []landing
	snapshots []game.State // the state before every snapshotEvery-th tick
}

const snapshotEvery = 8

// Replay plays the inputs from a state.
func (sp *Space) Replay(from game.State, inputs []platformer.Input) *Replay {
	r := &Replay{sp: sp, End: from, from: from, inputs: inputs, Work: len(inputs)}
	body, press := move.Of(&r.End.Body), -1
	for tick, in := range inputs {
		if tick%snapshotEvery == 0 {
			r.snapshots = append(r.snapshots, r.End)
		}
		if in.Jump && !body.Held.Has(move.JumpButton) {
			press = tick
		}
		feet := body.Pos
		if sp.Step(&r.End, in).Has(platformer.Jumped) && press >= 0 {
			j := Jump{Tick: tick, At: feet, press: press, release: press, landing: len(r.landings)}
			for j.release < len(inputs) && inputs[j.release].Jump {
				j.release++
			}
			r.Jumps = append(r.Jumps, j)
		}
		flying := len(r.Jumps) > 0 && r.Jumps[len(r.Jumps)-1].landing == len(r.landings)
		if flying && (HasFoothold(body) || tick == len(inputs)-1) {
			r.landings = append(r.landings, landing{tick, *body, collide.Moment(r.End.Moment)})
		}
	}
	return r
}

// Allows reports whether j lands when it is up to that many ticks early or late.
func (r *Replay) Allows(j Jump, slack int) bool {
	for by := slack; by > 0; by-- {
		if !r.lands(j, by) || !r.lands(j, -by) {
			return false
		}
	}
	return true
}

// Slack returns by how many ticks j can be moved one way, -1 or 1, and still land, up to a limit.
func (r *Replay) Slack(j Jump, heading, limit int) (ticks int) {
	for ticks < limit && r.lands(j, heading*(ticks+1)) {
		ticks++
	}
	return ticks
}

// lands moves the press and the release of j by some ticks, and leaves every
// other button as it is until the route's own landing; after that the last ones stay held.
// It reports whether the body then finishes, or lands where the route does.
func (r *Replay) lands(j Jump, by int) bool {
	first, goal := max(min(j.press, j.press+by)-1, 0), &r.landings[j.landing]
	if j.press+by < 0 {
		return r.from.Moment.Tick == 0 // no player is early before the level starts
	}
	s := r.snapshots[first/snapshotEvery]
	for tick := first / snapshotEvery * snapshotEvery; tick <= goal.tick+max(by, 0)+2*int(r.sp.tuning.Rate); tick++ {
		in := r.inputs[min(tick, goal.tick)]
		own := min(tick, goal.tick) >= j.press && min(tick, goal.tick) < j.release
		moved := tick >= j.press+by && (tick < j.release+by || j.release > goal.tick)
		// A hand lets go before it presses again, however near the two presses have come.
		pressesNext := tick+1 == j.press+by || tick < goal.tick && tick+1 != j.press && !r.inputs[tick].Jump && r.inputs[tick+1].Jump && tick+1 > j.press+by
		in.Jump = (moved || in.Jump && !own) && !pressesNext
		r.sp.Step(&s, in)
		r.Work++
		if s.Outcome != game.Playing || r.Limit > 0 && r.Work > r.Limit {
			return s.Outcome == game.Finished
		}
		if tick >= max(goal.tick, j.Tick+by) && HasFoothold(move.Of(&s.Body)) {
			return r.onRoute(&s, j.landing)
		}
	}
	return false
}

// onRoute reports whether a body has landed where the route does, or where it does a little later.
func (r *Replay) onRoute(s *game.State, first int) bool {
	const ahead = 3
	for _, l := range r.landings[first:min(first+ahead, len(r.landings))] {
		if l.moment.Open&^s.Moment.Open == 0 && r.sp.samePlace(s, &l) {
			return true
		}
	}
	return false
}

// samePlace reports whether a body is on the same platform as a landing, or can walk there.
func (sp *Space) samePlace(s *game.State, l *landing) bool {
	tu, b, cell := sp.tuningOf(s), move.Of(&s.Body), sp.world.Grid.CellSize()
	if !b.Grounded || HasFoothold(&l.body) && !l.body.Grounded {
		apart := b.Pos.Sub(l.body.Pos)
		return b.Mode == l.body.Mode && (b.Mode == move.Swimming || apart.X.Abs() <= cell.X && apart.Y.Abs() <= 2*cell.Y)
	}
	scene := sp.SceneOf(s)
	scene.Moment = &l.moment
	theirs := scene.Cast(l.body.Box(), fix.Y, sp.world.Grid.Bounds().Size().Y) // the route may have ended in the air
	scene.Moment = (*collide.Moment)(&s.Moment)
	mine := scene.Cast(b.Box(), fix.Y, collide.Seam)
	switch {
	case mine.Piece == nil || theirs.Piece == nil:
		return false
	case mine.Piece.Of.Motion != nil || theirs.Piece.Of.Motion != nil:
		return mine.Piece.Of == theirs.Piece.Of
	}
	safe := true
	scene.Touch = func(_ int, tag string) { safe = safe && tag != game.HazardTag }
	walker := collide.Body{Box: b.Box(), Grounded: true, Grade: b.Grade}
	for left := l.body.Pos.X - b.Pos.X; left != 0 && safe; {
		step := left.Clamp(tu.Half)
		scene.Slide(&walker, fix.Vec{X: step}, &tu.Rules)
		left, safe = left-step, safe && walker.Grounded && walker.Wall == 0
	}
	return safe && (walker.Box.Max.Y-l.body.Pos.Y-theirs.Dist).Abs() <= cell.Y/4
}
