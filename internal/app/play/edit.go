package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/world"
)

type readResult struct {
	Level    *level.Level `json:"level"`
	Warnings []string     `json:"warnings"`
}

// readLevel reads a text level with the first built-in legend that fits it.
func readLevel(f file) (readResult, error) {
	var first error
	for _, name := range level.LegendNames() {
		legend, err := level.NamedLegend(name)
		if err != nil {
			return readResult{}, err
		}
		lv, err := text.Parse(f.Name, f.Data, legend)
		if err != nil {
			first = cmp.Or(first, err)
			continue
		}
		if first != nil {
			lv.Warnings = append(lv.Warnings, "read with the legend "+name)
		}
		err = EnsureStart(lv)
		return readResult{lv, lv.Warnings}, err
	}
	return readResult{}, first
}

// EnsureStart gives a level that has no start one at its left, so that it can be played and edited.
func EnsureStart(lv *level.Level) error {
	if lv.Start != nil {
		return nil
	}
	lv.Warnings = append(lv.Warnings, "it marks no start, so one was picked")
	if err := (&level.Legend{Start: level.Left}).Complete(lv); err != nil || lv.Start != nil {
		return err
	}
	for _, room := range lv.Rooms() {
		return lv.SetStart(room.Col, room.Row)
	}
	return lv.SetStart(0, 0)
}

type levelArgs struct {
	Level *level.Level `json:"level"`
}

func levelText(args levelArgs) (string, error) {
	if args.Level == nil {
		return "", errNoLevel
	}
	if args.Level.Rooms() != nil {
		return "", text.ErrWorld
	}
	return string(text.Marshal(args.Level)), nil
}

type editArgs struct {
	levelArgs
	// Brush is the right side of a legend's rule, such as "key a".
	Brush string `json:"brush,omitempty"`
	Cells []cell `json:"cells,omitempty"`
	// Width is how many cells wide each thing is; 0 means 1.
	Width int `json:"width,omitempty"`
	// Size, if given, is the level's new columns and rows.
	Size *cell `json:"size,omitempty"`
}

// edit returns the level after one stroke of a brush, or in a new size.
func edit(args editArgs) (*level.Level, error) {
	if args.Level == nil {
		return nil, errNoLevel
	}
	return args.Level.Edited(func(lv *level.Level) error {
		if args.Size == nil {
			return paint(lv, args)
		}
		larger, err := resized(lv, args.Size[0], args.Size[1])
		if err == nil {
			*lv = *larger
		}
		return err
	})
}

func paint(lv *level.Level, args editArgs) error {
	legend, err := level.ParseLegend("brush", []byte("char x: "+args.Brush))
	if err != nil {
		return err
	}
	for _, at := range args.Cells {
		col, row := at[0], at[1]
		if !lv.Has(col, row) {
			continue
		}
		brush := legend.Rules[0].Means[0].Is
		erasing, under := brush == level.Empty, lv.At(col, row)
		// A thing is placed in the water, on the ladder or in the wind that is there.
		stays := func(p level.Part) bool {
			return (brush == level.Start || meaning.Of(brush).Form == meaning.Counted) && (p.Is == level.Water || p.Is == level.Ladder || p.Is == level.Zone)
		}
		lv.Clear(col, row)
		for _, part := range under {
			if !stays(part) {
				continue
			}
			if err := lv.Put(col, row, level.Thing{Part: part}); err != nil {
				return err
			}
		}
		lv.Things = slices.DeleteFunc(lv.Things, func(t level.Thing) bool {
			c, r := lv.CellAt(t.Bounds().Center())
			if erasing {
				return c == col && r == row || crosses(t.Shape, lv.CellBox(col, row))
			}
			// Other brushes replace what is about a cell's size, and leave a hill or a lake alone.
			size := t.Bounds().Size()
			return c == col && r == row && size.X < 2*lv.Cell.X && size.Y < 2*lv.Cell.Y && !stays(t.Part)
		})
		for _, t := range legend.Rules[0].Means {
			if args.Width > 1 {
				err = lv.Place(lv.CellBox(col, row).Union(lv.CellBox(col+args.Width-1, row)), t)
			} else {
				err = lv.Put(col, row, t)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// crosses reports whether a filled shape covers the middle of a cell, or a line touches the cell.
func crosses(shape world.Shape, cell geom.Rect) bool {
	half := cell.Size().Scale(1.0 / 64)
	if _, filled := shape.Points(); !filled {
		half = half.Scale(33)
	}
	probe := geom.Rect{Min: cell.Center().Sub(half), Max: cell.Center().Add(half)}
	if !shape.Bounds().Overlaps(probe) {
		return false
	}
	w, err := world.New(world.Config{})
	if err == nil {
		_, err = w.Add(world.Collider{Kind: world.Solid, Shape: shape})
	}
	return err != nil || len(w.AppendOverlaps(nil, world.Moment{}, probe, world.Filter{})) > 0
}

// resized adds or removes columns at the right, and rows at the top.
func resized(old *level.Level, cols, rows int) (*level.Level, error) {
	const mostCells = 1 << 20
	if old.Rooms() != nil {
		return nil, errors.New("a world has the size of its rooms; change those in their editor")
	}
	if cols > 0 && rows > mostCells/cols {
		return nil, fmt.Errorf("the editor takes up to %d cells", mostCells)
	}
	lv, err := level.New(cols, rows, old.Cell)
	if err != nil {
		return nil, err
	}
	_, oldRows := old.Size()
	lv.Name, lv.Origin, lv.Start, lv.Edges = old.Name, old.CellBox(0, oldRows-rows).Min, old.Start, old.Edges
	for i := range cols * rows {
		for _, part := range old.At(i%cols, i/cols+oldRows-rows) {
			if err := lv.Put(i%cols, i/cols, level.Thing{Part: part}); err != nil {
				return nil, err
			}
		}
	}
	lv.Things = slices.DeleteFunc(old.Things, func(t level.Thing) bool { return !t.Bounds().Overlaps(lv.Bounds()) })
	if lv.Start != nil && (lv.Start.X > lv.Bounds().Max.X || lv.Start.Y <= lv.Origin.Y) {
		lv.Start = nil
	}
	return lv, EnsureStart(lv)
}
