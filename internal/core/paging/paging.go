// Package paging says where the cells of a grid are stored. Those of a sparse grid
// are in square pages, which are made when they are first written to.
package paging

import (
	"image"
	"iter"
)

const (
	shift = 6
	// Side is the width and height of a page, in cells.
	Side = 1 << shift
	// Size is the cells of a page.
	Size = Side * Side
	// MaxSpan bounds the cells that a sparse grid spans, stored or not.
	MaxSpan = 1 << 32
)

// Table gives each cell a slot. Cells side by side in one page have slots side by side.
type Table struct {
	cols, rows, across int
	pages              []int32 // nil for a dense grid; page 0 stands for all that have not been made
	made               int
}

// New returns the table of a grid.
func New(cols, rows int, sparse bool) Table {
	t := Table{cols: cols, rows: rows}
	if sparse {
		t.across = (cols + Side - 1) >> shift
		t.pages = make([]int32, t.across*((rows+Side-1)>>shift))
	}
	return t
}

// Sparse reports whether the grid has pages.
func (t *Table) Sparse() bool { return t.pages != nil }

// Slots returns how many slots there are so far.
func (t *Table) Slots() int {
	if t.pages == nil {
		return t.cols * t.rows
	}
	return (t.made + 1) * Size
}

// Slot returns the slot of a cell of the grid, for reading.
func (t *Table) Slot(col, row int) int {
	if t.pages == nil {
		return row*t.cols + col
	}
	return int(*t.page(col, row))*Size + row&(Side-1)*Side + col&(Side-1)
}

func (t *Table) page(col, row int) *int32 { return &t.pages[row>>shift*t.across+col>>shift] }

// Has reports whether a cell has a slot of its own, which may be written to.
func (t *Table) Has(col, row int) bool { return t.pages == nil || *t.page(col, row) != 0 }

// Make gives a cell a slot of its own. It reports whether that has added a page's slots.
func (t *Table) Make(col, row int) bool {
	if t.Has(col, row) {
		return false
	}
	t.made++
	*t.page(col, row) = int32(t.made)
	return true
}

// Run is cells side by side that have slots of their own, from Slot on.
type Run struct{ Col, Row, Len, Slot int }

// Runs yields the cells of an area that have slots of their own, row by row.
func (t *Table) Runs(area image.Rectangle) iter.Seq[Run] {
	area = area.Intersect(image.Rect(0, 0, t.cols, t.rows))
	return func(yield func(Run) bool) {
		runs := []Run{{Col: area.Min.X, Len: area.Dx()}}
		for row := area.Min.Y; row < area.Max.Y; row++ {
			if t.pages != nil && (row == area.Min.Y || row%Side == 0) {
				runs = runs[:0]
				for col := area.Min.X; col < area.Max.X; col += Side - col%Side {
					if t.Has(col, row) {
						runs = append(runs, Run{Col: col, Len: min(Side-col%Side, area.Max.X-col)})
					}
				}
			}
			for _, run := range runs {
				if !yield(Run{run.Col, row, run.Len, t.Slot(run.Col, row)}) {
					return
				}
			}
		}
	}
}
