package mend

import (
	"image"
	"math/bits"

	"github.com/loikka/loikka/level"
)

// This file says how unlike a level an edit looks, by how seldom the level has the small patterns that it makes.

// window is a pattern of cells: its shape, and two bits for each cell.
type window struct{ shape, sorts int }

var shapes = [...]image.Point{{2, 2}, {3, 1}, {1, 3}, {3, 2}}

// mostSampled bounds the cells whose patterns are counted.
const mostSampled = 1 << 16

// sortOf returns what a cell looks like after some edits. Beyond the level, it is as at the edge.
func (c *cells) sortOf(at image.Point, edits []Edit) int {
	cols, rows := c.level.Size()
	at = image.Pt(min(max(at.X, 0), cols-1), min(max(at.Y, 0), rows-1))
	for _, e := range edits {
		if e.cell() == at {
			return 1*rank(e.To == level.Solid) + 2*rank(e.To == level.OneWay)
		}
	}
	switch {
	case c.holds(at, level.Solid, level.Door, level.Breakable, level.Crumble):
		return 1
	case c.holds(at, level.OneWay, level.FirmOneWay):
		return 2
	case c.holds(at, level.Hazard):
		return 3
	}
	return 0
}

func windowAt(shape int, corner image.Point, sortOf func(image.Point) int) window {
	w := window{shape: shape}
	eachCell(image.Rectangle{Min: corner, Max: corner.Add(shapes[shape])}, func(at image.Point) { w.sorts = w.sorts<<2 | sortOf(at) })
	return w
}

func (c *cells) countWindows() {
	c.windows = map[window]int{}
	every, n := c.count/mostSampled+1, 0
	for _, room := range c.rooms() {
		eachCell(room, func(corner image.Point) {
			if n++; n%every != 0 {
				return
			}
			var near [3][3]int
			eachCell(image.Rect(0, 0, 3, 3), func(by image.Point) { near[by.Y][by.X] = c.sortOf(corner.Add(by), nil) })
			for shape := range shapes {
				c.windows[windowAt(shape, image.Point{}, func(at image.Point) int { return near[at.Y][at.X] })]++
			}
		})
	}
}

// oddness is about the bits that it takes to tell of some edits, for one who knows the level's patterns.
// To remove a door, a teleporter or an enemy is odd in itself, for those were put there on purpose.
func (c *cells) oddness(edits []Edit) (odd int) {
	const onPurpose = 200
	if c.windows == nil {
		c.countWindows()
	}
	edited := func(at image.Point) int { return c.sortOf(at, edits) }
	for _, e := range edits {
		for shape, size := range shapes {
			eachCell(image.Rectangle{Max: size}, func(by image.Point) {
				seen := c.windows[windowAt(shape, e.cell().Sub(by), edited)]
				odd += bits.Len(mostSampled) - bits.Len(uint(seen)) + 4*rank(seen == 0)
			})
		}
		odd += onPurpose * rank(c.holds(e.cell(), level.Door, level.Teleporter, level.Enemy))
	}
	return odd
}
