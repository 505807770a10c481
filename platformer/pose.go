package platformer

// Pose is what a character is doing, to pick an animation by.
type Pose string

// The poses.
const (
	Idle        Pose = "idle"
	Running     Pose = "running" // at any speed
	Skidding    Pose = "skidding"
	Pushing     Pose = "pushing" // against a wall
	Crouching   Pose = "crouching"
	Rising      Pose = "rising"
	Falling     Pose = "falling"
	Gliding     Pose = "gliding"
	WallSliding Pose = "wall-sliding"
	Climbing    Pose = "climbing" // a wall, or onto a ledge
	Hanging     Pose = "hanging"
	Dashing     Pose = "dashing"
	OnLadder    Pose = "on-ladder"
	Swimming    Pose = "swimming"
	Stunned     Pose = "stunned"
	Squashed    Pose = "squashed" // while [State.Crushed]
	OwnMove     Pose = "own-move" // a game's own [Move] steers
)

// Pose returns what the character is doing.
func (s *State) Pose() Pose {
	switch in := s.inner(); {
	case in.Crushed:
		return Squashed
	case in.Stunned():
		return Stunned
	case in.Pose() != "":
		return Pose(in.Pose())
	case in.Crouched:
		return Crouching
	case !in.Grounded && in.Vel.Y < 0:
		return Rising
	case !in.Grounded && in.Placed:
		return Falling
	case in.Skidding:
		return Skidding
	case in.Pushing:
		return Pushing
	case in.Moving:
		return Running
	}
	return Idle
}
