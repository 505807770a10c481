package world

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Shape is an outline. It is a plain value: equal outlines compare equal.
// A bad one is reported when it is put into a world.
type Shape struct {
	points string // x and y of each, as float bits
	open   bool
}

// Box returns the shape of r.
func Box(r geom.Rect) Shape {
	return Polygon(r.Min, geom.V(r.Max.X, r.Min.Y), r.Max, geom.V(r.Min.X, r.Max.Y))
}

// Polygon returns a filled shape. It may be concave and run either way round,
// but must not cross itself. It can have up to 2,048 corners.
func Polygon(corners ...geom.Vec) Shape {
	data := make([]byte, 0, 16*len(corners))
	for _, c := range corners {
		data = binary.BigEndian.AppendUint64(data, math.Float64bits(c.X))
		data = binary.BigEndian.AppendUint64(data, math.Float64bits(c.Y))
	}
	return Shape{points: string(data)}
}

// Line returns a line through the points: a wall or a platform with no thickness.
func Line(points ...geom.Vec) Shape {
	s := Polygon(points...)
	s.open = true
	return s
}

// Ramp returns a tile's shape: a floor whose left and right ends are at the
// given heights, in shares of the cell. Ramp(0, 1) rises to the right.
func Ramp(left, right float64) Shape {
	return Polygon(geom.V(0, 1-left), geom.V(1, 1-right), geom.V(1, 1), geom.V(0, 1))
}

// CeilingRamp is like [Ramp], but hangs from the top of the cell to the given depths.
func CeilingRamp(left, right float64) Shape {
	return Polygon(geom.V(0, 0), geom.V(1, 0), geom.V(1, right), geom.V(0, left))
}

// Points returns the corners of s, and whether it is filled and not a line.
func (s Shape) Points() (points []geom.Vec, filled bool) {
	number := func(data string) float64 { return math.Float64frombits(binary.BigEndian.Uint64([]byte(data[:8]))) }
	for data := s.points; data != ""; data = data[16:] {
		points = append(points, geom.V(number(data), number(data[8:])))
	}
	return points, !s.open
}

func (s Shape) pieces(kind Kind, scale geom.Vec) ([]collide.Piece, error) {
	points, filled := s.Points()
	corners := make([]fix.Vec, len(points))
	for i, p := range points {
		p = geom.V(p.X*scale.X, p.Y*scale.Y)
		if !inRange(p) {
			return nil, fmt.Errorf("the point %v is not within ±%d units", points[i], MaxCoord)
		}
		corners[i] = fix.VecFrom(p)
	}
	if filled {
		return collide.Polygon(corners, collide.Kind(kind))
	}
	return collide.Line(corners)
}
