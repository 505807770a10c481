// Package bound works out a generous limit on where a character can get in a level.
// What lies outside it cannot be reached by any buttons. docs/solver.md gives the argument.
//
// It follows the feet, as a point among solids grown by the body. That space is
// cut into regions. Each way of leaving the ground is a flight: a table of the most
// that a body can rise and travel on each tick. A flight's front spreads from region
// to region, and every site that it touches (a floor, a ladder, a wall with grip, a
// platform's path) starts new flights. Keys, switches and powers start a new stage, in
// which their doors are open and their moves can be used.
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
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
)

// maxStages bounds the sets of locks that are told apart. The rest share one stage.
const maxStages = 64

// Locks is a set of gates and switches, and one flag for the caller's use.
type Locks struct {
	Gates    uint64
	Things   uint64 // the keys with uses that are taken, and their doors that are open
	Switches uint16
	Flag     bool
}

// With returns the locks that are in either set.
func (l Locks) With(o Locks) Locks {
	return Locks{l.Gates | o.Gates, l.Things | o.Things, l.Switches | o.Switches, l.Flag || o.Flag}
}

// Among returns the locks that are in both sets.
func (l Locks) Among(o Locks) Locks {
	return Locks{l.Gates & o.Gates, l.Things & o.Things, l.Switches & o.Switches, l.Flag && o.Flag}
}

// Has reports whether l holds all of o.
func (l Locks) Has(o Locks) bool { return l.With(o) == l }

// HasSwitch reports whether l holds switch n, counted from 1.
func (l Locks) HasSwitch(n int) bool { return l.Switches>>(n-1)&1 != 0 }

// Count returns the number of locks in l.
func (l Locks) Count() int {
	return bits.OnesCount64(l.Gates) + bits.OnesCount64(l.Things) + bits.OnesCount16(l.Switches) + int(when(l.Flag, 1))
}

// Role is what touching a sensor does.
type Role struct {
	Deadly, Goal bool
	Opens        Locks
	After        Locks // it is no goal, and opens no waypoint, until these are open
	Passable     bool  // a body can be in it, and not have opened it
}

// Level is a world and a character in it. The world must be walled, and
// nothing but the step, its things and the roles of its sensors may act on either.
type Level struct {
	World  *collide.World
	Things *life.Level
	Tuning *move.Tuning
	Bottom fix.Num // a body that is wholly below this is dead
	Role   func(*collide.Collider) Role

	// Start is at rest: it has just been spawned, or it stands on a floor, at any speed along it, or it falls onto a spring.
	Start  move.State
	Moment collide.Moment
	Life   life.State

	// Midway is set if Start may be in the midst of any move.
	Midway bool

	Steering *Steering // nil for none
	// Area, if it is set, leaves out the rest of the level. What is found in a part is no proof.
	Area fix.Box
	// HasCell reports whether a cell is in a room.
	HasCell func(col, row int) bool

	// Stages, if it is set, is how many sets of locks are told apart. Fewer make the bound looser and cheaper.
	Stages int
	// Assumed is locks that may be open from the start. If they are those that can be had anyway, that saves a stage for each,
	// and loses only what their order would show.
	Assumed Locks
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
// The reach is nil if that would be more than the budget, or if the character gets to what the bound cannot follow:
// a power that changes its shape, or a teleporter or an edge that leads into a solid. If enough is not nil,
// Find stops as soon as it returns true, and the reach is only a part of the whole.
func Find(lv *Level, budget int, enough func(*Reach) bool) (_ *Reach, work int) {
	m := &meter{budget}
	s := &stages{Level: lv, meter: m, parts: partsOf(lv, m), models: map[uint64]*model{}, grounds: map[*collide.Collider][]fix.Box{}}
	s.enough = func() bool { return s.lost || s.wrong || enough != nil && enough(s.found) }
	s.refuted, s.rests = map[*collide.Collider]int{}, rests{highest: lv.Start.Pos.Y, found: infinity}
	for again := true; again && m.spend(0); again = s.wrong || !s.enough() && s.rests.isOutdated() {
		s.found = &Reach{touched: map[int]bool{}, fickle: lv.Things.Fickle, Dies: lv.Things.Ends || lv.Life.ShotCount > 0, Half: lv.Tuning.Half}
		s.wrong = false
		s.run()
	}
	if m.left < 0 || s.lost {
		return nil, budget - max(m.left, 0)
	}
	return s.found, budget - m.left
}

// stages floods the level once for each set of locks that can be open.
type stages struct {
	*Level
	*meter
	parts   []part
	bins    bins
	models  map[uint64]*model               // for each set of powers
	grounds map[*collide.Collider][]fix.Box // where each enemy that roams can be
	lost    bool                            // it has met what it cannot follow
	approaches
	rests rests

	found  *Reach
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
	open := s.locksAt(&s.Moment, &s.Life)
	s.queued = []*queued{{locks: open.With(s.Assumed), parts: []Locks{open}, start: true}}
	for len(s.queued) > 0 && len(s.found.Stages) < min(cmp.Or(s.Stages, maxStages), maxStages) {
		// Entries come from stages with fewer locks, so the one with the fewest has all of its own.
		next := slices.MinFunc(s.queued, func(a, b *queued) int { return cmp.Compare(a.locks.Count(), b.locks.Count()) })
		s.queued = slices.DeleteFunc(s.queued, func(w *queued) bool { return w == next })
		s.flood(next, open.Has(s.Assumed))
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
	powers := w.locks.Gates & s.Things.PowerGates()
	if s.models[powers] == nil {
		s.models[powers] = s.newModel(powers)
	}
	t := newTerrain(s.models[powers], w.locks, exact)
	fl := &flood{terrain: t, layout: newLayout(t)}
	stage := &Stage{Locks: w.locks, Exact: exact, layout: fl.layout, column: t.skyColumn, parts: w.parts}
	if exact {
		stage.parts = []Locks{w.locks}
	}
	s.found.Stages, s.found.Rise, s.lost = append(s.found.Stages, stage), max(s.found.Rise, t.moves.rise()), !t.bases.fits() || t.wrapsBury()
	fl.touch = func(at *site, f front) {
		role := s.role(at.sensor)
		s.found.touched[at.sensor.ID] = true
		stage.Goal = stage.Goal || role.Goal && w.locks.Has(role.After)
		if !exact {
			role.Opens.Things = 0 // no uses are counted
		}
		if !w.locks.Has(role.Opens) && s.CanOpen(at.sensor, w.locks) {
			s.enqueue(w.locks.With(role.Opens), entry{f, at.to.clip(f.region.patch), t.moves})
		}
		if to, leads := t.arrivalOf(at.sensor); leads && !at.launched {
			at.launched, s.lost = true, s.lost || t.isBuried(to)
			fl.arrive(to)
		}
	}
	if w.start {
		fl.begin()
	}
	for _, entry := range w.entries {
		fl.resume(t.moves.adopt(entry.front, entry.moves), entry.at)
	}
	fl.run(func() bool {
		s.found.Dies = s.found.Dies || fl.dies
		return s.enough()
	})
	s.found.Dies = s.found.Dies || fl.dies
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
