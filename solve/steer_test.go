package solve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

func TestSteeringSeesTheTickThatEntersATeleporter(t *testing.T) {
	g := rowOfRooms("############\n.S..t##u..G.\n############\n[legend]\nchar t: teleporter in to=out\nchar u: teleporter out", 6)
	door := []geom.Rect{g.Level().CellBox(4, 1)}
	ask(t, g, solve.Options{Via: door}, solve.Solved)
	if r := solve.Level(g, solve.Options{Avoid: door, Budget: 20_000}); r.Verdict == solve.Solved {
		t.Error("the route goes through the door that it must avoid")
	}
}

func TestASaveHasHadAKeyThatIsSpent(t *testing.T) {
	g := newGame("############\n.Sk.A......G\n############\n[legend]\nchar A: door red\nchar k: key red uses=1")
	past := play(g, slices.Repeat([]platformer.Input{{Right: true}}, 40))
	err := solve.Options{From: &past, Without: []string{"red"}}.Check(g)
	if g.Has(&past, "red") || !strings.Contains(fmt.Sprint(err), "already") {
		t.Errorf("at %v: %v", past.Body.Position(), err)
	}
	if r := solve.Level(g, solve.Options{From: &past, To: "red", Budget: small}); r.Verdict != solve.Solved {
		t.Error(r)
	}
}

func TestADoorIsBlamedOnTheKeyWithUsesThatMustNotBeTaken(t *testing.T) {
	g := newGame("########\nk.S..A.G\n########\n[legend]\nchar A: door red\nchar k: key red uses=1")
	says(t, ask(t, g, solve.Options{Without: []string{"red"}}, solve.Impossible), `whose key "red" it must not take`)
}

func TestAStartInAnAreaToAvoidIsNoHazard(t *testing.T) {
	g := newGame(".S.G\n####")
	says(t, ask(t, g, solve.Options{Avoid: []geom.Rect{g.Level().CellBox(1, 0)}}, solve.Impossible), "the body is in the area to avoid")
}

func TestTheSkyGoesOnOverARoomWithARoof(t *testing.T) {
	r := ask(t, rowOfRooms(".S..########...G\n################", 4), solve.Options{}, solve.Solved)
	says(t, r, "rooms: a, b, c, and then d")
}

func TestWhatLiesInAnAreaToAvoidCannotBeUsed(t *testing.T) {
	const grid = "................\n................\n.k..S.t.........\n################\n................\n.t..A.G.........\n################\n" +
		"[legend]\nchar t: teleporter door\nchar k: key red\nchar A: door red\nplace 4,4: door red"
	g := rowOfRooms(grid, 8)
	ask(t, g, solve.Options{}, solve.Solved)
	for name, cell := range map[string][2]int{"the goal": {6, 5}, "the key": {1, 2}, "the way in": {6, 2}, "the way out": {1, 5}} {
		r := solve.Level(g, solve.Options{Avoid: []geom.Rect{g.Level().CellBox(cell[0], cell[1])}, Budget: 100_000})
		if r.Verdict != solve.Impossible || strings.Contains(r.String(), "0 tiles") || strings.Contains(r.String(), `""`) {
			t.Errorf("without %s: %v", name, r)
		}
	}
	apart := testkit.Must(level.NewWorld(geom.V(16, 16), level.Room{Name: "a", Cols: 6, Rows: 2}, level.Room{Name: "b", Col: 20, Cols: 6, Rows: 2}))
	apart.Start = new(geom.V(8, 32))
	apart.Edges.Bottom = level.SolidEdge
	for col, is := range map[int]level.Meaning{4: level.Teleporter, 21: level.Teleporter, 25: level.Goal} {
		testkit.Must(0, apart.Put(col, 1, level.Thing{Part: level.Part{Is: is}, Name: "door"}))
	}
	g = testkit.Must(game.New(apart, platformer.Default()))
	says(t, ask(t, g, solve.Options{Avoid: []geom.Rect{apart.CellBox(4, 1)}}, solve.Impossible), "the teleporter at a:4,1 is in the area to avoid")
	half := apart.CellBox(21, 1).Add(geom.V(0, 8))
	says(t, ask(t, g, solve.Options{Avoid: []geom.Rect{half}}, solve.Impossible), "leads into the area to avoid")
}
