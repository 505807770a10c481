package valley_test

import (
	"reflect"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/app/fly/valley"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestASeedIsAValley(t *testing.T) {
	if v := valley.New(5); !reflect.DeepEqual(v, valley.New(5)) || reflect.DeepEqual(v.Land, valley.New(6).Land) {
		t.Error("want the same valley from the same seed, and another from another")
	}
}

func TestStillWingsGainHeightAlongTheRidge(t *testing.T) {
	for seed := range uint64(3) {
		v := valley.New(seed + 1)
		config := v.Place().World
		config.Thermals = nil
		w := testkit.Must(flight.NewWorld(config))
		for _, name := range []string{"jackdaw", "harris-hawk", "black-vulture"} {
			ctl := testkit.Must(flight.New(testkit.Must(flight.Preset(name))))
			from := flight.V(330, 0, 200)
			from.Y, _ = v.Land.Height(from)
			from.Y += 70
			// It heads into the wind by enough to stay over the slope.
			s, arms, events := ctl.Spawn(from, 0), pilot.Arms{}, flight.Event(0)
			s.SetVelocity(flight.V(0, 0, -10))
			s.Turn(20)
			s.SetVelocity(s.Velocity().Add(w.Wind(from)))
			for range 40 * flight.TickRate {
				events |= ctl.Step(w, &s, arms.Tick(pilot.Controls{}, 1.5)).Events
			}
			moved := s.Position().Sub(from)
			t.Logf("valley %d, %s: %.0f m up in %.0f m", seed+1, name, moved.Y, moved.Flat().Len())
			if moved.Y < 5 || moved.Z > -300 || events != 0 {
				t.Errorf("valley %d, %s: it moves by %v, with events %v", seed+1, name, moved, events)
			}
		}
	}
}
