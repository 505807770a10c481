package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// Each file stands for a way in which a real game's level could be misread.
func TestLevelsThatAreEasilyMisread(t *testing.T) {
	const goal, start = "goal at 160,64, 16×16, from cell 10,4", "in cell 1,4"
	for _, c := range []struct {
		command string
		code    int
		says    []string
	}{
		{"solve entrance-is-goal.tmx", 1, []string{"impossible", "guess: ", "the way in"}},
		{"inspect legend-drops-ground.tmx --legend legend-drops-ground.legend", 0, []string{"tiles: 12 solid; things: 1 goal, 1 solid"}},
		{"inspect object-drops-ground.tmx", 0, []string{"tiles: 12 solid; things: 1 goal, 1 solid", "guess: nothing says what is solid"}},
		{"inspect solid-on-background.tmx", 0, []string{"warning", `"Background" is left out as scenery, though tiles in it are marked as solid`}},
		{"inspect shapes-on-background.tmx", 0, []string{"12 fully solid", "ignored: layer Plants"}},
		{"inspect art-guessed-solid.tmx", 0, []string{"warning", "layer geom: solid", " 0 fully solid"}},
		{"inspect portal-named-exit.tmx", 0, []string{goal}},
		{"inspect portal-target-map.tmx", 0, []string{goal}},
		{"inspect checkpoint-end.tmx", 0, []string{goal}},
		{"inspect spawn-property.tmx", 0, []string{start}},
		{"inspect playerspawn.tmx", 0, []string{start}},
		{"inspect slope-class.tmx", 0, []string{"18 fully solid", "shape=ramp(0,1)"}},
		{"solve namespace-one-way.tmx", 0, nil},
		{"solve ladder-through-floor.tmx", 0, []string{"a ladder comes up through the ground at 5,2"}},
		{"inspect platform-moving.tmx", 0, []string{"class PlatformMoving: one-way move=4,0"}},
		{"solve sensor-is-hazard.tmx", 0, nil},
		{"inspect trigger-is-enemy.tmx", 0, []string{"ignored: name setupAfterBoss"}},
		{"inspect art-rope-is-ladder.tmx", 0, []string{"warning", `only by the word "rope"`}},
		{"inspect lift-unknown-points.ldtk", 0, []string{"move=4,0"}},
		{"inspect intgrid-platforms.ldtk", 0, []string{"tiles: 3 one-way, 12 solid"}},
		{"inspect tiles-ground-empty-intgrid.ldtk", 0, []string{"12 fully solid"}},
		{"solve class-defaults/map.tmx", 0, nil},
		{"solve enums/int.tmx", 0, nil},
		{"solve enums/flags.tmx", 0, nil},
		{"inspect enums/string-flags.tmx", 0, []string{"solid + hazard  # 2 cells"}},
		{"inspect class-property/map.tmx", 0, []string{"12 fully solid"}},
		{"inspect class-property/map.tmj", 0, []string{"12 fully solid"}},
		{"inspect tile-object-path.tmx", 0, []string{"move=4,0 "}},
		{"solve locked-with-items.ldtk", 1, []string{`key "b" lies behind it`}},
		{"solve locked-with-colour.ldtk", 1, []string{`key "blue" lies behind it`}},
		{"inspect ref-across-levels.ldtk", 0, []string{"it works the Door of Level_1", "the Lever of Level_0 works it"}},
		{"inspect door-across-levels.ldtk#Level_0", 0, []string{goal}},
		{"inspect intgrid-auto-tiles.ldtk", 0, []string{"tiles: 2 hazard, 12 solid"}},
		{"inspect hidden-layer.ldtk", 0, []string{"12 fully solid"}},
		{"inspect point-path-loop.ldtk", 0, []string{"repeat=loop"}},
	} {
		t.Run(c.command, func(t *testing.T) {
			args := strings.Fields(c.command)
			for i, arg := range args {
				if strings.Contains(arg, ".") {
					args[i] = filepath.Join("testdata", "readers", arg)
				}
			}
			loikka(t, args...).exits(c.code, c.says...)
		})
	}
}

func TestAMissingFileInAFolderWithAHash(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "C#")
	testkit.Must(0, os.Mkdir(dir, 0o700))
	loikka(t, "inspect", filepath.Join(dir, "y.tmx")).exits(2, filepath.Join(dir, "y.tmx")+": ")
}

func TestAVerdictThatMakesNoSenseIsAQuestion(t *testing.T) {
	_, file := namelessGame(t)
	for lines, question := range map[string]string{
		"name Pekka: start\nplace 1,4: goal":  "is on a goal",
		"place 1,5: start\nname *sauna: goal": "is inside the ground",
	} {
		legend := testkit.File(t, "a.legend", "layer Tile Layer 2: solid\n"+lines)
		loikka(t, "solve", file, "--legend", legend).exits(2, question)
		loikka(t, "inspect", file, "--legend", legend).exits(0, question)
		loikka(t, "solve", file, "--legend", legend, "--start", "2,4", "--goal", "7,4").exits(0, "solved")
	}
}
