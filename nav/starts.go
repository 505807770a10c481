package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file is where and when a link search sets out from.

// eachStart calls search for each tick at which the cluster is worth searching, with the steps
// to spend. After the first call, area must return where the search has been.
func (s *linkSearch) eachStart(area func() fix.Box, search func(tick, steps int)) {
	const maxStarts, maxRounds = 12, 4
	first := s.cluster.nodes[0]
	tick, steps := s.g.tickOf(first), s.g.nodeBudget*(2+min(len(s.cluster.nodes), 2*blockCols))
	if s.g.nodes[first].mover != nil {
		steps = 2 * s.g.nodeBudget
	}
	search(tick, steps)
	period := s.g.periodIn(area())
	if k := s.g.nodes[first].mover; k != nil {
		for round := 1; round < maxRounds && period != k.period && round*k.period != period; round++ {
			search(tick+round*k.period, steps/2)
		}
		return
	}
	// Only the times at which something is near are worth a search.
	s.times = s.times[:0]
	for at := tick; at < tick+period; at += max(min(s.g.second/3, period/3), period/maxCycle, 1) {
		if s.g.moverIn(area(), at+s.g.second/2) {
			s.times = append(s.times, at)
		}
	}
	for i, starts := 0, min(len(s.times), maxStarts); i < starts; i++ {
		search(s.times[i*len(s.times)/starts], steps/3)
	}
}

// searchFrom explores from every node of the cluster, starting after the given tick.
func (s *linkSearch) searchFrom(tick, steps int) {
	s.search.begin(s, steps)
	s.steps, s.floors = steps, 0
	s.landings, s.generation = s.landings[:0], s.generation+enoughLandings
	if s.sim.goals != nil {
		s.search.maxRank = s.simpleRank() // exploring finds the rest, if an agent needs it
	} else {
		for _, id := range s.cluster.nodes {
			*s.landingsAt(id) = 0
			s.countLandings(id, enoughLandings)
		}
	}
	for _, way := range [...]int8{1, -1} {
		for _, id := range s.cluster.nodes {
			if s.g.nodes[id].footing != Ground {
				continue
			}
			if o := s.runUpTo(id, way); o.start != id || o.back != 0 {
				s.search.rollOut(s.search.addRoot(s.sim.bodyAtOrigin(o, way, tick), o, none), s.g.toward(fix.Num(way)))
			}
		}
	}
	for _, id := range s.cluster.nodes {
		if s.submerged(id) {
			continue
		}
		for _, way := range [...]int8{1, -1} {
			if b := s.sim.bodyAtSide(s.g.nodes[id].place, way, tick); !s.sim.sceneOf(&b).Overlaps(b.Box(), collide.Solids) {
				s.expandRoot(s.search.addRoot(b, origin{start: id, side: way}, id), way)
			}
		}
	}
	s.search.expandAll()
}

// expandRoot follows the actions from rest that go one way; those that go neither count as going right.
func (s *linkSearch) expandRoot(start int32, way int8) {
	// Runs pass the middle of a floor anyway, and a nimble body does much the same from rest.
	passed := s.g.runUpTicks < s.g.second/4 && s.midFloor(s.search.forks.at(start).start)
	if s.search.forks.at(start).body.Grounded && !passed {
		s.search.rollOut(start, s.g.toward(fix.Num(way)))
	}
	for _, in := range s.search.actionsAt(s.search.forks.at(start)) {
		if (in&move.Left != 0) == (way < 0) && (!passed || !in.Has(move.Left|move.Right)) {
			s.search.rollOut(start, in)
		}
	}
}

// midFloor reports whether a node has level floor on both sides.
func (s *linkSearch) midFloor(id nodeID) bool {
	n, sides := &s.g.nodes[id], 0
	for _, e := range n.walks {
		next := &s.g.nodes[e.to]
		s.sim.recordCells(s.g.around(next.feet, 0, 0))
		if next.footing == Ground && next.feet.Y == n.feet.Y && next.low == n.low && s.g.joined(e.to, id) {
			sides++
		}
	}
	return sides == 2 && n.footing == Ground && n.mover == nil
}

// runUpTo returns where to start, to pass a node at speed in one way. That is the node itself unless it is at the cluster's edge.
func (s *linkSearch) runUpTo(id nodeID, side int8) origin {
	o, way := origin{start: id, side: side}, fix.Num(side)
	for s.g.nodes[id].mover == nil && (s.g.nodes[id].feet.X-s.g.nodes[o.start].feet.X)*way < s.g.topSpeed*fix.Num(s.g.runUpTicks)*2/3 {
		n := &s.g.nodes[o.start]
		i := slices.IndexFunc(n.walks, func(e edge) bool {
			behind := &s.g.nodes[e.to]
			s.sim.recordCells(s.g.around(behind.feet, 0, 0))
			return behind.footing == Ground && behind.low == n.low && (n.feet.X-behind.feet.X)*way > 0 && s.g.joined(e.to, o.start)
		})
		if i < 0 {
			o.back = s.overhang(n.place, -way)
		}
		if i < 0 || s.g.nodes[n.walks[i].to].cluster == s.cluster {
			break
		}
		o.start = n.walks[i].to
	}
	return o
}

// overhang returns how far past the last place of a level floor a body that is slow to get going can back up.
func (s *linkSearch) overhang(p place, way fix.Num) fix.Num {
	back := way * (s.g.cell.X/2 + s.g.tu.Half/2)
	if s.g.runUpTicks < s.g.second/4 || p.grade != 0 {
		return 0
	}
	b := s.g.bodyAt(p, buildTick)
	if !s.sim.step(&b, 0) || s.sim.scene.Cast(b.Box(), fix.X, back).Piece != nil {
		return 0
	}
	s.sim.recordCells(s.g.cellsOf(b.Box().Swept(fix.Vec{X: back})))
	p.feet.X += back + 2*way*s.g.tolerance
	if !s.sim.canStay(p, buildTick) {
		return 0
	}
	return back
}

// bodyAtOrigin returns a body at an origin.
func (s *simulator) bodyAtOrigin(o origin, side int8, tick int) body {
	p := s.g.nodes[o.start].place
	p.feet.X += o.back
	return s.bodyAtSide(p, side, tick)
}

// submerged reports whether a node is in water with only water or solid ground around it.
func (s *linkSearch) submerged(id nodeID) bool {
	n := &s.g.nodes[id]
	if n.footing != Water || s.sim.goals != nil {
		return false
	}
	s.sim.recordCells(s.g.cellsOf(s.g.boxAt(n.feet).Grow(s.g.cell.Span())))
	middle := n.feet.Sub(fix.Vec{Y: s.g.tu.Height / 2})
	s.sim.now.Tick = buildTick
	for _, d := range [...]fix.Vec{{X: s.g.cell.X}, {X: -s.g.cell.X}, {Y: s.g.cell.Y}, {Y: -s.g.cell.Y}} {
		if !s.sim.scene.Overlaps(centreLine(middle.Add(d), 1), collide.Waters|collide.Solids) {
			return false
		}
	}
	return true
}
