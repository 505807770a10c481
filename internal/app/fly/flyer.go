// Package fly is the game on the flight page, less its pictures and sounds:
// one flyer in a place, the lesson, the race through the rings, and a comfortable view.
package fly

import (
	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/course"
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
	Broken   bool    // the hands' poses do not follow from the last frame's
	Head     float64 // its height in the room
	Controls pilot.Controls
	Busy     bool // the player is at the panel, and the lesson waits
	// Uncalibrated says that the player's arms have yet to be measured.
	Uncalibrated bool
	Turn         float64 // a stick, from -1 to 1, to the right; it turns a perched flyer
	Swivel       float64 // degrees that a perched player has turned left in the room
	Snap         bool    // the view turns in steps
	Back         float64 // how far behind the flyer the eye is, in metres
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
	Submerged bool // the eye
	Race      Race
	Lesson    Lesson
	Stroke    float64 // the height of the player's last few flaps, or 0
	Seconds   float64 // since the flyer was put on the perch; the weather goes by it
}

// Race is the progress round the course. Its clock starts at the first take-off, or stroke in water.
type Race struct {
	Passed  int // rings
	Seconds float64
	Piloted bool // the scripted pilot had a part in it
	ticks   int
}

// Game is one player's flight.
type Game struct {
	place   course.Place
	weather *weather
	ctl     *flight.Controller

	state   flight.State
	before  flight.State
	ticks   int
	clock   flight.Clock
	source  Source
	head    float64
	standIn standIn
	windUp  windUp
	arms    pilot.Arms
	guide   pilot.Guide
	coasted int // ticks that the pilot has flown since its lap
	retired bool
	view    viewer
	scene   Scene
}

// New puts a flyer on a place's perch.
func New(place course.Place, p flight.Params) (*Game, error) {
	g := &Game{place: place}
	if err := g.Tune(p); err != nil {
		return nil, err
	}
	g.Restart()
	return g, nil
}

// Params returns the flyer's parameters.
func (g *Game) Params() flight.Params { return g.ctl.Params() }

// denseAsWater is the density, in kg/m³, above which the whole place is under water, and has no weather.
const denseAsWater = 100

func (g *Game) flooded() bool { return g.Params().Density > denseAsWater }

// Tune changes the flyer's parameters, in mid-air if need be.
func (g *Game) Tune(p flight.Params) error {
	ctl, err := flight.New(p)
	if err != nil {
		return err
	}
	sameMedium := g.ctl != nil && g.flooded() == (p.Density > denseAsWater)
	g.ctl = ctl
	if sameMedium {
		return nil
	}
	place := g.place
	if g.flooded() {
		place.World.Wind, place.World.Thermals, place.World.Water = flight.Vec{}, nil, nil
	}
	g.weather, err = newWeather(place)
	return err
}

// Restart goes back to the perch, and resets the race. A lesson goes on.
func (g *Game) Restart() {
	c := &g.place.Course
	*g = Game{place: g.place, weather: g.weather, ctl: g.ctl, state: g.ctl.Spawn(c.Perch, c.Heading), scene: Scene{Lesson: g.scene.Lesson}}
	g.ctl.Step(g.weather.open, &g.state, flight.Input{}) // finds its feet
	g.before, g.view = g.state, newViewer(&g.state)
	g.scene.Hands = g.arms.Tick(pilot.Controls{}, g.Params().ArmSpan)
}

