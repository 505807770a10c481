package solve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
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
