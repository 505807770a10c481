// Package detmath is trigonometry in degrees that is quick enough for a step and,
// unlike the math package's, gives the same bits on every platform.
// Results are good to about 1e-10.
package detmath

import "math"

// Radian is one radian in degrees.
const Radian = 180 / math.Pi

// Wrap returns the same direction as an angle from -180 to 180.
func Wrap(degrees float64) float64 {
	if degrees >= -180 && degrees < 180 {
		return degrees
	}
	return degrees - float64(360*math.Floor(degrees/360+0.5))
}

// SinCos returns the sine and cosine of an angle. Right angles are exact.
func SinCos(degrees float64) (sin, cos float64) {
	degrees = Wrap(degrees)
	quarters := math.Floor(float64(degrees*(1.0/90)) + 0.5)
	x := (degrees - float64(quarters*90)) * (1 / Radian)
	xx := float64(x * x)
	sin = float64(x * series(xx, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880, -1.0/39916800))
	cos = series(xx, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800)
	switch quarters {
	case 0:
		return sin, cos
	case 1:
		return cos, -sin
	case -1:
		return -cos, sin
	}
	return -sin, -cos
}

// Atan2 returns the angle of the point (x, y), from -180 to 180. That of the origin is 0.
func Atan2(y, x float64) float64 {
	if y == 0 && x >= 0 {
		return 0
	}
	rise, run := math.Abs(y), math.Abs(x)
	var angle float64
	if rise > run {
		angle = 90 - atan(run/rise)
	} else {
		angle = atan(rise / run)
	}
	if x < 0 {
		angle = 180 - angle
	}
	return math.Copysign(angle, y)
}

// atan takes a slope from 0 to 1. It first turns it back by a known angle, so that a short series does.
func atan(slope float64) float64 {
	var angle, tan float64
	switch {
	case slope > 0.668:
		angle, tan = 45, 1
	case slope > 0.199:
		angle, tan = 22.5, math.Sqrt2-1
	}
	x := (slope - tan) / (1 + float64(slope*tan))
	return angle + float64(Radian*x*series(float64(x*x), -1.0/3, 1.0/5, -1.0/7, 1.0/9, -1.0/11))
}

// series returns 1 + ax + bx² + cx³ + dx⁴ + ex⁵, in pairs that need not wait for each other.
func series(x, a, b, c, d, e float64) float64 {
	xx := x * x
	return 1 + float64(a*x) + float64(xx*(b+float64(c*x)+float64(xx*(d+float64(e*x)))))
}
