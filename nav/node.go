package nav

import (
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// nodeID indexes Graph.nodes. Repairs reuse IDs, so no result may depend on their order.
type nodeID int32

const none nodeID = 0

// nodeRef names a node for longer than the graph stays as it is.
type nodeRef struct {
	id    nodeID
	birth uint32 // counts the nodes that have been added, from 1
}

// unborn is the birth of an ID that is not in use.
const unborn = math.MaxUint32

func (g *graph) refTo(id nodeID) nodeRef { return nodeRef{id, g.births[id]} }

func (g *graph) alive(r nodeRef) bool { return g.births[r.id] == r.birth }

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
	queued  bool   // for its walks
	exposed bool   // to a threat
	cluster *cluster
	walks   []edge // to neighbours, by steering alone
	jumps   []jumpLink
	in      []edge // reversed, of both sorts
}

// edge is one end of a link.
type edge struct {
	to    nodeID
	cost  cost
	uses  kindSet
	risky bool // it passes a threat, or is not sure to work
}

// reversed returns e as the node that it leads to has it.
func (e edge) reversed(from nodeID) edge {
	e.to = from
	return e
}

// jumpLink is a link by buttons that the step has been seen to complete. They are
// played from rest at start, and run past the link's own node before they leave the ground.
type jumpLink struct {
	edge
	origin
	touches bool // a goal or a key, on its way
	snug    bool // it drops into a hole as wide as the body, at takeOff, so the presses are only an example
	presses []press
	runUp   int32   // ticks of the presses before the take-off
	takeOff fix.Vec // where the feet are then
	end     fix.Vec // and where they land, if it touches something
	// If period is set, the link passes something that moves, and was seen to work after this tick.
	tick, period int32
}

func (g *graph) addNode(n node) (id nodeID) {
	g.live++
	g.born++
	if last := len(g.free) - 1; last >= 0 {
		id, g.free = g.free[last], g.free[:last]
		g.nodes[id], g.births[id] = n, g.born
		return id
	}
	g.nodes, g.births = append(g.nodes, n), append(g.births, g.born)
	return nodeID(len(g.nodes) - 1)
}

// removeNodes takes nodes out of the graph, with all links to and from them. Their IDs are free once that change is spread.
func (g *graph) removeNodes(ids []nodeID) {
	for _, id := range ids {
		n := &g.nodes[id]
		g.noteChange(id)
		g.setWalks(id, nil)
		g.dropJumps(id, func(*jumpLink) bool { return true })
		for len(n.in) > 0 {
			from := n.in[0].to
			if g.joined(from, id) {
				g.setWalks(from, slices.DeleteFunc(slices.Clone(g.nodes[from].walks), func(e edge) bool { return e.to == id }))
				g.noteChange(from)
			}
			g.dropJumps(from, func(l *jumpLink) bool { return l.to == id })
		}
		if p := n.cluster; p != nil {
			p.nodes = slices.DeleteFunc(slices.Clone(p.nodes), func(other nodeID) bool { return other == id })
			p.gone = p.gone || len(p.nodes) == 0
		}
		g.births[id] = unborn
		g.live--
	}
	g.removed = append(g.removed, ids...)
}

func (g *graph) link(from nodeID, e edge) {
	g.nodes[e.to].in = append(g.nodes[e.to].in, e.reversed(from))
}

func (g *graph) unlink(from nodeID, e edge) {
	in := &g.nodes[e.to].in
	i := slices.Index(*in, e.reversed(from))
	*in = slices.Delete(*in, i, i+1)
}

func (g *graph) setWalks(id nodeID, walks []edge) {
	for _, e := range g.nodes[id].walks {
		g.unlink(id, e)
	}
	g.nodes[id].walks = slices.Clone(walks)
	for _, e := range walks {
		g.link(id, e)
	}
}

func (g *graph) addJump(from nodeID, l jumpLink) {
	g.nodes[from].jumps = append(g.nodes[from].jumps, l)
	g.link(from, l.edge)
	g.noteRelinked(g.around(g.nodes[from].feet, 0, 0))
}

// dropJumps drops those of a node's jumps that pass a test.
func (g *graph) dropJumps(id nodeID, drop func(*jumpLink) bool) {
	n := &g.nodes[id]
	var kept []jumpLink // a new list, since a Link points into the old one
	for i := range n.jumps {
		if l := &n.jumps[i]; drop(l) {
			g.unlink(id, l.edge)
			g.noteRelinked(g.around(n.feet, 0, 0))
		} else {
			kept = append(kept, *l)
		}
	}
	n.jumps = kept
}

// dropJumpsFromTheDead drops the jumps of a cluster whose run-up begins at a node that has been removed.
func (g *graph) dropJumpsFromTheDead(p *cluster) {
	for _, id := range p.nodes {
		if len(g.removed) > 0 && slices.ContainsFunc(g.nodes[id].jumps, func(l jumpLink) bool { return g.births[l.start] == unborn }) {
			g.dropJumps(id, func(l *jumpLink) bool { return g.births[l.start] == unborn })
		}
	}
}

// joined reports whether a walk leads from one node to another.
func (g *graph) joined(from, to nodeID) bool {
	return slices.ContainsFunc(g.nodes[from].walks, func(e edge) bool { return e.to == to })
}

// appendNodes appends the nodes that stay put in some cells, in an order that depends only on their places.
func (g *graph) appendNodes(ids []nodeID, cells cellRect) []nodeID {
	for col, row := range cells.cells() {
		for id := g.cells[row*g.cols+col]; id != none; id = g.nodes[id].next {
			ids = append(ids, id)
		}
	}
	return ids
}

func (g *graph) boxAt(feet fix.Vec) fix.Box {
	return fix.Box{Min: fix.Vec{X: feet.X - g.tu.Half, Y: feet.Y - g.tu.Height}, Max: fix.Vec{X: feet.X + g.tu.Half, Y: feet.Y}}
}

func (g *graph) heightAt(p place) fix.Num {
	if p.low {
		return g.tu.Crouch.Height
	}
	return g.tu.Height
}

// bodyAt returns a body at rest at a place.
func (g *graph) bodyAt(p place, tick int) body {
	return body{tick: tick, State: move.State{
		Pos: p.feet, Grade: p.grade, Half: g.tu.Half, Height: g.heightAt(p), Crouched: p.low, Rate: g.tu.Rate,
		Placed: true, Grounded: p.footing == Ground, Tier: 1,
		Mode: [...]move.Mode{Ground: move.Free, Ladder: move.OnLadder, Water: move.Swimming}[p.footing],
	}}
}

// onOneFloor reports whether feet that are d apart can be on one floor.
func (g *graph) onOneFloor(d fix.Vec) bool {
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
