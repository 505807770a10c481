package presettext

import (
	"maps"
	"slices"

	"github.com/loikka/loikka/platformer"
)

// Values is parameters by their keys, as JSON holds them.
type Values map[string]any

// ValuesOf returns every parameter of p.
func ValuesOf(p platformer.Params) Values { return maps.Collect(p.All()) }

// Params returns the parameters. A key that is missing, because it is newer than
// the values, has its default; so a new key's default must change nothing.
func (v Values) Params() (platformer.Params, error) {
	p := platformer.Default()
	if err := p.Set("tile", v["tile"]); err != nil {
		return p, err
	}
	p = platformer.Default().Scaled(p.Tile)
	p.Surfaces = nil
	for _, key := range slices.Sorted(maps.Keys(v)) {
		if err := p.Set(key, v[key]); err != nil {
			return p, err
		}
	}
	return p, nil
}

// ParamInfo is a [platformer.Info] as JSON holds it, for the page's sliders and an engine's inspector.
type ParamInfo struct {
	Key     string   `json:"key"`
	Unit    string   `json:"unit"`
	Scales  bool     `json:"scales"`
	Whole   bool     `json:"whole"`
	Min     float64  `json:"min"`
	Max     float64  `json:"max"`
	Choices []string `json:"choices"`
	Help    string   `json:"help"`
}

// Parameters describes every key.
func Parameters() (all []ParamInfo) {
	usual := platformer.Default()
	for _, info := range platformer.Describe() {
		value, _ := usual.Get(info.Key)
		_, whole := value.(int)
		all = append(all, ParamInfo{info.Key, info.Unit, info.Scales(), whole, info.Min, info.Max, append([]string{}, info.Choices...), info.Help})
	}
	return all
}
