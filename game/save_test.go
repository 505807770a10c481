package game_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

func TestJSONKeepsAStateWhole(t *testing.T) {
	type file struct {
		Game game.State
		Body platformer.State
	}
	r := start(t, "S.o.a...\n########").hold(right, 40)
	saved, read := file{r.s, r.s.Body}, file{}
	if err := json.Unmarshal(testkit.Must(json.Marshal(saved)), &read); err != nil || read != saved || read.Game.Bonuses() != 1 {
		t.Errorf("got %+v, %v", read, err)
	}
	for _, damaged := range []string{`{"Body":{},"Outcome":0}`, `"AQ"`, `"!"`} {
		if json.Unmarshal([]byte(damaged), &read.Game) == nil {
			t.Errorf("%s was read", damaged)
		}
	}
}

func TestASavedStateKnowsItsLevel(t *testing.T) {
	r := start(t, "S.o..o\n######").hold(right, 20)
	saved := testkit.Must(r.Save(r.s))
	for source, want := range map[string]error{
		"S.o..o\n######": nil, ".So..o\n######": nil, "Soo..o\n######": game.ErrOtherLevel, "S.o..o\n#####=": game.ErrOtherLevel,
	} {
		if s, err := start(t, source).Load(saved); !errors.Is(err, want) || s != r.s {
			t.Errorf("%q: got %v, want %v", source, err, want)
		}
	}
	if s, err := r.Load(testkit.Must(r.s.MarshalBinary())); err != nil || s != r.s {
		t.Errorf("a bare state: %v", err)
	}
	if _, err := r.Load(saved[:12]); err == nil {
		t.Error("a save that is cut short was read")
	}
}

func TestRollbackWithADrivenPlatform(t *testing.T) {
	r := start(t, ".S......\n........")
	lift := testkit.Must(r.World().Add(world.Collider{Kind: world.Solid, Shape: world.Box(geom.R(8, 16, 32, 8))}))
	play := func(s game.State, ticks int) game.State {
		for range ticks {
			at := world.Moment{Tick: s.Moment.Tick + 1}
			testkit.Must(0, r.World().Drive(at, lift, geom.V(float64(at.Tick%40), 0)))
			r.Step(&s, rest)
		}
		return s
	}
	for _, ticks := range []int{0, 5, 3000} {
		from := play(r.Start(), ticks)
		if first := play(from, 20); play(from, 20) != first || first.Outcome != game.Playing || first.Body.Position() == from.Body.Position() {
			t.Errorf("the ticks after %d differ the second time, or nothing rides in them", ticks)
		}
	}
}

func TestAnEditedWorldIsNotRecorded(t *testing.T) {
	r := start(t, "S....G\n######")
	for _, tile := range []world.Tile{{}, {Kind: world.Solid, Tag: "ice"}, {Kind: world.Solid}} {
		testkit.Must(0, r.World().SetTile(2, 1, tile))
		_, err := r.Record(r.Start(), wander(1, 9)).Marshal()
		if restored := (tile == world.Tile{Kind: world.Solid}); restored != (err == nil) || err != nil && !strings.Contains(err.Error(), "edited") {
			t.Errorf("with %v: %v", tile, err)
		}
	}
}

// sesame works the name "boss" on the tenth tick.
type sesame struct{}

func (sesame) Name() string { return "sesame" }

func (sesame) Step(g *game.Game, s game.State, _ platformer.Input) game.State {
	if gate, hit := g.Trigger("boss"); s.Moment.Tick == 10 {
		s.Moment.SetOpen(gate, true)
		s.Moment.Hit(hit)
	}
	return s
}

func TestARuleWorksWhatHasNoKey(t *testing.T) {
	for _, means := range []string{"door boss", "solid move=0,-2 repeat=once after=boss"} {
		g := testkit.Must(game.NewWith(parse("S.x.G\n#####\n[legend]\nchar x: "+means), platformer.Default(), game.Own{Rules: []game.Rule{sesame{}}}))
		(&run{g, t, g.Start()}).hold(right, 120).is(game.Finished)
	}
}

func TestNilIsRefusedAtOnce(t *testing.T) {
	lv := parse("S\n#")
	_, noLevel := game.New(nil, platformer.Default())
	_, noRule := game.NewWith(lv, platformer.Default(), game.Own{Rules: []game.Rule{nil}})
	_, noMove := game.NewWith(lv, platformer.Default(), game.Own{Moves: []platformer.Move{nil}})
	for _, err := range []error{noLevel, noRule, noMove} {
		if err == nil || !strings.Contains(err.Error(), "nil") {
			t.Errorf("got %v", err)
		}
	}
}
