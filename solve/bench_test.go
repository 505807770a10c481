package solve_test

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

const marioLevels = "levels/text/vglc-smb/Processed/*.txt"

// BenchmarkMario reports a verdict on all 15 Mario levels as one operation, from the bytes of their files on.
// The figure in floor steps is the mean of each level's best run, over the best of the floor's, interleaved.
func BenchmarkMario(b *testing.B) {
	for _, legend := range []string{"mario", "mario-live"} {
		b.Run(legend, func(b *testing.B) { benchmarkMario(b, legend) })
	}
}

func benchmarkMario(b *testing.B, name string) {
	var files [][]byte
	for _, path := range testkit.Glob(b, marioLevels, 15) {
		files = append(files, testkit.Must(os.ReadFile(path)))
	}
	legend, smb := testkit.Must(level.NamedLegend(name)), testkit.Must(platformer.Preset("smb"))
	best, unit := slices.Repeat([]float64{math.Inf(1)}, len(files)), math.Inf(1)
	b.ReportAllocs()
	for b.Loop() {
		for i, data := range files {
			began := b.Elapsed()
			g := testkit.Must(game.New(testkit.Must(text.Parse("", data, legend)), smb))
			if r := solve.Level(g, solve.Options{}); r.Verdict != solve.Solved {
				b.Fatal(r)
			}
			best[i] = min(best[i], float64(b.Elapsed()-began))
		}
		b.StopTimer()
		unit = min(unit, floor.Load().Nanoseconds(2))
		b.StartTimer()
	}
	var total float64
	for _, took := range best {
		total += took
	}
	b.ReportMetric(total/unit/float64(len(files)), "floor-steps/level")
}
