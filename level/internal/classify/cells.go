package classify

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// stamp is how one piece of a tile, under some flips, goes into the level.
type stamp struct {
	level.Thing // its shape is in shares of the layer's cell, which the zero Shape fills
	item        *item
	cols, rows  int  // how many cells it covers, to the right and upwards
	col, row    int  // how far its tileset shifts it
	joins       bool // a row of them is one thing
}

// layCells lays out a layer of tiles or values.
func (b *builder) layCells(l *layer) error {
	stamps := map[uint32][]stamp{}
	shift := snapped(over(l.Offset.Sub(b.level.Origin), b.Cell))
	scale := over(l.Cell, b.Cell)
	onGrid := isWhole(shift) && isWhole(scale)
	var rows []*joined // the things that the next run may lengthen
	err := l.Runs(func(run Run) (err error) {
		list, known := stamps[run.Code]
		if !known {
			if list, err = b.stampsOf(l.byCode[run.Code&^Flags], run.Code); err != nil {
				return err
			}
			stamps[run.Code] = list
		}
		for i := 0; i < len(list) && err == nil; i++ {
			s := &list[i]
			left, top, width := run.Col+s.col, run.Row+s.row-s.rows+1, run.Len+s.cols-1
			switch whole := s.Shape == (world.Shape{}); {
			case onGrid && !s.joins && level.IsTile(s.Thing) && (whole || scale == geom.V(1, 1)):
				x, y := int(scale.X), int(scale.Y)
				err = b.fill(int(shift.X)+left*x, int(shift.Y)+top*y, width*x, s.rows*y, s)
			case whole && (s.joins || level.IsTile(s.Thing)):
				rows, err = b.join(rows, s, l.box(left, top, width, s.rows))
			default:
				for n := 0; n < run.Len && err == nil; n++ {
					t := s.Thing
					t.Shape = FromBox(l.box(left+n, top, s.cols, s.rows)).Apply(t.Shape)
					err = b.addThing(s.item, t)
				}
			}
		}
		return err
	})
	for i := 0; i < len(rows) && err == nil; i++ {
		err = b.finish(rows[i])
	}
	return err
}

func isWhole(v geom.Vec) bool {
	return v.X == math.Floor(v.X) && v.Y == math.Floor(v.Y) && max(math.Abs(v.X), math.Abs(v.Y)) < 1<<30
}

func (b *builder) stampsOf(it *item, code uint32) ([]stamp, error) {
	pieces, err := b.piecesOf(it)
	if err != nil {
		return nil, err
	}
	size := it.tile.Size
	if code&FlipDiagonal != 0 {
		size = geom.V(size.Y, size.X)
	}
	size = over(cmp.Or(size, it.layer.Cell), it.layer.Cell)
	shift := over(it.tile.Offset, it.layer.Cell)
	drawn := FromBox(geom.R(0, 1-size.Y, size.X, size.Y).Add(shift)).Flipped(code)
	var stamps []stamp
	for _, t := range pieces {
		s := stamp{Thing: t, item: it, cols: 1, rows: 1, joins: it.hurts && t.Is == level.Hazard || t.Is != level.Enemy && len(t.Path.Stops) > 0}
		if t.Shape == (world.Shape{}) {
			// A picture that is a little off the grid, such as grass that hangs over, still means whole cells.
			cells := func(v float64) int { return int(min(max(math.Round(v), 1), level.MaxCells)) }
			s.cols, s.rows, s.col, s.row = cells(size.X), cells(size.Y), int(math.Round(shift.X)), int(math.Round(shift.Y))
		} else if shape := b.playable(it, drawn.Apply(t.Shape)); shape != (world.Shape{}) {
			s.Shape = canonical(shape)
		} else {
			continue
		}
		if err := b.spend(corners(s.Shape)); err != nil {
			return nil, err
		}
		stamps = append(stamps, s)
	}
	return stamps, nil
}

// canonical returns a block or a whole ramp as a text level has it, whichever corner it was drawn from.
func canonical(s world.Shape) world.Shape {
	points, filled := s.Points()
	if s == world.Box(unit) {
		return world.Shape{}
	}
	within := func(some, all []geom.Vec) bool {
		return !slices.ContainsFunc(some, func(p geom.Vec) bool { return !slices.Contains(all, p) })
	}
	for _, ramp := range []world.Shape{world.Ramp(0, 1), world.Ramp(1, 0)} {
		ramps, _ := ramp.Points()
		if filled && within(points, ramps) && within(ramps, points) {
			return ramp
		}
	}
	return s
}

// fill puts a tile into a rectangle of the level's cells, as far as that is in the level.
func (b *builder) fill(col, row, width, height int, s *stamp) (err error) {
	cols, rows := b.level.Size()
	left, right := max(col, 0), min(col+width, cols)
	for y := max(row, 0); y < min(row+height, rows) && left < right && err == nil; y++ {
		b.budget.filled += right - left
		if b.budget.filled > MaxLayerCells {
			return fmt.Errorf("the tiles cover more than %d cells in all, which is the limit", MaxLayerCells)
		}
		err = b.level.Fill(left, y, right-left, s.Thing)
	}
	return err
}

// joined is a row of cells that will be one thing.
type joined struct {
	*stamp
	box geom.Rect
}

// join adds a box to the open row that it continues, or opens one. It finishes the rows that have been passed.
func (b *builder) join(rows []*joined, s *stamp, box geom.Rect) (open []*joined, err error) {
	open, added := rows[:0], false
	for _, row := range rows {
		inLine := row.box.Max.Y == box.Max.Y
		switch {
		case inLine && row.box.Max.X == box.Min.X && row.box.Min.Y == box.Min.Y && !added && row.item.hurts == s.item.hurts && reflect.DeepEqual(row.Thing, s.Thing):
			row.box, added = row.box.Union(box), true
		case !inLine || row.box.Max.X < box.Min.X:
			if err := b.finish(row); err != nil {
				return nil, err
			}
			continue
		}
		open = append(open, row)
	}
	if !added {
		open = append(open, &joined{s, box})
	}
	return open, nil
}

func (b *builder) finish(row *joined) error {
	t := row.Thing
	t.Shape = world.Box(row.box)
	return b.addThing(row.item, t)
}
