//go:build !wasm

//flat:only native

package flat

import (
	"fmt"

	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/preset"
)

// PresetParse reads a preset file, as the playground saves it. name is for messages.
func PresetParse(name string, data []byte) (*Preset, error) {
	p, err := preset.Parse(name, data)
	return &Preset{&p}, err
}

// LevelRead reads a level from a file of any format that the command reads. FILE#NAME picks one of a project's.
// legend is the text of a legend, such as "use mario", or empty.
func LevelRead(path, legend string) (*Level, error) {
	rules, err := parseLegend(legend)
	if err != nil {
		return nil, err
	}
	levels, err := load.File(path, rules)
	if err != nil {
		return nil, err
	}
	if len(levels) != 1 {
		return nil, fmt.Errorf("%s holds %d levels; pick one, as in %s", path, len(levels), levels[0].Name)
	}
	return &Level{level: levels[0]}, nil
}
