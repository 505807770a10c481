package play

import (
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

const lane = "....................\n....................\nS...................\n####################\n"

// runScene lets some ticks pass while the player stands at the start.
func runScene(n *scene, ticks, crowd int) (view sceneView) {
	hero := n.game.Start()
	for hero.Moment.Tick = n.at.Tick; ticks > 0; ticks-- {
		hero.Moment.Tick++
		view = testkit.Must(n.advance(advanceArgs{State: testkit.Must(hero.MarshalBinary()), Crowd: crowd}))
	}
	return view
}

func TestTheErrandOutlastsTuningAndEdits(t *testing.T) {
	for _, onCells := range []bool{false, true} {
		var n scene
		s := stageOf(lane)
		testkit.Must(n.load(sceneArgs{stage: s}))
		testkit.Must(n.setTarget(targetArgs{Cell: [2]int{18, 2}, OnCells: onCells, cellOptions: cellOptions{Jump: 2}}))
		target := *runScene(&n, 30, 0).Target

		s.Params["tick_rate"] = 120
		s.Level = testkit.Must(resized(s.Level, 20, 7))
		testkit.Must(n.load(sceneArgs{s, true}))
		if view := runScene(&n, 1, 0); view.Target == nil || *view.Target != target {
			t.Fatalf("on cells %v: the target is now %v, not %v", onCells, view.Target, target)
		}
		if view := runScene(&n, 600, 0); view.Status != "arrived" || view.Target != nil || view.Seeker.Box[0] < 17*16 {
			t.Errorf("on cells %v: the seeker is %q at %v", onCells, view.Status, view.Seeker.Box)
		}
	}
}

func TestAnotherLevelClearsTheScene(t *testing.T) {
	var n scene
	testkit.Must(n.load(sceneArgs{stage: stageOf(lane)}))
	testkit.Must(n.setTarget(targetArgs{Cell: [2]int{18, 2}}))
	if view := runScene(&n, 30, 5); len(view.Crowd) != 5 {
		t.Fatalf("the crowd has %d", len(view.Crowd))
	}
	testkit.Must(n.load(sceneArgs{stage: stageOf("..S\n###\n")}))
	if view := runScene(&n, 5, 0); view.Target != nil || view.Status != "" || view.Seeker.Box[0] != 34 {
		t.Errorf("the new level has %+v", view)
	}
}

func TestATargetOutsideTheLevelHasNoRoute(t *testing.T) {
	for _, onCells := range []bool{false, true} {
		var n scene
		testkit.Must(n.load(sceneArgs{stage: stageOf(lane)}))
		testkit.Must(n.setTarget(targetArgs{Cell: [2]int{3, -20}, OnCells: onCells, cellOptions: cellOptions{Jump: 2}}))
		if view := runScene(&n, 30, 0); view.Status != "no route" {
			t.Errorf("on cells %v: the seeker is %q", onCells, view.Status)
		}
	}
}
