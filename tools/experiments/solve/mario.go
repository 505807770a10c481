package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// The targets: floor steps for a verdict on average, and percent over the level's length at top speed.
const mostFloorSteps, mostOver = 300_000, 6

// mario times a verdict on each of the 15 Mario levels, from the bytes of its file
// on, and sets its fastest route against a run at top speed with nothing in the way.
func mario(s settings) error {
	files, _ := filepath.Glob(filepath.Join(s.shared, "levels/text/vglc-smb/Processed/*.txt"))
	if len(files) == 0 {
		return fmt.Errorf("%s holds no Mario levels", s.shared)
	}
	legend, p := testkit.Must(level.NamedLegend("mario")), testkit.Must(platformer.Preset("smb"))
	var errs []error
	var total float64
	s.printf("| Level | Floor steps | Ticks | Fastest | At top speed | Over |\n|---|--:|--:|--:|--:|--:|\n")
	for _, file := range files {
		data := testkit.Must(os.ReadFile(file))
		var g *game.Game
		var first *solve.Result
		best, unit := math.Inf(1), math.Inf(1)
		for range 15 {
			began := time.Now()
			g = testkit.Must(game.New(testkit.Must(text.Parse(file, data, legend)), p))
			first = solve.Level(g, solve.Options{})
			best, unit = min(best, float64(time.Since(began))), min(unit, floor.Load().Nanoseconds(1))
		}
		fastest := solve.Level(g, solve.Options{Fastest: true})
		ideal := g.Level().Bounds().Size().X / p.Run.Speed * float64(p.TickRate)
		over := 100 * (float64(len(fastest.Inputs))/ideal - 1)
		s.printf("| %s | %.0f | %d | %d | %.0f | %.1f%% |\n", filepath.Base(file), best/unit, len(first.Inputs), len(fastest.Inputs), ideal, over)
		total += best / unit
		if fastest.Verdict != solve.Solved || over > mostOver {
			errs = append(errs, fmt.Errorf("%s: %v, which is not within %d%% of %.0f ticks", file, fastest, mostOver, ideal))
		}
	}
	mean := total / float64(len(files))
	s.printf("\nmean: %.0f floor steps\n", mean)
	if mean > mostFloorSteps {
		errs = append(errs, fmt.Errorf("a verdict takes %.0f floor steps, which is more than %d", mean, mostFloorSteps))
	}
	return errors.Join(errs...)
}
