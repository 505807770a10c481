// Package course is what every place to fly has: a world, a perch, and rings to take in order.
package course

import (
	"fmt"

	"github.com/loikka/loikka/flight"
)

// Place is a world with a course through it.
type Place struct {
	World  flight.Config
	Course Course
	// Calm is the distance from the perch, in metres, at which the wind has reached its full strength.
	// A crosswind there would swing a slow flyer round, and a newcomer's view with it.
	Calm float64
}

// Ring is a hoop to fly through, either way.
type Ring struct {
	Name           string
	Middle, Normal flight.Vec
	Radius         float64
}

// Course is a perch, and rings to take in order.
type Course struct {
	Perch   flight.Vec // the middle of its top
	Heading float64    // toward the first ring
	Rings   []Ring
}

// Through returns the course from a perch through rings with those middles. Each faces along the course, upright.
func Through(perch flight.Vec, middles []flight.Vec, radius float64) Course {
	c, before := Course{Perch: perch}, perch
	for i, middle := range middles {
		normal := flight.V(0, 0, -1)
		// Where the course doubles back, a ring faces the way that it is reached.
		for _, along := range []flight.Vec{middle.Sub(before).Flat(), middles[min(i+1, len(middles)-1)].Sub(before).Flat()} {
			if length := along.Len(); length > radius/10 && along.Dot(middle.Sub(before)) > 0 {
				normal = along.Scale(1 / length)
			}
		}
		c.Rings, before = append(c.Rings, Ring{fmt.Sprintf("Ring.%03d", i+1), middle, normal, radius}), middle
	}
	if len(middles) > 0 {
		c.Heading = middles[0].Sub(perch).Heading()
	}
	return c
}

// Threads reports whether a straight move passes through the ring.
func (r Ring) Threads(from, to flight.Vec) bool {
	before, after := from.Sub(r.Middle).Dot(r.Normal), to.Sub(r.Middle).Dot(r.Normal)
	return before < 0 != (after < 0) && from.Lerp(to, before/(before-after)).Sub(r.Middle).Len() <= r.Radius
}
