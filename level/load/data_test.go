package load_test

import (
	"fmt"
	"image"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
)

// The same room from each editor.
var sameRoom = fstest.MapFS{
	"maps/a.tmx": {Data: []byte(`<map width="2" height="1" tilewidth="16" tileheight="16" backgroundcolor="#102030">
		<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="4" columns="2"><image source="../art.png" width="36" height="36"/>
			<tile id="3"><animation><frame tileid="3" duration="250"/><frame tileid="0" duration="500"/></animation></tile></tileset>
		<layer name="Sky" opacity="0.5" parallaxx="0.25" parallaxy="0.25"><data encoding="csv">0,2147483652</data></layer>
		<layer name="Ground"><data encoding="csv">1,0</data></layer>
		<objectgroup name="Things"><object id="7" type="Sign" x="4" y="2" width="8" height="6"><properties><property name="text" value="hei"/>
			<property name="lives" type="int" value="3"/><property name="pace" type="float" value="1.5"/><property name="lit" type="bool" value="true"/>
			<property name="next" type="object" value="7"/></properties></object></objectgroup></map>`)},
	"maps/a.ldtk": {Data: []byte(`{"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1, "identifier": "Sky", "parallaxFactorX": 0.75, "parallaxFactorY": 0.75}],
		"tilesets": [{"uid": 9, "identifier": "art", "relPath": "../art.png", "tileGridSize": 16, "spacing": 2, "padding": 1, "pxWid": 36, "pxHei": 36, "__cWid": 2}]},
		"levels": [{"identifier": "L", "iid": "l", "pxWid": 32, "pxHei": 16, "worldX": 64, "worldY": -16, "__bgColor": "#102030", "layerInstances": [
			{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [{"__identifier": "Sign", "iid": "7", "px": [4, 2], "__pivot": [0, 0], "width": 8, "height": 6, "fieldInstances": [
				{"__identifier": "text", "__type": "String", "__value": "hei"}, {"__identifier": "lives", "__type": "Int", "__value": 3}, {"__identifier": "pace", "__type": "Float", "__value": 1.5},
				{"__identifier": "lit", "__type": "Bool", "__value": true}, {"__identifier": "next", "__type": "EntityRef", "__value": {"entityIid": "7", "levelIid": "l"}}]}]},
			{"__identifier": "Ground", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 9, "gridTiles": [{"px": [0, 0], "src": [1, 1], "t": 0}]},
			{"__identifier": "Sky", "__type": "Tiles", "layerDefUid": 1, "__opacity": 0.5, "__gridSize": 16, "__tilesetDefUid": 9, "gridTiles": [{"px": [16, 0], "src": [19, 19], "t": 3, "f": 1}]}]}]}`)},
}

func TestBothEditorsGiveTheSameData(t *testing.T) {
	read := func(name string) *level.Data {
		return testkit.Must(load.With(name, level.ReadOptions{FS: sameRoom, Data: true}))[0].Data
	}
	for name := range sameRoom {
		d := read(name)
		sky, sign := d.Layers[0], d.Object("7")
		tile := sky.Tiles[0]
		got := fmt.Sprintln(d.Background, len(d.Layers), sky.Name, sky.Opacity, sky.Parallax.X, tile.Set, tile.ID, tile.Image, tile.From, tile.Box == geom.R(16, 0, 16, 16), tile.Flip, sign.Class, sign.Shape.Bounds() == geom.R(4, 2, 8, 6))
		if want := "#102030 3 Sky 0.5 0.25 art 3 art.png (19,19)-(35,35) true {false true false} Sign true\n"; got != want {
			t.Errorf("%s:\ngot  %swant %s", name, got, want)
		}
		want := level.Fields{{Name: "text", Value: "hei"}, {Name: "lives", Value: 3}, {Name: "pace", Value: 1.5}, {Name: "lit", Value: true}, {Name: "next", Value: level.Ref{ID: "7"}}}
		if !reflect.DeepEqual(sign.Fields, want) {
			t.Errorf("%s: the fields are %#v", name, sign.Fields)
		}
		if testkit.Must(load.FS(sameRoom, name, nil))[0].Data != nil {
			t.Errorf("%s: data is read unasked", name)
		}
	}
	if frames := read("maps/a.tmx").Layers[0].Tiles[0].Frames; len(frames) != 2 || frames[1] != (level.Frame{Image: "art.png", From: image.Rect(1, 1, 17, 17), Seconds: 0.5}) {
		t.Errorf("the frames are %v", frames)
	}
	if place := read("maps/a.ldtk").Place; place != geom.V(64, -16) {
		t.Errorf("the room is at %v", place)
	}
}
