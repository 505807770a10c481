package npcrun_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/app/npcrun"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
)

func gameOf(grid, preset string, settings map[string]any) *game.Game {
	p := testkit.Must(platformer.Preset(preset))
	for key, value := range settings {
		testkit.Must(0, p.Set(key, value))
	}
	return testkit.Must(game.New(testkit.Must(text.Parse("", []byte(grid), nil)), p))
}

func fault(t *testing.T, name string) string {
	return string(testkit.Must(os.ReadFile(filepath.Join(testkit.Root(t), "testdata", "faults", name+".txt"))))
}

func TestArrivesWhereTheGraphHasNoRoute(t *testing.T) {
	const wall = ".........G\n.......###\n.......###\n.......###\n......x###\n.......###\n.S.....###\n##########\n[legend]\n"
	gap := func(over, floor string) string {
		return "......................\n" + over + "\nS....................G\n" + floor + "\n[legend]\n"
	}
	none, air := strings.Repeat(".", 22), "##..................##"
	for name, c := range map[string]struct {
		grid, preset string
		settings     map[string]any
	}{
		"a goal over a pit":      {fault(t, "goal-over-pit"), "default", nil},
		"a chain of jumps":       {fault(t, "easy-room"), "default", nil},
		"a hole of its width":    {fault(t, "hole"), "default", map[string]any{"body.width": 16}},
		"a slot of its height":   {fault(t, "slot"), "default", map[string]any{"body.height": 15.5}},
		"a dash from a crouch":   {"#....\n...G.\nS#.##\n##.##\n", "celeste", nil},
		"a hidden block":         {wall + "char x: hidden", "default", nil},
		"a teleporter":           {"S.x#x.G\n#######\n[legend]\nchar x: teleporter t", "default", nil},
		"a floor that crumbles":  {gap(none, "##xxxxxxxxxxxxxxxxxx##") + "char x: crumble delay=0.3", "default", nil},
		"stones that crumble":    {gap(none, "##...x....x....x....##") + "char x: crumble delay=0.2", "default", nil},
		"refills":                {gap("......x....x....x.....", air) + "char x: refill", "default", map[string]any{"jump.air_jumps": 1}},
		"keys in the safe order": {"...S...a....\n.##########.\n.##########.\n.##########.\n.##########.\n.##########.\n..b..A.B.G##\n############\n", "default", nil},
	} {
		g := gameOf(c.grid, c.preset, c.settings)
		if trip := npcrun.NewRunner(testkit.Must(npcrun.NewGraph(g, 1)), npcrun.Budget).Run(g); !trip.Arrived() {
			t.Errorf("%s: it is %s at %v", name, trip.Status(), trip.End.Body.Position())
		}
	}
}

// These once said Following for good, or until they were crushed.
func TestTouchesAGoalAmongPlatforms(t *testing.T) {
	for name, preset := range map[string]string{"following-forever": "default", "crushed-following": "smb"} {
		g := gameOf(fault(t, name), preset, nil)
		field, agent, s := testkit.Must(nav.New(g.World(), g.Controller(), nav.Options{})).NewField(), nav.Agent{}, g.Start()
		field.Touch(g.Level().Goals()...)
		for s.Outcome == game.Playing && s.Moment.Tick < 5000 {
			field.Work(npcrun.Budget)
			at := s.Moment
			at.Tick++
			g.Step(&s, agent.Steer(field, at, &s.Body))
		}
		if s.Outcome != game.Finished {
			t.Errorf("%s: it is %v and %v at %v", name, s.Outcome, agent.Status(), s.Body.Position())
		}
	}
}
