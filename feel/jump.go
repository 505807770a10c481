package feel

import (
	"math"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
)

const (
	// marksPerTile is how finely gaps and ledges are measured.
	marksPerTile = 1024
	// maxDelays bounds the ticks of coyote time from which a jump over a gap is tried.
	maxDelays = 8
)

// jump holds in until the landing, and the jump button for the first ticks of that.
func (r runner) jump(in platformer.Input, held int) Arc {
	start := r.Position()
	a := Arc{Path: []geom.Vec{{}}}
	for a.AirTicks == 0 || !r.Grounded() && a.AirTicks < r.patience() {
		in.Jump = a.AirTicks < held
		r.step(in)
		feet := r.Position().Sub(start)
		a.AirTicks, a.Distance, a.Path = a.AirTicks+1, feet.X, append(a.Path, feet)
		if -feet.Y > a.Height {
			a.Height, a.ApexTicks = -feet.Y, a.AirTicks
		}
	}
	return a
}

// widestGap ends the floor just ahead of the runner's heel, and tries jumps from there and from later.
func (r runner) widestGap(in platformer.Input) (widest float64) {
	edge := r.Bounds().Min.X + float64(r.params.Tile/marksPerTile/4)
	coyote := r.ticks(r.params.Jump.Coyote)
	for delay := coyote; delay >= 0; delay -= coyote/maxDelays + 1 {
		widest = r.most(widest, func(gap float64) bool {
			try := r
			try.build(ground(-far, edge, 0), ground(edge+gap, far, 0))
			return try.hold(in, delay).getsOnto(in, geom.V(edge+gap, 0))
		})
	}
	return widest
}

// highestLedge puts a wall where a jump peaks. It returns known if none higher is cleared.
func (r runner) highestLedge(in platformer.Input, known float64) float64 {
	arc := r.jump(in, r.patience())
	wall := r.Bounds().Max.X + max(arc.Path[arc.ApexTicks].X, 0)
	return r.most(known, func(height float64) bool {
		try := r
		try.build(ground(-far, far, 0), ground(wall, far, -height))
		return try.getsOnto(in, geom.V(wall, -height))
	})
}

// getsOnto jumps, and reports whether that ends on the ground that starts at a corner.
func (r runner) getsOnto(in platformer.Input, corner geom.Vec) bool {
	var relaunches platformer.Event // after which it is no longer one jump
	for _, m := range move.AllMoves.Where(func(m *move.Move) bool { return m.Launches && !m.Unasked }).All() {
		relaunches |= platformer.Event(m.Event)
	}
	in.Jump, in.Up = true, true // up climbs a ledge that it has caught
	for range r.patience() {
		r.step(in)
		body, sinking := r.Bounds(), r.Velocity().Y > 0
		switch {
		case r.events.Has(relaunches), sinking && body.Min.Y > corner.Y:
			return false
		case body.Max.X > corner.X && body.Max.Y <= corner.Y:
			return true
		case r.events.Has(platformer.Landed):
			return false
		}
	}
	return false
}

// most returns the greatest length that passes a test, or known if none beyond that does.
func (r *runner) most(known float64, passes func(length float64) bool) float64 {
	mark := r.params.Tile / marksPerTile
	length := func(marks float64) float64 { return float64(marks * mark) }
	good, stride := math.Round(known/mark), float64(marksPerTile)
	if !passes(length(good + 1)) {
		return known
	}
	for ; length(good+stride) < far && passes(length(good+stride)); stride *= 2 {
		good += stride
	}
	for stride /= 2; stride >= 1; stride /= 2 {
		if passes(length(good + stride)) {
			good += stride
		}
	}
	return length(good)
}
