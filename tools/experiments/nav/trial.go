package main

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand"
	"path/filepath"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/app/npcrun"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// tally counts pairs.
type tally struct {
	levels, pairs           int
	promised, arrived, died int
	compared, solved        int
	trips                   []float64 // an NPC's ticks over the solver's, where both arrived
	notes                   []string
}

func (t *tally) add(u *tally) {
	t.levels, t.pairs, t.compared, t.solved = t.levels+u.levels, t.pairs+u.pairs, t.compared+u.compared, t.solved+u.solved
	t.promised, t.arrived, t.died = t.promised+u.promised, t.arrived+u.arrived, t.died+u.died
	t.trips, t.notes = append(t.trips, u.trips...), append(t.notes, u.notes...)
}

func (t *tally) coverage() float64 { return float64(len(t.trips)) / float64(max(t.solved, 1)) }

func (t *tally) medianTrip() float64 {
	if len(t.trips) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(t.trips))[len(t.trips)/2]
}

type cell struct{ col, row int }

// places returns the cells in which a character can stand still for a second. The graph has no say in them.
func places(g *game.Game) (cells []cell) {
	lv := g.Level()
	cols, rows := lv.Size()
	for i := range cols * rows {
		s, feet := g.Start(), lv.CellBox(i%cols, i/cols).Feet()
		s.Body.Teleport(feet)
		stands := true
		for left := g.Controller().Params().TickRate; stands && left > 0; left-- {
			g.Step(&s, platformer.Input{})
			d := s.Body.Position().Sub(feet)
			stands = s.Outcome == game.Playing && s.Body.Grounded() && d.X == 0 && d.Y > -lv.Cell.Y && d.Y < lv.Cell.Y/64 && !lv.IsSolid(i%cols, i/cols)
		}
		if stands {
			cells = append(cells, cell{i % cols, i / cols})
		}
	}
	return cells
}

func (s *settings) tryLevel(lv *level.Level, p platformer.Params) (t tally) {
	bare := *lv
	bare.Things = slices.DeleteFunc(slices.Clone(lv.Things), func(t level.Thing) bool { return t.Is == level.Goal || t.Is == level.Bonus })
	bare.Start = new(geom.Vec)
	g := testkit.Must(game.New(&bare, p))
	cells := places(g)
	if len(cells) < 2 {
		return t
	}
	graph := testkit.Must(npcrun.NewGraph(g, 1))
	name := fnv.New32()
	_, _ = name.Write([]byte(filepath.Base(lv.Name))) // it cannot fail
	r, runner := rand.New(rand.NewSource(s.seed<<32|int64(name.Sum32()))), npcrun.NewRunner(graph, s.budget)
	pairs := s.mapPairs
	if filepath.Ext(lv.Name) == ".txt" {
		pairs = s.textPairs
	}
	for t.levels = 1; t.pairs < pairs; t.pairs++ {
		first := r.Intn(len(cells))
		from, to := cells[first], cells[(first+1+r.Intn(len(cells)-1))%len(cells)]
		marked := bare
		testkit.Must(0, errors.Join(marked.SetStart(from.col, from.row), marked.SetGoal(to.col, to.row)))
		if note := s.tryPair(&t, testkit.Must(game.New(&marked, p)), runner); note != "" {
			t.notes = append(t.notes, fmt.Sprintf("%s: loikka nav %q --start %d,%d --goal %d,%d", note, lv.Name, from.col, from.row, to.col, to.row))
		}
	}
	return t
}

// tryPair counts one trip, and says what went wrong with it.
func (s *settings) tryPair(t *tally, g *game.Game, runner *npcrun.Runner) (note string) {
	compares := s.solveEvery > 0 && t.pairs%s.solveEvery == 0
	runner.Impatient = !compares
	trip := runner.Run(g)
	end := replay(g, &trip)
	arrived := end == game.Finished
	if end.Dead() {
		t.died, note = t.died+1, "died"
	}
	if trip.Promised {
		t.promised++
		if arrived {
			t.arrived++
		} else {
			note = "broke its promise, " + trip.Status()
		}
	}
	if !compares {
		return note
	}
	t.compared++
	if result := solve.Level(g, solve.Options{Budget: s.solveBudget}); result.Verdict == solve.Solved {
		t.solved++
		if arrived {
			t.trips = append(t.trips, float64(len(trip.Rows))/float64(len(result.Inputs)))
		} else if s.misses && note == "" {
			note = "missed"
		}
	}
	return note
}
