package nav

import "github.com/loikka/loikka/internal/core/fix"

// This file is the agent's own search for moves, from its real state: for a quicker
// plan than its route's, or for any at all when the route's do not work.

// waypoint is a node further along the route, which guides a search.
type waypoint struct {
	feet  fix.Vec
	value value
}

// improve spends what the budget can spare on finding a quicker plan.
func (p *planner) improve(b *body) {
	steps := min(p.share*p.g.second/4, p.budget, 4*p.g.nodeBudget)
	// A search knows nothing of the game's costs, or of what is to be kept clear of.
	if p.share <= ampleShare || p.score.tier() != p.valueOf(p.route[0]).tier() || !p.routes.extras.free() || p.routes.target.near != 0 {
		return
	}
	p.bound = min(p.bound, p.valueOf(p.route[len(p.route)-1])+1)
	const maxWaypoints = 12
	for at, last := p.route[0], infinite; len(p.waypoints) < maxWaypoints; {
		w, ok := p.next(at)
		if v := p.valueOf(at); v < p.bound && (last-v > value(p.g.second)*value(perTick)/6 || w.jump != nil || !ok) {
			p.waypoints, last = append(p.waypoints, waypoint{p.g.nodes[at].feet, v}), v
		}
		if !ok || w.ends() {
			break
		}
		at = w.to
	}
	if len(p.waypoints) > 0 {
		p.searchFrom(b, steps)
	}
}

// escape searches for any way to safety, and failing that for a respite.
func (p *planner) escape(b *body) {
	p.searchFrom(b, p.g.nodeBudget*rescueBudget/2)
	if p.score == infinite && p.search.timed {
		p.cornered = true
		p.searchFrom(b, p.g.nodeBudget*rescueBudget/2)
	}
}

// searchFrom explores from a body for about that many steps.
func (p *planner) searchFrom(b *body, steps int) {
	p.search.begin(p, steps)
	p.search.anyDirection, p.search.timed = true, p.g.anyPeriodIn(b.Box().Grow(4*p.g.cell.Span())) != 0
	if len(p.waypoints) > 0 {
		p.search.climbBudget = 0
	}
	root := p.search.addRoot(*b, origin{}, none)
	p.search.forks.at(root).in = b.Held
	p.search.expand(root)
	p.search.expandAll()
}

func (p *planner) onFloor(f *fork, at nodeID) (goOn, forks bool) {
	p.landed(f, at)
	return int(f.body.ticks) < 2*p.g.second, true
}

func (p *planner) landed(f *fork, at nodeID) {
	score, better := p.evaluate(&f.body, at)
	// A plan of many turns must be the quicker for them.
	score = score.plus(cost(f.length) * perTick / 2)
	if !better || score >= p.score {
		return
	}
	found := p.score != infinite
	p.search.retrace(f)
	p.accept(&f.body, at, score)
	if !found && p.score != infinite && p.score.tier() == 0 {
		p.search.limit = min(p.search.limit, p.sim.steps+p.g.nodeBudget)
	}
}

func (p *planner) priority(f *fork) (uint64, bool) {
	rank := 2*uint64(f.turns) + 3*bit(!f.fresh)
	if len(p.waypoints) == 0 {
		return rank, !p.search.tooLong(f)
	}
	estimate := infinite
	for _, m := range p.waypoints {
		d := m.feet.Sub(f.body.Pos)
		estimate = min(estimate, m.value.plus(max(timeFor(d.X, p.g.topSpeed), timeFor(d.Y, p.g.jumpSpeed))))
	}
	estimate = estimate.plus(cost(f.body.ticks) * perTick)
	return uint64(uint32(estimate))/uint64(perTick) + rank, estimate < p.score.plus(cost(p.g.second)*perTick/8)
}
