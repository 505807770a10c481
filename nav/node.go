package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// nodeID indexes Graph.nodes. Repairs reuse IDs, so no result may depend on their order.
type nodeID int32

const none nodeID = 0

// place is where a character can stay.
type place struct {
	feet    fix.Vec
	grade   fix.Num
	footing Footing
	low     bool // there is only room to crouch
	crossed bool // a one-way floor passes through a body there
}

// node is a place and its links. One on a moving or blinking platform is that place at one phase of it.
type node struct {
	place
	mover *mover
	phase int

	next    nodeID // in its cell
	live    bool
	exposed bool // to a threat
	cluster *cluster
	walks   []edge // to neighbours, by steering alone
	jumps   []jumpLink
	in      []edge // reversed, of both sorts
}

// edge is one end of a link.
type edge struct {
	to   nodeID
	cost cost
}

// jumpLink is a link by buttons that the step has been seen to complete. They are
// played from rest at start, and run past the link's own node before they leave the ground.
type jumpLink struct {
	edge
	origin
	kind    Kind
	exposed bool // to a threat
	presses []press
	runUp   int32   // ticks of the presses before the take-off
	takeOff fix.Vec // where the feet are then
	// If period is set, the link passes something that moves, and was seen to work after this tick.
	tick, period int32
}

func (g *Graph) addNode(n node) nodeID {
	n.live = true
	g.live++
	if last := len(g.free) - 1; last >= 0 {
		id := g.free[last]
		g.free, g.nodes[id] = g.free[:last], n
		return id
	}
	g.nodes = append(g.nodes, n)
	return nodeID(len(g.nodes) - 1)
}

func (g *Graph) link(from nodeID, e edge) {
	g.nodes[e.to].in = append(g.nodes[e.to].in, edge{from, e.cost})
}

func (g *Graph) unlink(from nodeID, e edge) {
	in := &g.nodes[e.to].in
	i := slices.Index(*in, edge{from, e.cost})
	*in = slices.Delete(*in, i, i+1)
}

func (g *Graph) setWalks(id nodeID, walks []edge) {
	for _, e := range g.nodes[id].walks {
		g.unlink(id, e)
	}
	g.nodes[id].walks = slices.Clone(walks)
	for _, e := range walks {
		g.link(id, e)
	}
}

func (g *Graph) dropJumps(id nodeID) {
	for _, l := range g.nodes[id].jumps {
		g.unlink(id, l.edge)
	}
	g.nodes[id].jumps = nil
}

// joined reports whether a walk leads from one node to another.
func (g *Graph) joined(from, to nodeID) bool {
	return slices.ContainsFunc(g.nodes[from].walks, func(e edge) bool { return e.to == to })
}

// appendNodes appends the nodes that stay put in some cells, in an order that depends only on their places.
func (g *Graph) appendNodes(ids []nodeID, cells cellRect) []nodeID {
	for col, row := range cells.cells() {
		for id := g.cells[row*g.cols+col]; id != none; id = g.nodes[id].next {
			ids = append(ids, id)
		}
	}
	return ids
}

func (g *Graph) boxAt(feet fix.Vec) fix.Box {
	return fix.Box{Min: fix.Vec{X: feet.X - g.tu.Half, Y: feet.Y - g.tu.Height}, Max: fix.Vec{X: feet.X + g.tu.Half, Y: feet.Y}}
}

func (g *Graph) heightAt(p place) fix.Num {
	if p.low {
		return g.tu.Crouch.Height
	}
	return g.tu.Height
}

// bodyAt returns a body at rest at a place.
func (g *Graph) bodyAt(p place, tick int) body {
	return body{tick: tick, State: move.State{
		Pos: p.feet, Grade: p.grade, Half: g.tu.Half, Height: g.heightAt(p), Crouched: p.low, Rate: g.tu.Rate,
		Placed: true, Grounded: p.footing == Ground, Tier: 1,
		Mode: [...]move.Mode{Ground: move.Free, Ladder: move.OnLadder, Water: move.Swimming}[p.footing],
	}}
}

// onOneFloor reports whether feet that are d apart can be on one floor.
func (g *Graph) onOneFloor(d fix.Vec) bool {
	return d.Y.Abs() <= d.X.Abs().Mul(g.maxSlope)+max(g.tu.Rules.Step, g.tu.Rules.Snap, g.cell.Y/4)
}

