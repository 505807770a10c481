package play

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/solve"
)

// budget is smaller than the command's, since wasm is slower and a slider is waiting.
const budget = solve.DefaultBudget / 3

// roomsPerBudget is the rooms of a world for which it gets that once more.
const roomsPerBudget = 25

type solveArgs struct {
	gameArgs
	Reach bool `json:"reach"`
	// Effort is how many times the user has asked to try harder. Each makes the budget four times as large.
	Effort int `json:"effort"`
}

// verdict is what the solver says of a level.
type verdict struct {
	Verdict string    `json:"verdict"` // or "no goal"
	Grounds string    `json:"grounds"`
	Route   []buttons `json:"route"`
	Path    []point   `json:"path"`
	// Blocked leads from the nearest place reached to where the feet would have to get.
	Blocked []point `json:"blocked"`
	Reach   []box   `json:"reach"`
}

// routes holds the last route through each world, by its name, for the next verdict to start from.
type routes map[string]*game.Replay

func (earlier routes) solve(args solveArgs) (verdict, error) {
	g, err := args.game()
	if err != nil {
		return verdict{}, err
	}
	lv := g.Level()
	r := solve.Level(g, solve.Options{Budget: budget * (1 + len(lv.Rooms())/roomsPerBudget) << (2 * min(max(args.Effort, 0), 4)), Earlier: earlier[lv.Name]})
	if lv.Rooms() != nil && r.Verdict == solve.Solved {
		earlier[lv.Name] = g.Record(g.Start(), r.Inputs)
	}
	v := verdict{r.Verdict.String(), r.String(), each(r.Inputs, buttonsOf), each(r.Path(), pointOf), nil, nil}
	switch {
	case len(g.Level().Goals()) == 0:
		v.Verdict, v.Grounds = "no goal", "the level has no goal"
	case r.Blocker != nil:
		v.Blocked = []point{pointOf(r.Blocker.From), pointOf(r.Blocker.To)}
	case r.Verdict == solve.Undecided:
		v.Blocked = []point{pointOf(r.Nearest)}
	}
	if args.Reach {
		boxes, _ := r.Reachable()
		v.Reach = each(boxes, boxOf)
	}
	return v, nil
}
