package life

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// The limits of a State.
const (
	MaxActors = 32
	MaxShots  = 16
	MaxTimers = 64
	MaxTicks  = 1<<16 - 1 // of a timer
	MemoryLen = 32
)

// State is what play has changed. It is a plain value, and what is past the count of a list is zero.
type State struct {
	Head
	Overlay collide.Overlay
	Memory  [MemoryLen]int32 // for a game's own scripts
	Actors  [MaxActors]Actor
	Shots   [MaxShots]Shot
	Timers  [MaxTimers]Timer
}

// Head is the small part of a State.
type Head struct {
	Touched uint64 // the gates whose toggles the body touched on the last tick
	Pad     int32  // one more than the pad that it has arrived at, and has yet to leave

	Feel, KeptFeel uint16 // the second is as at the checkpoint
	KeptLocks      [LockBits / 64]uint64

	ActorCount, ShotCount, TimerCount uint8
}

// Actor is an enemy that is awake and finds its own way. Its thing's bit is set meanwhile.
type Actor struct {
	Offset fix.Vec // from where it slept
	Bit    uint16
	Fall   uint16 // ticks in the air
	Way    int8
	Clear  uint8 // ticks for which its way is known to be level and free
	Sees   bool
	Sloped bool
}

// Shot is one in flight.
type Shot struct {
	Middle fix.Vec
	Thing  int32 // that fired it
	Way    int8
}

// Timer counts down to the next change of the thing of a bit.
type Timer struct{ Bit, Ticks uint16 }

// Copy makes one state of the level the same as another. It leaves alone what the level has no use for, and so is quicker than an assignment.
func (l *Level) Copy(s, to *State) {
	copy(s.Actors[:max(s.ActorCount, to.ActorCount)], to.Actors[:])
	copy(s.Overlay.Bits[:(len(l.ByBit)+62)/64], to.Overlay.Bits[:])
	if s.ShotCount|to.ShotCount|s.TimerCount|to.TimerCount != 0 {
		copy(s.Shots[:max(s.ShotCount, to.ShotCount)], to.Shots[:])
		copy(s.Timers[:max(s.TimerCount, to.TimerCount)], to.Timers[:])
	}
	if l.Ends {
		s.Overlay.Holes, s.Overlay.HoleCount, s.Memory = to.Overlay.Holes, to.Overlay.HoleCount, to.Memory
	}
	s.Head = to.Head
}

// remove takes an element out of a list that has a count.
func remove[T any](list []T, count *uint8, i int) {
	*count = uint8(len(slices.Delete(list[:*count], i, i+1)))
}

// version2 lists the fields of the binary form, in its order. The counts come before their lists.
// Never change it: a new field needs a new version.
func (s *State) version2(each func(field any) bool) bool {
	all := func(fields ...any) bool { return !slices.ContainsFunc(fields, func(f any) bool { return !each(f) }) }
	o := &s.Overlay
	ok := all(&o.Bits, &s.Memory, &s.Touched, &s.Pad, &s.Feel, &s.KeptFeel, &s.KeptLocks, &o.HoleCount, &s.ActorCount, &s.ShotCount, &s.TimerCount) &&
		o.HoleCount <= collide.MaxHoles && s.ActorCount <= MaxActors && s.ShotCount <= MaxShots && s.TimerCount <= MaxTimers &&
		all(o.Holes[:o.HoleCount])
	for i := 0; ok && i < int(s.ActorCount); i++ {
		a := &s.Actors[i]
		ok = all(&a.Offset.X, &a.Offset.Y, &a.Bit, &a.Fall, &a.Way, &a.Clear, &a.Sees, &a.Sloped) && plausible(a.Offset, a.Way)
	}
	for i := 0; ok && i < int(s.ShotCount); i++ {
		shot := &s.Shots[i]
		ok = all(&shot.Middle.X, &shot.Middle.Y, &shot.Thing, &shot.Way) && plausible(shot.Middle, shot.Way)
	}
	for i := 0; ok && i < int(s.TimerCount); i++ {
		ok = all(&s.Timers[i].Bit, &s.Timers[i].Ticks)
	}
	return ok
}

func plausible(place fix.Vec, way int8) bool {
	return place.Clamp(4*fix.Max) == place && (way == 1 || way == -1)
}

// AppendVersion2 appends s to data.
func (s *State) AppendVersion2(data []byte) []byte {
	s.version2(func(field any) bool {
		data, _ = binary.Append(data, binary.LittleEndian, field) // each has a fixed size
		return true
	})
	return data
}

// ReadVersion2 reads what AppendVersion2 wrote, and returns what follows it.
func ReadVersion2(data []byte) (s State, rest []byte, err error) {
	whole := s.version2(func(field any) bool {
		size, err := binary.Decode(data, binary.LittleEndian, field)
		data = data[size:]
		return err == nil
	})
	if !whole {
		return State{}, nil, errors.New("a saved game is cut short, or holds a value out of range")
	}
	return s, data, nil
}

// Marks is what a game notes in any level.
type Marks struct {
	Checkpoint int32  // the ID of the last one touched
	Kept       uint64 // the gates that were open there
	Bonuses    [16]uint64
}

// Private is embedded by the public State of a game. It adds no exported name to that.
type Private struct {
	marks Marks
	life  State
}

func (p *Private) unwrap() (*Marks, *State) { return &p.marks, &p.life }

// Inside returns what p holds.
func Inside(p *Private) (*Marks, *State) { return p.unwrap() }

// In returns what a public state holds.
func In(s interface{ unwrap() (*Marks, *State) }) (*Marks, *State) { return s.unwrap() }
