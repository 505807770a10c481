package fly_test

import (
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly"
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
