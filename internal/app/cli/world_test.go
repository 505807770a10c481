package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

func belfry(t *testing.T) string { return filepath.Join(testkit.Root(t), "levels", "belfry.world") }

func TestSolveAWorld(t *testing.T) {
	folder := t.TempDir()
	save, png := filepath.Join(folder, "run.replay"), filepath.Join(folder, "map.png")
	first := loikka(t, "solve", belfry(t), "--order", "--json", "--save", save, "--png", png).exits(0).objects()[0]
	if rooms := fmt.Sprint(first["rooms"]); fmt.Sprint(first["order"]) != "[dash wings red]" || !strings.HasPrefix(rooms, "[hall crypt") || !strings.HasSuffix(rooms, "tower belfry]") {
		t.Error(first)
	}
	loikka(t, "replay", save).exits(0)
	loikka(t, "solve", belfry(t), "--without", "red", "--json").exits(1, `"blocker":{"is":"door","room":"nave","cell":[22,11]`, `"rooms":[]`)
	loikka(t, "solve", belfry(t), "--via", "nave:7,3", "--via", "hall:1,11", "--avoid", "crypt:0,0,24,14", "--goal", "library:20,11").exits(0, "rooms: hall, nave, hall, and then library")
	loikka(t, "solve", belfry(t), "--to", "cellar").exits(0, "and then cellar")
	loikka(t, "nav", belfry(t), "--goal", "crypt:2,11").exits(0, "arrived")
	loikka(t, "inspect", belfry(t)).exits(0, "12 rooms", "room hall: 24×14 cells from 24,14", "cell hall:5,11")

	for want, args := range map[string][]string{
		"starts with its room": {"--goal", "3,3"}, `the nearest is "tower"`: {"--start", "towr:3,3"}, "outside tower": {"--via", "tower:24,3"},
		`the nearest is "dash"`: {"--without", "dsh"}, "is no place": {"--avoid", "hall:1,2,3"}, "is no cell": {"--via", "hall"},
	} {
		loikka(t, append([]string{"solve", belfry(t)}, args...)...).exits(2, want)
	}
	loikka(t, "inspect", belfry(t), "--text").exits(2, "a world cannot be written")
	loikka(t, "solve", testkit.File(t, "a.txt", "S.G\n###"), "--via", "hall:1,0").exits(2, "this level is no world")
}

func TestThePublicWorldsGetVerdicts(t *testing.T) {
	samples := testkit.Shared(t, "levels/ldtk/ldtk-samples")
	grid, free := filepath.Join(samples, "WorldMap_GridVania_layout.ldtk"), filepath.Join(samples, "WorldMap_Free_layout.ldtk")
	loikka(t, "solve", grid, "--world").exits(1, "a ledge 19 tiles high at Large_water:", "class Ladder: ladder through=true")
	loikka(t, "solve", grid, "--world", "--to", "Ossuary").exits(0, "Water_supply, and then Ossuary")
	loikka(t, "solve", grid, "--world", "--legend", testkit.File(t, "l.legend", "class Ladder: ladder through=true"), "--preset", "smb").exits(0, "Long_hallway, and then Exit")
	loikka(t, "solve", free, "--world", "--to", "Pit").exits(2, "--start ROOM:COL,ROW")
	loikka(t, "solve", free, "--world", "--start", "Top:8,13", "--to", "Pit_bottom").exits(0, "Large_room, and then Pit_bottom")
}

func TestPagePlaysWorlds(t *testing.T) {
	p := playing(t, belfry(t))
	p.ticks(5)
	p.expect(`$("#score").textContent.startsWith("hall")`)
	p.KeyDown("ArrowLeft")
	p.ticks(90)
	p.KeyUp("ArrowLeft")
	p.expect(`$("#score").textContent.startsWith("library")`)
	p.Screenshot("belfry")
	p.Wait(solved)
	p.press("#solve")
	p.until(finished)
	p.expect(`$("#score").textContent.startsWith("belfry")`)
}
