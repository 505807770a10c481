package game

import (
	"reflect"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// This file finds the solids that hurt. A level holds one as a solid and a hazard that is
// a little larger; see level.HazardReach. In the world, that hazard is the solid's own skin.

// cell is a column and a row.
type cell [2]int

func (b *builder) cellOf(box geom.Rect) cell {
	col, row := b.level.CellAt(box.Center())
	return cell{col, row}
}

// inCell returns a tile as a thing in a cell.
func (b *builder) inCell(p level.Part, at cell) level.Thing {
	box := b.level.CellBox(at[0], at[1])
	if p.Shape == (world.Shape{}) {
		p.Shape = world.Box(geom.R(0, 0, 1, 1))
	}
	p.Shape = p.Shape.Map(func(v geom.Vec) geom.Vec {
		return box.Min.Add(geom.V(float64(v.X*b.level.Cell.X), float64(v.Y*b.level.Cell.Y)))
	})
	return level.Thing{Part: p}
}

// solidUnder returns the shape of the solid whose skin t is, if it is one.
func (b *builder) solidUnder(t *level.Thing) (_ world.Shape, ok bool) {
	if t.Is != level.Hazard {
		return world.Shape{}, false
	}
	if b.solids == nil {
		b.solids = map[cell][]level.Thing{}
		for _, solid := range b.level.Things {
			if solid.Is == level.Solid {
				at := b.cellOf(solid.Bounds())
				b.solids[at] = append(b.solids[at], solid)
			}
		}
	}
	outer := t.Bounds()
	at, size := b.cellOf(outer), outer.Size()
	solids := slices.Clip(b.solids[at])
	for _, part := range b.level.At(at[0], at[1]) {
		solids = append(solids, b.inCell(part, at))
	}
	reach := geom.V(max(size.X, b.level.Cell.X), max(size.Y, b.level.Cell.Y)).Scale(level.HazardReach * 1.001)
	near := func(d geom.Vec) bool { return max(d.X, -d.X) <= reach.X && max(d.Y, -d.Y) <= reach.Y }
	for _, solid := range solids {
		inner := solid.Bounds()
		larger := size.X > inner.Size().X && size.Y > inner.Size().Y
		if solid.Is == level.Solid && larger && near(inner.Min.Sub(outer.Min)) && near(inner.Max.Sub(outer.Max)) && reflect.DeepEqual(solid.Path, t.Path) {
			return solid.Shape, true
		}
	}
	return world.Shape{}, false
}
