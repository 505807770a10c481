// Package mend finds the least that puts a level right: a few changed cells with [Level], or one changed parameter with [Tune].
//
// Each remedy has been solved on the real step. The budget counts work and not time, so a
// result is the same on every run and every platform. Any number of goroutines may mend at once.
package mend

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// Options says what a mended level must allow. The zero Options asks only that it can be finished.
type Options struct {
	Slack   int  // each jump must still land when it is up to this many ticks early or late
	Collect bool // one route must take every bonus
	NoTraps bool // no place may be a proved trap

	// Protect holds areas, in the level's units, whose cells must stay as they are.
	Protect []geom.Rect
	// Remedies is the most that are offered; 0 means 3.
	Remedies int
	// Own holds the game's own moves and rules. With those, [solve] calls nothing impossible, and so nothing is proved least.
	Own game.Own

	// Budget is the most work, in ticks of the step, for each of the verdict, a remedy, and the
	// proof that it is least; 0 means [solve.DefaultBudget].
	Budget int
	// Progress, if set, is called now and then with the work done so far. If it returns false, the work ends.
	Progress func(work int) (goOn bool)
}

// Result is what can be done about a level.
type Result struct {
	// Before is the verdict on the level as it is.
	Before *solve.Result
	// Remedies has the best first: the fewest cells, and then those that look most like the level.
	// If the level needs none, there is one with no edits. It is empty if none was found.
	Remedies []Remedy
	// Fewest is the number of cells that any remedy is proved to need.
	Fewest int
	// Work is all that was spent, in the units of the budget.
	Work int
}

// Remedy is one way to mend a level.
type Remedy struct {
	Edits []Edit // row by row
	// Least is set if it is proved that fewer edits, outside the protected areas, cannot do.
	Least bool
	// Game has the mended level, and After the route through it.
	Game  *game.Game
	After *solve.Result

	fresh bool // the solver finds a route with no hint
	opens int  // the keys, switches and powers that its route takes
	odd   int
}

// Level finds remedies for a level. It does not change the level.
func Level(lv *level.Level, p platformer.Params, opts Options) (*Result, error) {
	g, err := game.NewWith(lv, p, opts.Own)
	if err != nil {
		return nil, err
	}
	if len(lv.Goals()) == 0 {
		return nil, errors.New("a level that has no goal cannot be mended")
	}
	m := &mender{meter: newMeter(opts), cells: newCells(lv, opts.Protect), params: p, lean: leanOf(p, lv, opts.Own), slack: max(opts.Slack, 0)}
	r := &Result{Before: m.solve(g, m.budget, nil)}
	if m.isMet(r.Before) {
		r.Remedies, r.Work = []Remedy{{Least: true, Game: g, After: r.Before}}, m.spent
		return r, nil
	}
	if r.Before.Verdict == solve.Impossible || m.provedTrap(r.Before) != nil {
		r.Fewest = 1
	}
	count := cmp.Or(max(opts.Remedies, 0), 3)
	r.Remedies = m.remedies(nil, r.Before, count)
	if r.Before.Finishable == solve.Impossible {
		m.lookForFewer(r)
	}
	slices.SortStableFunc(r.Remedies, func(a, b Remedy) int {
		return cmp.Or(len(a.Edits)-len(b.Edits), rank(b.fresh)-rank(a.fresh), b.opens-a.opens, a.odd-b.odd)
	})
	r.Remedies, r.Work = r.Remedies[:min(len(r.Remedies), count)], m.spent
	for i := range r.Remedies {
		r.Remedies[i].Least = len(r.Remedies[i].Edits) == r.Fewest
	}
	return r, nil
}

func rank(is bool) int {
	if is {
		return 1
	}
	return 0
}

// mender holds what all the attempts on one level share.
type mender struct {
	*meter
	*cells
	params, lean platformer.Params // lean lacks the surfaces that the level has no use for
	slack        int               // that a survey demands
	faults       int               // that have been mended after the first
}

// leanOf returns parameters that play a level just as p does, and are far quicker to compile.
func leanOf(p platformer.Params, lv *level.Level, own game.Own) platformer.Params {
	used := map[string]bool{}
	note := func(part level.Part) { used[part.Tag], used[string(part.Is)] = true, true } // water and springs have surfaces of their names
	for parts := range lv.Census() {
		for _, part := range parts {
			note(part)
		}
	}
	for i := range lv.Things {
		note(lv.Things[i].Part)
	}
	if len(own.Moves)+len(own.Rules)+len(own.Scripts) == 0 && !used[string(level.Power)] {
		p.Surfaces = maps.Clone(p.Surfaces)
		maps.DeleteFunc(p.Surfaces, func(tag string, _ map[string]any) bool { return !used[tag] && !strings.HasPrefix(tag, "spring-") })
	}
	return p
}

