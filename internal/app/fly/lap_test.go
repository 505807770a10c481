package fly_test

import (
	"math"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/course"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func block(x0, y0, z0, x1, y1, z1 float64) flight.Box {
	return flight.Box{Min: flight.V(x0, y0, z0), Max: flight.V(x1, y1, z1)}
}

// field is a course from a tower 30 m high.
func field(radius float64, middles []flight.Vec, boxes ...flight.Box) course.Place {
	world := flight.Config{Boxes: append(boxes, block(-1, 0, -1, 1, 30, 1))}
	return course.Place{World: world, Course: course.Through(flight.V(0, 30, 0), middles, radius)}
}

func TestThePilotFindsItsWay(t *testing.T) {
	two := []flight.Vec{{Y: 30, Z: -100}, {Y: 30, Z: -320}}
	turned := func(normal flight.Vec) course.Place {
		p := field(5, two)
		p.Course.Rings[1].Normal = normal
		return p
	}
	sunken := field(5, []flight.Vec{{Y: 30, Z: -40}, {Y: 50, Z: -200}})
	sunken.World.Water = []flight.Box{block(-900, 0, -900, 900, 36, 900)}
	places := map[string]course.Place{
		"round a tower":    field(5, two, block(-30, 0, -230, 30, 400, -190)),
		"over a wall":      field(5, two, block(-900, 0, -215, 900, 60, -210)),
		"through a gap":    field(5, two, block(-900, 0, -215, 40, 900, -210), block(70, 0, -215, 900, 900, -210)),
		"through a pipe":   field(4, two, block(-90, 0, -260, -7, 90, -180), block(7, 0, -260, 90, 90, -180), block(-7, 38, -260, 7, 90, -180)),
		"before a cliff":   field(5, []flight.Vec{{Y: 30, Z: -100}, {X: 120, Y: 30, Z: -60}}, block(-900, 0, -160, 900, 900, -140)),
		"far up and down":  field(5, []flight.Vec{{Y: 110, Z: -60}, {X: 30, Y: 10, Z: -90}}),
		"there and back":   field(5, []flight.Vec{{Y: 30, Z: -100}, {Y: 30, Z: -130}, {Y: 30, Z: -70}, {X: 20, Y: 30, Z: -70}}),
		"small rings":      field(1, []flight.Vec{{Y: 30, Z: -80}, {X: 60, Y: 36, Z: -150}, {X: 150, Y: 25, Z: -150}}),
		"from under water": sunken,
		"a ring edge on":   turned(flight.V(1, 0, 0)),
		"a level ring":     turned(flight.V(0, 1, 0)),
	}
	for name, place := range places {
		for _, preset := range flight.PresetNames() {
			lap := testkit.Must(start(place, preset).Lap(t.Context()))
			t.Logf("%s, %s: %.0f s, %d crashes", name, preset, lap.Seconds, lap.Crashes)
			if lap.Passed != len(place.Course.Rings) {
				t.Errorf("%s, %s: %+v", name, preset, lap)
			}
		}
	}
}

func TestThePilotGivesUpOnARingThatIsWalledIn(t *testing.T) {
	place := field(5, []flight.Vec{{Y: 30, Z: -100}, {Y: 30, Z: -200}, {Y: 30, Z: -300}}, block(-10, 20, -210, 10, 40, -190))
	lap := testkit.Must(start(place, "arcade").Lap(t.Context()))
	if lap.Passed != 1 || lap.Nearest < 10 || math.Abs(lap.Where.Sub(place.Course.Rings[1].Middle).Len()-lap.Nearest) > 1e-9 {
		t.Errorf("%+v", lap)
	}
}
