package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// appendPlaces appends the places of a cell: on its floors, or else on its ladder or in its water.
func (m *stage) appendPlaces(places []place, col, row int) []place {
	cell, first := m.boxOf(span{col, row, col, row}), len(places)
	cell = cell.Add(fix.Vec{Y: collide.Seam}) // as in cellOf
	m.now.Tick = epoch
	wide := fix.Box{Min: cell.Min.Sub(fix.Vec{X: m.tu.Half}), Max: cell.Max.Add(fix.Vec{X: m.tu.Half, Y: 1})}
	if !m.scene.Overlaps(wide, collide.Floors|collide.Waters) {
		return places
	}
	middle := cell.Min.X + m.pitch.X/2
	// Off the middle are places for a body that is too wide for it, and on narrow floors.
	for _, shift := range [...]fix.Num{0, -m.pitch.X / 4, m.pitch.X / 4, -m.pitch.X / 2, m.pitch.X/2 - 1} {
		for y := cell.Min.Y + 1; y <= cell.Max.Y; {
			p, floor := m.floorBelow(fix.Vec{X: middle + shift, Y: y}, cell.Max.Y-y, epoch)
			if floor == nil {
				break
			}
			if p.low = m.tu.Crouch.Enabled && m.scene.Overlaps(m.boxAt(p.feet), collide.Solids); (shift == 0 || m.centred(p)) && m.stays(p, epoch) {
				p.crossed = m.scene.Overlaps(m.boxAt(p.feet), collide.Floors&^(collide.Solids|collide.Ladders))
				places = append(places, p)
			}
			y = p.feet.Y + m.pitch.Y/4
		}
		if len(places) > first {
			return places
		}
	}

	feet := fix.Vec{X: middle, Y: cell.Max.Y - collide.Seam}
	if x, ok := m.ladderIn(cell.Grow(-2 * collide.Seam)); ok && m.stays(place{feet: fix.Vec{X: x, Y: feet.Y}, footing: Ladder}, epoch) {
		return append(places, place{feet: fix.Vec{X: x, Y: feet.Y}, footing: Ladder})
	}
	if p := (place{feet: feet.Sub(fix.Vec{Y: m.pitch.Y / 2}), footing: Water}); m.uses(collide.Water) && m.stays(p, epoch) {
		return append(places, p)
	}
	return places
}

func (m *stage) uses(medium collide.Kind) bool { return (m.tu.Media & m.scene.World.Kinds).Has(medium) }

// floorBelow returns where a body comes to stand within some way below feet, and on what.
func (m *stage) floorBelow(feet fix.Vec, within fix.Num, tick int) (place, *collide.Collider) {
	m.now.Tick = tick
	floor, ok := m.scene.Floor(m.boxAt(feet), within, m.tu.Rules.MaxSlope)
	if !ok {
		return place{}, nil
	}
	p := place{feet: feet.Add(fix.Vec{Y: floor.Dist})}
	if floor.Grade().Abs() <= m.tu.Rules.MaxSlope {
		p.grade = floor.Grade()
	}
	return p, floor.Piece.Of
}

// centred reports whether the floor of a place is under the middle of the body.
func (m *stage) centred(p place) bool {
	for _, side := range [...]fix.Num{-collide.Seam, collide.Seam} {
		if m.scene.Cast(spine(p.feet.Add(fix.Vec{X: side}), 1), fix.Y, m.tu.Half.Mul(p.grade.Abs())+4*collide.Seam).Piece == nil {
			return false
		}
	}
	return true
}

// spine returns the middle line of a body.
func spine(feet fix.Vec, height fix.Num) fix.Box {
	return fix.Box{Min: fix.Vec{X: feet.X - 1, Y: feet.Y - height}, Max: fix.Vec{X: feet.X + 1, Y: feet.Y}}
}

// ladderIn returns where in a cell a body climbs.
func (m *stage) ladderIn(cell fix.Box) (x fix.Num, ok bool) {
	if !m.uses(collide.Ladder) {
		return 0, false
	}
	left, right := fix.Max, -fix.Max
	m.now.Tick = epoch
	m.scene.Overlapping(cell, collide.Ladders, func(c *collide.Collider, at fix.Vec) {
		left, right = min(left, c.Box.Min.X+at.X), max(right, c.Box.Max.X+at.X)
	})
	if x = (left + right) / 2; right-left >= 2*m.tu.Half {
		x = min(max((cell.Min.X+cell.Max.X)/2, left+m.tu.Half), right-m.tu.Half)
	}
	return x, left < right && x >= cell.Min.X-2*collide.Seam && x < cell.Max.X+2*collide.Seam
}

// stays reports whether a body fits at a place, and is still there and alive a tick later.
func (m *stage) stays(p place, tick int) bool {
	b := m.resting(p, tick)
	if m.sceneOf(&b).Overlaps(b.Box(), collide.Solids) || m.hurts(b.Box()) {
		return false
	}
	return m.step(&b, 0) && b.footed() && b.footing() == p.footing && b.events&move.Sprung == 0
}

func (m *stage) hurts(box fix.Box) (hurt bool) {
	if m.scene.Touch != nil {
		m.scene.Overlapping(box, collide.Sensors, func(c *collide.Collider, _ fix.Vec) { hurt = hurt || m.isHazard(c) })
	}
	return hurt
}

// replaceNodes finds the places of some cells again. A cell whose places are the same keeps its nodes.
func (b *builder) replaceNodes(cells span) {
	b.enter(b.still, b.moment)
	for col, row := range cells.cells() {
		cell, first := span{col, row, col, row}, &b.cells[row*b.cols+col]
		b.places, b.ids = b.appendPlaces(b.places[:0], col, row), b.appendNodes(b.ids[:0], cell)
		if slices.EqualFunc(b.places, b.ids, func(p place, id nodeID) bool { return p == b.nodes[id].place }) {
			continue
		}
		b.retire(b.ids)
		*first = none
		for _, p := range slices.Backward(b.places) {
			*first = b.addNode(node{place: p, next: *first})
		}
		b.noteChange(cell)
	}
}
