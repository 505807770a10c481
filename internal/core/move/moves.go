package move

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Set is a set of moves, a bit each.
type Set uint32

// The moves, in the order of Table.
const (
	RunMove Set = 1 << iota
	CoyoteMove
	AirJumpMove
	DashMove
	WallJumpMove
	WallSlideMove
	ClimbMove
	LedgeMove
	CrouchMove
	GlideMove
	LadderMove
	SwimMove
	DropMove
	SpringMove

	AllMoves = ^Set(0)
	// Timed are the moves that the solver and nav each know when to try. They try the buttons of any other whenever it is ready.
	Timed = SpringMove<<1 - 1
)

// Mode is the move that had charge of the last tick. Saved states hold these numbers: add at the end.
type Mode uint8

// The modes.
const (
	Free Mode = iota // running, jumping and falling
	Gliding
	WallSliding
	Climbing
	Hanging
	PullingUp
	Dashing
	OnLadder
	Swimming
	Steered // by a game's own move
	modeCount
)

var modes = [modeCount]modeInfo{
	Gliding:     {pose: "gliding", move: GlideMove, airOnly: true},
	WallSliding: {pose: "wall-sliding", move: WallSlideMove, airOnly: true},
	Climbing:    {pose: "climbing", move: ClimbMove, foothold: true, anchored: true},
	Hanging:     {pose: "hanging", move: LedgeMove, foothold: true, anchored: true},
	PullingUp:   {pose: "climbing", move: LedgeMove, anchored: true},
	Dashing:     {pose: "dashing", move: DashMove},
	OnLadder:    {pose: "on-ladder", move: LadderMove, foothold: true, anchored: true},
	Swimming:    {pose: "swimming", move: SwimMove, foothold: true},
	Steered:     {pose: "own-move"},
}

// takeOver offers the tick to each move that replaces running and jumping, in order of precedence.
// A call through Table would move the state to the heap.
func (t *tick) takeOver() bool {
	on, level := t.tu.on, t.scene.World.Kinds
	return on.Has(SpringMove) && t.spring() ||
		on.Has(DashMove) && t.dash() ||
		on.Has(LadderMove) && level.Has(collide.Ladder) && t.ladder() ||
		on.Has(SwimMove) && level.Has(collide.Water) && t.swim() ||
		on.Has(LedgeMove) && t.ledge() ||
		on.Has(ClimbMove) && t.climb()
}

