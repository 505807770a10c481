package nav

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/loikka/loikka/geom"
)

// Footing is what keeps a character at a node.
type Footing uint8

// The footings.
const (
	Ground Footing = iota
	Ladder
	Water
)

// String returns "ground", "ladder" or "water".
func (f Footing) String() string { return nameOf(f, "ground", "ladder", "water") }

// Kind is the sort of a link. One that makes several moves is named for the last of them in this list.
type Kind uint8

// The kinds.
const (
	Walk  Kind = iota // also up and down slopes
	Climb             // a ladder
	Swim
	Ride // stay on a platform while it moves or blinks
	Drop // off a ledge or a ladder, or through a one-way platform
	Jump
	AirJump
	WallJump
	WallClimb // or a grab of a ledge
	Dash
	Spring
	OwnMove // a game's own
	Teleport
	kindCount
)

// kindSet is a set of kinds, a bit each.
type kindSet uint16

func (s kindSet) last() Kind { return Kind(bits.Len16(uint16(s|1)) - 1) }

// String returns the kind in lower case, such as "wall-jump".
func (k Kind) String() string { return nameOf(k, kindNames...) }

var kindNames = []string{"walk", "climb", "swim", "ride", "drop", "jump", "air-jump", "wall-jump", "wall-climb", "dash", "spring", "own-move", "teleport"}

func nameOf[T ~uint8](value T, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return "unknown"
}

// Node is a place where a character can stay. A moving platform has nodes all along its path.
type Node struct {
	Feet    geom.Vec
	Footing Footing
	Carried bool // it is on a platform that moves or blinks
}

// Link is a move that the controller has been seen to complete.
type Link struct {
	From, To geom.Vec // the feet, at two nodes; or, at the end of a route to [Field.Finish], where the area is touched
	Kind     Kind
	Ticks    float64 // what a route pays for it: about its time at full speed
	Timed    bool    // it rides or passes a platform that moves or blinks, so it may have to wait for its moment

	jump *jumpLink
}

// String returns the link as in "jump to 40,96".
func (l Link) String() string { return fmt.Sprintf("%v to %g,%g", l.Kind, l.To.X, l.To.Y) }

// Size returns how many nodes and links the graph has.
func (g *Graph) Size() (nodes, links int) {
	for i := range g.nodes {
		links += len(g.nodes[i].in)
	}
	return g.live, links
}

// appendAllNodes appends every node, in an order that depends only on the world.
func (g *graph) appendAllNodes(ids []nodeID) []nodeID {
	for index := range g.blocks {
		if b := &g.blocks[index]; len(b.clusters) > 0 || b.queued {
			ids = g.appendNodes(ids, g.cellsOfBlock(index))
		}
	}
	for _, k := range g.movers {
		ids = append(ids, slices.Concat(k.phases...)...)
	}
	return ids
}

func (g *graph) eachNode(yield func(nodeID) bool) { slices.Values(g.appendAllNodes(nil))(yield) }

// Nodes yields every node. Their order depends only on the world, and not on its past edits.
func (g *Graph) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		g.eachNode(func(id nodeID) bool {
			n := &g.nodes[id]
			return yield(Node{n.feet.Float(), n.footing, n.mover != nil})
		})
	}
}

// Links yields every link, in the order of the nodes that they leave.
func (g *Graph) Links() iter.Seq[Link] {
	return func(yield func(Link) bool) {
		g.eachNode(func(id nodeID) bool {
			n := &g.nodes[id]
			for _, e := range n.walks {
				if !yield(g.publicLink(id, e, nil)) {
					return false
				}
			}
			for i := range n.jumps {
				if !yield(g.publicLink(id, n.jumps[i].edge, &n.jumps[i])) {
					return false
				}
			}
			return true
		})
	}
}

func (g *graph) publicLink(from nodeID, e edge, l *jumpLink) Link {
	a := &g.nodes[from]
	link := Link{From: a.feet.Float(), To: g.nodes[e.to].feet.Float(), Kind: e.uses.last(), Ticks: float64(e.cost) / float64(perTick), jump: l}
	link.Timed = a.mover != nil || l != nil && l.period != 0
	if e.to == none {
		link.To = l.end.Float()
	}
	return link
}

// AppendTrail appends the feet at each tick of a link, for drawing it; only its ends, if it keeps its footing.
// The link must be of the graph as it is now. This plays the link, so keep the result between frames.
func (g *Graph) AppendTrail(points []geom.Vec, link Link) []geom.Vec {
	points = append(points, link.From)
	if l := link.jump; l != nil && int(l.start) < len(g.nodes) {
		m := newSimulator(g.graph)
		m.setWorld(planned, g.moment)
		b := m.bodyAtOrigin(l.origin, l.side, int(l.tick))
		for _, p := range l.presses {
			for range p.ticks() {
				m.step(&b, p.input())
				if b.ticks >= l.runUp {
					points = append(points, b.Pos.Float())
				}
			}
		}
	}
	return append(points, link.To)
}
