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

func (in *Input) pack() move.Input {
	buttons := two(in.Left, in.Right) + 4*two(in.Up, in.Down) + 16*(two(in.Jump, in.Run)+4*two(in.Dash, in.Grab))
	return buttons | move.Input(uint16(uint8(in.Axis))|uint16(in.Extra)<<8)<<move.AxisShift
}

// two packs two buttons into two bits.
func two(low, high bool) move.Input { return bit(low) + 2*bit(high) }

func bit(held bool) move.Input {
	if held {
		return 1
	}
	return 0
}

func unpack(in move.Input) Input {
	return Input{
		in.Has(move.Left), in.Has(move.Right), in.Has(move.Up), in.Has(move.Down),
		in.Has(move.JumpButton), in.Has(move.RunButton), in.Has(move.DashButton), in.Has(move.Grab),
		int8(in >> move.AxisShift), uint8(in >> move.ExtraShift),
	}
}
