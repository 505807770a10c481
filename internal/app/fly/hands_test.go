package fly_test

import (
	"math"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/app/fly/course"
)

// body is a player's head and hands: their heights, and how far out the hands are.
type body struct{ head, hands, reach float64 }

func (b body) frame() *fly.Frame {
	hand := func(side float64) flight.Hand {
		return flight.Hand{Position: flight.V(side*b.reach, b.hands, 0), Tracked: true}
	}
	return &fly.Frame{Seconds: 1.0 / frameRate, Source: fly.Hands, Head: b.head, Hands: flight.Input{Left: hand(-1), Right: hand(1)}}
}

// ease goes from 0 to 1 between two times.
func ease(t, from, to float64) float64 {
	return (1 - math.Cos(math.Pi*max(0, min((t-from)/(to-from), 1)))) / 2
}

func beat(height, hz, t float64) body { return body{0, height / 2 * math.Sin(2*math.Pi*hz*t), 0.75} }

func launches(motion func(t float64) body) bool {
	return framesLaunch(func(t float64) *fly.Frame { return motion(t).frame() })
}

func framesLaunch(motion func(t float64) *fly.Frame) bool {
	g := start(course.Place{}, "arcade")
	for frame := range 4 * frameRate {
		if g.Advance(motion(float64(frame)/frameRate)).Mode != flight.Perched {
			return true
		}
	}
	return false
}

func TestOnlyAFlapLeavesThePerch(t *testing.T) {
	for _, seconds := range []float64{0.3, 0.6, 1} {
		down := func(t float64) float64 { return ease(t, 2, 2+seconds) }
		for name, motion := range map[string]func(t float64) body{
			"sitting down":            func(t float64) body { return body{-0.5 * down(t), -0.5 * down(t), 0.75} },
			"lowering the arms":       func(t float64) body { return body{0, -0.7 * down(t), 0.75 - 0.5*down(t)} },
			"arms out, and then down": func(t float64) body { return body{0, 0.7 * (ease(t, 0.3, 1) - down(t)), 0.75} },
			"a look at the hands":     func(t float64) body { return body{0, 0.5 * (ease(t, 1.5, 2) - down(t)), 0.2} },
			"arms out, and sitting": func(t float64) body {
				return body{-0.5 * down(t), 0.7*ease(t, 1.5, 2) - 0.5*down(t), 0.75}
			},
			"up, and down again": func(t float64) body {
				height := 0.5 * (ease(t, 2-seconds, 2) - down(t))
				return body{height, height, 0.75}
			},
		} {
			if launches(motion) {
				t.Errorf("%s in %v s launches it", name, seconds)
			}
		}
	}
	for _, flap := range [][2]float64{{0.6, 0.5}, {0.6, 1.5}, {0.3, 1.5}, {0.3, 3}, {1.2, 1}} {
		if !launches(func(t float64) body {
			b := beat(flap[0], flap[1], min(t, 1/flap[1]))
			b.head = b.hands / 10
			return b
		}) {
			t.Errorf("one flap of %v m at %v Hz does not launch it", flap[0], flap[1])
		}
	}
}

func TestOneArmLeavesThePerchOnlyIfTheOtherIsLost(t *testing.T) {
	for name, c := range map[string]struct {
		raised     flight.Vec // where the right hand goes from the player's side, and at once back
		lost, want bool       // the left hand; a launch
	}{
		"pointing":            {raised: flight.V(0.3, 0.1, -0.65)},
		"pointing, one lost":  {raised: flight.V(0.25, 0.1, -0.65), lost: true},
		"waving":              {raised: flight.V(0.6, 0.4, -0.1)},
		"a flap with one arm": {raised: flight.V(0.75, 0.3, 0), lost: true, want: true},
	} {
		got := framesLaunch(func(t float64) *fly.Frame {
			f := body{0, -0.6, 0.25}.frame()
			f.Hands.Right.Position = f.Hands.Right.Position.Lerp(c.raised, ease(t, 1, 1.5)-ease(t, 1.7, 2.1))
			f.Hands.Left.Tracked = !c.lost
			return f
		})
		if got != c.want {
			t.Errorf("%s: launched is %v", name, got)
		}
	}
}

func TestLostHandsFlyStraightOn(t *testing.T) {
	for _, preset := range flight.PresetNames()[:4] {
		for _, lostAt := range []float64{4, 4.17, 4.33, 4.5} {
			for _, both := range []bool{false, true} {
				g, s := start(course.Place{}, preset), &fly.Scene{}
				for frame := range 10 * frameRate {
					t := float64(frame) / frameRate
					f := beat(0.6, 1.5, t).frame()
					f.Hands.Left.Tracked, f.Hands.Right.Tracked = t < lostAt || t > 8, !both || t < lostAt+0.2 || t > 8.2
					s = g.Advance(f)
				}
				if math.Abs(s.Heading) > 10 || s.Mode != flight.Flying || math.Abs(s.Stroke-0.6) > 0.05 {
					t.Errorf("%s, lost at %v s, both %v: %v, heading %.0f°, by strokes of %.2f m", preset, lostAt, both, s.Mode, s.Heading, s.Stroke)
				}
			}
		}
	}
}
