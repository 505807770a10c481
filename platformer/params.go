package platformer

// Params is a character's feel. Start from [Default] or [Preset], change what
// you like, and give it to [New].
//
// Lengths are in the units of the level, speeds in units a second and times in
// seconds, which are rounded to whole ticks where they count ticks.
//
// The field tags are the one table of parameters, from which validation, scaling,
// preset files, [Params.Set] and the reference in the docs all work. A key is
// its field's path in snake case, such as jump.apex_time. In a range, lengths
// are in tiles.
type Params struct {
	TickRate int     `unit:"ticks/s" range:"10,1000" help:"Steps in a second. The feel keeps its shape at any rate."`
	Tile     float64 `unit:"units" range:"0.01,10000" help:"The size of a tile in the units of this preset, by which it is scaled to a level."`

	Body     Body
	Run      Run
	Walk     Walk
	Air      Air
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
	Drift    Drift
	Quirks   Quirks

	// Surfaces replaces parameters while the character stands on something with
	// that tag, or is inside a sensor, ladder or water that has it. The inner map
	// goes from a key to a value, as for [Params.Set]. There can be 16 surfaces.
	// A floor's values end as the feet leave it: it can set how high a jump goes, but not its gravity.
	Surfaces map[string]map[string]any
}

// Body is the character's box, and how it gets over the ground.
type Body struct {
	Width       float64 `unit:"length" range:"0.01,64" help:"Width of the box. It fits a gap of exactly this width."`
	Height      float64 `unit:"length" range:"0.01,64" help:"Height of the box."`
	MaxSlope    float64 `unit:"degrees" range:"0,89" help:"The steepest slope that is a floor. Steeper ones are walls, and it slides down them."`
	Step        float64 `unit:"length" range:"0,16" help:"The highest ledge that it walks up, for stairs."`
	AirStep     float64 `unit:"length" range:"0,16" help:"The highest ledge that it is lifted onto when a jump falls just short."`
	Snap        float64 `unit:"length" range:"0,16" help:"The deepest drop that it walks down without leaving the ground. Slopes are always followed."`
	DropThrough bool    `help:"Down and jump drop through a one-way platform."`
	Ignore      int     `unit:"bits" range:"0,4294967295" help:"Layers that it passes through: bit n stands for layer n."`
	Squeeze     float64 `unit:"length" range:"0,16" help:"How far it is nudged aside when a moving solid would crush it."`
	Guide       float64 `unit:"length" range:"0,16" help:"How far it is shifted to enter a slot or a hole that is no more than this larger than itself; 0 for no help. It drops into a hole only while no direction is held."`
}

// Ramp is a change of speed: how long it takes between rest and top speed, and its shape.
type Ramp struct {
	Time  float64 `unit:"s" range:"0,60" help:"How long it takes; 0 is instant."`
	Curve Curve   `help:"Its shape."`
}

// Run is moving sideways on the ground.
type Run struct {
	Speed     float64 `unit:"speed" range:"0.01,2000" help:"Top speed."`
	Accel     Ramp    `help:"Speeding up from rest to top speed."`
	Decel     Ramp    `help:"Slowing to rest once the direction is let go."`
	Turn      Ramp    `help:"Skidding to rest while the other direction is held."`
	Overspeed float64 `unit:"s" range:"0,60" help:"Time to shed one top speed's worth of extra speed while holding on; longer keeps a boost alive."`
	SkidEnd   float64 `unit:"share" range:"0,1" help:"A skid ends at once below this share of top speed."`
	SkidBoost float64 `unit:"share" range:"0,1" help:"The share of top speed at which it comes out of a skid."`
	Burst     float64 `unit:"times" range:"0,10" help:"Speed just after a turn, in top speeds; 0 for no burst."`
	BurstTime float64 `unit:"s" range:"0,10" help:"How long that burst lasts."`
	LedgeStop bool    `help:"It stops at an edge instead of sliding off, once the direction is let go."`
}

