package fly_test

import (
	"flag"
	"math"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/app/fly/city"
	"github.com/loikka/loikka/internal/app/fly/course"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/app/fly/valley"
	"github.com/loikka/loikka/internal/core/detmath"
	"github.com/loikka/loikka/internal/testing/testkit"
)

var seeds = flag.Uint64("seeds", 2, "how many cities and valleys the scripted pilot flies")

const frameRate = 90

func start(c course.Place, preset string) *fly.Game {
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

func TestThePilotFliesTheWholeCourseAndGoesHome(t *testing.T) {
	for seed := uint64(1); seed <= *seeds; seed++ {
		for name, c := range map[string]course.Place{"city": city.New(seed).Place(), "valley": valley.New(seed).Place()} {
			g := start(c, "arcade")
			for _, preset := range flight.PresetNames() {
				testkit.Must(0, g.Tune(testkit.Must(flight.Preset(preset))))
				g.Restart()
				s, events := g.Advance(&fly.Frame{}), flight.Event(0)
				if s.Mode != flight.Perched {
					t.Fatalf("it starts %v", s.Mode)
				}
				for frame := 0; frame < 360*frameRate && s.Race.Passed < len(c.Course.Rings); frame++ {
					s = g.Advance(&fly.Frame{Seconds: 1.0 / frameRate, Source: fly.Pilot})
					events |= s.Report.Events
				}
				finished := s.Race
				t.Logf("%s %d, %s: %.1f s", name, seed, preset, finished.Seconds)
				for range 30 * frameRate {
					events |= g.Advance(&fly.Frame{Seconds: 1.0 / frameRate, Source: fly.Pilot}).Report.Events
				}
				if s.Race != finished || s.Mode != flight.Perched || finished.Passed != 12 || !finished.Piloted || events != flight.TookOff|flight.Flapped {
					t.Errorf("%s %d, %s: %+v and then %+v, with events %v", name, seed, preset, finished, s.Race, events)
				}
				if next := last(run(g, 1, flapping)).Race; next.Passed != 0 || next.Piloted {
					t.Errorf("%s %d, %s: the next race begins as %+v", name, seed, preset, next)
				}
			}
		}
	}
}

func TestTheRaceStartsAtTakeOffAndRestarts(t *testing.T) {
	g := start(city.New(1).Place(), "arcade")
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
	g, plain := start(city.New(1).Place(), "jackdaw"), start(city.New(1).Place(), "jackdaw")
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
		scenes := run(start(city.New(1).Place(), preset), 8, flapping)[3*frameRate:]
		share := bob(scenes, func(s fly.Scene) float64 { return s.View.Eye.Y }) / bob(scenes, func(s fly.Scene) float64 { return s.Position.Y })
		t.Logf("%s: %.0f%% of the bob", preset, 100*share)
		if share > 0.4 {
			t.Errorf("%s: want at most 40%%", preset)
		}
	}
}

func facingAWall(heading float64) course.Place {
	wall := flight.Box{Min: flight.V(-999, 0, -30), Max: flight.V(999, 999, -25)}
	return course.Place{World: flight.Config{Boxes: []flight.Box{wall}}, Course: course.Course{Heading: heading}}
}

func TestOneWallIsOneCrash(t *testing.T) {
	for _, preset := range flight.PresetNames()[:4] {
		for _, heading := range []float64{0, 10, -35} {
			crashes := 0
			for _, s := range run(start(facingAWall(heading), preset), 25, flapping) {
				if s.Report.Has(flight.Crashed) && s.Position.Y > 1 {
					crashes++
				}
			}
			if crashes != 1 {
				t.Errorf("%s, heading %v: %d crashes", preset, heading, crashes)
			}
		}
	}
}

func TestATumbleDoesNotTurnTheViewOrPutItInAWall(t *testing.T) {
	c := facingAWall(10)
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
			scenes := run(start(city.New(1).Place(), "jackdaw"), 3, f)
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

func TestAFirstFlightGoesTheWayThePerchFaces(t *testing.T) {
	for _, name := range fly.PlaceNames() {
		place, _, _ := fly.Make(name, 1)
		for _, preset := range flight.PresetNames()[:2] {
			if off := detmath.Wrap(last(run(start(place, preset), 6, flapping)).Heading - place.Course.Heading); math.Abs(off) > 10 {
				t.Errorf("%s, %s: the wind turns it by %.0f°", name, preset, off)
			}
		}
	}
}

func TestTheWindBlowsBeyondTheCalm(t *testing.T) {
	s := last(run(start(course.Place{World: flight.Config{Wind: flight.V(4, 0, 0)}, Calm: 50}, "arcade"), 20, flapping))
	if wind := s.Velocity.Sub(s.Report.Air); wind.X < 3 {
		t.Errorf("at %v, the wind is %v", s.Position, wind)
	}
}
