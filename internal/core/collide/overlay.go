package collide

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// The limits of an overlay.
const (
	MaxBits  = 2048
	MaxHoles = 64
)

// Overlay is what play has changed in a world, which itself stays as it is. It is a plain value.
type Overlay struct {
	Bits      [MaxBits / 64]uint64 // see Collider.Bit
	Holes     [MaxHoles]uint32     // the cells whose tiles are gone, row by row, in order
	HoleCount uint8
}

// Has reports whether a bit is set. They count from 1.
func (o *Overlay) Has(bit int) bool { return o.Bits[(bit-1)/64]>>((bit-1)%64)&1 != 0 }

// Set sets or clears a bit.
func (o *Overlay) Set(bit int, on bool) {
	o.Bits[(bit-1)/64] &^= 1 << ((bit - 1) % 64)
	if on {
		o.Bits[(bit-1)/64] |= 1 << ((bit - 1) % 64)
	}
}

// HasHole reports whether the tiles of a cell are gone.
func (o *Overlay) HasHole(cell int) bool { return slices.Contains(o.Holes[:o.HoleCount], uint32(cell)) }

// SetHole takes the tiles of a cell away, or puts them back. It returns false if there is no room to note that.
func (o *Overlay) SetHole(cell int, gone bool) bool {
	holes := o.Holes[:o.HoleCount]
	switch i, found := slices.BinarySearch(holes, uint32(cell)); {
	case found == gone:
	case found:
		o.HoleCount = uint8(len(slices.Delete(holes, i, i+1)))
	case len(holes) == MaxHoles:
		return false
	default:
		o.HoleCount = uint8(len(slices.Insert(holes, i, uint32(cell))))
	}
	return true
}

// Show makes w the same as another world, as seen through an overlay. It holds until either is next changed.
func (w *World) Show(other *World, o *Overlay) {
	if w.overlay == nil || w.Edits() != other.Edits() {
		*w = *other
	}
	w.SetOverlay(o)
}

// Overlay returns what w is seen through.
func (w *World) Overlay() (o Overlay) {
	if w.overlay != nil {
		o = *w.overlay
	}
	return o
}

// SetOverlay makes w be seen through an overlay. Call it again when that has other holes.
func (w *World) SetOverlay(o *Overlay) {
	w.overlay, w.Grid.holes = o, 0
	if o.HoleCount > 0 {
		w.Grid.holes = oddMark * everyCell
	}
}

// Shows reports whether w's overlay leaves c in it.
func (w *World) Shows(c *Collider) bool {
	return c.Bit == 0 || (w.overlay != nil && w.overlay.Has(c.Bit)) == c.Appears
}

// LevelRun reports whether a box on blocks surely stays on them, and meets nothing, on a sideways move.
func (s *Scene) LevelRun(b fix.Box, d fix.Num) bool {
	g, way := &s.World.Grid, b.Swept(fix.Vec{X: d})
	under := fix.Box{Min: fix.Vec{X: way.Min.X, Y: way.Max.Y}, Max: way.Max.Add(fix.Vec{Y: 1})}
	blocks, extras, _, _ := g.look(under)
	first, last := g.x.within(under.Min.X, under.Max.X)
	return s.Clear(way) && !extras.has(shapeMark) && blocks == blockMark*everyCell&cols(0, last-first)&rows(0, 0)
}

// Touching visits what b rests against on one side: all that a move that way would meet at once.
func (s *Scene) Touching(b fix.Box, axis fix.Axis, way fix.Num, visit func(c *Collider, at fix.Vec)) {
	s.each(b.Swept(axis.Vec(way*Seam)), Obstacles, func(p *Piece, at fix.Vec) {
		dist, side := p.entry(b.Sub(at), axis, way)
		if dist >= 0 && dist < Seam && (p.Of.Kind == Solid || s.stops(p, at, side, axis.Vec(-way), b)) {
			visit(p.Of, at)
		}
	})
}

// Meets reports whether b cuts into another box on a straight move.
func Meets(b fix.Box, by fix.Vec, other fix.Box) bool {
	if !b.Swept(by).Overlaps(other) {
		return false
	}
	_, crosses := (&Piece{Box: other}).cross(b, by)
	return crosses
}
