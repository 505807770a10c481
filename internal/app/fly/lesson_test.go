package fly_test

import (
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/app/fly/course"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/app/fly/valley"
)

func TestEachStepOfTheLessonWaitsForItsOwnDeed(t *testing.T) {
	g := start(valley.New(1).Place(), "arcade")
	g.Teach(true)
	do := func(c pilot.Controls) fly.Frame { return fly.Frame{Controls: c} }
	for _, c := range []struct {
		seconds float64
		frame   fly.Frame
		want    fly.Step
	}{
		{5, fly.Frame{Uncalibrated: true}, fly.Calibrate},
		{20, fly.Frame{}, fly.Flap},
		{12, flapping, fly.Glide},
		{4, fly.Frame{Busy: true}, fly.Glide},
		{4, fly.Frame{}, fly.TurnLeft},
		{2, do(pilot.Controls{Bank: 1}), fly.TurnLeft},
		{4, do(pilot.Controls{Bank: -1}), fly.TurnRight},
		{4, do(pilot.Controls{Bank: 1}), fly.Land},
		{90, do(pilot.Controls{Pitch: -0.3}), fly.Rings},
	} {
		if s := last(run(g, c.seconds, c.frame)); s.Lesson.Step != c.want {
			t.Fatalf("after %+v it is at %+v, %v at %v", c, s.Lesson, s.Mode, s.Position)
		}
	}
	if s := last(run(g, 1, fly.Frame{})); s.Mode != flight.Perched || s.Race != (fly.Race{}) || s.Position.Y < 70 {
		t.Errorf("the rings begin %v at %v, with %+v", s.Mode, s.Position, s.Race)
	}
	run(g, 20, fly.Frame{Source: fly.Pilot})
	if s := last(run(g, 0.1, fly.Frame{})); s.Lesson.Step != fly.NoLesson {
		t.Errorf("after a ring it is at %+v", s.Lesson)
	}
}

// taught returns a game whose lesson has come to the left turn, 12 s out from the perch.
func taught(t *testing.T, place course.Place) *fly.Game {
	t.Helper()
	g := start(place, "arcade")
	g.Teach(true)
	run(g, 8, flapping)
	if s := last(run(g, 4, fly.Frame{})); s.Lesson.Step != fly.TurnLeft {
		t.Fatalf("it is at %+v", s.Lesson)
	}
	return g
}

func TestWhatTheGameDoesIsNoDeedOfThePlayers(t *testing.T) {
	g := taught(t, course.Place{World: flight.Config{Boxes: []flight.Box{block(-999, 0, -205, 999, 999, -200)}}})
	if s := last(run(g, 15, flapping)); s.Heading < 40 || s.Lesson.Step != fly.TurnLeft {
		t.Errorf("turned to %v after a crash, it is at %+v", s.Heading, s.Lesson)
	}

	g = taught(t, valley.New(1).Place())
	run(g, 4, fly.Frame{Controls: pilot.Controls{Bank: -1}})
	run(g, 4, fly.Frame{Controls: pilot.Controls{Bank: 1}})
	g.Restart()
	if s := last(run(g, 1, fly.Frame{})); s.Lesson.Step != fly.Land {
		t.Errorf("put back on the perch, it is at %+v", s.Lesson)
	}
}
