package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// maxFailures is how many landings at one node may fail their proof before the rest are passed over.
const maxFailures = 8

// keptLink is a jump that a cluster has been given.
type keptLink struct {
	from nodeID
	edge
}

// replaceJumps searches from a cluster, and keeps the few landings that make the rest needless.
func (b *builder) replaceJumps(p *cluster) {
	b.sim.setWorld(b.g.planned, b.g.moment)
	b.links.cluster, b.sim.reads, b.keptLinks = p, &b.scratch, b.keptLinks[:0]
	b.sim.trail = fix.Box{Min: b.g.nodes[p.nodes[0]].feet, Max: b.g.nodes[p.nodes[0]].feet}
	for _, id := range p.nodes {
		b.g.dropJumps(id)
		b.sim.recordCells(b.g.cellsOf(b.g.boxAt(b.g.nodes[id].feet).Grow(b.g.cell.Span() / 4)))
	}
	b.links.eachStart(func() fix.Box { return b.g.boxOf(b.sim.reads.bounds) }, func(tick, steps int) {
		b.links.searchFrom(tick, steps)
		b.sim.flushTrail()
		b.keepLandings()
		b.sim.flushTrail()
	})
	p.reads, b.sim.reads = b.scratch.take(&b.g.grid), nil
}

func (b *builder) keepLandings() {
	slices.Sort(b.links.landings)
	clear(b.floors)
	clear(b.failures)
	for _, l := range b.links.landings {
		from, at := b.links.search.forks[l.fork()].from, b.links.search.forks[l.fork()].at
		if b.redundant(from, edge{at, l.cost()}) || b.failures[at] >= maxFailures {
			continue
		}
		link, ok := b.links.verify(l)
		if !ok || b.redundant(from, link.edge) {
			b.failures[at]++
			continue
		}
		link.presses = slices.Clone(link.presses)
		b.g.nodes[from].jumps, b.keptLinks = append(b.g.nodes[from].jumps, link), append(b.keptLinks, keptLink{from, link.edge})
		b.g.link(from, link.edge)
	}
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
	return slices.ContainsFunc(b.keptLinks, func(k keptLink) bool {
		return b.floorOf(k.to) == floor && b.estimate(from, k.from)+k.cost+b.estimate(k.to, e.to) <= limit
	})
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

// verify makes a jump of a landing, if its buttons also work from the other end
// of the tolerance, and if the body can stop afterwards. The jump's presses are scratch.
func (s *linkSearch) verify(l landing) (jumpLink, bool) {
	f := &s.search.forks[l.fork()]
	tick := f.body.tick - int(f.body.ticks)
	s.presses = appendPresses(s.presses[:0], s.search.retrace(f))
	found, other := f.body, s.sim.bodyAtOrigin(f.origin, -f.side, tick)
	to := s.sim.settle(&found)
	if to == none || len(s.presses) > maxJumpPresses {
		return jumpLink{}, false
	}
	kind, area, ok := s.sim.replay(&other, s.presses)
	if !ok || s.sim.goals != nil && other.touched == 0 {
		return jumpLink{}, false
	}
	if end := s.sim.settle(&other); end != to && (end == none || !s.g.joined(end, to)) {
		return jumpLink{}, false
	}
	link := jumpLink{
		edge: edge{to, l.cost()}, origin: f.origin, kind: kind, presses: s.presses, runUp: f.runUp, takeOff: f.takeOff,
		exposed: s.g.exposedIn(area), tick: int32(tick), period: int32(s.g.periodIn(area.Grow(s.g.margin))),
	}
	if s.g.nodes[to].mover == nil {
		link.cost += timeFor(s.g.nodes[to].feet.X-s.g.nodes[f.at].feet.X, s.g.topSpeed)
	}
	if link.exposed && s.g.exposedAt(s.g.nodes[to].place) {
		link.cost += cost(s.g.second) * perTick / 4
	}
	if k := s.g.nodes[f.from].mover; k == nil || k.period != int(link.period) {
		link.cost += min(cost(link.period/3), maxCost/perTick) * perTick // the likely wait
	}
	return link, true
}

// replay plays a jump's buttons to its landing. It returns the jump's kind, and the area that it passes.
func (s *simulator) replay(b *body, presses []press) (kind Kind, area fix.Box, ok bool) {
	kind, area = Drop, b.Box()
	for _, p := range presses {
		for range p.ticks() {
			if !s.step(b, p.input()) {
				return kind, area, false
			}
			kind, area = max(kind, kindOf(b)), area.Union(b.Box())
		}
	}
	return kind, area, s.land(b)
}

// kindOf returns the kind of a link that has a tick like b's last.
func kindOf(b *body) Kind {
	kind := Drop
	if b.events&move.Jumped != 0 {
		kind = Jump
	}
	if b.Mode == move.Steered {
		return OwnMove
	}
	for _, m := range move.InUse(&b.State, b.events).All() {
		kind = max(kind, Kind(slices.Index(kindNames, m.Link)))
	}
	return kind
}
