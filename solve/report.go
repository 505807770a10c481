package solve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
)

// String gives the verdict and its grounds in one line. Places are cells, as COL,ROW, or in a world ROOM:COL,ROW.
func (r *Result) String() string {
	route := fmt.Sprintf("%s (%.1f s)", words.Count(len(r.Inputs), "tick"), float64(len(r.Inputs))/float64(r.solver.level.Tuning.Rate))
	var grounds []string
	switch {
	case r.fault != nil:
		return "undecided: " + r.fault.Error()
	case r.Verdict == Solved:
		return "solved in " + route
	case r.Finishable == Impossible:
		return fmt.Sprintf("impossible: it gets as near as %s, and is stopped by %v", r.solver.cellOf(r.Nearest), r.Blocker)
	case r.Finishable == Undecided:
		return fmt.Sprintf("undecided: %s; it got as near as %s", r.Cause.sentence(), r.solver.cellOf(r.Nearest))
	case r.Bonuses != nil && len(r.Bonuses.Missed) > 0:
		grounds = append(grounds, r.Bonuses.lack())
	}
	if r.lacksSlack > 0 {
		grounds = append(grounds, fmt.Sprintf("no route with a slack of %s was found", words.Count(r.lacksSlack, "tick")))
	}
	if r.Verdict == Undecided {
		grounds[len(grounds)-1] += " before " + r.Cause.sentence()
	}
	return fmt.Sprintf("%v: %s; the level itself is finished in %s", r.Verdict, strings.Join(grounds, ", and "), route)
}

func (c Cause) sentence() string {
	return map[Cause]string{
		BudgetSpent:  "the budget ran out",
		SearchSpent:  "the search ran out of states to try",
		MemorySpent:  "the search ran out of memory",
		Stopped:      "it was stopped",
		Unrepeatable: "a route failed to replay, because a move or a rule of the game's own keeps state",
	}[c]
}

func (b *Bonuses) lack() string {
	if n := b.proved(); n > 0 {
		return fmt.Sprintf("%d of %s cannot be had", n, words.Count(b.Total, "bonus"))
	}
	return fmt.Sprintf("%d of %s had not been taken", len(b.Missed), words.Count(b.Total, "bonus"))
}

// Details gives a line for the route's tightest jump, and for each answer that the options asked for.
// Each says whether it is proved or undecided.
func (r *Result) Details() (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	s := r.solver
	if names := r.Rooms(); len(names) > 1 {
		add("rooms: %s, and then %s", some(names[:len(names)-1]), names[len(names)-1])
	}
	if j, ok := r.Tightest(); ok {
		add("tightest jump of this route: at %s on tick %d, with a window of %s", s.cellOf(j.At), j.Tick, j.window())
	}
	if r.opts.Slack > 0 && r.Finishable == Solved && r.lacksSlack == 0 {
		add("slack: every jump lands when it is up to %s early or late (proved)", words.Count(r.opts.Slack, "tick"))
	}
	if r.opts.Easiest && !r.opts.Collect && r.Verdict == Solved {
		add("easiest: the most slack that was found (undecided whether a route has more)")
	}
	if r.opts.Fastest && r.Verdict == Solved {
		add("fastest: the best that was found (undecided whether there is a faster one)")
	}
	if k := r.Keys; k != nil {
		add("fewest keys: %d%s (%s)", len(k.Names), list(": ", k.Names), certainty(k.Proved, "undecided whether fewer would do"))
	}
	if b := r.Bonuses; b != nil {
		add("bonuses: the route takes %d of %d", b.Total-len(b.Missed), b.Total)
		for _, proved := range [...]bool{true, false} {
			var cells []string
			for _, m := range b.Missed {
				if m.Proved == proved {
					cells = append(cells, s.cellOf(m.Box.Center()))
				}
			}
			if len(cells) > 0 {
				add("bonuses %s: %s", map[bool]string{true: "that cannot be had (proved)", false: "not taken (undecided)"}[proved], strings.Join(cells, " "))
			}
		}
	}
	for _, trap := range r.Traps {
		doubt := "undecided: no way out was found"
		if trap.Inputs == nil {
			doubt = "undecided: no way in was found either"
		}
		add("trap: at %s (%s)", s.cellOf(trap.At), certainty(trap.Proved, doubt))
	}
	if r.opts.Traps {
		add("traps: %s (%s)", map[bool]string{true: "none", false: "no others"}[len(r.Traps) == 0], certainty(r.NoOtherTraps, "undecided"))
	}
	if r.Order != nil {
		lines = append(lines, r.orderLines()...)
	}
	if r.opts.Needs && r.Finishable == Solved {
		lines = append(lines, r.needLines()...)
	}
	return lines
}

func (r *Result) needLines() (lines []string) {
	if !slices.ContainsFunc(r.Needs, func(n Need) bool { return n.Without != Solved }) {
		lines = append(lines, "needs: no one move (proved)")
	}
	formats := [...]string{Impossible: "needs: %s (proved)", Undecided: "may need: %s (undecided)", Solved: "can do without: %s (proved, one at a time)"}
	for _, without := range [...]Verdict{Impossible, Undecided, Solved} {
		var names []string
		for _, need := range r.Needs {
			if need.Without == without {
				names = append(names, need.Move)
			}
		}
		if names != nil {
			lines = append(lines, fmt.Sprintf(formats[without], strings.Join(names, ", ")))
		}
	}
	return lines
}

func (j Jump) window() string {
	if j.Loose {
		return words.Count(j.Window(), "tick") + " or more"
	}
	return fmt.Sprintf("%s (%d early, %d late)", words.Count(j.Window(), "tick"), j.Early, j.Late)
}

func certainty(proved bool, otherwise string) string {
	if proved {
		return "proved"
	}
	return otherwise
}

func list(before string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return before + strings.Join(names, ", ")
}

// Cell returns the cell that a place of r lies in. Feet on a cell's bottom edge are in that cell.
func (r *Result) Cell(at geom.Vec) (col, row int) { return r.solver.cellAt(at) }

func (s *solver) cellAt(feet geom.Vec) (col, row int) {
	lv := s.game.Level()
	return lv.CellAt(feet.Sub(geom.V(0, lv.Cell.Y/64)))
}

func (s *solver) cellOf(feet geom.Vec) string {
	return s.game.Level().CellName(s.cellAt(feet))
}
