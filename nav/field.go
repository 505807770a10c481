package nav

import (
	"math"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Field is the way to one target from every node of a graph, and the budget of
// the agents that follow it. Give it a target with [Field.Chase], [Field.GoTo] or
// [Field.Touch], and call [Field.Work] once a tick.
//
// A field and its agents belong to one goroutine. Once its memory has grown, it allocates nothing.
type Field struct {
	graph    *Graph
	revision int // of the graph
	ledger
	wanted target
	// Agents follow ready while pending is worked out.
	ready, pending *flood

	survey  survey
	planner planner
	boxes   []fix.Box
}

// ledger is the plain part of a field's state.
type ledger struct {
	point  fix.Vec // where exactly to stand
	quarry fix.Box // the body that is chased, if any

	errand  uint64 // a hash of the wanted target
	repairs uint32 // counts the changes of the graph

	credit  int // work that is left for this tick; negative if overdrawn
	leisure int // what one decision may spend on finding a quicker move
	steered int // calls of Steer since Work
	// The longest that an agent had waited for the budget before the last call of Work, and has since.
	hunger, newHunger uint16
}

// NewField returns a field with no target.
func (g *Graph) NewField() *Field {
	f := &Field{graph: g, revision: g.revision, ready: new(flood), pending: new(flood)}
	e := new(explorer)
	e.init(g)
	f.survey.explorer, f.planner.explorer, f.planner.field = e, e, f
	return f
}

// Work gives the field its budget for one tick, and reports whether its routes now lead to its target.
//
// The unit is one step of the controller or one node of a search. The field spends
// what it needs, up to half while it has older routes, and its agents have the rest.
// A rehearsal or a survey that has begun is finished, and the excess comes out of later
// budgets. Use about 2,000, and 6 more for each agent. With less, agents pause more often.
func (f *Field) Work(budget int) (ready bool) {
	f.follow()
	budget = min(max(budget, 0), math.MaxInt32)
	f.credit = min(f.credit, 0) + budget
	f.leisure, f.steered = budget/max(f.steered, 1), 0
	f.hunger, f.newHunger = f.newHunger, 0

	share := f.credit
	if f.ready.stage == complete {
		share = (share + 1) / 2
	}
	for share > 0 && (f.pending.stage != idle || f.wanted.set && !f.current()) {
		before := f.pending.spent
		if f.pending.stage == idle {
			before = 0
			f.pending.begin(f.graph, &f.wanted)
		}
		f.pending.advance(&f.survey, before+share)
		share, f.credit = share-(f.pending.spent-before), f.credit-(f.pending.spent-before)
		if f.pending.stage == complete {
			f.ready, f.pending = f.pending, f.ready
			f.pending.stage = idle
		}
	}
	return f.current()
}

// serves reports whether an agent may plan now. When the budget is short, those that have waited longest go first.
func (f *Field) serves(a *Agent) bool {
	if f.credit > 0 && a.hunger >= f.hunger/2 {
		a.hunger = 0
		return true
	}
	a.hunger = min(a.hunger, math.MaxUint16-1) + 1
	f.newHunger = max(f.newHunger, a.hunger)
	return false
}

func (f *Field) chasing() bool { return f.quarry != fix.Box{} }

// current reports whether the routes lead to the latest target.
func (f *Field) current() bool { return f.usable() && f.ready.equal(&f.wanted) }

func (f *Field) usable() bool { return f.ready.stage == complete && f.wanted.set }

// follow drops the routes if the graph has been repaired.
func (f *Field) follow() {
	if f.revision != f.graph.revision {
		f.revision, f.ready.stage, f.pending.stage = f.graph.revision, idle, idle
		f.repairs++
	}
}

// AppendRoute appends the links that an agent with its feet at from would follow, and
// reports whether they reach the target. If not, they end at the nearest place that can
// be reached. They are those of the last search that [Field.Work] has finished.
// An agent in motion may cut a corner of its route.
func (f *Field) AppendRoute(route []Link, from geom.Vec) (_ []Link, reaches bool) {
	if f.follow(); !f.usable() {
		return route, false
	}
	f.planner.enter(collide.Of(f.graph.world), f.graph.moment)
	id := f.planner.nodeBelow(fix.VecFrom(from))
	reaches = f.ready.values[id].tier() == 0
	for {
		e, l, ok := f.ready.next(f.graph, id)
		if !ok {
			return route, reaches
		}
		if route = append(route, f.graph.view(id, e, l)); f.ready.finishesBy(id, l) {
			return route, reaches
		}
		id = e.to
	}
}

// Snapshot is the state of a field, for rollback. Its size does not depend on the level.
type Snapshot struct {
	ledger
	wanted, ready, pending target
	spent                  int // on pending
}

// Save returns the field's state.
func (f *Field) Save() Snapshot {
	f.follow()
	s := Snapshot{ledger: f.ledger}
	if s.wanted.assign(&f.wanted); f.ready.stage == complete {
		s.ready.assign(&f.ready.target)
	}
	if f.pending.stage != idle {
		s.pending.assign(&f.pending.target)
		s.spent = f.pending.spent
	}
	return s
}

// Restore puts the field back as it was saved, searching again if need be.
// Undo any later edits of the world, and repair the graph, first.
func (f *Field) Restore(s Snapshot) {
	f.follow()
	redo := func(fl *flood, t *target, until int) {
		if !t.set {
			fl.stage = idle
			return
		}
		if fl.stage == idle || !fl.equal(t) || fl.spent > until {
			fl.begin(f.graph, t)
		}
		fl.advance(&f.survey, until)
	}
	redo(f.ready, &s.ready, math.MaxInt)
	redo(f.pending, &s.pending, s.spent)
	f.ledger = s.ledger
	f.wanted.assign(&s.wanted)
}
