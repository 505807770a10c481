package fix

import "math"

// The math package's Exp and Tan differ between platforms in their last bits.
// These series round every product, so they do not.

// Exp returns e to the power x.
func Exp(x float64) float64 {
	if x < 0 {
		return 1 / Exp(-x)
	}
	if x > 1 {
		root := Exp(min(x, 1500) / 2)
		return float64(root * root)
	}
	sum, term := 1.0, 1.0
	for n := 1.0; n < 22; n++ {
		term = float64(term*x) / n
		sum += term
	}
	return sum
}

// SinCos returns the sine and cosine of an angle in degrees. Right angles are exact.
func SinCos(degrees float64) (sin, cos float64) {
	quarters := math.Round(degrees / 90)
	x := float64((degrees - float64(quarters*90)) * (math.Pi / 180))
	s, c := x, 1.0
	for n := 1.0; n < 24; n += 2 {
		sin, cos = sin+s, cos+c
		c = -float64(c*x*x) / float64(n*(n+1))
		s = -float64(s*x*x) / float64((n+1)*(n+2))
	}
	for turn := math.Mod(math.Mod(quarters, 4)+4, 4); turn > 0; turn-- {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// Tan returns the rise per unit of run of a slope of that many degrees.
func Tan(degrees float64) Num {
	sin, cos := SinCos(degrees)
	return From(sin / cos)
}
