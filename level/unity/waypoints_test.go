package unity_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/leveltest"
)

func follower(fields string) string {
	return "MonoBehaviour|m_Script: " + ref(1, "c3") + "|m_Name: |notes: @ no YAML|" + fields
}

const twoWaypoints = "waypoints:|- {fileID: 100}|- {fileID: 111}|speed: 3"

var (
	points = thing(100, 0, "A", 4, 1) + thing(110, 0, "B", 9, 3) + thing(120, 0, "C", 4, 6)
	rafts  = slices.Concat(
		asset("Follower.cs", "c3", "", ""),
		asset("Raft.prefab", "d3", header+thing(10, 0, "Raft", 0, 0, box, follower("waypoints:|- {fileID: 0}|- {fileID: 0}|speed: 3")), ""),
		asset("Ferry.prefab", "d4", header+thing(1, 0, "Ferry", 0, 0)+thing(10, 2, "Raft", 0, 0, box, follower(twoWaypoints))+thing(100, 2, "A", 0, 0)+thing(110, 2, "B", 5, 2), ""),
	)
)

// linked returns an instance of the raft with changes, whose values are the ids of objects if they start with &.
func linked(changes ...string) string {
	text := instance(2000, "d3", 0, changes...)
	for _, id := range []int{100, 110, 120} {
		text = strings.ReplaceAll(text, fmt.Sprintf("&%d\n      objectReference: {fileID: 0}", id), fmt.Sprintf("\n      objectReference: {fileID: %d}", id))
	}
	return text
}

func TestWhatAScriptTakesRoundItsWaypoints(t *testing.T) {
	const first, second = "13 waypoints.Array.data[0] &100", "13 waypoints.Array.data[1] &110"
	raft := func(components ...string) string { return thing(10, 0, "Raft", 3, 1, components...) }
	there := []geom.Vec{geom.V(5, -2)}
	for name, c := range map[string]struct {
		scene string
		x     float64 // where it starts
		stops []geom.Vec
		speed float64
	}{
		"a list":                      {raft(box, follower(twoWaypoints)), 4, there, 3},
		"two fields":                  {raft(box, follower("pointA: {fileID: 101}|moveSpeed: 1.5|pointB: {fileID: 111}")), 4, there, 1.5},
		"a collider in a child":       {raft(trigger, follower(twoWaypoints)) + thing(20, 11, "Deck", 2, 0, box), 6, there, 3},
		"overrides":                   {linked(first, second, "13 speed 2"), 4, there, 2},
		"a longer list":               {linked("13 waypoints.Array.size 3", first, second, "13 waypoints.Array.data[2] &120"), 4, append(there, geom.V(0, -5)), 3},
		"points in the prefab":        {instance(2000, "d4", 0, "2 m_LocalPosition.x 7"), 7, there, 3},
		"a point that is not set":     {scene: linked(first)},
		"no speed":                    {scene: raft(box, follower("waypoints:|- {fileID: 100}|- {fileID: 111}")), x: 3},
		"a speed that is a curve":     {scene: raft(box, follower("waypoints:|- {fileID: 100}|- {fileID: 111}|speed:|  m_Curve: []")), x: 3},
		"points for something else":   {scene: raft(box, follower("spawnPoints:|- {fileID: 100}|- {fileID: 111}|speed: 3")), x: 3},
		"a body that falls":           {scene: raft(box, "Rigidbody2D", follower(twoWaypoints)), x: 3},
		"a script that moves another": {scene: raft(follower(twoWaypoints+"|platform: {fileID: 21}")) + thing(20, 11, "Deck", 2, 0, box), x: 5},
	} {
		t.Run(name, func(t *testing.T) {
			lv := testkit.Must(parse(header+cat+points+c.scene, rafts...))
			got := lv.Things[slices.IndexFunc(lv.Things, func(t level.Thing) bool { return t.Is == level.Solid })]
			if x := got.Bounds().Center().X; x != c.x || !slices.Equal(got.Path.Stops, c.stops) || got.Path.Speed != c.speed {
				t.Errorf("it is at %v, with the path %+v", x, got.Path)
			}
			if c.stops == nil {
				leveltest.Says(t, lv.Guesses, "may move or change them")
			} else {
				leveltest.Says(t, lv.Guesses, "go round the points")
			}
		})
	}
}
