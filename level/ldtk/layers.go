package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/source"
)

const (
	// usualGrid is the cell of a level that has no layers.
	usualGrid = 16
	maxLayers = 1024
)

func (r *reader) readLayers(lv record) *classify.Map {
	s := &classify.Map{Size: geom.V(float64(r.whole(lv, "pxWid", 1, required)), float64(r.whole(lv, "pxHei", 1, required)))}
	s.Place, s.Background, s.FrontFirst = geom.V(r.number(lv, "worldX", 0), r.number(lv, "worldY", 0)), lv.text("__bgColor"), true
	r.level = lv.text("iid")
	r.each(lv, "fieldInstances", func(field record) {
		s.Fields = append(s.Fields, r.fieldOf(field, &classify.Layer{Cell: geom.V(usualGrid, usualGrid)}))
	})
	if !lv.get("layerInstances").IsArray() {
		r.Fail(lv.at, "level %q has no layerInstances, and names no file that holds them", lv.text("identifier"))
	}
	r.each(lv, "layerInstances", func(rec record) {
		l := r.readLayer(rec)
		s.Layers, s.Cell = append(s.Layers, l), cmp.Or(s.Cell, l.Cell)
		if l.Kind == classify.Values && rec.get("autoLayerTiles").Get("0").Exists() {
			s.Layers = slices.Insert(s.Layers, len(s.Layers)-1, r.pictureOf(rec, l))
		}
		r.Within(rec.at, len(s.Layers), maxLayers, "the level has more than %d layers")
	})
	if back := r.readBackground(lv); back != nil {
		s.Layers = append(s.Layers, back)
	}
	s.Cell = cmp.Or(s.Cell, geom.V(usualGrid, usualGrid))
	return s
}

// pictureOf returns the tiles that rules paint on an IntGrid.
func (r *reader) pictureOf(rec record, values *classify.Layer) *classify.Layer {
	l := *values
	l.Marks, l.Path, l.Defined, l.Generated, l.Paints = classify.Marks{}, values.Path+" tiles", nil, true, true
	r.addTiles(&l, rec, "autoLayerTiles")
	return &l
}

func (r *reader) readBackground(lv record) *classify.Layer {
	file, place := r.pathOf(lv, "bgRelPath"), lv.get("__bgPos")
	if file == "" || !place.IsObject() {
		return nil
	}
	at := func(path string) float64 { return r.numberOf(lv, "__bgPos", place.Get(path)) }
	crop := geom.R(at("cropRect.0"), at("cropRect.1"), at("cropRect.2"), at("cropRect.3"))
	sprite := &level.Sprite{Image: file, From: image.Rect(int(crop.Min.X), int(crop.Min.Y), int(crop.Max.X), int(crop.Max.Y))}
	box := geom.R(at("topLeftPx.0"), at("topLeftPx.1"), crop.Size().X*at("scale.0"), crop.Size().Y*at("scale.1"))
	return &classify.Layer{Path: "Background image", Kind: classify.Image, At: lv.at, Picture: &level.Tile{Sprite: sprite, Box: box}}
}

func (r *reader) readLayer(rec record) *classify.Layer {
	def := cmp.Or(r.defs.layers[rec.text("layerDefUid")], &layerDef{values: newTileset("")})
	grid := float64(r.whole(rec, "__gridSize", 1, required))
	l := &classify.Layer{
		Marks: classify.Marks{Name: rec.text("__identifier")}, Path: cmp.Or(rec.text("__identifier"), "*"), At: rec.at,
		Parallax: def.lag != geom.Vec{}, Lag: def.lag, Fade: 1 - r.number(rec, "__opacity", 1), Hidden: rec.get("visible").Type == gjson.False,
		Cell: geom.V(grid, grid), Offset: geom.V(r.number(rec, "__pxTotalOffsetX", 0), r.number(rec, "__pxTotalOffsetY", 0)),
	}
	switch kind := rec.text("__type"); kind {
	case "Entities":
		l.Kind = classify.Objects
		r.each(rec, "entityInstances", func(e record) { l.Objects = append(l.Objects, r.readEntity(e, l)) })
	case "IntGrid":
		l.Kind, l.Defined, l.Runs = classify.Values, def.order, r.readValues(rec)
		l.Tile = func(code uint32) (*classify.Tile, error) { return def.values.tile(int(code)), nil }
	case "Tiles":
		r.addTiles(l, rec, "gridTiles")
	case "AutoLayer":
		l.Generated = true
		r.addTiles(l, rec, "autoLayerTiles")
	default:
		r.Fail(rec.at, "layer %q has the unknown type %.40q", l.Name, kind)
	}
	return l
}

type runs = func(yield func(classify.Run) error) error

