//go:build wasip1

// Command fly is the flight page's WebAssembly module. web/fly/sim.ts is its other half.
//
// What is asked once comes back as JSON. A frame and its scene cross as arrays
// of numbers, whose layout the JSON gives.
package main

import (
	"encoding/json"
	"unsafe"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/app/fly/city"
)

// A module has one page, and so one of each of these.
var (
	game    *fly.Game
	reply   []byte
	frame   fly.Frame
	scene   fly.Scene
	in, out = wireTo(&frame), wireTo(&scene)
)

func main() {}

type preset struct {
	Name   string
	Model  flight.Model
	Values map[string]float64
}

// open builds a city, and returns the length of a reply that describes it and all else that is fixed.
//
//go:wasmexport open
func open(seed uint32) int32 {
	town := city.New(uint64(seed))
	game = must(fly.New(town, flight.Default()))
	var presets []preset
	for _, name := range flight.PresetNames() {
		p, values := must(flight.Preset(name)), map[string]float64{}
		for _, info := range flight.Describe() {
			values[info.Key], _ = p.Get(info.Key)
		}
		presets = append(presets, preset{name, p.Model, values})
	}
	reply = must(json.Marshal(map[string]any{
		"City": town, "Plan": map[string]int{"Side": city.Side, "Pitch": city.Pitch, "Street": city.Street},
		"Presets": presets, "Parameters": flight.Describe(), "Frame": in.layout(), "Scene": out.layout(),
	}))
	return int32(len(reply))
}

//go:wasmexport reply
func replyAddress() unsafe.Pointer { return unsafe.Pointer(&reply[0]) }

// choose takes up a preset, by its place in the list.
//
//go:wasmexport choose
func choose(index int32) bool {
	return game.Tune(must(flight.Preset(flight.PresetNames()[index]))) == nil
}

// set changes a parameter, by its place in the list, and reports whether the value was allowed.
//
//go:wasmexport set
func set(index int32, value float64) bool {
	p := game.Params()
	return p.Set(flight.Describe()[index].Key, value) == nil && game.Tune(p) == nil
}

//go:wasmexport restart
func restart() { game.Restart() }

//go:wasmexport advance
func advance() {
	in.read()
	scene = *game.Advance(&frame)
	out.write()
}

// must is for what only a fault in this program can cause.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
