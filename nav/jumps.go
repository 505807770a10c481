package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// maxFailures is how many landings at one node may fail their proof before the rest are passed over.
const maxFailures = 8

// builder is the scratch of one goroutine that finds places, walks or jumps.
type builder struct {
	g     *graph
	sim   *simulator
	links *linkSearch
	reads cellSet

	places    []place
	ids       []nodeID
	walks     []edge
	keptLinks []keptLink
	failed    []nodeID // where landings have failed their proof
	stack     []nodeID
	floors    map[nodeID]nodeID
	failures  map[nodeID]int
}

func newBuilder(g *graph) *builder {
	links := newLinkSearch(g)
	return &builder{g: g, sim: links.sim, links: links, floors: map[nodeID]nodeID{}, failures: map[nodeID]int{}}
}

// keptLink is a jump, and the node that it leaves.
type keptLink struct {
	from nodeID
	jumpLink
}

// jumps is what the search of a cluster has found.
type jumps struct {
	links []keptLink
	reads cellSet
}

func (b *builder) beginJumps(p *cluster) {
	b.keptLinks = b.keptLinks[:0]
	b.links.beginAt(p, &b.reads)
}

// findJumps searches from a cluster, and keeps the few landings that make the rest needless.
func (b *builder) findJumps() {
	b.links.eachStart(func() fix.Box { return b.g.boxOf(b.reads.bounds) }, func(tick, steps int) {
		for _, b.links.retrying = range [...]bool{false, true} {
			b.links.searchFrom(tick, steps)
			b.sim.flushTrail()
			b.keepLandings()
			b.sim.flushTrail()
			if !b.missedAFloor() {
				break
			}
		}
	})
	for _, id := range b.links.cluster.nodes {
		b.findSnugHoles(id)
	}
	b.sim.flushTrail()
}

func (b *builder) result() jumps {
	return jumps{slices.Clone(b.keptLinks), b.reads.with(b.g.noCells())}
}

// keepJumps gives a cluster what its search has found, in place of what it had.
func (g *graph) keepJumps(p *cluster, found jumps) {
	for _, id := range p.nodes {
		g.dropJumps(id, func(*jumpLink) bool { return true })
	}
	for _, l := range found.links {
		g.addJump(l.from, l.jumpLink)
	}
	g.setReads(p, found.reads)
	g.noteRelinked(g.around(g.nodes[p.nodes[0]].feet, 0, 0))
	p.queued = false
}

func (b *builder) keepLandings() {
	slices.Sort(b.links.landings)
	clear(b.floors)
	clear(b.failures)
	b.failed = b.failed[:0]
	for _, l := range b.links.landings {
		from, at := b.links.search.forks.at(l.fork()).from, b.links.search.forks.at(l.fork()).at
		if b.redundant(from, edge{to: at, cost: l.cost()}) || b.failures[at] >= maxFailures {
			continue
		}
		link, _, ok := b.links.verify(l)
		if !ok || b.redundant(from, link.edge) {
			b.failures[at]++
			b.failed = append(b.failed, at)
			continue
		}
		link.presses = slices.Clone(link.presses)
		b.keptLinks = append(b.keptLinks, keptLink{from, link})
	}
}

// missedAFloor reports whether every landing on some floor that stays put has failed its proof.
func (b *builder) missedAFloor() bool {
	return slices.ContainsFunc(b.failed, func(at nodeID) bool {
		floor := b.floorOf(at)
		return b.g.nodes[at].mover == nil && floor != b.floorOf(b.links.cluster.nodes[0]) &&
			!slices.ContainsFunc(b.keptLinks, func(k keptLink) bool { return b.floorOf(k.to) == floor })
	})
}

// redundant reports whether walks, with or without a jump that is kept already, do about as well as a new one.
func (b *builder) redundant(from nodeID, e edge) bool {
	if k := b.g.nodes[from].mover; k != nil && k == b.g.nodes[e.to].mover && b.canRide(from, e) {
		return true
	}
	limit, floor := e.cost+cost(b.g.second)*perTick/4, b.floorOf(e.to)
	if floor == b.floorOf(from) && b.estimate(from, e.to) <= limit {
		return true
	}
	for i := range b.keptLinks {
		if k := &b.keptLinks[i]; b.floorOf(k.to) == floor && b.estimate(from, k.from)+k.cost+b.estimate(k.to, e.to) <= limit {
			return true
		}
	}
	return false
}

// canRide reports whether a rider can stay on its platform for as long as a link takes.
func (b *builder) canRide(from nodeID, e edge) bool {
	for spent := cost(0); spent < e.cost; {
		walks := b.g.nodes[from].walks
		if len(walks) == 0 {
			return false
		}
		from, spent = walks[0].to, spent+walks[0].cost
	}
	return true
}

// estimate returns about the time between two nodes of one floor.
func (b *builder) estimate(from, to nodeID) cost {
	d := b.g.nodes[to].feet.Sub(b.g.nodes[from].feet)
	if b.g.onOneFloor(d) {
		return b.g.walkTime(d, Ground)
	}
	return timeFor(d.X, b.g.topSpeed) + timeFor(d.Y, max(b.g.tu.Ladder.Speed, b.g.tu.Swim.Speed))
}