func (r *reader) readValues(rec record) runs {
	cols, rows := r.whole(rec, "__cWid", 1, required), r.whole(rec, "__cHei", 1, required)
	if cols > level.MaxCells/rows {
		r.Fail(rec.at, "a layer of %d×%d cells is too large; the limit is %d cells, as in 4096×4096", cols, rows, level.MaxCells)
	}
	csv := rec.get("intGridCsv")
	if csv.IsArray() {
		return func(yield func(classify.Run) error) error {
			all := classify.Rows{Width: cols, Height: rows, Yield: func(run classify.Run) error {
				if run.Code&classify.Flags != 0 {
					return fmt.Errorf("cell %d,%d holds %d, which is too large for a value", run.Col, run.Row, run.Code)
				}
				return yield(run)
			}}
			return all.AddList(source.Inside(csv))
		}
	}
	if !rec.get("intGrid").IsArray() {
		r.Fail(rec.at, "layer %q has no array intGridCsv", rec.text("__identifier"))
	}
	return r.sparse(rec, "intGrid", func(cell record) classify.Run { // old versions list the cells in use, and count values from 0
		index := r.whole(cell, "coordId", 0, required)
		return classify.Run{Col: index % cols, Row: index / cols, Len: 1, Code: uint32(r.whole(cell, "v", 0, required) + 1)}
	})
}

// addTiles makes l a layer of the tiles in a list.
func (r *reader) addTiles(l *classify.Layer, rec record, list string) {
	set, grid := cmp.Or(r.defs.tilesets[rec.text("__tilesetDefUid")], newTileset("")), l.Cell.X
	l.Kind, l.Tile = classify.Tiles, func(code uint32) (*classify.Tile, error) { return set.tile(int(code) - 1), nil }
	l.Runs = r.sparse(rec, list, func(tile record) classify.Run {
		id := 0
		if tile.get("t").Exists() || set.stride < 1 {
			id = r.whole(tile, "t", 0, required)
		} else {
			src := r.pair(tile, "src")
			id = min(max(int(src.Y/set.stride)*set.across+int(src.X/set.stride), 0), level.MaxCells)
		}
		px, flips := r.pair(tile, "px"), r.whole(tile, "f", 0, 0)
		code := uint32(id+1)&^classify.Flags | uint32(flips&1)*classify.FlipX | uint32(flips>>1&1)*classify.FlipY
		col, row := math.Round(px.X/grid), math.Round(px.Y/grid)
		return classify.Run{Col: int(col), Row: int(row), Len: 1, Code: code, Nudge: [2]int16{int16(px.X - col*grid), int16(px.Y - row*grid)}}
	})
}

// sparse reads a list with an object for each cell.
func (r *reader) sparse(rec record, name string, read func(record) classify.Run) runs {
	return func(yield func(classify.Run) error) (err error) {
		r.items(rec, name, func(item gjson.Result) {
			if run := read(r.record(rec.at.File, item, name)); r.Err == nil {
				r.Err = yield(run)
			}
		})
		return r.Err
	}
}

func (r *reader) readEntity(e record, l *classify.Layer) *classify.Object {
	def := r.defs.entities[e.text("defUid")]
	size, pivot, px := geom.V(r.number(e, "width", def.size.X), r.number(e, "height", def.size.Y)), def.pivot, r.pair(e, "px")
	if e.get("__pivot").Exists() {
		pivot = r.pair(e, "__pivot")
	}
	o := &classify.Object{ID: e.text("iid"), At: e.at, Anchor: px.Add(l.Offset), Point: size == geom.Vec{}}
	o.Classes = slices.Concat([]string{e.text("__identifier")}, def.tags)
	o.Transform = classify.FromBox(geom.Rect{Max: size}.Add(o.Anchor.Sub(geom.V(float64(pivot.X*size.X), float64(pivot.Y*size.Y)))))
	if sprite := r.spriteOf(e.get("__tile")); sprite != nil {
		o.Drawn = level.Tile{Sprite: sprite, Box: o.Transform.Apply(o.Shape).Bounds()}
	}
	cell := geom.V(math.Floor(px.X/l.Cell.X), math.Floor(px.Y/l.Cell.Y))
	if e.get("__grid").Exists() {
		cell = r.pair(e, "__grid")
	}
	r.each(e, "fieldInstances", func(field record) {
		p := r.readField(field, cell, l.Cell.X)
		p.Loops, o.Fields = def.loops[p.Name], append(o.Fields, r.fieldOf(field, l))
		o.Add(p)
		if strings.EqualFold(p.Name, "name") {
			o.Name = p.Text
		}
	})
	return o
}

// readField reads a field of an entity that is in the given cell.
func (r *reader) readField(field record, cell geom.Vec, grid float64) classify.Property {
	p := classify.Property{Name: field.text("__identifier")}
	var texts []string
	add := func(v gjson.Result) {
		switch {
		case !r.spend(field.at) || v.Type == gjson.Null:
		case v.Get("entityIid").Exists():
			p.Refs = append(p.Refs, v.Get("entityIid").String())
		case v.Get("cx").Exists():
			point := geom.V(r.numberOf(field, "cx", v.Get("cx")), r.numberOf(field, "cy", v.Get("cy")))
			p.Stops = append(p.Stops, point.Sub(cell).Scale(grid))
		case v.Type != gjson.JSON:
			texts = append(texts, v.String())
		}
	}
	if value := field.get("__value"); value.IsArray() {
		r.items(field, "__value", add)
	} else {
		add(value)
	}
	p.Text = strings.Join(texts, ",")
	return p
}
