package game_test

import (
	"slices"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

type script struct {
	reach game.Reach
	play  func(*game.Turn)
}

func (script) Name() string        { return "test" }
func (s script) Reach() game.Reach { return s.reach }
func (s script) Play(t *game.Turn) { s.play(t) }

func scripted(t *testing.T, source string, s script, feels ...platformer.Params) *run {
	g := testkit.Must(game.NewWith(parse(source), platformer.Default(), game.Own{Scripts: []game.Script{s}, Feels: feels}))
	return &run{g, t, g.Start()}
}

func TestAReportNamesWhatWasStruck(t *testing.T) {
	r := start(t, "S.x\n###\n[legend]\nchar x: breakable").hold(right, 60)
	var report game.Report
	r.StepReporting(&r.s, right, &report)
	want := []game.Contact{{Side: level.Bottom, Thing: -1, Col: 1, Row: 1}, {Side: level.Right, Thing: 0, Col: 2}}
	if !slices.Equal(report.Contacts, want) {
		t.Errorf("got %v, want %v", report.Contacts, want)
	}
}

func TestAScriptDigsInsideTheSnapshot(t *testing.T) {
	r := scripted(t, "S.#.x..\n#######\n[legend]\nchar x: enemy speed=0", script{play: func(t *game.Turn) {
		for _, c := range t.Contacts {
			if c.Side == level.Right && t.SetCell(c.Col, c.Row, false) && t.SetThing(0, false) {
				t.Memory()[31]++
			}
		}
	}})
	before := r.s
	r.expect("the column", r.hold(right, 120).is(game.Playing).col(), 6)
	r.expect("the wall", r.HasTile(&r.s, 2, 0, r.Level().At(2, 0)[0]), false)
	after := r.s
	r.s = before
	r.expect("the wall after a rollback", r.HasTile(&r.s, 2, 0, r.Level().At(2, 0)[0]), true)
	r.expect("the same buttons give the same state", r.hold(right, 120).s == after, true)
}

func TestAScriptSwitchesTheFeel(t *testing.T) {
	high := platformer.Default()
	high.Jump.Height *= 2
	r := scripted(t, "S\n#", script{play: func(t *game.Turn) { t.SetFeel(1) }}, high)
	if rise := r.hold(rest, 2).rise(jump) * 16; rise < high.Jump.Height-1 {
		t.Errorf("it jumps %g", rise)
	}
}

func TestAReachIsKeptTo(t *testing.T) {
	cheat := func(t *game.Turn) {
		t.Body.Teleport(t.Game().Level().CellBox(4, 0).Feet())
		t.SetCell(2, 0, false)
		t.Moment.Open, t.Outcome = 1, game.Finished
	}
	for _, reach := range []game.Reach{game.Restricts, game.Forgives} {
		r := scripted(t, "S.#.G\n#####", script{reach, cheat})
		r.expect("the column", r.hold(right, 60).is(game.Playing).col(), 1)
	}
	survive := func(t *game.Turn) {
		if t.Outcome == game.Hurt {
			t.Outcome = game.Playing
		}
	}
	scripted(t, "S.^.G\n#####", script{game.Restricts, survive}).hold(right, 90).is(game.Hurt)
	scripted(t, "S.^.G\n#####", script{game.Forgives, survive}).hold(right, 90).is(game.Finished)
}
