package fly

import (
	"math"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/core/detmath"
)

// View is where the player looks from. It has no pitch and no roll, so the horizon cannot tilt.
type View struct {
	Eye      flight.Vec
	Heading  float64
	Vignette float64 // from 0 to 1
}

const (
	dt = 1.0 / flight.TickRate

	heightRate  = 4   // rad/s; well below a stroke's, so that little of the bob gets through
	headingRate = 4   // rad/s
	maxLag      = 4   // m that the eye may be above or below the body
	maxTurnRate = 75  // degrees a second
	chaseAngle  = 20  // degrees above the body, for an eye behind it
	snapAngle   = 30  // degrees
	snapAt      = 20  // degrees between view and body; over half a snap, so that it never flickers
	stickAt     = 0.6 // how far a stick is pushed for a snap
)

// spring is a critically damped spring, which never overshoots.
type spring struct{ before, now, speed float64 }

// follow moves for one tick toward a place that is gap away.
func (f *spring) follow(gap, rate, maxSpeed float64) {
	accel := float64(rate*rate*gap) - float64(2*rate*f.speed)
	f.speed = max(-maxSpeed, min(f.speed+float64(accel*dt), maxSpeed))
	f.before, f.now = f.now, f.now+float64(f.speed*dt)
}

// jump moves at once, with nothing to draw in between.
func (f *spring) jump(by float64) { f.before, f.now = f.before+by, f.now+by }

func (f *spring) at(alpha float64) float64 { return f.before + float64((f.now-f.before)*alpha) }

// viewer follows a body's place and heading, and leaves out the rest of its motion.
type viewer struct {
	height, heading spring
	vignette        float64
	pushed          bool // the stick has not come back since the last snap
}

func newViewer(s *flight.State) (v viewer) {
	v.height.jump(s.Position().Y)
	v.heading.jump(s.Heading())
	return v
}

// swivel turns body and view together.
func (v *viewer) swivel(s *flight.State, degrees float64) {
	before := s.Heading()
	s.Turn(degrees)
	v.heading.jump(detmath.Wrap(s.Heading() - before))
}

func (v *viewer) tick(s *flight.State, r flight.Report, f *Frame) {
	v.height.follow(s.Position().Y-v.height.now, heightRate, math.Inf(1))

	pushed := math.Abs(f.Turn) > stickAt
	switch {
	case s.Mode() != flight.Perched:
	case f.Snap && pushed && !v.pushed:
		v.swivel(s, -math.Copysign(snapAngle, f.Turn))
	case !f.Snap:
		s.Turn(-max(-1, min(f.Turn, 1)) * (maxTurnRate * dt))
	}
	v.pushed = pushed

	gap := detmath.Wrap(s.Heading() - v.heading.now)
	if !f.Snap {
		v.heading.follow(gap, headingRate, maxTurnRate)
	} else {
		v.heading.before, v.heading.speed = v.heading.now, 0
		if math.Abs(gap) > snapAt {
			v.heading.jump(math.Copysign(snapAngle, gap))
		}
	}

	// The vignette closes quickly with speed, turning and any crash, and opens slowly.
	want, rate := min(1, s.Velocity().Len()/30+math.Abs(v.heading.speed)/maxTurnRate), 1.5
	if s.Mode() == flight.Tumbling {
		want = 1
	}
	if want > v.vignette {
		rate = 6
	}
	v.vignette += float64((want - v.vignette) * rate * dt)
	if r.Has(flight.Crashed) {
		v.vignette = 1
	}
}

// at returns the view between two ticks, for a body at pos and an eye that far back.
// The eye is never inside a solid.
func (v *viewer) at(w *flight.World, pos flight.Vec, radius, back, alpha float64) View {
	heading, limit := detmath.Wrap(v.heading.at(alpha)), float64(maxLag)
	if back > 0 {
		limit = back / 6 // the body stays in the picture
	}
	lag := (v.height.at(alpha) - pos.Y) / limit
	offset := flight.Angles(heading, -chaseAngle, 0).Rotate(flight.V(0, 0, back))
	offset.Y += limit * lag / math.Sqrt(1+float64(lag*lag))
	eye := pos.Add(offset)
	if hit, ok := w.Sweep(pos, offset, radius); ok {
		eye = hit.Position
	}
	return View{eye, heading, v.vignette}
}
