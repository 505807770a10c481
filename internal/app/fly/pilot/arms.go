// Package pilot flies without a person's hands: arms that keys or sticks move,
// and a scripted pilot that moves them toward a target.
package pilot

import (
	"math"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/core/detmath"
)

// The stroke, which a person could keep up.
const (
	StrokeRate   = 1.5 // Hz
	StrokeHeight = 0.6 // m
)

const (
	fullPitch, fullBank = 25, 35 // degrees
	tuckedReach         = 0.3    // share of the arm
	tuckedPitch         = -20    // degrees
	response            = 0.08   // the share of the way to a new pose that arms move in a tick
)

// Controls is what the arms are asked to do.
type Controls struct {
	Flap  bool
	Pitch float64 // from -1 to 1, nose up
	Bank  float64 // from -1 to 1, to the right
	Tuck  float64 // from 0 to 1
}

// Arms is a pair of arms. The zero value holds them out, level.
type Arms struct {
	pitch, bank, tuck float64
	phase             float64 // of the stroke, in degrees: level at 0, then up, down and back
}

// Tick moves the arms of a player with that span, and returns the hands. A stroke, once begun, is finished.
func (a *Arms) Tick(c Controls, span float64) flight.Input {
	follow := func(now *float64, want, least float64) { *now += float64((clamp(want, least, 1) - *now) * response) }
	follow(&a.pitch, c.Pitch, -1)
	follow(&a.bank, c.Bank, -1)
	follow(&a.tuck, c.Tuck, 0)
	if c.Flap || a.phase > 0 {
		a.phase += 360 * StrokeRate / flight.TickRate
	}
	if a.phase >= 360 {
		a.phase -= 360
		if !c.Flap {
			a.phase = 0
		}
	}

	swing, _ := detmath.SinCos(a.phase)
	arm := span / 2 * (1 - float64((1-tuckedReach)*a.tuck))
	sine := float64(swing * min(StrokeHeight/span, 0.9))
	raised := detmath.Atan2(sine, math.Sqrt(1-float64(sine*sine)))
	pitch, bank := float64(a.pitch*fullPitch)+float64(a.tuck*tuckedPitch), float64(a.bank*fullBank)
	hand := func(side float64) flight.Hand {
		rot := flight.Angles(0, pitch, bank-float64(side*raised))
		return flight.Hand{Position: rot.Rotate(flight.V(side*arm, 0, 0)), Rotation: rot, Tracked: true}
	}
	return flight.Input{Left: hand(-1), Right: hand(1)}
}

// clamp also turns what is no number into 0.
func clamp(v, lo, hi float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return max(lo, min(v, hi))
}
