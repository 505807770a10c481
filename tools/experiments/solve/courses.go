package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/levelgen"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// mostUndecided is the target, in percent.
const mostUndecided = 5

// courses solves random courses, and counts the verdicts by what each was built to be.
func courses(s settings) error {
	var errs []error
	s.printf("| Preset | Built to | Courses | Solved | Impossible | Undecided |\n|---|---|--:|--:|--:|--:|\n")
	for _, name := range []string{"default", "smb"} {
		errs = append(errs, coursesFor(name, s))
	}
	return errors.Join(errs...)
}

func coursesFor(preset string, s settings) error {
	p := testkit.Must(platformer.Preset(preset))
	maker := testkit.Must(levelgen.NewCourses(p))
	type outcome struct {
		flaw            levelgen.Flaw
		verdict, mended solve.Verdict
	}
	verdictOf := func(seed int64, grid string) solve.Verdict {
		lv := testkit.Must(text.Parse("course", []byte(grid), nil))
		r := solve.Level(testkit.Must(game.New(lv, p)), solve.Options{})
		if s.verbose && r.Verdict == solve.Undecided {
			s.printf("%s, seed %d: %v\n%s", preset, seed, r, grid)
		}
		return r.Verdict
	}
	count := cmp.Or(s.count, 500)
	var table [4][3]int
	for _, o := range testkit.Each(s.first, count, func(seed int64) (o outcome) {
		course := maker.Course(seed)
		o.flaw, o.verdict = course.Flaw, verdictOf(seed, course.Text)
		if o.flaw == levelgen.NearMiss {
			o.mended = verdictOf(seed, course.Mended)
		}
		return o
	}) {
		table[o.flaw][o.verdict]++
		if o.flaw == levelgen.NearMiss {
			table[3][o.mended]++
		}
	}
	for i, built := range []string{"be finished", "miss by less than a tile", "miss by more", "(the near misses, made a tile easier)"} {
		row := table[i]
		s.printf("| `%s` | %s | %d | %d | %d | %d |\n", preset, built, row[0]+row[1]+row[2], row[solve.Solved], row[solve.Impossible], row[solve.Undecided])
	}
	if undecided := table[0][solve.Undecided] + table[1][solve.Undecided] + table[2][solve.Undecided]; int64(100*undecided) > mostUndecided*count {
		return fmt.Errorf("%s: %d of %d courses are undecided, which is more than %d%%", preset, undecided, count, mostUndecided)
	}
	return nil
}
