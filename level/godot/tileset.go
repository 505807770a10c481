package godot

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/world"
)

// This file reads tile sets.

// tileID is what a cell holds.
type tileID struct{ source, col, row, alternative uint16 }

// The flips in an alternative's number.
const (
	flipH     = 1 << 12
	flipV     = 1 << 13
	transpose = 1 << 14
	flips     = flipH | flipV | transpose
)

type tileSet struct {
	*section
	size    geom.Vec
	physics []uint32 // the collision layers of each physics layer
	data    []string // the names of the layers of custom data
	sources map[uint16]*tileSource
}

type tileSource struct {
	scenes  bool
	entries properties
	tiles   map[string]bool // those that there are, as in "3:1/0"
}

func (r *reader) tileSetOf(n *node) *tileSet {
	_, s := r.resource(n.get("tile_set"))
	if s == nil || r.tileSets[s] != nil {
		return r.tileSets[s]
	}
	set := &tileSet{section: s, size: r.vector(s.properties["tile_size"], geom.V(usualTile, usualTile)), sources: map[uint16]*tileSource{}}
	r.tileSets[s] = set
	if shape := s.properties["tile_shape"]; r.number(shape, 0) != 0 {
		r.Fail(shape.at(), "the tile set is %s, and Loikka reads only square tiles", cmp.Or(map[string]string{"1": "isometric", "2": "half-offset"}[shape.text], "hexagonal"))
	}
	if min(set.size.X, set.size.Y) < 1 {
		r.Fail(s.at, "a tile cannot be %g×%g", set.size.X, set.size.Y)
	}
	const most = 32
	for i := range most {
		if layers := s.properties[fmt.Sprintf("physics_layer_%d/collision_layer", i)]; layers.isSet() {
			set.physics = append(set.physics, r.layers(layers))
		}
		set.data = append(set.data, s.properties[fmt.Sprintf("custom_data_layer_%d/name", i)].String())
	}
	return set
}

// sourceOf returns a source of a tile set. One that is gone has no tiles.
func (r *reader) sourceOf(set *tileSet, id uint16) *tileSource {
	if known := set.sources[id]; known != nil {
		return known
	}
	from := &tileSource{tiles: map[string]bool{}}
	set.sources[id] = from
	kind, s := r.resource(set.properties["sources/"+strconv.Itoa(int(id))])
	if s == nil {
		return from
	}
	from.scenes, from.entries = kind == "TileSetScenesCollectionSource", s.properties
	r.visits += len(s.properties)
	r.Within(s.at, r.visits, maxVisits, tooManyVisits)
	for key := range s.properties {
		place, rest, _ := strings.Cut(key, "/")
		alternative, _, _ := strings.Cut(rest, "/")
		from.tiles[place+"/"+alternative], from.tiles[place+"/0"] = true, true
	}
	return from
}

func (id tileID) key() string { return fmt.Sprintf("%d:%d/%d", id.col, id.row, id.alternative&^flips) }

// tileOf returns a tile with its polygons on one physics layer. body is that of its tile map.
func (r *reader) tileOf(set *tileSet, id tileID, physics int, body classify.Body) *classify.Tile {
	const idsInRow = 1000
	entries, key := r.sourceOf(set, id.source).entries, id.key()
	t := &classify.Tile{Set: "source" + strconv.Itoa(int(id.source)), ID: int(id.row)*idsInRow + int(id.col), Body: body}
	t.Body.Is = ""
	for i, name := range set.data {
		v := entries[key+"/custom_data_"+strconv.Itoa(i)]
		if name == "" || !v.isSet() {
			continue
		}
		t.Add(classify.Property{Name: name, Text: v.String()})
		if v.String() != v.text && v.String() != "" {
			t.Classes = append(t.Classes, classify.Short(v.String()))
		}
	}
	if physics >= len(set.physics) {
		return t
	}
	prefix := fmt.Sprintf("%s/physics_layer_%d/", key, physics)
	for i, gaps := 0, 0; gaps < 8; i++ {
		polygon := prefix + "polygon_" + strconv.Itoa(i)
		shape := scene.Polygon(r.points(entries[polygon+"/points"]))
		if shape == (world.Shape{}) {
			gaps++ // an empty polygon is not saved
			continue
		}
		is := level.Solid
		if r.flag(entries[polygon+"/one_way"], false) {
			is = level.OneWay
		}
		scene.AddCollider(t, is, shape.Map(func(p geom.Vec) geom.Vec { return id.inCell(p, set.size) }))
	}
	if t.Body.Is != "" {
		t.Body.Layers, t.Classes = set.physics[physics], append(t.Classes, r.namesOf(set.physics[physics])...)
	}
	if r.vector(entries[prefix+"linear_velocity"], geom.Vec{}) != (geom.Vec{}) {
		t.Body.Unread = "they are conveyors"
	}
	return t
}

// inCell returns a corner of a tile's polygon under the cell's flips, in shares of the cell.
func (id tileID) inCell(p, size geom.Vec) geom.Vec {
	if id.alternative&transpose != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if id.alternative&flipH != 0 {
		p.X = -p.X
	}
	if id.alternative&flipV != 0 {
		p.Y = -p.Y
	}
	return geom.V(p.X/size.X+0.5, p.Y/size.Y+0.5)
}
