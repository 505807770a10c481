package nav_test

import (
	"cmp"
	"math"
	"math/rand"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// benchWorld returns the workload's level, that many times side by side.
func benchWorld(times int) *world.World {
	load := floor.Load()
	return testkit.Must(world.New(world.Config{
		Cols: times * floor.Width, Rows: floor.Height, Cell: geom.V(tile, tile),
		Tile: func(col, row int) world.Tile {
			if load.Solid(col%floor.Width, row) {
				return tileOf('#')
			}
			return world.Tile{}
		},
	}))
}

func benchBody(name string) *platformer.Controller {
	return preset(name, func(p *platformer.Params) { p.Body.Width, p.Body.Height = floor.BodyWidth*tile, floor.BodyHeight*tile })
}

// floorStep returns the best CPU time of the floor step in a few runs.
func floorStep() float64 {
	unit := math.Inf(1)
	for range 5 {
		load, began := floor.Load(), cpuTime()
		load.Nanoseconds(1)
		unit = min(unit, float64(cpuTime()-began)/(floor.Bodies*floor.Ticks))
	}
	return unit
}

// inFloorSteps returns the best CPU time of some rounds on one core over the best of the floor step, interleaved; and that best.
func inFloorSteps(b *testing.B, round func()) (steps, unit float64) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	best, unit := time.Hour, math.Inf(1)
	for b.Loop() {
		began := cpuTime()
		round()
		best = min(best, cpuTime()-began)
		b.StopTimer()
		unit = min(unit, floorStep())
		b.StartTimer()
	}
	return float64(best) / unit, unit
}

func heapSize() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func benchBuild(b *testing.B, name string, times int) {
	w, ctl := benchWorld(times), benchBody(name)
	var graph *nav.Graph
	before := heapSize()
	steps, _ := inFloorSteps(b, func() { graph = testkit.Must(nav.New(w, ctl, nav.Options{})) })
	b.ReportMetric(steps/1e6, "million-floor-steps")
	b.ReportMetric((heapSize()-before)/(1<<20), "MiB")
	nodes, links := graph.Size()
	b.ReportMetric(float64(nodes), "nodes")
	b.ReportMetric(float64(links), "links")
}

func BenchmarkBuild(b *testing.B) { benchBuild(b, "default", 1) }

func BenchmarkBuildTenTimesTheSize(b *testing.B) { benchBuild(b, "default", 10) }

func BenchmarkPresetsBuild(b *testing.B) {
	for _, name := range platformer.PresetNames() {
		b.Run(name, func(b *testing.B) { benchBuild(b, name, 1) })
	}
}

