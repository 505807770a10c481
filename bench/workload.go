package main

import (
	"fmt"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/floor"
)

// rules is how every character moves, in tiles and seconds.
type rules struct {
	Size                           geom.Vec
	Rate, Run, Jump, Gravity, Fall float64
	Snap, MaxSlope                 float64
}

// common has the speeds of the floor's mover, and the snap and steepest slope of the default preset.
var common = rules{Size: geom.V(floor.BodyWidth, floor.BodyHeight), Rate: 60, Run: 8, Jump: 18, Gravity: 50, Fall: 30, Snap: 0.25, MaxSlope: 50}

func (r rules) body(feet geom.Vec) geom.Rect {
	return geom.R(feet.X-r.Size.X/2, feet.Y-r.Size.Y, r.Size.X, r.Size.Y)
}

// workload is that of package floor, as the peers read it.
type workload struct {
	Boxes  []geom.Rect
	Starts []geom.Vec
	Keys   []string
}

// newWorkload returns the part of it that has that many bodies.
func newWorkload(bodies int) *workload {
	load := floor.Load()
	w := &workload{Boxes: mergedBoxes(load)}
	for i := range bodies {
		w.Starts = append(w.Starts, geom.V(load.Feet(i)))
	}
	for tick := range floor.Ticks {
		keys := make([]byte, bodies)
		for i := range keys {
			left, right, jump := load.Keys(tick, i)
			keys[i] = '1' - bit(left) + bit(right) + 4*bit(jump)
		}
		w.Keys = append(w.Keys, string(keys))
	}
	return w
}

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

// mergedBoxes covers the level with few boxes, as a physics engine likes it: each
// run of blocks in a row is one, and joins the run above if that has the same ends.
func mergedBoxes(load *floor.Workload) (boxes []geom.Rect) {
	endingAt := map[[3]int]int{}
	for row := range floor.Height {
		for col := 0; col < floor.Width; col++ {
			first := col
			for col < floor.Width && load.Solid(col, row) {
				col++
			}
			if col == first {
				continue
			}
			i, joins := endingAt[[3]int{first, col, row}]
			if !joins {
				i, boxes = len(boxes), append(boxes, geom.R(float64(first), float64(row), float64(col-first), 0))
			}
			boxes[i].Max.Y++
			endingAt[[3]int{first, col, row + 1}] = i
		}
	}
	return boxes
}

// check makes sure that a peer did the work: nearly all its bodies have moved, and are in the open.
func (w *workload) check(ends []geom.Vec) error {
	good := 0
	for i, feet := range ends[:min(len(ends), len(w.Starts))] {
		middle := common.body(feet).Center()
		col, row := int(middle.X), int(middle.Y)
		if col > 0 && col < floor.Width && row > 0 && row < floor.Height && !floor.Load().Solid(col, row) && feet.Sub(w.Starts[i]).Len() > 0.1 {
			good++
		}
	}
	if good*100 < len(w.Starts)*95 {
		return fmt.Errorf("only %d of %d bodies moved and stayed in the open", good, len(w.Starts))
	}
	return nil
}
