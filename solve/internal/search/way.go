package search

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
)

// Way is how a search has come to a state that it has yet to keep.
type Way struct {
	s *Search
	n node
}

// Lands reports whether the way's last tick ends a flight.
func (w Way) Lands() bool { return w.n.lands }

func (s *Search) admits(n node, state *game.State) bool {
	return s.Admit == nil || s.Admit(state, Way{s, n})
}

// All returns the buttons from the task's start.
func (w Way) All() []platformer.Input {
	_, inputs := w.s.history(w.n, 0)
	return inputs
}

// Last returns the end of the way: from a state at least that many ticks before the last foothold that the search went on from.
func (w Way) Last(ticks int) (from game.State, inputs []platformer.Input) {
	at := &w.s.nodes[w.n.parent]
	for w.s.restore(&from, w.s.keptAt(at.state)); at.parent >= 0 && !HasFoothold(move.Of(&from.Body)); w.s.restore(&from, w.s.keptAt(at.state)) {
		at = &w.s.nodes[at.parent]
	}
	at, inputs = w.s.history(w.n, at.time-int32(ticks))
	w.s.restore(&from, w.s.keptAt(at.state))
	return from, inputs
}

// IsWith reports whether a body that has a foothold is on the same platform as another, or can walk there.
func (sp *Space) IsWith(s, other *game.State) bool {
	return sp.samePlace(s, &landing{body: *move.Of(&other.Body), moment: collide.Moment(other.Moment)})
}

// Rides reports whether a body stands on something that moves.
func (sp *Space) Rides(s *game.State) bool {
	b := move.Of(&s.Body)
	if !sp.world.Moving || !HasFoothold(b) {
		return false
	}
	rides := false
	sp.SceneOf(s).Overlapping(b.Box().Grow(2*collide.Seam), collide.Floors, func(c *collide.Collider, _ fix.Vec) { rides = rides || c.Motion != nil })
	return rides
}
