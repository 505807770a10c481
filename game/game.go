// Package game puts a level's rules on top of the step: keys and doors, switches, lifts,
// traps, enemies, bricks, crumbling floors, refills, powers, teleporters, springs, bonuses,
// checkpoints and the goal. It also records and checks replays.
//
// A [Game] never changes, so any number of goroutines may step it. All that
// does change is in a [State], a plain value: a snapshot is an assignment.
//
// Unless it says otherwise, a level's left and right edges block but give no grip, its top is open sky,
// and to fall out of its bottom is death. So it is with each room of a world, where that has no neighbour. A thing is touched if the body overlaps
// it anywhere along a tick's path, and a hazard beats all else on that tick.
package game

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// HazardTag is the tag of each sensor in a game's world that kills.
const HazardTag = "hazard"

// Game is a level and a feel, ready to be played. Make one with [New].
type Game struct {
	inner
	level  *level.Level
	world  *world.World
	own    Own
	things *life.Level
	feels  []func() *platformer.Controller

	triggers map[string]trigger
	doorAt   map[cell]int // the thing of each tile of a door that spends keys
	edits    int          // of the world, when it had just been built
	warnings []string
	scratch  sync.Pool // of *Turn
}

type inner = life.Game

// New makes a game of a level, which must not change afterwards.
// The parameters are scaled to the height of the level's cells.
func New(lv *level.Level, p platformer.Params) (*Game, error) { return NewWith(lv, p, Own{}) }

// NewWith is [New] for a game that has moves or rules of its own.
func NewWith(lv *level.Level, p platformer.Params, own Own) (*Game, error) {
	return newGame(lv, p, own, p.Tile)
}

// newGame takes the values of powers to be for tiles of that unit.
func newGame(lv *level.Level, p platformer.Params, own Own, unit float64) (*Game, error) {
	if lv == nil {
		return nil, errors.New("a game needs a level, and this one is nil")
	}
	g := &Game{level: lv, own: own.clone(), things: &life.Level{Unit: unit}}
	g.inner, g.scratch.New = life.Wrap(g.things), func() any { return g.newTurn() }
	err := own.describe(g.things, p.TickRate)
	if err == nil {
		err = g.build(p.Scaled(lv.Cell.Y))
	}
	if err != nil {
		if lv.Name != "" {
			err = fmt.Errorf("%s: %w", lv.Name, err)
		}
		return nil, err
	}
	return g, nil
}

// Level returns the level.
func (g *Game) Level() *level.Level { return g.level }

// World returns the level's geometry, for queries and NPCs. The ID of a
// collider is one more than the index of its thing in the level; that of a tile is 0.
// It may be edited, but a replay holds only the level, so none can be saved while the two differ.
func (g *Game) World() *world.World { return g.world }

// WorldAt returns the geometry as it is in a state: less what has been broken, has crumbled or has been
// unlocked, and less the enemies that are awake. It is a new view on each call, for reading until the world is next edited.
func (g *Game) WorldAt(s *State) *world.World {
	view, inner := *g.world, new(collide.World)
	inner.Show(g.things.World, new(s.life().Overlay))
	collide.Rewrap(&view, inner)
	return &view
}

// Controller returns the player's controller at the start, in the level's units.
func (g *Game) Controller() *platformer.Controller { return g.feels[0]() }

// ControllerAt returns the player's controller in a state, with the powers that have been taken.
func (g *Game) ControllerAt(s *State) *platformer.Controller {
	return g.feels[g.things.FeelOf(s.life())]()
}

// Rules returns the game's own rules.
func (g *Game) Rules() []Rule { return slices.Clone(g.own.Rules) }

// Own returns all that the game has of its own.
func (g *Game) Own() Own { return g.own.clone() }

// Warnings lists what is likely a slip in the level, such as a door with no key.
func (g *Game) Warnings() []string { return slices.Clone(g.warnings) }

// Trigger returns what the keys and switches of a name do to a moment: the gate that they open,
// and the switch that they hit, or 0 for none. A name that only doors and paths wait for has them too, for a rule to work.
func (g *Game) Trigger(name string) (gate, hit int) {
	return g.triggers[name].gate, g.triggers[name].hit
}

