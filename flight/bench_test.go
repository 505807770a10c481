package flight_test

import (
	"math"
	"sync"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/city"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// flock is 200 flyers that flap and weave for 6 s.
type flock struct {
	*rig
	start []flight.State
	poses []flight.Input
}

// inTheCity starts a flock among the buildings.
func inTheCity(p flight.Params) flock {
	return newFlock(p, testkit.Must(flight.NewWorld(city.New(1).Place().World)), func(d dice) flight.Vec { return flight.V(d.within(400), 20+d.within(15), d.within(400)) })
}

// hills is rough land of 2·side² triangles, under a wind and a thermal, with a lake. It is the same on every platform.
func hills(side int) (flight.HeightField, flight.Config) {
	d := roll(2)
	swell := func(at, length float64) float64 {
		return flight.Angles(at*360/length, 0, 0).Rotate(flight.V(1, 0, 0)).X
	}
	f := land(side, 2, func(x, z float64) float64 {
		return flight.V(swell(x, 190), swell(z, 130), swell(x+z, 31)).Dot(flight.V(16, 10, 2)) + float64(d.IntN(60))/100
	})
	return f, flight.Config{
		Ground: -50, Meshes: []flight.Mesh{meshOf(f)}, Water: []flight.Box{box(-900, -50, -900, 900, -6, 900)},
		Wind: flight.V(3, 0, 1), Thermals: []flight.Thermal{{Radius: 60, Height: 300, Rise: 3, Life: 200}},
	}
}

// inTheHills starts a flock 1 to 9 m over the land, so that many of it hit a slope and slide.
func inTheHills(p flight.Params, side int) flock {
	f, c := hills(side)
	return newFlock(p, testkit.Must(flight.NewWorld(c)), func(d dice) flight.Vec {
		at := d.vec(0.8 * float64(side))
		at.Y, _ = f.Height(at)
		return at.Add(flight.V(0, 5+d.within(4), 0))
	})
}

func newFlock(p flight.Params, w *flight.World, place func(dice) flight.Vec) flock {
	f, d := flock{rig: newRig(p, flight.Config{})}, roll(1)
	f.world = w
	for len(f.start) < 200 {
		at := place(d)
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
	for _, c := range []struct {
		name  string
		flock func() flock
	}{
		{"arcade", func() flock { return inTheCity(preset("arcade")) }},
		{"jackdaw", func() flock { return inTheCity(preset("jackdaw")) }},
		{"arcade-million-triangles", func() flock { return inTheHills(preset("arcade"), 708) }},
		{"jackdaw-million-triangles", func() flock { return inTheHills(preset("jackdaw"), 708) }},
	} {
		flock := sync.OnceValue(c.flock)
		b.Run(c.name, func(b *testing.B) {
			f := flock()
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
		for _, f := range []flock{inTheCity(p), inTheHills(p, 100)} {
			if n := testing.AllocsPerRun(1, func() { f.run(0, 24000) }); n > 0 || f.events&flight.Crashed == 0 {
				t.Errorf("%v allocations, with events %v", n, f.events)
			}
		}
	})
}
