package mend_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/mend"
)

func parse(grid string) *level.Level { return testkit.Must(text.Parse("test", []byte(grid), nil)) }

func gap(width int) string {
	air := strings.Repeat(".", width)
	return strings.Repeat(air+"..........\n", 3) + ".S...." + air + "..G.\n" + strings.Repeat("######"+air+"####\n", 2)
}

func ledge(height int) string {
	return "............\n..........G.\n" + strings.Repeat("........####\n", height-1) + ".S......####\n############"
}

// mended mends a level, and solves each remedy anew from its text.
func mended(t *testing.T, grid string, p platformer.Params, opts mend.Options) *mend.Result {
	t.Helper()
	lv := parse(grid)
	before := string(text.Marshal(lv))
	r := testkit.Must(mend.Level(lv, p, opts))
	if len(r.Remedies) == 0 || string(text.Marshal(lv)) != before {
		t.Fatalf("%v, and left\n%s", r, text.Marshal(lv))
	}
	for _, remedy := range r.Remedies {
		g := testkit.Must(game.New(parse(string(text.Marshal(testkit.Must(mend.Apply(lv, remedy.Edits))))), p))
		again := solve.Level(g, solve.Options{Slack: opts.Slack, Collect: opts.Collect, Traps: opts.NoTraps})
		if again.Verdict != solve.Solved || len(again.Traps) > 0 {
			t.Errorf("with %v it is %v, with %d traps", &remedy, again, len(again.Traps))
		}
	}
	return r
}

func TestEachFaultIsMendedWithTheFewestCells(t *testing.T) {
	const pit = "S......G\n###..###\n###..###\n###..###\n###..###\n########"
	for name, c := range map[string]struct {
		grid, preset string
		opts         mend.Options
		cells        int
		unproved     bool
	}{
		"nothing":               {grid: gap(3)},
		"a gap":                 {grid: gap(10), cells: 1},
		"two jumps' worth":      {grid: gap(20), cells: 2},
		"a ledge":               {grid: ledge(5), cells: 1},
		"a thick wall":          {grid: "#######\n#######\nS.###.G\n#######", cells: 3},
		"a wall, for one tall":  {grid: "#####\n..#..\nS.#.G\n#####", preset: "hollow-knight", cells: 2},
		"spikes":                {grid: "#######\nS..^..G\n#######", cells: 1},
		"a patrol":              {grid: "#######\nS..1..G\n#######\n[legend]\nchar 1: enemy", cells: 1},
		"no floor":              {grid: "S...G\n....#\n.....", preset: "heavy", cells: 1},
		"a trap":                {grid: pit, opts: mend.Options{NoTraps: true}, cells: 1},
		"a bonus at a dead end": {grid: strings.Replace(pit, "###..###\n########", "###o.###\n########", 1), opts: mend.Options{Collect: true}, cells: 1},
		"two bonuses too high":  {grid: "o" + strings.Repeat(".", 28) + "o\n\n\n\n\n\n.....S...................G....\n" + strings.Repeat("#", 30), opts: mend.Options{Collect: true}, cells: 2, unproved: true},
		"a tight jump":          {grid: gap(7), opts: mend.Options{Slack: 4, Budget: 400_000}, cells: 1, unproved: true},
	} {
		t.Run(name, func(t *testing.T) {
			p := platformer.Default()
			if c.preset != "" {
				p = testkit.Must(platformer.Preset(c.preset))
			}
			r := mended(t, c.grid, p, c.opts)
			if best := r.Remedies[0]; len(best.Edits) != c.cells || best.Least == c.unproved {
				t.Errorf("%v: %v", r, &best)
			}
		})
	}
}

func TestRemediesDifferAndLookLikeTheLevel(t *testing.T) {
	r := mended(t, ledge(4), platformer.Default(), mend.Options{})
	var all []string
	for _, remedy := range r.Remedies {
		all = append(all, remedy.String())
	}
	// A step at the foot and a notch at the top come before any block in the air, and this level has no one-way platform.
	if !slices.Contains(all[:2], "solid at 7,5") || !slices.Contains(all[:2], "clear 8,2") || strings.Contains(all[0]+all[1], "one-way") {
		t.Errorf("got %q", all)
	}
	shelves := strings.Replace(gap(12), "..........\n", "..........\n.===..===.===..===\n", 1)
	if r := mended(t, shelves, platformer.Default(), mend.Options{Protect: []geom.Rect{geom.R(0, 0, 400, 32)}}); r.Remedies[0].Edits[0].Row < 2 {
		t.Errorf("it changed a protected cell: %v", &r.Remedies[0])
	}
}

func TestAKeyIsBroughtWithinReachBeforeItsDoorIsRemoved(t *testing.T) {
	r := mended(t, "..a....#..\n"+strings.Repeat(".......#..\n", 5)+"S......A.G\n##########", platformer.Default(), mend.Options{})
	if e := r.Remedies[0].Edits; len(e) != 1 || e[0].To == level.Empty {
		t.Errorf("got %v", &r.Remedies[0])
	}
}

