package solve

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
	"github.com/loikka/loikka/solve/internal/search"
)

// tour is a route that is being built, a bonus at a time.
type tour struct {
	*solver
	want   demand
	weight int
	legs   []leg
	cause  Cause // why a bonus was last given up
}

// leg is the part of a tour that takes one bonus.
type leg struct {
	bonus  heuristic.Sensor
	inputs []platformer.Input
	end    game.State
}

func (t *tour) here() game.State {
	if len(t.legs) == 0 {
		return t.start
	}
	return t.legs[len(t.legs)-1].end
}

// run returns a route that takes as many of the bonuses as it can, and finishes; or nil.
//
// It goes on from one bonus to the next. When it cannot get to one, either that
// one is hard or an earlier leg has left it behind for good. It then goes back to
// before that leg and takes the hard one first, but only once for each bonus.
func (t *tour) run(bonuses []heuristic.Sensor, budget workBudget) []platformer.Input {
	retried := map[int]bool{}
	giveUp := func(b heuristic.Sensor) {
		bonuses = slices.DeleteFunc(slices.Clone(bonuses), func(other heuristic.Sensor) bool { return other.ID == b.ID })
	}
	for legBudget := budget.atMost(budget.left() * 7 / 8); ; {
		here := t.here()
		left := t.untaken(bonuses, &here)
		if len(left) > 0 && legBudget.left() > 0 {
			next, share := t.pick(left, &here), min(len(left)+1, 8)
			if t.extend(next, legBudget.share(share)) {
				continue
			}
			if retried[next.ID] || !t.backUp(next, legBudget.share(share)) {
				giveUp(next)
			}
			retried[next.ID] = true
			continue
		}
		task := t.toGoal(here, t.want)
		task.Weight = t.weight
		last := t.searchLeg(task, (*bound.Reach).Finishes, budget.share(2))
		if last.verdict == Solved {
			var route []platformer.Input
			for _, l := range t.legs {
				route = append(route, l.inputs...)
			}
			return append(route, last.inputs...)
		}
		if len(t.legs) == 0 || budget.left() < quickSearch/10 {
			return nil
		}
		giveUp(t.legs[len(t.legs)-1].bonus)
		t.legs = t.legs[:len(t.legs)-1]
	}
}

// pick returns the bonus whose side trip leaves the way to the goal first, or of those the nearest.
// But if that one seems to lie past a point of no return, it picks among those that would be left behind.
func (t *tour) pick(bonuses []heuristic.Sensor, from *game.State) (next heuristic.Sensor) {
	m, open := t.space.Map, t.level.LocksOf(from)
	before := m.Work
	out, home := m.From(move.Of(&from.Body).Pos, open), t.toGoal(*from, t.want).Heuristic.Field(open)
	score := func(b heuristic.Sensor) heuristic.Cost { return 9*out.Of(b.Area) - 8*home.Of(b.Area) }
	for tries := 0; tries < 3 && len(bonuses) > 0; tries++ {
		next = slices.MinFunc(bonuses, func(a, b heuristic.Sensor) int { return cmp.Compare(score(a), score(b)) })
		if len(bonuses) == 1 {
			break
		}
		onward := m.From(fix.VecFrom(next.Area.Float().Feet()), open)
		bonuses = slices.DeleteFunc(slices.Clone(bonuses), func(b heuristic.Sensor) bool { return onward.Of(b.Area)-out.Of(b.Area) < m.Detour()/2 })
	}
	t.spend(m.Work - before)
	return next
}

// searchLeg runs a search from where the tour is. If it is not quick, it first asks the bound whether it can succeed.
func (t *tour) searchLeg(task search.Task, succeeds func(*bound.Reach) bool, budget workBudget) answer {
	if t.goesByRooms(&task) {
		if a := t.newJourney(task).run(2, budget.share(2)); a.verdict == Solved {
			return a
		}
	}
	run := t.space.Start(task)
	a := t.resume(run, budget.share(2).atMost(quickSearch/2))
	if a.verdict != Solved {
		if reach := t.bound(t.level.From(&task.From), budget.share(2), succeeds); reach == nil || succeeds(reach) {
			a = t.resume(run, budget)
		} else {
			a.cause = SearchSpent
		}
	}
	if a.verdict != Solved {
		t.cause = a.cause
	}
	return a
}

// extend adds a leg that takes a bonus and ends where the body is safe.
func (t *tour) extend(bonus heuristic.Sensor, budget workBudget) bool {
	avoid, end := bound.Locks{Gates: t.want.avoid}, t.here()
	a := t.searchLeg(search.Task{
		From: end, Heuristic: t.space.Map.To([]fix.Box{bonus.Area}, avoid), Avoid: avoid, Slack: t.want.slack, Weight: t.weight,
		Done: func(s *game.State) bool {
			return s.Outcome == game.Playing && search.HasFoothold(move.Of(&s.Body)) && t.taken(s, bonus) && t.space.CanGoOn(s)
		},
		Flag: func(s *game.State) bool { return t.taken(s, bonus) },
	}, func(r *bound.Reach) bool { return r.Touches(bonus.ID) }, budget)
	if a.verdict != Solved {
		return false
	}
	for _, in := range a.inputs {
		t.space.Step(&end, in)
	}
	t.legs = append(t.legs, leg{bonus, a.inputs, end})
	return true
}

// backUp takes a bonus from further and further back in the tour, and drops the legs after that point.
func (t *tour) backUp(bonus heuristic.Sensor, budget workBudget) bool {
	legs := t.legs
	for back := 1; len(t.legs) > 0; back *= 2 {
		t.legs = slices.Clip(legs[:max(len(legs)-back, 0)])
		if t.extend(bonus, budget.share(2)) {
			return true
		}
	}
	t.legs = legs
	return false
}
