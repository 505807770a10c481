package game

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// Turn is a tick that has just been played, as a [Script] sees it. What the script changes goes into the state.
type Turn struct {
	Input  platformer.Input
	Events Events
	Report

	Body    platformer.State
	Moment  world.Moment
	Outcome Outcome

	game  *Game
	tick  life.Tick
	view  world.World // through the overlay
	touch func(id int, tag string)
	reach Reach // of the script whose turn it is
}

func (g *Game) newTurn() *Turn {
	t := &Turn{game: g, view: *g.world}
	t.tick = life.Tick{Level: g.things, Body: move.Of(&t.Body), Moment: (*collide.Moment)(&t.Moment)}
	t.tick.Begin()
	collide.Rewrap(&t.view, t.tick.Scene.World)
	t.touch = func(id int, tag string) { t.tick.Touch(id-1, tag == HazardTag) }
	return t
}

// Game returns the game.
func (t *Turn) Game() *Game { return t.game }

// World returns the geometry as it now is, for queries.
func (t *Turn) World() *world.World { return &t.view }

// Memory returns the words that a game's scripts share. They start at 0, and a respawn keeps them.
func (t *Turn) Memory() *[32]int32 { return &t.tick.State.Memory }

// SetThing takes the level's thing of that index away, or puts it back as it was at the start. It returns
// false for a key that has uses or its door, and in a level with more than [MaxChanging] things.
func (t *Turn) SetThing(index int, present bool) bool {
	if t.reach != Anything || index < 0 || index >= len(t.game.level.Things) || t.tick.Things[index].Bit <= life.LockBits {
		return false
	}
	thing := &t.tick.Things[index]
	t.tick.State.Remove(thing.Bit)
	t.tick.State.Overlay.Set(thing.Bit, present == (thing.Does == life.Hidden))
	t.tick.Changed()
	return true
}

// SetCell takes the tiles of a cell away, or puts them back. Up to 64 cells can be away at once; beyond that it returns false.
func (t *Turn) SetCell(col, row int, present bool) bool {
	cols, _ := t.game.level.Size()
	if t.reach != Anything || !t.game.level.Has(col, row) || !t.tick.State.Overlay.SetHole(row*cols+col, !present) {
		return false
	}
	t.tick.Changed()
	return true
}

// SetFeel gives the player the parameters of the start, for 0, or else the nth of Own.Feels, with no powers. It returns false if there are none such.
func (t *Turn) SetFeel(n int) bool {
	if t.reach != Anything || n < 0 || n > len(t.game.own.Feels) {
		return false
	}
	t.tick.State.Feel = uint16(n)
	return true
}

// runScripts gives each script its turn.
func (t *Turn) runScripts() {
	for _, script := range t.game.own.Scripts {
		body, moment, outcome := t.Body, t.Moment, t.Outcome
		t.reach = reachOf(script)
		script.Play(t)
		t.Outcome = t.reach.allows(outcome, t.Outcome)
		if t.reach != Anything {
			t.Body, t.Moment = body, moment
		}
		if t.Moment != moment {
			t.tick.Changed()
		}
	}
}
