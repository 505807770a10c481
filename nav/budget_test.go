package nav_test

import (
	"math/rand"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// stepCounter is a move that does nothing. It is called on every step, so it counts them whatever nav may think.
type stepCounter struct{ steps *int }

func (stepCounter) Name() string { return "count" }

func (stepCounter) Inputs() []platformer.Input { return nil }

func (c stepCounter) Step(_ *world.World, _ world.Moment, s platformer.State, _ platformer.Input) (platformer.State, bool) {
	*c.steps++
	return s, false
}

// storm is a few agents on a paced graph, whose targets and tiles keep changing.
type storm struct {
	world *world.World
	ctl   *platformer.Controller
	graph *nav.Graph
	field *nav.Field
	stormState
}

type stormState struct {
	at     world.Moment
	player platformer.State
	bodies [4]platformer.State
	agents [4]nav.Agent
	inputs [4]platformer.Input
}

const stormCols, stormRows = 32, 12

func stormWorld(seed int64) *world.World {
	r := rand.New(rand.NewSource(seed))
	w := worldOf(strings.Fields(randomLevel(r, stormCols, stormRows)))
	saw := randomPlatform(r, stormCols, stormRows)
	saw.Kind, saw.Tag, saw.Path.Switch = world.Sensor, "hazard", 0
	testkit.Must(w.Add(saw))
	testkit.Must(w.Add(shuttle(world.OneWay, box(float64(r.Intn(20)), 6, 1, 0.5), 2, 0, 60)))
	return w
}

func newStorm(w *world.World, ctl *platformer.Controller) *storm {
	s := &storm{world: w, ctl: ctl, graph: testkit.Must(nav.New(w, ctl, nav.Options{Paced: true}))}
	s.field = s.graph.NewField()
	for i := range s.bodies {
		s.bodies[i] = ctl.Spawn(s.randomCell(i).Feet())
	}
	s.player = ctl.Spawn(s.randomCell(-1).Feet())
	return s
}

func (s *storm) randomCell(n int) geom.Rect {
	hash, size := uint64(n+7)*0x9E3779B97F4A7C15, s.world.Bounds().Size().Scale(1.0/tile)
	return geom.R(float64(hash>>40%uint64(size.X))*tile, float64(hash>>20%uint64(size.Y-1))*tile, tile, tile)
}

// edit changes a tile, which depends only on the tick.
func (s *storm) edit(set func(col, row int, tiles ...world.Tile) error) {
	cell := s.randomCell(1000 + s.at.Tick).Min.Scale(1.0 / tile)
	testkit.Must(0, set(int(cell.X), int(cell.Y), tileOf(".....#"[s.at.Tick%6])))
}

// think is all that a tick asks of the field.
func (s *storm) think(work int) {
	s.at.Tick++
	switch turn := s.at.Tick / 150; turn % 4 {
	case 0, 2:
		s.field.Touch(s.randomCell(100 + turn))
	case 1:
		s.field.Chase(s.at, &s.player)
	default:
		s.field.Flee(s.at, &s.player, 6*tile)
	}
	s.field.Work(work)
	for i := range s.agents {
		s.inputs[i] = s.agents[i].Steer(s.field, s.at, &s.bodies[i])
	}
}

func (s *storm) move() {
	keys := uint32(s.at.Tick/23) * 2654435761 >> 13
	s.ctl.Step(s.world, s.at, &s.player, platformer.Input{Left: keys&1 == 0, Right: keys&1 != 0, Jump: keys&6 == 0})
	s.ctl.StepAll(s.world, s.at, s.bodies[:], s.inputs[:], nil)
}

func TestNoTickSpendsHalfAgainItsWork(t *testing.T) {
	for seed, name := range platformer.PresetNames() {
		steps := 0
		s := newStorm(stormWorld(int64(seed)), testkit.Must(platformer.New(preset(name).Params(), stepCounter{&steps})))
		within := func(what string, spent func() int, do func()) int {
			stepsBefore, spentBefore := steps, spent()
			do()
			if took, counted := steps-stepsBefore, spent()-spentBefore; took > counted || counted > budget*3/2 {
				t.Fatalf("%s: on tick %d the %s took %d steps, and counted %d", name, s.at.Tick, what, took, counted)
			}
			return spent() - spentBefore
		}
		most, routed := 0, 0
		for s.at.Tick < 60**rounds {
			within("graph", s.graph.Spent, func() {
				if s.at.Tick/100%2 == 0 {
					s.edit(s.graph.SetTile)
				}
				s.graph.Work(budget)
			})
			most = max(most, within("field", s.field.Spent, func() { s.think(budget) }))
			s.move()
			if slices.ContainsFunc(s.inputs[:], func(in platformer.Input) bool { return in.Left || in.Right }) {
				routed++
			}
		}
		if most < budget || routed < s.at.Tick/5 {
			t.Errorf("%s: the field spent at most %d, and an agent steered on %d ticks", name, most, routed)
		}
	}
}

// slowRoom once made single ticks take far more than their budget.
func slowRoom(t testing.TB) *game.Game {
	data := testkit.Must(os.ReadFile(filepath.Join(testkit.Root(t), "testdata", "faults", "slow-tick.txt")))
	return testkit.Must(game.New(testkit.Must(text.Parse("", data, nil)), testkit.Must(platformer.Preset("celeste"))))
}

func TestARoomWithALiftKeepsToTheBudget(t *testing.T) {
	g, steps := slowRoom(t), 0
	ctl := testkit.Must(platformer.New(g.Controller().Params(), stepCounter{&steps}))
	graph := testkit.Must(nav.New(g.World(), ctl, nav.Options{Paced: true}))
	graph.Work(1 << 30)
	field, agent, body := graph.NewField(), nav.Agent{}, g.Start().Body
	field.Touch(g.Level().Goals()...)
	for at := (world.Moment{Tick: 1}); at.Tick < 200; at.Tick++ {
		steps = 0
		if at.Tick == 150 {
			testkit.Must(0, graph.SetTile(3, 9))
		}
		graph.Work(budget)
		built := steps
		field.Work(budget)
		in := agent.Steer(field, at, &body)
		if built > budget*3/2 || steps-built > budget*3/2 {
			t.Fatalf("on tick %d the graph took %d steps, and the field %d", at.Tick, built, steps-built)
		}
		ctl.Step(g.World(), at, &body, in)
	}
}

func TestPacedGraphEndsAsOneBuiltAtOnce(t *testing.T) {
	s := newStorm(stormWorld(9), preset("default"))
	if nodes, _ := s.graph.Size(); nodes != 0 {
		t.Errorf("New has found %d nodes", nodes)
	}
	for ; s.at.Tick < 200; s.at.Tick++ {
		s.edit(s.graph.SetTile)
		s.graph.Work(s.at.Tick * 7)
	}
	for done := false; !done; {
		done = s.graph.Work(137)
	}
	if !slices.Equal(describe(s.graph), describe(testkit.Must(nav.New(s.world, s.ctl, nav.Options{})))) {
		t.Error("the graphs differ")
	}
}

func TestAgentsGoOnSafelyWhileTheGraphCatchesUp(t *testing.T) {
	s := newScene(t, preset("default"), "................ ................ S..............G ################")
	s.graph = testkit.Must(nav.New(s.world, s.ctl, nav.Options{Paced: true}))
	s.field = s.graph.NewField()
	s.field.GoTo(s.cell('G').Feet())
	for s.agent.Status() != nav.Following {
		s.graph.Work(50)
		s.tick()
	}
	for col := 10; col < 13; col++ {
		testkit.Must(0, s.graph.SetTile(col, 3, tileOf('^')))
	}
	// The graph gets no work, so it still leads over the spikes.
	s.wait(60)
	for range 240 {
		if s.tick(); s.agent.Status() == nav.Following {
			t.Fatalf("it promises a route that may be gone: %v", s)
		}
	}
	for !s.graph.Work(budget) {
		s.tick()
	}
	s.until(nav.Arrived, 600)
}

func TestCoresMakeNoDifference(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var saved [2][]byte
	for i, cores := range []int{1, 7} {
		runtime.GOMAXPROCS(cores)
		saved[i] = testkit.Must(testkit.Must(nav.New(stormWorld(4), preset("default"), nav.Options{})).MarshalBinary())
	}
	if !slices.Equal(saved[0], saved[1]) {
		t.Error("the graphs differ")
	}
}

func TestPausedSearchesEndWithTheirField(t *testing.T) {
	s := newScene(t, preset("default"), "......G .....## .....## .....## .....## .....## S....## #######")
	before := runtime.NumGoroutine()
	for range 50 {
		s.field, s.agent = s.graph.NewField(), nav.Agent{}
		s.field.GoTo(s.cell('G').Feet())
		s.wait(4)
		if exploring, _, _ := s.field.Busy(); !exploring {
			t.Fatal("the field does not explore")
		}
	}
	for try := 0; runtime.NumGoroutine() > before+10; try++ {
		if runtime.GC(); try == 1000 {
			t.Fatalf("%d goroutines are left of %d", runtime.NumGoroutine(), before)
		}
	}
}
