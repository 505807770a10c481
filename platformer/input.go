package platformer

import "github.com/loikka/loikka/internal/core/move"

// Input is what is held during a tick. The step finds presses itself.
type Input struct {
	Left, Right, Up, Down bool
	Jump, Run, Dash, Grab bool
	// Axis is an analogue stick, from -100 (left) to 100. Unless it is 0, it overrides Left and Right.
	Axis int8
	// Extra is eight more buttons, for a game's own moves.
	Extra uint8
}

// Sideways returns how far in steers to the right, from -1 to 1.
func (in Input) Sideways() float64 { return float64(in.pack().Sideways()) / move.FullAxis }

func (in *Input) pack() move.Input { return (*move.Buttons)(in).Pack() }
