package flight_test

import (
	"flag"
	"math"
	"strings"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/testing/testkit"
)

var meshTicks = flag.Int("ticks", 100_000, "how many ticks are thrown at meshes")

// land samples a height on a square round the origin.
func land(side int, cell float64, height func(x, z float64) float64) flight.HeightField {
	half := float64(side) * cell / 2
	f := flight.HeightField{Corner: flight.V(-half, 0, -half), Cell: cell, Columns: side + 1}
	for i := range f.Columns * f.Columns {
		f.Heights = append(f.Heights, height(float64(float64(i%f.Columns)*cell)-half, float64(float64(i/f.Columns)*cell)-half))
	}
	return f
}

// meshOf is a field's surface, rounded as a model file would hold it.
func meshOf(f flight.HeightField) (m flight.Mesh) {
	for i, height := range f.Heights {
		m.Vertices = append(m.Vertices, f.Corner.Add(flight.V(float64(i%f.Columns)*f.Cell, float64(float32(height)), float64(i/f.Columns)*f.Cell)))
		if a, b := int32(i), int32(i+f.Columns); (i+1)%f.Columns > 0 && int(b) < len(f.Heights) {
			m.Triangles = append(m.Triangles, [3]int32{a, b, b + 1}, [3]int32{a, b + 1, a + 1})
		}
	}
	return m
}

// eachForm runs a test on some land as a height field, and as a mesh.
func eachForm(t *testing.T, f flight.HeightField, test func(t *testing.T, c flight.Config)) {
	t.Run("field", func(t *testing.T) { test(t, flight.Config{Ground: -1000, HeightFields: []flight.HeightField{f}}) })
	t.Run("mesh", func(t *testing.T) { test(t, flight.Config{Ground: -1000, Meshes: []flight.Mesh{meshOf(f)}}) })
}

func slope(degrees float64) flight.HeightField {
	return land(100, 1.5, func(x, z float64) float64 { return (0.6*x - 0.8*z) * math.Tan(degrees*math.Pi/180) })
}

func TestItPerchesOnGentleSlopesAndLeavesUphill(t *testing.T) {
	for _, degrees := range []float64{0, 12, 33} {
		eachForm(t, slope(degrees), func(t *testing.T, c flight.Config) {
			r := newRig(preset("harris-hawk"), c)
			r.Teleport(flight.V(0, 0.6, 0))
			r.SetVelocity(flight.V(2, -2, -7))
			r.hold(4, level())
			at := r.Position()
			r.hold(2, level())
			if r.events != flight.Bumped|flight.Landed || r.Mode() != flight.Perched || r.Position() != at {
				t.Fatalf("%v°: events %v; %v at %v, from %v", degrees, r.events, r.Mode(), r.Position(), at)
			}
			r.events = 0
			r.fly(0.7, pilot.Controls{Flap: true})
			if r.events != flight.Flapped|flight.TookOff {
				t.Errorf("%v°: leaving, it has events %v", degrees, r.events)
			}
		})
	}
}

func TestItSlidesOffSteepSlopesWithoutTrippingOnSeams(t *testing.T) {
	for _, degrees := range []float64{38, 70} {
		eachForm(t, slope(degrees), func(t *testing.T, c flight.Config) {
			p := preset("jackdaw")
			p.Density = 0
			r := newRig(p, c)
			r.step(level())
			r.SetVelocity(flight.Vec{})
			r.events = 0
			r.hold(3, level())
			if r.events != 0 {
				t.Errorf("%v°: events %v", degrees, r.events)
			}
			within(t, "the speed", r.Velocity().Len(), 3*p.Gravity*math.Sin(degrees*math.Pi/180), 0.01)
		})
	}
}

func TestItComesToRestInAGullyOrAPit(t *testing.T) {
	for _, shape := range []func(x, z float64) float64{
		func(x, z float64) float64 { return 2*math.Abs(x) + 0.1*z },
		func(x, z float64) float64 { return 2 * (math.Abs(x) + math.Abs(z)) },
		func(x, z float64) float64 { return 2 * math.Hypot(x, z) },
	} {
		eachForm(t, land(20, 2, shape), func(t *testing.T, c flight.Config) {
			r := newRig(flight.Default(), c)
			r.Teleport(flight.V(0.7, 3, 0.4))
			r.hold(8, level())
			if r.Mode() != flight.Perched || r.Position().Y > 1.5 {
				t.Errorf("%v at %v, moving at %v", r.Mode(), r.Position(), r.Velocity())
			}
		})
	}
}

