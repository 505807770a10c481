package flight_test

import (
	"math"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/city"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// flock is 200 flyers that flap and weave among the buildings of the city for 6 s.
type flock struct {
	*rig
	start []flight.State
	poses []flight.Input
}

func newFlock(p flight.Params) flock {
	f, d := flock{rig: newRig(p, flight.Config{})}, roll(1)
	f.world = testkit.Must(city.New(1).World(1))
	for len(f.start) < 200 {
		at := flight.V(d.within(400), 20+d.within(15), d.within(400))
		if _, inside := f.world.Sweep(at, flight.Vec{}, p.Radius); !inside {
			s := f.ctl.Spawn(at, 0)
			s.SetVelocity(flight.V(0, 0, -10))
			s.Turn(90 * float64(d.IntN(4)))
			f.start = append(f.start, s)
		}
	}
	for tick := range 600 {
		f.poses = append(f.poses, f.arms.Tick(pilot.Controls{Flap: true, Bank: wave(0.5, float64(tick)/100) / 3}, 2*reach))
	}
	return f
}

// BenchmarkStep reports one flyer's tick, with collision, as one operation. For the figure in
// floor steps, the flock is timed in parts that take about as long as a run of the floor, so that
// a busy machine disturbs both alike. It is the mean of each part's best over the floor's best.
func BenchmarkStep(b *testing.B) {
	const parts = 10
	for _, name := range []string{"arcade", "jackdaw"} {
		b.Run(name, func(b *testing.B) {
			f := newFlock(preset(name))
			size := len(f.start) * len(f.poses) / parts
			b.ReportAllocs()
			b.ResetTimer()
			best, unit := map[int]float64{}, math.Inf(1)
			for done := 0; done < b.N; done += size {
				began, part, steps := b.Elapsed(), done/size%parts, min(b.N-done, size)
				f.run(part*size, steps)
				b.StopTimer()
				if took := float64(b.Elapsed()-began) / float64(steps); best[part] == 0 || steps == size && took < best[part] {
					best[part] = took
				}
				unit = min(unit, floor.Load().Nanoseconds(1))
				b.StartTimer()
			}
			mean := 0.0
			for _, took := range best {
				mean += took / float64(len(best))
			}
			b.ReportMetric(mean/unit, "floor-steps/op")
		})
	}
}

// run flies one flyer after another.
func (f flock) run(from, steps int) {
	for i := from; i < from+steps; i++ {
		if i%len(f.poses) == 0 {
			f.State = f.start[i/len(f.poses)]
		}
		f.step(f.poses[i%len(f.poses)])
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	eachModel(t, func(t *testing.T, p flight.Params) {
		f := newFlock(p)
		if n := testing.AllocsPerRun(1, func() { f.run(0, 12000) }); n > 0 || f.events&flight.Crashed == 0 {
			t.Errorf("%v allocations, with events %v", n, f.events)
		}
	})
}
