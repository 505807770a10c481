package solve

import (
	"cmp"
	"slices"
	"sync"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
	"github.com/loikka/loikka/solve/internal/rooms"
	"github.com/loikka/loikka/solve/internal/search"
)

const (
	// quickSearch is the work that a search gets before the bound is asked. Most levels need no more.
	quickSearch = 60_000
	// boundRate is how many of the bound's steps count as one tick.
	boundRate = 16
	// slackWork is what the check of a whole route's slack may cost, however small the budget.
	slackWork = 250_000
)

// solver holds what the questions about one game share.
type solver struct {
	*meter
	game  *game.Game
	level *bound.Level
	space *search.Space
	rooms *rooms.Graph // of a world, once it is needed
	start game.State
	goals []fix.Box

	opts    Options
	aim     string // what stands in for the goals, if anything does
	earlier *game.Replay
	openers func() []named

	keyGates   uint64 // the gates that only keys open
	heuristics map[uint64]*heuristic.Heuristic
	whole      *bound.Reach // the whole bound from the start, once it is known
}

// newSolver returns a solver even with an error, which is then not steered.
func newSolver(g *game.Game, opts Options, m *meter) (*solver, error) {
	s := &solver{meter: m, game: g, level: bound.Of(g), start: g.Start(), opts: opts, earlier: opts.Earlier, heuristics: map[uint64]*heuristic.Heuristic{}}
	s.openers = sync.OnceValue(func() []named { return openersOf(g) })
	steering, err := opts.steering(g)
	if opts.From != nil && *opts.From != s.start {
		s.start, s.level = *opts.From, s.level.From(opts.From)
		s.level.Midway = !s.level.Start.Grounded || s.level.Start.Mode != move.Free || s.level.Start.Vel.Y < 0
	}
	if steering != nil && err == nil {
		s.level, s.aim = s.level.Steered(steering), opts.To
	}
	s.space = search.NewSpace(g, s.level)
	for _, spot := range s.space.Map.Sensors {
		if spot.Role.Goal {
			s.goals = append(s.goals, spot.Area)
		}
	}
	var others uint64
	for _, t := range s.level.Things.Things {
		if t.IsKey {
			s.keyGates |= t.Gate
		} else if t.Does == life.Opener {
			others |= t.Gate
		}
	}
	s.keyGates &^= others
	return s, err
}

// keysOf returns the gates of the keys that some buttons take.
func (s *solver) keysOf(inputs []platformer.Input) uint64 {
	return s.level.LocksOf(s.play(inputs)).Gates & s.keyGates
}

// demand is what a route must keep to on its way.
type demand struct {
	slack int
	avoid uint64 // gates that it must not open
}

// answer is what came of one question.
type answer struct {
	verdict Verdict
	inputs  []platformer.Input // to what was wanted, or else as near as it got

	cause    Cause // if undecided
	nearest  fix.Vec
	explored []int // cells of the heuristic's map
}

func finished(s *game.State) bool { return s.Outcome == game.Finished }

// toGoal returns the task of finishing the level from a state.
func (s *solver) toGoal(from game.State, want demand) search.Task {
	avoid := bound.Locks{Gates: want.avoid}
	if s.heuristics[want.avoid] == nil {
		toGoal := s.space.Map.To(s.goals, avoid)
		s.heuristics[want.avoid] = cmp.Or(toGoal.After(s.passed()), toGoal)
	}
	return search.Task{From: from, Heuristic: s.heuristics[want.avoid], Done: finished, Avoid: avoid, Slack: want.slack}
}

