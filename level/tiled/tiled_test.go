package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/leveltest"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/level/tiled"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

const plainSet = `<tileset firstgid="1" name="art" tilewidth="16" tileheight="16"/>`

// tmx returns a map of 16×16 cells.
func tmx(cols, rows int, body string) string {
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16">%s</map>`, cols, rows, body)
}

func ground(csv string) string {
	return `<layer name="Ground"><data encoding="csv">` + csv + `</data></layer>`
}

func walls(objects string) string {
	return `<objectgroup name="Collision">` + objects + `</objectgroup>`
}

// parse reads a map as maps/m.tmx. The other files are given by name and content in turn.
func parse(data string, others ...string) (*level.Level, error) {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(others, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return tiled.Parse("maps/m.tmx", []byte(data), files, nil)
}

func read(t *testing.T, data string, others ...string) *level.Level {
	t.Helper()
	lv, err := parse(data, others...)
	if err != nil {
		t.Fatal(err)
	}
	return lv
}

func wantGrid(t *testing.T, lv *level.Level, rows string) {
	t.Helper()
	got, _, _ := strings.Cut(string(text.Marshal(lv)), "[legend]")
	if got = strings.Join(strings.Fields(got), " "); got != rows {
		t.Errorf("the grid is %s, want %s", got, rows)
	}
}

func wantBoxes(t *testing.T, lv *level.Level, want ...geom.Rect) {
	t.Helper()
	var got []geom.Rect
	for _, thing := range lv.Things {
		got = append(got, thing.Bounds())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the things are at %v, want %v", got, want)
	}
}

func packed(compression string, gids ...uint32) string {
	var data bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&data)
	case "zlib":
		w = zlib.NewWriter(&data)
	case "zstd":
		w = testkit.Must(zstd.NewWriter(&data, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<16)))
	}
	if raw := testkit.Must(binary.Append(nil, binary.LittleEndian, gids)); w == nil {
		data.Write(raw)
	} else if _, err := w.Write(raw); err != nil || w.Close() != nil {
		panic(err)
	}
	return base64.StdEncoding.EncodeToString(data.Bytes())
}

func jsonMap(body string) string {
	return `{"width":3,"height":2,"tilewidth":16,"tileheight":16,` + body + `}`
}

func everyEncoding() []string {
	const flagged = 0xf0000001
	maps := []string{
		tmx(3, 2, plainSet+ground("\n0,0,1,\n1,4026531841,0\n")),
		tmx(3, 2, plainSet+`<layer name="Ground"><data> <tile/> <tile gid="0"/> <tile gid="1"/><tile gid="1"></tile><tile gid="4026531841"/> <tile/> </data></layer>`),
		tmx(3, 2, plainSet+ground("0,0,<!-- a note -->1,<![CDATA[1,1]]>,0")),
		jsonMap(`"layers":[{"type":"tilelayer","name":"Ground","data":[0, 0, 1, 1, 4026531841, 0]}]`),
		jsonMap(`"layers":[{"type":"tilelayer","name":"Ground","width":"3","data":["0", 0.0, 1.0, "1", 1, 0]}]`),
	}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		data := packed(compression, 0, 0, 1, 1, flagged, 0)
		maps = append(maps,
			tmx(3, 2, fmt.Sprintf(`%s<layer name="Ground"><data encoding="base64" compression="%s">%s</data></layer>`, plainSet, compression, "\n   "+data[:6]+"\n "+data[6:]+"\n  ")),
			jsonMap(fmt.Sprintf(`"layers":[{"data":"%s","encoding":"base64","compression":"%s","type":"tilelayer","name":"Ground"}]`, strings.ReplaceAll(data, "/", `\/`), compression)))
	}
	return maps
}

func TestEveryEncoding(t *testing.T) {
	for _, data := range everyEncoding() {
		wantGrid(t, read(t, data), "..# ##.")
	}
}

