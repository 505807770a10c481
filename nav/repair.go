package nav

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/world"
)

// This file is how a graph hears of changes to its world, and tells its fields.

// SetTile changes a cell of the world, as [world.World.SetTile] does, and repairs the graph.
func (g *Graph) SetTile(col, row int, tiles ...world.Tile) error {
	if err := g.world.SetTile(col, row, tiles...); err != nil {
		return err
	}
	g.edit([]fix.Box{g.tileBox(col, row)})
	return nil
}

// tileBox returns a cell of the world's grid.
func (g *graph) tileBox(col, row int) fix.Box {
	grid := &collide.Of(g.world).Grid
	size := grid.CellSize()
	corner := grid.Bounds().Min.Add(fix.Vec{X: fix.Num(col) * size.X, Y: fix.Num(row) * size.Y})
	return fix.Box{Min: corner, Max: corner.Add(size)}
}

// Repair brings the graph up to date after the world was edited in some areas. It searches again
// only from where moves pass them, and the result is the graph that [New] would build.
func (g *Graph) Repair(areas ...geom.Rect) {
	g.edit(append(appendBoxes(nil, areas), g.replaceMovers()...))
}

func appendBoxes(boxes []fix.Box, areas []geom.Rect) []fix.Box {
	for _, area := range areas {
		boxes = append(boxes, normalized(area))
	}
	return boxes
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
	g.setMoment(collide.Moment(at))
	if switches != at.Switches {
		edits = append(edits, g.replaceMovers()...)
	}
	g.edit(edits)
}

// extentOf returns what a free shape covers, as far as the graph can know.
func (g *graph) extentOf(c *collide.Collider) fix.Box {
	if c.Motion != nil && c.Motion.Driven {
		return c.Box.Add(c.Offset(&g.moment, buildTick))
	}
	return c.Territory()
}

func (g *graph) setMoment(at collide.Moment) {
	g.moment = at
	g.moment.Tick = buildTick
}

// gatedTile is a tile that is gone while a gate is open.
type gatedTile struct {
	box  fix.Box
	gate uint64
}

func (g *graph) findGatedTiles(area fix.Box) {
	g.gatedTiles = slices.DeleteFunc(g.gatedTiles, func(t gatedTile) bool { return t.box.Overlaps(area) })
	shut := collide.Scene{World: collide.Of(g.world), Moment: &collide.Moment{}}
	shut.Overlapping(area, collide.Obstacles|collide.Zones, func(c *collide.Collider, at fix.Vec) {
		if c.Gate != 0 && c.Origin == collide.FromTile {
			g.gatedTiles = append(g.gatedTiles, gatedTile{c.Box.Add(at), c.Gate})
		}
	})
	// Their order is that of the repairs around them, so it must not depend on past edits.
	slices.SortStableFunc(g.gatedTiles, func(a, b gatedTile) int {
		return int((2*(a.box.Min.Y-b.box.Min.Y).Sign() + (a.box.Min.X - b.box.Min.X).Sign()))
	})
}

// edit notes what is to be done after the world has changed in some areas, and does it unless the graph is paced.
func (g *graph) edit(areas []fix.Box) {
	if len(areas) == 0 {
		return
	}
	for _, area := range areas {
		g.log(edited, area)
		g.findGatedTiles(g.boxOf(g.cellsOf(area)).Union(area))
		g.changed.add(g.cellsOf(area))
		g.todo.addSurvey(survey{cells: g.cellsOf(g.surroundings(area))})
		for _, k := range g.movers {
			if k.phases != nil && g.surroundings(area).Overlaps(k.swept) {
				g.todo.addSurvey(survey{mover: k})
			}
		}
	}
	if g.paced {
		g.spreadChanges()
	} else {
		g.finishRepairs()
	}
}

// surroundings returns the area in which the feet of a body can be that something in area affects.
func (g *graph) surroundings(area fix.Box) fix.Box {
	area = area.Grow(g.margin + g.cell.Span()/2)
	return fix.Box{Min: area.Min.Sub(fix.Vec{X: g.tu.Half}), Max: area.Max.Add(fix.Vec{X: g.tu.Half, Y: g.tu.Height})}
}

// change is an entry of a graph's log. Each field holds the last that it has read, so the rest is garbage.
type change struct {
	kind changeKind
	area fix.Box
	next *change
}

type changeKind uint8

const (
	edited   changeKind = iota // the world has changed
	glimpsed                   // it has changed for a while, and the graph stays as it is
	relinked                   // nodes or links have changed
)

func (g *graph) log(kind changeKind, area fix.Box) {
	g.latest.next = &change{kind: kind, area: area}
	g.latest = g.latest.next
}

// spreadChanges queues the search of each cluster that has read what has changed, and tells the fields.
func (g *graph) spreadChanges() {
	for _, area := range g.swept {
		g.changed.add(g.cellsOf(area))
	}
	if all := g.changed.bounds; all != g.noCells() {
		// A search asks what moves anywhere in the box around what it read.
		affects := func(reads *cellSet) bool {
			return reads.intersects(&g.changed) || slices.ContainsFunc(g.swept, func(area fix.Box) bool { return reads.bounds.overlaps(g.cellsOf(area)) })
		}
		if sim := g.jumping.sim; g.jumping.active && (affects(sim.reads) || g.changed.meets(sim.trailCells())) {
			g.jumping.stop()
			g.todo.clusters = append(g.todo.clusters[1:], g.todo.clusters[0]) // so that a restless place holds up no other
		}
		g.clusters = g.appendClustersIn(g.clusters[:0], g.grow(all, g.reach.right, g.reach.bottom))
		for _, p := range g.clusters {
			if p.queued || affects(&p.reads) {
				g.queueJumps(p)
				g.dropJumpsFromTheDead(p)
			}
		}
		g.noteRelinked(all)
		g.changed.clear(&g.grid)
	}
	if g.relinked != g.noCells() {
		g.log(relinked, g.boxOf(g.relinked))
	}
	for _, id := range g.removed {
		g.nodes[id] = node{}
	}
	g.free, g.removed, g.swept, g.relinked = append(g.free, g.removed...), g.removed[:0], g.swept[:0], g.noCells()
}

func (g *graph) noteRelinked(cells cellRect) { g.relinked = g.relinked.union(cells) }

// noteChange notes that a node has come or gone, or has other walks.
func (g *graph) noteChange(id nodeID) {
	n := &g.nodes[id]
	g.changed.add(g.around(n.feet, 0, 0))
	if n.mover == nil {
		g.queueBlock(g.blockIndex(g.cellOf(n.feet)))
	} else if !slices.Contains(g.swept, n.mover.swept) {
		g.swept = append(g.swept, n.mover.swept)
	}
}
