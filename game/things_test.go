package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

var (
	jump = platformer.Input{Jump: true}
	dash = platformer.Input{Right: true, Dash: true}
)

func withDash(p *platformer.Params) { p.Dash.Enabled = true }

// until holds buttons until something befalls a thing, and returns the ticks that took.
func (r *run) until(in platformer.Input, what game.Happening) (ticks int) {
	r.t.Helper()
	var report game.Report
	for ticks = 1; ticks < 600; ticks++ {
		r.StepReporting(&r.s, in, &report)
		if slices.ContainsFunc(report.Changes, func(c game.Change) bool { return c.What == what }) {
			return ticks
		}
	}
	r.t.Fatalf("nothing was %s; it is %v at %v", what, r.s.Outcome, r.s.Body.Position())
	return 0
}

// count returns how many things of a meaning are there.
func (r *run) count(is level.Meaning) (n int) {
	for i, t := range r.Level().Things {
		if _, present := r.Where(&r.s, i); present && t.Is == is {
			n++
		}
	}
	return n
}

func (r *run) expect(what string, got, want any) {
	r.t.Helper()
	if got != want {
		r.t.Errorf("at tick %d, %s is %v, want %v", r.s.Moment.Tick, what, got, want)
	}
}

func (r *run) col() int { return int(r.s.Body.Position().X / 16) }

// rise holds buttons for a second, and returns how many tiles above its height now the body gets.
func (r *run) rise(in platformer.Input) float64 {
	from := r.s.Body.Position().Y
	top := from
	for range 60 {
		top = min(top, r.hold(in, 1).s.Body.Position().Y)
	}
	return (from - top) / 16
}

func TestABrickBreaksOnlyAsItSays(t *testing.T) {
	const room = ".x...\n.....\n.S.x.\n#####\n[legend]\nchar x: breakable "
	for by, left := range map[string][3]int{"": {2, 1, 1}, "by=dash": {2, 2, 1}, "by=head,dash": {2, 1, 0}} {
		r := start(t, room+by, withDash)
		r.expect(by+" after a push", r.hold(right, 60).count(level.Breakable), left[0])
		r.s = r.Start()
		r.expect(by+" after a jump", r.hold(rest, 2).hold(jump, 60).count(level.Breakable), left[1])
		r.expect(by+" after a dash", r.hold(dash, 30).count(level.Breakable), left[2])
	}
}

func TestAHiddenBlockIsSolidOnceStruck(t *testing.T) {
	r := start(t, "....\n.x..\n....\n.S..\n####\n[legend]\nchar x: hidden")
	r.hold(rest, 2).until(jump, game.Revealed)
	r.s.Body.Teleport(r.Level().CellBox(1, -1).Feet())
	r.hold(rest, 60).at(24, 16)
}

func TestACrumbleGoesAfterItsDelayAndReturnsOnceClear(t *testing.T) {
	r := start(t, ".S.\n#x#\n#.#\n#.#\n###\n[legend]\nchar x: crumble delay=0.5 back=2")
	r.expect("shaking", r.hold(rest, 1).Shaking(&r.s, 0), true)
	r.expect("the delay", r.until(rest, game.Crumbled), 30)
	r.expect("the time away", r.until(rest, game.Returned), 120)

	r = start(t, ".S.\n#x#\n###\n[legend]\nchar x: crumble delay=0.1 back=1")
	r.expect("crumbles around the body", r.hold(rest, 300).is(game.Playing).count(level.Crumble), 0)
	r.until(platformer.Input{Jump: true, Right: true}, game.Returned)

	r = start(t, ".S.\n#x#\n#.#\n#.#\n###\n[legend]\nchar x: crumble")
	r.expect("crumbles with no back=", r.hold(rest, 900).count(level.Crumble), 0)
}

func TestARefillIsTakenOnlyIfSomethingIsSpent(t *testing.T) {
	r := start(t, "..x..\n.....\n..S..\n#####\n[legend]\nchar x: refill back=2.5", func(p *platformer.Params) { p.Jump.AirJumps = 1 })
	r.expect("refills after a plain jump", r.hold(rest, 2).hold(jump, 60).count(level.Refill), 1)
	r.hold(rest, 2).hold(jump, 1).hold(rest, 1).until(jump, game.Taken)
	taken := r.s
	if !r.hold(rest, 1).Step(&r.s, jump).Has(platformer.Jumped) {
		t.Error("it has no second air jump")
	}
	r.s = taken
	r.expect("the time away", r.until(rest, game.Returned), 150)
}

func TestAPowerGivesItsParametersInThePresetsUnits(t *testing.T) {
	r := start(t, "S.x.\n####\n[legend]\nchar x: power name=boots jump.height=96")
	before := r.hold(rest, 2).rise(jump)
	r.until(right, game.Taken)
	if after := r.hold(rest, 30).rise(jump); before > 4 || after < 5.9 || after > 6.1 || !r.Has(&r.s, "boots") {
		t.Errorf("it jumps %g tiles, and then %g", before, after)
	}
	r.Respawn(&r.s)
	r.expect("the jump after a death", r.ControllerAt(&r.s), r.Controller())
	r.expect("powers after a death", r.count(level.Power), 1)
}

func TestAKeyWithUsesOpensThatManyDoors(t *testing.T) {
	for uses, col := range map[int]int{1: 5, 2: 8, 3: 11} {
		r := start(t, fmt.Sprintf("...A..A..A..\n.SaA..A..A..\n############\n[legend]\nchar a: key a uses=%d", uses))
		r.until(right, game.Taken)
		r.expect("uses", r.Uses(&r.s, "a"), uses)
		r.expect("the column", r.hold(right, 200).col(), col)
		r.expect("uses", r.Uses(&r.s, "a"), 0)
		r.expect("the top of the first door", r.HasTile(&r.s, 3, 0, r.Level().At(3, 0)[0]), false)
	}
}

