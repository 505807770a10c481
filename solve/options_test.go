package solve_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// shifted returns a route with the jump press that is held on a tick, from 1, moved by some ticks.
func shifted(route []platformer.Input, tick, by int) []platformer.Input {
	first, last := tick-1, tick-1
	for first > 0 && route[first-1].Jump {
		first--
	}
	for last+1 < len(route) && route[last+1].Jump {
		last++
	}
	moved := append(slices.Clone(route), slices.Repeat(route[len(route)-1:], 60)...)
	for i := range moved {
		moved[i].Jump = i >= first+by && i <= last+by || moved[i].Jump && (i < first || i > last && i < len(route))
	}
	return moved
}

func TestTightestJumpIsWhatMovingThePressShows(t *testing.T) {
	last := 100
	for width := 5; width <= 7; width++ {
		g := newGame(gap(width))
		r := ask(t, g, solve.Options{}, solve.Solved)
		j, ok := r.Tightest()
		if col, _ := r.Cell(j.At); !ok || len(r.Jumps()) != 1 || r.Jumps()[0] != j || col < 5 || col > 9 || j.Window() >= last {
			t.Fatalf("gap %d: the tightest of %+v is %+v, and that of a smaller gap had %d ticks", width, r.Jumps(), j, last)
		}
		last = j.Window()
		for by := -j.Early - 1; by <= j.Late+1 && !j.Loose; by++ {
			if got, want := play(g, shifted(r.Inputs, j.Tick, by)).Outcome == game.Finished, by >= -j.Early && by <= j.Late; got != want {
				t.Errorf("gap %d: %+v, moved by %d, finishes: %v", width, j, by, got)
			}
		}
	}
	if j, ok := ask(t, newGame("S......G\n########"), solve.Options{}, solve.Solved).Tightest(); ok {
		t.Errorf("a flat level has the jump %+v", j)
	}
}

func TestSlack(t *testing.T) {
	g := newGame(gap(6))
	r := ask(t, g, solve.Options{Slack: 3}, solve.Solved)
	says(t, r, "up to 3 ticks early or late (proved)")
	for _, j := range r.Jumps() {
		for by := -3; by <= 3; by++ {
			if end := play(g, shifted(r.Inputs, j.Tick, by)); end.Outcome != game.Finished {
				t.Errorf("%+v, moved by %d, ends %v", j, by, end.Outcome)
			}
		}
	}

	r = ask(t, newGame(gap(7)), solve.Options{Slack: 5, Budget: small}, solve.Undecided)
	says(t, r, "no route with a slack of 5 ticks was found before the budget ran out; the level itself is finished in")
}

func TestSlackHoldsForEveryJump(t *testing.T) {
	for _, name := range []string{"works.txt", "patrol.txt", "yard.txt"} {
		jumps := ask(t, ownGame(name), solve.Options{Slack: 2}, solve.Solved).Jumps()
		if len(jumps) == 0 || slices.ContainsFunc(jumps, func(j solve.Jump) bool { return min(j.Early, j.Late) < 2 }) {
			t.Errorf("%s: %+v", name, jumps)
		}
	}
}

func TestEasiestTakesTheWayRound(t *testing.T) {
	g := newGame(`
		.....................
		.S.................G.
		#######.......#######
		#######.......#######
		#########...#########
		#####################`)
	j, _ := ask(t, g, solve.Options{Easiest: true, Budget: 4 * small}, solve.Solved).Tightest()
	if min(j.Early, j.Late) < 5 {
		t.Errorf("the easiest route has the jump %+v", j)
	}
}

func TestFastest(t *testing.T) {
	g := testkit.Must(game.New(parse(`
		............................................................
		....................##..............#.......................
		..........#.........##.......##.....#...........###.........
		S.........#.........##.......##.....#..........####........G
		##############...########################...################`), feel("smb")))
	first, fastest := ask(t, g, solve.Options{}, solve.Solved), ask(t, g, solve.Options{Fastest: true, Budget: 4 * small}, solve.Solved)
	const atTopSpeed = 60 * 16 / 2.5
	if ticks := len(fastest.Inputs); ticks >= len(first.Inputs) || float64(ticks) > 1.06*atTopSpeed {
		t.Errorf("the fastest route takes %d ticks, the first %d, and top speed %g", ticks, len(first.Inputs), atTopSpeed)
	}
}

