package world

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Layers is a set of layers: bit n stands for layer n.
type Layers uint32

// Kinds is a set of kinds. Make one with [Only].
type Kinds uint8

// Only returns the set of the given kinds.
func Only(kinds ...Kind) (set Kinds) {
	for _, k := range kinds {
		set |= 1 << k
	}
	return set
}

// Filter selects what a query finds.
type Filter struct {
	Kinds  Kinds  // 0 means solids and one-way kinds for Ray and Sweep, and all for AppendOverlaps
	Ignore Layers // layers to leave out
}

// Thing is a tile or a collider that a query found. The side of a walled world
// is a solid that is neither: IsTile is false and Handle is 0.
type Thing struct {
	Kind     Kind
	ID       int
	Tag      string
	Handle   Handle // of a collider
	IsTile   bool
	Col, Row int // of a tile
}

// Hit is where a ray or a sweep met something.
type Hit struct {
	Thing
	Share  float64  // of the way, from 0 to 1
	Point  geom.Vec // where the ray, or the top left corner of the box, had got to
	Normal geom.Vec // of length 1, out of the thing; zero if the query began inside it
}

func (w *World) scene(at *collide.Moment, ignore Layers) collide.Scene {
	return collide.Scene{World: collide.Of(w), Moment: at, Ignore: uint32(ignore)}
}

func (f Filter) kindsOr(usual collide.Kinds) collide.Kinds {
	if f.Kinds == 0 {
		return usual
	}
	return collide.Kinds(f.Kinds)
}

func (w *World) thing(c *collide.Collider, at fix.Vec) Thing {
	t := Thing{Kind: Kind(c.Kind), ID: c.ID, Tag: c.Tag, Handle: Handle(c.Serial), IsTile: c.Origin == collide.FromTile}
	if t.IsTile {
		t.Col, t.Row = collide.Of(w).Grid.CellAt(at)
	}
	return t
}

// Ray finds the first thing on the line between two points. A one-way platform
// is met only from above. The cost grows with the tiles crossed.
func (w *World) Ray(at Moment, from, to geom.Vec, f Filter) (hit Hit, ok bool) {
	return w.Sweep(at, geom.Rect{Min: from, Max: from}, to.Sub(from), f)
}

// Sweep finds the first thing that a box meets on a straight move. It moves nothing.
// To slide along a side, or to end up just touching one, is no hit.
func (w *World) Sweep(at Moment, box geom.Rect, by geom.Vec, f Filter) (hit Hit, ok bool) {
	scene := w.scene(new(collide.Moment(at)), f.Ignore)
	found := scene.Sweep(fix.BoxFrom(box), fix.VecFrom(by), f.kindsOr(collide.Obstacles&^collide.Ladders))
	if found.Collider == nil {
		return hit, false
	}
	normal := found.Normal.Float()
	if length := normal.Len(); length > 0 {
		normal = geom.V(normal.X/length, normal.Y/length)
	}
	return Hit{w.thing(found.Collider, found.At), found.Share, box.Min.Add(by.Scale(found.Share)), normal}, true
}

// AppendOverlaps appends each thing that shares some area with box to found, once.
func (w *World) AppendOverlaps(found []Thing, at Moment, box geom.Rect, f Filter) []Thing {
	scene, start := w.scene(new(collide.Moment(at)), f.Ignore), len(found)
	scene.Overlapping(fix.BoxFrom(box), f.kindsOr(collide.Obstacles|collide.Zones), func(c *collide.Collider, at fix.Vec) {
		if t := w.thing(c, at); len(c.Pieces) == 1 || !slices.Contains(found[start:], t) {
			found = append(found, t)
		}
	})
	return found
}
