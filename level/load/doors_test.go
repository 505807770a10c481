package load_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/load"
)

// moved returns a room in which the second object is at another x.
func moved(room *fstest.MapFile, x int) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(strings.Replace(string(room.Data), `x="16"`, fmt.Sprintf(`x="%d"`, x), 1))}
}

func TestDoorsAsGamesPlaceThem(t *testing.T) {
	beside, apart := tiledWorld("a 0 0", "b 96 0"), tiledWorld("a 0 0", "b 960 -320")
	for name, c := range map[string]struct {
		world, a, b *fstest.MapFile
		want        string
	}{
		"beyond the edge": {apart, moved(tiledRoom("Player", "Door level=b"), 96), moved(tiledRoom("", "Door level=a", "", "Goal"), -16), "solved [a b] []"},
		"over the next room": {beside, moved(tiledRoom("Player", "Exit level=b to=in"), 112),
			tiledRoom("", "Marker:in", "", "", "", "Goal"), "solved [a b] []"},
		"a spawn in the door back": {apart, moved(tiledRoom("Player", "Marker:in", "Door level=b to=in"), 32),
			moved(tiledRoom("Door level=a to=in", "Marker:in", "", "Goal"), 2), "solved [a b] []"},
		"a start in a door":                     {apart, moved(tiledRoom("Door level=b", "Player", "", "Goal"), 0), tiledRoom("Door level=a"), "solved [a] []"},
		"a start in a door that only leads out": {apart, moved(tiledRoom("Player", "Door level=b", "", "Goal"), 0), tiledRoom("", "", "Player"), "solved [a] []"},
		"a start on a goal":                     {beside, moved(tiledRoom("Player", "Goal"), 0), tiledRoom(), "Give --goal ROOM:COL,ROW"},
		"a misspelt place": {apart, tiledRoom("Player", "", "Door level=b to=wset"), tiledRoom("Goal", "Marker:west", "Door level=a"),
			`[the Door of a at 32,0 leads to "wset", which b lacks`},
		"a key with uses": {apart, tiledRoom("Player", "Key:red uses=1", "Door level=b key=red"), tiledRoom("Goal", "", "Player"),
			`[the Door of a at 32,0 leads to another room, and so spends no use of the key "red"`},
		"a pair in each room": {beside, tiledRoom("Player", "Teleporter:warp", "", "Teleporter:warp"), tiledRoom("", "Teleporter:warp", "", "Teleporter:warp", "", "Goal"), "] []"},
	} {
		lv := testkit.Must(load.FS(fstest.MapFS{"w.world": c.world, "a.tmx": c.a, "b.tmx": c.b}, "w.world", nil))[0]
		if got := verdictOn(lv) + lv.Misplaced; !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestADoorTellsRoomsOfLikeNamesApart(t *testing.T) {
	for _, names := range [][2]string{{"r_1_11", "r_11_1"}, {"r_-1_0", "r_1_0"}} {
		for _, goal := range names {
			files := fstest.MapFS{
				"w.world": tiledWorld("a 0 0", names[0]+" 320 0", names[1]+" 640 0"), "a.tmx": tiledRoom("Player", "", "Door map="+goal+".tmx"),
				names[0] + ".tmx": tiledRoom("Player"), names[1] + ".tmx": tiledRoom("Player"),
			}
			files[goal+".tmx"] = tiledRoom("Player", "", "Goal")
			if got := verdictOn(testkit.Must(load.FS(files, "w.world", nil))[0]); got != "solved [a "+goal+"] []" {
				t.Errorf("to %s: %s", goal, got)
			}
		}
	}
}

func TestAWorldSaysWhichStartAndGoalsItTakes(t *testing.T) {
	files := fstest.MapFS{"w.world": tiledWorld("a 0 0", "b 96 0"), "a.tmx": tiledRoom("Player", "", "Exit"), "b.tmx": tiledRoom("Player", "", "Exit")}
	got := fmt.Sprint(testkit.Must(load.FS(files, "w.world", nil))[0].Guesses)
	for _, want := range []string{"a start, and that of a is used;", "2 rooms have a goal"} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", got, want)
		}
	}
}

// infiniteRoom has a floor from one column to another, with some objects above it.
func infiniteRoom(from, to int, list ...string) *fstest.MapFile {
	return &fstest.MapFile{Data: fmt.Appendf(nil, `<map infinite="1" tilewidth="16" tileheight="16"><layer name="Ground"><data encoding="csv">
		<chunk x="%d" y="1" width="%d" height="1">1%s</chunk></data></layer>%s</map>`, from, to-from, strings.Repeat(",1", to-from-1), objects("Things", list...))}
}

func TestInfiniteMapsJoinAsTheEditorShowsThem(t *testing.T) {
	start, goal := infiniteRoom(0, 15, "Player"), infiniteRoom(1, 16, "", "", "Goal")
	for name, c := range map[string]struct {
		world, between *fstest.MapFile
		want           string
	}{
		"pits at the edges":     {tiledWorld("a 0 0", "b 256 0", "c 512 0"), infiniteRoom(1, 15, "", "Coin"), "solved [a b c] []"},
		"nothing but a floor":   {tiledWorld("a 0 0", "b 256 0", "c 512 0"), infiniteRoom(0, 16), "solved [a b c] []"},
		"a lower floor":         {tiledWorld("a 0 0", "b 256 32", "c 512 64"), infiniteRoom(0, 16), "solved [a b c] []"},
		"chunks that overlap":   {tiledWorld("a 0 0", "b 256 0", "c 320 0"), infiniteRoom(0, 4), "solved [a b c] []"},
		"chunks that are apart": {tiledWorld("a 0 0", "b 272 0", "c 528 0"), infiniteRoom(0, 16), "impossible [] []"},
	} {
		files := fstest.MapFS{"w.world": c.world, "a.tmx": start, "b.tmx": c.between, "c.tmx": goal}
		lv := testkit.Must(load.FS(files, "w.world", nil))[0]
		if got := verdictOn(lv); got != c.want || lv.Start.X != 8 || lv.Start.Y != 16 || !lv.IsSolid(lv.CellAt(lv.Start.Add(lv.Cell.Scale(0.25)))) {
			t.Errorf("%s: got %s from %v, want %s", name, got, lv.Start, c.want)
		}
	}
}
