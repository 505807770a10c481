package level

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/world"
)

// startStrip is how many cells from a side are searched together for a start.
const startStrip = 4

// Complete does for a level what needs no mark in its file: it adds what the legend
// places, gives it a start and a goal at the legend's sides if it has none, and sets
// its enemies patrolling. A reader calls it last. The legend may be nil.
func (l *Legend) Complete(lv *Level) error {
	if l == nil {
		l = &Legend{}
	}
	for _, rule := range l.Rules {
		if rule.By != ByPlace {
			continue
		}
		if err := rule.place(lv); err != nil {
			return &textfile.Error{File: rule.File, Line: rule.Line, Err: err}
		}
	}
	lv.Edges = l.Edges.over(lv.Edges)
	for _, name := range slices.Sorted(maps.Keys(l.RoomEdges)) {
		if room, err := lv.FindRoom(name); err == nil {
			lv.rooms[room].Edges = l.RoomEdges[name].over(lv.rooms[room].Edges)
		} else if lv.rooms != nil {
			return fmt.Errorf("%s: an edge is in an %w", l.Name, err)
		}
	}
	lv.Notes = append(lv.Notes, strings.FieldsFunc(l.Edges.String(), func(r rune) bool { return r == '\n' })...)
	if lv.Start == nil && l.Start != "" {
		if col, row, ok := lv.standingCell(l.Start, cmp.Or(l.StartColumns, startStrip)); ok {
			lv.Start = new(lv.CellBox(col, row).Feet())
			lv.Notes = append(lv.Notes, fmt.Sprintf("start: no mark, so cell %s, the first to stand in at the %s", lv.CellName(col, row), l.Start))
		}
	}
	if len(lv.Goals()) == 0 && l.Goal != "" {
		lv.Notes = append(lv.Notes, fmt.Sprintf("goal: no mark, so the last cells at the %s", l.Goal))
		if err := lv.Place(lv.edge(l.Goal), Thing{Part: Part{Is: Goal}}); err != nil {
			return err
		}
	}
	lv.raisePoles()
	lv.cutShafts()
	lv.startPatrols()
	return nil
}

// raisePoles makes each goal that is a pole a line across the level's whole height, and clears the cells that it stands in.
func (l *Level) raisePoles() {
	for i := range l.Things {
		t := &l.Things[i]
		if t.Traits.Pole == 0 {
			continue
		}
		box := t.Bounds()
		col, foot := l.CellAt(box.Center())
		for row := foot; row >= max(foot+1-int(min(t.Traits.Pole, MaxCells)), 0); row-- {
			l.Clear(col, row)
		}
		area := l.Bounds()
		if room := l.RoomNear(col, foot); room >= 0 {
			area = l.RoomBox(room)
		}
		box.Min.Y, box.Max.Y = area.Min.Y, area.Max.Y
		t.Shape, t.Traits.Pole = world.Box(box), 0
	}
}

// cutShafts clears the solid cells that each ladder goes through, if it says so.
func (l *Level) cutShafts() {
	for i := range l.Things {
		t := &l.Things[i]
		if !t.Traits.Through {
			continue
		}
		box, inset := t.Bounds(), l.Cell.Scale(0.25)
		col, _ := l.CellAt(box.Center())
		_, top := l.CellAt(box.Min.Add(inset))
		_, bottom := l.CellAt(box.Max.Sub(inset))
		for row := max(top, 0); row <= min(bottom, l.rows-1, top+4096); row++ {
			if l.IsSolid(col, row) {
				l.Clear(col, row)
			}
		}
		t.Traits.Through = false
	}
}

func (r *Rule) place(lv *Level) error {
	if lv.rooms == nil && strings.Contains(r.Match, ":") {
		return nil // the legend also serves each room by itself
	}
	box, err := lv.FindBox(r.Match)
	for i, means := 0, r.InCell(); i < len(means) && err == nil; i++ {
		err = lv.Place(box, means[i])
	}
	return err
}

// FindBox returns the area of some cells, given as COL,ROW or COL,ROW,WIDTH,HEIGHT. In a world, ROOM: comes first.
func (l *Level) FindBox(name string) (geom.Rect, error) {
	room, place, err := l.cutRoom(name)
	if err != nil {
		return geom.Rect{}, err
	}
	cells, err := parseBox(place)
	return geom.Rect{Min: times(cells.Min, l.Cell), Max: times(cells.Max, l.Cell)}.Add(l.CellBox(room.Col, room.Row).Min), err
}

func parseBox(text string) (geom.Rect, error) {
	n, err := parseNumbers(text)
	if len(n) == 2 {
		n = append(n, 1, 1)
	}
	if err != nil || len(n) != 4 || n[2] <= 0 || n[3] <= 0 {
		return geom.Rect{}, fmt.Errorf("%.40q is no place; use COL,ROW or COL,ROW,WIDTH,HEIGHT", text)
	}
	return geom.R(n[0], n[1], n[2], n[3]), nil
}

// edge returns the outermost row or column at a side.
func (l *Level) edge(side Side) geom.Rect {
	room := l.roomAtSide(side)
	first, last := room.cells().Min, room.cells().Max.Sub(image.Pt(1, 1))
	switch side {
	case Left:
		last.X = first.X
	case Right:
		first.X = last.X
	case Top:
		last.Y = first.Y
	case Bottom:
		first.Y = last.Y
	}
	return l.CellBox(first.X, first.Y).Union(l.CellBox(last.X, last.Y))
}

// standingCell finds a free cell with a floor under it. At the left or right, it is
// the lowest in the outer strip, or else in the first column further in that has one.
func (l *Level) standingCell(side Side, strip int) (col, row int, ok bool) {
	room := l.roomAtSide(side)
	if side == Top || side == Bottom {
		strip = room.Cols
	}
	for from := 0; from < room.Cols; from, strip = from+strip, 1 {
		for n := range room.Rows * strip {
			col, row = from+n%strip, room.Rows-1-n/strip
			switch side {
			case Right:
				col = room.Cols - 1 - col
			case Top:
				row = room.Rows - 1 - row
			}
			col, row = room.Col+col, room.Row+row
			if l.Has(col, row) && l.isFree(col, row, row) && l.isFloor(col, row+1) {
				return col, row, true
			}
		}
	}
	return 0, 0, false
}
