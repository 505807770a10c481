package collide

import (
	"math"
	"slices"
	"sort"

	"github.com/loikka/loikka/internal/core/fix"
)

// Moment is package world's Moment.
type Moment struct {
	Tick     int
	Open     uint64
	Switches [16]int32
}

// Stop is a point of a path and when it is reached, in ticks.
type Stop struct {
	Offset fix.Vec
	Time   fix.Num
}

// Motion says where a collider is at each tick, as an offset from its shape.
type Motion struct {
	Stops  []Stop // in order of time, the first at 0
	Period int    // ticks after which the path repeats; 0 if it ends at the last stop
	Phase  int    // ticks of the path already gone when it starts
	Switch int    // starts it; 0 if it runs from tick 0

	offsets []fix.Vec // by progress, if its world has had room for them

	// A driven collider has no path. It remembers its last moves, so that a game can roll back.
	Driven bool
	moves  []drive
	before *Motion // what it did before the first of them; nil if it stayed put
}

// drive says where a driven collider is from a tick on.
type drive struct {
	tick int
	to   fix.Vec
}

// keptDrives is how many moves a driven collider remembers, at least.
const keptDrives = 1024

// movesUpTo returns the moves of the ticks up to one.
func (m *Motion) movesUpTo(tick int) []drive {
	end := len(m.moves)
	for end > 0 && m.moves[end-1].tick > tick {
		end--
	}
	return m.moves[:end]
}

// drive drops what was to come after the tick before.
func (m *Motion) drive(to fix.Vec, tick int) {
	m.moves = append(m.movesUpTo(tick-1), drive{tick, to})
	if len(m.moves) > 2*keptDrives {
		m.moves = slices.Delete(m.moves, 0, keptDrives)
		m.moves[0].tick = math.MinInt
	}
}

// reach returns all that a box on this motion can ever cover.
func (m *Motion) reach(b fix.Box) fix.Box {
	if m.Driven {
		return b.Grow(2 * fix.Max)
	}
	all := b.Add(m.Stops[0].Offset)
	for _, stop := range m.Stops {
		all = all.Union(b.Add(stop.Offset))
	}
	return all
}

// Progress returns how many ticks along its path m is. Equal progress means an equal future.
func (m *Motion) Progress(at *Moment, tick int) int {
	if m.Switch != 0 {
		hit := int(at.Switches[m.Switch-1])
		tick -= hit
		if hit == 0 {
			tick = 0
		}
	}
	tick = max(tick, 0) + m.Phase
	if m.Period == 0 {
		return min(tick, int(m.Stops[len(m.Stops)-1].Time/fix.One)+1)
	}
	return tick % m.Period
}

// TicksLeft returns how long a path that runs once, and has been started, has yet to go. It is 0 for any other.
func (m *Motion) TicksLeft(at *Moment) int {
	if m == nil || m.Driven || m.Period != 0 || m.waits(at) {
		return 0
	}
	return int(m.Stops[len(m.Stops)-1].Time/fix.One) + 1 - m.Progress(at, at.Tick)
}

// Parked reports whether a collider with that motion stays where it is, unless a switch is hit.
func (m *Motion) Parked(at *Moment) bool {
	return m == nil || !m.Driven && (m.waits(at) || m.Period == 0 && m.TicksLeft(at) == 0)
}

func (m *Motion) waits(at *Moment) bool { return m.Switch != 0 && at.Switches[m.Switch-1] == 0 }

// Offset returns where c is at the end of the given tick.
func (c *Collider) Offset(at *Moment, tick int) fix.Vec {
	if c.Motion == nil {
		return fix.Vec{}
	}
	return c.Motion.offset(at, tick)
}

func (m *Motion) offset(at *Moment, tick int) fix.Vec {
	if m.Driven {
		if moves := m.movesUpTo(tick); len(moves) > 0 {
			return moves[len(moves)-1].to
		}
		return (&Collider{Motion: m.before}).Offset(at, tick)
	}
	progress := m.Progress(at, tick)
	if uint(progress) < uint(len(m.offsets)) {
		return m.offsets[progress]
	}
	return m.offsetAfter(progress)
}

// maxOffsets bounds the offsets that a world works out beforehand, at 2 MiB, and those of one path.
const maxOffsets, maxOffsetsOfPath = 1 << 17, 1 << 11

// tabulate works out each offset of a path that repeats, unless they are too many. It returns how many it has added.
func (m *Motion) tabulate(room int) int {
	if m == nil || m.offsets != nil || m.Period > min(room, maxOffsetsOfPath) {
		return 0
	}
	m.offsets = make([]fix.Vec, m.Period)
	for progress := range m.offsets {
		m.offsets[progress] = m.offsetAfter(progress)
	}
	return m.Period
}

func (m *Motion) offsetAfter(progress int) fix.Vec {
	now := fix.Num(progress) * fix.One
	next := sort.Search(len(m.Stops), func(i int) bool { return m.Stops[i].Time > now })
	from := m.Stops[next-1]
	if next == len(m.Stops) {
		return from.Offset
	}
	leg, gone, whole := m.Stops[next].Offset.Sub(from.Offset), now-from.Time, m.Stops[next].Time-from.Time
	return from.Offset.Add(fix.Vec{X: fix.MulDiv(leg.X, gone, whole), Y: fix.MulDiv(leg.Y, gone, whole)})
}

// Velocity returns how far c moves during the moment's tick.
func (c *Collider) Velocity(at *Moment) fix.Vec {
	return c.Offset(at, at.Tick).Sub(c.Offset(at, at.Tick-1))
}

// Blink makes a collider come and go. All its times are in ticks; the zero Blink is always on.
type Blink struct{ On, Period, Phase int }

// Present reports whether c is in the world at that moment.
func (c *Collider) Present(at *Moment) bool {
	return c.Gate&at.Open|c.While&^at.Open == 0 && (c.Blink.Period == 0 || (max(at.Tick, 0)+c.Blink.Phase)%c.Blink.Period < c.Blink.On)
}
