package play

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/gridpath"
	"github.com/loikka/loikka/internal/app/cells"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
)

const (
	cellsASecond = 8
	// mostShown bounds the nodes that are sent for drawing.
	mostShown = 3000
)

type cellOptions struct {
	Jump     int  `json:"jump"`
	Dijkstra bool `json:"dijkstra"`
}

// cellWalk is the seeker going by A* on cells: first the search, and then a cell at a time along its path.
type cellWalk struct {
	level  *level.Level
	rate   int
	search *gridpath.Search

	expanded []gridpath.Node
	owed     int // nodes, times the tick rate
	searched bool
	path     []geom.Vec // the feet
	gone     float64    // cells along it
}

func newCellWalk(g *game.Game, feet geom.Vec, goal cell, o cellOptions) (*cellWalk, error) {
	lv := g.Level()
	m, err := cells.Of(lv)
	if err != nil {
		return nil, err
	}
	grid, err := gridpath.New(m.Cols, m.Rows, m.Kind, gridpath.Rules{Jump: o.Jump})
	if err != nil {
		return nil, err
	}
	w, method := &cellWalk{level: lv, rate: g.Controller().Params().TickRate, search: grid.NewSearch()}, gridpath.AStar
	if o.Dijkstra {
		method = gridpath.Dijkstra
	}
	col, row := cells.OfFeet(lv, feet)
	w.search.Start(method, gridpath.Cell{Col: col, Row: row}, gridpath.Cell{Col: goal[0], Row: goal[1]})
	return w, nil
}

func (w *cellWalk) over() bool { return w.searched && w.gone > float64(len(w.path)) }

// advance searches or walks for one tick, and returns how it goes and the route.
func (w *cellWalk) advance(body *platformer.State, pace int) (status string, route [][]point) {
	w.owed += pace
	for ; !w.searched && (pace <= 0 || w.owed >= w.rate); w.owed -= w.rate {
		w.expand()
	}
	if !w.searched {
		return nav.Planning.String(), nil
	}
	w.gone += cellsASecond / float64(w.rate)
	if len(w.path) == 0 {
		return nav.NoRoute.String(), nil
	}
	last := len(w.path) - 1
	i := min(int(w.gone), last)
	from, to := w.path[i], w.path[min(i+1, last)]
	body.Teleport(from.Lerp(to, w.gone-float64(i)))
	body.SetVelocity(geom.Vec{})
	if to.X != from.X {
		body.SetFacing(int((to.X - from.X) / w.level.Cell.X * 2))
	}
	if i == last {
		return nav.Arrived.String(), nil
	}
	lift := geom.V(0, w.level.Cell.Y/2)
	return nav.Following.String(), [][]point{each(w.path, func(feet geom.Vec) point { return pointOf(feet.Sub(lift)) })}
}

func (w *cellWalk) expand() {
	node, ok := w.search.Step()
	if ok && len(w.expanded) < mostShown {
		w.expanded = append(w.expanded, node)
	}
	w.searched = !ok
	if w.searched {
		w.path = each(w.search.AppendPath(nil), func(c gridpath.Cell) geom.Vec { return w.level.CellBox(c.Col, c.Row).Feet() })
	}
}

type searchNode [4]int // column, row, cost, estimate

// search is A* as it stands.
type search struct {
	Expanded []searchNode `json:"expanded"`
	Open     []searchNode `json:"open"`
	Count    int          `json:"count"`
	Steps    int          `json:"steps"`
}

func (w *cellWalk) view() *search {
	numbers := func(n gridpath.Node) searchNode { return searchNode{n.Col, n.Row, n.Cost, n.Estimate} }
	s := &search{each(w.expanded, numbers), nil, w.search.Expanded(), max(len(w.path)-1, 0)}
	for node := range w.search.Open() {
		s.Open = append(s.Open, numbers(node))
		if len(s.Open) == mostShown {
			break
		}
	}
	return s
}
