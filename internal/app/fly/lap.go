package fly

import (
	"context"

	"github.com/loikka/loikka/flight"
)

// Lap is how the pilot fared.
type Lap struct {
	Race
	Crashes int
	// Nearest is how close it came to the middle of the ring at which it gave up, and Where it was then.
	Nearest float64
	Where   flight.Vec
}

// patience returns the ticks that the pilot gets for a leg: enough to fly it slowly, and to come round several times.
func patience(leg flight.Vec) int {
	const spare, speed, climb, longest = 400, 2, 0.25, 7200 // s, m/s, m/s, s
	return int(min(spare+leg.Len()/speed+max(0, leg.Y)/climb, longest)) * flight.TickRate
}

// Lap sends the pilot from the perch round the course, until it is through the last ring or gives up on one.
func (g *Game) Lap(ctx context.Context) (lap Lap, err error) {
	g.Restart()
	frame := Frame{Seconds: dt, Source: Pilot}
	for i, ring := range g.place.Course.Rings {
		leg := ring.Middle.Sub(g.state.Position())
		lap.Nearest, lap.Where = leg.Len(), g.state.Position()
		for ticks := patience(leg); lap.Passed == i; ticks-- {
			if ticks == 0 || ctx.Err() != nil {
				return lap, ctx.Err()
			}
			s := g.Advance(&frame)
			lap.Race = s.Race
			if s.Report.Has(flight.Crashed) {
				lap.Crashes++
			}
			if distance := ring.Middle.Sub(s.Position).Len(); distance < lap.Nearest {
				lap.Nearest, lap.Where = distance, s.Position
			}
		}
	}
	return lap, nil
}
