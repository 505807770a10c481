package nav_test

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

const course = `
	......................
	......................
	..................H..G
	..........===.....H###
	......##..........H###
	S.../###...~~~....H###
	########^^#~~~########
	######################`

// bothWays runs a test on a level and on its mirror image, with each preset.
func bothWays(t *testing.T, level string, test func(t *testing.T, s *scene)) {
	for _, name := range platformer.PresetNames() {
		t.Run(name, func(t *testing.T) {
			test(t, newScene(t, preset(name), level))
			test(t, newScene(t, preset(name), mirror(level)))
		})
	}
}

func TestCrossesWithEveryPreset(t *testing.T) {
	bothWays(t, course, func(_ *testing.T, s *scene) { s.cross() })
}

// Report 22: a chaser lost a player who kept jumping.
func TestReportAirborneTargetIsNotLost(t *testing.T) {
	bothWays(t, "......... S.......G #########", func(t *testing.T, s *scene) {
		player := s.ctl.Spawn(s.cell('G').Feet())
		gap := func() float64 { return math.Abs(player.Position().X - s.body.Position().X) }
		least, aloft := gap(), 0
		for s.at.Tick < 240 {
			s.ctl.Step(s.world, s.at, &player, platformer.Input{Jump: !player.Grounded() || !player.Held().Jump})
			s.field.Chase(s.at, &player)
			if s.tick(); !player.Grounded() {
				aloft++
			}
			if least = min(least, gap()); gap() > least+tile || s.agent.Status() == nav.NoRoute {
				t.Fatalf("it has lost the player: %v", s)
			}
		}
		if gap() > tile/2 || aloft < 200 {
			t.Errorf("it ends %g from a player who was in the air for %d ticks: %v", gap(), aloft, s)
		}
	})
}

// Report 23: an enemy that thought on every fourth tick missed a landing between two thoughts.
func TestReportLandingBetweenThoughtsIsNotMissed(t *testing.T) {
	bothWays(t, ".............. S............G ####..###..###", func(t *testing.T, s *scene) {
		for phase := range 4 {
			s.at.Tick, s.body, s.agent = 0, s.ctl.Spawn(s.cell('S').Feet()), nav.Agent{}
			for s.agent.Status() != nav.Arrived {
				if s.at.Tick%4 == phase {
					s.field.GoTo(s.cell('G').Feet())
					s.field.Work(budget)
				}
				if s.act(); s.at.Tick > 600 {
					t.Fatalf("thinking on phase %d, %v", phase, s)
				}
			}
		}
	})
}

func TestChasesAJumperToItsLanding(t *testing.T) {
	s := newScene(t, preset("default"), "............ S..G........ #####...#### #####...#### #####...#### #####...#### #####...#### ############")
	player := s.ctl.Spawn(s.cell('G').Feet())
	for !player.Grounded() || player.Position().X < 8*tile {
		s.ctl.Step(s.world, s.at, &player, platformer.Input{Right: true, Jump: player.Position().X > 4.5*tile})
		s.field.Chase(s.at, &player)
		s.tick()
		if route, _ := s.field.AppendRoute(nil, s.cell('S').Feet()); len(route) > 0 && route[len(route)-1].To.Y != 2*tile {
			t.Fatalf("with the player at %v, the route leads into the pit", player.Position())
		}
	}
	s.until(nav.Arrived, 200)
}

func TestChasesOntoAPlatform(t *testing.T) {
	s := newScene(t, preset("default"), "................ S............... ###.............", shuttle(world.Solid, box(5, 2, 5, 0.5), 6, 0, 40))
	player := s.ctl.Spawn(geom.V(9.5*tile, 2*tile))
	for range 600 {
		s.ctl.Step(s.world, world.Moment{Tick: s.at.Tick + 1}, &player, platformer.Input{})
		s.tick()
		s.field.Chase(s.at, &player)
	}
	if s.agent.Status() != nav.Arrived || !s.body.Bounds().Overlaps(player.Bounds()) {
		t.Errorf("the player is at %v, and %v", player.Position(), s)
	}
}

