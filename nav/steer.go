package nav

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file is steering with a footing. It knows nothing of friction or of
// momentum: it tries buttons on the real step, so it works on any surface.

// travel steers a body to a neighbouring node, and leaves it there in motion.
func (m *stage) travel(b *body, to nodeID) bool {
	footing, stuck, aloft := m.nodes[to].footing, 0, 0
	for range 4 * m.second {
		in, there := m.heading(b, m.feetAt(to, b.tick).Sub(b.Pos), footing)
		if there {
			return m.sharesFloor(b, &m.nodes[to])
		}
		if m.nodes[to].low && b.Grounded && (m.tu.Crouch.Speed > 0 || !b.Crouched) {
			in |= move.Down
		}
		was := b.Pos
		if !m.step(b, in) {
			return false
		}
		if stuck++; b.Pos != was {
			stuck = 0
		}
		if aloft++; b.footed() {
			aloft = 0
		}
		if stuck > m.second/8+1 || aloft > m.second/6 {
			return false
		}
	}
	return false
}

// heading returns the buttons that take a body to a place that is d away, or reports that it is there.
func (m *stage) heading(b *body, d fix.Vec, to Footing) (in move.Input, there bool) {
	near, rung := m.pitch.X/8, m.tu.Ladder.Speed
	across := m.toward(beyond(d.X, max(near, b.Vel.X.Abs())))
	inColumn := d.X.Abs() <= m.pitch.X/2
	switch climbing := b.Mode == move.OnLadder; {
	case to == Ladder && !climbing:
		if !inColumn {
			return across, false
		}
		if d.Y <= m.pitch.Y/2 || !b.Grounded {
			return across | move.Up, false
		}
		return across | move.Down, false
	case climbing && b.Grounded && to == Ladder && d.Y <= m.pitch.Y/2:
		return across | move.Up, false // or it would let go
	case climbing && to != Ladder && d.X.Abs() <= m.pitch.X/4:
		return downward(d.Y | 1), false
	case climbing && (d.Y < -collide.Seam || d.Y >= rung-collide.Seam):
		// A hair above the place is level with it; a hair below would catch on a ledge.
		return downward(d.Y), false
	case climbing:
		return across, inColumn && to == Ladder
	case to == Water || b.Mode == move.Swimming && !b.Grounded:
		if in = across | downward(beyond(d.Y, m.pitch.Y/8)); to == Ground && in&move.Up == 0 && inColumn {
			in |= move.Down
		}
		return in, in == 0
	}
	return across, across == 0 && b.Grounded && m.level(d)
}

// beyond returns d, or 0 if it is within some limit.
func beyond(d, limit fix.Num) fix.Num {
	if d.Abs() <= limit {
		return 0
	}
	return d
}

func (m *stage) stopped(b *body) bool {
	return b.Vel.X == 0 || b.Vel.X > 0 && b.Vel.X < m.tu.Quirks.SpeedStep
}

// brake stops a body's sideways motion. It lets go if that is quick, and otherwise steers against the motion.
func (m *stage) brake(b *body) bool {
	against, aloft := false, 0
	for left := 6 * m.second; !m.stopped(b) || !b.footed(); left-- {
		speed := b.Vel.X
		if against {
			try := *b
			if m.step(&try, m.toward(-speed)&^move.RunButton) && try.Vel.X.Abs() < speed.Abs() && try.footed() {
				*b = try
				continue
			}
		}
		if left == 0 || !m.step(b, tread(b)) {
			return false
		}
		if aloft++; b.footed() {
			aloft = 0
		} else if aloft > m.second/6 {
			return false
		}
		against = b.Grounded && !b.Stunned() && (speed.Abs()-b.Vel.X.Abs())*fix.Num(m.second/8+1) < b.Vel.X.Abs()
	}
	return true
}

// tread returns the buttons that keep a swimmer from sinking.
func tread(b *body) move.Input {
	if b.footing() == Water && b.Vel.Y > 0 {
		return move.Up
	}
	return 0
}

