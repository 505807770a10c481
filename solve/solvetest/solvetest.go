// Package solvetest checks in go test that a level can, or cannot, be finished.
//
//	func TestLevels(t *testing.T) {
//		solvetest.Each(t, os.DirFS("levels"), "*.tmx", feel, func(t *testing.T, g *game.Game) {
//			solvetest.Beatable(t, g, solvetest.Options{Replays: "testdata", Slack: 2, NoTraps: true})
//		})
//	}
//
// A check passes only on proof: a level that is undecided fails both [Beatable] and [Impossible].
// A failure says why, and prints the level as a map.
package solvetest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/format/safefile"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/difficulty"
)

// Options is what [Beatable] demands, beyond a route.
type Options struct {
	// Replays names a folder, such as "testdata", with a replay for each level, named after the level.
	// Its buttons are tried first, so a level that is too hard to search can be played once by hand.
	// If there is none, or it no longer does, the route that the search finds is saved in its place.
	Replays string

	Slack   int  // each jump must still land when it is up to this many ticks early or late
	Collect bool // the route must take every bonus
	NoTraps bool // there must be no place that a player can reach and then neither finish from nor die in
	Budget  int  // as in [solve.Options]
}

// Beatable fails the test unless the game's level can be finished, as the options demand. It takes at most one Options.
func Beatable(t testing.TB, g *game.Game, options ...Options) *solve.Result {
	t.Helper()
	opts := only(t, options)
	warn(t, g)
	path := ""
	if opts.Replays != "" {
		path = filepath.Join(opts.Replays, replayName(cmp.Or(g.Level().Name, t.Name())))
	}
	earlier, err := savedReplay(path)
	var saved []platformer.Input
	if earlier != nil {
		saved = earlier.Inputs
	}
	if err != nil {
		t.Errorf("%v; mend or delete that file", err)
		path = ""
	}
	r := solve.Level(g, solve.Options{Try: saved, Earlier: earlier, Slack: opts.Slack, Collect: opts.Collect, Traps: opts.NoTraps, Budget: opts.Budget})
	switch {
	case r.Verdict != solve.Solved && saved != nil:
		fail(t, g, r, "should be beatable, but "+path+" no longer does, and a search says")
	case r.Verdict != solve.Solved:
		fail(t, g, r, "should be beatable, but is")
	case len(r.Traps) > 0:
		fail(t, g, r, "should have no traps, but has; it is")
	case opts.NoTraps && !r.NoOtherTraps:
		fail(t, g, r, "should have no traps, but that is undecided; it is")
	}
	if path != "" && r.Verdict == solve.Solved && !slices.Equal(r.Inputs, saved[:min(len(saved), len(r.Inputs))]) {
		save(t, g, r.Inputs, path)
	}
	return r
}

// Difficulty fails the test unless the share of a person's tries that finish the level is from least to most,
// as package [difficulty] models that. Of the options, of which it takes at most one, only Budget counts.
func Difficulty(t testing.TB, g *game.Game, least, most float64, options ...Options) *difficulty.Result {
	t.Helper()
	if !(0 <= least && least <= most && most <= 1) {
		t.Fatalf("the share of tries that finish is from 0 to 1, so it cannot be held from %v to %v", least, most)
	}
	r := Beatable(t, g, Options{Budget: only(t, options).Budget})
	if r.Verdict != solve.Solved {
		return nil
	}
	tries := difficulty.Measure(g, difficulty.Options{Route: r.Inputs})
	if tries.Success < least || tries.Success > most {
		lines := append([]string{fmt.Sprintf("%s should be finished by %g%% to %g%% of tries, but %v", cmp.Or(g.Level().Name, "the level"), 100*least, 100*most, tries)}, tries.Details(g.Level())...)
		t.Errorf("%s", strings.Join(lines, "\n"))
	}
	return tries
}

// Impossible fails the test unless the game's level is proved impossible to finish.
// Of the options, of which it takes at most one, only Budget counts.
func Impossible(t testing.TB, g *game.Game, options ...Options) *solve.Result {
	t.Helper()
	warn(t, g)
	r := solve.Level(g, solve.Options{Budget: only(t, options).Budget})
	if r.Verdict != solve.Impossible {
		fail(t, g, r, "should be impossible, but is")
	}
	return r
}

// Each runs check as a parallel subtest for every level in the files that match a pattern, as for [fs.Glob].
// It fails if there are none, or one cannot be read. For a legend of your own, load the levels yourself.
func Each(t *testing.T, files fs.FS, pattern string, feel platformer.Params, check func(*testing.T, *game.Game)) {
	t.Helper()
	names, err := fs.Glob(files, pattern)
	if len(names) == 0 {
		t.Fatalf("%q matches no level: %v", pattern, cmp.Or(err, fs.ErrNotExist))
	}
	for _, name := range names {
		levels, err := load.FS(files, name, nil)
		if err != nil {
			t.Error(err)
		}
		for _, lv := range levels {
			t.Run(lv.Name, func(t *testing.T) {
				t.Parallel()
				g, err := game.New(lv, feel)
				if err != nil {
					t.Fatal(err)
				}
				check(t, g)
			})
		}
	}
}

// warn logs what is likely a slip in the level, which may well be why a test fails.
func warn(t testing.TB, g *game.Game) {
	t.Helper()
	if lv := g.Level(); lv.Misplaced != "" {
		t.Errorf("%s: %s", lv.Name, lv.Misplaced)
	}
	for _, warning := range slices.Concat(g.Level().Warnings, g.Warnings()) {
		t.Logf("warning: %s", warning)
	}
}

func only(t testing.TB, options []Options) Options {
	t.Helper()
	if len(options) > 1 {
		t.Fatalf("solvetest takes one Options, not %d", len(options))
	}
	return append(options, Options{})[0]
}

// replayName turns a level's name into that of a file. Its folders stay a part of it, so that no two levels share one.
func replayName(level string) string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	return strings.Join(strings.FieldsFunc(level, isSeparator), ".") + ".replay"
}

func savedReplay(path string) (*game.Replay, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return game.ParseReplay(path, data)
}

// save writes a replay, and says where. One that cannot be written costs only time, and so fails no test.
func save(t testing.TB, g *game.Game, inputs []platformer.Input, path string) {
	t.Helper()
	data, err := g.Record(g.Start(), inputs).Marshal()
	err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o755))
	if err == nil {
		err = safefile.Write(path, data)
	}
	if err != nil {
		t.Logf("the replay was not saved: %v", err)
		return
	}
	t.Logf("saved %s, for loikka replay or the playground", path)
}

// fail reports a result with its map, and leaves the run that shows the fault among the test's
// artifacts, which go test -artifacts keeps.
func fail(t testing.TB, g *game.Game, r *solve.Result, complaint string) {
	t.Helper()
	lines := append([]string{cmp.Or(g.Level().Name, "the level") + " " + complaint + " " + r.String()}, r.Details()...)
	t.Errorf("%s\n%s", strings.Join(lines, "\n"), drawMap(g, r))
	inputs := r.Inputs
	if r.Finishable == solve.Undecided {
		inputs = r.Attempt
	}
	if len(r.Traps) > 0 && r.Verdict == solve.Solved {
		inputs = r.Traps[0].Inputs
	}
	if len(inputs) > 0 {
		save(t, g, inputs, filepath.Join(t.ArtifactDir(), replayName(cmp.Or(g.Level().Name, "level"))))
		t.Log("go test keeps that file only with -artifacts")
	}
}
