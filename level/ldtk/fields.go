package ldtk

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
)

// fieldOf returns a field as a game gets it. Its points are the middles of cells of a layer.
func (r *reader) fieldOf(field record, l *classify.Layer) level.Field {
	var valueOf func(v gjson.Result) any
	valueOf = func(v gjson.Result) any {
		switch {
		case v.IsArray():
			list := []any{}
			v.ForEach(func(_, item gjson.Result) bool {
				list = append(list, valueOf(item))
				return r.Within(field.at, len(list), maxEntries, "a field has more than %d items")
			})
			return list
		case v.Get("entityIid").Exists() && v.Get("levelIid").Str == r.level:
			return level.Ref{ID: v.Get("entityIid").String()}
		case v.Get("entityIid").Exists():
			return level.Ref{Level: r.names[v.Get("levelIid").Str], ID: v.Get("entityIid").String()}
		case v.Get("cx").Exists():
			return geom.V(v.Get("cx").Num+0.5, v.Get("cy").Num+0.5).Scale(l.Cell.X).Add(l.Offset)
		case r.spriteOf(v) != nil:
			return r.spriteOf(v)
		case v.IsObject():
			return nil
		case v.Type == gjson.Number && strings.Contains(field.text("__type"), "Int"):
			return int(v.Int())
		}
		return v.Value()
	}
	return level.Field{Name: field.text("__identifier"), Value: valueOf(field.get("__value"))}
}

// spriteOf returns a part of a tileset, or nil.
func (r *reader) spriteOf(rect gjson.Result) *level.Sprite {
	set := r.defs.tilesets[rect.Get("tilesetUid").Raw]
	if set == nil {
		return nil
	}
	picture := set.picture(rect.Get("x").Num, rect.Get("y").Num, rect.Get("w").Num, rect.Get("h").Num)
	return &level.Sprite{Set: set.name, Image: picture.Image, From: picture.From}
}
