package solve

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

// This file blames a level's things: doors and their keys, powers, breakables and teleporters.

func opensAny(s heuristic.Sensor, locks bound.Locks) bool {
	return s.Role.Opens.Among(locks) != bound.Locks{}
}

func (b *blockerFinder) hasOpener(locks bound.Locks) bool {
	return slices.ContainsFunc(b.space.Map.Sensors, func(s heuristic.Sensor) bool { return opensAny(s, locks) })
}

// opener is the keys, switches or powers that open some locks.
type opener struct {
	sort, name string
	unreached  []fix.Box
	anyIsTaken bool
}

func (o opener) String() string { return fmt.Sprintf("%s %q", o.sort, o.name) }

func (b *blockerFinder) openerOf(locks bound.Locks) (o opener) {
	for _, spot := range b.space.Map.Sensors {
		if !opensAny(spot, locks) || spot.ID == 0 {
			continue
		}
		thing := &b.game.Level().Things[spot.ID-1]
		o.sort, o.name = string(thing.Is), cmp.Or(thing.Name, strings.Join(thing.Sets, " "))
		if b.reach.Touches(spot.ID) {
			o.anyIsTaken = true
		} else {
			o.unreached = append(o.unreached, spot.Area)
		}
	}
	return o
}

// cutOff says why an opener is out of reach, and notes that in the blocker. It is empty if that has been said.
func (b *blockerFinder) cutOff(at *Blocker, o opener, locks bound.Locks) string {
	if b.asked.Has(locks) {
		return ""
	}
	b.asked = b.asked.With(locks)
	key, waitsFor := b.blame(o.unreached, "the "+o.sort)
	if waitsFor == locks || key.To == at.To {
		return "lies behind it"
	}
	at.Key = key
	b.addRemedy(key)
	return fmt.Sprintf("is cut off by %v", key)
}

// door describes a door, and why it stays shut.
func (b *blockerFinder) door(at *Blocker, needs bound.Locks) *Blocker {
	key := b.openerOf(needs)
	at.Is, at.Name, at.text = Door, key.name, "a door at "+b.cellOf(at.To)
	if key.anyIsTaken {
		at.text += fmt.Sprintf(", whose %v can be had, but not with a way back to the door", key)
	} else if why := b.cutOff(at, key, needs); why != "" {
		at.text += fmt.Sprintf(", whose %v %s", key, why)
	}
	return at
}

// spentDoor describes a door that spends a use of a key.
func (b *blockerFinder) spentDoor(at *Blocker, needs bound.Locks) *Blocker {
	things := b.level.Things
	keys := bound.Locks{Gates: things.Things[things.Locks[bits.TrailingZeros64(needs.Things)]].Gate}
	key := b.openerOf(keys)
	if !key.anyIsTaken {
		return b.door(at, keys)
	}
	at.Is, at.Name, at.text = Door, key.name, fmt.Sprintf("a door at %s, for which no use of the %v is left", b.cellOf(at.To), key)
	if len(key.unreached) > 0 {
		if why := b.cutOff(at, key, needs); why != "" {
			at.text += "; another such key " + why
		}
	}
	return at
}

// addRemedy names a power or a switch that is out of reach, if the bound would pass the blocker with it.
func (b *blockerFinder) addRemedy(at *Blocker) {
	remedies := b.level.Things.PowerGates()
	for _, c := range b.level.World.Shapes() {
		remedies |= c.While
	}
	budget := b.newBudget(quickSearch)
	held := b.reach.OpensAt(fix.VecFrom(at.From)).Gates
	past := fix.VecFrom(*cmp.Or(at.past, &at.To))
	for left := remedies &^ held &^ b.asked.Gates; left != 0 && at.Name == ""; {
		next := cmp.Or(left&b.reach.Opens().Gates, left) // one that can be had is the likelier
		with, locks := *b.level, bound.Locks{Gates: next & -next}
		left &^= locks.Gates
		if b.isWorld() { // only the room of the blocker is looked at
			with = *with.Within(b.rooms.Around(b.rooms.RoomOf(fix.VecFrom(at.From))).Union(b.rooms.Around(b.rooms.RoomOf(fix.VecFrom(at.To)))))
			with.Start.Pos, with.Moment.Open = fix.VecFrom(at.From), held
		}
		with.Moment.Open |= locks.Gates
		passes := func(r *bound.Reach) bool {
			return r.Finishes() || r.EverHolds(past) && !b.reach.EverHolds(past)
		}
		reach := b.bound(&with, budget, (*bound.Reach).Finishes)
		if reach == nil || !passes(reach) {
			continue
		}
		if o, isForgone := b.forgone(locks); isForgone {
			at.Name, at.text = o.name, fmt.Sprintf("%s; the %s %q might help, but it must not take that", at.text, o.is, o.name)
		} else if remedy := b.openerOf(locks); remedy.anyIsTaken {
			at.Name, at.text = remedy.name, fmt.Sprintf("%s; the %v might help, and can be had, but not with a way back there", at.text, remedy)
		} else if b.hasOpener(locks) {
			at.Name, at.text = remedy.name, fmt.Sprintf("%s; the %v might help, but it %s", at.text, remedy, cmp.Or(b.cutOff(at, remedy, locks), "is out of reach"))
		}
	}
}

