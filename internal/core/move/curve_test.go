package move

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/loikka/loikka/internal/core/fix"
)

// rising returns numbers from 0 to 1 in order, some of them only grains apart.
func rising(r *rand.Rand, count int) []fix.Num {
	numbers := []fix.Num{0, fix.One}
	for len(numbers) < count {
		n := (numbers[r.IntN(len(numbers))] + 1 + fix.Num(r.Int64N(1<<r.IntN(25)))) % fix.One
		if !slices.Contains(numbers, n) {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers
}

func TestCurveGivesWhatADivisionWould(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		count := 2 + r.IntN(100)
		xs, ys := rising(r, count), rising(r, count)
		var points []fix.Vec
		for i := range xs {
			points = append(points, fix.Vec{X: xs[i], Y: ys[i]})
		}
		curve := NewCurve(points)
		check := func(line *polyline, from, to []fix.Num) {
			for i := range count - 1 {
				run := from[i+1] - from[i]
				for _, gone := range []fix.Num{0, 1, fix.Num(r.Int64N(int64(run))), run - 1, run} {
					if got, want := line.at(from[i]+gone), to[i]+gone*(to[i+1]-to[i])/run; got != want {
						t.Fatalf("%d past point %d of %v is at %d, want %d", gone, i, points, got, want)
					}
				}
			}
		}
		check(&curve.height, xs, ys)
		check(&curve.place, ys, xs)
	}
}
