// Package heuristic estimates how many ticks a character is from its targets, on a
// grid of cells. It steers a search and proves nothing: a wrong estimate costs
// time, never a wrong answer.
package heuristic

import (
	"cmp"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/solve/internal/bound"
)

const (
	// maxCells bounds a map. A larger level gets larger cells.
	maxCells = 1 << 18
	// sky is the rows of open air that a map has above its level.
	sky = 4
)

// Ground is what a cell is like for feet in the middle of its bottom edge.
type Ground uint16

// What a cell can be.
const (
	Wall   Ground = 1 << iota // the body would be in a solid
	Deadly                    // it would be in a hazard
	Floor                     // it can stand there
	Hold                      // it can climb or swim there
	Spring
	Lid     // it cannot go down from there
	Carrier // a teleporter that no body gets past
	brick   // the body would be in what it can break from below
	crust   // it would be in what crumbles under it
	goal    // the game ends there
	cramped // the body would be in a solid at the cell's left edge
)

// Sensor is a sensor that does something.
type Sensor struct {
	*collide.Collider
	Area fix.Box // all that it ever covers
	Role bound.Role
}

// Map is a level in cells, for one character.
type Map struct {
	Cols, Rows int
	Cell       fix.Vec
	Sensors    []Sensor
	// Work counts the cells that fields have visited.
	Work int

	origin fix.Vec
	level  *bound.Level
	tuning *move.Tuning
	height fix.Num // of the body, crouched if it can
	ground []Ground
	doors  map[int]bound.Locks // what must be open for a cell to be free
	lifts  []lift
	links  [2]map[int][]int // the cells that teleporters and edges lead to from each cell; and those that lead to it
	locks  bound.Locks      // those that open something
	aloft  bound.Locks      // those that bear on what the body can do in the air

	blows map[uint64]*bound.Blows // for some sets of powers

	costs    costs
	airMoves map[bound.Locks][]airMoves
}

// lift is a cell in which the body can get a foothold, once some locks are open.
type lift struct {
	cell  int
	needs bound.Locks
}

// New lays a level out in cells.
func New(lv *bound.Level) *Map { return newMap(lv, map[uint64]*bound.Blows{}) }

// Part returns a map of some of m's level, in cells of its own.
func (m *Map) Part(area fix.Box) *Map { return newMap(m.level.Within(area), m.blows) }

func newMap(lv *bound.Level, blows map[uint64]*bound.Blows) *Map {
	tu, bounds := lv.Tuning, cmp.Or(lv.Area, lv.World.Grid.Bounds())
	m := &Map{Cell: lv.World.Grid.CellSize(), level: lv, tuning: tu, height: tu.Height, doors: map[int]bound.Locks{}, airMoves: map[bound.Locks][]airMoves{}}
	m.aloft.Gates, m.links, m.blows = lv.Things.PowerGates(), [2]map[int][]int{{}, {}}, blows
	if tu.Crouch.Enabled {
		m.height = tu.Crouch.Height
	}
	for size := bounds.Size(); ; m.Cell = m.Cell.Add(m.Cell) {
		m.Cols, m.Rows = max(int((size.X+m.Cell.X-1)/m.Cell.X), 1), int((size.Y+m.Cell.Y-1)/m.Cell.Y)+sky
		if m.Cols*m.Rows <= maxCells {
			break
		}
	}
	m.origin = bounds.Min.Sub(fix.Vec{Y: sky * m.Cell.Y})
	m.ground, m.costs = make([]Ground, m.Cols*m.Rows), newCosts(tu, m.Cell, m.Cols*m.Rows)

	area := lv.Extent()
	if lv.Area != (fix.Box{}) {
		area = m.Area()
	}
	lv.World.EachPieceIn(area, func(p *collide.Piece, at fix.Vec) {
		if p.Of.Layer&tu.Ignore == 0 {
			m.add(p, at)
		}
	})
	m.linkEdges()
	m.locks = m.locks.With(m.aloft)
	for i, g := range m.ground {
		if g&cramped == 0 && 2*tu.Half > m.Cell.X {
			m.ground[i] &^= Wall // a wide body fits between two cells
		}
	}
	return m
}

func (m *Map) mark(g Ground) func(cell int) { return func(cell int) { m.ground[cell] |= g } }

