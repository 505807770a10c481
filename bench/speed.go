package main

import (
	"fmt"
	"io"
	"math"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/crowd"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/platformer"
)

// The runs in Go are short, so each round has this many of each, by turns.
const runsInRound = 10

// entrant is a row of the table of speed.
type entrant struct {
	name   string
	run    func() (nanoseconds float64, err error)
	best   float64
	allocs string
}

func newEntrant(name string, run func() (float64, error)) *entrant {
	return &entrant{name: name, run: run, best: math.Inf(1)}
}

func (e *entrant) try() error {
	nanoseconds, err := e.run()
	e.best = min(e.best, nanoseconds)
	return err
}

// race is all the entrants. The first of ours is the one that the peers are compared with.
type race struct {
	floor       *entrant
	ours, peers []*entrant
}

func newRace(n node, peerBodies int) (*race, error) {
	r := &race{floor: newEntrant("The floor", func() (float64, error) { return floor.Load().Nanoseconds(3), nil })}
	type variant struct {
		preset, what string
		level        crowd.Level
		goroutines   int
	}
	var variants []variant
	for _, name := range platformer.PresetNames() {
		variants = append(variants, variant{name, "", crowd.Level{}, 1})
	}
	for _, s := range append(variants,
		variant{"default", ", slopes and 100 moving platforms", crowd.Level{Slopes: true, Platforms: 100}, 1},
		variant{"default", ", a level 256 times as large", crowd.Level{Copies: 16}, 1},
		variant{"default", ", two goroutines", crowd.Level{}, 2},
	) {
		p, err := platformer.Preset(s.preset)
		if err != nil {
			return nil, err
		}
		c, err := crowd.New(s.level, p)
		if err != nil {
			return nil, err
		}
		e := newEntrant("Loikka `"+s.preset+"`"+s.what, func() (float64, error) { return c.Run(s.goroutines), nil })
		e.allocs = fmt.Sprint(testing.AllocsPerRun(1, func() {
			for tick := range floor.Ticks {
				c.Tick(tick, 0, floor.Bodies)
			}
		}))
		r.ours = append(r.ours, e)
	}
	if n != "" {
		load := newWorkload(peerBodies)
		r.peers = []*entrant{
			peer(n, "Rapier", job{Peer: "Rapier", Rules: common, Workload: load}),
			peer(n, "Rapier, no gravity on the ground", job{Peer: "Rapier", Rules: common, Workload: load, SetUp: setUp{Rest: true}}),
			peer(n, "Box2D", job{Peer: "Box2D", Rules: common, Workload: load}),
		}
	}
	return r, nil
}

// timing is peers/job.ts's Timing.
type timing struct {
	Nanoseconds, CPU float64
	Ends             []geom.Vec
}

func peer(n node, name string, j job) *entrant {
	return newEntrant(name, func() (float64, error) {
		var t timing
		if err := n.run(j, &t); err != nil {
			return 0, err
		}
		if err := j.Workload.check(t.Ends); err != nil {
			return 0, fmt.Errorf("%s: %w", name, err)
		}
		return t.Nanoseconds, nil
	})
}

func (r *race) round(runs int) error {
	var turns []*entrant
	for range runs {
		turns = append(append(turns, r.floor), r.ours...)
	}
	for _, e := range append(turns, r.peers...) {
		if err := e.try(); err != nil {
			return err
		}
	}
	return nil
}

func (r *race) print(out io.Writer) {
	printRow(out, "One character-tick", "ns", "Floor steps", "Times `default`", "Allocations")
	printRule(out, 5)
	for _, e := range append(append([]*entrant{r.floor}, r.ours...), r.peers...) {
		printRow(out, e.name, fmt.Sprintf("%.1f", e.best), fmt.Sprintf("%.1f", e.best/r.floor.best), fmt.Sprintf("%.2f", e.best/r.ours[0].best), e.allocs)
	}
}
