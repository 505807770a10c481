package load_test

import (
	"encoding/base64"
	"encoding/binary"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

var atTheLimits = flag.Bool("limits", false, "run loikka on files at and beyond the limits, with 1 GiB of memory")

// TestAtTheLimits runs the real command. The readers' own tests have small versions of these files.
func TestAtTheLimits(t *testing.T) {
	if !*atTheLimits {
		t.Skip("it takes minutes; give -limits")
	}
	dir := t.TempDir()
	loikka := filepath.Join(dir, "loikka")
	if out, err := exec.Command("go", "build", "-o", loikka, testkit.Root(t)).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	check := func(t *testing.T, name, want, data string) {
		path := filepath.Join(dir, "level")
		if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		run := exec.Command("sh", "-c", `ulimit -d 1048576 && exec "$0" inspect "$1"`, loikka, path)
		out, _ := run.CombinedOutput() // the exit code is checked below
		if code := run.ProcessState.ExitCode(); !strings.Contains(string(out), want) || code != map[bool]int{true: 0, false: 2}[want == "fully solid"] {
			t.Errorf("%s: exit %d, want %q in %.400s", name, code, want, out)
		}
		t.Logf("%-28s %5.1f MiB  exit %d  %5.2f s of CPU", name, float64(len(data))/(1<<20), run.ProcessState.ExitCode(),
			(run.ProcessState.UserTime() + run.ProcessState.SystemTime()).Seconds())
	}
	try := func(name, want, data string) { t.Run(name, func(t *testing.T) { check(t, name, want, data) }) }
	// filled repeats an item until the file is all but 64 MiB.
	filled := func(item string) string { return strings.Repeat(item, (64<<20-1000)/len(item)) }
	zlibLayer := func(cols, rows int, data string) string {
		return fmt.Sprintf(`<layer name="Ground" width="%d" height="%d"><data encoding="base64" compression="zlib">%s</data></layer>`, cols, rows, data)
	}
	jsonOf := func(objects string) string {
		return `{"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[{"type":"objectgroup","name":"Collision","objects":[` + objects + `{}]}]}`
	}
	whole := zlibLayer(4096, 4096, deflated([]byte(strings.Repeat("\x01\x00\x00\x00", 4096*4096))))
	polygon := `<object><polygon points="` + listOf(100000, "%d,%d", " ") + `"/></object>`
	for name, content := range map[string]string{"loop.tx": `<template><object template="loop.tx"/></template>`, "big.tx": "<template>" + polygon + "</template>"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	for _, format := range formats {
		try(format.name+" 4096×4096", "fully solid", format.write(4096, 4096))
	}
	try("16 whole layers", "fully solid", tmxOf(4096, 4096, strings.Repeat(whole, 16)))
	try("cells as XML elements", "fully solid", tmxOf(2048, 2048, `<layer name="Ground"><data>`+strings.Repeat(`<tile gid="1"/>`, 2048*2048)+`</data></layer>`))
	try("the most objects", "fully solid", tmxOf(1, 1, `<objectgroup name="Collision">`+listOf(1<<18, `<object x="%d" y="%d" width="8" height="8"/>`, "")+`</objectgroup>`))

	try("the most named objects", "fully solid", tmxOf(1, 1, `<objectgroup name="Collision">`+listOf(1<<18, `<object name="a%[1]d" type="Coin" x="%[1]d" y="%d" width="8" height="8"/>`, "")+`</objectgroup>`))
	try("Godot, 64 MiB of cells", "fully solid", godotOf(1984, 2048))
	try("Godot, 200,000 nodes", "fully solid", godotOf(1, 1)+listOf(100000, godotBody, ""))
	try("Unity, 200,000 cells", "fully solid", unityOf(200000))

	try("Godot's sections", "limit", godotOf(1, 1)+listOf(1<<18, godotBody, ""))
	try("Godot's properties", "limit", godotOf(1, 1)+filled("a=1\n"))
	try("Unity's objects", "limit", unityOf(1)+filled("--- !u!1 &9\nGameObject:\n  m_Name: A\n"))
	try("Unity's values", "limit", unityOf(1)+filled("  - 1\n"))
	try("a file too large", "limit of 64 MiB", strings.Repeat(".", 64<<20+1))
	try("text too wide", "too large", filled("#"))
	try("text of bonuses", "more than 262144 things", strings.Repeat(strings.Repeat("o", 4096)+"\n", 4096))
	try("a legend too long", "meanings, which is the limit", "S\n[legend]\n"+filled("place 0,0: solid\n"))
	try("a map too large", "too large", tmxOf(100000, 100000, ""))
	try("17 whole layers", "cells in all", tmxOf(4096, 4096, strings.Repeat(whole, 17)))
	try("a zlib bomb", "more than the 10×10", tmxOf(10, 10, zlibLayer(10, 10, deflated(make([]byte, 1<<30)))))
	try("a map of coins", "limit", tmxOf(4096, 4096, strings.Replace(whole, "Ground", "Coins", 1)))
	try("a template cycle", "cycle", tmxOf(1, 1, `<objectgroup><object template="loop.tx"/></objectgroup>`))
	try("a large template, often", "corners, which is the limit", tmxOf(1, 1, `<objectgroup>`+strings.Repeat(`<object template="big.tx"/>`, 200000)+`</objectgroup>`))
	try("deep XML", "nested deeper", tmxOf(1, 1, filled("<group>")))
	try("deep JSON", "nested deeper", `{"a":`+filled("["))
	try("XML elements", "limit", tmxOf(1, 1, filled("<a/>")))
	try("XML attributes", "limit", "<map "+filled(`a="" `)+"/>")
	try("XML objects", "limit", tmxOf(1, 1, `<objectgroup>`+strings.Repeat(`<object/>`, 2000000)+`</objectgroup>`))
	var tiles strings.Builder
	for id := range 1000000 {
		fmt.Fprintf(&tiles, `<tile id="%d"/>`, id)
	}
	try("properties", "limit", tmxOf(1, 1, `<objectgroup>`+strings.Repeat(`<object><properties><property name="solid"/></properties></object>`, 500000)+`</objectgroup>`))
	try("tiles of a tileset", "limit", tmxOf(1, 1, `<tileset>`+tiles.String()+`</tileset>`))
	try("JSON objects", "limit", jsonOf(filled("{},")))
	try("JSON corners", "limit", jsonOf(`{"polygon":[`+filled(`{"x":1,"y":1},`)+`{}]},`))
	try("LDtk entities", "limit", ldtkOf(1, 1, `{"__type":"Entities","__gridSize":16,"entityInstances":[`+filled(`{"px":[0,0]},`)+`{}]}`))
	try("LDtk fields", "limit", ldtkOf(1, 1, `{"__type":"Entities","__gridSize":16,"entityInstances":[`+
		filled(`{"px":[0,0],"fieldInstances":[{"__identifier":"solid","__value":1}]},`)+`{}]}`))
}

const godotBody = `[node name="B%[1]d_%[2]d" type="StaticBody2D" parent="."]
position = Vector2(%[1]d, %[2]d)
[node name="S" type="CollisionShape2D" parent="B%[1]d_%[2]d"]
shape = SubResource("box")
`

// godotOf returns a scene with a block of solid tiles.
func godotOf(cols, rows int) string {
	cells := make([]byte, 2, 2+12*cols*rows)
	for i := range cols * rows {
		cells = binary.LittleEndian.AppendUint32(cells, uint32(i/cols<<16|i%cols))
		cells = binary.LittleEndian.AppendUint64(cells, 0)
	}
	return `[gd_scene format=4]
[sub_resource type="RectangleShape2D" id="box"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
[sub_resource type="TileSet" id="set"]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")
[node name="Level" type="Node2D"]
[node name="Ground" type="TileMapLayer" parent="."]
tile_set = SubResource("set")
tile_map_data = PackedByteArray("` + base64.StdEncoding.EncodeToString(cells) + "\")\n"
}

// unityOf returns a scene with some solid tiles, each with the fields that the editor saves.
func unityOf(cells int) string {
	var text strings.Builder
	text.WriteString(`%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1 &1
GameObject:
  m_Name: Ground
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
--- !u!156049354 &3
Grid:
  m_GameObject: {fileID: 1}
--- !u!19719996 &4
TilemapCollider2D:
  m_GameObject: {fileID: 1}
--- !u!1839735485 &5
Tilemap:
  m_GameObject: {fileID: 1}
  m_TileAssetArray:
  - m_Data: {fileID: 0}
  m_Tiles:
`)
	for i := range cells {
		fmt.Fprintf(&text, `  - first: {x: %d, y: %d, z: 0}
    second:
      serializedVersion: 2
      m_TileIndex: 0
      m_TileSpriteIndex: 0
      m_TileMatrixIndex: 0
      m_TileColorIndex: 0
      m_TileObjectToInstantiateIndex: 65535
      dummyAlignment: 0
      m_AllTileFlags: 2147483649
`, i%1000, i/1000)
	}
	return text.String()
}