func (m *Map) add(p *collide.Piece, at fix.Vec) {
	c, tu, thing := p.Of, m.tuning, m.level.Things.ThingOf(p.Of)
	box, steady := p.Box.Add(at), c.Motion == nil && c.Blink.On == c.Blink.Period && c.While == 0 && !c.Appears
	if c.Tag != "" && tu.Throws(c.Tag) {
		m.eachTouching(box.Grow(1), m.mark(Spring))
	}
	m.locks.Gates |= c.While
	m.addThing(thing, p, at)
	switch {
	case c.Kind == collide.Sensor:
		role := m.level.Role(c)
		if role.Deadly && steady && c.Gate == 0 && c.Bit == 0 && !m.level.Things.Forgives {
			m.eachInside(p, at, m.Cell.X/2, 0, m.mark(Deadly))
		}
		if role.Goal && steady {
			m.eachInside(p, at, m.Cell.X/2, collide.Seam, m.mark(goal))
		}
		if !role.Deadly {
			m.Sensors = append(m.Sensors, Sensor{c, c.Territory().Add(at), role})
		}
		if role.Passable {
			m.locks = m.locks.With(role.Opens)
		}
		if role.Deadly && c.Gate != 0 {
			m.addDoor(p, at, bound.Locks{Gates: c.Gate})
		}
	case c.Origin == collide.FromSide: // it has no thickness, and lies between two cells
		m.eachIn(box.Grow(collide.Seam), func(cell int) {
			if b := m.Box(cell); !m.level.HasCell(m.level.Things.CellOf(m.Feet(cell))) && (b.Overlaps(box.Swept(fix.Vec{X: 1}).Swept(fix.Vec{X: -1})) && box.Size().X == 0 || box.Size().Y == 0) {
				m.ground[cell] |= Wall | cramped
			}
		})
	case tu.Media.Has(c.Kind):
		m.eachTouching(c.Territory().Add(at), m.mark(Hold))
	case c.Kind == collide.Solid && c.Gate != 0:
		m.addDoor(p, at, bound.Locks{Gates: c.Gate})
	case c.Kind == collide.Solid && steady && c.Bit != 0 && m.addFleeting(thing, p, at):
	case c.Kind == collide.Solid && steady:
		m.eachInside(p, at, m.Cell.X/2, collide.Seam, m.mark(Wall))
		if 2*tu.Half > m.Cell.X {
			m.eachInside(p, at, 0, collide.Seam, m.mark(cramped))
		}
	}
	switch {
	case !collide.Floors.Has(c.Kind):
	case c.Motion != nil:
		m.addLift(p)
	case c.While != 0:
		m.eachAbove(p, at, m.addFoothold(bound.Locks{Gates: c.While}))
	case c.Gate == 0 && steady && (c.Kind == collide.FirmOneWay || c.Kind == collide.OneWay && !tu.DropThrough):
		m.eachAbove(p, at, m.mark(Floor|Lid))
	default:
		m.eachAbove(p, at, m.mark(Floor))
	}
}

func (m *Map) addDoor(p *collide.Piece, at fix.Vec, needs bound.Locks) {
	m.locks = m.locks.With(needs)
	m.eachInside(p, at, m.Cell.X/2, collide.Seam, func(i int) { m.doors[i] = m.doors[i].With(needs) })
}

func (m *Map) addFoothold(needs bound.Locks) func(cell int) {
	m.aloft = m.aloft.With(needs)
	return func(cell int) { m.lifts = append(m.lifts, lift{cell, needs}) }
}

func (m *Map) addLift(p *collide.Piece) {
	motion := p.Of.Motion
	if motion.Driven {
		return
	}
	var needs bound.Locks
	if motion.Switch != 0 {
		needs.Switches = 1 << (motion.Switch - 1)
		parked := p.Of.Offset(&collide.Moment{}, 0)
		m.eachAbove(p, parked, m.mark(Floor))
		if p.Of.Kind == collide.Solid {
			m.addDoor(p, parked, needs)
		}
	}
	for i, stop := range motion.Stops[1:] {
		from := motion.Stops[i].Offset
		leg := stop.Offset.Sub(from)
		steps := min(leg.Span()/min(m.Cell.X, m.Cell.Y), fix.Num(m.Cols+m.Rows)) + 1
		for n := range steps + 1 {
			at := from.Add(fix.Vec{X: leg.X / steps * n, Y: leg.Y / steps * n})
			m.eachAbove(p, at, m.addFoothold(needs.With(bound.Locks{Gates: p.Of.While})))
		}
	}
}

// between returns the first and last of count marks, size apart from start on, that lie strictly between lo and hi.
func between(lo, hi, start, size fix.Num, count int) (first, last int) {
	if hi <= start {
		return 0, -1
	}
	if lo >= start {
		first = int(min((lo-start)/size+1, fix.Num(count)))
	}
	return first, int(min((hi-start-1)/size, fix.Num(count-1)))
}

