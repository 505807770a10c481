package floor

import (
	"math/rand"
	"sync"
	"time"
)

// The size of the workload. The level's size is in tiles, and so is the body's.
const (
	Width      = width
	Height     = height
	Bodies     = bodies
	Ticks      = ticks
	BodyWidth  = 0.75
	BodyHeight = 1.5
)

// Workload is a crowd on a walled level, and the keys that each body holds on each tick.
type Workload struct {
	start [bodies]body
	keys  *[ticks][bodies]byte
}

// Load returns the workload. It is the same every time.
var Load = sync.OnceValue(func() *Workload {
	r := rand.New(rand.NewSource(1))
	buildLevel(r)
	w := &Workload{keys: new([ticks][bodies]byte)}
	for i := range w.start {
		x, y := 0, 0
		for solid[y][x] || solid[y+1][x] {
			x, y = 1+r.Intn(width-2), 1+r.Intn(height-3)
		}
		w.start[i] = body{x: int32(x)*one + one/2, y: int32(y+1) * one}
		for t := 0; t < ticks; {
			way := []byte{0, 0, 2, 2, 1}[r.Intn(5)]
			for end := min(ticks, t+10+r.Intn(51)); t < end; t++ {
				w.keys[t][i] = way
				if r.Intn(20) == 0 {
					w.keys[t][i] |= jumpBit
				}
			}
		}
	}
	return w
})

// Solid reports whether a cell of the level is solid.
func (*Workload) Solid(col, row int) bool { return solid[row][col] }

// Feet returns where a body starts, in tiles.
func (w *Workload) Feet(body int) (x, y float64) {
	return float64(w.start[body].x) / one, float64(w.start[body].y+halfH) / one
}

// Keys returns what a body holds on a tick.
func (w *Workload) Keys(tick, body int) (left, right, jump bool) {
	keys := w.keys[tick][body]
	return keys&3 == 0, keys&3 == 2, keys&jumpBit != 0
}

// Nanoseconds times the floor step, as the best of some runs over the workload.
func (w *Workload) Nanoseconds(runs int) float64 {
	best := time.Hour
	for range runs {
		crowd, began := w.start, time.Now()
		for t := range w.keys {
			for i := range crowd {
				crowd[i].step(w.keys[t][i])
			}
		}
		best = min(best, time.Since(began))
	}
	return float64(best) / (bodies * ticks)
}

// Crowd is the floor's bodies, for timing them a tick at a time.
type Crowd struct {
	load   *Workload
	bodies [bodies]body
}

// NewCrowd returns them.
func (w *Workload) NewCrowd() *Crowd { return &Crowd{load: w} }

// Tick steps them through a tick, counted from 0, at which they go back to their starts.
func (c *Crowd) Tick(tick int) {
	if tick == 0 {
		c.bodies = c.load.start
	}
	for i := range c.bodies {
		c.bodies[i].step(c.load.keys[tick][i])
	}
}