func TestWhatIsProtectedStays(t *testing.T) {
	const grid = "#######\n#.....#\n#.###.#\n#S.#.G#\n#######"
	closed := strings.Replace(grid, "#.....#", "#.###.#", 1)
	r := mended(t, closed, platformer.Default(), mend.Options{Protect: []geom.Rect{geom.R(48, 48, 16, 16)}, Budget: 300_000})
	if best := r.Remedies[0]; len(best.Edits) < 2 || slices.ContainsFunc(best.Edits, func(e mend.Edit) bool { return e.Col == 3 && e.Row == 3 }) {
		t.Errorf("got %v", &best)
	}
	if r := testkit.Must(mend.Level(parse(closed), platformer.Default(), mend.Options{Protect: []geom.Rect{geom.R(0, 0, 112, 80)}})); len(r.Remedies) > 0 {
		t.Errorf("with all of it protected: %v", r)
	}
}

func TestAnEnemyPatrolsTheMendedFloor(t *testing.T) {
	const grid, legend = "S.1....G\n", "\n[legend]\nchar 1: enemy"
	lv := testkit.Must(mend.Apply(parse(grid+"####.###"+legend), []mend.Edit{{Col: 4, Row: 1, To: level.Solid}}))
	if got, want := string(text.Marshal(lv)), string(text.Marshal(parse(grid+"########"+legend))); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if _, err := mend.Apply(lv, []mend.Edit{{Col: 40, To: level.Solid}}); err == nil {
		t.Error("a cell outside the level was edited")
	}
}

func TestItStopsWhenAskedTo(t *testing.T) {
	r := testkit.Must(mend.Level(parse(gap(90)), platformer.Default(), mend.Options{Progress: func(work int) bool { return work < 100_000 }}))
	if len(r.Remedies) > 0 || r.Work > 200_000 {
		t.Errorf("%v, after %d", r, r.Work)
	}
}

func TestTune(t *testing.T) {
	p := platformer.Default()
	levels := []*level.Level{parse(ledge(2)), parse(ledge(5)), parse(ledge(4))}
	for key, want := range map[string]any{"jump.height": 80.0, "jump.air_jumps": 1, "wall.jump": true, "run.speed": nil} {
		got := testkit.Must(mend.Tune(levels, p, key, mend.Options{Budget: 400_000}))
		if near, is := got.To.(float64); is && math.Abs(near-80) < 0.25 && got.Worst == 1 && got.Fails.Verdict != solve.Solved {
			continue
		}
		if got.To != want {
			t.Errorf("%s: got %v, want %v", key, got.To, want)
		}
	}
	if got := testkit.Must(mend.Tune(levels[:1], p, "jump.height", mend.Options{})); got.To != got.From || got.Fails != nil {
		t.Errorf("a level that needs nothing got %v", got.To)
	}
	slot := []*level.Level{parse("#####\n..#..\nS...G\n#####")}
	if got := testkit.Must(mend.Tune(slot, testkit.With(p, "body.height", 20), "body.height", mend.Options{Budget: 400_000})); got.To != 16.0 {
		t.Errorf("a slot of 16 got %v", got.To)
	}
	if _, err := mend.Tune(levels, p, "jump.heigth", mend.Options{}); err == nil || !strings.Contains(err.Error(), "jump.height") {
		t.Errorf("got %v", err)
	}
}

func ExampleLevel() {
	lv, _ := text.Parse("cliff", []byte("......G\n....###\n....###\n....###\n.S..###\n#######"), nil)
	r, _ := mend.Level(lv, platformer.Default(), mend.Options{Remedies: 1})
	fmt.Println(r)
	fmt.Println(r.Remedies[0].Edits)
	// Output:
	// mended with 1 cell, the fewest that can do (proved)
	// [{3 4 solid}]
}

// BenchmarkMario reports the mending of all 15 Mario levels as one operation. Each is cut in two, and pulled apart until it is impossible.
// The figures in floor steps are the mean and the worst of each level's best run, over the best of the floor's, interleaved.
func BenchmarkMario(b *testing.B) {
	legend, smb := testkit.Must(level.NamedLegend("mario")), testkit.Must(platformer.Preset("smb"))
	var levels []*level.Level
	for _, path := range testkit.Glob(b, "levels/text/vglc-smb/Processed/*.txt", 15) {
		rows := strings.Fields(string(testkit.Must(os.ReadFile(path))))
		for {
			for i, row := range rows {
				rows[i] = row[:len(row)/2] + "--" + row[len(row)/2:]
			}
			lv := testkit.Must(text.Parse(path, []byte(strings.Join(rows, "\n")), legend))
			if solve.Level(testkit.Must(game.New(lv, smb)), solve.Options{Budget: 100_000}).Verdict == solve.Impossible {
				levels = append(levels, lv)
				break
			}
		}
	}
	best, unit := slices.Repeat([]float64{math.Inf(1)}, len(levels)), math.Inf(1)
	for b.Loop() {
		for i, lv := range levels {
			began := b.Elapsed()
			if r := testkit.Must(mend.Level(lv, smb, mend.Options{})); len(r.Remedies) == 0 || len(r.Remedies[0].Edits) == 0 {
				b.Fatalf("%s: %v", lv.Name, r)
			}
			best[i] = min(best[i], float64(b.Elapsed()-began))
			b.StopTimer()
			unit = min(unit, floor.Load().Nanoseconds(1))
			b.StartTimer()
		}
	}
	var total float64
	for _, took := range best {
		total += took
	}
	b.ReportMetric(total/unit/float64(len(levels)), "floor-steps/level")
	b.ReportMetric(slices.Max(best)/unit, "floor-steps/worst")
}
