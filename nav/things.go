package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/world"
)

// This file is teleporters, refills and crumbling floors. The state of a game is too large
// to copy at every fork of a search, so a body remembers only what it has itself set off.

// usedThings is what a body has set off.
type usedThings struct {
	pad    int32 // one more than the teleporter that it has arrived at, and has yet to leave
	recent [6]usedThing
}

// usedThing is a crumble or a refill, and the ticks since it was set off. The zero usedThing is none.
type usedThing struct{ bit, age uint16 }

// thingsOf returns the things of a game's world, if a body can use any of them.
func thingsOf(w *collide.World) *life.Level {
	usable := func(t life.Thing) bool { return t.Does == life.Teleporter || comesBack(&t) }
	if l, ok := w.Things.(*life.Level); ok && slices.ContainsFunc(l.Things, usable) {
		return l
	}
	return nil
}

// comesBack reports whether a thing is of a sort that goes when it is used, and may return.
func comesBack(t *life.Thing) bool { return t.Does == life.Crumble || t.Does == life.Refill }

// crumbles reports whether c gives way under the graph's character.
func (g *graph) crumbles(c *collide.Collider) bool {
	return g.things != nil && g.things.ThingOf(c).Does == life.Crumble
}

// carries reports whether c takes the graph's character somewhere else.
func (g *graph) carries(c *collide.Collider) bool {
	if g.things == nil {
		return false
	}
	t := g.things.ThingOf(c)
	return t.Does == life.Teleporter && g.things.Pads[t.Pad].To >= 0
}

// UpdateThings repairs the graph where a game's things have gone or returned, such as bricks,
// crumbling floors and doors that spend keys. now is what Game.WorldAt returns.
// If nothing has changed it does nothing, so a game can call it on every tick.
func (g *Graph) UpdateThings(now *world.World) {
	next, was := collide.Of(now).Overlay(), g.overlays[actual]
	if next == was {
		return
	}
	lasting, w := next, collide.Of(g.world)
	var edits []fix.Box
	for _, c := range w.Shapes() {
		if c.Bit == 0 {
			continue
		}
		returns := g.things != nil && comesBack(g.things.ThingOf(c)) && g.things.ThingOf(c).Back > 0
		if returns {
			lasting.Set(c.Bit, false) // the graph counts on its return, and an agent waits for that
		}
		switch {
		case next.Has(c.Bit) == was.Has(c.Bit):
		case returns:
			g.log(glimpsed, g.extentOf(c))
		default:
			edits = append(edits, g.extentOf(c))
		}
	}
	for _, cell := range slices.Concat(next.Holes[:next.HoleCount], was.Holes[:was.HoleCount]) {
		if next.HasHole(int(cell)) != was.HasHole(int(cell)) {
			cols := int(w.Grid.Bounds().Size().X / w.Grid.CellSize().X)
			edits = append(edits, g.tileBox(int(cell)%cols, int(cell)/cols))
		}
	}
	g.overlays, g.overlaid = [layers]collide.Overlay{lasting, lasting, next}, true
	g.edit(edits)
}

// thingAt returns the thing of a bit, or nil. A saved agent may be from another level.
func (s *simulator) thingAt(bit uint16) *life.Thing {
	if l := s.g.things; int(bit) < len(l.ByBit) && l.ByBit[bit] >= 0 {
		return &l.Things[l.ByBit[bit]]
	}
	return nil
}

// hideUsed takes away what a body has used up, until its tick is over.
func (s *simulator) hideUsed(b *body) {
	s.hidden, s.sensed = s.hidden[:0], s.sensed[:0]
	for _, u := range b.used.recent {
		if t := s.thingAt(u.bit); t != nil && int(u.age) >= t.Delay && !s.overlay.Has(t.Bit) {
			s.overlay.Set(t.Bit, true)
			s.hidden = append(s.hidden, t.Bit)
		}
	}
}

// useThings does to a body what package life does after its move.
func (s *simulator) useThings(b *body) {
	kept := b.used.recent[:0]
	for _, u := range b.used.recent {
		if t := s.thingAt(u.bit); t != nil && (t.Back == 0 || int(u.age)+1 < t.Delay+t.Back) {
			kept = append(kept, usedThing{u.bit, min(u.age, life.MaxTicks-1) + 1})
		}
	}
	clear(b.used.recent[len(kept):])

	shake := func(c *collide.Collider, _ fix.Vec) {
		if s.g.crumbles(c) {
			b.used.add(c.Bit)
		}
	}
	if b.Grounded {
		s.scene.Touching(b.Box(), fix.Y, 1, shake)
	}
	if life.Grips(&b.State) {
		s.scene.Touching(b.Box(), fix.X, fix.Num(b.Side), shake)
	}
	for _, bit := range s.hidden {
		s.overlay.Set(bit, false)
	}
	s.useSensed(b)
}

// useSensed uses the refills and the teleporters on a body's way.
func (s *simulator) useSensed(b *body) {
	l, pad, stays := s.g.things, -1, false
	for _, index := range s.sensed {
		switch t := &l.Things[index]; {
		case t.Does == life.Refill && b.AirJumps|b.Dashes != 0:
			b.AirJumps, b.Dashes, b.Fatigue = 0, 0, 0
			b.used.add(t.Bit)
		case t.Does != life.Teleporter:
		case int(b.used.pad) == t.Pad+1:
			stays = true
		case l.Pads[t.Pad].To >= 0 && (pad < 0 || t.Pad < pad):
			pad = t.Pad
		}
	}
	if !stays {
		b.used.pad = 0
	}
	if pad >= 0 {
		b.Teleport(l.Arrival(&l.Pads[pad], &s.now))
		b.used.pad, b.events = int32(l.Pads[pad].To+1), b.events|teleported
	}
}

// teleported is an event of a rehearsal, beside those of the step.
const teleported move.Event = 1 << 31

// add notes a thing that has been set off. To make room, it forgets the oldest, which the body has left behind.
func (u *usedThings) add(bit int) {
	for i := range u.recent {
		if u.recent[i].bit == 0 {
			u.recent[i].bit = uint16(bit)
		}
		if int(u.recent[i].bit) == bit {
			return
		}
	}
	u.recent[copy(u.recent[:], u.recent[1:])] = usedThing{bit: uint16(bit)}
}

// key tells apart what bodies have used, but not when.
func (u *usedThings) key() (key uint64) {
	for _, t := range u.recent {
		key += scramble(uint64(t.bit))
	}
	return key + uint64(u.pad)
}
