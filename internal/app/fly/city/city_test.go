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
		w, from := testkit.Must(c.World(1)), c.Course.Perch.Add(flight.V(0, 10, 0))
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

func TestThreads(t *testing.T) {
	ring := city.Ring{Middle: flight.V(0, 10, 0), Normal: flight.V(0, 0, -1), Radius: 5}
	for move, want := range map[[2]flight.Vec]bool{
		{{X: 4, Y: 10, Z: 1}, {X: 4, Y: 10, Z: -1}}:     true,
		{{X: -9, Y: 10, Z: -90}, {X: 9, Y: 10, Z: 90}}:  true,
		{{X: 4, Y: 14, Z: 1}, {X: 4, Y: 14, Z: -1}}:     false,
		{{X: 0, Y: 10, Z: 2}, {X: 0, Y: 10, Z: 0.0001}}: false,
	} {
		if ring.Threads(move[0], move[1]) != want {
			t.Errorf("%v: want %v", move, want)
		}
	}
}
