// Package level holds a level and a legend as plain data.
//
// The packages below it read files into a [Level]; level/load picks the reader.
// Package game gives a level its rules. A level can also be built in Go, with
// [New], [Level.Put] and [Level.Place].
package level

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/core/paging"
	"github.com/loikka/loikka/world"
)

// The limits of a level.
const (
	MaxCells  = 4096 * 4096
	MaxThings = 1 << 18
	// MaxCorners bounds the corners and stops of all things together.
	MaxCorners = 1 << 22

	// A tile beyond these is kept as a thing.
	maxSorts = math.MaxUint16 // different cells
	maxStack = 16             // tiles in one cell
)

// Level is a grid of tiles, and the things among them. Make one with [New], or one of several rooms with [NewWorld].
type Level struct {
	Name   string
	Cell   geom.Vec  // the width and height of a cell
	Origin geom.Vec  // the top left corner of cell 0,0
	Start  *geom.Vec // the feet; nil if the level has no start
	Things []Thing
	Edges  Edges
	// Player is the size of the player's own collider in an engine's scene, or zero. A game takes its body from the preset.
	Player geom.Vec

	// Notes says what a reader took for what and why, and what it ignored.
	Notes []string
	// Warnings says what a designer should know even without asking.
	Warnings []string
	// Guesses says what a reader took or left out without being sure. Those that it has cause to doubt are among the Warnings too.
	Guesses []string
	// Question says what is unclear in a level that was read as a draft.
	Question string
	// Misplaced says why a verdict would make no sense, as when a reader has found the start inside the ground.
	// [Level.SetStart] and [Level.SetGoal] clear it.
	Misplaced string
	// Data is nil unless it was asked for.
	Data *Data
	// Files lists the files that it was read from: its own first, and then any
	// tilesets, templates and level files that were needed.
	Files []string

	cols, rows int
	rooms      []Room
	near       map[image.Point][]int // the rooms in each page of cells
	table      paging.Table
	cells      []uint16 // into sorts, by slot
	sorts      [][]Part // each content that a cell has had
	stacked    map[stack]uint16
	corners    int // of all that has been placed
}

// stack is a sort of cell: one more tile on another sort.
type stack struct {
	under uint16
	top   Part
}

// New returns an empty level.
func New(cols, rows int, cell geom.Vec) (*Level, error) {
	switch {
	case cols < 1 || rows < 1:
		return nil, fmt.Errorf("a level of %d×%d cells is empty", cols, rows)
	case cols > MaxCells/rows:
		return nil, fmt.Errorf("a level of %d×%d cells is too large; the limit is %d cells, as in 4096×4096", cols, rows, MaxCells)
	case !(cell.X > 0 && cell.Y > 0 && cell.X <= world.MaxCoord && cell.Y <= world.MaxCoord):
		return nil, fmt.Errorf("a cell cannot be %g×%g", cell.X, cell.Y)
	}
	return &Level{
		Cell: cell, cols: cols, rows: rows, table: paging.New(cols, rows, false),
		cells: make([]uint16, cols*rows), sorts: [][]Part{nil}, stacked: map[stack]uint16{},
	}, nil
}

// Size returns the width and height in cells. A world spans that many, but may have far fewer: see [Level.Tiles].
func (l *Level) Size() (cols, rows int) { return l.cols, l.rows }

// Bounds returns the area of the grid.
func (l *Level) Bounds() geom.Rect {
	return geom.Rect{Min: l.Origin, Max: l.CellBox(l.cols, l.rows).Min}
}

// CellBox returns the area of a cell.
func (l *Level) CellBox(col, row int) geom.Rect {
	corner := l.Origin.Add(geom.V(float64(float64(col)*l.Cell.X), float64(float64(row)*l.Cell.Y)))
	return geom.Rect{Min: corner, Max: corner.Add(l.Cell)}
}

