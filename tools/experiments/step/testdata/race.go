// This program is built by the command above it, beside a copy of the first release.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/loikka/loikka/internal/testing/crowd"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/testkit"
	oldcrowd "github.com/loikka/loikka/old/internal/crowd"
	oldplatformer "github.com/loikka/loikka/old/platformer"
	"github.com/loikka/loikka/platformer"
)

const ticksInTurn = 30

type entrant struct {
	name  string
	tick  func(tick int)
	rival *entrant
	times [floor.Ticks][]time.Duration
}

// at returns the nanoseconds of a character-tick, with each tick's time taken at that share of its sorted rounds.
func (e *entrant) at(share float64) float64 {
	var sum time.Duration
	for _, times := range e.times {
		sum += slices.Sorted(slices.Values(times))[int(share*float64(len(times)))]
	}
	return float64(sum) / crowd.Steps
}

func main() {
	unit := &entrant{name: "The floor", tick: floor.Load().NewCrowd().Tick}
	all, checks := []*entrant{unit}, []func(){}
	for _, level := range []crowd.Level{{}, {Slopes: true, Platforms: 100}} {
		where := map[bool]string{true: ", slopes and 100 platforms"}[level.Slopes]
		old := testkit.Must(oldcrowd.New(oldcrowd.Level(level), oldplatformer.Default()))
		rival := &entrant{name: "The first release's `Step`" + where, tick: func(tick int) { old.Tick(tick, 0, floor.Bodies) }}
		all = append(all, rival)
		for _, name := range []string{"`Step`", "`StepAll`"} {
			now := testkit.Must(crowd.New(level, platformer.Default()))
			now.Batched = name == "`StepAll`"
			all = append(all, &entrant{name: name + where, tick: func(tick int) { now.Tick(tick, 0, floor.Bodies) }, rival: rival})
			checks = append(checks, func() {
				for i := range now.Bodies {
					// Riding has been mended since.
					if a, b := now.Bodies[i].Position(), old.Bodies[i].Position(); level.Platforms == 0 && (a.X != b.X || a.Y != b.Y) {
						log.Fatalf("body %d ends at %v, and in the release at %v", i, a, b)
					}
				}
			})
		}
	}
	for range testkit.Must(strconv.Atoi(os.Args[1])) {
		for first := 0; first < floor.Ticks; first += ticksInTurn {
			for _, e := range all {
				for tick := first; tick < first+ticksInTurn; tick++ {
					began := time.Now()
					e.tick(tick)
					e.times[tick] = append(e.times[tick], time.Since(began))
				}
			}
		}
	}
	for _, check := range checks {
		check()
	}
	fmt.Println("| One character-tick | ns | Floor steps | Times as fast as the release | The same, by medians |\n|---|--:|--:|--:|--:|")
	for _, e := range all {
		fmt.Printf("| %s | %.1f | %.1f |", e.name, e.at(0), e.at(0)/unit.at(0))
		if e.rival == nil {
			fmt.Println("  |  |")
		} else {
			fmt.Printf(" %.2f | %.2f |\n", e.rival.at(0)/e.at(0), e.rival.at(0.5)/e.at(0.5))
		}
	}
}
