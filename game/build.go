package game

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// springTiles is how high a spring throws if neither it nor the preset says.
const springTiles = 7

// thing is what a step needs to know of one of the level's things.
type thing struct {
	is      level.Meaning
	handle  world.Handle
	trigger trigger
	bonus   int
}

// trigger is what the keys and switches of one name work.
type trigger struct{ gate, hit int }

// builder turns a level into a world.
type builder struct {
	*Game
	params  platformer.Params
	hits    int
	openers int                    // the gates that keys and switches open come first
	missing map[string]bool        // warnings, once each
	solids  map[cell][]level.Thing // the solid things, by the cell of their middle; nil until needed
}

func (g *Game) build(p platformer.Params, moves []platformer.Move) (err error) {
	lv := g.level
	if lv.Start == nil {
		return level.ErrNoStart
	}
	if far := float64(world.MaxCoord); !geom.R(-far, -far, 2*far, 2*far).Overlaps(geom.Rect{Min: *lv.Start, Max: *lv.Start}) {
		return fmt.Errorf("the start %v is not within ±%d units", *lv.Start, world.MaxCoord)
	}
	if _, err := platformer.New(p); err != nil {
		return err
	}
	cols, rows := lv.Size()
	g.world, err = world.New(world.Config{Cols: cols, Rows: rows, Cell: lv.Cell, Origin: lv.Origin, Walled: true, TickRate: p.TickRate})
	if err != nil {
		return err
	}
	b := builder{Game: g, params: p, missing: map[string]bool{}}
	for _, stage := range []func() error{b.numberTriggers, b.addTiles, b.addThings} {
		if err := stage(); err != nil {
			return err
		}
	}
	if g.controller, err = platformer.New(b.params, moves...); err != nil {
		return err
	}
	b.checkStart()
	g.edits = collide.Of(g.world).Edits()
	g.warnings = slices.Sorted(maps.Keys(b.missing))
	return nil
}

func (b *builder) checkStart() {
	body, tu := b.Start().Body, move.TuningOf(b.controller)
	move.Place(tu, &collide.Scene{World: collide.Of(b.world), Moment: &collide.Moment{Tick: 1}, Ignore: tu.Ignore}, move.Of(&body))
	if size := b.params.Body; body.Crushed() {
		b.missing[fmt.Sprintf("the start has no room for a body of %s×%s, so it is crushed at once", words.Number(size.Width), words.Number(size.Height))] = true
	}
}

