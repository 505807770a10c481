package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/crowd"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/platformer"
)

// hostRace times the workload in each host, by the processor's time.
type hostRace struct {
	rows        []hostRow
	quick, slow []*entrant
}

type hostRow struct {
	ours, peer *entrant
}

func (h *hosts) newRace(bodies int) (*hostRace, error) {
	c, err := crowd.New(crowd.Level{}, platformer.Default())
	if err != nil {
		return nil, err
	}
	inGo := newEntrant("Go", func() (float64, error) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		began, err := threadTime()
		for tick := range floor.Ticks {
			c.Tick(tick, 0, bodies)
		}
		ended, late := threadTime()
		return (ended - began) / float64(floor.Ticks*bodies), errors.Join(err, late)
	})
	load := newWorkload(bodies)
	sameAsGo := func(ends []geom.Vec) error {
		if !slices.EqualFunc(ends, c.Bodies[:bodies], func(end geom.Vec, b platformer.State) bool { return end.Scale(crowd.Tile) == b.Position() }) {
			return errors.New("the bodies do not end where they do in Go")
		}
		return nil
	}
	enter := func(name string, run func(job, any) error, j job, check func([]geom.Vec) error) *entrant {
		j.Rules, j.Workload = common, load
		return newEntrant(name, func() (float64, error) {
			var t timing
			if err := run(j, &t); err != nil {
				return 0, err
			}
			if err := check(t.Ends); err != nil {
				return 0, fmt.Errorf("%s: %w", name, err)
			}
			return t.CPU, nil
		})
	}
	ours := func(name string, run func(job, any) error, peer string) *entrant {
		return enter(name, run, job{Peer: peer}, sameAsGo)
	}
	rapier := enter("Rapier", h.js, job{Peer: "Rapier"}, load.check)
	slide := enter("`move_and_slide`", h.godot, job{Peer: "Godot"}, load.check)
	r := &hostRace{rows: []hostRow{
		{inGo, nil},
		{ours("C, batched", h.c, "batched"), nil},
		{ours("C, a call each", h.c, "single"), nil},
		{ours("Node, batched", h.js, "Loikka, batched"), rapier},
		{ours("Node, a call each", h.js, "Loikka"), rapier},
		{ours("Godot, handles in a batch", h.godot, "handles"), slide},
		{ours("Godot, LoikkaBody2D", h.godot, "nodes"), slide},
		{ours("Godot, LoikkaBody2D, whole frames", h.godot, "nodes in frames"), enter("CharacterBody2D, whole frames", h.godot, job{Peer: "Godot in frames"}, load.check)},
	}}
	r.quick = []*entrant{inGo, r.rows[1].ours}
	for _, row := range r.rows[len(r.quick):] {
		r.slow = append(r.slow, row.ours)
		if row.peer != nil && !slices.Contains(r.slow, row.peer) {
			r.slow = append(r.slow, row.peer)
		}
	}
	return r, nil
}

// threadTime returns the nanoseconds that this thread has run. Linux brings the count up to date when it sleeps.
func threadTime() (nanoseconds float64, err error) {
	time.Sleep(time.Millisecond)
	line, err := os.ReadFile("/proc/thread-self/schedstat")
	if err == nil {
		_, err = fmt.Sscan(string(line), &nanoseconds)
	}
	return nanoseconds, err
}

func (r *hostRace) round(runs int) error {
	for _, e := range append(slices.Repeat(r.quick, runs), r.slow...) {
		if err := e.try(); err != nil {
			return err
		}
	}
	return nil
}

func (r *hostRace) print(out io.Writer) {
	printRow(out, "One character-tick in", "ns", "Times Go's", "Its peer there", "ns", "Times Loikka's")
	printRule(out, 6)
	for _, row := range r.rows {
		peer := make([]string, 3)
		if row.peer != nil {
			peer = []string{row.peer.name, fmt.Sprintf("%.0f", row.peer.best), fmt.Sprintf("%.1f", row.peer.best/row.ours.best)}
		}
		printRow(out, append([]string{row.ours.name, fmt.Sprintf("%.0f", row.ours.best), fmt.Sprintf("%.2f", row.ours.best/r.quick[0].best)}, peer...)...)
	}
}
