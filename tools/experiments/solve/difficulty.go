package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/difficulty"
)

// mostSpread is the target for how far the chances of two seeds are apart.
const mostSpread = 0.05

// ranking measures the Mario levels with two seeds, and lists them from the easiest.
func ranking(s settings) error {
	files, _ := filepath.Glob(filepath.Join(s.shared, "levels/text/vglc-smb/Processed/*.txt"))
	if len(files) == 0 {
		return fmt.Errorf("%s holds no Mario levels", s.shared)
	}
	legend, err := level.NamedLegend(cmp.Or(s.legend, "mario"))
	if err != nil {
		return err
	}
	type row struct {
		name    string
		results [2]*difficulty.Result
	}
	rows := testkit.Each(0, min(int(cmp.Or(s.count, 15)), len(files)), func(i int) row {
		g := testkit.Must(game.New(testkit.Must(text.Parse(files[i], testkit.Must(os.ReadFile(files[i])), legend)), testkit.Must(platformer.Preset("smb"))))
		r := row{name: filepath.Base(files[i])}
		for seed := range r.results {
			r.results[seed] = difficulty.Measure(g, difficulty.Options{Seed: uint64(seed), Route: solve.Level(g, solve.Options{}).Inputs})
		}
		return r
	})
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.results[0].Success, a.results[0].Success) })
	s.printf("| Level | Finish | With another seed | Most end at | Rough | Work |\n|---|--:|--:|---|---|--:|\n")
	for _, row := range rows {
		r, worst := row.results[0], ""
		if len(r.Ends) > 0 {
			worst = fmt.Sprintf("%d,%d (%.0f%% %s)", r.Ends[0].Col, r.Ends[0].Row, 100*r.Ends[0].Share, r.Ends[0].Cause)
		}
		s.printf("| %s | %.1f%% | %.1f%% | %s | %v | %d |\n", row.name, 100*r.Success, 100*row.results[1].Success, worst, r.Rough, r.Work)
		if math.Abs(r.Success-row.results[1].Success) > mostSpread {
			err = fmt.Errorf("%s: two seeds are more than %v apart", row.name, mostSpread)
		}
	}
	return err
}
