package mend

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// meter counts all the work of one call, and asks the solver for what the options demand.
type meter struct {
	opts            Options
	budget          int
	spent, reported int
	stopped         bool
}

func newMeter(opts Options) *meter {
	return &meter{opts: opts, budget: min(max(cmp.Or(opts.Budget, solve.DefaultBudget), 1), 1<<50)}
}

func (m *meter) spend(work int) {
	const reportEvery = 50_000
	m.spent += work
	if m.opts.Progress != nil && !m.stopped && m.spent-m.reported >= reportEvery {
		m.reported, m.stopped = m.spent, !m.opts.Progress(m.spent)
	}
}

// lasts reports whether work may go on, if it must end at that reading of the meter.
func (m *meter) lasts(end int) bool { return m.spent < end && !m.stopped }

func (m *meter) solve(g *game.Game, budget int, try []platformer.Input) *solve.Result {
	counted := 0
	r := solve.Level(g, solve.Options{
		Budget: max(budget, 1), Try: try, Slack: m.opts.Slack, Collect: m.opts.Collect, Traps: m.opts.NoTraps,
		Progress: func(work int) bool {
			m.spend(work - counted)
			counted = work
			return !m.stopped
		},
	})
	m.spend(r.Work - counted)
	return r
}

func (m *meter) isMet(r *solve.Result) bool {
	return r.Verdict == solve.Solved && m.provedTrap(r) == nil
}

func (m *meter) provedTrap(r *solve.Result) *solve.Trap {
	if i := slices.IndexFunc(r.Traps, func(t solve.Trap) bool { return t.Proved }); i >= 0 {
		return &r.Traps[i]
	}
	return nil
}
