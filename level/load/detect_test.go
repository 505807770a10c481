package load_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/level/text"
)

// These tests read maps of 4×1 cells, and compare them as text levels.

func props(pairs string) string {
	var list strings.Builder
	for pair := range strings.FieldsSeq(pairs) {
		name, value, _ := strings.Cut(pair, "=")
		id, isRef := strings.CutPrefix(value, "@")
		fmt.Fprintf(&list, `<property name=%q value=%q type=%q/>`, name, id, map[bool]string{true: "object"}[isRef])
	}
	return "<properties>" + list.String() + "</properties>"
}

// set returns a tileset whose tiles, from gid 1, have a class, or properties, or a shape.
func set(name string, tiles ...string) string {
	var list strings.Builder
	for id, tile := range tiles {
		switch {
		case strings.HasPrefix(tile, "<"):
			fmt.Fprintf(&list, `<tile id="%d"><objectgroup>%s</objectgroup></tile>`, id, tile)
		case strings.Contains(tile, "="):
			fmt.Fprintf(&list, `<tile id="%d">%s</tile>`, id, props(tile))
		default:
			fmt.Fprintf(&list, `<tile id="%d" type=%q/>`, id, tile)
		}
	}
	return fmt.Sprintf(`<tileset firstgid="1" name=%q tilewidth="16" tileheight="16">%s</tileset>`, name, list.String())
}

// layer returns a tile layer with a digit for each cell. A name that ends in ! is hidden.
func layer(name, cells string, properties ...string) string {
	name, hidden := strings.CutSuffix(name, "!")
	return fmt.Sprintf(`<layer name=%q visible="%v">%s<data encoding="csv">%s</data></layer>`,
		name, !hidden, props(strings.Join(properties, " ")), strings.Join(strings.Split(cells, ""), ","))
}

// objects returns a layer with an object in each cell, given as "CLASS:NAME KEY=VALUE…". Their ids count from 1.
func objects(name string, list ...string) string {
	var all strings.Builder
	for i, object := range list {
		head, pairs, _ := strings.Cut(object, " ")
		class, name, _ := strings.Cut(head, ":")
		fmt.Fprintf(&all, `<object id="%d" type=%q name=%q x="%d" width="16" height="16">%s</object>`, i+1, class, name, 16*i, props(pairs))
	}
	return fmt.Sprintf(`<objectgroup name=%q>%s</objectgroup>`, name, all.String())
}

func detect(body, legend string) (string, *level.Level) {
	data := `<map width="4" height="1" tilewidth="16" tileheight="16">` + body + `</map>`
	levels, err := load.FS(fstest.MapFS{"m": {Data: []byte(data)}}, "m", legendOf(legend))
	if err != nil {
		_, lines, _ := strings.Cut(err.Error(), "--legend:")
		asked := "asks"
		for line := range strings.Lines(strings.TrimSpace(lines)) {
			mark, _, _ := strings.Cut(line, ":")
			asked += " | " + strings.TrimSpace(mark)
		}
		return asked, nil
	}
	got := strings.Replace(string(text.Marshal(levels[0])), "[legend]\nuse loikka\n", "", 1)
	return strings.ReplaceAll(strings.TrimSpace(got), "\n", " | "), levels[0]
}

const block, wedge = `<object width="16" height="16"/>`, `<object><polygon points="0,1 1,1 1,1 0,0"/></object>`

