package solvetest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/solvetest"
)

const (
	low  = "......G\n....###\n.S..###\n#######"
	high = "......G\n....###\n....###\n....###\n.S..###\n#######"
	pit  = "S....G\n##..##\n##..##\n##..##\n##..##\n######"
)

// spy takes a test's failures instead of it.
type spy struct {
	testing.TB
	errors, logs string
}

func (s *spy) Errorf(format string, args ...any) { s.errors += fmt.Sprintf(format, args...) + "\n" }
func (s *spy) Logf(format string, args ...any)   { s.logs += fmt.Sprintf(format, args...) + "\n" }
func (s *spy) Log(...any)                        {}

func (s *spy) failed(texts ...string) {
	s.Helper()
	for _, want := range texts {
		if !strings.Contains(s.errors, want) {
			s.TB.Errorf("the failure lacks %q:\n%s", want, s.errors)
		}
	}
}

func newGame(grid string) *game.Game {
	return testkit.Must(game.New(testkit.Must(text.Parse("levels/cliff.txt", []byte(grid), nil)), platformer.Default()))
}

func TestChecksPass(t *testing.T) {
	solvetest.Beatable(t, newGame(low), solvetest.Options{Slack: 2, Collect: true, NoTraps: true})
	solvetest.Impossible(t, newGame(high))
}

func TestAFailurePrintsTheMap(t *testing.T) {
	s := &spy{TB: t}
	solvetest.Beatable(s, newGame(high))
	s.failed("levels/cliff.txt should be beatable, but is impossible", "a ledge 4 tiles high", "++++X.G\n++++###\n++++###\n++++###\n+S+@###\n#######\n")

	s = &spy{TB: t}
	solvetest.Impossible(s, newGame(low))
	s.failed("should be impossible, but is solved", ".S**###\n")

	s = &spy{TB: t}
	solvetest.Beatable(s, newGame(pit), solvetest.Options{NoTraps: true})
	s.failed("should have no traps", "trap: at", "T")

	s = &spy{TB: t}
	solvetest.Beatable(s, newGame("o\n\n\n\n\n\nS..G\n####"), solvetest.Options{Collect: true})
	s.failed("1 of 1 bonus cannot be had", "O...\n")
}

func TestDifficultyHoldsALevelWithinARange(t *testing.T) {
	const gap = ".S...................G\n########.......#######"
	solvetest.Difficulty(t, newGame(low), 0.95, 1)
	s := &spy{TB: t}
	solvetest.Difficulty(s, newGame(gap), 0.8, 1)
	solvetest.Difficulty(s, newGame(low), 0.2, 0.5)
	solvetest.Difficulty(s, newGame(high), 0, 1)
	s.failed("should be finished by 80% to 100% of tries, but", "% end at", "by 20% to 50% of tries, but 100%", "should be beatable")
}

func TestUndecidedFailsBothChecks(t *testing.T) {
	s := &spy{TB: t}
	solvetest.Beatable(s, newGame(low), solvetest.Options{Budget: 1})
	solvetest.Impossible(s, newGame(high), solvetest.Options{Budget: 1})
	s.failed("should be beatable, but is undecided: the budget ran out", "should be impossible, but is undecided: the budget ran out")
}

func TestALargeMapIsCutAroundTheFault(t *testing.T) {
	s := &spy{TB: t}
	solvetest.Beatable(s, newGame("S"+strings.Repeat(".", 600)+"G\n"+strings.Repeat("#", 300)+strings.Repeat(".", 20)+strings.Repeat("#", 282)))
	s.failed("a gap 20 tiles wide", "@", "from cell 239,0")
}

func TestReplayIsSavedAndTriedFirst(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "testdata")
	path := filepath.Join(folder, "levels.cliff.txt.replay")
	first := solvetest.Beatable(t, newGame(low), solvetest.Options{Replays: folder})
	saved := testkit.Must(os.ReadFile(path))

	// With no budget to search, only the replay can pass it.
	s := &spy{TB: t}
	if r := solvetest.Beatable(s, newGame(low), solvetest.Options{Replays: folder, Budget: 1}); !slices.Equal(r.Inputs, first.Inputs) || s.errors+s.logs != "" {
		t.Errorf("the replay was not used as it is: %s%s", s.errors, s.logs)
	}

	// It must be played on the level as it is now, not as it was recorded.
	solvetest.Beatable(s, newGame(high), solvetest.Options{Replays: folder})
	s.failed("no longer does")
	if !slices.Equal(testkit.Must(os.ReadFile(path)), saved) {
		t.Error("a failure changed the replay")
	}

	solvetest.Beatable(t, newGame("G......\n....###\n...S###\n#######"), solvetest.Options{Replays: folder})
	if slices.Equal(testkit.Must(os.ReadFile(path)), saved) {
		t.Error("a stale replay was not replaced")
	}
}

func TestADamagedReplayIsReportedAndKept(t *testing.T) {
	path := testkit.File(t, "levels.cliff.txt.replay", "not a replay")
	s := &spy{TB: t}
	solvetest.Beatable(s, newGame(low), solvetest.Options{Replays: filepath.Dir(path)})
	s.failed(path, "mend or delete")
	if string(testkit.Must(os.ReadFile(path))) != "not a replay" {
		t.Error("the file was overwritten")
	}
}

func TestEach(t *testing.T) {
	var checked atomic.Int32
	files := fstest.MapFS{"a.txt": {Data: []byte(low)}, "b.txt": {Data: []byte(pit)}, "c.md": {}}
	t.Run("levels", func(t *testing.T) {
		solvetest.Each(t, files, "*.txt", platformer.Default(), func(t *testing.T, g *game.Game) {
			solvetest.Beatable(t, g)
			checked.Add(1)
		})
	})
	if checked.Load() != 2 {
		t.Errorf("%d levels were checked, want 2", checked.Load())
	}
}

func TestWarningsAreLogged(t *testing.T) {
	s := &spy{TB: t}
	solvetest.Beatable(s, newGame("#####\nS.A.G\n#####"))
	if !strings.Contains(s.logs, `a door needs "a", but no key`) {
		t.Errorf("the log is %q", s.logs)
	}
}
