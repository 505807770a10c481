package platformer_test

import (
	"flag"
	"testing"

	"github.com/loikka/loikka/internal/testing/trial"
)

var worlds = flag.Int("worlds", 400, "random worlds for each collision property")

const tile = trial.Tile

func TestProperty(t *testing.T) {
	for _, property := range trial.Properties() {
		t.Run(property.Name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(*worlds) {
				if err := property.Check(trial.New(seed)); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
		})
	}
}
