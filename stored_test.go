package main

import (
	"fmt"
	"hash/crc32"
	"os"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/preset"
)

// The files in testdata/v1 are what users stored with the first release. Never change them.
// The replay was recorded on that level, with that legend and that preset.

// digest covers what the first release knew of a level.
func digest(lv *level.Level) uint32 {
	cols, rows := lv.Size()
	part := func(p level.Part) string {
		points, filled := p.Shape.Points()
		return fmt.Sprintln(p.Is, points, filled, p.Tag, p.Until, p.Height)
	}
	text := fmt.Sprintln(cols, rows, lv.Cell, lv.Origin, *lv.Start)
	for i := range cols * rows {
		for _, p := range lv.At(i%cols, i/cols) {
			text += fmt.Sprint(i, part(p))
		}
	}
	for _, t := range lv.Things {
		text += fmt.Sprintln(part(t.Part), t.Name, t.After, t.Path.Stops, t.Path.Speed, t.Path.Wait, t.Path.Phase, int(t.Path.Repeat), t.Blink.On, t.Blink.Off, t.Blink.Phase)
	}
	return crc32.ChecksumIEEE([]byte(text))
}

func TestStoredFilesOpenWhole(t *testing.T) {
	const levelDigest = 0xcf563a3d
	legend := testkit.Must(load.Legend("testdata/v1/marks.legend"))
	lv := testkit.Must(load.File("testdata/v1/level.txt", legend))[0]
	params := testkit.Must(preset.Load("testdata/v1/hero.toml"))
	replay := testkit.Must(game.ParseReplay("run", testkit.Must(os.ReadFile("testdata/v1/run.replay"))))
	if fromText, fromReplay := digest(lv), digest(replay.Level); fromText != levelDigest || fromReplay != levelDigest {
		t.Errorf("the level reads as %#x, and from the replay as %#x", fromText, fromReplay)
	}
	for key, value := range params.Scaled(lv.Cell.Y).All() {
		if recorded, _ := replay.Params.Get(key); recorded != value {
			t.Errorf("%s is %v in the preset and %v in the replay", key, value, recorded)
		}
	}
	for _, g := range []*game.Game{testkit.Must(replay.Game(game.Own{})), testkit.Must(game.New(lv, params))} {
		if played := replay.Play(g, nil); !played.Same || played.End.Outcome != game.Finished {
			t.Errorf("the replay differs at tick %d, and ends %v", played.Differs, played.End.Outcome)
		}
	}
}

// The files in testdata/v2 are a level with every thing that changes, a replay of it, and a state from the midst of that.
func TestLivingFilesOpenWhole(t *testing.T) {
	const savedAt = 110
	replay := testkit.Must(game.ParseReplay("run", testkit.Must(os.ReadFile("testdata/v2/run.replay"))))
	fromText := testkit.Must(game.New(testkit.Must(load.File("testdata/v2/level.txt", nil))[0], replay.Params))
	for _, g := range []*game.Game{testkit.Must(replay.Game(game.Own{})), fromText} {
		if played := replay.Play(g, nil); !played.Same || played.End.Outcome != game.Finished {
			t.Errorf("the replay differs at tick %d, and ends %v", played.Differs, played.End.Outcome)
		}
		s := g.Start()
		for _, in := range replay.Inputs[:savedAt] {
			g.Step(&s, in)
		}
		var saved game.State
		if err := saved.UnmarshalText(testkit.Must(os.ReadFile("testdata/v2/state.txt"))); err != nil || saved != s {
			t.Errorf("the saved state is not that of tick %d: %v", savedAt, err)
		}
	}
}
