package game

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// trigger is what the keys, switches and powers of one name work.
type trigger struct {
	gate, hit int
	counted   bool // a key of that name has uses
}

func (t trigger) bit() uint64 {
	if t.gate == 0 {
		return 0
	}
	return 1 << (t.gate - 1)
}

// nameOf returns the name that an opener turns on. A power that has none goes by what it gives.
func nameOf(t *level.Thing) string { return cmp.Or(t.Name, strings.Join(t.Sets, " ")) }

func (b *builder) numberTriggers() error {
	b.triggers = map[string]trigger{}
	for i := range b.level.Things {
		if t := &b.level.Things[i]; meaning.Of(t.Is).Bound == meaning.Opener {
			known := b.triggers[nameOf(t)]
			b.triggers[nameOf(t)] = trigger{gate: cmp.Or(known.gate, len(b.triggers)+1), counted: known.counted || t.Traits.Uses > 0}
		}
	}
	for i := range b.level.Things {
		after := b.level.Things[i].After
		if waited, known := b.triggers[after]; known && after != "" && waited.hit == 0 {
			b.hits++
			waited.hit = b.hits
			b.triggers[after] = waited
		}
	}
	switch {
	case len(b.triggers) > world.MaxGates:
		return fmt.Errorf("keys and switches have %d different names; the limit is %d", len(b.triggers), world.MaxGates)
	case b.hits > world.MaxSwitches:
		return fmt.Errorf("paths wait for %d different names; the limit is %d", b.hits, world.MaxSwitches)
	}
	b.openers = len(b.triggers)
	return nil
}

// triggerFor returns the trigger of a name that something waits for. One that no
// key or switch has is warned of, and gets a gate all the same if one is left.
func (b *builder) triggerFor(is level.Meaning, verb, name string) trigger {
	t, known := b.triggers[name]
	if !known && len(b.triggers) < world.MaxGates {
		t.gate = len(b.triggers) + 1
		b.triggers[name] = t
	}
	if t.gate == 0 || t.gate > b.openers {
		b.warnf("a %s %s %q, but no key or switch has that name", is, verb, name)
	}
	return t
}

// switchFor returns the switch that a thing's path waits for, or 0 if nothing can hit it.
func (b *builder) switchFor(t *level.Thing) int {
	waited := b.triggerFor(t.Is, "waits for", t.After)
	if waited.gate != 0 && waited.hit == 0 && b.hits < world.MaxSwitches && b.things.Free {
		b.hits++
		waited.hit = b.hits
		b.triggers[t.After] = waited
	}
	return waited.hit
}
