package tiled

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/world"
)

const maxLayers = 4096

func (r *reader) readMap(n *node) {
	if orientation := cmp.Or(n.get("orientation"), "orthogonal"); !strings.EqualFold(strings.TrimSpace(orientation), "orthogonal") {
		r.Fail(n.at, "this map is %.40s; Loikka reads only orthogonal maps", orientation)
	}
	r.result = &classify.Map{Name: n.at.File.Name, Background: n.get("backgroundcolor")}
	r.addProperties(&r.result.Marks, n)
	r.result.Cell = geom.V(float64(r.whole(n, "tilewidth", 1, 0)), float64(r.whole(n, "tileheight", 1, 0)))
	var cols, rows int
	if !r.flag(n, "infinite", false) {
		cols, rows = r.whole(n, "width", 1, 0), r.whole(n, "height", 1, 0)
		if cols > level.MaxCells/rows {
			r.Fail(n.at, "a map of %d×%d cells is too large; the limit is %d cells, as in 4096×4096", cols, rows, level.MaxCells)
		}
		r.result.Size = geom.V(float64(cols)*r.result.Cell.X, float64(rows)*r.result.Cell.Y)
	}
	r.sets = r.readTilesets(n)
	r.readLayers(n, nil, cols, rows)
}

// readLayers reads the layers of the map, or of a group. cols and rows are the map's.
func (r *reader) readLayers(parent *node, group *classify.Layer, cols, rows int) {
	for _, n := range parent.children {
		if r.Err != nil || n.tag != "layer" && n.tag != "objectgroup" && n.tag != "imagelayer" && n.tag != "group" {
			continue
		}
		l := r.readLayer(n, group)
		switch n.tag {
		case "group":
			r.readLayers(n, l, cols, rows)
			continue
		case "layer":
			l.Kind, l.Tile, l.Runs = classify.Tiles, r.sets.forCells(r.result.Cell), r.readCells(n, cols, rows)
		case "imagelayer":
			l.Kind, l.Picture = classify.Image, r.readImageLayer(n, l.Offset)
		default:
			l.Kind = classify.Objects
			for object := range n.all("object") {
				if o := r.readObject(object, l.Offset); o != nil {
					l.Objects = append(l.Objects, o)
				}
			}
		}
		r.result.Layers = append(r.result.Layers, l)
		r.Within(n.at, len(r.result.Layers), maxLayers, "the map has more than %d layers")
	}
}

// readLayer reads what all layers have, and what their groups pass down.
func (r *reader) readLayer(n *node, group *classify.Layer) *classify.Layer {
	l := &classify.Layer{At: n.at, Cell: r.result.Cell, Offset: r.pair(n, "offsetx", "offsety", geom.Vec{}), Hidden: !r.flag(n, "visible", true)}
	l.Marks = r.readMarks(n, n.get("class"))
	l.Name = classify.Short(l.Name)
	if defaults := r.types.classes[n.get("class")]; defaults != nil {
		l.Marks = classify.Marks{Name: l.Name, Classes: l.Classes}
		r.addProperties(&l.Marks, defaults)
		r.addProperties(&l.Marks, n)
		slices.Reverse(l.Fields) // so that its own are found first
	}
	parallax, opacity := r.pair(n, "parallaxx", "parallaxy", geom.V(1, 1)), r.number(n, "opacity", 1)
	if group != nil {
		parallax, opacity = geom.V(parallax.X*(1-group.Lag.X), parallax.Y*(1-group.Lag.Y)), opacity*(1-group.Fade)
	}
	l.Path, l.Lag, l.Fade = cmp.Or(l.Name, "*"), geom.V(1, 1).Sub(parallax), 1-opacity
	l.Parallax = l.Lag != geom.Vec{}
	if group != nil {
		l.Parent, l.Path, l.Offset = &group.Marks, classify.Short(group.Path)+"/"+l.Path, l.Offset.Add(group.Offset)
		l.Hidden, l.Parallax = l.Hidden || group.Hidden, l.Parallax || group.Parallax
	}
	return l
}

func (r *reader) readImageLayer(n *node, offset geom.Vec) *level.Tile {
	path, size := r.imageOf(n)
	if path == "" {
		return nil
	}
	return &level.Tile{Sprite: &level.Sprite{Image: path}, Box: geom.Rect{Max: size}.Add(offset)}
}

// block is a rectangle of cells, still encoded.
type block struct {
	*node
	col, row, width, height int
}

func (r *reader) readCells(layer *node, cols, rows int) func(func(classify.Run) error) error {
	data := layer.child("data")
	var blocks []block
	for n := range data.all("chunk") {
		blocks = append(blocks, block{n, r.whole(n, "x", -world.MaxCoord, 0), r.whole(n, "y", -world.MaxCoord, 0), r.whole(n, "width", 1, 0), r.whole(n, "height", 1, 0)})
	}
	switch infinite := cols == 0; {
	case blocks != nil, infinite && (data == nil || strings.TrimSpace(data.text) == ""):
	case data == nil:
		r.Fail(layer.at, "layer %.80q has no data", layer.get("name"))
	default:
		blocks = []block{{data, r.whole(layer, "x", -world.MaxCoord, 0), r.whole(layer, "y", -world.MaxCoord, 0), r.whole(layer, "width", 1, cols), r.whole(layer, "height", 1, rows)}}
	}
	for _, b := range blocks {
		if b.width > (classify.MaxLayerCells-r.cells)/b.height {
			r.Fail(b.at, "the layers have more than %d cells in all, which is the limit", classify.MaxLayerCells)
			break
		}
		r.cells += b.width * b.height
	}
	encoding, compression := data.get("encoding"), data.get("compression")
	return func(yield func(classify.Run) error) error {
		for _, b := range blocks {
			rows := classify.Rows{Col: b.col, Row: b.row, Width: b.width, Height: b.height, Yield: yield}
			if err := r.unpacker.unpack(b.text, encoding, compression, &rows); err != nil {
				return b.at.Errorf("layer %.80q: %w", layer.get("name"), err)
			}
		}
		return nil
	}
}
