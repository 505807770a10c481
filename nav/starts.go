package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file is where and when a survey sets out from.

// eachStart calls search for each tick at which the patch is worth searching, with the steps
// to spend. After the first call, area must return where the search has been.
func (s *survey) eachStart(area func() fix.Box, search func(tick, steps int)) {
	const maxStarts, maxRounds = 12, 4
	first := s.patch.nodes[0]
	tick, steps := s.tickOf(first), s.work*(2+min(len(s.patch.nodes), 2*blockCols))
	if s.nodes[first].clock != nil {
		steps = 2 * s.work
	}
	search(tick, steps)
	period := s.periodIn(area())
	if k := s.nodes[first].clock; k != nil {
		for round := 1; round < maxRounds && period != k.period && round*k.period != period; round++ {
			search(tick+round*k.period, steps/2)
		}
		return
	}
	// Only the times at which something is near are worth a search.
	s.times = s.times[:0]
	for at := tick; at < tick+period; at += max(min(s.second/3, period/3), period/maxCycle, 1) {
		if s.clockIn(area(), at+s.second/2) {
			s.times = append(s.times, at)
		}
	}
	for i, starts := 0, min(len(s.times), maxStarts); i < starts; i++ {
		search(s.times[i*len(s.times)/starts], steps/3)
	}
}

// search explores from every node of the patch, starting after the given tick.
func (s *survey) search(tick, steps int) {
	s.begin(s, steps)
	s.landings, s.round = s.landings[:0], s.round+enoughLandings
	if s.goals == nil {
		s.reached = append(s.reached, make([]int, len(s.nodes)-len(s.reached))...)
		for _, id := range s.patch.nodes {
			s.reached[id] = 0
			s.reach(id, enoughLandings)
		}
	}
	for _, way := range [...]int8{1, -1} {
		for _, id := range s.patch.nodes {
			if s.nodes[id].footing != Ground {
				continue
			}
			if o := s.runUpTo(id, way); o.start != id || o.back != 0 {
				s.follow(s.plant(s.starting(o, way, tick), o, none), s.toward(fix.Num(way)))
			}
		}
	}
	for _, id := range s.patch.nodes {
		if s.submerged(id) {
			continue
		}
		for _, way := range [...]int8{1, -1} {
			if b := s.leaning(s.nodes[id].place, way, tick); !s.sceneOf(&b).Overlaps(b.Box(), collide.Solids) {
				s.leave(s.plant(b, origin{start: id, lean: way}, id), way)
			}
		}
	}
	s.explore()
}

// leave follows the options from rest that go one way; those that go neither count as going right.
func (s *survey) leave(start int32, way int8) {
	// Runs pass the middle of a floor anyway, and a nimble body does much the same from rest.
	passed := s.runUp < s.second/4 && s.midFloor(s.forks[start].start)
	if s.forks[start].Grounded && !passed {
		s.follow(start, s.toward(fix.Num(way)))
	}
	for _, in := range s.optionsAt(&s.forks[start]) {
		if (in&move.Left != 0) == (way < 0) && (!passed || !in.Has(move.Left|move.Right)) {
			s.follow(start, in)
		}
	}
}

// midFloor reports whether a node has level floor on both sides.
func (s *survey) midFloor(id nodeID) bool {
	n, sides := &s.nodes[id], 0
	for _, e := range n.strides {
		next := &s.nodes[e.to]
		if s.noteCells(s.around(next.feet, 0, 0)); next.footing == Ground && next.feet.Y == n.feet.Y && next.low == n.low && s.joined(e.to, id) {
			sides++
		}
	}
	return sides == 2 && n.footing == Ground && n.clock == nil
}

// runUpTo returns where to start, to pass a node at speed in one way. That is the node itself unless it is at the patch's edge.
func (s *survey) runUpTo(id nodeID, lean int8) origin {
	o, way := origin{start: id, lean: lean}, fix.Num(lean)
	for s.nodes[id].clock == nil && (s.nodes[id].feet.X-s.nodes[o.start].feet.X)*way < s.top*fix.Num(s.runUp)*2/3 {
		n := &s.nodes[o.start]
		i := slices.IndexFunc(n.strides, func(e edge) bool {
			behind := &s.nodes[e.to]
			s.noteCells(s.around(behind.feet, 0, 0))
			return behind.footing == Ground && behind.low == n.low && (n.feet.X-behind.feet.X)*way > 0 && s.joined(e.to, o.start)
		})
		if i < 0 {
			o.back = s.overhang(n.place, -way)
		}
		if i < 0 || s.nodes[n.strides[i].to].patch == s.patch {
			break
		}
		o.start = n.strides[i].to
	}
	return o
}

// overhang returns how far past the last place of a level floor a body that is slow to get going can back up.
func (s *survey) overhang(p place, way fix.Num) fix.Num {
	back := way * (s.pitch.X/2 + s.tu.Half/2)
	if s.runUp < s.second/4 || p.grade != 0 {
		return 0
	}
	b := s.resting(p, epoch)
	if !s.step(&b, 0) || s.scene.Cast(b.Box(), fix.X, back).Piece != nil {
		return 0
	}
	s.noteCells(s.spanOf(b.Box().Swept(fix.Vec{X: back})))
	if p.feet.X += back + 2*way*s.sway; !s.stays(p, epoch) {
		return 0
	}
	return back
}

// starting returns a body at an origin.
func (m *stage) starting(o origin, lean int8, tick int) body {
	p := m.nodes[o.start].place
	p.feet.X += o.back
	return m.leaning(p, lean, tick)
}

// submerged reports whether a node is in water with only water or solid ground around it.
func (s *survey) submerged(id nodeID) bool {
	n := &s.nodes[id]
	if n.footing != Water || s.goals != nil {
		return false
	}
	s.noteCells(s.spanOf(s.boxAt(n.feet).Grow(s.pitch.Span())))
	middle := n.feet.Sub(fix.Vec{Y: s.tu.Height / 2})
	s.now.Tick = epoch
	for _, d := range [...]fix.Vec{{X: s.pitch.X}, {X: -s.pitch.X}, {Y: s.pitch.Y}, {Y: -s.pitch.Y}} {
		if !s.scene.Overlaps(spine(middle.Add(d), 1), collide.Waters|collide.Solids) {
			return false
		}
	}
	return true
}
