package flight

import (
	"iter"
	"math"
)

// tree is a bounding-volume tree over triangles. Its nodes lie in depth-first order, so a walk needs no stack.
type tree struct {
	vertices  []Vec
	triangles [][3]int32 // in the order of the leaves
	nodes     []node
}

type node struct {
	lo, hi [3]float32
	first  int32 // of a leaf's triangles
	next   int32 // the node after all that this one holds; in a leaf, minus its count of triangles
}

const leafSize = 4

func newTree(meshes []Mesh) (t tree) {
	var vertices, triangles int
	for _, m := range meshes {
		vertices, triangles = vertices+len(m.Vertices), triangles+len(m.Triangles)
	}
	if triangles == 0 {
		return t
	}
	t = tree{make([]Vec, 0, vertices), make([][3]int32, 0, triangles), make([]node, 0, triangles*3/4)}
	middles := make([][3]float32, 0, triangles)
	for _, m := range meshes {
		base := int32(len(t.vertices))
		t.vertices = append(t.vertices, m.Vertices...)
		for _, c := range m.Triangles {
			t.triangles = append(t.triangles, [3]int32{base + c[0], base + c[1], base + c[2]})
			b := t.bounds(len(t.triangles) - 1)
			middles = append(middles, b.Min.Add(b.Max).narrow())
		}
	}
	t.build(0, middles)
	return t
}

