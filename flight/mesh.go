package flight

import (
	"fmt"
	"math"
)

// Mesh is a solid surface of triangles. Both sides of each are solid, and it need not be closed.
type Mesh struct {
	Vertices  []Vec
	Triangles [][3]int32 // indices into Vertices
}

// HeightField is land that is given by its heights on a square grid. All below it is solid.
// Each cell is two triangles, which meet on the diagonal from its corner of greater x to that of greater z.
type HeightField struct {
	Corner  Vec       // the place of the first height, were that 0
	Cell    float64   // metres from one height to the next
	Columns int       // heights in a row
	Heights []float64 // row by row; x grows along a row, and z from row to row
}

func (m *Mesh) check() error {
	for i, v := range m.Vertices {
		if !v.within(worldSize) {
			return fmt.Errorf("vertex %d: %v is not within 10,000 km of the origin", i, v)
		}
	}
	for i, t := range m.Triangles {
		if min(t[0], t[1], t[2]) < 0 || int(max(t[0], t[1], t[2])) >= len(m.Vertices) {
			return fmt.Errorf("triangle %d: %v is not among the %d vertices", i, t, len(m.Vertices))
		}
	}
	return nil
}

func (f *HeightField) check() error {
	if f.Columns < 2 || len(f.Heights)/f.Columns < 2 || len(f.Heights)%f.Columns != 0 {
		return fmt.Errorf("%d heights are not two or more whole rows of %d, with two or more in each", len(f.Heights), f.Columns)
	}
	if !(f.Cell >= slop) {
		return fmt.Errorf("a cell of %v is not a size above 0", f.Cell)
	}
	for i := range f.Heights {
		if v := f.vertex(i); !v.within(worldSize) {
			return fmt.Errorf("height %d: %v is not within 10,000 km of the origin", i, v)
		}
	}
	return nil
}

func (f *HeightField) vertex(i int) Vec {
	return f.Corner.Add(V(float64(float64(i%f.Columns)*f.Cell), f.Heights[i], float64(float64(i/f.Columns)*f.Cell)))
}

func (f *HeightField) mesh() Mesh {
	m := Mesh{make([]Vec, len(f.Heights)), make([][3]int32, 0, 2*len(f.Heights))}
	for i := range f.Heights {
		m.Vertices[i] = f.vertex(i)
		if here, next := int32(i), int32(i+f.Columns); (i+1)%f.Columns != 0 && int(next) < len(f.Heights) {
			m.Triangles = append(m.Triangles, [3]int32{here, next, here + 1}, [3]int32{here + 1, next, next + 1})
		}
	}
	return m
}

// Height returns the height of the land over or under a point. ok is false beyond the field's edge.
func (f *HeightField) Height(at Vec) (height float64, ok bool) {
	rows := len(f.Heights) / max(f.Columns, 1)
	x, z := (at.X-f.Corner.X)/f.Cell, (at.Z-f.Corner.Z)/f.Cell
	if !(x >= 0 && z >= 0 && x <= float64(f.Columns-1) && z <= float64(rows-1)) || min(rows, f.Columns) < 2 {
		return 0, false
	}
	col, row := min(int(x), f.Columns-2), min(int(z), rows-2)
	x, z = x-float64(col), z-float64(row)
	near, far := f.Heights[row*f.Columns+col:], f.Heights[(row+1)*f.Columns+col:]
	if x+z <= 1 {
		return f.Corner.Y + lerp(near[0], near[1], x) + float64((far[0]-near[0])*z), true
	}
	return f.Corner.Y + lerp(far[1], far[0], 1-x) + float64((near[1]-far[1])*(1-z)), true
}

const (
	// thinnest is the radius that a ray has against triangles, so that it finds no crack between two.
	thinnest = 4 * slop
	// tangent is the approach to a face, in metres, below which a move counts as along it.
	tangent = 1e-12
)

// clip is a cube's move against one triangle, by the separating axis theorem: the two overlap
// while their shadows overlap on each of 13 axes. As with boxes, overlapping by slop is touching.
type clip struct {
	corners [3]Vec // from the cube's middle
	by      Vec
	radius  float64

	enter, leave float64 // the shares of the move between which they overlap by more than slop
	touch        float64 // the share at which they touch, on the axis that is the last to overlap
	normal       Vec     // that axis; zero if they overlap from the start
}

// meets reports whether the cube overlaps the triangle at some time in its move.
func (c *clip) meets() bool {
	c.enter, c.leave, c.touch, c.normal = -1, math.Inf(1), 0, Vec{}
	p := &c.corners
	edges := [3]Vec{p[1].Sub(p[0]), p[2].Sub(p[1]), p[0].Sub(p[2])}
	if !c.along(edges[0].cross(edges[1])) || !c.along(Vec{Y: 1}) || !c.along(Vec{X: 1}) || !c.along(Vec{Z: 1}) {
		return false
	}
	for _, e := range &edges {
		if !c.along(Vec{0, -e.Z, e.Y}) || !c.along(Vec{e.Z, 0, -e.X}) || !c.along(Vec{-e.Y, e.X, 0}) {
			return false
		}
	}
	return true
}

// along narrows the overlap to that on one axis, and reports whether any is left.
func (c *clip) along(axis Vec) bool {
	length := axis.Len()
	if length < epsilon*epsilon {
		return true
	}
	axis = axis.Scale(1 / length)
	move := c.by.Dot(axis)
	if move < 0 {
		axis, move = axis.Scale(-1), -move
	}
	reach := float64(c.radius * (math.Abs(axis.X) + math.Abs(axis.Y) + math.Abs(axis.Z)))
	lo, hi := span(c.corners[0].Dot(axis), c.corners[1].Dot(axis), c.corners[2].Dot(axis))
	gap, through := lo-reach, hi+reach

	// Rounding may leave a body a hair deeper than slop, and it is then still outside.
	outside := gap >= -2*slop
	if through <= 2*slop || outside && (move <= tangent || move <= gap+slop) {
		return false
	}
	if move <= tangent {
		return true
	}
	if leave := (through - slop) / move; leave < c.leave {
		c.leave = leave
	}
	if outside {
		if enter := max(gap+slop, 0) / move; enter > c.enter {
			c.enter, c.touch, c.normal = enter, max(gap, 0)/move, Vec{}.Sub(axis)
		}
	}
	return c.enter < c.leave
}

// span returns the least and the greatest of three numbers.
func span(a, b, c float64) (lo, hi float64) {
	if a > b {
		a, b = b, a
	}
	if c < a {
		return c, b
	}
	if c > b {
		return a, c
	}
	return a, b
}
