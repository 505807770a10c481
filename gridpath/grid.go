// Package gridpath finds shortest paths on a grid of cells, for a body that
// walks, jumps and falls a cell at a time, or for a maze seen from above.
//
// A step is one cell up, down, left or right, and costs 1. With gravity:
//
//   - A body stands when a floor is below it. It may then step sideways or up.
//   - In the air it may rise until it has risen [Rules.Jump] cells or has moved down.
//   - It may always move down.
//   - In the air it may step sideways once after each step up or down.
//   - After walking off a ledge, or starting in mid-air, it must move down first.
//   - A goal counts in mid-air. Cells outside the grid are neither nodes nor floor.
//
// These rules know nothing of speed. For routes that a real character can
// follow, use package nav.
//
// A [Grid] is shared, and each goroutine has a [Search] of its own.
package gridpath

import (
	"cmp"
	"fmt"
)

// DefaultJump is the usual height of a jump, in cells.
const DefaultJump = 2

const (
	maxCells = 1 << 26
	maxJump  = 1 << 12
	maxBody  = 64
)

// Cell is a place in a grid, counted from 0 at the top left.
type Cell struct{ Col, Row int }

// String returns "col,row".
func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.Col, c.Row) }

// Kind is what a cell holds.
type Kind uint8

// The kinds. Seen from above, a one-way platform and a ladder are empty.
const (
	Empty  Kind = iota
	Solid       // cannot be entered, and is a floor
	OneWay      // is a floor, and can be entered from every side, from above too
	Ladder      // is a floor; a body with its feet in it stands, and can climb without a jump
	Hazard      // cannot be entered, and is no floor
)

// Rules describes the body.
type Rules struct {
	// Jump is the most cells that it rises, the take-off step included; 0 if it cannot jump.
	Jump int
	// Width and Height are its size in cells, up to 64; 0 means 1. Its place is
	// its bottom left cell. It stands when a floor is below any part of it, and
	// has reached a goal when it covers it.
	Width, Height int
	// TopDown turns gravity off, so that every step is allowed.
	TopDown bool
}

// footing says what a body finds at a place.
type footing uint8

const (
	fits footing = 1 << iota
	stands
	climbs
)

// Grid is a level as one body sees it. Any number of searches may read it at once.
type Grid struct {
	cols, rows int
	rules      Rules
	kinds      []Kind
	places     []footing // with a border of one cell, where no body fits
}

// New builds a grid. kind is asked once for each cell.
func New(cols, rows int, kind func(Cell) Kind, rules Rules) (*Grid, error) {
	rules.Width, rules.Height = cmp.Or(rules.Width, 1), cmp.Or(rules.Height, 1)
	switch {
	case cols < 1 || rows < 1 || cols > maxCells/rows:
		return nil, fmt.Errorf("gridpath: a grid of %d×%d cells is out of range; use 1 to %d cells", cols, rows, maxCells)
	case rules.Jump < 0 || rules.Jump > maxJump:
		return nil, fmt.Errorf("gridpath: a jump of %d cells is out of range; use 0 to %d", rules.Jump, maxJump)
	case min(rules.Width, rules.Height) < 1 || max(rules.Width, rules.Height) > maxBody:
		return nil, fmt.Errorf("gridpath: a body of %d×%d cells is out of range; use 1 to %d each way", rules.Width, rules.Height, maxBody)
	}
	g := &Grid{cols, rows, rules, make([]Kind, cols*rows), make([]footing, (cols+2)*(rows+2))}
	for i := 0; i < len(g.kinds) && kind != nil; i++ {
		c := Cell{i % cols, i / cols}
		g.kinds[i] = kind(c)
		if err := g.check(c, g.kinds[i]); err != nil {
			return nil, err
		}
	}
	g.updateFooting(Cell{}, Cell{cols - 1, rows - 1})
	return g, nil
}

// Set changes a cell. Call it between searches.
func (g *Grid) Set(c Cell, kind Kind) error {
	if err := g.check(c, kind); err != nil {
		return err
	}
	g.kinds[c.Row*g.cols+c.Col] = kind
	g.updateFooting(Cell{c.Col - g.rules.Width + 1, c.Row - 1}, Cell{c.Col, c.Row + g.rules.Height - 1})
	return nil
}

func (g *Grid) check(c Cell, kind Kind) error {
	switch {
	case !g.has(c):
		return fmt.Errorf("gridpath: cell %v is outside the grid of %d×%d", c, g.cols, g.rows)
	case kind > Hazard:
		return fmt.Errorf("gridpath: cell %v: %d is no kind of cell", c, kind)
	}
	return nil
}

// Fits reports whether the body can be at c: whether c is a node.
func (g *Grid) Fits(c Cell) bool { return g.has(c) && g.places[g.index(c)]&fits != 0 }

func (g *Grid) has(c Cell) bool { return c.Col >= 0 && c.Col < g.cols && c.Row >= 0 && c.Row < g.rows }

func (g *Grid) index(c Cell) int32 { return int32((c.Row+1)*(g.cols+2) + c.Col + 1) }

// updateFooting works out the footing of each place from one corner to another.
func (g *Grid) updateFooting(first, last Cell) {
	for row := max(first.Row, 0); row <= min(last.Row, g.rows-1); row++ {
		for col := max(first.Col, 0); col <= min(last.Col, g.cols-1); col++ {
			g.places[g.index(Cell{col, row})] = g.footingAt(col, row)
		}
	}
}

func (g *Grid) footingAt(left, bottom int) footing {
	top, end := bottom-g.rules.Height+1, left+g.rules.Width
	if top < 0 || end > g.cols {
		return 0
	}
	const blocks, floors = 1<<Solid | 1<<Hazard, 1<<Solid | 1<<OneWay | 1<<Ladder
	holds := func(row int, kinds uint8) bool {
		for _, kind := range g.kinds[row*g.cols+left : row*g.cols+end] {
			if kinds>>kind&1 != 0 {
				return true
			}
		}
		return false
	}
	for row := top; row <= bottom; row++ {
		if holds(row, blocks) {
			return 0
		}
	}
	switch {
	case g.rules.TopDown || holds(bottom, 1<<Ladder):
		return fits | stands | climbs
	case bottom+1 < g.rows && holds(bottom+1, floors):
		return fits | stands
	}
	return fits
}
