package play

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
)

func gameOf(text string) gameArgs {
	read := testkit.Must(readLevel(file{"test.txt", []byte(text)}))
	return gameArgs{read.Level, presettext.ValuesOf(platformer.Default())}
}

func TestCallsOutOfTurnAreErrors(t *testing.T) {
	args := string(testkit.Must(json.Marshal(gameOf("S.G\n###\n"))))
	for first, calls := range map[string][]string{
		"describe {}":      {"frame", "advance", "edit", "levelText", "load", "solve", "fly"},
		"loadNPCs " + args: {"frame", "seek", "saveReplay"},
		"load " + args:     {"target", "advance", "graph"},
	} {
		b := Methods()
		if reply := string(b.Call([]byte(first))); !strings.HasPrefix(reply, `{"result"`) {
			t.Fatal(reply)
		}
		for _, call := range calls {
			if reply := string(b.Call([]byte(call + " {}"))); !strings.HasPrefix(reply, `{"error"`) {
				t.Errorf("%s after %.8s gives %.80s", call, first, reply)
			}
		}
	}
}

// dying runs into spikes again and again, with a ghost at another tick rate. It returns every snapshot.
func dying(t *testing.T) (*session, []snapshot) {
	t.Helper()
	s, ghost := &session{}, platformer.Default()
	ghost.TickRate = 50
	testkit.Must(s.load(loadArgs{gameArgs: gameOf("S.a.A..^.G\n##########\n"), Ghost: presettext.ValuesOf(ghost)}))
	seen := []snapshot{s.now}
	for range 300 {
		s.advance(platformer.Input{Right: true})
		seen = append(seen, s.now)
	}
	if s.now.born < 2*snapshotEvery {
		t.Fatalf("the last life began at tick %d", s.now.born)
	}
	return s, seen
}

func TestWindingCrossesDeaths(t *testing.T) {
	s, seen := dying(t)
	for i := range seen {
		tick := i * 37 % len(seen)
		if s.windTo(tick); s.now != seen[tick] {
			t.Fatalf("tick %d is not as it was played", tick)
		}
	}
}

func TestAButtonDropsTheRecordedFuture(t *testing.T) {
	s, seen := dying(t)
	s.windTo(10)
	if s.advance(platformer.Input{}); s.now != seen[11] || len(s.inputs) != 300 {
		t.Fatal("with no button held, the recording did not play on")
	}
	for range 200 {
		s.advance(platformer.Input{Left: true})
	}
	end := s.now
	if s.windTo(1000); s.now != end || s.tick != 211 {
		t.Errorf("the end is tick %d, at %v and not %v", s.tick, s.now.hero.Body.Position(), end.hero.Body.Position())
	}
}

func TestAReplayHoldsTheLifeInView(t *testing.T) {
	s, seen := dying(t)
	last := s.now.born
	s.windTo(last - 1)
	r := testkit.Must(game.ParseReplay("life", []byte(testkit.Must(s.saveReplay(none{})))))
	played := r.Play(testkit.Must(r.Game(game.Own{})), nil)
	if !played.Same || played.End != seen[last-1].hero || r.Start != seen[s.now.born].hero || s.tick != last-1 {
		t.Errorf("the replay of the life before tick %d gives %+v", last, played)
	}
}
