package collide

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/paging"
)

// A plan has two marks for each cell of a grid. A cell's byte holds its own and
// those of the three cells below it, so one load gives a window of 8×4 cells.
type plan []byte

const (
	// The marks of a grid's tiles say what each cell holds now.
	blockMark = 1 // it is wholly solid, always
	oddMark   = 2 // it holds some other obstacle

	// The marks of its extras say what a cell may hold. They are never taken back.
	shapeMark = 1 // a free shape that is an obstacle
	zoneMark  = 2 // a zone, or anything with a tag

	windowCols, windowRows = 8, 4
	everyCol               = 0x0101_0101_0101_0101
	everyCell              = 0x55 * everyCol

	// A shape that can reach more cells than this is taken to be everywhere.
	maxMarkedCells = 1 << 15
)

// marksOf returns the marks for the pieces of a cell.
func marksOf(pieces []Piece, cell fix.Vec) (tiles, extras byte) {
	for _, p := range pieces {
		switch c := p.Of; {
		case c.Kind == Solid && c.Layer == 1 && c.Gate == 0 && p.Edges == nil && p.Box == fix.Box{Max: cell}:
			tiles |= blockMark
		case Obstacles.Has(c.Kind):
			tiles |= oddMark
		}
		extras |= p.Of.extras() &^ shapeMark
	}
	return tiles, extras
}

func (c *Collider) extras() (marks byte) {
	if Obstacles.Has(c.Kind) {
		marks = shapeMark
	}
	if Zones.Has(c.Kind) || c.Tag != "" {
		marks |= zoneMark
	}
	return marks
}

// mark changes the marks of some cells in one row.
func (g *Grid) mark(p plan, left, right, row int64, remove, add byte) {
	above := row // that share its page
	if g.table.Sparse() {
		above %= paging.Side
	}
	for up := range min(windowRows, above+1) {
		line := p[g.table.Slot(int(left), int(row-up)):][:right-left+1]
		for i := range line {
			line[i] = line[i]&^(remove<<(2*up)) | add<<(2*up)
		}
	}
}

// markExtras adds marks to the cells that an area overlaps.
func (g *Grid) markExtras(area fix.Box, marks byte) {
	if g.extras == nil {
		g.extras = make(plan, len(g.tiles))
	}
	left, right := g.x.cells(area.Min.X, area.Max.X)
	top, bottom := g.y.cells(area.Min.Y, area.Max.Y)
	switch {
	case right < left || bottom < top:
	case (right-left+1)*(bottom-top+1) > maxMarkedCells:
		g.everywhere |= window(marks) * everyCell
	default:
		unmarked := (right - left + 1) * (bottom - top + 1)
		for run := range g.table.Runs(image.Rect(int(left), int(top), int(right+1), int(bottom+1))) {
			g.mark(g.extras, int64(run.Col), int64(run.Col+run.Len-1), int64(run.Row), 0, marks)
			unmarked -= int64(run.Len)
		}
		g.unmarked |= byte(min(unmarked, 1))
	}
}

// window is the marks of some cells, eight bits to a column.
type window uint64

func (w window) has(marks window) bool { return w&(marks*everyCell) != 0 }

// cols and rows select a range of a window's cells.
func cols(first, last uint64) window { return ranges.cols[first%windowCols][last%windowCols] }
func rows(first, last uint64) window { return ranges.rows[first%windowRows][last%windowRows] }

// ranges is never changed. It is quicker than the shifts that fill it.
var ranges = newRanges()

type rangeTables struct {
	cols   [windowCols][windowCols]window
	rows   [windowRows][windowRows]window
	corner [windowRows][windowCols]window // both, from the first cell
}

func newRanges() (r rangeTables) {
	for first := range windowCols {
		for last := first; last < windowCols; last++ {
			r.cols[first][last] = 0x100<<(8*last) - 1<<(8*first)
			if last < windowRows {
				r.rows[first][last] = (4<<(2*last) - 1<<(2*first)) * everyCol
			}
		}
	}
	for i := range windowRows * windowCols {
		r.corner[i/windowCols][i%windowCols] = r.rows[0][i/windowCols] & r.cols[0][i%windowCols]
	}
	return r
}

// colRange returns the first column that has a mark in w, and the one after the last.
func (w window) colRange() (first, end uint64) {
	return uint64(bits.TrailingZeros64(uint64(w))) / 8, uint64(bits.Len64(uint64(w))+7) / 8
}

// firstRow returns the first row that has a mark in w.
func (w window) firstRow() uint64 {
	w |= w >> 32
	w |= w >> 16
	return uint64(bits.TrailingZeros8(uint8(w|w>>8))) / 2
}

// look returns the marks of the cells in a region, and the first of those cells.
// A region that leaves the grid or its page, or is too large for a window, has every mark.
func (g *Grid) look(region fix.Box) (tiles, extras window, col, row uint64) {
	left, right := uint64(region.Min.X-g.x.start), uint64(region.Max.X-1-g.x.start)
	top, bottom := uint64(region.Min.Y-g.y.start), uint64(region.Max.Y-1-g.y.start)
	shift := g.x.shift & 63
	col, lastCol, row, lastRow := left>>shift, right>>shift, top>>shift, bottom>>shift
	if shift == 0 || g.x.size != g.y.size {
		col, lastCol, row, lastRow = left/uint64(g.x.size), right/uint64(g.x.size), top/uint64(g.y.size), bottom/uint64(g.y.size)
	}
	width, height := lastCol-col, lastRow-row
	if width >= windowCols || height >= windowRows || lastRow >= uint64(g.y.count) {
		return ^window(0), ^window(0), 0, 0
	}
	at, cells := row*g.dense+col, ranges.corner[height][width]
	if lastCol >= g.dense {
		if lastCol >= uint64(g.x.count) || (col^lastCol)|(row^lastRow) >= paging.Side || !g.table.Has(int(col), int(row)) {
			return ^window(0), ^window(0), 0, 0
		}
		at = uint64(g.table.Slot(int(col), int(row)))
	}
	if g.extras != nil {
		extras = g.extras.window(at)&cells | g.everywhere
	}
	return (g.tiles.window(at) | g.holes) & cells, extras, col, row
}

func (p plan) window(at uint64) window {
	return window(binary.LittleEndian.Uint64(p[at : at+windowCols : at+windowCols]))
}

func (w *World) mayHold(region fix.Box, extra window) bool {
	_, extras, _, _ := w.Grid.look(region)
	return extras.has(extra)
}

// MayHoldTags reports whether anything with a tag can be in a region.
func (w *World) MayHoldTags(region fix.Box) bool { return w.mayHold(region, zoneMark) }