// CellAt returns the cell that holds a point. It may lie outside the grid.
func (l *Level) CellAt(p geom.Vec) (col, row int) {
	return int(math.Floor((p.X - l.Origin.X) / l.Cell.X)), int(math.Floor((p.Y - l.Origin.Y) / l.Cell.Y))
}

// Has reports whether a cell is in the grid, and for a world, in a room.
func (l *Level) Has(col, row int) bool {
	return l.spans(col, row) && (l.rooms == nil || l.RoomAt(col, row) >= 0)
}

func (l *Level) spans(col, row int) bool { return col >= 0 && col < l.cols && row >= 0 && row < l.rows }

// At returns the tiles of a cell, which the caller must not change. Cells outside the grid are empty.
func (l *Level) At(col, row int) []Part {
	if !l.spans(col, row) {
		return nil
	}
	return l.sorts[l.cells[l.table.Slot(col, row)]]
}

// Tiles yields each cell that has tiles, as a column and a row, with those tiles. It goes row by row.
func (l *Level) Tiles() iter.Seq2[image.Point, []Part] {
	return func(yield func(image.Point, []Part) bool) {
		for run := range l.table.Runs(image.Rect(0, 0, l.cols, l.rows)) {
			for i, sort := range l.cells[run.Slot:][:run.Len] {
				if sort != 0 && !yield(image.Pt(run.Col+i, run.Row), l.sorts[sort]) {
					return
				}
			}
		}
	}
}

// eachSlot visits the slot of each cell: room by room, and row by row.
func (l *Level) eachSlot(visit func(slot int)) {
	rooms := l.rooms
	if rooms == nil {
		rooms = []Room{{Cols: l.cols, Rows: l.rows}}
	}
	for i := range rooms {
		for run := range l.table.Runs(rooms[i].cells()) {
			for n := range run.Len {
				visit(run.Slot + n)
			}
		}
	}
}

// Holds reports whether a cell has a tile with one of the meanings, of any shape.
func (l *Level) Holds(col, row int, meanings ...Meaning) bool {
	return slices.ContainsFunc(l.At(col, row), func(p Part) bool { return slices.Contains(meanings, p.Is) })
}

// IsSolid reports whether a solid tile fills the whole of a cell. A door is no solid.
func (l *Level) IsSolid(col, row int) bool {
	return slices.ContainsFunc(l.At(col, row), Part.FillsSolid)
}

// Census yields each different content that cells have, and how many have it.
// The caller must not change the tiles.
func (l *Level) Census() iter.Seq2[[]Part, int] {
	return func(yield func([]Part, int) bool) {
		counts := make([]int, len(l.sorts))
		l.eachSlot(func(slot int) { counts[l.cells[slot]]++ })
		for sort, count := range counts {
			if count > 0 && !yield(l.sorts[sort], count) {
				return
			}
		}
	}
}

// Clear removes the tiles of a cell.
func (l *Level) Clear(col, row int) {
	if l.Has(col, row) {
		l.cells[l.table.Slot(col, row)] = 0
	}
}

// Put adds something to a cell, beside what is there. Terrain that stays as it is
// becomes a tile; all else is placed in the cell as by [Level.Place].
func (l *Level) Put(col, row int, t Thing) error { return l.Fill(col, row, 1, t) }

// Fill is [Level.Put] for a number of cells side by side.
func (l *Level) Fill(col, row, width int, t Thing) (err error) {
	if !l.spans(col, row) || width > l.cols-col {
		return fmt.Errorf("cell %d,%d is outside the level, which has %d×%d cells", col+max(width, 1)-1, row, l.cols, l.rows)
	}
	under, sort, stacks := -1, uint16(0), false
	for x := col; x < col+width && err == nil; x++ {
		if !l.Has(x, row) {
			return fmt.Errorf("cell %s is outside every room", l.CellName(x, row))
		}
		cell := &l.cells[l.table.Slot(x, row)]
		if int(*cell) != under {
			under = int(*cell)
			sort, stacks = l.stackOn(*cell, &t)
		}
		if stacks {
			*cell = sort
		} else {
			err = l.Place(l.CellBox(x, row), t)
		}
	}
	return err
}

