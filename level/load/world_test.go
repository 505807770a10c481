package load_test

import (
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// tiledRoom is 6×2 cells: a floor, and an object in each cell above it.
func tiledRoom(list ...string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(tmxOf(6, 2, layer("Ground", "000000111111")+objects("Things", list...)))}
}

// tiledWorld lists maps, each as "NAME X Y".
func tiledWorld(maps ...string) *fstest.MapFile {
	for i, m := range maps {
		f := strings.Fields(m)
		maps[i] = fmt.Sprintf("\n"+`{"fileName":"%s.tmx","x":%s,"y":%s}`, f[0], f[1], f[2])
	}
	return &fstest.MapFile{Data: []byte(`{"maps":[` + strings.Join(maps, ",") + `],"type":"world"}`)}
}

func verdictOn(lv *level.Level) string {
	r := solve.Level(testkit.Must(game.New(lv, platformer.Default())), solve.Options{Budget: 200_000})
	return fmt.Sprint(r.Verdict, " ", r.Rooms(), " ", lv.Warnings)
}

func TestTiledWorlds(t *testing.T) {
	beside, apart := tiledWorld("a 0 0", "b 96 0"), tiledWorld("a 0 0", "b 960 -320")
	for name, c := range map[string]struct {
		world, a, b *fstest.MapFile
		want        string
	}{
		"touching":       {beside, tiledRoom("Player"), tiledRoom("", "Goal"), "solved [a b] []"},
		"apart":          {tiledWorld("a 0 0", "b 112 0"), tiledRoom("Player"), tiledRoom("", "Goal"), "impossible [] []"},
		"off the grid":   {tiledWorld("a -7 3", "b 89 8"), tiledRoom("Player"), tiledRoom("", "Goal"), "solved [a b] [the room b is off"},
		"a key holds":    {beside, tiledRoom("Player", "Key:red"), tiledRoom("", "Door key=red", "Goal"), "solved [a b] []"},
		"the first room": {beside, tiledRoom("Player"), tiledRoom("Player", "", "Goal"), "solved [a b] []"},

		"a door by name":    {apart, tiledRoom("Player", "", "Door level=b to=east"), tiledRoom("Goal", "", "", "Marker:east"), "solved [a b] []"},
		"a door by file":    {apart, tiledRoom("Player", "", "Door map=maps/b.tmx"), tiledRoom("Goal", "", "", "Door map=a.tmx"), "solved [a b] []"},
		"a door by id":      {apart, tiledRoom("Player", "", "Door room=b target=@4"), tiledRoom("Goal", "", "", "Marker"), "solved [a b] []"},
		"a door to a spawn": {apart, tiledRoom("Player", "", "Door level=B"), tiledRoom("Goal", "", "", "Player"), "solved [a b] []"},
		"a locked door":     {apart, tiledRoom("Player", "", "Door level=b key=red"), tiledRoom("Goal", "Key:red", "", "Player"), "impossible [] []"},
		"an unlocked door":  {apart, tiledRoom("Player", "", "Door level=b key=red", "Key:red"), tiledRoom("Goal", "", "", "Player"), "solved [a b] []"},
		"a door to nowhere": {apart, tiledRoom("Player", "", "Door level=c"), tiledRoom("Goal"), `impossible [] [the Door of a at 32,0 leads nowhere: the world has no room "c"`},
		"no place to go":    {apart, tiledRoom("Player", "", "Door level=b"), tiledRoom("Goal"), "impossible [] [the Door of a at 32,0 leads to b, but nothing there"},

		"overlap":      {tiledWorld("a 0 0", "b 80 16"), tiledRoom(), tiledRoom(), `w.world: the rooms "a" and "b" overlap`},
		"missing":      {tiledWorld("a 0 0", "c 96 0"), tiledRoom(), tiledRoom(), `w.world:3:1: the room "c" cannot be read: c.tmx`},
		"twice":        {tiledWorld("a 0 0", "a 96 0"), tiledRoom(), tiledRoom(), `would both be the room "a"`},
		"no number":    {tiledWorld(`a "far" 0`), tiledRoom(), tiledRoom(), `w.world:2:25: x is "far"`},
		"too far":      {tiledWorld("a 0 0", "b 9000000 9000000"), tiledRoom(), tiledRoom(), "the rooms span"},
		"empty":        {&fstest.MapFile{Data: []byte("{}")}, tiledRoom(), tiledRoom(), "the world has no maps"},
		"a bad room":   {beside, tiledRoom(), &fstest.MapFile{Data: []byte("<map")}, "b.tmx:1"},
		"bad patterns": {&fstest.MapFile{Data: []byte(`{"patterns":[{"regexp":"(a"}]}`)}, tiledRoom(), tiledRoom(), `the pattern "(a"`},
	} {
		read, err := load.FS(fstest.MapFS{"w.world": c.world, "a.tmx": c.a, "b.tmx": c.b}, "w.world", nil)
		got := fmt.Sprint(err)
		if err == nil {
			got = verdictOn(read[0])
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestTerrainKeepsToItsRoom(t *testing.T) {
	a := tmxOf(6, 2, layer("Ground", "000000111111")+objects("Things", "Player")+
		`<objectgroup name="More"><object id="9" type="Hazard" x="0" y="24" width="999" height="999"/></objectgroup>`)
	files := fstest.MapFS{"w.world": tiledWorld("a 0 0", "b 96 0", "c 96 32"), "a.tmx": {Data: []byte(a)}, "c.tmx": tiledRoom("", "", "Goal"),
		"b.tmx": {Data: []byte(tmxOf(6, 2, layer("Ground", "000000110011")))}}
	if got := verdictOn(testkit.Must(load.FS(files, "w.world", nil))[0]); !strings.HasPrefix(got, "solved [a b c]") {
		t.Error(got)
	}
}

func TestTiledPatterns(t *testing.T) {
	files := fstest.MapFS{
		"m/w.world":    {Data: []byte(`{"patterns":[{"regexp":"r_(-?\\d+)_(\\d+)\\.tmx","multiplierX":96,"multiplierY":32,"offsetX":-96}],"type":"world"}`)},
		"m/r_-1_0.tmx": tiledRoom("Player"), "m/r_0_0.tmx": tiledRoom(), "m/r_1_0.tmx": tiledRoom("Goal"), "m/r_1_0.tmx.bak": {}, "m/other.tmx": {},
	}
	lv := testkit.Must(load.FS(files, "m/w.world", nil))[0]
	if got := verdictOn(lv); got != "solved [r_-1_0 r_0_0 r_1_0] []" || lv.Origin.X != -192 || len(lv.Files) != 4 {
		t.Error(got, lv.Origin, lv.Files)
	}
}

func TestALegendSpeaksOfRooms(t *testing.T) {
	files := fstest.MapFS{"w.world": tiledWorld("a 0 0", "b 96 0"), "a.tmx": tiledRoom(), "b.tmx": tiledRoom()}
	lv := testkit.Must(load.FS(files, "w.world", legendOf("start left\nplace b:2,0: goal\nedge top: solid\nedge left right in A: open")))[0]
	if got := verdictOn(lv); got != "solved [a b] []" || lv.Goals()[0].Min.X != 128 || lv.Rooms()[0].Edges.Left != level.OpenEdge || lv.Edges.Top != level.SolidEdge {
		t.Error(got, lv.Goals(), lv.Rooms(), lv.Edges)
	}
	for _, legend := range []string{"place c:2,0: goal", "edge top in c: solid"} {
		if _, err := load.FS(files, "w.world", legendOf(legend)); !strings.Contains(fmt.Sprint(err), `unknown room "c"`) {
			t.Errorf("%s: %v", legend, err)
		}
	}
}

func ldtkWorld(layout string, levels ...string) fstest.MapFS {
	return fstest.MapFS{"w.ldtk": {Data: fmt.Appendf(nil,
		`{"jsonVersion":"1.5.3","worldLayout":%q,"defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"wall"}]}]},"levels":[%s]}`, layout, strings.Join(levels, ","))}}
}

// ldtkRoom is 4×2 cells, with an entity in each of the upper ones, given as "CLASS" or "CLASS ID>TARGET".
func ldtkRoom(name, place, floor string, entities ...string) string {
	for i, e := range entities {
		class, link, _ := strings.Cut(e, " ")
		id, target, _ := strings.Cut(link, ">")
		field := ""
		if target != "" {
			field = fmt.Sprintf(`{"__identifier":"target","__type":"EntityRef","__value":{"entityIid":%q,"levelIid":"other"}}`, target)
		}
		entities[i] = fmt.Sprintf(`{"__identifier":%q,"iid":%q,"px":[%d,0],"__pivot":[0,0],"width":16,"height":16,"fieldInstances":[%s]}`, class, id, 16*i, field)
	}
	return fmt.Sprintf(`{"identifier":%q,%s,"pxWid":64,"pxHei":32,"layerInstances":[
		{"__identifier":"Things","__type":"Entities","__gridSize":16,"__cWid":4,"__cHei":2,"entityInstances":[%s]},
		{"__identifier":"Ground","__type":"IntGrid","layerDefUid":1,"__gridSize":16,"__cWid":4,"__cHei":2,"intGridCsv":[0,0,0,0,%s]}]}`, name, place, strings.Join(entities, ","), floor)
}

func TestLDtkWorlds(t *testing.T) {
	const nowhere, origin, right, deep, floor = `"worldX":-1,"worldY":-1`, `"worldX":0,"worldY":0`, `"worldX":64,"worldY":0`, `"worldX":0,"worldY":0,"worldDepth":1`, "1,1,1,1"
	for name, c := range map[string]struct {
		files fstest.MapFS
		want  string
	}{
		"horizontal": {ldtkWorld("LinearHorizontal", ldtkRoom("A", nowhere, floor, "Player"), ldtkRoom("B", nowhere, floor), ldtkRoom("C", nowhere, floor, "Goal")), "solved [A B C] []"},
		"vertical":   {ldtkWorld("LinearVertical", ldtkRoom("A", nowhere, "1,1,0,0", "Player"), ldtkRoom("B", nowhere, floor, "Goal")), "solved [A B] []"},
		"depths":     {ldtkWorld("Free", ldtkRoom("A", origin, floor, "Player", "Rock", "Door a>b"), ldtkRoom("B", deep, floor, "Goal", "Rock", "Door b>a")), "solved [A B] []"},
		"a lever":    {ldtkWorld("GridVania", ldtkRoom("A", origin, floor, "Player", "Lever a>b"), ldtkRoom("B", right, floor, "Rock", "Door b", "Goal")), "solved [A B] []"},
		"a lost end": {ldtkWorld("Free", ldtkRoom("A", origin, floor, "Player", "Rock", "Door a>gone"), ldtkRoom("B", deep, floor, "Goal")), "the Door of A at 32,0 leads nowhere: its target"},
		"overlap":    {ldtkWorld("Free", ldtkRoom("A", origin, floor), ldtkRoom("B", origin, floor)), `the rooms "A" and "B" overlap`},
	} {
		read, err := load.With("w.ldtk", level.ReadOptions{FS: c.files, World: true})
		got := fmt.Sprint(err)
		if err == nil {
			got = verdictOn(read[0])
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestMemoryFollowsTheRooms(t *testing.T) {
	files := fstest.MapFS{"a.tmx": tiledRoom("Player", "", "Door level=b"), "b.tmx": tiledRoom("Goal", "", "", "Player")}
	allocated := func(far int) float64 {
		files["w.world"] = tiledWorld("a 0 0", fmt.Sprint("b ", far, " ", far))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		lv := testkit.Must(load.FS(files, "w.world", nil))[0]
		stored := new(level.Level)
		testkit.Must(0, json.Unmarshal(testkit.Must(json.Marshal(lv)), stored))
		if got := verdictOn(stored); got != "solved [a b] []" {
			t.Errorf("%d apart: %s", far, got)
		}
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	if far := 16 * 50_000; allocated(far) > math.Pow(float64(far/16), 2)/100 {
		t.Errorf("two rooms %d apart take %.0f bytes", far, allocated(far))
	}
}

func FuzzWorld(f *testing.F) {
	f.Add(tiledWorld("a 0 0", "b 96 0").Data)
	f.Add([]byte(`{"patterns":[{"regexp":"(\\d)_(\\d)","multiplierX":96}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		files := fstest.MapFS{"w.world": {Data: data}, "a.tmx": tiledRoom("Player", "Door level=b"), "b.tmx": tiledRoom("Player"), "1_2.tmx": tiledRoom()}
		if read, err := load.FS(files, "w.world", nil); err == nil && len(read[0].Rooms()) == 0 {
			t.Error("a world has no rooms")
		}
	})
}
