package rooms

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/pqueue"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

// mostStages bounds the sets of locks that one plan looks at.
const mostStages = 512

// Planner plans ways to some targets.
type Planner struct {
	*Graph
	Needed bound.Locks // must be open by the end
	Avoid  uint64      // gates that must not be opened

	// An edge is used if it costs less than Most, and no search has failed on it with as much work as Effort.
	Most   heuristic.Cost
	Effort int

	// Widest is the locks with which any plan so far has had the most nodes within reach.
	Widest bound.Locks
	nodes  int

	targets map[int][]*Node // by room
	stages  int
}

// To returns a planner for some areas.
func (g *Graph) To(targets []fix.Box) *Planner {
	p := &Planner{Graph: g, targets: map[int][]*Node{}, Most: heuristic.Hard / 4, Effort: 1}
	for _, area := range targets {
		room := g.roomOfBox(area)
		if same := p.targets[room]; len(same) > 0 && same[len(same)-1].Area.Grow(1).Overlaps(area) {
			same[len(same)-1].Area = same[len(same)-1].Area.Union(area)
		} else {
			p.targets[room] = append(same, &Node{Area: area, Lands: area, Room: room})
		}
	}
	return p
}

// Plan returns the edges of a way to a target, or nil. It fetches only what it then has a use for.
func (p *Planner) Plan(from *Node, open bound.Locks) []*Edge {
	p.stages = 0
	stretches, _ := p.fetch(from, open)
	for i := len(stretches) - 2; i >= 0; i-- {
		stretches = p.skip(stretches, i, open)
	}
	return slices.Concat(stretches...)
}

func last(edges []*Edge) *Node { return edges[len(edges)-1].To }

// fetch returns ways from one opener to the next, and from the last to a target. It takes the nearest opener
// first, and another in its place only if that one has shut some off. It also returns the openers within reach.
func (p *Planner) fetch(from *Node, open bound.Locks) (stretches [][]*Edge, openers []*Node) {
	p.stages++
	var ways [][]*Edge
	nodes := 0
	p.spread(from, open, func(n *Node, isTarget bool) bool {
		if nodes++; nodes >= p.nodes {
			p.Widest, p.nodes = open, nodes
		}
		if isTarget {
			stretches = [][]*Edge{n.way()}
		} else if n.Opens != (bound.Locks{}) {
			openers, ways = append(openers, n), append(ways, n.way())
		}
		return !isTarget
	})
	for i := 0; stretches == nil && i < len(openers) && p.stages < mostStages; i++ {
		after := open.With(openers[i].Opens)
		rest, still := p.fetch(openers[i], after)
		if rest != nil {
			return slices.Insert(rest, 0, ways[i]), openers
		}
		isLost := func(n *Node) bool { return !after.Has(n.Opens) && !slices.Contains(still, n) }
		if spends := openers[i].Opens.Gates == 0; !spends && !slices.ContainsFunc(openers, isLost) {
			break
		}
	}
	return stretches, openers
}

// skip returns a plan without the opener that one of its stretches ends at, if the rest can do without; else the same plan.
func (p *Planner) skip(stretches [][]*Edge, skipped int, open bound.Locks) [][]*Edge {
	for _, way := range stretches[:skipped] {
		open = open.With(last(way).Opens)
	}
	fewer, after := slices.Clone(stretches[:skipped+1]), open.With(last(stretches[skipped+1]).Opens)
	for _, way := range stretches[skipped+2:] {
		way = slices.Clone(way)
		for i, e := range way {
			if way[i] = p.edge(e.From, e.To, after); !p.isUsable(way[i], after) {
				return stretches
			}
		}
		fewer, after = append(fewer, way), after.With(last(way).Opens)
	}
	if !after.Has(p.Needed) {
		return stretches
	}
	fewer[skipped] = nil
	p.spread(stretches[skipped][0].From, open, func(n *Node, _ bool) bool {
		if n == last(stretches[skipped+1]) {
			fewer[skipped] = n.way()
		}
		return fewer[skipped] == nil
	})
	if fewer[skipped] == nil {
		return stretches
	}
	return fewer
}

func (p *Planner) isUsable(e *Edge, open bound.Locks) bool {
	if c := e.To.sensor; c != nil {
		opens := e.To.Opens != bound.Locks{}
		if c.While&^open.Gates != 0 || e.To.Opens.Gates&p.Avoid != 0 || opens && !p.level.CanOpen(c, open) {
			return false
		}
	}
	return e.Tried < p.Effort && p.Cost(e) < p.Most
}

// visit is what the latest spread has found of a node.
type visit struct {
	of   *Node // stands for that spread
	cost heuristic.Cost
	by   *Edge
}

// way returns the edges by which the latest spread got to n.
func (n *Node) way() (edges []*Edge) {
	for e := n.visit.by; e != nil; e = e.From.visit.by {
		edges = append(edges, e)
	}
	slices.Reverse(edges)
	return edges
}

// spread visits the nodes that can be got to without opening anything more, the nearest first, for as long as it is told to go on.
func (p *Planner) spread(from *Node, open bound.Locks, reach func(n *Node, isTarget bool) (goOn bool)) {
	var pending pqueue.Queue[int64, *Node]
	this := new(Node)
	from.visit = visit{of: this}
	pending.Push(0, from)
	for pending.Len() > 0 {
		cost, n := pending.Pop()
		isTarget := slices.Contains(p.targets[n.Room], n)
		switch {
		case heuristic.Cost(cost) > n.visit.cost:
			continue
		case n != from && !reach(n, isTarget):
			return
		case n != from && (isTarget || n.Opens != bound.Locks{}):
			continue
		}
		edges, _ := p.edgesOf(n, open)
		edges = slices.Clip(edges[:len(p.Room(n.Room).ends)])
		for i := 0; i < len(p.targets[n.Room]) && open.Has(p.Needed); i++ {
			edges = append(edges, p.edge(n, p.targets[n.Room][i], open))
		}
		p.Work += len(edges) / 4
		for _, e := range edges {
			if e.To.visit.of == this && e.To.visit.cost <= n.visit.cost || !p.isUsable(e, open) {
				continue
			}
			if next := min(n.visit.cost+e.cost+heuristic.Tick, 1<<61); e.To.visit.of != this || next < e.To.visit.cost {
				e.To.visit = visit{this, next, e}
				pending.Push(int64(next), e.To)
			}
		}
	}
}
