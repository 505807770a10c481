package godot_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/godot"
	"github.com/loikka/loikka/level/internal/leveltest"
)

const (
	header = "[gd_scene format=3]\n"
	box    = `[sub_resource type="RectangleShape2D" id="box"]` + "\n"
	root   = `[node name="Level" type="Node2D"]` + "\n"
)

// body returns a node with a 20×20 box about x,0. Each of more is a property.
func body(kind, path string, x int, more ...string) string {
	parent, name := ".", path
	if i := strings.LastIndex(path, "/"); i >= 0 {
		parent, name = path[:i], path[i+1:]
	}
	return fmt.Sprintf("[node name=%q type=%q parent=%q]\nposition = Vector2(%d, 0)\n%s\n[node name=\"Shape\" type=\"CollisionShape2D\" parent=%q]\nshape = SubResource(\"box\")\n",
		name, kind, parent, x, strings.Join(more, "\n"), path)
}

func plain(name string) string {
	return fmt.Sprintf("[node name=%q type=\"Node2D\" parent=\".\"]\n", name)
}

func instance(file string) string {
	return header + fmt.Sprintf("[ext_resource type=\"PackedScene\" path=\"res://%s\" id=\"1\"]\n", file) + root + `[node name="A" parent="." instance=ExtResource("1")]` + "\n"
}

const script = `script = ExtResource("script")`

// sceneOf returns a scene with a floor at -100,0, and more nodes.
func sceneOf(nodes ...string) string {
	return header + `[ext_resource type="Script" path="res://thing.gd" id="script"]` + "\n" + box + root + body("StaticBody2D", "Floor", -100) + strings.Join(nodes, "")
}

const floor = "solid -110,-10 20×20"

func parse(legend, scene string, more ...string) (*level.Level, error) {
	files := leveltest.Files(append(more, "game/project.godot", "[layer_names]\n2d_physics/layer_5=\"hazards\"", "game/a.tscn", scene)...)
	return godot.Parse("game/a.tscn", []byte(scene), level.ReadOptions{FS: files, Legend: testkit.Must(level.ParseLegend("legend", []byte(legend)))})
}

