// Solve runs the long experiments behind the figures in docs/solver.md.
//
//	go run ./tools/experiments/solve courses   # how many random courses are undecided
//	go run ./tools/experiments/solve mario     # the cost of a verdict, and the fastest routes
//	go run ./tools/experiments/solve public    # verdicts on all the public levels
//	go run ./tools/experiments/solve rough     # how many rooms of random cells are undecided
//	go run ./tools/experiments/solve mend      # how many broken levels are mended, and how many provably least
//	go run ./tools/experiments/solve difficulty # the Mario levels, from the easiest
//
// It exits 1 if an experiment misses its target.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/loikka/loikka/platformer"
)

// settings is what the flags say.
type settings struct {
	first, count int64
	budget       int
	shared       string
	preset       string
	legend       string
	verbose      bool
	out          io.Writer
}

func main() {
	experiments := map[string]func(settings) error{"courses": courses, "mario": mario, "public": public, "rough": rough, "mend": mending, "difficulty": ranking}
	s := settings{out: os.Stdout}
	flag.Int64Var(&s.first, "first", 1, "the first seed")
	flag.Int64Var(&s.count, "count", 0, "how many seeds; 0 for the experiment's own number")
	flag.StringVar(&s.shared, "shared", "../shared", "the folder of public levels")
	flag.IntVar(&s.budget, "budget", 0, "the budget for a rough room or a mending; 0 for the default")
	flag.StringVar(&s.preset, "preset", "", "the one preset for rough rooms; without it, all")
	flag.StringVar(&s.legend, "legend", "", "the legend of the Mario levels that are ranked; mario unless given")
	flag.BoolVar(&s.verbose, "v", false, "print each level that is undecided or goes wrong")
	flag.Parse()
	run := experiments[flag.Arg(0)]
	if run == nil || flag.NArg() > 1 {
		fmt.Fprintln(os.Stderr, "usage: solve [flags] courses|mario|public|rough|mend|difficulty")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := run(s); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (s settings) printf(format string, args ...any) { _, _ = fmt.Fprintf(s.out, format, args...) }

func (s settings) presets() []string {
	if s.preset != "" {
		return []string{s.preset}
	}
	return platformer.PresetNames()
}
