package solve_test

import (
	"fmt"
	"hash/fnv"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/world"
)

func TestLedgesAndGaps(t *testing.T) {
	for _, c := range []struct {
		name, grid, preset string
		changes            []any
		want               solve.Verdict
	}{
		{"ledge 3", ledge(3), "default", nil, solve.Solved},
		{"ledge 4", ledge(4), "default", nil, solve.Impossible},
		{"ledge 4, air jump", ledge(4), "default", []any{"jump.air_jumps", 1}, solve.Solved},
		{"ledge 8, air jump", ledge(8), "default", []any{"jump.air_jumps", 1}, solve.Impossible},
		{"ledge 4, a jump a pixel too low", ledge(4), "default", []any{"jump.height", 63}, solve.Impossible},
		{"ledge 4, a jump just high enough", ledge(4), "default", []any{"jump.height", 64.1}, solve.Solved},
		{"ledge 4, ledge grab", ledge(4), "default", []any{"ledge.enabled", true}, solve.Solved},
		{"ledge 5, ledge grab", ledge(5), "default", []any{"ledge.enabled", true}, solve.Impossible},
		{"ledge 9, climb", ledge(9), "default", []any{"climb.enabled", true}, solve.Solved},
		{"ledge 9, wall jump", ledge(9), "hollow-knight", nil, solve.Solved},
		{"ledge 5, upward dash", ledge(5), "default", []any{"dash.enabled", true, "dash.ways", 8}, solve.Solved},
		{"ledge 4, level dash", ledge(4), "default", []any{"dash.enabled", true}, solve.Impossible},
		{"ledge 4, wall slide", ledge(4), "default", []any{"wall.slide", true}, solve.Impossible},
		{"ledge 5, smb", ledge(5), "smb", nil, solve.Solved},
		{"ledge 6, smb", ledge(6), "smb", nil, solve.Impossible},
		{"gap 7", gap(7), "default", nil, solve.Solved},
		{"gap 8", gap(8), "default", nil, solve.Impossible},
		{"gap 7, no coyote time", gap(7), "default", []any{"jump.coyote", 0}, solve.Impossible},
		{"gap 4, a slow walker", gap(4), "default", []any{"run.speed", 60}, solve.Impossible},
		{"gap 10, dash", gap(10), "default", []any{"dash.enabled", true}, solve.Solved},
		{"gap 20, dash", gap(20), "default", []any{"dash.enabled", true}, solve.Impossible},
		{"gap 12, glide", gap(12), "default", []any{"glide.enabled", true}, solve.Solved},
		{"gap 16, glide", gap(16), "default", []any{"glide.enabled", true}, solve.Impossible},
		{"gap 9, smb", gap(9), "smb", nil, solve.Solved},
		{"gap 10, smb", gap(10), "smb", nil, solve.Impossible},
		{"gap 40, hollow-knight", gap(40), "hollow-knight", nil, solve.Impossible},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, grid := range []string{c.grid, mirrored(c.grid)} {
				ask(t, testkit.Must(game.New(parse(grid), feel(c.preset, c.changes...))), solve.Options{}, c.want)
			}
		})
	}
}

// Each level can be finished, and cannot once the named part of it is changed.
func TestPlansOverTheRules(t *testing.T) {
	for _, c := range []struct{ name, grid, part, instead string }{
		{"keys in order", `
			##################
			#..b.A...S...B...#
			#....A.a.....B.G.#
			##################`, ".a.", "..."},
		{"a key in a pit with a ladder", `
			###########
			#S......A.#
			#.......AG#
			###H#######
			###H#######
			###H#######
			###H#######
			###Ha######
			###########`, "H", "."},
		{"a lift to wait for", `
			........................
			S......................G
			##..................L.##
			[legend]
			char L: one-way move=-17,0 speed=3`, "move=-17,0", "move=-2,0"},
		{"a switch that starts a lift", `
			..........G
			........###
			........###
			........###
			........###
			........###
			1..S..LL###
			###########
			[legend]
			char 1: switch up
			char L: one-way move=0,-5 after=up`, "1..S", "...S"},
		{"a timed trap", `
			############
			#S...ttt..G#
			############
			[legend]
			char t: hazard blink=2,0.6`, " blink=2,0.6", ""},
		{"a patrol in a tunnel with a niche", `
			#######.########
			#######.########
			#S.........e..G#
			################
			[legend]
			char e: enemy move=-9,0 speed=4`, "enemy move=-9,0 speed=4", "hazard"},
		{"platforms that blink", `
			S......................G
			##.....b.....b.....b..##
			[legend]
			char b: one-way blink=2,1`, "b.....b.....b", "b...........b"},
		{"a spring", `
			......G
			.....##
			.....##
			.....##
			.....##
			S..s.##
			#######
			[legend]
			char s: spring`, "char s: spring", "char s: spring height=1"},
		{"water", `
			......G
			##~~~##
			##~~~##
			##~~~##
			##~~~##
			#S~~~##
			#######`, "~", "."},
		{"a drop through a platform", `
			#.S.#
			#===#
			#.G.#
			#####
			[legend]
			char =: one-way`, ": one-way", ": firm-one-way"},
		{"ramps", `
			..........G
			......./###
			....../####
			...../#####
			..../######
			S../#######
			###########`, "/", "^"},
	} {
		t.Run(c.name, func(t *testing.T) {
			ask(t, newGame(c.grid), solve.Options{}, solve.Solved)
			ask(t, newGame(strings.ReplaceAll(c.grid, c.part, c.instead)), solve.Options{}, solve.Impossible)
		})
	}
}