// Report 27: chunks at (-16,-16) and (0,0).
func TestInfiniteMapKeepsItsOffsets(t *testing.T) {
	first, last := make([]uint32, 256), make([]uint32, 256)
	first[14*16+15], last[1] = 1, 1
	chunk := func(at int, gids []uint32) string {
		return fmt.Sprintf(`<chunk x="%d" y="%[1]d" width="16" height="16">%s</chunk>`, at, packed("zlib", gids...))
	}
	lv := read(t, `<map infinite="1" width="100" height="100" tilewidth="16" tileheight="16">`+plainSet+
		`<layer name="Ground"><data encoding="base64" compression="zlib">`+chunk(-16, first)+chunk(0, last)+`</data></layer>
		<layer name="Unused"><data encoding="csv"/></layer>
		<objectgroup><object type="Player" x="-24" y="0"><point/></object><object type="Note" x="900" y="900"/></objectgroup></map>`)
	wantGrid(t, lv, ".#.. S... ...#")
	if lv.Origin != geom.V(-32, -32) || *lv.Start != geom.V(-24, 0) || !lv.IsSolid(lv.CellAt(geom.V(-8, -24))) {
		t.Errorf("the origin is %v and the start %v", lv.Origin, *lv.Start)
	}
}

// Report 28.
func TestTileObjectsAreAnchoredAtTheirBottomLeft(t *testing.T) {
	box := geom.R(32, 32, 16, 16)
	wantBoxes(t, read(t, tmx(4, 4, plainSet+walls(`<object x="32" y="32" width="16" height="16"/><object gid="1" x="32" y="48" width="16" height="16"/>
		<object gid="2147483649" x="32" y="48"/>`))), box, box, box)
}

func TestObjectAlignment(t *testing.T) {
	for alignment, corner := range map[string]geom.Vec{
		"unspecified": {X: 40, Y: 30}, "topleft": {X: 40, Y: 40}, "center": {X: 30, Y: 35}, "bottom": {X: 30, Y: 30}, "right": {X: 20, Y: 35},
	} {
		set := `<tileset firstgid="1" tilewidth="16" tileheight="16" objectalignment="` + alignment + `"/>`
		wantBoxes(t, read(t, tmx(4, 4, set+walls(`<object gid="1" x="40" y="40" width="20" height="10"/>`))), geom.R(corner.X, corner.Y, 20, 10))
	}
}

// Report 30. The triangle has no symmetry, and no pixel's centre lies on its slope.
func TestFlippedShapeIsExact(t *testing.T) {
	set := `<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>
		<object x="0" y="16"><polygon points="0,0 16,0 16,-8"/></object></objectgroup></tile></tileset>`
	for flips := range uint32(8) {
		lv := read(t, tmx(1, 1, set+ground(fmt.Sprint(flips<<29|1))))
		lv.Start = &geom.Vec{}
		w := testkit.Must(game.New(lv, platformer.Default())).World()
		for pixel := range 256 {
			at := geom.V(float64(pixel%16)+0.5, float64(pixel/16)+0.5)
			x, y := at.X, at.Y // undo the flips, last first
			if flips&4 != 0 {
				x = 16 - x
			}
			if flips&2 != 0 {
				y = 16 - y
			}
			if flips&1 != 0 {
				x, y = y, x
			}
			got := len(w.AppendOverlaps(nil, world.Moment{}, geom.R(at.X-0.01, at.Y-0.01, 0.02, 0.02), world.Filter{})) > 0
			if want := y > 16-x/2; got != want {
				t.Fatalf("flips %03b: solid at %v is %v", flips, at, got)
			}
		}
	}
}

