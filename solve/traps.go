package solve

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
	"github.com/loikka/loikka/solve/internal/search"
)

// Trap is a place that a player can reach, and then neither finish from nor die in.
type Trap struct {
	At   geom.Vec  // where the body stands in it
	Area geom.Rect // holds the places in it where the body can stand
	// Inputs leads there from the start. It is nil if only the bound gets there.
	Inputs []platformer.Input
	// Proved is set if Inputs leads there and the bound shows that there is no way out.
	// Otherwise one of the two is undecided.
	Proved bool
}

// floorKey is a short stretch of floor, while certain gates are open.
type floorKey struct {
	x, y     fix.Num // on a platform that moves, in its own frame
	platform int
	open     uint64
	locks    uint64 // see bound.Locks.Things
	terrain  uint64 // see life.Level.Terrain
	// late is set once each path that runs only once has ended, if it was started. A body that is stuck before then still is.
	late bool
}

// sample is a state in which the body is at rest on a stretch of floor, or nearly.
type sample struct {
	state  game.State
	route  search.NodeID
	played bool // the route leads there; else the body was just put there
	status status
}

func (s *sample) feet() fix.Vec { return move.Of(&s.state.Body).Pos }

type status uint8

const (
	unknown status = iota
	escapes        // by finishing or dying
	trapped
)

// sampleCost is what it costs to keep a sample, so that the budget bounds memory.
const sampleCost = 16

// trapFinder sorts the places where a player can stand into those with a way out and those without.
type trapFinder struct {
	*solver
	resolution fix.Vec
	once       []*collide.Collider // those whose paths run once
	flood      *search.Search
	samples    []*sample
	byFloor    map[floorKey]*sample
	traps      []Trap
}

// traps returns the level's traps, and whether there are no others.
func (s *solver) traps(budget workBudget) (_ []Trap, noOthers bool) {
	tu, cell := s.level.Tuning, s.level.World.Grid.CellSize()
	// A stretch of floor is no wider than the body, so that no wall can run through one.
	t := &trapFinder{solver: s, byFloor: map[floorKey]*sample{}, resolution: fix.Vec{X: min(cell.X, 2*tu.Half), Y: max(min(cell.Y, tu.Height)/2, 1)}}
	t.once = slices.DeleteFunc(slices.Clone(s.level.World.Shapes()), func(c *collide.Collider) bool { return c.Motion == nil || c.Motion.Period != 0 })
	reach := s.wholeReach(budget.share(4))
	t.explore(budget.share(3))
	played := len(t.samples)
	complete := reach != nil && t.fillIn(reach, budget.share(3)) && !t.phasesDiffer() && t.isStaged()

	// Near the goal first: then each search need only get to a floor that is known to have a way out.
	toGoal, costs := s.toGoal(s.start, demand{}).Heuristic, map[*sample]heuristic.Cost{}
	for _, at := range t.samples {
		costs[at], _ = toGoal.Field(t.level.LocksOf(&at.state)).At(at.feet())
	}
	for _, samples := range [...][]*sample{t.samples[:played], t.samples[played:]} {
		for _, at := range slices.SortedStableFunc(slices.Values(samples), func(a, b *sample) int { return cmp.Compare(costs[a], costs[b]) }) {
			if at.status == unknown && budget.left() > 0 {
				t.classify(at, budget)
			}
		}
	}
	// What was only suspected in a place may have been proved there since.
	traps := slices.DeleteFunc(slices.Clone(t.traps), func(trap Trap) bool {
		return !trap.Proved && slices.ContainsFunc(t.traps, func(other Trap) bool { return other.Proved && other.Area.Union(trap.Area) == other.Area })
	})
	return traps, complete && !slices.ContainsFunc(t.samples, func(at *sample) bool { return at.status == unknown })
}

