package city

import (
	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/core/detmath"
)

const (
	shore     = 560 // m from the middle of the island, on average
	parks     = 6
	parkReach = 75 // m
)

// zone shapes the island, cuts a canal across it, and sets out parks with a thermal over each.
func (p *planner) zone() {
	bays, coves := p.between(0, 360), p.between(0, 360)
	canal := Side/2 - 3 + p.IntN(2)
	for i := range parks {
		heading := float64(360/parks*i) + p.between(15, 45)
		base := flight.Angles(heading, 0, 0).Rotate(flight.V(0, 0, -p.between(280, 420)))
		p.Thermals = append(p.Thermals, flight.Thermal{Base: base, Radius: 60, Height: p.between(260, 380), Rise: p.between(3, 4.5)})
	}

	p.Blocks = make([]Land, Side*Side)
	for i := range p.Blocks {
		middle := blockMiddle(i%Side, i/Side)
		bay, _ := detmath.SinCos(float64(3*middle.Heading()) + bays)
		cove, _ := detmath.SinCos(float64(7*middle.Heading()) + coves)
		switch {
		case i%Side == canal || middle.Len() > shore+float64(55*bay)+float64(25*cove):
			p.Blocks[i] = Water
		case p.underThermal(middle) || p.chance(0.03):
			p.Blocks[i] = Park
		default:
			p.Blocks[i] = Built
		}
	}
}

func (p *planner) underThermal(at flight.Vec) bool {
	for _, t := range p.Thermals {
		if t.Base.Sub(at).Len() < parkReach {
			return true
		}
	}
	return false
}

func (p *planner) plantPark(middle flight.Vec) {
	const reach = (Pitch-Street)/2 - 2
	for range 26 {
		// The middle of a park is a lawn.
		if at := flight.V(p.between(-reach, reach), 0, p.between(-reach, reach)); at.Len() > 11 {
			p.plant(middle.Add(at), p.between(7, 13))
		}
	}
}

func (p *planner) plant(foot flight.Vec, height float64) {
	p.Trees = append(p.Trees, Tree{foot, height, p.between(0, 1)})
}

// bridge spans every third block of the canal, with a gate at each end to fly through.
func (p *planner) bridge(col, row int) {
	if row%3 != 0 || p.land(col-1, row) == Water || p.land(col+1, row) == Water {
		return
	}
	middle, tint := blockMiddle(col, row), p.between(0, 1)
	p.raise(lot{middle, Pitch / 2, 5}, 0, 0.8, Plain, tint)
	for _, x := range [...]float64{-14, 14} {
		gate := lot{middle.Add(flight.V(x, 0, 0)), 1.2, 6.5}
		top := min(20, p.headroom(gate))
		p.raise(gate, top-2, top, Plain, tint)
		for _, z := range [...]float64{-5, 5} {
			p.raise(lot{gate.middle.Add(flight.V(0, 0, z)), 0.9, 0.9}, 0, top-2, Plain, tint)
		}
	}
}