// BenchmarkTwoCores compares the best times on the clock of builds on one core and on two, by turns.
func BenchmarkTwoCores(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, name := range []string{"default", "celeste"} {
		b.Run(name, func(b *testing.B) {
			w, ctl, best := benchWorld(1), benchBody(name), [2]time.Duration{time.Hour, time.Hour}
			for b.Loop() {
				for i := range best {
					runtime.GOMAXPROCS(i + 1)
					began := time.Now()
					testkit.Must(nav.New(w, ctl, nav.Options{}))
					best[i] = min(best[i], time.Since(began))
				}
			}
			b.ReportMetric(float64(best[0])/float64(best[1]), "times-as-fast")
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	w, ctl := benchWorld(1), benchBody("default")
	data := saved(testkit.Must(nav.New(w, ctl, nav.Options{})))
	steps, _ := inFloorSteps(b, func() { testkit.Must(nav.Load(w, ctl, nav.Options{}, data)) })
	b.ReportMetric(steps/1e6, "million-floor-steps")
	b.ReportMetric(float64(len(data))/1024, "KiB")
}

// worstTick is the most that a tick has counted, and each tick's least CPU time in some rounds.
type worstTick struct {
	work  int
	times [900]time.Duration
}

func (w *worstTick) measure(tick int, spent func() int, do func()) {
	before, began := spent(), cpuTime()
	do()
	took := cpuTime() - began
	w.times[tick], w.work = min(cmp.Or(w.times[tick], took), took), max(w.work, spent()-before)
}

func (w *worstTick) report(b *testing.B, what string) {
	b.ReportMetric(float64(w.work)/budget, what+"-times-Work")
	b.ReportMetric(float64(slices.Max(w.times[:]))/1e6, what+"-ms")
}

// BenchmarkWorstTick has four agents touch, chase and flee on a paced graph. On the workload's
// level a tile changes on every tick. In the room with a lift none does at first, so the field explores.
func BenchmarkWorstTick(b *testing.B) {
	for _, name := range platformer.PresetNames() {
		for _, level := range []struct {
			name  string
			world func() *world.World
			quiet int // ticks
		}{{"workload", func() *world.World { return benchWorld(1) }, 0}, {"room", func() *world.World { return slowRoom(b).World() }, 600}} {
			b.Run(name+"/"+level.name, func(b *testing.B) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
				ctl := benchBody(name)
				built := saved(testkit.Must(nav.New(level.world(), ctl, nav.Options{})))
				var graph, field worstTick
				for b.Loop() {
					s := newStorm(level.world(), ctl)
					s.graph = testkit.Must(nav.Load(s.world, ctl, nav.Options{Paced: true}, built))
					s.field = s.graph.NewField()
					for tick := range graph.times {
						graph.measure(tick, s.graph.Spent, func() {
							if tick >= level.quiet {
								s.edit(s.graph.SetTile)
							}
							s.graph.Work(budget)
						})
						field.measure(tick, s.field.Spent, func() { s.think(budget) })
						s.move()
					}
				}
				graph.report(b, "graph")
				field.report(b, "field")
			})
		}
	}
}

// BenchmarkRepair turns 100 seeded cells to solid or to empty, and back.
func BenchmarkRepair(b *testing.B) {
	const cells = 100
	w := benchWorld(1)
	graph := testkit.Must(nav.New(w, benchBody("default"), nav.Options{}))
	steps, _ := inFloorSteps(b, func() {
		r := rand.New(rand.NewSource(1))
		for range cells {
			col, row := 1+r.Intn(floor.Width-2), 1+r.Intn(floor.Height-2)
			old := w.Tile(col, row)
			for _, t := range []world.Tile{{Kind: world.Solid - old.Kind}, old} {
				if err := graph.SetTile(col, row, t); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
	b.ReportMetric(steps/(2*cells), "floor-steps/repair")
}

// BenchmarkRoute is a whole query: a new target, its field, and the route from one place.
func BenchmarkRoute(b *testing.B) {
	graph := testkit.Must(nav.New(benchWorld(1), benchBody("default"), nav.Options{}))
	nodes, field, route := slices.Collect(graph.Nodes()), graph.NewField(), []nav.Link(nil)
	query := func(i int) {
		field.GoTo(nodes[i%100*7919%len(nodes)].Feet)
		field.Work(math.MaxInt32)
		route, _ = field.AppendRoute(route[:0], nodes[i%100*104729%len(nodes)].Feet)
	}
	for i := range 200 {
		query(i)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		query(i)
	}
}

// BenchmarkCrowd has 1,000 agents chase one of the workload's players. It counts the field, the plans and the agents' own steps.
// Its second figure takes each tick at its best of the rounds, which a busy machine disturbs far less.
func BenchmarkCrowd(b *testing.B) {
	load, w, ctl := floor.Load(), benchWorld(1), benchBody("default")
	graph := testkit.Must(nav.New(w, ctl, nav.Options{}))
	spawn := func(i int) platformer.State { return ctl.Spawn(geom.V(load.Feet(i)).Scale(tile)) }
	// The player is the one, of the first few, that most of the crowd has a route to.
	hero, most, survey := 0, 0, graph.NewField()
	for i := range 30 {
		survey.GoTo(geom.V(load.Feet(i)).Scale(tile))
		survey.Work(math.MaxInt32)
		routes := 0
		for j := range floor.Bodies {
			if _, reaches := survey.AppendRoute(nil, geom.V(load.Feet(j)).Scale(tile)); reaches {
				routes++
			}
		}
		if routes > most {
			hero, most = i, routes
		}
	}
	var moving, routed int
	var best [floor.Ticks]time.Duration
	inputs := make([]platformer.Input, floor.Bodies)
	steps, unit := inFloorSteps(b, func() {
		field, player := graph.NewField(), spawn(hero)
		agents, bodies := make([]nav.Agent, floor.Bodies), make([]platformer.State, floor.Bodies)
		for i := range bodies {
			bodies[i] = spawn(i)
		}
		moving, routed = 0, 0
		for tick := range floor.Ticks {
			at, in, began := world.Moment{Tick: tick + 1}, platformer.Input{}, cpuTime()
			in.Left, in.Right, in.Jump = load.Keys(tick, hero)
			ctl.Step(w, at, &player, in)
			field.Chase(at, &player)
			field.Work(budget + 6*len(agents))
			for i := range agents {
				inputs[i] = agents[i].Steer(field, at, &bodies[i])
			}
			ctl.StepAll(w, at, bodies, inputs, nil)
			took := cpuTime() - began
			best[tick] = min(cmp.Or(best[tick], took), took)
			for i := range agents {
				if bodies[i].Velocity() != (geom.Vec{}) {
					moving++
				}
				if agents[i].Status() == nav.Following {
					routed++
				}
			}
		}
	})
	const all = floor.Bodies * floor.Ticks
	b.ReportMetric(steps/all, "floor-steps/agent-tick")
	var sum time.Duration
	for _, took := range best {
		sum += took
	}
	b.ReportMetric(float64(sum)/unit/all, "best-floor-steps/agent-tick")
	b.ReportMetric(100*float64(moving)/all, "%moving")
	b.ReportMetric(100*float64(routed)/all, "%following")
}