func TestFewestKeys(t *testing.T) {
	// The short way takes two keys, and the long way one.
	g := newGame(`
		##########################
		#........................#
		#H######################C#
		#H######################.#
		#H.c.........S.a.A.b.B..G#
		##########################`)
	if end := play(g, ask(t, g, solve.Options{}, solve.Solved).Inputs); !g.Has(&end, "a") || !g.Has(&end, "b") {
		t.Error("the first route should take the short way")
	}
	r := ask(t, g, solve.Options{FewestKeys: true}, solve.Solved)
	if end := play(g, r.Inputs); g.Has(&end, "a") || g.Has(&end, "b") {
		t.Error("the route takes the short way's keys")
	}
	says(t, r, "fewest keys: 1: c (proved)")

	says(t, ask(t, newGame("#######\n#S.a.G#\n#######"), solve.Options{FewestKeys: true}, solve.Solved), "fewest keys: 1: a (proved)")
	says(t, ask(t, newGame(".......\n.S.a.G.\n#######"), solve.Options{FewestKeys: true}, solve.Solved), "fewest keys: 0 (proved)")
}

func TestTheKeepIsSolvedWithTheFewestKeys(t *testing.T) {
	g := ownGame("keep.txt")
	r := ask(t, g, solve.Options{FewestKeys: true}, solve.Solved)
	end := play(g, r.Inputs)
	for _, name := range strings.Split("abcdef", "") {
		if g.Has(&end, name) != slices.Contains(r.Keys.Names, name) {
			t.Errorf("the keys are said to be %v, but the route differs on %s", r.Keys.Names, name)
		}
	}
	if !slices.Equal(r.Keys.Names, []string{"a", "b"}) || !r.Keys.Proved {
		t.Errorf("the keys are %+v", r.Keys)
	}
}

func TestManyKeysShareAStage(t *testing.T) {
	keys := "#" + strings.Repeat(".", 22) + "###\n#.a.b.c.d.e.f.g.h.i.j..###\n#" + strings.Repeat(".", 22) + "###\n"
	legend := "\n[legend]\nchar g: key g\nchar h: key h\nchar i: key i\nchar j: key j\nchar z: key z\nchar Z: door z"
	room := strings.Repeat("#", 26) + "\n" + keys + "#S....................AZG#\n" + strings.Repeat("#", 26) + legend
	ask(t, newGame(room), solve.Options{}, solve.Impossible)
	r := ask(t, newGame(strings.Replace(room, "AZ", "AF", 1)), solve.Options{FewestKeys: true}, solve.Solved)
	if !slices.Equal(r.Keys.Names, []string{"a", "f"}) || !r.Keys.Proved {
		t.Errorf("the keys are %+v", r.Keys)
	}
}

func TestCollect(t *testing.T) {
	// The upper bonuses must be taken before the drop, though the lower ones are nearer.
	g := newGame(`
		#####################
		#o........S........o#
		###########.#########
		###########o#########
		###########.#########
		###########.#########
		#.G.....o..o.......o#
		#####################`)
	r := ask(t, g, solve.Options{Collect: true}, solve.Solved)
	if end := play(g, r.Inputs); end.Bonuses() != 6 || r.Bonuses.Total != 6 || r.Bonuses.Missed != nil {
		t.Errorf("the route takes %d, and the result says %+v", end.Bonuses(), r.Bonuses)
	}
	for _, name := range []string{"keep.txt", "works.txt"} {
		g := ownGame(name)
		r := ask(t, g, solve.Options{Collect: true, Slack: 1}, solve.Solved)
		if end := play(g, r.Inputs); end.Bonuses() != r.Bonuses.Total {
			t.Errorf("%s: the route takes %d of %d", name, end.Bonuses(), r.Bonuses.Total)
		}
	}
}

func TestCollectNamesWhatCannotBeHad(t *testing.T) {
	g := newGame(`
		..o...........
		..............
		..............
		..............
		..............
		.S..o....o...G
		######.#######
		######.#######
		######.#######
		######.#######
		######o#######
		##############`)
	r := ask(t, g, solve.Options{Collect: true, Budget: 4 * small}, solve.Impossible)
	says(t, r, "2 of 4 bonuses cannot be had; the level itself is finished", "cannot be had (proved): 2,0 6,10")
	if end := play(g, r.Inputs); end.Bonuses() != 2 {
		t.Errorf("the route takes %d of the other two", end.Bonuses())
	}
}

