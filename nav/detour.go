package nav

import (
	"github.com/loikka/loikka/internal/core/fix"
)

// This file is the agent's own search for moves, from its real state: for a quicker
// plan than its route's, or for any at all when the route's do not work.

// mark is a node further along the route, which guides a search.
type mark struct {
	feet  fix.Vec
	value value
}

// improve spends what the budget can spare on finding a quicker plan.
func (p *planner) improve(b *body) {
	f := p.field
	steps := min(f.leisure*p.second/4, f.credit, 4*p.work)
	if f.leisure <= ampleLeisure || p.score.tier() != p.valueOf(p.route[0]).tier() {
		return
	}
	p.bar = min(p.bar, p.valueOf(p.route[len(p.route)-1])+1)
	const maxMarks = 12
	for at, last := p.route[0], lost; len(p.marks) < maxMarks; {
		e, l, ok := f.ready.next(p.Graph, at)
		if v := p.valueOf(at); v < p.bar && (last-v > value(p.second)*value(perTick)/6 || l != nil || !ok) {
			p.marks, last = append(p.marks, mark{p.nodes[at].feet, v}), v
		}
		if !ok || f.ready.finishesBy(at, l) {
			break
		}
		at = e.to
	}
	if len(p.marks) > 0 {
		p.search(b, steps)
	}
}

// escape searches for any way to safety, and failing that for a respite.
func (p *planner) escape(b *body) {
	if p.search(b, p.work*rescueWork/2); p.score == lost && p.timed {
		p.cornered = true
		p.search(b, p.work*rescueWork/2)
	}
}

// search explores from a body for about that many steps.
func (p *planner) search(b *body, steps int) {
	p.begin(p, steps)
	p.roams, p.timed = true, p.restless(b.Box().Grow(4*p.pitch.Span())) != 0
	if len(p.marks) > 0 {
		p.spare = 0
	}
	root := p.plant(*b, origin{}, none)
	p.forks[root].in = b.Held
	p.branch(root)
	p.explore()
}

func (p *planner) onFoot(f *fork, at nodeID) (goOn, forks bool) {
	p.landed(f, at)
	return int(f.ticks) < 2*p.second, true
}

func (p *planner) landed(f *fork, at nodeID) {
	score, better := p.rate(&f.body, at)
	// A plan of many turns must be the quicker for them.
	if score = score.plus(cost(f.length) * perTick / 2); !better || score >= p.score {
		return
	}
	found := p.score != lost
	p.retrace(f)
	if p.accept(&f.body, at, score); !found && p.score != lost && p.score.tier() == 0 {
		p.limit = min(p.limit, p.steps+p.work)
	}
}

func (p *planner) rank(f *fork) (uint64, bool) {
	turn := 2*uint64(f.turns) + 3*bit(!f.fresh)
	if len(p.marks) == 0 {
		return turn, !p.overlong(f)
	}
	hope := lost
	for _, m := range p.marks {
		d := m.feet.Sub(f.Pos)
		hope = min(hope, m.value.plus(max(timeFor(d.X, p.top), timeFor(d.Y, p.launch))))
	}
	hope = hope.plus(cost(f.ticks) * perTick)
	return uint64(uint32(hope))/uint64(perTick) + turn, hope < p.score.plus(cost(p.second)*perTick/8)
}
