package nav

import (
	"github.com/loikka/loikka/internal/core/move"
)

// planner makes one decision for one agent at a time: it rehearses plans, and keeps the best that is safe.
type planner struct {
	*explorer
	field *Field

	// The way ahead: strides from the agent's node, and the leap that follows them, if one is near.
	route []nodeID
	leap  *leap
	marks []mark

	promised bool // the route is clear of threats, and must stay so
	wary     bool // it has been going round in circles, so a plan counts only by where it comes to rest
	cornered bool // there is no sure way to get clear of one, so any respite will do

	bar   value // a plan must get below this
	score value // of the best plan; lost if there is none
	best  []press
	due   int32

	presses []press
	ran     []body
	ranKeys []move.Input
}

// rescueWork is the search that an agent in trouble makes, as a multiple of what the graph spends on a node.
const rescueWork = 16

// maxStaleDecisions is how many may bring an agent no nearer before it stops trusting its speed.
const maxStaleDecisions = 12

// decide gives an agent a new plan, or leaves it the old one for a little longer.
func (p *planner) decide(a *Agent, b *body) {
	f := p.field
	p.score, p.bar, p.marks, p.leap = lost, lost, p.marks[:0], nil
	p.promised, p.wary, p.cornered = false, false, false
	at := none
	if b.Placed && b.footed() {
		at = p.nodeNear(b)
	}
	onDuty := f.usable() && !a.touched
	if onDuty && len(f.ready.areas) > 0 {
		p.goals = f.ready.areas
	}
	switch {
	case !b.Placed || b.Stunned() && b.Grounded, !onDuty && len(a.tape.rest()) > 0:
		return
	case at == none:
		if p.regain(b); p.score == lost && b.footed() && f.usable() {
			a.status, a.due = NoRoute, int32(p.second) // it is somewhere that the graph does not know, with no way back
			return
		}
	case !onDuty:
		p.stay(b, at)
	default:
		p.pursue(a, b, at)
	}
	if !a.touched && (!f.usable() || !f.current() && (a.status == Arrived || !f.chasing())) {
		a.status = Planning
	}
	if p.score == lost {
		if a.due = int32(p.second/15 + 1); b.footed() && p.stopped(b) && p.nodes[at].clock == nil {
			a.due = int32(p.second/2 + 1) // a search from rest has tried waiting too
		}
		return
	}
	a.tape = tape{count: uint8(len(p.best))}
	copy(a.tape.presses[:], p.best)
	a.due = max(p.due, 1)
}

// valueOf returns a node's value, or 0 if there are no routes, so that any safe place will do.
func (p *planner) valueOf(id nodeID) value {
	if !p.field.usable() {
		return 0
	}
	return min(p.field.ready.values[id], lost-1<<32)
}

// pursue plans the next part of the route from a node.
func (p *planner) pursue(a *Agent, b *body, at nodeID) {
	here := p.valueOf(at)
	switch {
	case here.tier() != 0:
		a.status = NoRoute
	case p.field.ready.risky(p.Graph, at):
		a.status = Venturing
	default:
		a.status, p.promised = Following, true
	}
	if a.stale = min(a.stale, maxStaleDecisions) + 1; here < a.record {
		a.record, a.stale = here, 0
	}
	p.wary = p.promised && a.stale > maxStaleDecisions

	switch ends := p.lookAhead(at); {
	case !ends && p.leap == nil:
		p.bar = here
		p.run(b)
	case !ends:
		p.bar = p.valueOf(p.route[len(p.route)-1])
		if p.leapOnTheRun(b); p.score == lost || p.field.leisure > ampleLeisure {
			p.leapFromRest(b, a.balked)
		}
	case p.finish(b):
		if a.balked = 0; a.status != NoRoute && p.goals == nil && (p.stopped(b) || b.Mode == move.Swimming) {
			a.status = Arrived
		}
		return
	}

	if p.score != lost {
		if p.bar, a.balked = min(p.bar, here), 0; !p.nodes[at].exposed {
			p.improve(b)
		}
		return
	}
	p.bar = here
	p.fallBack(a, b, at)
}

// fallBack looks for any way on, when the route's own plans have failed.
func (p *planner) fallBack(a *Agent, b *body, at nodeID) {
	if one := *b; len(p.route) > 1 && p.lineUp(&one, p.route[1], 0, p.pitch.X/8) {
		p.offer(&one)
	}
	hasPlan := len(a.tape.rest()) > 0
	if p.score == lost && hasPlan && !p.stopped(b) {
		return // it comes to rest first
	}
	if p.score == lost && p.nodes[at].clock == nil {
		p.search(b, p.work*rescueWork)
	}
	switch {
	case p.score != lost:
		a.balked = 0
	case !hasPlan || p.restless(b.Box()) == 0:
		p.balk(a, b, at)
	}
}

// regain finds a safe landing for a body that is in the air, or somewhere with no node.
func (p *planner) regain(b *body) {
	for _, way := range [...]move.Input{0, p.toward(-1), p.toward(1)} {
		fall := *b
		if p.step(&fall, way|b.Held&move.JumpButton) && p.comeDown(&fall) {
			p.offer(&fall)
		}
	}
	if p.score == lost || p.score.tier() != 0 {
		p.escape(b)
	}
}
