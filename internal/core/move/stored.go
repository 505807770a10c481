package move

import "encoding/binary"

// Version1Size is the length of a state in version 1 of the binary form.
const Version1Size = 199

// version1 lists the fields of that form, in its order. Never change it: a new field needs a new version.
func (s *State) version1() []any {
	t := &s.Timers
	return []any{
		&s.Pos.X, &s.Pos.Y, &s.Vel.X, &s.Vel.Y, &s.Half, &s.Height, &s.Grade, &s.Sink,
		&s.Gait, &s.Launch, &s.Kept, &s.FastFall, &s.Fatigue, &s.Lift.X, &s.Lift.Y,
		&t[jumpBuffer], &t[airJumpBuffer], &t[airJumpDelay], &t[dashBuffer], &t[dashCooldown], &t[dashRefill],
		&t[wallLock], &t[keptSpeed], &t[burst], &t[runMemory], &t[liftMemory], &t[stun],
		&s.Rate, &s.AirTicks, &s.FallTicks, &s.JumpAge, &s.ModeAge, &s.SlideTicks, &s.Hold,
		&s.Held, &s.Mode, &s.Rise, &s.Tier, &s.AirJumps, &s.Dashes, &s.Heading, &s.Side, &s.DashX, &s.DashY,
		&s.FacingLeft, &s.Placed, &s.Grounded, &s.Coyote, &s.Queued, &s.Crushed,
		&s.Crouched, &s.Skidding, &s.Pushing, &s.Moving, &s.Floating, &s.Fast, &s.Memory,
	}
}

// AppendVersion1 appends s to data.
func (s *State) AppendVersion1(data []byte) []byte {
	for _, field := range s.version1() {
		data, _ = binary.Append(data, binary.LittleEndian, field) // each has a fixed size
	}
	return data
}

// ReadVersion1 reads what AppendVersion1 wrote, which must be whole.
func ReadVersion1(data []byte) (s State) {
	for _, field := range s.version1() {
		size, _ := binary.Decode(data, binary.LittleEndian, field)
		data = data[size:]
	}
	return s
}
