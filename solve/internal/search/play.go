package search

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

const (
	// patience is the beats for which a body with a foothold goes on without finding anything new.
	patience = 3
	// longest is the most seconds for which one action is held.
	longest = 60
)

// play holds an action from a node's state, and offers the states on the way.
func (s *Search) play(id int32, state game.State, a action, grain int) {
	parent := s.nodes[id]
	n := node{parent: id, state: -1, action: a, time: parent.time, jumped: parent.jumped, anchor: parent.anchor, midway: true}
	body, beat := move.Of(&state.Body), max(s.beat>>grain, 1)
	lastNew, limit := int32(0), longest*int32(s.tuning.Rate)
	if s.own && a.in == (platformer.Input{}) && body.Grounded && s.isFirstWait(&state) {
		lastNew = limit // a game's own rule may go by the clock
	}
	for {
		was, open := *body, state.Moment.Open
		events := s.Game.Step(&state, a.at(n.ticks))
		n.ticks, n.time, s.work = n.ticks+1, n.time+1, s.work+1

		if s.canJump(&was) && !s.canJump(body) && !events.Has(platformer.Jumped) && n.ticks > 1 {
			s.offerEdge(n, state, &was, open)
		}
		if n.jumped == 0 && events.Has(platformer.Jumped) {
			n.jumped = n.time
		}
		if state.Moment.Open&s.Shun.Gates != 0 || s.Within > 0 && int(n.time) >= s.Within {
			return
		}
		if s.Done(&state) && s.hasSlack(n) {
			s.status, s.found = Found, n
			return
		}
		if state.Outcome != game.Playing {
			return
		}

		holds := HasFoothold(body)
		landed := holds && !HasFoothold(&was)
		stuck := body.Pos == was.Pos && body.Vel == was.Vel && n.ticks > int32(a.wait)+1 &&
			body.Mode != move.Dashing && !body.Stunned() && !s.changesNear(&state)
		last := landed || stuck || n.ticks == limit || holds && n.ticks-lastNew > patience*s.beat+s.pause(&state)
		turning := body.Mode != was.Mode || body.Pushing != was.Pushing || was.Vel.Y < 0 && body.Vel.Y >= 0 || state.Moment.Open != open
		if n.midway = !last; last || turning || n.ticks%beat == 0 {
			if s.offer(&n, &state, grain, false) {
				lastNew = max(lastNew, n.ticks)
			}
		}
		if last {
			return
		}
	}
}

// isFirstWait reports whether the search has yet to wait about here, with these gates open.
func (s *Search) isFirstWait(state *game.State) bool {
	const cells = 8
	key := mix(mix(uint64(s.Map.CellAt(move.Of(&state.Body).Pos)/cells), state.Moment.Open), 2)
	s.crowds[key]++
	return s.crowds[key] == 1
}

// offerEdge offers the state of a tick ago, which was the last in which the body could jump.
func (s *Search) offerEdge(n node, state game.State, was *move.State, open uint64) {
	if state.Moment.Open != open {
		return
	}
	n.ticks, n.time = n.ticks-1, n.time-1
	*move.Of(&state.Body), state.Outcome = *was, game.Playing
	state.Moment.Tick--
	s.offer(&n, &state, grains, true)
}

// HasFoothold reports whether a body stands, hangs, climbs or swims.
func HasFoothold(b *move.State) bool {
	return b.Grounded || b.Mode == move.OnLadder || b.Mode == move.Swimming || b.Mode == move.Hanging || b.Mode == move.Climbing
}

// CanGoOn reports whether a body that has a foothold can keep one for a while, by some steering.
func (sp *Space) CanGoOn(s *game.State) bool {
	back := int8(-move.Of(&s.Body).Vel.X.Sign())
	for _, way := range [...]int8{0, back} {
		next := *s
		for tick := 0; tick < int(sp.tuning.Rate)/3 && next.Outcome == game.Playing; tick++ {
			sp.Game.Step(&next, platformer.Input{Axis: way * move.FullAxis, Grab: move.Of(&s.Body).Mode == move.Climbing})
		}
		if next.Outcome == game.Playing && HasFoothold(move.Of(&next.Body)) {
			return true
		}
	}
	return false
}

// canJump reports whether a press on the next tick would jump from the ground.
func (sp *Space) canJump(b *move.State) bool {
	return b.Grounded || b.Coyote && b.AirTicks < sp.tuning.Jump.Coyote
}