func TestWhatNodesAreTakenFor(t *testing.T) {
	player := body("CharacterBody2D", "Player", 0, script)
	for name, c := range map[string]struct {
		nodes, legend string
		things        []string
		warning       string
	}{
		"a body named as scenery blocks":   {nodes: body("StaticBody2D", "Background", 0), things: []string{"solid -10,-10 20×20"}},
		"an area named as ground does not": {nodes: body("Area2D", "Wall", 0), warning: "only their scripts say what they do: class Wall"},
		"a ladder that blocks is a wall":   {nodes: body("StaticBody2D", "Ladder", 0), things: []string{"solid -10,-10 20×20"}},
		"spikes that block kill too":       {nodes: body("StaticBody2D", "Spikes3", 0), things: []string{"solid -10,-10 20×20", "hazard -10.5,-10.5 21×21"}},
		"a folder names what is in it": {nodes: plain("Traps") + body("Area2D", "Traps/Area2D", 0), things: []string{"hazard -10,-10 20×20"},
			warning: "only by the name of what they are in"},
		"a solid with a hazard's word in its name": {nodes: body("StaticBody2D", "SpikeRow", 0), things: []string{"solid -10,-10 20×20"}, warning: "but their names hint at more: class SpikeRow"},
		"a hazard that a script may move":          {nodes: body("Area2D", "Saw", 0, script), things: []string{"hazard -10,-10 20×20"}, warning: "may move or change them: class Saw"},
		"a solid that its parent may move": {nodes: plain("Wheel") + script + "\n" + body("StaticBody2D", "Wheel/Seat", 0), things: []string{"solid -10,-10 20×20"},
			warning: "may move or change them: class Seat"},
		"an enemy's own collider is its body": {nodes: body("Area2D", "Slime", 0) + body("Area2D", "Slime/Feeler", 30, "scale = Vector2(0.1, 0.1)"),
			things: []string{"enemy -10,-10 20×20"}, warning: "class Slime"},
		"an enemy's feet are not its body": {nodes: plain("Zombie") + body("CharacterBody2D", "Zombie/Feet", 0, script, "position = Vector2(0, 12)", "scale = Vector2(0.5, 0.05)") + body("Area2D", "Zombie/Area", 0),
			things: []string{"enemy -10,-10 20×20"}, warning: "Zombie"},
		"an enemy that may be larger": {nodes: body("Area2D", "Slime", 0) + body("Area2D", "Slime/Area", 0, "scale = Vector2(3, 3)"),
			things: []string{"enemy -10,-10 20×20"}, warning: "as large as one of their colliders"},
		"a trap's eye does not kill": {nodes: plain("Trap") + body("Area2D", "Trap/Detection", 0), warning: "class Detection"},
		"one of two goals may lead back": {nodes: body("Area2D", "Exit", 0) + body("Area2D", "Exit2", 90), things: []string{"goal -10,-10 20×20", "goal 80,-10 20×20"},
			warning: "may lead back"},
		"a layer's name":              {nodes: body("Area2D", "A", 0, "collision_layer = 16"), things: []string{"hazard -10,-10 20×20"}},
		"the names of several layers": {nodes: body("Area2D", "A", 0, "collision_layer = 24"), warning: "class A"},
		"the one character":           {nodes: body("CharacterBody2D", "CharacterController", 0, script), things: []string{"start 0,10"}},
		"a manager is no goal":        {nodes: plain("LevelCompleteManager")},
		"a door's key is a guess": {nodes: body("StaticBody2D", "Door", 0) + body("Area2D", "Key", 40), things: []string{"door -10,-10 20×20", "key 30,-10 20×20"},
			warning: "only names say what opens them: class Door"},
		"a player inside a solid": {nodes: player + body("StaticBody2D", "Bounds", 0, "scale = Vector2(9, 9)"), things: []string{"start 0,10", "solid -90,-90 180×180"},
			warning: "the player starts inside them: class Bounds"},
		"metadata is a property":      {nodes: body("Area2D", "A", 0, `metadata/loikka = "water"`), things: []string{"water -10,-10 20×20"}},
		"a way to the next scene":     {nodes: body("Area2D", "Door", 0, `next_scene = "res://b.tscn"`), things: []string{"goal -10,-10 20×20"}},
		"a door that only senses":     {nodes: body("Area2D", "Door", 0) + body("Area2D", "Key", 40), things: []string{"key 30,-10 20×20"}, warning: "class Door"},
		"a weak word for the goal":    {nodes: body("Area2D", "Target", 0), things: []string{"goal -10,-10 20×20"}, warning: "by no sure sign: class Target"},
		"the end of a platform":       {nodes: body("StaticBody2D", "LeftEnd", 0), things: []string{"solid -10,-10 20×20"}},
		"a marker is the start":       {nodes: plain("PlayerSpawn"), things: []string{"start 0,0"}},
		"a body beats a marker":       {nodes: plain("Start") + body("CharacterBody2D", "Hero", 90, script), things: []string{"start 90,10"}, warning: "may put the player there: class Start"},
		"the camera shows the player": {nodes: body("CharacterBody2D", "Knight", 0, script) + `[node name="Eye" type="Camera2D" parent="Knight"]`, things: []string{"start 0,10"}},
		"what chases the player is not the player": {nodes: body("CharacterBody2D", "ChasePlayer", 50, script) + player,
			things: []string{"start 0,10", "solid 40,-10 20×20"}, warning: "may move or change them: class ChasePlayer"},
		"an enemy is one thing": {nodes: plain("Bat") + body("Area2D", "Bat/Sight", 50, "scale = Vector2(9, 9)") + body("Area2D", "Bat/Hitbox", 50),
			things: []string{"enemy 40,-10 20×20"}, warning: "whatever their scripts do"},
		"enemies in a folder are several": {nodes: plain("Enemies") + body("Area2D", "Enemies/Crab", 50) + body("Area2D", "Enemies/Crab2", 90),
			things: []string{"enemy 40,-10 20×20", "enemy 80,-10 20×20"}, warning: "class Crab in Enemies"},
		"an enemy in a folder is one thing": {nodes: plain("Enemies") + body("Area2D", "Enemies/Crab", 50) + body("Area2D", "Enemies/Crab/DamageArea", 0) + body("Area2D", "Enemies/Crab/Top", 0),
			things: []string{"enemy 40,-10 20×20"}, warning: "class Crab in Enemies"},
		"a node with no name of its own is named by its place": {nodes: plain("Lift") + body("AnimatableBody2D", "Lift/AnimatableBody2D", 0, script),
			things: []string{"solid -10,-10 20×20"}, warning: "change them: class AnimatableBody2D in Lift"},
		"a mask that meets nothing": {nodes: body("CharacterBody2D", "Player", 0, script, "collision_mask = 4"), things: []string{"start 0,10"}, warning: "a script must set that"},
		"layers with no player":     {nodes: body("StaticBody2D", "B", 0, "collision_layer = 2"), things: []string{"solid -10,-10 20×20"}, warning: "so all of them do"},
		"a disabled branch":         {nodes: body("StaticBody2D", "B", 0, "process_mode = 4"), warning: "switched off"},
		"a conveyor":                {nodes: body("StaticBody2D", "B", 0, "constant_linear_velocity = Vector2(9, 0)"), things: []string{"solid -10,-10 20×20"}, warning: "conveyors"},
		"one-way upside down":       {nodes: body("StaticBody2D", "B", 0, "rotation = 3.14159") + "one_way_collision = true", things: []string{"underside -10,-10 20×20"}},
		"a legend names the player, whose mask then counts": {legend: "name Cat: start",
			nodes: body("CharacterBody2D", "Cat", 0, script) + body("StaticBody2D", "Fence", 50, "collision_layer = 2"), things: []string{"start 0,10"}},
		"a legend names an enemy with its parts": {legend: "class Frog: enemy",
			nodes: body("CharacterBody2D", "Frog", 0, script) + body("Area2D", "Frog/Sight", 30), things: []string{"enemy -10,-10 20×20"}},
		"a legend empties a folder": {legend: "layer Props: empty", nodes: plain("Props") + body("StaticBody2D", "Props/Rock", 0)},
	} {
		t.Run(name, func(t *testing.T) {
			lv := testkit.Must(parse(c.legend, sceneOf(c.nodes)))
			leveltest.Has(t, lv, append(c.things, floor)...)
			leveltest.Says(t, lv.Warnings, c.warning)
			leveltest.Says(t, lv.Guesses, c.warning)
			if c.warning == "" && len(lv.Warnings) > 0 {
				t.Errorf("warnings: %q", lv.Warnings)
			}
		})
	}
}

