package play

import (
	"fmt"

	"github.com/loikka/loikka/feel"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

type meaningInfo struct {
	Name    string       `json:"name"`
	Counted bool         `json:"counted"`
	Stands  bool         `json:"stands"`
	Color   string       `json:"color"`
	Sign    meaning.Sign `json:"sign"`
	Brush   string       `json:"brush"`
}

type namedValues struct {
	Name   string            `json:"name"`
	Params presettext.Values `json:"params"`
}

type description struct {
	Params   []presettext.ParamInfo `json:"params"`
	Presets  []namedValues          `json:"presets"`
	Curves   map[string][]point     `json:"curves"`
	Meanings []meaningInfo          `json:"meanings"`
}

func describe(none) (description, error) {
	d := description{Params: presettext.Parameters(), Curves: map[string][]point{}}
	for _, m := range meaning.All() {
		d.Meanings = append(d.Meanings, meaningInfo{m.Name, m.Form == meaning.Counted, m.Stands, fmt.Sprintf("#%08x", m.Look.Color), m.Look.Sign, m.Look.Brush})
	}
	for _, info := range d.Params {
		for i := 0; info.Key == "air.accel.curve" && i < len(info.Choices); i++ {
			shape, err := curveShape(platformer.Curve(info.Choices[i]))
			if err != nil {
				return d, err
			}
			d.Curves[info.Choices[i]] = shape
		}
	}
	for _, name := range platformer.PresetNames() {
		p, err := platformer.Preset(name)
		if err != nil {
			return d, err
		}
		d.Presets = append(d.Presets, namedValues{name, presettext.ValuesOf(p)})
	}
	return d, nil
}

// curveShape samples a curve by speeding a character up along it.
func curveShape(curve platformer.Curve) ([]point, error) {
	const ticks = 24
	p := platformer.Default()
	p.Air.Accel = platformer.Ramp{Time: float64(ticks) / float64(p.TickRate), Curve: curve}
	ctl, err := platformer.New(p)
	if err != nil {
		return nil, err
	}
	sky, err := world.New(world.Config{})
	if err != nil {
		return nil, err
	}
	s, shape := ctl.Spawn(geom.Vec{}), []point{{}}
	for tick := 1; tick <= ticks; tick++ {
		ctl.Step(sky, world.Moment{Tick: tick}, &s, platformer.Input{Right: true})
		shape = append(shape, pointOf(geom.V(float64(tick)/ticks, s.Velocity().X/p.Run.Speed)))
	}
	return shape, nil
}

type feelArgs struct {
	Params presettext.Values `json:"params"`
}

type setArgs struct {
	feelArgs
	Key   string `json:"key"`
	Value any    `json:"value"`
}

// setParam returns the parameters with one changed. A new tile keeps the feel, in the new units.
func setParam(args setArgs) (presettext.Values, error) {
	old, err := args.Params.Params()
	if err != nil {
		return nil, err
	}
	p := old
	if err := p.Set(args.Key, args.Value); err != nil {
		return nil, err
	}
	if p.Tile != old.Tile {
		p = old.Scaled(p.Tile)
	}
	_, err = platformer.New(p)
	return presettext.ValuesOf(p), err
}

func presetText(args feelArgs) (map[string]string, error) {
	p, err := args.Params.Params()
	return map[string]string{"toml": presettext.TOML(p), "go": presettext.Go(p)}, err
}

type figure struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
}

// figures is a feel's measurements, in tiles and seconds.
type figures struct {
	Figures []figure  `json:"figures"`
	Arcs    [][]point `json:"arcs"`
	Speeds  []point   `json:"speeds"` // from rest to top speed, and back
}

func measure(args feelArgs) (figures, error) {
	p, err := args.Params.Params()
	if err != nil {
		return figures{}, err
	}
	ctl, err := platformer.New(p)
	if err != nil {
		return figures{}, err
	}
	r := feel.Measure(ctl)
	tiles := func(name string, length float64) figure { return figure{name, length / r.Tile, "tiles"} }
	seconds := func(name string, ticks int) figure { return figure{name, float64(ticks) / float64(r.TickRate), "s"} }
	f := figures{Figures: []figure{
		{"Top speed", r.Run.Speed / r.Tile, "tiles/s"},
		seconds("Reached in", r.Run.Start.Ticks),
		tiles("Stops in", r.Run.Stop.Distance),
		tiles("Tap jump", r.Tap.Height),
		tiles("Full jump", r.Jump.Height),
		seconds("To apex", r.Jump.ApexTicks),
		tiles("Running jump", r.Run.Jump.Distance),
		tiles("Widest gap", r.Gap),
		tiles("Highest ledge", r.Ledge),
	}}
	f.Arcs = [][]point{each(r.Run.Jump.Path, func(v geom.Vec) point { return pointOf(geom.V(v.X, -v.Y).Scale(1 / r.Tile)) })}
	for i, speed := range append(r.Run.Start.Speeds, r.Run.Stop.Speeds...) {
		f.Speeds = append(f.Speeds, pointOf(geom.V(float64(i)/float64(r.TickRate), speed/r.Tile)))
	}
	return f, nil
}
