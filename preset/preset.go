// Package preset reads and writes preset files: a character's or a flyer's parameters in TOML.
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
	return load(nameOrPath, platformer.Preset, Parse)
}

func load[P any](nameOrPath string, builtIn func(string) (P, error), parse func(string, []byte) (P, error)) (P, error) {
	p, unknown := builtIn(nameOrPath)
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
	return parse(nameOrPath, data)
}

// Marshal returns a preset file that states every parameter of p.
func Marshal(p platformer.Params) []byte { return []byte(presettext.TOML(p)) }

// Parse reads and checks a preset file. name is for messages.
func Parse(name string, data []byte) (platformer.Params, error) {
	p := platformer.Default()
	entries, err := applyEntries(name, data, func(e entry) error { return apply(&p, e) })
	if err != nil {
		return platformer.Params{}, err
	}
	if _, err := platformer.New(p); err != nil {
		return platformer.Params{}, &textfile.Error{File: name, Line: lineOf(err, entries), Err: err}
	}
	return p, nil
}

// applyEntries reads a file, checks its version, and applies its other entries.
func applyEntries(name string, data []byte, apply func(entry) error) ([]entry, error) {
	entries, err := parseEntries(name, textfile.Decode(data))
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, textfile.Errorf(name, 1, "the file holds no parameters")
	}
	// These three say how the others are read.
	rank := func(e entry) int { return -slices.Index([]string{"tile", "base", "version"}, e.key) }
	slices.SortStableFunc(entries, func(a, b entry) int { return rank(a) - rank(b) })
	for _, e := range entries {
		if e.key != "version" {
			err = apply(e)
		} else if fmt.Sprint(e.value) != fmt.Sprint(presettext.Version) {
			err = fmt.Errorf("the preset has version %.20v; this Loikka reads up to %d", fmt.Sprint(e.value), presettext.Version)
		}
		if err == nil {
			continue
		}
		for _, special := range []string{"version", "base"} {
			if e.key != special && words.Resembles(e.key, special) {
				err = fmt.Errorf("%s: no such key; the nearest is %q", e.key, special)
			}
		}
		return nil, &textfile.Error{File: name, Line: e.line, Err: err}
	}
	return entries, nil
}

func apply(p *platformer.Params, e entry) (err error) {
	switch {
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
		err = p.Set(e.key, e.value)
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