func TestALineOfTheNotesPicksOnlyWhatItSpeaksOf(t *testing.T) {
	scene := sceneOf(
		plain("Door"), body("Area2D", "Door/Area2D", 0, `next_scene = "res://b.tscn"`),
		plain("Saw"), body("Area2D", "Saw/Area2D", 40),
		plain("Music"), body("Area2D", "Music/Area2D", 80),
		body("Area2D", "Spikes", 120, script), body("StaticBody2D", "Crate", 160, script),
	)
	lv := testkit.Must(parse("", scene))
	for _, rule := range leveltest.NotesAsLegend(t, lv).Rules {
		if difference := leveltest.Differ(lv, testkit.Must(parse(rule.String(), scene))); difference != "" {
			t.Errorf("with the legend %q: %s", rule, difference)
		}
	}
}

func TestTheDataLeavesOutNodesThatSayNothing(t *testing.T) {
	scene := sceneOf(plain("Sprite2D"), plain("Spawn"), plain("Tree"))
	lv := testkit.Must(godot.Parse("a.tscn", []byte(scene), level.ReadOptions{FS: leveltest.Files("project.godot", ""), Data: true}))
	var names []string
	for _, o := range lv.Data.Layers[0].Objects {
		names = append(names, o.Name)
	}
	if got := strings.Join(names, " "); got != "Floor Spawn Tree" {
		t.Errorf("the objects are %s", got)
	}
}

