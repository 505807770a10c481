package play

import (
	"github.com/loikka/loikka/solve"
)

// budget is smaller than the command's, since wasm is slower and a slider is waiting.
const budget = solve.DefaultBudget / 3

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

func solveLevel(args solveArgs) (verdict, error) {
	g, err := args.game()
	if err != nil {
		return verdict{}, err
	}
	r := solve.Level(g, solve.Options{Budget: budget << (2 * min(max(args.Effort, 0), 4))})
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
