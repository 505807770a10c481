package solvetest_test

import (
	"os"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/solve/solvetest"
)

func TestProjectTakesTheFileFromAbove(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"loikka.toml": "levels = '*.txt'\nlegend = 'l'\npreset = 'celeste'\n[demands]\ncollect = true\n",
		"l":           "char W: solid", "a.txt": "o.....\n......\n......\n..S..G\nWWWWWW\n",
	} {
		testkit.Must(0, os.WriteFile(name, []byte(content), 0o600))
	}
	testkit.Must(0, os.Mkdir("test", 0o700))
	t.Chdir("test")
	t.Run("all", func(t *testing.T) { solvetest.Project(t, solvetest.Options{Replays: "."}) })
	replay := testkit.Must(game.ParseReplay("", testkit.Must(os.ReadFile("a.txt.replay"))))
	g := testkit.Must(game.New(replay.Level, replay.Params))
	state := g.Start()
	for _, in := range replay.Inputs {
		g.Step(&state, in)
	}
	if !replay.Params.Dash.Enabled || state.Bonuses() != 1 {
		t.Errorf("the route has another preset, or takes %d bonuses", state.Bonuses())
	}
}
