package solve

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

// Bonuses says which of a level's bonuses a route takes on its way to the goal.
type Bonuses struct {
	Total  int
	Missed []Missed // in the level's order
}

// Missed is a bonus that a route does not take.
type Missed struct {
	Thing int // its index in the level
	Box   geom.Rect
	// Proved is set if no route can take it and then finish. Otherwise that is undecided.
	Proved bool
}

func (b *Bonuses) proved() int {
	return len(slices.DeleteFunc(slices.Clone(b.Missed), func(m Missed) bool { return !m.Proved }))
}

// collect looks for a route that takes every bonus, and says which it does not.
func (r *Result) collect(want demand, opts Options) {
	s, budget := r.solver, r.solver.newBudget(opts.Budget)
	all := slices.DeleteFunc(slices.Clone(s.space.Map.Sensors), func(spot heuristic.Sensor) bool {
		return spot.ID < 1 || spot.ID > len(s.game.Level().Things) || s.game.Level().Things[spot.ID-1].Is != level.Bonus
	})
	all = slices.CompactFunc(all, func(a, b heuristic.Sensor) bool { return a.ID == b.ID }) // a shape may have many pieces
	missedBy := func(route []platformer.Input) []heuristic.Sensor { return s.untaken(all, s.play(route)) }
	cause, loose := BudgetSpent, s.allows(r.Inputs, want.slack)
	consider := func(route []platformer.Input) {
		if s.finishes(route, demand{}) && s.allows(route, want.slack) && (!loose || len(missedBy(route)) < len(missedBy(r.Inputs))) {
			r.Inputs, loose = slices.Clone(route[:s.play(route).Moment.Tick]), true
		}
	}
	consider(opts.Try)

	var reach *bound.Reach
	if len(missedBy(r.Inputs)) > 0 {
		reach = s.wholeReach(budget.share(4))
	}
	beyond := func(b heuristic.Sensor) bool { return reach != nil && !reach.Touches(b.ID) }
	wanted := slices.DeleteFunc(slices.Clone(all), beyond)
	for _, avoid := range slices.Compact([]uint64{want.avoid, 0}) {
		if !loose || len(s.untaken(wanted, s.play(r.Inputs))) > 0 {
			t := &tour{solver: s, want: demand{want.slack, avoid}, cause: BudgetSpent}
			if opts.Fastest {
				t.weight = 80
			}
			consider(t.run(wanted, budget.atMost(budget.left()*3/4)))
			cause = t.cause
		}
	}

	r.Bonuses = &Bonuses{Total: len(all)}
	for _, b := range missedBy(r.Inputs) {
		r.Bonuses.Missed = append(r.Bonuses.Missed, Missed{b.ID - 1, s.game.Level().Things[b.ID-1].Bounds(), beyond(b) || s.isDeadEnd(b, budget.share(2))})
	}
	if !loose {
		r.lacksSlack = want.slack
	}
	switch {
	case r.Bonuses.proved() > 0:
		r.Verdict = Impossible
	case len(r.Bonuses.Missed) > 0 || !loose:
		r.Verdict, r.Cause = Undecided, cause
	}
}

// untaken returns those of the bonuses that have not been taken in a state.
func (s *solver) untaken(bonuses []heuristic.Sensor, state *game.State) []heuristic.Sensor {
	return slices.DeleteFunc(slices.Clone(bonuses), func(b heuristic.Sensor) bool { return s.taken(state, b) })
}

// taken reports whether a bonus has been taken: it is gone at a moment when nothing else hides it.
func (s *solver) taken(state *game.State, bonus heuristic.Sensor) bool {
	if bonus.Gate|bonus.While != 0 || bonus.Blink.Period != 0 {
		shown := *state
		shown.Moment.Open, shown.Moment.Tick = bonus.While, bonus.Blink.Period-bonus.Blink.Phase%max(bonus.Blink.Period, 1)
		state = &shown
	}
	_, present := s.game.Where(state, bonus.ID-1)
	return !present
}

// isDeadEnd reports whether the bound shows that no route takes a bonus and then finishes.
func (s *solver) isDeadEnd(bonus heuristic.Sensor, budget workBudget) bool {
	flagged := *s.level
	flagged.Role = func(c *collide.Collider) bound.Role {
		role := s.level.Role(c)
		role.Opens.Flag = c.ID == bonus.ID
		return role
	}
	finishesWithIt := func(r *bound.Reach) bool {
		return slices.ContainsFunc(r.Stages, func(stage *bound.Stage) bool { return stage.Goal && stage.Locks.Flag })
	}
	reach := s.bound(&flagged, budget, finishesWithIt)
	return reach != nil && !finishesWithIt(reach)
}
