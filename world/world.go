// Package world holds what characters collide with: tiles, free shapes and
// moving platforms. It answers ray, sweep and overlap queries, and can move a
// plain box.
//
// Collision is exact, with no skin or margin: a body as wide as a hole falls
// into it, and nothing is passed through at any speed. Coordinates are kept to
// 1/16,777,216 of a unit, and must lie within ±[MaxCoord].
//
// A World holds no clock and no bodies. Every call takes a [Moment], so any
// number of goroutines may step and query one World at once. Edits (SetTile,
// Add, Remove, Drive) must happen between ticks, while nothing reads it.
package world

import (
	"cmp"
	"fmt"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/paging"
)

const (
	// MaxCoord bounds every coordinate, in units.
	MaxCoord = 1 << 28

	maxCells    = 1 << 26
	minCellSize = 1.0 / 256
)

// Config describes a world's grid. The zero Config is a world for free shapes only.
type Config struct {
	Cols, Rows int
	Cell       geom.Vec // the width and height of a cell
	Origin     geom.Vec // the top left corner of cell 0,0

	// Tile is asked once for each cell. Report later changes with [World.SetTile].
	Tile func(col, row int) Tile

	// Walled closes the grid's left and right edges at every height. They block, but give no grip.
	Walled bool

	// Sparse makes the grid take memory only where it has tiles, so that it can span far more cells. A step is a little slower.
	Sparse bool

	// TickRate is the ticks in a second of paths and blinks; 0 means 60.
	// It should be that of the characters.
	TickRate int
}

type core = collide.Core

// World is a level's geometry. Make one with [New].
type World struct {
	core
	rate  float64
	sorts map[stack]uint32
	tiles []Tile // the first of each sort
}

// stack is a sort of cell: a tile on top of another sort.
type stack struct {
	under uint32
	top   Tile
}

// New builds a world.
func New(cfg Config) (*World, error) {
	if cfg.Cols == 0 && cfg.Rows == 0 && cfg.Cell == (geom.Vec{}) {
		cfg.Cell = geom.V(1, 1)
	}
	if err := cfg.check(); err != nil {
		return nil, fmt.Errorf("world: %w", err)
	}
	inner := collide.NewWorld(collide.NewGrid(cfg.Cols, cfg.Rows, fix.VecFrom(cfg.Origin), fix.VecFrom(cfg.Cell), cfg.Sparse))
	if bounds := inner.Grid.Bounds(); cfg.Walled {
		inner.Wall(bounds.Min.X, bounds.Max.X)
	}
	w := &World{
		core:  collide.CoreOf(inner),
		rate:  float64(cmp.Or(cfg.TickRate, 60)),
		sorts: map[stack]uint32{},
		tiles: []Tile{{}},
	}
	for row := 0; row < cfg.Rows && cfg.Tile != nil; row++ {
		for col := range cfg.Cols {
			if err := w.SetTile(col, row, cfg.Tile(col, row)); err != nil {
				return nil, err
			}
		}
	}
	return w, nil
}

func (cfg *Config) check() error {
	far := cfg.Origin.Add(geom.V(float64(float64(cfg.Cols)*cfg.Cell.X), float64(float64(cfg.Rows)*cfg.Cell.Y)))
	most := float64(maxCells)
	if cfg.Sparse {
		most = paging.MaxSpan
	}
	switch {
	case cfg.Cols < 0 || cfg.Rows < 0 || float64(cfg.Cols)*float64(cfg.Rows) > most:
		return fmt.Errorf("a grid of %d×%d cells is out of range; the limit is %.0f cells", cfg.Cols, cfg.Rows, most)
	case !(cfg.Cell.X >= minCellSize && cfg.Cell.Y >= minCellSize):
		return fmt.Errorf("a cell of %g×%g is too small; the least is %g", cfg.Cell.X, cfg.Cell.Y, minCellSize)
	case !inRange(cfg.Origin) || !inRange(far) || !inRange(cfg.Cell):
		return fmt.Errorf("the grid reaches beyond ±%d units", MaxCoord)
	case cfg.Walled && cfg.Cols == 0:
		return fmt.Errorf("a walled world needs a grid, not %d columns", cfg.Cols)
	case cfg.TickRate < 0 || cfg.TickRate > 1000:
		return fmt.Errorf("a tick rate of %d is out of range; use 1 to 1000", cfg.TickRate)
	}
	return nil
}