// floorOf names the nodes that walks join both ways to id. It looks only
// at cells that the search has read, so that an edit elsewhere cannot change the answer.
func (b *builder) floorOf(id nodeID) nodeID {
	if k := b.g.nodes[id].mover; k != nil {
		return k.phases[b.g.nodes[id].phase][0]
	}
	if floor, ok := b.floors[id]; ok {
		return floor
	}
	b.floors[id] = id
	b.sim.recordCells(b.g.around(b.g.nodes[id].feet, 0, 0))
	for b.stack = append(b.stack[:0], id); len(b.stack) > 0; {
		here := b.stack[len(b.stack)-1]
		b.stack = b.stack[:len(b.stack)-1]
		for _, e := range b.g.nodes[here].walks {
			if _, ok := b.floors[e.to]; !ok && b.sim.reads.meets(b.g.around(b.g.nodes[e.to].feet, 0, 0)) && b.g.joined(e.to, here) {
				b.floors[e.to], b.stack = id, append(b.stack, e.to)
			}
		}
	}
	return id
}

// verify makes a jump of a landing, if its buttons also work from the other end of the
// tolerance, and if the body can stop afterwards. The jump's presses are scratch.
func (s *linkSearch) verify(l landing) (link jumpLink, area fix.Box, ok bool) {
	f := s.search.forks.at(l.fork())
	link = jumpLink{edge: edge{cost: l.cost()}, origin: f.origin, runUp: f.runUp, takeOff: f.takeOff, touches: s.sim.goals != nil}
	ok = s.propose(&link, f.body, s.search.retrace(f))
	if ok {
		area, ok = s.prove(&link, f.from, -f.side)
	}
	if to := &s.g.nodes[link.to]; ok && link.to != none && to.mover == nil {
		link.cost += timeFor(to.feet.X-s.g.nodes[f.at].feet.X, s.g.topSpeed)
	}
	return link, area, ok
}

// propose gives a link the buttons that have brought a body to a landing, and the node at which that comes to rest.
func (s *linkSearch) propose(l *jumpLink, landed body, inputs []move.Input) bool {
	s.presses = appendPresses(s.presses[:0], inputs)
	l.presses, l.tick = s.presses, int32(landed.tick-int(landed.ticks))
	if !landed.done {
		l.to = s.sim.settle(&landed)
	}
	return (landed.done || l.to != none) && len(s.presses) <= maxJumpPresses
}

// prove plays a link from one end of the tolerance. If that works, it fills in the rest of the link, and returns the area that it passes.
func (s *linkSearch) prove(l *jumpLink, from nodeID, side int8) (area fix.Box, ok bool) {
	g, b := s.g, s.sim.bodyAtOrigin(l.origin, side, int(l.tick))
	uses, area, ok := s.sim.replay(&b, l.presses)
	if !ok || l.touches && b.touched == 0 || b.done != (l.to == none) {
		return area, false
	}
	if !b.done {
		if end := s.sim.settle(&b); end != l.to && (end == none || !g.joined(end, l.to)) {
			return area, false
		}
	}
	l.uses, l.period = uses, int32(g.periodIn(area.Grow(g.margin)))
	leaves := &g.nodes[from]
	l.risky = g.exposedIn(area) || g.jostledAt(leaves) || g.jostledAt(&g.nodes[l.start]) || g.sinks(leaves.mover) || g.sinks(g.nodes[l.to].mover)
	if l.risky && l.to != none && g.exposedAt(g.nodes[l.to].place) {
		l.cost += cost(g.second) * perTick / 4
	}
	if k := g.nodes[from].mover; k == nil || k.period != int(l.period) {
		l.cost += min(cost(l.period/3), maxCost/perTick) * perTick // the likely wait
	}
	return area, true
}

// replay plays a jump's buttons to its landing. It returns the moves that it uses, and the area that it passes.
func (s *simulator) replay(b *body, presses []press) (uses kindSet, area fix.Box, ok bool) {
	area = b.Box()
	for _, p := range presses {
		for range p.ticks() {
			if !s.step(b, p.input()) {
				return uses, area, false
			}
			uses, area = uses|kindsOf(b), area.Union(b.Box())
		}
	}
	if uses.last() < Drop {
		uses |= 1 << Drop
	}
	ok = s.land(b) // from here it may take longer than it did in the search
	return uses, area.Union(b.Box()), ok
}

// kindsOf returns the moves of b's last tick, other than to walk and to fall.
func kindsOf(b *body) (kinds kindSet) {
	if b.events == 0 && b.Mode == move.Free {
		return 0
	}
	kinds = kindSet(bit(b.events&move.Jumped != 0))<<Jump | kindSet(bit(b.Mode == move.Steered))<<OwnMove | kindSet(bit(b.events&teleported != 0))<<Teleport
	for _, m := range move.InUse(&b.State, b.events).All() {
		kinds |= 1 << slices.Index(kindNames, m.Link)
	}
	return kinds &^ (1<<Walk | 1<<Drop)
}
