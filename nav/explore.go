package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/pqueue"
)

// explorer looks for a way on from all the nodes that a stranded agent can reach: a link to any other node, or one that touches the target.
type explorer struct {
	scout  *scout
	extras *extras
	routes *routes
	probe  *probe

	pass     pass
	inside   []bool // by node: the agent can reach it
	stack    []nodeID
	nearest  nodeID                         // of those, to the target; its route may stop short of that, at a threat
	open     pqueue.Queue[uint64, *cluster] // of those, yet to be searched thoroughly
	roots    []origin
	rooted   int            // how many of them the probe has
	tries    map[nodeID]int // landings whose proof has failed
	improved bool           // it has found a link that is worth new routes

	// The first link that has worked only from the very place at which it was found, if any.
	unsure     keptLink
	unsureArea fix.Box
	unsureEnd  body
}

// An explorer's limits, in seconds of play for each unit of effort.
const (
	explorePatience = 12_000 // without finding a new node
	exploreLimit    = 30_000
	exploreGrace    = 400 // after finding a link that is not sure to work
)

// The window of a search is that many cells each way from its middle.
const exploreCols, exploreRows = 160, 64

func (e *explorer) explore() {
	s, g := e.scout, e.scout.g
	s.sim.setWorld(planned, g.moment)
	e.inside = append(e.inside[:0], make([]bool, len(g.nodes))...)
	e.roots, e.nearest, e.improved = e.roots[:0], s.origin, false
	e.open.Clear()
	e.enter(s.origin)
	e.searchThoroughly()
	for e.pass = range passes {
		if !e.improved && (e.pass == forTarget || len(s.target.keys) > 0) {
			e.explorePass(false)
		}
	}
	// The way may lead by places that are no nearer, and from which more links are missing.
	if !e.improved {
		e.pass = forTarget
		e.explorePass(true)
	}
}

// searchThoroughly runs the graph's own search from the clusters that the agent can reach, and does not stop it early.
// Its simple moves are the more likely to work again. The clusters that are nearest to the target go first.
func (e *explorer) searchThoroughly() {
	s, g := e.scout, e.scout.g
	last := s.sim.steps + explorePatience*g.second*g.effort
	for e.open.Len() > 0 && !e.improved && s.sim.steps < last {
		_, p := e.open.Pop()
		s.links.beginAt(p, &s.reads)
		s.links.known = e.inside
		s.links.eachStart(func() fix.Box { return g.boxOf(s.reads.bounds) }, func(tick, steps int) {
			s.links.searchFrom(tick, steps)
			s.sim.flushTrail()
			e.keepLandings()
		})
	}
	s.sim.reads, s.links.known = nil, nil
}

// keepLandings keeps a link to each new part of the graph that the search has landed on.
func (e *explorer) keepLandings() {
	s, failures := e.scout, 0
	slices.Sort(s.links.landings)
	for _, landing := range s.links.landings {
		f := s.links.search.forks.at(landing.fork())
		if e.inside[f.at] || failures == 4*maxFailures {
			continue
		}
		l, area, ok := s.links.verify(landing)
		if ok && !e.inside[l.to] {
			_, ok = e.routes.price(f.from, l.edge, 0)
		}
		if !ok || e.inside[l.to] {
			failures++
			continue
		}
		s.keep(f.from, l, area, &f.body, forTarget)
		e.improved = e.improved || e.leadsNearer(l.to)
		e.enter(l.to)
	}
}

// explorePass probes for the target's areas or for its keys; or for any new node.
func (e *explorer) explorePass(anywhere bool) {
	s, g, p := e.scout, e.scout.g, e.probe
	s.setGoals(e.pass)
	e.rooted, e.unsure.from = 0, none
	clear(e.tries)
	if e.tries == nil {
		e.tries = map[nodeID]int{}
	}
	window := g.around(g.nodes[e.nearest].feet, exploreCols, exploreRows)
	wanted := func(id nodeID) bool { return e.pass == forTarget && e.leadsNearer(id) }
	patience, areas := explorePatience*g.second*g.effort, s.sim.goals
	if anywhere {
		wanted, patience, areas = func(id nodeID) bool { return !e.inside[id] }, patience/4, nil
	}
	p.guide.aim(window, areas, wanted)
	p.begin(e, patience)
	last := s.sim.steps + exploreLimit*g.second*g.effort
	for e.addRoots(); !e.improved && p.waits() && s.sim.steps < p.limit; {
		found := len(s.found)
		p.run()
		if len(s.found) == found && e.unsure.from != none {
			s.keep(e.unsure.from, e.unsure.jumpLink, e.unsureArea, &e.unsureEnd, e.pass)
		}
		e.unsure.from = none
		if len(s.found) == found {
			return
		}
		l := &s.found[found]
		e.improved, p.limit = anywhere || l.touches || e.leadsNearer(l.to), min(s.sim.steps+patience, last)
		if !e.improved {
			e.enter(l.to)
			e.addRoots()
		}
	}
}

