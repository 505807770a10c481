// Package solve says whether a level can be finished, how hard it is, and where
// a player can get stuck.
//
// It has two halves. A search tries buttons on the real step; only it can say
// [Solved], and then it gives the buttons. A generous bound on all that the
// character could do is the other; only it can say [Impossible]. If neither
// succeeds within the budget, the verdict is [Undecided].
//
// A world is planned over its rooms, and searched one leg at a time. The route is still one run.
//
// A verdict is about one life, from the level's start or from [Options.From]. The budget counts work and
// not time, so a result is the same on every run and every platform. Any number
// of goroutines may solve at once, the same game or different ones.
//
// A game's own moves, rules and scripts ([game.Own]) take part in the search. A rule or a script that
// also has a method Inputs() []platformer.Input gets those buttons tried. The bound cannot know what
// they do, so with any of them nothing is called impossible, unless each has promised a [game.Reach].
package solve

import (
	"cmp"
	"math"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/platformer"
)

// DefaultBudget is the work that a question gets unless [Options] says otherwise: a few seconds' worth.
const DefaultBudget = 4_000_000

// Options says what to ask of a level. The zero Options asks whether it can be finished.
type Options struct {
	// Budget is the most work for each question, counted in ticks of the step; 0 means [DefaultBudget],
	// and for a world as much again for each 25 rooms.
	Budget int

	// Collect and Slack are demands: a level is solved only by a route that meets them.

	// Collect demands every bonus. See [Result.Bonuses].
	Collect bool
	// Slack demands that each jump still lands when it is up to this many ticks early or late.
	Slack int

	// Fastest goes on searching, and gives the shortest route that it finds.
	Fastest bool
	// Easiest goes on searching, and gives the route with the most slack that it finds, so that
	// [Result.Tightest] tells of the level and not of one route. With Fastest, it is the fastest with that slack.
	// It does nothing with Collect.
	Easiest bool
	// FewestKeys gives a route that takes as few keys as it can. See [Result.Keys].
	FewestKeys bool
	// Traps looks for places where a player is stuck. See [Result.Traps].
	Traps bool
	// Needs finds the moves that the level cannot be finished without. See [Result.Needs].
	Needs bool

	// Order works out the order of the keys, switches and powers, and what each opens. See [Result.Order].
	Order bool

	// These steer the route. Every answer is then about the routes that keep to them. See [Options.Check].

	// From is a state to start from, such as a saved one, in place of the level's start.
	From *game.State
	// Via is areas that the body must touch, in order, before it finishes.
	Via []geom.Rect
	// Avoid is areas that the body must never touch.
	Avoid []geom.Rect
	// Without names keys, switches and powers that the route must not take.
	Without []string
	// To names a key, a switch or a power to take, or else a room to get into, in place of the level's goals.
	To string

	// Earlier is a route through the same world before it was changed. Only the legs that no longer work are searched for.
	Earlier *game.Replay
	// Try is a route to replay before any search, such as the one that was found last time.
	Try []platformer.Input
	// Progress, if set, is called now and then with the work done so far.
	// If it returns false, the questions that are still open stay undecided.
	Progress func(work int) (goOn bool)
}

// Level answers the questions in opts about a game's level.
func Level(g *game.Game, opts Options) *Result {
	usual := DefaultBudget + DefaultBudget/roomsPerBudget*len(g.Level().Rooms())
	opts.Budget, opts.Slack = max(cmp.Or(opts.Budget, usual), 0), min(max(opts.Slack, 0), math.MaxInt32/2)
	s, err := newSolver(g, opts, &meter{budget: opts.Budget, progress: opts.Progress})
	r := &Result{solver: s, opts: opts}
	if err != nil {
		r.Cause, r.Nearest, r.fault = BadOptions, s.start.Body.Position(), err
		return r
	}

	first := s.decide(opts.Try, s.newBudget(opts.Budget))
	r.take(first)
	r.Finishable = first.verdict
	if first.verdict == Solved {
		r.refine(opts)
	}
	if opts.Traps {
		r.Traps, r.NoOtherTraps = s.traps(s.newBudget(opts.Budget))
	}
	if opts.Needs && first.verdict == Solved {
		r.Needs = s.needs(first.inputs, s.newBudget(opts.Budget))
	}
	if opts.Order {
		r.Order = s.order(r.Inputs, s.newBudget(opts.Budget*min(4, math.MaxInt/max(opts.Budget, 1))))
	}
	r.Work = s.spent
	return r
}

// refine improves on the first route, as the options ask.
func (r *Result) refine(opts Options) {
	s, want := r.solver, demand{slack: opts.Slack}
	fewest := 0
	if opts.FewestKeys {
		r.Inputs, fewest = s.fewestKeys(r.Inputs, s.newBudget(opts.Budget))
		want.avoid = s.keyGates &^ s.keysOf(r.Inputs)
	}
	switch {
	case opts.Collect:
		r.collect(want, opts)
	case opts.Slack > 0 && !s.allows(r.Inputs, opts.Slack):
		r.findSlack(want, opts)
	}
	if opts.Easiest && !opts.Collect && r.Verdict == Solved {
		r.Inputs, want = s.easiest(r.Inputs, want, s.newBudget(opts.Budget/2))
	}
	if opts.Fastest && !opts.Collect && r.Verdict == Solved {
		r.Inputs = s.fastest(r.Inputs, want, s.newBudget(opts.Budget))
	}
	if opts.FewestKeys {
		names := s.keyNames(s.keysOf(r.Inputs))
		r.Keys = &Keys{Names: names, Proved: len(names) <= fewest}
	}
}

// findSlack looks for a route with slack. If it finds none, the verdict is open again.
func (r *Result) findSlack(want demand, opts Options) {
	s := r.solver
	if s.finishes(opts.Try, want) && s.allows(opts.Try, want.slack) {
		r.Inputs = slices.Clone(opts.Try[:s.play(opts.Try).Moment.Tick])
		return
	}
	budget := s.newBudget(opts.Budget)
	found := s.search(s.toGoal(s.start, want), budget.share(1+int(min(want.avoid, 1))))
	if found.verdict != Solved && want.avoid != 0 {
		found = s.search(s.toGoal(s.start, demand{slack: want.slack}), budget)
	}
	if found.verdict == Solved {
		r.Inputs = found.inputs
		return
	}
	r.Verdict, r.Cause, r.Nearest, r.explored, r.lacksSlack = Undecided, found.cause, found.nearest.Float(), found.explored, want.slack
}