// phasesDiffer reports whether a switch sets one cycle going against another, so that a way out may depend on when it was hit.
func (t *trapFinder) phasesDiffer() bool {
	starts := map[int]bool{}
	for _, c := range t.level.World.Shapes() {
		if c.Blink.On != c.Blink.Period {
			starts[0] = true
		}
		if c.Motion != nil && c.Motion.Period > 1 {
			starts[c.Motion.Switch] = true
		}
	}
	return len(starts) > 1
}

// isStaged reports whether the locks that are open say all that play has changed in the level.
func (t *trapFinder) isStaged() bool {
	things := t.level.Things
	return powersCommute(things) && len(things.Locks) <= 64 && !slices.ContainsFunc(things.Things, func(thing life.Thing) bool {
		return thing.Bit > life.LockBits && thing.Power == 0 || thing.Toggle || thing.Does == life.Teleporter
	})
}

// powersCommute reports whether the gates of the powers that are held say what the player's feel is, whatever their order.
func powersCommute(things *life.Level) bool {
	for _, feel := range things.Feels {
		for i, first := range feel.After {
			for j, second := range feel.After[:i] {
				if things.Feels[first].After[j] != things.Feels[second].After[i] || things.Powers[i] == things.Powers[j] {
					return false
				}
			}
		}
	}
	return true
}

// ticksLeft returns how long it is until each path that runs once has ended, if it has been started.
func (t *trapFinder) ticksLeft(s *game.State) (ticks int) {
	for _, c := range t.once {
		ticks = max(ticks, c.Motion.TicksLeft((*collide.Moment)(&s.Moment)))
	}
	return ticks
}

// floorKeyOf returns the stretch that a state's feet are on, which is of that platform if it is not nil.
func (t *trapFinder) floorKeyOf(s *game.State, platform *collide.Collider) floorKey {
	feet, key := move.Of(&s.Body).Pos.Sub(t.level.World.Grid.Bounds().Min), floorKey{open: s.Moment.Open, late: t.ticksLeft(s) == 0}
	_, now := life.In(s)
	key.locks, key.terrain = t.level.LocksOf(s).Things, t.level.Things.Terrain(now)
	if at := (*collide.Moment)(&s.Moment); platform != nil && !platform.Motion.Parked(at) {
		feet, key.platform = feet.Sub(platform.Offset(at, at.Tick)), platform.Serial
	}
	key.x, key.y = feet.X/t.resolution.X, (feet.Y+t.resolution.Y/2)/t.resolution.Y
	return key
}

// standing returns the stretch of floor that a state stands on.
func (t *trapFinder) standing(s *game.State) (_ floorKey, ok bool) {
	b := move.Of(&s.Body)
	if s.Outcome != game.Playing || !b.Grounded || b.Mode != move.Free && b.Mode != move.Swimming || b.Vel.Y < 0 {
		return floorKey{}, false
	}
	if t.level.World.Moving {
		if floor := t.space.SceneOf(s).Cast(b.Box(), fix.Y, collide.Seam).Piece; floor != nil {
			return t.floorKeyOf(s, floor.Of), true
		}
	}
	return t.floorKeyOf(s, nil), true
}

// fallsOnSpring reports whether a body is about to be thrown. The bound can start from there, as from a floor.
func (t *trapFinder) fallsOnSpring(s *game.State) (throws bool) {
	if b := move.Of(&s.Body); s.Outcome == game.Playing && b.Vel.Y >= 0 && b.Mode == move.Free {
		t.space.SceneOf(s).Overlapping(b.Box(), collide.Zones, func(c *collide.Collider, _ fix.Vec) { throws = throws || t.level.Tuning.Throws(c.Tag) })
	}
	return throws
}

// sampleAt returns what is known of the stretch of floor that a state stands on, or nil.
func (t *trapFinder) sampleAt(s *game.State) *sample {
	if at, ok := t.standing(s); ok {
		return t.byFloor[at]
	}
	return nil
}

func (t *trapFinder) add(at floorKey, s *sample) {
	t.byFloor[at], t.samples = s, append(t.samples, s)
	t.spend(sampleCost)
}

