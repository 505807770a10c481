// Package life is what changes in a level as it is played: what breaks, crumbles, is
// spent, sees and shoots. It works in integers, on a world that stays as it is.
// Package game is its public face, and the solver reads its things.
package life

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// Does says what a thing is to play.
type Does uint8

// What a thing can do.
const (
	Nothing Does = iota
	Goal
	Bonus
	Checkpoint
	Opener // a key, a switch or a power
	Door   // one that spends a use of a key
	Breakable
	Crumble
	Hidden
	Refill
	Teleporter
	Enemy
)

// LockBits is how many of an overlay's first bits are kept for keys that have uses, and their doors.
const LockBits = 256

// Thing is what a tick needs to know of one. Lengths are in level units and times in ticks.
type Thing struct {
	Does     Does
	Collider *collide.Collider // nil if it is left out
	Bit      int               // of the overlay, set while it is away; 0 if it has none

	Gate   uint64 // that an opener turns on, or whose uses a door spends
	Hit    int    // the switch of the moment that an opener hits
	IsKey  bool
	Uses   int
	Toggle bool
	Power  int // counts from 1
	Bonus  int // counts from 0

	Grounded, ByHead, ByDash bool
	Delay, Back              int // Back is also how long a timed switch stays on

	Pad int // which of the level's pads a teleporter is a part of

	Stomp              fix.Num
	Roams              bool
	Walks, Flies       bool // one that roams and does neither patrols its floor
	Way                int8
	Speed, Wake, Chase fix.Num
	Shoot              int
	Sight, Shot        fix.Num
}

// Pad is a teleporter: cells of one name that touch.
type Pad struct {
	Thing int     // its first
	Feet  fix.Vec // where a body arrives, before that thing has moved
	To    int     // the pad that it leads to; -1 for none
}

// Feel is a set of the player's parameters.
type Feel struct {
	Tuning func() *move.Tuning // compiles them when first called
	After  []uint16            // the feel after each power
}

// PitID is the ID of the sensor of each pit.
const PitID = -1

// Wrapping is an edge that wraps.
type Wrapping struct {
	Beyond fix.Box
	Strip  fix.Box // the part of that which lies along the edge
	Shift  fix.Vec
}

// Moves reports whether feet are beyond the edge.
func (w *Wrapping) Moves(feet fix.Vec) bool {
	b := &w.Beyond
	return feet.X >= b.Min.X && feet.X < b.Max.X && feet.Y > b.Min.Y && feet.Y <= b.Max.Y
}

// Level is all of a level's things. It never changes.
type Level struct {
	World  *collide.World
	Things []Thing // the ID of a collider is one more than its thing's index
	Pads   []Pad
	Feels  []Feel    // the first is that of the start
	Powers []uint64  // the gate of each
	Unit   float64   // the tile of the preset, in whose units powers are given
	Bounds fix.Box   // of the grid
	Bottom fix.Num   // what is wholly below this has fallen out
	Pits   []fix.Box // so has what touches one of these, below a room
	Wraps  []Wrapping

	HasRooms bool
	// Living is set if anything uses a State. Otherwise that stays zero.
	Living bool
	// What a game's own code may do: anything at all; end the game; let the body live through a hazard.
	Free, Ends, Forgives bool
	// Fickle holds the gates that can shut again, and Timed those that do so by themselves.
	Fickle, Timed uint64

	ByBit    []int    // the thing of each bit
	Locks    []int    // the keys that have uses, and one thing of each of their doors
	lasting  []uint64 // the bits of what changes the terrain for good
	strikes  bool     // something heeds contacts
	steady   bool     // no obstacle ever moves, comes or goes
	gaits    []gait   // by bit
	roamers  watch
	shooters watch
	rules    collide.Rules // of an enemy on foot
	gravity  fix.Num
	fallMost fix.Num
	glance   int // the ticks between two looks of a chaser
}

// Index works out what a tick asks of l. Call it once, when all else is set.
func (l *Level) Index() {
	tu, cell := l.Feels[0].Tuning(), l.World.Grid.CellSize()
	l.rules = collide.Rules{MaxSlope: max(tu.Rules.MaxSlope, fix.One), Step: cell.Y / 4, Snap: cell.Y / 4}
	l.gravity, l.fallMost, l.glance = tu.Jump.Arcs[0].Fall, tu.Fall.Limit, int(tu.Rate)/6+1
	lasting := new(collide.Overlay)
	for i := range l.Things {
		t := &l.Things[i]
		if t.Bit != 0 && (t.Does == Breakable || t.Does == Crumble || t.Does == Hidden) {
			l.strikes, l.lasting = true, lasting.Bits[:(t.Bit+63)/64]
			lasting.Set(t.Bit, t.Back == 0)
		}
		if t.Roams {
			l.gaits = append(l.gaits, make([]gait, t.Bit-len(l.gaits))...)
			l.gaits = append(l.gaits, l.gaitOf(t))
			l.roamers.add(i, t.Bit, t.Collider.Box.Grow(t.Wake))
		} else if t.Shoot > 0 {
			l.shooters.add(i, t.Bit, t.Collider.Territory().Grow(t.Sight))
		}
	}
	l.roamers.sort()
	l.shooters.sort()
	l.steady = true
	if len(l.roamers.posts) > 0 {
		l.World.EachPiece(func(p *collide.Piece, _ fix.Vec) {
			c := p.Of
			l.steady = l.steady && (!collide.Obstacles.Has(c.Kind) || c.Motion == nil && c.Blink.On == c.Blink.Period && c.Gate|c.While == 0 && c.Bit == 0)
		})
	}
}

