package nav

import (
	"math"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Field is the way to one target from every node of a graph, and the budget of
// Field agents that follow it. Give it a target with [Field.Chase], [Field.GoTo] or
// [Field.Touch], and call [Field.Work] once a tick.
//
// A field and its agents belong to one goroutine. Once its memory has grown, it allocates nothing.
type Field struct {
	g        *Graph
	revision int // of the graph
	fieldState
	wanted target
	// Agents follow ready while pending is worked out.
	ready, pending *dijkstra

	links   *linkSearch
	planner planner
	boxes   []fix.Box
}

// fieldState is the plain part of a field's state.
type fieldState struct {
	point  fix.Vec // where exactly to stand
	chased fix.Box // the body that is chased, if any

	targetHash uint64 // a hash of the wanted target
	repairs    uint32 // counts the changes of the graph

	budget     int // work that is left for this tick; negative if overdrawn
	agentShare int // what one decision may spend on finding a quicker move
	steered    int // calls of Steer since Work
	// The longest that an agent had waited for the budget before the last call of Work, and has since.
	longestWait, nextLongestWait uint16
}

// NewField returns a field with no target.
func (g *Graph) NewField() *Field {
	f := &Field{g: g, revision: g.revision, ready: new(dijkstra), pending: new(dijkstra), links: newLinkSearch(g)}
	f.planner = planner{g: g, sim: f.links.sim, search: f.links.search, field: f}
	return f
}

// Work gives the field its budget for one tick, and reports whether its routes now lead to its target.
//
// The unit is one step of the controller or one node of a search. The field spends
// what it needs, up to half while it has older routes, and its agents have the rest.
// A rehearsal or a search that has begun is finished, and the excess comes out of later
// budgets. Use about 2,000, and 6 more for each agent. With less, agents pause more often.
func (f *Field) Work(budget int) (ready bool) {
	f.syncGraph()
	budget = min(max(budget, 0), math.MaxInt32)
	f.budget = min(f.budget, 0) + budget
	f.agentShare, f.steered = budget/max(f.steered, 1), 0
	f.longestWait, f.nextLongestWait = f.nextLongestWait, 0

	share := f.budget
	if f.ready.progress == complete {
		share = (share + 1) / 2
	}
	for share > 0 && (f.pending.progress != idle || f.wanted.set && !f.current()) {
		before := f.pending.spent
		if f.pending.progress == idle {
			before = 0
			f.pending.begin(f.g, &f.wanted)
		}
		f.pending.advance(f.links, before+share)
		share, f.budget = share-(f.pending.spent-before), f.budget-(f.pending.spent-before)
		if f.pending.progress == complete {
			f.ready, f.pending = f.pending, f.ready
			f.pending.progress = idle
		}
	}
	return f.current()
}

// mayPlan reports whether an agent may plan now. When the budget is short, those that have waited longest go first.
func (f *Field) mayPlan(a *Agent) bool {
	if f.budget > 0 && a.waited >= f.longestWait/2 {
		a.waited = 0
		return true
	}
	a.waited = min(a.waited, math.MaxUint16-1) + 1
	f.nextLongestWait = max(f.nextLongestWait, a.waited)
	return false
}

func (f *Field) chasing() bool { return f.chased != fix.Box{} }

// current reports whether the routes lead to the latest target.
func (f *Field) current() bool { return f.usable() && f.ready.target.equal(&f.wanted) }

func (f *Field) usable() bool { return f.ready.progress == complete && f.wanted.set }

// syncGraph drops the routes if the graph has been repaired.
func (f *Field) syncGraph() {
	if f.revision != f.g.revision {
		f.revision, f.ready.progress, f.pending.progress = f.g.revision, idle, idle
		f.repairs++
	}
}

// AppendRoute appends the links that an agent with its feet at from would follow, and
// reports whether they reach the target. If not, they end at the nearest place that can
// be reached. They are those of the last search that [Field.Work] has finished.
// An agent in motion may cut a corner of its route.
func (f *Field) AppendRoute(route []Link, from geom.Vec) (_ []Link, reaches bool) {
	f.syncGraph()
	if !f.usable() {
		return route, false
	}
	f.planner.sim.setWorld(collide.Of(f.g.world), f.g.moment)
	id := f.planner.sim.nodeBelow(fix.VecFrom(from))
	reaches = f.ready.values[id].tier() == 0
	for {
		e, l, ok := f.ready.next(f.g, id)
		if !ok {
			return route, reaches
		}
		route = append(route, f.g.publicLink(id, e, l))
		if f.ready.isGoalLink(id, l) {
			return route, reaches
		}
		id = e.to
	}
}

// Snapshot is the state of a field, for rollback. Its size does not depend on the level.
type Snapshot struct {
	fieldState
	wanted, ready, pending target
	spent                  int // on pending
}

// Save returns the field's state.
func (f *Field) Save() Snapshot {
	f.syncGraph()
	s := Snapshot{fieldState: f.fieldState}
	s.wanted.assign(&f.wanted)
	if f.ready.progress == complete {
		s.ready.assign(&f.ready.target)
	}
	if f.pending.progress != idle {
		s.pending.assign(&f.pending.target)
		s.spent = f.pending.spent
	}
	return s
}

// Restore puts the field back as it was saved, searching again if need be.
// Undo any later edits of the world, and repair the graph, first.
func (f *Field) Restore(s Snapshot) {
	f.syncGraph()
	redo := func(routes *dijkstra, t *target, until int) {
		if !t.set {
			routes.progress = idle
			return
		}
		if routes.progress == idle || !routes.target.equal(t) || routes.spent > until {
			routes.begin(f.g, t)
		}
		routes.advance(f.links, until)
	}
	redo(f.ready, &s.ready, math.MaxInt)
	redo(f.pending, &s.pending, s.spent)
	f.fieldState = s.fieldState
	f.wanted.assign(&s.wanted)
}
