package nav

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file is steering with a footing. It knows nothing of friction or of
// momentum: it tries buttons on the real step, so it works on any surface.

// walkTo steers a body to a neighbouring node, and leaves it there in motion.
func (s *simulator) walkTo(b *body, to nodeID) bool {
	footing, stuck, airTicks := s.g.nodes[to].footing, 0, 0
	for range 4 * s.g.second {
		in, there := s.steerToward(b, s.g.feetAt(to, b.tick).Sub(b.Pos), footing)
		if b.done {
			return true
		}
		if there {
			return s.sharesFloor(b, &s.g.nodes[to])
		}
		if s.g.nodes[to].low && b.Grounded && (s.g.tu.Crouch.Speed > 0 || !b.Crouched) {
			in |= move.Down
		}
		was := b.Pos
		if !s.step(b, in) {
			return false
		}
		stuck++
		if b.Pos != was {
			stuck = 0
		}
		airTicks++
		if b.supported() {
			airTicks = 0
		}
		if stuck > s.g.second/8+1 || airTicks > s.g.second/6 {
			return false
		}
	}
	return false
}

// steerToward returns the buttons that take a body to a place that is d away, or reports that it is there.
func (s *simulator) steerToward(b *body, d fix.Vec, to Footing) (in move.Input, there bool) {
	near, rung := s.g.cell.X/8, s.g.tu.Ladder.Speed
	across := s.g.toward(beyond(d.X, max(near, b.Vel.X.Abs())))
	inColumn := d.X.Abs() <= s.g.cell.X/2
	switch climbing := b.Mode == move.OnLadder; {
	case to == Ladder && !climbing:
		if !inColumn {
			return across, false
		}
		if d.Y <= s.g.cell.Y/2 || !b.Grounded {
			return across | move.Up, false
		}
		return across | move.Down, false
	case climbing && b.Grounded && to == Ladder && d.Y <= s.g.cell.Y/2:
		return across | move.Up, false // or it would let go
	case climbing && to != Ladder && d.X.Abs() <= s.g.cell.X/4:
		return downward(d.Y | 1), false
	case climbing && (d.Y < -collide.Seam || d.Y >= rung-collide.Seam):
		// A hair above the place is level with it; a hair below would catch on a ledge.
		return downward(d.Y), false
	case climbing:
		return across, inColumn && to == Ladder
	case to == Water || b.Mode == move.Swimming && !b.Grounded:
		in = across | downward(beyond(d.Y, s.g.cell.Y/8))
		if to == Ground && in&move.Up == 0 && inColumn {
			in |= move.Down
		}
		return in, in == 0
	}
	return across, across == 0 && b.Grounded && s.g.onOneFloor(d)
}

// beyond returns d, or 0 if it is within some limit.
func beyond(d, limit fix.Num) fix.Num {
	if d.Abs() <= limit {
		return 0
	}
	return d
}

func (s *simulator) stopped(b *body) bool { return s.atRest(&b.State) }

func (s *simulator) atRest(b *move.State) bool {
	return b.Vel.X == 0 || b.Vel.X > 0 && b.Vel.X < s.g.tu.Quirks.SpeedStep
}

// brake stops a body's sideways motion. It lets go if that is quick, and otherwise steers against the motion.
func (s *simulator) brake(b *body) bool {
	against, airTicks := false, 0
	for left := 6 * s.g.second; !s.stopped(b) || !b.supported(); left-- {
		speed := b.Vel.X
		if against {
			try := *b
			if s.step(&try, s.g.toward(-speed)&^move.RunButton) && try.Vel.X.Abs() < speed.Abs() && try.supported() {
				*b = try
				continue
			}
		}
		if left == 0 || !s.step(b, treadWater(b)) {
			return false
		}
		airTicks++
		if b.supported() {
			airTicks = 0
		} else if airTicks > s.g.second/6 {
			return false
		}
		against = b.Grounded && !b.Stunned() && (speed.Abs()-b.Vel.X.Abs())*fix.Num(s.g.second/8+1) < b.Vel.X.Abs()
	}
	return true
}

// treadWater returns the buttons that keep a swimmer from sinking.
func treadWater(b *body) move.Input {
	if b.footing() == Water && b.Vel.Y > 0 {
		return move.Up
	}
	return 0
}

