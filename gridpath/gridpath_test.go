package gridpath

import (
	"math/rand"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

var usual = Rules{Jump: DefaultJump}

// The next five tests are the requirements of Alain Veeber's thesis, section 8.4.1.

func TestRequirementNodesAreRightOnAnyLevel(t *testing.T) {
	r := rand.New(rand.NewSource(1))
	for range 100 {
		k := randomSketch(r, "#", 1, usual)
		grid := k.grid()
		for row := -1; row <= len(k.rows); row++ {
			for col := -1; col <= len(k.rows[0]); col++ {
				if c := (Cell{col, row}); grid.Fits(c) != (k.at(c) != '#' && k.at(c) != '?') {
					t.Fatalf("Fits(%v) is %v for %q", c, grid.Fits(c), k.at(c))
				}
			}
		}
	}
}

func TestRequirementTargetCanMove(t *testing.T) {
	k := draw(usual, "....... ....##. ...S... #######")
	search := k.grid().NewSearch()
	for goal, want := range map[Cell]int{{0, 2}: 3, {6, 2}: 3, {5, 0}: 4, {3, 2}: 0} {
		if path, _ := search.Find(nil, Cell{3, 2}, goal); len(path)-1 != want || path[want] != goal {
			t.Errorf("the path to %v is %v, want %d steps", goal, path, want)
		}
	}
}

func TestRequirementTargetBeyondAJumpTakesAnotherWay(t *testing.T) {
	const level = `
		.......
		......G
		...##.#
		......#
		.#...S#
		#######`
	if high, low := draw(Rules{Jump: 3}, level).find(t), draw(usual, level).find(t); high != 4 || low != 14 {
		t.Errorf("%d steps with a jump of 3 and %d with one of 2, want 4 and 14", high, low)
	}
}

func TestRequirementUnreachableTargetIsReported(t *testing.T) {
	if steps := draw(usual, "...### S..#G# ######").find(t); steps != -1 {
		t.Errorf("a path of %d steps leads into a closed room", steps)
	}
}

func TestRequirementWorksOnEveryLevel(t *testing.T) {
	for name, want := range map[string][2]int{
		"falltest": {25, -1}, "littlejump": {12, 12}, "longjumpup": {16, -1}, "maxjump": {17, -1},
		"mediumjump": {18, -1}, "notflying": {24, -1}, "straightup": {8, -1},
	} {
		text := string(testkit.Must(os.ReadFile(testkit.Shared(t, "levels/text/jump-examples/"+name+".txt"))))
		if got := [2]int{draw(usual, text).find(t), draw(Rules{Jump: 1}, text).find(t)}; got != want {
			t.Errorf("%s takes %v steps with jumps of 2 and 1, want %v", name, got, want)
		}
	}
}

func TestDigitMazeTakes14StepsTopDown(t *testing.T) {
	digits := "1111111111 1010000311 1010111101 1010010001 1001010111 1100000001 1111111121"
	maze := strings.NewReplacer("1", "#", "2", "S", "3", "G").Replace(digits)
	if steps := draw(Rules{TopDown: true}, maze).find(t); steps != 14 {
		t.Errorf("%d steps, want 14", steps)
	}
}

func TestRules(t *testing.T) {
	for name, c := range map[string]struct {
		rules Rules
		level string
		want  int
	}{
		"a goal counts in mid-air":        {usual, "G . S #", 2},
		"no higher than the jump":         {usual, "G . . S #", -1},
		"a start in mid-air falls first":  {usual, "SG .. ##", 3},
		"the bottom edge is no floor":     {usual, "S.G", -1},
		"off a ledge it falls first":      {usual, "S.G #..", -1},
		"sideways steps do not add up":    {usual, "S## .## ..G ...", -1},
		"up through a one-way platform":   {usual, "G . = S #", 3},
		"down through a one-way platform": {usual, "S = G #", 2},
		"no jump, and no ladder":          {Rules{}, ".G H# H# S# ##", -1},
		"up a ladder":                     {Rules{}, "..G .H# .H# SH# ###", 5},
		"over a hazard":                   {usual, "... ... S^G ###", 6},
		"a hazard is no floor":            {Rules{}, "S.G #^#", -1},
		"a tall body needs headroom":      {Rules{Jump: 2, Height: 2}, ".#. S.G ###", -1},
		"a wide body spans a hole":        {Rules{Width: 2}, "S...G ##.##", 3},
		"the nearest goal by steps":       {Rules{}, "G#S...G #######", 4},
	} {
		if got := draw(c.rules, c.level).find(t); got != c.want {
			t.Errorf("%s: %d steps, want %d", name, got, c.want)
		}
	}
}

func TestStepsShowTheSearch(t *testing.T) {
	k := draw(usual, "........ ...#.... S..#...G ########")
	search := k.grid().NewSearch()
	search.Start(AStar, k.start().Cell, k.all('G')...)
	var last Node
	steps := 0
	for !search.Found() {
		next := slices.Collect(search.Open())[0]
		node, _ := search.Step()
		if steps++; node != next || node.Total() < last.Total() || node.Estimate != 7-node.Col+2-node.Row {
			t.Fatalf("expanded %+v after %+v; the first open node was %+v", node, last, next)
		}
		last = node
	}
	if _, more := search.Step(); more || last.Cost != 11 || last.From == last.Cell || search.Expanded() != steps {
		t.Errorf("the search ended at %#v after %d of %d nodes", last, steps, search.Expanded())
	}
	search.Start(Dijkstra, k.start().Cell, k.all('G')...)
	if search.Finish(); search.Expanded() <= steps {
		t.Errorf("Dijkstra expanded %d nodes and A* %d", search.Expanded(), steps)
	}
}

func TestSearchIsReusedWithoutAllocation(t *testing.T) {
	search, path := draw(usual, "..... S.#.G #####").grid().NewSearch(), []Cell(nil)
	goal := 0
	// Enough searches for the counter of rounds to wrap.
	if allocs := testing.AllocsPerRun(70000, func() {
		goal ^= 1
		if path, _ = search.Find(path[:0], Cell{0, 1}, Cell{3 + goal, 1}); len(path) != 6+goal {
			t.Fatalf("the path is %v", path)
		}
	}); allocs != 0 {
		t.Errorf("%v allocations a search", allocs)
	}
}

func TestBadInput(t *testing.T) {
	for want, err := range map[string]error{
		"grid of 0×3":        second(New(0, 3, nil, usual)),
		"grid of 99999×":     second(New(99999, 99999, nil, usual)),
		"jump of -1":         second(New(3, 3, nil, Rules{Jump: -1})),
		"body of -1×1":       second(New(3, 3, nil, Rules{Width: -1})),
		"9 is no kind":       second(New(3, 3, func(Cell) Kind { return 9 }, usual)),
		"3,0 is outside the": draw(usual, "...").grid().Set(Cell{3, 0}, Solid),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
	search := draw(usual, "..# ###").grid().NewSearch()
	for _, ends := range [][]Cell{{{0, 0}}, {{-5, 0}, {1, 0}}, {{2, 0}, {1, 0}}, {{0, 0}, {9, 9}}, {{0, 0}, {2, 0}}} {
		if path, found := search.Find(nil, ends[0], ends[1:]...); found {
			t.Errorf("%v are joined by %v", ends, path)
		}
	}
}

func second(_ *Grid, err error) error { return err }
