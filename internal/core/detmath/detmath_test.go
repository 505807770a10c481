package detmath_test

import (
	"math"
	"testing"

	"github.com/loikka/loikka/internal/core/detmath"
)

func TestAgreesWithMath(t *testing.T) {
	for degrees := -1000.0; degrees < 1000; degrees += 0.037 {
		wantSin, wantCos := math.Sincos(degrees / detmath.Radian)
		if sin, cos := detmath.SinCos(degrees); math.Abs(sin-wantSin) > 2e-10 || math.Abs(cos-wantCos) > 2e-10 {
			t.Fatalf("SinCos(%v) = %v, %v, want %v, %v", degrees, sin, cos, wantSin, wantCos)
		}
		if got := detmath.Atan2(3*wantSin, 3*wantCos); math.Abs(detmath.Wrap(got-degrees))/detmath.Radian > 1e-10 {
			t.Fatalf("Atan2 of the point at %v is %v", degrees, got)
		}
	}
}

func TestRightAnglesAreExact(t *testing.T) {
	for degrees, want := range map[float64][2]float64{0: {0, 1}, 90: {1, 0}, -90: {-1, 0}, -180: {0, -1}} {
		if sin, cos := detmath.SinCos(degrees); [2]float64{sin, cos} != want {
			t.Errorf("SinCos(%v) = %v, %v", degrees, sin, cos)
		}
		if got := detmath.Atan2(want[0], want[1]); detmath.Wrap(got) != degrees {
			t.Errorf("Atan2(%v) = %v", want, got)
		}
	}
}