// Neither the corners of a doorway nor the tiles of its open door lend a jump height.
func TestADoorwayAddsNothingToAJump(t *testing.T) {
	ask(t, newGame(`
		....#.......
		....#.......
		....#.......
		....#......G
		....#....###
		....#....###
		....A....###
		S.a.A....###
		############`), solve.Options{Budget: small}, solve.Impossible)
}

func TestAKeyCanTakeABridgeAway(t *testing.T) {
	const grid = `
		###################
		#S.a..........A..G#
		######BBBBBBBB#####
		[legend]
		char B: door a`
	ask(t, newGame(grid), solve.Options{}, solve.Impossible)
	ask(t, newGame(strings.Replace(grid, "B: door a", "B: solid", 1)), solve.Options{}, solve.Solved)
}

// By the tiles alone the gap looks small enough, and there is much to try beside it. Only the bound tells that the switch is needed.
func TestFetchesAFarSwitchThatTheBoundShowsIsNeeded(t *testing.T) {
	far := strings.Repeat(".", 150)
	ask(t, newGame("1"+far+"e..S................G\n#"+strings.Repeat("#", 150)+"####LL..........#####"+`
		[legend]
		char 1: switch ferry
		char e: enemy move=0,-3 speed=1.3
		char L: one-way move=9,0 after=ferry`), solve.Options{Budget: 2 * small}, solve.Solved)
}

func TestCrawlsThroughALowGap(t *testing.T) {
	const grid = `
		...#...
		...#...
		...#...
		...#...
		S..l..G
		#######
		[legend]
		char l: solid shape=box(0,0,1,0.4)`
	ask(t, newGame(grid, "crouch.enabled", true), solve.Options{}, solve.Solved)
	ask(t, newGame(grid), solve.Options{}, solve.Impossible)
}

func TestSaysWhatBlocksTheWay(t *testing.T) {
	for _, c := range []struct {
		grid string
		is   solve.Obstacle
		text string
	}{
		{ledge(4), solve.Ledge, "as near as 7,5, and is stopped by a ledge 4 tiles high at 8,1"},
		{mirrored(ledge(12)), solve.Ledge, "as near as 4,13, and is stopped by a ledge 12 tiles high at 3,1"},
		{gap(9), solve.Gap, "as near as 7,1, and is stopped by a gap 9 tiles wide before 17,1"},
		{mirrored(gap(30)), solve.Gap, "a gap 30 tiles wide before 3,1"},
		{"........\n.......G\n........\n........\n........\n........\n........\nS.......\n########", solve.Height, "the goal at 7,1: it is 6 tiles higher"},
		{"#######\n#S.#.G#\n#######", solve.Wall, "a wall at 3,1"},
		{"#######\n#S.^.G#\n#######", solve.Hazard, "a hazard at 3,1"},
		{"S.......^^^^^^..G\n#################", solve.Hazard, "a hazard 6 tiles wide before 14,0"},
		{"#######\n#S.A.G#\n#######", solve.Door, "a door at 3,1 that no key or switch opens"},
		{"########\n#S.AaG.#\n########", solve.Door, `a door at 3,1, whose key "a" lies behind it`},
		{"##########\n#aB.S.AbG#\n##########", solve.Door, `a door at 6,1, whose key "a" is cut off by a door at 2,1, whose key "b"`},
		{"#######\n#S..AG#\n##.####\n##.####\n##.####\n##.####\n##a####\n#######", solve.Door, "can be had, but not with a way back"},
		{"########\n#a...#.#\n##...#.#\n##...#.#\n##...#.#\n##S..AG#\n########", solve.Door, `whose key "a" is cut off by a ledge 4 tiles high at 1,1`},
		{"S..\n###", solve.NoGoal, "the lack of a goal"},
	} {
		r := ask(t, newGame(c.grid), solve.Options{}, solve.Impossible)
		says(t, r, c.text)
		if r.Blocker.Is != c.is {
			t.Errorf("%v: the obstacle is a %s, want a %s", r, r.Blocker.Is, c.is)
		}
	}
}

