package nav

import "github.com/loikka/loikka/internal/core/move"

const (
	// maxPresses is the room of an agent's tape, and maxJumpPresses what a link
	// may take of it. The rest is for lining up and for stopping.
	maxPresses     = 72
	maxJumpPresses = 44

	ticksShift    = 24
	maxPressTicks = 1<<(32-ticksShift) - 1
)

// press is some buttons, and for how many ticks they are held.
type press uint32

func (p press) input() move.Input { return move.Input(p & (1<<ticksShift - 1)) }

func (p press) ticks() int { return int(p >> ticksShift) }

// appendPresses appends the buttons of each tick, with repeats folded.
func appendPresses(presses []press, inputs []move.Input) []press {
	for len(inputs) > 0 {
		n := 1
		for n < min(len(inputs), maxPressTicks) && inputs[n] == inputs[0] {
			n++
		}
		presses, inputs = append(presses, press(inputs[0])|press(n)<<ticksShift), inputs[n:]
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
	*p -= 1 << ticksShift
	if p.ticks() == 0 {
		t.next++
	}
	return p.input()
}
