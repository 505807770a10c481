package nav

import (
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
)

const (
	// maxPresses is the room of an agent's tape, and maxLeapPresses what a link
	// may take of it. The rest is for lining up and for stopping.
	maxPresses     = 72
	maxLeapPresses = 44

	ticksShift    = 24
	maxPressTicks = 1<<(32-ticksShift) - 1
)

// press is some buttons, and for how many ticks they are held.
type press uint32

func (p press) input() move.Input { return move.Input(p & (1<<ticksShift - 1)) }

func (p press) ticks() int { return int(p >> ticksShift) }

// appendPresses appends the buttons of each tick, with repeats folded.
func appendPresses(presses []press, keys []move.Input) []press {
	for len(keys) > 0 {
		n := 1
		for n < min(len(keys), maxPressTicks) && keys[n] == keys[0] {
			n++
		}
		presses, keys = append(presses, press(keys[0])|press(n)<<ticksShift), keys[n:]
	}
	return presses
}

// tape is a plan that is being played. It is a plain value.
type tape struct {
	presses     [maxPresses]press
	next, count uint8
}

func (t *tape) rest() []press { return t.presses[t.next:t.count] }

// pauses reports whether the next buttons are none.
func (t *tape) pauses() bool { return t.next == t.count || t.presses[t.next].input() == 0 }

// take returns the buttons of one tick; none once the tape has run out.
func (t *tape) take() move.Input {
	if t.next == t.count {
		return 0
	}
	p := &t.presses[t.next]
	if *p -= 1 << ticksShift; p.ticks() == 0 {
		t.next++
	}
	return p.input()
}

func buttons(in *platformer.Input) [8]*bool {
	return [...]*bool{&in.Left, &in.Right, &in.Up, &in.Down, &in.Jump, &in.Run, &in.Dash, &in.Grab}
}

func pack(in platformer.Input) move.Input {
	keys := move.Input(uint8(in.Axis))<<move.AxisShift | move.Input(in.Extra)<<move.ExtraShift
	for bit, held := range buttons(&in) {
		if *held {
			keys |= 1 << bit
		}
	}
	return keys
}

func unpack(keys move.Input) platformer.Input {
	in := platformer.Input{Axis: int8(keys >> move.AxisShift), Extra: uint8(keys >> move.ExtraShift)}
	for bit, held := range buttons(&in) {
		*held = keys>>bit&1 != 0
	}
	return in
}
