package play

import (
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
)

func levelOf(grid string) *level.Level { return testkit.Must(text.Parse("test", []byte(grid), nil)) }

func painted(lv *level.Level, brush string, cells ...cell) *level.Level {
	return testkit.Must(edit(editArgs{levelArgs: levelArgs{lv}, Brush: brush, Cells: cells}))
}

func TestAThingIsPlacedInWaterAndOnLadders(t *testing.T) {
	lv := painted(levelOf("S~H#\n####"), "bonus", cell{1, 0}, cell{2, 0}, cell{3, 0})
	if !lv.Holds(1, 0, level.Water) || !lv.Holds(2, 0, level.Ladder) || lv.Holds(3, 0, level.Solid) || len(lv.Things) != 3 {
		t.Errorf("it is\n%s", text.Marshal(lv))
	}
}

func TestAPatrolBesideALiftFollowsEdits(t *testing.T) {
	lv := painted(levelOf("S..E....\n######x.\n[legend]\nchar E: enemy\nchar x: solid move=0,-3"), "solid", cell{1, 0})
	if stops := lv.Things[0].Path.Stops; len(stops) != 2 || stops[1].X != -16 {
		t.Errorf("its stops are %v", stops)
	}
}

// npcRun is NPCs beside a player who holds some buttons.
type npcRun struct {
	npcs
	view npcView
	hero game.State
}

func startNPCs(grid string) *npcRun {
	r := &npcRun{}
	testkit.Must(r.load(npcArgs{gameArgs: gameArgs{levelOf(grid), presettext.ValuesOf(platformer.Default())}}))
	r.hero = r.game.Start()
	return r
}

func (r *npcRun) play(ticks, crowd int) {
	for range ticks {
		r.game.Step(&r.hero, platformer.Input{})
		r.view = testkit.Must(r.advance(advanceArgs{State: testkit.Must(r.hero.MarshalBinary()), Crowd: crowd}))
	}
}

func TestAnNPCInSpikesStartsAgain(t *testing.T) {
	r := startNPCs("S.....\n###^##\n######")
	r.seeker.body.Teleport(r.game.Level().CellBox(3, 1).Feet())
	testkit.Must(r.setTarget(targetArgs{Cell: cell{5, 0}}))
	r.play(200, 0)
	if r.view.Status != "arrived" {
		t.Errorf("it is at %v, and says %q", r.view.Seeker.Box, r.view.Status)
	}
}

func TestChasersStartWhereTheyCanChase(t *testing.T) {
	r := startNPCs("############\n.S...#......\n############")
	r.play(3, 12)
	for _, chaser := range r.view.Crowd {
		if chaser.Box[0] > 5*16 && chaser.Box[1] > 0 {
			t.Errorf("one is shut in at %v", chaser.Box)
		}
	}
	if len(r.view.Crowd) != 12 {
		t.Errorf("there are %d", len(r.view.Crowd))
	}
}

func TestTheDrawnRouteFollowsADoor(t *testing.T) {
	r := startNPCs("####################\n...A................\nS..A...............a\n####################")
	testkit.Must(r.setTarget(targetArgs{Cell: cell{17, 2}}))
	r.play(30, 0)
	r.hero.Moment.Open = 1
	r.play(10, 0)
	if route := r.view.Route; len(route) == 0 || route[len(route)-1][len(route[len(route)-1])-1][0] < 16*16 {
		t.Errorf("the route is %v", route)
	}
}