// CellOf returns the cell that feet are in, which may be outside the grid. Feet on a cell's bottom edge are in it.
func (l *Level) CellOf(feet fix.Vec) (col, row int) {
	cell, at := l.World.Grid.CellSize(), feet.Sub(l.Bounds.Min).Sub(fix.Vec{Y: 1})
	floor := func(n, size fix.Num) int { return int((n - (size-1)&(n>>63)) / size) }
	return floor(at.X, cell.X), floor(at.Y, cell.Y)
}

// WrapsAt reports whether an edge that faces one way along an axis wraps.
func (l *Level) WrapsAt(axis fix.Axis, way fix.Num) bool {
	return slices.ContainsFunc(l.Wraps, func(w Wrapping) bool { return w.Shift.On(axis).Sign() == -way })
}

// ThingOf returns the thing of a collider, or an empty one.
func (l *Level) ThingOf(c *collide.Collider) *Thing {
	if c.ID < 1 || c.ID > len(l.Things) {
		return &nothing
	}
	return &l.Things[c.ID-1]
}

var nothing Thing

// Uses returns what is left of the keys of a gate, if has says which bits are set.
func (l *Level) Uses(gate uint64, has func(bit int) bool) (uses int) {
	for _, i := range l.Locks {
		switch t := &l.Things[i]; {
		case t.Gate != gate || !has(t.Bit):
		case t.Does == Door:
			uses--
		default:
			uses += t.Uses
		}
	}
	return uses
}

// FeelsWith returns a feel, and all that the powers of some gates can make of it.
func (l *Level) FeelsWith(from int, gates uint64) []uint16 {
	feels := []uint16{uint16(from)}
	for i := 0; i < len(feels); i++ {
		for power, next := range l.Feels[feels[i]].After {
			if l.Powers[power]&gates != 0 && !slices.Contains(feels, next) {
				feels = append(feels, next)
			}
		}
	}
	return feels
}

// Terrain returns a hash of what has been broken, has been revealed, or has crumbled for good.
func (l *Level) Terrain(s *State) (hash uint64) {
	for i, lasting := range l.lasting {
		hash = hash*0x9e3779b97f4a7c15 + s.Overlay.Bits[i]&lasting
		hash ^= hash >> 32
	}
	return hash
}

// PowerGates returns the gates of all the powers.
func (l *Level) PowerGates() (gates uint64) {
	for _, gate := range l.Powers {
		gates |= gate
	}
	return gates
}

// TuningOf returns the player's tuning in a state.
func (l *Level) TuningOf(s *State) *move.Tuning { return l.Feels[l.FeelOf(s)].Tuning() }

// FeelOf returns the player's feel in a state, which may be from another level.
func (l *Level) FeelOf(s *State) int { return min(int(s.Feel), len(l.Feels)-1) }

// Range returns the area that a shooter's shots can cross, if it is anywhere in a box.
func (l *Level) Range(shooter fix.Box) fix.Box {
	shooter = shooter.Grow(l.shotHalf())
	shooter.Min.X, shooter.Max.X = l.World.Sides()
	return shooter
}

// Unsure returns where things go on that are no function of the moment.
func (l *Level) Unsure() (areas []fix.Box) {
	add := func(box fix.Box) {
		box = box.Grow(collide.Seam)
		if n := len(areas) - 1; n >= 0 && areas[n].Overlaps(box) && areas[n].Min.Y == box.Min.Y && areas[n].Max.Y == box.Max.Y {
			areas[n] = areas[n].Union(box)
		} else {
			areas = append(areas, box)
		}
	}
	for i := range l.Things {
		t := &l.Things[i]
		if t.Collider == nil {
			continue
		}
		boxes := []fix.Box{t.Collider.Territory()}
		if t.Roams {
			boxes, _ = l.Ground(i)
		}
		for _, box := range boxes {
			if t.Shoot > 0 {
				add(l.Range(box))
			} else if t.Roams || t.Power > 0 || slices.Contains([]Does{Door, Breakable, Crumble, Hidden, Refill}, t.Does) {
				add(box)
			}
		}
	}
	l.World.EachPiece(func(p *collide.Piece, at fix.Vec) {
		if (p.Of.Gate|p.Of.While)&l.Fickle != 0 {
			add(p.Of.Territory().Add(at))
		}
	})
	return areas
}

// Game is embedded by the public Game, so that the solver can reach its level through Of.
type Game struct{ level *Level }

// Wrap wraps l.
func Wrap(l *Level) Game { return Game{l} }

func (g *Game) unwrap() *Level { return g.level }

// Of returns the level inside a public game.
func Of(g interface{ unwrap() *Level }) *Level { return g.unwrap() }
