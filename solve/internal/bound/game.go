package bound

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
)

// Covers reports whether the bound knows all that can happen in a game. It does not
// know a game's own moves, its rules that may do anything, nor a platform that is driven by hand.
func Covers(g *game.Game) bool {
	driven := func(c *collide.Collider) bool { return c.Motion != nil && c.Motion.Driven }
	return !life.Of(g).Free && !slices.ContainsFunc(collide.Of(g.World()).Shapes(), driven)
}

// Of returns a game's level, from its start.
func Of(g *game.Game) *Level {
	lv := &Level{World: collide.Of(g.World()), Things: life.Of(g), Bottom: life.Of(g).Bottom, HasCell: g.Level().Has}
	lv.Role = func(c *collide.Collider) Role {
		t := lv.Things.ThingOf(c)
		r := Role{Deadly: c.Tag == game.HazardTag, Goal: t.Does == life.Goal, Opens: Locks{Things: lv.lockOf(t)}}
		if t.Does == life.Opener {
			r.Opens.Gates, r.Opens.Switches = t.Gate, uint16(uint32(1)<<t.Hit>>1)
		}
		return r
	}
	return lv.From(new(g.Start()))
}

// From returns the level as it is in a state at rest.
func (lv Level) From(s *game.State) *Level {
	_, now := life.In(s)
	lv.Start, lv.Moment, lv.Life, lv.Tuning = *move.Of(&s.Body), collide.Moment(s.Moment), *now, lv.Things.TuningOf(now)
	lv.Midway = false
	return &lv
}

// Within returns a part of the level.
func (lv Level) Within(area fix.Box) *Level {
	lv.Area, lv.Bottom = area, min(lv.Bottom, area.Max.Y)
	return &lv
}

// Extent returns the area whose pieces count.
func (lv *Level) Extent() fix.Box { return cmp.Or(lv.Area, collide.Everywhere()) }

// LocksOf returns what is open in a state. The gate of a key that has been spent counts as open.
func (lv *Level) LocksOf(s *game.State) Locks {
	_, now := life.In(s)
	return lv.locksAt((*collide.Moment)(&s.Moment), now)
}

func (lv *Level) locksAt(at *collide.Moment, now *life.State) Locks {
	l := Locks{Gates: at.Open}
	for i, hit := range at.Switches {
		if hit != 0 {
			l.Switches |= 1 << i
		}
	}
	for word, set := range now.Overlay.Bits[:(len(lv.Things.Locks)+63)/64] {
		for ; set != 0; set &= set - 1 {
			if n := 64*word + bits.TrailingZeros64(set); n < len(lv.Things.Locks) {
				t := &lv.Things.Things[lv.Things.Locks[n]]
				l.Gates, l.Things = l.Gates|t.Gate, l.Things|lv.lockOf(t)
			}
		}
	}
	return l
}

// lockOf returns the bit of Locks.Things for a key that has uses, or for its door.
// If a level has too many of those, it is 0, and the uses are not counted.
func (lv *Level) lockOf(t *life.Thing) uint64 {
	if t.Bit == 0 || t.Bit > life.LockBits || len(lv.Things.Locks) > 64 {
		return 0
	}
	return 1 << (t.Bit - 1)
}

// CanOpen reports whether a touch of a sensor opens something new, when just those locks are open.
func (lv *Level) CanOpen(c *collide.Collider, open Locks) bool {
	t := lv.Things.ThingOf(c)
	has := func(bit int) bool { return open.Things>>(bit-1)&1 != 0 }
	role := lv.Role(c)
	return !open.Has(role.Opens) && (!role.Passable || open.Has(role.After)) && (t.Does != life.Door || lv.Things.Uses(t.Gate, has) > 0)
}
