package city_test

import (
	"reflect"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/city"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestASeedIsACity(t *testing.T) {
	if !reflect.DeepEqual(city.New(5), city.New(5)) || reflect.DeepEqual(city.New(5).Solids, city.New(6).Solids) {
		t.Error("want the same city from the same seed, and another from another")
	}
}

func TestEveryCourseIsClear(t *testing.T) {
	for seed := range uint64(40) {
		c := city.New(seed)
		w, from := testkit.Must(flight.NewWorld(c.Place().World)), c.Course.Perch.Add(flight.V(0, 10, 0))
		if hit, _ := w.Sweep(from, flight.V(0, -100, 0), 0); hit.Position != c.Course.Perch {
			t.Errorf("seed %d: the perch is at %v, but the solid under it at %v", seed, c.Course.Perch, hit.Position)
		}
		for i, ring := range c.Course.Rings {
			if hit, ok := w.Sweep(from, ring.Middle.Sub(from), 1.5*ring.Radius); ok {
				t.Errorf("seed %d: the way to ring %d is blocked at %v", seed, i, hit.Position)
			}
			from = ring.Middle
		}
	}
}
