package world_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/world"
)

var start world.Moment

func must[T any](v T, err error) T { return testkit.Must(v, err) }

// grid builds a world of 16-unit cells. A tile's ID is its character.
func grid(rows ...string) *world.World {
	legend := map[byte]world.Tile{
		'#': {Kind: world.Solid}, '=': {Kind: world.OneWay}, '/': {Kind: world.Solid, Shape: world.Ramp(0, 1)},
		'~': {Kind: world.Water, Tag: "wet"}, 'H': {Kind: world.Ladder}, 'u': {Kind: world.Underside},
		'D': {Kind: world.Solid, Gate: 64}, 'L': {Kind: world.Solid, Layer: 2},
	}
	return must(world.New(world.Config{Cols: len(rows[0]), Rows: len(rows), Cell: geom.V(16, 16), Tile: func(col, row int) world.Tile {
		tile := legend[rows[row][col]]
		tile.ID = int(rows[row][col])
		return tile
	}}))
}

func free(colliders ...world.Collider) *world.World {
	w := must(world.New(world.Config{}))
	for _, c := range colliders {
		must(w.Add(c))
	}
	return w
}

func block(left, top, width, height float64) world.Collider {
	return world.Collider{Kind: world.Solid, Shape: world.Box(geom.R(left, top, width, height))}
}

// ids returns what overlaps a box, sorted.
func ids(w *world.World, at world.Moment, box geom.Rect, f world.Filter) string {
	var found []byte
	for _, thing := range w.AppendOverlaps(nil, at, box, f) {
		found = append(found, byte(thing.ID))
	}
	slices.Sort(found)
	return string(found)
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error that says %q", err, cause)
	}
}

func TestBadConfig(t *testing.T) {
	cell := geom.V(16, 16)
	for cause, cfg := range map[string]world.Config{
		"-1×2 cells":   {Cols: -1, Rows: 2, Cell: cell},
		"the limit is": {Cols: 1 << 40, Rows: 1 << 40, Cell: cell},
		"too small":    {Cols: 1, Rows: 1},
		"NaN":          {Cols: 1, Rows: 1, Cell: geom.V(math.NaN(), 1)},
		"beyond":       {Cols: 1, Rows: 1, Cell: cell, Origin: geom.V(world.MaxCoord, 0)},
		"needs a grid": {Walled: true},
		"tick rate":    {TickRate: -1},
		"cell 1,0: kind 99": {Cols: 2, Rows: 1, Cell: cell, Tile: func(col, _ int) world.Tile {
			return world.Tile{Kind: world.Kind(99 * col)}
		}},
	} {
		_, err := world.New(cfg)
		wantError(t, err, cause)
	}
}

func TestBadCollider(t *testing.T) {
	stops := []geom.Vec{{X: 10}}
	for cause, spoil := range map[string]func(*world.Collider){
		"needs a shape": func(c *world.Collider) { c.Shape = world.Shape{} },
		"kind 0":        func(c *world.Collider) { c.Kind = world.Empty },
		"layer 32":      func(c *world.Collider) { c.Layer = 32 },
		"gate 65":       func(c *world.Collider) { c.Gate = 65 },
		"no area":       func(c *world.Collider) { c.Shape = world.Box(geom.R(0, 0, 5, 0)) },
		"two different": func(c *world.Collider) { c.Shape = world.Line(geom.Vec{}, geom.Vec{}) },
		"not within":    func(c *world.Collider) { c.Shape = world.Box(geom.R(0, 0, math.NaN(), 1)) },
		"crosses itself": func(c *world.Collider) {
			c.Shape = world.Polygon(geom.V(0, 0), geom.V(9, 9), geom.V(9, 0), geom.V(0, 9))
		},
		"2048":         func(c *world.Collider) { c.Shape = world.Polygon(make([]geom.Vec, 2049)...) },
		"speed":        func(c *world.Collider) { c.Path = world.Path{Stops: stops} },
		"wait":         func(c *world.Collider) { c.Path = world.Path{Stops: stops, Speed: 1, Wait: -1} },
		"switch 17":    func(c *world.Collider) { c.Path = world.Path{Stops: stops, Speed: 1, Switch: 17} },
		"a path takes": func(c *world.Collider) { c.Path = world.Path{Stops: stops, Speed: 1e-300} },
		"some time on": func(c *world.Collider) { c.Blink = world.Blink{Off: 1} },
	} {
		c := block(0, 0, 1, 1)
		spoil(&c)
		_, err := free().Add(c)
		wantError(t, err, cause)
	}
}

