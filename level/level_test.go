package level_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

func means(text string) level.Thing { return testkit.Must(level.ParseMeanings(text))[0] }

func put(t *testing.T, lv *level.Level, col, row, width int, meaning string) {
	t.Helper()
	if err := lv.Fill(col, row, width, means(meaning)); err != nil {
		t.Fatal(err)
	}
}

func TestTilesStackAndTheRestBecomesThings(t *testing.T) {
	lv := testkit.Must(level.New(4, 2, geom.V(10, 20)))
	lv.Origin = geom.V(100, 0)
	put(t, lv, 0, 1, 3, "solid shape=box(0,0,1,1)")
	put(t, lv, 1, 1, 3, "water")
	put(t, lv, 1, 1, 1, "water")
	put(t, lv, 0, 0, 1, "solid shape=box(0,-1,1,2)")
	put(t, lv, 1, 0, 1, "water move=2,1 speed=3")
	put(t, lv, 2, 0, 1, "start")
	for col, want := range []int{1, 2, 2, 1} {
		if got := len(lv.At(col, 1)); got != want || lv.IsSolid(col, 1) != (col < 3) || len(lv.At(col, 0)) > 0 {
			t.Errorf("column %d holds %v under %v", col, lv.At(col, 1), lv.At(col, 0))
		}
	}
	if len(lv.Things) != 2 || lv.Things[0].Bounds() != geom.R(100, -20, 10, 40) || *lv.Start != geom.V(125, 20) ||
		!reflect.DeepEqual(lv.Things[1].Path, world.Path{Stops: []geom.Vec{{X: 20, Y: 20}}, Speed: 60}) {
		t.Errorf("the things are %+v, and the start is %v", lv.Things, *lv.Start)
	}
	if err := lv.Fill(2, 0, 3, means("solid")); err == nil || !strings.Contains(err.Error(), "cell 4,0 is outside") {
		t.Errorf("got %v", err)
	}
}

func TestACrowdedCellLosesNothing(t *testing.T) {
	lv := testkit.Must(level.New(1, 1, geom.V(8, 8)))
	for n := range 40 {
		put(t, lv, 0, 0, 1, "solid tag="+strings.Repeat("x", n+1))
	}
	if tiles := len(lv.At(0, 0)); tiles+len(lv.Things) != 40 || tiles > 16 {
		t.Errorf("%d tiles and %d things", tiles, len(lv.Things))
	}
}

func TestSetGoalReplacesOnlyOnSuccess(t *testing.T) {
	lv := testkit.Must(level.New(3, 1, geom.V(8, 8)))
	put(t, lv, 0, 0, 2, "goal")
	if lv.SetGoal(3, 0) == nil || len(lv.Goals()) != 2 || lv.SetGoal(2, 0) != nil || !reflect.DeepEqual(lv.Goals(), []geom.Rect{geom.R(16, 0, 8, 8)}) {
		t.Errorf("the goals are %v", lv.Goals())
	}
}

func TestLimits(t *testing.T) {
	for _, size := range [][2]int{{0, 1}, {4097, 4096}, {1 << 30, 1 << 30}} {
		if _, err := level.New(size[0], size[1], geom.V(1, 1)); err == nil {
			t.Errorf("a level of %v cells is accepted", size)
		}
	}
	lv := testkit.Must(level.New(100, 1, geom.V(1, 1)))
	long := level.Thing{Part: level.Part{Is: level.Enemy}, Path: world.Path{Stops: make([]geom.Vec, level.MaxCorners/2)}}
	if err := lv.Fill(0, 0, 100, long); err == nil || !strings.Contains(err.Error(), "corners, which is the limit") {
		t.Errorf("got %v", err)
	}
}

func TestEnemiesPatrolWhatTheyStandOn(t *testing.T) {
	for rules, want := range map[string][]geom.Vec{
		"":                                   {{X: 40}, {X: -20}},
		"place 5,0: door x":                  {{X: 10}, {X: -20}},
		"place 2,0.5,1,0.5: spring":          {{X: 40}, {}},
		"place 8,1,2,0.2: one-way":           {{X: 60}, {X: -20}},
		"place 8,1: one-way move=0,-1":       {{X: 40}, {X: -20}},
		"place 2,0: solid\nplace 4,0: solid": nil,
	} {
		lv := testkit.Must(level.New(12, 2, geom.V(10, 10)))
		put(t, lv, 1, 1, 7, "solid")
		put(t, lv, 3, 0, 1, "enemy")
		if err := testkit.Must(level.ParseLegend("l", []byte(rules))).Complete(lv); err != nil || !reflect.DeepEqual(lv.Things[0].Path.Stops, want) {
			t.Errorf("%q: the stops are %v, want %v; error %v", rules, lv.Things[0].Path.Stops, want, err)
		}
	}
}

func sample(t testing.TB) []byte {
	lv := testkit.Must(level.New(3, 2, geom.V(10, 20)))
	for i, meaning := range []string{"solid shape=ramp(0,1)", "water", "key a", "start", "door a", "one-way move=1,1 blink=1,1"} {
		if err := lv.Fill(i%2, i%3/2, 2, means(meaning)); err != nil {
			t.Fatal(err)
		}
	}
	return testkit.Must(json.Marshal(lv))
}

func TestJSON(t *testing.T) {
	var lv level.Level
	data := sample(t)
	if err := json.Unmarshal(data, &lv); err != nil || !lv.Holds(1, 0, level.Water) || !lv.Holds(1, 0, level.Door) || len(lv.Things) != 4 || lv.Start == nil {
		t.Fatalf("error %v in %s", err, data)
	}
	for old, broken := range map[string]string{`"cols":3`: `"cols":4`, `"is":"water"`: `"is":"key"`, `"runs":[1`: `"runs":[-1`} {
		if json.Unmarshal([]byte(strings.Replace(string(data), old, broken, 1)), &lv) == nil {
			t.Errorf("%s is accepted", broken)
		}
	}
}

func FuzzJSON(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		var lv, again level.Level
		if lv.UnmarshalJSON(data) != nil {
			return
		}
		if err := json.Unmarshal(testkit.Must(json.Marshal(&lv)), &again); err != nil || lv.Bounds() != again.Bounds() {
			t.Errorf("it does not read back: %v", err)
		}
	})
}
