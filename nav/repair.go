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
		edits[i] = normalized(area)
	}
	g.repair(edits)
}

// normalized returns r with its corners in order, and with some area.
func normalized(r geom.Rect) fix.Box {
	b := fix.BoxFrom(r)
	b = b.Union(fix.Box{Min: b.Max, Max: b.Min})
	if b.Min.X == b.Max.X || b.Min.Y == b.Max.Y {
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
	for _, t := range g.gatedTiles {
		if t.gate&gates != 0 {
			edits = append(edits, t.box)
		}
	}
	for _, c := range collide.Of(g.world).Shapes() {
		if m := c.Motion; (c.Gate|c.While)&gates != 0 || m != nil && m.Switch != 0 && switches[m.Switch-1] != at.Switches[m.Switch-1] {
			edits = append(edits, g.extentOf(c))
		}
	}
	g.setMoment(at)
	if len(edits) > 0 {
		g.repair(edits)
	}
}

// extentOf returns what a free shape covers, as far as the graph can know.
func (g *Graph) extentOf(c *collide.Collider) fix.Box {
	if c.Motion != nil && c.Motion.Driven {
		return c.Box.Add(c.Offset(&g.moment, buildTick))
	}
	return c.Territory()
}

func (g *Graph) setMoment(at world.Moment) {
	g.moment = collide.Moment(at)
	g.moment.Tick = buildTick
}

// gatedTile is a tile that is gone while a gate is open.
type gatedTile struct {
	box  fix.Box
	gate uint64
}

func (g *Graph) findGatedTiles(area fix.Box) {
	g.gatedTiles = slices.DeleteFunc(g.gatedTiles, func(t gatedTile) bool { return t.box.Overlaps(area) })
	shut := collide.Scene{World: collide.Of(g.world), Moment: &collide.Moment{}}
	shut.Overlapping(area, collide.Obstacles|collide.Zones, func(c *collide.Collider, at fix.Vec) {
		if c.Gate != 0 && c.Origin == collide.FromTile {
			g.gatedTiles = append(g.gatedTiles, gatedTile{c.Box.Add(at), c.Gate})
		}
	})
}

// builder is the scratch of a repair. To build is to repair everything.
type builder struct {
	g     *Graph
	sim   *simulator
	links *linkSearch

	changed cellSet // the cells whose content, nodes or walks this repair has changed
	removed []nodeID
	scratch cellSet

	places    []place
	ids       []nodeID
	walks     []edge
	clusters  []*cluster
	keptLinks []keptLink
	stack     []nodeID
	floors    map[nodeID]nodeID
	failures  map[nodeID]int
}

func newBuilder(g *Graph) *builder {
	links := newLinkSearch(g)
	return &builder{g: g, sim: links.sim, links: links, changed: g.newCellSet(), scratch: g.newCellSet(), floors: map[nodeID]nodeID{}, failures: map[nodeID]int{}}
}

func (g *Graph) repair(edits []fix.Box) {
	b := g.builder
	g.revision++
	for _, area := range edits {
		g.findGatedTiles(g.boxOf(g.cellsOf(area)).Union(area))
	}
	// Each pass depends on the one before it in the cells around, so each is finished everywhere first.
	swept := b.replaceMovers(edits)
	edits = append(edits, swept...)
	near := make([]cellRect, len(edits))
	for i, area := range edits {
		b.noteChange(g.cellsOf(area))
		near[i] = g.cellsOf(g.surroundings(area))
		b.replaceNodes(near[i])
	}
	for i := range near {
		near[i] = g.grow(near[i], 2, walkRows)
		b.replaceWalks(near[i])
	}
	for _, cells := range near {
		b.regroup(cells)
	}
	b.clusters = g.appendClusters(b.clusters[:0])
	b.clusters = slices.DeleteFunc(b.clusters, func(p *cluster) bool {
		// A search asks what moves anywhere in the box around what it read.
		passes := func(area fix.Box) bool { return p.reads.bounds.overlaps(g.cellsOf(area)) }
		return p.reads.words != nil && !p.reads.intersects(&b.changed) && !slices.ContainsFunc(swept, passes)
	})
	for _, p := range b.clusters {
		b.replaceJumps(p)
	}

	b.changed.take(&g.grid)
	for _, id := range b.removed {
		g.nodes[id] = node{}
	}
	g.free, b.removed = append(g.free, b.removed...), b.removed[:0]
}

// surroundings returns the area in which the feet of a body can be that something in area affects.
func (g *Graph) surroundings(area fix.Box) fix.Box {
	area = area.Grow(g.margin + g.cell.Span()/2)
	return fix.Box{Min: area.Min.Sub(fix.Vec{X: g.tu.Half}), Max: area.Max.Add(fix.Vec{X: g.tu.Half, Y: g.tu.Height})}
}

func (b *builder) noteChange(cells cellRect) { b.changed.add(cells) }

// removeNodes takes nodes out of the graph. Their IDs are free once the repair has replaced the links into them.
func (b *builder) removeNodes(ids []nodeID) {
	for _, id := range ids {
		b.g.setWalks(id, nil)
		b.g.dropJumps(id)
		b.noteChange(b.g.around(b.g.nodes[id].feet, 0, 0))
		b.g.nodes[id].live = false
		b.g.live--
	}
	b.removed = append(b.removed, ids...)
}
