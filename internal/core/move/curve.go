package move

import (
	"math/bits"

	"github.com/loikka/loikka/internal/core/fix"
)

// Curve is a line through points that rise from (0,0) to (1,1). nil is the straight one.
type Curve struct{ height, place polyline }

// NewCurve returns the curve through the points, of which there are at most 65,536, or nil if there are none.
func NewCurve(points []fix.Vec) *Curve {
	if len(points) == 0 {
		return nil
	}
	return &Curve{newPolyline(points, fix.X), newPolyline(points, fix.Y)}
}

// At returns the curve's height at x.
func (c *Curve) At(x fix.Num) fix.Num {
	x = min(max(x, 0), fix.One)
	if c == nil {
		return x
	}
	return c.height.at(x)
}

// polyline is a curve as a function of one axis. It is read with neither a search nor a division.
type polyline struct {
	segments []segment
	guide    [guideSteps + 1]uint16 // the segment in which each step of the axis starts
}

const guideSteps = 1024

// segment holds its slope to 64 fraction bits, rounded up, which gives just what a division would.
type segment struct {
	start, end, value fix.Num
	slope             fix.Num // whole part, as a plain factor
	fraction          uint64
}

func newPolyline(points []fix.Vec, axis fix.Axis) (p polyline) {
	for i, from := range points {
		s := segment{start: from.On(axis), end: fix.One + 1, value: from.On(axis.Other())}
		if i+1 < len(points) {
			d := points[i+1].Sub(from)
			run, rise := d.On(axis), d.On(axis.Other())
			s.end, s.slope = s.start+run, rise/run
			s.fraction, _ = bits.Div64(uint64(rise%run), uint64(run-1), uint64(run))
		}
		p.segments = append(p.segments, s)
		for step := (s.start*guideSteps + fix.One - 1) / fix.One; step*fix.One < s.end*guideSteps && step <= guideSteps; step++ {
			p.guide[step] = uint16(i)
		}
	}
	return p
}

// at takes v from 0 to 1.
func (p *polyline) at(v fix.Num) fix.Num {
	i := p.guide[uint64(v)/uint64(fix.One/guideSteps)]
	for v >= p.segments[i].end {
		i++
	}
	s := &p.segments[i]
	part, _ := bits.Mul64(uint64(v-s.start), s.fraction)
	return s.value + (v-s.start)*s.slope + fix.Num(part)
}