func TestAToggleFlipsOnEachFreshTouch(t *testing.T) {
	r := start(t, "S.x.....y\n#########\n[legend]\nchar x: switch s toggle=true\nchar y: solid while=s")
	r.until(right, game.Switched)
	r.expect("solids while it stands on the switch", r.hold(rest, 90).count(level.Solid), 1)
	r.expect("the column", r.hold(right, 90).col(), 7)
	r.until(left, game.Switched)
	r.expect("solids", r.count(level.Solid), 0)
}

func TestATimedSwitchGoesOffAfterTheLastTouch(t *testing.T) {
	r := start(t, "S.x......\n#########\n[legend]\nchar x: switch s for=2")
	r.until(right, game.Switched)
	r.expect("it is on", r.hold(rest, 200).Has(&r.s, "s"), true)
	if ticks := r.until(right, game.Switched); ticks < 120 || ticks > 140 || r.Has(&r.s, "s") {
		t.Errorf("it goes off after %d ticks", ticks)
	}
}

func TestTeleporters(t *testing.T) {
	r := start(t, "S.x.#..x...\n###########\n[legend]\nchar x: teleporter blue")
	r.until(right, game.Entered)
	r.expect("the column", r.hold(rest, 60).col(), 7)
	r.hold(right, 30).until(left, game.Entered)
	r.expect("the column", r.col(), 2)

	r = start(t, "S.x.#..y...\n###########\n[legend]\nchar x: teleporter in to=out\nchar y: teleporter out")
	r.expect("the column", r.hold(right, 90).hold(left, 120).col(), 5)
}

func TestEdgesWrap(t *testing.T) {
	r := start(t, "S..#..\n######\n[legend]\nedge left right: wrap")
	r.expect("the column", r.hold(left, 90).col(), 4)
}

func TestStompingRemovesAnEnemyAndThrowsTheBody(t *testing.T) {
	for _, how := range []string{"speed=0", "walk=left speed=0.1"} {
		r := start(t, ".S.\n...\n.x.\n###\n[legend]\nchar x: enemy stomp=3 "+how)
		r.until(rest, game.Stomped)
		if rise := r.rise(rest); rise < 2.95 || rise > 3.05 || r.count(level.Enemy) != 0 {
			t.Errorf("%s: it rises %g tiles, and %d enemies are left", how, rise, r.count(level.Enemy))
		}
		start(t, "S..x.\n#####\n[legend]\nchar x: enemy stomp=3 "+how).hold(right, 60).is(game.Hurt)
	}
	start(t, ".S.\n...\n.x.\n###\n[legend]\nchar x: enemy speed=0").hold(rest, 60).is(game.Hurt)
}

func TestAWalkerSleepsFallsAndTurns(t *testing.T) {
	r := start(t, "S...........x.\n########..####\n......#.......\n......########\n[legend]\nchar x: enemy walk=left wake=8")
	offset, _ := r.hold(rest, 60).Where(&r.s, 0)
	r.expect("its way while it sleeps", offset.X, 0.0)
	r.hold(right, 40)
	least := 0.0
	for range 400 {
		offset, _ = r.hold(rest, 1).Where(&r.s, 0)
		least = min(least, offset.X)
	}
	if least != -5*16 || offset.X <= least || offset.Y != 2*16 {
		t.Errorf("it went as far as %g, and is at %v", least, offset)
	}
}

func TestAChaserNeedsToSee(t *testing.T) {
	start(t, "S....x\n......\n#.....\n[legend]\nchar x: enemy chase=6").hold(rest, 400).is(game.Hurt)
	start(t, "S.......x\n#........\n[legend]\nchar x: enemy chase=6").hold(rest, 400).is(game.Playing)
	r := start(t, "S.#..x\n#.#...\n[legend]\nchar x: enemy chase=6").hold(rest, 400)
	offset, _ := r.Where(&r.s, 0)
	r.expect("its way", offset.X, 0.0)
}

func TestShotsNeedSightAndEndAtSolids(t *testing.T) {
	const rule = "\n##########\n[legend]\nchar x: enemy shoot=1.5 sight=8 speed=0"
	r := start(t, "S.....x..."+rule)
	r.expect("the first shot", r.until(rest, game.Fired), 90)
	r.expect("shots", len(r.AppendShots(nil, &r.s)), 1)
	r.hold(rest, 90).is(game.Hurt)
	start(t, "S..#..x..."+rule).hold(rest, 400).is(game.Playing)
	start(t, "S........x"+rule).hold(rest, 400).is(game.Playing)

	r = start(t, "S.........\n#.........\n#.....x..."+rule)
	r.until(rest, game.Fired)
	r.expect("shots", len(r.hold(rest, 80).is(game.Playing).AppendShots(nil, &r.s)), 0)
}

func TestLimitsAreRefusedClearly(t *testing.T) {
	for rule, want := range map[string]string{
		"breakable":       "2000 things can go or return; the limit is 1792",
		"enemy walk=left": "2000 things can go or return",
		"key a uses=1":    "the limit is 256",
	} {
		_, err := game.New(parse("S"+strings.Repeat("x", 2000)+"\n#\n[legend]\nchar x: "+rule), platformer.Default())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rule, err, want)
		}
	}
	_, err := game.New(parse("S"+strings.Repeat(".x", 40)+"\n#\n[legend]\nchar x: enemy walk=left"), platformer.Default())
	if err == nil || !strings.Contains(err.Error(), "32 awake at once; give them wake=") {
		t.Errorf("got %v", err)
	}
}
