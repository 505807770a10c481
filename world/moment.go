package world

// The most gates and switches that a [Moment] holds. Both count from 1.
const (
	MaxGates    = 64
	MaxSwitches = 16
)

// Moment is all that changes in a world by itself. It is a plain value, so a
// copy is a snapshot. The zero Moment is the start of a level.
//
// A step at tick n moves platforms from where they were at n-1, so add one to
// Tick before each round of steps.
type Moment struct {
	Tick     int
	Open     uint64             // bit n-1 is set while gate n is open
	Switches [MaxSwitches]int32 // element n-1 is the tick when switch n was hit, or 0
}

func gateBit(gate int) uint64 {
	if gate < 1 || gate > MaxGates {
		return 0
	}
	return 1 << (gate - 1)
}

// IsOpen reports whether a gate is open.
func (m *Moment) IsOpen(gate int) bool { return m.Open&gateBit(gate) != 0 }

// SetOpen opens or closes a gate. A number out of range does nothing.
func (m *Moment) SetOpen(gate int, open bool) {
	m.Open &^= gateBit(gate)
	if open {
		m.Open |= gateBit(gate)
	}
}

// IsHit reports whether a switch has been hit.
func (m *Moment) IsHit(n int) bool { return n >= 1 && n <= MaxSwitches && m.Switches[n-1] != 0 }

// Hit sets the paths that wait for switch n going, from the next tick on.
// A second hit, or a number out of range, does nothing.
func (m *Moment) Hit(n int) {
	if n >= 1 && n <= MaxSwitches && !m.IsHit(n) {
		m.Switches[n-1] = int32(max(m.Tick, 1))
	}
}
