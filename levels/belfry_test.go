package levels_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/levels"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/solvetest"
)

func belfry() *level.Level { return testkit.Must(load.FS(levels.FS(), "belfry.world", nil))[0] }

func intendedOrder(t testing.TB, lv *level.Level) {
	g := testkit.Must(game.New(lv, platformer.Default()))
	solvetest.Before(t, g, "dash", "wings")
	solvetest.Before(t, g, "wings", "red")
	solvetest.Before(t, g, "red", "tower")
	solvetest.Needs(t, g, "red")
}

func TestTheBelfryKeepsItsOrder(t *testing.T) {
	t.Parallel()
	intendedOrder(t, belfry())
	solvetest.Beatable(t, testkit.Must(game.New(belfry(), platformer.Default())), solvetest.Options{Collect: true, NoTraps: true})
}

// failures stands in for a test that is meant to fail.
type failures struct {
	testing.TB
	folder string
	said   []string
}

func (f *failures) Errorf(format string, args ...any) {
	f.said = append(f.said, fmt.Sprintf(format, args...))
}
func (f *failures) ArtifactDir() string { return f.folder }

func TestALowerLedgeBreaksTheBelfrysOrder(t *testing.T) {
	t.Parallel()
	lv := belfry()
	library := lv.Rooms()[testkit.Must(lv.FindRoom("library"))]
	for col := library.Col + 9; col <= library.Col+12; col++ { // its lowest ledge goes two cells down
		lv.Clear(col, library.Row+7)
		testkit.Must(0, lv.Put(col, library.Row+9, level.Thing{Part: level.Part{Is: level.OneWay}}))
	}
	f := &failures{TB: t, folder: t.TempDir()}
	intendedOrder(f, lv)
	if len(f.said) != 1 || !strings.Contains(f.said[0], `should have "wings" before "red", but a route skips it`) {
		t.Fatal(f.said)
	}
	saved := testkit.Must(filepath.Glob(filepath.Join(f.folder, "*.replay")))[0]
	replay := testkit.Must(game.ParseReplay(saved, testkit.Must(os.ReadFile(saved))))
	g := testkit.Must(replay.Game(game.Own{}))
	if played := replay.Play(g, nil); !played.Same || !g.Has(&played.End, "red") || g.Has(&played.End, "wings") {
		t.Errorf("the replay does not show the skip: %+v", played.End.Moment)
	}
}