// settle brings a supported body to rest, and returns the node that it is then at, if any.
func (s *simulator) settle(b *body) nodeID {
	if !s.brake(b) {
		return none
	}
	id := s.nodeUnder(b)
	if id == none || b.Mode == move.Swimming {
		id = s.nodeNear(b)
		if id == none || !s.walkTo(b, id) || !s.brake(b) {
			return none
		}
	}
	if wait := s.g.waitFor(id, b); wait > 0 && (!s.hold(b, 0, wait) || s.nodeUnder(b) != id) {
		return none
	}
	// It may have stopped on the edge of a spring.
	if later := *b; !s.step(&later, 0) || !later.supported() {
		return none
	}
	return id
}

// stopAt brings a body to rest beside a node's place, shifted sideways, as near as within if it can.
// It runs in ever shorter bursts, keeping each after which it can still stop short.
// Only a step that is finer than a tap of a button uses the analogue axis.
func (s *simulator) stopAt(b *body, id nodeID, shift, within fix.Num) bool {
	gap := func(b *body) fix.Num { return s.g.feetAt(id, b.tick).X + shift - b.Pos.X }
	best, timeUp := *b, b.ticks+int32(8*s.g.second)
	canStop := s.brake(&best)
	if !canStop || gap(&best).Sign() != gap(b).Sign() || gap(&best).Abs() <= within {
		*b = best
		if !canStop {
			return false
		}
	}
	for axis, rounds := fix.Num(move.FullAxis), 0; axis > 0 && rounds < 8; rounds++ {
		before := gap(b)
		if before.Abs() <= within && s.stopped(b) {
			break
		}
		in := s.g.toward(before)
		if axis < move.FullAxis {
			in = pushed(axis * before.Sign())
		}
		if s.g.nodes[id].low && s.g.tu.Crouch.Speed > 0 {
			in |= move.Down
		}
		for burst := int(min(before.Abs()/s.g.topSpeed, fix.Num(s.g.second))) + 1; burst > 0 && b.ticks < timeUp; {
			run := *b
			ok := s.hold(&run, in|treadWater(b), burst) && (run.Pos != b.Pos || s.nudge(&run, in))
			best = run
			if !ok || !s.brake(&best) || gap(&best)*before.Sign() < -within || gap(&run)*before.Sign() >= gap(b)*before.Sign() {
				burst /= 2
				continue
			}
			*b = run
			if gap(&best).Abs() <= within {
				break
			}
		}
		if !s.brake(b) {
			return false
		}
		if gap(b).Abs() > before.Abs()/2 {
			axis /= 3
		}
	}
	return s.brake(b)
}

// pushed returns the analogue axis, pushed that far.
func pushed(axis fix.Num) move.Input { return move.Input(uint8(axis)) << move.AxisShift }

// nudge goes on pushing a body that has not begun to move, and reports whether it then does.
func (s *simulator) nudge(b *body, in move.Input) bool {
	for was, left := b.Pos, s.g.second/8; left > 0 && !b.Pushing && s.step(b, in); left-- {
		if b.Pos != was {
			return true
		}
	}
	return false
}

// lineUp brings a body to rest at a node, as nearly as a link from there asks.
func (s *simulator) lineUp(b *body, id nodeID, shift, within fix.Num) bool {
	n := &s.g.nodes[id]
	if n.footing != Ground || b.footing() != Ground {
		if !s.walkTo(b, id) {
			return false
		}
	}
	if !s.stopAt(b, id, shift, within) || n.footing == Water && !s.walkTo(b, id) {
		return false
	}
	d := s.g.feetAt(id, b.tick).Sub(b.Pos)
	return b.done || d.X.Abs() <= s.g.cell.X/2+shift.Abs() && s.g.onOneFloor(d)
}

// offRungCost returns what it is likely to cost that a body has caught a tight ladder between two ticks of a climb from its end.
func (s *simulator) offRungCost(b *body, at nodeID) cost {
	if !s.g.tightLadder || b.footing() != Ladder {
		return 0
	}
	rung := s.g.tu.Ladder.Speed
	if above := ((s.g.nodes[at].feet.Y-b.Pos.Y)%rung + rung + collide.Seam) % rung; above <= s.g.headroom+2*collide.Seam {
		return 0
	}
	return cost(s.g.second) * perTick
}

// regrip climbs to the top of a ladder, and back down to a node.
func (s *simulator) regrip(b *body, at nodeID) bool {
	for was := b.Pos.Y + 1; b.Pos.Y != was && b.Mode == move.OnLadder; {
		was = b.Pos.Y
		if int(b.ticks) > 30*s.g.second || !s.step(b, move.Up) {
			return false
		}
	}
	for b.supported() && s.g.nodes[at].feet.Y-b.Pos.Y > s.g.cell.Y/2 {
		if int(b.ticks) > 60*s.g.second || !s.step(b, move.Down) {
			return false
		}
	}
	return s.walkTo(b, at)
}
