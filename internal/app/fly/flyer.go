// Package fly is the game on the flight page, less its pictures and sounds:
// one flyer in a city, the race through the rings, and a comfortable view.
package fly

import (
	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/city"
	"github.com/loikka/loikka/internal/app/fly/pilot"
)

// Source says what moves the wings.
type Source int

// The sources.
const (
	Keys  Source = iota // Frame.Controls, through a pair of simulated arms
	Hands               // Frame.Hands
	Pilot               // the scripted pilot, through the same arms
)

// Frame is what the page knows on one frame.
type Frame struct {
	Seconds  float64 // since the last frame
	Source   Source
	Hands    flight.Input
	Broken   bool // the hands' poses do not follow from the last frame's
	Controls pilot.Controls
	Turn     float64 // a stick, from -1 to 1, to the right; it turns a perched flyer
	Swivel   float64 // degrees that a perched player has turned left in the room
	Snap     bool    // the view turns in steps
	Back     float64 // how far behind the flyer the eye is, in metres
}

// Scene is what to show after a frame.
type Scene struct {
	Position  flight.Vec
	Attitude  flight.Quat
	Heading   float64
	Mode      flight.Mode
	Velocity  flight.Vec
	Report    flight.Report // of the last tick, with the events and the hardest impact of them all
	Weight    float64       // newtons, to measure forces by
	Hands     flight.Input  // as last tracked
	View      View
	Submerged bool
	Race      Race
}

// Race is the progress round the course. Its clock starts at the first take-off.
type Race struct {
	Passed  int // rings
	Seconds float64
	Piloted bool // the scripted pilot had a part in it
	ticks   int
}

// Game is one player's flight.
type Game struct {
	city  *city.City
	world *flight.World
	ctl   *flight.Controller

	state  flight.State
	before flight.State
	clock  flight.Clock
	source Source
	arms   pilot.Arms
	pilot  pilot.Pilot
	view   viewer
	scene  Scene
}

// New puts a flyer on a city's perch.
func New(c *city.City, p flight.Params) (*Game, error) {
	g := &Game{city: c}
	if err := g.Tune(p); err != nil {
		return nil, err
	}
	g.Restart()
	return g, nil
}

// Params returns the flyer's parameters.
func (g *Game) Params() flight.Params { return g.ctl.Params() }

// denseAsWater is the density, in kg/m³, above which the city is under water, and has no weather.
const denseAsWater = 100

func (g *Game) submerged() bool { return g.Params().Density > denseAsWater }

// Tune changes the flyer's parameters, in mid-air if need be.
func (g *Game) Tune(p flight.Params) error {
	ctl, err := flight.New(p)
	if err != nil {
		return err
	}
	sameMedium := g.ctl != nil && g.submerged() == (p.Density > denseAsWater)
	g.ctl = ctl
	if sameMedium {
		return nil
	}
	weather := 1.0
	if g.submerged() {
		weather = 0
	}
	g.world, err = g.city.World(weather)
	return err
}

// Restart goes back to the perch, and resets the race.
func (g *Game) Restart() {
	course := &g.city.Course
	*g = Game{city: g.city, world: g.world, ctl: g.ctl, state: g.ctl.Spawn(course.Perch, course.Heading)}
	g.ctl.Step(g.world, &g.state, flight.Input{}) // finds its feet
	g.before, g.view = g.state, newViewer(&g.state)
	g.scene.Hands = g.arms.Tick(pilot.Controls{}, g.Params().ArmSpan)
}

// Advance runs the ticks that are due by the end of a frame.
func (g *Game) Advance(f *Frame) *Scene {
	if f.Broken || f.Source != g.source {
		g.clock.Break()
	}
	if g.state.Mode() == flight.Perched {
		g.view.swivel(&g.state, f.Swivel)
	}
	s := &g.scene
	g.source, s.Report.Events, s.Report.Impact = f.Source, 0, 0
	hands := f.Hands
	if f.Source != Hands {
		hands = flight.Input{Left: flight.Hand{Tracked: true}, Right: flight.Hand{Tracked: true}}
	}
	g.clock.Add(f.Seconds, hands)
	for in, ok := g.clock.Next(); ok; in, ok = g.clock.Next() {
		if f.Source != Hands {
			// The clock still says when there is a gap, such as the switch from real hands to these.
			unbroken := in.Left.Tracked
			in = g.arms.Tick(g.controls(f), g.Params().ArmSpan)
			in.Left.Tracked, in.Right.Tracked = unbroken, unbroken
		}
		g.tick(f, in)
	}

	alpha, p := g.clock.Alpha(), g.Params()
	s.Position, s.Attitude = g.before.Position().Lerp(g.state.Position(), alpha), g.before.Attitude().Lerp(g.state.Attitude(), alpha)
	s.Heading, s.Mode, s.Velocity, s.Weight = g.state.Heading(), g.state.Mode(), g.state.Velocity(), p.Mass*p.Gravity
	s.View = g.view.at(g.world, s.Position, p.Radius, f.Back, alpha)
	s.Submerged = g.submerged()
	return s
}

func (g *Game) controls(f *Frame) pilot.Controls {
	if f.Source == Keys {
		return f.Controls
	}
	rings := g.city.Course.Rings
	g.scene.Race.Piloted = g.scene.Race.Piloted || g.scene.Race.Passed < len(rings)
	if g.scene.Race.Passed < len(rings) {
		return g.pilot.Steer(&g.state, rings[g.scene.Race.Passed].Middle)
	}
	return g.pilot.Steer(&g.state, g.city.Course.Perch.Add(flight.V(0, 10, 0)))
}

func (g *Game) tick(f *Frame, in flight.Input) {
	s := &g.scene
	g.before = g.state
	r := g.ctl.Step(g.world, &g.state, in)
	g.view.tick(&g.state, r, f)
	g.race(r)

	r.Events, r.Impact = r.Events|s.Report.Events, max(r.Impact, s.Report.Impact)
	s.Report = r
	if in.Left.Tracked {
		s.Hands.Left = in.Left
	}
	if in.Right.Tracked {
		s.Hands.Right = in.Right
	}
}

func (g *Game) race(r flight.Report) {
	race, rings := &g.scene.Race, g.city.Course.Rings
	if race.Passed == len(rings) || race.ticks == 0 && !r.Has(flight.TookOff) {
		return
	}
	race.ticks++
	race.Seconds = float64(race.ticks) / flight.TickRate
	if rings[race.Passed].Threads(g.before.Position(), g.state.Position()) {
		race.Passed++
	}
}