func TestReachableHoldsTheRouteButNotWhatIsBeyond(t *testing.T) {
	inside := func(area []geom.Rect, at geom.Vec) bool {
		return slices.ContainsFunc(area, func(b geom.Rect) bool { return b.Overlaps(geom.R(at.X-1, at.Y-2, 2, 1)) })
	}
	r := ask(t, newGame(ledge(3)), solve.Options{}, solve.Solved)
	area, ok := r.Reachable()
	if i := slices.IndexFunc(r.Path(), func(feet geom.Vec) bool { return !inside(area, feet) }); !ok || i >= 0 {
		t.Errorf("the route leaves the reachable area on tick %d", i)
	}
	area, _ = ask(t, newGame(gap(9)), solve.Options{}, solve.Impossible).Reachable()
	if !inside(area, geom.V(10*16, 16)) || inside(area, geom.V(18*16, 32)) {
		t.Error("the reachable area should hold the air over the gap, and not its far side")
	}
}

// A public report: a rule on tile distances passed a ledge that is low enough, but too far for the jump's peak.
func TestALedgeBeyondThePeakIsNotPassed(t *testing.T) {
	p := feel("default", "jump.height", 39, "run.speed", 120, "jump.coyote", 0)
	peak := p.Run.Speed * p.Jump.ApexTime
	for _, way := range []float64{1, -1} {
		for short, want := range map[float64]solve.Verdict{24: solve.Impossible, 8: solve.Solved} {
			lv := testkit.Must(level.New(40, 10, geom.V(16, 16)))
			place := func(is level.Meaning, from, to, top float64) {
				from, to = 320+way*from, 320+way*to
				testkit.Must(0, lv.Place(geom.R(min(from, to), top, max(from, to)-min(from, to), 16), level.Thing{Part: level.Part{Is: is}}))
			}
			edge := peak + short + p.Body.Width
			place(level.Solid, -100, 0, 128)
			place(level.Start, -90, -80, 112)
			place(level.Solid, edge, edge+100, 96)
			place(level.Goal, edge+80, edge+90, 80)
			ask(t, testkit.Must(game.New(lv, p)), solve.Options{}, want)
		}
	}
}

// A public report: a level that a person had beaten was failed, because the search had too small a budget.
func TestASmallBudgetIsUndecidedAndNeverImpossible(t *testing.T) {
	g := ownGame("keep.txt")
	for budget := 1; ; budget += budget/2 + 1 {
		r := solve.Level(g, solve.Options{Budget: budget})
		if r.Verdict == solve.Solved && budget > 1000 {
			return
		}
		if r.Verdict != solve.Undecided || r.Cause != solve.BudgetSpent || len(r.Explored()) == 0 {
			t.Fatalf("with a budget of %d: %v, having explored %d cells", budget, r, len(r.Explored()))
		}
		if end := play(g, r.Attempt); end.Body.Position() != r.Nearest {
			t.Fatalf("the attempt ends at %v, not at %v", end.Body.Position(), r.Nearest)
		}
		says(t, r, "undecided: the budget ran out")
	}
}

type rule struct {
	step   func(s game.State, in platformer.Input) game.State
	inputs []platformer.Input
}

func (rule) Name() string                 { return "test" }
func (r rule) Inputs() []platformer.Input { return r.inputs }
func (r rule) Step(_ *game.Game, s game.State, in platformer.Input) game.State {
	return r.step(s, in)
}

func withRule(grid string, r rule) *game.Game {
	return testkit.Must(game.NewWith(parse(grid), platformer.Default(), game.Own{Rules: []game.Rule{r}}))
}

const cells = "#######\n#S.#.G#\n#######"

