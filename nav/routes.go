package nav

import (
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/pqueue"
)

// value ranks the nodes of a field, lowest best. Its high half is a tier, and its low half the cost of getting to the end of the route.
type value uint64

const infinite value = math.MaxUint64

// Tier 0 is that of the nodes from which the target can be reached. Above nearTier, a tier tells how far from the
// target the nearest place is that can be. Between the two are those that lead to a key, in the order of that key's own tier.
const nearTier = 4 * maxDistance

func (v value) tier() uint32 { return uint32(v >> 32) }

// stranded reports whether a node has a route neither to the target nor to a key.
func (v value) stranded() bool { return v.tier() >= nearTier }

// plus adds a cost, which may be negative, within the tier.
func (v value) plus(c cost) value {
	if v == infinite {
		return infinite
	}
	return v&^math.MaxUint32 | value(min(max(int64(uint32(v))+int64(c), 0), math.MaxUint32-1))
}

// ofKey returns the value of taking a key at a node that has the value v.
func (v value) ofKey() value {
	if v.tier() == 0 {
		return 1 << 32
	}
	return value(min(v.tier(), 2*nearTier-1)%nearTier+uint32(bit(v.stranded()))) << 32
}

// routes is Dijkstra's search, backwards from a target, in slices. The graph may change under it.
// It then goes on, and its routes stay of use, but they are no longer what a new search would give.
type routes struct {
	g      *graph
	extras *extras
	routesState
	target  target
	entries []entry // by node
	open    pqueue.Queue[value, nodeID]
	group   []*cluster
}

// routesState is the plain part of it.
type routesState struct {
	stage         stage
	cursor        int   // the next group to scan
	last          value // of the last node settled
	spent         int
	canRestAtGoal bool // the target can be reached at rest somewhere
	stale         bool // the graph or the extras have changed since it began
	doubtful      bool // and not only by new links
}

// stage is how far a search has got. Each scans the graph for where routes end, and then spreads from there.
type stage uint8

const (
	idle        stage = iota
	routing           // the nodes from which the target can be reached
	approaching       // the rest
	fetching          // those of the rest from which a key can be
	complete
)

type entry struct {
	value   value
	birth   uint32 // of the node that it is for
	settled bool
	risky   bool // the route crosses the ground of a threat
}

// scanWork is how many nodes are glanced at for one unit of work.
const scanWork = 16

func (r *routes) begin(t *target) {
	r.target.assign(t)
	r.routesState = routesState{stage: routing}
	r.open.Clear()
	clear(r.entries)
}

// fit makes room for the nodes that the graph has gained.
func (r *routes) fit() {
	if more := len(r.g.nodes) - len(r.entries); more > 0 {
		r.entries = append(r.entries, make([]entry, more)...)
	}
}

func (r *routes) value(id nodeID) value {
	if int(id) < len(r.entries) && r.entries[id].birth == r.g.births[id] {
		return r.entries[id].value
	}
	return infinite
}

func (r *routes) risky(id nodeID) bool { return r.value(id) != infinite && r.entries[id].risky }

func (r *routes) relax(id nodeID, v value, risky bool) {
	risky = risky || r.g.nodes[id].exposed
	switch old := r.value(id); {
	case v < old:
		r.entries[id] = entry{value: v, birth: r.g.births[id], risky: risky}
		r.open.Push(v, id)
	case v == old && !risky:
		r.entries[id].risky = false
	}
}

// advance works until the search is complete or has spent that much in all. The order
// of nodes of equal value depends on their IDs, so it never stops between two of them.
func (r *routes) advance(until int) {
	r.fit()
	for r.stage != complete && (r.spent < until || r.cursor > r.g.groups() && r.open.Len() > 0 && r.open.Least() == r.last) {
		switch {
		case r.cursor < r.g.groups():
			r.scan()
			r.cursor++
		case r.cursor != math.MaxInt32:
			r.seedFound()
			r.cursor = math.MaxInt32
		case r.open.Len() > 0:
			if v, id := r.open.Pop(); v == r.value(id) && !r.entries[id].settled {
				r.expand(id)
			}
		case r.stage == approaching && len(r.target.keys) == 0:
			r.stage = complete
		default:
			r.stage, r.cursor = r.stage+1, 0
		}
	}
}

