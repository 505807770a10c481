package move

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// Rise is why a body is going up, which picks its gravity.
type Rise uint8

// The sorts of rise.
const (
	NoRise Rise = iota
	Held        // a jump that letting go will shorten
	Thrown      // by a spring or the game
)

// State is all that a character remembers. Lengths are in level units and
// speeds in units a tick.
type State struct {
	Pos, Vel     fix.Vec // Pos is the feet
	Half, Height fix.Num // of the body: half its width, and its height
	Grade        fix.Num // of the floor
	Sink         fix.Num // how far below the floor the ground tolerance reports the feet
	Gait         fix.Num // from 0 walking to 1 running
	Launch       fix.Num // the speed that a held jump keeps up
	Kept         fix.Num // sideways speed to get back: lost to a wall, or of a dash
	FastFall     fix.Num // added to the fall limit
	Fatigue      fix.Num // stamina spent
	Lift         fix.Vec // the motion of the platform last ridden

	Timers Timers
	Rate   uint16 // ticks a second; 0 until the first step or Spawn
	// These count ticks up, and stop at their highest value.
	AirTicks, FallTicks, JumpAge, ModeAge, SlideTicks uint16
	Hold                                              uint16 // ticks for which this jump can be held

	Held         Input // on the last tick
	Mode         Mode
	Rise         Rise
	Tier         uint8 // of the last jump, plus 1; 0 before any
	AirJumps     uint8 // spent
	Dashes       uint8 // spent
	Heading      int8  // the way of the last motion, for the momentum model
	Side         int8  // where the wall is that is held, or was jumped from
	DashX, DashY int8

	FacingLeft bool
	Placed     bool // false until a step has looked for the floor under a new position
	Grounded   bool
	Coyote     bool // it left the ground without jumping
	Queued     bool // a jump was pressed just above the floor
	Crushed    bool
	Crouched   bool
	Skidding   bool
	Pushing    bool // against a wall
	Moving     bool // sideways, by itself
	Floating   bool // jump counts as held until landing
	Fast       bool // the momentum model brakes at its harder rate

	Memory [4]int32 // for a game's own moves
}

// Box returns the body.
func (s *State) Box() fix.Box {
	return fix.Box{
		Min: fix.Vec{X: s.Pos.X - s.Half, Y: s.Pos.Y - s.Height},
		Max: fix.Vec{X: s.Pos.X + s.Half, Y: s.Pos.Y},
	}
}

func (s *State) setBox(b fix.Box) { s.Pos = fix.Vec{X: b.Max.X - s.Half, Y: b.Max.Y} }

// Facing returns -1 or 1.
func (s *State) Facing() int8 { return 1 - 2*flag(s.FacingLeft) }

func (s *State) face(way int8) {
	s.FacingLeft = 2*way+s.Facing() < 0
}

// Stunned reports whether the buttons are being ignored.
func (s *State) Stunned() bool { return s.Timers[stun] > 0 }

// Teleport puts the feet somewhere else, keeping the velocity.
func (s *State) Teleport(to fix.Vec) {
	s.Pos, s.Sink, s.Grade, s.Lift = to, 0, 0, fix.Vec{}
	s.Placed, s.Grounded, s.Coyote, s.Crushed, s.Mode = false, false, false, false, Free
}

// MaxSpeed bounds each part of a velocity.
const MaxSpeed = fix.One << 16

// SetVelocity replaces the velocity. A new vertical speed ends a held jump.
func (s *State) SetVelocity(v fix.Vec) {
	v = v.Clamp(MaxSpeed)
	if v.Y != s.Vel.Y {
		s.Rise, s.Hold = NoRise, 0
		if v.Y < 0 {
			s.Rise, s.Coyote = Thrown, false
		}
	}
	if v != s.Vel && s.Mode != Steered {
		s.Mode, s.Timers[wallLock], s.Timers[keptSpeed], s.Timers[burst] = Free, 0, 0, 0
	}
	s.Vel = v
}

// Stun takes control away for that many ticks.
func (s *State) Stun(ticks uint16) {
	s.Timers.start(stun, ticks)
	s.Timers[jumpBuffer], s.Timers[airJumpBuffer], s.Timers[airJumpDelay], s.Timers[dashBuffer] = 0, 0, 0, 0
	s.Mode, s.Queued, s.Skidding = Free, false, false
}

func count(ticks *uint16) { *ticks = min(*ticks, 1<<16-2) + 1 }

// retime keeps speeds and times as they are in seconds when the tick rate changes.
func (s *State) retime(rate uint16) {
	from, to := fix.Num(s.Rate), fix.Num(rate)
	s.Rate = rate
	if from == 0 {
		from = AssumedRate
	}
	for _, speed := range [...]*fix.Num{&s.Vel.X, &s.Vel.Y, &s.Launch, &s.Kept, &s.FastFall, &s.Lift.X, &s.Lift.Y} {
		*speed = fix.MulDiv(*speed, from, to).Clamp(MaxSpeed)
	}
	rescale := func(ticks *uint16) { *ticks = uint16(min(fix.MulDivRound(fix.Num(*ticks), to, from, 1), maxTimer)) }
	for _, ticks := range [...]*uint16{&s.AirTicks, &s.FallTicks, &s.JumpAge, &s.ModeAge, &s.SlideTicks, &s.Hold} {
		rescale(ticks)
	}
	for i := range s.Timers {
		rescale(&s.Timers[i])
	}
}

// AssumedRate is the tick rate of a State that has met no controller yet.
const AssumedRate = 60

// Plausible reports whether s could have come from a step, as far as that is needed to step it safely.
func (s *State) Plausible() bool {
	within := func(limit fix.Num, values ...fix.Num) bool {
		return !slices.ContainsFunc(values, func(v fix.Num) bool { return v.Clamp(limit) != v })
	}
	return within(2*fix.Max, s.Pos.X, s.Pos.Y, s.Half, s.Height, s.Grade, s.Fatigue) &&
		within(64*MaxSpeed, s.Vel.X, s.Vel.Y, s.Launch, s.Kept, s.FastFall, s.Lift.X, s.Lift.Y, s.Sink) &&
		within(1, fix.Num(s.Heading), fix.Num(s.Side), fix.Num(s.DashX), fix.Num(s.DashY)) &&
		within(fix.One, s.Gait) && slices.Max(s.Timers[:]) <= maxTimer && s.Mode < modeCount && s.Rise <= Thrown
}

// Sorts is how many results Sort has.
const Sorts = 16

// Sort returns a number that is the same for states whose next ticks are likely to go alike.
func (s *State) Sort(in Input) uint {
	return uint(uint8(flag(s.Grounded))) + 2*uint(uint8(flag(s.Pushing))) + uint(uint64(s.Vel.Y)>>63)*4 + uint(in&JumpButton)/2
}
