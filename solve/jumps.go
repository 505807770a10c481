package solve

import (
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/solve/internal/search"
)

// Jump is a jump of a route, and how exact its timing must be.
//
// The jump button's press and release are moved, and all other buttons are left
// as they are. The jump still lands if the body then finishes, or comes down alive,
// with the same keys, on a floor that the route lands on next.
type Jump struct {
	Tick int      // on which it launches, from 1
	At   geom.Vec // the feet before that
	// Early and Late are the ticks by which it can be moved, up to a quarter of a second each.
	Early, Late int
	// Loose is set if one of those is that limit, so that the true window may be wider.
	Loose bool
}

// Window returns the number of ticks on which the jump works.
func (j Jump) Window() int { return j.Early + 1 + j.Late }

// Jumps measures each jump of the route.
func (r *Result) Jumps() (jumps []Jump) {
	route := r.replay()
	for _, j := range route.Jumps {
		jumps = append(jumps, r.measure(route, j, 2*r.solver.maxShift()+1))
	}
	return jumps
}

// Tightest returns the first of the jumps with the smallest window. ok is false if the route has no jump.
func (r *Result) Tightest() (tightest Jump, ok bool) {
	route, window := r.replay(), 2*r.solver.maxShift()+2
	for _, j := range route.Jumps {
		if jump := r.measure(route, j, window); jump.Window() < window {
			tightest, window = jump, jump.Window()
		}
	}
	return tightest, len(route.Jumps) > 0
}

func (r *Result) replay() *search.Replay {
	return r.solver.space.Replay(r.solver.start, r.Inputs)
}

// maxShift is the most ticks by which a jump is moved to measure it.
func (s *solver) maxShift() int { return int(s.level.Tuning.Rate+3) / 4 }

// measure stops early if the window turns out to be at least that wide.
func (r *Result) measure(route *search.Replay, j search.Jump, wide int) Jump {
	limit := r.solver.maxShift()
	early := route.Slack(j, -1, min(limit, wide-1))
	late := route.Slack(j, 1, min(limit, wide-1-early))
	return Jump{Tick: j.Tick + 1, At: j.At.Float(), Early: early, Late: late, Loose: max(early, late) == limit}
}