// Advance runs the ticks that are due by the end of a frame.
func (g *Game) Advance(f *Frame) *Scene {
	headSpeed := 0.0
	if f.Broken || f.Source != g.source {
		g.clock.Break()
	} else if f.Seconds > 0 {
		headSpeed = (f.Head - g.head) / f.Seconds
	}
	if g.state.Mode() == flight.Perched {
		g.view.swivel(&g.state, f.Swivel)
	}
	s, p := &g.scene, g.Params()
	g.source, g.head, s.Report.Events, s.Report.Impact = f.Source, f.Head, 0, 0
	hands := flight.Input{Left: flight.Hand{Tracked: true}, Right: flight.Hand{Tracked: true}}
	if f.Source == Hands {
		hands = g.standIn.fill(f.Hands, f.Seconds, p.ArmSpan)
	}
	g.clock.Add(f.Seconds, hands)
	for in, ok := g.clock.Next(); ok; in, ok = g.clock.Next() {
		if f.Source != Hands {
			// The clock still says when there is a gap, such as the switch from real hands to these.
			unbroken := in.Left.Tracked
			in = g.arms.Tick(g.controls(f), p.ArmSpan)
			in.Left.Tracked, in.Right.Tracked = unbroken, unbroken
		}
		if in.Left.Tracked {
			s.Hands.Left = in.Left
		}
		if in.Right.Tracked {
			s.Hands.Right = in.Right
		}
		flapping := g.windUp.tick(in, float64(headSpeed*dt), p.ArmSpan) && s.Lesson.Step != Calibrate
		if f.Source == Hands && g.state.Mode() == flight.Perched && !flapping {
			in = flight.Input{}
		}
		g.tick(f, in)
	}

	alpha := g.clock.Alpha()
	s.Position, s.Attitude = g.before.Position().Lerp(g.state.Position(), alpha), g.before.Attitude().Lerp(g.state.Attitude(), alpha)
	s.Heading, s.Mode, s.Velocity, s.Weight = g.state.Heading(), g.state.Mode(), g.state.Velocity(), p.Mass*p.Gravity
	s.View = g.view.at(g.weather.open, s.Position, p.Radius, f.Back, alpha)
	_, wet := g.weather.open.Water(s.View.Eye)
	s.Submerged, s.Stroke, s.Seconds = wet || g.flooded(), g.windUp.stroke, (float64(g.ticks)+alpha)*dt
	return s
}

func (g *Game) finished() bool { return g.scene.Race.Passed == len(g.place.Course.Rings) }

func (g *Game) controls(f *Frame) pilot.Controls {
	switch {
	case f.Source == Keys:
		return f.Controls
	case g.finished():
		return pilot.Controls{}
	}
	g.scene.Race.Piloted = true
	return g.guide.Steer(g.weather.open, &g.state, g.place.Course.Rings[g.scene.Race.Passed])
}

// retirePilot lets the pilot glide on for a moment after its lap, as far as the air is clear, and
// then puts the flyer back on the perch. The result stands until the next take-off.
func (g *Game) retirePilot() {
	const coast, foresight = 200, 0.3 // ticks, s
	g.coasted++
	if _, blocked := g.weather.open.Sweep(g.state.Position(), g.state.Velocity().Scale(foresight), g.Params().Radius); blocked || g.coasted > coast {
		result := g.scene.Race
		g.Restart()
		g.scene.Race, g.retired = result, true
	}
}

func (g *Game) tick(f *Frame, in flight.Input) {
	s, now := &g.scene, g.weather.at(float64(g.ticks)*dt)
	g.before = g.state
	g.ticks++
	r := g.ctl.Step(now, &g.state, in)
	if r.Has(flight.Recovered) {
		g.faceOpenAir()
	}
	g.view.tick(&g.state, r, f)
	g.race(r)
	if g.learn(f, r) {
		g.Restart()
		return
	}
	r.Events, r.Impact = r.Events|s.Report.Events, max(r.Impact, s.Report.Impact)
	s.Report = r
	if f.Source == Pilot && g.finished() && g.state.Mode() != flight.Perched {
		g.retirePilot()
	}
}

// faceOpenAir turns a flyer that has come to after a crash by the least that gives it room, or else to
// where it has most. It would otherwise fly into the same wall again. The vignette hides the turn.
func (g *Game) faceOpenAir() {
	const room, by = 40, 30 // m, degrees
	best, most := 0.0, -1.0
	for i := range 360 / by {
		turn, share := float64(by*((i+1)/2)*(1-i%2*2)), 1.0
		// It needs room on both sides, for wind and for a wobble.
		for _, aside := range []float64{-by, 0, by} {
			ahead := flight.Angles(g.state.Heading()+turn+aside, 5, 0).Rotate(flight.V(0, 0, -room))
			if hit, ok := g.weather.open.Sweep(g.state.Position(), ahead, g.Params().Radius/2); ok {
				share = min(share, hit.Share)
			}
		}
		if share > most {
			best, most = turn, share
		}
	}
	velocity := g.state.Velocity()
	g.view.swivel(&g.state, best)
	g.state.SetVelocity(velocity)
}

func (g *Game) race(r flight.Report) {
	race := &g.scene.Race
	off := r.Has(flight.TookOff) || r.InWater && r.Has(flight.Flapped)
	if g.retired && off {
		*race, g.retired = Race{}, false
	}
	if g.finished() || race.ticks == 0 && !off {
		return
	}
	race.ticks++
	race.Seconds = float64(race.ticks) / flight.TickRate
	if g.place.Course.Rings[race.Passed].Threads(g.before.Position(), g.state.Position()) {
		race.Passed++
	}
}
