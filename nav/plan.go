package nav

import (
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// planner makes one decision for one agent at a time: it rehearses plans, and keeps the best that is safe.
type planner struct {
	g      *graph
	sim    *simulator
	search *search
	probe  *probe
	root   body // of that
	long   bool // it has as many ticks as it needs
	outlook

	// The way ahead: walks from the agent's node, and the jump that follows them, if one is near.
	route     []nodeID
	jump      *jumpLink
	waypoints []waypoint

	promised    bool // the route is clear of threats, and must stay so
	judgeAtRest bool // it has been going round in circles, so a plan counts only by where it comes to rest
	cornered    bool // there is no sure way to get clear of one, so any respite will do

	bound    value // a plan must get below this
	score    value // of the best plan; infinite if there is none
	best     tape
	replanIn int32
	restsIn  int32
	stranded nodeID // where the agent is, if it has no route from there

	presses   []press
	runStates []body
	runInputs []move.Input
}

// outlook is what a decision knows of the field.
type outlook struct {
	routes        *routes // nil if there are none
	point         fix.Vec
	share, budget int
	reroutes      uint32
	moving        bool // the target is a character
	aimed         bool // the routes are to the latest target
	doubtful      bool // the graph has changed since, or is yet to
	unsettled     bool // that, or jumps that touch the target are yet to be found
	holds         bool // a route may yet be found, so a stranded agent only walks: a jump might leave it no way back
}

func newPlanner(g *graph) *planner {
	sim := newSimulator(g)
	sim.forAgent = true
	return &planner{g: g, sim: sim, search: &search{g: g, sim: sim}}
}

// rescueBudget is the search that an agent in trouble makes, as a multiple of what the graph spends on a node.
const rescueBudget = 16

// maxStalls is how many may bring an agent no nearer before it stops trusting its speed.
const maxStalls = 12

// replan gives an agent a new plan, or leaves it the old one for a little longer.
func (p *planner) replan(a *Agent, b *body) {
	p.score, p.bound, p.waypoints, p.jump, p.stranded = infinite, infinite, p.waypoints[:0], nil, none
	p.promised, p.judgeAtRest, p.cornered = false, false, false
	p.sim.area = fix.Box{Min: b.Pos, Max: b.Pos}
	at := none
	if b.Placed && b.supported() {
		at = p.sim.nodeNear(b)
	}
	hasTarget := p.routes != nil && !a.touched
	if hasTarget {
		p.setGoals(at)
	}
	switch {
	case !b.Placed || b.Stunned() && b.Grounded, !hasTarget && len(a.tape.rest()) > 0:
		return
	case at == none:
		p.findLanding(b)
		lost := p.score == infinite && b.supported() && p.routes != nil && !p.doubtful && !p.sim.cut
		if lost && p.g.periodIn(b.Box().Grow(p.g.margin)) != 0 {
			a.fail() // a platform may yet take it to where there is a way
		} else if lost {
			a.status, a.replanIn = NoRoute, int32(p.g.second) // it is somewhere that the graph does not know, with no way back
			return
		}
	case !hasTarget:
		p.stay(b, at)
	default:
		p.followRoute(a, b, at)
	}
	unsure := !p.aimed && (a.status == Arrived || !p.moving) || p.unsettled && a.status == NoRoute && !p.moving
	if !a.touched && (p.routes == nil || unsure) {
		a.status = Planning
	}
	if p.score == infinite {
		a.replanIn = int32(p.g.second/15 + 1)
		if b.supported() && p.sim.stopped(b) && p.g.nodes[at].mover == nil {
			a.replanIn = int32(p.g.second/2 + 1) // a search from rest has tried waiting too
		}
		return
	}
	a.tape, a.area, a.replanIn = p.best, p.g.seenFrom(p.sim.area), max(p.replanIn, 1)
}

// setGoals says what the agent is to touch, if its route is from that node.
func (p *planner) setGoals(at nodeID) {
	t, v := &p.routes.target, p.valueOf(at)
	p.sim.goals, p.sim.final, p.sim.barred = nil, false, p.routes.extras.costs.barred
	switch {
	case v.tier() != 0 && !v.stranded():
		p.sim.goals = t.keys
	case len(t.areas) > 0:
		p.sim.goals, p.sim.final = t.areas, t.final
	}
}

// stillWorks reports whether the rest of an agent's plan still ends safely. If so, it notes how that now goes.
func (p *planner) stillWorks(a *Agent, b body) bool {
	if p.routes != nil {
		p.setGoals(none)
	}
	p.sim.area = fix.Box{Min: b.Pos, Max: b.Pos}
	if !p.sim.play(&b, a.tape.rest(), 0) || !b.supported() || !p.sim.stopped(&b) {
		return false
	}
	a.area = p.g.seenFrom(p.sim.area)
	return a.tape.load(p.sim.inputs[:b.ticks], &p.presses)
}

// valueOf returns a node's value, or 0 if there are no routes, so that any safe place will do.
func (p *planner) valueOf(id nodeID) value {
	if p.routes == nil {
		return 0
	}
	return min(p.routes.value(id), infinite-1<<32)
}

// next is routes.next, and notes what that has read.
func (p *planner) next(id nodeID) (way, bool) {
	if p.sim.reads != nil {
		p.sim.recordCells(p.g.around(p.g.nodes[id].feet, 0, 0))
	}
	return p.routes.next(id)
}

// noteProgress sets an agent's status by its route, and by whether it is getting any nearer.
func (p *planner) noteProgress(a *Agent, b *body, at nodeID) {
	const patience = 30 // seconds
	here := p.valueOf(at)
	a.stalls = min(a.stalls, maxStalls) + 1
	switch {
	case here < a.bestValue || p.routes.ends(here):
		a.bestValue, a.bestTick, a.stalls = here, int32(b.tick), 0
	case a.reroutes != p.reroutes && here > a.bestValue.plus(2*cost(p.g.second)*perTick):
		a.bestValue = here // the way has got longer
	}
	a.reroutes = p.reroutes
	p.promised = here.tier() == 0 && !p.routes.risky(at) && !p.doubtful
	switch waited := int(int32(b.tick)-a.bestTick) - patience*p.g.second; {
	case here.stranded():
		a.status, p.stranded = NoRoute, at
	case waited > 0 && waited > 2*p.g.anyPeriodIn(b.Box().Grow(8*p.g.cell.Span())):
		a.status = Blocked
	case p.promised:
		a.status = Following
	default:
		a.status = Venturing
	}
	p.judgeAtRest = a.stalls > maxStalls && !here.stranded() && p.g.threatPeriodIn(b.Box().Grow(4*p.g.cell.Span())) == 0
}

// followRoute plans the next part of the route from a node.
func (p *planner) followRoute(a *Agent, b *body, at nodeID) {
	p.noteProgress(a, b, at)
	if p.crossAtOnce(a, b, at) {
		return
	}
	here, ends := p.valueOf(at), p.lookAhead(at)
	last := &p.g.nodes[p.route[len(p.route)-1]]
	holds := p.holds && here.stranded() && p.g.nodes[at].mover == nil && !last.exposed
	if holds && p.jump != nil {
		ends, p.jump = true, nil
	}

	switch {
	case !ends && p.jump == nil:
		p.bound = here
		p.walkRoute(b)
	case !ends:
		p.bound = p.valueOf(p.route[len(p.route)-1])
		p.jumpOnTheRun(b)
		if p.score == infinite || p.share > ampleShare {
			p.jumpFromRest(b, a.failures)
		}
	case p.arrive(b):
		a.failures = 0
		if !p.routes.ends(here) && a.status != NoRoute {
			a.status = Planning // its route has been cut
		} else if here.tier() == 0 && p.sim.goals == nil && (p.sim.stopped(b) || b.Mode == move.Swimming) {
			a.status = Arrived
		}
		return
	}

	if p.score != infinite {
		p.bound, a.failures = min(p.bound, here), 0
		if !p.g.nodes[at].exposed && !holds {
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
	if p.score == infinite && a.failures%8 == 1 && !p.bound.stranded() && !p.g.nodes[at].exposed {
		p.probeFrom(b)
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
	if p.score == infinite || p.score.stranded() {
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
	if n := &p.g.nodes[at]; p.routes != nil && n.mover == nil && n.footing == Ground {
		// What it has of the speed and the distance that the next link wants counts too.
		var way fix.Num
		if e, ok := p.next(at); ok && e.to != none {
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
	if !rest.done && !p.comeToRest(&rest, at) || !p.best.load(p.sim.inputs[:rest.ticks], &p.presses) {
		return
	}
	p.score, p.replanIn, p.restsIn = score, max(b.ticks, rest.touched), rest.ticks
	if p.judgeAtRest {
		p.replanIn = rest.ticks
	}
}

// comeToRest ends a plan that has got to a node, and reports whether that is safe and keeps what it has gained.
func (p *planner) comeToRest(b *body, at nodeID) bool {
	end := p.sim.settle(b)
	switch n := &p.g.nodes[end]; {
	case b.done:
		return true
	case end == none:
		return false
	case b.touched == 0 && (p.valueOf(end).tier() > p.valueOf(at).tier() || p.promised && p.routes.risky(at)):
		return false
	case b.touched == 0 && p.judgeAtRest && p.valueOf(end) >= p.bound:
		return false
	case n.mover != nil || n.footing == Water || p.reachSafety(b):
		return true
	}
	later := *b
	return p.cornered && p.sim.hold(&later, 0, p.g.second/2)
}
