package flight_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// pennycuick returns the sink of his closed form, with area falling in step with span.
func pennycuick(p flight.Params, speed, spread float64) float64 {
	weight, q, span := p.Mass*p.Gravity, p.Density*speed*speed/2, spread*p.Span
	drag := p.InducedDrag*weight*weight/(q*math.Pi*span*span) + q*spread*p.Area*p.ProfileDrag + q*p.BodyArea*p.BodyDrag
	return drag * speed / weight
}

func TestPolarMatchesPennycuickAndRealBirds(t *testing.T) {
	for name, measured := range map[string]float64{"jackdaw": 12.6, "harris-hawk": 10.9, "black-vulture": 11.6} {
		t.Run(name, func(t *testing.T) {
			p := preset(name)
			polar, worst := testkit.Must(testkit.Must(flight.New(p)).Polar()), 0.0
			for _, g := range append(polar.Glides, polar.Best, polar.LeastSink) {
				want := pennycuick(p, g.Speed, g.Spread)
				within(t, "the sink", g.Sink, want, 0.03)
				worst = max(worst, math.Abs(g.Sink/want-1))
				if g.Ratio() > polar.Best.Ratio() || g.Sink < polar.LeastSink.Sink {
					t.Errorf("%+v beats the best", g)
				}
			}
			if n := len(polar.Glides); n != 21 || polar.Glides[n-1].Spread > 0.7 {
				t.Errorf("%d glides, the fastest being %+v; want 21, and folded wings", n, polar.Glides[n-1])
			}
			within(t, "the best glide ratio", polar.Best.Ratio(), measured, 0.1)
			t.Logf("best glide %.2f; the sink is within %.2f%% of the closed form", polar.Best.Ratio(), 100*worst)
		})
	}
}

func TestWhatCannotGlideHasNoPolar(t *testing.T) {
	for _, key := range []string{"gravity", "density", "lift", "drag"} {
		p := preset("jackdaw")
		testkit.Must(0, p.Set(key, 0))
		if _, err := testkit.Must(flight.New(p)).Polar(); err == nil {
			t.Errorf("with no %s, there is a polar", key)
		}
	}
}

func TestAnArcadePolarIsWhatStillHandsFly(t *testing.T) {
	p := flight.Default()
	p.Thinning = 0
	polar := testkit.Must(testkit.Must(flight.New(p)).Polar())
	bySpeed := func(a, b flight.Glide) int { return cmp.Compare(a.Speed, b.Speed) }
	if len(polar.Glides) != 21 || !slices.IsSortedFunc(polar.Glides, bySpeed) {
		t.Fatalf("want 21 glides, slowest first: %+v", polar.Glides)
	}
	for _, pitch := range []float64{-4, -1, 0, 1, polar.Best.Pitch} {
		r := newRig(p, flight.Config{Ground: -1e4}).aloft()
		r.hold(60, pitched(pitch))
		flown := flight.Glide{Speed: r.Velocity().Len(), Sink: -r.Velocity().Y}
		if pitch == polar.Best.Pitch {
			within(t, "the best glide ratio", polar.Best.Ratio(), flown.Ratio(), 0.001)
		} else if flown.Ratio() > polar.Best.Ratio() || flown.Sink < polar.LeastSink.Sink {
			t.Errorf("at %v°, %+v beats the best", pitch, flown)
		}
	}

	p.Lift *= 2
	if _, err := testkit.Must(flight.New(p)).Polar(); err == nil || !strings.Contains(err.Error(), "still wings climb") {
		t.Errorf("with lift that outweighs it: %v", err)
	}
}
