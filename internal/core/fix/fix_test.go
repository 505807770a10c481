package fix

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// numbers returns a source of numbers of every size up to Max, of either sign.
func numbers() func() Num {
	r := rand.New(rand.NewPCG(1, 2))
	return func() Num { return Num(r.Int64N(int64(Max))>>r.IntN(55)) * Num(1-2*r.IntN(2)) }
}

func product(a, b Num) *big.Int { return new(big.Int).Mul(big.NewInt(int64(a)), big.NewInt(int64(b))) }

func TestArithmeticAgainstBigIntegers(t *testing.T) {
	next := numbers()
	for range 20_000 {
		a, b, c := next(), next(), next()|1
		exact := new(big.Rat).SetFrac(product(a, b), big.NewInt(int64(c)))
		floor := new(big.Int).Div(exact.Num(), exact.Denom())
		if floor.CmpAbs(big.NewInt(int64(Max))) >= 0 {
			if got := MulDiv(a, b, c); got != Max*Num(exact.Sign()) {
				t.Fatalf("%d×%d/%d is %d, not saturated", a, b, c, got)
			}
			continue
		}
		down, up := Num(floor.Int64()), Num(floor.Int64())
		if !exact.IsInt() {
			up++
		}
		towardZero := map[bool]Num{true: up, false: down}[down < 0]
		if MulDiv(a, b, c) != towardZero || MulDivRound(a, b, c, 1) != up || MulDivRound(a, b, c, -1) != down || a.Mul(b) != MulDiv(a, b, One) {
			t.Fatalf("%d×%d/%d is %v, and is rounded wrongly", a, b, c, exact)
		}
	}
}

func TestDotHasTheExactSign(t *testing.T) {
	next := numbers()
	for i := range Num(20_000) {
		a, b := next(), next()
		v, w := Vec{a, b + i%3 - 1}, Vec{b, -a + i%5 - 2} // nearly square to each other
		if got, want := v.Dot(w), new(big.Int).Add(product(v.X, w.X), product(v.Y, w.Y)); big.NewFloat(got).Sign() != want.Sign() {
			t.Fatalf("%v·%v is %v, want %v", v, w, got, want)
		}
	}
}

func TestFrom(t *testing.T) {
	for f, want := range map[float64]Num{1.5: One + One/2, 0x1p-25: 1, -0x1p-25: -1, 0x1p-26: 0, math.NaN(): 0, math.Inf(1): Max, -1e300: -Max} {
		if got := From(f); got != want {
			t.Errorf("From(%v) is %d, want %d", f, got, want)
		}
	}
	if One.Div(0) != Max || (-One).Div(0) != -Max {
		t.Error("division by zero does not saturate")
	}
}

func TestFurthest(t *testing.T) {
	for _, c := range [][3]Num{{100, 37, 37}, {-100, 37, -37}, {100, 500, 100}, {100, 0, 0}, {100, 1, 1}, {0, -1, 0}} {
		if got := Furthest(c[0], func(d Num) bool { return d.Abs() <= c[1] }); got != c[2] {
			t.Errorf("up to %d within %d is %d", c[0], c[1], got)
		}
	}
}

func TestSeriesAgainstTheMathPackage(t *testing.T) {
	for x := -700.0; x < 700; x += 0.37 {
		if math.Abs(Exp(x)/math.Exp(x)-1) > 1e-12 {
			t.Fatalf("at %v: exp %v", x, Exp(x))
		}
	}
	for degrees := range 90 {
		if want := From(math.Tan(float64(degrees) * math.Pi / 180)); Tan(float64(degrees)) != want {
			t.Errorf("at %v: tan %v, want %v", degrees, Tan(float64(degrees)), want)
		}
	}
	if Tan(45) != One || Exp(math.Inf(-1)) != 0 {
		t.Error("an exact value is not")
	}
}

func TestSharesAgreeWithMulAndDiv(t *testing.T) {
	next := numbers()
	for range 20_000 {
		n, whole := next().Abs(), next().Abs()
		share := n.ShareOf(whole)
		if share != min(n.Div(whole), One) || whole.Part(share) != whole.Mul(share) {
			t.Fatalf("%d is the share %d of %d, and that share of it is %d", n, share, whole, whole.Part(share))
		}
	}
}
