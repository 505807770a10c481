// Package platformer is a 2D platformer character: one deterministic step from
// parameters, a world, a state and the buttons held, to a new state and events.
//
// A [Controller] is compiled once from [Params] and shared. A [State] is a plain
// value, so a snapshot is an assignment. The step reads no clock, allocates
// nothing, and gives the same bits on every platform.
//
// x points right and y down. A position is the feet: the middle of the bottom of the body.
package platformer

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/world"
)

type compiled = move.Compiled

// Controller steps characters that share a feel. It never changes, so any number
// of goroutines may use it. To change the feel, step with another controller:
// a State can pass from one to another between any two ticks.
type Controller struct {
	compiled
	params Params
	moves  []Move
}

// New checks and compiles parameters. An error is a [*ParamError].
// A game's own moves are tried on each tick in the order given.
func New(p Params, moves ...Move) (*Controller, error) {
	if i := slices.Index(moves, nil); i >= 0 {
		return nil, paramErrorf("moves", "move %d of the game's own is nil", i)
	}
	tuning, err := compile(&p)
	if err != nil {
		return nil, err
	}
	return &Controller{move.Compile(tuning), p.clone(), slices.Clone(moves)}, nil
}

// Params returns what c was compiled from.
func (c *Controller) Params() Params { return c.params.clone() }

// Moves returns the game's own moves that c was given.
func (c *Controller) Moves() []Move { return slices.Clone(c.moves) }

// Spawn returns a character at rest with its feet there, facing right.
// Its first step pushes it out of any solid and finds the floor under it.
func (c *Controller) Spawn(feet geom.Vec) State {
	var s State
	tu := move.TuningOf(c)
	*s.inner() = move.State{Pos: fix.VecFrom(feet), Rate: tu.Rate, Half: tu.Half, Height: tu.Height}
	return s
}

// Step advances a character through the tick of at.
func (c *Controller) Step(w *world.World, at world.Moment, s *State, in Input) Events {
	return c.step(w, &at, s, &in, nil)
}

// StepTouching is Step, and calls touch with each sensor that the body overlaps
// anywhere along the tick's path, however fast it goes. A sensor may be reported
// more than once. touch must not change s or edit w.
func (c *Controller) StepTouching(w *world.World, at world.Moment, s *State, in Input, touch func(id int, tag string)) Events {
	return c.step(w, &at, s, &in, touch)
}

func (c *Controller) step(w *world.World, at *world.Moment, s *State, in *Input, touch func(int, string)) Events {
	var scene collide.Scene
	scene.World, scene.Moment, scene.Touch = collide.Of(w), (*collide.Moment)(at), touch
	steered := len(c.moves) > 0 && move.PlayOwn(c.moves, w, *at, s, *in)
	return s.eventsOf(move.Step(move.TuningOf(c), &scene, s.inner(), in.pack(), steered))
}

// eventsOf returns the public form of what a tick of s has reported.
func (s *State) eventsOf(events move.Event, impact fix.Num) Events {
	return Events{Event(events), (impact * fix.Num(s.inner().Rate)).Float()}
}

// Move is a move of a game's own, such as a grappling hook. It must keep no
// state of its own, and give the same result for the same arguments: what it has
// to remember goes into [State.SetMemory].
type Move interface {
	// Name identifies the move in replays.
	Name() string
	// Inputs lists the buttons that a search should try in order to use the move.
	Inputs() []Input
	// Step is called before each tick and returns the state, changed or not. If it
	// also returns true, it steers: the body moves by the state's velocity, with
	// collision, and neither gravity nor the buttons act on that tick.
	Step(w *world.World, at world.Moment, s State, in Input) (next State, steers bool)
}
