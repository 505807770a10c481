package solve_test

import (
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/levelgen"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// BenchmarkWorld reports a verdict on each of some seeded worlds, half of them broken, from their levels on.
// Its figures are of each world's best run. The memory is the most that the heap has held, garbage included.
func BenchmarkWorld(b *testing.B) {
	for _, size := range [...]struct{ rooms, worlds int }{{100, 10}, {300, 4}, {1000, 4}} {
		b.Run(fmt.Sprint(size.rooms), func(b *testing.B) {
			unit, best, heap := math.Inf(1), map[int]float64{}, uint64(0)
			for b.Loop() {
				for i := range size.worlds {
					b.StopTimer()
					w := levelgen.NewWorld(uint64(1+i), size.rooms, i%2 == 1)
					runtime.GC()
					unit = min(unit, floor.Load().Nanoseconds(1))
					b.StartTimer()
					began := b.Elapsed()
					r := solve.Level(testkit.Must(game.New(w.Level, platformer.Default())), solve.Options{Progress: func(int) bool {
						heap = max(heap, heapBytes())
						return true
					}})
					if took := float64(b.Elapsed() - began); best[i] == 0 || took < best[i] {
						best[i] = took
					}
					if heap = max(heap, heapBytes()); r.Verdict == solve.Undecided {
						b.Fatal(r)
					}
				}
			}
			var sum, most float64
			for _, took := range best {
				sum, most = sum+took, max(most, took)
			}
			b.ReportMetric(sum/float64(size.worlds)/unit/1e6, "M-floor-steps/world")
			b.ReportMetric(most/unit/1e6, "M-floor-steps/worst")
			b.ReportMetric(float64(heap)/(1<<20), "MiB")
		})
	}
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
