package solve

import (
	"slices"

	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

// easiest searches for routes with more and more slack. It returns the last, and what that one keeps to.
func (s *solver) easiest(best []platformer.Input, want demand, budget workBudget) ([]platformer.Input, demand) {
	// most is a slack that no route has been found for.
	for most := s.maxShift() + 1; want.slack+1 < most; {
		more := demand{min(2*want.slack+1, (want.slack+most)/2), want.avoid}
		if !s.allows(best, more.slack) {
			a := s.search(s.toGoal(s.start, more), budget.share(3))
			if a.verdict != Solved {
				most = more.slack
				continue
			}
			best = a.inputs
		}
		want = more
	}
	return best, want
}

// fastest shortens a route. It searches anew with less and less weight on the heuristic, and then
// from just before each place at which the best route so far loses time.
func (s *solver) fastest(best []platformer.Input, want demand, budget workBudget) []platformer.Input {
	shorten := func(from, weight int, budget workBudget, goOn bool) {
		task := s.toGoal(*s.play(best[:from]), want)
		task.Weight, task.Within = weight, len(best)-from
		for run := s.space.Start(task); ; run.Improve() {
			a := s.resume(run, budget)
			if a.verdict != Solved {
				return
			}
			if route := slices.Concat(best[:from], a.inputs); s.allows(route, want.slack) {
				best = route
			}
			if !goOn {
				return
			}
		}
	}
	for _, weight := range [...]int{96, 76, 68} {
		shorten(0, weight, budget.share(8), false)
	}
	// The first second starts from rest, and those searches have been over it.
	second := int(s.level.Tuning.Rate)
	for after := second; budget.left() > 0; {
		losses := s.losses(best, want, after)
		if len(losses) == 0 {
			break
		}
		// The best way through a hard place starts some way before it; how far is not known.
		here := budget.share(len(losses) + 1)
		shorten(max(losses[0]-2*second, 0), 72, here.share(2), true)
		shorten(max(losses[0]-second/2, 0), 68, here, true)
		after = losses[0] + second
	}
	shorten(0, 66, budget.share(2), true)
	return best
}

// losses returns the ticks, from a given one on and a second or more apart, on which
// a route starts to fall behind the heuristic's estimate.
func (s *solver) losses(route []platformer.Input, want demand, after int) (ticks []int) {
	state := s.start
	toGoal, estimates := s.toGoal(state, want).Heuristic, make([]heuristic.Cost, len(route))
	for tick, in := range route {
		s.space.Step(&state, in)
		estimates[tick], _ = toGoal.Field(s.level.LocksOf(&state)).At(move.Of(&state.Body).Pos)
	}
	s.spend(2 * len(route))
	second := int(s.level.Tuning.Rate)
	for tick, span := after, second/4; tick+span < len(route); tick++ {
		if gained := estimates[tick] - estimates[tick+span]; gained < heuristic.Cost(span)*heuristic.Tick*4/5 {
			ticks, tick = append(ticks, tick), tick+second
		}
	}
	return ticks
}
