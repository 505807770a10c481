// Bench measures Loikka against the floor, Rapier and Box2D, and prints two tables in
// Markdown: the time of a character-tick, and how often collision goes wrong.
//
//	cd bench && go run .
//
// The peers run in Node.js. The first run installs them with npm ci.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/loikka/loikka/internal/testing/floor"
)

// options is what to measure.
type options struct {
	rounds, scenes   int
	peers            bool
	runs, peerBodies int
}

func main() {
	o := options{runs: runsInRound, peerBodies: floor.Bodies}
	flag.IntVar(&o.rounds, "rounds", 3, "rounds of timing, of which the best counts; 0 for none")
	flag.IntVar(&o.scenes, "scenes", 200, "random scenes for each sort of failure; 0 for none")
	flag.BoolVar(&o.peers, "peers", true, "run Rapier and Box2D too")
	flag.Parse()
	if flag.NArg() > 0 || o.rounds < 0 || o.scenes < 0 {
		fmt.Fprintln(os.Stderr, "bench: takes only flags, and no negative counts")
		os.Exit(2)
	}
	if err := run(o, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o options, out, progress io.Writer) (err error) {
	var n node
	if o.peers {
		if n, err = setUpNode(); err != nil {
			return err
		}
	}
	if o.rounds > 0 {
		r, err := newRace(n, o.peerBodies)
		for round := 1; round <= o.rounds && err == nil; round++ {
			_, _ = fmt.Fprintf(progress, "round %d of %d\n", round, o.rounds)
			err = r.round(o.runs)
		}
		if err != nil {
			return err
		}
		r.print(out)
		_, _ = fmt.Fprintln(out)
	}
	if o.scenes > 0 {
		return printFailures(out, n, o.scenes)
	}
	return nil
}

func printRow(out io.Writer, cells ...string) {
	_, _ = fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
}

func printRule(out io.Writer, columns int) {
	_, _ = fmt.Fprintf(out, "|---|%s\n", strings.Repeat("--:|", columns-1))
}