// explore floods the level from its start, until that finds nothing new, and keeps the slowest state seen on each stretch of floor.
func (t *trapFinder) explore(budget workBudget) {
	t.flood = t.space.Start(search.Task{
		From: t.start, Heuristic: t.space.Map.To(nil, bound.Locks{}), Done: func(*game.State) bool { return false },
		Visit: func(s *game.State, route search.NodeID) {
			at, ok := t.standing(s)
			switch known := t.byFloor[at]; {
			case !ok:
			case known == nil:
				t.add(at, &sample{state: *s, route: route, played: true})
			case move.Of(&s.Body).Vel.X.Abs() < move.Of(&known.state.Body).Vel.X.Abs():
				known.state, known.route = *s, route
			}
		},
	})
	for work, found := quickSearch, -1; budget.left() > 0 && found < len(t.samples); work += work / 2 {
		found = len(t.samples)
		t.resume(t.flood, budget.atMost(work))
	}
}

// fillIn puts a body on each stretch of floor that the bound reaches and the flood has not. It reports whether that was all of them.
func (t *trapFinder) fillIn(reach *bound.Reach, budget workBudget) (complete bool) {
	complete = true
	fill := func(stage *bound.Stage, floor fix.Box, platform *collide.Collider) {
		s := t.lateIn(stage)
		if platform != nil {
			floor = floor.Add(platform.Offset((*collide.Moment)(&s.Moment), s.Moment.Tick))
		}
		for x := floor.Min.X; complete && x < floor.Max.X+t.resolution.X; x += t.resolution.X {
			move.Of(&s.Body).Pos = fix.Vec{X: min(x, floor.Max.X), Y: floor.Min.Y}
			if at := t.floorKeyOf(&s, platform); t.byFloor[at] == nil {
				t.add(at, &sample{state: s})
			}
			complete = stage.Exact && budget.left() > 0
		}
	}
	reach.EachFloor(func(stage *bound.Stage, floor fix.Box, reached bool) {
		if reached {
			fill(stage, floor, nil)
		}
	})
	for _, stage := range reach.Stages {
		for _, c := range stage.Rides {
			inset := t.level.Tuning.Half - 1
			fill(stage, fix.Box{Min: c.Box.Min.Sub(fix.Vec{X: inset}), Max: fix.Vec{X: c.Box.Max.X + inset, Y: c.Box.Min.Y}}, c)
		}
	}
	return complete
}

// lateIn returns a state in which the locks of a stage are open, and all that they set going once has ended.
func (t *trapFinder) lateIn(stage *bound.Stage) game.State {
	s := t.start
	s.Moment.Open, s.Moment.Tick = stage.Locks.Gates, 1
	for n := range s.Moment.Switches {
		if stage.Locks.HasSwitch(n + 1) {
			s.Moment.Hit(n + 1)
		}
	}
	s.Moment.Tick += t.ticksLeft(&s)
	_, now := life.In(&s)
	now.Overlay.Bits[0] = stage.Locks.Things
	things := t.level.Things
	for _, thing := range things.Things {
		switch {
		case thing.Gate&stage.Locks.Gates == 0:
		case thing.Power > 0:
			now.Feel = things.Feels[now.Feel].After[thing.Power-1]
		case thing.Uses > 0 && things.Uses(thing.Gate, now.Overlay.Has) == 0:
			s.Moment.Open &^= thing.Gate
		}
	}
	return s
}