// stackOn returns the sort of a cell that gets one more tile. It reports false if that must be a thing.
func (l *Level) stackOn(under uint16, t *Thing) (sort uint16, ok bool) {
	key := stack{under, t.Part}
	sort, ok = l.stacked[key]
	if ok || !IsTile(*t) {
		return sort, ok && !t.Changes() && t.While == ""
	}
	part := t.Part
	if part.Shape == world.Box(unit()) {
		part.Shape = world.Shape{}
	}
	sort = under
	if !slices.Contains(l.sorts[under], part) {
		if len(l.sorts) > maxSorts || len(l.sorts[under]) == maxStack {
			return 0, false
		}
		l.sorts, sort = append(l.sorts, append(slices.Clone(l.sorts[under]), part)), uint16(len(l.sorts))
	}
	l.stacked[key] = sort
	return sort, true
}

// IsTile reports whether [Level.Put] makes a tile of t: whether it is terrain that stays as it is, within its cell.
func IsTile(t Thing) bool { return !t.Changes() && t.While == "" && isTile(t.Part) }

func unit() geom.Rect { return geom.R(0, 0, 1, 1) }

func isTile(p Part) bool {
	return meaning.Of(p.Is).Form == meaning.Terrain && p.Shape.Bounds().Union(unit()) == unit()
}

// Place adds a thing as a legend gives it: its shape is in shares of box, which the zero
// Shape fills, and its path is in cells. A [Start] moves the start to the feet of box.
// To add a thing that is in the level's units already, append it to Things.
func (l *Level) Place(box geom.Rect, t Thing) error {
	switch {
	case t.Is == Empty || t.Is == Omit:
		return nil
	case t.Is == Start:
		l.Start = new(box.Feet())
		return nil
	case meaning.Of(t.Is).Form == 0:
		return unknownMeaning(t.Is)
	case len(l.Things) >= MaxThings:
		return fmt.Errorf("the level has more than %d things, which is the limit", MaxThings)
	}
	t.Shape = cmp.Or(t.Shape, world.Box(unit())).Map(func(p geom.Vec) geom.Vec {
		l.corners++
		return box.Min.Add(times(p, box.Size()))
	})
	l.corners += len(t.Path.Stops)
	if l.corners > MaxCorners {
		return fmt.Errorf("the level's shapes and paths have more than %d corners, which is the limit", MaxCorners)
	}
	t.Path.Stops = slices.Clone(t.Path.Stops)
	for i, stop := range t.Path.Stops {
		t.Path.Stops[i] = times(stop, l.Cell)
	}
	t.Path.Speed *= l.Cell.Y
	l.Things = append(l.Things, t)
	return nil
}

func times(a, b geom.Vec) geom.Vec { return geom.V(float64(a.X*b.X), float64(a.Y*b.Y)) }

// Goals returns the area of each goal.
func (l *Level) Goals() (goals []geom.Rect) {
	for i := range l.Things {
		if t := &l.Things[i]; t.Is == Goal {
			goals = append(goals, t.Bounds())
		}
	}
	return goals
}

// SetStart moves the start to a cell.
func (l *Level) SetStart(col, row int) error {
	l.Misplaced = ""
	return l.Put(col, row, Thing{Part: Part{Is: Start}})
}

// SetGoal replaces the goals with one cell.
func (l *Level) SetGoal(col, row int) error {
	if l.Has(col, row) {
		l.Misplaced = ""
		l.Things = slices.DeleteFunc(slices.Clone(l.Things), func(t Thing) bool { return t.Is == Goal })
	}
	return l.Put(col, row, Thing{Part: Part{Is: Goal}})
}

// ErrNoStart is the cause of the error for playing a level that has no start.
var ErrNoStart = errors.New("the level has no start")
