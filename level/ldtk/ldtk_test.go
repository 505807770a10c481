package ldtk_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/leveltest"
	"github.com/loikka/loikka/level/ldtk"
	"github.com/loikka/loikka/level/text"
)

const defs = `"defs":{
	"layers":[{"uid":1,"intGridValues":[{"value":3,"identifier":"ladder"},{"value":1,"identifier":"wall"},{"value":2,"identifier":"cloud_1","groupUid":1},{"value":4}],
		"intGridValuesGroups":[{"uid":1,"identifier":"OneWay"}]},
		{"uid":2,"intGridValues":[{"identifier":"stone"},{"identifier":"lava"}]},{"uid":3,"intGridValues":[{"value":1}]}],
	"entities":[{"uid":7,"width":8,"height":16,"pivotX":0.5,"pivotY":1},{"uid":8,"tags":["actor","enemy"]}],
	"tilesets":[{"uid":5,"identifier":"Art","enumTags":[{"enumValueId":"Solid","tileIds":[4]}],
		"customData":[{"tileId":0,"data":"oneway"},{"tileId":6,"data":"{\"damage\":2}"}]}]}`

func project(levels ...string) string {
	return `{` + defs + `,"levels":[` + strings.Join(levels, ",") + `]}`
}

// room returns a level of 48×32 pixels.
func room(name string, layers ...string) string {
	return fmt.Sprintf(`{"identifier":%q,"uid":%d,"pxWid":48,"pxHei":32,"layerInstances":[%s]}`, name, len(name), strings.Join(layers, ","))
}

func intGrid(def int, cells string) string {
	return fmt.Sprintf(`{"__identifier":"Grid","__type":"IntGrid","layerDefUid":%d,"__gridSize":16,"__cWid":3,"__cHei":2,%s}`, def, cells)
}

func entities(list string) string {
	return `{"__identifier":"Entities","__type":"Entities","__gridSize":16,"entityInstances":[` + list + `]}`
}

var floor = intGrid(1, `"intGridCsv":[0,0,0,1,1,1]`)

func parse(data, pick, legend string) ([]*level.Level, error) {
	return ldtk.Parse("w.ldtk", []byte(data), pick, fstest.MapFS{}, testkit.Must(level.ParseLegend("l", []byte(legend))))
}

func read(t *testing.T, legend string, layers ...string) *level.Level {
	t.Helper()
	levels, err := parse(project(room("A", layers...)), "", legend)
	if err != nil {
		t.Fatal(err)
	}
	return levels[0]
}

