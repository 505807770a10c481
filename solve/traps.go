package solve

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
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

// spot is a short stretch of floor, while certain gates are open.
type spot struct {
	x, y fix.Num
	open uint64
}

// stand is a state in which the body is at rest on a spot, or nearly.
type stand struct {
	state  game.State
	route  search.Trail
	played bool // the route leads there; else the body was just put there
	fate   fate
}

func (s *stand) feet() fix.Vec { return move.Of(&s.state.Body).Pos }

type fate uint8

const (
	unknown fate = iota
	escapes      // by finishing or dying
	trapped
)

// standCost is what it costs to keep a stand, so that the budget bounds memory.
const standCost = 16

// trapper sorts the places where a player can stand into those with a way out and those without.
type trapper struct {
	*solver
	grain  fix.Vec
	flood  *search.Search
	stands []*stand
	bySpot map[spot]*stand
	traps  []Trap
}

// traps returns the level's traps, and whether there are no others.
func (s *solver) traps(funds account) (_ []Trap, noOthers bool) {
	tu, cell := s.level.Tuning, s.level.World.Grid.CellSize()
	// A spot is no wider than the body, so that no wall can run through one.
	t := &trapper{solver: s, bySpot: map[spot]*stand{}, grain: fix.Vec{X: min(cell.X, 2*tu.Half), Y: max(min(cell.Y, tu.Height)/2, 1)}}
	reach := s.wholeReach(funds.share(4))
	t.explore(funds.share(3))
	played := len(t.stands)
	complete := reach != nil && t.fillIn(reach, funds.share(3))

	// Near the goal first: then each search need only get to a spot that is known to have a way out.
	toGoal, costs := s.toGoal(s.game.Start(), demand{}).Guide, map[*stand]heuristic.Cost{}
	for _, at := range t.stands {
		costs[at], _ = toGoal.Field(locksOf(&at.state)).At(at.feet())
	}
	for _, stands := range [...][]*stand{t.stands[:played], t.stands[played:]} {
		for _, at := range slices.SortedStableFunc(slices.Values(stands), func(a, b *stand) int { return cmp.Compare(costs[a], costs[b]) }) {
			if at.fate == unknown && funds.left() > 0 {
				t.judge(at, funds)
			}
		}
	}
	return t.traps, complete && !slices.ContainsFunc(t.stands, func(at *stand) bool { return at.fate == unknown })
}

func (t *trapper) spotOf(feet fix.Vec, open uint64) spot {
	corner := t.level.World.Grid.Bounds().Min
	return spot{(feet.X - corner.X) / t.grain.X, (feet.Y - corner.Y + t.grain.Y/2) / t.grain.Y, open}
}

// standing returns the spot that a state stands on, if it is on a floor that stays put.
func (t *trapper) standing(s *game.State) (_ spot, ok bool) {
	b := move.Of(&s.Body)
	if s.Outcome != game.Playing || !b.Grounded || b.Mode != move.Free && b.Mode != move.Swimming || b.Vel.Y < 0 {
		return spot{}, false
	}
	if t.level.World.Moving {
		scene := collide.Scene{World: t.level.World, Moment: (*collide.Moment)(&s.Moment), Ignore: t.level.Tuning.Ignore}
		if floor := scene.Cast(b.Box(), fix.Y, collide.Seam).Piece; floor != nil && floor.Of.Motion != nil {
			return spot{}, false
		}
	}
	return t.spotOf(b.Pos, s.Moment.Open), true
}

// standAt returns what is known of the spot that a state stands on, or nil.
func (t *trapper) standAt(s *game.State) *stand {
	if at, ok := t.standing(s); ok {
		return t.bySpot[at]
	}
	return nil
}

func (t *trapper) add(at spot, s *stand) {
	t.bySpot[at], t.stands = s, append(t.stands, s)
	t.spend(standCost)
}

// explore floods the level from its start, until that finds nothing new, and keeps the slowest state seen on each spot.
func (t *trapper) explore(funds account) {
	t.flood = t.space.Start(search.Task{
		From: t.game.Start(), Guide: t.space.Map.To(nil, bound.Locks{}), Done: func(*game.State) bool { return false },
		Visit: func(s *game.State, route search.Trail) {
			at, ok := t.standing(s)
			switch known := t.bySpot[at]; {
			case !ok:
			case known == nil:
				t.add(at, &stand{state: *s, route: route, played: true})
			case move.Of(&s.Body).Vel.X.Abs() < move.Of(&known.state.Body).Vel.X.Abs():
				known.state, known.route = *s, route
			}
		},
	})
	for work, found := quickSearch, -1; funds.left() > 0 && found < len(t.stands); work += work / 2 {
		found = len(t.stands)
		t.resume(t.flood, funds.atMost(work))
	}
}

