package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/app/npcrun"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
)

func TestSmallExperiment(t *testing.T) {
	legends := filepath.Join(testkit.Root(t), "level", "load", "testdata")
	levels := testkit.Must(corpus(testkit.Shared(t, "levels"), legends, `Level 1\.txt|monogame-platformer/0|hawkthorne/baseball\.`))
	s := settings{textPairs: 6, mapPairs: 6, seed: 1, budget: npcrun.Budget, solveEvery: 2, solveBudget: 100_000, jobs: 1}
	for _, preset := range platformer.PresetNames() {
		var report strings.Builder
		got := testkit.Must(s.run(levels, preset, &report))
		if got.levels != 3 || got.promised < 6 || got.arrived != got.promised || got.coverage() < 0.95 || got.medianTrip() > 1.25 {
			t.Errorf("%s: %+v\n%s", preset, got, &report)
		}
	}
}
