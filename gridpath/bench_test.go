package gridpath

import (
	"math"
	"math/rand"
	"testing"
	"time"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// benchGrid returns the workload's level, and 200 seeded pairs of its empty cells.
func benchGrid(rules Rules) (grid *Grid, pairs [200][2]Cell) {
	load, r := floor.Load(), rand.New(rand.NewSource(1))
	grid = testkit.Must(New(floor.Width, floor.Height, func(c Cell) Kind {
		if load.Solid(c.Col, c.Row) {
			return Solid
		}
		return Empty
	}, rules))
	for i := range 2 * len(pairs) {
		for end := &pairs[i/2][i%2]; !grid.Fits(*end); {
			*end = Cell{r.Intn(floor.Width), r.Intn(floor.Height)}
		}
	}
	return grid, pairs
}

// gonumSteps returns gonum's A* on the same cells.
func gonumSteps(grid *Grid) func(from, to Cell) int {
	node := func(c Cell) simple.Node { return simple.Node(c.Row*floor.Width + c.Col) }
	cells := simple.NewUndirectedGraph()
	for i := range floor.Width * floor.Height {
		c := Cell{i % floor.Width, i / floor.Width}
		for _, next := range []Cell{{c.Col + 1, c.Row}, {c.Col, c.Row + 1}} {
			if grid.Fits(c) && grid.Fits(next) {
				cells.SetEdge(simple.Edge{F: node(c), T: node(next)})
			}
		}
	}
	manhattan := func(a, b graph.Node) float64 {
		return math.Abs(float64(a.ID()%floor.Width-b.ID()%floor.Width)) + math.Abs(float64(a.ID()/floor.Width-b.ID()/floor.Width))
	}
	return func(from, to Cell) int {
		shortest, _ := path.AStar(node(from), node(to), cells, manhattan)
		nodes, _ := shortest.To(node(to).ID())
		return len(nodes) - 1
	}
}

func benchFind(b *testing.B, rules Rules) {
	grid, pairs := benchGrid(rules)
	search, cells := grid.NewSearch(), []Cell(nil)
	for _, pair := range pairs {
		cells, _ = search.Find(cells[:0], pair[0], pair[1]) // so that its memory has grown
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		pair := pairs[i%len(pairs)]
		cells, _ = search.Find(cells[:0], pair[0], pair[1])
	}
}

func BenchmarkTopDown(b *testing.B) { benchFind(b, Rules{TopDown: true}) }

func BenchmarkJumping(b *testing.B) { benchFind(b, usual) }

// BenchmarkAgainstGonum times both on the same pairs, in turn, and compares their best rounds.
func BenchmarkAgainstGonum(b *testing.B) {
	grid, pairs := benchGrid(Rules{TopDown: true})
	search, cells := grid.NewSearch(), []Cell(nil)
	finders := [2]func(from, to Cell) int{gonumSteps(grid), func(from, to Cell) int {
		cells, _ = search.Find(cells[:0], from, to)
		return len(cells) - 1
	}}
	best := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		var steps [2][len(pairs)]int
		for who, find := range finders {
			began := time.Now()
			for i, pair := range pairs {
				steps[who][i] = find(pair[0], pair[1])
			}
			best[who] = min(best[who], time.Since(began))
		}
		if steps[0] != steps[1] {
			b.Fatal("the lengths differ from gonum's")
		}
	}
	b.ReportMetric(float64(best[0])/float64(best[1]), "times-faster")
}
