package flight

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/loikka/loikka/internal/core/detmath"
	"github.com/loikka/loikka/internal/format/words"
)

// Mode is what a flyer is doing.
type Mode uint8

// The modes.
const (
	Flying   Mode = iota // or swimming
	Perched              // at rest, on a floor or afloat, until a wingbeat
	Tumbling             // after a crash, until it is upright again
)

// String returns "flying", "perched" or "tumbling".
func (m Mode) String() string {
	return [...]string{"flying", "perched", "tumbling", "unknown"}[min(m, Tumbling+1)]
}

// State is one flyer. It is a plain, comparable value, so a snapshot is an
// assignment. Get one from [Controller.Spawn].
type State struct{ body body }

type body struct {
	Position, Velocity Vec
	Heading            float64 // degrees
	Yaw                float64 // degrees a second
	Tilt               Quat    // after Heading, which a tumble therefore leaves alone
	Spin               Vec     // of Tilt, in degrees a second
	Arms               [2]arm  // left, right
	Stunned            int32   // ticks
	Mode               Mode
}

const (
	worldSize = 1e7 // m; the farthest that anything can be placed from the origin
	topSpeed  = 150 // m/s
)

// Position returns the middle of the body.
func (s *State) Position() Vec { return s.body.Position }

// Velocity returns the velocity over the ground.
func (s *State) Velocity() Vec { return s.body.Velocity }

// Mode returns what the flyer is doing.
func (s *State) Mode() Mode { return s.body.Mode }

// Heading returns the way the body faces, as [Vec.Heading] does. Neither tilt nor
// a tumble shows in it, so it is the one angle that a player's view may follow.
func (s *State) Heading() float64 { return s.body.Heading }

// Attitude returns the whole rotation of the body, for drawing it from outside.
func (s *State) Attitude() Quat { return s.body.attitude() }

func (b *body) attitude() Quat { return b.Tilt.yawed(b.Heading) }

// Teleport moves the body and keeps its velocity. The next step lifts it out of
// any solid. A place that is no number, or over 10,000 km out, is ignored.
func (s *State) Teleport(to Vec) {
	if to.within(worldSize) {
		s.body.Position = to
		s.body.unperch()
	}
}

// SetVelocity sets the velocity, up to 150 m/s. One that is no number is ignored.
func (s *State) SetVelocity(v Vec) {
	if v.within(worldSize) {
		s.body.Velocity = v.clampLen(topSpeed)
		s.body.unperch()
	}
}

// Turn turns the body and its velocity left by that many degrees, as for a snap
// turn. An angle that is no number is ignored.
func (s *State) Turn(degrees float64) {
	if math.Abs(degrees) <= worldSize {
		s.body.Heading = detmath.Wrap(s.body.Heading + degrees)
		s.body.Velocity = axisAngle(Vec{Y: 1}, degrees).normalized().Rotate(s.body.Velocity)
	}
}

func (b *body) unperch() {
	if b.Mode == Perched {
		b.Mode = Flying
	}
}

// version1 lists the fields as version 1 stores them, after its number. Never change it.
func (b *body) version1() []any {
	left, right := &b.Arms[0], &b.Arms[1]
	return []any{
		&b.Position, &b.Velocity, &b.Heading, &b.Yaw, &b.Tilt, &b.Spin,
		&left.Position, &left.Rotation, &left.Slack, &left.Drop, &left.Tracked,
		&right.Position, &right.Rotation, &right.Slack, &right.Drop, &right.Tracked,
		&b.Stunned, &b.Mode,
	}
}

const version1Size = 272

// MarshalBinary returns the state in a versioned form that is the same on every platform.
func (s State) MarshalBinary() ([]byte, error) {
	data := []byte{1}
	for _, field := range s.body.version1() {
		data, _ = binary.Append(data, binary.LittleEndian, field) // every field has a fixed size
	}
	return data, nil
}

// MarshalText returns the binary form as text, so that JSON and the like keep a state whole.
func (s State) MarshalText() ([]byte, error) { return words.Binary(s) }

// UnmarshalText reads what [State.MarshalText] wrote.
func (s *State) UnmarshalText(text []byte) error { return words.FromBinary(s, text) }

// UnmarshalBinary reads what MarshalBinary wrote. On an error, s is unchanged.
func (s *State) UnmarshalBinary(data []byte) error {
	switch {
	case len(data) > 0 && data[0] != 1:
		return fmt.Errorf("flight state: version %d is unknown; this library reads 1", data[0])
	case len(data) != version1Size:
		return fmt.Errorf("flight state: %d bytes, want %d", len(data), version1Size)
	}
	var b body
	rest := data[1:]
	for _, field := range b.version1() {
		size, _ := binary.Decode(rest, binary.LittleEndian, field) // the length is checked above
		rest = rest[size:]
	}
	if !b.valid() {
		return errors.New("flight state: it holds a value that no step can give")
	}
	s.body = b
	return nil
}

func (b *body) valid() bool {
	for _, a := range b.Arms {
		if !a.Position.within(maxHandDistance) || !(a.Rotation.dot(a.Rotation) < 2) || !V(a.Slack, a.Drop, 0).within(worldSize) {
			return false
		}
	}
	return b.Mode <= Tumbling && b.Position.within(1000*worldSize) && b.Velocity.within(2*topSpeed) &&
		V(b.Heading, b.Yaw, 0).within(360) && b.Tilt.dot(b.Tilt) < 2 && b.Spin.within(worldSize)
}
