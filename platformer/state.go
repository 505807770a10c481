package platformer

import (
	"errors"
	"fmt"
	"math"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/format/words"
)

type core = move.Core

// State is all that a character remembers. It has no pointers: copy it for a
// snapshot, and compare it with ==. Get one from [Controller.Spawn].
type State struct{ core }

func (s *State) inner() *move.State { return move.Inside(&s.core) }

func (s *State) rate() float64 {
	if rate := s.inner().Rate; rate != 0 {
		return float64(rate)
	}
	return move.AssumedRate
}

// Position returns the feet.
func (s *State) Position() geom.Vec {
	return s.inner().Pos.Add(fix.Vec{Y: s.inner().Sink}).Float()
}

// Velocity returns the character's own velocity in units a second, without that of a platform or belt under it.
func (s *State) Velocity() geom.Vec { return s.inner().Vel.Float().Scale(s.rate()) }

// Bounds returns the body.
func (s *State) Bounds() geom.Rect { return s.inner().Box().Float() }

// Grounded reports whether it stands on something.
func (s *State) Grounded() bool { return s.inner().Grounded }

// GroundNormal returns the direction straight out of the floor: (0,-1) on level ground and in the air.
func (s *State) GroundNormal() geom.Vec {
	n := geom.V(s.inner().Grade.Float(), -1)
	return geom.V(n.X/n.Len(), n.Y/n.Len())
}

// Crushed reports whether it has no room. That is the only time at which it can overlap a solid.
func (s *State) Crushed() bool { return s.inner().Crushed }

// Facing returns -1 for left and 1 for right.
func (s *State) Facing() int { return int(s.inner().Facing()) }

// Held returns the input of the last tick. A button that is down now and was not then has been pressed.
func (s *State) Held() Input { return Input(s.inner().Held.Unpack()) }

// Spent returns the air jumps, dashes and stamina used since they were last given back.
func (s *State) Spent() (airJumps, dashes int, stamina float64) {
	return int(s.inner().AirJumps), int(s.inner().Dashes), s.inner().Fatigue.Float()
}

// Refill gives back air jumps, dashes and stamina, as a pickup might.
func (s *State) Refill() { s.inner().AirJumps, s.inner().Dashes, s.inner().Fatigue = 0, 0, 0 }

// Teleport puts the feet somewhere else and keeps the velocity.
func (s *State) Teleport(feet geom.Vec) { s.inner().Teleport(fix.VecFrom(feet)) }

// SetVelocity replaces the velocity, in units a second. That ends a dash or a
// climb, and a new vertical speed ends a held jump.
func (s *State) SetVelocity(v geom.Vec) {
	s.inner().SetVelocity(fix.VecFrom(geom.V(v.X/s.rate(), v.Y/s.rate())))
}

// SetFacing turns the character left if way is negative, and otherwise right.
func (s *State) SetFacing(way int) { s.inner().FacingLeft = way < 0 }

// Knock throws the character at a velocity and takes control away for some
// seconds, during which only gravity and collision change that velocity.
func (s *State) Knock(v geom.Vec, seconds float64) {
	s.SetVelocity(v)
	if ticks := math.Round(seconds * s.rate()); ticks >= 1 {
		s.inner().Stun(uint16(min(ticks, math.MaxUint16)))
	}
}

// Memory returns the words that a game's own moves keep in the state. They start at 0.
func (s *State) Memory() [4]int32 { return s.inner().Memory }

// SetMemory replaces those words.
func (s *State) SetMemory(words [4]int32) { s.inner().Memory = words }

const stateVersion = 1

// MarshalBinary returns the state in a form that is the same on every platform,
// and that later versions read.
func (s State) MarshalBinary() ([]byte, error) {
	return s.inner().AppendVersion1([]byte{stateVersion}), nil
}

// UnmarshalBinary reads what [State.MarshalBinary] wrote.
func (s *State) UnmarshalBinary(data []byte) error {
	switch {
	case len(data) == 0:
		return errors.New("a saved state is empty")
	case data[0] != stateVersion:
		return fmt.Errorf("a saved state has version %d; this Loikka reads up to %d", data[0], stateVersion)
	case len(data) != 1+move.Version1Size:
		return fmt.Errorf("a saved state has %d bytes, not %d", len(data), 1+move.Version1Size)
	}
	read := move.ReadVersion1(data[1:])
	if !read.Plausible() {
		return errors.New("a saved state is damaged: it holds a value out of range")
	}
	*s.inner() = read
	return nil
}

// MarshalText returns the binary form as text, so that JSON and the like keep a state whole.
func (s State) MarshalText() ([]byte, error) { return words.Binary(s) }

// UnmarshalText reads what [State.MarshalText] wrote.
func (s *State) UnmarshalText(text []byte) error { return words.FromBinary(s, text) }
