// Package bound works out a generous limit on where a character can get in a level.
// What lies outside it cannot be reached by any buttons. docs/solver.md gives the argument.
//
// It follows the feet, as a point among solids grown by the body. That space is
// cut into regions. Each way of leaving the ground is a flight: a table of the most
// that a body can rise and travel on each tick. A flight's front spreads from region
// to region, and every site that it touches (a floor, a ladder, a wall with grip, a
// platform's path) starts new flights. Keys and switches start a new stage, in
// which their doors are open.
//
// This is the one place outside package move that knows the physics. It takes each
// move's speeds from move.Table; one that launches the body needs a flight here too.
package bound

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// maxStages bounds the sets of locks that are told apart. The rest share one stage.
const maxStages = 64

// Locks is a set of gates and switches, and one flag for the caller's use.
type Locks struct {
	Gates    uint64
	Switches uint16
	Flag     bool
}

func locksAt(at *collide.Moment) Locks {
	l := Locks{Gates: at.Open}
	for i, hit := range at.Switches {
		if hit != 0 {
			l.Switches |= 1 << i
		}
	}
	return l
}

// With returns the locks that are in either set.
func (l Locks) With(o Locks) Locks {
	return Locks{l.Gates | o.Gates, l.Switches | o.Switches, l.Flag || o.Flag}
}

// Has reports whether l holds all of o.
func (l Locks) Has(o Locks) bool { return l.With(o) == l }

// HasSwitch reports whether l holds switch n, counted from 1.
func (l Locks) HasSwitch(n int) bool { return l.Switches>>(n-1)&1 != 0 }

// Count returns the number of locks in l.
func (l Locks) Count() int {
	return bits.OnesCount64(l.Gates) + bits.OnesCount16(l.Switches) + int(when(l.Flag, 1))
}

// Role is what touching a sensor does.
type Role struct {
	Deadly, Goal bool
	Opens        Locks // for good
}

// Level is a world and a character in it. The world must be walled, and
// nothing but the step and the roles of its sensors may act on either.
type Level struct {
	World  *collide.World
	Tuning *move.Tuning
	Bottom fix.Num // a body that is wholly below this is dead
	Role   func(*collide.Collider) Role

	// Start is at rest: it has just been spawned, or it stands on a floor, at any speed along it, or it falls onto a spring.
	Start  move.State
	Moment collide.Moment

	// Flies makes the bound far looser and cheaper: only walls, hazards and doors limit it.
	Flies bool
	// OneFlight ends the bound wherever the body next stands on a floor that stays put. That is for
	// checking it: a whole bound reaches most places in many ways, which hides a way that it lacks.
	OneFlight bool
}

func (lv *Level) role(c *collide.Collider) Role {
	if c.Kind != collide.Sensor {
		return Role{}
	}
	return lv.Role(c)
}

// meter counts work against a budget.
type meter struct{ left int }

// spend reports whether the budget lasts.
func (m *meter) spend(work int) bool {
	m.left -= work
	return m.left >= 0
}

// Find returns the limit of the character's reach, and the work that took.
// The reach is nil if that would be more than the budget. If enough is not nil,
// Find stops as soon as it returns true, and the reach is only a part of the whole.
func Find(lv *Level, budget int, enough func(*Reach) bool) (_ *Reach, work int) {
	m := &meter{budget}
	s := &stages{model: newModel(lv, m), reach: &Reach{touched: map[int]bool{}}}
	s.reach.column, s.reach.Rise, s.reach.Half = s.skyColumn, s.moves.rise(), s.half
	s.enough = func() bool { return enough != nil && enough(s.reach) }
	s.run()
	if m.left < 0 {
		return nil, budget
	}
	return s.reach, budget - m.left
}

// stages floods the level once for each set of locks that can be open.
type stages struct {
	*model
	reach  *Reach
	enough func() bool
	queued []*queued
}

// queued is a stage that has not been flooded.
type queued struct {
	locks   Locks
	parts   []Locks // what locks is the union of
	start   bool
	entries []entry
}

func (s *stages) run() {
	s.queued = []*queued{{locks: locksAt(&s.Moment), start: true}}
	for len(s.queued) > 0 && len(s.reach.Stages) < maxStages {
		// Entries come from stages with fewer locks, so the one with the fewest has all of its own.
		next := slices.MinFunc(s.queued, func(a, b *queued) int { return cmp.Compare(a.locks.Count(), b.locks.Count()) })
		s.queued = slices.DeleteFunc(s.queued, func(w *queued) bool { return w == next })
		s.flood(next, true)
		if s.enough() || !s.spend(0) {
			return
		}
	}
	// What is left is flooded together, again and again, until it opens nothing more.
	var rest queued
	for len(s.queued) > 0 && !s.enough() && s.spend(0) {
		for _, w := range s.queued {
			rest.locks, rest.parts, rest.entries = rest.locks.With(w.locks), append(rest.parts, w.locks), append(rest.entries, w.entries...)
		}
		s.queued = nil
		s.flood(&rest, false)
	}
}

func (s *stages) flood(w *queued, exact bool) {
	t := newTerrain(s.model, w.locks, exact)
	fl := &flood{terrain: t, layout: newLayout(t)}
	stage := &Stage{Locks: w.locks, Exact: exact, layout: fl.layout, parts: w.parts}
	if exact {
		stage.parts = []Locks{w.locks}
	}
	s.reach.Stages = append(s.reach.Stages, stage)
	fl.touch = func(at *site, f *front) {
		role := s.role(at.sensor)
		s.reach.touched[at.sensor.ID] = true
		stage.Goal = stage.Goal || role.Goal
		if !w.locks.Has(role.Opens) {
			s.enqueue(w.locks.With(role.Opens), entry{*f, at.to.clip(f.region.patch)})
		}
	}
	if w.start {
		s.begin(fl)
	}
	for _, entry := range w.entries {
		// It goes on as if it had passed through a portal that is where it touched.
		fl.each(entry.at.clip(patch{entry.x, span{entry.high, infinity}}), fl.meter, func(r *region) { fl.pass(entry.front, portal{entry.at, r}) })
	}
	fl.run(func() bool {
		s.reach.Dies = s.reach.Dies || fl.dies
		return s.enough()
	})
	s.reach.Dies = s.reach.Dies || fl.dies
	for _, at := range t.whole {
		if at.platform != nil && at.launched && !slices.Contains(stage.Rides, at.platform) {
			stage.Rides = append(stage.Rides, at.platform)
		}
	}
	for _, r := range fl.regions {
		r.portals, r.triggers, r.entered = nil, nil, nil
		for _, floor := range r.floors {
			floor.carried = nil
		}
	}
}

func (s *stages) enqueue(locks Locks, e entry) {
	i := slices.IndexFunc(s.queued, func(w *queued) bool { return w.locks == locks })
	if i < 0 {
		i, s.queued = len(s.queued), append(s.queued, &queued{locks: locks})
	}
	s.spend(frontCost + i/4)
	s.queued[i].entries = append(s.queued[i].entries, e)
}

// begin starts the first stage.
func (s *stages) begin(fl *flood) {
	for _, feet := range s.starts() {
		if s.Start.Grounded {
			fl.stand(point(feet), nil, s.moves.full)
		}
		fl.place(front{flight: s.moves.walk, low: infinity, charges: s.moves.full}, point(feet), nil)
	}
	fl.dies = fl.frontier.Len() == 0 // it is stuck in a solid, or deep in a hazard
}
