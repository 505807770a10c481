package ldtk

import (
	"image"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
)

// defs is what the levels need of the project's definitions, by uid.
type defs struct {
	layers   map[string]*layerDef
	entities map[string]entityDef
	tilesets map[string]*tileset
}

type layerDef struct {
	values *tileset
	order  []uint32
	lag    geom.Vec
}

type entityDef struct {
	size, pivot geom.Vec
	tags        []string
	loops       map[string]bool // the fields whose points lead back to the entity
}

// tileset is a tileset, or the values of an IntGrid.
type tileset struct {
	name    string
	size    float64
	across  int // tiles in a row, for versions that give no id with a tile
	stride  float64
	image   string
	padding float64
	tiles   map[int]*classify.Tile
}

func (s *tileset) tile(id int) *classify.Tile {
	if s.tiles[id] == nil {
		s.tiles[id] = &classify.Tile{Set: s.name, ID: id}
		if s.across > 0 {
			x, y := s.padding+float64(id%s.across)*s.stride, s.padding+float64(id/s.across)*s.stride
			s.tiles[id].Picture, s.tiles[id].PictureSize = s.picture(x, y, s.size, s.size), geom.V(s.size, s.size)
		}
	}
	return s.tiles[id]
}

func (s *tileset) picture(x, y, width, height float64) level.Frame {
	return level.Frame{Image: s.image, From: image.Rect(int(x), int(y), int(x+width), int(y+height))}
}

func newTileset(name string) *tileset { return &tileset{name: name, tiles: map[int]*classify.Tile{}} }

func (r *reader) readDefs(all record) {
	r.defs = defs{layers: map[string]*layerDef{}, entities: map[string]entityDef{}, tilesets: map[string]*tileset{}}
	r.each(all, "layers", func(def record) { r.defs.layers[def.text("uid")] = r.readLayerDef(def) })
	r.each(all, "tilesets", func(def record) { r.defs.tilesets[def.text("uid")] = r.readTileset(def) })
	r.each(all, "entities", func(def record) {
		e := entityDef{size: geom.V(r.number(def, "width", 0), r.number(def, "height", 0)), pivot: geom.V(r.number(def, "pivotX", 0), r.number(def, "pivotY", 0))}
		r.items(def, "tags", func(tag gjson.Result) {
			if len(e.tags) < classify.MaxClasses {
				e.tags = append(e.tags, tag.String())
			}
		})
		e.loops = map[string]bool{}
		r.each(def, "fieldDefs", func(field record) {
			e.loops[field.text("identifier")] = field.text("editorDisplayMode") == "PointPathLoop"
		})
		r.defs.entities[def.text("uid")] = e
	})
}

func (r *reader) readLayerDef(def record) *layerDef {
	l := &layerDef{values: newTileset(""), lag: geom.V(r.number(def, "parallaxFactorX", 0), r.number(def, "parallaxFactorY", 0))}
	groups := map[string]string{}
	r.each(def, "intGridValuesGroups", func(g record) { groups[g.text("uid")] = g.text("identifier") })
	r.each(def, "intGridValues", func(v record) {
		t := l.values.tile(r.whole(v, "value", 0, float64(len(l.order)+1))) // old versions count them
		t.Name, l.order = v.text("identifier"), append(l.order, uint32(t.ID))
		if group := groups[v.text("groupUid")]; group != "" {
			t.Classes = []string{group}
		}
	})
	return l
}

// readTileset takes a tile's enum tags for its classes, and its custom data for its properties.
func (r *reader) readTileset(def record) *tileset {
	set := newTileset(def.text("identifier"))
	set.size, set.padding, set.image = r.number(def, "tileGridSize", 0), r.number(def, "padding", 0), r.pathOf(def, "relPath")
	set.stride = set.size + r.number(def, "spacing", 0)
	if set.stride >= 1 {
		set.across = int((r.number(def, "pxWid", 0) - 2*set.padding + set.stride - 1) / set.stride)
	}
	r.each(def, "enumTags", func(tag record) {
		r.items(tag, "tileIds", func(id gjson.Result) {
			if r.spend(tag.at) {
				t := set.tile(int(r.numberOf(tag, "a tile id", id)))
				t.Classes = append(t.Classes, tag.text("enumValueId"))
			}
		})
	})
	r.each(def, "customData", func(custom record) {
		t := set.tile(r.whole(custom, "tileId", 0, required))
		for name, value := range customData(custom.get("data").String()) {
			if !r.spend(custom.at) {
				return
			}
			t.Add(classify.Property{Name: name, Text: value})
			t.Fields = append(t.Fields, level.Field{Name: name, Value: value})
		}
	})
	return set
}

// pathOf returns the file that a member names, or nothing.
func (r *reader) pathOf(rec record, name string) string {
	if rec.get(name).Str == "" {
		return ""
	}
	return r.files.Resolve(r.project.Name, rec.get(name).Str)
}

// customData yields the properties in a tile's free text: a JSON object, or lines such as "solid" and "damage: 2".
func customData(text string) func(yield func(name, value string) bool) {
	return func(yield func(name, value string) bool) {
		if object := gjson.Parse(text); object.IsObject() {
			object.ForEach(func(key, value gjson.Result) bool { return yield(key.Str, value.String()) })
			return
		}
		for line := range strings.Lines(text) {
			name, value := line, "true"
			if i := strings.IndexAny(line, "=:"); i >= 0 {
				name, value = line[:i], line[i+1:]
			}
			if !yield(strings.TrimSpace(name), strings.TrimSpace(value)) {
				return
			}
		}
	}
}
