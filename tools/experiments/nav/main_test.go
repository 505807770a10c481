package main

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/loikka/loikka/internal/app/npcrun"
	"github.com/loikka/loikka/internal/testing/corpus"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
)

func TestSmallExperiment(t *testing.T) {
	legends := filepath.Join(testkit.Root(t), "level", "load", "testdata")
	levels := testkit.Must(corpus.Read(testkit.Shared(t, "levels"), legends, regexp.MustCompile(`Level 1\.txt|monogame-platformer/0|hawkthorne/baseball\.`)))
	s := settings{textPairs: 6, mapPairs: 6, seed: 1, budget: npcrun.Budget, solveEvery: 2, solveBudget: 100_000}
	for _, preset := range platformer.PresetNames() {
		got := s.run(levels, testkit.Must(platformer.Preset(preset)))
		if got.levels != 3 || got.promised < 6 || got.arrived != got.promised || got.coverage() < 0.95 || got.medianTrip() > 1.25 {
			t.Errorf("%s: %+v", preset, got)
		}
	}
}

func TestSmallReachAndPromises(t *testing.T) {
	s := settings{seed: 1, budget: npcrun.Budget, reachBudget: 100_000, goals: 2, starts: 5}
	if r := s.roomReach(5, platformer.Default()); r.finished < 3 || r.arrived != r.finished {
		t.Errorf("%+v", r)
	}
	if p := s.tryPromises(3, platformer.PresetNames()); p.promised < 10 || p.kept != p.promised {
		t.Errorf("%+v", p)
	}
}

// In these rooms a solid pushed an agent off a ladder, a found move could not be timed, a platform carried it
// out of the graph, a link met a hazard only as it landed, and a platform sank out of the level.
func TestRoomsThatBrokePromises(t *testing.T) {
	s := settings{budget: npcrun.Budget, goals: 8, starts: 10}
	for seed, preset := range map[int64]string{1: "eased", 92: "heavy", 216: "default", 351: "smb", 657: "smb"} {
		if p := s.tryRoom(seed, preset); p.promised < 20 || p.kept != p.promised {
			t.Errorf("room %d: %+v", seed, p)
		}
	}
}

func TestAStalledAgentProbesPastTheTrouble(t *testing.T) {
	s := settings{budget: npcrun.Budget, goals: 8, starts: 10}
	if p := s.tryRoom(20, "heavy"); p.promised+p.ventured < 79 || p.kept+p.got != p.promised+p.ventured {
		t.Errorf("%+v", p)
	}
}