func TestABodyUnderTheLandIsLiftedOntoIt(t *testing.T) {
	r := newRig(flight.Default(), flight.Config{HeightFields: []flight.HeightField{land(4, 10, func(x, _ float64) float64 { return 50 + x/10 })}})
	r.hold(1, level())
	if r.Mode() != flight.Perched || r.Position().Sub(flight.V(0, 50.165, 0)).Len() > 1e-5 {
		t.Errorf("%v at %v", r.Mode(), r.Position())
	}
}

// cave is a closed, spiky surface round a point, with slivers and loose triangles inside it.
func (d dice) cave(middle flight.Vec) (m flight.Mesh) {
	const rows, columns = 7, 9
	size := []float64{3, 8, 25}[d.IntN(3)]
	for row := range rows + 1 {
		for col := range columns {
			out := size * (0.4 + d.Float64())
			if row%rows == 0 {
				out = size
			}
			m.Vertices = append(m.Vertices, middle.Add(flight.Angles(float64(360*col/columns), 180*float64(row)/rows-90, 0).Rotate(flight.V(0, 0, -out))))
			if a, b := int32(row*columns+col), int32(row*columns+(col+1)%columns); row < rows {
				m.Triangles = append(m.Triangles, [3]int32{a, b, a + columns}, [3]int32{b, b + columns, a + columns})
			}
		}
	}
	for range 12 {
		corner, first := middle.Add(d.vec(size)), int32(len(m.Vertices))
		m.Vertices = append(m.Vertices, corner, corner.Add(d.vec(size)), corner.Add(d.vec([]float64{0, 1e-4, size}[d.IntN(3)])))
		m.Triangles = append(m.Triangles, [3]int32{first, first + 1, first + 2})
	}
	return m
}

// pierced returns the share of a line at which it first goes through a triangle, by Möller and Trumbore's test, or 2.
func pierced(m *flight.Mesh, from, to flight.Vec) float64 {
	cross := func(v, w flight.Vec) flight.Vec { return flight.V(v.Y*w.Z-v.Z*w.Y, v.Z*w.X-v.X*w.Z, v.X*w.Y-v.Y*w.X) }
	first, by := 2.0, to.Sub(from)
	for _, c := range m.Triangles {
		a := m.Vertices[c[0]]
		ab, ac, start := m.Vertices[c[1]].Sub(a), m.Vertices[c[2]].Sub(a), from.Sub(a)
		p, q := cross(by, ac), cross(start, ab)
		det := ab.Dot(p)
		if u, v, share := start.Dot(p)/det, by.Dot(q)/det, ac.Dot(q)/det; u >= 0 && v >= 0 && u+v <= 1 && share >= 0 && share <= 1 {
			first = min(first, share)
		}
	}
	return first
}

// tracer is a world that checks each leg of a body's path against every triangle.
type tracer struct {
	*testing.T
	world *flight.World
	mesh  flight.Mesh
	at    flight.Vec
	hits  int
}

func (tr *tracer) Sweep(from, by flight.Vec, radius float64) (flight.Hit, bool) {
	tr.goTo(from)
	hit, ok := tr.world.Sweep(from, by, radius)
	if ok && hit.Normal == (flight.Vec{}) {
		tr.Fatalf("it is inside the mesh at %v", from)
	}
	if ok {
		tr.hits++
	}
	return hit, ok
}

func (tr *tracer) goTo(to flight.Vec) {
	if to != tr.at && pierced(&tr.mesh, tr.at, to) <= 1 {
		tr.Fatalf("from %v to %v, it went through the mesh", tr.at, to)
	}
	tr.at = to
}

