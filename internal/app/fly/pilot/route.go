package pilot

import (
	"slices"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/core/pqueue"
)

const (
	leastMargin = 0.3  // m round a line that a body can just follow
	routeBudget = 6000 // points that one search may expand
	climbCost   = 4    // metres flown, for each that is climbed
)

// open reports whether a cube of that radius can go straight between two points. Its
// first and last few metres need less room, since a perch or a ring may lie close to a solid.
func open(w *flight.World, from, to flight.Vec, margin float64) bool {
	by := to.Sub(from)
	if _, hit := w.Sweep(from, by, 0); hit {
		return false
	}
	end := 3 * margin / max(by.Len(), margin)
	if end >= 0.5 {
		return true
	}
	_, hit := w.Sweep(from.Lerp(to, end), by.Scale(1-float64(2*end)), margin)
	return !hit
}

// findRoute returns points that lead round what lies between two others, by A* on a lattice, or nothing.
// It takes a wide berth and long strides if it can.
func findRoute(w *flight.World, from, to flight.Vec) []flight.Vec {
	stride := max(12, to.Sub(from).Len()/16)
	for _, try := range [][2]float64{{stride, 6}, {stride / 2, 2}, {3, leastMargin}} {
		if route := search(w, from, to, try[0], try[1]); route != nil {
			return route
		}
	}
	return nil
}

func search(w *flight.World, from, to flight.Vec, stride, margin float64) []flight.Vec {
	type point [3]int16
	type visit struct {
		at, from point
		cost     float64
	}
	place := func(p point) flight.Vec {
		return from.Add(flight.V(float64(p[0]), float64(p[1])/2, float64(p[2])).Scale(stride))
	}
	effort := func(a, b flight.Vec) float64 { return b.Sub(a).Len() + float64(climbCost*max(0, b.Y-a.Y)) }

	var frontier pqueue.Queue[int64, visit]
	frontier.Push(0, visit{})
	came := map[point]point{}
	for frontier.Len() > 0 && len(came) < routeBudget {
		_, v := frontier.Pop()
		if _, seen := came[v.at]; seen {
			continue
		}
		here, before := place(v.at), place(v.from)
		if v.from == (point{}) {
			before = before.Lerp(here, 0.9) // the start may be closer to a solid than the margin
		}
		if _, hit := w.Sweep(before, here.Sub(before), margin); v.at != (point{}) && (hit || !open(w, place(v.from), here, 0.01)) {
			continue
		}
		came[v.at] = v.from
		if open(w, here, to, margin) {
			route := []flight.Vec{to}
			for p := v.at; p != (point{}); p = came[p] {
				route = append(route, place(p))
			}
			slices.Reverse(route)
			return route
		}
		for i := range int16(27) {
			next := point{v.at[0] + i%3 - 1, v.at[1] + i/3%3 - 1, v.at[2] + i/9 - 1}
			if _, seen := came[next]; !seen {
				cost := v.cost + effort(here, place(next))
				frontier.Push(int64(cost+float64(1.5*effort(place(next), to))), visit{next, v.at, cost})
			}
		}
	}
	return nil
}
