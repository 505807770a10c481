package solve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/levelgen"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/internal/testing/worldtrial"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// rowOfRooms cuts a text level into rooms of one width, called a, b and so on.
func rowOfRooms(grid string, width int) *game.Game {
	lv := parse(grid)
	cols, rows := lv.Size()
	var rooms []level.Room
	for col := 0; col < cols; col += width {
		rooms = append(rooms, level.Room{Name: string(rune('a' + len(rooms))), Col: col, Cols: width, Rows: rows})
	}
	w := testkit.Must(level.NewWorld(lv.Cell, rooms...))
	w.Start, w.Things = lv.Start, lv.Things
	for at, parts := range lv.Tiles() {
		for _, part := range parts {
			testkit.Must(0, w.Put(at.X, at.Y, level.Thing{Part: part}))
		}
	}
	return testkit.Must(game.New(w, platformer.Default()))
}

func TestSeededWorldsAreDecidedRightly(t *testing.T) {
	for _, o := range testkit.Each(1, 4, func(seed int64) worldtrial.Outcome { return worldtrial.Run(uint64(seed), 40) }) {
		if !o.Decided || o.Wrong != nil || o.World.Fault != "" && !o.Named {
			t.Errorf("%s in %s: %v; %v", o.World.Fault, o.World.Room, o.Result, o.Wrong)
		}
	}
}

func TestOrderOfASeededWorldIsForced(t *testing.T) {
	w := levelgen.NewWorld(3, 40, false)
	r := ask(t, testkit.Must(game.New(w.Level, platformer.Default())), solve.Options{Order: true}, solve.Solved)
	for i, step := range r.Order.Steps {
		if step.Name != w.Order[i] || step.Without != solve.Impossible || !slices.Equal(step.After, w.Order[max(i-1, 0):i]) {
			t.Errorf("step %d of %v is %+v", i, w.Order, step)
		}
	}
	if len(r.Order.Steps) != len(w.Order) || r.Order.Unreached != nil {
		t.Error(r.Details())
	}
}

func TestOrderTellsWhatCanBeSkippedAndWhatIsOutOfReach(t *testing.T) {
	r := ask(t, rowOfRooms(`
		################################
		#......B#.......#.......#......#
		#.b....B#.......A.......#..c...#
		#.#..S.B#.......A....G..#......#
		#...........a...A.......#......#
		################################`, 8), solve.Options{Order: true}, solve.Solved)
	says(t, r, "rooms: a, b, and then c", "order: a\n", `key "a" at b:`, "needed (proved)", "opens c",
		`key "b" at a:2,2: can be skipped (proved)`, `key "c" at d:3,2: cannot be had (proved)`, "cannot be reached (proved): d")
}

func TestThePlanLeavesAPointOfNoReturnForLast(t *testing.T) {
	ask(t, rowOfRooms(`
		########################################
		#......................................#
		#a...................S.................#
		##########################..############
		##########################..############
		##########################..############
		##########################..############
		##########################.......A.B...#
		##########################.b.....A.B..G#
		########################################`, 10), solve.Options{Budget: small}, solve.Solved)
}

func TestASoftLockAcrossRoomsIsATrap(t *testing.T) {
	r := ask(t, rowOfRooms(`
		##############################
		#............................#
		#a...........S...............#
		#####################..#######
		#####################..#######
		#####################..#######
		#####################..#######
		#####################....A...#
		#####################....A..G#
		##############################`, 10), solve.Options{Traps: true}, solve.Solved)
	if len(r.Traps) != 1 || !r.Traps[0].Proved || !r.NoOtherTraps {
		t.Fatal(r.Details())
	}
	says(t, r, "trap: at c:")
}

func TestATimedDoorIsPassedInAWorld(t *testing.T) {
	ask(t, rowOfRooms(`
		########################
		#..............T.......#
		#S........t....T......G#
		########################
		[legend]
		char t: switch t for=1
		char T: door t`, 8), solve.Options{Budget: small}, solve.Solved)
}

func TestImpossibleNamesTheRoomTheObstacleAndTheRemedy(t *testing.T) {
	g := ownGame("belfry.world")
	r := ask(t, g, solve.Options{Avoid: []geom.Rect{testkit.Must(g.Level().FindBox("furnace:10,6,2,6"))}}, solve.Impossible)
	says(t, r, "a door at nave:22,11", "a ledge 5 tiles high at library:", `the power "wings" might help`, "the area to avoid at furnace:")
	if b := r.Blocker; b.Room != "nave" || b.Name != "red" || b.Key.Room != "library" || b.Key.Name != "wings" {
		t.Errorf("%+v, %+v", b, b.Key)
	}
}

func TestAChangedRoomIsAllThatIsSearchedAgain(t *testing.T) {
	w := levelgen.NewWorld(1, 40, false)
	g := testkit.Must(game.New(w.Level, platformer.Default()))
	first := ask(t, g, solve.Options{}, solve.Solved)
	earlier := g.Record(g.Start(), first.Inputs)

	changed := levelgen.NewWorld(1, 40, false).Level
	path := first.Path()
	at := slices.IndexFunc(path[len(path)/3:], func(feet geom.Vec) bool {
		col, row := first.Cell(feet)
		return changed.IsSolid(col, row+1) && changed.At(col, row) == nil && col%36 == 12 && row%16 == 13
	})
	col, row := first.Cell(path[len(path)/3+at])
	testkit.Must(0, changed.Put(col, row, level.Thing{Part: level.Part{Is: level.Solid}}))
	g = testkit.Must(game.New(changed, platformer.Default()))
	if play(g, first.Inputs).Outcome == game.Finished {
		t.Fatal("the change does not break the route")
	}
	afresh, again := ask(t, g, solve.Options{}, solve.Solved), ask(t, g, solve.Options{Earlier: earlier}, solve.Solved)
	if 4*again.Work > afresh.Work {
		t.Errorf("solving again took %d, and afresh %d", again.Work, afresh.Work)
	}
	t.Logf("again %d, afresh %d", again.Work, afresh.Work)
}

