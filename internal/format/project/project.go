// Package project reads loikka.toml, which names a game's levels, legend, preset and demands.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/preset"
)

// FileName is the name of a project's file.
const FileName = "loikka.toml"

const (
	version = 1
	maxSize = 256 << 10 // keeps the parser's work and depth small
)

var (
	projectKeys = []string{"levels", "legend", "preset", "world", "demands"}
	demandKeys  = []string{"slack", "collect", "no_traps", "budget"}

	errPreset = errors.New("this is a preset, not a project's file")
)

// Project is what a project's file says. Its paths work from the working folder.
type Project struct {
	File    string
	Legend  string // a built-in name, a path, or empty
	Preset  string // likewise
	World   bool   // the levels of an LDtk project are the rooms of one
	Demands Demands

	patterns []string // of the levels, from the file's folder
}

// Demands is what each level must offer, beyond a route.
type Demands struct {
	Slack   int  `toml:"slack"`
	Collect bool `toml:"collect"`
	NoTraps bool `toml:"no_traps"`
	Budget  int  `toml:"budget"`
}

// Find returns the project of the nearest file in a folder or above it, or nil if there is none.
// It passes over a preset that has that file's name.
func Find(dir string) (*Project, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for {
		file := filepath.Join(dir, FileName)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			if p, err := Load(file); !errors.Is(err, errPreset) {
				return p, err
			}
		}
		if filepath.Dir(absolute) == absolute {
			return nil, nil
		}
		dir, absolute = filepath.Join(dir, ".."), filepath.Dir(absolute)
	}
}

// Load reads a project's file.
func Load(file string) (*Project, error) {
	data, err := textfile.Read(file)
	if err != nil {
		return nil, err
	}
	if len(data) > maxSize {
		return nil, textfile.Errorf(file, 0, "the file is larger than a project's limit of %d KiB", maxSize>>10)
	}
	if _, err := preset.Parse(file, data); err == nil {
		return nil, &textfile.Error{File: file, Err: errPreset}
	}
	var content struct {
		Version int     `toml:"version"`
		Levels  any     `toml:"levels"`
		Legend  string  `toml:"legend"`
		Preset  string  `toml:"preset"`
		World   bool    `toml:"world"`
		Demands Demands `toml:"demands"`
	}
	text := strings.ReplaceAll(textfile.Decode(data), "\u00a0", " ") // as copied from a web page
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&content)
	switch {
	case content.Version > version:
		return nil, textfile.Errorf(file, 0, "the project has version %d; this Loikka reads up to %d", content.Version, version)
	case err != nil:
		return nil, explain(file, err)
	case content.Demands.Slack < 0 || content.Demands.Budget < 0:
		return nil, textfile.Errorf(file, 0, "demands: neither slack nor budget can be below 0")
	}
	p := &Project{File: file, World: content.World, Demands: content.Demands}
	if p.Legend, err = p.nameOrPath("legend", content.Legend, level.LegendNames()); err != nil {
		return nil, err
	}
	if p.Preset, err = p.nameOrPath("preset", content.Preset, platformer.PresetNames()); err != nil {
		return nil, err
	}
	p.patterns, err = texts(content.Levels)
	if err != nil {
		return nil, textfile.Errorf(file, 0, "levels: %w", err)
	}
	return p, nil
}

// explain gives an error of the parser its place, and plain words.
func explain(file string, err error) error {
	place, located := errors.AsType[*toml.DecodeError](err)
	unknown, hasUnknown := errors.AsType[*toml.StrictMissingError](err)
	switch {
	case hasUnknown:
		place, located = &unknown.Errors[0], true
		key, choices := place.Key(), projectKeys
		if len(key) > 1 && strings.EqualFold(key[0], "demands") {
			key, choices = key[1:], demandKeys
		}
		err = words.Unknown("key", key[0], choices)
	case located && strings.Contains(err.Error(), "struct field"):
		err = fmt.Errorf("%s cannot have a value of this type", strings.Join(place.Key(), "."))
	}
	bad := &textfile.Error{File: file, Err: errors.New(strings.TrimPrefix(err.Error(), "toml: "))}
	if located {
		bad.Line, bad.Column = place.Position()
	}
	return bad
}

// texts reads a list of texts, or a single one.
func texts(value any) (list []string, err error) {
	items, isList := value.([]any)
	if !isList && value != nil {
		items = []any{value}
	}
	for _, item := range items {
		text, _ := item.(string)
		if text == "" {
			return nil, fmt.Errorf(`%.40q is no path; write them as in ["levels/*.tmx"]`, fmt.Sprint(item))
		}
		list = append(list, text)
	}
	return list, nil
}

// nameOrPath returns a built-in name as it is, and a path from the working folder. A bare word that is neither is a slip.
func (p *Project) nameOrPath(key, value string, builtIn []string) (string, error) {
	if value == "" || slices.Contains(builtIn, value) {
		return value, nil
	}
	if _, err := os.Stat(p.path(value)); errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(value, `./\`) {
		return "", textfile.Errorf(p.File, 0, "%w, and no file has that name", words.Unknown(key, value, builtIn))
	}
	return p.path(value), nil
}

// path turns a path that the file holds, with either kind of slash, into one from the working folder.
func (p *Project) path(written string) string {
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(p.File), path)
}
