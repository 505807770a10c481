package bound

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/core/move"
)

// Covers reports whether the bound knows all that can happen in a game. It does
// not know a game's own moves and rules, nor a platform that is driven by hand.
func Covers(g *game.Game) bool {
	driven := func(c *collide.Collider) bool { return c.Motion != nil && c.Motion.Driven }
	return len(g.Rules())+len(g.Controller().Moves()) == 0 && !slices.ContainsFunc(collide.Of(g.World()).Shapes(), driven)
}

// LocksOf returns what is open in a state.
func LocksOf(s *game.State) Locks { return locksAt((*collide.Moment)(&s.Moment)) }

// Of returns a game's level, from its start.
func Of(g *game.Game) *Level {
	start, things := g.Start(), g.Level().Things
	role := func(c *collide.Collider) (r Role) {
		r.Deadly = c.Tag == game.HazardTag
		if r.Deadly || c.ID < 1 || c.ID > len(things) {
			return r
		}
		t := &things[c.ID-1]
		r.Goal = meaning.Of(t.Is).Bound == meaning.Finish
		if meaning.Of(t.Is).Bound == meaning.Opener {
			gate, hit := g.Trigger(t.Name)
			r.Opens = Locks{Gates: 1 << (gate - 1), Switches: uint16(uint32(1) << hit >> 1)}
		}
		return r
	}
	return &Level{
		World: collide.Of(g.World()), Tuning: move.TuningOf(g.Controller()), Bottom: fix.From(g.Level().Bounds().Max.Y),
		Role: role, Start: *move.Of(&start.Body), Moment: collide.Moment(start.Moment),
	}
}
