package move

// FullAxis is the sideways axis pushed all the way.
const FullAxis = 100

// Input is what is held, in one word: a bit for each button, then a byte for the
// analogue axis and one for a game's own buttons.
type Input uint32

// The buttons.
const (
	Left Input = 1 << iota
	Right
	Up
	Down
	JumpButton
	RunButton
	DashButton
	Grab

	AxisShift  = 8
	ExtraShift = 16
	axisBits   = 0xff << AxisShift
)

// Has reports whether any of the given buttons is held.
func (in Input) Has(buttons Input) bool { return in&buttons != 0 }

// Sideways returns the sideways axis, from -FullAxis to FullAxis.
func (in Input) Sideways() int8 {
	if axis := int8(in >> AxisShift); axis != 0 {
		return min(max(axis, -FullAxis), FullAxis)
	}
	return (flag(in.Has(Right)) - flag(in.Has(Left))) * FullAxis
}

// downward returns 1 for down, -1 for up and 0 for both or neither.
func (in Input) downward() int8 { return flag(in.Has(Down)) - flag(in.Has(Up)) }

func flag(b bool) int8 {
	if b {
		return 1
	}
	return 0
}

// Buttons is package platformer's Input, which converts to it.
type Buttons struct {
	Left, Right, Up, Down bool
	Jump, Run, Dash, Grab bool
	Axis                  int8
	Extra                 uint8
}

// Pack returns b in one word.
func (b *Buttons) Pack() Input {
	buttons := two(b.Left, b.Right) + 4*two(b.Up, b.Down) + 16*(two(b.Jump, b.Run)+4*two(b.Dash, b.Grab))
	return buttons | Input(uint16(uint8(b.Axis))|uint16(b.Extra)<<8)<<AxisShift
}

// two packs two buttons into two bits.
func two(low, high bool) Input { return Input(uint8(flag(low))) + 2*Input(uint8(flag(high))) }

// Unpack is the reverse of Pack.
func (in Input) Unpack() Buttons {
	return Buttons{
		in.Has(Left), in.Has(Right), in.Has(Up), in.Has(Down), in.Has(JumpButton), in.Has(RunButton), in.Has(DashButton), in.Has(Grab),
		int8(in >> AxisShift), uint8(in >> ExtraShift),
	}
}