// fillIn puts a body on each spot that the bound reaches and the flood has not. It reports whether that was all of them.
func (t *trapper) fillIn(reach *bound.Reach, funds account) (complete bool) {
	complete = true
	reach.EachFloor(func(stage *bound.Stage, floor fix.Box, reached bool) {
		for x := floor.Min.X; reached && complete && x < floor.Max.X+t.grain.X; x += t.grain.X {
			feet := fix.Vec{X: min(x, floor.Max.X), Y: floor.Min.Y}
			if at := t.spotOf(feet, stage.Locks.Gates); t.bySpot[at] == nil {
				s := t.game.Start()
				move.Of(&s.Body).Pos, s.Moment.Open = feet, stage.Locks.Gates
				for n := range s.Moment.Switches {
					if stage.Locks.HasSwitch(n + 1) {
						s.Moment.Hit(n + 1)
					}
				}
				t.add(at, &stand{state: s})
			}
			complete = stage.Exact && funds.left() > 0
		}
	})
	return complete
}

// judge looks for a way out of one stand: by a quick search, the bound, and a longer search.
func (t *trapper) judge(from *stand, funds account) {
	var inside []*stand
	task := t.toGoal(from.state, demand{})
	task.Done = func(s *game.State) bool {
		at := t.standAt(s)
		return s.Outcome != game.Playing || at != nil && at.fate == escapes
	}
	task.Visit = func(s *game.State, _ search.Trail) {
		if at := t.standAt(s); at != nil {
			inside = append(inside, at)
		}
	}
	run := t.space.Start(task)
	a := t.resume(run, funds.atMost(quickSearch/4))
	if a.verdict != Solved {
		if reach := t.closedReach(&from.state, funds.share(4)); reach != nil {
			// All that the bound reaches from here is as closed as this is.
			inside = slices.DeleteFunc(slices.Clone(t.stands), func(at *stand) bool { return !reach.Holds(at.feet(), locksOf(&at.state)) })
			t.report(from, inside, true, funds)
			return
		}
		a = t.resume(run, funds.share(4))
	}
	switch {
	case a.verdict == Solved:
		from.fate = escapes
	case a.cause == SearchSpent || funds.left() > quickSearch: // else it has not had a fair try
		t.report(from, inside, false, funds)
	}
}

// closedReach returns the bound from a state at rest, if that neither finishes nor dies.
func (t *trapper) closedReach(from *game.State, funds account) *bound.Reach {
	isOpen := func(r *bound.Reach) bool { return r.Dies || r.Finishes() }
	if reach := t.bound(t.levelFrom(from), funds, isOpen); reach != nil && !isOpen(reach) {
		return reach
	}
	return nil
}

// report adds a trap, or adds to the one that has been reported in the same place.
func (t *trapper) report(from *stand, inside []*stand, closed bool, funds account) {
	trap := Trap{At: from.state.Body.Position(), Area: from.state.Body.Bounds(), Proved: closed}
	for _, at := range append(inside, from) {
		if at.fate != escapes {
			at.fate, trap.Area = trapped, trap.Area.Union(at.state.Body.Bounds())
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
		t.findWayIn(&trap, funds)
	}
	t.traps = append(t.traps, trap)
}

// findWayIn searches for buttons that lead into a trap that the flood has missed.
func (t *trapper) findWayIn(trap *Trap, funds account) {
	a := t.search(search.Task{
		From: t.game.Start(), Guide: t.space.Map.To([]fix.Box{fix.BoxFrom(trap.Area)}, bound.Locks{}),
		Done: func(s *game.State) bool {
			at := t.standAt(s)
			return at != nil && at.fate == trapped && trap.Area.Overlaps(s.Body.Bounds())
		},
	}, funds.share(4))
	if trap.Proved = trap.Proved && a.verdict == Solved; a.verdict == Solved {
		end := t.play(a.inputs)
		trap.At, trap.Inputs, trap.Proved = end.Body.Position(), a.inputs, trap.Proved && t.closedReach(end, funds.share(4)) != nil
	}
}
