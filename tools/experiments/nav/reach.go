package main

import (
	"fmt"
	"math/rand"
	"path/filepath"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/app/npcrun"
	"github.com/loikka/loikka/internal/testing/levelgen"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// reach counts levels.
type reach struct {
	levels, finished, arrived, broken int
	notes                             []string
}

func (r reach) share() float64 { return float64(r.arrived) / float64(max(r.finished, 1)) }

// tryReach sends an NPC through each level, as loikka nav does. One that arrives has shown that the level
// can be finished. The solver is given each of the others, so no level that it finishes is left out.
func (s *settings) tryReach(count int, p platformer.Params, levelOf func(i int) *level.Level) (all reach) {
	for _, r := range testkit.Each(0, count, func(i int) (r reach) {
		lv := levelOf(i)
		g := testkit.Must(game.New(lv, p))
		trip := npcrun.NewRunner(testkit.Must(npcrun.NewGraph(g, 1)), s.budget).Run(g)
		switch {
		case replay(g, &trip) == game.Finished:
			return reach{finished: 1, arrived: 1}
		case trip.Promised:
			r.broken++
		}
		if solve.Level(g, solve.Options{Budget: s.reachBudget}).Verdict == solve.Solved {
			r.finished++
		}
		if r.finished+r.broken > 0 {
			r.notes = []string{fmt.Sprintf("%s: %s at %v; promised: %v", lv.Name, trip.Status(), trip.End.Body.Position().Scale(1/lv.Cell.Y), trip.Promised)}
		}
		return r
	}) {
		all = reach{all.levels + 1, all.finished + r.finished, all.arrived + r.arrived, all.broken + r.broken, append(all.notes, r.notes...)}
	}
	return all
}

// replay plays the buttons of a trip on a new game. Only they count.
func replay(g *game.Game, trip *npcrun.Trip) game.Outcome {
	end := g.Start()
	for _, row := range trip.Rows {
		g.Step(&end, row.Input)
	}
	return end.Outcome
}

func (s *settings) marioReach(pattern string) (reach, error) {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		return reach{}, fmt.Errorf("no file matches %q", pattern)
	}
	legend := testkit.Must(load.Legend("mario"))
	return s.tryReach(len(paths), testkit.Must(platformer.Preset("smb")), func(i int) *level.Level {
		return testkit.Must(load.File(paths[i], legend))[0]
	}), nil
}

func (s *settings) roomReach(rooms int, p platformer.Params) reach {
	return s.tryReach(rooms, p, func(i int) *level.Level { return parse(s.seed+int64(i), room(s.seed+int64(i))) })
}

func parse(seed int64, grid string) *level.Level {
	return testkit.Must(text.Parse(fmt.Sprint("room ", seed), []byte(grid), nil))
}

// room returns, by turns, one of scattered cells and one of ledges.
func room(seed int64) string {
	if seed%2 == 0 {
		return levelgen.Rough(seed, 16, 10)
	}
	r := rand.New(rand.NewSource(seed))
	c := ledges(r, "######==^^H")
	c.put('S', c.floor(r))
	c.put('G', c.empty(r))
	return c.String()
}

// canvas is a text level in the making.
type canvas struct {
	cols  int
	cells []byte
}

// ledges returns a room with a broken floor, and runs of the given marks.
func ledges(r *rand.Rand, marks string) canvas {
	cols, rows := 13+r.Intn(12), 10+r.Intn(5)
	c := canvas{cols, []byte(strings.Repeat(".", cols*(rows-1)) + strings.Repeat("#", cols))}
	for range r.Intn(3) {
		c.run(r, '.', cols*(rows-1)+r.Intn(cols))
	}
	for range cols * rows / (12 + r.Intn(20)) {
		c.run(r, marks[r.Intn(len(marks))], 2*cols+r.Intn(cols*(rows-2)))
	}
	return c
}

func (c canvas) run(r *rand.Rand, mark byte, at int) {
	step := 1
	if mark == 'H' || mark == '#' && r.Intn(4) == 0 {
		step = c.cols
	}
	for n := r.Intn(5); n >= 0 && at < len(c.cells); n, at = n-1, at+step {
		c.put(mark, at)
	}
}

func (c canvas) put(mark byte, at int) { c.cells[at] = mark }

func (c canvas) empty(r *rand.Rand) int {
	for {
		if at := r.Intn(len(c.cells)); c.cells[at] == '.' {
			return at
		}
	}
}

// floor returns an empty cell with a block below it, which it puts there if need be.
func (c canvas) floor(r *rand.Rand) int {
	for try := 0; ; try++ {
		if at := c.empty(r); at+c.cols < len(c.cells) && (c.cells[at+c.cols] == '#' || try > 100) {
			c.put('#', at+c.cols)
			return at
		}
	}
}

func (c canvas) String() (grid string) {
	for at := 0; at < len(c.cells); at += c.cols {
		grid += string(c.cells[at:at+c.cols]) + "\n"
	}
	return grid
}