func TestWhatIsSolid(t *testing.T) {
	marked := set("art", "collides=true", "collides=false", "oneway=true", "")
	for _, c := range []struct{ name, body, want string }{
		{"a layer's name", layer("Sky", "1111") + layer("Platforms", "1010") + layer("walls 2", "0001"), "#.##"},
		{"collision outranks ground", layer("Ground", "1100") + layer("Collisions!", "0110"), ".##."},
		{"but not if it is empty", layer("Ground", "1100") + layer("Collisions", "0000"), "##.."},
		{"a layer's property", layer("A", "1000", "Solid=true") + layer("Ground", "0100", "solid=false") + layer("B", "0010"), "#..."},
		{"a group's name", `<group name="Solids">` + layer("A", "1000") + layer("Decor", "0100") + `</group>`, "#..."},
		{"a negation", layer("NonSolid", "1000") + layer("No collision", "0100") + layer("Terrain", "0010"), "..#."},
		{"tiles' properties", marked + layer("Ground", "1234"), "#.=."},
		{"not on scenery", marked + layer("Background", "0130") + layer("Level", "1000"), "#.=."},
		{"unless only there", marked + layer("Background", "0100") + layer("Foreground", "1004"), "#..."},
		{"a hidden leftover", marked + layer("Old!", "0130") + layer("New", "1000"), "#..."},
		{"a hidden layer of marks", marked + layer("Meta!", "0130") + layer("Picture", "4444"), ".#=."},
		{"parallax", `<group parallaxx="0.5">` + layer("Ground", "1111") + `</group>` + layer("Tile Layer 1", "0100"), ".#.."},
		{"tiles' classes", set("art", "Wall", "Grass", "Ladder", "Water") + layer("Tile Layer 1", "1234"), "#.H~"},
		{"a slope leaves the rest solid", set("art", "Slope") + layer("Tile Layer 1", "1220"), "###."},
		{"tiles with shapes", set("art", block, "") + layer("A", "1200") + layer("B", "0021"), "#..#"},
		{"ground whose blocks have shapes", set("art", block, "") + layer("Ground", "1121"), "##.#"},
		{"what cannot be passed", set("art", "passable=false", "passable=true") + layer("A", "1200") + layer("B", "0021"), "#..#"},
		{"the only layer", layer("background", "0110"), ".##."},
		{"the only one in play", layer("Background", "1111") + layer("Main", "0110") + layer("Foreground", "1000"), ".##."},
		{"layers with jobs", layer("Ground", "1000") + layer("Ladders", "0100") + layer("Don't Touch!", "0010") + layer("One-way platforms", "0001"), "#H^="},
		{"a solid that hurts", set("art", "spike=true") + layer("Solid", "0110"), ".##. | place 0.96875,-0.03125,2.0625,1.0625: hazard"},
		{"a class in a shape", set("art", `<object type="OneWay" width="16" height="16"/>`) + layer("Ground", "1200"), "=#.."},
		{"static bodies", objects("ground", " bodyType=static", "", "Block bodyType=dynamic", " bodyType=static"), ".... | place 0,0: solid | place 3,0: solid"},
		{"platforms among walls", objects("Collision", "", "platform"), ".... | place 0,0: solid | place 1,0: one-way"},
		{"platforms alone", objects("Objects", "Platform"), ".... | place 0,0: solid"},
		{"spawn points of others", layer("Ground", "0001") + objects("Spawn points", "Chicken", ""), ".S.#"},
		{"a name that says more than its class", objects("A", "Block:wall", "Block:death", "Block:wall", "Block:wall"), ".... | place 0,0: solid name=wall | place 1,0: hazard name=death | place 2,0: solid name=wall | place 3,0: solid name=wall"},
		{"other names among named solids", objects("Collision", ":solid", ":vodka", ""), ".... | place 0,0: solid name=solid | place 2,0: solid"},
		{"the first of two players", layer("Ground", "0001") + objects("A", ":player2", ":player1"), ".S.#"},
		{"a lone portal", layer("Ground", "0001") + layer("Portal", "0010"), "..G#"},
		{"plain markers", set("collision") + layer("Collision", "1100"), "##.."},

		{"two nameless layers", layer("Background", "1111") + layer("A", "1000") + layer("B!", "0100") + layer("C", "0010"), "asks | layer A | layer B | layer C | layer Background"},
		{"shapes only for slopes", set("art", wedge) + layer("A", "1200") + layer("B", "0020"), "asks | layer A | layer B"},
		{"one solid crate", layer("A", "1100") + objects("B", "Crate solid=true"), "asks | layer A"},
		{"nameless objects", objects("Object Layer 1", "", ""), "asks | layer Object Layer 1"},
		{"markers of several sorts", set("collision") + layer("Collision", "1130"), "asks | layer Collision | tile collision 0 | tile collision 2"},
	} {
		if got, _ := detect(c.body, ""); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestWhatClassesMean(t *testing.T) {
	for want, classes := range map[level.Meaning]string{
		level.Start:      "Player PlayerStart player_spawn SpawnPoint mainPlayer hero start",
		level.Goal:       "Goal Exit ExitDoor LevelEnd finish_line Flag exitTrigger",
		level.Hazard:     "Hazard spikes killing_floor DeathZone CircularSawHazard KillPlayer Lava Trap",
		level.Enemy:      "Enemy SpiderEnemy EnemySpawn Mob monster SlimeEntity",
		level.Bonus:      "Bonus Ｃｏｉｎ CoinItem Gems Item Pickup",
		level.Spring:     "Spring Bouncepad JumpPad trampoline",
		level.Checkpoint: "Checkpoint save_point CheckpointFlag",
		level.Key:        "Key RedKey key_blue DoorKey",
		level.OneWay:     "OneWay one-way jump_through_platform MovingPlatform Elevator",
		level.FirmOneWay: "firm-one-way",
		level.Underside:  "underside",
		level.Ladder:     "Ladder climbable Rope",
		level.Water:      "Water liquid",
		"":               "PlayerBullet SwitchMusic DeadEnd Keyboard FakeWall CoinDecor Camera SpawnCounter",
	} {
		for class := range strings.FieldsSeq(classes) {
			_, lv := detect(layer("Ground", "0001")+objects("Objects", class), "")
			var got level.Meaning
			if lv.Start != nil {
				got = level.Start
			} else if len(lv.Things) > 0 {
				got = lv.Things[0].Is
			}
			if got != want {
				t.Errorf("%s is %q, want %q", class, got, want)
			}
		}
	}
}

func TestRulesFromProperties(t *testing.T) {
	for _, c := range []struct {
		objects       []string
		want, warning string
	}{
		{[]string{"Key color=a", "Door color=A", "Key:b", "Door key=b"}, "a.b. | place 1,0: door a | place 3,0: door b", ""},
		{[]string{"RedKey", "RedDoor", "BlueDoor"}, "k... | char k: key red | place 1,0: door red | place 2,0: door blue", ""},
		{[]string{"Item type=Key", "Door", "Door locked=false"}, "k... | char k: key key | place 1,0: door key", ""},
		{[]string{"Key:brass", "Door locked=true"}, "k... | char k: key brass | place 1,0: door brass", ""},
		{[]string{"Teleporter", "Portal map=cave"}, ".G..", "teleporters are left out"},
		{[]string{"Key1", "Key_2", "Door_1", "Door2"}, "kg.. | char k: key 1 | char g: key 2 | place 2,0: door 1 | place 3,0: door 2", ""},
		{[]string{"KeyA", ":DoorA", "DoorB"}, "a... | place 1,0: door a name=DoorA | place 2,0: door b", ""},
		{[]string{"Door"}, "....", "class Door: goal"},
		{[]string{"Door:main level=hall", "Door level=hall", "Flag", "Door level=cave"}, "S..G", ""},
		{[]string{"Lever:w target=@2", "Gate", "Button"}, "1... | char 1: switch w | place 1,0: door w", ""},
		{[]string{"Switch:w targets=x,y", "Laser:x", "Platform:y move=0,-32"},
			"1... | char 1: switch w | place 1,0: hazard name=x until=w | place 2,0: one-way name=y move=0,-2 speed=2 after=w", ""},
		{[]string{"Switch:v target=@3", "Switch:w target=@3", "Door"}, "11.. | char 1: switch v | place 2,0: door v", ""},
		{[]string{"Switch", "Lift after=@1 to=@3 speed=64 wait=1 phase=0.5 repeat=once solid=true", ""},
			"1... | char 1: switch switch-at-0-0 | place 1,0: solid move=1,0 speed=4 wait=1 phase=0.5 repeat=once after=switch-at-0-0", ""},
		{[]string{"Trap blink=1,2 phase=0.5", "Spring height=80"}, "x... | char x: hazard blink=1,2,0.5 | place 1,0: spring height=5", ""},
		{[]string{"Zone tag=wind-left", "Wall tag=ice", "liquid drown=true"}, ".... | place 0,0: zone wind-left | place 1,0: solid tag=ice | place 2,0: hazard", ""},
		{[]string{"Lift change_x=-1 boundary_left=-16 boundary_right=48"}, ".... | place 0,0: one-way move=-1,0;2,0 speed=3.75 repeat=loop", ""},
		{[]string{"Enemy framewidth=8"}, ".... | place 0,0,0.5,1: enemy move=0.5,0 speed=2", ""},
		{[]string{"BreakableWall by=dash", "CrumblingBlock back=2", "DashRefill"}, "WUr. | char W: breakable by=dash | char U: crumble delay=0.5 back=2 | char r: refill", ""},
		{[]string{"Enemy stompable=true walk=left wake=192", "Enemy shoot=2 sight=64 speed=0"},
			"mn.. | char m: enemy stomp=3 walk=left wake=12 | char n: enemy shoot=2 sight=4 move=0,0 speed=2", ""},
		{[]string{"Ability name=wings jump.air_jumps=2", "DashPowerup", "Upgrade"}, "pq.. | char p: power wings jump.air_jumps=2 | char q: power dash dash.enabled=true", "what it gives"},
		{[]string{"Key uses=1", "Lever name=on for=2", "Spikes while=on"}, "k1x. | char k: key key uses=1 | char 1: switch on for=2 | char x: hazard while=on", ""},
		{[]string{"Portal", "Portal"}, "tt.. | char t: teleporter teleporter", ""},
		{[]string{"Portal", "Portal", "Portal"}, "....", "teleporters are left out"},
		{[]string{"Oddity loikka=checkpoint"}, "*... | char *: checkpoint", ""},
		{[]string{"Lift move=16,0 speed=fast"}, ".... | place 0,0: one-way move=1,0 speed=2", `its speed, "fast", is ignored`},
		{[]string{"Lift move=16,0 speed=4"}, ".... | place 0,0: one-way move=1,0 speed=0.25", "pixels a second"},
		{[]string{"Lift"}, ".... | place 0,0: one-way", "stands still"},
		{[]string{"Spawn", "Player", "Player"}, ".S..", "several starts"},
	} {
		got, lv := detect(objects("Objects", c.objects...)+`<objectgroup name="Collision"><object/></objectgroup>`, "")
		if got != c.want {
			t.Errorf("%q:\ngot  %s\nwant %s", c.objects, got, c.want)
			continue
		}
		warnings := strings.ReplaceAll(strings.Join(lv.Warnings, ""), "nothing in the level is solid", "")
		if !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%q: the warnings are %q, want %q", c.objects, warnings, c.warning)
		}
	}
}

func TestLegendsOverDetection(t *testing.T) {
	body := set("art", "", "Ladder", "kind=mud", "") + layer("Ground", "1230") + layer("My Extras", "0004")
	for legend, want := range map[string]string{
		"":                                      "#H#.",
		"layer my_extras: hazard":               "#H#^",
		"layer *: water":                        "~H~~",
		"layer Ground: empty\nlayer My*: solid": "...#",
		"tile 0,2-3: one-way":                   "=H==",
		"tile art 2 - 3 in Ground: one-way":     "#H=.",
		"tile other 0: one-way":                 "#H#.",
		"tile art: water\ntile 0: solid":        "#~~~",
		"class ladder: empty\nlayer *: solid":   "#.##",
		"property kind=m*: water  # a comment":  "#H~.",
		"property kind: ladder + water":         "#HI. | char I: ladder + water",
		"tile 0: solid + hazard":                "#H#. | place -0.03125,-0.03125,1.0625,1.0625: hazard",
		"tile 0: one-way move=0,-2":             ".H#. | place 0,0: one-way move=0,-2 speed=2",
		"place 3,0: goal\nchar #: water":        "#H#G",
	} {
		if got, _ := detect(body, legend); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", legend, got, want)
		}
	}
	if _, lv := detect(body, "layer Gruond: water\nclass Boss: enemy"); len(lv.Warnings) != 1 || !strings.Contains(lv.Warnings[0], `test.legend:1: there is no layer "Gruond"`) {
		t.Errorf("the warnings are %q, want one of the slip", lv.Warnings)
	}
}

