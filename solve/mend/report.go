package mend

import (
	"fmt"
	"strings"

	"github.com/loikka/loikka/internal/format/words"
)

// String lists the edits, as in "solid at 4,7 5,7; clear 9,2".
func (r *Remedy) String() string {
	var lists []string
	for i, kind := range kinds {
		var cells []string
		for _, e := range r.Edits {
			if e.To == kind {
				cells = append(cells, r.Game.Level().CellName(e.Col, e.Row))
			}
		}
		if cells != nil {
			lists = append(lists, [...]string{"solid at ", "one-way at ", "clear "}[i]+strings.Join(cells, " "))
		}
	}
	if lists == nil {
		return "no change"
	}
	return strings.Join(lists, "; ")
}

// String says in one line what the best remedy takes, and whether that is proved to be the least.
func (r *Result) String() string {
	if len(r.Remedies) == 0 {
		return "no remedy was found" + r.atLeast()
	}
	switch best := &r.Remedies[0]; {
	case len(best.Edits) == 0:
		return "it needs no mending"
	case best.Least:
		return fmt.Sprintf("mended with %s, the fewest that can do (proved)", words.Count(len(best.Edits), "cell"))
	default:
		return fmt.Sprintf("mended with %s (undecided whether fewer would do%s)", words.Count(len(best.Edits), "cell"), r.atLeast())
	}
}

func (r *Result) atLeast() string {
	if r.Fewest < 2 {
		return ""
	}
	return fmt.Sprintf("; it takes %d or more", r.Fewest)
}
