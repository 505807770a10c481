package nav

import (
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// scout finds the links that are a field's own: first the jumps that touch its
// areas, by a sweep over the clusters, and then the moves that the graph has missed.
type scout struct {
	*task
	scoutState
	g        *graph
	links    *linkSearch
	explorer *explorer
	target   target // that it is working for
	reads    cellSet
	group    []*cluster
	found    []foundLink // by the task
	presses  []press     // of those
}

// scoutState is the plain part of its state.
type scoutState struct {
	// The sweep is at that cluster of that group.
	pass          pass
	cursor, index int
	again         bool // the graph has changed since it began

	exploring bool
	origin    nodeID // from which it explores
	tier      uint32 // of that
}

func newScout(g *graph, x *extras, quit chan struct{}) *scout {
	s := &scout{g: g, links: newLinkSearch(g)}
	s.explorer = &explorer{scout: s, extras: x, probe: newProbe(s.links.search)}
	s.task = newTask(s.links.sim, quit, func() {
		if s.exploring {
			s.explorer.explore()
		} else {
			s.findTouch()
		}
	})
	return s
}

// aim starts a new sweep, for another target.
func (s *scout) aim(t *target) {
	s.stop()
	s.target.assign(t)
	s.scoutState = scoutState{}
}

// swept reports whether every jump that touches a target has been looked for.
func (s *scout) swept(t *target) bool {
	return len(t.areas)+len(t.keys) == 0 || s.pass == passes && !s.again
}

// notice takes in a change of the graph.
func (s *scout) notice(area fix.Box) {
	s.again = s.again || s.pass != 0 || s.cursor != 0 || s.index != 0 || s.active
	if s.active && !s.exploring {
		if s.sim.hasRead(area) || s.cluster() != s.links.cluster {
			s.stop()
			s.index++ // so that a restless place holds up no other
		}
	}
}

// cluster returns the one that the sweep is at, or nil at the end of a group.
func (s *scout) cluster() *cluster {
	if s.cursor < s.g.groups() {
		s.group = s.g.appendGroup(s.group[:0], s.cursor)
		if s.index < len(s.group) {
			return s.group[s.index]
		}
	}
	return nil
}

// findTouches spends up to that much on the sweep. It stops when it has found something, and reports that.
func (f *Field) findTouches(share int) (found bool) {
	s := f.scout
	for share > 0 && !found && !s.swept(&f.wanted) {
		spent, done := 1, false
		switch {
		case s.active:
			spent, done = s.advance(share)
			if done {
				found = f.keepFound()
				s.index++
			}
		case s.pass == passes:
			s.scoutState = scoutState{}
		case s.cursor >= s.g.groups() || len(s.target.areasOf(s.pass)) == 0:
			s.pass, s.cursor, s.index = s.pass+1, 0, 0
		default:
			for s.cluster(); s.index < len(s.group) && !f.mayTouch(s.group[s.index]); {
				s.index++
			}
			spent += len(s.group) * len(s.target.areasOf(s.pass)) / scanWork
			if s.index < len(s.group) {
				s.beginTask()
			} else {
				s.cursor, s.index = s.cursor+1, 0
			}
		}
		share -= spent
		f.charge(spent)
	}
	return found
}

// mayTouch reports whether a cluster is worth a search: its moves pass an area, and it has no short way there already.
func (f *Field) mayTouch(p *cluster) bool {
	const nearEnough = 4 // seconds
	g, s := f.g, f.scout
	areas, v := s.target.areasOf(s.pass), f.ready.value(p.nodes[0])
	passes := func(area fix.Box) bool { return p.reads.meets(g.grow(g.cellsOf(area), 1, 1)) }
	holds := func(id nodeID) bool { return g.touchesAt(&g.nodes[id], areas) }
	hasOne := func(l *foundLink) bool { return l.touches && l.pass == s.pass && g.nodes[l.from].cluster == p }
	switch {
	case v.tier() == 0 && (s.pass == forKeys || g.nodes[p.nodes[0]].mover != nil || f.ready.canRestAtGoal && v < value(nearEnough*g.second)*value(perTick)):
		return false
	case !slices.ContainsFunc(areas, passes):
		return false
	}
	return !slices.ContainsFunc(p.nodes, holds) && !slices.ContainsFunc(f.extras.found, hasOne)
}

// beginTask starts what the state says is under way.
func (s *scout) beginTask() {
	s.start()
	s.found, s.presses = s.found[:0], s.presses[:0]
	if !s.exploring {
		s.links.beginAt(s.cluster(), &s.reads)
		s.setGoals(s.pass)
	}
}

func (s *scout) setGoals(p pass) {
	s.sim.goals, s.sim.final = s.target.areasOf(p), s.target.final && p == forTarget
	if len(s.sim.goals) == 0 {
		s.sim.goals = nil
	}
}

// findTouch looks for the quickest jump from a cluster that touches an area.
func (s *scout) findTouch() {
	links := s.links
	links.eachStart(func() fix.Box { return s.g.boxOf(s.reads.bounds) }, func(tick, steps int) {
		if len(s.found) > 0 {
			return
		}
		links.searchFrom(tick, steps)
		s.sim.flushTrail()
		slices.Sort(links.landings)
		for _, l := range links.landings[:min(len(links.landings), 4*maxFailures)] {
			if link, area, ok := links.verify(l); ok {
				f := links.search.forks.at(l.fork())
				s.keep(f.from, link, area, &f.body, s.pass)
				return
			}
		}
	})
}

// keep adds a link to those that the task has found. One that touches something costs only as far as that.
func (s *scout) keep(from nodeID, l jumpLink, area fix.Box, end *body, p pass) {
	first := len(s.presses)
	s.presses = append(s.presses, l.presses...)
	l.presses = s.presses[first:]
	if l.touches {
		l.cost = max(l.cost-cost(end.ticks-end.touched)*perTick, 1)
	}
	l.end = end.Pos
	l.risky = l.risky || s.exploring && l.period != 0 // a move that was hard to find may be too hard to time
	s.found = append(s.found, foundLink{keptLink: keptLink{from, l}, area: area.Grow(s.g.margin), pass: p, goal: s.target.hashOf(p)})
}

// keepFound takes what the scout's task has found, and reports whether that is anything.
func (f *Field) keepFound() bool {
	s := f.scout
	s.stop()
	for i := range s.found {
		f.extras.add(f.g, &s.found[i])
	}
	if len(s.found) > 0 {
		f.outdate(false)
	}
	return len(s.found) > 0
}

// mayExplore reports whether exploring may be about to find a way on from a node of some value. That is infinite if it is not known.
func (f *Field) mayExplore(v value) bool {
	return v == infinite || !slices.Contains(f.explored, v.tier()) && (!f.scout.exploring || f.scout.tier == v.tier())
}

// askToExplore begins to explore from a node at which an agent is stranded, if the field is free to.
func (f *Field) askToExplore(from nodeID) {
	s := f.scout
	if from == none || s.exploring || !f.current() || !f.g.todo.empty() || f.moving && f.agentShare <= ampleShare {
		return
	}
	if v := f.ready.value(from); v != infinite && f.mayExplore(v) {
		s.exploring, s.origin, s.tier, s.explorer.routes = true, from, v.tier(), f.ready
		s.beginTask()
	}
}

// explore spends up to that much on exploring, and reports whether that has ended with new links.
func (f *Field) explore(share int) (found bool) {
	s := f.scout
	if !s.exploring {
		return false
	}
	spent, done := s.advance(min(share, math.MaxInt32/4))
	f.charge(spent)
	if !done {
		return false
	}
	if !s.explorer.improved {
		f.explored = append(f.explored, s.tier)
	}
	s.stopExploring()
	return f.keepFound()
}

func (s *scout) stopExploring() {
	if s.exploring {
		s.stop()
		s.exploring, s.origin, s.tier = false, none, 0
	}
}