// decide says whether the level can be finished: by a route to try, a quick search, the bound, or a long search.
func (s *solver) decide(try []platformer.Input, budget workBudget) answer {
	if s.finishes(try, demand{}) {
		return answer{verdict: Solved, inputs: slices.Clone(try[:s.play(try).Moment.Tick])}
	}
	if s.isWorld() {
		return s.decideWorld(budget)
	}
	run := s.space.Start(s.toGoal(s.start, demand{}))
	if a := s.resume(run, budget.share(4).atMost(quickSearch)); a.verdict == Solved {
		return a
	}
	reach := s.bound(s.level, budget.share(2), (*bound.Reach).Finishes)
	if reach != nil && !reach.Finishes() {
		s.whole = reach
		return answer{verdict: Impossible}
	}
	if reach != nil {
		// The bound stopped at the first keys and switches with which it finishes. The heuristic may not have seen their use.
		task := run.Task
		task.Heuristic = task.Heuristic.After(reach.Stages[len(reach.Stages)-1].Locks)
		if task.Heuristic != nil {
			if a := s.search(task, budget.share(2)); a.verdict == Solved {
				return a
			}
		}
	}
	if a := s.sharpen(run, budget); a.verdict != Undecided {
		return a
	}
	return s.resume(run, budget)
}

func (s *solver) search(task search.Task, budget workBudget) answer {
	if s.goesByRooms(&task) {
		return s.finishJourney(s.newJourney(task), budget)
	}
	return s.resume(s.space.Start(task), budget)
}

// resume runs a search until it ends or the budget is empty.
func (s *solver) resume(run *search.Search, budget workBudget) answer {
	status, work := run.Run(0)
	s.spend(work)
	for status == search.Paused && budget.left() > 0 {
		run.SlackWork = budget.left()
		status, work = run.Run(min(budget.left(), reportEvery))
		s.spend(work)
	}
	a := answer{cause: BudgetSpent, explored: run.Explored}
	switch {
	case status == search.Found:
		// Nothing is called solved on the search's word.
		end, inputs := run.From, run.Route()
		for _, in := range inputs {
			s.space.Step(&end, in)
		}
		s.spend(len(inputs))
		if run.Done(&end) {
			return answer{verdict: Solved, inputs: inputs}
		}
		a.cause = Unrepeatable
	case status == search.Exhausted:
		a.cause = SearchSpent
	case status == search.Full:
		a.cause = MemorySpent
	case s.stopped:
		a.cause = Stopped
	}
	a.nearest, a.inputs = run.Nearest()
	return a
}

// bound returns the limit of the character's reach, or nil if it cannot be had.
func (s *solver) bound(lv *bound.Level, budget workBudget, enough func(*bound.Reach) bool) *bound.Reach {
	if !bound.Covers(s.game) {
		return nil
	}
	// This keeps the bound's memory within a few hundred megabytes, whatever the budget. A large world gets more.
	most := (1 << 26) * (1 + len(s.game.Level().Rooms())/(4*roomsPerBudget))
	find := func(lv *bound.Level, budget workBudget) *bound.Reach {
		reach, work := bound.Find(lv, min(budget.left(), most/boundRate)*boundRate, enough)
		s.spend(work / boundRate)
		return reach
	}
	if reach := find(lv, budget.atMost(budget.left()*3/4)); reach != nil {
		return reach
	}
	loose := *lv
	loose.Flies = true
	return find(&loose, budget)
}

// wholeReach returns the bound from the start, followed to its end, or nil.
func (s *solver) wholeReach(budget workBudget) *bound.Reach {
	if s.whole == nil {
		s.whole = s.bound(s.level, budget, nil)
	}
	return s.whole
}

// play returns the state after some buttons from the start.
func (s *solver) play(inputs []platformer.Input) *game.State {
	end := s.start
	for _, in := range inputs {
		s.space.Step(&end, in)
	}
	return &end
}

func (s *solver) finishes(inputs []platformer.Input, want demand) bool {
	end := s.play(inputs)
	return finished(end) && s.level.LocksOf(end).Gates&want.avoid == 0
}

// allows reports whether every jump of a route has that slack.
func (s *solver) allows(inputs []platformer.Input, slack int) bool {
	if slack == 0 {
		return true
	}
	r := s.space.Replay(s.start, inputs)
	r.Limit = max(s.budget, slackWork)
	return !slices.ContainsFunc(r.Jumps, func(j search.Jump) bool { return !r.Allows(j, slack) })
}
