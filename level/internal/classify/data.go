package classify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
)

// This file gives a game what the editor saved.

// sprites holds the sprite of each tile.
type sprites map[*Tile]*level.Sprite

func (b *builder) data() (*level.Data, error) {
	d, known := &level.Data{Place: b.Place, Background: b.Background, Fields: b.Fields}, sprites{}
	for _, l := range b.layers {
		out := level.Layer{Name: l.Path, Hidden: l.Hidden, Values: l.Kind == Values, Opacity: 1 - l.Fade, Parallax: geom.V(1, 1).Sub(l.Lag), Fields: l.Fields}
		if l.Picture != nil {
			out.Tiles = []level.Tile{*l.Picture}
		}
		for _, o := range l.Objects {
			if !b.Physics || !o.isBareNode() {
				out.Objects = append(out.Objects, known.object(o))
			}
		}
		if l.Runs != nil {
			if err := l.Runs(func(run Run) error { return b.addTiles(&out, l, run, known) }); err != nil {
				return nil, l.fault(err)
			}
		}
		d.Layers = append(d.Layers, out)
	}
	if b.FrontFirst {
		slices.Reverse(d.Layers)
	}
	return d, nil
}

func (b *builder) addTiles(to *level.Layer, l *layer, run Run, known sprites) error {
	b.budget.drawn += run.Len
	if b.budget.drawn > level.MaxDataTiles {
		return fmt.Errorf("there are more than %d tiles to draw, which is the limit", level.MaxDataTiles)
	}
	tile := l.byCode[run.Code&^Flags].tile
	size, flip := cmp.Or(tile.Size, tile.PictureSize, l.Cell), FlipOf(run.Code)
	if flip.Diagonal {
		size = geom.V(size.Y, size.X)
	}
	for i := range run.Len {
		cell := l.box(run.Col+i, run.Row, 1, 1)
		corner := geom.V(cell.Min.X+float64(run.Nudge[0]), cell.Max.Y-size.Y+float64(run.Nudge[1])).Add(tile.Offset)
		if tile.PictureSize != (geom.Vec{}) {
			corner.Y += size.Y - l.Cell.Y
		}
		to.Tiles = append(to.Tiles, level.Tile{Sprite: known.of(tile), Box: geom.Rect{Min: corner, Max: corner.Add(size)}, Flip: flip})
	}
	return nil
}

// FlipOf returns the flips of a cell's code.
func FlipOf(code uint32) level.Flip {
	return level.Flip{Diagonal: code&FlipDiagonal != 0, X: code&FlipX != 0, Y: code&FlipY != 0}
}

func (known sprites) of(t *Tile) *level.Sprite {
	if t == nil || known[t] != nil {
		return known[t]
	}
	s := &level.Sprite{Set: t.Set, ID: t.ID, Class: t.Name, Fields: fieldsOf(&t.Marks), Image: t.Picture.Image, From: t.Picture.From}
	if classes := t.classes(); s.Class == "" && len(classes) > 0 {
		s.Class = classes[0]
	}
	for _, f := range t.Frames {
		s.Frames = append(s.Frames, level.Frame{Image: f.Picture.Image, From: f.Picture.From, Seconds: f.Seconds})
	}
	known[t] = s
	return s
}

func (known sprites) object(o *Object) level.Object {
	out := level.Object{ID: o.ID, Name: o.name(), Fields: fieldsOf(&o.Marks), Anchor: o.Anchor, Tile: o.Drawn, Degrees: o.Degrees}
	if classes := o.classes(); len(classes) > 0 {
		out.Class, out.Tags = classes[0], slices.Clone(classes[1:])
	}
	if !o.Point {
		out.Shape = o.Transform.Apply(o.Shape)
	}
	out.Tile.Sprite = cmp.Or(out.Tile.Sprite, known.of(o.Tile))
	return out
}

// fieldsOf returns the fields of some marks, and then those that only their parents have.
func fieldsOf(m *Marks) level.Fields {
	const most = 256 // that are inherited, which bounds what one template can cost
	fields := slices.Clip(m.Fields)
	for m = m.Parent; m != nil; m = m.Parent {
		for _, f := range m.Fields[:min(len(m.Fields), most)] {
			if len(fields) < most && !slices.ContainsFunc(fields, func(own level.Field) bool { return own.Name == f.Name }) {
				fields = append(fields, f)
			}
		}
	}
	return fields
}

// joinData gives a world the layers of all its rooms. Those of one name become one.
func (b *builder) joinData() error {
	all := &level.Data{Background: b.rooms[0].Background}
	for _, room := range b.rooms {
		own, err := room.data()
		if err != nil {
			return err
		}
		next := 0
		for _, l := range own.Layers {
			at := slices.IndexFunc(all.Layers, func(other level.Layer) bool { return other.Name == l.Name })
			if at < 0 {
				empty := l
				empty.Tiles, empty.Objects = nil, nil
				at, all.Layers = next, slices.Insert(all.Layers, next, empty)
			}
			next = at + 1
			to := &all.Layers[at]
			for _, tile := range l.Tiles {
				tile.Box = tile.Box.Add(room.Place)
				to.Tiles = append(to.Tiles, tile)
			}
			for _, o := range l.Objects {
				o.Anchor, o.Shape, o.Tile.Box = o.Anchor.Add(room.Place), o.Shape.Map(room.Place.Add), o.Tile.Box.Add(room.Place)
				o.Fields, _ = moved(o.Fields, room.Place).(level.Fields)
				to.Objects = append(to.Objects, o)
			}
		}
	}
	b.level.Data = all
	return nil
}

// moved returns the value of a field, with each point in it moved.
func moved(value any, by geom.Vec) any {
	switch v := value.(type) {
	case geom.Vec:
		return v.Add(by)
	case []any:
		v = slices.Clone(v)
		for i := range v {
			v[i] = moved(v[i], by)
		}
		return v
	case level.Fields:
		v = slices.Clone(v)
		for i := range v {
			v[i].Value = moved(v[i].Value, by)
		}
		return v
	}
	return value
}
