package mend_test

import (
	"flag"
	"math/rand"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/mend"
)

// At full size: go test ./solve/mend -run BruteForce -v -rooms 20
var rooms = flag.Int64("rooms", 2, "the number of rooms that are tried by brute force")

const cols, rows = 7, 4

// room returns a small room that is crowded enough to need several edits, as a rule.
func room(r *rand.Rand) []byte {
	cells := []byte(strings.Repeat(strings.Repeat(".", cols)+"\n", rows))
	for i := range cells {
		if cells[i] != '\n' {
			cells[i] = "#####^^=......"[r.Intn(14)]
		}
	}
	cells[(rows-2)*(cols+1)], cells[(rows-1)*(cols+1)], cells[(1+r.Intn(2))*(cols+1)-2+cols+1] = 'S', '#', 'G'
	return cells
}

// canBeMended tries every way to change that many characters of a text, from a place on.
func canBeMended(cells []byte, from, count int, p platformer.Params) bool {
	if count == 0 {
		g := testkit.Must(game.New(parse(string(cells)), p))
		verdict := solve.Level(g, solve.Options{Budget: 4000}).Verdict
		if verdict == solve.Undecided {
			verdict = solve.Level(g, solve.Options{Budget: 400_000}).Verdict
		}
		return verdict == solve.Solved
	}
	for i := from; i < len(cells); i++ {
		for _, mark := range []byte("#=.") {
			if was := cells[i]; was != mark && !strings.ContainsRune("SG\n", rune(was)) {
				cells[i] = mark
				if canBeMended(cells, i+1, count-1, p) {
					return true
				}
				cells[i] = was
			}
		}
	}
	return false
}

func TestBruteForceFindsNothingLessThanTheLeast(t *testing.T) {
	var bySize [4]int
	for seed, tried := int64(0), int64(0); tried < *rooms; seed++ {
		r := rand.New(rand.NewSource(seed))
		p := testkit.With(platformer.Default(), "jump.height", 20+r.Intn(2)*16, "body.height", 14+r.Intn(2)*8)
		p.Surfaces = nil
		cells := room(r)
		got := testkit.Must(mend.Level(parse(string(cells)), p, mend.Options{Budget: 40_000 * int(*rooms), Remedies: 1}))
		if len(got.Remedies) == 0 {
			continue // the budget is small
		}
		best := got.Remedies[0]
		if size := len(best.Edits); best.Least && (size == 2 || size == 3 && *rooms > 10) {
			tried, bySize[size] = tried+1, bySize[size]+1
			for fewer := range size {
				if canBeMended(cells, 0, fewer, p) {
					t.Fatalf("seed %d: %v is called least, but %d edits make\n%s", seed, &best, fewer, cells)
				}
			}
			// It must be able to succeed: with all the edits but one made, it finds that one.
			for _, e := range best.Edits[1:] {
				cells[e.Row*(cols+1)+e.Col] = map[level.Meaning]byte{level.Solid: '#', level.OneWay: '=', level.Empty: '.'}[e.To]
			}
			if !canBeMended(cells, 0, 1, p) {
				t.Errorf("seed %d: brute force does not find %v", seed, &best)
			}
		}
	}
	t.Logf("%d remedies of 2 cells, and %d of 3", bySize[2], bySize[3])
}
