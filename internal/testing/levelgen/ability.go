package levelgen

import (
	"math"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// tile is the size of a text level's cell.
const tile = 16

// deepest is the furthest drop for which gaps are measured, in tiles.
const deepest = 8

// ability is what a character clears with a running jump, in whole tiles.
// It is measured on the real step, and owes nothing to the solver.
type ability struct {
	ledge int         // the highest that it gets onto
	touch int         // the most empty cells beneath one that its head reaches
	gaps  map[int]int // the widest gap, by how much higher the far side is
}

func measure(p platformer.Params) (ability, error) {
	const runway, floorRow = 24, 30
	ctl, err := platformer.New(p.Scaled(tile))
	if err != nil {
		return ability{}, err
	}
	w, err := world.New(world.Config{Cols: runway, Rows: floorRow + 1, Cell: geom.V(tile, tile), Tile: func(_, row int) world.Tile {
		return world.Tile{Kind: map[bool]world.Kind{true: world.Solid}[row == floorRow]}
	}})
	if err != nil {
		return ability{}, err
	}

	a := ability{gaps: map[int]int{}}
	whole := func(length float64) int { return int(math.Ceil(length/tile)) - 1 }
	fly := func(s platformer.State) {
		for s.Position().Y < (floorRow+deepest)*tile {
			was := s.Bounds()
			ctl.Step(w, world.Moment{}, &s, platformer.Input{Right: true, Run: true, Jump: true})
			if s.Grounded() {
				return
			}
			a.touch = max(a.touch, whole(floorRow*tile-was.Min.Y))
			// A tick moves sideways first, so it counts if the feet were high enough before it.
			for rise := -deepest; float64(rise*tile) <= floorRow*tile-was.Max.Y; rise++ {
				a.ledge, a.gaps[rise] = max(a.ledge, rise), max(a.gaps[rise], whole(s.Bounds().Max.X-runway*tile))
			}
		}
	}
	for offset := range 4 * tile {
		s := ctl.Spawn(geom.V(tile+float64(offset)/4, floorRow*tile))
		for tick := 0; tick < 100*p.TickRate && s.Position().Y < (floorRow+1)*tile; tick++ {
			ctl.Step(w, world.Moment{}, &s, platformer.Input{Right: true, Run: true})
			if s.Position().X > (runway-1)*tile {
				fly(s)
			}
		}
	}
	return a, nil
}
