package search

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// This file tells states apart by what play has changed in the level, and keeps them small.

// lifeMeasures is how many of a key's measures are of that: the nearest enemy, the nearest shot, and the timers.
const lifeMeasures = 3

// actorCells is how near an enemy that roams must be for its place to tell states apart.
const actorCells = 3

// changeable is what play can change near a cell.
type changeable struct {
	bits  []int // of the things that stay where they are
	shoot int   // the ticks between two shots of an enemy that may see the body; 0 for none
}

func (sp *Space) changeableNear(feet fix.Vec) *changeable {
	cell := sp.Map.CellAt(feet)
	if sp.changeable[cell] != nil {
		return sp.changeable[cell]
	}
	near, body := &changeable{}, sp.Map.Box(cell)
	for _, t := range sp.living {
		if t.Bit > life.LockBits && t.Collider.Territory().Overlaps(body.Grow(nearCells*sp.Map.Cell.Span())) {
			near.bits = append(near.bits, t.Bit)
		}
		if t.Shoot > 0 && t.Collider.Territory().Grow(t.Sight).Overlaps(body) {
			near.shoot = t.Shoot
		}
	}
	sp.changeable[cell] = near
	return near
}

// nearestActor returns how far the nearest enemy that roams is to one side, if one is near.
func (sp *Space) nearestActor(now *life.State, feet fix.Vec) (x fix.Num, near bool) {
	least := actorCells * sp.Map.Cell.Span()
	for i := range now.ActorCount {
		box, _ := sp.things.BoxOf(&now.Actors[i])
		if apart := box.Max.Sub(feet); apart.Span() < least {
			x, near, least = apart.X, true, apart.Span()
		}
	}
	return x, near
}

// livesNear reports whether something that play has set going is near the body.
func (sp *Space) livesNear(s *game.State) bool {
	_, now := life.In(s)
	feet := move.Of(&s.Body).Pos
	_, near := sp.nearestActor(now, feet)
	return near || now.TimerCount > 0 || now.ShotCount > 0 || sp.changeableNear(feet).shoot > 0
}

func (sp *Space) addLife(key *stateKey, s *game.State) {
	_, now := life.In(s)
	feet, measures := move.Of(&s.Body).Pos, key.measures[len(key.measures)-lifeMeasures:]
	near := sp.changeableNear(feet)
	key.coarse = mix(key.coarse, uint64(now.Feel)|bit(now.Pad != 0)<<16|uint64(now.Overlay.HoleCount)<<24)
	for _, word := range now.Overlay.Bits[:(len(sp.things.Locks)+63)/64] {
		key.coarse = mix(key.coarse, word)
	}
	for i := 0; sp.own && i < len(now.Memory); i++ {
		key.coarse = mix(key.coarse, uint64(uint32(now.Memory[i])))
	}
	// Which things are gone counts at the finer resolutions. At the others, only whether any that is near is.
	var gone uint64
	for _, n := range near.bits {
		gone = mix(gone, bit(now.Overlay.Has(n))*uint64(n))
	}
	key.coarse, key.fine = mix(key.coarse, bit(gone != 0)), mix(key.fine, mix(gone, sp.things.Terrain(now)))

	const steps = resolutions - 2
	if x, isNear := sp.nearestActor(now, feet); isNear {
		measures[0] = int64((x + 2*actorCells*sp.Map.Cell.Span()) / sp.place.X / 4)
	}
	if now.ShotCount > 0 {
		measures[1] = int64(now.Shots[0].Middle.X / sp.place.X / 2)
	} else if near.shoot > 0 {
		measures[1] = int64(s.Moment.Tick%near.shoot) << steps / int64(sp.cellTicks) / 2
	}
	if now.TimerCount > 0 {
		measures[2] = (int64(now.Timers[0].Ticks)<<steps/int64(sp.cellTicks) + 1<<resolutions) / 2
	}
}

// SceneOf returns the world as it is in a state. It holds until the next call.
func (sp *Space) SceneOf(s *game.State) *collide.Scene {
	scene := &sp.scene
	*scene = collide.Scene{World: sp.world, Moment: (*collide.Moment)(&s.Moment), Ignore: sp.tuningOf(s).Ignore}
	if sp.things.Living {
		_, now := life.In(s)
		sp.view.Show(sp.world, &now.Overlay)
		scene.World = &sp.view
	}
	return scene
}

func (sp *Space) tuningOf(s *game.State) *move.Tuning {
	if len(sp.things.Feels) == 1 {
		return sp.tuning
	}
	_, now := life.In(s)
	return sp.things.TuningOf(now)
}

// keptState is a state that takes little room unless the level has changed.
type keptState struct {
	body    platformer.State
	moment  world.Moment
	outcome game.Outcome
	memory  [4]int32
	marks   life.Marks
	life    *life.State // shared with its parent while they are the same
}

// keep stores a state that came of another, and returns its index.
func (s *Search) keep(state *game.State, parent *keptState) int32 {
	const chunk = len(s.states[0])
	marks, now := life.In(state)
	kept := keptState{state.Body, state.Moment, state.Outcome, state.Memory, *marks, parent.life}
	if kept.life == nil || s.things.Living && *now != *kept.life {
		kept.life, s.lives, s.work = new(*now), s.lives+1, s.work+stateCost
	}
	if s.kept%chunk == 0 {
		s.states = append(s.states, new([chunk]keptState))
	}
	s.states[s.kept/chunk][s.kept%chunk] = kept
	s.kept, s.work = s.kept+1, s.work+stateCost
	return int32(s.kept - 1)
}

func (s *Search) keptAt(index int32) *keptState {
	const chunk = int32(len(s.states[0]))
	return &s.states[index/chunk][index%chunk]
}

// restore makes a state the same as one that was kept.
func (sp *Space) restore(to *game.State, k *keptState) {
	marks, now := life.In(to)
	to.Body, to.Moment, to.Outcome, to.Memory, *marks = k.body, k.moment, k.outcome, k.memory, k.marks
	if sp.things.Living {
		sp.things.Copy(now, k.life)
	}
}
