package level

import (
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/world"
)

// Meaning says what a tile or a thing is to a character.
type Meaning string

// The meanings of terrain, which can be a tile or a thing.
const (
	Solid      Meaning = "solid"
	OneWay     Meaning = "one-way"      // a platform that can be dropped through
	FirmOneWay Meaning = "firm-one-way" // one that cannot
	Underside  Meaning = "underside"    // stops only what comes from below
	Ladder     Meaning = "ladder"
	Water      Meaning = "water"
	Hazard     Meaning = "hazard" // kills
	Door       Meaning = "door"   // a solid, until the key or switch that Until names
	Spring     Meaning = "spring" // throws what touches it
	Zone       Meaning = "zone"   // applies the surface that Tag names, such as a wind
)

// The meanings that are always things, because each one counts by itself.
const (
	Goal       Meaning = "goal"
	Bonus      Meaning = "bonus"
	Key        Meaning = "key"    // is kept once taken
	Switch     Meaning = "switch" // stays on once touched
	Enemy      Meaning = "enemy"  // a hazard that patrols
	Checkpoint Meaning = "checkpoint"
)

// The meanings that only a legend gives. They put nothing into a level.
const (
	Empty Meaning = "empty"
	Start Meaning = "start"
	Omit  Meaning = "omit" // left out, with a warning that calls it by its Name
)

// Part is a tile, or what a thing has in common with one.
type Part struct {
	Is Meaning `json:"is"`
	// Shape is in shares of the cell for a tile, where the zero Shape fills it,
	// and in the level's units for a thing.
	Shape world.Shape `json:"shape,omitzero"`
	// Tag names a surface of the preset, such as "ice".
	Tag string `json:"tag,omitempty"`
	// Until names the key or switch that takes it away.
	Until string `json:"until,omitempty"`
	// Height is how many tiles high a spring throws; 0 leaves that to the preset.
	Height float64 `json:"height,omitempty"`
}

// FillsSolid reports whether p, as a tile, is a solid that fills its cell.
func (p Part) FillsSolid() bool { return p.Is == Solid && p.Shape == world.Shape{} }

// Thing is something that is not bound to the grid.
type Thing struct {
	Part
	// Name ties a key or a switch to what it works. Of other things it is only a label.
	Name string `json:"name,omitempty"`
	// Path makes it move. Leave its Switch at 0, and set After.
	Path world.Path `json:"path,omitzero"`
	// After names the key or switch that its path waits for.
	After string `json:"after,omitempty"`
	// Blink makes it come and go, like a timed trap.
	Blink world.Blink `json:"blink,omitzero"`
}

// Bounds returns the smallest box that holds t before it has moved.
func (t *Thing) Bounds() geom.Rect { return t.Shape.Bounds() }

// Changes reports whether t moves or blinks.
func (t *Thing) Changes() bool { return len(t.Path.Stops) > 0 || t.Blink != world.Blink{} }
