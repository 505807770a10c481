package crowd_test

import (
	"slices"
	"testing"

	"github.com/loikka/loikka/internal/testing/crowd"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
)

// Under the race detector, this also shows that a step writes nothing that is shared.
func TestGoroutinesOnOneWorldChangeNothing(t *testing.T) {
	c := testkit.Must(crowd.New(crowd.Level{Slopes: true, Platforms: 100}, platformer.Default()))
	c.Run(1)
	alone := slices.Clone(c.Bodies)
	if c.Run(2); !slices.Equal(c.Bodies, alone) {
		t.Error("two goroutines end in other states than one")
	}
}

func TestALargerLevelIsTheSameWork(t *testing.T) {
	small, large := testkit.Must(crowd.New(crowd.Level{}, platformer.Default())), testkit.Must(crowd.New(crowd.Level{Copies: 3}, platformer.Default()))
	small.Run(1)
	large.Run(1)
	elsewhere := 0
	for i := range small.Bodies {
		a, b := &small.Bodies[i], &large.Bodies[i]
		if a.Velocity() != b.Velocity() || a.Pose() != b.Pose() {
			t.Fatalf("body %d ends at %v and %s, or at %v and %s", i, a.Velocity(), a.Pose(), b.Velocity(), b.Pose())
		}
		if a.Position() != b.Position() {
			elsewhere++
		}
	}
	if elsewhere < len(small.Bodies)*8/10 {
		t.Errorf("only %d bodies are outside the first copy", elsewhere)
	}
}
