package flight

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Box is a solid whose faces lie along the axes, such as a building.
type Box struct{ Min, Max Vec }

// Config describes a world. The zero value is still air over flat ground at height 0.
type Config struct {
	Ground   float64 // the height of the endless ground
	Boxes    []Box   // they may touch and overlap
	Wind     Vec     // well above the ground, in m/s
	Thermals []Thermal

	Meshes       []Mesh
	HeightFields []HeightField
	Water        []Box // still water; the top of each is its surface

	// Solids, if set, takes the place of Ground, Boxes, Meshes and HeightFields.
	Solids Solids
	// Air, if set, takes the place of Wind and Thermals.
	Air Air
}

// Solids is a game's own collision. A *World is one, and [World.Sweep] is the contract, with this freedom:
// the shape may be a sphere of that radius, and for a body that starts inside a solid, the hit's
// Position may be a free place to put it. A step is as repeatable as the Solids that it calls.
type Solids interface {
	Sweep(from, by Vec, radius float64) (hit Hit, ok bool)
}

// Air is a game's own weather. A *World is one.
type Air interface {
	// Wind returns the velocity of the air at a point, in m/s.
	Wind(at Vec) Vec
}

// World is ground, solids, water and air. It never changes, so any number of goroutines may use it.
// A step costs the same however many boxes are elsewhere, and a little for each thermal, each body of
// water and each doubling of the triangles. The zero value is the world of the zero [Config].
type World struct {
	ground   float64
	wind     Vec
	thermals []Thermal
	seconds  float64
	water    []Box
	solids   Solids
	air      Air

	tree   tree // the meshes and the height fields
	fields []HeightField
	relief relief

	// The boxes, by the cells that they cover in a square grid on the ground.
	cells   [][]Box
	side    int // cells
	corner  Vec
	perCell float64 // cells in a metre
}

// NewWorld checks a world and indexes it. It keeps no reference to c's slices.
func NewWorld(c Config) (*World, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	w := &World{ground: c.Ground, wind: c.Wind, thermals: slices.Clone(c.Thermals), water: slices.Clone(c.Water), solids: c.Solids, air: c.Air}
	if len(c.Boxes) > 0 {
		w.index(c.Boxes)
	}
	meshes := slices.Clone(c.Meshes)
	for _, f := range c.HeightFields {
		f.Heights = slices.Clone(f.Heights)
		w.fields, meshes = append(w.fields, f), append(meshes, f.mesh())
	}
	w.tree = newTree(meshes)
	w.relief = newRelief(w)
	return w, nil
}

func (c *Config) check() error {
	if !(math.Abs(c.Ground) <= worldSize) {
		return fmt.Errorf("ground: %v is not a height within 10,000 km", c.Ground)
	}
	if !(c.Wind.Len() <= topSpeed) {
		return fmt.Errorf("wind: %v is not a velocity of up to %d m/s", c.Wind, topSpeed)
	}
	if c.Solids != nil && len(c.Boxes)+len(c.Meshes)+len(c.HeightFields) > 0 {
		return errors.New("solids: they take the place of boxes, meshes and height fields; give one or the other")
	}
	if c.Air != nil && (c.Wind != Vec{} || len(c.Thermals) > 0) {
		return errors.New("air: it takes the place of wind and thermals; give one or the other")
	}
	return cmp.Or(
		checkEach("box", c.Boxes, (*Box).check), checkEach("water", c.Water, (*Box).check), checkEach("mesh", c.Meshes, (*Mesh).check),
		checkEach("height field", c.HeightFields, (*HeightField).check), checkEach("thermal", c.Thermals, (*Thermal).check))
}

func checkEach[T any](name string, list []T, check func(*T) error) error {
	for i := range list {
		if err := check(&list[i]); err != nil {
			return fmt.Errorf("%s %d: %w", name, i, err)
		}
	}
	return nil
}

func (b *Box) check() error {
	if !b.Min.within(worldSize) || !b.Max.within(worldSize) {
		return fmt.Errorf("%v is not within 10,000 km of the origin", *b)
	}
	if size := b.Max.Sub(b.Min); min(size.X, size.Y, size.Z) < 0 {
		return fmt.Errorf("Min %v is beyond Max %v", b.Min, b.Max) //nolint:staticcheck // it is the field's name
	}
	return nil
}

func (w *World) index(boxes []Box) {
	lo, hi, footprints := boxes[0].Min, boxes[0].Max, 0.0
	for _, b := range boxes {
		lo, hi = V(min(lo.X, b.Min.X), 0, min(lo.Z, b.Min.Z)), V(max(hi.X, b.Max.X), 0, max(hi.Z, b.Max.Z))
		width := max(b.Max.X-b.Min.X, b.Max.Z-b.Min.Z)
		footprints += float64(width * width)
	}
	// About a box to a cell, but cells no smaller than the boxes, so that the index stays as small as the list.
	count, extent := float64(len(boxes)), max(hi.X-lo.X, hi.Z-lo.Z, 1)
	cell := max(extent/math.Sqrt(count), math.Sqrt(footprints/count))
	w.side, w.corner, w.perCell = int(extent/cell)+1, lo, 1/cell
	w.cells = make([][]Box, w.side*w.side)
	for _, b := range boxes {
		left, near, right, far := w.cover(b.Min, b.Max, 0)
		for row := near; row <= far; row++ {
			for col := left; col <= right; col++ {
				w.cells[row*w.side+col] = append(w.cells[row*w.side+col], b)
			}
		}
	}
}

// cover returns the first and last cells under the box between two points, widened by margin.
func (w *World) cover(a, b Vec, margin float64) (left, near, right, far int) {
	if w.side == 0 {
		return 0, 0, -1, -1
	}
	cell := func(offset float64) int { return int(clamp(offset*w.perCell, 0, float64(w.side-1))) }
	a, b = a.Sub(w.corner), b.Sub(w.corner)
	return cell(min(a.X, b.X) - margin), cell(min(a.Z, b.Z) - margin), cell(max(a.X, b.X) + margin), cell(max(a.Z, b.Z) + margin)
}
