package life

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// Happening is what befalls a thing. Package game documents each.
type Happening uint8

// The happenings, in package game's order.
const (
	Taken Happening = iota + 1
	Switched
	Opened
	Broken
	Crumbled
	Revealed
	Returned
	Entered
	Stomped
	Fired
	Wounded
)

// Change is something that befell a thing during a tick.
type Change struct {
	What  Happening
	Thing int
	Area  fix.Box
}

// Tick is the working set of one step of a game. It keeps its memory between uses.
type Tick struct {
	*Level
	// Scene shows the world through State's overlay.
	Scene  collide.Scene
	State  State
	Body   *move.State
	Moment *collide.Moment

	From        fix.Box // the body before its move
	WasGrounded bool
	Bumped      bool  // a ceiling
	Touches     []int // the things of the sensors on the body's way, some more than once

	Hurt, Acted bool
	Fell        bool // into a pit
	Contacts    []Contact
	Changes     []Change

	view collide.World
}

// Begin starts a tick, once State and Moment are set.
func (t *Tick) Begin() {
	t.view.Show(t.World, &t.State.Overlay)
	t.Scene.World, t.Scene.Moment = &t.view, t.Moment
	t.Forget()
}

// Forget drops what the last tick met. It is all the start that a tick needs if it does not Act.
func (t *Tick) Forget() {
	t.Hurt, t.Fell, t.Acted, t.Touches, t.Contacts, t.Changes = false, false, false, t.Touches[:0], t.Contacts[:0], t.Changes[:0]
}

// Touch notes a sensor on the body's way, and the index of its thing if it has one.
func (t *Tick) Touch(index int, hurts bool) {
	switch known := index >= 0 && index < len(t.Things); {
	case index == PitID-1:
		t.Fell = true
	case known && hurts && t.Things[index].Stomp == 0:
		t.wound(index)
	case known:
		t.Touches = append(t.Touches, index)
	case hurts:
		t.Hurt = true
	}
}

// Note adds a change to a thing that has not left its path.
func (t *Tick) Note(what Happening, index int) {
	var area fix.Box
	if thing := &t.Things[index]; thing.Collider != nil {
		area = t.boxAt(thing, 0)
	}
	t.Changes = append(t.Changes, Change{what, index, area})
}

// Act does all that follows from the body's move: first what can hurt it, and then, if nothing has, the rest.
// It lists the body's contacts if it is asked to, or needs them.
func (t *Tick) Act(contacts bool) {
	open := t.Moment.Open
	t.Acted = true
	if t.strikes || contacts {
		t.Contacts = AppendContacts(t.Contacts, &t.Scene, t.Body, t.Bumped)
	}
	t.moveEnemies()
	if !t.Hurt {
		t.strike()
		t.touchAll()
	}
	t.ageTimers()
	t.wrap()
	if t.Moment.Open != open || len(t.Changes) > 0 && !t.steady {
		t.Changed()
	}
}

// Changed makes the enemies look again, after the ground may have changed.
func (t *Tick) Changed() {
	for i := range t.State.ActorCount {
		t.State.Actors[i].Clear = 0
	}
}

// strike does what the contacts do.
func (t *Tick) strike() {
	b, overlay := t.Body, &t.State.Overlay
	for _, c := range t.Contacts {
		thing, index := t.ThingOf(c.Collider), c.Collider.ID-1
		dashed := b.Mode == move.Dashing && c.Side.X*fix.Num(b.DashX)+c.Side.Y*fix.Num(b.DashY) > 0
		switch {
		case thing.Bit == 0 || overlay.Has(thing.Bit):
		case thing.Does == Breakable && (thing.ByHead && c.Side.Y < 0 || thing.ByDash && dashed):
			overlay.Set(thing.Bit, true)
			t.Note(Broken, index)
		case thing.Does == Hidden && c.Side.Y < 0:
			overlay.Set(thing.Bit, true)
			t.Note(Revealed, index)
		case thing.Does == Crumble && (c.Side.Y > 0 || c.Side.X != 0 && Grips(t.Body)) && t.State.TimerOf(thing.Bit) < 0:
			t.startTimer(thing.Bit, thing.Delay)
		}
	}
}

