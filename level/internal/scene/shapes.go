package scene

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/detmath"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/world"
)

// Identity leaves everything where it is.
var Identity = Moved(geom.Vec{})

// Moved returns the transform of an offset.
func Moved(by geom.Vec) classify.Transform {
	return classify.Transform{Origin: by, X: geom.V(1, 0), Y: geom.V(0, 1)}
}

// Turn returns what a transform makes of an offset.
func Turn(t classify.Transform, v geom.Vec) geom.Vec { return t.X.Scale(v.X).Add(t.Y.Scale(v.Y)) }

// Compose returns the transform that does inner, and then outer.
func Compose(outer, inner classify.Transform) classify.Transform {
	return classify.Transform{Origin: outer.At(inner.Origin), X: Turn(outer, inner.X), Y: Turn(outer, inner.Y)}
}

// Direction returns the vector of length 1 at an angle. An engine's 32 bits miss a right angle by a little, which is taken off.
func Direction(degrees float64) geom.Vec {
	const noise = 1e-5
	switch sin, cos := detmath.SinCos(degrees); {
	case max(sin, -sin) < noise:
		return geom.V(cos/max(cos, -cos), 0)
	case max(cos, -cos) < noise:
		return geom.V(0, sin/max(sin, -sin))
	default:
		return geom.V(cos, sin)
	}
}

func dot(a, b geom.Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Corners returns those of a box, in order.
func Corners(box geom.Rect) []geom.Vec {
	return []geom.Vec{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
}

// Polygon returns a filled shape, with no corner given twice in a row. It is the zero Shape if it has too few.
func Polygon(corners []geom.Vec) world.Shape {
	corners = slices.Compact(slices.Clone(corners))
	if len(corners) > 1 && corners[0] == corners[len(corners)-1] {
		corners = corners[1:]
	}
	if len(corners) < 3 {
		return world.Shape{}
	}
	return world.Polygon(corners...)
}

// Rounded returns a box about the origin whose corners have a radius: a rectangle, a capsule or a circle.
func Rounded(size geom.Vec, radius float64) world.Shape {
	const sidesOfQuarter = 8
	inner := geom.V(max(size.X/2-radius, 0), max(size.Y/2-radius, 0))
	var corners []geom.Vec
	for quarter, sign := range []geom.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		for side := range sidesOfQuarter + 1 {
			out := Direction(float64(quarter*sidesOfQuarter+side) * 90 / sidesOfQuarter).Scale(radius)
			corners = append(corners, geom.V(float64(inner.X*sign.X), float64(inner.Y*sign.Y)).Add(out))
		}
	}
	return Polygon(corners)
}

// OneWay makes a body one-way, given the side from which it blocks. One that is a wall stays solid.
func OneWay(body classify.Body, side geom.Vec) classify.Body {
	switch {
	case body.Is != level.Solid:
	case -side.Y > side.Len()/2:
		body.Is = level.OneWay
	case side.Y > side.Len()/2:
		body.Is = level.Underside
	default:
		body.Unread = "they are walls from one side only"
	}
	return body
}

// clip returns the part of a convex polygon that lies from a point on in some direction.
func clip(corners []geom.Vec, point, direction geom.Vec) (kept []geom.Vec) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		inA, inB := dot(a.Sub(point), direction), dot(b.Sub(point), direction)
		if inA >= 0 {
			kept = append(kept, a)
		}
		if inA*inB < 0 {
			kept = append(kept, a.Lerp(b, inA/(inA-inB)))
		}
	}
	return kept
}
