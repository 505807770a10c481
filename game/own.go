package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/platformer"
)

// Rule is a rule of a game's own. It must keep no state of its own, and give the
// same result for the same arguments: what it has to remember goes into State.Memory.
type Rule interface {
	// Name identifies the rule in replays.
	Name() string
	// Step is called after each tick and returns the state, changed or not. It can
	// move the body, open gates, and end the game or overturn its end.
	Step(g *Game, s State, in platformer.Input) State
}

// Script is a rule with more reach: it sees what the body struck and what befell the level's things, and can take
// things and cells away. It too must keep no state of its own: what it has to remember goes into [Turn.Memory].
type Script interface {
	// Name identifies the script in replays.
	Name() string
	// Play is called after each tick, before any rules. It must not keep the turn.
	Play(t *Turn)
}

// Reach is the most that a rule or a script does. To promise less than [Anything], give it a method
//
//	Reach() game.Reach
//
// The game then drops whatever else it changes, and a solver can still prove a level impossible.
type Reach uint8

// The reaches.
const (
	Anything  Reach = iota
	Restricts       // it only remembers, ends the game, or withholds the finish: a score, a time limit
	Forgives        // it may also let the player live through being hurt: hit points
)

func reachOf(rule any) Reach {
	if limited, ok := rule.(interface{ Reach() Reach }); ok {
		return limited.Reach()
	}
	return Anything
}

// allows returns what a rule of that reach may make of an outcome.
func (r Reach) allows(was, wanted Outcome) Outcome {
	if r == Anything || wanted.Dead() || was == Finished || was == Hurt && r == Forgives && wanted == Playing {
		return wanted
	}
	return was
}

// Own is what a game adds of its own. With a move, or a rule or a script that may do [Anything], a solver never says "impossible".
type Own struct {
	Moves   []platformer.Move
	Rules   []Rule
	Scripts []Script
	// Feels are the parameters that a script can switch the player to. They are scaled to the level as the first are.
	Feels []platformer.Params
}

func (o Own) clone() Own {
	return Own{slices.Clone(o.Moves), slices.Clone(o.Rules), slices.Clone(o.Scripts), slices.Clone(o.Feels)}
}

// describe checks o, and notes in l what it may do.
func (o Own) describe(l *life.Level, tickRate int) error {
	l.Free, l.Living = len(o.Moves) > 0, len(o.Scripts) > 0
	note := func(sort string, i int, rule any) error {
		if rule == nil {
			return fmt.Errorf("%s %d of the game's own is nil", sort, i)
		}
		l.Ends, l.Free, l.Forgives = true, l.Free || reachOf(rule) == Anything, l.Forgives || reachOf(rule) == Forgives
		return nil
	}
	var err error
	for i, rule := range o.Rules {
		err = cmp.Or(err, note("rule", i, rule))
	}
	for i, script := range o.Scripts {
		err = cmp.Or(err, note("script", i, script))
	}
	if i := slices.IndexFunc(o.Feels, func(p platformer.Params) bool { return p.TickRate != tickRate }); i >= 0 {
		return fmt.Errorf("feel %d of the game's own has another tick rate than the first", i)
	}
	return err
}

func (o Own) names() (names []string) {
	for _, m := range o.Moves {
		names = append(names, m.Name())
	}
	for _, r := range o.Rules {
		names = append(names, r.Name())
	}
	for _, s := range o.Scripts {
		names = append(names, s.Name())
	}
	return names
}
