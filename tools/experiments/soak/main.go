// Soak checks the properties of collision over very many ticks.
//
//	go run ./tools/experiments/soak -ticks 1e9
//
// A tick is one step of one character. Each seed is two feels and a hundred
// worlds, shared out among the properties. It prints each failure with its seed,
// which -first SEED -ticks 1 runs again, and exits 1 if there was any.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/internal/testing/trial"
)

const worldsPerSeed = 100

func main() {
	ticks := flag.Float64("ticks", 1e9, "stop after this many ticks")
	first := flag.Uint64("first", 0, "the first seed")
	flag.Parse()
	debug.SetGCPercent(1000) // the heap is tiny, and the worlds are all garbage
	if soak(*first, *ticks, os.Stdout, check) > 0 {
		os.Exit(1)
	}
}

// result is what came of one seed.
type result struct {
	ticks    int
	failures []error
}

// soak checks seeds, a batch at a time, until they come to that many ticks.
func soak(first uint64, want float64, out io.Writer, check func(seed uint64) result) (failures int) {
	for next, ticks := first, 0; float64(ticks) < want; {
		batch := uint64(min((want-float64(ticks))/1e5+1, 128))
		for _, r := range testkit.Each(next, batch, check) {
			ticks, failures = ticks+r.ticks, failures+len(r.failures)
			for _, err := range r.failures {
				_, _ = fmt.Fprintln(out, err)
			}
		}
		next += batch
		_, _ = fmt.Fprintf(out, "seeds %d to %d: %d ticks in %d worlds, %d failures\n", first, next-1, ticks, (next-first)*worldsPerSeed, failures)
	}
	return failures
}

func check(seed uint64) result {
	var failures []error
	tr, properties := trial.New(seed), trial.Properties()
	for round := range worldsPerSeed {
		tr.Again(uint64(round))
		property := properties[round%len(properties)]
		if err := property.Check(tr); err != nil {
			failures = append(failures, fmt.Errorf("seed %d, round %d, %s: %w", seed, round, property.Name, err))
		}
	}
	return result{tr.Ticks, failures}
}
