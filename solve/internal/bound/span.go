package bound

import "github.com/loikka/loikka/internal/core/fix"

// infinity is beyond every coordinate, yet can be added to a few times.
const infinity = 4 * fix.Max

// span is the grains from lo to hi, both included. It is empty if hi < lo.
type span struct{ lo, hi fix.Num }

func (s span) empty() bool          { return s.hi < s.lo }
func (s span) meets(o span) bool    { return s.lo <= o.hi && o.lo <= s.hi }
func (s span) holds(o span) bool    { return s.lo <= o.lo && o.hi <= s.hi }
func (s span) clip(o span) span     { return span{max(s.lo, o.lo), min(s.hi, o.hi)} }
func (s span) hull(o span) span     { return span{min(s.lo, o.lo), max(s.hi, o.hi)} }
func (s span) add(by fix.Num) span  { return span{s.lo + by, s.hi + by} }
func (s span) grow(by fix.Num) span { return span{s.lo - by, s.hi + by} }

// gap returns how far apart two spans are.
func (s span) gap(o span) fix.Num { return max(s.lo-o.hi, o.lo-s.hi, 0) }

// patch is a box of places for the feet, edges included.
type patch struct{ x, y span }

func (p patch) empty() bool        { return p.x.empty() || p.y.empty() }
func (p patch) meets(o patch) bool { return p.x.meets(o.x) && p.y.meets(o.y) }
func (p patch) clip(o patch) patch { return patch{p.x.clip(o.x), p.y.clip(o.y)} }

func (p patch) hull(o patch) patch { return patch{p.x.hull(o.x), p.y.hull(o.y)} }

func (p patch) grow(x, y fix.Num) patch { return patch{p.x.grow(x), p.y.grow(y)} }

func (p patch) add(by fix.Vec) patch { return patch{p.x.add(by.X), p.y.add(by.Y)} }

func (p patch) box() fix.Box {
	return fix.Box{Min: fix.Vec{X: p.x.lo, Y: p.y.lo}, Max: fix.Vec{X: p.x.hi, Y: p.y.hi}}
}

func point(v fix.Vec) patch { return patch{span{v.X, v.X}, span{v.Y, v.Y}} }

// overlapping returns the places at which a body of that size overlaps b.
func overlapping(b fix.Box, half, height fix.Num) patch {
	return patch{span{b.Min.X - half + 1, b.Max.X + half - 1}, span{b.Min.Y + 1, b.Max.Y + height - 1}}
}

// floorDiv returns n/by, rounded down.
func floorDiv(n, by fix.Num) fix.Num {
	if n < 0 {
		n -= by - 1
	}
	return n / by
}
