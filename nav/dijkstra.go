package nav

import (
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/pqueue"
)

// value ranks the nodes of a field, lowest best. Its high half is a tier: 0 if
// the target can be reached, and otherwise one more than the distance from it of
// the nearest place that can. Its low half is the cost of getting there.
type value uint64

const infinite value = math.MaxUint64

func (v value) tier() uint32 { return uint32(v >> 32) }

// plus adds a cost, which may be negative, within the tier.
func (v value) plus(c cost) value {
	if v == infinite {
		return infinite
	}
	return v&^math.MaxUint32 | value(min(max(int64(uint32(v))+int64(c), 0), math.MaxUint32-1))
}

// dijkstra is Dijkstra's search, backwards from a target, in slices.
type dijkstra struct {
	target        target
	spent         int // work so far
	progress      progress
	canRestAtGoal bool // the target can be reached at rest somewhere
	values        []value
	goalLinks     []goalLink
	presses       []press // of the goal links
	clusters      []*cluster
	open          pqueue.Queue[value, nodeID]
}

type progress uint8

const (
	idle        progress = iota
	routing              // the nodes from which the target can be reached
	approaching          // the rest
	complete
)

// goalLink is a jump that touches the target on its way. Its cost is that of getting so far.
type goalLink struct {
	from nodeID
	link jumpLink
}

// scanWork is how many nodes or clusters are glanced at for one unit of work.
const scanWork = 16

func (d *dijkstra) begin(g *Graph, t *target) {
	d.target.assign(t)
	d.spent, d.progress = g.live/scanWork+1, routing
	d.goalLinks, d.presses, d.clusters = d.goalLinks[:0], d.presses[:0], d.clusters[:0]
	d.open.Clear()
	d.values = slices.Grow(d.values[:0], len(g.nodes))[:len(g.nodes)]
	holds := func(id nodeID) bool { return d.target.reachedAt(g, &g.nodes[id]) }
	for id := range nodeID(len(g.nodes)) {
		d.values[id] = infinite
		if g.nodes[id].live && holds(id) {
			d.relax(id, 0)
		}
	}
	d.canRestAtGoal = d.open.Len() > 0
	if len(d.target.areas) > 0 {
		d.clusters = slices.DeleteFunc(g.appendClusters(d.clusters), func(p *cluster) bool {
			passes := func(area fix.Box) bool { return p.reads.meets(g.cellsOf(area)) }
			return !slices.ContainsFunc(d.target.areas, passes) || slices.ContainsFunc(p.nodes, holds)
		})
	}
}

func (d *dijkstra) relax(id nodeID, v value) {
	if v < d.values[id] {
		d.values[id] = v
		d.open.Push(v, id)
	}
}

// advance works until the search is complete or has spent that much in all.
func (d *dijkstra) advance(s *linkSearch, until int) {
	for d.progress != complete && d.spent < until {
		switch last := len(d.clusters) - 1; {
		case d.open.Len() > 0:
			d.expand(s.g)
		case last >= 0:
			before := s.sim.steps
			d.findGoalLink(s, d.clusters[last])
			d.clusters, d.spent = d.clusters[:last], d.spent+s.sim.steps-before+1
		case d.progress == routing:
			d.seedUnreached(s.g)
		default:
			d.progress = complete
		}
	}
}

// expand settles the best open node.
func (d *dijkstra) expand(g *Graph) {
	v, id := d.open.Pop()
	n := &g.nodes[id]
	if v != d.values[id] {
		return
	}
	for _, e := range n.in {
		// Merely to get nearer is not worth crossing a threat.
		if d.progress == routing || !n.exposed || g.nodes[e.to].exposed {
			d.relax(e.to, v.plus(e.cost))
		}
	}
	d.spent++
}

// seedUnreached makes each node that has no route a place to wait at, unless it turns out to lead to a nearer or a safer one.
func (d *dijkstra) seedUnreached(g *Graph) {
	for id := range nodeID(len(g.nodes)) {
		if n := &g.nodes[id]; n.live && n.mover == nil && d.values[id] == infinite {
			d.relax(id, value(1+d.target.distance(g, n.feet)+bit(n.exposed)*maxDistance)<<32)
		}
	}
	d.progress, d.spent = approaching, d.spent+g.live/scanWork+d.open.Len()/4
}

// findGoalLink looks for the quickest jump from a cluster that touches the target, unless the cluster has a short way to stand at it.
func (d *dijkstra) findGoalLink(s *linkSearch, p *cluster) {
	const nearEnough = 4 // seconds
	if d.values[p.nodes[0]] < value(nearEnough*s.g.second)*value(perTick) && d.canRestAtGoal {
		return
	}
	s.sim.setWorld(s.g.planned, s.g.moment)
	s.cluster, s.sim.goals = p, d.target.areas
	found := false
	s.eachStart(func() fix.Box { return s.g.boxOf(p.reads.bounds) }, func(tick, steps int) {
		if found {
			return
		}
		s.searchFrom(tick, steps)
		slices.Sort(s.landings)
		for _, l := range s.landings[:min(len(s.landings), 4*maxFailures)] {
			var link jumpLink
			link, found = s.verify(l)
			if found {
				f, first := &s.search.forks[l.fork()], len(d.presses)
				d.presses = append(d.presses, link.presses...)
				link.presses, link.cost = d.presses[first:], max(link.cost-cost(f.body.ticks-f.body.touched)*perTick, 1)
				d.goalLinks = append(d.goalLinks, goalLink{f.from, link})
				d.relax(f.from, value(link.cost))
				return
			}
		}
	})
}

// next returns the best link from a node: a walk, or else a jump. ok is false where the route ends.
func (d *dijkstra) next(g *Graph, id nodeID) (e edge, l *jumpLink, ok bool) {
	n, v := &g.nodes[id], d.values[id]
	if v == infinite || uint32(v) == 0 {
		return e, nil, false
	}
	for _, e := range n.walks {
		if d.values[e.to].plus(e.cost) == v {
			return e, nil, true
		}
	}
	for i := range n.jumps {
		if l := &n.jumps[i]; d.values[l.to].plus(l.cost) == v {
			return l.edge, l, true
		}
	}
	for i := range d.goalLinks {
		if f := &d.goalLinks[i]; f.from == id && value(f.link.cost) == v {
			return f.link.edge, &f.link, true
		}
	}
	return e, nil, false
}

// isGoalLink reports whether a jump that next returned is the last of its route.
func (d *dijkstra) isGoalLink(from nodeID, l *jumpLink) bool {
	return l != nil && d.values[l.to].plus(l.cost) != d.values[from]
}