func TestSlackHoldsAcrossLegsAndAirJumps(t *testing.T) {
	r := ask(t, newGame(strings.Repeat("............\n", 2)+ledge(5), "jump.air_jumps", 1), solve.Options{Slack: 2, Budget: small}, solve.Solved)
	if j, _ := r.Tightest(); j.Window() < 5 {
		t.Errorf("a double jump has a window of %d", j.Window())
	}
	r = ask(t, rowOfRooms(gap(4), 4), solve.Options{Slack: 3, Budget: small}, solve.Solved)
	if j, _ := r.Tightest(); min(j.Early, j.Late) < 3 {
		t.Errorf("%+v", j)
	}
}

const forked = `
	................
	..====......G...
	..........====..
	...===..........
	.S.....a........
	################`

func TestSteering(t *testing.T) {
	for name, g := range map[string]*game.Game{"level": newGame(forked), "world": rowOfRooms(forked, 8)} {
		t.Run(name, func(t *testing.T) {
			cell := g.Level().CellBox
			firstTouch := func(r *solve.Result, area geom.Rect, from int) int {
				s := g.Start()
				for tick, in := range r.Inputs {
					if g.Step(&s, in); tick >= from && s.Body.Bounds().Overlaps(area) {
						return tick
					}
				}
				return -1
			}
			via := []geom.Rect{cell(15, 4), cell(2, 0), cell(0, 4)}
			r, tick := ask(t, g, solve.Options{Via: via}, solve.Solved), 0
			for _, area := range via {
				if tick = firstTouch(r, area, tick); tick < 0 {
					t.Fatalf("the route misses %v, or has it out of turn", area)
				}
			}
			floor := cell(6, 3).Union(cell(15, 4))
			if r = ask(t, g, solve.Options{Avoid: []geom.Rect{floor}}, solve.Solved); firstTouch(r, floor, 0) >= 0 {
				t.Error("the route touches the area")
			}
			r = ask(t, g, solve.Options{Without: []string{"a"}, Via: via[:1]}, solve.Solved)
			if end := play(g, r.Inputs); g.Has(&end, "a") {
				t.Error("the route takes the key")
			}
			says(t, ask(t, g, solve.Options{Via: []geom.Rect{cell(3, 5)}}, solve.Impossible), "a wall")
			says(t, ask(t, g, solve.Options{Avoid: []geom.Rect{cell(8, -20).Union(cell(9, 5))}}, solve.Impossible), "the area to avoid")
		})
	}
}

func TestWaypointsInTheWrongOrderAreImpossible(t *testing.T) {
	g := newGame(".S......\n####....\n####....\n####....\n####....\n####...G\n########")
	top, bottom := g.Level().CellBox(0, 0), g.Level().CellBox(4, 5)
	ask(t, g, solve.Options{Via: []geom.Rect{top, bottom}}, solve.Solved)
	ask(t, g, solve.Options{Via: []geom.Rect{bottom, top}}, solve.Impossible)
}

func TestSearchFromASave(t *testing.T) {
	g := newGame(".S..........G\n####...######\n####...######\n####...######\n####...######\n####...######\n#############")
	verdicts := map[solve.Verdict]int{}
	for s := g.Start(); s.Moment.Tick < 70; g.Step(&s, platformer.Input{Right: s.Moment.Tick < 34}) {
		if s.Moment.Tick%10 != 9 {
			continue
		}
		r := solve.Level(g, solve.Options{From: &s, Budget: small})
		verdicts[r.Verdict]++
		end := s
		for _, in := range r.Inputs {
			g.Step(&end, in)
		}
		if (end.Outcome == game.Finished) != (r.Verdict == solve.Solved) {
			t.Errorf("from tick %d it is %v, and ends %v", s.Moment.Tick, r, end.Outcome)
		}
	}
	if verdicts[solve.Solved] == 0 || verdicts[solve.Impossible] == 0 {
		t.Error(verdicts)
	}
}

func TestBadSteeringIsUndecided(t *testing.T) {
	g := newGame(forked)
	for want, opts := range map[string]solve.Options{
		`"z"`: {Without: []string{"z"}}, `"tower"`: {To: "tower"}, "outside": {Via: []geom.Rect{geom.R(-99, 0, 1, 1)}},
		"over": {From: &game.State{Outcome: game.Fell}}, "64": {Via: slices.Repeat([]geom.Rect{geom.R(0, 0, 1, 1)}, 64)},
	} {
		if r := ask(t, g, opts, solve.Undecided); r.Cause != solve.BadOptions || !strings.Contains(fmt.Sprint(opts.Check(g)), want) {
			t.Errorf("want %s, got %v", want, r)
		}
	}
}
