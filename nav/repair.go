package nav

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/world"
)

// SetTile changes a cell of the world, as [world.World.SetTile] does, and repairs the graph.
func (g *Graph) SetTile(col, row int, tiles ...world.Tile) error {
	if err := g.world.SetTile(col, row, tiles...); err != nil {
		return err
	}
	grid := &collide.Of(g.world).Grid
	size := grid.CellSize()
	corner := grid.Bounds().Min.Add(fix.Vec{X: fix.Num(col) * size.X, Y: fix.Num(row) * size.Y})
	g.repair([]fix.Box{{Min: corner, Max: corner.Add(size)}})
	return nil
}

// Repair brings the graph up to date after the world was edited in some areas. It searches again
// only from where moves pass them, and the result is the graph that [New] would build.
func (g *Graph) Repair(areas ...geom.Rect) {
	edits := make([]fix.Box, len(areas))
	for i, area := range areas {
		edits[i] = upright(area)
	}
	g.repair(edits)
}

// upright returns r with its corners in order, and with some area.
func upright(r geom.Rect) fix.Box {
	b := fix.BoxFrom(r)
	if b = b.Union(fix.Box{Min: b.Max, Max: b.Min}); b.Min.X == b.Max.X || b.Min.Y == b.Max.Y {
		return b.Grow(collide.Seam)
	}
	return b
}

// Update repairs the graph around each gate and switch that has changed.
// If none has, it does nothing, so a game with doors can call it on every tick.
func (g *Graph) Update(at world.Moment) {
	gates, switches := g.moment.Open^at.Open, g.moment.Switches
	if gates == 0 && switches == at.Switches {
		return
	}
	var edits []fix.Box
	for _, t := range g.gated {
		if t.gate&gates != 0 {
			edits = append(edits, t.box)
		}
	}
	for _, c := range collide.Of(g.world).Shapes() {
		if m := c.Motion; c.Gate&gates != 0 || m != nil && m.Switch != 0 && switches[m.Switch-1] != at.Switches[m.Switch-1] {
			edits = append(edits, g.groundOf(c))
		}
	}
	if g.setMoment(at); len(edits) > 0 {
		g.repair(edits)
	}
}

// groundOf returns what a free shape covers, as far as the graph can know.
func (g *Graph) groundOf(c *collide.Collider) fix.Box {
	if c.Motion != nil && c.Motion.Driven {
		return c.Box.Add(c.Offset(&g.moment, epoch))
	}
	return c.Territory()
}

func (g *Graph) setMoment(at world.Moment) {
	g.moment = collide.Moment(at)
	g.moment.Tick = epoch
}

// gatedTile is a tile that is gone while a gate is open.
type gatedTile struct {
	box  fix.Box
	gate uint64
}

func (g *Graph) findGatedTiles(area fix.Box) {
	g.gated = slices.DeleteFunc(g.gated, func(t gatedTile) bool { return t.box.Overlaps(area) })
	shut := collide.Scene{World: collide.Of(g.world), Moment: &collide.Moment{}}
	shut.Overlapping(area, collide.Obstacles|collide.Zones, func(c *collide.Collider, at fix.Vec) {
		if c.Gate != 0 && c.Origin == collide.FromTile {
			g.gated = append(g.gated, gatedTile{c.Box.Add(at), c.Gate})
		}
	})
}

// builder is the scratch of a repair. To build is to repair everything.
type builder struct {
	survey
	changed footprint // the cells whose content, nodes or strides this repair has changed
	retired []nodeID
	scratch footprint

	places   []place
	ids      []nodeID
	strides  []edge
	patches  []*patch
	kept     []kept
	walked   []nodeID
	floors   map[nodeID]nodeID
	failures map[nodeID]int
}

func newBuilder(g *Graph) *builder {
	b := &builder{changed: g.blankFootprint(), scratch: g.blankFootprint(), floors: map[nodeID]nodeID{}, failures: map[nodeID]int{}}
	b.explorer = new(explorer)
	b.init(g)
	return b
}

func (g *Graph) repair(edits []fix.Box) {
	b := g.builder
	g.revision++
	for _, area := range edits {
		g.findGatedTiles(g.boxOf(g.spanOf(area)).Union(area))
	}
	// Each stage depends on the one before it in the cells around, so each is finished everywhere first.
	swept := b.replaceClocks(edits)
	edits = append(edits, swept...)
	near := make([]span, len(edits))
	for i, area := range edits {
		b.noteChange(g.spanOf(area))
		near[i] = g.spanOf(g.surroundings(area))
		b.replaceNodes(near[i])
	}
	for i := range near {
		near[i] = g.grow(near[i], 2, strideRows)
		b.replaceStrides(near[i])
	}
	for _, cells := range near {
		b.regroup(cells)
	}
	b.patches = g.appendPatches(b.patches[:0])
	b.patches = slices.DeleteFunc(b.patches, func(p *patch) bool {
		// A search asks what moves anywhere in the box around its footprint.
		passes := func(area fix.Box) bool { return p.reads.overlaps(g.spanOf(area)) }
		return p.reads.words != nil && !p.reads.intersects(&b.changed) && !slices.ContainsFunc(swept, passes)
	})
	for _, p := range b.patches {
		b.replaceLeaps(p)
	}

	b.changed.take(&g.lattice)
	for _, id := range b.retired {
		g.nodes[id] = node{}
	}
	g.free, b.retired = append(g.free, b.retired...), b.retired[:0]
}

// surroundings returns the area in which the feet of a body can be that something in area affects.
func (g *Graph) surroundings(area fix.Box) fix.Box {
	area = area.Grow(g.margin + g.pitch.Span()/2)
	return fix.Box{Min: area.Min.Sub(fix.Vec{X: g.tu.Half}), Max: area.Max.Add(fix.Vec{X: g.tu.Half, Y: g.tu.Height})}
}

func (b *builder) noteChange(cells span) { b.changed.add(cells) }

// retire takes nodes out of the graph. Their IDs are free once the repair has replaced the links into them.
func (b *builder) retire(ids []nodeID) {
	for _, id := range ids {
		b.setStrides(id, nil)
		b.dropLeaps(id)
		b.noteChange(b.around(b.nodes[id].feet, 0, 0))
		b.nodes[id].live = false
		b.live--
	}
	b.retired = append(b.retired, ids...)
}
