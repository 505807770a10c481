package main

import "github.com/loikka/loikka/game"

const fullHearts, mercyTicks = 3, 60

// hearts gives the hero hit points. They are part of the state, so replays and the solver have them too.
type hearts struct{}

func (hearts) Name() string { return "hearts" }

// Reach promises that it does no more than forgive a hit, so the solver can still prove a level impossible.
func (hearts) Reach() game.Reach { return game.Forgives }

func (hearts) Play(t *game.Turn) {
	lost, safeUntil := &t.Memory()[0], &t.Memory()[1]
	if now := int32(t.Moment.Tick); t.Outcome == game.Hurt && now >= *safeUntil {
		*lost, *safeUntil = *lost+1, now+mercyTicks
	}
	if t.Outcome == game.Hurt && *lost < fullHearts {
		t.Outcome = game.Playing
	}
}

func (b *burrow) hearts() int { return fullHearts - int(b.hero.ScriptMemory()[0]) }
