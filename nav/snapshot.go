package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// Snapshot is the state of a field, for rollback. Its size does not depend on the level,
// except from a change of the graph until the routes have been worked out again.
type Snapshot struct {
	fieldState
	wanted         target
	stops          []fix.Vec
	explored       []uint32
	costs          costs
	found          []savedLink
	ready, pending savedRoutes

	scout       scoutState // with no origin
	scoutOrigin nodeKey
	scouting    savedTask
	longPlan    *savedLongPlan // nil for none
}

type savedTask struct {
	active bool
	paid   int
}

type savedLongPlan struct {
	longPlanState // with no routes
	routes        savedRoutes
	paid          int
}

// savedLink is a found link that names its nodes by their places.
type savedLink struct {
	foundLink
	nodes [3]nodeKey
}

// nodeKey names a node in any graph of the same world.
type nodeKey struct {
	set           bool
	feet          fix.Vec
	serial, phase int // of its platform
}

func (g *graph) keyOf(id nodeID) nodeKey {
	n := &g.nodes[id]
	if n.mover != nil {
		return nodeKey{true, n.feet, n.mover.collider.Serial, n.phase}
	}
	return nodeKey{set: id != none, feet: n.feet}
}

// nodeOf returns the node of a key, or none.
func (g *graph) nodeOf(key nodeKey) nodeID {
	var scratch [4]nodeID
	ids := scratch[:0]
	if k := g.moverWith(key.serial); k != nil && key.phase >= 0 && key.phase < len(k.phases) {
		ids = k.phases[key.phase]
	} else if key.set && key.serial == 0 {
		ids = g.appendNodes(ids, g.around(key.feet, 0, 1))
	}
	if i := slices.IndexFunc(ids, func(id nodeID) bool { return g.nodes[id].feet == key.feet }); i >= 0 {
		return ids[i]
	}
	return none
}

func (f *Field) saveFound() (found []savedLink) {
	for _, l := range f.extras.found {
		saved := savedLink{*l, [...]nodeKey{f.g.keyOf(l.start), f.g.keyOf(l.from), f.g.keyOf(l.to)}}
		saved.start, saved.from, saved.to, saved.refs, saved.presses = none, none, none, [3]nodeRef{}, slices.Clone(l.presses)
		found = append(found, saved)
	}
	return found
}

// Save returns the field's state.
func (f *Field) Save() Snapshot {
	f.sync()
	s := Snapshot{
		fieldState: f.fieldState, stops: slices.Clone(f.stops), explored: slices.Clone(f.explored), costs: f.extras.costs, found: f.saveFound(),
		ready: f.ready.save(), pending: f.pending.save(),
		scout: f.scout.scoutState, scoutOrigin: f.g.keyOf(f.scout.origin), scouting: savedTask{f.scout.active, f.scout.paid},
	}
	s.wanted.assign(&f.wanted)
	s.scout.origin = none
	if l := f.longPlan; l.active {
		s.longPlan = &savedLongPlan{l.longPlanState, l.outlook.routes.save(), l.paid}
		s.longPlan.outlook.routes = nil
	}
	return s
}

// Restore puts the field back as it was saved, searching again if need be, outside any budget.
// Undo any later edits of the world, and repair the graph, first. The zero Snapshot is that of a new field.
func (f *Field) Restore(s Snapshot) {
	f.sync()
	f.longPlan.stop()
	sameLink := func(a, b savedLink) bool {
		return a.nodes == b.nodes && a.edge == b.edge && a.goal == b.goal && slices.Equal(a.presses, b.presses)
	}
	if !f.extras.costs.equal(&s.costs) || !slices.EqualFunc(f.saveFound(), s.found, sameLink) {
		f.markStale(true)
		f.restoreExtras(&s)
	}
	sameRoutes := f.ready.restore(&s.ready)
	f.pending.restore(&s.pending)
	f.fieldState, f.stops, f.explored = s.fieldState, append(f.stops[:0], s.stops...), append(f.explored[:0], s.explored...)
	f.wanted.assign(&s.wanted)
	f.restoreScout(&s, sameRoutes)

	if saved, l := s.longPlan, f.longPlan; saved != nil {
		state := saved.longPlanState
		if saved.routes.stage == complete {
			state.outlook.routes = f.tables[slices.IndexFunc(f.tables[:], func(r *routes) bool { return r != f.ready && r != f.pending })]
			state.outlook.routes.restore(&saved.routes)
		}
		l.begin(&state)
		_, l.done = l.task.advance(saved.paid)
	}
}

func (f *Field) restoreExtras(s *Snapshot) {
	f.extras.costs = s.costs
	f.extras.drop(func(*foundLink) bool { return true })
	for _, saved := range s.found {
		l := saved.foundLink
		l.start, l.from, l.to = f.g.nodeOf(saved.nodes[0]), f.g.nodeOf(saved.nodes[1]), f.g.nodeOf(saved.nodes[2])
		if l.start != none && l.from != none && (l.to != none || l.touches) {
			f.extras.add(f.g, &l)
		}
	}
}

func (f *Field) restoreScout(s *Snapshot, sameRoutes bool) {
	scout, state := f.scout, s.scout
	state.origin = f.g.nodeOf(s.scoutOrigin)
	if sameRoutes && state.exploring && scout.scoutState == state && scout.target.equal(&s.wanted) {
		scout.paid = s.scouting.paid // nothing of an exploration shows until it is paid for, so it may as well be ahead
		return
	}
	scout.aim(&s.wanted)
	scout.scoutState, scout.explorer.routes = state, f.ready
	switch {
	case state.exploring && (state.origin == none || f.ready.stage != complete):
		scout.stopExploring()
	case state.exploring || s.scouting.active && scout.cluster() != nil:
		scout.beginTask()
		scout.advance(s.scouting.paid)
	}
}
