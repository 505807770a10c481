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