func (b *builder) numberTriggers() error {
	b.triggers = map[string]trigger{}
	for _, t := range b.level.Things {
		if _, known := b.triggers[t.Name]; !known && meaning.Of(t.Is).Bound == meaning.Opener {
			b.triggers[t.Name] = trigger{gate: len(b.triggers) + 1}
		}
	}
	for _, t := range b.level.Things {
		if waited, known := b.triggers[t.After]; known && t.After != "" && waited.hit == 0 {
			b.hits++
			b.triggers[t.After] = trigger{waited.gate, b.hits}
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
func (b *builder) triggerFor(name, complaint string) trigger {
	t, known := b.triggers[name]
	if !known && len(b.triggers) < world.MaxGates {
		t.gate = len(b.triggers) + 1
		b.triggers[name] = t
	}
	if t.gate == 0 || t.gate > b.openers {
		b.missing[fmt.Sprintf("%s %q, but no key or switch has that name", complaint, name)] = true
	}
	return t
}

func (b *builder) addTiles() error {
	// Cells with the same tiles share a slice, so its first element names them.
	compiled := map[*level.Part][]world.Tile{}
	cols, rows := b.level.Size()
	for i := range cols * rows {
		parts := b.level.At(i%cols, i/cols)
		if len(parts) == 0 {
			continue
		}
		tiles := compiled[&parts[0]]
		for _, part := range parts[len(tiles):] {
			tile, err := b.tile(part)
			if err != nil {
				return fmt.Errorf("cell %d,%d: %w", i%cols, i/cols, err)
			}
			tiles = append(tiles, tile)
			compiled[&parts[0]] = tiles
		}
		if err := b.world.SetTile(i%cols, i/cols, tiles...); err != nil {
			return err
		}
		if err := b.addSkins(cell{i % cols, i / cols}, parts, tiles); err != nil {
			return err
		}
	}
	return nil
}

// addSkins adds the skin of a solid that hurts, and is so small that its hazard is a tile too.
func (b *builder) addSkins(at cell, parts []level.Part, tiles []world.Tile) error {
	for i, part := range parts {
		if part.Is != level.Hazard || len(parts) == 1 {
			continue
		}
		if shape, ok := b.solidUnder(new(b.inCell(part, at))); ok {
			if _, err := b.addSkin(world.Collider{Kind: world.Sensor, Gate: tiles[i].Gate, Tag: HazardTag}, shape); err != nil {
				return err
			}
			return b.world.SetTile(at[0], at[1], slices.Delete(slices.Clone(tiles), i, i+1)...)
		}
	}
	return nil
}

func (b *builder) addSkin(c world.Collider, solid world.Shape) (world.Handle, error) {
	c.Shape = solid
	handle, err := b.world.Add(c)
	if err == nil {
		collide.Of(b.world).Shape(int(handle)).Swell()
	}
	return handle, err
}

func (b *builder) addThings() error {
	b.things = make([]thing, len(b.level.Things))
	for i := range b.things {
		t := &b.level.Things[i]
		if err := b.addThing(i, t); err != nil {
			col, row := b.level.CellAt(t.Bounds().Min)
			return fmt.Errorf("the %.40s at %d,%d: %w", t.Is, col, row, err)
		}
	}
	return nil
}

func (b *builder) addThing(i int, t *level.Thing) error {
	tile, err := b.tile(t.Part)
	if err != nil {
		return err
	}
	c := world.Collider{Kind: tile.Kind, Shape: t.Shape, Gate: tile.Gate, Tag: tile.Tag, ID: i + 1, Path: t.Path, Blink: t.Blink}
	if t.After != "" {
		waited := b.triggerFor(t.After, fmt.Sprintf("a %s waits for", t.Is))
		if waited.gate != 0 && waited.hit == 0 && b.hits < world.MaxSwitches && len(b.rules) > 0 {
			b.hits++
			waited.hit = b.hits
			b.triggers[t.After] = waited
		}
		c.Path.Switch = waited.hit
		if waited.hit == 0 {
			c.Path = world.Path{}
		}
	}
	b.things[i].is = t.Is
	switch {
	case meaning.Of(t.Is).Bound == meaning.Opener:
		b.things[i].trigger = b.triggers[t.Name]
		c.Gate = b.triggers[t.Name].gate
	case t.Is == level.Bonus:
		if b.bonuses == MaxBonuses {
			b.missing[fmt.Sprintf("bonuses after the first %d are left out", MaxBonuses)] = true
			return nil
		}
		b.things[i].bonus = b.bonuses
		b.bonuses++
	}
	if solid, ok := b.solidUnder(t); ok {
		b.things[i].handle, err = b.addSkin(c, solid)
		return err
	}
	b.things[i].handle, err = b.world.Add(c)
	return err
}

func (b *builder) tile(p level.Part) (world.Tile, error) {
	row := meaning.Of(p.Is)
	t := world.Tile{Kind: world.Kind(row.Kind), Shape: p.Shape, Tag: p.Tag}
	switch {
	case t.Kind == world.Empty:
		return t, fmt.Errorf("%.40q is nothing that a level can hold", p.Is)
	case row.Bound == meaning.Deadly:
		t.Tag = HazardTag
	case p.Is == level.Water && b.params.Surfaces["water"] != nil:
		t.Tag = cmp.Or(p.Tag, "water")
	case p.Is == level.Spring:
		if err := b.spring(&t, p.Height); err != nil {
			return t, err
		}
	}
	if t.Tag != "" && t.Tag != HazardTag && b.params.Surfaces[t.Tag] == nil {
		b.missing[fmt.Sprintf("the preset has no surface %q, so that tag does nothing", t.Tag)] = true
	}
	if p.Until != "" || p.Is == level.Door {
		t.Gate = b.triggerFor(p.Until, fmt.Sprintf("a %s needs", p.Is)).gate
	}
	return t, nil
}

// spring tags t with a surface that throws that many tiles high, and adds it if the preset lacks it.
func (b *builder) spring(t *world.Tile, tiles float64) error {
	t.Tag = cmp.Or(t.Tag, "spring")
	if tiles != 0 {
		t.Tag = "spring-" + words.Number(words.Round(tiles*1000, 0)) // a tag has no dot
	}
	if b.params.Surfaces[t.Tag] != nil {
		return nil
	}
	return b.params.Set("surface."+t.Tag+".spring.height", cmp.Or(tiles, springTiles)*b.params.Tile)
}
