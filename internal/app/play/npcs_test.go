package play

import (
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

const lane = "....................\n....................\nS...................\n####################\n"

// runNPCs lets some ticks pass while the player stands at the start.
func runNPCs(n *npcs, ticks, crowd int) (view npcView) {
	hero := n.game.Start()
	for hero.Moment.Tick = n.at.Tick; ticks > 0; ticks-- {
		hero.Moment.Tick++
		view = testkit.Must(n.advance(advanceArgs{State: testkit.Must(hero.MarshalBinary()), Crowd: crowd}))
	}
	return view
}

func TestTheTargetOutlastsTuningAndEdits(t *testing.T) {
	for _, onCells := range []bool{false, true} {
		var n npcs
		s := gameOf(lane)
		testkit.Must(n.load(npcArgs{gameArgs: s}))
		testkit.Must(n.setTarget(targetArgs{Cell: cell{18, 2}, OnCells: onCells, cellOptions: cellOptions{Jump: 2}}))
		target := *runNPCs(&n, 30, 0).Target

		s.Params["tick_rate"] = 120
		s.Level = testkit.Must(resized(s.Level, 20, 7))
		testkit.Must(n.load(npcArgs{s, true}))
		if view := runNPCs(&n, 1, 0); view.Target == nil || *view.Target != target {
			t.Fatalf("on cells %v: the target is now %v, not %v", onCells, view.Target, target)
		}
		if view := runNPCs(&n, 600, 0); view.Status != "arrived" || view.Target != nil || view.Seeker.Box[0] < 17*16 {
			t.Errorf("on cells %v: the seeker is %q at %v", onCells, view.Status, view.Seeker.Box)
		}
	}
}

func TestAnotherLevelClearsTheNPCs(t *testing.T) {
	var n npcs
	testkit.Must(n.load(npcArgs{gameArgs: gameOf(lane)}))
	testkit.Must(n.setTarget(targetArgs{Cell: cell{18, 2}}))
	if view := runNPCs(&n, 30, 5); len(view.Crowd) != 5 {
		t.Fatalf("the crowd has %d", len(view.Crowd))
	}
	testkit.Must(n.load(npcArgs{gameArgs: gameOf("..S\n###\n")}))
	if view := runNPCs(&n, 5, 0); view.Target != nil || view.Status != "" || view.Seeker.Box[0] != 34 {
		t.Errorf("the new level has %+v", view)
	}
}

func TestATargetOutsideTheLevelHasNoRoute(t *testing.T) {
	for _, onCells := range []bool{false, true} {
		var n npcs
		testkit.Must(n.load(npcArgs{gameArgs: gameOf(lane)}))
		testkit.Must(n.setTarget(targetArgs{Cell: cell{3, -20}, OnCells: onCells, cellOptions: cellOptions{Jump: 2}}))
		if view := runNPCs(&n, 30, 0); view.Status != "no route" {
			t.Errorf("on cells %v: the seeker is %q", onCells, view.Status)
		}
	}
}
