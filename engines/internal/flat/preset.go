package flat

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/platformer"
)

// Preset is a feel: the parameters of a character.
type Preset struct {
	params *platformer.Params // replaced, and never changed, so that the pointer names the values
}

// PresetNames returns the names of the built-in presets, one to a line.
func PresetNames() string { return strings.Join(platformer.PresetNames(), "\n") }

// PresetNew returns a built-in preset, in its own units.
func PresetNew(name string) (*Preset, error) {
	p, err := platformer.Preset(name)
	return &Preset{&p}, err
}

// PresetSet changes a parameter by its key, such as "jump.height", to the text of a number, a flag or a choice.
// Bodies and games that were made before keep their feel.
func PresetSet(preset *Preset, key, value string) error { return preset.set(key, value) }

// PresetSetNumber changes a parameter that is a number.
func PresetSetNumber(preset *Preset, key string, value float64) error { return preset.set(key, value) }

func (p *Preset) set(key string, value any) error {
	changed := *p.params
	if err := changed.Set(key, value); err != nil {
		return err
	}
	p.params = &changed
	return nil
}

// PresetGet returns a parameter as text.
func PresetGet(preset *Preset, key string) (string, error) {
	value, err := preset.get(key)
	return fmt.Sprint(value), err
}

// PresetNumber returns a parameter that is a number.
func PresetNumber(preset *Preset, key string) (float64, error) {
	value, err := preset.get(key)
	switch number := value.(type) {
	case float64:
		return number, nil
	case int:
		return float64(number), nil
	case nil:
		return 0, err
	}
	return 0, fmt.Errorf("%s: it is %v, which is no number", key, value)
}

func (p *Preset) get(key string) (any, error) {
	value, ok := p.params.Get(key)
	if !ok {
		return nil, fmt.Errorf("%.60q: no such key", key)
	}
	return value, nil
}

// PresetScale puts a preset into the units of tiles of that height. Worlds and games do that by themselves.
func PresetScale(preset *Preset, tile float64) error {
	if err := new(*preset).set("tile", tile); err != nil {
		return err
	}
	preset.params = new(preset.params.Scaled(tile))
	return nil
}

// PresetClearSurfaces removes a preset's surfaces, as the base "none" of a preset file does.
func PresetClearSurfaces(preset *Preset) {
	preset.params = new(*preset.params)
	preset.params.Surfaces = nil
}

// PresetValues returns every key of a preset with its value, as an object in JSON.
func PresetValues(preset *Preset) (string, error) { return inJSON(presettext.ValuesOf(*preset.params)) }

// Parameters describes each key, as an array in JSON of its key, unit, min, max, choices and help. If scales is true,
// its min and max are in tiles, and if whole is, it takes only whole numbers.
func Parameters() (string, error) { return inJSON(presettext.Parameters()) }

func inJSON(value any) (string, error) {
	data, err := json.Marshal(value)
	return string(data), err
}
