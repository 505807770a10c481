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

// TestPinnedHash flies each preset through the city and over hills for five minutes, on controls
// that change at random, with poses that arrive at 90 Hz. Every platform must give these bits.
func TestPinnedHash(t *testing.T) {
	pinned := map[string][2]string{
		"arcade":        {"5160814207a02ca6", "70d8edd5931a1259"},
		"jackdaw":       {"a68ffa5c81d11ddd", "40c6002fb7804d71"},
		"harris-hawk":   {"bb5ff7f5923a55e7", "842e935f3a0bc0ab"},
		"black-vulture": {"2d68ddf95ece1f01", "74ef2af45bf8b283"},
		"swim":          {"44d2ab47442b1221", "b4ec7b114eccddac"},
	}
	town := city.New(1)
	_, wild := hills(300)
	worlds := [2]*flight.World{testkit.Must(flight.NewWorld(town.Place().World)), testkit.Must(flight.NewWorld(wild))}
	for _, name := range flight.PresetNames() {
		for i, every := range [2]flight.Event{flight.Recovered<<1 - 1, flight.Splashed<<1 - 1} {
			r := newRig(preset(name), flight.Config{})
			if got := wander(r, worlds[i], town); got != pinned[name][i] {
				t.Errorf("%s, world %d: the hash is %s, want %s", name, i, got, pinned[name][i])
			}
			if r.params.Density < 2 && r.events != every {
				t.Errorf("%s, world %d: the run had only these events: %v", name, i, r.events)
			}
		}
	}
}

// wander starts anew from one of a city's rings twice a minute, and returns the hash of its motion.
func wander(r *rig, w *flight.World, town *city.City) string {
	d, hash := roll(1), fnv.New64a()
	var clock flight.Clock
	var controls pilot.Controls
	for frame := range 300 * 90 {
		if frame%(30*90) == 0 {
			r.Teleport(town.Course.Rings[d.IntN(len(town.Course.Rings))].Middle)
		}
		if frame%120 == 0 {
			controls = pilot.Controls{Flap: d.IntN(3) > 0, Pitch: float64(d.IntN(3) - 1), Bank: float64(d.IntN(3) - 1), Tuck: float64(d.IntN(5) / 4)}
		}
		*r.world = w.At(float64(frame) / 90)
		clock.Add(1.0/90, r.arms.Tick(controls, 2*reach))
		for in, ok := clock.Next(); ok; in, ok = clock.Next() {
			r.step(in)
		}
		if frame%30 == 0 {
			testkit.Must(0, binary.Write(hash, binary.LittleEndian, motion{r.Position(), r.Velocity(), r.Attitude(), r.Heading(), r.Mode()}))
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}
