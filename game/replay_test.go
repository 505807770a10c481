package game_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
)

const everything = `.......o..........
..==.../#\....L...
S.a.H./###\.1.A.*.
####H#####~~######
##################
[legend]
char L: one-way move=0,-1;2,-1 after=x
char 1: switch x + spring height=2
char *: checkpoint`

func wander(seed uint64, ticks int) (inputs []platformer.Input) {
	r := rand.New(rand.NewPCG(seed, 0))
	for len(inputs) < ticks {
		in := platformer.Input{Right: r.IntN(3) > 0, Left: r.IntN(4) == 0, Jump: r.IntN(2) == 0, Dash: r.IntN(5) == 0, Down: r.IntN(6) == 0}
		if r.IntN(4) == 0 {
			in.Axis, in.Extra = int8(r.IntN(201)-100), uint8(r.IntN(256))
		}
		inputs = append(inputs, slices.Repeat([]platformer.Input{in}, 1+r.IntN(20))...)
	}
	return inputs
}

func TestAReplayGivesTheSameBits(t *testing.T) {
	for i, name := range platformer.PresetNames() {
		g := testkit.Must(game.New(parse(everything), testkit.Must(platformer.Preset(name))))
		from := g.Record(g.Start(), wander(99, 100)).Play(g, nil).End // in the middle of a run
		recorded := g.Record(from, wander(uint64(i), 600))
		file := testkit.Must(recorded.Marshal())
		for _, data := range [][]byte{file, append([]byte("\ufeff"), bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n"))...)} {
			read := testkit.Must(game.ParseReplay("run", data))
			got, want := read.Play(testkit.Must(read.Game(game.Own{})), nil), recorded.Play(g, nil)
			if !got.Same || got != want || !reflect.DeepEqual(read.Params, recorded.Params) || !slices.Equal(read.Inputs, recorded.Inputs) {
				t.Errorf("%s: played %d ticks and differs at %d", name, got.Ticks, got.Differs)
			}
		}
	}
}

func TestRollbackGivesTheSameBits(t *testing.T) {
	g := testkit.Must(game.New(parse(everything), testkit.Must(platformer.Preset("celeste"))))
	inputs := wander(5, 900)
	states := []game.State{g.Start()}
	g.Record(g.Start(), inputs).Play(g, func(_ platformer.Input, s *game.State) { states = append(states, *s) })
	for from := 0; from < len(inputs); from += 37 {
		var s game.State
		testkit.Must(0, s.UnmarshalBinary(testkit.Must(states[from].MarshalBinary())))
		for tick := from; tick < min(from+100, len(inputs)); tick++ {
			if g.Step(&s, inputs[tick]); s != states[tick+1] {
				t.Fatalf("restored at tick %d, it differs at %d", from, tick+1)
			}
		}
	}
}

func TestAReplaySaysWhereItDiffers(t *testing.T) {
	r := start(t, "S.......G\n#########")
	inputs := slices.Concat(slices.Repeat([]platformer.Input{right}, 9), slices.Repeat([]platformer.Input{{Right: true, Jump: true}}, 90))
	replay := r.Record(r.Start(), inputs)
	replay.Params.Jump.Height++
	if played := replay.Play(testkit.Must(replay.Game(game.Own{})), nil); played.Same || played.Differs != 10 {
		t.Errorf("it differs at %d, want 10", played.Differs)
	}
}

func TestAReplayNamesItsOwnRules(t *testing.T) {
	own := game.Own{Rules: []game.Rule{timeLimit(5)}}
	g := testkit.Must(game.NewWith(parse("S.\n##"), platformer.Default(), own))
	replay := testkit.Must(game.ParseReplay("run", testkit.Must(g.Record(g.Start(), wander(1, 50)).Marshal())))
	if _, err := replay.Game(game.Own{}); err == nil || !strings.Contains(err.Error(), "time limit") {
		t.Errorf("without the rule: %v", err)
	}
	if played := replay.Play(testkit.Must(replay.Game(own)), nil); !played.Same || played.Ticks != 5 {
		t.Errorf("with it: %d ticks", played.Ticks)
	}
}

func sampleReplay() string {
	g := testkit.Must(game.New(parse(everything), platformer.Default()))
	return string(testkit.Must(g.Record(g.Start(), slices.Repeat([]platformer.Input{right}, 20)).Marshal()))
}

func TestBadReplaysAreRefused(t *testing.T) {
	good := sampleReplay()
	for _, c := range [][3]string{
		{good, "", "run:1: this is no replay"},
		{good, "{}", "no replay"},
		{good, good[:len(good)/2], "damaged"},
		{`"loikka_replay":1`, `"loikka_replay":3`, "version 3"},
		{`"20 right"`, `"20 rihgt"`, `the nearest is "right"`},
		{`"20 right"`, `"2000000 right"`, "count of ticks"},
		{`"cols":18`, `"cols":19`, "do not fill"},
		{`"cols":18`, `"cols":1000000000000`, "too large"},
		{`"jump.height":56`, `"jump.heigt":56`, `the nearest is "jump.height"`},
		{`"loikka_replay":1`, `"loikka_replay":"1"`, `run:1: the replay is damaged: "loikka_replay" cannot hold this string`},
		{`"x":`, "\n" + `"x":[],"z":`, `run:2: the replay is damaged: "end.x" cannot hold this array`},
		{`"end":`, `"ends":`, "how it ended"},
		{`"outcome":"`, `"outcome":"un`, "how it ended"},
		{`"marks":`, `"marx":`, "checksums"},
		{`"start":"AQ`, `"start":"Aw`, "version 3"},
	} {
		if _, err := game.ParseReplay("run", []byte(strings.Replace(good, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %.40s: %v, want %q", c[1], err, c[2])
		}
	}
}

func FuzzReplay(f *testing.F) {
	f.Add([]byte(sampleReplay()))
	f.Fuzz(func(t *testing.T, data []byte) {
		replay, err := game.ParseReplay("run", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "run:") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		if g, err := replay.Game(game.Own{}); err == nil && len(replay.Inputs) < 1000 {
			replay.Play(g, nil)
		}
	})
}

func TestGoroutinesShareAGame(t *testing.T) {
	g := start(t, "S.a.o.A.G\n#########").Game
	end := func(int) game.State { return g.Record(g.Start(), wander(1, 600)).Play(g, nil).End }
	if ends := slices.Compact(testkit.Each(0, 8, end)); len(ends) != 1 || ends[0] == g.Start() {
		t.Errorf("one run ended in %d ways", len(ends))
	}
}
