package collide

import (
	"errors"
	"fmt"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// maxCorners bounds the work of cutting up one polygon.
const maxCorners = 2048

// Line returns the pieces of a line through the points.
func Line(points []fix.Vec) ([]Piece, error) {
	points = slices.Compact(slices.Clone(points))
	if len(points) < 2 {
		return nil, errors.New("a line needs two different points")
	}
	pieces := make([]Piece, len(points)-1)
	for i := range pieces {
		pieces[i] = convex(points[i], points[i+1])
	}
	return pieces, nil
}

// Polygon cuts a polygon, whose corners may run either way round, into convex pieces.
func Polygon(corners []fix.Vec, kind Kind) ([]Piece, error) {
	if len(corners) > maxCorners {
		return nil, fmt.Errorf("a polygon has %d corners; the limit is %d", len(corners), maxCorners)
	}
	r := ring(slices.Clone(corners)).withoutStraights()
	if len(r) < 3 {
		return nil, errors.New("a polygon has no area")
	}
	if at, crosses := r.selfCrossing(); crosses {
		return nil, fmt.Errorf("a polygon crosses itself on the side from (%g, %g)", at.X.Float(), at.Y.Float())
	}
	if !r.clockwise() {
		slices.Reverse(r)
	}
	if oneSided := Obstacles &^ Solids &^ Ladders; oneSided.Has(kind) && !r.convex() {
		return r.facing(kind == Underside), nil // the cuts between pieces would block too
	}
	var pieces []Piece
	for next := 0; !r.convex(); {
		ear, found := r.findEar(next)
		if !found {
			return nil, errors.New("a polygon overlaps itself")
		}
		pieces = append(pieces, convex(r.at(ear-1), r[ear], r.at(ear+1)))
		r, next = slices.Delete(r, ear, ear+1).withoutStraights(), ear+1
	}
	if len(r) >= 3 {
		pieces = append(pieces, convex(r...))
	}
	return pieces, nil
}

// ring is the corners of a polygon.
type ring []fix.Vec

func (r ring) at(i int) fix.Vec { return r[(i+len(r))%len(r)] }

// turn is positive where a, b, c turn clockwise on screen.
func turn(a, b, c fix.Vec) float64 { return b.Sub(a).Cross(c.Sub(b)) }

func (r ring) turn(i int) float64 { return turn(r.at(i-1), r[i], r.at(i+1)) }

// withoutStraights drops repeated corners and those on a straight line.
func (r ring) withoutStraights() ring {
	for i := 0; i < len(r) && len(r) > 2; i++ {
		if r.turn(i) == 0 {
			// Its neighbours may now be straight, and the last corner's neighbour is the first.
			r = slices.Delete(r, i, i+1)
			if i == len(r) {
				i = 0
			}
			i = max(i-2, -1)
		}
	}
	return r
}

// clockwise looks at the corner furthest up and left, which cannot be a dent.
func (r ring) clockwise() bool {
	first := 0
	for i, c := range r {
		if c.Y < r[first].Y || c.Y == r[first].Y && c.X < r[first].X {
			first = i
		}
	}
	return r.turn(first) > 0
}

func (r ring) convex() bool {
	for i := range r {
		if r.turn(i) < 0 {
			return false
		}
	}
	return true
}

// facing returns, as lines, the sides that face up, or those that face down.
func (r ring) facing(down bool) (lines []Piece) {
	for i, from := range r {
		if to := r.at(i + 1); to.X != from.X && down == (to.X < from.X) {
			lines = append(lines, convex(from, to))
		}
	}
	return lines
}

func (r ring) selfCrossing() (at fix.Vec, crosses bool) {
	parts := func(a, b, c, d fix.Vec) bool { return turn(a, b, c)*turn(a, b, d) < 0 }
	for i, a := range r {
		for j := i + 2; j < len(r); j++ {
			if b, c, d := r.at(i+1), r[j], r.at(j+1); parts(a, b, c, d) && parts(c, d, a, b) {
				return a, true
			}
		}
	}
	return at, false
}

// findEar finds a corner whose triangle holds no other corner, looking from start on.
func (r ring) findEar(start int) (int, bool) {
	for n := range r {
		i := (start + n) % len(r)
		a, b, c := r.at(i-1), r[i], r.at(i+1)
		inside := func(p fix.Vec) bool {
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		}
		if r.turn(i) > 0 && !slices.ContainsFunc(r, inside) {
			return i, true
		}
	}
	return 0, false
}
