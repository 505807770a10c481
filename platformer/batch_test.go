package platformer_test

import (
	"math/rand"
	"slices"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// fairground has every kind of tile, and platforms and hazards that move.
func fairground(r *rand.Rand) *world.World {
	tiles := []world.Tile{
		{Kind: world.Solid}, {Kind: world.Solid}, {Kind: world.Solid}, {Kind: world.Solid, Shape: world.Ramp(0, 1)}, {Kind: world.Solid, Shape: world.Ramp(1, 0)},
		{Kind: world.OneWay}, {Kind: world.Ladder}, {Kind: world.Water}, {Kind: world.Sensor, Tag: "coin"}, {Kind: world.Solid, Tag: "spring"},
	}
	w := must(world.New(world.Config{Cols: 40, Rows: 20, Cell: geom.V(16, 16), Walled: true, Tile: func(_, row int) (t world.Tile) {
		if i := r.Intn(8 * len(tiles)); i < len(tiles) || row == 19 {
			return tiles[i%len(tiles)]
		}
		return t
	}}))
	for i := range 12 {
		must(w.Add(world.Collider{
			Kind: []world.Kind{world.Solid, world.OneWay, world.Sensor}[i%3], ID: i, Shape: world.Box(geom.R(600*r.Float64(), 300*r.Float64(), 48, 8)),
			Path: world.Path{Stops: []geom.Vec{geom.V(80*r.Float64(), 120*r.Float64()-60)}, Speed: 60},
		}))
	}
	return w
}

func TestStepAllIsAStepForEach(t *testing.T) {
	type touch struct {
		body, id int
		tag      string
	}
	for seed, name := range platformer.PresetNames() {
		r := rand.New(rand.NewSource(int64(seed)))
		w, ctl := fairground(r), must(platformer.New(preset(name).Scaled(16)))
		alone := make([]platformer.State, 300) // more than are sorted at once
		for i := range alone {
			alone[i] = ctl.Spawn(geom.V(640*r.Float64(), 300*r.Float64()))
		}
		together, sorted := slices.Clone(alone), slices.Clone(alone)
		inputs, events := make([]platformer.Input, len(alone)-2), make([]platformer.Events, len(alone)-1)
		sortedEvents := slices.Clone(events)
		var got, want []touch
		for at := (world.Moment{Tick: 1}); at.Tick < 150; at.Tick++ {
			for range 15 {
				keys := r.Uint32()
				inputs[r.Intn(len(inputs))] = platformer.Input{Left: keys&1 != 0, Right: keys&2 != 0, Up: keys&12 == 0, Down: keys&12 == 4, Jump: keys&16 != 0, Dash: keys&96 == 0, Axis: int8(keys>>8) * int8(keys>>16&7/7)}
			}
			ctl.StepAllTouching(w, at, together, inputs, events, func(body, id int, tag string) { got = append(got, touch{body, id, tag}) })
			ctl.StepAll(w, at, sorted, inputs, sortedEvents)
			for i, in := range append(slices.Clone(inputs), platformer.Input{}, platformer.Input{}) {
				e := ctl.StepTouching(w, at, &alone[i], in, func(id int, tag string) { want = append(want, touch{i, id, tag}) })
				if alone[i] != together[i] || alone[i] != sorted[i] || i < len(events) && (e != events[i] || e != sortedEvents[i]) {
					t.Fatalf("%s: body %d differs on tick %d", name, i, at.Tick)
				}
			}
		}
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: %d touches together, and %d alone", name, len(got), len(want))
		}
		if allocs := testing.AllocsPerRun(3, func() {
			ctl.StepAllTouching(w, world.Moment{Tick: 300}, together, inputs, events, func(int, int, string) {})
			ctl.StepAll(w, world.Moment{Tick: 300}, sorted, nil, nil)
		}); allocs != 0 {
			t.Errorf("%s: %v allocations", name, allocs)
		}
	}
}
