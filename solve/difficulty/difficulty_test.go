package difficulty_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/difficulty"
)

func newGame(grid string) *game.Game {
	return testkit.Must(game.New(testkit.Must(text.Parse("test", []byte(grid), nil)), platformer.Default()))
}

func measure(grid string) *difficulty.Result {
	return difficulty.Measure(newGame(grid), difficulty.Options{Tries: 1000})
}

// over returns a level with that ground between two long floors.
func over(ground string) string {
	return ".S......" + strings.Repeat(".", len(ground)) + "......G.\n########" + ground + "########"
}

func gap(width int) string { return over(strings.Repeat(".", width)) }

func ledge(width int) string {
	return over(strings.Repeat("...."+strings.Repeat("#", width), 3) + "....")
}

func patrol(speed int) string {
	return fmt.Sprintf("\n\n\n.S.......1..........G.\n######################\n[legend]\nchar 1: enemy move=4,0 speed=%d", speed)
}

func TestItRisesWithWhatMakesALevelHard(t *testing.T) {
	for name, levels := range map[string][]string{
		"the width of a gap":        {gap(2), gap(5), gap(6), gap(7)},
		"the narrowness of a ledge": {ledge(5), ledge(2), ledge(1)},
		"the speed of an enemy":     {patrol(1), patrol(6), patrol(16)},
	} {
		var chances []float64
		for _, grid := range levels {
			chances = append(chances, measure(grid).Success)
		}
		t.Log(name, chances)
		const noise = 0.015
		for i := 1; i < len(chances); i++ {
			if chances[i] > chances[i-1]+noise || chances[len(chances)-1] > chances[0]-0.05 {
				t.Errorf("%s: %v", name, chances)
				break
			}
		}
	}
}

func TestItRepeatsAcrossSeeds(t *testing.T) {
	var chances []float64
	for seed := range uint64(3) {
		chances = append(chances, difficulty.Measure(newGame(gap(7)), difficulty.Options{Seed: seed}).Success)
	}
	if spread := slices.Max(chances) - slices.Min(chances); spread > 0.05 || spread == 0 {
		t.Errorf("got %v", chances)
	}
}

func TestItIsOfTheLevelAndNotOfARoute(t *testing.T) {
	g := newGame(gap(7))
	hard := difficulty.Measure(g, difficulty.Options{Tries: 1000})
	if given := difficulty.Measure(g, difficulty.Options{Tries: 1000, Route: solve.Level(g, solve.Options{Fastest: true, Budget: 50_000}).Inputs}); given.Success != hard.Success {
		t.Errorf("with a route it is %v, and without %v", given, hard)
	}
	if mirrored := measure(strings.NewReplacer("S", "G", "G", "S").Replace(gap(7))); math.Abs(mirrored.Success-hard.Success) > 0.06 {
		t.Errorf("to the right it is %v, and to the left %v", hard, mirrored)
	}
	// The same gap, and a long way round it: back, up and over.
	const round = "..=====================\n\n==\n\n=\n.........S...............G\n############.......#######"
	if easy := measure(round); easy.Success < 0.97 {
		t.Errorf("with a way round it is %v", easy)
	}
}

func TestWhereTriesEnd(t *testing.T) {
	r := measure(gap(7))
	var ended, heat float64
	for _, end := range r.Ends {
		ended += end.Share
	}
	for _, share := range r.Heat {
		heat += share
	}
	if end := r.Ends[0]; end.Cause != difficulty.Fell || end.Col < 8 || end.Col > 15 || math.Abs(ended+r.Success-1) > 1e-9 || math.Abs(heat-ended) > 1e-9 {
		t.Errorf("%v: %+v, with a heat of %v", r, r.Ends, heat)
	}
	pit := gap(7) + strings.Repeat("\n########.......########", 5) + "\n" + strings.Repeat("#", 23)
	if r := measure(pit); len(r.Ends) == 0 || r.Ends[0].Cause != difficulty.Stuck {
		t.Errorf("over a deep pit: %v: %+v", r, r.Ends)
	}
	// With a way back from a miss, a person tries again.
	ladder := gap(7) + strings.Repeat("\n########H......########", 5) + "\n" + strings.Repeat("#", 23)
	if r := measure(ladder); r.Success < 0.97 {
		t.Errorf("over a pit with a ladder: %v: %+v", r, r.Ends)
	}
}

func TestALevelWithNoWayThroughHasNoResult(t *testing.T) {
	if r := measure("###\nS#G\n###"); r != nil {
		t.Error(r)
	}
	if r := difficulty.Measure(newGame(gap(7)), difficulty.Options{Progress: func(int) bool { return false }}); r != nil {
		t.Errorf("it did not stop: %v", r)
	}
}

func ExampleMeasure() {
	lv, _ := text.Parse("walk", []byte("S....G\n######"), nil)
	g, _ := game.New(lv, platformer.Default())
	fmt.Println(difficulty.Measure(g, difficulty.Options{}))
	// Output: 100% of 3000 tries finish
}
