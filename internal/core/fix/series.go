package fix

import "github.com/loikka/loikka/internal/core/detmath"

// The math package's Exp and Tan differ between platforms in their last bits.
// These round every product, so they do not.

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

// Tan returns the rise per unit of run of a slope of that many degrees.
func Tan(degrees float64) Num {
	sin, cos := detmath.SinCos(degrees)
	return From(sin / cos)
}