// offer adds n to the search if its state is new at some grain, and reports whether it was. from is its parent's grain.
// The last state before an edge is told apart more finely, for that is where a hair counts.
func (s *Search) offer(n *node, state *game.State, from int, edge bool) bool {
	body, time := move.Of(&state.Body), int32(0)
	if s.Haste > 0 {
		time = n.time // to get there sooner is new too
	}
	mark := s.mark(state, edge)
	flagged := s.Flag != nil && s.Flag(state)
	if flagged {
		mark.coarse++
	}
	finest := mark.at(grains - 1)
	if !s.seen.isNew(finest, time) {
		return false
	}
	grain := 0
	for grain < grains-1 && !s.seen.isNew(mark.at(grain), time) {
		grain++
	}
	holds := HasFoothold(body)
	if !holds && grain > from+1 {
		return false // the air has too many states to keep fine ones before their turn
	}
	if holds {
		if !s.hasSlack(*n) {
			return false
		}
		n.jumped = 0
	}
	s.seen.add(finest, time)
	s.seen.add(mark.at(grain), time)

	if locks := locksOf(state); locks != s.locks {
		s.locks, s.field = locks, s.Guide.Field(locks)
	}
	var estimate heuristic.Cost
	estimate, n.way = s.field.At(body.Pos)
	if flagged {
		estimate = 0
	}
	if n.soonest = n.time; estimate < s.Map.Detour()/2 {
		n.soonest += int32(estimate * s.briskness / 64 / heuristic.Tick)
	}
	if s.Within > 0 && int(n.soonest) >= s.Within {
		return false
	}
	if holds && estimate < s.best {
		s.nearest, s.best, s.bestAt, s.turns = Trail(len(s.nodes)), estimate, body.Pos, [lanes]int{}
	}
	crowding := s.crowding(body, grain)
	rank := int64(s.rank(n, body, estimate) + crowding)
	if s.queues[grain].Push(rank, int32(len(s.nodes))); holds && grain == 0 && crowding == 0 && s.Haste == 0 {
		s.queues[firstLane].Push(rank, int32(len(s.nodes)))
	}
	if s.nodes, s.work = append(s.nodes, *n), s.work+nodeCost; s.Visit != nil {
		s.Visit(state, Trail(len(s.nodes)-1))
	}
	return true
}

// rank says how promising a node is; less is better. It also moves the node's anchor.
func (s *Search) rank(n *node, body *move.State, estimate heuristic.Cost) heuristic.Cost {
	tu, cell, spent := s.tuning, s.Map.Across(), heuristic.Cost(n.time)*heuristic.Tick
	var doubt heuristic.Cost
	switch {
	case HasFoothold(body) || s.canJump(body) || body.Rise == move.Thrown || tu.Wall.Jump && body.Pushing:
		n.anchor = estimate
	case body.AirJumps < tu.AirJump.Count || tu.Dash.Enabled && body.Dashes < tu.Dash.Charges:
		doubt = 2 * cell
	default:
		// Headway in the air counts only once it lands. Most such states are falling into a pit.
		doubt = min(max(n.anchor-estimate, 0), 16*cell) + 2*cell
	}
	if s.Haste > 0 {
		return spent + (estimate+doubt)*heuristic.Cost(s.Haste)/64
	}
	return estimate + doubt + spent/12
}

// crowding grows with the nodes that a cell has had, so that no one place takes up all the work.
func (s *Search) crowding(body *move.State, grain int) heuristic.Cost {
	cell := s.Map.CellAt(body.Pos)
	key := mix(mix(uint64(cell*grains+grain), s.locks.Gates), bit(HasFoothold(body) || s.canJump(body)))
	crowd := s.crowds[key]
	if s.crowds[key]++; crowd == 0 {
		s.Explored = append(s.Explored, cell)
	}
	if HasFoothold(body) || s.canJump(body) {
		return heuristic.Cost(crowd) * s.Map.Across() / heuristic.Cost(16<<grain)
	}
	return heuristic.Cost(crowd) * s.Map.Across() / heuristic.Cost(2<<grain)
}

// hasSlack reports whether the jumps that brought n from its last foothold allow the task's slack.
func (s *Search) hasSlack(n node) bool {
	if s.Slack == 0 || n.jumped == 0 {
		return true
	}
	early := int32(s.Slack) + int32(s.tuning.Rate)/2 // the press may have waited in a buffer
	from, inputs := s.history(n, n.jumped-early)
	r := s.Replay(*s.state(from.state), inputs)
	defer func() { s.work += r.Work }()
	for _, j := range r.Jumps {
		if j.Tick >= int(n.jumped-from.time)-1 && !r.Allows(j, s.Slack) {
			return false
		}
	}
	return true
}
