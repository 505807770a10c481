package gltf

import (
	"fmt"
	"math"

	"github.com/loikka/loikka/flight"
)

// transform is where a node's own axes and origin lie.
type transform struct {
	axes   [3]flight.Vec
	origin flight.Vec
}

var identity = transform{axes: [3]flight.Vec{{X: 1}, {Y: 1}, {Z: 1}}}

func (t *transform) direction(v flight.Vec) flight.Vec {
	return t.axes[0].Scale(v.X).Add(t.axes[1].Scale(v.Y)).Add(t.axes[2].Scale(v.Z))
}

func (t *transform) point(v flight.Vec) flight.Vec { return t.direction(v).Add(t.origin) }

// holding returns where a child lies.
func (t *transform) holding(child transform) transform {
	return transform{[3]flight.Vec{t.direction(child.axes[0]), t.direction(child.axes[1]), t.direction(child.axes[2])}, t.point(child.origin)}
}

// scale returns the length of the longest axis.
func (t *transform) scale() float64 { return max(t.axes[0].Len(), t.axes[1].Len(), t.axes[2].Len()) }

// turned reports whether any axis has left its line.
func (t *transform) turned() bool {
	for i, axis := range t.axes {
		if math.Abs(axis.Dot(identity.axes[i])) < axis.Len()*(1-1e-9) {
			return true
		}
	}
	return t.axes[0].X < 0 && t.axes[2].Z < 0 // by half a circle
}

func (n *node) checkTransform() error {
	for i, numbers := range [][]float64{n.Translation, n.Scale, n.Rotation, n.Matrix} {
		if want := []int{3, 3, 4, 16}[i]; numbers != nil && len(numbers) != want {
			return fmt.Errorf("its %s has %d numbers, and not %d", []string{"translation", "scale", "rotation", "matrix"}[i], len(numbers), want)
		}
	}
	return nil
}

func (n *node) transform() transform {
	if m := n.Matrix; m != nil {
		column := func(i int) flight.Vec { return flight.V(m[4*i], m[4*i+1], m[4*i+2]) }
		return transform{[3]flight.Vec{column(0), column(1), column(2)}, column(3)}
	}
	t := identity
	if p := n.Translation; p != nil {
		t.origin = flight.V(p[0], p[1], p[2])
	}
	for i := range t.axes {
		if n.Scale != nil {
			t.axes[i] = t.axes[i].Scale(n.Scale[i])
		}
		if q := n.Rotation; q != nil {
			t.axes[i] = flight.Quat{}.Lerp(flight.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}, 1).Rotate(t.axes[i]) // Lerp makes it of unit length
		}
	}
	return t
}

// boundsOf returns the box round some meshes. With no vertices, its Min is beyond its Max.
func boundsOf(meshes []flight.Mesh) flight.Box {
	far := flight.V(1, 1, 1).Scale(math.MaxFloat32)
	b := flight.Box{Min: far, Max: far.Scale(-1)}
	for _, m := range meshes {
		for _, v := range m.Vertices {
			b.Min = flight.V(min(b.Min.X, v.X), min(b.Min.Y, v.Y), min(b.Min.Z, v.Z))
			b.Max = flight.V(max(b.Max.X, v.X), max(b.Max.Y, v.Y), max(b.Max.Z, v.Z))
		}
	}
	return b
}
