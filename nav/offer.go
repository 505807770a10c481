package nav

import "github.com/loikka/loikka/internal/core/fix"

// This file judges rehearsed plans. Every plan of an agent passes through it.

// offer considers the plan that has brought a body where it is, by the buttons in keys.
func (p *planner) offer(b *body) {
	if at := p.nodeNear(b); at != none || b.touched != 0 {
		if score, ok := p.rate(b, at); ok {
			p.accept(b, at, score)
		}
	}
}

// rate estimates the time to the target by a plan, and reports whether that is the best so far.
func (p *planner) rate(b *body, at nodeID) (score value, better bool) {
	if b.touched != 0 {
		score = value(b.touched) * value(perTick)
		return score, score < p.score
	}
	if score = p.valueOf(at); score >= p.bar {
		return score, false
	}
	c := cost(int(b.ticks)+p.waitFor(at, b))*perTick + p.offRung(b, at)
	if n := &p.nodes[at]; p.field.usable() && n.clock == nil && n.footing == Ground {
		// What it has of the speed and the distance that the next link wants counts too.
		var way fix.Num
		if e, _, ok := p.field.ready.next(p.Graph, at); ok {
			way = (p.nodes[e.to].feet.X - n.feet.X).Sign()
		}
		lack := cost(min(max(p.top-b.Vel.X*way, 0), 2*p.top) * 16 / p.top)
		c += lack*lack*cost(p.runUp)/32 + timeFor(n.feet.X-b.Pos.X, p.top)*cost((n.feet.X-b.Pos.X).Sign()*way)
	}
	score = score.plus(c)
	return score, score < p.score
}

// accept makes a plan the best, if the body can come to rest safely after it without losing its way.
func (p *planner) accept(b *body, at nodeID, score value) {
	rest := *b
	end := p.settle(&rest)
	if end == none || rest.touched == 0 && (p.valueOf(end).tier() > p.valueOf(at).tier() || p.promised && p.field.ready.risky(p.Graph, at)) {
		return
	}
	if p.wary && rest.touched == 0 && p.valueOf(end) >= p.bar {
		return
	}
	if n := &p.nodes[end]; n.clock == nil && n.footing != Water && !p.getClear(&rest) {
		if later := rest; !p.cornered || !p.hold(&later, 0, p.second/2) {
			return
		}
	}
	if p.presses = appendPresses(p.presses[:0], p.keys[:rest.ticks]); len(p.presses) <= maxPresses {
		p.best, p.presses, p.score, p.due = p.presses, p.best, score, b.ticks
		if p.wary {
			p.due = rest.ticks
		} else if rest.touched != 0 {
			p.due = max(p.due, rest.touched)
		}
	}
}