func TestNoBodyPassesThroughAMesh(t *testing.T) {
	const perCave = 1000
	hits := 0
	for seed := range *meshTicks / perCave {
		d := roll(seed)
		middle := d.vec([]float64{0, 100, 20000}[d.IntN(3)])
		p := preset(flight.PresetNames()[d.IntN(4)])
		p.Radius = []float64{0.01, p.Radius, 0.5}[d.IntN(3)]
		tr := &tracer{T: t, at: middle}
		for blocked := true; blocked; _, blocked = tr.world.Sweep(middle, flight.Vec{}, p.Radius) {
			tr.mesh = d.cave(middle)
			tr.world = testkit.Must(flight.NewWorld(flight.Config{Ground: -1e6, Meshes: []flight.Mesh{tr.mesh}}))
		}
		r, whim := newRig(p, flight.Config{Solids: tr}), 1+d.IntN(150)
		r.Teleport(middle)
		for range perCave {
			if d.IntN(whim) == 0 {
				// Corners and edges are where a body would get out.
				to := []flight.Vec{d.vec(1), tr.mesh.Vertices[d.IntN(len(tr.mesh.Vertices))].Sub(r.Position())}[d.IntN(2)]
				r.SetVelocity(to.Scale([]float64{100, 100 * d.Float64()}[d.IntN(2)] / to.Len()))
			}
			r.step(r.arms.Tick(pilot.Controls{Flap: seed%2 == 0}, 2*reach))
			tr.goTo(r.Position())
		}
		hits += tr.hits
	}
	t.Logf("%d ticks, %d contacts", *meshTicks, hits)
	if hits < *meshTicks/10 {
		t.Errorf("only %d contacts were tried", hits)
	}
}

func TestRaysAgreeWithEveryTriangleTriedInTurn(t *testing.T) {
	for seed := range 20 {
		d := roll(seed)
		m := d.cave(flight.Vec{})
		w := testkit.Must(flight.NewWorld(flight.Config{Ground: -1000, Meshes: []flight.Mesh{m}}))
		for range 200 {
			from, by := d.vec(12), d.vec(40)
			want := pierced(&m, from, from.Add(by))
			if hit, ok := w.Sweep(from, by, 0); ok != (want <= 1) || ok && math.Abs(hit.Share-want) > 1e-4 {
				t.Fatalf("seed %d, from %v by %v: %+v, %v; want a share of %v", seed, from, by, hit, ok, want)
			}
		}
	}
}

func TestStillWingsGainHeightAlongAWindwardRidge(t *testing.T) {
	ridge := land(100, 20, func(x, _ float64) float64 { return max(0, 150-0.6*math.Abs(x)) })
	eachForm(t, ridge, func(t *testing.T, c flight.Config) {
		for _, name := range []string{"jackdaw", "harris-hawk", "black-vulture"} {
			gain := func(wind float64) float64 {
				c.Wind = flight.V(wind, 0, 0)
				r := newRig(preset(name), c)
				r.Teleport(flight.V(-120, 130, 0))
				// It heads into the wind by enough to stay over the slope.
				r.SetVelocity(flight.V(0, 0, -10))
				r.Turn(5 * wind)
				r.SetVelocity(r.Velocity().Add(c.Wind))
				return 20 * r.hold(20, level()).Y
			}
			if windward, calm, lee := gain(5), gain(0), gain(-5); windward < 10 || calm > -10 || lee > calm-10 {
				t.Errorf("%s gains %.1f m to windward, %.1f m in a calm and %.1f m in the lee", name, windward, calm, lee)
			}
		}
	})
}

func TestThermalsDriftAndFormAgain(t *testing.T) {
	w := testkit.Must(flight.NewWorld(flight.Config{Wind: flight.V(2, 0, 0), Thermals: []flight.Thermal{
		{Radius: 30, Height: 400, Rise: 3, Life: 100}, {Base: flight.V(-500, 0, 0), Radius: 30, Height: 400, Rise: 2},
	}}))
	for _, c := range []struct{ seconds, x, rise float64 }{{0, 0, 3}, {50, 0, 0}, {50, 100, 3}, {90, 180, 0}, {100, 0, 3}, {50, -500, 2}} {
		later := w.At(c.seconds)
		if got := later.Wind(flight.V(c.x, 100, 0)).Y; math.Abs(got-c.rise) > 1e-9 {
			t.Errorf("%+v: it rises at %v", c, got)
		}
	}
}

