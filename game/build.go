package game

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// springTiles is how high a spring throws if neither it nor the preset says.
const springTiles = 7

// builder turns a level into a world.
type builder struct {
	*Game
	params   platformer.Params
	warnings map[string]bool

	hits, openers int // switches numbered; gates that keys and switches open, which come first
	bonuses       int
	sleepless     int                       // enemies that walk from the start
	powers        []*level.Thing            // one of each
	doorCells     []level.Thing             // the tiles of doors that spend keys, which follow the level's own things
	latches       map[int]*collide.Collider // the sensor of each such door, by thing
	solids        map[cell][]level.Thing    // the solid things, by the cell of their middle; nil until needed
}

func (b *builder) warnf(format string, args ...any) { b.warnings[fmt.Sprintf(format, args...)] = true }

func (g *Game) build(p platformer.Params) (err error) {
	lv := g.level
	if lv.Start == nil {
		return level.ErrNoStart
	}
	if far := float64(world.MaxCoord); !geom.R(-far, -far, 2*far, 2*far).Overlaps(geom.Rect{Min: *lv.Start, Max: *lv.Start}) {
		return fmt.Errorf("the start %v is not within ±%d units", *lv.Start, world.MaxCoord)
	}
	plain := p
	plain.Surfaces = nil // they are slow to compile, and are checked with the feels
	if _, err := platformer.New(plain); err != nil {
		return err
	}
	cols, rows := lv.Size()
	g.world, err = world.New(world.Config{Cols: cols, Rows: rows, Cell: lv.Cell, Origin: lv.Origin, Walled: true, Sparse: isSparse(lv), TickRate: p.TickRate})
	if err != nil {
		return err
	}
	l := g.things
	l.World, l.Bounds, l.Bottom = collide.Of(g.world), collide.Of(g.world).Grid.Bounds(), fix.From(lv.Bounds().Max.Y)
	b := builder{Game: g, params: p, warnings: map[string]bool{}, latches: map[int]*collide.Collider{}}
	for _, stage := range []func() error{b.numberTriggers, b.addTiles, b.addThings, b.addEdges, b.settleFlyers, b.addFeels} {
		if err := stage(); err != nil {
			return err
		}
	}
	l.Index()
	if l.Living {
		l.World.Unsure, l.World.Things = sync.OnceValue(l.Unsure), l
	}
	b.checkStart()
	g.warnings, g.edits = slices.Sorted(maps.Keys(b.warnings)), l.World.Edits()
	return nil
}

func (b *builder) checkStart() {
	body, tu := b.Start().Body, move.TuningOf(b.Controller())
	move.Place(tu, &collide.Scene{World: b.things.World, Moment: &collide.Moment{Tick: 1}, Ignore: tu.Ignore}, move.Of(&body))
	if size := b.params.Body; body.Crushed() {
		b.warnf("the start has no room for a body of %s×%s, so it is crushed at once", words.Number(size.Width), words.Number(size.Height))
	}
}

func (b *builder) addTiles() error {
	// Cells with the same tiles share a slice, so its first element names them.
	compiled := map[*level.Part][]world.Tile{}
	for at, parts := range b.level.Tiles() {
		tiles := compiled[&parts[0]]
		for _, part := range parts[len(tiles):] {
			tile, err := b.tile(part)
			if err != nil {
				return fmt.Errorf("cell %s: %w", b.level.CellName(at.X, at.Y), err)
			}
			tiles = append(tiles, tile)
			compiled[&parts[0]] = tiles
		}
		tiles, err := b.liftOut(cell{at.X, at.Y}, parts, tiles)
		if err = cmp.Or(err, b.world.SetTile(at.X, at.Y, tiles...)); err != nil {
			return err
		}
	}
	return nil
}

// liftOut returns the tiles of a cell, less those that need shapes of their own: doors that spend keys, and skins.
func (b *builder) liftOut(at cell, parts []level.Part, tiles []world.Tile) (_ []world.Tile, err error) {
	for i := range parts {
		switch part := &parts[i]; {
		case part.Is == level.Door && b.triggers[part.Until].counted:
			if b.doorAt == nil {
				b.doorAt = map[cell]int{}
			}
			b.doorAt[at], b.doorCells = len(b.level.Things)+len(b.doorCells), append(b.doorCells, b.inCell(*part, at))
		case part.Is == level.Hazard && len(parts) > 1:
			shape, isSkin := b.solidUnder(new(b.inCell(*part, at)))
			if !isSkin {
				continue
			}
			if _, err = b.add(world.Collider{Kind: world.Sensor, Shape: shape, Gate: tiles[i].Gate, Tag: HazardTag}, true); err != nil {
				return nil, err
			}
		default:
			continue
		}
		tiles = slices.Clone(tiles)
		tiles[i] = world.Tile{}
	}
	return tiles, nil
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
		b.warnf("the preset has no surface %q, so that tag does nothing", t.Tag)
	}
	if p.Until != "" || p.Is == level.Door {
		t.Gate = b.triggerFor(p.Is, "needs", p.Until).gate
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
