package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// maxFailures is how many landings at one node may fail their proof before the rest are passed over.
const maxFailures = 8

// kept is a leap that a patch has been given.
type kept struct {
	from nodeID
	edge
}

// replaceLeaps searches from a patch, and keeps the few landings that make the rest needless.
func (b *builder) replaceLeaps(p *patch) {
	b.enter(b.planned, b.moment)
	b.patch, b.reads, b.kept = p, &b.scratch, b.kept[:0]
	b.trail = fix.Box{Min: b.nodes[p.nodes[0]].feet, Max: b.nodes[p.nodes[0]].feet}
	for _, id := range p.nodes {
		b.dropLeaps(id)
		b.noteCells(b.spanOf(b.boxAt(b.nodes[id].feet).Grow(b.pitch.Span() / 4)))
	}
	b.eachStart(func() fix.Box { return b.boxOf(b.reads.span) }, func(tick, steps int) {
		b.search(tick, steps)
		b.flush()
		b.keepLandings()
		b.flush()
	})
	p.reads, b.reads = b.scratch.take(&b.lattice), nil
}

func (b *builder) keepLandings() {
	slices.Sort(b.landings)
	clear(b.floors)
	clear(b.failures)
	for _, l := range b.landings {
		from, at := b.forks[l.fork()].from, b.forks[l.fork()].at
		if b.needless(from, edge{at, l.cost()}) || b.failures[at] >= maxFailures {
			continue
		}
		proved, ok := b.prove(l)
		if !ok || b.needless(from, proved.edge) {
			b.failures[at]++
			continue
		}
		proved.presses = slices.Clone(proved.presses)
		b.nodes[from].leaps, b.kept = append(b.nodes[from].leaps, proved), append(b.kept, kept{from, proved.edge})
		b.link(from, proved.edge)
	}
}

// needless reports whether strides, with or without a leap that is kept already, do about as well as a new one.
func (b *builder) needless(from nodeID, e edge) bool {
	if k := b.nodes[from].clock; k != nil && k == b.nodes[e.to].clock && b.rides(from, e) {
		return true
	}
	limit, floor := e.cost+cost(b.second)*perTick/4, b.floorOf(e.to)
	if floor == b.floorOf(from) && b.between(from, e.to) <= limit {
		return true
	}
	return slices.ContainsFunc(b.kept, func(k kept) bool {
		return b.floorOf(k.to) == floor && b.between(from, k.from)+k.cost+b.between(k.to, e.to) <= limit
	})
}

// rides reports whether a rider can stay on its platform for as long as a link takes.
func (b *builder) rides(from nodeID, e edge) bool {
	for spent := cost(0); spent < e.cost; {
		strides := b.nodes[from].strides
		if len(strides) == 0 {
			return false
		}
		from, spent = strides[0].to, spent+strides[0].cost
	}
	return true
}

// between estimates the time between two nodes of one floor.
func (b *builder) between(from, to nodeID) cost {
	d := b.nodes[to].feet.Sub(b.nodes[from].feet)
	if b.level(d) {
		return b.strideTime(d, Ground)
	}
	return timeFor(d.X, b.top) + timeFor(d.Y, max(b.tu.Ladder.Speed, b.tu.Swim.Speed))
}

// floorOf names the nodes that strides join both ways to id. It looks only
// at cells that the search has read, so that an edit elsewhere cannot change the answer.
func (b *builder) floorOf(id nodeID) nodeID {
	if k := b.nodes[id].clock; k != nil {
		return k.phases[b.nodes[id].phase][0]
	}
	if floor, ok := b.floors[id]; ok {
		return floor
	}
	b.floors[id] = id
	b.noteCells(b.around(b.nodes[id].feet, 0, 0))
	for b.walked = append(b.walked[:0], id); len(b.walked) > 0; {
		here := b.walked[len(b.walked)-1]
		b.walked = b.walked[:len(b.walked)-1]
		for _, e := range b.nodes[here].strides {
			if _, ok := b.floors[e.to]; !ok && b.reads.meets(b.around(b.nodes[e.to].feet, 0, 0)) && b.joined(e.to, here) {
				b.floors[e.to], b.walked = id, append(b.walked, e.to)
			}
		}
	}
	return id
}

// prove makes a leap of a landing, if its buttons also work from the other end
// of the sway, and if the body can stop afterwards. The leap's presses are scratch.
func (s *survey) prove(l landing) (leap, bool) {
	f := &s.forks[l.fork()]
	tick := f.tick - int(f.ticks)
	s.presses = appendPresses(s.presses[:0], s.retrace(f))
	found, other := f.body, s.starting(f.origin, -f.lean, tick)
	to := s.settle(&found)
	if to == none || len(s.presses) > maxLeapPresses {
		return leap{}, false
	}
	kind, area, ok := s.replay(&other, s.presses)
	if !ok || s.goals != nil && other.touched == 0 {
		return leap{}, false
	}
	if end := s.settle(&other); end != to && (end == none || !s.joined(end, to)) {
		return leap{}, false
	}
	proved := leap{
		edge: edge{to, l.cost()}, origin: f.origin, kind: kind, presses: s.presses, runUp: f.runUp, takeOff: f.takeOff,
		exposed: s.threatIn(area) != 0, tick: int32(tick), period: int32(s.periodIn(area.Grow(s.margin))),
	}
	if s.nodes[to].clock == nil {
		proved.cost += timeFor(s.nodes[to].feet.X-s.nodes[f.at].feet.X, s.top)
	}
	if proved.exposed && s.exposedAt(s.nodes[to].place) {
		proved.cost += cost(s.second) * perTick / 4
	}
	if k := s.nodes[f.from].clock; k == nil || k.period != int(proved.period) {
		proved.cost += min(cost(proved.period/3), maxCost/perTick) * perTick // the likely wait
	}
	return proved, true
}

// replay plays a leap's buttons to its landing. It returns the leap's kind, and the area that it passes.
func (m *stage) replay(b *body, presses []press) (kind Kind, area fix.Box, ok bool) {
	kind, area = Drop, b.Box()
	for _, p := range presses {
		for range p.ticks() {
			if !m.step(b, p.input()) {
				return kind, area, false
			}
			kind, area = max(kind, kindOf(b)), area.Union(b.Box())
		}
	}
	return kind, area, m.comeDown(b)
}

func kindOf(b *body) Kind {
	switch {
	case b.Mode == move.Steered:
		return OwnMove
	case b.events&move.Sprung != 0:
		return Spring
	case b.events&move.Dashed != 0:
		return Dash
	case b.Mode == move.Climbing || b.Mode == move.Hanging:
		return WallClimb
	case b.events&move.WallJumped != 0:
		return WallJump
	case b.events&move.AirJumped != 0:
		return AirJump
	case b.events&move.Jumped != 0:
		return Jump
	}
	return Drop
}
