package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestNavArrivesByButtonsThatReplay(t *testing.T) {
	level, picture := testkit.File(t, "step.txt", stepUp), filepath.Join(t.TempDir(), "nav.png")
	loikka(t, "nav", level, "--png", picture).exits(0, "arrived in ", "the graph has 5 nodes")
	if _, err := os.Stat(picture); err != nil {
		t.Error(err)
	}
	result := loikka(t, "nav", level, "--json").exits(0, `"arrived":true`, `"nodes":5`, `"links":`).objects()[0]
	buttons := loikka(t, "nav", level, "--csv").exits(0).out
	again := loikka(t, "trace", testkit.File(t, "npc.csv", buttons), "--level", level).exits(0, fmt.Sprint("finished on tick ", result["ticks"]))
	if again.out != buttons {
		t.Errorf("the trace of the NPC's buttons differs:\n%s\nwant\n%s", again.out, buttons)
	}
}

func TestNavFetchesKeysInTurn(t *testing.T) {
	loikka(t, "nav", testkit.File(t, "keys.txt", "############\nbA..S..a.B.G\n############\n")).exits(0, "arrived")
}

func TestNavSaysWhenThereIsNoRoute(t *testing.T) {
	level := testkit.File(t, "step.txt", stepUp)
	loikka(t, "nav", level, "--set", "jump.height=10").exits(1, "no route; the NPC waits at 2,2")
	loikka(t, "nav", level, "--set", "jump.height=10", "--json").exits(1, `"arrived":false`, `"status":"no route"`, `"end":[2,2]`)
	loikka(t, "nav", testkit.File(t, "air.txt", "S.........G\n..........#\n")).exits(1, "did not arrive: fell")
}

func TestNavRefusesBadInput(t *testing.T) {
	level := testkit.File(t, "step.txt", stepUp)
	loikka(t, "nav", level, "--json", "--csv").exits(2, "--json and --csv")
	loikka(t, "nav", level, "--effort", "0").exits(2, "--effort")
	loikka(t, "nav", level, "--effort", "101").exits(2, "effort of 101")
	loikka(t, "nav", testkit.File(t, "a.txt", ".G\n##\n")).exits(2, "no start")
}

func TestNavCrossesOurLevels(t *testing.T) {
	for _, name := range []string{"keep", "meadow", "patrol", "springs", "works", "yard"} {
		loikka(t, "nav", filepath.Join(testkit.Root(t), "levels", name+".txt")).exits(0, "arrived")
	}
}

func TestNavCrossesTheMarioLevels(t *testing.T) {
	for _, level := range testkit.Glob(t, "levels/text/vglc-smb/Processed/*.txt", 15) {
		loikka(t, "nav", level, "--legend", "mario", "--preset", "smb").exits(0, "arrived")
	}
}

func TestNavKeepsItsPromiseOnHardTrips(t *testing.T) {
	const hawkthorne = "../../../level/load/testdata/hawkthorne.legend"
	for name, trip := range map[string]struct{ level, legend, preset, start, goal string }{
		"each dash slides past the way down": {"text/vglc-lode-runner/Processed/Level 6.txt", "lode-runner", "celeste", "9,2", "24,11"},
		"a dive ends far below the surface":  {"ldtk/ldtk-samples/WorldMap_Free_layout.ldtk#Underwater_cove", "", "eased", "20,4", "16,9"},
		"a lift sinks into spikes":           {"tiled/hawkthorne/frozencave.tmx", hawkthorne, "smb", "13,53", "108,27"},
		"a lift rises into spikes":           {"tiled/hawkthorne/valley-sandpits.tmx", hawkthorne, "hollow-knight", "169,20", "75,24"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			level := testkit.Shared(t, "levels") + "/" + trip.level
			loikka(t, "nav", level, "--legend="+trip.legend, "--preset", trip.preset, "--start", trip.start, "--goal", trip.goal).exits(0)
		})
	}
}
