// Bench measures Loikka against the floor, Rapier and Box2D, and prints tables in
// Markdown: the time of a character-tick, and how often collision goes wrong.
//
//	cd bench && go run .
//
// The peers run in Node.js. The first run installs them with npm ci. With -engines it times
// the packages for C, Node and Godot instead, and Godot's own controller joins the peers.
package main

import (
	"errors"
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
	peers, engines   bool
	runs, peerBodies int
}

func main() {
	o := options{runs: runsInRound, peerBodies: floor.Bodies}
	flag.IntVar(&o.rounds, "rounds", 3, "rounds of timing, of which the best counts; 0 for none")
	flag.IntVar(&o.scenes, "scenes", 200, "random scenes for each sort of failure; 0 for none")
	flag.BoolVar(&o.peers, "peers", true, "run Rapier and Box2D too")
	flag.BoolVar(&o.engines, "engines", false, "time the packages for C, Node and Godot, and run Godot's controller; needs Linux, cc and godot")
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
	var h *hosts
	if o.peers || o.engines {
		if n, err = setUpNode(); err != nil {
			return err
		}
	}
	if o.engines {
		if h, err = setUpHosts(n); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(h.dir)) }()
	}
	if o.rounds > 0 {
		var r interface {
			round(runs int) error
			print(out io.Writer)
		}
		if o.engines {
			r, err = h.newRace(o.peerBodies)
		} else {
			r, err = newRace(n, o.peerBodies)
		}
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
		return printFailures(out, rivals(n, h), o.scenes)
	}
	return nil
}

func printRow(out io.Writer, cells ...string) {
	_, _ = fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
}

func printRule(out io.Writer, columns int) {
	_, _ = fmt.Fprintf(out, "|---|%s\n", strings.Repeat("--:|", columns-1))
}