// settle brings a footed body to rest, and returns the node that it is then at, if any.
func (m *stage) settle(b *body) nodeID {
	if !m.brake(b) {
		return none
	}
	id := m.nodeUnder(b)
	if id == none || b.Mode == move.Swimming {
		if id = m.nodeNear(b); id == none || !m.travel(b, id) || !m.brake(b) {
			return none
		}
	}
	if wait := m.waitFor(id, b); wait > 0 && (!m.hold(b, 0, wait) || m.nodeUnder(b) != id) {
		return none
	}
	// It may have stopped on the edge of a spring.
	if later := *b; !m.step(&later, 0) || !later.footed() {
		return none
	}
	return id
}

// stopAt brings a body to rest beside a node's place, shifted sideways, as near as within if it can.
// It runs in ever shorter bursts, keeping each after which it can still stop short.
// Only a step that is finer than a tap of a button uses the analogue axis.
func (m *stage) stopAt(b *body, id nodeID, shift, within fix.Num) bool {
	gap := func(b *body) fix.Num { return m.feetAt(id, b.tick).X + shift - b.Pos.X }
	best, timeUp := *b, b.ticks+int32(8*m.second)
	canStop := m.brake(&best)
	if !canStop || gap(&best).Sign() != gap(b).Sign() || gap(&best).Abs() <= within {
		if *b = best; !canStop {
			return false
		}
	}
	for axis, rounds := fix.Num(move.FullAxis), 0; axis > 0 && rounds < 8; rounds++ {
		before := gap(b)
		if before.Abs() <= within && m.stopped(b) {
			break
		}
		in := m.toward(before)
		if axis < move.FullAxis {
			in = move.Input(uint8(axis*before.Sign())) << move.AxisShift
		}
		if m.nodes[id].low && m.tu.Crouch.Speed > 0 {
			in |= move.Down
		}
		for burst := int(min(before.Abs()/m.top, fix.Num(m.second))) + 1; burst > 0 && b.ticks < timeUp; {
			run := *b
			ok := m.hold(&run, in|tread(b), burst) && (run.Pos != b.Pos || m.nudge(&run, in))
			best = run
			if !ok || !m.brake(&best) || gap(&best)*before.Sign() < -within || gap(&run)*before.Sign() >= gap(b)*before.Sign() {
				burst /= 2
				continue
			}
			if *b = run; gap(&best).Abs() <= within {
				break
			}
		}
		if !m.brake(b) {
			return false
		}
		if gap(b).Abs() > before.Abs()/2 {
			axis /= 3
		}
	}
	return m.brake(b)
}

// nudge goes on pushing a body that has not begun to move, and reports whether it then does.
func (m *stage) nudge(b *body, in move.Input) bool {
	for was, left := b.Pos, m.second/8; left > 0 && !b.Pushing && m.step(b, in); left-- {
		if b.Pos != was {
			return true
		}
	}
	return false
}

// lineUp brings a body to rest at a node, as nearly as a link from there asks.
func (m *stage) lineUp(b *body, id nodeID, shift, within fix.Num) bool {
	n := &m.nodes[id]
	if n.footing != Ground || b.footing() != Ground {
		if !m.travel(b, id) {
			return false
		}
	}
	if !m.stopAt(b, id, shift, within) || n.footing == Water && !m.travel(b, id) {
		return false
	}
	d := m.feetAt(id, b.tick).Sub(b.Pos)
	return d.X.Abs() <= m.pitch.X/2+shift.Abs() && m.level(d)
}

// offRung returns what it is likely to cost that a snug body has caught a ladder between two ticks of a climb from its end.
func (m *stage) offRung(b *body, at nodeID) cost {
	if !m.snug || b.footing() != Ladder {
		return 0
	}
	rung := m.tu.Ladder.Speed
	if above := ((m.nodes[at].feet.Y-b.Pos.Y)%rung + rung + collide.Seam) % rung; above <= m.headroom+2*collide.Seam {
		return 0
	}
	return cost(m.second) * perTick
}

// regrip climbs to the top of a ladder, and back down to a node.
func (m *stage) regrip(b *body, at nodeID) bool {
	for was := b.Pos.Y + 1; b.Pos.Y != was && b.Mode == move.OnLadder; {
		if was = b.Pos.Y; int(b.ticks) > 30*m.second || !m.step(b, move.Up) {
			return false
		}
	}
	for b.footed() && m.nodes[at].feet.Y-b.Pos.Y > m.pitch.Y/2 {
		if int(b.ticks) > 60*m.second || !m.step(b, move.Down) {
			return false
		}
	}
	return m.travel(b, at)
}
