package preset

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/loikka/loikka/flight"
)

// LoadFlight returns the built-in flyer of that name, or else reads the file at that path.
func LoadFlight(nameOrPath string) (flight.Params, error) {
	return load(nameOrPath, flight.Preset, ParseFlight)
}

// ParseFlight reads and checks a flyer's file, as the flight page saves it. name is for messages.
//
//	version = 1
//	base = "jackdaw"
//	mass = 0.18
//
// A key that it leaves out comes from the built-in flyer that base names, or from the default.
func ParseFlight(name string, data []byte) (flight.Params, error) {
	p := flight.Default()
	if _, err := applyEntries(name, data, func(e entry) error { return applyFlight(&p, e) }); err != nil {
		return flight.Params{}, err
	}
	return p, nil
}

func applyFlight(p *flight.Params, e entry) (err error) {
	if e.key == "base" {
		*p, err = flight.Preset(strings.ToLower(fmt.Sprint(e.value)))
		return err
	}
	if value, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(e.value)), 64); err == nil {
		return p.Set(e.key, value)
	}
	if _, known := p.Get(e.key); !known {
		return p.Set(e.key, 0) // which says what keys there are
	}
	return fmt.Errorf("%s: %.40q is not a number", e.key, fmt.Sprint(e.value))
}
