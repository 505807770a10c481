package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// maxSeconds bounds every time of a path or a blink: a day.
const maxSeconds = 86400

// Repeat says what a collider does at the end of its path.
type Repeat uint8

// The ways to repeat.
const (
	Shuttle Repeat = iota // goes back the way it came, and starts again
	Loop                  // goes straight to its start, and starts again
	Once                  // stays there
)

// Path moves a collider at an even speed. The zero Path leaves it in place.
// A round that takes no whole number of ticks waits out the rest at its start.
type Path struct {
	Stops  []geom.Vec // offsets from where the collider starts, in order
	Speed  float64    // units a second
	Wait   float64    // seconds spent at each stop, and on getting back to the start
	Phase  float64    // seconds of the path already gone at tick 0
	Repeat Repeat
	Switch int // 1 to 16: it waits until that switch is hit; 0 for none
}

func isTime(seconds float64) bool { return seconds >= 0 && seconds <= maxSeconds }

func (p Path) check() error {
	switch {
	case !(p.Speed > 0 && p.Speed <= MaxCoord):
		return fmt.Errorf("a path's speed must be above 0, not %g", p.Speed)
	case !isTime(p.Wait) || !isTime(p.Phase):
		return fmt.Errorf("a path's wait (%g) and phase (%g) must be from 0 to %d seconds", p.Wait, p.Phase, maxSeconds)
	case p.Repeat > Once:
		return fmt.Errorf("%d is no way to repeat a path", p.Repeat)
	case p.Switch < 0 || p.Switch > MaxSwitches:
		return fmt.Errorf("switch %d is out of range; use 1 to %d, or 0 for none", p.Switch, MaxSwitches)
	case slices.ContainsFunc(p.Stops, func(v geom.Vec) bool { return !inRange(v) }):
		return fmt.Errorf("a path's stops must be within ±%d units", MaxCoord)
	}
	return nil
}

func (p Path) compile(rate float64) (*collide.Motion, error) {
	if len(p.Stops) == 0 {
		return nil, nil
	}
	if err := p.check(); err != nil {
		return nil, err
	}
	round := slices.Clone(p.Stops)
	if p.Repeat == Shuttle {
		for _, stop := range slices.Backward(p.Stops[:len(p.Stops)-1]) {
			round = append(round, stop)
		}
	}
	if p.Repeat != Once {
		round = append(round, geom.Vec{})
	}

	m := &collide.Motion{Stops: []collide.Stop{{}}, Phase: int(math.Round(p.Phase * rate)), Switch: p.Switch}
	var here geom.Vec
	var seconds float64
	for _, stop := range round {
		for _, spent := range [...]float64{stop.Sub(here).Len() / p.Speed, p.Wait} {
			seconds += spent
			m.Stops = append(m.Stops, collide.Stop{Offset: fix.VecFrom(stop), Time: fix.From(seconds * rate)})
		}
		here = stop
	}
	if !isTime(seconds) {
		return nil, fmt.Errorf("a path takes %g seconds; the limit is %d", seconds, maxSeconds)
	}
	if p.Repeat != Once {
		m.Period = max(int((fix.From(seconds*rate)+fix.One-1)/fix.One), 1)
	}
	return m, nil
}

// Blink makes a collider come and go, like a timed trap. The zero Blink leaves it on.
type Blink struct {
	On, Off float64 // seconds present, then seconds gone
	Phase   float64 // seconds of that cycle already gone at tick 0
}

func (b Blink) compile(rate float64) (collide.Blink, error) {
	ticks := func(seconds float64) int { return int(math.Round(seconds * rate)) }
	switch {
	case b == Blink{}:
		return collide.Blink{}, nil
	case !isTime(b.On) || !isTime(b.Off) || !isTime(b.Phase):
		return collide.Blink{}, fmt.Errorf("a blink's times must be from 0 to %d seconds", maxSeconds)
	case b.On == 0:
		return collide.Blink{}, errors.New("a blink needs some time on")
	}
	on := max(ticks(b.On), 1)
	return collide.Blink{On: on, Period: on + ticks(b.Off), Phase: ticks(b.Phase)}, nil
}
