package cli

import (
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/mend"
)

// mendObject is a level's remedies as JSON. The fields of the first stand at the top too.
type mendObject struct {
	Level   string        `json:"level"`
	Before  solve.Verdict `json:"before"`
	Mended  bool          `json:"mended"`
	Summary string        `json:"summary"`
	remedyObject
	Fewest   int            `json:"fewest"`
	Remedies []remedyObject `json:"remedies"`
	Work     int            `json:"work"`
}

type remedyObject struct {
	Edits []editObject `json:"edits"`
	Least bool         `json:"least"`
	Ticks int          `json:"ticks"`
}

type editObject struct {
	cellObject
	To level.Meaning `json:"to"`
}

func mendObjectOf(lv *level.Level, r *mend.Result) mendObject {
	o := mendObject{Level: lv.Name, Before: r.Before.Verdict, Mended: len(r.Remedies) > 0, Summary: r.String(), Fewest: r.Fewest, Work: r.Work}
	o.Edits, o.Remedies = []editObject{}, []remedyObject{}
	for _, remedy := range r.Remedies {
		own := remedyObject{[]editObject{}, remedy.Least, len(remedy.After.Inputs)}
		for _, e := range remedy.Edits {
			own.Edits = append(own.Edits, editObject{cellObjectOf(lv, e.Col, e.Row), e.To})
		}
		o.Remedies = append(o.Remedies, own)
	}
	if o.Mended {
		o.remedyObject = o.Remedies[0]
	}
	return o
}

// tuneObject is a tuning as JSON. Settings is empty if no value was found.
type tuneObject struct {
	Levels   []string       `json:"levels"`
	Mended   bool           `json:"mended"`
	Summary  string         `json:"summary"`
	Settings map[string]any `json:"settings"`
	Was      any            `json:"was"`
	Work     int            `json:"work"`
}

func tuneObjectOf(levels []*level.Level, key string, t *mend.Tuning, summary string) tuneObject {
	o := tuneObject{Mended: t.To != nil, Summary: summary, Settings: map[string]any{}, Was: t.From, Work: t.Work}
	for _, lv := range levels {
		o.Levels = append(o.Levels, lv.Name)
	}
	if o.Mended {
		o.Settings[key] = t.To
	}
	return o
}
