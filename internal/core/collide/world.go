// Package collide moves boxes through tiles and free shapes, in integers.
//
// A box is cast along one axis at a time and stops at the last whole grain
// outside what it meets. That is exact, so there is no skin: a box may touch a
// solid and is never inside it. A slanted side is either gentle (a floor or a
// ceiling) or steep (a wall). Sideways motion follows gentle sides and stops at
// steep ones; vertical motion follows steep sides and stops at gentle ones.
package collide

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// Kind says what a collider does to a body. Package world documents each.
type Kind uint8

// The kinds, in package world's order.
const (
	Empty Kind = iota
	Solid
	OneWay
	FirmOneWay
	Underside
	Ladder
	Water
	Sensor
	KindCount
)

// Kinds is a set of kinds, a bit each. That of a world always has Empty.
type Kinds uint16

// Common sets of kinds.
const (
	Solids    Kinds = 1 << Solid
	Ladders   Kinds = 1 << Ladder
	Waters    Kinds = 1 << Water
	Sensors   Kinds = 1 << Sensor
	Droppable       = 1<<OneWay | Ladders
	Floors          = Solids | Droppable | 1<<FirmOneWay
	Obstacles       = Floors | 1<<Underside
	Zones           = Ladders | Waters | Sensors
	AllKinds  Kinds = 1<<KindCount - 1
)

// Has reports whether k is in the set.
func (ks Kinds) Has(k Kind) bool { return ks>>k&1 != 0 }

// TagSet has a bit for each of some tags, picked by its hash. Sets that share no bit share no tag.
type TagSet uint64

// With returns the set and one more tag.
func (ts TagSet) With(tag string) TagSet {
	var hash uint32
	for i := range len(tag) {
		hash = (hash + uint32(tag[i])) * 0x9e3779b1
	}
	return ts | 1<<(hash>>26)
}

// Collider is a free shape, or a sort of tile in the frame of its cell.
type Collider struct {
	Kind  Kind
	Layer uint32 // one bit
	Gate  uint64 // it is gone while this one of the moment's gates is open; 0 for none
	While uint64 // it is there only while this one is
	Bit   int    // it is gone while this bit of the world's overlay is set; 0 for none
	// If Appears is set, it is there only while that bit is set instead.
	Appears bool
	Tag     string
	ID      int
	Pieces  []Piece
	Box     fix.Box // of the pieces
	Motion  *Motion // nil if it stays put
	Blink   Blink
	Origin  Origin
	Serial  int // counts free shapes from 1, in the order added
}

// CarrierTag is the tag of a sensor at which a game puts the body somewhere else.
const CarrierTag = "teleporter"

// Origin says where a collider came from.
type Origin uint8

// The origins.
const (
	FromShape Origin = iota
	FromTile
	FromSide // a side of the level: it blocks, but gives no grip
)

// SetPieces gives c its shape.
func (c *Collider) SetPieces(pieces []Piece) {
	c.Pieces, c.Box = pieces, pieces[0].Box
	for i := range pieces {
		pieces[i].Of = c
		c.Box = c.Box.Union(pieces[i].Box)
	}
}

// World is everything that a body can meet. Reading it changes nothing.
type World struct {
	Grid   Grid
	index  index
	shapes []*Collider // by serial, so in the order added
	serial int
	edits  int // that are not in serial or the grid

	tabulated   int      // offsets of paths
	overlay     *Overlay // nil for none
	sides       [2]Collider
	left, right fix.Num

	// What the world has ever held, so that a step can skip what is not there.
	Kinds  Kinds
	Tags   TagSet
	Moving bool
	moving Kinds // of what moves

	// Unsure, if set, lists where things go on that are no function of the moment, so that no route there can be promised.
	Unsure func() []fix.Box
	// Things is the *life.Level of a game's world, for the planners.
	Things any
}

// NewWorld returns a world with the given grid, open at the sides.
func NewWorld(grid Grid) *World {
	return &World{Grid: grid, Kinds: 1 << Empty, left: -4 * fix.Max, right: 4 * fix.Max}
}

// Wall closes the world's sides, at every height.
func (w *World) Wall(left, right fix.Num) {
	const far = 8 * fix.Max
	w.left, w.right = left, right
	for i, x := range [...][2]fix.Num{{-far, left}, {right, far}} {
		w.sides[i] = Collider{Kind: Solid, Layer: 1, Origin: FromSide}
		w.sides[i].SetPieces([]Piece{{Box: fix.Box{Min: fix.Vec{X: x[0], Y: -far}, Max: fix.Vec{X: x[1], Y: far}}}})
	}
}

func (w *World) note(c *Collider) {
	w.Kinds |= 1 << c.Kind
	if c.Tag != "" {
		w.Tags = w.Tags.With(c.Tag)
	}
	if c.Motion != nil {
		w.Moving, w.moving = true, w.moving|1<<c.Kind
	}
}

func (w *World) noteShape(c *Collider) {
	w.note(c)
	for _, e := range entriesOf(c) {
		w.Grid.markExtras(e.reach, c.extras())
	}
}

// AddSort makes a sort of cell that holds the tile c and all that another sort
// holds, and returns its number for Grid.Set.
func (w *World) AddSort(under uint32, c *Collider) uint32 {
	w.note(c)
	return w.Grid.addSort(under, c)
}

// Add puts a free shape into the world and gives it a serial.
func (w *World) Add(c *Collider) {
	w.noteShape(c)
	w.tabulated += c.Motion.tabulate(maxOffsets - w.tabulated)
	w.serial++
	c.Serial = w.serial
	w.shapes = append(w.shapes, c)
	w.index.add(c)
	if w.index.outgrown() {
		w.index = newIndex(w.shapes)
	}
}

// Edits returns a count that grows with each change to the world.
func (w *World) Edits() int { return w.edits + w.serial + w.Grid.edits }

// Shapes returns the free shapes in the order added. The slice is the world's.
func (w *World) Shapes() []*Collider { return w.shapes }

func (w *World) find(serial int) (int, bool) {
	return slices.BinarySearchFunc(w.shapes, serial, func(c *Collider, serial int) int { return c.Serial - serial })
}

// Shape returns the free shape with that serial, or nil.
func (w *World) Shape(serial int) *Collider {
	if i, ok := w.find(serial); ok {
		return w.shapes[i]
	}
	return nil
}

// Remove takes the free shape with that serial out of the world, if it is there.
func (w *World) Remove(serial int) {
	if i, ok := w.find(serial); ok {
		w.index.remove(w.shapes[i])
		w.shapes = slices.Delete(w.shapes, i, i+1)
		w.edits++
	}
}

// Drive puts c at an offset for the given tick and those after it.
func (w *World) Drive(c *Collider, to fix.Vec, at *Moment) {
	if c.Motion == nil || !c.Motion.Driven {
		w.index.remove(c)
		c.Motion = &Motion{Driven: true, before: c.Motion}
		w.edits++
		w.noteShape(c)
		w.index.add(c)
	}
	c.Motion.drive(to, at.Tick)
}

// Core is embedded by the public World. It adds no exported name to that type,
// yet lets this module's other packages reach the integer world through Of.
type Core struct{ world *World }

// CoreOf wraps w.
func CoreOf(w *World) Core { return Core{w} }

func (c *Core) unwrap() *World { return c.world }

func (c *Core) rewrap(w *World) { c.world = w }

// Rewrap puts another integer world inside a public one.
func Rewrap(public interface{ rewrap(*World) }, w *World) { public.rewrap(w) }

// Of returns the integer world inside a public one.
func Of(w interface{ unwrap() *World }) *World { return w.unwrap() }
