package main

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"time"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/corpus"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// The targets for one level.
const mostTime, mostMemory = 10 * time.Second, 1 << 30

// tally is the results of one source.
type tally struct {
	first    corpus.Level
	verdicts [3]int
	slowest  time.Duration
}

// public solves, one at a time, every public level that has a start and a goal.
func public(s settings) error {
	levels, err := corpus.Read(s.shared+"/levels", "level/load/testdata", regexp.MustCompile(""))
	errs := []error{err}
	var tallies []*tally
	for _, lv := range levels {
		if lv.Start == nil || len(lv.Goals()) == 0 {
			continue
		}
		if len(tallies) == 0 || tallies[len(tallies)-1].first.Source != lv.Source {
			tallies = append(tallies, &tally{first: lv})
		}
		g := testkit.Must(game.New(lv.Level, testkit.Must(platformer.Preset(lv.Preset))))
		began, t := time.Now(), tallies[len(tallies)-1]
		r := solve.Level(g, solve.Options{})
		took := time.Since(began)
		t.verdicts[r.Verdict]++
		t.slowest = max(t.slowest, took)
		if took > mostTime {
			errs = append(errs, fmt.Errorf("%s took %v", lv.Name, took))
		}
		if s.verbose {
			s.printf("%s (%d work, %.2f s): %v\n", lv.Name, r.Work, took.Seconds(), r)
		}
	}

	s.printf("| Source | Legend | Preset | Levels | Solved | Impossible | Undecided | Slowest |\n|---|---|---|--:|--:|--:|--:|--:|\n")
	for _, t := range tallies {
		v := t.verdicts
		s.printf("| `%s` | %s | `%s` | %d | %d | %d | %d | %.2f s |\n", t.first.Source, t.first.Legend, t.first.Preset,
			v[0]+v[1]+v[2], v[solve.Solved], v[solve.Impossible], v[solve.Undecided], t.slowest.Seconds())
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	s.printf("\nthe most memory held: %d MiB\n", memory.Sys>>20)
	if memory.Sys > mostMemory {
		errs = append(errs, errors.New("that is more than 1 GiB"))
	}
	return errors.Join(errs...)
}
