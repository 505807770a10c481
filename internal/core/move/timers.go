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

// age takes a tick off each timer that runs, four at a time.
func (t *Timers) age() {
	const ones = 0x0001_0001_0001_0001
	for i := 0; i <= len(t)-4; i += 4 {
		four := (*[4]uint16)(t[i:])
		if word := uint64(four[0]) | uint64(four[1])<<16 | uint64(four[2])<<32 | uint64(four[3])<<48; word != 0 {
			word -= (word + maxTimer*ones) >> 15 & ones
			four[0], four[1], four[2], four[3] = uint16(word), uint16(word>>16), uint16(word>>32), uint16(word>>48)
		}
	}
}
