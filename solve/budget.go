package solve

import "math"

// meter counts all the work of one call, and reports it.
type meter struct {
	budget          int // of each question
	spent, reported int
	progress        func(work int) bool
	stopped         bool
}

// reportEvery is the work between two calls of Options.Progress: a few hundredths of a second.
const reportEvery = 50_000

// workBudget is the work that one question, or a part of one, may still do.
type workBudget struct {
	*meter
	end int // the meter's reading at which it is empty
}

func (m *meter) newBudget(work int) workBudget {
	return workBudget{m, m.spent + min(work, math.MaxInt-m.spent)}
}

func (b workBudget) left() int {
	if b.stopped {
		return 0
	}
	return max(b.end-b.spent, 0)
}

// share returns a budget for one of that many equal parts of what is left.
// What is spent from it is spent from b too.
func (b workBudget) share(parts int) workBudget { return b.atMost(b.left() / parts) }

func (b workBudget) atMost(work int) workBudget { return b.newBudget(min(work, b.left())) }

func (m *meter) spend(work int) {
	m.spent += work
	if m.progress != nil && !m.stopped && m.spent-m.reported >= reportEvery {
		m.reported, m.stopped = m.spent, !m.progress(m.spent)
	}
}