// nodeUnder returns the node of the cell that a supported body is in, or of the platform that it rides.
func (s *simulator) nodeUnder(b *body) nodeID {
	if k := s.moverUnder(b); k != nil {
		return k.nodeFor(s.g, b)
	}
	return s.nearest(b, s.g.around(b.Pos, 0, 0))
}

// nodeNear is like nodeUnder, but also looks in the cells around, for a body on the very edge of a ledge.
func (s *simulator) nodeNear(b *body) nodeID {
	if id := s.nodeUnder(b); id != none {
		return id
	}
	return s.nearest(b, s.g.around(b.Pos, 1, 1))
}

func (s *simulator) nearest(b *body, cells cellRect) (best nodeID) {
	s.recordCells(cells)
	least, footing := fix.Max, b.footing()
	for col, row := range cells.cells() {
		for id := s.g.cells[row*s.g.cols+col]; id != none; id = s.g.nodes[id].next {
			n := &s.g.nodes[id]
			d := n.feet.Sub(b.Pos)
			if footing == Ground && (n.footing != Ground || !s.g.onOneFloor(d)) {
				continue
			}
			if far := d.X.Abs() + 2*d.Y.Abs(); far < least && s.sharesFloor(b, n) {
				best, least = id, far
			}
		}
	}
	return best
}

// sharesFloor reports whether a body that seems level with a node is on its floor, and not on a one-way ramp just above or below it.
func (s *simulator) sharesFloor(b *body, n *node) bool {
	d := n.feet.Sub(b.Pos)
	if b.Grade|n.grade == 0 && !n.crossed || !b.Placed || !b.Grounded || n.footing != Ground || n.mover != nil {
		return true
	}
	scene, walker := *s.sceneOf(b), collide.Body{Box: b.Box(), Grounded: true, Grade: b.Grade}
	s.recordCells(s.g.cellsOf(walker.Box.Swept(d).Grow(s.g.margin)))
	scene.Touch = nil
	scene.Slide(&walker, fix.Vec{X: d.X}, &s.g.tu.Rules)
	return walker.Wall != 0 || (walker.Box.Max.Y-n.feet.Y).Abs() <= s.g.cell.Y/64
}

// moverUnder returns the mover of the platform that b stands on, or nil.
func (s *simulator) moverUnder(b *body) *mover {
	if len(s.g.movers) == 0 || !b.Grounded {
		return nil
	}
	if floor := s.sceneOf(b).Cast(b.Box(), fix.Y, collide.Seam); floor.Piece != nil {
		return s.g.moverOf(floor.Piece.Of)
	}
	return nil
}

// cluster is the nodes of one block that walks join both ways. One search finds
// the jumps from all of them, and is run again only when a cell that it read changes.
type cluster struct {
	nodes []nodeID
	reads cellSet // has no words until the search has run
}

func (b *builder) newCluster(nodes []nodeID) *cluster {
	p := &cluster{nodes: nodes}
	for _, id := range nodes {
		b.g.nodes[id].cluster = p
	}
	return p
}

// regroup divides the blocks that hold some cells into clusters again. A cluster with the same nodes is kept.
func (b *builder) regroup(cells cellRect) {
	for bx, by := range (cellRect{cells.left / blockCols, cells.top / blockRows, cells.right / blockCols, cells.bottom / blockRows}).cells() {
		block := b.g.grow(cellRect{bx * blockCols, by * blockRows, (bx+1)*blockCols - 1, (by+1)*blockRows - 1}, 0, 0)
		var clusters []*cluster
		for left := b.g.appendNodes(nil, block); len(left) > 0; {
			group := []nodeID{left[0]}
			left = left[1:]
			for i := 0; i < len(group); i++ {
				for _, e := range b.g.nodes[group[i]].walks {
					if j := slices.Index(left, e.to); j >= 0 && b.g.joined(e.to, group[i]) {
						group, left = append(group, e.to), slices.Delete(left, j, j+1)
					}
				}
			}
			p := b.g.nodes[group[0]].cluster
			if p == nil || !slices.Equal(p.nodes, group) {
				p = b.newCluster(group)
			}
			clusters = append(clusters, p)
		}
		b.g.blocks[b.g.blockIndex(block.left, block.top)] = clusters
	}
}

// appendClusters appends every cluster, in an order that depends only on the world.
func (g *Graph) appendClusters(clusters []*cluster) []*cluster {
	for _, block := range g.blocks {
		clusters = append(clusters, block...)
	}
	for _, k := range g.movers {
		clusters = append(clusters, k.clusters...)
	}
	return clusters
}