// touchAll does what the sensors on the body's way do.
func (t *Tick) touchAll() {
	s, toggled, pad, stays := &t.State, uint64(0), -1, false
	for n, index := range t.Touches {
		switch thing := &t.Things[index]; {
		case slices.Contains(t.Touches[:n], index):
		case thing.Does == Opener && thing.Toggle:
			if thing.Gate&(s.Touched|toggled) == 0 {
				t.Moment.Open ^= thing.Gate
				t.hit(thing.Hit)
				t.Note(Switched, index)
			}
			toggled |= thing.Gate
		case thing.Does == Opener:
			t.open(index)
		case thing.Does == Door:
			t.unlock(index)
		case thing.Does == Refill:
			t.refill(index)
		case thing.Does == Teleporter && int(s.Pad) == thing.Pad+1:
			stays = true
		case thing.Does == Teleporter && t.Pads[thing.Pad].To >= 0 && (pad < 0 || thing.Pad < pad):
			pad = thing.Pad
		}
	}
	s.Touched = toggled
	if !stays {
		s.Pad = 0
	}
	if pad >= 0 {
		t.teleport(&t.Pads[pad])
	}
}

func (t *Tick) hit(n int) {
	if n > 0 && t.Moment.Switches[n-1] == 0 {
		t.Moment.Switches[n-1] = int32(max(t.Moment.Tick, 1))
	}
}

// open takes a key or a power, or hits a switch.
func (t *Tick) open(index int) {
	thing, s := &t.Things[index], &t.State
	switch {
	case thing.Back > 0:
		t.startTimer(thing.Bit, thing.Back)
		if t.Moment.Open&thing.Gate != 0 {
			return
		}
	case thing.Bit != 0:
		s.Overlay.Set(thing.Bit, true)
	}
	t.Moment.Open |= thing.Gate
	t.hit(thing.Hit)
	if thing.Power > 0 && int(s.Feel) < len(t.Feels) {
		s.Feel = t.Feels[s.Feel].After[thing.Power-1]
	}
	if thing.IsKey || thing.Power > 0 {
		t.Note(Taken, index)
	} else {
		t.Note(Switched, index)
	}
}

// unlock spends a use of a key on a door.
func (t *Tick) unlock(index int) {
	door, overlay := &t.Things[index], &t.State.Overlay
	uses := t.Uses(door.Gate, overlay.Has)
	if uses <= 0 || overlay.Has(door.Bit) {
		return
	}
	overlay.Set(door.Bit, true)
	if uses == 1 {
		t.Moment.Open &^= door.Gate
	}
	t.Note(Opened, index)
}

func (t *Tick) refill(index int) {
	b, thing := t.Body, &t.Things[index]
	if b.AirJumps == 0 && b.Dashes == 0 {
		return
	}
	b.AirJumps, b.Dashes, b.Fatigue = 0, 0, 0
	t.State.Overlay.Set(thing.Bit, true)
	if thing.Back > 0 {
		t.startTimer(thing.Bit, thing.Back)
	}
	t.Note(Taken, index)
}

// Arrival returns where a teleporter puts the feet.
func (l *Level) Arrival(from *Pad, at *collide.Moment) fix.Vec {
	to := &l.Pads[from.To]
	return to.Feet.Add(l.Things[to.Thing].Collider.Offset(at, at.Tick))
}

func (t *Tick) teleport(from *Pad) {
	t.Body.Teleport(t.Arrival(from, t.Moment))
	t.State.Pad = int32(from.To + 1)
	t.Note(Entered, from.Thing)
}

// wrap takes a body whose feet have passed an edge that wraps to the other side.
func (t *Tick) wrap() { t.Body.Pos = t.Body.Pos.Add(t.wrapping(t.Body.Pos)) }

// wrapping returns how far the edges move what is at a place.
func (l *Level) wrapping(at fix.Vec) (by fix.Vec) {
	for i := range l.Wraps {
		if l.Wraps[i].Moves(at) {
			by = by.Add(l.Wraps[i].Shift)
		}
	}
	return by
}

// Keep notes what a checkpoint keeps.
func (s *State) Keep() { s.KeptFeel, s.KeptLocks = s.Feel, [LockBits / 64]uint64(s.Overlay.Bits[:]) }

// Respawn puts back what a death undoes: enemies, crumbles and refills return, and keys and powers are as at the checkpoint.
func (l *Level) Respawn(s *State, open uint64) {
	*s = State{Overlay: s.Overlay, Memory: s.Memory, Head: Head{Feel: s.KeptFeel, KeptFeel: s.KeptFeel, KeptLocks: s.KeptLocks}}
	copy(s.Overlay.Bits[:], s.KeptLocks[:])
	for i := range l.Things {
		switch t := &l.Things[i]; {
		case t.Bit == 0:
		case t.Does == Enemy, t.Does == Crumble, t.Does == Refill, t.Power > 0 && t.Gate&open == 0:
			s.Overlay.Set(t.Bit, false)
		}
	}
}
