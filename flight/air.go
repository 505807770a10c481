package flight

// seaLevel is the density of the standard atmosphere at height 0, in kg/m³.
const seaLevel = 1.225

// Thermal is a column of rising air.
type Thermal struct {
	Base   Vec     // the middle of its foot
	Radius float64 // at which the rise has faded to nothing
	Height float64 // above Base; the rise fades over its top quarter
	Rise   float64 // in the middle, in m/s; negative for sinking air
}

// halfWindHeight is the height above the ground, in metres, at which the wind has half its speed.
const halfWindHeight = 5

// Wind returns the velocity of the air at a point: the wind, which dies down
// toward the ground, and the thermals. Buildings do not deflect it.
func (w *World) Wind(at Vec) Vec {
	height := max(0, at.Y-w.ground)
	wind := w.wind.Scale(height / (height + halfWindHeight))
	for i := range w.thermals {
		t := &w.thermals[i]
		from := at.Sub(t.Base)
		if out, edge := from.Flat().Dot(from.Flat()), t.Radius*t.Radius; out < edge {
			core := 1 - out/edge
			wind.Y += float64(t.Rise * core * core * smoothstep(from.Y/halfWindHeight) * smoothstep(4*(1-from.Y/t.Height)))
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