func TestAGamesOwnRuleTakesPart(t *testing.T) {
	portal := rule{inputs: []platformer.Input{{Extra: 4}}, step: func(s game.State, in platformer.Input) game.State {
		if in.Extra == 4 && s.Body.Position().X > 40 && s.Body.Position().X < 48 {
			s.Body.Teleport(geom.V(72, 32))
		}
		return s
	}}
	ask(t, withRule(cells, portal), solve.Options{}, solve.Solved)
}

func TestWaitsAsLongAsItTakes(t *testing.T) {
	timer := rule{step: func(s game.State, _ platformer.Input) game.State {
		s.Moment.SetOpen(1, s.Moment.Tick > 30*60)
		return s
	}}
	ask(t, withRule("#######\n#SAG#a#\n#######", timer), solve.Options{Budget: small}, solve.Solved)
	ask(t, newGame("#####\n#StG#\n#####\n[legend]\nchar t: hazard blink=90,1"), solve.Options{}, solve.Solved)
}

func TestWithARuleOfItsOwnNothingIsImpossible(t *testing.T) {
	idle := rule{step: func(s game.State, _ platformer.Input) game.State { return s }}
	r := ask(t, withRule("###\n#S#\n###\n#G#", idle), solve.Options{}, solve.Undecided)
	if _, bounded := r.Reachable(); r.Cause != solve.SearchSpent || bounded {
		t.Errorf("%v; want the search to run out, and no bound", r)
	}
	says(t, r, "the search ran out")
}

func TestARouteThatDoesNotReplayIsNoRoute(t *testing.T) {
	calls := 0
	lucky := rule{step: func(s game.State, _ platformer.Input) game.State {
		calls++
		if calls == 30 {
			s.Outcome = game.Finished
		}
		return s
	}}
	if r := solve.Level(withRule(cells, lucky), solve.Options{}); r.Verdict != solve.Undecided || r.Cause != solve.Unrepeatable {
		t.Error(r)
	}
}

// jetpack rises while the first extra button is held.
type jetpack struct{}

func (jetpack) Name() string               { return "jetpack" }
func (jetpack) Inputs() []platformer.Input { return []platformer.Input{{Extra: 1}} }
func (jetpack) Step(_ *world.World, _ world.Moment, s platformer.State, in platformer.Input) (platformer.State, bool) {
	if in.Extra&1 != 0 {
		s.SetVelocity(geom.V(60*in.Sideways(), -120))
	}
	return s, in.Extra&1 != 0
}

func TestAGamesOwnMoveTakesPart(t *testing.T) {
	g := testkit.Must(game.NewWith(parse(ledge(10)), platformer.Default(), game.Own{Moves: []platformer.Move{jetpack{}}}))
	says(t, ask(t, g, solve.Options{Needs: true}, solve.Solved), "needs: jetpack (proved)")
}

func TestADrivenPlatformLeavesItUndecided(t *testing.T) {
	g := newGame(ledge(4))
	lift := testkit.Must(g.World().Add(world.Collider{Kind: world.OneWay, Shape: world.Box(geom.R(0, -200, 16, 4))}))
	testkit.Must(0, g.World().Drive(world.Moment{}, lift, geom.V(1, 0)))
	ask(t, g, solve.Options{Budget: small}, solve.Undecided)
}

func TestSeesEditsToTheWorld(t *testing.T) {
	g := newGame(ledge(4))
	testkit.Must(0, g.World().SetTile(7, 5, world.Tile{Kind: world.Solid}))
	r := ask(t, g, solve.Options{Needs: true}, solve.Solved)
	if i := slices.IndexFunc(r.Needs, func(n solve.Need) bool { return n.Without == solve.Impossible }); i >= 0 {
		t.Errorf("%v is called needed, but that was judged without the edit", r.Needs[i])
	}
}

func TestOddStarts(t *testing.T) {
	for grid, want := range map[string]solve.Verdict{
		"1..\n###\n[legend]\nchar 1: start + goal":                  solve.Solved,
		"...G\n.1##\n####\n[legend]\nchar 1: start + solid":         solve.Solved,
		"1.G\n###\n[legend]\nchar 1: start + hazard":                solve.Impossible,
		"S.........G\n...........\n..........#":                     solve.Impossible,
		"S..\n...\n...\n...\n...\n...\n...\n..G":                    solve.Solved,
		"1.G\n###\n[legend]\nchar 1: start + key a\nchar .: door a": solve.Solved,
	} {
		ask(t, newGame(grid), solve.Options{}, want)
	}
}

