package main

import (
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/solvetest"
)

func start(t *testing.T) *burrow {
	t.Helper()
	b, err := newBurrow()
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestTheLevelCanBeFinished(t *testing.T) {
	solvetest.Beatable(t, start(t).game, solvetest.Options{Replays: "testdata"})
}

func TestTheThirdHitIsTheLast(t *testing.T) {
	b := start(t)
	b.stoats = nil
	b.hero.Body.Teleport(b.game.Level().CellBox(18, 18).Feet()) // among spikes
	for range 2 * mercyTicks {
		b.tick(platformer.Input{})
	}
	if b.hearts() != 1 || b.deaths != 0 {
		t.Errorf("it has %d hearts, after %d deaths", b.hearts(), b.deaths)
	}
	if b.tick(platformer.Input{}); b.deaths != 1 {
		t.Error("it lives on")
	}
}

func TestStoatsCatchWhoeverStandsStill(t *testing.T) {
	b := start(t)
	for range 300 {
		b.tick(platformer.Input{})
	}
	if b.deaths == 0 {
		t.Error("nobody came in five seconds")
	}
}

// The solver knows the level and not the stoats, so its route has to be tried among them.
func TestTheSolversRouteOutrunsTheStoats(t *testing.T) {
	replay, err := readReplay("testdata/burrow.tmx.replay")
	if err != nil {
		t.Fatal(err)
	}
	b := start(t)
	for _, in := range replay.Inputs {
		b.tick(in)
	}
	if b.hero.Outcome != game.Finished || b.deaths > 0 {
		t.Errorf("it ends %v, after %d deaths", b.hero.Outcome, b.deaths)
	}
}