func TestPlansAgainAfterKnockback(t *testing.T) {
	level := strings.ReplaceAll(course, "^", "#")
	for _, name := range []string{"default", "smb"} {
		s := newScene(t, preset(name), level)
		s.field.GoTo(s.cell('G').Feet())
		for when := 5; when < 200; when += 15 {
			s.body = s.ctl.Spawn(s.cell('S').Feet())
			s.wait(when)
			s.body.Knock(geom.V(-150, -120), 0.3)
			s.until(nav.Arrived, 900)
		}
	}
}

func TestSteersClearOfAPitWhenKnocked(t *testing.T) {
	s := newScene(t, preset("default"), "............ ......S....G ^^^^^#######")
	s.field.GoTo(s.cell('S').Feet())
	s.wait(5)
	s.body.Knock(geom.V(-140, -300), 0.15)
	s.until(nav.Arrived, 200)
}

func TestWithNoRouteGoesAsNearAsItCan(t *testing.T) {
	s := newScene(t, preset("default"), "############ ........#.G# ......###### S.....###### ############")
	s.field.GoTo(s.cell('G').Feet())
	if s.wait(300); s.agent.Status() != nav.NoRoute || !s.body.Bounds().Overlaps(geom.R(7.25*tile, tile, tile/2, tile)) {
		t.Errorf("want it by the wall at 7,1, but %v", s)
	}
	if route, reaches := s.field.AppendRoute(nil, s.cell('S').Feet()); reaches || route[len(route)-1].To != geom.V(7.5*tile, 2*tile) {
		t.Errorf("the route is %v, and reaches is %v", route, reaches)
	}
	rest := s.body.Position()
	if s.wait(60); s.body.Position() != rest {
		t.Errorf("it does not wait: %v", s)
	}
}

func TestTouchesTheNearestAreaInMidAir(t *testing.T) {
	s := newScene(t, preset("default"), "G..............g ................ ................ .....S.......... ################")
	s.field.Touch(s.cell('g'), s.cell('G'))
	if s.until(nav.Arrived, 200); !s.near('G') {
		t.Errorf("it has arrived elsewhere: %v", s)
	}
	s.wait(90)
	s.seen = 0
	if s.wait(90); s.seen != 0 || s.agent.Status() != nav.Arrived {
		t.Errorf("it goes on to %v: %v", s.seen, s)
	}
	s.field.Touch(s.cell('g'))
	if s.until(nav.Arrived, 300); !s.near('g') {
		t.Errorf("it has not gone on to the next target: %v", s)
	}
	s.field.Touch()
	s.until(nav.Planning, 90)
}

func TestFollowsDoorsAndEdits(t *testing.T) {
	s := newScene(t, preset("default"), "########## S..A..#..G ##########")
	s.field.GoTo(s.cell('G').Feet())
	s.until(nav.NoRoute, 10)
	s.at.SetOpen(1, true)
	s.graph.Update(s.at)
	if s.wait(90); s.agent.Status() != nav.NoRoute || s.body.Position().X < 5*tile {
		t.Fatalf("want it through the door, but %v", s)
	}
	if err := s.graph.SetTile(6, 1); err != nil {
		t.Fatal(err)
	}
	s.until(nav.Arrived, 90)
}

func TestAvoidsAHazardThatAppearsAhead(t *testing.T) {
	s := newScene(t, preset("default"), "................ ................ S..............G ################")
	s.field.GoTo(s.cell('G').Feet())
	s.wait(12)
	if err := s.graph.SetTile(int(s.body.Position().X/tile)+3, 2, tileOf('^')); err != nil {
		t.Fatal(err)
	}
	s.until(nav.Arrived, 300)
}

func TestRidesALiftOnceItsSwitchIsHit(t *testing.T) {
	lift := shuttle(world.OneWay, box(2, 7, 2, 0.5), 0, -6, 60)
	lift.Path.Switch = 1
	s := newScene(t, preset("default"), "......G"+strings.Repeat(" .....##", 7)+" S....## #######", lift)
	s.field.GoTo(s.cell('G').Feet())
	s.until(nav.NoRoute, 10)
	s.wait(47)
	s.at.Hit(1)
	s.graph.Update(s.at)
	s.until(nav.Arrived, 900)
}

func TestSaysWhenItIsBlocked(t *testing.T) {
	guard := shuttle(world.Sensor, box(4, 1, 1, 1), 0.1, 0, 3)
	guard.Tag = "hazard"
	s := newScene(t, preset("default"), "########## S........G ##########", guard)
	s.field.GoTo(s.cell('G').Feet())
	s.until(nav.Venturing, 10)
	s.until(nav.Blocked, 900)
	s.world.Remove(1)
	s.graph.Repair(geom.R(4*tile, tile, 2*tile, tile))
	s.until(nav.Arrived, 300)
}

