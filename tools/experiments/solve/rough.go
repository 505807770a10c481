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

// mostRough is the target for rough rooms that are undecided, in percent.
const mostRough = 2

// rough solves rooms of random cells with each preset.
func rough(s settings) error {
	var errs []error
	count := cmp.Or(s.count, 300)
	s.printf("| Preset | Rooms | Solved | Impossible | Undecided |\n|---|--:|--:|--:|--:|\n")
	for _, name := range s.presets() {
		p := testkit.Must(platformer.Preset(name))
		var row [3]int
		for _, verdict := range testkit.Each(s.first, count, func(seed int64) solve.Verdict {
			grid := levelgen.Rough(seed, 16, 10)
			r := solve.Level(newGame(grid, p), solve.Options{Budget: s.budget})
			if s.verbose && r.Verdict == solve.Undecided {
				s.printf("%s, seed %d: %v\n%s", name, seed, r, grid)
			}
			return r.Verdict
		}) {
			row[verdict]++
		}
		s.printf("| `%s` | %d | %d | %d | %d |\n", name, count, row[solve.Solved], row[solve.Impossible], row[solve.Undecided])
		if int64(100*row[solve.Undecided]) > mostRough*count {
			errs = append(errs, fmt.Errorf("%s: %d of %d rooms are undecided, which is more than %d%%", name, row[solve.Undecided], count, mostRough))
		}
	}
	return errors.Join(errs...)
}

func newGame(grid string, p platformer.Params) *game.Game {
	return testkit.Must(game.New(testkit.Must(text.Parse("room", []byte(grid), nil)), p))
}
