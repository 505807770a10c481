package flight_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/city"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// motion is what a pinned hash covers: how the body moves, and nothing of how it is stored.
type motion struct {
	Position, Velocity flight.Vec
	Attitude           flight.Quat
	Heading            float64
	Mode               flight.Mode
}

// TestPinnedHash flies each preset through the city for five minutes, on controls
// that change at random, with poses that arrive at 90 Hz. Every platform must give these bits.
func TestPinnedHash(t *testing.T) {
	pinned := map[string]string{
		"arcade":        "5160814207a02ca6",
		"jackdaw":       "a68ffa5c81d11ddd",
		"harris-hawk":   "bb5ff7f5923a55e7",
		"black-vulture": "2d68ddf95ece1f01",
		"swim":          "44d2ab47442b1221",
	}
	town := city.New(1)
	for _, name := range flight.PresetNames() {
		r, d, hash := newRig(preset(name), flight.Config{}), roll(1), fnv.New64a()
		r.world = testkit.Must(town.World(1))
		var clock flight.Clock
		var controls pilot.Controls
		for frame := range 300 * 90 {
			if frame%(30*90) == 0 {
				r.Teleport(town.Course.Rings[d.IntN(len(town.Course.Rings))].Middle)
			}
			if frame%120 == 0 {
				controls = pilot.Controls{Flap: d.IntN(3) > 0, Pitch: float64(d.IntN(3) - 1), Bank: float64(d.IntN(3) - 1), Tuck: float64(d.IntN(5) / 4)}
			}
			clock.Add(1.0/90, r.arms.Tick(controls, 2*reach))
			for in, ok := clock.Next(); ok; in, ok = clock.Next() {
				r.step(in)
			}
			if frame%30 == 0 {
				testkit.Must(0, binary.Write(hash, binary.LittleEndian, motion{r.Position(), r.Velocity(), r.Attitude(), r.Heading(), r.Mode()}))
			}
		}
		if got := fmt.Sprintf("%016x", hash.Sum64()); got != pinned[name] {
			t.Errorf("%s: the hash is %s, want %s", name, got, pinned[name])
		}
		if r.params.Density < 2 && r.events != flight.Recovered<<1-1 {
			t.Errorf("%s: the run had only these events: %v", name, r.events)
		}
	}
}
