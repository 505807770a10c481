package nav

import (
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/fix"
)

// extras is what a field adds to its graph: the game's costs, and the links that it has found.
type extras struct {
	costs costs
	found []*foundLink // what is beyond its length is kept for reuse
	ends  [4]uint64    // has a bit for each node at an end of one, picked by its ID
}

// maxFound bounds the links of a field. The oldest makes room for another.
const maxFound = 512

// foundLink is a link that a field has found.
type foundLink struct {
	keptLink
	area fix.Box    // that it passes
	pass pass       // if it touches something, what
	goal uint64     // and the hash of those areas
	refs [3]nodeRef // of its start and its two ends
}

// pass says which of a target's areas a search is for.
type pass uint8

const (
	forTarget pass = iota
	forKeys
	passes
)

func (x *extras) free() bool { return !x.costs.set }

// near returns the found links, unless none can begin or end at a node.
func (x *extras) near(id nodeID) []*foundLink {
	if x.ends[id>>6&3]>>(id&63)&1 == 0 {
		return nil
	}
	return x.found
}

func (x *extras) note(l *foundLink) {
	for _, id := range [...]nodeID{l.from, l.to} {
		x.ends[id>>6&3] |= 1 << (id & 63)
	}
}

// add keeps a copy of a link.
func (x *extras) add(g *graph, l *foundLink) {
	if len(x.found) == maxFound {
		oldest := x.found[0]
		x.drop(func(l *foundLink) bool { return l == oldest })
	}
	x.found = slices.Grow(x.found, 1)[:len(x.found)+1]
	kept := &x.found[len(x.found)-1]
	if *kept == nil {
		*kept = new(foundLink)
	}
	presses := (*kept).presses[:0]
	presses = append(presses, l.presses...)
	**kept = *l
	(*kept).presses = presses
	(*kept).refs = [...]nodeRef{g.refTo(l.start), g.refTo(l.from), g.refTo(l.to)}
	x.note(l)
}

// drop drops the links that pass a test, and reports whether there were any.
func (x *extras) drop(test func(*foundLink) bool) bool {
	kept, before := 0, len(x.found)
	x.ends = [4]uint64{}
	for i, l := range x.found {
		if !test(l) {
			x.found[i], x.found[kept] = x.found[kept], l
			x.note(l)
			kept++
		}
	}
	x.found = x.found[:kept]
	return kept < before
}

// Learn moves into the graph the links that a field's agents have found by exploring. Every field then
// has them, and they are saved with the graph. Each is dropped when the floor that it leaves is next repaired.
func (g *Graph) Learn(f *Field) {
	if f.g != g.graph {
		return
	}
	f.sync()
	f.extras.drop(func(l *foundLink) bool {
		p := g.nodes[l.from].cluster
		if l.touches || p == nil || p.queued {
			return false
		}
		link := l.jumpLink
		link.presses = slices.Clone(l.presses)
		g.addJump(l.from, link)
		g.setReads(p, p.reads.with(g.cellsOf(l.area)))
		return true
	})
	g.spreadChanges()
}

// Costs are what a game adds to the time of a route, in ticks. A cost of +Inf forbids, and one below 0 counts as 0.
type Costs struct {
	// Places is paid for each node that a route comes to in an area, which is about one to a cell.
	// It does not keep a jump from passing over. An agent that is in a forbidden area may leave it.
	Places []PlaceCost
	// Moves is paid for each link that uses the move.
	Moves map[Kind]float64
}

// PlaceCost is the cost of the nodes that have their feet in an area, or on its bottom edge.
type PlaceCost struct {
	Area  geom.Rect
	Ticks float64
}

// costs is Costs, in integers.
type costs struct {
	set    bool
	places []placeCost // never changed, so snapshots share it
	moves  [kindCount]cost
	barred kindSet
}

type placeCost struct {
	area fix.Box
	cost cost
}

const forbidden = maxCost + 1

func costOf(ticks float64) cost {
	switch {
	case math.IsInf(ticks, 1):
		return forbidden
	case ticks > 0:
		return cost(min(ticks*float64(perTick), float64(maxCost)))
	}
	return 0
}

// SetCosts makes the field's routes prefer what a game likes, and avoid what it does not. The zero Costs puts that back.
func (f *Field) SetCosts(c Costs) {
	var next costs
	for _, p := range c.Places {
		next.places = append(next.places, placeCost{normalized(p.Area), costOf(p.Ticks)})
	}
	for kind := range kindCount {
		next.moves[kind] = costOf(c.Moves[kind])
	}
	next.index()
	if !next.equal(&f.extras.costs) {
		f.extras.costs = next
		f.outdate(true)
	}
}

// index fills in what follows from the places and the moves.
func (c *costs) index() {
	c.set, c.barred = len(c.places) > 0 || c.moves != [kindCount]cost{}, 0
	for kind, price := range c.moves {
		c.barred |= kindSet(bit(price == forbidden)) << kind
	}
}

func (c *costs) equal(other *costs) bool {
	return c.moves == other.moves && slices.Equal(c.places, other.places)
}

// of returns the cost of a link, and whether it is allowed.
func (c *costs) of(from, to fix.Vec, uses kindSet) (total cost, ok bool) {
	if !c.set {
		return 0, true
	}
	total = c.at(to)
	if uses&c.barred != 0 || total == forbidden && c.at(from) != forbidden {
		return 0, false
	}
	for kind, price := range c.moves {
		total += price * cost(uses>>kind&1)
	}
	return total, true
}

func (c *costs) at(feet fix.Vec) (total cost) {
	for _, p := range c.places {
		switch {
		case feet.X < p.area.Min.X || feet.X >= p.area.Max.X || feet.Y <= p.area.Min.Y || feet.Y > p.area.Max.Y:
		case p.cost == forbidden:
			return forbidden
		default:
			total = min(total+p.cost, maxCost)
		}
	}
	return total
}
