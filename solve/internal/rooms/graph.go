// Package rooms plans a way through a world: which rooms to cross, and which keys, switches and powers to fetch.
// Like the heuristic that it is built on, it steers a search and proves nothing.
//
// Its graph has a node for each opening between two rooms, each door to another room, and each thing
// that opens something. An edge crosses one room. A room is looked at only when a plan first gets there.
package rooms

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
	"github.com/loikka/loikka/solve/internal/search"
)

const (
	// The map of a room goes on for some cells beyond it, for a jump may start there.
	sideCells, belowCells = 3, 7
	// keptCells bounds the cells of all the fields that are remembered.
	keptCells = 1 << 21
)

// Graph is the rooms of one game. It is for one goroutine.
type Graph struct {
	// Work counts the cells that have been visited.
	Work int

	world *level.Level
	level *bound.Level
	space *search.Space
	walls bool // ways may lead through walls

	rooms  []*Room
	fields map[fieldKey]heuristic.Field
	kept   int
}

// Room is a room that has been looked at.
type Room struct {
	*search.Space
	Index int
	ends  []*Node // all that can be gone to within it
}

// Node is a place to go to.
type Node struct {
	Area  fix.Box
	Opens bound.Locks
	// Room and Lands say where the body is once it has got there.
	Room  int
	Lands fix.Box

	sensor *collide.Collider
	edges  map[bound.Locks][]*Edge // by those of the open locks that matter in its room
	visit  visit
}

// Edge is a way across a room, while certain locks are open.
type Edge struct {
	From, To *Node
	// Tried is the most work with which a search has failed to find it.
	Tried int

	cost heuristic.Cost // -1 until it is asked for
	open bound.Locks
}

type fieldKey struct {
	to   *Node
	open bound.Locks
}

// New returns the graph of a world. If walls is set, it also has the ways that walls block, at a cost above all others.
func New(sp *search.Space, lv *bound.Level, walls bool) *Graph {
	world := sp.Game.Level()
	return &Graph{world: world, level: lv, space: sp, walls: walls, rooms: make([]*Room, len(world.Rooms())), fields: map[fieldKey]heuristic.Field{}}
}

// Around returns the area of a room, and of what lies near it.
func (g *Graph) Around(room int) fix.Box {
	r := g.world.Rooms()[room]
	return g.cellBox(r.Col-sideCells, r.Row).Union(g.cellBox(r.Col+r.Cols+sideCells-1, r.Row+r.Rows+belowCells-1))
}

func (g *Graph) cellBox(col, row int) fix.Box {
	cell := g.level.World.Grid.CellSize()
	corner := g.level.Things.Bounds.Min.Add(fix.Vec{X: fix.Num(col) * cell.X, Y: fix.Num(row) * cell.Y})
	return fix.Box{Min: corner, Max: corner.Add(cell)}
}

// RoomOf returns the room that feet are in.
func (g *Graph) RoomOf(feet fix.Vec) int { return g.world.RoomNear(g.level.Things.CellOf(feet)) }

func (g *Graph) roomOfBox(b fix.Box) int {
	return g.RoomOf(fix.Vec{X: b.Min.X + b.Size().X/2, Y: b.Min.Y + b.Size().Y/2})
}

// At returns a node for where some feet are.
func (g *Graph) At(feet fix.Vec) *Node {
	at := fix.Box{Min: feet.Sub(fix.Vec{Y: 1}), Max: feet.Add(fix.Vec{X: 1})}
	return &Node{Area: at, Lands: at, Room: g.RoomOf(feet)}
}

// Room returns the room of an index.
func (g *Graph) Room(index int) *Room {
	if g.rooms[index] == nil {
		r := &Room{Space: g.space.Part(g.Around(index)), Index: index}
		g.rooms[index], g.Work = r, g.Work+r.Map.Cols*r.Map.Rows/2
		g.addOpenings(r)
		g.addSensors(r)
	}
	return g.rooms[index]
}

