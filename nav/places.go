package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// appendPlaces appends the places of a cell: on its floors, or else on its ladder or in its water.
func (s *simulator) appendPlaces(places []place, col, row int) []place {
	cell, first := s.g.boxOf(cellRect{col, row, col, row}), len(places)
	cell = cell.Add(fix.Vec{Y: collide.Seam}) // as in cellOf
	s.now.Tick = buildTick
	wide := fix.Box{Min: cell.Min.Sub(fix.Vec{X: s.g.tu.Half}), Max: cell.Max.Add(fix.Vec{X: s.g.tu.Half, Y: 1})}
	if !s.scene.Overlaps(wide, collide.Floors|collide.Waters) {
		return places
	}
	s.spend(2)
	middle := cell.Min.X + s.g.cell.X/2
	// Off the middle are places for a body that is too wide for it, and on narrow floors.
	for _, shift := range [...]fix.Num{0, -s.g.cell.X / 4, s.g.cell.X / 4, -s.g.cell.X / 2, s.g.cell.X/2 - 1} {
		for y := cell.Min.Y + 1; y <= cell.Max.Y; {
			p, floor := s.floorBelow(fix.Vec{X: middle + shift, Y: y}, cell.Max.Y-y, buildTick)
			if floor == nil {
				break
			}
			p.low = s.g.tu.Crouch.Enabled && s.scene.Overlaps(s.g.boxAt(p.feet), collide.Solids)
			if (shift == 0 || s.centred(p)) && s.canStay(p, buildTick) {
				p.crossed = s.scene.Overlaps(s.g.boxAt(p.feet), collide.Floors&^(collide.Solids|collide.Ladders))
				places = append(places, p)
			}
			y = p.feet.Y + s.g.cell.Y/4
		}
		if len(places) > first {
			return places
		}
	}

	feet := fix.Vec{X: middle, Y: cell.Max.Y - collide.Seam}
	if x, ok := s.ladderIn(cell.Grow(-2 * collide.Seam)); ok && s.canStay(place{feet: fix.Vec{X: x, Y: feet.Y}, footing: Ladder}, buildTick) {
		return append(places, place{feet: fix.Vec{X: x, Y: feet.Y}, footing: Ladder})
	}
	if p := (place{feet: feet.Sub(fix.Vec{Y: s.g.cell.Y / 2}), footing: Water}); s.uses(collide.Water) && s.canStay(p, buildTick) {
		return append(places, p)
	}
	return places
}

func (s *simulator) uses(medium collide.Kind) bool {
	return (s.g.tu.Media & s.scene.World.Kinds).Has(medium)
}

// floorBelow returns where a body comes to stand within some way below feet, and on what.
func (s *simulator) floorBelow(feet fix.Vec, within fix.Num, tick int) (place, *collide.Collider) {
	s.now.Tick = tick
	floor, ok := s.scene.Floor(s.g.boxAt(feet), within, s.g.tu.Rules.MaxSlope)
	if !ok {
		return place{}, nil
	}
	p := place{feet: feet.Add(fix.Vec{Y: floor.Dist})}
	if floor.Grade().Abs() <= s.g.tu.Rules.MaxSlope {
		p.grade = floor.Grade()
	}
	return p, floor.Piece.Of
}

// centred reports whether the floor of a place is under the middle of the body.
func (s *simulator) centred(p place) bool {
	for _, side := range [...]fix.Num{-collide.Seam, collide.Seam} {
		if s.scene.Cast(centreLine(p.feet.Add(fix.Vec{X: side}), 1), fix.Y, s.g.tu.Half.Mul(p.grade.Abs())+4*collide.Seam).Piece == nil {
			return false
		}
	}
	return true
}

// centreLine returns the middle line of a body.
func centreLine(feet fix.Vec, height fix.Num) fix.Box {
	return fix.Box{Min: fix.Vec{X: feet.X - 1, Y: feet.Y - height}, Max: fix.Vec{X: feet.X + 1, Y: feet.Y}}
}

// ladderIn returns where in a cell a body climbs.
func (s *simulator) ladderIn(cell fix.Box) (x fix.Num, ok bool) {
	if !s.uses(collide.Ladder) {
		return 0, false
	}
	left, right := fix.Max, -fix.Max
	s.now.Tick = buildTick
	s.scene.Overlapping(cell, collide.Ladders, func(c *collide.Collider, at fix.Vec) {
		left, right = min(left, c.Box.Min.X+at.X), max(right, c.Box.Max.X+at.X)
	})
	x = (left + right) / 2
	if right-left >= 2*s.g.tu.Half {
		x = min(max((cell.Min.X+cell.Max.X)/2, left+s.g.tu.Half), right-s.g.tu.Half)
	}
	return x, left < right && x >= cell.Min.X-2*collide.Seam && x < cell.Max.X+2*collide.Seam
}

// canStay reports whether a body fits at a place, and is still there and alive a tick later.
func (s *simulator) canStay(p place, tick int) bool {
	b := s.g.bodyAt(p, tick)
	if s.sceneOf(&b).Overlaps(b.Box(), collide.Solids) || s.hurts(b.Box()) {
		return false
	}
	return s.step(&b, 0) && b.supported() && b.footing() == p.footing && b.events&move.Sprung == 0
}

func (s *simulator) hurts(box fix.Box) (hurt bool) {
	if s.scene.Touch != nil {
		s.scene.Overlapping(box, collide.Sensors, func(c *collide.Collider, _ fix.Vec) { hurt = hurt || s.g.isHazard(c) || s.g.carries(c) })
	}
	return hurt
}

// surveyCells goes on with a survey of cells, and reports whether there is more of it.
// A walk depends on the places around it, so it also queues those of the cells around.
func (b *builder) surveyCells(s *survey) (more bool) {
	const cellsAtOnce, emptyCellsPerUnit = 32, 4
	g, wide := b.g, b.g.grow(s.cells, 2, walkRows)
	b.sim.setWorld(static, g.moment)
	for end := min(s.done+cellsAtOnce, wide.count()); s.done < end; s.done++ {
		col, row := wide.left+s.done%wide.width(), wide.top+s.done/wide.width()
		if s.cells.has(col, row) {
			b.replaceNodes(col, row)
		}
		for id := g.cells[row*g.cols+col]; id != none; id = g.nodes[id].next {
			g.queueWalks(id)
		}
	}
	b.sim.spend(cellsAtOnce / emptyCellsPerUnit)
	return s.done < wide.count()
}

// replaceNodes finds the places of a cell again. If they are the same, it keeps its nodes.
func (b *builder) replaceNodes(col, row int) {
	g, first := b.g, &b.g.cells[row*b.g.cols+col]
	b.places, b.ids = b.sim.appendPlaces(b.places[:0], col, row), g.appendNodes(b.ids[:0], cellRect{col, row, col, row})
	if b.hasPlaces(b.ids) {
		return
	}
	g.removeNodes(b.ids)
	*first = none
	for _, p := range slices.Backward(b.places) {
		*first = g.addNode(node{place: p, next: *first, exposed: g.exposedAt(p)})
		g.noteChange(*first)
	}
}

// hasPlaces reports whether some nodes are at the places that have just been found.
func (b *builder) hasPlaces(ids []nodeID) bool {
	return slices.EqualFunc(b.places, ids, func(p place, id nodeID) bool { return p == b.g.nodes[id].place })
}
