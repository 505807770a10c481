package gridpath

import (
	"iter"
	"math"
	"slices"
)

// Method is a way to search. Both find a shortest path.
type Method uint8

// The methods.
const (
	AStar    Method = iota // estimates what is left by the Manhattan distance to the nearest goal
	Dijkstra               // estimates nothing, so its cost does not grow with the number of goals
)

// Node is a cell together with a state of the jump. A cell is expanded again
// only when a later visit can rise higher or step sideways where no earlier one could.
type Node struct {
	Cell
	From     Cell // the cell before it; the start is its own
	Cost     int  // steps from the start
	Estimate int  // steps to a goal, at least
	Rise     int  // cells that it may still rise
	Sideways bool // whether it may step sideways
}

// Total returns the cost plus the estimate. The node with the least is expanded next.
func (n Node) Total() int { return n.Cost + n.Estimate }

// visit is a node as a search keeps it.
type visit struct {
	col, row, cost int32
	parent         int32 // indexes Search.closed
	rise           int16
	sideways       bool
}

// placeState is what a search knows of a place, if it is of that search's generation.
type placeState struct {
	generation uint16
	goal       bool
	// One more than the highest rise expanded here: of all visits, and of those that could step sideways.
	rise, sidewaysRise int16
}

func (m *placeState) covers(rise int16, sideways bool) bool {
	return m.sidewaysRise > rise || !sideways && m.rise > rise
}

// Search finds paths on a grid. It keeps its memory, so once that has grown, a search allocates nothing.
type Search struct {
	grid       *Grid
	method     Method
	goals      []Cell
	generation uint16
	states     []placeState
	closed     []visit
	// A step raises the total by 2 at most, so the open nodes need no heap: they
	// lie on a ring of stacks, one for each total. The newest wins a tie.
	open  [4][]visit
	total int32
	found bool
}

// NewSearch returns a search of g.
func (g *Grid) NewSearch() *Search {
	return &Search{grid: g, states: make([]placeState, len(g.places))}
}

// Find appends a shortest path to the nearest goal, both ends included, and
// reports whether there is one. It uses A* for one goal and Dijkstra for several.
func (s *Search) Find(path []Cell, from Cell, goals ...Cell) ([]Cell, bool) {
	method := AStar
	if len(goals) > 1 {
		method = Dijkstra
	}
	s.Start(method, from, goals...)
	s.Finish()
	return s.AppendPath(path), s.found
}

// Start begins a search, for [Search.Step] or [Search.Finish] to carry on.
// If the body does not fit at from, there is no path.
func (s *Search) Start(method Method, from Cell, goals ...Cell) {
	g := s.grid
	s.generation++
	if s.generation == 0 {
		clear(s.states)
		s.generation++
	}
	s.method, s.goals, s.closed, s.found = method, s.goals[:0], s.closed[:0], false
	for i := range s.open {
		s.open[i] = s.open[i][:0]
	}
	for _, goal := range goals {
		if g.has(goal) {
			s.addGoal(goal)
		}
	}
	if len(s.goals) > 0 && g.Fits(from) {
		start := visit{col: int32(from.Col), row: int32(from.Row)}
		s.total = s.estimate(start.col, start.row)
		s.push(g.index(from), start)
	}
}

// addGoal marks each place at which the body covers goal.
func (s *Search) addGoal(goal Cell) {
	g := s.grid
	s.goals = append(s.goals, goal)
	for row := goal.Row; row < min(goal.Row+g.rules.Height, g.rows); row++ {
		for col := max(goal.Col-g.rules.Width+1, 0); col <= goal.Col; col++ {
			s.states[g.index(Cell{col, row})] = placeState{generation: s.generation, goal: true}
		}
	}
}

// Step expands one node and returns it. It returns false once the search is over.
func (s *Search) Step() (Node, bool) {
	if !s.expand() {
		return Node{}, false
	}
	return s.node(s.closed[len(s.closed)-1]), true
}

// Finish runs the search to its end, and reports whether it found a path.
func (s *Search) Finish() bool {
	for more := true; more; {
		more = s.expand()
	}
	return s.found
}

// Found reports whether the search has reached a goal.
func (s *Search) Found() bool { return s.found }