// jetpack rises for as long as a button of the game's own is held, up to a ceiling.
type jetpack struct{}

func (jetpack) Name() string { return "jetpack" }

func (jetpack) Inputs() []platformer.Input { return []platformer.Input{{Extra: 1}} }

func (jetpack) Step(_ *world.World, _ world.Moment, s platformer.State, in platformer.Input) (platformer.State, bool) {
	flies := in.Extra != 0 && s.Position().Y > 0
	if flies {
		s.SetVelocity(geom.V(0, -200))
	}
	return s, flies
}

func TestUsesAGamesOwnMove(t *testing.T) {
	ctl := testkit.Must(platformer.New(platformer.Default(), jetpack{}))
	if kinds := newScene(t, ctl, tower).cross(); !slices.Contains(kinds, nav.OwnMove) {
		t.Errorf("the route is %v", kinds)
	}
}

func TestWorldOfFreeShapes(t *testing.T) {
	s := &scene{t: t, ctl: preset("default"), world: testkit.Must(world.New(world.Config{}))}
	for _, shape := range []world.Shape{
		world.Polygon(geom.V(-301, -100), geom.V(-200, -133), geom.V(-150, -120), geom.V(-150, -60), geom.V(-301, -60)),
		world.Line(geom.V(-110, -150), geom.V(-63, -141)),
		world.Box(geom.R(-21, -170, 5, 100)),
	} {
		testkit.Must(s.world.Add(world.Collider{Kind: world.Solid, Shape: shape}))
	}
	s.field, s.body = testkit.Must(nav.New(s.world, s.ctl, nav.Options{})).NewField(), s.ctl.Spawn(geom.V(-290, -140))
	s.field.GoTo(geom.V(-18.5, -170))
	if s.until(nav.Arrived, 600); s.body.Position().Y != -170 {
		t.Errorf("it is not on the pole: %v", s)
	}
}

func TestSmallBudgetOnlyDelays(t *testing.T) {
	s := newScene(t, preset("default"), course)
	s.field.GoTo(s.cell('G').Feet())
	if s.field.Work(0) || s.field.Work(3) {
		t.Error("the field is ready with next to no work")
	}
	for s.act(); s.agent.Status() != nav.Arrived; s.act() {
		if s.field.Work(3); s.at.Tick > 3000 {
			t.Fatal(s)
		}
	}
}

func TestFieldsShareAGraphAcrossGoroutines(t *testing.T) {
	first := newScene(t, preset("default"), course)
	scenes := make([]scene, 4)
	var group sync.WaitGroup
	for i := range scenes {
		s := &scenes[i]
		*s, s.field = *first, first.graph.NewField()
		group.Go(func() {
			s.field.Touch(s.cell('G'))
			for range 400 {
				s.at.Tick++
				s.field.Work(budget)
				s.ctl.Step(s.world, s.at, &s.body, s.agent.Steer(s.field, s.at, &s.body))
			}
		})
	}
	group.Wait()
	for i := range scenes {
		if s := &scenes[i]; s.body != scenes[0].body || s.agent.Status() != nav.Arrived {
			t.Error(s)
		}
	}
}

func TestQueriesAndAgentsAllocateNothing(t *testing.T) {
	s := newScene(t, preset("default"), course)
	var route []nav.Link
	start, goal, high := s.cell('S').Feet(), s.cell('G').Feet(), geom.R(2*tile, 2*tile, tile, tile)
	trips := func() {
		s.body, s.agent = s.ctl.Spawn(start), nav.Agent{}
		for s.at.Tick = 1; s.at.Tick < 600; s.at.Tick++ {
			if s.at.Tick < 300 {
				s.field.GoTo(goal)
			} else {
				s.field.Touch(high)
			}
			s.field.Work(budget)
			route, _ = s.field.AppendRoute(route[:0], s.body.Position())
			s.ctl.Step(s.world, s.at, &s.body, s.agent.Steer(s.field, s.at, &s.body))
		}
	}
	trips()
	if allocs := testing.AllocsPerRun(2, trips); allocs != 0 || s.agent.Status() != nav.Arrived {
		t.Errorf("%v allocations, and %v", allocs, s)
	}
}