// What inspect prints of a map can be given back as its legend.
func TestNotesAreLinesOfALegend(t *testing.T) {
	body := set("art", "", "oneway=true") + layer("Odd: name", "1200") + objects("Objects", ":Hero", "RedKey", "RedDoor", "Spring height=32")
	want, lv := detect(body, "")
	if got, _ := detect(body, strings.Join(lv.Notes, "\n")); got != want || len(lv.Notes) != 6 {
		t.Errorf("with the notes %q:\ngot  %s\nwant %s", lv.Notes, got, want)
	}
}

func TestAFewMarksOnTheGroundAreDoubted(t *testing.T) {
	got, lv := detect(set("art", "Wall")+layer("Ground", "1222"), "")
	if got != "#..." || len(lv.Warnings) != 1 || !strings.HasSuffix(lv.Warnings[0], "layer Ground: solid") {
		t.Errorf("got %s, with the warnings %q", got, lv.Warnings)
	}
}

func TestALargeLayerBesideALittleGroundIsDoubted(t *testing.T) {
	data := `<map width="4" height="2" tilewidth="16" tileheight="16">` + layer("World", "00001110") + layer("Blocks", "01000000") + `</map>`
	levels, err := load.FS(fstest.MapFS{"m": {Data: []byte(data)}}, "m", nil)
	if err != nil || !strings.Contains(strings.Join(levels[0].Warnings, ""), "layer World: solid") {
		t.Errorf("no warning offers the layer; %v", err)
	}
}