// scan looks in a group for the nodes at which this stage's routes end.
func (r *routes) scan() {
	g, seen := r.g, 0
	r.group = g.appendGroup(r.group[:0], r.cursor)
	for _, p := range r.group {
		for _, id := range p.nodes {
			seen++
			switch n := &g.nodes[id]; {
			case r.stage == routing && r.target.reachedAt(g, n):
				// There may be very many of these, so they are settled here, in order.
				r.entries[id], r.canRestAtGoal = entry{birth: g.births[id], risky: n.exposed}, true
				r.expand(id)
			case r.stage == approaching && n.mover == nil && r.value(id) == infinite:
				// It is a place to wait at, unless it turns out to lead to a nearer or a safer one.
				r.relax(id, value(nearTier+r.target.distance(g, n.feet)+bit(n.exposed)*maxDistance)<<32, false)
				seen += 3
			case r.stage == fetching && r.value(id).tier() != 0 && g.touchesAt(n, r.target.keys):
				r.relax(id, r.value(id).ofKey(), false)
			}
		}
	}
	r.spent += seen/scanWork + 1
}

// seedFound begins routes at the jumps that touch the target, or a key.
func (r *routes) seedFound() {
	for _, l := range r.extras.found {
		if v, ok := r.valueOfTouch(l); ok && (v.tier() == 0) == (r.stage == routing) && r.stage != approaching {
			r.relax(l.from, v, l.risky || r.g.nodes[l.to].exposed)
		}
	}
}

// valueOfTouch returns the value of a route that is only that link, if it touches what the routes lead to.
func (r *routes) valueOfTouch(l *foundLink) (v value, ok bool) {
	if l.goal != r.target.hashOf(l.pass) || !l.touches {
		return 0, false
	}
	price, ok := r.price(l.from, l.edge, 0)
	if l.pass == forKeys {
		v = r.value(l.to).ofKey()
	}
	return v.plus(price), ok
}

// expand settles a node.
func (r *routes) expand(id nodeID) {
	e := &r.entries[id]
	e.settled, r.last = true, e.value
	r.spent++
	plain := r.extras.free() && r.target.near == 0 && !r.g.nodes[id].exposed
	for _, in := range r.g.nodes[id].in {
		price, ok := in.cost, true
		if !plain {
			price, ok = r.price(in.to, in.reversed(id), e.value)
			ok = ok && (e.value != 0 || !r.target.reachedAt(r.g, &r.g.nodes[in.to]))
		}
		if ok {
			r.relax(in.to, e.value.plus(price), e.risky || in.risky)
		}
	}
	for _, l := range r.extras.near(id) {
		if l.to != id || l.touches {
			continue
		}
		if price, ok := r.price(l.from, l.edge, e.value); ok {
			r.relax(l.from, e.value.plus(price), e.risky || l.risky)
		}
	}
}

// price returns what a route pays for a link to a node of some value, and whether it may take that at all.
func (r *routes) price(from nodeID, e edge, beyond value) (price cost, ok bool) {
	a, b := &r.g.nodes[from], &r.g.nodes[e.to]
	if beyond.stranded() && b.exposed && !a.exposed {
		return 0, false // merely to get nearer is not worth crossing a threat
	}
	if e.to == none {
		b = a
	}
	price, ok = r.extras.costs.of(a.feet, b.feet, e.uses)
	return e.cost + price + r.target.danger(r.g, a.feet, b.feet), ok
}

// way is the first link of a route.
type way struct {
	edge
	jump *jumpLink // nil for a walk
}

// ends reports whether a route ends at a node of that value.
func (r *routes) ends(v value) bool {
	return uint32(v) == 0 || v <= value(r.target.within)
}

