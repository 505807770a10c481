package pilot

import (
	"math"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/core/detmath"
)

const (
	cruise       = 13    // m/s
	fullBankAt   = 15    // degrees off course
	steepest     = 0.35  // the slope that it will try to climb or descend
	fullPitchAt  = 3     // m/s of climb too little or too much
	mostPitch    = 0.6   // share of full pitch; more would stall a bird
	turningRoom  = 35    // m; a target that is nearer and off to the side needs another approach
	climbMemory  = 0.02  // share of the climb rate that is renewed in a tick, which hides the bob of a stroke
	trimRate     = 0.003 // share of full pitch that each m/s of climb too little adds in a tick
	flatterGlide = -0.1  // the slope above which gliding will not do
)

// Pilot steers toward a point, knowing only where it is and how it moves.
// It serves for every model. The zero value is ready.
type Pilot struct{ climb, trim float64 }

// Steer returns the controls for the next tick.
func (p *Pilot) Steer(s *flight.State, target flight.Vec) Controls {
	to, vel := target.Sub(s.Position()), s.Velocity()
	p.climb += float64((vel.Y - p.climb) * climbMemory)
	speed, distance := vel.Flat().Len(), to.Flat().Len()

	course := s.Heading()
	if speed > 2 {
		course = vel.Heading()
	}
	off := detmath.Wrap(course - to.Heading())
	if distance < turningRoom && math.Abs(off) > 60 {
		off = 0
	}

	slope := clamp(to.Y/max(distance, 10), -steepest, steepest)
	lack := float64(slope*speed) - p.climb
	p.trim = clamp(p.trim+float64(trimRate*lack), -0.7, 0.1)
	// Speed beyond cruising is spent on height and on turning, rather than added to.
	spare, bank := max(0, speed-cruise)/cruise, clamp(off/fullBankAt, -1, 1)
	return Controls{
		Flap:  speed < 4 && lack > -0.2 || speed < 2 || slope > flatterGlide && lack > float64(5*spare)-0.5,
		Pitch: clamp(p.trim+lack/fullPitchAt+float64(spare*math.Abs(bank)), -1, mostPitch*clamp((speed-3)/6, 0, 1)),
		Bank:  bank,
	}
}
