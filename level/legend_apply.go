package level

import (
	"cmp"
	"fmt"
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
	lv.Notes = append(lv.Notes, strings.FieldsFunc(l.Edges.String(), func(r rune) bool { return r == '\n' })...)
	if lv.Start == nil && l.Start != "" {
		if col, row, ok := lv.standingCell(l.Start, cmp.Or(l.StartColumns, startStrip)); ok {
			lv.Start = new(lv.CellBox(col, row).Feet())
			lv.Notes = append(lv.Notes, fmt.Sprintf("start: no mark, so cell %d,%d, the first to stand in at the %s", col, row, l.Start))
		}
	}
	if len(lv.Goals()) == 0 && l.Goal != "" {
		lv.Notes = append(lv.Notes, fmt.Sprintf("goal: no mark, so the last cells at the %s", l.Goal))
		if err := lv.Place(lv.edge(l.Goal), Thing{Part: Part{Is: Goal}}); err != nil {
			return err
		}
	}
	lv.raisePoles()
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
		box.Min.Y, box.Max.Y = l.Origin.Y, l.Bounds().Max.Y
		t.Shape, t.Traits.Pole = world.Box(box), 0
	}
}

func (r *Rule) place(lv *Level) error {
	cells, err := parseBox(r.Match)
	box := geom.Rect{Min: times(cells.Min, lv.Cell), Max: times(cells.Max, lv.Cell)}.Add(lv.Origin)
	for i, means := 0, r.InCell(); i < len(means) && err == nil; i++ {
		err = lv.Place(box, means[i])
	}
	return err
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
	first, last := l.CellBox(0, 0), l.CellBox(l.cols-1, l.rows-1)
	switch side {
	case Left:
		last = l.CellBox(0, l.rows-1)
	case Right:
		first = l.CellBox(l.cols-1, 0)
	case Top:
		last = l.CellBox(l.cols-1, 0)
	case Bottom:
		first = l.CellBox(0, l.rows-1)
	}
	return first.Union(last)
}

// standingCell finds a free cell with a floor under it. At the left or right, it is
// the lowest in the outer strip, or else in the first column further in that has one.
func (l *Level) standingCell(side Side, strip int) (col, row int, ok bool) {
	if side == Top || side == Bottom {
		strip = l.cols
	}
	for from := 0; from < l.cols; from, strip = from+strip, 1 {
		for n := range l.rows * strip {
			col, row = from+n%strip, l.rows-1-n/strip
			switch side {
			case Right:
				col = l.cols - 1 - col
			case Top:
				row = l.rows - 1 - row
			}
			if l.Has(col, row) && l.isFree(col, row, row) && l.isFloor(col, row+1) {
				return col, row, true
			}
		}
	}
	return 0, 0, false
}
