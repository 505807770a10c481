package collide

import "github.com/loikka/loikka/internal/core/fix"

// This file is the fast path: most ticks meet nothing but whole solid cells, and
// those can be tested a few dozen at a time. It gives exactly the results of the
// general path, and hands over to that whenever another obstacle is near.

// plain reports whether the scene shows blocks as they are, and the tiles hold no other obstacle.
func (s *Scene) plain(tiles window) bool {
	return tiles&(oddMark*everyCell)|window(s.view)|window(s.Ignore&1) == 0
}

// Clear reports whether a region is surely free of obstacles. It is far quicker than a cast.
func (s *Scene) Clear(region fix.Box) bool {
	tiles, extras, _, _ := s.World.Grid.look(region)
	return tiles|extras&(shapeMark*everyCell) == 0
}

// Vacant reports whether a region surely holds nothing at all.
func (s *Scene) Vacant(region fix.Box) bool {
	tiles, extras, _, _ := s.World.Grid.look(region)
	return tiles|extras == 0
}

// shapeNear reports whether a free shape that is an obstacle is in the region on this tick.
func (s *Scene) shapeNear(region fix.Box) (near bool) {
	s.World.index.each(region, Obstacles, func(pieces []Piece) {
		c := pieces[0].Of
		near = near || c.Motion == nil || c.Box.Add(c.Offset(s.Moment, s.Moment.Tick)).Overlaps(region)
	})
	return near
}

// buried reports whether b overlaps a solid.
func (s *Scene) buried(b fix.Box) bool {
	if tiles, extras, _, _ := s.World.Grid.look(b); s.plain(tiles) && !extras.has(shapeMark) {
		return tiles != 0
	}
	return s.Overlaps(b, Solids)
}

// BlockBeside reports whether b meets a block on a sideways move. sure is false if it takes a cast to tell.
func (s *Scene) BlockBeside(b fix.Box, d fix.Num) (found, sure bool) {
	g := &s.World.Grid
	blocks, extras, col, _ := g.look(b.Swept(fix.Vec{X: d}))
	left, right := g.x.within(b.Min.X, b.Max.X)
	return blocks&^cols(left-col, right-col) != 0, s.plain(blocks) && !extras.has(shapeMark)
}

// SlideOnBlocks makes a move that is one slice long, or that meets nothing, and returns false if
// it needs the general path. Unlike Slide it clears nothing in b, and trusts b.Grounded.
func (s *Scene) SlideOnBlocks(b *Body, by fix.Vec, r *Rules) bool {
	region := b.Box.Swept(by)
	if b.Grounded {
		if b.Grade != 0 {
			return false
		}
		region.Max.Y = b.Box.Max.Y + max(r.Snap, Seam) + by.X.Abs()*(r.MaxSlope.Floor()+1) // as far down as a slope could matter
	}
	region.Max.Y++
	blocks, extras, col, row := s.World.Grid.look(region)
	switch {
	case !s.plain(blocks), extras.has(shapeMark) && s.shapeNear(region):
		return false
	case s.Touch != nil && extras.has(zoneMark):
		from := b.Box
		ok := s.World.Grid.slide(b, by, r, blocks, col, row)
		if ok {
			s.touchStill(from, b.Box.Min.Sub(from.Min))
		}
		return ok
	case blocks == 0:
		b.Box, b.Grounded, b.Grade = b.Box.Add(by), false, 0
		return true
	}
	return s.World.Grid.slide(b, by, r, blocks, col, row)
}

// slide makes one slice of a move among the blocks of a window. It returns false, and
// changes nothing, if the move is longer, or the body is inside a block or may get past one.
func (g *Grid) slide(b *Body, by fix.Vec, r *Rules, blocks window, col, row uint64) bool {
	box := &b.Box
	if by.Span() > b.stride() {
		return false
	}
	top, bottom := g.y.within(box.Min.Y, box.Max.Y)
	wall := b.Wall
	if ahead := blocks & rows(top-row, bottom-row); ahead != 0 {
		first, end := ahead.colRange()
		way := by.X.Sign()
		gap, behind := g.x.edge(int64(col+first))-box.Max.X, box.Min.X-g.x.edge(int64(col+end))
		if way < 0 {
			gap = behind
		}
		if gap < 0 || r.DodgeSide != 0 || box.Max.Y-g.y.edge(int64(bottom)) <= max(r.Step, r.AirStep, Seam) ||
			g.y.edge(int64(top+1))-box.Min.Y <= Seam {
			return false
		}
		by.X, wall = gap*way, int8(way)
	}

	left, right := g.x.within(box.Min.X+by.X, box.Max.X+by.X)
	blocks &= cols(left-col, right-col)
	grounded := false
	switch {
	case blocks == 0:
	case by.Y < 0:
		blocks &^= rows(top-row, windowRows-1)
		if blocks == 0 {
			break
		}
		if top-row > 1 || g.nearCorner(blocks, col, box.Add(by), r.DodgeUp) {
			return false
		}
		by.Y, b.Ceiling = g.y.edge(int64(top))-box.Min.Y, true
	default:
		floor, drop := blocks.firstRow(), by.Y
		if b.Grounded {
			drop = max(r.Snap, Seam)
		}
		gap := g.y.edge(int64(row+floor)) - box.Max.Y
		if gap > drop {
			break
		}
		if by.Y > 0 {
			if g.nearCorner(blocks&rows(floor, floor), col, box.Add(by), r.DodgeDown) {
				return false
			}
			b.Unfallen = by.Y - gap
		}
		by.Y, grounded = gap, true
	}
	b.Box, b.Grounded, b.Grade, b.Wall = box.Add(by), grounded, 0, wall
	return true
}

// nearCorner reports whether a sideways shift within reach could take a box past the blocks.
func (g *Grid) nearCorner(blocks window, col uint64, box fix.Box, reach fix.Num) bool {
	first, end := blocks.colRange()
	return min(box.Max.X-g.x.edge(int64(col+first)), g.x.edge(int64(col+end))-box.Min.X) <= max(reach, Seam)
}