func TestShapesOfObjects(t *testing.T) {
	lv := read(t, tmx(9, 9, walls(`
		<object x="16" y="16" width="32" height="8" rotation="90"/>
		<object x="50" y="50"><polygon points="0,0 10,-20 20,0"/></object>
		<object x="50" y="50" rotation="180"><polyline points="0,0 30,10"/></object>
		<object x="0" y="0" width="20" height="10"><ellipse/></object>
		<object x="0" y="0" width="10" height="40"><capsule/></object>
		<object x="5" y="5" width="40"/>
		<object x="5" y="5"><point/></object>
		<object x="5" y="5" width="40" height="9" name="wall"><text>wall</text></object>
		<object x="0" y="0"><polygon points="0,0 9,9 9,0 0,9"/></object>`)))
	wantBoxes(t, lv, geom.R(8, 16, 8, 32), geom.R(50, 30, 20, 20), geom.R(20, 40, 30, 10), geom.R(0, 0, 20, 10), geom.R(0, 0, 10, 40), geom.R(5, 5, 40, 0), geom.R(0, 0, 9, 9))
	for i, want := range []bool{true, true, false, true, true, false, false} {
		if _, filled := lv.Things[i].Shape.Points(); filled != want {
			t.Errorf("thing %d is filled: %v", i, filled)
		}
	}
	lv.Start = &geom.Vec{}
	if _, err := game.New(lv, platformer.Default()); err != nil || len(lv.Warnings) != 1 || !strings.Contains(lv.Warnings[0], "crosses itself") {
		t.Errorf("got the error %v and the warnings %q", err, lv.Warnings)
	}
}

func TestOffsetsPassDownThroughGroups(t *testing.T) {
	lv := read(t, tmx(3, 2, plainSet+`<group name="Collision" offsetx="16"><group offsety="16">
		<layer name="a"><data encoding="csv">1,1,0,0,0,0</data></layer>
		<layer name="b" offsetx="-13" offsety="-16"><data encoding="csv">1,2,0,0,0,0</data></layer>
		<objectgroup offsetx="1"><object width="4" height="4"/></objectgroup></group></group>`))
	wantGrid(t, lv, "... .##")
	wantBoxes(t, lv, geom.R(3, 0, 32, 16), geom.R(17, 16, 4, 4))
}

func TestLargeTiles(t *testing.T) {
	const big = `<tileset firstgid="1" tilewidth="32" tileheight="32" %s>%s</tileset>`
	cells := ground("0,0,0, 0,0,0, 1,0,0")
	wantGrid(t, read(t, tmx(3, 3, fmt.Sprintf(big, "", "")+cells)), "... ##. ##.")
	wantGrid(t, read(t, tmx(3, 3, fmt.Sprintf(big, `tilerendersize="grid"`, "")+cells)), "... ... #..")
	wantGrid(t, read(t, tmx(3, 3, fmt.Sprintf(big, "", `<tileoffset x="16" y="-16"/>`)+cells)), ".## .## ...")
	shaped := `<tileoffset x="2" y="0"/><tile id="0"><objectgroup><object x="0" y="8" width="32" height="4"/></objectgroup></tile>`
	wantBoxes(t, read(t, tmx(3, 3, fmt.Sprintf(big, "", shaped)+cells)), geom.R(2, 24, 32, 4))
}

func TestTemplatesAndTilesetsInEitherFormat(t *testing.T) {
	lv := read(t, tmx(4, 1, `<tileset firstgid="7" source="..\sets\a.tsj"/><tileset firstgid="20" source="unused.tsx"/>`+ground("7,8,0,0")+`<objectgroup>
		<object template="t/key.tx" x="32" y="16"/>
		<object template="t/door.tj" x="48" y="0" height="8"><properties><property name="color" value="red"/></properties></object></objectgroup>`),
		"sets/a.tsj", `{"type":"tileset","tilewidth":16,"tileheight":16,"tiles":[{"id":2,"class":"Key"},{"id":1,"type":"Ladder"}]}`,
		"maps/t/key.tx", `<template><tileset firstgid="1" source="../../sets/a.tsj"/><object gid="3" name="red"/></template>`,
		"maps/t/door.tj", `{"object":{"type":"Door","width":4,"height":16,"properties":[{"name":"color","value":"blue"}]}}`)
	wantBoxes(t, lv, geom.R(32, 0, 16, 16), geom.R(48, 0, 4, 8))
	if key, door := lv.Things[0], lv.Things[1]; key.Is != level.Key || key.Name != "red" || door.Until != "red" || !lv.Holds(1, 0, level.Ladder) {
		t.Errorf("got\n%s", text.Marshal(lv))
	}
	if want := []string{"maps/m.tmx", "sets/a.tsj", "maps/unused.tsx", "maps/t/key.tx", "maps/t/door.tj"}; !slices.Equal(lv.Files, want) {
		t.Errorf("the files are %q, want %q", lv.Files, want)
	}
}

