package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
)

// longPlan is a decision that is too large for one tick. It is made for where the agent will be some
// ticks on, while that plays the plan that it has. A field works on one at a time.
type longPlan struct {
	*task
	longPlanState
	planner *planner
	reads   cellSet
	result  Agent
	body    body
}

// longPlanState is what it has been started with, less the routes.
type longPlanState struct {
	ticket   uint32
	from     body
	agent    Agent // as it will be then
	at       collide.Moment
	outlook  outlook
	still    bool // the agent will be at rest, and can stay so
	longest  bool // it could not have had more time
	lastSeen int  // the tick at which the agent last asked for it
	done     bool
}

// maxLead returns the most ticks that an agent allows for a plan where things move.
func maxLead(g *graph) int { return min(4*g.second, usualBudget/8) }

func newLongPlan(g *graph, quit chan struct{}) *longPlan {
	l := &longPlan{planner: newPlanner(g)}
	l.planner.long = true
	l.task = newTask(l.planner.sim, quit, func() { l.planner.replan(&l.result, &l.body) })
	return l
}

func (l *longPlan) follows(r *routes) bool { return l.active && l.outlook.routes == r }

// taken reports whether an agent still waits for it.
func (l *longPlan) taken(tick int) bool {
	return l.active && tick-l.lastSeen <= 1 && tick >= l.lastSeen
}

func (l *longPlan) begin(s *longPlanState) {
	l.start()
	l.longPlanState, l.result, l.body, l.planner.outlook = *s, s.agent, s.from, s.outlook
	l.sim.setWorld(actual, s.at)
	l.sim.record(&l.reads, s.from.Pos)
}

// advance is task.advance. A platform that the game drives is no function of the tick, so a plan that has read one is dropped.
func (l *longPlan) advance(work int) (spent int, done bool) {
	g := l.planner.g
	driven := func(c *collide.Collider) bool { return l.sim.hasRead(g.extentOf(c)) }
	if !slices.ContainsFunc(g.driven, driven) {
		spent, done = l.task.advance(work)
	}
	if slices.ContainsFunc(g.driven, driven) {
		l.stop()
	}
	return spent, done
}

// calm reports whether a body is at rest where nothing comes.
func (p *planner) calm(b *body) bool {
	return b.supported() && p.sim.stopped(b) && p.g.anyPeriodIn(b.Box()) == 0
}

// startLongPlan begins one for an agent whose decision has been cut short, if no other agent's is under way.
func (f *Field) startLongPlan(a *Agent, b *body) {
	const leastLead = 6
	p := f.planner
	a.lead, a.replanIn = max(a.lead, leastLead), 2
	if f.longPlan.taken(b.tick) {
		return
	}
	s := longPlanState{ticket: max(f.tickets+1, 1), from: *b, agent: *a, at: p.sim.now, outlook: p.outlook, lastSeen: b.tick}
	s.at.Tick, s.longest = 0, int(a.lead) >= maxLead(p.g) || !b.supported()
	play := func(ticks int) (lives bool) {
		s.from, s.agent.tape = *b, a.tape
		for ; ticks > 0; ticks-- {
			if in, _ := s.agent.tape.take(); !p.sim.step(&s.from, in) {
				return false
			}
		}
		return true
	}
	p.sim.goals, p.sim.barred = nil, 0
	if !play(int(a.lead)) {
		// It must be gone well before then.
		s.longest = true
		if s.from.ticks < leastLead/2 || !play(int(s.from.ticks)/3) {
			p.giveUp(a)
			return
		}
	}
	later := s.from
	s.still = len(s.agent.tape.rest()) == 0 && p.sim.step(&later, 0) && later.Pos == s.from.Pos && p.calm(&later)
	s.from = body{State: s.from.State, tick: s.from.tick, used: s.from.used}
	f.tickets, a.ticket, a.replanIn = s.ticket, s.ticket, 0
	f.longPlan.begin(&s)
}

// awaitLongPlan gives an agent its long plan when the time has come. It returns false if the agent is to decide for itself.
func (f *Field) awaitLongPlan(a *Agent, b *body) bool {
	l, p := f.longPlan, f.planner
	if !l.active || l.ticket != a.ticket || a.unchecked || l.at.Open != p.sim.now.Open || l.at.Switches != p.sim.now.Switches {
		a.ticket, a.lead = 0, uint16(min(2*int(a.lead), maxLead(p.g)))
		if int(a.lead) == maxLead(p.g) {
			p.giveUp(a)
		}
		return false
	}
	l.lastSeen = b.tick
	// Where nothing moves, a plan is as good at any later time.
	timeless := l.still && p.g.anyPeriodIn(p.g.boxOf(l.reads.bounds.union(l.sim.trailCells()))) == 0
	if b.tick < l.from.tick || timeless && !l.done {
		return true
	}
	onTime := b.tick == l.from.tick && b.Pos == l.from.Pos
	if !l.done {
		l.finish()
	}
	switch cut := l.sim.cut && l.planner.score == infinite; {
	case !cut && (onTime || timeless):
		status := a.status
		a.progress, a.tape, a.area, a.lead = l.result.progress, l.result.tape, l.result.area, 0
		a.unchecked = !onTime && len(a.tape.rest()) > 0
		if l.agent.targetHash != a.targetHash {
			a.status, a.failures, a.bestValue = status, 0, infinite
		}
	case l.longest:
		p.giveUp(a)
	default:
		a.lead = uint16(min(max(2*int(a.lead), 2*(int(a.lead)+b.tick-l.from.tick)), maxLead(p.g)))
	}
	a.ticket = 0
	l.stop()
	return a.replanIn > 0 && !a.unchecked
}

// giveUp counts a decision for which there has been no time as one that has failed.
func (p *planner) giveUp(a *Agent) {
	a.fail()
	a.lead, a.stalls = 0, 0
}