// game returns a game of the level after some edits, or nil if they make none.
func (m *mender) game(edits []Edit) *game.Game { return m.gameWith(edits, m.lean) }

func (m *mender) gameWith(edits []Edit, p platformer.Params) *game.Game {
	const gameCost, cellsPerTick = 300, 8
	m.spend(gameCost + m.count/cellsPerTick + len(m.level.Things))
	lv, err := Apply(m.level, edits)
	if err != nil {
		return nil
	}
	g, _ := game.NewWith(lv, p, m.opts.Own) // an edit that spoils the level is no remedy
	return g
}

// remedies returns up to count ways to go on from some edits, whose verdict is r, until all that is demanded is met.
func (m *mender) remedies(edits []Edit, r *solve.Result, count int) (found []Remedy) {
	for _, f := range m.answers(edits, r) {
		if len(found) == count || m.stopped || len(found) > 0 && len(f.edits) > len(found[0].Edits)+1 {
			break
		}
		if slices.ContainsFunc(found, func(other Remedy) bool { return alike(other.Edits, f.edits) }) {
			continue
		}
		remedy := m.finish(f, len(edits))
		if remedy != nil && !slices.ContainsFunc(found, func(other Remedy) bool { return alike(other.Edits, remedy.Edits) }) {
			found = append(found, *remedy)
		}
	}
	return found
}

// finish solves the level after an answer, and mends the faults that are left if the answer added to the edits that there were.
func (m *mender) finish(f answer, before int) *Remedy {
	g := m.gameWith(f.edits, m.params)
	if g == nil {
		return nil
	}
	remedy := Remedy{Edits: sorted(f.edits), Game: g, After: m.solve(g, m.budget/4, nil), fresh: true, odd: m.oddness(f.edits)}
	if remedy.After.Verdict == solve.Undecided && f.route != nil {
		remedy.After, remedy.fresh = m.solve(g, m.budget/4, f.route), false
	}
	if m.isMet(remedy.After) {
		remedy.opens = opensOf(g, remedy.After.Inputs)
		return &remedy
	}
	if len(f.edits) > before && m.faults < mostFaults {
		m.faults++
		if more := m.remedies(f.edits, remedy.After, 1); len(more) > 0 {
			return &more[0]
		}
	}
	return nil
}

// mostFaults bounds the faults that are mended after the first.
const mostFaults = 48

// answers returns ways to mend the first fault that a verdict shows, the best first.
func (m *mender) answers(edits []Edit, r *solve.Result) []answer {
	switch {
	case r.Bonuses != nil && len(r.Bonuses.Missed) > 0:
		// A bonus may be out of reach, or at a dead end, or on a branch that the others rule out.
		for _, from := range [...][]platformer.Input{nil, untilLastBonus(m.game(edits), r.Inputs)} {
			if answers := m.fetch(edits, aim{from: from, bonus: &r.Bonuses.Missed[0].Box}); len(answers) > 0 {
				return answers
			}
		}
		return nil
	case r.Verdict != solve.Solved:
		return m.find(edits, aim{})
	}
	return m.find(edits, aim{from: m.provedTrap(r).Inputs})
}

// fetch returns answers that add edits with which a bonus is taken, and the level is then finished.
func (m *mender) fetch(edits []Edit, bonus aim) (answers []answer) {
	const most = 4
	for _, there := range m.find(edits, bonus) {
		if back := m.find(there.edits, aim{from: there.route}); len(back) > 0 && len(back[0].edits) > len(edits) {
			if len(there.edits) == len(edits) {
				return back
			}
			answers = append(answers, back[0])
		}
		if len(answers) == most {
			break
		}
	}
	return answers
}

// untilLastBonus returns a route as far as the first floor after the last bonus that it takes.
func untilLastBonus(g *game.Game, route []platformer.Input) []platformer.Input {
	s, end, fresh := g.Start(), 0, false
	for tick, in := range route {
		fresh = g.Step(&s, in).TookBonus || fresh
		if fresh && s.Outcome == game.Playing && s.Body.Grounded() {
			end, fresh = tick+1, false
		}
	}
	return route[:end]
}

func opensOf(g *game.Game, route []platformer.Input) (count int) {
	s := g.Start()
	for _, in := range route {
		e := g.Step(&s, in)
		count += rank(e.TookKey || e.HitSwitch || e.TookPower)
	}
	return count
}
