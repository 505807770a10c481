// Solve runs the long experiments behind the figures in docs/solver.md.
//
//	go run ./solve/internal/experiment sound     # no random run leaves the bound
//	go run ./solve/internal/experiment courses   # how many random courses are undecided
//	go run ./solve/internal/experiment mario     # the cost of a verdict, and the fastest routes
//	go run ./solve/internal/experiment public    # verdicts on all the public levels
//
// It exits 1 if an experiment misses its target.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
)

// settings is what the flags say.
type settings struct {
	first, count  int64
	ticks, budget int
	shared        string
	verbose       bool
	out           io.Writer
}

func main() {
	experiments := map[string]func(settings) error{"sound": sound, "courses": courses, "mario": mario, "public": public}
	s := settings{out: os.Stdout}
	flag.Int64Var(&s.first, "first", 1, "the first seed")
	flag.Int64Var(&s.count, "count", 0, "how many seeds; 0 for the experiment's own number")
	flag.IntVar(&s.ticks, "ticks", 100_000, "the ticks of random play on each level")
	flag.IntVar(&s.budget, "budget", 100_000, "the solver's budget on each level of random play")
	flag.StringVar(&s.shared, "shared", "../shared", "the folder of public levels")
	flag.BoolVar(&s.verbose, "v", false, "print each level that is undecided or goes wrong")
	flag.Parse()
	run := experiments[flag.Arg(0)]
	if run == nil || flag.NArg() > 1 {
		fmt.Fprintln(os.Stderr, "usage: solve [flags] sound|courses|mario|public")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := run(s); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (s settings) printf(format string, args ...any) { _, _ = fmt.Fprintf(s.out, format, args...) }

// eachSeed returns the results of that many seeds, worked out on all cores.
func eachSeed[T any](first, count int64, try func(seed int64) T) []T {
	results, next := make([]T, count), make(chan int64)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range next {
				results[i] = try(first + i)
			}
		})
	}
	for i := range count {
		next <- i
	}
	close(next)
	workers.Wait()
	return results
}

func newGame(seed int64, grid string, p platformer.Params) (*game.Game, error) {
	lv, err := text.Parse(fmt.Sprint("seed ", seed), []byte(grid), nil)
	if err != nil {
		return nil, err
	}
	return game.New(lv, p)
}