func (v Vec) narrow() [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

func (t *tree) bounds(triangle int) (b Box) {
	corners := &t.triangles[triangle]
	p, q, r := &t.vertices[corners[0]], &t.vertices[corners[1]], &t.vertices[corners[2]]
	b.Min.X, b.Max.X = span(p.X, q.X, r.X)
	b.Min.Y, b.Max.Y = span(p.Y, q.Y, r.Y)
	b.Min.Z, b.Max.Z = span(p.Z, q.Z, r.Z)
	return b
}

// build adds the nodes over the triangles from first on, which have those middles, and returns the topmost.
func (t *tree) build(first int, middles [][3]float32) node {
	const far = math.MaxFloat32
	place, n := len(t.nodes), node{lo: [3]float32{far, far, far}, hi: [3]float32{-far, -far, -far}, first: int32(first)}
	t.nodes = append(t.nodes, n)
	if len(middles) > leafSize {
		half := partition(middles, t.triangles[first:])
		for _, child := range [2]node{t.build(first, middles[:half]), t.build(first+half, middles[half:])} {
			n.grow(child.lo, child.hi)
		}
		n.next = int32(len(t.nodes))
	} else {
		for i := range middles {
			b := t.bounds(first + i)
			n.grow(b.Min.narrow(), b.Max.narrow())
		}
		for axis := range 3 { // narrowing may have rounded inward
			n.lo[axis], n.hi[axis] = math.Nextafter32(n.lo[axis], -far), math.Nextafter32(n.hi[axis], far)
		}
		n.next = -int32(len(middles))
	}
	t.nodes[place] = n
	return n
}

func (n *node) grow(lo, hi [3]float32) {
	for axis := range 3 {
		if lo[axis] < n.lo[axis] {
			n.lo[axis] = lo[axis]
		}
		if hi[axis] > n.hi[axis] {
			n.hi[axis] = hi[axis]
		}
	}
}

// partition puts first the triangles in the lower half of the longest side of their extent, and returns their count.
func partition(middles [][3]float32, triangles [][3]int32) (count int) {
	extent, axis := node{lo: middles[0], hi: middles[0]}, 0
	for _, m := range middles {
		extent.grow(m, m)
	}
	for other := range 3 {
		if extent.hi[other]-extent.lo[other] > extent.hi[axis]-extent.lo[axis] {
			axis = other
		}
	}
	cut := (extent.lo[axis] + extent.hi[axis]) / 2
	for i := range middles {
		if middles[i][axis] < cut {
			middles[i], middles[count], triangles[i], triangles[count] = middles[count], middles[i], triangles[count], triangles[i]
			count++
		}
	}
	if count == 0 { // they all lie in one place
		return len(middles) / 2
	}
	return count
}

func (n *node) box() Box {
	return Box{V(float64(n.lo[0]), float64(n.lo[1]), float64(n.lo[2])), V(float64(n.hi[0]), float64(n.hi[1]), float64(n.hi[2]))}
}

func (b *Box) overlaps(c *Box) bool {
	return b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y && b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// beside reports whether a box lies wholly to one side of the line along which a cube moves.
func (b *Box) beside(from, by Vec, radius float64) bool {
	grown := radius + slop
	half := b.Max.Sub(b.Min).Scale(0.5)
	off := b.Min.Add(half).Sub(from).cross(by)
	half, by = half.Add(V(grown, grown, grown)), V(math.Abs(by.X), math.Abs(by.Y), math.Abs(by.Z))
	return math.Abs(off.X) > V(0, by.Z, by.Y).Dot(half) || math.Abs(off.Y) > V(by.Z, 0, by.X).Dot(half) || math.Abs(off.Z) > V(by.Y, by.X, 0).Dot(half)
}

// longMove is the length in metres from which the box round a move holds much that the move passes by.
const longMove = 2

// met yields the move's clip against each triangle that it meets.
func (t *tree) met(from, by Vec, radius float64) iter.Seq[clip] {
	return func(yield func(clip) bool) { t.walk(from, by, max(radius, thinnest), yield) }
}

func (t *tree) walk(from, by Vec, radius float64, yield func(clip) bool) {
	var swept Box
	to, size := from.Add(by), V(radius, radius, radius)
	swept.Min.X, swept.Max.X = span(from.X, to.X, to.X)
	swept.Min.Y, swept.Max.Y = span(from.Y, to.Y, to.Y)
	swept.Min.Z, swept.Max.Z = span(from.Z, to.Z, to.Z)
	swept = Box{swept.Min.Sub(size), swept.Max.Add(size)}
	lo, hi := swept.Min.narrow(), swept.Max.narrow() // rounding keeps order, so it loses no overlap
	long := by.Dot(by) > longMove*longMove && by.Flat() != Vec{}

	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		near := lo[1] <= n.hi[1] && lo[0] <= n.hi[0] && n.lo[0] <= hi[0] && lo[2] <= n.hi[2] && n.lo[2] <= hi[2] && n.lo[1] <= hi[1]
		if near && long {
			b := n.box()
			near = !b.beside(from, by, radius)
		}
		i++
		if !near {
			i = max(i, int(n.next))
			continue
		}
		for k := int(n.first); k < int(n.first-n.next); k++ {
			if b := t.bounds(k); !b.overlaps(&swept) {
				continue
			}
			c := clip{by: by, radius: radius}
			for corner, vertex := range t.triangles[k] {
				c.corners[corner] = t.vertices[vertex].Sub(from)
			}
			if c.meets() && !yield(c) {
				return
			}
		}
	}
}

// sweep returns the first hit on a triangle. A tie goes to the more level.
func (t *tree) sweep(from, by Vec, radius float64) (hit Hit, ok bool) {
	for c := range t.met(from, by, radius) {
		if c.normal == (Vec{}) {
			return Hit{Position: from}, true
		}
		if !ok || c.touch < hit.Share || c.touch == hit.Share && c.normal.Y > hit.Normal.Y {
			hit, ok = Hit{from.addScaled(by, c.touch), c.normal, c.touch}, true
		}
	}
	return hit, ok
}

// overlap returns how far a cube must rise to be clear of the triangles that it overlaps now.
func (t *tree) overlap(at Vec, radius float64) (rise float64) {
	for c := range t.met(at, Vec{}, radius) {
		c.by = Vec{Y: 1}
		if c.meets() {
			rise = max(rise, c.leave+slop)
		}
	}
	return rise
}
