package main

import (
	"cmp"
	"fmt"

	"github.com/loikka/loikka/internal/testing/levelgen"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/mend"
)

// leastMended is the target for broken levels that are mended, in percent.
const leastMended = 99

// brokenKinds are the sorts of broken level, which the seeds take in turn.
var brokenKinds = [...]string{"A course with one flaw", "A course for a stronger jump", "A rough room"}

// broken returns a level that is proved impossible, and its character.
func broken(seed int64, courses map[string]*levelgen.Courses) (grid, preset string, p platformer.Params) {
	kind, turn := seed%3, seed/3
	if preset = [...]string{"default", "smb"}[turn%2]; kind == 2 {
		preset = platformer.PresetNames()[turn%int64(len(platformer.PresetNames()))]
	} else if kind == 1 {
		preset = "default"
	}
	p = testkit.Must(platformer.Preset(preset))
	if kind == 1 {
		p.Jump.Height, p.Run.Speed = float64(20+turn%3*8), float64(90+turn%4*10)
	}
	for try := seed << 16; ; try++ {
		if kind == 2 {
			grid = levelgen.Rough(try, 16, 10)
		} else {
			grid = courses[preset].Course(try).Text
		}
		if solve.Level(newGame(grid, p), solve.Options{Budget: 40_000}).Verdict == solve.Impossible {
			return grid, preset, p
		}
	}
}

// mending mends broken levels, and solves each anew from the text of its first remedy.
func mending(s settings) error {
	type tally struct{ levels, mended, least, cells, remedies, work int }
	count, courses := cmp.Or(s.count, 500), map[string]*levelgen.Courses{}
	for _, name := range [...]string{"default", "smb"} {
		courses[name] = testkit.Must(levelgen.NewCourses(testkit.Must(platformer.Preset(name))))
	}
	var rows [len(brokenKinds)]tally
	mended := 0
	for i, t := range testkit.Each(s.first, count, func(seed int64) tally {
		grid, preset, p := broken(seed, courses)
		r := testkit.Must(mend.Level(newGame(grid, p).Level(), p, mend.Options{Budget: s.budget}))
		if len(r.Remedies) > 0 {
			best := r.Remedies[0]
			if solve.Level(newGame(string(text.Marshal(best.Game.Level())), p), solve.Options{}).Verdict == solve.Solved {
				t := tally{1, 1, 0, len(best.Edits), len(r.Remedies), r.Work}
				if best.Least {
					t.least = 1
				}
				return t
			}
		}
		if s.verbose {
			s.printf("%s, seed %d: %d remedies\n%s", preset, seed, len(r.Remedies), grid)
		}
		return tally{levels: 1, work: r.Work}
	}) {
		row := &rows[(s.first+int64(i))%3]
		*row = tally{row.levels + 1, row.mended + t.mended, row.least + t.least, row.cells + t.cells, row.remedies + t.remedies, row.work + t.work}
		mended += t.mended
	}
	s.printf("| Broken level | Levels | Mended | Proved least | Cells | Remedies | Work |\n|---|--:|--:|--:|--:|--:|--:|\n")
	for kind, t := range rows {
		each := float64(max(t.mended, 1))
		s.printf("| %s | %d | %d | %d | %.1f | %.1f | %d |\n", brokenKinds[kind], t.levels, t.mended, t.least, float64(t.cells)/each, float64(t.remedies)/each, t.work/max(t.levels, 1))
	}
	if int64(100*mended) < leastMended*count {
		return fmt.Errorf("%d of %d levels are mended, which is less than %d%%", mended, count, leastMended)
	}
	return nil
}
