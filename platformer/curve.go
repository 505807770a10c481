package platformer

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/format/words"
)

// Curve is the shape of a change: how much of it is done, against how much of
// its time has gone. It is one of the names below or a list of [Points].
// The empty Curve is Linear.
type Curve string

// The named curves.
const (
	Instant     Curve = "instant"     // all at once, whatever the time
	Linear      Curve = "linear"      // evenly
	EaseIn      Curve = "ease-in"     // slowly at first
	EaseOut     Curve = "ease-out"    // slowly at the end
	Eased       Curve = "eased"       // slowly at both ends
	Exponential Curve = "exponential" // most of it early, like drag
)

const (
	curveSamples   = 64
	maxCurvePoints = 256
	// exponentialRate is how many time constants an Exponential curve spans: it covers 98% of the way unaided.
	exponentialRate = 4
)

func curveNames() []string {
	return []string{string(Instant), string(Linear), string(EaseIn), string(EaseOut), string(Eased), string(Exponential)}
}

// Points returns the curve of straight lines from (0,0) through the points to
// (1,1). Both x and y must rise from each point to the next. As text it reads
// "0.25 0.6, 0.5 0.9".
func Points(points ...geom.Vec) Curve {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = words.Number(p.X) + " " + words.Number(p.Y)
	}
	return Curve(strings.Join(pairs, ", "))
}

// points returns nil for a straight line.
func (c Curve) points() ([]fix.Vec, error) {
	switch c {
	case "", Linear, Instant:
		return nil, nil
	case EaseIn:
		return sample(func(x float64) float64 { return x * x }), nil
	case EaseOut:
		return sample(func(x float64) float64 { return x * (2 - x) }), nil
	case Eased:
		return sample(func(x float64) float64 { return x * x * (3 - (x + x)) }), nil
	case Exponential:
		whole := 1 - fix.Exp(-exponentialRate)
		return sample(func(x float64) float64 { return (1 - fix.Exp(-exponentialRate*x)) / whole }), nil
	}
	if !strings.ContainsAny(string(c), "0123456789") {
		return nil, fmt.Errorf("%w, or give points such as \"0.25 0.6, 0.5 0.9\"", words.Unknown("curve", string(c), curveNames()))
	}
	return c.parsePoints()
}

func sample(f func(float64) float64) []fix.Vec {
	curve := make([]fix.Vec, curveSamples+1)
	for i := range curve {
		x := float64(float64(i) / curveSamples)
		curve[i] = fix.Vec{X: fix.From(x), Y: fix.From(f(x))}
	}
	return curve
}

func (c Curve) parsePoints() ([]fix.Vec, error) {
	pairs, end := strings.Split(string(c), ","), fix.Vec{X: fix.One, Y: fix.One}
	if len(pairs) > maxCurvePoints {
		return nil, fmt.Errorf("a curve can have %d points, not %d", maxCurvePoints, len(pairs))
	}
	curve := []fix.Vec{{}}
	for i, pair := range pairs {
		pair = strings.TrimSpace(pair)
		first, second, _ := strings.Cut(pair, " ")
		x, errX := strconv.ParseFloat(first, 64)
		y, errY := strconv.ParseFloat(strings.TrimSpace(second), 64)
		if errors.Join(errX, errY) != nil || !(x >= 0 && x <= 1 && y >= 0 && y <= 1) {
			return nil, fmt.Errorf("point %d of the curve, %q, is not two numbers from 0 to 1", i+1, pair)
		}
		p, last := fix.Vec{X: fix.From(x), Y: fix.From(y)}, curve[len(curve)-1]
		if i == 0 && p == last {
			continue
		}
		if p.X <= last.X || p.Y <= last.Y || p != end && (p.X == end.X || p.Y == end.Y) {
			return nil, fmt.Errorf("point %d of the curve, %q, does not rise in both x and y on the way to 1 1", i+1, pair)
		}
		curve = append(curve, p)
	}
	if curve[len(curve)-1] != end {
		curve = append(curve, end)
	}
	return curve, nil
}
