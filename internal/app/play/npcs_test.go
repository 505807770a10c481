package play

import (
	"slices"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

const lane = "....................\n....................\nS...................\n####################\n"

// runNPCs lets some ticks pass while the player stands at the start.
func runNPCs(n *npcs, ticks, crowd int) npcView { return runConduct(n, ticks, crowd, conduct{}) }

func runConduct(n *npcs, ticks, crowd int, c conduct) (view npcView) {
	hero := n.game.Start()
	for hero.Moment.Tick = n.at.Tick; ticks > 0; ticks-- {
		hero.Moment.Tick++
		view = testkit.Must(n.advance(advanceArgs{State: testkit.Must(hero.MarshalBinary()), Crowd: crowd, conduct: c}))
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

func TestTheCrowdPlaysEachRole(t *testing.T) {
	const start, end = 8, 19*16 + 8
	for c, ends := range map[conduct][2]float32{
		{Role: "chase"}:                  {0, 24},
		{Role: "flee", Distance: 18}:     {18*16 + start, end + 8},
		{Role: "distance", Distance: 5}:  {5*16 + start - 4, 7*16 + start + 12},
		{Role: "accompany", Distance: 3}: {0, 4 * 16},
		{Role: "chase", Shuns: "seeker"}: {3 * 16, 4 * 16},
	} {
		var n npcs
		testkit.Must(n.load(npcArgs{gameArgs: gameOf(lane)}))
		for _, member := range runConduct(&n, 300, 2, c).Crowd {
			if x := member.Box[0] + member.Box[2]/2; x < ends[0] || x > ends[1] {
				t.Errorf("%+v: one is at %v, want %v", c, x, ends)
			}
		}
	}
}

func TestTheCrowdPatrolsBetweenTheLastTargets(t *testing.T) {
	var n npcs
	testkit.Must(n.load(npcArgs{gameArgs: gameOf(lane)}))
	patrol := conduct{Role: "patrol"}
	if view := runConduct(&n, 1, 1, patrol); !slices.Equal(view.Stops, []point{{8, 48}, {19*16 + 8, 48}}) {
		t.Errorf("the stops are %v", view.Stops)
	}
	for _, col := range []int{1, 5, 14, 9} {
		testkit.Must(n.setTarget(targetArgs{Cell: cell{col, 2}}))
	}
	runConduct(&n, 200, 1, patrol)
	var places []float32
	for range 400 {
		places = append(places, runConduct(&n, 1, 1, patrol).Crowd[0].Box[0])
	}
	if left, right := int(slices.Min(places)/16), int(slices.Max(places)/16); left != 5 || right != 14 {
		t.Errorf("it goes from column %d to %d", left, right)
	}
}
