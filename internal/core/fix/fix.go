// Package fix is the number type of the 2D simulation: fixed point in an int64.
//
// Integers give the same bits on every platform and the same precision
// everywhere on a map. Whatever scales a signed number rounds toward zero, so
// that moving left mirrors moving right.
package fix

import (
	"math"
	"math/bits"
)

// Num is a number with 24 fraction bits. Its least step is called a grain.
type Num int64

const (
	shift = 24
	// One is the number 1.
	One Num = 1 << shift
	// Max bounds every result, which leaves room to add a few hundred of them.
	Max Num = One << 30
)

// From rounds f to the nearest Num. It saturates at ±Max, and NaN gives 0.
func From(f float64) Num {
	if math.IsNaN(f) {
		return 0
	}
	return Num(math.Round(min(max(f*float64(One), -float64(Max)), float64(Max))))
}

// Float returns n as a float.
func (n Num) Float() float64 { return float64(float64(n) / float64(One)) }

// Floor returns the whole part of n, rounded down, as a plain factor.
func (n Num) Floor() Num { return n >> shift }

// Abs returns n without its sign.
func (n Num) Abs() Num { return max(n, -n) }

// Sign returns -1, 0 or 1, as a plain factor.
func (n Num) Sign() Num { return n>>63 | Num(uint64(-n)>>63) }

// Clamp limits n to ±limit.
func (n Num) Clamp(limit Num) Num { return min(max(n, -limit), limit) }

// Toward moves n toward target by at most step.
func (n Num) Toward(target, step Num) Num { return n + (target - n).Clamp(step) }

// Mul returns n×m.
func (n Num) Mul(m Num) Num {
	hi, lo := bits.Mul64(uint64(n.Abs()), uint64(m.Abs()))
	product := Max
	if hi < uint64(Max)>>(64-shift) {
		product = Num(hi<<(64-shift) | lo>>shift)
	}
	if n^m < 0 {
		return -product
	}
	return product
}

// Div returns n/m. Division by zero saturates.
func (n Num) Div(m Num) Num { return MulDiv(n, One, m) }

// ShareOf is a quicker Div for numbers that are not negative. It gives at most One.
func (n Num) ShareOf(whole Num) Num {
	if n >= whole {
		return One
	}
	share, _ := bits.Div64(uint64(n)>>(64-shift), uint64(n)<<shift, uint64(whole))
	return Num(share)
}

// Part is a quicker Mul for a number that is not negative and a share from 0 to One.
func (n Num) Part(share Num) Num {
	hi, lo := bits.Mul64(uint64(n), uint64(share))
	return Num(hi<<(64-shift) | lo>>shift)
}

// MulDiv returns a×b/c, rounded toward zero.
func MulDiv(a, b, c Num) Num {
	q, _ := mulDiv(a, b, c)
	return q
}

// MulDivRound returns a×b/c, rounded up if way is positive and down otherwise.
func MulDivRound(a, b, c, way Num) Num {
	q, inexact := mulDiv(a, b, c)
	switch negative := a^b^c < 0; {
	case inexact && way > 0 && !negative:
		return q + 1
	case inexact && way <= 0 && negative:
		return q - 1
	}
	return q
}

func mulDiv(a, b, c Num) (q Num, inexact bool) {
	hi, lo := bits.Mul64(uint64(a.Abs()), uint64(b.Abs()))
	q = Max
	if divisor := uint64(c.Abs()); hi < divisor {
		if quo, rem := bits.Div64(hi, lo, divisor); quo < uint64(Max) {
			q, inexact = Num(quo), rem != 0
		}
	}
	if a^b^c < 0 {
		q = -q
	}
	return q, inexact
}

// Furthest returns a distance from 0 to limit that ok accepts while it refuses
// the next one on. Zero is taken as accepted; limit may be negative.
func Furthest(limit Num, ok func(Num) bool) Num {
	if ok(limit) {
		return limit
	}
	good, bad := limit.Sign(), limit
	if !ok(good) {
		return 0
	}
	for (bad - good).Abs() > 1 {
		if mid := good + (bad-good)/2; ok(mid) {
			good = mid
		} else {
			bad = mid
		}
	}
	return good
}
