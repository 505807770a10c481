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
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/loikka/loikka/internal/testing/trial"
)

const (
	worldsPerSeed = 100
	progressEvery = 10_000_000 // ticks
)

func main() {
	ticks := flag.Float64("ticks", 1e9, "stop after this many ticks")
	first := flag.Uint64("first", 0, "the first seed")
	workers := flag.Int("workers", runtime.GOMAXPROCS(0), "seeds to run at once")
	flag.Parse()
	if flag.NArg() > 0 || *workers < 1 || !(*ticks >= 1 && *ticks <= 1e18) {
		fmt.Fprintln(os.Stderr, "soak: takes only flags; -ticks and -workers must be at least 1")
		os.Exit(2)
	}
	debug.SetGCPercent(1000) // the heap is tiny, and the worlds are all garbage
	s := soak{want: int64(*ticks), next: *first, out: os.Stdout, progress: os.Stderr}
	s.run(*workers)
	if s.failures > 0 {
		os.Exit(1)
	}
}

// soak hands out seeds and adds up their results.
type soak struct {
	sync.Mutex
	want          int64
	next          uint64
	out, progress io.Writer

	ticks, worlds, failures int64
}

func (s *soak) String() string {
	return fmt.Sprintf("%d ticks in %d worlds, %d failures", s.ticks, s.worlds, s.failures)
}

func (s *soak) run(workers int) {
	first, began := s.next, time.Now()
	var all sync.WaitGroup
	for range min(int64(workers), s.want) {
		all.Go(func() {
			for seed, ok := s.take(); ok; seed, ok = s.take() {
				s.add(check(seed))
			}
		})
	}
	all.Wait()
	_, _ = fmt.Fprintf(s.out, "seeds %d to %d: %v, in %v\n", first, s.next-1, s, time.Since(began).Round(time.Second))
}

func (s *soak) take() (seed uint64, ok bool) {
	s.Lock()
	defer s.Unlock()
	if s.ticks >= s.want {
		return 0, false
	}
	s.next++
	return s.next - 1, true
}

func (s *soak) add(ticks int, failures []error) {
	s.Lock()
	defer s.Unlock()
	for _, err := range failures {
		_, _ = fmt.Fprintln(s.out, err)
	}
	before := s.ticks
	s.ticks, s.worlds, s.failures = s.ticks+int64(ticks), s.worlds+worldsPerSeed, s.failures+int64(len(failures))
	if s.ticks/progressEvery != before/progressEvery {
		_, _ = fmt.Fprintln(s.progress, s)
	}
}

func check(seed uint64) (ticks int, failures []error) {
	tr, properties := trial.New(seed), trial.Properties()
	for round := range worldsPerSeed {
		tr.Again(uint64(round))
		property := properties[round%len(properties)]
		if err := property.Check(tr); err != nil {
			failures = append(failures, fmt.Errorf("seed %d, round %d, %s: %w", seed, round, property.Name, err))
		}
	}
	return tr.Ticks, failures
}