// edited reports whether the world is no longer that of the level.
func (g *Game) edited() bool {
	w := collide.Of(g.world)
	if w.Edits() == g.edits {
		return false
	}
	fresh, err := newGame(g.level, g.Controller().Params(), g.own, g.things.Unit)
	return err != nil || collide.Of(fresh.world).Digest() != w.Digest()
}

// Start returns the state before the first tick.
func (g *Game) Start() State {
	s := State{Body: g.Controller().Spawn(*g.level.Start)}
	g.arrive(&s)
	return s
}

// Where returns how far the level's thing of that index has moved, for drawing it.
// present is false once it is taken, hit, opened, broken or stomped, and while it is away or hidden.
func (g *Game) Where(s *State, index int) (offset geom.Vec, present bool) {
	t, at, now := &g.things.Things[index], (*collide.Moment)(&s.Moment), s.life()
	if t.Collider == nil || g.things.World.Shape(t.Collider.Serial) == nil {
		return offset, false
	}
	offset, present = t.Collider.Offset(at, at.Tick).Float(), t.Collider.Present(at)
	if i := now.ActorOf(t.Bit); i >= 0 {
		return now.Actors[i].Offset.Float(), present
	}
	away := t.Collider.Bit != 0 && now.Overlay.Has(t.Bit) != (t.Does == life.Hidden)
	return offset, present && !away && (t.Does != life.Bonus || !s.hasBonus(t.Bonus))
}

// Shaking reports whether a crumble has been set off, and is about to go.
func (g *Game) Shaking(s *State, index int) bool {
	t := &g.things.Things[index]
	return t.Does == life.Crumble && s.life().TimerOf(t.Bit) >= 0 && !s.life().Overlay.Has(t.Bit)
}

// AppendShots appends where each shot is, for drawing it.
func (g *Game) AppendShots(shots []geom.Rect, s *State) []geom.Rect {
	for i := range s.life().ShotCount {
		shots = append(shots, g.things.ShotBox(&s.life().Shots[i]).Float())
	}
	return shots
}

// HasTile reports whether a tile of a cell of the level is there in a state, for drawing it.
func (g *Game) HasTile(s *State, col, row int, tile level.Part) bool {
	if door, spends := g.doorAt[cell{col, row}]; spends && tile.Is == level.Door {
		return !s.life().Overlay.Has(g.things.Things[door].Bit)
	}
	cols, _ := g.level.Size()
	return !s.life().Overlay.HasHole(row*cols+col) && (tile.Until == "" && tile.Is != level.Door || !g.Has(s, tile.Until))
}

// Uses returns how many more doors the keys of a name will open, if they have uses.
func (g *Game) Uses(s *State, name string) int {
	return g.things.Uses(g.triggers[name].bit(), s.life().Overlay.Has)
}

// Has reports whether a key or a power of that name is held, or a switch of that name is on.
func (g *Game) Has(s *State, name string) bool { return s.Moment.IsOpen(g.triggers[name].gate) }

// Respawn goes on after a death, from the last checkpoint or the start, with the
// keys, switches and powers that the player had there. Enemies, crumbles and refills
// return. Bonuses are kept, what is broken stays so, and time runs on.
func (g *Game) Respawn(s *State) {
	feet := *g.level.Start
	if i := int(s.marks().Checkpoint) - 1; i >= 0 && i < len(g.level.Things) {
		offset, _ := g.Where(s, i)
		feet = g.level.Things[i].Bounds().Feet().Add(offset)
	}
	s.Outcome, s.Moment.Open = Playing, s.marks().Kept&^g.things.Timed
	g.things.Respawn(s.life(), s.Moment.Open)
	s.Body = g.ControllerAt(s).Spawn(feet)
	g.arrive(s)
	for _, t := range g.triggers {
		if t.hit != 0 && !s.Moment.IsOpen(t.gate) {
			s.Moment.Switches[t.hit-1] = 0
		}
	}
}
