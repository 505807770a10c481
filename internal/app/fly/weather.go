package fly

import (
	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/course"
)

// weather is a place's world as time goes by, with the calm round its perch.
type weather struct {
	open      *flight.World
	now       flight.World
	sheltered *flight.World // nil in a place with no calm
	perch     flight.Vec
	calm      float64
}

func newWeather(place course.Place) (*weather, error) {
	open, err := flight.NewWorld(place.World)
	w := &weather{open: open, perch: place.Course.Perch, calm: place.Calm}
	if err == nil && w.calm > 0 {
		w.sheltered, err = flight.NewWorld(flight.Config{Solids: open, Air: w, Water: place.World.Water})
	}
	return w, err
}

// at returns the world to step in at a time. It is good until the next call.
func (w *weather) at(seconds float64) *flight.World {
	w.now = w.open.At(seconds)
	if w.sheltered != nil {
		return w.sheltered
	}
	return &w.now
}

// Wind dies down toward the perch. Thermals do not.
func (w *weather) Wind(at flight.Vec) flight.Vec {
	wind, out := w.now.Wind(at), min(1, at.Sub(w.perch).Flat().Len()/w.calm)
	return wind.Flat().Scale(out * out).Add(flight.V(0, wind.Y, 0))
}