func TestQuarry(t *testing.T) {
	const name = "testdata/game/quarry.tscn"
	lv := readFile(t, name)
	for _, c := range []struct {
		col, row int
		is       level.Meaning
	}{{6, 9, level.OneWay}, {10, 11, level.Hazard}, {14, 10, level.Ladder}, {0, 12, level.Solid}} {
		if !lv.Holds(c.col, c.row, c.is) || len(lv.At(c.col, c.row)) != 1 {
			t.Errorf("cell %d,%d holds %v, want %s", c.col, c.row, lv.At(c.col, c.row), c.is)
		}
	}
	leveltest.Says(t, lv.Notes, "class Coin: bonus  # 1 object in Ground", "class exits: goal", "class Pit: hazard", "class Big: solid",
		"one-way move=0,-2.81 speed=1.88 wait=0.5 phase=3.5", "solid move=2.5,0;2.5,-1.25;2.5,0 speed=0.94", "ignored: class Fence")
	leveltest.Says(t, lv.Warnings, "no longer has their tiles: 1 cell in Ground")
	leveltest.Says(t, lv.Files, "crate.tscn", "tiles.tres", "project.godot")
	if lv.Player.X != 10 || lv.Player.Y != 20 {
		t.Errorf("the player is %v", lv.Player)
	}
	again := testkit.Must(godot.Parse(name, testkit.Must(os.ReadFile(name)), level.ReadOptions{Legend: leveltest.NotesAsLegend(t, lv)}))
	for i := range min(len(lv.Things), len(again.Things)) {
		again.Things[i].Path = lv.Things[i].Path // the notes round it
	}
	if difference := leveltest.Differ(lv, again); difference != "" {
		t.Errorf("with its notes as a legend: %s", difference)
	}
}

func animated(track string) string {
	return strings.Replace(sceneOf(body("AnimatableBody2D", "Lift", 0)), root, `[sub_resource type="Animation" id="a"]
tracks/0/type = "value"
tracks/0/path = NodePath(".:position:x")
`+track+`
[sub_resource type="AnimationLibrary" id="l"]
_data = {"go": SubResource("a")}
`+root, 1) + `[node name="P" type="AnimationPlayer" parent="Lift"]
libraries/ = SubResource("l")
autoplay = "go"`
}

func TestAnAnimationThatIsNoPlainLoopIsNamed(t *testing.T) {
	const there = `tracks/0/keys = {"times": PackedFloat32Array(0, 1), "values": [0.0, 64.0]}`
	for _, c := range []struct {
		scene, warning string
		moves          bool
	}{
		{animated(there), "no plain loop", false},
		{animated(there + "\nloop_mode = 1"), "no plain loop", false},
		{animated(there + "\nloop_mode = 1\nlength = 4"), "at an even speed", true},
		{animated(there + "\nloop_mode = 2\ntracks/0/interp = 2"), "at an even speed", true},
		{strings.TrimSuffix(animated(there+"\nloop_mode = 2"), `autoplay = "go"`), "may move or change them", false},
	} {
		lv := testkit.Must(parse("", c.scene))
		leveltest.Says(t, lv.Warnings, c.warning)
		if lv.Things[1].Changes() != c.moves {
			t.Errorf("the path is %v in\n%s", lv.Things[1].Path, c.scene)
		}
	}
}

func tiled(set, cells string) string {
	return header + "[sub_resource type=\"TileSet\" id=\"s\"]\n" + set + "\n" + root + "[node name=\"T\" type=\"TileMapLayer\" parent=\".\"]\ntile_set = SubResource(\"s\")\ntile_map_data = " + cells
}

const oneCell = "PackedByteArray(0, 0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0)"

func TestTilesWithNoCollidersNeedALegend(t *testing.T) {
	scene := strings.Replace(tiled(`sources/0 = SubResource("a")`, oneCell), root, "[sub_resource type=\"TileSetAtlasSource\" id=\"a\"]\n0:0/0 = 0\n"+root, 1)
	_, err := parse("", scene)
	leveltest.Refuses(t, err, "it is unclear what is solid", "layer T: solid")
	if lv := testkit.Must(parse("layer T: solid", scene)); !lv.IsSolid(0, 0) || lv.Origin.X != 16 || lv.Origin.Y != 32 {
		t.Errorf("cell 0,0, at %v, holds %v", lv.Origin, lv.At(0, 0))
	}
}

