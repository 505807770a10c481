// Package cells reduces a level to the whole cells that package gridpath works on.
package cells

import (
	"fmt"
	"iter"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/gridpath"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// Map is a level as cells.
type Map struct {
	Cols, Rows int
	Start      gridpath.Cell
	Goals      []gridpath.Cell
	// Warnings says what of the level cells cannot show.
	Warnings []string

	kinds []gridpath.Kind
}

// Kind returns what is in a cell of the map.
func (m *Map) Kind(c gridpath.Cell) gridpath.Kind { return m.kinds[c.Row*m.Cols+c.Col] }

// OfFeet returns the cell in which a body stands. Feet that are a little into the floor are in the cell above it.
func OfFeet(lv *level.Level, feet geom.Vec) (col, row int) {
	return lv.CellAt(feet.Sub(geom.V(0, lv.Cell.Y/4)))
}

// Of reduces a level. A tile of any shape fills its cell, and a free shape each cell whose
// middle it reaches into, or that it touches if it is thin. Doors are shut, and what moves or blinks is left out.
func Of(lv *level.Level) (*Map, error) {
	m := new(Map)
	m.Cols, m.Rows = lv.Size()
	if m.Cols > level.MaxCells/m.Rows {
		return nil, fmt.Errorf("%s: its rooms span %d×%d cells, and a path on cells takes up to %d", lv.Name, m.Cols, m.Rows, level.MaxCells)
	}
	m.kinds = make([]gridpath.Kind, m.Cols*m.Rows)
	doors, moving := 0, 0
	for i := range m.kinds {
		if !lv.Has(i%m.Cols, i/m.Cols) {
			m.put(i, level.Hazard) // it lies between the rooms of a world
		}
		for _, part := range lv.At(i%m.Cols, i/m.Cols) {
			m.put(i, part.Is)
			if part.Is == level.Door {
				doors++
			}
		}
	}
	for i := range lv.Things {
		switch t := &lv.Things[i]; {
		case t.Is == level.Goal:
			for c := range m.within(lv, t.Bounds()) {
				m.Goals = append(m.Goals, c)
			}
		case kindOf(t.Is) == gridpath.Empty:
		case t.Changes():
			moving++
		default:
			if t.Is == level.Door {
				doors++
			}
			if err := m.cover(lv, t); err != nil {
				return nil, err
			}
		}
	}
	if lv.Start != nil {
		m.Start.Col, m.Start.Row = OfFeet(lv, *lv.Start)
	}
	if doors > 0 {
		m.Warnings = append(m.Warnings, "a path on cells takes no keys, so every door is shut")
	}
	if moving > 0 {
		m.Warnings = append(m.Warnings, "a path on cells leaves out what moves or blinks: "+words.Count(moving, "thing"))
	}
	return m, nil
}

func kindOf(is level.Meaning) gridpath.Kind {
	switch m := meaning.Of(is); {
	case m.Bound == meaning.Deadly:
		return gridpath.Hazard
	case m.Kind == collide.Solid:
		return gridpath.Solid
	case m.Kind == collide.OneWay, m.Kind == collide.FirmOneWay:
		return gridpath.OneWay
	case m.Kind == collide.Ladder:
		return gridpath.Ladder
	}
	return gridpath.Empty
}

// put adds something to a cell. Of several kinds, the one that hinders most counts.
func (m *Map) put(i int, is level.Meaning) {
	rank := [...]int{gridpath.OneWay: 1, gridpath.Ladder: 2, gridpath.Solid: 3, gridpath.Hazard: 4}
	if kind := kindOf(is); rank[kind] > rank[m.kinds[i]] {
		m.kinds[i] = kind
	}
}

// within yields the cells of the map that a box overlaps.
func (m *Map) within(lv *level.Level, box geom.Rect) iter.Seq[gridpath.Cell] {
	return func(yield func(gridpath.Cell) bool) {
		left, top := lv.CellAt(box.Min)
		right, bottom := lv.CellAt(box.Max.Sub(lv.Cell.Scale(1.0 / 1024)))
		for row := max(top, 0); row <= min(max(bottom, top), m.Rows-1); row++ {
			for col := max(left, 0); col <= min(max(right, left), m.Cols-1); col++ {
				if !yield(gridpath.Cell{Col: col, Row: row}) {
					return
				}
			}
		}
	}
}

// cover puts a free shape into the cells that it counts for.
func (m *Map) cover(lv *level.Level, t *level.Thing) error {
	alone, err := world.New(world.Config{})
	if err != nil {
		return err
	}
	if _, err := alone.Add(world.Collider{Kind: world.Solid, Shape: t.Shape}); err != nil {
		return fmt.Errorf("%s: the %s at %v: %w", lv.Name, t.Is, t.Bounds().Min, err)
	}
	reach := lv.Cell.Scale(0.25)
	if _, filled := t.Shape.Points(); !filled || t.Bounds().Size().X < lv.Cell.X/2 {
		reach.X = lv.Cell.X/2 + lv.Cell.X/1024
	}
	if _, filled := t.Shape.Points(); !filled || t.Bounds().Size().Y < lv.Cell.Y {
		reach.Y = lv.Cell.Y/2 + lv.Cell.Y/1024
	}
	for c := range m.within(lv, t.Bounds()) {
		middle := lv.CellBox(c.Col, c.Row).Center()
		if alone.AppendOverlaps(nil, world.Moment{}, geom.Rect{Min: middle.Sub(reach), Max: middle.Add(reach)}, world.Filter{}) != nil {
			m.put(c.Row*m.Cols+c.Col, t.Is)
		}
	}
	return nil
}