// next returns the best link from a node; a walk, if that is as good as a jump. ok is false where the route ends, or has been cut.
func (r *routes) next(id nodeID) (best way, ok bool) {
	n, here := &r.g.nodes[id], r.value(id)
	if here == infinite || r.ends(here) {
		return best, false
	}
	least, safe, plain := infinite, !r.entries[id].risky, r.extras.free() && r.target.near == 0
	// consider reports whether no link can be better.
	consider := func(w way) bool {
		beyond, price, allowed := r.value(w.to), w.cost, true
		if beyond >= here {
			return false
		}
		if !plain || beyond.stranded() {
			price, allowed = r.price(id, w.edge, beyond)
		}
		sure := !safe || !w.risky && !r.entries[w.to].risky
		if total := beyond.plus(price); allowed && (total < least || total == least && sure) {
			best, least = w, total
			return total == here && sure
		}
		return false
	}
	for _, e := range n.walks {
		if consider(way{edge: e}) {
			return best, true
		}
	}
	for i := range n.jumps {
		if consider(way{n.jumps[i].edge, &n.jumps[i]}) {
			return best, true
		}
	}
	for _, l := range r.extras.near(id) {
		if l.from != id || !l.touches && consider(way{l.edge, &l.jumpLink}) {
			continue
		}
		// The node that a key's link ends at may since have got the value of a better key.
		if v, ok := r.valueOfTouch(l); ok && (v.tier() == 0) == (here.tier() == 0) && !here.stranded() {
			v = (here &^ math.MaxUint32).plus(cost(uint32(v)))
			if v <= here && v < least {
				best, least = way{l.edge, &l.jumpLink}, v
			}
		}
	}
	return best, least != infinite
}

// ends reports whether a link is the last of its route.
func (w way) ends() bool { return w.jump != nil && w.jump.touches }

// savedRoutes is a search as a snapshot has it. One that is not stale is made again; any other has its entries.
type savedRoutes struct {
	routesState
	target  target
	entries []savedEntry
}

type savedEntry struct {
	node           nodeKey
	value          value
	settled, risky bool
}

func (r *routes) save() (s savedRoutes) {
	if r == nil || r.stage == idle {
		return s
	}
	s.routesState = r.routesState
	s.target.assign(&r.target)
	if r.stale {
		for _, id := range r.g.appendAllNodes(nil) {
			if v := r.value(id); v != infinite {
				s.entries = append(s.entries, savedEntry{r.g.keyOf(id), v, r.entries[id].settled, r.entries[id].risky})
			}
		}
	}
	return s
}

// restore puts a search back, and reports whether it had got no further than that.
func (r *routes) restore(s *savedRoutes) (kept bool) {
	kept = r.stage != idle && !r.stale && !s.stale && r.target.equal(&s.target) && r.spent <= s.spent && r.stage <= s.stage
	if !kept {
		r.begin(&s.target)
	}
	switch {
	case s.stage == idle:
	case s.stale:
		r.fit()
		for _, e := range s.entries {
			if id := r.g.nodeOf(e.node); id != none {
				r.entries[id] = entry{e.value, r.g.births[id], e.settled, e.risky}
				if !e.settled {
					r.open.Push(e.value, id)
				}
			}
		}
	case s.stage == complete:
		r.advance(math.MaxInt)
	default:
		r.advance(s.spent)
	}
	r.routesState = s.routesState
	return kept
}

// appendRoute appends the links from a node on, and reports whether they reach the target.
func (r *routes) appendRoute(route []Link, id nodeID) (_ []Link, reaches bool) {
	for {
		w, ok := r.next(id)
		if !ok {
			return route, r.value(id).tier() == 0 && r.ends(r.value(id))
		}
		route = append(route, r.g.publicLink(id, w.edge, w.jump))
		if w.ends() {
			return route, r.value(id).tier() == 0
		}
		id = w.to
	}
}

// touchesAt reports whether a body at a node touches one of some areas, even if it is a little off its place.
func (g *graph) touchesAt(n *node, areas []fix.Box) bool {
	slack := min(2*g.tolerance, g.tu.Half/2)
	box := g.boxAt(n.feet)
	box.Min.Y = n.feet.Y - g.heightAt(n.place)
	box = box.Grow(-slack).Swept(fix.Vec{Y: slack})
	return slices.ContainsFunc(areas, func(area fix.Box) bool { return box.Overlaps(area) && !isUnderside(area) })
}
