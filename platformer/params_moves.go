package platformer

import (
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// AirJump is the jump made in the air. Jump.AirJumps says how many there are.
type AirJump struct {
	Speed  float64 `unit:"speed" range:"0,2000" help:"Launch speed; 0 for that of the standing jump."`
	Hold   float64 `unit:"s" range:"0,10" help:"As jump.max_hold; 0 for the same."`
	Delay  float64 `unit:"s" range:"0,10" help:"Time from the press to the launch."`
	Buffer float64 `unit:"s" range:"0,10" help:"A press this long before it can air jump, as in a dash, still counts."`
}

// Dash is a burst along a straight line, without gravity.
type Dash struct {
	Enabled      bool    `help:"The dash button dashes."`
	Ways         int     `unit:"count" range:"2,8" help:"2 for left and right, or 8."`
	Speed        float64 `unit:"speed" range:"0,2000" help:"Speed during the dash."`
	Time         float64 `unit:"s" range:"0,10" help:"How long it moves."`
	Windup       float64 `unit:"s" range:"0,10" help:"It stands still for this long first. The direction is read at the end."`
	ExitSpeed    float64 `unit:"speed" range:"0,2000" help:"Speed on the tick after. A downward dash keeps its speed."`
	ExitUp       float64 `unit:"times" range:"0,1" help:"Multiplies the upward part of that speed."`
	ExitGravity  bool    `help:"Gravity acts on that tick already."`
	KeepSpeed    bool    `help:"A dash never slows a body that is going faster the same way."`
	Float        bool    `help:"After a dash it hangs at the apex as if jump were held, until it lands."`
	Charges      int     `unit:"count" range:"1,100" help:"Dashes that it can make before touching the ground."`
	Cooldown     float64 `unit:"s" range:"0,10" help:"The least time from one dash's start to the next."`
	Refill       float64 `unit:"s" range:"0,10" help:"The ground gives charges back only this long after a dash's start."`
	Buffer       float64 `unit:"s" range:"0,10" help:"A press this long before it can dash still counts."`
	Corner       float64 `unit:"length" range:"0,16" help:"A dash is nudged this far to miss a corner."`
	FloorSnap    float64 `unit:"length" range:"0,16" help:"A level dash this near the floor is put on it."`
	SlideBoost   float64 `unit:"times" range:"0,10" help:"A diagonal dash into the floor turns level, crouches, and multiplies its speed by this."`
	JumpSpeed    float64 `unit:"speed" range:"0,2000" help:"Sideways speed of a jump out of a level dash; 0 for no such jump."`
	LowSpeed     float64 `unit:"speed" range:"0,2000" help:"The same out of a crouched dash; 0 for no difference."`
	LowLaunch    float64 `unit:"speed" range:"0,2000" help:"Launch speed of that low jump."`
	BounceSpeed  float64 `unit:"speed" range:"0,2000" help:"Sideways speed of a wall jump out of an upward dash; 0 for no such jump."`
	BounceLaunch float64 `unit:"speed" range:"0,2000" help:"Launch speed of that wall jump."`
	BounceHold   float64 `unit:"s" range:"0,10" help:"As jump.max_hold, for that wall jump."`
}

// Wall is sliding down walls and jumping off them.
type Wall struct {
	Slide       bool    `help:"It slides slowly down a wall that it pushes against."`
	SlideSpeed  float64 `unit:"speed" range:"0,2000" help:"The fall limit on a wall."`
	SlideTime   float64 `unit:"s" range:"0,60" help:"Over this much sliding, that limit grows to the usual one; 0 for never."`
	Cling       float64 `unit:"s" range:"0,10" help:"It stays on the wall without pushing, until it has pushed away for this long; 0 for no cling."`
	Jump        bool    `help:"It can jump off walls."`
	Reach       float64 `unit:"length" range:"0,16" help:"How far away a wall can be for a wall jump or a climb."`
	JumpAway    float64 `unit:"speed" range:"0,2000" help:"Sideways speed of a wall jump."`
	JumpSpeed   float64 `unit:"speed" range:"0,2000" help:"Launch speed of a wall jump; 0 for that of the standing jump."`
	Lock        float64 `unit:"s" range:"0,10" help:"It is steered away from the wall for this long. Long enough, and one wall cannot be climbed."`
	MinLock     float64 `unit:"s" range:"0,10" help:"After this long, pushing back ends the lock; 0 for never."`
	Decay       float64 `unit:"accel" range:"0,100000" help:"Speed lost during the lock; 0 leaves that to air control."`
	FreeNeutral bool    `help:"A wall jump with no direction held has no lock."`
	Refill      bool    `help:"A wall jump gives back air jumps and dashes."`
	KeepSpeed   float64 `unit:"s" range:"0,10" help:"Speed lost to a wall is given back if the wall is cleared within this time."`
}

// Climb is holding on to walls with the grab button. The ground restores stamina.
type Climb struct {
	Enabled   bool    `help:"Grab holds on to the wall ahead; up and down climb."`
	UpSpeed   float64 `unit:"speed" range:"0,2000" help:"Speed going up."`
	DownSpeed float64 `unit:"speed" range:"0,2000" help:"Speed going down."`
	Stamina   float64 `unit:"points" range:"0,100000" help:"It lets go when this is spent; 0 for no limit."`
	UpCost    float64 `unit:"points/s" range:"0,100000" help:"Stamina spent going up."`
	HoldCost  float64 `unit:"points/s" range:"0,100000" help:"Stamina spent holding still."`
	JumpCost  float64 `unit:"points" range:"0,100000" help:"Stamina spent on a jump straight up the wall."`
}

// Ledge is hanging from edges.
type Ledge struct {
	Enabled bool    `help:"It catches an edge that it falls past while pushing toward it. Up climbs on, jump jumps, down lets go."`
	Speed   float64 `unit:"speed" range:"0.01,2000" help:"Speed of climbing on."`
}

// Crouch is ducking. A character does not stand up under a ceiling.
type Crouch struct {
	Enabled  bool    `help:"Down crouches on the ground."`
	Height   float64 `unit:"length" range:"0.005,64" help:"Height of the box when crouched, at most body.height."`
	Speed    float64 `unit:"speed" range:"0,2000" help:"Crawling speed; 0 for none."`
	Friction float64 `unit:"accel" range:"0.01,100000" help:"How quickly it slows, or speeds up, to that."`
}

// Glide is falling slowly.
type Glide struct {
	Enabled bool    `help:"Holding jump slows a fall."`
	Speed   float64 `unit:"speed" range:"0,2000" help:"The fall limit while gliding."`
}

// Ladder is climbing ladders.
type Ladder struct {
	Enabled   bool    `help:"Up takes hold of a ladder, and so does down from its top; jump lets go."`
	Speed     float64 `unit:"speed" range:"0.01,2000" help:"Speed up and down."`
	SideSpeed float64 `unit:"speed" range:"0,2000" help:"Speed sideways."`
}

// Swim is moving in water.
type Swim struct {
	Enabled bool    `help:"It swims while its middle is in water, and can jump out at the surface."`
	Speed   float64 `unit:"speed" range:"0.01,2000" help:"Top speed in any held direction."`
	Time    float64 `unit:"s" range:"0,60" help:"Time to reach that speed, or to stop."`
	Sink    float64 `unit:"speed" range:"-2000,2000" help:"Speed of sinking with nothing held; negative floats."`
	Stroke  float64 `unit:"speed" range:"0,2000" help:"Upward speed from a press of jump under water."`
}

// Platform is the speed that a character takes along from a moving platform or wall.
type Platform struct {
	Keep    float64 `unit:"share" range:"0,1" help:"The share of a platform's speed kept on leaving it. Downward speed never is."`
	MaxSide float64 `unit:"speed" range:"0,2000" help:"The most that is kept sideways."`
	MaxUp   float64 `unit:"speed" range:"0,2000" help:"The most that is kept upward."`
	Memory  float64 `unit:"s" range:"0,10" help:"The speed still counts for this long after the platform stops."`
}

// Spring throws the character. Set it in a surface; set outside one, the whole world is a trampoline.
type Spring struct {
	Height float64 `unit:"length" range:"0,1000" help:"How high it is thrown; 0 for no throw."`
	Side   float64 `unit:"speed" range:"-2000,2000" help:"Sideways speed of the throw; 0 keeps its own."`
	Lock   float64 `unit:"s" range:"0,10" help:"Time without control after the throw."`
}

// Drift is motion added to the character's own. Set it in a surface, for a belt or a wind.
type Drift struct {
	X float64 `unit:"speed" range:"-2000,2000" help:"To the right."`
	Y float64 `unit:"speed" range:"-2000,2000" help:"Downward, in the air only."`
}

// withMoves gives p the default values of the moves.
func withMoves(p Params) Params {
	p.Dash = Dash{
		Ways: 2, Speed: 360, Time: 0.15, ExitSpeed: 144, ExitUp: 0.75, Charges: 1,
		Cooldown: 0.35, Refill: 0.1, Buffer: 0.1, Corner: 4, SlideBoost: 1,
	}
	p.Wall = Wall{SlideSpeed: 64, Reach: 3, JumpAway: 160, Lock: 0.15}
	p.Climb = Climb{UpSpeed: 64, DownSpeed: 112, Stamina: 100, UpCost: 40, HoldCost: 10, JumpCost: 25}
	p.Ledge = Ledge{Speed: 96}
	p.Crouch = Crouch{Height: 8, Speed: 48, Friction: 900}
	p.Glide = Glide{Speed: 48}
	p.Ladder = Ladder{Enabled: true, Speed: 80, SideSpeed: 56}
	p.Swim = Swim{Enabled: true, Speed: 80, Time: 0.25, Sink: 24, Stroke: 120}
	p.Platform = Platform{MaxSide: 480, MaxUp: 240, Memory: 0.1}
	return p
}

func (p *Params) compileMoves(tu *move.Tuning) {
	a, d, w, c := &p.AirJump, &p.Dash, &p.Wall, &p.Climb
	tu.AirJump = move.AirJump{
		Count: uint8(p.Jump.AirJumps), Launch: p.speed(a.Speed), Delay: p.ticks(a.Delay), Hold: p.ticks(a.Hold), Buffer: p.ticks(a.Buffer),
	}
	corner := fix.From(d.Corner)
	tu.Dash = move.Dash{
		Enabled: d.Enabled, EightWays: d.Ways == 8, Charges: uint8(d.Charges),
		Speed: p.speed(d.Speed), ExitSpeed: p.speed(d.ExitSpeed), ExitUp: fix.From(d.ExitUp),
		Still: p.ticks(d.Windup), Ticks: max(p.ticks(d.Time), 1),
		ExitGravity: d.ExitGravity, KeepSpeed: d.KeepSpeed, Float: d.Float,
		Cooldown: p.ticks(d.Cooldown), Refill: p.ticks(d.Refill), Buffer: p.ticks(d.Buffer),
		Rules: tu.Rules, FloorSnap: fix.From(d.FloorSnap), SlideBoost: fix.From(d.SlideBoost),
		JumpSpeed: p.speed(d.JumpSpeed), LowSpeed: p.speed(d.LowSpeed), LowLaunch: p.speed(d.LowLaunch),
		BounceSpeed: p.speed(d.BounceSpeed), BounceLaunch: p.speed(d.BounceLaunch), BounceHold: p.ticks(d.BounceHold),
	}
	tu.Dash.Rules.DodgeUp, tu.Dash.Rules.DodgeDown, tu.Dash.Rules.DodgeSide = corner, corner, corner
	tu.Wall = move.Wall{
		Slide: w.Slide, SlideSpeed: p.speed(w.SlideSpeed), SlideTicks: p.ticks(w.SlideTime), Cling: p.ticks(w.Cling),
		Jump: w.Jump, Reach: fix.From(w.Reach), Away: p.speed(w.JumpAway), Launch: p.speed(w.JumpSpeed),
		Lock: p.ticks(w.Lock), MinLock: p.ticks(w.MinLock), Decay: p.accel(w.Decay),
		FreeNeutral: w.FreeNeutral, Refill: w.Refill, KeepTicks: p.ticks(w.KeepSpeed),
	}
	tu.Climb = move.Climb{
		Enabled: c.Enabled, Up: p.speed(c.UpSpeed), Down: p.speed(c.DownSpeed),
		Stamina: fix.From(c.Stamina), UpCost: p.speed(c.UpCost), HoldCost: p.speed(c.HoldCost), JumpCost: fix.From(c.JumpCost),
	}
	tu.Ledge = move.Ledge{Enabled: p.Ledge.Enabled, Speed: p.speed(p.Ledge.Speed)}
	tu.Crouch = move.Crouch{
		Enabled: p.Crouch.Enabled, Height: min(fix.From(p.Crouch.Height), tu.Height),
		Speed: p.speed(p.Crouch.Speed), Friction: p.accel(p.Crouch.Friction),
	}
	tu.Glide = move.Glide{Enabled: p.Glide.Enabled, Speed: p.speed(p.Glide.Speed)}
	tu.Ladder = move.Ladder{Enabled: p.Ladder.Enabled, Speed: p.speed(p.Ladder.Speed), Side: p.speed(p.Ladder.SideSpeed)}
	tu.Swim = move.Swim{
		Enabled: p.Swim.Enabled, Speed: p.speed(p.Swim.Speed), Rate: move.MaxSpeed, Sink: p.speed(p.Swim.Sink), Stroke: p.speed(p.Swim.Stroke),
	}
	if p.Swim.Time > 0 {
		tu.Swim.Rate = p.accel(p.Swim.Speed / p.Swim.Time)
	}
	tu.Platform = move.Platform{
		Keep: fix.From(p.Platform.Keep), MaxSide: p.speed(p.Platform.MaxSide), MaxUp: p.speed(p.Platform.MaxUp), Memory: p.ticks(p.Platform.Memory),
	}
	tu.Spring = move.Spring{Launch: move.ThrowSpeed(p.Spring.Height, tu.Jump.Arcs[0].Rise), Side: p.speed(p.Spring.Side), Lock: p.ticks(p.Spring.Lock)}
}
