package solve

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
)

// Keys is the keys that a route takes. Keys of one name count once, and switches not at all.
type Keys struct {
	Names  []string // sorted
	Proved bool     // no route can take fewer; otherwise that is undecided
}

func (s *solver) keyNames(keys uint64) (names []string) {
	for i, t := range s.game.Level().Things {
		if t.Is == level.Key && s.level.Things.Things[i].Gate&keys != 0 {
			names = append(names, t.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// fewestKeys returns a route with as few keys as it can find, and a number that no route can go below.
func (s *solver) fewestKeys(best []platformer.Input, budget workBudget) (_ []platformer.Input, least int) {
	try := func(keys uint64, budget workBudget) bool {
		a := s.search(s.toGoal(s.start, demand{avoid: s.keyGates &^ keys}), budget)
		if a.verdict == Solved {
			best = a.inputs
		}
		return a.verdict == Solved
	}
	if s.keysOf(best) == 0 {
		return best, 0
	}

	sets, least, complete := s.keySets(budget.share(2))
	for i, keys := range sets {
		if bits.OnesCount64(keys) >= bits.OnesCount64(s.keysOf(best)) || try(keys, budget.share(min(len(sets)-i+1, 4))) {
			break
		}
	}
	// Without the whole list, all that is left is to leave out one key after another.
	needed := 0
	for untried := s.keysOf(best); !complete && untried != 0; untried &= untried - 1 {
		key, share := untried&-untried, budget.share(bits.OnesCount64(untried))
		if s.keysOf(best)&key == 0 {
			continue
		}
		if s.needsKey(key, share.share(2)) {
			needed++
		} else {
			try(s.keysOf(best)&^key, share)
		}
	}
	return best, max(least, needed)
}

// needsKey reports whether the bound falls short of the goal if it must not touch a key.
func (s *solver) needsKey(key uint64, budget workBudget) bool {
	reach := s.bound(s.level.Without(key), budget, (*bound.Reach).Finishes)
	return reach != nil && !reach.Finishes()
}

// keySets returns the sets of keys with which the bound reaches a goal, the smallest
// first, and a size that no such set is below. complete is false if there may be others.
func (s *solver) keySets(budget workBudget) (sets []uint64, least int, complete bool) {
	reach := s.wholeReach(budget)
	if reach == nil {
		return nil, 0, false
	}
	least, complete = bits.OnesCount64(s.keyGates), true
	for _, stage := range reach.Stages {
		if !stage.Goal {
			continue
		}
		if keys := stage.Locks.Gates & s.keyGates; stage.Exact && !slices.Contains(sets, keys) {
			sets = append(sets, keys)
		}
		least, complete = min(least, stage.Fewest(bound.Locks{Gates: s.keyGates})), complete && stage.Exact
	}
	slices.SortStableFunc(sets, func(a, b uint64) int { return cmp.Compare(bits.OnesCount64(a), bits.OnesCount64(b)) })
	return sets, least, complete
}