// classify looks for a way out of one sample: by a quick search, the bound, and a longer search.
func (t *trapFinder) classify(from *sample, budget workBudget) {
	var inside []*sample
	task := t.toGoal(from.state, demand{})
	task.Done = func(s *game.State) bool {
		at := t.sampleAt(s)
		return s.Outcome != game.Playing || at != nil && at.status == escapes && t.ticksLeft(s) == 0
	}
	task.Visit = func(s *game.State, _ search.NodeID) {
		if at := t.sampleAt(s); at != nil {
			inside = append(inside, at)
		}
	}
	run := t.space.Start(task)
	a := t.resume(run, budget.atMost(quickSearch/4))
	if a.verdict != Solved {
		if reach := t.closedReach(&from.state, budget.share(4)); reach != nil {
			// All that the bound reaches from here is as closed as this is.
			inside = slices.DeleteFunc(slices.Clone(t.samples), func(at *sample) bool {
				return !reach.Holds(at.feet(), t.level.LocksOf(&at.state)) || t.ticksLeft(&at.state) > t.ticksLeft(&from.state)
			})
			t.report(from, inside, true, budget)
			return
		}
		a = t.resume(run, budget.share(4))
	}
	switch {
	case a.verdict == Solved:
		from.status = escapes
	case a.cause == SearchSpent || budget.left() > quickSearch: // else it has not had a fair try
		t.report(from, inside, false, budget)
	}
}

// closedReach returns the bound from a state at rest, if that neither finishes nor dies.
func (t *trapFinder) closedReach(from *game.State, budget workBudget) *bound.Reach {
	isOpen := func(r *bound.Reach) bool { return r.Dies || r.Finishes() }
	if reach := t.bound(t.level.From(from), budget, isOpen); reach != nil && !isOpen(reach) {
		return reach
	}
	return nil
}

// report adds a trap, or adds to the one that has been reported in the same place.
func (t *trapFinder) report(from *sample, inside []*sample, closed bool, budget workBudget) {
	trap := Trap{At: from.state.Body.Position(), Area: from.state.Body.Bounds(), Proved: closed}
	for _, at := range append(inside, from) {
		if at.status != escapes {
			at.status, trap.Area = trapped, trap.Area.Union(at.state.Body.Bounds())
		}
	}
	same := func(known Trap) bool { return (known.Proved || !closed) && known.Area.Overlaps(trap.Area) }
	if i := slices.IndexFunc(t.traps, same); i >= 0 && (t.traps[i].Proved == closed || !from.played) {
		t.traps[i].Area = t.traps[i].Area.Union(trap.Area)
		return
	}
	if from.played {
		trap.Inputs = t.flood.Follow(from.route)
	} else {
		t.findWayIn(&trap, from, budget)
	}
	t.traps = append(t.traps, trap)
}

// findWayIn searches for buttons that lead into a trap that the flood has missed.
func (t *trapFinder) findWayIn(trap *Trap, from *sample, budget workBudget) {
	area := fix.BoxFrom(trap.Area).Swept(fix.Vec{Y: -t.level.Tuning.Height}) // a spring keeps it off the floor
	var wait []platformer.Input
	a := t.search(search.Task{
		From: t.start, Heuristic: t.space.Map.To([]fix.Box{area}, bound.Locks{}),
		Done: func(s *game.State) bool {
			if _, stands := t.standing(s); !area.Overlaps(move.Of(&s.Body).Box()) || !stands && !t.fallsOnSpring(s) {
				return false
			}
			late := *s
			if left := t.ticksLeft(s); left > 0 && s.Moment.Open == from.state.Moment.Open && left < budget.left() {
				for range left {
					t.space.Step(&late, platformer.Input{})
				}
				t.spend(left)
			}
			wait = make([]platformer.Input, late.Moment.Tick-s.Moment.Tick)
			at := t.sampleAt(&late)
			return at != nil && at.status == trapped || late.Moment.Open == from.state.Moment.Open && t.fallsOnSpring(&late)
		},
	}, budget.share(4))
	trap.Proved = trap.Proved && a.verdict == Solved
	if a.verdict == Solved {
		trap.Inputs = slices.Concat(a.inputs, wait)
		end := t.play(trap.Inputs)
		trap.At, trap.Proved = end.Body.Position(), trap.Proved && t.closedReach(end, budget.share(4)) != nil
	}
}
