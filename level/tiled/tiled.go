// Package tiled reads the maps and worlds of the Tiled editor, as XML or JSON, of any version.
//
// It takes every encoding and compression, infinite maps, external tilesets and
// templates in either format, groups, offsets, flips, the collision shapes of
// tiles, and objects of every shape. Images are never opened. Maps that are not
// orthogonal are refused.
//
// What is solid, and what else everything means, is told by names, classes and
// properties, or by a legend. Where that is unclear, the error lists the lines
// of legend to choose from. Most programs need only package level/load.
package tiled

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/source"
)

// Parse reads a map. name is its path in files, where its tilesets and templates are
// looked for; nil stands for the operating system's files. The legend may be nil.
func Parse(name string, data []byte, files fs.FS, legend *level.Legend) (*level.Level, error) {
	return ParseWith(name, data, level.ReadOptions{FS: files, Legend: legend})
}

// ParseWith is [Parse] with more options.
func ParseWith(name string, data []byte, opts level.ReadOptions) (*level.Level, error) {
	r := newReader(opts.FS)
	s, err := r.read(name, data)
	if err != nil {
		return nil, err
	}
	s.Others = sync.OnceValue(func() []*classify.Map { return r.others(name) })
	lv, err := s.Level(opts, &classify.Budget{})
	if err != nil {
		return nil, err
	}
	lv.Files = r.files.Opened
	return lv, nil
}

// others returns a few small maps that lie beside one, and have layers of the same names.
func (r *reader) others(name string) (maps []*classify.Map) {
	const mostTried, mostCells = 16, 1 << 20
	names := r.files.Nearest(name, path.Ext(name))
	for _, other := range names[:min(len(names), mostTried)] {
		if filepath.Base(other) == filepath.Base(name) || len(maps) == mostOthers {
			continue
		}
		reader := newReader(r.files.FS)
		data, err := reader.files.Bytes(other)
		if err != nil || len(data) > 8*mostCells {
			continue
		}
		m, err := reader.read(other, data)
		if err == nil && reader.cells <= mostCells && sameLayers(m, r.result) {
			maps = append(maps, m)
		}
	}
	return maps
}

// mostOthers is how many other maps are asked what the layers of one are.
const mostOthers = 4

func sameLayers(a, b *classify.Map) bool {
	return slices.EqualFunc(a.Layers, b.Layers, func(a, b *classify.Layer) bool { return a.Path == b.Path })
}

// reader reads one map, or those of a world. Its methods record the first fault and go on with zero values.
type reader struct {
	source.Faults
	files     source.Files
	entries   int // elements, attributes and corners so far
	cells     int
	objects   int
	described int // tiles
	unpacker  unpacker

	types     types
	result    *classify.Map
	sets      tilesets
	setFiles  map[string]*tileset
	templates map[string]*template // nil while one is being read
	nesting   int                  // of the templates being read
}

func newReader(files fs.FS) *reader {
	return &reader{files: source.Files{FS: files}, setFiles: map[string]*tileset{}, templates: map[string]*template{}}
}

func (r *reader) read(name string, data []byte) (*classify.Map, error) {
	file, err := r.files.Add(name, data)
	if err != nil {
		return nil, err
	}
	return r.readFile(file)
}

func (r *reader) readFile(file *source.File) (*classify.Map, error) {
	root, err := r.parse(file, "map")
	if err != nil {
		return nil, err
	}
	if r.result == nil { // the maps of a world share a project
		if err := r.readProject(file.Name); err != nil {
			return nil, fmt.Errorf("%s: its Tiled project cannot be read: %w", file.Name, err)
		}
	}
	r.readMap(root)
	return r.result, r.Err
}

// open reads a tileset or a template.
func (r *reader) open(name, want string) (*node, error) {
	file, err := r.files.Open(name)
	if err != nil {
		return nil, err
	}
	return r.parse(file, want)
}

// parse reads a file of either format, and checks what it is.
func (r *reader) parse(file *source.File, want string) (root *node, err error) {
	switch text := strings.TrimSpace(file.Text); {
	case text == "":
		err = file.At(0).Errorf("the file is empty")
	case text[0] == '{':
		root, err = r.parseJSON(file)
	case text[0] == '<':
		root, err = r.parseXML(file)
	default:
		err = file.At(0).Errorf("this is neither XML nor JSON: it starts with %.12q", text)
	}
	switch {
	case err != nil:
		return nil, err
	case root.tag == want:
		return root, nil
	case root.tag == "map" || root.tag == "tileset" || root.tag == "template" || root.tag == "world":
		return nil, root.at.Errorf("this is a Tiled %s, not a %s", root.tag, want)
	}
	return nil, root.at.Errorf("this is not a Tiled %s", want)
}