// Table says what each move can do. It is never changed.
var Table = [...]Move{{
	Name: "run", Key: "run.speed", OffAs: "walk.speed", Link: "walk", Presses: []Input{RunButton},
	On:     func(tu *Tuning) bool { return tu.Run.Walk > 0 && tu.Run.Walk < tu.Run.Speed },
	Limits: noLimits,
}, {
	Name: "coyote time", Key: "jump.coyote", Off: 0, Link: "jump", Presses: []Input{JumpButton},
	On:     func(tu *Tuning) bool { return tu.Jump.Coyote > 0 },
	Ready:  func(tu *Tuning, s *State) bool { return !s.Grounded && s.Coyote && s.AirTicks < tu.Jump.Coyote },
	Limits: noLimits,
}, {
	Name: "air jump", Key: "jump.air_jumps", Off: 0, Link: "air-jump", Presses: []Input{JumpButton},
	Event: AirJumped, Launches: true,
	On:     func(tu *Tuning) bool { return tu.AirJump.Count > 0 },
	Ready:  func(tu *Tuning, s *State) bool { return s.AirJumps < tu.AirJump.Count },
	Limits: func(tu *Tuning) Limits { return Limits{Choices: min(int(tu.AirJump.Count), 3)} },
}, {
	Name: "dash", Key: "dash.enabled", Off: false, Link: "dash", Presses: []Input{DashButton, DashButton | Up, DashButton | Down},
	Event: Dashed, Launches: true, TakesOver: true,
	On:     func(tu *Tuning) bool { return tu.Dash.Enabled },
	Ready:  func(tu *Tuning, s *State) bool { return s.Dashes < tu.Dash.Charges },
	Limits: dashLimits,
}, {
	Name: "wall jump", Key: "wall.jump", Off: false, Link: "wall-jump", Presses: []Input{JumpButton},
	Event: WallJumped, Launches: true,
	On:     func(tu *Tuning) bool { return tu.Wall.Jump },
	Limits: func(tu *Tuning) Limits { return Limits{Side: tu.Wall.Away, Look: tu.Wall.Reach, Choices: 1} },
}, {
	Name: "wall slide", Key: "wall.slide", Off: false, Link: "drop", Presses: []Input{0},
	On:     func(tu *Tuning) bool { return tu.Wall.Slide },
	Ready:  airborne,
	Limits: noLimits,
}, {
	Name: "climb", Key: "climb.enabled", Off: false, Link: "wall-climb", Presses: []Input{Grab | Up, Grab | JumpButton},
	Launches: true, TakesOver: true,
	On: func(tu *Tuning) bool { return tu.Climb.Enabled },
	Limits: func(tu *Tuning) Limits {
		return Limits{Side: max(tu.Climb.Up, tu.Wall.Reach+2*collide.Seam), Up: tu.Climb.Up, Down: tu.Climb.Down, Look: tu.Wall.Reach, Choices: 1}
	},
}, {
	Name: "ledge grab", Key: "ledge.enabled", Off: false, Link: "wall-climb", Presses: []Input{Up},
	Launches: true, TakesOver: true, Unasked: true,
	On: func(tu *Tuning) bool { return tu.Ledge.Enabled },
	Limits: func(tu *Tuning) Limits {
		return Limits{Side: tu.Ledge.Speed, Up: tu.Ledge.Speed, Look: tu.Height / 4, Rise: tu.Height}
	},
}, {
	Name: "crouch", Key: "crouch.enabled", Off: false, Link: "walk", Presses: []Input{Down},
	On:     func(tu *Tuning) bool { return tu.Crouch.Enabled },
	Ready:  grounded,
	Limits: func(tu *Tuning) Limits { return Limits{Side: tu.Crouch.Speed} },
}, {
	Name: "glide", Key: "glide.enabled", Off: false, Link: "drop", Presses: []Input{JumpButton},
	Launches: true,
	On:       func(tu *Tuning) bool { return tu.Glide.Enabled },
	Ready:    airborne,
	Limits:   func(*Tuning) Limits { return Limits{Choices: 1} },
}, {
	Name: "ladder", Key: "ladder.enabled", Off: false, Link: "climb", Presses: []Input{Up, Down},
	Needs: collide.Ladders, Launches: true, TakesOver: true,
	On: func(tu *Tuning) bool { return tu.Ladder.Enabled },
	Limits: func(tu *Tuning) Limits {
		return Limits{Side: max(tu.Ladder.Speed, tu.Ladder.Side), Up: tu.Ladder.Speed, Down: tu.Ladder.Speed}
	},
}, {
	Name: "swim", Key: "swim.enabled", Off: false, Link: "swim", Presses: []Input{Up, Down, JumpButton},
	Needs: collide.Waters, Launches: true, TakesOver: true, Unasked: true,
	On: func(tu *Tuning) bool { return tu.Swim.Enabled },
	Limits: func(tu *Tuning) Limits {
		s := &tu.Swim
		return Limits{Side: s.Speed, Up: max(s.Speed, s.Stroke, -s.Sink), Down: max(s.Speed, s.Sink)}
	},
}, {
	Name: "drop-through", Key: "body.drop_through", Off: false, Link: "drop", Presses: []Input{Down | JumpButton},
	Needs: collide.Droppable, Event: Dropped,
	On:     func(tu *Tuning) bool { return tu.DropThrough },
	Ready:  grounded,
	Limits: noLimits,
}, {
	Name: "spring", Link: "spring", Presses: []Input{0},
	Event: Sprung, Launches: true, TakesOver: true, Unasked: true,
	On:     (*Tuning).Springs,
	Limits: func(tu *Tuning) Limits { return Limits{Side: tu.Spring.Side.Abs()} },
}}

func dashLimits(tu *Tuning) Limits {
	d := &tu.Dash
	l := Limits{
		Side: max(d.ExitSpeed, d.JumpSpeed, d.LowSpeed, d.BounceSpeed), Down: d.Speed, Look: max(d.Rules.DodgeSide, d.FloorSnap),
		Rise: d.Speed * fix.Num(d.Ticks) * fix.Num(d.Charges), Choices: 1,
	}
	if d.EightWays {
		l.Side, l.Choices = max(l.Side, d.Speed.Mul(diagonal)), 2
	}
	return l
}

func noLimits(*Tuning) Limits           { return Limits{} }
func grounded(_ *Tuning, s *State) bool { return s.Grounded }
func airborne(_ *Tuning, s *State) bool { return !s.Grounded }
