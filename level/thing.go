package level

import (
	"cmp"
	"fmt"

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
	Key        Meaning = "key"    // is kept once taken, unless it has uses
	Switch     Meaning = "switch" // stays on once touched, unless it toggles or is timed
	Enemy      Meaning = "enemy"  // a hazard that patrols
	Checkpoint Meaning = "checkpoint"
	Breakable  Meaning = "breakable"  // a solid that goes for good when it is struck
	Crumble    Meaning = "crumble"    // a solid that goes soon after it is stood on or gripped
	Hidden     Meaning = "hidden"     // stops only what comes from below, and is a solid once it has
	Refill     Meaning = "refill"     // gives back air jumps and dashes
	Power      Meaning = "power"      // changes the player's parameters for good
	Teleporter Meaning = "teleporter" // puts the body at the other of its name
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
	// Name ties a key, a switch, a power or a teleporter to what it works. Of other things it is only a label.
	Name string `json:"name,omitempty"`
	// Path makes it move. Leave its Switch at 0, and set After.
	Path world.Path `json:"path,omitzero"`
	// After names the key or switch that its path waits for.
	After string `json:"after,omitempty"`
	// Blink makes it come and go, like a timed trap.
	Blink world.Blink `json:"blink,omitzero"`
	// While names the key or switch that must be on for it to be there.
	While string `json:"while,omitempty"`
	// Traits holds the options that only some meanings have.
	Traits Traits `json:"traits,omitzero"`
	// Sets lists the parameters that a power gives, as KEY=VALUE, in the preset's units.
	Sets []string `json:"sets,omitempty"`
}

// Traits is what a thing does. Lengths are in cells and times in seconds, and 0 is none.
type Traits struct {
	ByHead bool `json:"by_head,omitempty"` // a breakable goes when struck from below; so does one with neither
	ByDash bool `json:"by_dash,omitempty"`

	Delay float64 `json:"delay,omitempty"` // before a crumble goes
	Back  float64 `json:"back,omitempty"`  // before a crumble or a refill returns

	Uses     int     `json:"uses,omitempty"`     // the doors that a key opens
	Toggle   bool    `json:"toggle,omitempty"`   // a switch flips on each fresh touch
	For      float64 `json:"for,omitempty"`      // a switch goes off this long after the last touch
	To       string  `json:"to,omitempty"`       // the teleporter that this one leads to
	Grounded bool    `json:"grounded,omitempty"` // a goal counts only for a body on the ground
	// A goal that is a pole counts at any height, and clears that many cells from its own up. [Legend.Complete] does both.
	Pole float64 `json:"pole,omitempty"`
	// A ladder that goes through the ground clears the solid cells that it runs through. [Legend.Complete] does that too.
	Through bool `json:"through,omitempty"`

	Stomp float64 `json:"stomp,omitempty"` // how high an enemy throws what lands on it
	Walk  Side    `json:"walk,omitempty"`  // the way that it sets out in, under gravity
	Wake  float64 `json:"wake,omitempty"`  // it sleeps until the player is this near
	Chase float64 `json:"chase,omitempty"` // it goes for a player that it sees this near
	Shoot float64 `json:"shoot,omitempty"` // the time between its shots
	Sight float64 `json:"sight,omitempty"` // it fires at a player that it sees this near; 0 means 8
	Shot  float64 `json:"shot,omitempty"`  // the speed of its shots, in cells a second; 0 means 8
}

// Roams reports whether an enemy with these traits finds its own way, and so has no path.
func (t *Traits) Roams() bool { return t.Walk != "" || t.Chase != 0 }

// Edge says what happens at a side of a level. The zero Edge is the usual one: solid
// at the left and the right, open at the top, and deadly at the bottom.
type Edge string

// The edges.
const (
	SolidEdge  Edge = "solid" // blocks, and gives no grip
	DeadlyEdge Edge = "deadly"
	OpenEdge   Edge = "open"
	WrapEdge   Edge = "wrap" // leads to the opposite side
)

// Edges holds the four.
type Edges struct {
	Left   Edge `json:"left,omitempty"`
	Right  Edge `json:"right,omitempty"`
	Top    Edge `json:"top,omitempty"`
	Bottom Edge `json:"bottom,omitempty"`
}

func (e *Edges) at(side Side) *Edge {
	return map[Side]*Edge{Left: &e.Left, Right: &e.Right, Top: &e.Top, Bottom: &e.Bottom}[side]
}

func (e Edges) over(base Edges) Edges {
	return Edges{cmp.Or(e.Left, base.Left), cmp.Or(e.Right, base.Right), cmp.Or(e.Top, base.Top), cmp.Or(e.Bottom, base.Bottom)}
}

// String returns the lines of a legend that give these edges.
func (e Edges) String() (lines string) {
	for _, side := range [...]Side{Left, Right, Top, Bottom} {
		if edge := *e.at(side); edge != "" {
			lines += fmt.Sprintf("edge %s: %s\n", side, edge)
		}
	}
	return lines
}

// Bounds returns the smallest box that holds t before it has moved.
func (t *Thing) Bounds() geom.Rect { return t.Shape.Bounds() }

// Changes reports whether t moves or blinks.
func (t *Thing) Changes() bool { return len(t.Path.Stops) > 0 || t.Blink != world.Blink{} }
