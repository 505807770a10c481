package solvetest

import (
	"fmt"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/solve"
)

// Needs fails the test unless it is proved that the level cannot be finished without taking the key,
// the switch or the power of a name. Of the options, only Budget counts.
//
//	solvetest.Needs(t, g, "dash")
//
// A route that skips it is left as a replay among the test's artifacts.
func Needs(t testing.TB, g *game.Game, name string, options ...Options) *solve.Result {
	t.Helper()
	return intend(t, g, solve.Options{Without: []string{name}}, solve.Impossible, fmt.Sprintf("should need %q", name), options)
}

// Before fails the test unless it is proved that one thing must come before another. The first is a key,
// a switch or a power. The second is another of those, or a room of a world.
//
//	solvetest.Before(t, g, "red", "tower") // the tower cannot be reached before the red key
//
// A route that breaks the sequence is left as a replay among the test's artifacts.
func Before(t testing.TB, g *game.Game, first, then string, options ...Options) *solve.Result {
	t.Helper()
	return intend(t, g, solve.Options{Without: []string{first}, To: then}, solve.Impossible, fmt.Sprintf("should have %q before %q", first, then), options)
}

// Optional fails the test unless the level can be finished without taking the key, the switch or the power of a name.
func Optional(t testing.TB, g *game.Game, name string, options ...Options) *solve.Result {
	t.Helper()
	return intend(t, g, solve.Options{Without: []string{name}}, solve.Solved, fmt.Sprintf("should not need %q", name), options)
}

// Reachable fails the test unless the room, the key, the switch or the power of a name can be reached.
func Reachable(t testing.TB, g *game.Game, name string, options ...Options) *solve.Result {
	t.Helper()
	return intend(t, g, solve.Options{To: name}, solve.Solved, fmt.Sprintf("should have %q within reach", name), options)
}

func intend(t testing.TB, g *game.Game, opts solve.Options, want solve.Verdict, intention string, options []Options) *solve.Result {
	t.Helper()
	warn(t, g)
	opts.Budget = only(t, options).Budget
	r := solve.Level(g, opts)
	switch {
	case r.Cause == solve.BadOptions:
		t.Errorf("%s %s, but that cannot be asked: %v", g.Level().Name, intention, opts.Check(g))
	case r.Verdict == solve.Solved && want == solve.Impossible:
		fail(t, g, r, intention+", but a route skips it; that is")
	case r.Verdict != want:
		fail(t, g, r, intention+", but that is")
	}
	return r
}
