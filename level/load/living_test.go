package load_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
)

// Each row is an object's class, its fields as NAME=VALUE, and the rule that it is read as.
// Beside it are spikes for a switch to work, and a portal to lead to.
var livingObjects = [][3]string{
	{"BreakableBlock", "", "breakable"},
	{"Destructible", "by=dash", "breakable by=dash"},
	{"CrumblingPlatform", "delay=0.3 respawn=2", "crumble delay=0.3 back=2"},
	{"FallingPlatform", "", "crumble delay=0.5"},
	{"DashRefill", "back=2.5", "refill back=2.5"},
	{"Upgrade", "name=boots jump.air_jumps=1", "power boots jump.air_jumps=1"},
	{"DoubleJump", "", "power jump.air_jumps=1"},
	{"Key", "name=small uses=1", "key small uses=1"},
	{"Lever", "name=s toggle=true", "switch s toggle=true"},
	{"Button", "name=s duration=2", "switch s for=2"},
	{"Wall", "while=s", "solid while=s"},
	{"Portal", "name=a to=b", "teleporter to=teleporter-at-16-0"},
	{"Enemy", "stomp=48 walk=left wake=192", "enemy stomp=3 walk=left wake=12"},
	{"Enemy", "chase=96", "enemy chase=6"},
	{"Turret", "shoot=1.5 sight=128", "shoot=1.5 sight=8"},
}

func TestEditorsUsualWordsGiveLivingThings(t *testing.T) {
	for _, row := range livingObjects {
		var properties, fields []string
		for field := range strings.FieldsSeq(row[1]) {
			name, value, _ := strings.Cut(field, "=")
			properties = append(properties, fmt.Sprintf(`<property name=%q value=%q/>`, name, value))
			fields = append(fields, fmt.Sprintf(`{"__identifier": %q, "__type": "String", "__value": %q}`, name, value))
		}
		for name, text := range map[string]string{
			"a.tmx": fmt.Sprintf(`<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
				<layer name="solid" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer><objectgroup><object id="1" type="start" x="8" y="16"/>
				<object id="2" type=%q x="32" y="0" width="16" height="16"><properties>%s</properties></object>
				<object id="3" type="Spikes" x="48" y="0" width="16" height="16"><properties><property name="while" value="s"/></properties></object>
				<object id="4" type="Portal" name="b" x="16" y="0" width="16" height="16"/></objectgroup></map>`, row[0], strings.Join(properties, "")),
			"a.ldtk": fmt.Sprintf(`{"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1, "identifier": "Collisions", "intGridValues": [{"value": 1}]}]}, "levels": [{"identifier": "L", "pxWid": 64, "pxHei": 32, "layerInstances": [
				{"__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "__cWid": 4, "__cHei": 2, "entityInstances": [
					{"__identifier": "Player", "px": [0, 0], "__pivot": [0, 0], "width": 16, "height": 16},
					{"__identifier": %q, "px": [32, 0], "__pivot": [0, 0], "width": 16, "height": 16, "fieldInstances": [%s]},
					{"__identifier": "Spikes", "px": [48, 0], "__pivot": [0, 0], "width": 16, "height": 16, "fieldInstances": [{"__identifier": "while", "__type": "String", "__value": "s"}]},
					{"__identifier": "Portal", "px": [16, 0], "__pivot": [0, 0], "width": 16, "height": 16, "fieldInstances": [{"__identifier": "name", "__type": "String", "__value": "b"}]}]},
				{"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 4, "__cHei": 2, "intGridCsv": [0, 0, 0, 0, 1, 1, 1, 1]}]}]}`, row[0], strings.Join(fields, ",")),
		} {
			levels, err := load.File(testkit.File(t, name, text), nil)
			if err != nil || len(levels[0].Things) == 0 {
				t.Errorf("%s, %s: no thing; %v", name, row[0], err)
				continue
			}
			got := level.Rule{Means: levels[0].Things[:1]}.String()
			for word := range strings.FieldsSeq(row[2]) {
				if !strings.Contains(got, word) {
					t.Errorf("%s, %s: got %q, want %q", name, row[0], got, row[2])
					break
				}
			}
		}
	}
}
