package game

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

// maxFeels bounds the different sets of parameters that powers can lead to: eight that have nothing in common.
const maxFeels = 256

// powerOf returns the number of a thing's power, from 1.
func (b *builder) powerOf(t *level.Thing, works trigger) int {
	i := slices.IndexFunc(b.powers, func(other *level.Thing) bool { return nameOf(other) == nameOf(t) && slices.Equal(other.Sets, t.Sets) })
	if i < 0 {
		i, b.powers, b.things.Powers = len(b.powers), append(b.powers, t), append(b.things.Powers, works.bit())
	}
	return i + 1
}

// valuesOf returns the parameters that a power gives, in the level's units.
func (b *builder) valuesOf(power *level.Thing) (map[string]any, error) {
	p, values := b.params.Scaled(b.things.Unit), map[string]any{}
	for _, set := range power.Sets {
		key, value, _ := strings.Cut(set, "=")
		if key == "tile" || key == "tick_rate" {
			return nil, fmt.Errorf("a power cannot change %s", key)
		}
		if err := p.Set(key, value); err != nil {
			return nil, err
		}
		values[key], _ = p.Scaled(b.params.Tile).Get(key)
	}
	return values, nil
}

// addFeels lists the player's feels: that of the start, the game's own, and all that powers make of those.
func (b *builder) addFeels() error {
	type feel struct {
		root    int
		changes map[string]any
	}
	roots, gives := []platformer.Params{b.params}, make([]map[string]any, len(b.powers))
	for _, p := range b.own.Feels {
		p = p.Scaled(b.params.Tile)
		p.Surfaces = merged(b.params.Surfaces, p.Surfaces) // the level's springs are among them
		roots = append(roots, p)
	}
	for i, power := range b.powers {
		var err error
		if gives[i], err = b.valuesOf(power); err != nil {
			return fmt.Errorf("the power %q: %w", nameOf(power), err)
		}
	}
	var feels []feel
	for root := range roots {
		feels = append(feels, feel{root: root})
	}
	for i := 0; i < len(feels); i++ {
		controller, err := b.compile(roots[feels[i].root], feels[i].changes)
		if err != nil {
			return err
		}
		own := life.Feel{Tuning: func() *move.Tuning { return move.TuningOf(controller()) }}
		for _, values := range gives {
			next := feel{feels[i].root, merged(feels[i].changes, values)}
			n := slices.IndexFunc(feels, func(f feel) bool { return f.root == next.root && maps.Equal(f.changes, next.changes) })
			if n < 0 {
				n, feels = len(feels), append(feels, next)
			}
			own.After = append(own.After, uint16(n))
		}
		if len(feels) > maxFeels*len(roots) {
			return fmt.Errorf("the powers can be combined in more than %d ways, which is the limit", maxFeels)
		}
		b.feels, b.things.Feels = append(b.feels, controller), append(b.things.Feels, own)
	}
	return nil
}

func merged[V any](base, top map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, base)
	maps.Copy(both, top)
	return both
}

// compile checks a feel now. Surfaces make it slow to compile, so one that powers lead to waits until it is needed.
func (b *builder) compile(p platformer.Params, changes map[string]any) (func() *platformer.Controller, error) {
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		if err := p.Set(key, changes[key]); err != nil {
			return nil, err
		}
	}
	quick, moves := p, b.own.Moves
	if len(changes) > 0 {
		quick.Surfaces = nil
	}
	checked, err := platformer.New(quick, moves...)
	if err != nil && len(changes) > 0 {
		err = fmt.Errorf("with the powers that give %s: %w", strings.Join(slices.Sorted(maps.Keys(changes)), ", "), err)
	}
	if len(changes) == 0 {
		return func() *platformer.Controller { return checked }, err
	}
	return sync.OnceValue(func() *platformer.Controller {
		if whole, err := platformer.New(p, moves...); err == nil {
			return whole
		}
		return checked // its surfaces do not go with the powers
	}), err
}
