package game_test

import (
	"io/fs"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/levels"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// BenchmarkStep is one tick on each built-in level. A player is put in a random
// empty place, and presses random buttons for two seconds or until the game ends.
func BenchmarkStep(b *testing.B) {
	for _, name := range testkit.Must(fs.Glob(levels.FS(), "*.*")) {
		g := testkit.Must(game.New(testkit.Must(load.FS(levels.FS(), name, nil))[0], platformer.Default()))
		r := rand.New(rand.NewPCG(1, 1))
		starts, buttons := randomStarts(g, r), randomButtons(r)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			s := starts[0]
			for i := range b.N {
				if s.Outcome != game.Playing || s.Moment.Tick == 120 {
					s = starts[r.IntN(len(starts))]
				}
				g.Step(&s, buttons[i%len(buttons)])
			}
		})
	}
}

func randomStarts(g *game.Game, r *rand.Rand) (starts []game.State) {
	for area := g.Level().Bounds(); len(starts) < 200; {
		s := g.Start()
		s.Body.Teleport(area.Min.Add(geom.V(r.Float64()*area.Size().X, r.Float64()*area.Size().Y)))
		if len(g.World().AppendOverlaps(nil, s.Moment, s.Body.Bounds(), world.Filter{})) == 0 {
			starts = append(starts, s)
		}
	}
	return starts
}

func randomButtons(r *rand.Rand) *[1 << 14]platformer.Input {
	var buttons [1 << 14]platformer.Input
	var held platformer.Input
	for i := range buttons {
		if r.IntN(15) == 0 {
			way := r.IntN(5)
			held = platformer.Input{Left: way < 2, Right: way > 2, Jump: r.IntN(3) == 0, Up: r.IntN(8) == 0}
		}
		buttons[i] = held
	}
	return &buttons
}

// crowded returns a game in which 16 enemies are awake below the player, who is out of their way.
// They see the player through a floor that is one-way.
func crowded(floor string) *game.Game {
	const rules = "\n[legend]\nchar x: enemy walk=left stomp=2\nchar y: enemy walk=right chase=8\nchar z: enemy walk=left shoot=0.5 sight=8"
	return testkit.Must(game.New(parse(strings.Join([]string{
		"........................",
		"...........S............",
		"#-----------------------",
		"#.x.x.y.x.z.x.x.y.......",
		"#################...x.x#",
		"#.x.z.x.y.x.z..........#",
		"########################",
	}, "\n")+rules+"\nchar -: "+floor), platformer.Default()))
}

// BenchmarkEnemies is one tick with 16 enemies awake, of which three chase and three shoot.
func BenchmarkEnemies(b *testing.B) {
	for _, floor := range []string{"solid", "firm-one-way"} {
		b.Run(floor, func(b *testing.B) { benchmarkEnemies(b, crowded(floor)) })
	}
}

func benchmarkEnemies(b *testing.B, g *game.Game) {
	buttons := randomButtons(rand.New(rand.NewPCG(1, 1)))
	best, unit := math.Inf(1), math.Inf(1)
	const ticks = 6000
	b.ReportAllocs()
	for b.Loop() {
		s, began := g.Start(), b.Elapsed()
		for i := range ticks {
			g.Step(&s, buttons[i])
		}
		best = min(best, float64(b.Elapsed()-began)/ticks)
		if s.Outcome != game.Playing {
			b.Fatalf("it is %v on tick %d", s.Outcome, s.Moment.Tick)
		}
		b.StopTimer()
		unit = min(unit, floor.Load().Nanoseconds(1))
		b.StartTimer()
	}
	b.ReportMetric(best/unit, "floor-steps/tick")
}

func TestATickWithEnemiesAllocatesNothing(t *testing.T) {
	g, buttons := crowded("firm-one-way"), randomButtons(rand.New(rand.NewPCG(1, 1)))
	s, report, fired := g.Start(), new(game.Report), false
	allocations := testing.AllocsPerRun(2000, func() { fired = g.StepReporting(&s, buttons[s.Moment.Tick], report).Fired || fired })
	if allocations > 0 || !fired || s.Outcome != game.Playing {
		t.Errorf("%g allocations; it is %v, and fired is %v", allocations, s.Outcome, fired)
	}
}
