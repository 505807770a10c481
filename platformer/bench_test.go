package platformer_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/loikka/loikka/internal/testing/crowd"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/platformer"
)

// benchCrowd reports one character's tick as one operation. The figure in floor
// steps is the best whole run of the workload over the best of the floor's, interleaved.
// best-ns takes the best of each tick instead, which a busy machine disturbs far less.
func benchCrowd(b *testing.B, level crowd.Level, p platformer.Params, batched bool) {
	c := must(crowd.New(level, p))
	c.Batched = batched
	bestTicks := slices.Repeat([]time.Duration{time.Hour}, min(b.N/floor.Bodies, floor.Ticks))

	b.ReportAllocs()
	b.ResetTimer()
	best, unit := math.Inf(1), math.Inf(1)
	for todo := b.N; todo > 0; {
		began, steps := b.Elapsed(), 0
		for tick := 0; tick < floor.Ticks && todo > 0; tick++ {
			bodies, tickBegan := min(floor.Bodies, todo), b.Elapsed()
			if c.Tick(tick, 0, bodies); bodies == floor.Bodies {
				bestTicks[tick] = min(bestTicks[tick], b.Elapsed()-tickBegan)
			}
			steps, todo = steps+bodies, todo-bodies
		}
		b.StopTimer()
		if steps == min(b.N, crowd.Steps) {
			best = min(best, float64(b.Elapsed()-began)/float64(steps))
		}
		unit = min(unit, floor.Load().Nanoseconds(3))
		b.StartTimer()
	}
	b.ReportMetric(best/unit, "floor-steps/op")
	b.ReportMetric(unit, "floor-ns")
	var sum time.Duration
	for _, tick := range bestTicks {
		sum += tick
	}
	b.ReportMetric(float64(sum)/float64(max(len(bestTicks), 1)*floor.Bodies), "best-ns/op")
}

func BenchmarkStep(b *testing.B) { benchCrowd(b, crowd.Level{}, platformer.Default(), false) }

func BenchmarkStepAll(b *testing.B) { benchCrowd(b, crowd.Level{}, platformer.Default(), true) }

func BenchmarkPresets(b *testing.B) {
	for _, name := range platformer.PresetNames() {
		b.Run(name, func(b *testing.B) { benchCrowd(b, crowd.Level{}, preset(name), false) })
	}
}

func BenchmarkSlopesAndPlatforms(b *testing.B) {
	benchCrowd(b, crowd.Level{Slopes: true, Platforms: 100}, platformer.Default(), false)
}

func BenchmarkSlopesAndPlatformsAll(b *testing.B) {
	benchCrowd(b, crowd.Level{Slopes: true, Platforms: 100}, platformer.Default(), true)
}
