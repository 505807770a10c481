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
