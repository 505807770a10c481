// Package city makes, from a seed, the island city that the flight page shows
// and the course of rings through it.
package city

import (
	"math/rand/v2"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/course"
)

// The street plan: a square of blocks around the origin. Each block owns half of the streets round it.
const (
	Side   = 22 // blocks
	Pitch  = 60 // m from one block to the next
	Street = 16 // m wide, pavements included
)

// Land is what covers a block.
type Land int

// The kinds of land.
const (
	Water Land = iota
	Built
	Park
)

// Finish is what a solid is faced with.
type Finish int

// The finishes.
const (
	Masonry Finish = iota
	Glass
	Plain // no windows: roof gear, spires and bridges
)

// Solid is a part of a building.
type Solid struct {
	flight.Box
	Finish Finish
	Tint   float64 // from 0 to 1; the parts of a building share one
}

// Tree is scenery: a flyer passes through its leaves.
type Tree struct {
	Foot         flight.Vec
	Height, Tint float64
}

// City is all that there is to see and to hit.
type City struct {
	Blocks   []Land // row by row, from the least x and z
	Solids   []Solid
	Trees    []Tree
	Wind     flight.Vec
	Thermals []flight.Thermal
	Course   course.Course
}

// New returns the city of a seed. The course is laid out first, and the buildings keep clear of it.
func New(seed uint64) *City {
	p := planner{Rand: rand.New(rand.NewPCG(seed, 0x6c6f696b6b61))} //nolint:gosec // it must repeat
	p.layCourse()
	p.zone()
	for i, land := range p.Blocks {
		switch middle := blockMiddle(i%Side, i/Side); land {
		case Built:
			p.buildBlock(middle)
		case Park:
			p.plantPark(middle)
		case Water:
			p.bridge(i%Side, i/Side)
		}
	}
	p.Wind = flight.Angles(p.between(0, 360), 0, 0).Rotate(flight.V(0, 0, 1.5))
	return &p.City
}

// Place returns the city as the step sees it.
func (c *City) Place() course.Place {
	world := flight.Config{Wind: c.Wind, Thermals: c.Thermals}
	for _, s := range c.Solids {
		world.Boxes = append(world.Boxes, s.Box)
	}
	return course.Place{World: world, Course: c.Course}
}

type planner struct {
	City
	*rand.Rand
	path []flight.Vec // points along the course, a few metres apart
}

func (p *planner) between(lo, hi float64) float64 { return lo + float64(float64(p.Float64())*(hi-lo)) }

func (p *planner) chance(share float64) bool { return p.Float64() < share }

func blockMiddle(col, row int) flight.Vec {
	return flight.V(float64((2*col+1-Side)*Pitch/2), 0, float64((2*row+1-Side)*Pitch/2))
}

func (p *planner) land(col, row int) Land {
	if min(col, row) < 0 || max(col, row) >= Side {
		return Water
	}
	return p.Blocks[row*Side+col]
}
