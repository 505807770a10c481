package solve

import (
	"fmt"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/platformer"
)

// Verdict is the answer to whether something can be done.
type Verdict uint8

// The verdicts.
const (
	Undecided  Verdict = iota // neither of the others was shown
	Solved                    // buttons that do it have been replayed on the real step
	Impossible                // a generous bound on all that the character can do falls short
)

// String returns "undecided", "solved" or "impossible".
func (v Verdict) String() string {
	if v > Impossible {
		return fmt.Sprintf("verdict %d", v)
	}
	return [...]string{"undecided", "solved", "impossible"}[v]
}

// MarshalText returns what String does.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// Cause says why a verdict is undecided. It is empty for the other verdicts.
type Cause string

// The causes.
const (
	BudgetSpent  Cause = "budget"       // a larger one may decide it
	SearchSpent  Cause = "search"       // it tried every state that it tells apart
	MemorySpent  Cause = "memory"       // the search kept all the states that it may
	Stopped      Cause = "stopped"      // by Options.Progress
	Unrepeatable Cause = "unrepeatable" // a route did not replay: a game's own move or rule keeps state of its own
	BadOptions   Cause = "options"      // see Options.Check
)

// Result holds the answers about one level. Positions are feet, in the level's units.
type Result struct {
	// Verdict is about the level with the demands of the options, Collect and Slack.
	Verdict Verdict
	// Finishable is about the level alone.
	Finishable Verdict
	// Inputs finishes the level from its start, or from Options.From, a tick each, if Finishable is Solved.
	// If Verdict is not Solved, it is the best that was found, and fails some demand.
	Inputs []platformer.Input

	Cause   Cause    // if Verdict is Undecided
	Blocker *Blocker // if Finishable is Impossible
	// Nearest is the place nearest to the goal that the bound reached, or if undecided, the search.
	Nearest geom.Vec
	// Attempt leads from the start to Nearest, if Finishable is Undecided.
	Attempt []platformer.Input

	Keys    *Keys    // with Options.FewestKeys, if it can be finished
	Bonuses *Bonuses // with Options.Collect, likewise
	Needs   []Need   // with Options.Needs, likewise: one for each move that the character has
	Order   *Order   // with Options.Order
	Traps   []Trap   // with Options.Traps
	// NoOtherTraps is set if a way out was shown from every other floor that the bound reaches.
	NoOtherTraps bool

	// Work is all that was spent, in the units of the budget.
	Work int

	solver     *solver
	opts       Options
	explored   []int
	lacksSlack int
	fault      error // of the options
}

func (r *Result) take(a answer) {
	r.Verdict, r.Inputs, r.Nearest, r.explored = a.verdict, a.inputs, a.nearest.Float(), a.explored
	switch a.verdict {
	case Undecided:
		r.Cause, r.Inputs, r.Attempt = a.cause, nil, a.inputs
	case Impossible:
		r.Blocker = r.solver.blocker(r.solver.whole)
		r.Nearest = r.Blocker.From
		for b := r.Blocker; b != nil; b = b.Key {
			b.Room = r.solver.roomName(fix.VecFrom(b.To))
		}
	}
}

// Path returns the feet at the start and after each tick of the route. It is nil if there is no route.
func (r *Result) Path() (feet []geom.Vec) {
	if r.Finishable != Solved {
		return nil
	}
	g, s := r.solver.game, r.solver.start
	feet = append(feet, s.Body.Position())
	for _, in := range r.Inputs {
		g.Step(&s, in)
		feet = append(feet, s.Body.Position())
	}
	return feet
}

// Reachable returns boxes, which may overlap, that together hold all that the
// body can ever cover, and a little more: the bound, up to two cells above the level.
// It is worked out on each
// call, unless the verdict needed it. ok is false if the game has no bound, or it is beyond the budget.
func (r *Result) Reachable() (boxes []geom.Rect, ok bool) {
	s := *r.solver
	s.meter = &meter{}
	s.level = s.rough(s.level)
	reach := s.wholeReach(s.newBudget(r.opts.Budget))
	if reach == nil {
		return nil, false
	}
	tu, sky := s.level.Tuning, s.level.World.Grid.Bounds()
	sky.Min.Y -= 2 * s.level.World.Grid.CellSize().Y
	seen := map[fix.Box]bool{}
	reach.EachBox(func(b fix.Box) {
		b.Min = fix.Vec{X: b.Min.X - tu.Half, Y: max(b.Min.Y-tu.Height, sky.Min.Y)}
		b.Max = (fix.Vec{X: b.Max.X + tu.Half, Y: min(b.Max.Y, sky.Max.Y)})
		if b.Min.Y < b.Max.Y && !seen[b] {
			seen[b], boxes = true, append(boxes, b.Float())
		}
	})
	return boxes, true
}

// Explored returns the cells that the feet were in during a search that ended undecided.
func (r *Result) Explored() (cells []geom.Rect) {
	m := r.solver.space.Map
	for _, cell := range slices.Compact(slices.Sorted(slices.Values(r.explored))) {
		cells = append(cells, m.Box(cell).Float())
	}
	return cells
}
