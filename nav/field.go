package nav

import (
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/fix"
)

// Field is the way to one target from every node of a graph, and the budget of the agents that follow it.
// Give it a target, with [Field.Chase], [Field.GoTo], [Field.Touch] or the like, and call [Field.Work] once a tick.
//
// A field and its agents belong to one goroutine. Once its memory has grown, it allocates nothing.
type Field struct {
	g     *graph
	owner *Graph  // kept, since its tasks end when it is collected
	seen  *change // the last of the graph's
	fieldState
	wanted   target
	stops    []fix.Vec // of a patrol
	explored []uint32  // the tiers from which exploring has found no way on
	extras   *extras

	// Agents follow ready while pending is worked out. A long plan may hold on to a third.
	ready, pending *routes
	tables         [3]*routes

	planner  *planner
	longPlan *longPlan
	scout    *scout
	body     body
	boxes    []fix.Box
	spent    int // all the work so far
}

// fieldState is the plain part of a field's state.
type fieldState struct {
	point    fix.Vec // where exactly to stand
	chased   fix.Box // the body that is chased, if any
	moving   bool    // the target is a character, and changes all the time
	anchored bool    // the target is the node below point
	adrift   bool    // and the graph has changed since that was looked for
	patrol   patrolState

	targetHash uint64 // a hash of the wanted target
	reroutes   uint32 // counts the routes that have followed a change of the graph
	edits      uint32 // counts the changes of the world
	lastEdits  [8]fix.Box
	tickets    uint32 // counts the long plans

	budget      int // work that is left for this tick; negative if overdrawn
	allowance   int // the same, with what a decision that has begun may overdraw
	agentShare  int // what one decision may spend on finding a quicker move
	steered     int // calls of Steer since Work
	agentsSpent int // in them
	// The longest that an agent had waited for the budget before the last call of Work, and has since.
	longestWait, nextLongestWait uint16
}

const (
	// usualBudget is the least for which a tick's work is bounded. With less, a decision could never be finished.
	usualBudget = 2000
	maxBudget   = 1 << 29
)

// NewField returns a field with no target.
func (g *Graph) NewField() *Field {
	f := &Field{g: g.graph, owner: g, seen: g.latest, extras: new(extras)}
	for i := range f.tables {
		f.tables[i] = &routes{g: g.graph, extras: f.extras}
	}
	quit := quitWith(f)
	f.ready, f.pending = f.tables[0], f.tables[1]
	f.planner, f.longPlan, f.scout = newPlanner(g.graph), newLongPlan(g.graph, quit), newScout(g.graph, f.extras, quit)
	return f
}

// Work gives the field its budget for one tick, and reports whether its routes now lead to its target.
//
// The unit is one step of the controller or one node of a search. The field spends what it needs, up
// to half while it has older routes. Its agents have the rest, and what they leave goes to long searches.
// Use about 2,000, and 6 more for each agent. A tick then spends at most half as much again, and the excess comes
// out of the next. With less, agents pause more often, but a tick may still spend as much as with 2,000.
func (f *Field) Work(budget int) (ready bool) {
	f.sync()
	budget = min(max(budget, 0), maxBudget)
	f.budget = min(f.budget, 0) + budget
	// The rest of the half is for what cannot wait: to follow the target, and to watch each agent.
	most := max(budget, usualBudget)
	f.allowance = most + most/4 - min(f.steered, most/4)
	reserve, waited := f.agentsSpent+budget/8, f.nextLongestWait > 0
	f.agentShare, f.steered, f.agentsSpent = budget/max(f.steered, 1), 0, 0
	f.longestWait, f.nextLongestWait = f.nextLongestWait, 0
	if f.anchored && f.adrift {
		f.anchor()
	}

	if f.ready.stage == complete {
		f.route((f.budget + 1) / 2)
	} else {
		f.route(f.budget)
	}
	reserve = min(reserve, f.budget/2)
	if l := f.longPlan; l.active {
		spent, done := l.advance(f.budget - reserve)
		l.done = done
		f.charge(spent)
	}
	for f.aimed() && f.findTouches(f.budget-reserve) {
		f.route(f.budget - reserve)
	}
	if !waited && f.explore(f.budget-reserve) {
		f.route(f.budget - reserve)
	}
	return f.current()
}

func (f *Field) charge(work int) {
	f.budget, f.allowance, f.spent = f.budget-work, f.allowance-work, f.spent+work
}

