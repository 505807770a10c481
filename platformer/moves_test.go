package platformer_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

func movesOf(p platformer.Params) move.Set {
	return move.TuningOf(must(platformer.New(p))).Moves(collide.AllKinds)
}

// everyMove turns on each move that a switch turns off, so that a new one is tried with no edit here.
func everyMove(p platformer.Params) platformer.Params {
	p.Jump.AirJumps, p.Jump.Coyote, p.Walk.Speed = 1, 0.1, p.Run.Speed/2
	for _, m := range move.AllMoves.All() {
		if m.Off == false {
			must(0, p.Set(m.Key, true))
		}
	}
	return p
}

func TestEveryMoveHasItsEntries(t *testing.T) {
	docs := strings.ToLower(string(must(os.ReadFile("../docs/feel.md"))))
	for id, m := range move.AllMoves.All() {
		if m.Name == "" || m.Link == "" || m.On == nil || m.Limits == nil || m.Presses == nil {
			t.Fatalf("%q lacks a name, a kind of link, a test for being on, limits or buttons", m.Name)
		}
		if !strings.Contains(docs, "| "+m.Name+" |") {
			t.Errorf("%q has no row in the table of moves in docs/feel.md", m.Name)
		}
		if id == move.SpringMove {
			continue // it is the level's
		}
		p, off := everyMove(platformer.Default()), m.Off
		all := movesOf(p)
		if m.OffAs != "" {
			off, _ = p.Get(m.OffAs)
		}
		if err := p.Set(m.Key, off); err != nil || all^movesOf(p) != id {
			t.Errorf("setting %q does not take away %q alone: %v", m.Key, m.Name, err)
		}
	}
	for _, info := range platformer.Describe() {
		listed := slices.ContainsFunc(move.Table[:], func(m move.Move) bool { return m.Key == info.Key })
		if strings.HasSuffix(info.Key, ".enabled") && info.Key != "momentum.enabled" && !listed {
			t.Errorf("%s turns on a move that the table lacks", info.Key)
		}
	}
}

// The bound proves levels impossible from these limits.
func TestMovesKeepToTheirLimits(t *testing.T) {
	var seen move.Set
	for _, name := range platformer.PresetNames() {
		r, buttons := playground(t, everyMove(preset(name))), masher{}
		tu, body := move.TuningOf(r.ctl), move.Of(&r.State)
		for range 20_000 {
			before := body.Vel
			r.step(buttons.next())
			for id, m := range move.InUse(body, 0).All() {
				seen |= id
				limits := m.Limits(tu)
				up, down, side := max(limits.Up, -before.Y, 0), max(limits.Down, before.Y, tu.Fall.Limit), max(limits.Side, before.X.Abs())
				if id == move.DashMove { // the bound has flights of its own for it
					continue
				}
				if body.Vel.Y < -up || body.Vel.Y > down || m.TakesOver && body.Vel.X.Abs() > side || body.Vel.Y < min(before.Y, 0) && !m.Launches {
					t.Fatalf("%s: %q went from %v to %v; its limits are %+v", name, m.Name, before, body.Vel, limits)
				}
			}
		}
	}
	for id, m := range move.AllMoves.All() {
		if m.TakesOver && m.Event == 0 && !seen.Has(id) {
			t.Errorf("%q never had charge: its mode needs an entry that names it", m.Name)
		}
	}
}

// Event and world.Kinds have their widths for good. More events go into fields of Events, and more kinds into a field of world.Filter.
func TestPublicSetsHoldThePrivateOnes(t *testing.T) {
	if collide.Kinds(world.Only(world.Kind(collide.KindCount-1))) != 1<<(collide.KindCount-1) {
		t.Error("world.Kinds has no bit for the last kind")
	}
	for bit := range 32 {
		event := move.Event(1) << bit
		if named := platformer.Event(event).String() != ""; named != (event&move.AllEvents != 0) {
			t.Errorf("event %d has a public name: %v", bit, named)
		}
	}
}