func TestItDivesSwimsFloatsAndTakesOffAgain(t *testing.T) {
	for _, name := range flight.PresetNames()[:4] {
		r := newRig(preset(name), flight.Config{Ground: -40, Water: []flight.Box{box(-900, -40, -900, 900, 0, 900)}})
		r.Teleport(flight.V(0, 30, 0))
		r.SetVelocity(flight.V(0, 0, -10))
		for i := 0; i < 1000 && r.events == 0; i++ {
			r.fly(0.01, pilot.Controls{Tuck: 1, Pitch: -1})
		}
		r.fly(1, pilot.Controls{Tuck: 1, Pitch: -1})
		if r.events != flight.Splashed || !r.last.InWater || r.Position().Y > -2 {
			t.Fatalf("%s, diving: events %v, at %v", name, r.events, r.Position())
		}
		r.fly(3, pilot.Controls{Flap: true, Pitch: -0.7})
		if v := r.fly(3, pilot.Controls{Flap: true, Pitch: -0.7}); v.Z > -1.5 || v.Y > 0 {
			t.Errorf("%s swims down at %v", name, v)
		}
		if r.fly(2, pilot.Controls{Flap: true, Bank: 1}); r.Heading() > -20 {
			t.Errorf("%s turns right to %v", name, r.Heading())
		}
		swimming := r.State
		if r.fly(20, pilot.Controls{Flap: true, Pitch: 0.3}); r.Position().Y < 3 {
			t.Errorf("%s swims up and flies to %v", name, r.Position())
		}
		r.State = swimming
		if r.fly(60, pilot.Controls{}); r.Mode() != flight.Perched || !r.last.InWater || math.Abs(r.Position().Y) > r.params.Radius {
			t.Fatalf("%s, at rest: %v at %v", name, r.Mode(), r.Position())
		}
		afloat := r.State
		if r.fly(5, pilot.Controls{Flap: true}); r.last.InWater || r.Position().Y < 3 {
			t.Errorf("%s takes off to %v", name, r.Position())
		}
		r.State = afloat
		if r.fly(4, pilot.Controls{Flap: true, Pitch: -1}); r.Position().Y > -1 {
			t.Errorf("%s ducks to %v", name, r.Position())
		}
	}
}

type answer struct {
	hit  flight.Hit
	wind flight.Vec
}

func (a answer) Sweep(_, _ flight.Vec, _ float64) (flight.Hit, bool) { return a.hit, true }
func (a answer) Wind(flight.Vec) flight.Vec                          { return a.wind }

func TestAGameSuppliesTheSweepAndTheAir(t *testing.T) {
	c := wallAhead()
	c.Wind = flight.V(1, 0, -2)
	own := newRig(flight.Default(), c).aloft()
	supplied := newRig(flight.Default(), flight.Config{Ground: 1000, Solids: own.world, Air: own.world}).aloft()
	own.hold(3, level())
	supplied.hold(3, level())
	if supplied.State != own.State || own.events&flight.Crashed == 0 {
		t.Errorf("it ends at %v, want %v after a crash", supplied.Position(), own.Position())
	}

	nan := flight.V(math.NaN(), 0, 0)
	for _, bad := range []answer{{flight.Hit{Position: nan}, nan}, {flight.Hit{Normal: nan}, flight.V(1e300, 0, 0)}, {hit: flight.Hit{Normal: flight.V(0, 9, 0), Share: 7}}} {
		r := newRig(flight.Default(), flight.Config{Solids: bad, Air: bad}).aloft()
		r.hold(0.1, level())
		if err := new(flight.State).UnmarshalBinary(testkit.Must(r.MarshalBinary())); err != nil {
			t.Errorf("%+v: %v", bad, err)
		}
	}
}

func TestBadTerrainIsNamed(t *testing.T) {
	for want, c := range map[string]flight.Config{
		"mesh 0: triangle 0":        {Meshes: []flight.Mesh{{Vertices: make([]flight.Vec, 2), Triangles: [][3]int32{{0, 1, 2}}}}},
		"mesh 1: vertex 0":          {Meshes: []flight.Mesh{{}, {Vertices: []flight.Vec{{X: math.NaN()}}}}},
		"height field 0: 5 heights": {HeightFields: []flight.HeightField{{Cell: 1, Columns: 2, Heights: make([]float64, 5)}}},
		"a cell of 0":               {HeightFields: []flight.HeightField{{Columns: 2, Heights: make([]float64, 4)}}},
		"height 3":                  {HeightFields: []flight.HeightField{{Cell: 1, Columns: 2, Heights: []float64{0, 0, 0, math.Inf(1)}}}},
		"water 0: Min":              {Water: []flight.Box{box(1, 0, 0, 0, 1, 1)}},
		"a life of -1":              {Thermals: []flight.Thermal{{Radius: 1, Height: 1, Life: -1}}},
		"solids:":                   {Solids: answer{}, Boxes: []flight.Box{{}}},
		"air:":                      {Air: answer{}, Wind: flight.V(1, 0, 0)},
	} {
		if _, err := flight.NewWorld(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
