package flight_test

import (
	"math"
	"testing"

	"github.com/loikka/loikka/flight"
)

func TestWhatIsNoWingbeatNeverTakesOff(t *testing.T) {
	wrist := func(heading, pitch, bank float64) func(float64) flight.Input {
		return func(t float64) flight.Input {
			swing := 90 * wave(3, t)
			in := spread(0, flight.Angles(heading*swing, pitch*swing, bank*swing))
			// A real grip is some way from the wrist, and swings with it.
			in.Left.Position = in.Left.Position.Add(in.Left.Rotation.Rotate(flight.V(-0.07, 0, -0.05)))
			in.Right.Position = in.Right.Position.Add(in.Right.Rotation.Rotate(flight.V(0.07, 0, -0.05)))
			return in
		}
	}
	motions := map[string]func(t float64) flight.Input{
		"wrists yaw": wrist(1, 0, 0), "wrists pitch": wrist(0, 1, 0), "wrists roll": wrist(0, 0, 1), "wrists do it all": wrist(1, 1, 1),
		"arms rise":     func(t float64) flight.Input { return spread(min(3*t, 1), flight.Quat{}) },
		"arms sink":     func(t float64) flight.Input { return spread(-min(0.4*t, 0.8), flight.Quat{}) },
		"tracker jumps": func(t float64) flight.Input { return spread(math.Copysign(0.3, wave(2, t)), flight.Quat{}) },
		"arms sweep": func(t float64) flight.Input {
			in := level()
			in.Left.Position.Z, in.Right.Position.Z = 0.5*wave(2, t), 0.5*wave(2, t)
			return in
		},
		"lost on each downstroke": func(t float64) flight.Input {
			if wave(1.5, t+1.0/6) < 0 {
				return flight.Input{}
			}
			return spread(0.3*wave(1.5, t), flight.Quat{})
		},
	}
	eachModel(t, func(t *testing.T, p flight.Params) {
		for name, motion := range motions {
			r := newRig(p, flight.Config{Wind: flight.V(0, 0, 30)})
			r.pose(4, motion)
			if r.events != flight.Landed || r.Position() != flight.V(0, p.Radius, 0) {
				t.Errorf("%s: events %v, at %v", name, r.events, r.Position())
			}
		}
	})
}

func TestLossAndTremorLeaveAGlideAlone(t *testing.T) {
	eachModel(t, func(t *testing.T, p flight.Params) {
		steady := newRig(p, flight.Config{}).aloft()
		steady.hold(3, pitched(5))
		for name, motion := range map[string]func(t float64) flight.Input{
			"tremor": func(t float64) flight.Input { return spread(0.005*wave(9, t), flight.Angles(0, 5, 0)) },
			"lost, and found lower": func(t float64) flight.Input {
				if t > 1 && t < 2 {
					return flight.Input{}
				}
				return spread(-0.1*math.Floor(t/2), flight.Angles(0, 5, 0))
			},
			"no number": func(t float64) flight.Input {
				if t > 1 {
					return spread(math.NaN(), flight.Quat{W: math.Inf(1)})
				}
				return pitched(5)
			},
		} {
			r := newRig(p, flight.Config{}).aloft()
			r.pose(3, motion)
			if r.Position() != steady.Position() {
				t.Errorf("%s: it ends at %v, want %v", name, r.Position(), steady.Position())
			}
		}
	})
}

func TestAShortStrokeSettingMakesShortStrokesFull(t *testing.T) {
	eachModel(t, func(t *testing.T, p flight.Params) {
		climb := func(stroke float64) float64 {
			p.Stroke = stroke
			flap := func(t float64) flight.Input { return spread(stroke/2*wave(1.5, t), flight.Quat{}) }
			return newRig(p, flight.Config{}).pose(10, flap).Y
		}
		within(t, "the seated climb", climb(0.36), climb(0.6), 0.05)
	})
}

// frames feeds a rig through a clock at a frame rate.
func frames(r *rig, hz, seconds float64, hands func(t float64) flight.Input) (ticks int) {
	var clock flight.Clock
	clock.Add(0, hands(0))
	for frame := 1.0; frame <= hz*seconds; frame++ {
		clock.Add(1/hz, hands(frame/hz))
		for in, ok := clock.Next(); ok; in, ok = clock.Next() {
			r.step(in)
			ticks++
		}
	}
	return ticks
}

func TestFrameRateDoesNotMatter(t *testing.T) {
	hands := func(t float64) flight.Input {
		bank := 15 * wave(0.1, t)
		in := spread(0.3*wave(1.5, min(t, 14)), flight.Angles(0, 5*wave(0.23, t), bank))
		in.Left.Position.Y, in.Right.Position.Y = in.Left.Position.Y+bank/75, in.Right.Position.Y-bank/75
		return in
	}
	eachPreset(t, func(t *testing.T, p flight.Params) {
		runs, worst := map[float64]*rig{}, 0.0
		for _, hz := range []float64{72, 90, 120} {
			runs[hz] = newRig(p, flight.Config{})
			if ticks := frames(runs[hz], hz, 16, hands); ticks != 1600 {
				t.Errorf("%d ticks in 16 s at %v Hz", ticks, hz)
			}
		}
		for _, a := range runs {
			for _, b := range runs {
				worst = max(worst, a.Position().Sub(b.Position()).Len()/b.Position().Len(), a.Velocity().Sub(b.Velocity()).Len()/b.Velocity().Len(), math.Abs(a.Position().Y/b.Position().Y-1))
			}
		}
		t.Logf("place, height and velocity differ by up to %.3f%%", 100*worst)
		if worst > 0.02 || runs[90].Position().Len() < 50 {
			t.Errorf("want 2%% at most, after a real flight; it ended at %v", runs[90].Position())
		}
	})
}

func TestClockTurnsNoGapIntoAStroke(t *testing.T) {
	low := spread(-0.1, flight.Quat{}) // near enough to pass for a stroke
	for name, gap := range map[string]func(c *flight.Clock){
		"break":       func(c *flight.Clock) { c.Break(); c.Add(1.0/90, low) },
		"pause":       func(c *flight.Clock) { c.Add(5, low) },
		"no time":     func(c *flight.Clock) { c.Add(math.NaN(), low) },
		"lost":        func(c *flight.Clock) { c.Add(0.001, flight.Input{}); c.Add(1.0/90, low) },
		"fast frames": func(c *flight.Clock) { c.Add(0.001, low) },
	} {
		r, still := newRig(flight.Default(), flight.Config{}).aloft(), newRig(flight.Default(), flight.Config{}).aloft()
		var clock flight.Clock
		for frame := range 20 {
			switch {
			case frame < 10:
				clock.Add(1.0/90, level())
			case frame == 10:
				gap(&clock)
			default:
				clock.Add(1.0/90, low)
			}
			for in, ok := clock.Next(); ok; in, ok = clock.Next() {
				r.step(in)
				still.step(level())
			}
		}
		if r.Position() != still.Position() || r.Position().Z < -2.5 || r.Position().Z > -2 {
			t.Errorf("%s: it ends at %v, want %v, about 0.22 s on", name, r.Position(), still.Position())
		}
	}
}
