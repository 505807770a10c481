package nav

import "github.com/loikka/loikka/internal/core/move"

const (
	// maxPresses is the room of an agent's tape, and maxJumpPresses what a link
	// may take of it. The rest is for lining up and for stopping.
	maxPresses     = 112
	maxJumpPresses = 84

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
		n, in := 1, press(inputs[0]).input()
		for n < min(len(inputs), maxPressTicks) && press(inputs[n]).input() == in {
			n++
		}
		presses, inputs = append(presses, press(in)|press(n)<<ticksShift), inputs[n:]
	}
	return presses
}

// markOf returns a hash of where a body is and how it moves. It is never 0.
func markOf(b *move.State) uint8 {
	const odd = 0x9E3779B97F4A7C15
	hash := (uint64(b.Pos.X)*odd + uint64(b.Pos.Y)*0xBF58476D1CE4E5B9 + uint64(b.Vel.X)*0xD6E8FEB86659FD93 + uint64(b.Vel.Y)*0x94D049BB133111EB) >> 56
	return uint8(max(hash, 1))
}

// tape is a plan that is being played. It is a plain value.
type tape struct {
	next, count uint8
	played      uint8 // ticks, as far as there are marks
	// marks tell whether the body goes as it did in the rehearsal, at far less cost than a step. 0 is not known.
	marks   [61]uint8
	presses [maxPresses]press
}

// load makes t the buttons of a rehearsal. If they do not fit, it leaves t alone and returns false.
func (t *tape) load(inputs []move.Input, scratch *[]press) bool {
	*scratch = appendPresses((*scratch)[:0], inputs)
	if len(*scratch) > maxPresses {
		return false
	}
	*t = tape{count: uint8(len(*scratch))}
	copy(t.presses[:], *scratch)
	for i, in := range inputs[:min(len(inputs), len(t.marks))] {
		t.marks[i] = uint8(in >> ticksShift)
	}
	return true
}

func (t *tape) rest() []press { return t.presses[t.next:t.count] }

// pauses reports whether the next buttons are none.
func (t *tape) pauses() bool { return t.next == t.count || t.presses[t.next].input() == 0 }

// take returns the buttons of one tick, and the mark that they should leave. Once the tape has run out, there are neither.
func (t *tape) take() (in move.Input, mark uint8) {
	if t.next == t.count {
		return 0, 0
	}
	if int(t.played) < len(t.marks) {
		mark = t.marks[t.played]
		t.played++
	}
	p := &t.presses[t.next]
	*p -= 1 << ticksShift
	if p.ticks() == 0 {
		t.next++
	}
	return p.input(), mark
}
