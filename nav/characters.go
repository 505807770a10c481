package nav

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// This file is the targets that are other characters, and patrols.

// Chase sends the field's agents after a character. Call it whenever that has moved.
// If it is in the air they head for where it will land, or else for the ground below it.
func (f *Field) Chase(at world.Moment, chased *platformer.State) {
	if id, ok := f.locate(at, chased); ok {
		f.setTarget(f.targetAt(id))
	}
	f.chased = move.Of(chased).Box()
}

// Flee sends the field's agents to the nearest place that is some distance from a character, by a way
// that keeps clear of it. If there is none, they go as far from it as they can. Call it whenever that has moved.
func (f *Field) Flee(at world.Moment, threat *platformer.State, distance float64) {
	f.KeepDistance(at, threat, distance, fix.Max.Float())
}

// KeepDistance is [Field.Flee], and also brings the agents back when they are further
// from the character than far, as an archer might. Both distances are as the crow flies.
func (f *Field) KeepDistance(at world.Moment, other *platformer.State, near, far float64) {
	id, ok := f.locate(at, other)
	if !ok {
		return
	}
	t := target{set: true, feet: f.point, near: max(fix.From(near), 0) + f.g.cell.X/2} // the character may be that far from its node
	t.far = max(fix.From(far)-f.g.cell.X/2, t.near+f.g.cell.Span())
	if id != none {
		t.feet = f.g.nodes[id].feet
	}
	f.setTarget(t)
}

// Accompany makes the field's agents follow a character as a companion does. They head for where it last had a footing,
// so they do not leap when it leaps, and stop once they are within about that distance by their route. Call it whenever it has moved.
func (f *Field) Accompany(at world.Moment, leader *platformer.State, distance float64) {
	within := max(timeFor(max(fix.From(distance), 0), f.g.topSpeed), 1)
	if b := (body{State: *move.Of(leader)}); !b.supported() && f.wanted.within == within {
		return
	}
	if id, ok := f.locate(at, leader); ok {
		t := f.targetAt(id)
		t.within = within
		f.setTarget(t)
	}
}

// locate makes a character's place the field's point, and returns its node. If it is over a pit, ok is false: the last target is the best guess.
func (f *Field) locate(at world.Moment, s *platformer.State) (id nodeID, ok bool) {
	sim, wasMoving := f.planner.sim, f.moving
	sim.setWorld(actual, collide.Moment(at))
	sim.until, sim.cut = sim.steps+usualBudget/8, false
	b := body{State: *move.Of(s), tick: at.Tick}
	f.setPoint(b.Pos)
	f.moving = true
	if b.Placed && sim.land(&b) {
		id = sim.nodeNear(&b)
	}
	f.charge(int(b.ticks))
	if id != none {
		f.point = b.Pos
	} else {
		id = sim.nodeBelow(f.point)
	}
	return id, id != none || s.Grounded() || !f.wanted.set || !wasMoving
}

// patrolState is how far a patrol has got.
type patrolState struct {
	stop    int
	pause   int // in ticks
	waiting bool
	leaveAt int
}

// Patrol sends the field's agents to some points in turn, round and round, with a pause of some seconds at each.
// They go on together when the first has got there, and pass over a point that it cannot reach.
// A call with the same points changes only the pause, so a game can make it on every tick.
func (f *Field) Patrol(pause float64, stops ...geom.Vec) {
	if !slices.EqualFunc(f.stops, stops, func(a fix.Vec, b geom.Vec) bool { return a == fix.VecFrom(b) }) || len(stops) == 0 {
		f.Touch()
		for _, stop := range stops {
			f.stops = append(f.stops, fix.VecFrom(stop))
		}
		f.headFor(0)
	}
	f.patrol.pause = int(min(max(fix.From(pause*float64(f.g.second)).Floor(), 0), 1<<24))
}

func (f *Field) headFor(stop int) {
	if len(f.stops) > 0 {
		f.patrol = patrolState{stop: stop % len(f.stops), pause: f.patrol.pause}
		f.point, f.anchored = f.stops[f.patrol.stop], true
		f.anchor()
	}
}

// advancePatrol goes on to the next stop once an agent has paused at this one.
func (f *Field) advancePatrol(a *Agent, tick int) {
	switch p := &f.patrol; {
	case p.waiting && (tick >= p.leaveAt || tick < p.leaveAt-p.pause):
		f.headFor(p.stop + 1)
	case !p.waiting && (a.status == Arrived || a.status == Blocked || a.status == NoRoute && !f.Searching()):
		p.waiting, p.leaveAt = true, tick+p.pause
	}
}
