package flight

import (
	"math"

	"github.com/loikka/loikka/internal/core/detmath"
)

// Every product in this package is rounded by float64() before it is added to.
// That stops the compiler from fusing the two, which it does on only some platforms.

// Vec is a point, an offset, a velocity or a force. x points right, y up and z back.
type Vec struct{ X, Y, Z float64 }

// V is shorthand for Vec{x, y, z}.
func V(x, y, z float64) Vec { return Vec{x, y, z} }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v-w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k), float64(v.Z * k)} }

// Dot returns the dot product of v and w.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Lerp returns the point that is share t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.addScaled(w.Sub(v), t) }

// Flat returns the horizontal part of v.
func (v Vec) Flat() Vec { return Vec{v.X, 0, v.Z} }

// Heading returns the way that v points, seen from above, in degrees: 0 is -z, and 90 is -x.
func (v Vec) Heading() float64 { return detmath.Atan2(-v.X, -v.Z) }

// addScaled returns v + w·k.
func (v Vec) addScaled(w Vec, k float64) Vec { return v.Add(w.Scale(k)) }

func (v Vec) cross(w Vec) Vec {
	return Vec{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// clampLen returns v, shortened if it is longer than limit.
func (v Vec) clampLen(limit float64) Vec {
	if squared := v.Dot(v); squared > limit*limit {
		return v.Scale(limit / math.Sqrt(squared))
	}
	return v
}

// within reports whether every coordinate is a number no further than limit from 0.
func (v Vec) within(limit float64) bool {
	return math.Abs(v.X) <= limit && math.Abs(v.Y) <= limit && math.Abs(v.Z) <= limit
}

func (v Vec) axes() [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// Quat is a rotation, as a quaternion. The zero value counts as no rotation.
type Quat struct{ X, Y, Z, W float64 }

// Angles returns the rotation that raises the nose by pitch, then lowers the
// right side by bank, then turns left by heading. All are in degrees.
func Angles(heading, pitch, bank float64) Quat {
	return axisAngle(Vec{Z: -1}, bank).Mul(axisAngle(Vec{X: 1}, pitch)).yawed(heading)
}

// Rotate returns v rotated by q, whose length must be 1 or 0.
func (q Quat) Rotate(v Vec) Vec {
	twice := q.axis().cross(v).Scale(2)
	return v.addScaled(twice, q.W).Add(q.axis().cross(twice))
}

// Mul returns the rotation by r and then by q.
func (q Quat) Mul(r Quat) Quat {
	return q.orIdentity().mul(r.orIdentity())
}

func (q Quat) mul(r Quat) Quat {
	v := q.axis().cross(r.axis()).addScaled(r.axis(), q.W).addScaled(q.axis(), r.W)
	return Quat{v.X, v.Y, v.Z, float64(q.W*r.W) - q.axis().Dot(r.axis())}
}

// Lerp returns a rotation about share t of the short way from q to r.
func (q Quat) Lerp(r Quat, t float64) Quat {
	q, r = q.normalized(), r.normalized()
	keep := math.Copysign(1-t, q.dot(r))
	v := r.axis().Scale(t).addScaled(q.axis(), keep)
	return Quat{v.X, v.Y, v.Z, float64(r.W*t) + float64(q.W*keep)}.normalized()
}

// axisAngle returns the rotation about a unit axis.
func axisAngle(axis Vec, degrees float64) Quat {
	sin, cos := detmath.SinCos(degrees / 2)
	v := axis.Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// yawed returns the rotation by q and then left by that many degrees.
func (q Quat) yawed(degrees float64) Quat {
	sin, cos := detmath.SinCos(degrees / 2)
	add := func(a, b float64) float64 { return float64(cos*a) + float64(sin*b) }
	return Quat{add(q.X, q.Z), add(q.Y, q.W), add(q.Z, -q.X), add(q.W, -q.Y)}
}

// integrate returns q rotated about turn by as many degrees as that is long, which must be few.
func (q Quat) integrate(turn Vec) Quat {
	half := turn.Scale(0.5 / detmath.Radian)
	v := q.axis().addScaled(half, q.W).Add(half.cross(q.axis()))
	return Quat{v.X, v.Y, v.Z, q.W - half.Dot(q.axis())}.normalized()
}

// rotationVector returns the axis of q, as long as its angle is in degrees, the short way round.
func (q Quat) rotationVector() Vec {
	sin := q.axis().Len()
	if sin < epsilon {
		return Vec{}
	}
	return q.axis().Scale(math.Copysign(2*detmath.Atan2(sin, math.Abs(q.W)), q.W) / sin)
}

func (q Quat) axis() Vec          { return Vec{q.X, q.Y, q.Z} }
func (q Quat) dot(r Quat) float64 { return q.axis().Dot(r.axis()) + float64(q.W*r.W) }

func (q Quat) orIdentity() Quat {
	if q == (Quat{}) {
		return Quat{W: 1}
	}
	return q
}

func (q Quat) normalized() Quat {
	length := math.Sqrt(q.dot(q))
	if length < epsilon {
		return Quat{W: 1}
	}
	k := 1 / length
	return Quat{float64(q.X * k), float64(q.Y * k), float64(q.Z * k), float64(q.W * k)}
}

// epsilon is a length below which a vector has no direction worth dividing for.
const epsilon = 1e-9

// clamp branches, which costs less here than min and max with their care for NaN.
func clamp(v, lo, hi float64) float64 {
	if v < lo {
		return lo
	}
	if v > hi {
		return hi
	}
	return v
}

// smoothstep rises smoothly from 0 to 1 as t does, and stays there.
func smoothstep(t float64) float64 {
	t = clamp(t, 0, 1)
	return float64(t * t * (3 - float64(2*t)))
}

func lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }
