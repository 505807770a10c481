package bound_test

import (
	"math/rand"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
)

// Each case is built around one thing that the bound must know of, with little else there to hide a lack of it.
func TestNoRunLeavesTheBoundInAnyCase(t *testing.T) {
	const sky = "................\n................\n................\n................\n"
	for name, c := range map[string]struct {
		grid, preset string
		changes      []any
	}{
		"a corner nudges the head": {"....1...........\n................\n.S..............\n###.............\n\n\n[legend]\nchar 1: solid shape=box(-1,0.9,1,0.1)",
			"default", []any{"jump.corner", 11, "run.speed", 40, "run.accel.time", 0, "air.accel.time", 0}},
		"a step in the air": {"...#............\n...#............\n...#............\n.S.#............\n####............", "default", []any{"body.air_step", 10}},
		"an overhang steers a jump": {"..1.............\n................\n.S..............\n###.............\n\n\n[legend]\nchar 1: solid shape=polygon(-2,1.9;1,-2;-2,-2)",
			"default", []any{"run.speed", 10, "jump.corner", 0}},
		"a slope lifts a throw": {"................\n.......\n....../\n...../#\n..../##\n.../###\nSs/####\n#######\n[legend]\nchar s: spring height=5",
			"default", []any{"jump.height", 8}},
		"a solid blinks on around it": {"\n\n\nSb..........\n############\n[legend]\nchar b: solid blink=0.3,0.3,0.35 shape=box(0,-3,3,4)",
			"default", []any{"run.speed", 60}},
		"it blinks on in a pocket":  {"......\n.####.\n.#Sb#.\n.####.\n######\n[legend]\nchar b: solid blink=0.3,0.3,0.35 shape=box(-1,0,2,1)", "default", nil},
		"a hazard's corner is cut":  {"................\n....^...........\n.S..^...........\n################", "default", []any{"run.speed", 340, "jump.height", 33}},
		"water keeps a throw fresh": {"~~~~\n~~~~\n~~~~\nSs..\n####\n[legend]\nchar s: spring height=40", "default", []any{"jump.height", 8, "swim.time", 9, "tick_rate", 15}},
		"a wall slows a fall": {"......#" + strings.Repeat(".", 20) + "\n......#\n.S....#\n##....#\n......#\n......#\n\n\n\n\n\n",
			"default", []any{"wall.slide", true, "wall.slide_speed", 20, "jump.height", 8}},
		"a dash is given back on the ground": {".S" + strings.Repeat(".", 30) + "\n###\n\n\n",
			"default", []any{"dash.enabled", true, "dash.refill", 0, "dash.cooldown", 0, "jump.height", 2, "jump.apex_time", 0.05}},
		"a bonus in a wall's corner is touched": {".S......\n##1.....\n\n\n[legend]\nchar 1: solid + bonus", "default", nil},
		"boosts pile up":                        {"#####\nS" + strings.Repeat(".", 40) + "\n#########\n\n\n", "default", []any{"jump.boost", 60}},
		"a lift throws it":                      {"................\n.S..............\n.L..............\n\n[legend]\nchar L: one-way move=0,-2 speed=12", "default", []any{"platform.keep", 1}},
		"a side spring speeds up a jump": {"..................................................\n..s.....s\n.Ss.....s\n###\n\n\n[legend]\nchar s: zone ice", "default",
			[]any{"surface.ice.spring.side", 900, "air.overspeed", 0.02, "air.decel.time", 0.02, "air.turn.time", 0.02, "run.overspeed", 0.02, "run.decel.time", 0.02, "run.turn.time", 0.02}},
		"it dies above a floor below the level": {"#S#\n#.#\n#1#\n[legend]\nchar 1: solid shape=box(-1,2.1,3,1) + solid shape=box(-1,0,1,3) + solid shape=box(1,0,15,3)", "default", []any{"jump.height", 4}},
		"a zone puts gravity off by a tick":     {"................\n................\n1S..............\n.##.............\n\n[legend]\nchar 1: zone z\nplace 0,0,16,5.5: zone z", "default", []any{"surface.z.quirks.late_gravity", true}},
		"a zone winds a dash up again": {strings.Repeat("zzzz\n", 10) + "....\n....\n.S..\n.#..\n[legend]\nchar z: zone z", "default",
			[]any{"dash.enabled", true, "dash.ways", 8, "dash.refill", 1, "dash.speed", 120, "dash.time", 0.5, "surface.z.dash.windup", 0.5, "jump.height", 4, "jump.apex_time", 0.05}},
		"a jump just fits under a ceiling": {"################\n................\n.S..............\n###.............\n\n\n", "default", []any{"jump.height", 17}},
	} {
		t.Run(name, func(t *testing.T) {
			p := testkit.With(testkit.Must(platformer.Preset(c.preset)), c.changes...)
			if play, err := check(newGame(sky+c.grid, p), 1, 60_000); play.reach == nil || err != nil {
				t.Errorf("bounded: %v; %v", play.reach != nil, err)
			}
		})
	}
}

// A body that is hurt as it falls out of the level, and is forgiven, has not fallen out yet.
func TestNoForgivenRunLeavesTheBound(t *testing.T) {
	for _, hazard := range []string{"hazard", "hazard shape=box(0,0,1,4)"} {
		g := newGame("S...\n#11.\n[legend]\nchar 1: "+hazard, platformer.Default())
		g = testkit.Must(game.NewWith(g.Level(), platformer.Default(), game.Own{Scripts: []game.Script{armor{}}}))
		if play, err := check(g, 1, 10_000); play.reach == nil || err != nil {
			t.Errorf("%s: bounded: %v; %v", hazard, play.reach != nil, err)
		}
	}
}

func TestWhatAStartIsPushedPastMayBeTouched(t *testing.T) {
	g := newGame("......\n......\n......\n.S...A\n######\n[legend]\nplace 1,0,1,4: solid\nplace 1.25,3,0.5,1: key a", platformer.Default())
	if play, err := check(g, 1, 2000); play.reach == nil || err != nil {
		t.Errorf("bounded: %v; %v", play.reach != nil, err)
	}
}

func TestAnEdgeThatWrapsOneWayMayBuryTheBody(t *testing.T) {
	for _, edges := range []string{"edge bottom: wrap\nedge top: solid", "edge left: wrap"} {
		if _, err := check(newGame("......\n.S....\n.##...\n[legend]\n"+edges, platformer.Default()), 1, 4000); err != nil {
			t.Errorf("%s: %v", edges, err)
		}
	}
}

// The check must be able to fail: random play does leave the bound of a character that is a little weaker.
func TestRandomRunsLeaveABoundThatIsTooTight(t *testing.T) {
	const grid = "..............\n..............\n..............\n..............\n..............\n.S............\n###...........\n..............\n.............."
	full := newGame(grid, platformer.Default())
	for _, weaker := range [][]any{{"jump.height", 55}, {"run.speed", 130}, {"jump.coyote", 0.02}} {
		weak := testkit.Must(game.New(full.Level(), testkit.With(platformer.Default(), weaker...)))
		r := randomSearch{Rand: rand.New(rand.NewSource(1)), game: full}
		if r.run(bound.Of(weak), full.Start(), 100_000) == nil {
			t.Errorf("no run left the bound for %v", weaker)
		}
	}
}
