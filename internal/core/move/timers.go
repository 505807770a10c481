package move

// The timers, which count ticks down to 0.
const (
	jumpBuffer = iota
	airJumpBuffer
	airJumpDelay
	dashBuffer
	dashCooldown
	dashRefill
	wallLock
	keptSpeed
	burst
	runMemory
	liftMemory
	stun
	timerCount
)

// maxTimer leaves each timer's top bit clear, which age relies on.
const maxTimer = 1<<15 - 1

// Timers holds them all, in whole groups of four.
type Timers [(timerCount + 3) / 4 * 4]uint16

// start makes a timer run for the rest of this tick and that many more.
func (t *Timers) start(timer int, ticks uint16) { t[timer] = min(ticks, maxTimer-1) + 1 }

// age takes a tick off each timer that runs. A loop would slow the whole step by a twentieth.
func (t *Timers) age() {
	ageFour((*[4]uint16)(t[0:]))
	ageFour((*[4]uint16)(t[4:]))
	ageFour((*[4]uint16)(t[8:]))
}

func ageFour(t *[4]uint16) {
	const ones = 0x0001_0001_0001_0001
	word := uint64(t[0]) | uint64(t[1])<<16 | uint64(t[2])<<32 | uint64(t[3])<<48
	word -= (word + maxTimer*ones) >> 15 & ones
	t[0], t[1], t[2], t[3] = uint16(word), uint16(word>>16), uint16(word>>32), uint16(word>>48)
}
