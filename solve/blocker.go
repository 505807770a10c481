package solve

import (
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
)

// Obstacle is a sort of thing that blocks the way.
type Obstacle string

// The obstacles.
const (
	Gap        Obstacle = "gap"        // too wide to jump
	Ledge      Obstacle = "ledge"      // too high to get onto
	Height     Obstacle = "height"     // what is wanted hangs too high, or too far from a floor
	Door       Obstacle = "door"       // or anything else that waits for a key or a switch
	Wall       Obstacle = "wall"       // with no opening that the body fits through
	Hazard     Obstacle = "hazard"     // too wide to jump, or with no way past
	Teleporter Obstacle = "teleporter" // that nothing gets past
	NoGoal     Obstacle = "no goal"    // the level has none
	NoFloor    Obstacle = "no floor"   // the body falls from the start
	NoRoom     Obstacle = "no room"    // the body does not fit at the start
)

// Blocker is what stands in the most direct way from all that can be reached to
// the goal. The verdict is proved; which obstacle to blame is a judgement.
type Blocker struct {
	Is       Obstacle
	Room     string   // in a world
	From, To geom.Vec // the feet before it, and where they would have to get
	// Width and Rise are those of a leap that fails, in tiles. Rise is negative if To is lower.
	Width, Rise float64
	// Name is that of the key or switch that a door waits for, or of a power or a switch with which
	// the obstacle might be passed. Key is what blocks the way to that.
	// Key is nil if there is no such key, if it lies behind this door, or if it cannot be brought here.
	Name string
	Key  *Blocker

	text string
	past *geom.Vec // where the feet would be once past it, if that is not To
}

// String describes the obstacle, as in "a ledge 4 tiles high at 12,7".
func (b *Blocker) String() string { return b.text }

func tiles(n float64) string {
	if n == 1 {
		return "1 tile"
	}
	return words.Number(n) + " tiles"
}

func offset(width, rise float64) string {
	level := tiles(rise) + " higher"
	if rise < 0 {
		level = tiles(-rise) + " lower"
	}
	switch {
	case width < 1:
		return level
	case rise == 0:
		return tiles(width) + " away"
	}
	return tiles(width) + " away and " + level
}
