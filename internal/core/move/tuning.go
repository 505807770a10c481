package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Tuning is package platformer's Params, compiled: lengths in level units,
// speeds in units a tick, times in ticks. Params documents each field.
type Tuning struct {
	Rate         uint16
	Half, Height fix.Num
	Rules        collide.Rules
	Squeeze      fix.Num
	Guide        fix.Num
	Ignore       uint32
	DropThrough  bool

	index
	ShapedFall bool // a move is on that changes a fall

	Run      Run
	Momentum Momentum
	Jump     Jump
	Fall     Fall
	AirJump  AirJump
	Dash     Dash
	Wall     Wall
	Climb    Climb
	Ledge    Ledge
	Crouch   Crouch
	Glide    Glide
	Ladder   Ladder
	Swim     Swim
	Platform Platform
	Spring   Spring
	Drift    fix.Vec
	Quirks   Quirks

	// Tags names the surfaces. Variants[zone][surface] is the tuning while those
	// are touched, each counted from 1 in Tags, with 0 for none.
	Tags     []string
	TagSet   collide.TagSet
	Variants [][]*Tuning
}

// Control is how a body is steered sideways, on the ground or in the air.
type Control struct {
	Accel, Decel, Turn Ramp
	Overspeed          Ramp
	// Gains is what a tick of Decel and of Accel changes, if that is always the same; else 0.
	Gains [2]fix.Num
}

// Run is running, walking and air control.
type Run struct {
	Speed, Walk        fix.Num
	GaitUp             Ramp
	GaitDown           fix.Num // share a tick
	Ground, Air        Control
	AirOff, Coast      bool
	AirDelay           uint16
	SkidEnd, SkidBoost fix.Num // shares of top speed
	Burst              fix.Num // times top speed
	BurstTicks         uint16
	LedgeStop          bool
}

// Momentum is the other model of running.
type Momentum struct {
	Enabled                                 bool
	WalkRate, RunRate, BrakeRate, Turn      fix.Num
	SkidStop, AirRun, FastSpeed, BrakeSpeed fix.Num
	Memory                                  uint16
}

// Arc is the jump from one range of speeds.
type Arc struct{ From, Launch, Rise, Fall fix.Num }

// Jump is jumping.
type Jump struct {
	Arcs                      [4]Arc
	ArcCount                  uint8
	MinHold, MaxHold          uint16
	Fade, FadeDelay           fix.Num // shares: of the launch speed, and of the hold
	FadeCurve                 *Curve
	Cut, CutSpeed             fix.Num
	HangSpeed, HangGravity    fix.Num
	Boost, Rebound            fix.Num
	Coyote, Buffer, HeadGrace uint16
	BufferDistance            fix.Num
	BufferHeld                bool
}

// Fall is falling.
type Fall struct {
	Limit                            fix.Num
	Abrupt                           bool
	FastExtra, FastRate, FastGravity fix.Num
	HardTicks, HardStun              uint16
}

// AirJump is jumping again in the air.
type AirJump struct {
	Count               uint8
	Launch              fix.Num // 0 for the jump's own
	Delay, Hold, Buffer uint16
}

// Dash is dashing.
type Dash struct {
	Enabled, EightWays             bool
	Speed, ExitSpeed, ExitUp       fix.Num
	Still, Ticks                   uint16
	ExitGravity, KeepSpeed, Float  bool
	Charges                        uint8
	Cooldown, Refill, Buffer       uint16
	Rules                          collide.Rules
	FloorSnap, SlideBoost          fix.Num
	JumpSpeed, LowSpeed, LowLaunch fix.Num
	BounceSpeed, BounceLaunch      fix.Num
	BounceHold                     uint16
}

// Wall is sliding down walls and jumping off them.
type Wall struct {
	Slide, Jump                bool
	SlideSpeed                 fix.Num
	SlideTicks, Cling          uint16
	Reach, Away, Launch, Decay fix.Num
	Lock, MinLock              uint16
	FreeNeutral, Refill        bool
	KeepTicks                  uint16
}

// Climb is climbing walls.
type Climb struct {
	Enabled                             bool
	Up, Down                            fix.Num
	Stamina, UpCost, HoldCost, JumpCost fix.Num
}

// Ledge is hanging from ledges.
type Ledge struct {
	Enabled bool
	Speed   fix.Num
}

// Crouch is crouching.
type Crouch struct {
	Enabled                 bool
	Height, Speed, Friction fix.Num
}

// Glide is gliding.
type Glide struct {
	Enabled bool
	Speed   fix.Num
}

// Ladder is climbing ladders.
type Ladder struct {
	Enabled     bool
	Speed, Side fix.Num
}

// Swim is swimming.
type Swim struct {
	Enabled                   bool
	Speed, Rate, Sink, Stroke fix.Num
}

// Platform is the speed kept from moving platforms.
type Platform struct {
	Keep, MaxSide, MaxUp fix.Num
	Memory               uint16
}

// Spring is the throw of a spring.
type Spring struct {
	Launch, Side fix.Num
	Lock         uint16
}

// Quirks are the oddities of particular hardware.
type Quirks struct {
	SpeedStep, FallStep, FirstGravity, GroundTolerance fix.Num
	LateGravity, AirLaunch, NoHeading                  bool
}
