package city

import (
	"math"

	"github.com/loikka/loikka/flight"
)

const (
	storey   = 3.5 // m; the page draws windows to match
	downtown = 380 // m from the middle, within which towers rise
	roofGear = 4   // m; the most that stands on a roof
)

// lot is a rectangle on the ground.
type lot struct {
	middle       flight.Vec
	halfX, halfZ float64
}

func (l lot) inset(by float64) lot { return lot{l.middle, l.halfX - by, l.halfZ - by} }

// split cuts a lot across its longer side, at that share of it.
func (l lot) split(share float64) (a, b lot) {
	a, b = l, l
	if l.halfX >= l.halfZ {
		a.halfX = float64(l.halfX * share)
		b.halfX = l.halfX - a.halfX
		a.middle.X, b.middle.X = l.middle.X-b.halfX, l.middle.X+a.halfX
	} else {
		a.halfZ = float64(l.halfZ * share)
		b.halfZ = l.halfZ - a.halfZ
		a.middle.Z, b.middle.Z = l.middle.Z-b.halfZ, l.middle.Z+a.halfZ
	}
	return a, b
}

// distance returns how far a point is from the lot, on the ground.
func (l lot) distance(to flight.Vec) float64 {
	to = to.Sub(l.middle)
	return flight.V(max(0, math.Abs(to.X)-l.halfX), 0, max(0, math.Abs(to.Z)-l.halfZ)).Len()
}

func (p *planner) raise(l lot, bottom, top float64, finish Finish, tint float64) {
	box := flight.Box{Min: l.middle.Add(flight.V(-l.halfX, bottom, -l.halfZ)), Max: l.middle.Add(flight.V(l.halfX, top, l.halfZ))}
	p.Solids = append(p.Solids, Solid{box, finish, tint})
}

func (p *planner) buildBlock(middle flight.Vec) {
	const half = (Pitch - Street) / 2
	block, central := lot{middle, half, half}, max(0, 1-middle.Len()/downtown)
	if p.headroom(block) > 100 && p.chance(1.1*central) {
		p.tower(block.inset(p.between(1, 4)), 70+float64(central*p.between(60, 190)))
		return
	}
	left, right := block.split(p.between(0.4, 0.6))
	for _, side := range [...]lot{left, right} {
		front, back := side.split(p.between(0.35, 0.65))
		p.house(front, central)
		p.house(back, central)
	}
	if p.chance(0.45) {
		for x := -18.0; x <= 18; x += 12 {
			p.plant(middle.Add(flight.V(x, 0, half+2)), p.between(5, 7))
		}
	}
}

// tower is a podium, a shaft that steps in twice, and often a spire.
func (p *planner) tower(l lot, height float64) {
	finish, tint := Glass, p.between(0, 1)
	if p.chance(0.35) {
		finish = Masonry
	}
	bottom := 0.0
	for _, share := range [...]float64{0.12, p.between(0.55, 0.8), 0.92, 1} {
		top := storeys(height * share)
		p.raise(l, bottom, top, finish, tint)
		l, bottom = l.inset(p.between(2, 3.6)), top
	}
	p.raise(l, bottom, bottom+roofGear, Plain, tint)
	if p.chance(0.5) {
		p.raise(lot{l.middle, 0.4, 0.4}, bottom+roofGear, bottom+p.between(14, 32), Plain, tint)
	}
}

func (p *planner) house(l lot, central float64) {
	if p.chance(0.06) {
		p.plant(l.middle, p.between(8, 12))
		return
	}
	l = l.inset(p.between(0.2, 1.2))
	roll := p.between(0, 1)
	wanted := 9 + float64(roll*roll*(16+float64(170*central))) + float64(30*central)
	height, finish, tint := storeys(min(wanted, p.headroom(l)-roofGear)), Masonry, p.between(0, 1)
	if height > 45 && p.chance(0.5) {
		finish = Glass
	}
	if height > 30 && p.chance(0.6) {
		shoulder := storeys(height * p.between(0.6, 0.85))
		p.raise(l, 0, shoulder, finish, tint)
		l = l.inset(1.5)
		p.raise(l, shoulder, height, finish, tint)
	} else {
		p.raise(l, 0, height, finish, tint)
	}
	for range 1 + p.IntN(2) {
		at := flight.V(p.between(-l.halfX, l.halfX), 0, p.between(-l.halfZ, l.halfZ)).Scale(0.4)
		p.raise(lot{l.middle.Add(at), p.between(0.7, 2), p.between(0.7, 2)}, height, height+p.between(1, roofGear-1), Plain, p.between(0, 1))
	}
}

// storeys rounds a height down to whole storeys, and at least one.
func storeys(height float64) float64 { return float64(storey * max(1, math.Floor(height/storey))) }
