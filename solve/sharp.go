package solve

import (
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/search"
)

// beforeSharp is the work that a search gets before the sharp bound is asked, which costs about as much.
const beforeSharp = 200_000

// sharpen goes on with a level whose usual bound reaches a goal: a little more search, and then the sharp bound.
func (s *solver) sharpen(run *search.Search, budget workBudget) answer {
	a := s.resume(run, budget.share(8).atMost(beforeSharp))
	if a.verdict != Solved && s.refutesSharply(budget) {
		return answer{verdict: Impossible}
	}
	return a
}

// refutesSharply reports whether the sharp bound falls short of the goals. If it does, it is kept.
func (s *solver) refutesSharply(budget workBudget) bool {
	if !bound.Covers(s.game) {
		return false
	}
	reach, work := bound.Sharp(s.level, min(budget.left()*3/4, 1<<26)*boundRate, false)
	s.spend(work / boundRate)
	if reach == nil || reach.Finishes() {
		return false
	}
	s.whole = reach
	return true
}