// Walk is the slower gait, used while run is not held.
type Walk struct {
	Speed  float64 `unit:"speed" range:"0,2000" help:"Top speed while run is not held; 0 makes it always run."`
	Ramp   Ramp    `help:"Top speed growing from walk to run. It changes only on the ground."`
	Unwind float64 `unit:"s" range:"0,60" help:"Time for top speed to sink back from run to walk."`
}

// AirControl says how a character is steered in the air.
type AirControl string

// The sorts of air control.
const (
	AirOwn    AirControl = "own"    // by the ramps of [Air]
	AirGround AirControl = "ground" // by the ramps of [Run]
	AirOff    AirControl = "off"    // not at all
)

// Air is moving sideways in the air.
type Air struct {
	Control   AirControl `choices:"own,ground,off" help:"Steering in the air: by the ramps below, as on the ground, or none."`
	Accel     Ramp       `help:"Speeding up in the air."`
	Decel     Ramp       `help:"Slowing in the air once the direction is let go."`
	Turn      Ramp       `help:"Slowing in the air while the other direction is held."`
	Overspeed float64    `unit:"s" range:"0,60" help:"As run.overspeed, in the air."`
	Coast     bool       `help:"Letting go in the air does not slow it."`
	Delay     float64    `unit:"s" range:"0,10" help:"Ground control is kept for this long after leaving the ground."`
}

// Momentum is another model of running, that of 8-bit games: flat rates picked
// by gait and speed, and no turning round in the air. Of Run, Walk and Air it
// uses only the two speeds and LedgeStop.
type Momentum struct {
	Enabled     bool    `help:"Run by flat rates instead of the ramps of run, walk and air."`
	WalkRate    float64 `unit:"accel" range:"0,100000" help:"Speeding up and slowing down when not running."`
	RunRate     float64 `unit:"accel" range:"0,100000" help:"Speeding up when running."`
	BrakeRate   float64 `unit:"accel" range:"0,100000" help:"Replaces the walk rate after a fast run."`
	Turn        float64 `unit:"times" range:"1,10" help:"Multiplies the rate while it faces away from its motion: the skid."`
	SkidStop    float64 `unit:"speed" range:"0,2000" help:"A skid ends at once below this speed."`
	Memory      float64 `unit:"s" range:"0,10" help:"It goes on running for this long after run is let go."`
	AirRunSpeed float64 `unit:"speed" range:"0,2000" help:"From this speed it counts as running in the air, whatever is held."`
	FastSpeed   float64 `unit:"speed" range:"0,2000" help:"Reaching this on the ground brings in the brake rate, until it next pushes on at a lower speed."`
	BrakeSpeed  float64 `unit:"speed" range:"0,2000" help:"From this speed the brake rate applies in any case."`
}

// Arc is the shape of a jump: by height and time, or, with Height 0, by speed and gravity.
type Arc struct {
	Height      float64 `unit:"length" range:"0,1000" help:"How high the feet rise with jump held; 0 uses speed and gravity instead."`
	ApexTime    float64 `unit:"s" range:"0,10" help:"Time to the top of that jump. Shorter is snappier, longer is floatier."`
	Speed       float64 `unit:"speed" range:"0,2000" help:"Launch speed, if height is 0."`
	Gravity     float64 `unit:"accel" range:"0,100000" help:"Gravity while rising with jump held, if height is 0."`
	FallGravity float64 `unit:"times" range:"0.01,20" help:"Multiplies gravity when falling, and when rising with jump let go."`
}

// Tier is the jump that replaces the standing one from some sideways speed on.
type Tier struct {
	From float64 `unit:"speed" range:"0,2000" help:"The least sideways speed for this jump; 0 turns it off."`
	Arc
}

