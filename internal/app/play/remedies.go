package play

import (
	"fmt"

	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve/mend"
)

// mending is what can be done about a level that is broken.
type mending struct {
	Summary  string   `json:"summary"`
	Remedies []remedy `json:"remedies"`
}

type remedy struct {
	Text  string       `json:"text"`
	Edits []cellEdit   `json:"edits"`
	Path  []point      `json:"path"`
	Level *level.Level `json:"level"` // with the edits made
}

type cellEdit struct {
	Cell cell   `json:"cell"`
	To   string `json:"to"`
}

func mendLevel(args gameArgs) (mending, error) {
	if args.Level == nil {
		return mending{}, errNoLevel
	}
	p, err := args.Params.Params()
	if err != nil {
		return mending{}, err
	}
	r, err := mend.Level(args.Level, p, mend.Options{Budget: budget * (1 + len(args.Level.Rooms())/roomsPerBudget)})
	if err != nil {
		return mending{}, err
	}
	return mending{r.String(), each(r.Remedies, func(r mend.Remedy) remedy {
		edits := each(r.Edits, func(e mend.Edit) cellEdit { return cellEdit{cell{e.Col, e.Row}, string(e.To)} })
		return remedy{r.String(), edits, each(r.After.Path(), pointOf), r.Game.Level()}
	})}, nil
}

type tuneArgs struct {
	Levels []*level.Level    `json:"levels"`
	Params presettext.Values `json:"params"`
	Key    string            `json:"key"`
}

type tuned struct {
	Summary string            `json:"summary"`
	Params  presettext.Values `json:"params,omitempty"` // none if no value was found
}

func tuneLevels(args tuneArgs) (tuned, error) {
	p, err := args.Params.Params()
	if err != nil {
		return tuned{}, err
	}
	t, err := mend.Tune(args.Levels, p, args.Key, mend.Options{})
	switch levels := words.Count(len(args.Levels), "level"); {
	case err != nil:
		return tuned{}, err
	case t.To == nil:
		return tuned{Summary: fmt.Sprintf("No value of %s was found that mends %s, with %s among them.", args.Key, levels, args.Levels[t.Worst].Name)}, nil
	default:
		return tuned{fmt.Sprintf("With %s at %v instead of %v, %s can be finished.", args.Key, t.To, t.From, levels), presettext.ValuesOf(t.Params)}, nil
	}
}
