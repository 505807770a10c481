// Package godot reads the scenes of Godot 4, as the editor saves them in text.
//
// It takes tile maps with their physics polygons, bodies and areas, instanced and
// inherited scenes, and platforms that an animation moves in a plain loop. The project
// is the nearest folder above the scene with a project.godot. Scripts and images are
// never opened. Scenes of Godot 3, and binary ones, are refused.
//
// The colliders say what is solid. What else something is, is told by the names of its
// node, scene, script, groups and collision layers, or by a legend. Most programs need
// only package level/load.
package godot

import (
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/scene"
)

// usualTile is the width and height of a tile in a tile set that states none, in pixels.
const usualTile = 16

// Parse reads a scene. name is its path, from which its project is looked for.
func Parse(name string, data []byte, opts level.ReadOptions) (*level.Level, error) {
	r := &reader{Scene: scene.New(name, opts.FS, usualTile), documents: map[string]*document{}, tileSets: map[*section]*tileSet{}}
	if err := refuseBinary(name, data); err != nil {
		return nil, err
	}
	file, err := r.Files.Add(name, data)
	if err != nil {
		return nil, err
	}
	doc := r.parse(file)
	r.checkHeader(doc, "gd_scene")
	r.documents[r.Files.Join(name, ".")] = doc
	r.openProject(name)
	if root := r.instantiate(doc, nil, file.At(0)); r.Err == nil {
		r.paintScenes(root)
		r.animate(root)
		r.report(root, nil)
	}
	return r.Level(opts)
}

// reader reads one scene. Its methods record the first fault and go on with zero values.
type reader struct {
	*scene.Scene
	project    string // its folder; empty if there is none
	layerNames [32]string
	documents  map[string]*document // by file name
	uids       map[string]string    // file names; nil until one is needed
	tileSets   map[*section]*tileSet

	opening []*document // the scenes that are being instanced, the outermost first

	entries, visits, nodes int // so far
}
