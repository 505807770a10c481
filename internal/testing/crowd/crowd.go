// Package crowd runs the workload of package floor through the public step, and times it.
package crowd

import (
	"math/rand"
	"sync"
	"time"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

const (
	// Tile is the size of a cell.
	Tile = 16
	// Steps is the character-ticks in one run of the workload.
	Steps = floor.Bodies * floor.Ticks
)

// Level is the workload's level, or a variation of it.
type Level struct {
	Copies    int  // along each side, with the bodies spread over them; 0 means 1
	Slopes    bool // a ramp at each end of every run of blocks
	Platforms int  // one-way and moving, in the first copy
}

func (l Level) tile(load *floor.Workload, col, row int) world.Tile {
	col, row = col%floor.Width, row%floor.Height
	if !load.Solid(col, row) {
		return world.Tile{}
	}
	inner := col > 0 && row > 0 && col < floor.Width-1 && row < floor.Height-1
	switch {
	case !l.Slopes || !inner || load.Solid(col, row-1) || load.Solid(col-1, row) == load.Solid(col+1, row):
		return world.Tile{Kind: world.Solid}
	case load.Solid(col+1, row):
		return world.Tile{Kind: world.Solid, Shape: world.Ramp(0, 1)}
	}
	return world.Tile{Kind: world.Solid, Shape: world.Ramp(1, 0)}
}

func (l Level) build(load *floor.Workload) (*world.World, error) {
	w, err := world.New(world.Config{
		Cols: l.Copies * floor.Width, Rows: l.Copies * floor.Height, Cell: geom.V(Tile, Tile),
		Tile: func(col, row int) world.Tile { return l.tile(load, col, row) },
	})
	r := rand.New(rand.NewSource(2))
	for i := 0; i < l.Platforms && err == nil; i++ {
		box := geom.R(float64(2+r.Intn(floor.Width-12))*Tile, float64(6+r.Intn(floor.Height-12))*Tile, 3*Tile, Tile/2)
		stop := geom.V(float64(r.Intn(6)), float64(r.Intn(9)-4)).Scale(Tile)
		_, err = w.Add(world.Collider{Kind: world.OneWay, Shape: world.Box(box), Path: world.Path{Stops: []geom.Vec{stop}, Speed: 60}})
	}
	return w, err
}

// inputs has the workload's keys ready for the step, as they are for the floor's.
var inputs = sync.OnceValue(func() *[floor.Ticks][floor.Bodies]platformer.Input {
	all := new([floor.Ticks][floor.Bodies]platformer.Input)
	for tick := range all {
		for i := range all[tick] {
			in := &all[tick][i]
			in.Left, in.Right, in.Jump = floor.Load().Keys(tick, i)
		}
	}
	return all
})

// Crowd is the workload's bodies in a world.
type Crowd struct {
	Batched bool // they go through StepAll

	events        [floor.Bodies]platformer.Events
	inputs        *[floor.Ticks][floor.Bodies]platformer.Input
	world         *world.World
	ctl           *platformer.Controller
	start, Bodies []platformer.State
}

// New makes the crowd, with the workload's body and otherwise the given feel.
func New(l Level, p platformer.Params) (c *Crowd, err error) {
	l.Copies, p = max(l.Copies, 1), p.Scaled(Tile)
	p.Body.Width, p.Body.Height = floor.BodyWidth*Tile, floor.BodyHeight*Tile
	load := floor.Load()
	c = &Crowd{inputs: inputs(), Bodies: make([]platformer.State, floor.Bodies)}
	if c.ctl, err = platformer.New(p); err != nil {
		return nil, err
	}
	for i := range floor.Bodies {
		corner := geom.V(float64(i%l.Copies*floor.Width), float64(i/l.Copies%l.Copies*floor.Height))
		c.start = append(c.start, c.ctl.Spawn(geom.V(load.Feet(i)).Add(corner).Scale(Tile)))
	}
	c.world, err = l.build(load)
	return c, err
}

// Tick steps the bodies from first up to end through a tick, counted from 0, at which they go back to their starts.
func (c *Crowd) Tick(tick, first, end int) {
	if tick == 0 {
		copy(c.Bodies[first:end], c.start[first:])
	}
	at, bodies, inputs := world.Moment{Tick: tick + 1}, c.Bodies[first:end], c.inputs[tick][first:end]
	if c.Batched {
		c.ctl.StepAll(c.world, at, bodies, inputs, c.events[first:end])
		return
	}
	for i := range bodies {
		c.ctl.Step(c.world, at, &bodies[i], inputs[i])
	}
}

// Run goes through the workload once, with the bodies shared out among goroutines.
// It returns the nanoseconds that passed for each character-tick.
func (c *Crowd) Run(goroutines int) float64 {
	var all sync.WaitGroup
	began := time.Now()
	for part := range goroutines {
		all.Go(func() {
			for tick := range floor.Ticks {
				c.Tick(tick, part*floor.Bodies/goroutines, (part+1)*floor.Bodies/goroutines)
			}
		})
	}
	all.Wait()
	return float64(time.Since(began)) / Steps
}
