package nav_test

import (
	"encoding"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

func saved(v encoding.BinaryMarshaler) []byte { return testkit.Must(v.MarshalBinary()) }

// edits says on which ticks a storm's tiles change.
func edits(tick int) bool { return tick > 200 && tick%190 < 12 }

func (s *storm) tick() {
	if edits(s.at.Tick) {
		s.edit(s.graph.SetTile)
	}
	s.graph.Work(budget)
	s.think(700)
	s.move()
}

// join makes the storm again from its level, its edits and what can be saved.
func (s *storm) join(seed int64) *storm {
	late := &storm{world: stormWorld(seed), ctl: s.ctl}
	for ; late.at.Tick < s.at.Tick; late.at.Tick++ {
		if edits(late.at.Tick) {
			late.edit(late.world.SetTile)
		}
	}
	late.graph = testkit.Must(nav.Load(late.world, s.ctl, nav.Options{Paced: true}, saved(s.graph)))
	late.field = late.graph.NewField()
	testkit.Must(0, late.field.UnmarshalBinary(saved(s.field)))
	late.player, late.bodies, late.inputs = s.player, s.bodies, s.inputs
	testkit.Must(0, json.Unmarshal(testkit.Must(json.Marshal(s.agents)), &late.agents))
	return late
}

func TestALateJoinerGoesOnBitForBit(t *testing.T) {
	var met [4]int
	for seed := range int64(*rounds/5 + 1) {
		s := newStorm(stormWorld(seed), preset([]string{"default", "heavy", "smb", "celeste", "eased", "hollow-knight"}[seed%6]))
		for s.at.Tick < 1000 {
			exploring, sweeping, planning := s.field.Busy()
			for i, busy := range []bool{exploring, sweeping, planning, !s.graph.Work(0)} {
				if busy {
					met[i]++
				}
			}
			late, joined := s.join(seed), s.at.Tick
			for ticks := 0; ticks < 41 && (ticks < 9 || !planning); ticks++ {
				s.tick()
				late.tick()
				if late.stormState != s.stormState {
					t.Fatalf("seed %d: one that joined on tick %d differs on tick %d", seed, joined, s.at.Tick)
				}
				_, _, planning = s.field.Busy()
			}
			if !slices.Equal(saved(late.field), saved(s.field)) || !slices.Equal(saved(late.graph), saved(s.graph)) {
				t.Fatalf("seed %d: the field or the graph of one that joined on tick %d differs on tick %d", seed, joined, s.at.Tick)
			}
		}
	}
	if slices.Contains(met[:], 0) {
		t.Errorf("the joins in the midst of exploring, a sweep, a long plan and a repair were %v", met)
	}
}

func TestWhatIsSavedRefusesAnotherLevelOrFeel(t *testing.T) {
	const level = "........ S./#...G ########"
	lift := func(speed float64) world.Collider { return shuttle(world.OneWay, box(5, 0, 1, 0.5), 1, 0, speed) }
	s := newScene(t, preset("default"), level, lift(30))
	graph, field := saved(s.graph), saved(s.field)
	for name, c := range map[string]struct {
		other *scene
		opts  nav.Options
		want  string
	}{
		"tile":    {other: newScene(t, s.ctl, "........ S./#..#G ########", lift(30)), want: "another level"},
		"ramp":    {other: newScene(t, s.ctl, `........ S.\#...G ########`, lift(30)), want: "another level"},
		"lift":    {other: newScene(t, s.ctl, level, lift(31)), want: "another level"},
		"feel":    {other: newScene(t, preset("default", func(p *platformer.Params) { p.Jump.Height++ }), level, lift(30)), want: "another feel"},
		"move":    {other: newScene(t, testkit.Must(platformer.New(s.ctl.Params(), jetpack{})), level, lift(30)), want: "another feel"},
		"hazards": {s, nav.Options{Hazards: []string{"lava"}}, "other options"},
		"bounds":  {s, nav.Options{Bounds: geom.R(0, 0, 64, 48)}, "other options"},
	} {
		_, err := nav.Load(c.other.world, c.other.ctl, c.opts, graph)
		fieldErr := testkit.Must(nav.New(c.other.world, c.other.ctl, c.opts)).NewField().UnmarshalBinary(field)
		for _, err := range []error{err, fieldErr} {
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %q", name, err, c.want)
			}
		}
	}

	later := slices.Clone(graph)
	later[len("loikka nav graph")]++
	flipped := slices.Clone(graph)
	flipped[len(graph)/2] ^= 1
	for want, data := range map[string][]byte{"no saved graph": field, "has version 2": later, "is damaged": flipped, "cut short": graph[:len(graph)-1]} {
		if _, err := nav.Load(s.world, s.ctl, nav.Options{}, data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if new(nav.Field).UnmarshalBinary(field) == nil || new(nav.Agent).UnmarshalBinary(nil) == nil {
		t.Error("a field with no graph, or no data, is no error")
	}
}

func TestALoadedGraphFollowsItsDoors(t *testing.T) {
	s := newScene(t, preset("default"), "########## S..A.....G ##########")
	data, shut := saved(s.graph), describe(s.graph)
	s.at.SetOpen(1, true)
	s.graph = testkit.Must(nav.Load(s.world, s.ctl, nav.Options{At: s.at}, data))
	s.field = s.graph.NewField()
	s.cross()
	s.at.SetOpen(1, false)
	if s.graph.Update(s.at); !slices.Equal(describe(s.graph), shut) {
		t.Error("with the door shut again, the graph differs")
	}
}

// The files in testdata/v1 are an agent in mid-jump, with its field and its graph. Never change them.
func TestStoredFilesOpen(t *testing.T) {
	s := newScene(t, preset("default"), course, shuttle(world.OneWay, box(1, 2, 1, 0.5), 1, 0, 30))
	read := func(name string) []byte {
		return testkit.Must(os.ReadFile(filepath.Join("testdata", "v1", name+".bin")))
	}
	graph, field, agent, body := read("graph"), read("field"), read("agent"), read("body")
	s.graph = testkit.Must(nav.Load(s.world, s.ctl, nav.Options{}, graph))
	s.field = s.graph.NewField()
	testkit.Must(0, s.field.UnmarshalBinary(field))
	testkit.Must(0, s.agent.UnmarshalBinary(agent))
	testkit.Must(0, s.body.UnmarshalBinary(body))
	if !slices.Equal(saved(s.graph), graph) || !slices.Equal(saved(s.field), field) || !slices.Equal(saved(s.agent), agent) {
		t.Error("what has been read is written differently")
	}
	if s.tick(); s.agent.Status() != nav.Following {
		t.Errorf("it has lost its plan: %v", s)
	}
	s.until(nav.Arrived, 600)
}