func (e *explorer) leadsNearer(id nodeID) bool {
	return e.routes.value(id).tier() < e.routes.value(e.nearest).tier()
}

// addRoots lets the search set out from the nodes that have been entered since.
func (e *explorer) addRoots() {
	for ; e.rooted < len(e.roots) && e.scout.sim.spend(1); e.rooted++ {
		e.probe.addRoot(int32(e.rooted), e.scout.g.nodes[e.roots[e.rooted].start].feet)
	}
}

// enter adds a node to those that the agent can reach, with all that it leads to.
func (e *explorer) enter(id nodeID) {
	s, g := e.scout, e.scout.g
	e.inside[id] = true
	for e.stack = append(e.stack[:0], id); len(e.stack) > 0 && e.scout.sim.spend(2); {
		id, e.stack = e.stack[len(e.stack)-1], e.stack[:len(e.stack)-1]
		n := &g.nodes[id]
		follow := func(link edge) {
			if _, ok := e.routes.price(id, link, 0); ok && !e.inside[link.to] {
				e.inside[link.to], e.stack = true, append(e.stack, link.to)
			}
		}
		for _, w := range n.walks {
			follow(w)
		}
		for i := range n.jumps {
			follow(n.jumps[i].edge)
		}
		for _, l := range e.extras.near(id) {
			if l.from == id && !l.touches {
				follow(l.edge)
			}
		}
		e.roots = append(e.roots, origin{start: id, side: 1}, origin{start: id, side: -1})
		if n.cluster != nil && n.cluster.nodes[0] == id {
			e.open.Push(s.target.distance(g, n.feet)<<32|uint64(len(e.roots)), n.cluster)
		}
		if e.routes.value(id) < e.routes.value(e.nearest) {
			e.nearest = id
		}
	}
}

func (e *explorer) rootBody(root int32) body {
	o := e.roots[root]
	return e.scout.sim.bodyAtOrigin(o, o.side, e.scout.g.tickOf(o.start))
}

func (e *explorer) reached(pt *point, b *body, at nodeID) (enough bool) {
	const maxTries = 256
	s, o := e.scout, e.roots[pt.root]
	if b.touched == 0 && (at == none || e.inside[at]) || e.tries[at] >= maxTries {
		return false
	}
	e.tries[at]++
	l := jumpLink{origin: o, takeOff: s.g.nodes[o.start].feet, touches: b.touched != 0, runUp: b.ticks}
	l.cost = min(cost(int(b.ticks)+s.g.second)*perTick, maxCost/2)
	if !s.links.propose(&l, *b, e.probe.retrace(pt)) || !l.touches && e.inside[l.to] {
		return false
	}
	l.runUp = 0
	usable := func(side int8) (area fix.Box, ok bool) {
		area, ok = s.links.prove(&l, o.start, side)
		if ok {
			_, ok = e.routes.price(o.start, l.edge, 0)
		}
		return area, ok
	}
	if area, ok := usable(-o.side); ok {
		s.keep(o.start, l, area, b, e.pass)
		return true
	}
	if e.unsure.from == none {
		if area, ok := usable(o.side); ok {
			l.risky, l.cost, l.back = true, l.cost+10*cost(s.g.second)*perTick, fix.Num(o.side)*s.g.tolerance
			l.side, l.presses = 0, append(e.unsure.presses[:0], l.presses...)
			e.unsure, e.unsureArea, e.unsureEnd = keptLink{o.start, l}, area, *b
			e.probe.limit = min(e.probe.limit, s.sim.steps+exploreGrace*s.g.second*s.g.effort)
		}
	}
	return false
}

// The window of an agent's own probe, likewise.
const probeCols, probeRows = 32, 24

// probeFrom is an agent's last resort: the same search from its real state, for any safe plan that gets it nearer.
func (p *planner) probeFrom(b *body) {
	if !p.long {
		p.sim.cut, p.sim.until = true, 0 // it takes many ticks
		return
	}
	if p.probe == nil {
		p.probe = newProbe(p.search)
	}
	window := p.g.around(b.Pos, probeCols, probeRows)
	p.sim.recordCells(window)
	p.probe.guide.aim(window, p.sim.goals, func(id nodeID) bool { return p.valueOf(id) < p.bound })
	p.root = *b
	p.probe.begin(p, explorePatience/3*p.g.second*p.g.effort)
	p.probe.addRoot(0, b.Pos)
	p.probe.run()
}

func (p *planner) rootBody(int32) body { return p.root }

func (p *planner) reached(pt *point, b *body, at nodeID) (enough bool) {
	if at == none && b.touched == 0 {
		return false
	}
	if score, better := p.evaluate(b, at); better {
		p.probe.retrace(pt)
		p.accept(b, at, score)
	}
	if p.score != infinite {
		p.replanIn = max(p.replanIn, p.restsIn) // a tight way is played to its end
	}
	return p.score != infinite
}
