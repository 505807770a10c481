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
	clock *clock
	phase int

	next    nodeID // in its cell
	live    bool
	exposed bool // to a threat
	patch   *patch
	strides []edge // to neighbours, by steering alone
	leaps   []leap
	in      []edge // reversed, of both sorts
}

// edge is one end of a link.
type edge struct {
	to   nodeID
	cost cost
}

// leap is a link by buttons that the step has been seen to complete. They are
// played from rest at start, and run past the link's own node before they leave the ground.
type leap struct {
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

func (g *Graph) setStrides(id nodeID, strides []edge) {
	for _, e := range g.nodes[id].strides {
		g.unlink(id, e)
	}
	g.nodes[id].strides = slices.Clone(strides)
	for _, e := range strides {
		g.link(id, e)
	}
}

func (g *Graph) dropLeaps(id nodeID) {
	for _, l := range g.nodes[id].leaps {
		g.unlink(id, l.edge)
	}
	g.nodes[id].leaps = nil
}

// joined reports whether a stride leads from one node to another.
func (g *Graph) joined(from, to nodeID) bool {
	return slices.ContainsFunc(g.nodes[from].strides, func(e edge) bool { return e.to == to })
}

// appendNodes appends the nodes that stay put in some cells, in an order that depends only on their places.
func (g *Graph) appendNodes(ids []nodeID, cells span) []nodeID {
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

// resting returns a body at rest at a place.
func (g *Graph) resting(p place, tick int) body {
	return body{tick: tick, State: move.State{
		Pos: p.feet, Grade: p.grade, Half: g.tu.Half, Height: g.heightAt(p), Crouched: p.low, Rate: g.tu.Rate,
		Placed: true, Grounded: p.footing == Ground, Tier: 1,
		Mode: [...]move.Mode{Ground: move.Free, Ladder: move.OnLadder, Water: move.Swimming}[p.footing],
	}}
}

// level reports whether feet that are d apart can be on one floor.
func (g *Graph) level(d fix.Vec) bool {
	return d.Y.Abs() <= d.X.Abs().Mul(g.slope)+max(g.tu.Rules.Step, g.tu.Rules.Snap, g.pitch.Y/4)
}

// nodeUnder returns the node of the cell that a footed body is in, or of the platform that it rides.
func (m *stage) nodeUnder(b *body) nodeID {
	if k := m.carrier(b); k != nil {
		return k.nodeFor(m.Graph, b)
	}
	return m.nearest(b, m.around(b.Pos, 0, 0))
}

// nodeNear is like nodeUnder, but also looks in the cells around, for a body on the very edge of a ledge.
func (m *stage) nodeNear(b *body) nodeID {
	if id := m.nodeUnder(b); id != none {
		return id
	}
	return m.nearest(b, m.around(b.Pos, 1, 1))
}

func (m *stage) nearest(b *body, cells span) (best nodeID) {
	m.noteCells(cells)
	least, footing := fix.Max, b.footing()
	for col, row := range cells.cells() {
		for id := m.cells[row*m.cols+col]; id != none; id = m.nodes[id].next {
			n := &m.nodes[id]
			d := n.feet.Sub(b.Pos)
			if footing == Ground && (n.footing != Ground || !m.level(d)) {
				continue
			}
			if far := d.X.Abs() + 2*d.Y.Abs(); far < least && m.sharesFloor(b, n) {
				best, least = id, far
			}
		}
	}
	return best
}

// sharesFloor reports whether a body that seems level with a node is on its floor, and not on a one-way ramp just above or below it.
func (m *stage) sharesFloor(b *body, n *node) bool {
	d := n.feet.Sub(b.Pos)
	if b.Grade|n.grade == 0 && !n.crossed || !b.Placed || !b.Grounded || n.footing != Ground || n.clock != nil {
		return true
	}
	scene, walker := *m.sceneOf(b), collide.Body{Box: b.Box(), Grounded: true, Grade: b.Grade}
	m.noteCells(m.spanOf(walker.Box.Swept(d).Grow(m.margin)))
	scene.Touch = nil
	scene.Slide(&walker, fix.Vec{X: d.X}, &m.tu.Rules)
	return walker.Wall != 0 || (walker.Box.Max.Y-n.feet.Y).Abs() <= m.pitch.Y/64
}

// carrier returns the clock of the platform that b stands on, or nil.
func (m *stage) carrier(b *body) *clock {
	if len(m.clocks) == 0 || !b.Grounded {
		return nil
	}
	if floor := m.sceneOf(b).Cast(b.Box(), fix.Y, collide.Seam); floor.Piece != nil {
		return m.clockOf(floor.Piece.Of)
	}
	return nil
}
