package nav

import (
	"fmt"
	"iter"
	"math"
	"math/bits"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

const (
	maxCells = 1 << 25
	// skyRows lie above the bounds, for what stands on their top edge.
	skyRows = 4
	// The nodes of one block share a search for moves.
	blockCols, blockRows = 8, 4
)

// grid divides the area of a graph into cells, which are the world's own if it has a grid.
type grid struct {
	origin, cell        fix.Vec
	perWidth, perHeight divisor // by the cell
	cols, rows          int
	bottom              fix.Num // feet below it have fallen out
}

func newGrid(w *collide.World, bounds geom.Rect, tile fix.Num, tu *move.Tuning) (grid, error) {
	area, cell := w.Grid.Bounds(), w.Grid.CellSize()
	anchor := area.Min
	if size := area.Size(); size.X == 0 || size.Y == 0 {
		area, cell = shapeBounds(w, tile), fix.Vec{X: tile, Y: tile}
	}
	if bounds != (geom.Rect{}) {
		area = fix.BoxFrom(bounds)
		if area.Size().X <= 0 || area.Size().Y <= 0 {
			return grid{}, fmt.Errorf("the bounds %v have no area", bounds)
		}
	}
	// Nodes much closer than the size of the body would only be more of them.
	cell.X *= max(2*tu.Half/(2*cell.X), 1)
	cell.Y *= max(min(2*tu.Half, tu.Height)/(2*cell.Y), 1)

	l := grid{cell: cell, perWidth: newDivisor(cell.X), perHeight: newDivisor(cell.Y), bottom: area.Max.Y}
	l.origin.X = anchor.X + fix.MulDivRound(area.Min.X-anchor.X, 1, cell.X, -1)*cell.X
	l.origin.Y = anchor.Y + (fix.MulDivRound(area.Min.Y-anchor.Y, 1, cell.Y, -1)-skyRows)*cell.Y
	cols, rows := (area.Max.X-l.origin.X-1)/cell.X+1, (area.Max.Y-l.origin.Y-1)/cell.Y+1
	if cols > maxCells/rows {
		return l, fmt.Errorf("the area to plan in is %d×%d cells, and the limit is %d; give smaller bounds", cols, rows, maxCells)
	}
	l.cols, l.rows = int(cols), int(rows)
	return l, nil
}

// shapeBounds returns the box around a world's free shapes, with a tile to spare.
func shapeBounds(w *collide.World, tile fix.Num) (all fix.Box) {
	for i, c := range w.Shapes() {
		box := c.Territory()
		if c.Motion != nil && c.Motion.Driven {
			box = c.Box
		}
		if i == 0 {
			all = box
		}
		all = all.Union(box)
	}
	return all.Grow(tile)
}

// divisor divides by a fixed length, several times faster than the operator does.
type divisor struct{ length, inverse uint64 }

func newDivisor(length fix.Num) divisor {
	return divisor{uint64(length), math.MaxUint64 / uint64(length)}
}

// into returns how many whole lengths go into n; none if n is negative.
func (d divisor) into(n fix.Num) uint64 {
	whole := uint64(max(n, 0))
	q, _ := bits.Mul64(whole, d.inverse)
	return q + bit(whole-q*d.length >= d.length)
}

// about is a quicker into for a number that is not negative. It is one short at an exact multiple.
func (d divisor) about(n fix.Num) uint64 {
	q, _ := bits.Mul64(uint64(n), d.inverse)
	return q
}

// cellRect is a box of cells, with its last column and row.
type cellRect struct{ left, top, right, bottom int }

func (s cellRect) overlaps(t cellRect) bool {
	return s.left <= t.right && t.left <= s.right && s.top <= t.bottom && t.top <= s.bottom
}

func (s cellRect) has(col, row int) bool { return s.overlaps(cellRect{col, row, col, row}) }

func (s cellRect) width() int { return s.right - s.left + 1 }

func (s cellRect) count() int { return s.width() * (s.bottom - s.top + 1) }

func (s cellRect) union(t cellRect) cellRect {
	return cellRect{min(s.left, t.left), min(s.top, t.top), max(s.right, t.right), max(s.bottom, t.bottom)}
}

// cells yields each column and row.
func (s cellRect) cells() iter.Seq2[int, int] {
	return func(yield func(col, row int) bool) {
		for row := s.top; row <= s.bottom; row++ {
			for col := s.left; col <= s.right; col++ {
				if !yield(col, row) {
					return
				}
			}
		}
	}
}

func (l *grid) allCells() cellRect { return cellRect{0, 0, l.cols - 1, l.rows - 1} }

// col and row count what lies outside the grid as being in its end cells.
func (l *grid) col(x fix.Num) int {
	return int(min(l.perWidth.into(x-l.origin.X), uint64(l.cols-1)))
}
func (l *grid) row(y fix.Num) int {
	return int(min(l.perHeight.into(y-l.origin.Y), uint64(l.rows-1)))
}

// cellOf returns the cell of some feet, which is the one above the floor.
func (l *grid) cellOf(feet fix.Vec) (col, row int) {
	return l.col(feet.X), l.row(feet.Y - 1 - collide.Seam)
}

// around returns the cell of some feet, and as many more on each side.
func (l *grid) around(feet fix.Vec, cols, rows int) cellRect {
	col, row := l.cellOf(feet)
	return l.grow(cellRect{col, row, col, row}, cols, rows)
}

func (l *grid) grow(s cellRect, cols, rows int) cellRect {
	return cellRect{max(s.left-cols, 0), max(s.top-rows, 0), min(s.right+cols, l.cols-1), min(s.bottom+rows, l.rows-1)}
}

func (l *grid) cellsOf(b fix.Box) cellRect {
	return cellRect{l.col(b.Min.X), l.row(b.Min.Y), l.col(max(b.Max.X-1, b.Min.X)), l.row(max(b.Max.Y-1, b.Min.Y))}
}

func (l *grid) boxOf(s cellRect) fix.Box {
	corner := func(col, row int) fix.Vec {
		return l.origin.Add(fix.Vec{X: fix.Num(col) * l.cell.X, Y: fix.Num(row) * l.cell.Y})
	}
	return fix.Box{Min: corner(s.left, s.top), Max: corner(s.right+1, s.bottom+1)}
}

func (l *grid) blocksInRow() int { return (l.cols-1)/blockCols + 1 }

func (l *grid) blockIndex(col, row int) int { return row/blockRows*l.blocksInRow() + col/blockCols }

func (l *grid) cellsOfBlock(index int) cellRect {
	col, row := index%l.blocksInRow()*blockCols, index/l.blocksInRow()*blockRows
	return l.grow(cellRect{col, row, col + blockCols - 1, row + blockRows - 1}, 0, 0)
}
