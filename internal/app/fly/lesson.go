package fly

import (
	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/core/detmath"
)

// Step is a part of the lesson. The page has the words for each.
type Step int

// The steps, in order.
const (
	NoLesson Step = iota
	Calibrate
	Flap
	Glide
	TurnLeft
	TurnRight
	Land
	Landed // a pause, and then back to the perch
	Rings
)

// Lesson is the step that waits for the player.
type Lesson struct {
	Step     Step
	Progress float64 // from 0 to 1
}

const (
	lessonFlaps = 5
	lessonGlide = 3    // s
	lessonTurn  = 40   // degrees
	lessonBank  = 0.03 // m between the heights of the hands
	lessonPause = 3    // s
)

// Teach starts the lesson on the perch, or ends it where the flyer is.
func (g *Game) Teach(on bool) {
	g.scene.Lesson = Lesson{}
	if on {
		g.scene.Lesson.Step = Calibrate
		g.Restart()
	}
}

// learn counts a tick toward the step in hand, and reports whether the next one starts on the perch.
func (g *Game) learn(f *Frame, r flight.Report) (restart bool) {
	l := &g.scene.Lesson
	if l.Step == NoLesson || f.Source == Pilot || f.Busy {
		return false
	}
	// Crashes and wind turn the flyer too, so a turn counts only with a wing down.
	leftDown := g.scene.Hands.Right.Position.Y - g.scene.Hands.Left.Position.Y
	flying, left := g.state.Mode() == flight.Flying, detmath.Wrap(g.state.Heading()-g.before.Heading())
	switch {
	case l.Step == Calibrate && !f.Uncalibrated, l.Step == Land && r.Has(flight.Landed):
		l.Progress = 1
	case l.Step == Rings && (g.scene.Race.Passed > 0 || len(g.place.Course.Rings) == 0):
		l.Progress = 1
	case l.Step == Flap && flying && r.Has(flight.Flapped):
		l.Progress += 1.0 / lessonFlaps
	case l.Step == Glide && r.Has(flight.Flapped):
		l.Progress = 0
	case l.Step == Glide && flying:
		l.Progress += dt / lessonGlide
	case l.Step == TurnLeft && flying && leftDown > lessonBank:
		l.Progress = max(0, l.Progress+left/lessonTurn)
	case l.Step == TurnRight && flying && -leftDown > lessonBank:
		l.Progress = max(0, l.Progress-left/lessonTurn)
	case l.Step == Landed:
		l.Progress += dt / lessonPause
	}
	if l.Progress < 1-1e-9 {
		return false
	}
	*l = Lesson{Step: (l.Step + 1) % (Rings + 1)}
	return l.Step == Rings
}
