package collide

import (
	"math/bits"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/paging"
)

// ruler divides one axis into equal cells.
type ruler struct {
	start, size fix.Num
	count       int64
	shift       uint8 // log2 of size if that is whole, which saves a division; else 0
}

func newRuler(start, size fix.Num, count int64) ruler {
	r := ruler{start: start, size: size, count: count}
	if size&(size-1) == 0 {
		r.shift = uint8(bits.TrailingZeros64(uint64(size)))
	}
	return r
}

// within is a quicker cells for a stretch on the ruler. Cells before its start are very high.
func (r *ruler) within(lo, hi fix.Num) (first, last uint64) {
	first, last = uint64(lo-r.start), uint64(hi-1-r.start)
	if r.shift != 0 {
		return first >> (r.shift & 63), last >> (r.shift & 63)
	}
	return first / uint64(r.size), last / uint64(r.size)
}

// cells returns the cells that the stretch from lo to hi overlaps; last < first if none.
func (r *ruler) cells(lo, hi fix.Num) (first, last int64) {
	lo, hi = lo-r.start, hi-1-r.start
	if r.shift != 0 {
		lo, hi = lo>>(r.shift&63), hi>>(r.shift&63)
	} else {
		lo, hi = lo/r.size, hi/r.size|hi>>63
	}
	return max(int64(lo), 0), min(int64(hi), r.count-1)
}

// nearest returns the cell that holds v, or else the nearer end cell. The size must be a power of two.
func (r *ruler) nearest(v fix.Num) int64 {
	return min(max(int64(v-r.start)>>(r.shift&63), 0), r.count-1)
}

func (r *ruler) edge(cell int64) fix.Num { return r.start + fix.Num(cell)*r.size }

// Grid is the tiles of a world.
type Grid struct {
	x, y  ruler
	dense uint64 // the columns of a dense grid; 0 for a sparse one
	table paging.Table
	cells []uint32  // by slot; indexes sorts
	sorts [][]Piece // sorts[0] is the empty cell
	marks [][2]byte // of each sort, for the two plans
	kinds Kinds     // of all the sorts
	edits int
	// unmarked is 1 once a shape may lie where a sparse grid has no page.
	unmarked byte

	tiles, extras plan   // extras is nil until there are any
	everywhere    window // extras that are not in their plan
	holes         window // marks every cell as odd, while an overlay has taken some away
}

// NewGrid returns an empty grid. A sparse one takes memory only where it gets tiles.
func NewGrid(cols, rows int, origin, cell fix.Vec, sparse bool) Grid {
	g := Grid{
		x:     newRuler(origin.X, cell.X, int64(cols)),
		y:     newRuler(origin.Y, cell.Y, int64(rows)),
		table: paging.New(cols, rows, sparse), sorts: [][]Piece{nil}, marks: [][2]byte{{}},
	}
	g.cells, g.tiles = make([]uint32, g.table.Slots()), make(plan, g.table.Slots()+windowCols)
	if !sparse {
		g.dense = uint64(cols)
	}
	return g
}

// addPage adds the slots of a new page. Shapes that were there before it have left no marks, so it may hold any.
func (g *Grid) addPage() {
	g.cells, g.tiles = append(g.cells, make([]uint32, paging.Size)...), append(g.tiles, make(plan, paging.Size)...)
	if g.extras != nil {
		g.extras = append(g.extras[:len(g.extras)-windowCols], slices.Repeat(plan{0xff * g.unmarked}, paging.Size+windowCols)...)
	}
}

func (g *Grid) addSort(under uint32, c *Collider) uint32 {
	c.Origin, g.kinds = FromTile, g.kinds|1<<c.Kind
	pieces := slices.Concat(g.sorts[under], c.Pieces)
	tiles, extras := marksOf(pieces, g.CellSize())
	g.sorts, g.marks = append(g.sorts, pieces), append(g.marks, [2]byte{tiles, extras})
	return uint32(len(g.sorts) - 1)
}

// Has reports whether the grid has that cell.
func (g *Grid) Has(col, row int) bool {
	return col >= 0 && col < int(g.x.count) && row >= 0 && row < int(g.y.count)
}

// Set puts a sort of tile into a cell of the grid.
func (g *Grid) Set(col, row int, sort uint32) {
	if g.Get(col, row) == sort {
		return
	}
	if g.table.Make(col, row) {
		g.addPage()
	}
	x, y := int64(col), int64(row)
	g.cells[g.table.Slot(col, row)] = sort
	g.edits++
	g.mark(g.tiles, x, x, y, blockMark|oddMark, g.marks[sort][0])
	if extras := g.marks[sort][1]; extras != 0 {
		corner := fix.Vec{X: g.x.edge(x), Y: g.y.edge(y)}
		g.markExtras(fix.Box{Min: corner, Max: corner.Add(g.CellSize())}, extras)
	}
}

// Get returns the sort of tile in a cell of the grid.
func (g *Grid) Get(col, row int) uint32 { return g.cells[g.table.Slot(col, row)] }

// CellSize returns the width and height of a cell.
func (g *Grid) CellSize() fix.Vec { return fix.Vec{X: g.x.size, Y: g.y.size} }

// CellAt returns the cell that holds a point inside the grid.
func (g *Grid) CellAt(p fix.Vec) (col, row int) {
	return int((p.X - g.x.start) / g.x.size), int((p.Y - g.y.start) / g.y.size)
}

// Bounds returns the area of the grid.
func (g *Grid) Bounds() fix.Box {
	return fix.Box{Min: fix.Vec{X: g.x.start, Y: g.y.start}, Max: fix.Vec{X: g.x.edge(g.x.count), Y: g.y.edge(g.y.count)}}
}