// Expanded returns how many nodes the search has expanded, the goal included.
func (s *Search) Expanded() int { return len(s.closed) }

// Open yields the nodes that wait to be expanded, in the order of their turn. A cell may come more than once.
func (s *Search) Open() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := range int32(len(s.open)) {
			for _, v := range slices.Backward(s.open[(s.total+i)&3]) {
				if m := s.states[s.grid.index(v.cell())]; !m.covers(v.rise, v.sideways) && !yield(s.node(v)) {
					return
				}
			}
		}
	}
}

// AppendPath appends the path that the search has found, if any, from the start to the goal.
func (s *Search) AppendPath(path []Cell) []Cell {
	if !s.found {
		return path
	}
	first, v := len(path), s.closed[len(s.closed)-1]
	for ; v.cost > 0; v = s.closed[v.parent] {
		path = append(path, v.cell())
	}
	path = append(path, v.cell())
	slices.Reverse(path[first:])
	return path
}

func (v visit) cell() Cell { return Cell{int(v.col), int(v.row)} }

func (s *Search) node(v visit) Node {
	from := v
	if v.cost > 0 {
		from = s.closed[v.parent]
	}
	return Node{v.cell(), from.cell(), int(v.cost), int(s.estimate(v.col, v.row)), int(v.rise), v.sideways}
}

// expand takes the best open node and opens the steps from it.
func (s *Search) expand() bool {
	v, at, ok := s.pop()
	if !ok {
		return false
	}
	here, stride := s.grid.places[at], int32(s.grid.cols+2)
	self, cost := int32(len(s.closed)), v.cost+1
	s.closed = append(s.closed, v)
	s.found = s.states[at].goal
	if s.found {
		return true
	}
	s.push(at+stride, visit{v.col, v.row + 1, cost, self, 0, true})
	if v.rise > 0 || here&climbs != 0 {
		s.push(at-stride, visit{v.col, v.row - 1, cost, self, max(v.rise-1, 0), true})
	}
	if v.sideways {
		if here&stands != 0 {
			v.rise = 0 // in case it walks off a ledge
		}
		s.push(at-1, visit{v.col - 1, v.row, cost, self, v.rise, false})
		s.push(at+1, visit{v.col + 1, v.row, cost, self, v.rise, false})
	}
	return true
}

// pop closes the best open node. Nodes of one cell come in order of cost, so
// one that can do no more than an earlier one is dropped.
func (s *Search) pop() (v visit, at int32, ok bool) {
	for empty := 0; empty < len(s.open) && !s.found; {
		stack := &s.open[s.total&3]
		if len(*stack) == 0 {
			s.total, empty = s.total+1, empty+1
			continue
		}
		v, *stack = (*stack)[len(*stack)-1], (*stack)[:len(*stack)-1]
		at = s.grid.index(v.cell())
		if m := &s.states[at]; !m.covers(v.rise, v.sideways) {
			m.rise = max(m.rise, v.rise+1)
			if v.sideways {
				m.sidewaysRise = v.rise + 1
			}
			return v, at, true
		}
	}
	return v, 0, false
}

// push opens v, unless the body does not fit there or has been there with as much left.
func (s *Search) push(at int32, v visit) {
	place := s.grid.places[at]
	if place&fits == 0 {
		return
	}
	if place&stands != 0 {
		v.rise, v.sideways = int16(s.grid.rules.Jump), true
	}
	if m := &s.states[at]; m.generation != s.generation {
		*m = placeState{generation: s.generation}
	} else if m.covers(v.rise, v.sideways) {
		return
	}
	stack := &s.open[(v.cost+s.estimate(v.col, v.row))&3]
	*stack = append(*stack, v)
}

// estimate returns the Manhattan distance from the body to the nearest goal.
func (s *Search) estimate(col, row int32) int32 {
	if s.method == Dijkstra {
		return 0
	}
	least, rules := math.MaxInt32, &s.grid.rules
	for _, goal := range s.goals {
		right, up := goal.Col-int(col), int(row)-goal.Row
		least = min(least, max(-right, right-rules.Width+1, 0)+max(-up, up-rules.Height+1, 0))
	}
	return int32(least)
}