const oldJSON = `"version":1,"tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"tileproperties":{"1":{"oneway":"true"}},"tiles":{"2":{"type":"ladder"}}}],
	"layers":[{"type":"tilelayer","name":"Tile Layer 1","properties":{"solid":""},"data":[0,2,3,1,1,1]}]`

func TestOldJSON(t *testing.T) { wantGrid(t, read(t, jsonMap(oldJSON)), ".=H ###") }

func TestNestedPropertiesAndLists(t *testing.T) {
	fromXML := read(t, tmx(3, 2, `<objectgroup><object id="1" class="Lift" width="16" height="4"><properties>
		<property name="motion" type="class"><properties><property name="speed" type="int" value="48"/></properties></property>
		<property name="wait">2</property>
		<property name="path" type="list"><item type="object" value="2"/><item type="object" value="3"/></property></properties></object>
		<object id="2" x="16"><point/></object><object id="3" x="16" y="8"><point/></object></objectgroup>`))
	fromJSON := read(t, jsonMap(`"layers":[{"type":"objectgroup","objects":[{"id":1,"class":"Lift","width":16,"height":4,"properties":[
		{"name":"motion","type":"class","value":{"speed":48}},{"name":"wait","type":"string","value":"2"},
		{"name":"path","type":"list","value":[{"type":"object","value":2.0},{"type":"object","value":3}]}]},
		{"id":2,"x":16,"point":true},{"id":3,"x":16,"y":8,"point":true}]}]`))
	want := world.Path{Stops: []geom.Vec{{X: 16}, {X: 16, Y: 8}}, Speed: 48, Wait: 2}
	for _, lv := range []*level.Level{fromXML, fromJSON} {
		if len(lv.Things) != 1 || !reflect.DeepEqual(lv.Things[0].Path, want) {
			t.Errorf("got %+v", lv.Things)
		}
	}
}