// route spends up to that much on bringing the routes up to date.
func (f *Field) route(share int) {
	for share > 0 && (f.pending.stage != idle || f.wanted.set && (!f.aimed() || f.ready.stale)) {
		if f.pending.stage == idle {
			f.pending.begin(&f.wanted)
		}
		before := f.pending.spent
		f.pending.advance(before + share)
		share -= f.pending.spent - before
		f.charge(f.pending.spent - before)
		if f.pending.stage == complete {
			f.reroutes += uint32(bit(f.ready.stale))
			f.ready = f.pending
			f.pending = f.tables[slices.IndexFunc(f.tables[:], func(r *routes) bool { return r != f.ready && !f.longPlan.follows(r) })]
			f.pending.routesState = routesState{}
		}
	}
}

// mayPlan reports whether an agent may plan now. When the budget is short, those that have waited longest go first.
func (f *Field) mayPlan(a *Agent) bool {
	if f.budget > 0 && f.allowance > usualBudget/8 && a.waited >= f.longestWait/2 {
		a.waited = 0
		return true
	}
	a.waited = min(a.waited, math.MaxUint16-1) + 1
	f.nextLongestWait = max(f.nextLongestWait, a.waited)
	return false
}

func (f *Field) usable() bool { return f.ready.stage == complete && f.wanted.set }

// aimed reports whether the routes are to the latest target.
func (f *Field) aimed() bool { return f.usable() && f.ready.target.hash == f.wanted.hash }

// current reports whether nothing is left to do for them, short of exploring.
func (f *Field) current() bool { return f.aimed() && !f.ready.stale && f.scout.swept(&f.wanted) }

// Searching reports whether the field may yet find a route for an agent that has none. It does while the graph or the
// routes are being worked out, and while it explores: with budget to spare, it looks for the moves that the graph has missed.
func (f *Field) Searching() bool {
	f.sync()
	return f.wanted.set && (!f.current() || !f.g.todo.empty() || f.scout.exploring)
}

// sync takes in the changes of the graph. It makes no difference how often it is called.
func (f *Field) sync() {
	if f.seen.next != nil {
		f.takeChanges()
	}
}

func (f *Field) takeChanges() {
	for f.seen.next != nil {
		f.seen = f.seen.next
		c := f.seen
		if f.longPlan.active && f.longPlan.sim.hasRead(c.area) {
			f.longPlan.stop()
		}
		if c.kind != relinked {
			f.lastEdits[f.edits%uint32(len(f.lastEdits))] = c.area
			f.edits++
		}
		if c.kind == edited {
			f.extras.drop(func(l *foundLink) bool { return l.area.Overlaps(c.area) })
		}
		if c.kind != glimpsed {
			f.scout.notice(c.area)
			f.markStale(true)
			f.adrift = true
		}
	}
	f.extras.drop(func(l *foundLink) bool {
		return !f.g.alive(l.refs[0]) || !f.g.alive(l.refs[1]) || !f.g.alive(l.refs[2])
	})
}

// markStale notes that the routes are to be worked out again. They are doubtful unless there are only more links.
func (f *Field) markStale(doubtful bool) {
	for _, r := range f.tables {
		if r.stage != idle {
			r.stale, r.doubtful = true, r.doubtful || doubtful
		}
	}
	f.scout.stopExploring()
	if doubtful {
		f.explored = f.explored[:0]
	}
}

// outdate is markStale for a change of the extras, which a long plan may have read.
func (f *Field) outdate(doubtful bool) {
	f.markStale(doubtful)
	f.longPlan.stop()
}

// editedSince reports whether the world may have changed in an area since there had been that many changes.
func (f *Field) editedSince(edits uint32, area fix.Box) bool {
	if f.edits-edits > uint32(len(f.lastEdits)) {
		return true
	}
	for ; edits != f.edits; edits++ {
		if f.lastEdits[edits%uint32(len(f.lastEdits))].Overlaps(area) {
			return true
		}
	}
	return false
}

// AppendRoute appends the links that an agent with its feet at from would follow, and
// reports whether they reach the target. If not, they end at a key or at the nearest place that can
// be reached. They are those of the last search that [Field.Work] has finished.
// An agent in motion may cut a corner of its route.
func (f *Field) AppendRoute(route []Link, from geom.Vec) (_ []Link, reaches bool) {
	f.sync()
	if !f.usable() {
		return route, false
	}
	f.planner.sim.setWorld(actual, f.g.moment)
	return f.ready.appendRoute(route, f.planner.sim.nodeBelow(fix.VecFrom(from)))
}
