// Package game puts a level's rules on top of the step: keys and doors, switches,
// lifts, traps, patrols, springs, bonuses, checkpoints and the goal. It also
// records and checks replays.
//
// A [Game] never changes, so any number of goroutines may step it. All that
// does change is in a [State], a plain value: a snapshot is an assignment.
//
// The level's left and right edges block but give no grip, its top is open sky,
// and to fall out of its bottom is death. A thing is touched if the body overlaps
// it anywhere along a tick's path, and a hazard beats all else on that tick.
package game

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// HazardTag is the tag of each sensor in a game's world that kills.
const HazardTag = "hazard"

// Game is a level and a feel, ready to be played. Make one with [New].
type Game struct {
	level      *level.Level
	world      *world.World
	controller *platformer.Controller
	rules      []Rule

	things   []thing // as in the level
	triggers map[string]trigger
	bonuses  int
	edits    int // of the world, when it had just been built
	bottom   float64
	warnings []string
	scratch  sync.Pool // of *touches
}

// Rule is a rule of a game's own. It must keep no state of its own, and give the
// same result for the same arguments: what it has to remember goes into State.Memory.
type Rule interface {
	// Name identifies the rule in replays.
	Name() string
	// Step is called after each tick and returns the state, changed or not. It can
	// move the body, open gates, and end the game or overturn its end.
	Step(g *Game, s State, in platformer.Input) State
}

// Own is what a game adds of its own. With any of it, a solver never says "impossible".
type Own struct {
	Moves []platformer.Move
	Rules []Rule
}

// New makes a game of a level, which must not change afterwards.
// The parameters are scaled to the height of the level's cells.
func New(lv *level.Level, p platformer.Params) (*Game, error) { return NewWith(lv, p, Own{}) }

// NewWith is [New] for a game that has moves or rules of its own.
func NewWith(lv *level.Level, p platformer.Params, own Own) (*Game, error) {
	switch {
	case lv == nil:
		return nil, errors.New("a game needs a level, and this one is nil")
	case slices.Contains(own.Rules, nil):
		return nil, fmt.Errorf("rule %d of the game's own is nil", slices.Index(own.Rules, nil))
	}
	g := &Game{level: lv, rules: slices.Clone(own.Rules), bottom: lv.Bounds().Max.Y}
	g.scratch.New = func() any { return new(touches) }
	if err := g.build(p.Scaled(lv.Cell.Y), own.Moves); err != nil {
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

// Controller returns the player's controller, in the level's units.
func (g *Game) Controller() *platformer.Controller { return g.controller }

// Rules returns the game's own rules.
func (g *Game) Rules() []Rule { return slices.Clone(g.rules) }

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
	fresh, err := New(g.level, g.controller.Params())
	return err != nil || collide.Of(fresh.world).Digest() != w.Digest()
}

// Start returns the state before the first tick.
func (g *Game) Start() State { return State{Body: g.controller.Spawn(*g.level.Start)} }

// Where returns how far the level's thing of that index has moved, for drawing it.
// present is false once it is taken, hit or opened, and while it is blinked off.
func (g *Game) Where(s *State, index int) (offset geom.Vec, present bool) {
	t := &g.things[index]
	offset, present = g.world.Offset(s.Moment, t.handle)
	return offset, present && (t.is != level.Bonus || !s.hasBonus(t.bonus))
}

// Has reports whether a key of that name has been taken, or a switch of that name hit.
func (g *Game) Has(s *State, name string) bool { return s.Moment.IsOpen(g.triggers[name].gate) }

// Respawn goes on after a death, from the last checkpoint or the start, with the
// keys and switches that the player had there. Bonuses are kept, and time runs on.
func (g *Game) Respawn(s *State) {
	feet := *g.level.Start
	if i := int(s.checkpoint) - 1; i >= 0 && i < len(g.things) {
		offset, _ := g.Where(s, i)
		feet = g.level.Things[i].Bounds().Feet().Add(offset)
	}
	s.Body, s.Outcome, s.Moment.Open = g.controller.Spawn(feet), Playing, s.kept
	for _, t := range g.triggers {
		if t.hit != 0 && !s.Moment.IsOpen(t.gate) {
			s.Moment.Switches[t.hit-1] = 0
		}
	}
}
