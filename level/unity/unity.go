// Package unity reads the scenes and prefabs of Unity, as the editor saves them in text.
//
// It takes tilemaps with their colliders, the other 2D colliders, triggers, platform
// effectors, the layer collision matrix, waypoints, and nested prefabs with their overrides. The
// project is the nearest folder above the scene that holds Assets. Scripts are never
// opened, and images only where the outline of a tile is not saved. Binary scenes are refused.
//
// The colliders say what is solid. What else something is, is told by the names of its
// object, prefab, scripts, tag and layer, or by a legend. Lengths are Unity's units, with
// y turned to point down. Most programs need only package level/load.
package unity

import (
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/scene"
)

// Parse reads a scene. name is its path, from which its project is looked for.
func Parse(name string, data []byte, opts level.ReadOptions) (*level.Level, error) {
	r := &reader{Scene: scene.New(name, opts.FS, 1), assets: map[string]*asset{}, textures: map[string]*texture{}}
	file, err := r.Files.Add(name, data)
	if err != nil {
		return nil, err
	}
	top := r.split(file)
	r.assets[r.Files.Join(name, ".")] = top
	r.openProject(name)
	if all := r.expand(top); r.Err == nil {
		r.reportAll(all.objects)
	}
	return r.Level(opts)
}

// reader reads one scene. Its methods record the first fault and go on with zero values.
type reader struct {
	*scene.Scene
	project    string // its folder; empty if there is none
	layerNames []string
	matrix     []uint32 // by layer: those that it collides with

	guids     map[string]string // file names
	unindexed []string          // folders that have not been looked through for those
	assets    map[string]*asset // by file name
	textures  map[string]*texture
	opening   []*asset // the prefabs that are being instanced, the outermost first

	values, objects, instances, pixels, steps int // so far
}