// eachColumn visits the columns in which a body is above or below p, with p's extent there.
// The body is inset from the column's left edge.
func (m *Map) eachColumn(p *collide.Piece, at fix.Vec, inset fix.Num, visit func(col int, top, bottom fix.Num)) {
	box, half := p.Box.Add(at), m.tuning.Half
	first, last := between(box.Min.X-half, box.Max.X+half, m.origin.X+inset, m.Cell.X, m.Cols)
	for col := first; col <= last; col++ {
		top, bottom := p.Box.Min.Y, p.Box.Max.Y
		if p.Edges != nil {
			x := m.origin.X + inset + fix.Num(col)*m.Cell.X - at.X
			top, bottom = p.Extent(x-half, x+half)
		}
		visit(col, top+at.Y, bottom+at.Y)
	}
}

// eachInside visits the cells in which a body overlaps p by more than some depth.
func (m *Map) eachInside(p *collide.Piece, at fix.Vec, inset, depth fix.Num, visit func(cell int)) {
	m.eachColumn(p, at, inset, func(col int, top, bottom fix.Num) {
		first, last := between(top+depth, bottom+m.height-depth, m.origin.Y+m.Cell.Y, m.Cell.Y, m.Rows)
		for row := first; row <= last; row++ {
			visit(row*m.Cols + col)
		}
	})
}

// eachAbove visits the cells from which a body comes down on p.
func (m *Map) eachAbove(p *collide.Piece, at fix.Vec, visit func(cell int)) {
	m.eachColumn(p, at, m.Cell.X/2, func(col int, top, _ fix.Num) {
		if row := int((top+collide.Seam-m.origin.Y)/m.Cell.Y) - 1; row >= 0 && row < m.Rows {
			visit(row*m.Cols + col)
		}
	})
}

// eachTouching visits the cells that b meets, and those below it from which the head reaches it.
func (m *Map) eachTouching(b fix.Box, visit func(cell int)) {
	b.Max.Y += max(m.tuning.Height-m.Cell.Y, 0)
	m.eachIn(b, visit)
}

// Area returns all that the map covers.
func (m *Map) Area() fix.Box { return m.Box(0).Union(m.Box(m.Cols*m.Rows - 1)) }

// eachIn visits the cells that b meets, or else the nearest ones.
func (m *Map) eachIn(b fix.Box, visit func(cell int)) {
	first, last := m.CellAt(b.Min.Add(fix.Vec{Y: 1})), m.CellAt(b.Max.Sub(fix.Vec{X: 1}))
	for row := first / m.Cols; row <= last/m.Cols; row++ {
		for col := first % m.Cols; col <= last%m.Cols; col++ {
			visit(row*m.Cols + col)
		}
	}
}

// CellAt returns the cell that holds feet, or the nearest one. Feet on a cell's bottom edge are in it.
func (m *Map) CellAt(feet fix.Vec) int {
	col, row := m.place(feet)
	return row*m.Cols + col
}

func (m *Map) place(feet fix.Vec) (col, row int) {
	col = int(min(max((feet.X-m.origin.X)/m.Cell.X, 0), fix.Num(m.Cols-1)))
	return col, int(min(max((feet.Y-1-m.origin.Y)/m.Cell.Y, 0), fix.Num(m.Rows-1)))
}

// Feet returns the middle of a cell's bottom edge.
func (m *Map) Feet(cell int) fix.Vec {
	col, row := fix.Num(cell%m.Cols), fix.Num(cell/m.Cols)
	return m.origin.Add(fix.Vec{X: col*m.Cell.X + m.Cell.X/2, Y: (row + 1) * m.Cell.Y})
}

// Box returns the area of a cell.
func (m *Map) Box(cell int) fix.Box {
	corner := m.origin.Add(fix.Vec{X: fix.Num(cell%m.Cols) * m.Cell.X, Y: fix.Num(cell/m.Cols) * m.Cell.Y})
	return fix.Box{Min: corner, Max: corner.Add(m.Cell)}
}

// Ground returns what a cell is like.
func (m *Map) Ground(cell int) Ground { return m.ground[cell] }

// Door returns what must be open for the body to be in a cell.
func (m *Map) Door(cell int) bound.Locks { return m.doors[cell] }

// Near reports whether a cell, or one of the eight around it, is any of g.
func (m *Map) Near(cell int, g Ground) (near bool) {
	m.eachNeighbour(cell, func(other, _, _ int) { near = near || m.ground[other]&g != 0 })
	return near || m.ground[cell]&g != 0
}

func (m *Map) eachNeighbour(cell int, visit func(other, dx, dy int)) {
	col, row := cell%m.Cols, cell/m.Cols
	for dy := max(-1, -row); dy <= min(1, m.Rows-1-row); dy++ {
		for dx := max(-1, -col); dx <= min(1, m.Cols-1-col); dx++ {
			if dx|dy != 0 {
				visit(cell+dy*m.Cols+dx, dx, dy)
			}
		}
	}
}