// addOpenings adds a node for each stretch of a room's sides through which a body fits into another room.
func (g *Graph) addOpenings(r *Room) {
	own := g.world.Rooms()[r.Index]
	for _, side := range [...]struct{ col, row, outX, outY, length int }{
		{own.Col, own.Row - 1, -1, 0, own.Rows + 1}, {own.Col + own.Cols - 1, own.Row - 1, 1, 0, own.Rows + 1},
		{own.Col, own.Row, 0, -1, own.Cols}, {own.Col, own.Row + own.Rows - 1, 0, 1, own.Cols},
	} {
		var last *Node
		wasWalled := false
		for n := range side.length {
			col, row := side.col+n*side.outY*side.outY, side.row+n*side.outX*side.outX
			other, beyond := g.world.RoomAt(col+side.outX, row+side.outY), g.cellBox(col+side.outX, row+side.outY)
			if row < own.Row { // two rooms with one top share their sky
				isSky := other < 0 && !g.world.Has(col, row)
				if other = g.world.RoomAt(col+side.outX, row+1); !isSky {
					other = -1
				}
			}
			walled := r.isWall(g.cellBox(col, row)) || r.isWall(beyond)
			switch {
			case other < 0 || walled && !g.walls:
				last = nil
			case last != nil && last.Room == other && walled == wasWalled:
				last.Area = last.Area.Union(beyond)
				last.Lands = last.Area
			default:
				last = &Node{Area: beyond, Lands: beyond, Room: other}
				r.ends = append(r.ends, last)
			}
			wasWalled = walled
		}
	}
}

func (r *Room) isWall(cell fix.Box) bool {
	return r.Map.Ground(r.Map.CellAt(fix.Vec{X: cell.Min.X + cell.Size().X/2, Y: cell.Max.Y}))&heuristic.Wall != 0
}

// addSensors adds a node for each thing in a room that opens something, and each door to another room.
func (g *Graph) addSensors(r *Room) {
	things := g.level.Things
	type kind struct {
		opens bound.Locks
		pad   int
	}
	nodes := map[kind][]*Node{}
	for _, s := range r.Map.Sensors {
		n, k := &Node{Area: s.Area, Lands: s.Area, Room: r.Index, Opens: s.Role.Opens, sensor: s.Collider}, kind{opens: s.Role.Opens}
		if t := things.ThingOf(s.Collider); t.Does == life.Teleporter && things.Pads[t.Pad].To >= 0 {
			end := g.At(things.Pads[things.Pads[t.Pad].To].Feet)
			n.Room, n.Lands, k.pad = end.Room, end.Lands, t.Pad+1
		} else if things.ThingOf(s.Collider).Does == life.Door {
			n.Area = n.Area.Swept(fix.Vec{X: r.Map.Cell.X / 2}).Swept(fix.Vec{X: -r.Map.Cell.X / 2}) // it is touched from outside
			n.Lands = n.Area
		}
		if g.roomOfBox(s.Area) != r.Index || n.Room == r.Index && n.Opens == (bound.Locks{}) {
			continue
		}
		if same := nodes[k]; len(same) > 0 && same[len(same)-1].Area.Grow(1).Overlaps(n.Area) {
			same[len(same)-1].Area = same[len(same)-1].Area.Union(n.Area) // one more cell of it
			continue
		}
		nodes[k], r.ends = append(nodes[k], n), append(r.ends, n)
	}
}

// Field returns the cost from each cell of a room to a node.
func (g *Graph) Field(r *Room, to *Node, open bound.Locks) heuristic.Field {
	key := fieldKey{to, open.Among(r.Map.Locks())}
	f, known := g.fields[key]
	if !known {
		cells := r.Map.Cols * r.Map.Rows
		if g.kept += cells; g.kept > keptCells {
			clear(g.fields)
			g.kept = cells
		}
		f = r.Map.Toward([]fix.Box{to.Area}, key.open, g.walls)
		g.fields[key], g.Work = f, g.Work+cells/2
	}
	return f
}

// Cost returns what an edge seems to cost.
func (g *Graph) Cost(e *Edge) heuristic.Cost {
	if e.cost < 0 {
		e.cost = g.Field(g.Room(e.From.Room), e.To, e.open).Least(e.From.Lands)
	}
	return e.cost
}

// edge returns the edge from a node to another in its room.
func (g *Graph) edge(from, to *Node, open bound.Locks) *Edge {
	edges, open := g.edgesOf(from, open)
	for _, e := range edges {
		if e.To == to {
			return e
		}
	}
	e := &Edge{From: from, To: to, cost: -1, open: open}
	from.edges[open] = append(edges, e)
	return e
}

// edgesOf returns the edges that have been made from a node, and those of the locks that they depend on.
// The first lead to the ends of its room, in order.
func (g *Graph) edgesOf(from *Node, open bound.Locks) ([]*Edge, bound.Locks) {
	r := g.Room(from.Room)
	open = open.Among(r.Map.Locks())
	edges, known := from.edges[open]
	if !known {
		for _, to := range r.ends {
			edges = append(edges, &Edge{From: from, To: to, cost: -1, open: open})
		}
		if from.edges == nil {
			from.edges = map[bound.Locks][]*Edge{}
		}
		from.edges[open] = edges
	}
	return edges, open
}
