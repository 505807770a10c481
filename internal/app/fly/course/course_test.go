package course_test

import (
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/course"
)

func TestThreads(t *testing.T) {
	ring := course.Ring{Middle: flight.V(0, 10, 0), Normal: flight.V(0, 0, -1), Radius: 5}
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

func TestRingsFaceAlongTheCourseEvenWhereItDoublesBack(t *testing.T) {
	c := course.Through(flight.Vec{}, []flight.Vec{{X: 50, Y: 9}, {X: 100}, {X: 50, Z: 1e-3}, {X: 50, Y: 30, Z: 1e-3}}, 5)
	for i, want := range []flight.Vec{{X: 1}, {X: 1}, {X: -1}, {Z: -1}} {
		if got := c.Rings[i].Normal; got.Sub(want).Len() > 1e-3 {
			t.Errorf("%s faces %v, want %v", c.Rings[i].Name, got, want)
		}
	}
}
