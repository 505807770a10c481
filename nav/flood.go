package nav

import (
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// value ranks the nodes of a field, lowest best. Its high half is a tier: 0 if
// the target can be reached, and otherwise one more than the distance from it of
// the nearest place that can. Its low half is the cost of getting there.
type value uint64

const lost value = math.MaxUint64

func (v value) tier() uint32 { return uint32(v >> 32) }

// plus adds a cost, which may be negative, within the tier.
func (v value) plus(c cost) value {
	if v == lost {
		return lost
	}
	return v&^math.MaxUint32 | value(min(max(int64(uint32(v))+int64(c), 0), math.MaxUint32-1))
}

// flood is Dijkstra's search, backwards from a target, in slices.
type flood struct {
	target
	spent    int // work so far
	stage    floodStage
	held     bool // the target can be reached at rest somewhere
	values   []value
	finishes []finish
	presses  []press // of the finishes
	patches  []*patch
	queue    heap
}

type floodStage uint8

const (
	idle     floodStage = iota
	reaching            // the nodes from which the target can be reached
	nearing             // the rest
	complete
)

// finish is a leap that touches the target on its way. Its cost is that of getting so far.
type finish struct {
	from nodeID
	leap
}

// scanWork is how many nodes or patches are glanced at for one unit of work.
const scanWork = 16

func (fl *flood) begin(g *Graph, t *target) {
	fl.assign(t)
	fl.spent, fl.stage = g.live/scanWork+1, reaching
	fl.finishes, fl.presses, fl.patches, fl.queue = fl.finishes[:0], fl.presses[:0], fl.patches[:0], fl.queue[:0]
	fl.values = slices.Grow(fl.values[:0], len(g.nodes))[:len(g.nodes)]
	holds := func(id nodeID) bool { return fl.holds(g, &g.nodes[id]) }
	for id := range nodeID(len(g.nodes)) {
		if fl.values[id] = lost; g.nodes[id].live && holds(id) {
			fl.lower(id, 0)
		}
	}
	if fl.held = len(fl.queue) > 0; len(fl.areas) > 0 {
		fl.patches = slices.DeleteFunc(g.appendPatches(fl.patches), func(p *patch) bool {
			passes := func(area fix.Box) bool { return p.reads.meets(g.spanOf(area)) }
			return !slices.ContainsFunc(fl.areas, passes) || slices.ContainsFunc(p.nodes, holds)
		})
	}
}

func (fl *flood) lower(id nodeID, v value) {
	if v < fl.values[id] {
		fl.values[id] = v
		fl.queue.push(uint64(v), int32(id))
	}
}

// advance works until the flood is complete or has spent that much in all.
func (fl *flood) advance(s *survey, until int) {
	for fl.stage != complete && fl.spent < until {
		switch last := len(fl.patches) - 1; {
		case len(fl.queue) > 0:
			fl.spread(s.Graph)
		case last >= 0:
			before := s.steps
			fl.findFinish(s, fl.patches[last])
			fl.patches, fl.spent = fl.patches[:last], fl.spent+s.steps-before+1
		case fl.stage == reaching:
			fl.seedTheRest(s.Graph)
		default:
			fl.stage = complete
		}
	}
}

// spread settles the best open node.
func (fl *flood) spread(g *Graph) {
	next := fl.queue.pop()
	n, v := &g.nodes[next.id], value(next.key)
	if v != fl.values[next.id] {
		return
	}
	for _, e := range n.in {
		// Merely to get nearer is not worth crossing a threat.
		if fl.stage == reaching || !n.exposed || g.nodes[e.to].exposed {
			fl.lower(e.to, v.plus(e.cost))
		}
	}
	fl.spent++
}

// seedTheRest makes each node that has no route a place to wait at, unless it turns out to lead to a nearer or a safer one.
func (fl *flood) seedTheRest(g *Graph) {
	for id := range nodeID(len(g.nodes)) {
		if n := &g.nodes[id]; n.live && n.clock == nil && fl.values[id] == lost {
			fl.lower(id, value(1+fl.distance(g, n.feet)+bit(n.exposed)*maxDistance)<<32)
		}
	}
	fl.stage, fl.spent = nearing, fl.spent+g.live/scanWork+len(fl.queue)/4
}

// findFinish looks for the quickest leap from a patch that touches the target, unless the patch has a short way to stand at it.
func (fl *flood) findFinish(s *survey, p *patch) {
	const nearEnough = 4 // seconds
	if fl.values[p.nodes[0]] < value(nearEnough*s.second)*value(perTick) && fl.held {
		return
	}
	s.enter(s.planned, s.moment)
	s.patch, s.goals = p, fl.areas
	found := false
	s.eachStart(func() fix.Box { return s.boxOf(p.reads.span) }, func(tick, steps int) {
		if found {
			return
		}
		s.search(tick, steps)
		slices.Sort(s.landings)
		for _, l := range s.landings[:min(len(s.landings), 4*maxFailures)] {
			var proved leap
			if proved, found = s.prove(l); found {
				f, first := &s.forks[l.fork()], len(fl.presses)
				fl.presses = append(fl.presses, proved.presses...)
				proved.presses, proved.cost = fl.presses[first:], max(proved.cost-cost(f.ticks-f.touched)*perTick, 1)
				fl.finishes = append(fl.finishes, finish{f.from, proved})
				fl.lower(f.from, value(proved.cost))
				return
			}
		}
	})
}

// next returns the best link from a node: a stride, or else a leap. ok is false where the route ends.
func (fl *flood) next(g *Graph, id nodeID) (e edge, l *leap, ok bool) {
	n, v := &g.nodes[id], fl.values[id]
	if v == lost || uint32(v) == 0 {
		return e, nil, false
	}
	for _, e := range n.strides {
		if fl.values[e.to].plus(e.cost) == v {
			return e, nil, true
		}
	}
	for i := range n.leaps {
		if l := &n.leaps[i]; fl.values[l.to].plus(l.cost) == v {
			return l.edge, l, true
		}
	}
	for i := range fl.finishes {
		if f := &fl.finishes[i]; f.from == id && value(f.cost) == v {
			return f.edge, &f.leap, true
		}
	}
	return e, nil, false
}

// finishesBy reports whether a leap that next returned is the last of its route.
func (fl *flood) finishesBy(from nodeID, l *leap) bool {
	return l != nil && fl.values[l.to].plus(l.cost) != fl.values[from]
}
