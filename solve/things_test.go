package solve_test

import (
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// tower has a step of five tiles, which takes an air jump, and something at x.
const tower = `
	............
	..........G.
	........####
	........####
	........####
	........####
	.S..x...####
	############
	[legend]
	char x: `

// hall has a wall of x, and something at y before it.
const hall = `
	############
	......x.....
	.S.y..x...G.
	############
	[legend]
	`

// pit is too wide to jump, and has x across it and y before it.
const pit = `
	..........................
	.S.y....................G.
	#####xxxxxxxxxxxxxxxxx####
	[legend]
	`

const twoDoors = `
	##############
	....A....A....
	.SaaA....A..G.
	##############
	[legend]
	`

func TestThingsOpenTheWay(t *testing.T) {
	for name, grid := range map[string]string{
		"a power":             tower + "power jump.air_jumps=1",
		"an enemy":            tower + "enemy stomp=6 speed=0",
		"an enemy that walks": tower + "enemy stomp=6 walk=right speed=1",
		"a spare jump":        tower + "empty\nplace 6,4: hidden",
		"a dash":              hall + "char x: breakable by=dash\nchar y: power dash.enabled=true",
		"a toggle":            hall + "char x: door s\nchar y: switch s toggle=true",
		"a timed switch":      hall + "char x: door s\nchar y: switch s for=0.6",
		"a teleporter":        hall + "char x: solid\nchar y: teleporter t\nplace 8,2: teleporter t",
		"an edge":             hall + "char x: solid\nchar y: empty\nedge left right: wrap",
		"a shooter":           "..........\n.S.....x.G\n##########\n[legend]\nchar x: enemy shoot=0.7 speed=0",
		"a chaser":            "............\n.S......x..G\n############\n[legend]\nchar x: enemy chase=8",
		"crumbles":            pit + "char x: crumble delay=0.2\nchar y: empty",
		"a bridge":            pit + "char x: solid while=s\nchar y: switch s for=4",
		"two keys":            twoDoors + "char a: key a uses=1",
		"a floor to wait on":  ".S.\n#x#\n#.#\n#G#\n###\n[legend]\nchar x: crumble delay=1.5",
		"a ceiling":           "#####\n#..G#\n#x###\n#...#\n#..S#\n#####\n[legend]\nchar x: breakable",
	} {
		t.Run(name, func(t *testing.T) { ask(t, newGame(grid), solve.Options{}, solve.Solved) })
	}
}

func TestRefillsCarryADashAcrossAPit(t *testing.T) {
	const dashes = "char y: power dash.enabled=true\nchar x: empty\n"
	ask(t, newGame(pit+dashes), solve.Options{}, solve.Impossible)
	ask(t, newGame(pit+dashes+"place 9,0: refill\nplace 12,0: refill\nplace 15,0: refill\nplace 18,0: refill", "jump.air_jumps", 1), solve.Options{}, solve.Solved)
}

func TestThingsAreBlamed(t *testing.T) {
	for name, c := range map[string]struct{ grid, says string }{
		"a power out of reach":        {tower + "empty\nplace 11,1: power name=wings jump.air_jumps=1", `a ledge 5 tiles high at 8,1; the power "wings" might help, but it lies behind it`},
		"a power that hangs too high": {tower + "empty\nplace 1,0: power name=wings jump.air_jumps=1", `"wings" might help, but it is cut off by the way to the power at 1,0`},
		"a power too weak":            {tower + "power run.speed=200", "a ledge 5 tiles high"},
		"a low bounce":                {strings.ReplaceAll(tower, "..........G.", "..........G.\n........####\n........####") + "enemy stomp=1 speed=0", "a ledge 7 tiles high"},
		"one key":                     {strings.Replace(twoDoors, "aa", ".a", 1) + "char a: key a uses=1", `a door at 9,2, for which no use of the key "a" is left`},
		"the wrong way":               {hall + "char x: solid\nchar y: teleporter out\nplace 8,2: teleporter in to=out", "the teleporter at 8,2 leads only the other way, to 3,2"},
		"the way back":                {hall + "char x: teleporter in to=out\nchar y: teleporter out", "a teleporter at 6,2, which leads to 3,2"},
		"no dash":                     {hall + "char x: breakable by=dash\nchar y: empty", "a wall at 6,2 that only a dash breaks"},
		"no way under":                {hall + "char x: breakable\nchar y: empty", "a wall at 6,2 that breaks only from below"},
		"a late dash":                 {hall + "char x: breakable by=dash\nchar y: empty\nplace 8,2: power name=boots dash.enabled=true", `only a dash breaks; the power "boots" might help, but it lies behind it`},
		"no bridge":                   {pit + "char x: solid while=s\nchar y: empty\nplace 23,1: switch s", `the switch "s" might help`},
		"no floor":                    {"..G\n###\n#S#\n#.#", "the lack of a floor"},
		"enemies at large":            {hall + "char x: solid\nchar y: enemy chase=9 stomp=9 shoot=1", "a wall at 6,2"},
	} {
		t.Run(name, func(t *testing.T) { says(t, ask(t, newGame(c.grid), solve.Options{}, solve.Impossible), c.says) })
	}
}

func TestAKeyThatCanBeWastedIsATrap(t *testing.T) {
	const grid = "############\n..A......A..\n..A..S.a.A.G\n############\n[legend]\nchar a: key a uses="
	r := ask(t, newGame(grid+"1"), solve.Options{Traps: true}, solve.Solved)
	if len(r.Traps) != 1 || !r.Traps[0].Proved || !r.NoOtherTraps {
		t.Errorf("with one use: %q", r.Details())
	}
	says(t, ask(t, newGame(grid+"2"), solve.Options{Traps: true}, solve.Solved), "traps: none (proved)")
}

func TestABridgeThatIsGoneIsATrap(t *testing.T) {
	const grid = "##########\n.........G\n.S..######\n#xx#######\n#..#######\n#..#######\n#..#######\n#..#######\n##########\n[legend]\nchar x: crumble"
	says(t, ask(t, newGame(grid), solve.Options{Traps: true}, solve.Solved), ",7 (proved)", "no others (undecided)")
}

func TestNeedsCountsTheMovesOfPowers(t *testing.T) {
	says(t, ask(t, newGame(tower+"power jump.air_jumps=1"), solve.Options{Needs: true}, solve.Solved), "needs: air jump (proved)")
}

// health lets the player be hurt on so many ticks.
type health struct {
	reach game.Reach
	ticks int32
}

func (health) Name() string        { return "health" }
func (h health) Reach() game.Reach { return h.reach }
func (h health) Play(t *game.Turn) {
	if t.Outcome == game.Hurt && t.Memory()[0] < h.ticks {
		t.Outcome = game.Playing
		t.Memory()[0]++
	}
}

func TestAScriptWithAReachKeepsTheProofs(t *testing.T) {
	for _, c := range []struct {
		wall   string
		script health
		want   solve.Verdict
	}{
		{"solid", health{game.Forgives, 99}, solve.Impossible},
		{"solid", health{game.Anything, 99}, solve.Undecided},
		{"hazard", health{game.Restricts, 99}, solve.Impossible},
		{"hazard", health{game.Forgives, 99}, solve.Solved},
		{"hazard", health{game.Forgives, 1}, solve.Undecided},
	} {
		g := testkit.Must(game.NewWith(parse(hall+"char y: empty\nchar x: "+c.wall), platformer.Default(), game.Own{Scripts: []game.Script{c.script}}))
		ask(t, g, solve.Options{Budget: small}, c.want)
	}
}

func TestMarioWithItsEnemies(t *testing.T) {
	legend := testkit.Must(level.NamedLegend("mario-live"))
	for _, path := range testkit.Glob(t, marioLevels, 15) {
		g := testkit.Must(game.New(testkit.Must(load.File(path, legend))[0], feel("smb")))
		ask(t, g, solve.Options{}, solve.Solved)
	}
}
