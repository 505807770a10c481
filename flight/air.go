package flight

import (
	"fmt"
	"math"
)

// seaLevel is the density of the standard atmosphere at height 0, in kg/m³.
const seaLevel = 1.225

// Thermal is a column of rising air.
type Thermal struct {
	Base   Vec     // the middle of its foot
	Radius float64 // at which the rise has faded to nothing
	Height float64 // above Base; the rise fades over its top quarter
	Rise   float64 // in the middle, in m/s; negative for sinking air
	// Life is the seconds for which it drifts with the wind, before it has faded and forms again at Base.
	// With 0 it stays there. See [World.At].
	Life float64
}

func (t *Thermal) check() error {
	if !t.Base.within(worldSize) || !V(t.Radius, t.Height, 0).within(worldSize) || min(t.Radius, t.Height) < slop {
		return fmt.Errorf("%+v needs a place, and a radius and a height above 0", *t)
	}
	if !(math.Abs(t.Rise) <= topSpeed) {
		return fmt.Errorf("a rise of %v is not a speed of up to %d m/s", t.Rise, topSpeed)
	}
	if t.Life != 0 && !(t.Life >= 1 && t.Life <= worldSize) {
		return fmt.Errorf("a life of %v is neither 0 nor from 1 to 10,000,000 s", t.Life)
	}
	return nil
}

// drifted returns where the foot is at a time, and the rise then. At time 0 it has just reached its full strength.
func (t *Thermal) drifted(wind Vec, seconds float64) (base Vec, rise float64) {
	if t.Life == 0 {
		return t.Base, t.Rise
	}
	const forming = 0.1 // the share of its life that it takes to form, and to fade
	age := seconds/t.Life + forming
	age -= math.Floor(age)
	return t.Base.addScaled(wind.Flat(), (age-forming)*t.Life), t.Rise * smoothstep(min(age, 1-age)/forming)
}

// At returns the world as it is that many seconds on, when its thermals have drifted. That
// costs only a copy of a few words, so a game may do it on each tick. Nothing else depends on time.
func (w *World) At(seconds float64) World {
	later := *w
	if math.Abs(seconds) <= math.MaxFloat32 {
		later.seconds += seconds
	}
	return later
}

const (
	halfWindHeight = 5   // m above the land, at which the wind has half its speed
	halfLiftHeight = 100 // m above a slope, at which the air follows it half as steeply
)

// Wind returns the velocity of the air at a point: the wind, and the thermals. The wind dies down toward
// the land, rises up the slopes of meshes and height fields, and sinks in their lee. Boxes do not deflect it.
func (w *World) Wind(at Vec) Vec {
	if w.air != nil {
		if wind := w.air.Wind(at); wind.within(worldSize) {
			return wind.clampLen(topSpeed)
		}
		return Vec{}
	}
	land, uphill, hilly := w.relief.under(at)
	if !hilly {
		land = w.ground
	}
	height := max(0, at.Y-land)
	wind := w.wind.Scale(height / (height + halfWindHeight))
	if hilly {
		high := height / halfLiftHeight
		wind.Y += wind.Dot(uphill) / (1 + float64(high*high))
	}
	for i := range w.thermals {
		t := &w.thermals[i]
		base, rise := t.drifted(w.wind, w.seconds)
		from := at.Sub(base)
		if out, edge := from.Flat().Dot(from.Flat()), t.Radius*t.Radius; out < edge {
			core := 1 - out/edge
			wind.Y += float64(rise * core * core * smoothstep(from.Y/halfWindHeight) * smoothstep(4*(1-from.Y/t.Height)))
		}
	}
	return wind
}

// density returns that of the air at a height. It falls off exponentially, by a series.
func (c *Controller) density(height float64) float64 {
	if c.params.Thinning == 0 || height <= 0 {
		return c.params.Density
	}
	x := min(height/c.params.Thinning, worldSize)
	growth := 1.0
	for _, term := range [...]float64{1.0 / 5, 1.0 / 4, 1.0 / 3, 1.0 / 2, 1} {
		growth = 1 + float64(growth*x*term)
	}
	return c.params.Density / growth
}
