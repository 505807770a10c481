// Package worldtrial solves a seeded world, and checks the verdict against how the world was made.
package worldtrial

import (
	"errors"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/levelgen"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// Outcome is what came of one world.
type Outcome struct {
	World   levelgen.World
	Result  *solve.Result
	Decided bool
	Named   bool // the blocker is in the room where the world is broken
	Wrong   error
}

// Run tries the world of a seed. Those of even seeds are broken.
func Run(seed uint64, rooms int) Outcome {
	o := Outcome{World: levelgen.NewWorld(seed, rooms, seed%2 == 0)}
	g, err := game.New(o.World.Level, platformer.Default())
	if err != nil {
		panic(err) // the generator is wrong
	}
	o.Result = solve.Level(g, solve.Options{})
	o.Decided, o.Named = o.Result.Verdict != solve.Undecided, o.Result.Blocker != nil && o.Result.Blocker.Room == o.World.Room
	end := g.Start()
	for _, in := range o.Result.Inputs {
		g.Step(&end, in)
	}
	switch verdict := o.Result.Verdict; {
	case verdict == solve.Solved && end.Outcome != game.Finished:
		o.Wrong = errors.New("the route does not finish")
	case verdict == solve.Solved && o.World.Fault != "":
		o.Wrong = errors.New("a broken world is solved")
	case verdict == solve.Impossible && o.World.Fault == "":
		o.Wrong = errors.New("a sound world is called impossible")
	}
	return o
}