func TestTriesARouteFirst(t *testing.T) {
	g := ownGame("works.txt")
	first := ask(t, g, solve.Options{}, solve.Solved)
	padded := append(slices.Clone(first.Inputs), platformer.Input{Left: true})
	if again := ask(t, g, solve.Options{Try: padded, Budget: 1}, solve.Solved); !slices.Equal(again.Inputs, first.Inputs) {
		t.Error("the route that was tried is not the one that came back")
	}
	ask(t, g, solve.Options{Try: first.Inputs[:100]}, solve.Solved)
}

func TestProgressCanStopIt(t *testing.T) {
	var reports []int
	r := solve.Level(withRule(gap(30), rule{step: func(s game.State, _ platformer.Input) game.State { return s }}), solve.Options{
		Traps: true, Progress: func(work int) bool {
			reports = append(reports, work)
			return len(reports) < 2
		},
	})
	if r.Cause != solve.Stopped || len(reports) != 2 || reports[0] >= reports[1] || r.Work > reports[1]+small/10 || r.NoOtherTraps {
		t.Errorf("%v, after %d work and the reports %v", r, r.Work, reports)
	}
}

func TestMarioLevels(t *testing.T) {
	legend := testkit.Must(level.NamedLegend("mario"))
	for _, path := range testkit.Glob(t, marioLevels, 15) {
		lv := testkit.Must(text.Parse(path, testkit.Must(os.ReadFile(path)), legend))
		ask(t, testkit.Must(game.New(lv, feel("smb"))), solve.Options{}, solve.Solved)
	}
}

// The hash covers the verdicts and the motion along the routes. It must be the same on every platform.
func TestPinnedHash(t *testing.T) {
	questions := []struct {
		game *game.Game
		opts solve.Options
	}{
		{ownGame("meadow.txt"), solve.Options{Collect: true}},
		{ownGame("works.txt"), solve.Options{Slack: 2}},
		{ownGame("keep.txt"), solve.Options{FewestKeys: true}},
		{testkit.Must(game.New(parse(gap(12)), feel("celeste"))), solve.Options{Fastest: true, Budget: small}},
		{testkit.Must(game.New(parse(gap(10)), feel("smb"))), solve.Options{Traps: true, Budget: small}},
	}
	// Each is asked at the same time as the others, which must change nothing.
	answers := make([]string, len(questions))
	var all sync.WaitGroup
	for i, q := range questions {
		all.Go(func() {
			r := solve.Level(q.game, q.opts)
			answers[i] = fmt.Sprint(uint8(r.Verdict), r.Nearest.X, r.Nearest.Y)
			for _, feet := range r.Path() {
				answers[i] += fmt.Sprint(" ", feet.X, feet.Y)
			}
		})
	}
	all.Wait()
	hash := fnv.New64a()
	_, _ = fmt.Fprint(hash, answers)
	if got, want := hash.Sum64(), uint64(0x2f5c71fdb7d47c94); got != want {
		t.Errorf("the hash is %#x, want %#x", got, want)
	}
}

func TestAKeyThatTheBodyIsPutIntoCounts(t *testing.T) {
	tall := platformer.Default()
	tall.Body.Height = 30
	for _, grid := range []string{
		"########\n#a..A..#\n#S..A.G#\n########",
		"########\n#Aa.A..#\n#S..A.G#\n########", // once the door has pushed it out
		// A blinking solid pushes it deep into a key.
		"#######\n#ttaAG#\n#ttaA.#\n#######\n[legend]\nchar t: solid blink=1,1,1\nplace 1,2,1,1: start",
	} {
		g := testkit.Must(game.New(parse(grid), tall))
		ask(t, g, solve.Options{}, solve.Solved)
		if reach, _ := bound.Find(bound.Of(g), solve.DefaultBudget, nil); !reach.Finishes() {
			t.Errorf("the bound does not finish\n%s", grid)
		}
	}
}

func TestGoroutinesSolveOneGame(t *testing.T) {
	g := newGame(ledge(4))
	verdicts := testkit.Each(0, 4, func(int) string { return solve.Level(g, solve.Options{Budget: 50_000}).String() })
	if verdicts = slices.Compact(verdicts); len(verdicts) != 1 || !strings.HasPrefix(verdicts[0], "impossible") {
		t.Errorf("got %q", verdicts)
	}
}
