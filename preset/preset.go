// Package preset reads and writes preset files: a character's parameters in TOML.
//
//	version = 1
//	base = "celeste"
//
//	[jump]
//	air_jumps = 1
//
// A key that a file leaves out comes from the built-in preset that base names, or
// from the default, scaled to the file's tile. The base "none" is the default
// without its surfaces.
package preset

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/platformer"
)

// Load returns the built-in preset of that name, or else reads the file at that path.
func Load(nameOrPath string) (platformer.Params, error) {
	p, unknown := platformer.Preset(nameOrPath)
	if unknown == nil {
		return p, nil
	}
	data, err := textfile.Read(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`) {
		return p, fmt.Errorf("%w, and no file has that name", unknown)
	}
	if err != nil {
		return p, err
	}
	return Parse(nameOrPath, data)
}

// Marshal returns a preset file that states every parameter of p.
func Marshal(p platformer.Params) []byte { return []byte(presettext.TOML(p)) }

// Parse reads and checks a preset file. name is for messages.
func Parse(name string, data []byte) (platformer.Params, error) {
	entries, err := parseEntries(name, textfile.Decode(data))
	if err != nil {
		return platformer.Params{}, err
	}
	if len(entries) == 0 {
		return platformer.Params{}, textfile.Errorf(name, 1, "the file holds no parameters")
	}
	// These three say how the others are read.
	rank := func(e entry) int { return -slices.Index([]string{"tile", "base", "version"}, e.key) }
	slices.SortStableFunc(entries, func(a, b entry) int { return rank(a) - rank(b) })

	p := platformer.Default()
	for _, e := range entries {
		if err := apply(&p, e); err != nil {
			return platformer.Params{}, &textfile.Error{File: name, Line: e.line, Err: err}
		}
	}
	if _, err := platformer.New(p); err != nil {
		return platformer.Params{}, &textfile.Error{File: name, Line: lineOf(err, entries), Err: err}
	}
	return p, nil
}

func apply(p *platformer.Params, e entry) (err error) {
	switch {
	case e.key == "version":
		if fmt.Sprint(e.value) != fmt.Sprint(presettext.Version) {
			return fmt.Errorf("the preset has version %.20v; this Loikka reads up to %d", fmt.Sprint(e.value), presettext.Version)
		}
	case e.key == "base" && e.value == "none":
		p.Surfaces = nil
	case e.key == "base":
		*p, err = platformer.Preset(strings.ToLower(fmt.Sprint(e.value)))
	case e.key == "tile":
		probe := *p
		if err = probe.Set(e.key, e.value); err == nil {
			*p = p.Scaled(probe.Tile)
		}
	default:
		if err = p.Set(e.key, e.value); err != nil {
			for _, special := range []string{"version", "base"} {
				if words.Resembles(e.key, special) {
					return fmt.Errorf("%s: no such key; the nearest is %q", e.key, special)
				}
			}
		}
	}
	return err
}

// lineOf finds the line of the parameter that an error is about, or else of the last in its group.
func lineOf(err error, entries []entry) (line int) {
	if bad, ok := errors.AsType[*platformer.ParamError](err); ok {
		group, _, _ := strings.Cut(bad.Key, ".")
		for _, e := range entries {
			if e.key == bad.Key {
				return e.line
			}
			if strings.HasPrefix(e.key, group+".") || strings.Contains(err.Error(), e.key) {
				line = e.line
			}
		}
	}
	return line
}