// addWrongWay names a teleporter that must be avoided, or that leads into the reach from outside it.
func (b *blockerFinder) addWrongWay(at *Blocker) {
	pads := b.level.Things.Pads
	for n, pad := range life.Of(b.game).Pads {
		if pad.To != pads[n].To && b.reach.Touches(pad.Thing+1) {
			at.text += fmt.Sprintf("; the teleporter at %s is in the area to avoid", b.cellOf(pad.Feet.Float()))
			return
		}
	}
	for n, pad := range pads {
		if pad.To >= 0 && pads[pad.To].To < 0 && b.reach.Touches(pads[pad.To].Thing+1) && !b.reach.Touches(pad.Thing+1) {
			at.text += fmt.Sprintf("; the teleporter at %s leads only the other way, to %s", b.cellOf(pad.Feet.Float()), b.endOf(n))
			return
		}
	}
}

// endOf returns the cell that a teleporter leads to.
func (b *blockerFinder) endOf(pad int) string {
	pads := b.level.Things.Pads
	return b.cellOf(pads[max(pads[pad].To, 0)].Feet.Float())
}

// thingAt returns a thing of some sort that a body in a cell is in, or nil.
func (b *blockerFinder) thingAt(cell int, does life.Does) *life.Thing {
	body := b.Box(cell).Swept(fix.Vec{Y: min(b.Cell.Y-b.level.Tuning.Height, 0)})
	for i := range b.level.Things.Things {
		if t := &b.level.Things.Things[i]; t.Does == does && t.Collider != nil && t.Collider.Box.Overlaps(body) {
			return t
		}
	}
	return nil
}

func breaksBy(t *life.Thing) string {
	switch {
	case !t.ByHead:
		return "only a dash breaks"
	case !t.ByDash:
		return "breaks only from below"
	}
	return "breaks only from below, or to a dash"
}

// blamePatrol puts the blame on a hazard that moves, if one closes the way.
func (b *blockerFinder) blamePatrol(at *Blocker) {
	from, to := fix.VecFrom(at.From), fix.VecFrom(at.To)
	way := fix.Box{Min: to, Max: to}.Grow(b.Cell.Span())
	for i, closed := range slices.Concat(b.reach.Patrols, b.reach.Covered) {
		if at.Is == Door || at.Is == Teleporter || at.Is == Hazard || !closed.Overlaps(way) {
			continue
		}
		feet := fix.Vec{X: (closed.Min.X + closed.Max.X) / 2, Y: min(max(from.Y, closed.Min.Y), closed.Max.Y)}.Float()
		startsIn := closed.Grow(1).Overlaps(fix.Box{Min: from, Max: from})
		if y := fix.From(feet.Y); !startsIn && !b.reach.EverHolds(fix.Vec{X: closed.Min.X - 1, Y: y}) && !b.reach.EverHolds(fix.Vec{X: closed.Max.X + 1, Y: y}) {
			continue // the body does not get as far as that
		}
		text := "a hazard that moves, but never leaves "
		if i < len(b.reach.Patrols) {
			text = "a patrol that fills the corridor as far as "
		}
		*at = Blocker{Is: Hazard, From: at.From, To: feet, text: text + b.cellOf(feet)}
	}
}
