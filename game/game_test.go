package game_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

var (
	rest  = platformer.Input{}
	left  = platformer.Input{Left: true}
	right = platformer.Input{Right: true}
)

func parse(source string) *level.Level { return testkit.Must(text.Parse("test", []byte(source), nil)) }

// run is a game in progress.
type run struct {
	*game.Game
	t *testing.T
	s game.State
}

func start(t *testing.T, source string, tune ...func(*platformer.Params)) *run {
	p := platformer.Default()
	for _, f := range tune {
		f(&p)
	}
	g := testkit.Must(game.New(parse(source), p))
	return &run{g, t, g.Start()}
}

func (r *run) hold(in platformer.Input, ticks int) *run {
	for range ticks {
		r.Step(&r.s, in)
	}
	return r
}

func (r *run) is(want game.Outcome) *run {
	r.t.Helper()
	if r.s.Outcome != want {
		r.t.Fatalf("at tick %d and %v it is %v, want %v", r.s.Moment.Tick, r.s.Body.Position(), r.s.Outcome, want)
	}
	return r
}

func (r *run) at(x, y float64) {
	r.t.Helper()
	if got := r.s.Body.Position(); got != geom.V(x, y) {
		r.t.Fatalf("the feet are at %v, want %v,%v", got, x, y)
	}
}

func TestOutcomes(t *testing.T) {
	for name, c := range map[string]struct {
		level string
		want  game.Outcome
	}{
		"goal":                  {"S..G\n####", game.Finished},
		"any goal":              {"G.S.G\n#####", game.Finished},
		"hazard":                {"S.^G\n####", game.Hurt},
		"hazard beats goal":     {"S.x\n###\n[legend]\nchar x: goal + hazard", game.Hurt},
		"pit":                   {"S.....G\n#.....#", game.Fell},
		"edge blocks":           {"S..\n###", game.Playing},
		"locked door":           {"a.S.AG\n######", game.Playing},
		"key opens its door":    {"S.a.A.A.G\n#########", game.Finished},
		"key opens no other":    {"b.S.a.BG\n########", game.Playing},
		"switch removes a trap": {"S.1.z.G\n#######\n[legend]\nchar 1: switch x\nchar z: hazard until=x", game.Finished},
		"patrol":                {"S.....n.G\n#########\n[legend]\nchar n: enemy", game.Hurt},
		"crusher":               {"P\n.\nS\n#\n[legend]\nchar P: solid move=0,2", game.Crushed},
	} {
		t.Run(name, func(t *testing.T) { start(t, c.level).hold(right, 200).is(c.want) })
	}
}

func TestAnEndedGameStaysAsItIs(t *testing.T) {
	r := start(t, "SG\n##").hold(right, 30).is(game.Finished)
	if end := r.s; r.hold(left, 5).s != end {
		t.Error("a finished game went on")
	}
}

func TestNothingIsSkippedAtSpeed(t *testing.T) {
	fast := func(p *platformer.Params) { p.Run.Speed, p.Run.Accel.Time = 16000, 0 }
	start(t, "S....^........\n##############", fast).hold(right, 1).is(game.Hurt)
	r := start(t, "S..o.a..G.....\n##############", fast).hold(right, 1).is(game.Finished)
	if r.s.Bonuses() != 1 || !r.Has(&r.s, "a") {
		t.Error("a bonus or a key on the way was missed")
	}
}

func TestEdgesGiveNoGripAndTheTopIsOpen(t *testing.T) {
	r := start(t, "S\n#", func(p *platformer.Params) { p.Wall.Jump, p.Wall.Slide = true, true })
	highest := 16.0
	for tick := range 300 {
		if r.Step(&r.s, platformer.Input{Left: true, Jump: tick%20 < 18}).Has(platformer.WallJumped) {
			t.Fatal("it jumped off the level's edge")
		}
		highest = min(highest, r.s.Body.Position().Y)
	}
	if highest > -30 {
		t.Errorf("it got only up to %v", highest)
	}
}

func TestALiftWaitsForItsSwitch(t *testing.T) {
	r := start(t, "....\n....\n....\n1.S.\n###L\n[legend]\nchar 1: switch x\nchar L: solid move=0,-3 repeat=once after=x")
	r.hold(right, 200).at(58, 64)
	for !r.Step(&r.s, left).HitSwitch {
		r.is(game.Playing)
	}
	r.hold(rest, 100)
	lift := slices.IndexFunc(r.Level().Things, func(t level.Thing) bool { return t.After != "" })
	if offset, present := r.Where(&r.s, lift); offset != geom.V(0, -48) || !present {
		t.Errorf("the lift is at %v", offset)
	}
}

