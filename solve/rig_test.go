package solve_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/levels"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// small is a budget that keeps a search that cannot succeed short.
const small = 150_000

// parse reads a level whose lines may be indented.
func parse(grid string) *level.Level {
	lines := strings.Split(strings.TrimSpace(grid), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return testkit.Must(text.Parse("test", []byte(strings.Join(lines, "\n")), nil))
}

// mirrored turns a grid from left to right. It must have no legend and no ramps.
func mirrored(grid string) string {
	lines := strings.Fields(grid)
	for i := range lines {
		marks := []byte(lines[i])
		slices.Reverse(marks)
		lines[i] = string(marks)
	}
	return strings.Join(lines, "\n")
}

func feel(name string, pairs ...any) platformer.Params {
	return testkit.With(testkit.Must(platformer.Preset(name)), pairs...)
}

// newGame plays a grid with the default preset, changed by pairs of key and value.
func newGame(grid string, pairs ...any) *game.Game {
	return testkit.Must(game.New(parse(grid), feel("default", pairs...)))
}

func ownGame(name string) *game.Game {
	return testkit.Must(game.New(testkit.Must(load.FS(levels.FS(), name, nil))[0], platformer.Default()))
}

func play(g *game.Game, inputs []platformer.Input) game.State {
	s := g.Start()
	for _, in := range inputs {
		g.Step(&s, in)
	}
	return s
}

// ask solves a game, checks the verdict, and replays any route.
func ask(t *testing.T, g *game.Game, opts solve.Options, want solve.Verdict) *solve.Result {
	t.Helper()
	r := solve.Level(g, opts)
	if r.Verdict != want {
		t.Fatalf("want %v, got %v\n%s", want, r, strings.Join(r.Details(), "\n"))
	}
	if end := play(g, r.Inputs); (end.Outcome == game.Finished) != (r.Finishable == solve.Solved) || end.Moment.Tick != len(r.Inputs) {
		t.Fatalf("it is %v, and its %d ticks end %v on tick %d", r.Finishable, len(r.Inputs), end.Outcome, end.Moment.Tick)
	}
	return r
}

func says(t *testing.T, r *solve.Result, texts ...string) {
	t.Helper()
	all := strings.Join(append([]string{r.String()}, r.Details()...), "\n")
	for _, want := range texts {
		if !strings.Contains(all, want) {
			t.Errorf("the report lacks %q:\n%s", want, all)
		}
	}
}

// ledge is a level with a step up of that many tiles.
func ledge(height int) string {
	return "............\n..........G.\n" + strings.Repeat("........####\n", height-1) + ".S......####\n############"
}

// gap is a level with a pit of that many tiles, and a long run-up.
func gap(width int) string {
	return strings.Repeat(".", 12+width) + "\n.S......" + strings.Repeat(".", width) + "...G\n########" + strings.Repeat(".", width) + "####"
}
