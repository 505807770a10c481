package fix

import (
	"math/bits"

	"github.com/loikka/loikka/geom"
)

// Axis names one of the two directions of the plane.
type Axis uint8

// The axes. X points right and Y down.
const (
	X Axis = iota
	Y
)

// Other returns the axis across a.
func (a Axis) Other() Axis { return a ^ 1 }

// Vec returns the vector that is n along a.
func (a Axis) Vec(n Num) Vec {
	if a == X {
		return Vec{n, 0}
	}
	return Vec{0, n}
}

// Vec is a point or an offset.
type Vec struct{ X, Y Num }

// VecFrom rounds v to the nearest Vec.
func VecFrom(v geom.Vec) Vec { return Vec{From(v.X), From(v.Y)} }

// Float returns v in floats.
func (v Vec) Float() geom.Vec { return geom.Vec{X: v.X.Float(), Y: v.Y.Float()} }

// On returns the part of v along a.
func (v Vec) On(a Axis) Num {
	if a == X {
		return v.X
	}
	return v.Y
}

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v-w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Clamp limits each part of v to ±limit.
func (v Vec) Clamp(limit Num) Vec { return Vec{v.X.Clamp(limit), v.Y.Clamp(limit)} }

// Span returns the larger part of v, without its sign.
func (v Vec) Span() Num { return max(v.X.Abs(), v.Y.Abs()) }

// Dot returns the dot product in square grains. It is worked out in 128 bits
// and then rounded, so its sign is exact.
func (v Vec) Dot(w Vec) float64 {
	hi1, lo1 := mul128(v.X, w.X)
	hi2, lo2 := mul128(v.Y, w.Y)
	lo, carry := bits.Add64(lo1, lo2, 0)
	hi, _ := bits.Add64(hi1, hi2, carry)
	if int64(hi) >= 0 {
		return float64(float64(hi)*0x1p64) + float64(lo)
	}
	lo, borrow := bits.Sub64(0, lo, 0)
	hi, _ = bits.Sub64(0, hi, borrow)
	return -(float64(float64(hi)*0x1p64) + float64(lo))
}

// Cross is positive when w points clockwise of v on screen. Its sign is exact.
func (v Vec) Cross(w Vec) float64 { return v.Dot(Vec{w.Y, -w.X}) }

func mul128(a, b Num) (hi, lo uint64) {
	hi, lo = bits.Mul64(uint64(a), uint64(b))
	return hi - uint64(a>>63&b) - uint64(b>>63&a), lo
}

// Box is an upright box without its edges.
type Box struct{ Min, Max Vec }

// BoxFrom rounds r to the nearest Box.
func BoxFrom(r geom.Rect) Box { return Box{VecFrom(r.Min), VecFrom(r.Max)} }

// Float returns b in floats.
func (b Box) Float() geom.Rect { return geom.Rect{Min: b.Min.Float(), Max: b.Max.Float()} }

// Size returns the width and height of b.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Add returns b moved by v.
func (b Box) Add(v Vec) Box { return Box{b.Min.Add(v), b.Max.Add(v)} }

// Sub returns b moved back by v.
func (b Box) Sub(v Vec) Box { return Box{b.Min.Sub(v), b.Max.Sub(v)} }

// Grow returns b with a margin all round.
func (b Box) Grow(by Num) Box { return Box{b.Min.Sub(Vec{by, by}), b.Max.Add(Vec{by, by})} }

// Swept returns the box that holds b all the way through a move.
func (b Box) Swept(by Vec) Box {
	return Box{
		Vec{b.Min.X + min(by.X, 0), b.Min.Y + min(by.Y, 0)},
		Vec{b.Max.X + max(by.X, 0), b.Max.Y + max(by.Y, 0)},
	}
}

// Union returns the smallest box that holds b and c.
func (b Box) Union(c Box) Box {
	return Box{
		Vec{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)},
		Vec{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)},
	}
}

// Overlaps reports whether b and c share some area.
func (b Box) Overlaps(c Box) bool {
	// One test of four signs is quicker than four branches that are hard to predict.
	return (b.Min.X-c.Max.X)&(c.Min.X-b.Max.X)&(b.Min.Y-c.Max.Y)&(c.Min.Y-b.Max.Y) < 0
}