func TestCollectOfEitherButNotBothIsUndecided(t *testing.T) {
	r := ask(t, newGame(`
		#######
		#..S..#
		#.###.#
		#.###.#
		#o###o#
		#.###.#
		#G###G#
		#######`), solve.Options{Collect: true, Budget: 2 * small}, solve.Undecided)
	says(t, r, "the route takes 1 of 2", "not taken (undecided)")
}

func TestABonusThatBlinksCountsOnlyOnceTaken(t *testing.T) {
	g := newGame("b..S..G\n#######\n[legend]\nchar b: bonus blink=0.2,1,0.5")
	if end := play(g, ask(t, g, solve.Options{Collect: true}, solve.Solved).Inputs); end.Bonuses() != 1 {
		t.Error("the bonus was not taken")
	}
}

const pits = `
	.S.................G
	####..###..###..####
	####..###..###..####
	####..###..###..####
	####..###..#########
	#########^.#########
	####################`

func TestTraps(t *testing.T) {
	// The first pit is too deep, the second has spikes to die on, and the third can be jumped out of.
	g := newGame(pits)
	r := ask(t, g, solve.Options{Traps: true}, solve.Solved)
	if len(r.Traps) != 1 || !r.Traps[0].Proved || !r.NoOtherTraps {
		t.Fatalf("the traps are %+v", r.Traps)
	}
	trap := r.Traps[0]
	if end := play(g, trap.Inputs); end.Outcome != game.Playing || end.Body.Position() != trap.At || !trap.Area.Overlaps(geom.R(70, 70, 1, 1)) {
		t.Errorf("the buttons end %v at %v, and the trap is at %v in %v", end.Outcome, end.Body.Position(), trap.At, trap.Area)
	}
	says(t, r, ",4 (proved)", "traps: no others (proved)")
	says(t, ask(t, newGame(pits, "jump.air_jumps", 1), solve.Options{Traps: true}, solve.Solved), "traps: none (proved)")
}

func TestADropWithoutTheKeyIsATrap(t *testing.T) {
	g := newGame(`
		#########
		#a..S...#
		#######.#
		#######.#
		#######.#
		#######.#
		#G.A....#
		#########`)
	r := ask(t, g, solve.Options{Traps: true}, solve.Solved)
	if len(r.Traps) != 1 || !r.Traps[0].Proved {
		t.Fatalf("the traps are %+v", r.Traps)
	}
	if end := play(g, r.Traps[0].Inputs); g.Has(&end, "a") || end.Body.Position().Y != 7*16 {
		t.Errorf("the buttons lead to %v", end.Body.Position())
	}
}

func TestAPitThatCannotBeReachedIsNoTrap(t *testing.T) {
	says(t, ask(t, newGame("S...G\n#####\n#...#\n#####"), solve.Options{Traps: true}, solve.Solved), "traps: none (proved)")
}

func TestNeeds(t *testing.T) {
	g := newGame(ledge(5), "jump.air_jumps", 1, "dash.enabled", true, "glide.enabled", true)
	says(t, ask(t, g, solve.Options{Needs: true}, solve.Solved), "needs: air jump (proved)", "can do without: coyote time, dash, glide")

	// Either move will do, so neither is needed.
	g = newGame(ledge(5), "jump.air_jumps", 1, "climb.enabled", true)
	says(t, ask(t, g, solve.Options{Needs: true}, solve.Solved), "needs: no one move (proved)")

	g = testkit.Must(game.New(parse(gap(8)), feel("smb")))
	says(t, ask(t, g, solve.Options{Needs: true}, solve.Solved), "needs: run (proved)")
	says(t, ask(t, ownGame("meadow.txt"), solve.Options{Needs: true}, solve.Solved), "needs: ladder (proved)")
}

func TestAHugeSlackEndsWithinTheBudget(t *testing.T) {
	const budget = 20_000
	if r := solve.Level(newGame(ledge(2)), solve.Options{Slack: 1e6, Budget: budget}); r.Verdict != solve.Undecided || r.Work > 2*budget {
		t.Errorf("%v, after %d work", r, r.Work)
	}
}

func TestAPitWithALiftForAFloorIsATrap(t *testing.T) {
	g := newGame("S...G\n" + strings.Repeat("##.##\n", 9) + "##L##\n##^##\n[legend]\nchar L: firm-one-way move=0,-1")
	if r := solve.Level(g, solve.Options{Traps: true}); len(r.Traps) != 1 || r.Traps[0].Inputs == nil {
		t.Errorf("got %q", r.Details())
	}
}
