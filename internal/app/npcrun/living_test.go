package npcrun_test

import (
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/app/npcrun"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
)

func TestNoRouteIsPromisedThatThingsMakeFalse(t *testing.T) {
	const hall = "####################\n.S..y....x........G.\n####################\n[legend]\n"
	pit := "S.y" + strings.Repeat(".", 20) + "G\n####" + strings.Repeat("x", 18) + "##\n[legend]\n"
	const tower = "..........G.\n........####\n........####\n........####\n........####\n.S..x...####\n############\n[legend]\n"
	for grid, arrives := range map[string]bool{
		hall + "char y: empty\nchar x: enemy walk=left\nplace 17,1: enemy walk=left":        false,
		hall + "char y: empty\nchar x: empty\nplace 19,1: enemy shoot=0.5 sight=20 speed=0": false,
		hall + "char y: teleporter out\nchar x: teleporter in to=out":                       false,
		hall + "char y: switch s for=0.1\nchar x: door s":                                   false,
		hall + "char y: switch s toggle=true\nchar x: solid while=s":                        false,
		hall + "char y: key a uses=1\nchar x: door a":                                       true,
		pit + "char y: empty\nchar x: crumble delay=0":                                      false,
		tower + "char x: power jump.air_jumps=1":                                            true,
	} {
		g := testkit.Must(game.New(testkit.Must(text.Parse("", []byte(grid), nil)), platformer.Default()))
		trip := npcrun.NewRunner(testkit.Must(npcrun.NewGraph(g, 1)), npcrun.Budget).Run(g)
		if trip.Promised && !trip.Arrived() || arrives && !trip.Arrived() {
			t.Errorf("it is %s at %v, and promised is %v, in\n%s", trip.Status(), trip.End.Body.Position(), trip.Promised, grid)
		}
	}
}
