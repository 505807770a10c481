package city

import (
	"math"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/course"
)

const (
	rings            = 12
	ringRadius       = 5      // m
	berth, clearance = 17, 12 // m that buildings keep from the course, beside it and below
)

// layCourse runs a lap round the middle of the city, weaving in and out and up and down.
func (p *planner) layCourse() {
	// The perch is a mast at a crossing, where no building can be.
	const perchHeight, lowest, highest = 52, 28, 70
	points := []flight.Vec{{X: 4 * Pitch, Y: perchHeight}}
	radius, height := points[0].X, points[0].Y
	for i := 1; i <= rings; i++ {
		radius = max(170, min(radius+p.between(-26, 20), 250))
		height = max(lowest, min(height+p.between(-11, 9), highest))
		points = append(points, flight.Angles(float64(i*360/(rings+1)), 0, 0).Rotate(flight.V(radius, height, 0)))
	}
	p.Course = course.Through(points[0], points[1:], ringRadius)

	// There is room to slow down beyond the last ring.
	last := p.Course.Rings[rings-1]
	points = append(points, last.Middle.Add(last.Normal.Scale(50)))
	for i := 1; i < len(points); i++ {
		const samples = 32
		for k := range samples {
			p.path = append(p.path, points[i-1].Lerp(points[i], float64(k)/samples))
		}
	}

	foot := points[0].Flat()
	p.raise(lot{foot, 1.2, 1.2}, 0, perchHeight-8, Plain, 0)
	p.raise(lot{foot, 2.2, 2.2}, perchHeight-8, perchHeight-7, Plain, 0)
	p.raise(lot{foot, 0.09, 0.09}, perchHeight-7, perchHeight, Plain, 1)
}

// headroom returns the height to which a lot may be built without crowding the course.
func (p *planner) headroom(l lot) float64 {
	room := math.Inf(1)
	for _, at := range p.path {
		if l.distance(at) < berth {
			room = min(room, at.Y-clearance)
		}
	}
	return room
}
