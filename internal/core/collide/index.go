package collide

import (
	"math"
	"math/bits"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

const (
	binsPerEntry = 32
	// An entry that would fill more bins than this is checked by every query instead.
	maxBinsOfEntry = 512
)

// entry is a piece of a shape that stays put, or all of one that moves.
type entry struct {
	reach    fix.Box // all that it can ever cover
	pieces   []Piece
	kind     Kinds
	col, row int64 // its first bin
}

// index finds the free shapes near a box. It is a coarse grid of bins, sized to
// the shapes that it was built for; shapes added outside go into its end bins.
// An entry is also in the bins up to half a bin above and to its left, so a small query needs only that of its corner.
type index struct {
	x, y         ruler
	bins         [][]*entry
	wide         []*entry
	count, built int
	kinds        Kinds // that it has ever held
}

func (e *entry) meets(b fix.Box, kinds Kinds) bool { return e.reach.Overlaps(b) && kinds&e.kind != 0 }

func entriesOf(c *Collider) []entry {
	if c.Motion != nil {
		return []entry{{reach: c.Motion.reach(c.Box).Grow(1), pieces: c.Pieces, kind: 1 << c.Kind}}
	}
	entries := make([]entry, len(c.Pieces))
	for i := range entries {
		entries[i] = entry{reach: c.Pieces[i].Box.Grow(1), pieces: c.Pieces[i : i+1], kind: 1 << c.Kind}
	}
	return entries
}

func newIndex(shapes []*Collider) index {
	var xs, ys []fix.Num
	for _, c := range shapes {
		for i := range c.Pieces {
			b := c.Pieces[i].Box
			xs, ys = append(xs, (b.Min.X+b.Max.X)/2), append(ys, (b.Min.Y+b.Max.Y)/2)
		}
	}
	left, top := slices.Min(xs), slices.Min(ys)
	width, height := slices.Max(xs)-left+1, slices.Max(ys)-top+1
	bins := float64(binsPerEntry * len(xs))
	side := max(math.Sqrt(float64(width)*float64(height)/bins), float64(max(width, height))/bins, float64(fix.One))
	size := fix.Num(1) << bits.Len64(uint64(side))

	ix := index{x: newRuler(left, size, int64(width/size)+1), y: newRuler(top, size, int64(height/size)+1)}
	ix.bins = make([][]*entry, ix.x.count*ix.y.count)
	for _, c := range shapes {
		ix.add(c)
	}
	ix.built = ix.count
	return ix
}

func (ix *index) outgrown() bool { return ix.count > 2*ix.built }

// lists calls f with each list that holds e, or should, and notes e's first bin.
func (ix *index) lists(e *entry, f func(*[]*entry)) {
	left, right := ix.x.nearest(e.reach.Min.X-ix.x.size/2), ix.x.nearest(e.reach.Max.X-1)
	top, bottom := ix.y.nearest(e.reach.Min.Y-ix.y.size/2), ix.y.nearest(e.reach.Max.Y-1)
	if ix.bins == nil || (right-left+1)*(bottom-top+1) > maxBinsOfEntry {
		f(&ix.wide)
		return
	}
	e.col, e.row = left, top
	for row := top; row <= bottom; row++ {
		for col := left; col <= right; col++ {
			f(&ix.bins[row*ix.x.count+col])
		}
	}
}

func (ix *index) add(c *Collider) {
	if ix.bins == nil {
		ix.x, ix.y = newRuler(0, fix.One, 1), newRuler(0, fix.One, 1)
	}
	ix.kinds |= 1 << c.Kind
	for _, e := range entriesOf(c) {
		ix.count++
		ix.lists(&e, func(list *[]*entry) { *list = append(*list, &e) })
	}
}

func (ix *index) remove(c *Collider) {
	for _, e := range entriesOf(c) {
		ix.count--
		ix.lists(&e, func(list *[]*entry) {
			*list = slices.DeleteFunc(*list, func(e *entry) bool { return e.pieces[0].Of == c })
		})
	}
}

// each calls f once for each entry of those kinds whose reach overlaps the region.
func (ix *index) each(region fix.Box, kinds Kinds, f func([]Piece)) {
	if kinds&ix.kinds == 0 {
		return
	}
	for _, e := range ix.wide {
		if e.meets(region, kinds) {
			f(e.pieces)
		}
	}
	if ix.bins == nil {
		return
	}
	left, top, half := ix.x.nearest(region.Min.X), ix.y.nearest(region.Min.Y), ix.x.size>>1
	if size := region.Size(); max(size.X, size.Y) <= half {
		for _, e := range ix.bins[top*ix.x.count+left] {
			if e.meets(region, kinds) {
				f(e.pieces)
			}
		}
		return
	}
	right, bottom := max(ix.x.nearest(region.Max.X-1-half), left), max(ix.y.nearest(region.Max.Y-1-half), top)
	for row := top; row <= bottom; row++ {
		for col := left; col <= right; col++ {
			for _, e := range ix.bins[row*ix.x.count+col] {
				// An entry is in many bins; take it in the first that the region shares.
				if e.meets(region, kinds) && col == max(left, e.col) && row == max(top, e.row) {
					f(e.pieces)
				}
			}
		}
	}
}
