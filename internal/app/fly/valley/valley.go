// Package valley makes, from a seed, a mountain valley with a lake, a ridge to soar and a course of rings.
package valley

import (
	"math"
	"math/rand/v2"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/course"
	"github.com/loikka/loikka/internal/format/words"
)

const (
	side = 256 // cells
	cell = 12  // m
	half = side * cell / 2

	bed        = -40 // m; the lake's surface is at 0
	ringRadius = 7   // m
	postHeight = 2   // m of the perch, over the crag that it stands on
	calm       = 350 // m
	treeCount  = 7000
	treeLine   = 230 // m
)

// Conifer is scenery: a flyer passes through it.
type Conifer struct {
	Foot         flight.Vec
	Height, Tint float64
}

// Valley is all that there is to see and to hit. It runs along z, and the wind blows up its side of greater x.
type Valley struct {
	Land     flight.HeightField
	Conifers []Conifer
	place    course.Place
}

// Place returns the valley as the step sees it.
func (v *Valley) Place() course.Place { return v.place }

type planner struct {
	*rand.Rand
	noise
	island flight.Vec
	path   []flight.Vec // the corners of the course
}

// New returns the valley of a seed. The course is laid out first, and the land keeps clear of it.
func New(seed uint64) *Valley {
	p := planner{Rand: rand.New(rand.NewPCG(seed, 0x6c61616b736f))} //nolint:gosec // it must repeat
	p.noise = noise(p.Uint32())
	p.island = flight.V(p.between(-40, 20), 0, p.between(-110, -30))
	c := p.layCourse()

	land := flight.HeightField{Corner: flight.V(-half, 0, -half), Cell: cell, Columns: side + 1, Heights: make([]float64, (side+1)*(side+1))}
	for i := range land.Heights {
		at := flight.V(float64(i%land.Columns*cell-half), 0, float64(i/land.Columns*cell-half))
		height := min(p.height(at), p.headroom(at))
		crag := c.Perch.Y - postHeight - mul(at.Sub(c.Perch).Flat().Len(), 1.15+mul(0.5, p.at(at, 40)))
		land.Heights[i] = words.Round(max(height, crag, bed), 2)
	}

	post := flight.V(0.09, 0, 0.09)
	world := flight.Config{
		Ground: bed, HeightFields: []flight.HeightField{land}, Wind: flight.V(4.2, 0, p.between(-0.5, 0.5)),
		Boxes: []flight.Box{{Min: c.Perch.Sub(post).Sub(flight.V(0, postHeight+1, 0)), Max: c.Perch.Add(post)}},
		Water: []flight.Box{{Min: flight.V(-1e6, bed, -1e6), Max: flight.V(1e6, 0, 1e6)}},
	}
	for i, z := range []float64{520, -620, -40} {
		world.Thermals = append(world.Thermals, flight.Thermal{
			Base: flight.V(p.between(-240, -160), 0, z+p.between(-60, 60)), Radius: 55, Height: 420, Rise: 3, Life: float64(130 + 25*i),
		})
	}
	return &Valley{land, p.plant(&land, c.Perch), course.Place{World: world, Course: c, Calm: calm}}
}

func (p *planner) between(lo, hi float64) float64 { return lo + mul(p.Float64(), hi-lo) }

// layCourse goes from a crag at the head of the lake, down over the water, round the island, and back along the ridge.
func (p *planner) layCourse() course.Course {
	perch := flight.V(-10*cell, 78, 30*cell) // on a corner of the grid, so that the crag has its tip there
	var middles []flight.Vec
	for _, plan := range [][3]float64{
		{-112, 70, 250}, {-118, 55, 140}, {-140, 38, 30}, {-160, 24, -85}, {-130, 16, -200}, {-40, 18, -275},
		{75, 26, -280}, {170, 38, -215}, {225, 50, -110}, {245, 62, 10}, {230, 72, 130}, {170, 76, 235},
	} {
		middles = append(middles, flight.V(plan[0]+p.between(-14, 14), plan[1]+p.between(-2, 2), plan[2]+p.between(-12, 12)))
	}
	c := course.Through(perch, middles, ringRadius)
	last := c.Rings[len(c.Rings)-1]
	p.path = append(append([]flight.Vec{perch}, middles...), last.Middle.Add(last.Normal.Scale(80)))
	return c
}

// headroom returns the height to which the land may rise without crowding the course.
func (p *planner) headroom(at flight.Vec) float64 {
	const below, beside, steepness = 20, 18, 0.85
	room := math.Inf(1)
	for i, to := range p.path[1:] {
		leg := to.Sub(p.path[i]).Flat()
		nearest := p.path[i].Lerp(to, max(0, min(at.Sub(p.path[i]).Dot(leg)/leg.Dot(leg), 1)))
		room = min(room, nearest.Y-below+mul(steepness, max(0, at.Sub(nearest).Flat().Len()-beside)))
	}
	return room
}

// height is the land before the course and the crag.
func (p *planner) height(at flight.Vec) float64 {
	warped := at.Add(flight.V(p.at(at, 420), 0, p.at(at.Add(flight.V(999, 0, 0)), 420)).Scale(70))
	// The floor is a long oval, which winds away at both ends.
	bend := mul(mul(260, p.at(flight.V(0, 0, at.Z), 900)), ramp(math.Abs(at.Z), 350, 1100))
	out := flight.V(warped.X-bend, 0, mul(0.75, max(0, math.Abs(warped.Z)-620))).Len()

	height := 7 + mul(9, p.hills(at, 170, 4)) + mul(45, ramp(out, 140, 420))
	height += mul(ramp(out, 230, 950), 170+mul(560, p.peaks(warped, 760, 6)))
	ridge := mul(ramp(math.Abs(at.X-440+mul(30, p.at(at, 300))), 260, 0), ramp(math.Abs(at.Z), 900, 450))
	height += mul(ridge, 75+mul(50, p.peaks(at, 210, 3)))

	lake := flight.V((warped.X+20)/235, 0, (warped.Z+60)/430).Len() + mul(0.16, p.hills(at, 130, 3))
	height += mul(-26-height, ramp(lake, 1.25, 0.45))
	height += mul(ramp(at.Sub(p.island).Len()+mul(16, p.hills(at, 45, 2)), 105, 0), 52)
	// Beyond the mountains, the land goes down to the sea.
	return bed + mul(height-bed, ramp(max(math.Abs(at.X), math.Abs(at.Z)), half, half-380))
}

// plant grows woods in patches, on what is dry, low and not too steep, and most thickly near the course.
func (p *planner) plant(land *flight.HeightField, perch flight.Vec) (trees []Conifer) {
	for try := 0; try < 30*treeCount && len(trees) < treeCount; try++ {
		reach := p.between(0.35, 1)
		foot := flight.V(p.between(-800, 800), 0, p.between(-1200, 1000)).Scale(reach)
		foot.Y, _ = land.Height(foot)
		east, _ := land.Height(foot.Add(flight.V(1, 0, 0)))
		south, _ := land.Height(foot.Add(flight.V(0, 0, 1)))
		steep := flight.V(east-foot.Y, 0, south-foot.Y).Len()
		if foot.Y < 2 || foot.Y > p.between(0.5, 1)*treeLine || steep > 0.95 || p.hills(foot, 150, 2) < p.between(-0.25, 0.15) || foot.Sub(perch).Len() < 30 {
			continue
		}
		trees = append(trees, Conifer{foot, p.between(8, 17), p.Float64()})
	}
	return trees
}
