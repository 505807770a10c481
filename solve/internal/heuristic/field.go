package heuristic

import (
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/pqueue"
	"github.com/loikka/loikka/solve/internal/bound"
)

const (
	// keptCells bounds the cells of all the fields that one heuristic remembers.
	keptCells = 1 << 22
	// plannedCells bounds the cells visited to find the best order of the keys that are left.
	plannedCells = 1 << 19

	infinity Cost = math.MaxInt64 / 4
)

// Field is the cost from each cell to the nearest target.
type Field struct {
	m    *Map
	cost []Cost
}

// Heuristic leads to some targets, by way of the keys and switches that open the way.
type Heuristic struct {
	m       *Map
	targets []fix.Box
	avoided bound.Locks
	needed  bound.Locks
	fields  map[bound.Locks]Field
}

// To returns a heuristic to any of the targets. It never leads to what opens an avoided lock.
func (m *Map) To(targets []fix.Box, avoided bound.Locks) *Heuristic {
	return &Heuristic{m: m, targets: targets, avoided: avoided, fields: map[bound.Locks]Field{}}
}

// Targets returns what g leads to, and the locks that must be open by then.
func (g *Heuristic) Targets() ([]fix.Box, bound.Locks) { return g.targets, g.needed }

// After returns a heuristic that leads to g's targets only once some locks are open, however
// near they seem without. It is nil if those locks open nothing.
func (g *Heuristic) After(needed bound.Locks) *Heuristic {
	after := g.m.To(g.targets, g.avoided)
	after.needed = needed.Among(g.m.locks)
	if after.needed == (bound.Locks{}) {
		return nil
	}
	return after
}

// Field returns the costs while those locks are open.
func (g *Heuristic) Field(open bound.Locks) Field {
	m := g.m
	open = open.Among(m.locks)
	if known, ok := g.fields[open]; ok {
		return known
	}
	f := m.newField()
	for i := 0; i < len(g.targets) && open.Has(g.needed); i++ {
		m.eachTouching(g.targets[i], func(cell int) { f.cost[cell] = 0 })
	}

	var keys []Sensor
	var left bound.Locks
	for _, s := range m.Sensors {
		opens := s.Role.Opens.Among(m.locks)
		if open.Has(opens) || g.avoided.Has(opens) || g.avoided.Gates&opens.Gates != 0 || len(g.targets) == 0 {
			continue
		}
		left = left.With(opens)
		if m.level.CanOpen(s.Collider, open) {
			keys = append(keys, s)
		}
	}
	for _, key := range keys {
		// With few locks left, a key is worth what it leads to. With many, any key is progress.
		beyond := func(int) Cost { return Cost(left.Count()) * m.costs.detour }
		if left.Count() < 20 && len(m.ground)<<left.Count() <= plannedCells {
			next := g.Field(open.With(key.Role.Opens))
			beyond = func(cell int) Cost { return next.cost[cell] }
		}
		m.eachTouching(key.Area, func(cell int) { f.cost[cell] = min(f.cost[cell], beyond(cell)) })
	}
	if len(g.targets) == 0 {
		clear(f.cost)
	} else {
		f.spread(open, m.tolls(1+Cost(left.Count())), true)
	}
	if (len(g.fields)+1)*len(m.ground) > keptCells {
		clear(g.fields)
	}
	g.fields[open] = f
	return f
}

// From returns the cost from a place to each cell, while those locks are open.
func (m *Map) From(feet fix.Vec, open bound.Locks) Field {
	f := m.newField()
	f.cost[m.CellAt(feet)] = 0
	f.spread(open, m.tolls(1), false)
	return f
}

// What [Map.Toward] counts for a step that looks impossible, and for one through a wall or a door that is shut.
const (
	Hard Cost = 1 << 32
	Shut Cost = 1 << 48
)

// Toward returns the cost from each cell to a target, by no keys, while those locks are open.
// Unless walls is set, it is known only where that is below Shut.
func (m *Map) Toward(target []fix.Box, open bound.Locks, walls bool) Field {
	f, t := m.newField(), tolls{hard: Hard, wall: Shut, door: Shut, brick: 8 * m.costs.across, most: Shut}
	if walls {
		t.most = infinity
	}
	for _, area := range target {
		m.eachTouching(area, func(cell int) { f.cost[cell] = 0 })
	}
	f.spread(open, t, true)
	return f
}

// Locks returns those that make a difference to the map.
func (m *Map) Locks() bound.Locks { return m.locks }

// tolls is what each step costs that looks impossible.
type tolls struct {
	hard, wall, door, brick Cost
	most                    Cost // a field spreads no further
}

// tolls returns those for which a hard step is that many detours.
func (m *Map) tolls(detours Cost) tolls {
	hard := detours * m.costs.detour
	return tolls{hard, 4 * hard, 2 * hard, hard / 4, infinity}
}

func (m *Map) newField() Field { return Field{m, slices.Repeat([]Cost{infinity}, len(m.ground))} }

