package flat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
)

// Input is the buttons that are held during a tick, joined with |. Bits 8 to 15 are an analogue stick, as a signed byte
// from -100 (left) to 100. Unless that is 0, it overrides left and right.
type Input int32

// The buttons.
const (
	Left Input = 1 << iota
	Right
	Up
	Down
	Jump
	Run
	Dash
	Grab
)

const inputBits = 1<<24 - 1

func (in Input) unpack() platformer.Input { return platformer.Input(move.Input(in).Unpack()) }
func inputOf(in platformer.Input) Input   { return Input((*move.Buttons)(&in).Pack()) }

// Event is something that happened during a tick. Several are joined with |.
type Event int32

// The events of any character.
const (
	Jumped Event = 1 << iota // any jump, also those below
	Landed
	Skidded
	Bumped // hit a ceiling
	HitWall
	Crushed
	LeftGround
	Dropped // through a one-way platform
	AirJumped
	WallJumped
	Dashed
	Grabbed // a wall, a ledge or a ladder
	Sprung
	Splashed
)

// Touched is set for a body that met a sensor. The others are a game's.
const (
	Touched Event = 1 << (16 + iota)
	TookKey
	HitSwitch
	TookBonus
	SetCheckpoint
	TookPower
	Refilled
	Unlocked
	Teleported
	Broke
	Stomped
	Fired
	ChangedRoom
)

// View is a character after a tick.
type View struct {
	X, Y     float64 // the feet: the middle of the bottom of the body
	Vx, Vy   float64 // units a second
	Impact   float64 // the speed with which it landed on this tick
	Events   Event
	Grounded int32
	Facing   int32 // -1 for left and 1 for right
	Outcome  Outcome
}

func (v *View) set(s *move.State, events Event, impact float64) {
	rate := float64(s.Rate)
	v.X, v.Y = s.Pos.X.Float(), (s.Pos.Y + s.Sink).Float()
	v.Vx, v.Vy = float64(s.Vel.X.Float()*rate), float64(s.Vel.Y.Float()*rate)
	v.Impact, v.Events, v.Grounded, v.Facing, v.Outcome = impact, events, bit(s.Grounded), int32(s.Facing()), OutcomePlaying
}

// Character is a body, or the player of a state.
type Character interface {
	inner() *platformer.State
	view() View
	contacts() (found []Contact, tags []string)
}

// CharacterView returns a character as it is now, with the events of its last step and no impact.
func CharacterView(character Character) View { return character.view() }

// CharacterBounds returns the box that collides.
func CharacterBounds(character Character) Box { return boxOf(character.inner().Bounds()) }

// CharacterNormal returns the direction straight out of the floor: 0,-1 on level ground and in the air.
func CharacterNormal(character Character) Point { return pointOf(character.inner().GroundNormal()) }

// Pose is what a character is doing, to pick an animation by.
type Pose int32

// The poses.
const (
	PoseIdle Pose = iota
	PoseRunning
	PoseSkidding
	PosePushing
	PoseCrouching
	PoseRising
	PoseFalling
	PoseGliding
	PoseWallSliding
	PoseClimbing
	PoseHanging
	PoseDashing
	PoseOnLadder
	PoseSwimming
	PoseStunned
	PoseSquashed
	PoseOwnMove // only in a state that a game in Go has saved
)

var poses = []platformer.Pose{
	platformer.Idle, platformer.Running, platformer.Skidding, platformer.Pushing, platformer.Crouching, platformer.Rising,
	platformer.Falling, platformer.Gliding, platformer.WallSliding, platformer.Climbing, platformer.Hanging, platformer.Dashing,
	platformer.OnLadder, platformer.Swimming, platformer.Stunned, platformer.Squashed, platformer.OwnMove,
}

// CharacterPose returns what a character is doing.
func CharacterPose(character Character) (Pose, error) {
	pose := character.inner().Pose()
	i := slices.Index(poses, pose)
	if i < 0 {
		return 0, fmt.Errorf("the pose %q has no number", pose)
	}
	return Pose(i), nil
}

// Side is a side of a character.
type Side int32

// The sides.
const (
	SideLeft Side = iota
	SideRight
	SideTop
	SideBottom
)

// Contact is something that a character stands on, holds on to, or has run into.
type Contact struct {
	Side     Side
	Thing    int32 // its number, or -1 for a tile or an edge
	Col, Row int32 // of a tile, and else of the middle of the thing
}

// CharacterContacts lists the contacts of a character's last step.
func CharacterContacts(character Character) []Contact {
	found, _ := character.contacts()
	return found
}

// CharacterContactTags returns the tag of each of those, such as "ice", one to a line.
func CharacterContactTags(character Character) string {
	_, tags := character.contacts()
	return strings.Join(tags, "\n")
}

// CharacterTeleport puts the feet somewhere else, and keeps the velocity.
func CharacterTeleport(character Character, x, y float64) { character.inner().Teleport(geom.V(x, y)) }

// CharacterSetVelocity replaces the velocity, in units a second.
func CharacterSetVelocity(character Character, x, y float64) {
	character.inner().SetVelocity(geom.V(x, y))
}

// CharacterKnock throws a character at a velocity, and takes control away for some seconds.
func CharacterKnock(character Character, x, y, seconds float64) {
	character.inner().Knock(geom.V(x, y), seconds)
}

// CharacterRefill gives back air jumps, dashes and stamina.
func CharacterRefill(character Character) { character.inner().Refill() }
