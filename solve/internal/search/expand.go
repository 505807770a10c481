package search

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

const (
	// maxIdle is the cells' worth of ticks for which a body with a foothold goes on without finding anything new.
	maxIdle = 3
	// maxSeconds is the most seconds for which one action is held.
	maxSeconds = 60
)

// simulate holds an action from a node's state, and pushes the states on the way.
func (s *Search) simulate(id int32, state *game.State, a action, resolution int) {
	parent := s.nodes[id]
	n := node{parent: id, state: -1, action: a, time: parent.time, jumped: parent.jumped, footholdCost: parent.footholdCost, midway: true}
	body, cellTicks := move.Of(&state.Body), max(s.cellTicks>>resolution, 1)
	lastNew, limit := int32(0), maxSeconds*int32(s.tuning.Rate)
	s.feel = s.tuningOf(state)
	if s.own && a.in == (platformer.Input{}) && body.Grounded && s.isFirstWait(state) {
		lastNew = limit // a game's own rule may go by the clock
	}
	for {
		was, open := *body, state.Moment.Open
		events := s.Step(state, a.at(n.ticks))
		n.ticks, n.time, s.work = n.ticks+1, n.time+1, s.work+1

		jolted := events.Broke || events.Stomped || events.Refilled || events.Teleported || events.Unlocked || events.TookPower || state.Moment.Open != open
		if jolted {
			s.feel = s.tuningOf(state)
		} else if s.canJump(&was) && !s.canJump(body) && !events.Has(platformer.Jumped) && n.ticks > 1 {
			s.pushEdge(n, state, &was)
		}
		if n.jumped == 0 && events.Has(platformer.Jumped) {
			n.jumped = n.time
		}
		if state.Moment.Open&s.Avoid.Gates != 0 || s.Within > 0 && int(n.time) >= s.Within {
			return
		}
		if s.Done(state) && s.hasSlack(n) && s.admits(n, state) {
			s.status, s.found = Found, n
			return
		}
		if state.Outcome != game.Playing {
			return
		}

		holds := HasFoothold(body)
		landed := holds && !HasFoothold(&was)
		stuck := body.Pos == was.Pos && body.Vel == was.Vel && n.ticks > int32(a.wait)+1 &&
			body.Mode != move.Dashing && !body.Stunned() && !s.changesNear(state)
		last := landed || stuck || n.ticks == limit || holds && n.ticks-lastNew > maxIdle*s.cellTicks+s.changeTicks(state)
		turning := body.Mode != was.Mode || body.Pushing != was.Pushing || was.Vel.Y < 0 && body.Vel.Y >= 0 || jolted
		n.midway, n.lands = !last, landed
		if last || turning || n.ticks%cellTicks == 0 {
			if s.push(&n, state, resolution, false) {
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
	s.visits[key]++
	return s.visits[key] == 1
}

// pushEdge pushes the state of a tick ago, which was the last in which the body could jump.
// Only the body and the clock are put back: the node's true state is played when it is expanded.
func (s *Search) pushEdge(n node, state *game.State, was *move.State) {
	body, outcome := state.Body, state.Outcome
	n.ticks, n.time = n.ticks-1, n.time-1
	*move.Of(&state.Body), state.Outcome = *was, game.Playing
	state.Moment.Tick--
	s.push(&n, state, resolutions, true)
	state.Body, state.Outcome = body, outcome
	state.Moment.Tick++
}

// HasFoothold reports whether a body stands, hangs, climbs or swims.
func HasFoothold(b *move.State) bool { return b.Grounded || b.Mode.Foothold() }

// CanGoOn reports whether a body that has a foothold can keep one for a while, by some steering.
func (sp *Space) CanGoOn(s *game.State) bool {
	back := int8(-move.Of(&s.Body).Vel.X.Sign())
	for _, heading := range [...]int8{0, back} {
		next := *s
		for tick := 0; tick < int(sp.tuning.Rate)/3 && next.Outcome == game.Playing; tick++ {
			sp.Step(&next, platformer.Input{Axis: heading * move.FullAxis, Grab: move.Of(&s.Body).Mode == move.Climbing})
		}
		if next.Outcome == game.Playing && HasFoothold(move.Of(&next.Body)) {
			return true
		}
	}
	return false
}

// canJump reports whether a press on the next tick would jump from the ground.
func (sp *Space) canJump(b *move.State) bool {
	return b.Grounded || b.Coyote && b.AirTicks < sp.feel.Jump.Coyote
}

// push adds n to the search if its state is new at some resolution, and reports whether it was. from is its parent's resolution.
// The last state before an edge is told apart more finely, for that is where a hair counts.
func (s *Search) push(n *node, state *game.State, from int, edge bool) bool {
	body, time := move.Of(&state.Body), int32(0)
	if s.Weight > 0 {
		time = n.time // to get there sooner is new too
	}
	stateKey := s.stateKey(state, edge)
	flagged := s.Flag != nil && s.Flag(state)
	if flagged {
		stateKey.coarse++
	}
	finest := stateKey.at(resolutions - 1)
	if !s.closed.isNew(finest, time) {
		return false
	}
	resolution := 0
	for resolution < resolutions-1 && !s.closed.isNew(stateKey.at(resolution), time) {
		resolution++
	}
	holds := HasFoothold(body)
	if !holds && resolution > from+1 {
		return false // the air has too many states to keep fine ones before their turn
	}
	if holds {
		if !s.hasSlack(*n) || !s.admits(*n, state) {
			return false
		}
		n.jumped = 0
	}
	s.closed.add(finest, time)
	s.closed.add(stateKey.at(resolution), time)

	var estimate heuristic.Cost
	estimate, n.heading = s.estimate(state)
	if flagged {
		estimate = 0
	}
	n.minFinish = n.time
	if estimate < s.Map.Detour()/2 {
		n.minFinish += int32(estimate * s.minShare / 64 / heuristic.Tick)
	}
	if s.Within > 0 && int(n.minFinish) >= s.Within {
		return false
	}
	if holds && estimate < s.best {
		s.nearest, s.best, s.bestAt, s.workSince = NodeID(len(s.nodes)), estimate, body.Pos, [frontiers]int{}
	}
	visitPenalty := s.visitPenalty(body, resolution)
	priority := int64(s.priority(n, body, estimate) + visitPenalty)
	s.open[resolution].Push(priority, int32(len(s.nodes)))
	if holds && resolution == 0 && visitPenalty == 0 && s.Weight == 0 {
		s.open[floorFrontier].Push(priority, int32(len(s.nodes)))
	}
	s.nodes, s.work = append(s.nodes, *n), s.work+nodeCost
	if s.Visit != nil && (!edge || !s.things.Living) {
		s.Visit(state, NodeID(len(s.nodes)-1))
	}
	return true
}

// priority says how promising a node is; less is better. It also moves the node's footholdCost.
func (s *Search) priority(n *node, body *move.State, estimate heuristic.Cost) heuristic.Cost {
	tu, cell, spent := s.feel, s.Map.Across(), heuristic.Cost(n.time)*heuristic.Tick
	var penalty heuristic.Cost
	switch {
	case HasFoothold(body) || s.canJump(body) || body.Rise == move.Thrown || tu.Wall.Jump && body.Pushing:
		n.footholdCost = estimate
	case body.AirJumps < tu.AirJump.Count || tu.Dash.Enabled && body.Dashes < tu.Dash.Charges:
		penalty = 2 * cell
	default:
		// Progress in the air counts only once it lands. Most such states are falling into a pit.
		penalty = min(max(n.footholdCost-estimate, 0), 16*cell) + 2*cell
	}
	if s.Weight > 0 {
		return spent + (estimate+penalty)*heuristic.Cost(s.Weight)/64
	}
	return estimate + penalty + spent/12
}

// visitPenalty grows with the nodes that a cell has had, so that no one place takes up all the work.
func (s *Search) visitPenalty(body *move.State, resolution int) heuristic.Cost {
	cell := s.Map.CellAt(body.Pos)
	key := mix(mix(uint64(cell*resolutions+resolution), s.locks.Gates+s.locks.Things<<32), bit(HasFoothold(body) || s.canJump(body)))
	visits := s.visits[key]
	s.visits[key]++
	if visits == 0 {
		s.Explored = append(s.Explored, cell)
	}
	if HasFoothold(body) || s.canJump(body) {
		return heuristic.Cost(visits) * s.Map.Across() / heuristic.Cost(16<<resolution)
	}
	return heuristic.Cost(visits) * s.Map.Across() / heuristic.Cost(2<<resolution)
}

// hasSlack reports whether the jumps that brought n from its last foothold allow the task's slack.
func (s *Search) hasSlack(n node) bool {
	if s.Slack == 0 || n.jumped == 0 {
		return true
	}
	early := int32(s.Slack) + int32(s.tuning.Rate)/2 // the press may have waited in a buffer
	from, inputs := s.history(n, n.jumped-early)
	var start game.State
	s.restore(&start, s.keptAt(from.state))
	first := int(n.jumped-from.time) - 1
	if s.Before != nil && from.time > n.jumped-early {
		start, inputs, first = *s.Before, slices.Concat(s.Lead, inputs), first+len(s.Lead)
	}
	r := s.Replay(start, inputs)
	r.Limit = max(s.SlackWork, 1)
	defer func() { s.work += r.Work }()
	for _, j := range r.Jumps {
		if j.Tick >= first && !r.Allows(j, s.Slack) {
			return false
		}
	}
	return true
}