func TestSetTile(t *testing.T) {
	w, all := grid(".#"), geom.R(0, 0, 32, 16)
	ladder, water := world.Tile{Kind: world.Ladder, ID: 'H'}, world.Tile{Kind: world.Water, ID: '~'}
	if w.SetTile(0, 0, ladder, water) != nil || w.SetTile(1, 0) != nil || ids(w, start, all, world.Filter{}) != "H~" {
		t.Errorf("the world holds %q", ids(w, start, all, world.Filter{}))
	}
	if w.Tile(0, 0) != ladder || w.Tile(1, 0) != (world.Tile{}) || w.Tile(-1, 9) != (world.Tile{}) || w.Bounds() != all {
		t.Errorf("the cells are %+v and %+v", w.Tile(0, 0), w.Tile(1, 0))
	}
	wantError(t, w.SetTile(2, 0, ladder), "outside the grid")
	wantError(t, w.SetTile(0, 0, world.Tile{Kind: world.Solid, Shape: world.Ramp(0, 2)}), "leaves its cell")
	if w.Tile(0, 0) != ladder {
		t.Error("a refused tile changed its cell")
	}
}

func TestCellsNeedNotBeSquareOrStartAtZero(t *testing.T) {
	w := must(world.New(world.Config{Cols: 3, Rows: 3, Cell: geom.V(10, 3), Origin: geom.V(-25, -4)}))
	if err := w.SetTile(1, 2, world.Tile{Kind: world.Solid}); err != nil {
		t.Fatal(err)
	}
	if hit, _ := w.Ray(start, geom.V(-10, -50), geom.V(-10, 50), world.Filter{}); hit.Point != geom.V(-10, 2) || hit.Col != 1 || hit.Row != 2 {
		t.Errorf("hit %+v", hit)
	}
}

func TestGatesAndSwitches(t *testing.T) {
	w, at := grid("D"), world.Moment{Tick: 7}
	for _, open := range []bool{true, false} {
		if at.SetOpen(64, open); at.IsOpen(64) != open || (ids(w, at, w.Bounds(), world.Filter{}) == "") != open {
			t.Errorf("a gate that is set to %v is not", open)
		}
	}
	at.Hit(16)
	want := at
	at.SetOpen(0, true)
	at.SetOpen(65, true)
	at.Hit(17)
	at.Tick++
	if at.Hit(16); at.Open != 0 || at.Switches != want.Switches || !at.IsHit(16) || at.IsHit(1) || at.IsHit(0) {
		t.Errorf("the moment is %+v", at)
	}
}

func TestPaths(t *testing.T) {
	stops := []geom.Vec{{X: 30}, {X: 30, Y: 40}}
	for name, c := range map[string]struct {
		path world.Path
		want map[int]geom.Vec
	}{
		"shuttle": {world.Path{}, map[int]geom.Vec{0: {}, 10: {X: 10}, 70: {X: 30, Y: 40}, 100: {X: 30, Y: 10}, 145: {X: 5}}},
		"loop":    {world.Path{Repeat: world.Loop}, map[int]geom.Vec{95: {X: 15, Y: 20}, 125: {X: 5}}},
		"once":    {world.Path{Repeat: world.Once}, map[int]geom.Vec{50: {X: 30, Y: 20}, 1e6: {X: 30, Y: 40}}},
		"wait":    {world.Path{Wait: 0.5}, map[int]geom.Vec{45: {X: 30}, 61: {X: 30, Y: 1}, 259: {}, 261: {X: 1}}},
		"phase":   {world.Path{Phase: 0.25}, map[int]geom.Vec{0: {X: 15}, 125: {}}},
		"switch":  {world.Path{Switch: 2}, map[int]geom.Vec{99: {}, 100: {}, 103: {X: 3}}},
		"waiting": {world.Path{Switch: 3}, map[int]geom.Vec{103: {}}},
	} {
		lift, at := block(0, 0, 1, 1), world.Moment{Tick: 100}
		lift.Path, lift.Path.Stops, lift.Path.Speed = c.path, stops, 60
		at.Hit(2)
		w := free(lift)
		for at.Tick = range c.want {
			got, _ := w.Offset(at, 1)
			if got != c.want[at.Tick] || len(w.AppendOverlaps(nil, at, geom.R(got.X, got.Y, 1, 1), world.Filter{})) != 1 {
				t.Errorf("%s, tick %d: at %v, want %v", name, at.Tick, got, c.want[at.Tick])
			}
		}
	}
}

func TestBlinkAndRemove(t *testing.T) {
	trap := block(0, 0, 1, 1)
	trap.Blink = world.Blink{On: 0.5, Off: 1, Phase: 0.25}
	w := free(trap)
	for tick, want := range map[int]bool{0: true, 14: true, 15: false, 74: false, 75: true} {
		at := world.Moment{Tick: tick}
		if _, present := w.Offset(at, 1); present != want || (ids(w, at, geom.R(0, 0, 1, 1), world.Filter{}) != "") != want {
			t.Errorf("tick %d: present is %v", tick, present)
		}
	}
	w.Remove(1)
	w.Remove(1)
	if _, present := w.Offset(start, 1); present || ids(w, start, geom.R(0, 0, 1, 1), world.Filter{}) != "" {
		t.Error("a removed collider is still there")
	}
	wantError(t, w.Drive(start, 1, geom.Vec{}), "no collider 1")
}
