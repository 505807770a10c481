package game

import (
	"cmp"
	"fmt"
	"image"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// Room returns the index of the level's room that the player's feet are in, or -1 if the level is no world.
func (g *Game) Room(s *State) int { return g.level.RoomNear(g.things.CellOf(move.Of(&s.Body).Pos)) }

// RoomBox returns the area of the room that the player is in, or of the whole level if that is no world.
// A camera that is given it as its Bounds keeps to the room.
func (g *Game) RoomBox(s *State) geom.Rect {
	if room := g.Room(s); room >= 0 {
		return g.level.RoomBox(room)
	}
	return g.level.Bounds()
}

// changedRoom reports whether two places of the feet are in different rooms.
func (g *Game) changedRoom(from, to fix.Vec) bool {
	fromCol, fromRow := g.things.CellOf(from)
	col, row := g.things.CellOf(to)
	return (col != fromCol || row != fromRow) && g.level.RoomNear(col, row) != g.level.RoomNear(fromCol, fromRow)
}

// arrive takes a body that begins in a door of a world to have come by it, so that it must leave that first.
func (g *Game) arrive(s *State) {
	if !g.things.HasRooms {
		return
	}
	for n, pad := range g.things.Pads {
		if pad.To >= 0 && g.things.Things[pad.Thing].Collider.Box.Overlaps(move.Of(&s.Body).Box()) {
			s.life().Pad = int32(n + 1)
		}
	}
}

// isSparse reports whether most of what a level spans lies between its rooms.
func isSparse(lv *level.Level) bool {
	cols, rows := lv.Size()
	cells := 0
	for _, r := range lv.Rooms() {
		cells += r.Cols * r.Rows
	}
	return cells > 0 && cols*rows > min(4*cells, level.MaxCells)
}

// This part builds the edges at which a room has no neighbour. Its walls have no
// thickness, for the space beyond one room's side may be the sky of another.

// border is one side of one room.
type border struct {
	*builder
	room  *level.Room
	axis  fix.Axis // across it
	way   int      // outward
	edge  level.Edge
	leaks bool // a body can get to a part of it that has no neighbour

	line        int // between the room's cells and those beyond
	first, last int // its cells along that; the last is just past its end
}

func (b *builder) borderOf(room *level.Room, side int) *border {
	all, own := b.level.Edges, room.Edges
	usual := [...]level.Edge{level.SolidEdge, level.SolidEdge, level.OpenEdge, level.DeadlyEdge}
	e := &border{builder: b, room: room, axis: fix.Axis(side / 2), way: side%2*2 - 1}
	e.edge = cmp.Or([...]level.Edge{own.Left, own.Right, own.Top, own.Bottom}[side], [...]level.Edge{all.Left, all.Right, all.Top, all.Bottom}[side], usual[side])
	e.line, e.first, e.last = room.Col+side%2*room.Cols, room.Row, room.Row+room.Rows
	if e.axis == fix.Y {
		e.line, e.first, e.last = room.Row+side%2*room.Rows, room.Col, room.Col+room.Cols
	}
	for at := e.first; at < e.last; at++ {
		e.leaks = e.leaks || e.isOpenAt(at)
	}
	return e
}

// cell returns a cell along the border. Depth 0 is just beyond it, and -1 just inside.
func (e *border) cell(at, depth int) (col, row int) {
	across := e.line + e.way*depth + min(e.way, 0)
	if e.axis == fix.X {
		return across, at
	}
	return at, across
}

func (e *border) isOpenAt(at int) bool {
	return !e.level.Has(e.cell(at, 0)) && !e.level.IsSolid(e.cell(at, -1))
}

// void returns how many cells lie between the border and the next room, or most.
func (e *border) void(at, most int) int {
	depth := 0
	for depth < most && !e.level.Has(e.cell(at, depth)) {
		depth++
	}
	return depth
}

// box returns the area between two places along the border, and two depths beyond it.
func (e *border) box(first, last int, near, far fix.Num) fix.Box {
	cell := e.things.World.Grid.CellSize()
	point := func(at int, depth fix.Num) fix.Box {
		p := e.axis.Vec(fix.Num(e.line)*cell.On(e.axis) + fix.Num(e.way)*depth).Add(e.axis.Other().Vec(fix.Num(at) * cell.On(e.axis.Other())))
		return fix.Box{Min: p, Max: p}.Add(e.things.Bounds.Min)
	}
	return point(first, near).Union(point(last, far))
}

func (e *border) cells(n int) fix.Num { return fix.Num(n) * e.things.World.Grid.CellSize().On(e.axis) }

// eachRun visits the stretches along the border in which a depth is the same, and above 0.
func (e *border) eachRun(depthAt func(at int) int, visit func(first, last, depth int) error) (err error) {
	for first, last := e.first, e.first; first < e.last && err == nil; first = last {
		depth := depthAt(first)
		for last < e.last && depthAt(last) == depth {
			last++
		}
		if depth > 0 {
			err = visit(first, last, depth)
		}
	}
	return err
}

func (b *builder) addRoomEdges() error {
	rooms := b.level.Rooms()
	b.things.HasRooms = true
	borders := make([][4]*border, len(rooms))
	for i := range rooms {
		for side := range borders[i] {
			borders[i][side] = b.borderOf(&rooms[i], side)
			// Wraps go first, so that they copy none of the other edges.
			if err := borders[i][side].addWrap(); err != nil {
				return err
			}
		}
	}
	shareSkies(borders)
	shafts := map[shaft]int{}
	for i, sides := range borders {
		left, right := sides[0].reach(), sides[1].reach()
		err := cmp.Or(sides[0].addLimit(left), sides[1].addLimit(right))
		for _, e := range sides[2:] {
			e.leaks = e.leaks || left+right > 0
			e.first, e.last = e.first-left, e.last+right
			err = cmp.Or(err, e.addShaft(shafts))
		}
		if err != nil {
			return fmt.Errorf("the edges of %s: %w", rooms[i].Name, err)
		}
	}
	for _, sides := range borders {
		if err := cmp.Or(sides[2].addShaftWalls(shafts), sides[3].addShaftWalls(shafts)); err != nil {
			return err
		}
	}
	all := b.things.Bounds.Grow(2 * openCells * b.things.World.Grid.CellSize().X)
	b.things.World.Wall(all.Min.X, all.Max.X)
	return nil
}

// shareSkies gives a sky to each room with a whole roof that a body can get onto from the sky beside it.
func shareSkies(borders [][4]*border) {
	var pending []*border
	for _, sides := range borders {
		if top := sides[2]; top.leaks && top.edge == level.OpenEdge {
			pending = append(pending, top)
		}
	}
	for i := 0; i < len(pending); i++ {
		e := pending[i]
		for _, at := range [...]int{e.first - 1, e.last} {
			room := e.level.RoomAt(e.cell(at, -1))
			if room < 0 || e.level.Has(e.cell(at, 0)) {
				continue
			}
			if top := borders[room][2]; !top.leaks && top.edge == level.OpenEdge {
				top.leaks, pending = true, append(pending, top)
			}
		}
	}
}

// reach returns how many cells a body can go beyond the left or the right border.
func (e *border) reach() int {
	if !e.leaks || e.edge != level.OpenEdge && e.edge != level.WrapEdge {
		return 0
	}
	cells := openCells
	if e.edge == level.WrapEdge {
		cells = e.wrapDepth()
	}
	for at := e.first; at < e.last; at++ {
		cells = cmp.Or(e.void(at, cells), cells)
	}
	return cells
}

// addLimit adds the wall or the hazard that lies that many cells beyond the border, wherever a body can get there.
func (e *border) addLimit(cells int) error {
	needed := func(at int) int {
		if e.isOpenAt(at) || cells > 0 && !e.level.Has(e.cell(at, 0)) {
			return 1
		}
		return 0
	}
	return e.eachRun(needed, func(first, last, _ int) error {
		switch e.edge {
		case level.DeadlyEdge:
			return e.addBox(world.Sensor, HazardTag, e.box(first, last, 0, e.cells(1)/8))
		case level.SolidEdge, level.OpenEdge, level.WrapEdge:
			return e.addWall(e.box(first, last, e.cells(cells), e.cells(cells)))
		}
		return fmt.Errorf("%.40q is nothing that an edge can be", e.edge)
	})
}

func (b *builder) addWall(line fix.Box) error {
	wall, err := b.add(world.Collider{Kind: world.Solid, Shape: world.Line(line.Min.Float(), line.Max.Float())}, false)
	if err == nil {
		wall.Origin = collide.FromSide
	}
	return err
}

// shaft is a column of the sky above a room, or of the pit below one, by its first cell.
type shaft struct {
	cell image.Point
	way  int
}

func (e *border) shaftAt(at int) shaft { return shaft{image.Pt(e.cell(at, 0)), e.way} }

// addShaft builds what lies above or below a room, and notes how far a body can go there.
func (e *border) addShaft(depths map[shaft]int) error {
	height, most := fix.From(e.params.Body.Height), skyCells
	isPit := e.way > 0 && (e.edge == level.DeadlyEdge || e.edge == level.OpenEdge)
	switch {
	case !e.leaks:
		return nil
	case isPit:
		most = int(height/e.cells(1)) + 2
	case e.edge == level.WrapEdge:
		most = e.wrapDepth()
	case e.edge != level.OpenEdge:
		return e.addLimit(0)
	}
	for at := e.first; at < e.last; at++ {
		depths[e.shaftAt(at)] = e.void(at, most)
	}
	return e.eachRun(func(at int) int { return depths[e.shaftAt(at)] }, func(first, last, depth int) error {
		if !isPit {
			return nil
		}
		pit := e.box(first, last, min(height, e.cells(depth)-e.cells(1)/2), e.cells(depth))
		e.things.Pits = append(e.things.Pits, pit)
		_, err := e.world.Add(world.Collider{Kind: world.Sensor, Tag: HazardTag, ID: life.PitID, Shape: world.Box(pit.Float())})
		return err
	})
}

// addShaftWalls walls a sky or a pit in, except where that of a neighbour goes on from it.
func (e *border) addShaftWalls(depths map[shaft]int) (err error) {
	for at := e.first; at < e.last && e.leaks && err == nil; at++ {
		own := depths[e.shaftAt(at)]
		for side, beside := range [...]int{depths[e.shaftAt(at-1)], depths[e.shaftAt(at+1)]} {
			if beside < own {
				err = cmp.Or(err, e.addWall(e.box(at+side, at+side, e.cells(beside), e.cells(own))))
			}
		}
	}
	return err
}

func (e *border) wrapDepth() int {
	return wrapCells + 1 + int(fix.Vec{X: fix.From(e.params.Body.Width), Y: fix.From(e.params.Body.Height)}.On(e.axis)/e.cells(1))
}

// addWrap makes a border lead to the opposite side of its room, if it wraps.
func (e *border) addWrap() error {
	if e.edge != level.WrapEdge || !e.leaks {
		return nil
	}
	depth, size := e.wrapDepth(), [...]int{e.room.Cols, e.room.Rows}[e.axis]
	return e.eachRun(func(at int) int { return e.void(at, 2*depth) }, func(first, last, void int) error {
		if void < 2*depth {
			return fmt.Errorf("an edge of %s wraps, which needs %d cells of space, but %s is nearer", e.room.Name, 2*depth, e.level.CellName(e.cell(first, void)))
		}
		// It goes on past the room's corners, where a body may be beyond two edges.
		for first > e.first-depth && first <= e.first && e.void(first-1, depth) == depth && !e.level.Has(e.cell(first-1, -1)) {
			first--
		}
		for last < e.last+depth && last >= e.last && e.void(last, depth) == depth && !e.level.Has(e.cell(last, -1)) {
			last++
		}
		beyond := e.box(first, last, 0, e.cells(depth))
		e.things.Bottom = max(e.things.Bottom, beyond.Max.Y*fix.Num(e.axis))
		return e.wrap(beyond, beyond, e.axis.Vec(-e.cells(e.way*size)))
	})
}
