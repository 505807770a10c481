package mend

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
)

// Edit makes a cell solid, one-way or empty. That replaces its tiles, and any terrain, enemy or teleporter
// that lies within it. The start, the goals and all that a player picks up or sets off stay where they are.
type Edit struct {
	Col, Row int
	To       level.Meaning // [level.Solid], [level.OneWay] or [level.Empty]
}

var kinds = [...]level.Meaning{level.Solid, level.OneWay, level.Empty}

func (e Edit) cell() image.Point { return image.Pt(e.Col, e.Row) }

// Apply returns a copy of a level with some edits made.
func Apply(lv *level.Level, edits []Edit) (*level.Level, error) {
	return lv.Edited(func(lv *level.Level) error {
		for _, e := range edits {
			if !slices.Contains(kinds[:], e.To) {
				return fmt.Errorf("an edit makes a cell solid, one-way or empty, not %.40q", e.To)
			}
			lv.Clear(e.Col, e.Row)
			lv.Things = slices.DeleteFunc(lv.Things, func(t level.Thing) bool {
				at, within := cellOf(lv, &t)
				return within && at == e.cell() && !stays(&t)
			})
			if err := lv.Put(e.Col, e.Row, level.Thing{Part: level.Part{Is: e.To}}); err != nil {
				return err
			}
		}
		return nil
	})
}

func stays(t *level.Thing) bool {
	return slices.Contains([]level.Meaning{level.Goal, level.Bonus, level.Key, level.Switch, level.Power, level.Checkpoint}, t.Is)
}

// cellOf returns the cell of a thing's middle, and whether it lies within that.
func cellOf(lv *level.Level, t *level.Thing) (_ image.Point, within bool) {
	box := t.Bounds()
	col, row := lv.CellAt(box.Center())
	cell, hair := lv.CellBox(col, row), lv.Cell.Scale(1.0/64)
	cell = geom.Rect{Min: cell.Min.Sub(hair), Max: cell.Max.Add(hair)}
	return image.Pt(col, row), cell.Union(box) == cell
}

// cells says what the cells of a level hold before any edit, and what may be done to them.
type cells struct {
	level   *level.Level
	count   int
	protect []geom.Rect
	things  map[image.Point]*level.Thing // one that an edit would remove
	marked  map[image.Point]bool         // it holds what stays, and so must not be filled
	windows map[window]int
}

func newCells(lv *level.Level, protect []geom.Rect) *cells {
	c := &cells{level: lv, protect: protect, things: map[image.Point]*level.Thing{}, marked: map[image.Point]bool{}}
	c.marked[c.cellAt(*lv.Start)] = true
	for i := range lv.Things {
		switch at, within := cellOf(lv, &lv.Things[i]); {
		case within && stays(&lv.Things[i]):
			c.marked[at] = true
		case within:
			c.things[at] = &lv.Things[i]
		}
	}
	for _, room := range c.rooms() {
		c.count += room.Dx() * room.Dy()
	}
	return c
}

// rooms returns rectangles that together hold all the cells.
func (c *cells) rooms() (rooms []image.Rectangle) {
	for _, r := range c.level.Rooms() {
		rooms = append(rooms, image.Rect(r.Col, r.Row, r.Col+r.Cols, r.Row+r.Rows))
	}
	if cols, rows := c.level.Size(); rooms == nil {
		return []image.Rectangle{image.Rect(0, 0, cols, rows)}
	}
	return rooms
}

// cellAt returns the cell of some feet. Feet on a cell's bottom edge are in it.
func (c *cells) cellAt(feet geom.Vec) image.Point {
	return image.Pt(c.level.CellAt(feet.Sub(geom.V(0, c.level.Cell.Y/64))))
}

// under returns the cells that a box meets.
func (c *cells) under(box geom.Rect) image.Rectangle {
	hair := c.level.Cell.Scale(1.0 / 1024)
	return image.Rectangle{Min: image.Pt(c.level.CellAt(box.Min.Add(hair))), Max: image.Pt(c.level.CellAt(box.Max.Sub(hair))).Add(image.Pt(1, 1))}
}

func eachCell(r image.Rectangle, visit func(image.Point)) {
	for row := r.Min.Y; row < r.Max.Y; row++ {
		for col := r.Min.X; col < r.Max.X; col++ {
			visit(image.Pt(col, row))
		}
	}
}

// allows reports whether an edit may be made, and would change something.
func (c *cells) allows(e Edit) bool {
	tiles := c.level.At(e.Col, e.Row)
	isSame := e.To == level.Empty && len(tiles) == 0 || len(tiles) == 1 && tiles[0] == level.Part{Is: e.To}
	return c.level.Has(e.Col, e.Row) && (!isSame || c.things[e.cell()] != nil) && (e.To == level.Empty || !c.marked[e.cell()]) &&
		!slices.ContainsFunc(c.protect, func(area geom.Rect) bool { return e.cell().In(c.under(area)) })
}

// holds reports whether a cell has a tile, or a thing that an edit would remove, with one of the meanings.
func (c *cells) holds(at image.Point, meanings ...level.Meaning) bool {
	return c.level.Holds(at.X, at.Y, meanings...) || c.things[at] != nil && slices.Contains(meanings, c.things[at].Is)
}

// obstructs reports whether a cell holds what a body cannot be in.
func (c *cells) obstructs(at image.Point) bool {
	return c.holds(at, level.Solid, level.Door, level.Hazard, level.Breakable, level.Crumble, level.Teleporter)
}

func sorted(edits []Edit) []Edit {
	return slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
}

// keyOf names a set of edits.
func keyOf(edits []Edit) string { return fmt.Sprint(sorted(edits)) }

// touches reports whether some edits change the cell that another does.
func touches(edits []Edit, e Edit) bool {
	return slices.ContainsFunc(edits, func(other Edit) bool { return other.cell() == e.cell() })
}

// alike reports whether two remedies do much the same: each edit has one of its sort near it in the other.
func alike(a, b []Edit) bool {
	const near = 2
	within := func(some, others []Edit) bool {
		return !slices.ContainsFunc(some, func(e Edit) bool {
			return !slices.ContainsFunc(others, func(o Edit) bool {
				apart := e.cell().Sub(o.cell())
				return (e.To == level.Empty) == (o.To == level.Empty) && max(apart.X, -apart.X, apart.Y, -apart.Y) <= near
			})
		})
	}
	return within(a, b) && within(b, a)
}
