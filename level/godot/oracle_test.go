package godot_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/godot"
	"github.com/loikka/loikka/level/internal/leveltest"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// public holds what is known of other people's scenes. Godot 4.6.3 gave the counts.
var public = []struct {
	project, scene string
	colliding      int
	start          geom.Vec
	goals          int
}{
	{"demo-kinematic", "world.tscn", 288, geom.V(232.74, 230.59), 1},
	{"demo-physics", "stage.tscn", 931, geom.V(126.5, 513), 0},
	{"demo-platformer", "game_singleplayer.tscn", 341, geom.V(90, 649.75), 0},
	{"first-game", "scenes/game.tscn", 192, geom.V(34, 37), 0},
}

func readFile(t *testing.T, name string) *level.Level {
	t.Helper()
	lv, err := godot.Parse(name, testkit.Must(os.ReadFile(name)), level.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return lv
}

func TestPublicScenes(t *testing.T) {
	for _, c := range public {
		lv := readFile(t, filepath.Join(testkit.Shared(t, "engines/godot"), c.project, c.scene))
		leveltest.Says(t, lv.Notes, fmt.Sprintf("tiles with colliders: %d cells", c.colliding))
		if lv.Start == nil || lv.Start.Sub(c.start).Len() > 0.01 || len(lv.Goals()) != c.goals {
			t.Errorf("%s: the start is %v, and the goals are %v", c.project, lv.Start, lv.Goals())
		}
	}
}

func TestGodotAgreesOnPublicScenes(t *testing.T) {
	for _, c := range public {
		t.Run(c.project, func(t *testing.T) {
			compareWithGodot(t, filepath.Join(testkit.Shared(t, "engines/godot"), c.project), c.scene, 0)
		})
	}
}

func TestGodotAgreesOnFlipsInstancesAndLifts(t *testing.T) {
	compareWithGodot(t, "testdata/game", "quarry.tscn", 0, 20, 75, 135, 200, 333, 500)
}

// compareWithGodot asks Godot and Loikka about a grid of points at some ticks, eight to a cell's side, in the level and two cells round it.
func compareWithGodot(t *testing.T, project, scene string, ticks ...int) {
	t.Helper()
	// Round shapes are polygons here, and Godot counts in 32 bits. A point this near to an edge may go either way.
	const edge = 0.25
	lv := readFile(t, filepath.Join(project, scene))
	cols, rows := lv.Size()
	cols, rows = 8*(cols+4), 8*(rows+4)
	step, corner := lv.Cell.Y/8, lv.Origin.Sub(lv.Cell.Scale(2)).Add(geom.V(0.617, 0.389))
	args := []any{corner.X, corner.Y, step, cols, rows}
	for _, tick := range ticks {
		args = append(args, max(float64(tick)/60, 0.0011)) // after any key that no tick sees
	}
	theirs := askGodot(t, project, scene, args)
	if len(theirs) != cols*rows*len(ticks) {
		t.Fatalf("Godot gave %d answers, want %d", len(theirs), cols*rows*len(ticks))
	}
	w := testkit.Must(game.New(lv, platformer.Default())).World()
	solid, onEdges, wrong := 0, 0, 0
	for i, mark := range theirs {
		at, point := world.Moment{Tick: ticks[i/(cols*rows)]}, corner.Add(geom.V(float64(i%cols), float64(i/cols%rows)).Scale(step))
		agrees := func(offset geom.Vec) bool {
			box := geom.R(0, 0, 1e-4, 1e-4).Add(point.Add(offset))
			return (mark == '#') == (len(w.AppendOverlaps(nil, at, box, world.Filter{Kinds: world.Only(world.Solid, world.OneWay, world.Underside)})) > 0)
		}
		switch {
		case agrees(geom.Vec{}):
		case agrees(geom.V(edge, 0)) || agrees(geom.V(-edge, 0)) || agrees(geom.V(0, edge)) || agrees(geom.V(0, -edge)):
			onEdges++
		default:
			if wrong++; wrong <= 5 {
				t.Errorf("at %v on tick %d, Godot has %q and Loikka does not", point, at.Tick, mark)
			}
		}
		if mark == '#' {
			solid++
		}
	}
	t.Logf("%d points, %d solid; %d differ at an edge, and %d elsewhere", len(theirs), solid, onEdges, wrong)
	if solid == 0 || onEdges > solid/200 {
		t.Errorf("%d points are solid, and %d differ at an edge", solid, onEdges)
	}
}

func askGodot(t *testing.T, project, scene string, probe []any) []byte {
	t.Helper()
	const program = "godot"
	version, err := exec.CommandContext(t.Context(), program, "--version").Output()
	if err != nil || !strings.HasPrefix(string(version), "4.") {
		testkit.Missing(t, "Godot 4")
	}
	home := t.TempDir()
	copied, answers := filepath.Join(home, "project"), filepath.Join(home, "answers")
	testkit.Must(0, os.CopyFS(copied, os.DirFS(project)))
	args := []string{"--script", testkit.Must(filepath.Abs("testdata/probe.gd")), "--quit-after", "2000", "--", "res://" + scene, answers}
	for _, arg := range probe {
		args = append(args, fmt.Sprint(arg))
	}
	var log []byte
	for _, args := range [][]string{{"--import"}, args} {
		command := exec.CommandContext(t.Context(), program, append([]string{"--headless", "--path", copied}, args...)...)
		command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+home)
		if log, err = command.CombinedOutput(); err != nil {
			t.Fatalf("godot %v: %v\n%s", args, err, log)
		}
	}
	marks, err := os.ReadFile(answers)
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	return marks
}
