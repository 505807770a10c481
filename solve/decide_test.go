package solve_test

import (
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/internal/bound"
)

const slot = `
	......####
	......####
	......####
	#.....####
	#.....####
	#.......G#
	#.....####
	#.S...####
	##########`

// Each pair is a level that is impossible for one fine reason, and its twin that can be finished.
func TestWhatIsPlainAtAGlanceIsDecided(t *testing.T) {
	perches := func(width int) string {
		return "S" + strings.Repeat(".", width) + "G\n#" + strings.Repeat(".", width) + "#"
	}
	tower := func(height int) string { return "...G\n" + strings.Repeat("...#\n", height-1) + "S..#\n####" }
	corridor := func(above, enemy string) string {
		return "#######\n" + above + "S..1..G\n#######\n[legend]\nchar 1: " + enemy
	}
	const covered = "#######\n....1G.\n##.####\nS......\n#######\n[legend]\nchar 1: hazard shape=box(-0.5,-1,2,3) move=0.1,0"
	climbs := []any{"climb.enabled", true, "climb.stamina", 25}
	for name, c := range map[string]struct {
		preset   string
		not, can string
		sets     []any
	}{
		"a wall by a pit":       {"celeste", "#####\n..#..\nS.#.G\n#.#.#", "#####\n..#..\nS.#.G\n#.#.#\n#...#\n#...#\n#####", nil},
		"boosts":                {"celeste", perches(40), perches(12), nil},
		"boosts on a runway":    {"celeste", gap(70), gap(14), nil},
		"a patrol":              {"default", corridor("", "enemy"), corridor(".......\n.......\n", "enemy"), nil},
		"a trembling hazard":    {"default", corridor(".......\n", "hazard shape=box(0,-1,1,2) move=0.1,0.1"), corridor(".......\n", "hazard shape=box(0,0.6,1,0.4) move=0.1,0.1"), nil},
		"stamina":               {"default", tower(40), tower(5), climbs},
		"a goal in a tight gap": {"hollow-knight", "...#\nS..G\n####", "....\nS..G\n####", nil},
		"a goal under a hazard": {"hollow-knight", "...^\n...G\nS..#\n####", "....\n...G\nS..#\n####", nil},
		"a goal in a cell":      {"celeste", "...#\n..#G\nS.##\n####", "....\n..#G\nS.##\n####", nil},
		"a start in a hazard":   {"celeste", "^...\nS..G\n####", "^...\n....\nS..G\n####", nil},
		"run-up":                {"heavy", perches(8), gap(8), nil},
		"the shortest jump":     {"default", "^^^^^^^\n.......\nS.....G\n###..##", "^^^^^^^\n.......\n.......\n.......\n.......\nS.....G\n###..##", []any{"jump.min_hold", 0.3, "jump.coyote", 0}},
	} {
		t.Run(name, func(t *testing.T) {
			ask(t, testkit.Must(game.New(parse(c.not), feel(c.preset, c.sets...))), solve.Options{Budget: 1_000_000}, solve.Impossible)
			ask(t, testkit.Must(game.New(parse(c.can), feel(c.preset, c.sets...))), solve.Options{}, solve.Solved)
		})
	}
	says(t, ask(t, newGame(corridor("", "enemy")), solve.Options{}, solve.Impossible), "a patrol that fills the corridor as far as 6,1")
	says(t, ask(t, newGame(covered), solve.Options{}, solve.Impossible), "a hazard that moves, but never leaves 4,1")
}

func TestATeleporterThatLeadsIntoTheLevelsSideStopsNothing(t *testing.T) {
	g := newGame("###########\nw...G#.....\n######.....\n.......S..w\n###########\n[legend]\nchar w: teleporter w", "body.width", 30)
	ask(t, g, solve.Options{}, solve.Solved)
	if reach, _ := bound.Find(bound.Of(g), 1<<24, nil); reach != nil && !reach.Finishes() {
		t.Error("the bound does not get to the goal")
	}
}

func TestAPatrolStopsNothingThatGoesRoundIt(t *testing.T) {
	ask(t, newGame("............\n.##########.\nS..1......G.\n############\n[legend]\nchar 1: enemy move=5,0"), solve.Options{}, solve.Solved)
}

func TestASlotOfTheBodysHeightTakesTheGuide(t *testing.T) {
	ask(t, newGame(slot, "body.height", 16), solve.Options{}, solve.Impossible)
	ask(t, newGame(slot, "body.height", 16, "body.guide", 3), solve.Options{}, solve.Solved)
}

// A body that lets go of a wall keeps its speed, so tapping grab climbs much further than holding it.
func TestStaminaThatIsSpentInTapsIsAllowedFor(t *testing.T) {
	tower := "...G\n" + strings.Repeat("...#\n", 39) + "..S#\n####"
	g := newGame(tower, "climb.enabled", true, "climb.up_speed", 200, "climb.stamina", 30, "climb.jump_cost", 30)
	s := g.Start()
	for tick := 0; tick < 3000 && s.Outcome == game.Playing; tick++ {
		g.Step(&s, platformer.Input{Right: true, Up: true, Grab: s.Body.Velocity().Y >= 0})
	}
	if s.Outcome != game.Finished {
		t.Fatalf("tapping got only to %v", s.Body.Position())
	}
	if r := solve.Level(g, solve.Options{Budget: 50_000}); r.Verdict == solve.Impossible {
		t.Error(r)
	}
}