// inRange is false for NaN too.
func inRange(v geom.Vec) bool {
	return v.X >= -MaxCoord && v.X <= MaxCoord && v.Y >= -MaxCoord && v.Y <= MaxCoord
}

// Bounds returns the area of the grid.
func (w *World) Bounds() geom.Rect { return collide.Of(w).Grid.Bounds().Float() }

// Tile returns what is in a cell; the first tile, if it has several. Cells outside the grid are empty.
func (w *World) Tile(col, row int) Tile {
	if grid := &collide.Of(w).Grid; grid.Has(col, row) {
		return w.tiles[grid.Get(col, row)]
	}
	return Tile{}
}

// SetTile changes a cell. It can hold several tiles, such as a ladder in water.
// A body that the change buries is pushed out on its next step.
func (w *World) SetTile(col, row int, tiles ...Tile) error {
	inner := collide.Of(w)
	if !inner.Grid.Has(col, row) {
		return fmt.Errorf("world: cell %d,%d is outside the grid", col, row)
	}
	var sort uint32
	for _, t := range tiles {
		if t.Kind == Empty {
			continue
		}
		key := stack{sort, t}
		if _, known := w.sorts[key]; !known {
			c, err := t.compile(inner.Grid.CellSize())
			if err != nil {
				return fmt.Errorf("world: cell %d,%d: %w", col, row, err)
			}
			w.sorts[key], w.tiles = inner.AddSort(sort, c), append(w.tiles, cmp.Or(w.tiles[sort], t))
		}
		sort = w.sorts[key]
	}
	inner.Grid.Set(col, row, sort)
	return nil
}

// Handle names a collider in the world that it was added to. The zero Handle names none.
type Handle int

// Add puts a free shape into the world.
func (w *World) Add(c Collider) (Handle, error) {
	inner, err := c.compile(w.rate)
	if err != nil {
		return 0, fmt.Errorf("world: %w", err)
	}
	collide.Of(w).Add(inner)
	return Handle(inner.Serial), nil
}

// Remove takes a collider out of the world, if it is there.
func (w *World) Remove(h Handle) { collide.Of(w).Remove(int(h)) }

// Drive moves a collider by hand, to an offset from where it was added. It gets
// there during the tick of at, so call Drive before stepping the characters
// through that tick: they are then carried and pushed. The collider leaves its
// Path for good, and a solver can no longer plan over it. It remembers its last 1,024 moves: to roll
// back, call Drive for the first tick that is played again, which drops the moves after it.
func (w *World) Drive(at Moment, h Handle, offset geom.Vec) error {
	inner := collide.Of(w)
	c := inner.Shape(int(h))
	if c == nil {
		return fmt.Errorf("world: there is no collider %d", h)
	}
	if !inRange(offset) {
		return fmt.Errorf("world: the offset %v is not within ±%d units", offset, MaxCoord)
	}
	inner.Drive(c, fix.VecFrom(offset), new(collide.Moment(at)))
	return nil
}

// Offset returns how far a collider is from where it was added, for drawing it.
// present is false if it is removed, behind an open gate or blinked off.
func (w *World) Offset(at Moment, h Handle) (offset geom.Vec, present bool) {
	c, moment := collide.Of(w).Shape(int(h)), new(collide.Moment(at))
	if c == nil {
		return offset, false
	}
	return c.Offset(moment, at.Tick).Float(), c.Present(moment) && collide.Of(w).Shows(c)
}
