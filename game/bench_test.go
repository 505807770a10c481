package game_test

import (
	"io/fs"
	"math/rand/v2"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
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