// Jump is jumping.
type Jump struct {
	Arc
	MinHold        float64 `unit:"s" range:"0,10" help:"A tap counts as held for this long, which sets the lowest jump."`
	MaxHold        float64 `unit:"s" range:"0,10" help:"Holding jump keeps up the launch speed for this long; 0 leaves it all to gravity."`
	Fade           float64 `unit:"share" range:"0,1" help:"The share of the launch speed that has faded by the end of the hold."`
	FadeDelay      float64 `unit:"s" range:"0,10" help:"How far into the hold the fading starts."`
	FadeCurve      Curve   `help:"The shape of the fading."`
	Cut            float64 `unit:"share" range:"0,1" help:"The share of upward speed lost on letting go; 1 stops the rise dead."`
	CutSpeed       float64 `unit:"speed" range:"0,2000" help:"The cut never leaves less upward speed than this."`
	HangSpeed      float64 `unit:"speed" range:"0,2000" help:"Below this vertical speed, with jump held, it hangs at the apex."`
	HangGravity    float64 `unit:"times" range:"0.01,1" help:"Multiplies gravity during that hang."`
	Boost          float64 `unit:"speed" range:"0,2000" help:"Sideways speed added at launch, in the held direction."`
	Coyote         float64 `unit:"s" range:"0,10" help:"Time after walking off an edge in which it can still jump."`
	Buffer         float64 `unit:"s" range:"0,10" help:"A press this long before it can jump still counts."`
	BufferDistance float64 `unit:"length" range:"0,100" help:"A press while falling this near the ground still counts."`
	BufferHeld     bool    `help:"An early press of jump or dash counts only while the button stays down."`
	Corner         float64 `unit:"length" range:"0,16" help:"It is nudged this far sideways to miss a corner with its head."`
	HeadGrace      float64 `unit:"s" range:"0,10" help:"A ceiling met this early in a jump does not end the hold."`
	Rebound        float64 `unit:"speed" range:"0,2000" help:"Downward speed after a head bump."`
	AirJumps       int     `unit:"count" range:"0,100" help:"Jumps that it can make before landing again; see air_jump."`
	Tier1          Tier    `help:"A faster run's jump."`
	Tier2          Tier    `help:"A still faster run's jump."`
	Tier3          Tier    `help:"The fastest run's jump."`
}

// Fall is falling.
type Fall struct {
	Limit       float64 `unit:"speed" range:"0.01,2000" help:"The fastest that gravity makes it fall."`
	Abrupt      bool    `help:"Speed beyond a limit (this one, a glide's or a wall slide's) is lost at once, not at the rate of gravity."`
	FastLimit   float64 `unit:"speed" range:"0,2000" help:"The limit while down is held; 0 for no fast fall."`
	FastRate    float64 `unit:"accel" range:"0,100000" help:"How quickly the limit moves to that and back; 0 is at once."`
	FastGravity float64 `unit:"times" range:"1,20" help:"Multiplies gravity when falling with down held."`
	HardTime    float64 `unit:"s" range:"0,60" help:"A fall longer than this ends in a hard landing; 0 for never."`
	HardStun    float64 `unit:"s" range:"0,10" help:"Time without control after a hard landing."`
}

// Quirks are the oddities of particular hardware and engines. All are off unless a preset needs them.
type Quirks struct {
	SpeedStep       float64 `unit:"speed" range:"0,100" help:"Sideways speed is rounded down to a multiple of this before it moves the body, so left and right differ."`
	FallStep        float64 `unit:"speed" range:"0,100" help:"The fall limit only catches speeds in the upper half of a step of this size."`
	FirstGravity    float64 `unit:"accel" range:"0,100000" help:"Walking off an edge uses the last jump's fall gravity, and this before any jump."`
	GroundTolerance float64 `unit:"length" range:"0,0.5" help:"A fall that ends this near the floor is grounded, with its speed and its reported height intact for a tick."`
	LateGravity     bool    `help:"Gravity is added after the move, not before."`
	AirLaunch       bool    `help:"The tick of a launch is steered by the rules of the air."`
	NoHeading       bool    `help:"With momentum, the first tick of motion counts as a turn."`
}