func wantText(t *testing.T, lv *level.Level, want string) {
	t.Helper()
	got := strings.Replace(string(text.Marshal(lv)), "[legend]\nuse loikka\n", "", 1)
	if got = strings.ReplaceAll(strings.TrimSpace(got), "\n", " | "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// Report 29.
func TestPivot(t *testing.T) {
	const place = `"px":[40,64],"width":16,"height":32,"__pivot":[0.5,1]`
	lv := read(t, "", floor, entities(`{"__identifier":"Exit",`+place+`},{"__identifier":"Player",`+place+`}`))
	if lv.Goals()[0] != geom.R(32, 32, 16, 32) || *lv.Start != geom.V(40, 64) {
		t.Errorf("the box is %v, and the feet are at %v", lv.Goals(), *lv.Start)
	}
}

func TestOldVersionsKeepSizesAndPivotsInDefinitions(t *testing.T) {
	lv := read(t, "", intGrid(2, `"intGrid":[{"coordId":3,"v":0},{"coordId":5,"v":1}]`), entities(`{"__identifier":"Exit","defUid":7,"px":[24,16]}`))
	wantText(t, lv, "... | #.^ | place 1.25,0,0.5,1: goal")
}

func TestValuesGoByNumberNameAndGroup(t *testing.T) {
	wantText(t, read(t, "", intGrid(1, `"intGridCsv":[0,2,3,1,1,1]`)), ".=H | ###")
	wantText(t, read(t, "", intGrid(3, `"intGridCsv":[0,0,0,1,0,1]`)), "... | #.#")
	unnamed := intGrid(1, `"intGridCsv":[0,4,3,1,1,1]`)
	if _, err := parse(project(room("A", unnamed)), "", ""); err == nil || !strings.HasSuffix(err.Error(), "value 4 in Grid: solid  # 1 cell") {
		t.Errorf("got %v, want the value as a candidate", err)
	}
	wantText(t, read(t, "value 4 in Grid: water\nvalue LADDER: hazard", unnamed), ".~^ | ###")
	wantText(t, read(t, "layer Grid: solid", unnamed), ".#H | ###")
}

const tiles = `{"__identifier":"Tiles","__type":"Tiles","__gridSize":16,"__tilesetDefUid":5,
	"gridTiles":[{"px":[0,0],"t":0},{"px":[16,0],"t":9,"f":1},{"px":[32,0],"t":6},{"px":[0,16],"t":4}]}`

func TestTilesByTagsAndCustomData(t *testing.T) {
	wantText(t, read(t, "", tiles), "=.^ | #..")
	wantText(t, read(t, "tile Art 9: solid shape=ramp(0,1)", tiles), `=\^ | #..`)
}

func TestGridIsThatOfTheGround(t *testing.T) {
	fine := `{"__identifier":"Fine","__type":"IntGrid","layerDefUid":1,"__gridSize":8,"__cWid":6,"__cHei":1,"intGridCsv":[1,0,0,0,0,0]}`
	ladders := strings.Replace(intGrid(1, `"intGridCsv":[0,0,3,0,0,0],"__pxTotalOffsetY":8`), "Grid", "Coarse", 1)
	wantText(t, read(t, "", ladders, fine), "#..... | ....HH | ....HH | ......")
}

const linked = `
	{"__identifier":"Lever","iid":"s","px":[0,0],"width":16,"height":16,"fieldInstances":[
		{"__identifier":"name","__value":"winch"},{"__identifier":"targets","__value":[{"entityIid":"relay"},null]}]},
	{"__identifier":"Relay","iid":"relay","px":[0,0],"fieldInstances":[{"__identifier":"targets","__value":[{"entityIid":"lift"},{"entityIid":"s"}]}]},
	{"__identifier":"Lift","iid":"lift","px":[16,0],"width":16,"height":16,"fieldInstances":[
		{"__identifier":"path","__value":[{"cx":2,"cy":-3}]},{"__identifier":"speed","__value":48},{"__identifier":"wait","__value":null}]},
	{"__identifier":"Grunt","defUid":8,"px":[32,0],"width":16,"height":16,"fieldInstances":[{"__identifier":"patrol","__value":{"cx":0,"cy":0}}]}`

func TestFields(t *testing.T) {
	wantText(t, read(t, "", entities(linked), floor),
		"1.m | ### | char 1: switch winch | char m: enemy move=-2,0 speed=2 | place 1,0: one-way move=1,-3 speed=3 after=winch")
}

func TestPickingAmongWorlds(t *testing.T) {
	data := `{` + defs + `,"levels":[],"worlds":[{"identifier":"Up","levels":[` + room("Hall", floor) + `,` + room("Roof", floor) + `]},
		{"identifier":"Down","levels":[` + room("Hall", floor) + `]}]}`
	for pick, want := range map[string]string{
		"": "w.ldtk#Up/Hall w.ldtk#Up/Roof w.ldtk#Down/Hall", "roof": "w.ldtk#Up/Roof", "Down/Hall": "w.ldtk#Down/Hall",
		"Hall": `w.ldtk: several levels are called "Hall"`, "Up/Rof": `w.ldtk: unknown level "Up/Rof"; the nearest is "Up/Roof"`,
	} {
		levels, err := parse(data, pick, "")
		var names []string
		for _, lv := range levels {
			names = append(names, lv.Name)
		}
		if got := strings.Join(names, " "); got != want && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%q gives %q and %v, want %s", pick, got, err, want)
		}
	}
}

func TestSeparateLevelFiles(t *testing.T) {
	files := fstest.MapFS{
		"maps/w.ldtk": {Data: []byte(project(`{"identifier":"A","uid":1,"layerInstances":null,"externalRelPath":"w/A.ldtkl"}`,
			`{"identifier":"Lost","uid":4,"layerInstances":null,"externalRelPath":"w/Lost.ldtkl"}`))},
		"maps/w/A.ldtkl": {Data: []byte(room("A", floor))},
	}
	for name, pick := range map[string]string{"maps/w.ldtk": "A", "maps/w/A.ldtkl": ""} {
		lv := testkit.Must(ldtk.Parse(name, files[name].Data, pick, files, nil))[0]
		if wantText(t, lv, "... | ###"); lv.Name != "maps/w.ldtk#A" || !slices.Equal(lv.Files, []string{"maps/w.ldtk", "maps/w/A.ldtkl"}) {
			t.Errorf("%s gives %s, from %q", name, lv.Name, lv.Files)
		}
	}
	if _, err := ldtk.Parse("maps/w.ldtk", files["maps/w.ldtk"].Data, "", files, nil); err == nil || !strings.Contains(err.Error(), "maps/w/Lost.ldtkl") {
		t.Errorf("got %v, want the name of the missing file", err)
	}
}

func TestRefusals(t *testing.T) {
	huge := `{"pxWid":65536,"pxHei":65536,"layerInstances":[]}`
	for want, data := range map[string]string{
		"not an LDtk project":             `{"levels":[]}`,
		"the project has no levels":       project(),
		"one level of an LDtk project":    room("A"),
		"w.ldtk:1:8: this is not valid":   `{"defs":`,
		"pxWid is missing":                project(`{}`),
		"has no layerInstances":           project(`{"pxWid":1,"pxHei":1}`),
		"levels should hold JSON objects": project(`7`),
		"holds 2 cells, not the 3×2":      project(room("A", intGrid(1, `"intGridCsv":[1,1]`))),
		"has no array intGridCsv":         project(room("A", intGrid(1, `"intGridCsv":null`))),
		"too large for a value":           project(room("A", intGrid(1, `"intGridCsv":[0,0,0,0,0,4026531841]`))),
		`px is "x", not a number`:         project(room("A", entities(`{"px":["x",1]}`))),
		`the unknown type "Sound"`:        project(room("A", `{"__type":"Sound","__gridSize":8}`)),
		"4097×4096 cells is too large":    project(`{"pxWid":65537,"pxHei":65536,"layerInstances":[]}`),
		"the levels together have more":   project(huge, huge, huge, huge, huge),
		"more than 16384 levels":          project(slices.Repeat([]string{"{}"}, 16385)...),
		"nested deeper than the limit":    `{"defs":` + strings.Repeat("[", 200),
	} {
		if _, err := parse(data, "", ""); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "w.ldtk") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(project(room("A", entities(linked), floor), `{"identifier":"B","externalRelPath":"w/B.ldtkl"}`), room("B", tiles))
	f.Add(project(room("A", intGrid(2, `"intGrid":[{"coordId":3,"v":0}]`), entities(`{"__identifier":"Player","defUid":7,"px":[24,16]}`))), "")
	f.Fuzz(func(t *testing.T, data, other string) {
		levels, err := ldtk.Parse("w.ldtk", []byte(data), "", fstest.MapFS{"w/B.ldtkl": {Data: []byte(other)}}, nil)
		if err != nil && !strings.HasPrefix(err.Error(), "w") {
			t.Errorf("the error names no file: %v", err)
		}
		for _, lv := range levels {
			leveltest.TryToPlay(lv)
		}
	})
}
