package nav

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/platformer"
)

// fingerprint tells what a graph is for.
type fingerprint struct{ level, feel, options uint64 }

func (g *graph) fingerprint() fingerprint {
	options := hashOfText(fmt.Sprintf("%q", slices.Sorted(slices.Values(g.hazards))))
	options = mix(options, fix.Num(g.effort), fix.Num(bit(g.things != nil)), g.origin.X, g.origin.Y, g.cell.X, g.cell.Y, fix.Num(g.cols), fix.Num(g.rows), g.bottom)
	return fingerprint{g.hashOfLevel(), hashOfFeel(g.ctl), options}
}

func (c *coder) fingerprint(p *fingerprint) { numbers(c, &p.level, &p.feel, &p.options) }

// check returns an error unless something was saved for p.
func (p fingerprint) check(what string, saved fingerprint) error {
	switch {
	case saved.feel != p.feel:
		return fmt.Errorf("nav: the %s was saved for another feel", what)
	case saved.level != p.level:
		return fmt.Errorf("nav: the %s was saved in another level, or this one has changed since", what)
	case saved.options != p.options:
		return fmt.Errorf("nav: the %s was saved with other options", what)
	}
	return nil
}

func hashOfText(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // it cannot fail
	return hash.Sum64()
}

// hashOfFeel leaves out what is off or as in the default, so that a later release may add parameters.
func hashOfFeel(c *platformer.Controller) (hash uint64) {
	p, usual := c.Params(), platformer.Default()
	for key, value := range p.All() {
		if plain, ok := usual.Get(key); !ok || fmt.Sprint(plain) != fmt.Sprint(value) {
			hash += scramble(hashOfText(fmt.Sprintln(key, value)))
		}
	}
	for _, own := range c.Moves() {
		hash = scramble(hash) + hashOfText(own.Name())
	}
	return hash
}

func (g *graph) hashOfLevel() uint64 {
	w := collide.Of(g.world)
	left, right := w.Sides()
	hash, colliders := mix(0, left, right), map[*collide.Collider]uint64{}
	w.EachPiece(func(p *collide.Piece, at fix.Vec) {
		if _, ok := colliders[p.Of]; !ok {
			colliders[p.Of] = g.hashOfCollider(p.Of)
		}
		hash = mixBox(hash+colliders[p.Of], p.Box.Add(at))
		for _, e := range p.Edges {
			hash = mixBox(hash, fix.Box{Min: e.From, Max: e.To})
		}
	})
	for _, area := range g.unsure {
		hash = mixBox(hash, area)
	}
	return hash
}

func (g *graph) hashOfCollider(c *collide.Collider) uint64 {
	hash := mix(hashOfText(c.Tag), fix.Num(c.Kind), fix.Num(c.Layer), fix.Num(c.Gate), fix.Num(c.While), fix.Num(c.Bit), fix.Num(bit(c.Appears)))
	if m := c.Motion; m != nil && !m.Driven {
		hash = mix(hash, fix.Num(c.Serial), fix.Num(m.Period), fix.Num(m.Phase), fix.Num(m.Switch))
		for _, stop := range m.Stops {
			hash = mix(hash, stop.Offset.X, stop.Offset.Y, stop.Time)
		}
	}
	if c.Blink.Period != 0 {
		hash = mix(hash, fix.Num(c.Serial), fix.Num(c.Blink.On), fix.Num(c.Blink.Period), fix.Num(c.Blink.Phase))
	}
	if g.things != nil {
		t := g.things.ThingOf(c)
		hash = mix(hash, fix.Num(bit(g.crumbles(c))), fix.Num(t.Delay), fix.Num(t.Back))
		if g.carries(c) {
			to := g.things.Pads[g.things.Pads[t.Pad].To].Feet
			hash = mix(hash, to.X, to.Y)
		}
	}
	return hash
}

func mixBox(hash uint64, b fix.Box) uint64 { return mix(hash, b.Min.X, b.Min.Y, b.Max.X, b.Max.Y) }