func TestATimedTrapCanBeWaitedOut(t *testing.T) {
	const source = "S.t.G\n#####\n[legend]\nchar t: hazard blink=1,1"
	start(t, source).hold(right, 60).is(game.Hurt)
	start(t, source).hold(rest, 60).hold(right, 60).is(game.Finished)
}

func TestSpringsThrowAsHighAsTheySay(t *testing.T) {
	for rule, tiles := range map[string]float64{"spring": 7, "spring height=2.5": 2.5} {
		for _, name := range platformer.PresetNames() {
			g := testkit.Must(game.New(parse("x\n#\n[legend]\nchar x: start + "+rule), testkit.Must(platformer.Preset(name))))
			s, highest := g.Start(), 16.0
			for g.Step(&s, rest); s.Body.Velocity().Y < 0; g.Step(&s, rest) {
				highest = min(highest, s.Body.Position().Y)
			}
			if got := (16 - highest) / 16; got < tiles*0.99 || got > tiles*1.01 {
				t.Errorf("%s throws %s %.3f tiles", rule, name, got)
			}
		}
	}
}

func TestRespawnGoesBackToTheCheckpoint(t *testing.T) {
	r := start(t, "S.a.*.o.b.^\n###########\n[legend]\nchar *: checkpoint").hold(right, 100).is(game.Hurt)
	r.Respawn(&r.s)
	r.hold(rest, 1).is(game.Playing).at(72, 16)
	if !r.Has(&r.s, "a") || r.Has(&r.s, "b") || r.s.Bonuses() != 1 {
		t.Errorf("it has gates %b and %d bonuses; want the first key and the bonus", r.s.Moment.Open, r.s.Bonuses())
	}
	if _, present := r.Where(&r.s, 3); !present {
		t.Error("the key after the checkpoint did not come back")
	}
}

func TestEachEventComesOnce(t *testing.T) {
	r := start(t, "S.o.a.*.1.\n##########\n[legend]\nchar *: checkpoint\nchar 1: switch x")
	counts := map[game.Events]int{}
	for tick := range 200 {
		e := r.Step(&r.s, platformer.Input{Right: tick < 100, Left: tick >= 100})
		e.Events = platformer.Events{}
		counts[e]++
	}
	for _, e := range []game.Events{{TookBonus: true}, {TookKey: true}, {SetCheckpoint: true}, {HitSwitch: true}} {
		if counts[e] != 1 {
			t.Errorf("%+v came %d times", e, counts[e])
		}
	}
}

func TestParametersAreScaledToTheLevel(t *testing.T) {
	g := testkit.Must(game.New(parse("S\n#"), testkit.Must(platformer.Preset("celeste"))))
	if s := g.Start(); s.Body.Bounds().Size() != geom.V(16, 22) {
		t.Errorf("the body is %v", s.Body.Bounds().Size())
	}
}

func TestSlipsAreWarnedOf(t *testing.T) {
	for source, want := range map[string]string{
		"SA\n##": `needs "a"`,
		"SL\n##\n[legend]\nchar L: solid move=1,0 after=x": `waits for "x"`,
		"Si\n##\n[legend]\nchar i: solid tag=icy":          `no surface "icy"`,
		"S" + strings.Repeat("o", game.MaxBonuses+1):       "left out",
	} {
		if got := strings.Join(start(t, source).Warnings(), "\n"); !strings.Contains(got, want) {
			t.Errorf("%.30q warns %q, want %q", source, got, want)
		}
	}
}

func TestBadLevelsAreRefused(t *testing.T) {
	if _, err := game.New(parse("..\n##"), platformer.Default()); !errors.Is(err, level.ErrNoStart) {
		t.Errorf("with no start: %v", err)
	}
	lv := parse("S.\n##")
	for i := range world.MaxGates + 1 {
		testkit.Must(0, lv.Put(1, 0, level.Thing{Part: level.Part{Is: level.Key}, Name: fmt.Sprint(i)}))
	}
	if _, err := game.New(lv, platformer.Default()); err == nil || !strings.Contains(err.Error(), "the limit is 64") {
		t.Errorf("with too many keys: %v", err)
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	r := start(t, "S.o.a.A.~.n\n###########\n[legend]\nchar n: enemy")
	if n := testing.AllocsPerRun(100, func() {
		s := r.Start()
		for range 60 {
			r.Step(&s, right)
		}
	}); n > 0 && !testkit.Race {
		t.Errorf("%v allocations in a run", n)
	}
}