func TestBadScenesGetAPlaceAndACause(t *testing.T) {
	var doubling []string
	for i := range 30 {
		doubling = append(doubling, fmt.Sprintf("game/%d.tscn", i), instance(fmt.Sprintf("%d.tscn", i+1))+`[node name="B" parent="." instance=ExtResource("1")]`)
	}
	doubling = append(doubling, "game/30.tscn", header+root)
	for _, c := range []struct {
		scene string
		files []string
		want  []string
	}{
		{"[gd_scene load_steps=2 format=2]", nil, []string{"a.tscn:1:1", "Godot 3", "Godot 4"}},
		{"RSRC\x00\x00\x00\x00", nil, []string{"a.tscn", "binary", ".tscn"}},
		{instance("b.scn"), nil, []string{"a.tscn:2:1", "b.scn is a binary"}},
		{instance("b.tmx"), nil, []string{"b.tmx is imported"}},
		{instance("b.tscn"), nil, []string{"a.tscn:2:1", "b.tscn", "does not exist"}},
		{instance("b.tscn"), []string{"game/b.tscn", instance("a.tscn")}, []string{"b.tscn:4:1", "a.tscn holds an instance of itself"}},
		{instance("0.tscn"), doubling, []string{"262144 nodes", "limit"}},
		{"", nil, []string{"no file of Godot"}},
		{header, nil, []string{"no nodes"}},
		{"[gd_resource format=3]", nil, []string{"not a scene"}},
		{header + root, nil, []string{"nothing in the scene blocks"}},
		{header + "[node name=\"A\"\n" + root, nil, []string{":2:1", "no closing ]"}},
		{header + root + "position = Vector2(1,\n", nil, []string{":3:12", "never closed"}},
		{header + root + "<<<<<<< HEAD\n", nil, []string{":3:1", "neither"}},
		{sceneOf(body("Area2D", "A", 0, "scale = Vector2(1, nan)")), nil, []string{":12:20", `"nan" is no number`}},
		{sceneOf(body("Area2D", "A", 0, "scale = 2")), nil, []string{":12:9", `"2" is no`}},
		{sceneOf(body("Area2D", "A", 0, `script = ExtResource("9")`)), nil, []string{"names no resource"}},
		{tiled("tile_shape = 1", oneCell), nil, []string{":3:14", "isometric"}},
		{tiled("", `PackedByteArray("AAAAAAAA")`), nil, []string{"4 bytes are left over"}},
		{tiled("", `PackedByteArray("?")`), nil, []string{"base64"}},
	} {
		_, err := parse("", c.scene, c.files...)
		leveltest.Refuses(t, err, c.want...)
	}
	_, err := godot.Parse("a.tscn", []byte(instance("b.tscn")), level.ReadOptions{FS: leveltest.Files()})
	leveltest.Refuses(t, err, "no folder above the scene has a project.godot")
}

func FuzzParse(f *testing.F) {
	read := func(name string) string { return string(testkit.Must(os.ReadFile("testdata/game/" + name))) }
	var files []string
	for _, name := range []string{"base.tscn", "parts/player.tscn", "parts/coin.tscn", "parts/crate.tscn"} {
		files = append(files, "game/"+name, read(name))
	}
	for _, seed := range []string{read("quarry.tscn"), instance("base.tscn"), tiled("", oneCell), animated(`tracks/0/keys = {"times": [0], "values": [1]}`)} {
		f.Add(seed, read("parts/tiles.tres"))
	}
	f.Fuzz(func(t *testing.T, scene, tiles string) {
		lv, err := parse("", scene, append(files[:len(files):len(files)], "game/parts/tiles.tres", tiles)...)
		if err != nil && !strings.HasPrefix(err.Error(), "game/") {
			t.Errorf("the error names no file: %v", err)
		}
		if err == nil {
			leveltest.TryToPlay(lv)
		}
	})
}
