package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

const (
	// In these, W is a wall, which only the legend knows.
	walledWalk = "......\n......\nS....G\nWWWWWW\n"
	highBonus  = "o.....\n......\n......\n......\n......\n......\n......\n......\n......\n......\nS....G\nWWWWWW\n"
	deepPit    = "......\n......\nS....G\nWW..WW\nWW..WW\nWW..WW\nWW..WW\nWW..WW\nWW..WW\nWW..WW\nWW..WW\nWW..WW\nWW..WW\nWWWWWW\n"
	lowWall    = "......\n......\n...W..\nS..W.G\nWWWWWW\n"
)

func inProject(t *testing.T, file string) {
	t.Helper()
	inFolder(t, map[string]string{
		"loikka.toml": file, "game.legend": "char W: solid\n", "weak.toml": "[jump]\nheight = 20\n", "src/deep/main.go": "",
		"maps/a.txt": walledWalk, "maps/more/b.txt": lowWall, "maps/.old/c.txt": "?", "odd/bonus.txt": highBonus, "odd/pit.txt": deepPit,
	})
}

func TestBareCommandsTakeTheProjectFromAbove(t *testing.T) {
	inProject(t, "\ufefflevels = ['maps\\**\\*.txt', 'maps/a.txt']\r\nlegend = 'game.legend'\r\npreset = 'weak.toml'\r\n")
	t.Chdir("src/deep")
	got := loikka(t, "solve", "--json").exits(1, "using ../../loikka.toml").objects()
	if len(got) != 2 || got[0]["verdict"] != "solved" || got[1]["verdict"] != "impossible" || got[0]["project"] != "../../loikka.toml" {
		t.Errorf("got %v", got)
	}
	loikka(t, "solve", "--preset", "default").exits(0)
	loikka(t, "solve", "--legend", "loikka").exits(2, "unknown character")
	loikka(t, "inspect").exits(0, "a.txt", "b.txt")
	loikka(t, "path", "../../maps/a.txt").exits(0)
	loikka(t, "path", "../../maps/a.txt", "--project", "none").exits(2, "unknown character")
	loikka(t, "trace", testkit.File(t, "in.csv", "right\n1\n")).exits(0)
}

func TestALevelBringsItsOwnProject(t *testing.T) {
	inFolder(t, map[string]string{
		"one/loikka.toml": "legend = 'l'", "one/l": "char W: solid", "one/maps/a.txt": walledWalk,
		"two/loikka.toml": "preset = 'smb'", "two/a.txt": shortWalk,
	})
	loikka(t, "solve", "one/maps/a.txt").exits(0, "using one/loikka.toml")
	loikka(t, "solve", "one/maps/a.txt", "two/a.txt").exits(2, "two projects")
	loikka(t, "solve", "one/maps/a.txt", "two/a.txt", "--project", "one/loikka.toml").exits(0)
	loikka(t, "solve", "--project", "two/loikka.toml").exits(2, "names no levels")
	loikka(t, "solve").exits(2, "loikka init")
}

func TestDemandsHoldUnlessAFlagSaysOtherwise(t *testing.T) {
	inProject(t, "legend = 'game.legend'\n[demands]\ncollect = true\nno_traps = true\nslack = 1\n")
	loikka(t, "solve", "maps/a.txt").exits(0)
	loikka(t, "solve", "odd/bonus.txt").exits(1)
	loikka(t, "solve", "odd/bonus.txt", "--collect=false").exits(0)
	loikka(t, "solve", "odd/bonus.txt", "--easiest").exits(0)
	loikka(t, "solve", "odd/pit.txt").exits(1, "trap")
	loikka(t, "solve", "odd/pit.txt", "--traps=false").exits(0)
}

func TestAPresetWithTheProjectsNameStaysAPreset(t *testing.T) {
	inFolder(t, map[string]string{"loikka.toml": "version = 1\n[jump]\nheight = 20\n", "a.txt": strings.ReplaceAll(lowWall, "W", "#")})
	if r := loikka(t, "solve", "a.txt").exits(0); r.err != "" {
		t.Errorf("it said %q", r.err)
	}
	loikka(t, "solve", "a.txt", "--preset", "loikka.toml").exits(1)
	loikka(t, "init").exits(2, "there already")
}

func TestABadProjectNamesThePlaceAndTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"\nlevel = ['maps/a.txt']":        `loikka.toml:2:1: unknown key "level"`,
		"[demands]\nslak = 1":             `"slack"`,
		"[demands]\nslack = 'two'":        "loikka.toml:2:9: demands.slack cannot have a value of this type",
		"[demands]\nslack = -1":           "below 0",
		"preset = 'celest'":               `loikka.toml: unknown preset "celest"; the nearest is "celeste"`,
		"legend = 'maro'":                 `loikka.toml: unknown legend "maro"; the nearest is "mario"`,
		"levels = [1]":                    "no path",
		"levels = 'mpas/*.txt'":           `"mpas/*.txt" matches no file`,
		"levels = ['maps/a.txt'\npreset":  "loikka.toml:2",
		"version = 2\nlevels = []\nx = 1": "version 2",
	} {
		inProject(t, file)
		loikka(t, "solve").exits(2, want)
	}
}

func TestInitWritesWhatItFinds(t *testing.T) {
	inFolder(t, map[string]string{
		"data/game.legend": "char W: solid\n", "it's weak.toml": "[jump]\nheight = 20\n", "Cargo.toml": "[package]\nname = 'x'\n",
		"maps [1]/a.txt": walledWalk, "maps [1]/b.txt": lowWall, "first.txt": shortWalk, "notes.txt": "buy milk", "package.json": "{}",
		"node_modules/x/c.txt": shortWalk, "other/loikka.toml": "levels = []", "other/d.txt": shortWalk,
	})
	loikka(t, "init").exits(0, "3 level files")
	if file := string(testkit.Must(os.ReadFile("loikka.toml"))); !strings.Contains(file, "maps [1]/*.txt") {
		t.Errorf("the file is\n%s", file)
	}
	if got := loikka(t, "solve", "--json").exits(1).objects(); len(got) != 3 {
		t.Errorf("got %v", got)
	}
}

func TestInitFindsABuiltInLegend(t *testing.T) {
	inFolder(t, map[string]string{"game/1.txt": "------\n------\n------\nXXXXXX\n"})
	loikka(t, "init", "game", "--preset", "smb").exits(0)
	t.Chdir("game")
	loikka(t, "solve").exits(0, "1.txt: solved")
}