// spread fills f from the cells that have a cost: against the way of travel if
// backward is set.
func (f Field) spread(open bound.Locks, toll tolls, backward bool) {
	m := f.m
	m.Work += len(f.cost)
	air, hard := m.airMovesAt(open), toll.hard
	// A source need only be touched, which the head can do from a cell lower.
	leave, source := make([]Cost, len(f.cost)), make([]bool, len(f.cost))
	for cell, g := range m.ground {
		source[cell] = f.cost[cell] != infinity
		if g&Wall != 0 {
			leave[cell] = toll.wall
		} else if g&(Deadly|Carrier) != 0 || g&goal != 0 && !source[cell] {
			leave[cell] = 2 * hard
		}
	}
	for cell, needs := range m.doors {
		if !open.Has(needs) {
			leave[cell] = max(leave[cell], toll.door)
		}
	}
	step := func(from, to, dx, dy int) Cost {
		cost, penalty := m.costs.across*Cost(dx*dx), leave[from]
		switch {
		case dy < 0 && air[to]&rises == 0 && leave[to] == 0 && !source[to], dy > 0 && m.ground[from]&Lid != 0:
			penalty += hard
		case dy == 0 && air[to]&passes == 0:
			penalty += hard / 2
		case dx != 0 && dy != 0 && leave[from+dx] != 0 && leave[to-dx] != 0:
			penalty += toll.wall // between two corners
		}
		if g := m.ground[to]; g&brick != 0 && (dy >= 0 || dx != 0) || g&crust != 0 && (dy <= 0 || dx != 0) {
			penalty += toll.brick // it must first be got at from another side
		}
		if dy < 0 {
			cost = max(cost, m.costs.up)
		} else if dy > 0 {
			cost = max(cost, m.costs.down)
		}
		return cost + penalty
	}

	links := m.links[0]
	if backward {
		links = m.links[1]
	}
	var pending pqueue.Queue[int64, int]
	for cell, cost := range f.cost {
		if cost != infinity {
			pending.Push(int64(cost), cell)
		}
	}
	for pending.Len() > 0 {
		cost, cell := pending.Pop()
		if Cost(cost) > f.cost[cell] {
			continue
		}
		for _, other := range links[cell] {
			next := Cost(cost) + m.costs.across
			if m.ground[cell]&Wall == 0 && m.ground[other]&Wall == 0 && next < f.cost[other] {
				f.cost[other] = next
				pending.Push(int64(next), other)
			}
		}
		m.eachNeighbour(cell, func(other, dx, dy int) {
			next := Cost(cost)
			if f.cost[other] <= next {
				return
			}
			if backward {
				next += step(other, cell, -dx, -dy)
			} else {
				next += step(cell, other, dx, dy)
			}
			if next < min(f.cost[other], toll.most) {
				f.cost[other] = next
				pending.Push(int64(next), other)
			}
		})
	}
}

// Heading is the way in which the cost falls: X is -1 or 1, and Y is -1, 0 or 1.
type Heading struct{ X, Y int8 }

// At returns the cost from a place, and the way on from there.
func (f Field) At(feet fix.Vec) (cost Cost, way Heading) {
	m := f.m
	col, row := m.place(feet)
	cell := row*m.Cols + col
	// The offset from the cell's own point, in shares of a cell.
	const whole = 256
	offset := feet.Sub(m.origin)
	x := Cost(offset.X*whole/m.Cell.X) - Cost(col)*whole - whole/2
	y := Cost(min(max(offset.Y, 0)/(m.Cell.Y/whole+1), fix.Num(m.Rows)*whole)) - Cost(row+1)*whole
	cost, way = infinity, Heading{X: 1}
	for dy := max(-1, -row); dy <= min(1, m.Rows-1-row); dy++ {
		rise := Cost(dy)*whole - y
		vertical := max(rise*m.costs.down, -rise*m.costs.up)
		for dx := max(-1, -col); dx <= min(1, m.Cols-1-col); dx++ {
			run := Cost(dx)*whole - x
			if c := f.cost[cell+dy*m.Cols+dx] + max(max(run, -run)*m.costs.across, vertical)/whole; c < cost {
				cost = c
			}
		}
	}
	if f.side(cell, -1) < f.side(cell, 1) {
		way.X = -1
	}
	if row > 0 && f.cost[cell-m.Cols] < f.cost[cell] {
		way.Y = -1
	} else if row < m.Rows-1 && f.cost[cell+m.Cols] < f.cost[cell] {
		way.Y = 1
	}
	return cost, way
}

// side returns the least cost among the three cells on one side of a cell.
func (f Field) side(cell, dx int) Cost {
	if col := cell%f.m.Cols + dx; col < 0 || col == f.m.Cols {
		if things := f.m.level.Things; things.HasRooms || !things.WrapsAt(fix.X, fix.Num(dx)) {
			return math.MaxInt64
		}
		dx -= dx * f.m.Cols
	}
	least := f.cost[cell+dx]
	for _, other := range [...]int{cell + dx - f.m.Cols, cell + dx + f.m.Cols} {
		if other >= 0 && other < len(f.cost) {
			least = min(least, f.cost[other])
		}
	}
	return least
}

// In returns the cost from a cell.
func (f Field) In(cell int) Cost { return f.cost[cell] }

// Of returns the least cost in the cells from which a body touches b.
func (f Field) Of(b fix.Box) Cost {
	least := infinity
	f.m.eachTouching(b, func(cell int) { least = min(least, f.cost[cell]) })
	return least
}

// Least returns the least cost in the cells that b meets.
func (f Field) Least(b fix.Box) Cost {
	least := infinity
	f.m.eachIn(b, func(cell int) { least = min(least, f.cost[cell]) })
	return least
}

// Way returns the cells from a place to its target, down the field.
func (f Field) Way(feet fix.Vec) (cells []int) {
	for cell, from := f.m.CellAt(feet), -1; cell != from; {
		cells, from = append(cells, cell), cell
		f.m.eachNeighbour(from, func(other, _, _ int) {
			if f.cost[other] < f.cost[cell] {
				cell = other
			}
		})
	}
	return cells
}

// Across returns the cost of running across one cell.
func (m *Map) Across() Cost { return m.costs.across }

// Detour returns a cost above that of any way through the level that looks possible.
func (m *Map) Detour() Cost { return m.costs.detour }