func TestRefusals(t *testing.T) {
	base64Layer := func(compression, data string) string {
		return tmx(2, 1, `<layer name="L"><data encoding="base64" compression="`+compression+`">`+data+`</data></layer>`)
	}
	object := func(attrs string) string { return tmx(1, 1, walls("<object "+attrs+"/>")) }
	whole := `<layer width="4096" height="4096"><data/></layer>`
	for want, data := range map[string]string{
		"m.tmx:1:1: this map is isometric":          `<map orientation="isometric"/>`,
		"this map is hexagonal":                     `{"type":"map","orientation":"hexagonal"}`,
		"this map is staggered":                     `<map orientation="staggered"/>`,
		"this is a Tiled tileset, not a map":        `{"tilewidth":8}`,
		"this is not a Tiled map":                   `<svg/>`,
		"the map has no tilewidth":                  `<map/>`,
		`the map's width is "ten"`:                  `<map width="ten" tilewidth="1" tileheight="1"/>`,
		"height is -1, not a whole number from 1":   tmx(1, -1, ""),
		"m.tmx:2:1: the file is cut short":          "<map><layer>\n",
		"m.tmx:2:12: this is not valid JSON":        "{\n \"width\":3,}",
		"</map> closes nothing":                     "<map><layer></map>",
		"layers should be a JSON array":             jsonMap(`"layers":3`),
		"holds 3 cells, not the 2×2":                tmx(2, 2, ground("1,1,1")),
		"holds more than the 1×1 cells":             tmx(1, 1, ground("1,1")),
		`cell 1,0 holds "-1"`:                       tmx(2, 1, ground("1,-1")),
		`cell 0,0 holds "4294967296"`:               tmx(1, 1, ground("4294967296")),
		`layer "L" has no data`:                     tmx(1, 1, `<layer name="L"/>`),
		"compression is unknown":                    base64Layer("lz4", "AAAA"),
		"base64 data cannot be read":                base64Layer("", "AAAAAAAAAAAA"),
		"base64 zlib data cannot be read":           base64Layer("zlib", packed("zlib", 1, 1)[:12]),
		"holds more than the 2×1 cells":             base64Layer("zstd", packed("zstd", make([]uint32, 1<<18)...)),
		"tile 1 is in no tileset":                   tmx(1, 1, `<tileset firstgid="5"/>`+ground("1")),
		"its tileset is missing: maps/gone.tsx":     tmx(1, 1, `<tileset firstgid="1" source="gone.tsx"/>`+ground("1")),
		"outside the file system":                   tmx(1, 1, `<tileset firstgid="1" source="../../up.tsx"/>`),
		"the template cannot be read: maps/gone.tx": object(`template="gone.tx"`),
		"maps/a.tx refers back to itself":           object(`template="a.tx"`),
		`the object's x is "NaN"`:                   object(`x="NaN"`),
		"4097×4096 cells is too large":              tmx(4097, 4096, ""),
		"the layers have more than 268435456 cells": tmx(1, 1, strings.Repeat(whole, 17)),
		"XML is nested deeper than the limit":       tmx(1, 1, strings.Repeat("<group>", 200)),
		"JSON is nested deeper than the limit":      jsonMap(`"a":` + strings.Repeat("[", 200)),
		"more than 4096 layers":                     tmx(1, 1, strings.Repeat("<objectgroup/>", 4097)),
		"an element has more than 16384 attributes": "<map" + strings.Repeat(` a=""`, 20000) + "/>",
		"a level of 200001×200001 cells is too large": `<map infinite="1" tilewidth="1" tileheight="1"><layer name="Ground"><data encoding="csv">
			<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="200000" y="200000" width="1" height="1">1</chunk></data></layer></map>`,
	} {
		_, err := parse(data, "maps/a.tx", `<template><object template="b.tj"/></template>`, "maps/b.tj", `{"object":{"template":"./a.tx"}}`)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "maps/") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range append(everyEncoding(), jsonMap(oldJSON), tmx(2, 1, `<tileset firstgid="1" source="s.tsx"/>`+ground("1,2")+`<objectgroup>
		<object id="1" type="Lift" width="9" height="4" rotation="3"><properties><property name="path" type="object" value="2"/><property name="blink" value="1,1"/></properties></object>
		<object id="2"><polygon points="0,0 8,0 8,8"/></object><object type="Enemy" gid="1"/><object template="t.tx" name="Exit"><ellipse/></object>
		<object type="Switch"><properties><property name="target" type="object" value="1"/></properties></object></objectgroup>`)) {
		f.Add(seed, `<tileset tilewidth="16" tileheight="16"><tile id="1" type="spike"><objectgroup><object width="3" height="3"/></objectgroup></tile></tileset>`,
			`<template><tileset firstgid="1" source="s.tsx"/><object type="Door" width="4" height="4"/></template>`)
	}
	f.Fuzz(func(t *testing.T, data, tileset, template string) {
		lv, err := parse(data, "maps/s.tsx", tileset, "maps/t.tx", template)
		if err != nil && !strings.HasPrefix(err.Error(), "maps/") {
			t.Errorf("the error names no file: %v", err)
		}
		if err == nil {
			leveltest.TryToPlay(lv)
		}
	})
}

func TestGridFollowsAShiftedGround(t *testing.T) {
	lv := read(t, tmx(2, 2, plainSet+`<layer name="Ground" offsetx="3.089" offsety="16"><data encoding="csv">0,1,1,1</data></layer>`))
	if wantGrid(t, lv, ".. .# ##"); lv.Origin.Sub(geom.V(3.089, 0)).Len() > 1e-9 || len(lv.Things) > 0 {
		t.Errorf("the origin is %v, and there are %d things", lv.Origin, len(lv.Things))
	}
}

func TestTheOnlyLayerIsTheLevelWhateverItsParallax(t *testing.T) {
	wantGrid(t, read(t, tmx(2, 1, plainSet+`<layer name="A" parallaxx="1.4"><data encoding="csv">0,1</data></layer>`)), ".#")
}
