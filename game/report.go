package game

import (
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
)

// Report lists what happened during a tick. Keep one between ticks, and it soon allocates nothing.
type Report struct {
	Contacts []Contact
	Changes  []Change
}

// Contact is something that the body stands on, holds on to, or has run into.
type Contact struct {
	Side     level.Side // of the body
	Thing    int        // its index in the level; -1 for a tile or an edge
	Col, Row int        // of a tile, and else of the middle of the thing
	Tag      string
}

// Change is something that befell a thing.
type Change struct {
	What  Happening
	Thing int       // its index in the level; -1 for a door that is made of tiles
	Area  geom.Rect // where it is; for Wounded, where the body is
}

// Happening is what can befall a thing.
type Happening string

// The happenings.
const (
	Taken    Happening = "taken"    // a key, a power, a refill or a bonus
	Switched Happening = "switched" // a switch, on or off, or a checkpoint
	Opened   Happening = "opened"   // a door, by a use of a key
	Broken   Happening = "broken"
	Crumbled Happening = "crumbled"
	Revealed Happening = "revealed" // a hidden block
	Returned Happening = "returned" // a crumble or a refill
	Entered  Happening = "entered"  // a teleporter
	Stomped  Happening = "stomped"
	Fired    Happening = "fired"   // an enemy has fired a shot
	Wounded  Happening = "wounded" // a hazard or an enemy, or its shot, has hurt the player
)

var happenings = [...]Happening{1: Taken, Switched, Opened, Broken, Crumbled, Revealed, Returned, Entered, Stomped, Fired, Wounded}

// report lists the turn's contacts and changes.
func (t *Turn) report(r *Report) {
	g := t.game
	indexOf := func(i int) int {
		if i < 0 || i >= len(g.level.Things) {
			return -1
		}
		return i
	}
	r.Contacts, r.Changes = r.Contacts[:0], r.Changes[:0]
	for _, c := range t.tick.Contacts {
		side := [...]level.Side{level.Top, level.Left, "", level.Right, level.Bottom}[c.Side.X+2*c.Side.Y+2]
		col, row := g.level.CellAt(c.Middle(t.tick.Body, g.level.Cell.X))
		r.Contacts = append(r.Contacts, Contact{side, indexOf(c.Collider.ID - 1), col, row, c.Collider.Tag})
	}
	for _, c := range t.tick.Changes {
		r.Changes = append(r.Changes, Change{happenings[c.What], indexOf(c.Thing), c.Area.Float()})
	}
}
