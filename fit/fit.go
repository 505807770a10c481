// Package fit finds the parameters that explain a recording of any platformer.
//
// It plays the recorded buttons through the real step, and changes the parameters
// until the feet go where the recorded ones went. Numbers are tuned by least
// squares. What is no number, or is off, such as a curve or a hang at the apex,
// is tried in turn, and kept only if the recording clearly asks for it.
package fit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// Recording is a stretch of play on level ground, with no wall or ceiling in the
// way, that starts at rest and facing right. Its origin can be anywhere.
type Recording struct {
	Name  string // for errors
	Ticks []Tick
}

// Tick is the buttons held during a tick, and where the character was after it.
type Tick struct {
	Input    platformer.Input
	Position geom.Vec // of any fixed point of the character; y points down
	Lost     bool     // the position is not known
}

// Load reads a recording from a trace: CSV with a row for each tick, a column for
// each button that is used, and x and y. A row with no x or y is a lost tick.
func Load(path string) (r Recording, warnings []string, err error) {
	rows, warnings, err := trace.Read(path, trace.WithPositions)
	r.Name = path
	for _, row := range rows {
		r.Ticks = append(r.Ticks, Tick{row.Input, row.Position, !row.Tracked})
	}
	return r, warnings, err
}

// Miss is how far a replay is from a recording, in the recording's units.
type Miss struct {
	RMS, Worst float64
}

// Result is a fit.
type Result struct {
	Params platformer.Params
	// Miss is over all the recordings, each replayed from its start with no correction. Misses has each one's.
	Miss   Miss
	Misses []Miss
	// Pinned holds the keys that the recordings settle: a change of a tenth, of one
	// tick or to another choice fits clearly worse, however the others are retuned.
	// Loose holds the keys that matter on level ground and are not settled.
	// A key in neither keeps the value that it started with.
	Pinned, Loose []string
}

// Fit returns the parameters that best explain the recordings. It starts from the
// given ones, whose tick rate must be that of the recordings; they need not be near.
// The work is bounded, and the same arguments give the same result.
func Fit(start platformer.Params, recordings ...Recording) (Result, error) {
	ctl, err := platformer.New(start)
	if err != nil {
		return Result{}, err
	}
	if len(recordings) == 0 {
		return Result{}, errors.New("there is no recording to fit")
	}
	for _, r := range recordings {
		if err := r.check(); err != nil {
			return Result{}, fmt.Errorf("%s: %w", r.Name, err)
		}
	}
	all, err := study(recordings, start.TickRate)
	if err != nil {
		return Result{}, err
	}

	s := search{evidence: all.excerpt(searchTicks), start: withRawJumps(ctl)}
	s.run()
	s.evidence = all.excerpt(tuneTicks)
	s.tuneAll()
	var r Result
	r.Pinned, r.Loose = s.assess()
	r.Params = s.present(ctl.Params())
	if ctl, err = platformer.New(r.Params); err != nil {
		return Result{}, fmt.Errorf("the fit does not go with a surface: %w", err)
	}
	r.Pinned, r.Loose = asShown(&r.Params, r.Pinned, r.Loose)
	r.Miss, r.Misses = all.misses(ctl)
	return r, nil
}

func (r Recording) check() error {
	for i, t := range r.Ticks {
		if !t.Lost && !(max(math.Abs(t.Position.X), math.Abs(t.Position.Y)) <= world.MaxCoord) {
			return fmt.Errorf("tick %d: the position %v is not within ±%d units", i+1, t.Position, world.MaxCoord)
		}
	}
	if !slices.ContainsFunc(r.Ticks, func(t Tick) bool { return !t.Lost }) {
		return errors.New("no tick has a position")
	}
	return nil
}
