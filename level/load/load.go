// Package load reads a level from a file of any format that Loikka knows:
// a Tiled map or world, an LDtk project, a scene of Godot or Unity, or a grid of characters.
// It goes by what the file holds, not by its name.
package load

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/godot"
	"github.com/loikka/loikka/level/ldtk"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/level/tiled"
	"github.com/loikka/loikka/level/unity"
)

// File reads the levels of a file. FILE#NAME picks one level of a project that holds
// several. The legend may be nil. Each level's Name is a path that reads it again,
// and its Files are those to watch for changes.
func File(path string, legend *level.Legend) ([]*level.Level, error) {
	return With(path, level.ReadOptions{Legend: legend})
}

// FS is like [File], for a file system such as an embed.FS.
func FS(fsys fs.FS, name string, legend *level.Legend) ([]*level.Level, error) {
	return With(name, level.ReadOptions{FS: fsys, Legend: legend})
}

// With is like [File], with more options.
func With(name string, opts level.ReadOptions) ([]*level.Level, error) {
	open := textfile.Read
	if opts.FS != nil {
		open = func(name string) ([]byte, error) { return textfile.ReadFS(opts.FS, name) }
	}
	data, err := open(name)
	pick := ""
	// A file's own name may hold a #, so that is tried first.
	if hash := strings.LastIndexByte(name, '#'); hash > 0 && err != nil && filepath.Ext(name[:hash]) != "" {
		name, pick = name[:hash], name[hash+1:]
		data, err = open(name)
	}
	if err != nil {
		return nil, err
	}
	format, err := formatOf(name, data)
	switch {
	case err != nil:
	case format == ldtkProject:
		return ldtk.ParseWith(name, data, pick, opts)
	case pick != "":
		err = fmt.Errorf("#%.60s picks a level of an LDtk project, and this file is not one", pick)
	case format == tiledMap:
		return one(tiled.ParseWith(name, data, opts))
	case format == tiledWorld:
		return one(tiled.ParseWorld(name, data, opts))
	case format == godotScene:
		return one(godot.Parse(name, data, opts))
	case format == unityScene:
		return one(unity.Parse(name, data, opts))
	default:
		return one(text.Parse(name, data, opts.Legend))
	}
	return nil, &textfile.Error{File: name, Err: err}
}

func one(lv *level.Level, err error) ([]*level.Level, error) {
	if err != nil {
		return nil, err
	}
	return []*level.Level{lv}, nil
}

// Legend returns the built-in legend of that name, or else reads the file at that path.
func Legend(nameOrPath string) (*level.Legend, error) {
	if slices.Contains(level.LegendNames(), nameOrPath) {
		return level.NamedLegend(nameOrPath)
	}
	data, err := textfile.Read(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`) {
		_, err = level.NamedLegend(nameOrPath)
		return nil, fmt.Errorf("%w, and no file has that name", err)
	}
	if err != nil {
		return nil, err
	}
	return level.ParseLegend(nameOrPath, data)
}
