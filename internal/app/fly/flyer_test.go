package fly_test

import (
	"flag"
	"math"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/app/fly/city"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/core/detmath"
	"github.com/loikka/loikka/internal/testing/testkit"
)

var cities = flag.Uint64("cities", 4, "how many cities the scripted pilot flies")

const frameRate = 90

func start(c *city.City, preset string) *fly.Game {
	return testkit.Must(fly.New(c, testkit.Must(flight.Preset(preset))))
}

// run repeats a frame for a time, and returns the scenes.
func run(g *fly.Game, seconds float64, f fly.Frame) (scenes []fly.Scene) {
	f.Seconds = 1.0 / frameRate
	for range int(seconds * frameRate) {
		scenes = append(scenes, *g.Advance(&f))
	}
	return scenes
}

func last(scenes []fly.Scene) fly.Scene { return scenes[len(scenes)-1] }

var flapping = fly.Frame{Controls: pilot.Controls{Flap: true}}

func TestThePilotFliesTheWholeCourse(t *testing.T) {
	for seed := uint64(1); seed <= *cities; seed++ {
		c := city.New(seed)
		for _, preset := range flight.PresetNames() {
			g, events := start(c, preset), flight.Event(0)
			s := g.Advance(&fly.Frame{})
			if s.Mode != flight.Perched {
				t.Fatalf("it starts %v", s.Mode)
			}
			for frame := 0; frame < 360*frameRate && s.Race.Passed < len(c.Course.Rings); frame++ {
				s = g.Advance(&fly.Frame{Seconds: 1.0 / frameRate, Source: fly.Pilot})
				events |= s.Report.Events
			}
			if s.Race.Passed != 12 || !s.Race.Piloted || events != flight.TookOff|flight.Flapped {
				t.Errorf("city %d, %s: %+v, with events %v", seed, preset, s.Race, events)
			}
			t.Logf("city %d, %s: %.1f s", seed, preset, s.Race.Seconds)
			if finished := s.Race; last(run(g, 1, flapping)).Race != finished {
				t.Errorf("city %d, %s: the clock runs on after the last ring", seed, preset)
			}
		}
	}
}

func TestTheRaceStartsAtTakeOffAndRestarts(t *testing.T) {
	g := start(city.New(1), "arcade")
	perched := last(run(g, 2, fly.Frame{}))
	if race := last(run(g, 2, flapping)).Race; perched.Race.Seconds != 0 || race.Seconds < 1.5 || race.Seconds > 1.8 || race.Piloted {
		t.Errorf("%+v on the perch, and %+v after two seconds of flapping", perched.Race, race)
	}
	g.Restart()
	if again := last(run(g, 2, fly.Frame{})); again != perched {
		t.Errorf("after a restart: %+v, want %+v", again, perched)
	}
}

func TestChangingWhatMovesTheWingsIsNoStroke(t *testing.T) {
	g, plain := start(city.New(1), "jackdaw"), start(city.New(1), "jackdaw")
	low := fly.Frame{Source: fly.Hands, Hands: flight.Input{
		Left: flight.Hand{Position: flight.V(-0.75, -0.1, 0), Tracked: true}, Right: flight.Hand{Position: flight.V(0.75, -0.1, 0), Tracked: true},
	}}
	high := low
	high.Hands.Left.Position.Y, high.Hands.Right.Position.Y = 0.1, 0.1
	for _, game := range []*fly.Game{g, plain} {
		run(game, 2, flapping)
		run(game, 1, fly.Frame{})
	}
	run(g, 1, low)
	run(g, 1, fly.Frame{})
	run(g, 1, high)
	if got, want := last(run(g, 1, fly.Frame{})).Position, last(run(plain, 4, fly.Frame{})).Position; got.Sub(want).Len() > 1e-6 {
		t.Errorf("it ends at %v, want %v", got, want)
	}
}

// bob returns the mean size of the vertical acceleration of a point.
func bob(scenes []fly.Scene, height func(fly.Scene) float64) (sum float64) {
	const apart = 5 // frames
	for i := 2 * apart; i < len(scenes); i++ {
		sum += math.Abs(height(scenes[i]) - 2*height(scenes[i-apart]) + height(scenes[i-2*apart]))
	}
	return sum / float64(len(scenes))
}

func TestLittleOfTheBobReachesTheView(t *testing.T) {
	for _, preset := range []string{"arcade", "jackdaw"} {
		scenes := run(start(city.New(1), preset), 8, flapping)[3*frameRate:]
		share := bob(scenes, func(s fly.Scene) float64 { return s.View.Eye.Y }) / bob(scenes, func(s fly.Scene) float64 { return s.Position.Y })
		t.Logf("%s: %.0f%% of the bob", preset, 100*share)
		if share > 0.4 {
			t.Errorf("%s: want at most 40%%", preset)
		}
	}
}

func TestATumbleDoesNotTurnTheViewOrPutItInAWall(t *testing.T) {
	c := &city.City{Solids: []city.Solid{{Box: flight.Box{Min: flight.V(-99, 0, -30), Max: flight.V(99, 99, -25)}}}, Course: city.New(1).Course}
	c.Course.Perch, c.Course.Heading = flight.Vec{}, 10
	for _, back := range []float64{0, 2} {
		f, tumbling := flapping, 0
		f.Back = back
		for _, s := range run(start(c, "arcade"), 8, f) {
			if s.View.Eye.Z < -24.86 || s.View.Eye.Y < 0.14 {
				t.Fatalf("the eye is at %v", s.View.Eye)
			}
			if s.Mode == flight.Tumbling {
				tumbling++
				if math.Abs(s.View.Heading-10) > 1e-6 || s.View.Vignette < 0.9 {
					t.Fatalf("in a tumble, the view is %+v", s.View)
				}
			}
		}
		if tumbling < frameRate {
			t.Errorf("it tumbled for only %d frames", tumbling)
		}
	}
}

func TestTheViewTurnsInSnapsOrSmoothly(t *testing.T) {
	for name, f := range map[string]fly.Frame{"stick": {Turn: 1}, "bank": {Controls: pilot.Controls{Flap: true, Bank: 1}}} {
		for _, f.Snap = range []bool{true, false} {
			scenes := run(start(city.New(1), "jackdaw"), 3, f)
			for i, s := range scenes[1:] {
				turn := -detmath.Wrap(s.View.Heading - scenes[i].View.Heading)
				if snapped := math.Abs(turn) < 1e-9 || math.Abs(turn-30) < 1e-9; f.Snap && !snapped || !f.Snap && math.Abs(turn) > 75.001/frameRate {
					t.Fatalf("%s, snap %v: the view turned by %v in a frame", name, f.Snap, turn)
				}
			}
			end := last(scenes)
			if math.Abs(detmath.Wrap(end.View.Heading-city.New(1).Course.Heading)) < 29 || math.Abs(detmath.Wrap(end.View.Heading-end.Heading)) > 40 {
				t.Errorf("%s, snap %v: the view ends at %v and the body at %v", name, f.Snap, end.View.Heading, end.Heading)
			}
		}
	}
}
