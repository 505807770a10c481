package nav

import (
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// planner makes one decision for one agent at a time: it rehearses plans, and keeps the best that is safe.
type planner struct {
	g      *Graph
	sim    *simulator
	search *search
	field  *Field

	// The way ahead: walks from the agent's node, and the jump that follows them, if one is near.
	route     []nodeID
	jump      *jumpLink
	waypoints []waypoint

	promised    bool // the route is clear of threats, and must stay so
	judgeAtRest bool // it has been going round in circles, so a plan counts only by where it comes to rest
	cornered    bool // there is no sure way to get clear of one, so any respite will do

	bound    value // a plan must get below this
	score    value // of the best plan; infinite if there is none
	best     []press
	replanIn int32

	presses   []press
	runStates []body
	runInputs []move.Input
}

// rescueBudget is the search that an agent in trouble makes, as a multiple of what the graph spends on a node.
const rescueBudget = 16

// maxStalls is how many may bring an agent no nearer before it stops trusting its speed.
const maxStalls = 12

// replan gives an agent a new plan, or leaves it the old one for a little longer.
func (p *planner) replan(a *Agent, b *body) {
	f := p.field
	p.score, p.bound, p.waypoints, p.jump = infinite, infinite, p.waypoints[:0], nil
	p.promised, p.judgeAtRest, p.cornered = false, false, false
	at := none
	if b.Placed && b.supported() {
		at = p.sim.nodeNear(b)
	}
	hasTarget := f.usable() && !a.touched
	if hasTarget && len(f.ready.target.areas) > 0 {
		p.sim.goals = f.ready.target.areas
	}
	switch {
	case !b.Placed || b.Stunned() && b.Grounded, !hasTarget && len(a.tape.rest()) > 0:
		return
	case at == none:
		p.findLanding(b)
		if p.score == infinite && b.supported() && f.usable() {
			a.status, a.replanIn = NoRoute, int32(p.g.second) // it is somewhere that the graph does not know, with no way back
			return
		}
	case !hasTarget:
		p.stay(b, at)
	default:
		p.followRoute(a, b, at)
	}
	if !a.touched && (!f.usable() || !f.current() && (a.status == Arrived || !f.chasing())) {
		a.status = Planning
	}
	if p.score == infinite {
		a.replanIn = int32(p.g.second/15 + 1)
		if b.supported() && p.sim.stopped(b) && p.g.nodes[at].mover == nil {
			a.replanIn = int32(p.g.second/2 + 1) // a search from rest has tried waiting too
		}
		return
	}
	a.tape = tape{count: uint8(len(p.best))}
	copy(a.tape.presses[:], p.best)
	a.replanIn = max(p.replanIn, 1)
}

// valueOf returns a node's value, or 0 if there are no routes, so that any safe place will do.
func (p *planner) valueOf(id nodeID) value {
	if !p.field.usable() {
		return 0
	}
	return min(p.field.ready.values[id], infinite-1<<32)
}

// followRoute plans the next part of the route from a node.
func (p *planner) followRoute(a *Agent, b *body, at nodeID) {
	here := p.valueOf(at)
	switch {
	case here.tier() != 0:
		a.status = NoRoute
	case p.field.ready.risky(p.g, at):
		a.status = Venturing
	default:
		a.status, p.promised = Following, true
	}
	a.stalls = min(a.stalls, maxStalls) + 1
	if here < a.bestValue {
		a.bestValue, a.stalls = here, 0
	}
	p.judgeAtRest = p.promised && a.stalls > maxStalls

	switch ends := p.lookAhead(at); {
	case !ends && p.jump == nil:
		p.bound = here
		p.walkRoute(b)
	case !ends:
		p.bound = p.valueOf(p.route[len(p.route)-1])
		p.jumpOnTheRun(b)
		if p.score == infinite || p.field.agentShare > ampleShare {
			p.jumpFromRest(b, a.failures)
		}
	case p.arrive(b):
		a.failures = 0
		if a.status != NoRoute && p.sim.goals == nil && (p.sim.stopped(b) || b.Mode == move.Swimming) {
			a.status = Arrived
		}
		return
	}

	if p.score != infinite {
		p.bound, a.failures = min(p.bound, here), 0
		if !p.g.nodes[at].exposed {
			p.improve(b)
		}
		return
	}
	p.bound = here
	p.fallBack(a, b, at)
}

// fallBack looks for any way on, when the route's own plans have failed.
func (p *planner) fallBack(a *Agent, b *body, at nodeID) {
	if one := *b; len(p.route) > 1 && p.sim.lineUp(&one, p.route[1], 0, p.g.cell.X/8) {
		p.consider(&one)
	}
	hasPlan := len(a.tape.rest()) > 0
	if p.score == infinite && hasPlan && !p.sim.stopped(b) {
		return // it comes to rest first
	}
	if p.score == infinite && p.g.nodes[at].mover == nil {
		p.searchFrom(b, p.g.nodeBudget*rescueBudget)
	}
	switch {
	case p.score != infinite:
		a.failures = 0
	case !hasPlan || p.g.anyPeriodIn(b.Box()) == 0:
		p.retryLater(a, b, at)
	}
}

// findLanding finds a safe landing for a body that is in the air, or somewhere with no node.
func (p *planner) findLanding(b *body) {
	for _, way := range [...]move.Input{0, p.g.toward(-1), p.g.toward(1)} {
		fall := *b
		if p.sim.step(&fall, way|b.Held&move.JumpButton) && p.sim.land(&fall) {
			p.consider(&fall)
		}
	}
	if p.score == infinite || p.score.tier() != 0 {
		p.escape(b)
	}
}

// consider considers the plan that has brought a body where it is, by the buttons in inputs.
func (p *planner) consider(b *body) {
	if at := p.sim.nodeNear(b); at != none || b.touched != 0 {
		if score, ok := p.evaluate(b, at); ok {
			p.accept(b, at, score)
		}
	}
}

// evaluate estimates the time to the target by a plan, and reports whether that is the best so far.
func (p *planner) evaluate(b *body, at nodeID) (score value, better bool) {
	if b.touched != 0 {
		score = value(b.touched) * value(perTick)
		return score, score < p.score
	}
	score = p.valueOf(at)
	if score >= p.bound {
		return score, false
	}
	c := cost(int(b.ticks)+p.g.waitFor(at, b))*perTick + p.sim.offRungCost(b, at)
	if n := &p.g.nodes[at]; p.field.usable() && n.mover == nil && n.footing == Ground {
		// What it has of the speed and the distance that the next link wants counts too.
		var way fix.Num
		if e, _, ok := p.field.ready.next(p.g, at); ok {
			way = (p.g.nodes[e.to].feet.X - n.feet.X).Sign()
		}
		lack := cost(min(max(p.g.topSpeed-b.Vel.X*way, 0), 2*p.g.topSpeed) * 16 / p.g.topSpeed)
		c += lack*lack*cost(p.g.runUpTicks)/32 + timeFor(n.feet.X-b.Pos.X, p.g.topSpeed)*cost((n.feet.X-b.Pos.X).Sign()*way)
	}
	score = score.plus(c)
	return score, score < p.score
}

// accept makes a plan the best, if the body can come to rest safely after it without losing its way.
func (p *planner) accept(b *body, at nodeID, score value) {
	rest := *b
	end := p.sim.settle(&rest)
	if end == none || rest.touched == 0 && (p.valueOf(end).tier() > p.valueOf(at).tier() || p.promised && p.field.ready.risky(p.g, at)) {
		return
	}
	if p.judgeAtRest && rest.touched == 0 && p.valueOf(end) >= p.bound {
		return
	}
	if n := &p.g.nodes[end]; n.mover == nil && n.footing != Water && !p.reachSafety(&rest) {
		if later := rest; !p.cornered || !p.sim.hold(&later, 0, p.g.second/2) {
			return
		}
	}
	p.presses = appendPresses(p.presses[:0], p.sim.inputs[:rest.ticks])
	if len(p.presses) <= maxPresses {
		p.best, p.presses, p.score, p.replanIn = p.presses, p.best, score, b.ticks
		if p.judgeAtRest {
			p.replanIn = rest.ticks
		} else if rest.touched != 0 {
			p.replanIn = max(p.replanIn, rest.touched)
		}
	}
}