func TestOddInput(t *testing.T) {
	s := newScene(t, preset("default"), "S...G #####")
	for want, opts := range map[string]nav.Options{
		"effort of -1":  {Effort: -1},
		"have no area":  {Bounds: geom.R(0, 0, -5, 5)},
		"smaller bound": {Bounds: geom.R(0, 0, 1e8, 1e8)},
	} {
		if _, err := nav.New(s.world, s.ctl, opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
	if _, err := nav.New(nil, nil, nav.Options{}); err == nil {
		t.Error("a graph of no world is no error")
	}
	if err := s.graph.SetTile(9, 9); err == nil {
		t.Error("a tile outside the grid is no error")
	}
	nan, inf := math.NaN(), math.Inf(1)
	for _, p := range []geom.Vec{{X: nan, Y: nan}, {X: inf, Y: -inf}, {X: -1e300, Y: 1e300}, {X: 40, Y: 24}} {
		s.field.GoTo(p)
		s.wait(3)
		s.field.Touch(geom.Rect{Min: p})
		s.graph.Repair(geom.Rect{Max: p})
		s.wait(3)
		s.field.AppendRoute(nil, p)
		var unborn platformer.State
		s.field.Chase(s.at, &unborn)
		new(nav.Agent).Steer(s.field, s.at, &unborn)
	}
	s.cross()

	empty := testkit.Must(nav.New(testkit.Must(world.New(world.Config{})), s.ctl, nav.Options{})).NewField()
	empty.GoTo(geom.Vec{})
	empty.Work(budget)
	if _, reaches := empty.AppendRoute(nil, geom.Vec{}); reaches {
		t.Error("an empty world has a route")
	}
}

func TestShortBudgetIsSharedFairly(t *testing.T) {
	s := newScene(t, preset("default"), course)
	s.field.GoTo(s.cell('G').Feet())
	agents, bodies := make([]nav.Agent, 100), slices.Repeat([]platformer.State{s.body}, 100)
	for s.at.Tick = 1; s.at.Tick < 240; s.at.Tick++ {
		s.field.Work(60)
		for i := range agents {
			s.ctl.Step(s.world, s.at, &bodies[i], agents[i].Steer(s.field, s.at, &bodies[i]))
		}
	}
	for i := range bodies {
		if bodies[i].Position() == s.body.Position() {
			t.Fatalf("agent %d has never had its turn", i)
		}
	}
}

func TestChangesFields(t *testing.T) {
	s := newScene(t, preset("default"), "g...S...G #########")
	s.field.Touch(s.cell('G'))
	s.until(nav.Arrived, 90)
	s.field = s.graph.NewField()
	s.field.Touch(s.cell('g'))
	if s.until(nav.Arrived, 120); !s.near('g') {
		t.Error(s)
	}
}

func TestEditThatTheGraphHasNotHeardOf(t *testing.T) {
	s := newScene(t, preset("default"), "....G ..... S.... #####", shuttle(world.OneWay, box(0, 0, 1, 0.5), 1, 0, 30))
	if err := s.world.SetTile(2, 2, tileOf('/')); err != nil {
		t.Fatal(err)
	}
	s.field.Touch(s.cell('G'))
	s.until(nav.Arrived, 200)
}

func TestWaitsForASlowFerry(t *testing.T) {
	s := newScene(t, preset("default"), "..................... S...................G ##.................##", shuttle(world.Solid, box(3, 2, 2, 0.5), 13, 0, 8))
	s.at.Tick = 900
	s.field.GoTo(s.cell('G').Feet())
	for s.agent.Status() != nav.Arrived {
		if s.tick(); s.agent.Status() == nav.Blocked || s.at.Tick > 7000 {
			t.Fatal(s)
		}
	}
}

func TestKeepsClearOfAPatrolThatItCannotJump(t *testing.T) {
	giant := shuttle(world.Sensor, box(4, 0, 2, 5), 10, 0, 50)
	giant.Tag = "hazard"
	s := newScene(t, preset("default"), strings.Repeat("................ ", 4)+"S..............G ################", giant)
	s.field.GoTo(s.cell('G').Feet())
	if s.wait(1500); s.agent.Status() == nav.Following {
		t.Errorf("it promises too much: %v", s)
	}
}
