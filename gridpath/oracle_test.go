package gridpath

import (
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// sketch is a level as text, with the rules written out plainly, as an oracle.
type sketch struct {
	rows  []string
	rules Rules
}

func draw(rules Rules, text string) sketch { return sketch{strings.Fields(text), rules} }

func (k sketch) at(c Cell) byte {
	if c.Row < 0 || c.Row >= len(k.rows) || c.Col < 0 || c.Col >= len(k.rows[0]) {
		return '?'
	}
	return k.rows[c.Row][c.Col]
}

func (k sketch) kind(c Cell) Kind { return Kind(strings.IndexByte("#=H^", k.at(c)) + 1) }

func (k sketch) grid() *Grid { return testkit.Must(New(len(k.rows[0]), len(k.rows), k.kind, k.rules)) }

func (k sketch) all(char byte) (cells []Cell) {
	for row := range k.rows {
		for col := range k.rows[row] {
			if k.rows[row][col] == char {
				cells = append(cells, Cell{col, row})
			}
		}
	}
	return cells
}

// meets reports whether a box of the body's width, with its bottom left at c, covers any of the characters.
func (k sketch) meets(c Cell, height int, chars string) bool {
	for up := range max(height, 1) {
		for right := range max(k.rules.Width, 1) {
			if strings.IndexByte(chars, k.at(Cell{c.Col + right, c.Row - up})) >= 0 {
				return true
			}
		}
	}
	return false
}

func (k sketch) fits(c Cell) bool { return !k.meets(c, k.rules.Height, "#^?") }

// flight is a body with all that it has done since it last stood.
type flight struct {
	Cell
	risen         int
	fell, stepped bool // stepped: sideways, since the last step up or down
}

func (k sketch) moves(f flight) (next []flight) {
	up, down := Cell{f.Col, f.Row - 1}, Cell{f.Col, f.Row + 1}
	free := k.rules.TopDown || k.meets(f.Cell, 1, "H")
	stands := free || k.meets(down, 1, "#=H")
	if stands {
		f = flight{Cell: f.Cell}
	}
	next = append(next, flight{Cell: down, fell: true})
	if free || !f.fell && f.risen < k.rules.Jump {
		next = append(next, flight{Cell: up, risen: f.risen + 1})
	}
	if !f.stepped {
		for _, way := range []int{-1, 1} {
			next = append(next, flight{Cell{f.Col + way, f.Row}, f.risen, f.fell || stands, true})
		}
	}
	return slices.DeleteFunc(next, func(f flight) bool { return !k.fits(f.Cell) })
}

func (k sketch) start() flight { return flight{Cell: k.all('S')[0], fell: true, stepped: true} }

// fewestSteps is a plain breadth-first search. It returns -1 if there is no path.
func (k sketch) fewestSteps() int {
	if !k.fits(k.start().Cell) {
		return -1
	}
	steps := map[flight]int{k.start(): 0}
	for queue := []flight{k.start()}; len(queue) > 0; queue = queue[1:] {
		if k.meets(queue[0].Cell, k.rules.Height, "G") {
			return steps[queue[0]]
		}
		for _, next := range k.moves(queue[0]) {
			if _, seen := steps[next]; !seen {
				steps[next], queue = steps[queue[0]]+1, append(queue, next)
			}
		}
	}
	return -1
}

// steps checks each step of a path against the rules, and returns how many there are.
func (k sketch) steps(t *testing.T, path []Cell) int {
	t.Helper()
	f := k.start()
	for i, c := range path {
		next := []flight{f}
		if i > 0 {
			next = k.moves(f)
		}
		move := slices.IndexFunc(next, func(f flight) bool { return f.Cell == c })
		if move < 0 || !k.fits(c) || i == len(path)-1 && !k.meets(c, k.rules.Height, "G") {
			t.Fatalf("step %d of %v breaks the rules %+v in\n%s", i, path, k.rules, strings.Join(k.rows, "\n"))
		}
		f = next[move]
	}
	return len(path) - 1
}

func (k sketch) find(t *testing.T) int {
	t.Helper()
	path, found := k.grid().NewSearch().Find(nil, k.start().Cell, k.all('G')...)
	if found != (len(path) > 0) {
		t.Fatalf("found is %v with the path %v", found, path)
	}
	return k.steps(t, path)
}

func randomSketch(r *rand.Rand, chars string, goals int, rules Rules) sketch {
	cols, rows, density := 3+r.Intn(18), 3+r.Intn(10), 0.05+0.3*r.Float64()
	cells := make([]byte, cols*rows)
	for i := range cells {
		if cells[i] = '.'; r.Float64() < density || i >= cols*(rows-1) && r.Intn(8) > 0 {
			cells[i] = chars[r.Intn(len(chars))]
		}
	}
	for i, at := range r.Perm(len(cells))[:1+goals] {
		cells[at] = "SG"[min(i, 1)]
	}
	k := sketch{rules: rules}
	for row := range slices.Chunk(cells, cols) {
		k.rows = append(k.rows, string(row))
	}
	return k
}

func agreeWithBreadthFirst(t *testing.T, levels int, generate func(r *rand.Rand) sketch) {
	r, found := rand.New(rand.NewSource(5)), 0
	for range levels {
		k := generate(r)
		want, search := k.fewestSteps(), k.grid().NewSearch()
		for _, method := range []Method{AStar, Dijkstra} {
			search.Start(method, k.start().Cell, k.all('G')...)
			search.Finish()
			if got := k.steps(t, search.AppendPath(nil)); got != want {
				t.Fatalf("method %d takes %d steps, want %d, with %+v in\n%s", method, got, want, k.rules, strings.Join(k.rows, "\n"))
			}
		}
		if want >= 0 {
			found++
		}
	}
	if found < levels/4 || found > levels*9/10 {
		t.Errorf("%d of %d levels have a path, which tests one answer too little", found, levels)
	}
}

func TestEqualsBreadthFirstSearch(t *testing.T) {
	agreeWithBreadthFirst(t, 10000, func(r *rand.Rand) sketch { return randomSketch(r, "#", 1, Rules{Jump: r.Intn(6)}) })
}

func TestEqualsBreadthFirstSearchWithEveryRule(t *testing.T) {
	agreeWithBreadthFirst(t, 10000, func(r *rand.Rand) sketch {
		rules := Rules{Jump: r.Intn(5), Width: r.Intn(3), Height: r.Intn(3), TopDown: r.Intn(6) == 0}
		return randomSketch(r, "###=HH^", 1+r.Intn(3), rules)
	})
}

func TestSetEqualsNew(t *testing.T) {
	r := rand.New(rand.NewSource(6))
	for range 300 {
		k := randomSketch(r, "##=H^", 1, Rules{Jump: 2, Width: r.Intn(3), Height: r.Intn(3)})
		cols, rows := len(k.rows[0]), len(k.rows)
		grid := testkit.Must(New(cols, rows, func(Cell) Kind { return Kind(r.Intn(5)) }, k.rules))
		for _, i := range r.Perm(cols * rows) {
			if err := grid.Set(Cell{i % cols, i / cols}, k.kind(Cell{i % cols, i / cols})); err != nil {
				t.Fatal(err)
			}
		}
		path, _ := grid.NewSearch().Find(nil, k.start().Cell, k.all('G')...)
		if got, want := k.steps(t, path), k.fewestSteps(); got != want {
			t.Fatalf("%d steps after edits, want %d", got, want)
		}
	}
}
