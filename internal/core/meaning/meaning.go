// Package meaning is the one table of what a tile or a thing can be. Legends, the
// readers, the game, the bound, nav, the pictures and the editor all read it.
package meaning

import "github.com/loikka/loikka/internal/core/collide"

// Meaning is a row of the table.
type Meaning struct {
	Name    string
	Form    Form
	Kind    collide.Kind // what it is in a world
	Bound   Relaxation
	Bare    string // the option that a bare word after the name stands for
	Options string // its own, beside those that anything has
	Stands  bool   // a point in an editor is its feet, and not its middle
	Words   Words
	Look    Look
}

// Form says how a level holds a meaning.
type Form uint8

// The forms.
const (
	Terrain Form = iota + 1 // as a tile or a thing
	Counted                 // always as a thing, because each one counts by itself
	Mark                    // not at all: only a legend gives it
)

// Relaxation is what the solver's bound and nav take a meaning for.
type Relaxation uint8

// The relaxations.
const (
	Geometry Relaxation = iota + 1 // its kind, shape and surface say all
	Deadly                         // a touch kills
	Finish                         // a touch finishes the level
	Opener                         // a touch turns its name on
	Inert                          // it has no bearing on where a body can go
	Fleeting                       // a floor, and no wall if it can be away
	Recharge                       // a touch gives back air jumps and dashes
	Carrier                        // a touch puts the body somewhere else
)

// Words are the names that level editors give a meaning, by how sure each is.
// They are singular, a phrase is written as one word, and spaces part them.
type Words struct{ Firm, Usual, Loose string }

// Look is how a meaning is shown.
type Look struct {
	Color uint32 // as 0xRRGGBBAA
	Sign  Sign
	Char  byte   // in the sketch of a failed test
	Chars string // tried first when a text level needs a new character
	Brush string // the editor's, as the right side of a rule; NAME stands for the chosen name
}

// Sign is the figure that a meaning is drawn as, where there is no sprite for it.
type Sign string

// The signs.
const (
	Fill  Sign = "fill"  // its whole shape
	Ledge Sign = "ledge" // a bar along its top
	Rungs Sign = "rungs"
	Dot   Sign = "dot"
	Brick Sign = "brick" // its whole shape, with joints
	Gem   Sign = "gem"
	Ring  Sign = "ring"  // in the colour of its name
	Frame Sign = "frame" // an outline with a dot, in the colour of its name
)

// All returns the table, which the caller must not change.
func All() []Meaning { return table }

// Of returns the row of a name, or an empty row if there is none. The caller must not change it.
func Of[Name ~string](name Name) *Meaning {
	for i := range table {
		if table[i].Name == string(name) {
			return &table[i]
		}
	}
	return &unknown
}

var unknown Meaning
