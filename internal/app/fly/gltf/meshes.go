package gltf

import (
	"fmt"

	"github.com/loikka/loikka/flight"
)

// The modes of a primitive that make triangles. The others are points and lines.
const modeTriangles, modeStrip, modeFan = 4, 5, 6

// farthest is how far from the origin anything may be, in metres.
const farthest = 1e6

// copies returns where a node's mesh stands: at the node, or at each of its instances.
func (r *reader) copies(n *node, at transform) ([]transform, error) {
	if n.Extensions.Instancing == nil {
		return []transform{at}, nil
	}
	var columns [3]*column
	count := 0
	for i, attribute := range [][2]string{{"TRANSLATION", "VEC3"}, {"SCALE", "VEC3"}, {"ROTATION", "VEC4"}} {
		index, given := n.Extensions.Instancing.Attributes[attribute[0]]
		if !given {
			continue
		}
		c, err := r.column(index, attribute[1])
		if err != nil {
			return nil, err
		}
		if count > 0 && c.count != count || c.count > maxCopies {
			return nil, fmt.Errorf("its instances' attributes differ in length, or are more than the limit of %d", maxCopies)
		}
		columns[i], count = c, c.count
	}
	all := make([]transform, count)
	for i := range all {
		var instance node
		if c := columns[0]; c != nil {
			instance.Translation = []float64{c.at(i, 0), c.at(i, 1), c.at(i, 2)}
		}
		if c := columns[1]; c != nil {
			instance.Scale = []float64{c.at(i, 0), c.at(i, 1), c.at(i, 2)}
		}
		if c := columns[2]; c != nil {
			instance.Rotation = []float64{c.at(i, 0), c.at(i, 1), c.at(i, 2), c.at(i, 3)}
		}
		all[i] = at.holding(instance.transform())
	}
	return all, nil
}

// shapes returns a mesh's triangles, in each place that it stands.
func (r *reader) shapes(m *mesh, places []transform) (shapes []flight.Mesh, err error) {
	if r.parts += len(places) * max(1, len(m.Primitives)); r.parts > maxCopies {
		return nil, fmt.Errorf("with it, the scene has more than the limit of %d meshes", maxCopies)
	}
	for _, p := range m.Primitives {
		positions, triangles, err := r.primitive(&p, len(places))
		if err != nil {
			return nil, err
		}
		if len(triangles) == 0 {
			continue
		}
		for _, at := range places {
			vertices := make([]flight.Vec, positions.count)
			for i := range vertices {
				vertices[i] = at.point(flight.V(positions.at(i, 0), positions.at(i, 1), positions.at(i, 2)))
				if !(vertices[i].Len() <= farthest) {
					return nil, fmt.Errorf("vertex %d is at %v, which is not within 1,000 km of the origin", i, vertices[i])
				}
			}
			shapes = append(shapes, flight.Mesh{Vertices: vertices, Triangles: triangles})
		}
	}
	return shapes, nil
}

func (r *reader) primitive(p *primitive, copies int) (positions *column, triangles [][3]int32, err error) {
	mode := modeTriangles
	if p.Mode != nil {
		mode = *p.Mode
	}
	index, placed := p.Attributes["POSITION"]
	if mode < 0 || mode > modeFan {
		return nil, nil, fmt.Errorf("%d is no mode of a primitive", mode)
	}
	if !placed || mode < modeTriangles || copies == 0 {
		return nil, nil, nil
	}
	if positions, err = r.column(index, "VEC3"); err != nil {
		return nil, nil, err
	}
	corners, vertex := positions.count, func(i int) int { return i }
	if p.Indices != nil {
		indices, err := r.column(*p.Indices, "SCALAR")
		if err != nil {
			return nil, nil, err
		}
		corners, vertex = indices.count, indices.index
	}
	count := max(0, corners-2)
	if mode == modeTriangles {
		count = corners / 3
	}
	r.triangles, r.vertices = r.triangles+int64(count)*int64(copies), r.vertices+int64(positions.count)*int64(copies)
	if r.triangles > maxTriangles || r.vertices > maxVertices {
		return nil, nil, fmt.Errorf("with it, the scene is too large: it has %d triangles and %d vertices, and the limits are %d and %d", r.triangles, r.vertices, maxTriangles, maxVertices)
	}
	triangles = make([][3]int32, count)
	for i := range triangles {
		for k, corner := range [...][3]int{{3 * i, 3*i + 1, 3*i + 2}, {i, i + 1, i + 2}, {0, i + 1, i + 2}}[mode-modeTriangles] {
			v := vertex(corner)
			if v < 0 || v >= positions.count {
				return nil, nil, fmt.Errorf("triangle %d has an index beyond the %d vertices", i, positions.count)
			}
			triangles[i][k] = int32(v)
		}
	}
	return positions, triangles, nil
}
