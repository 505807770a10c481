package flight

import "math"

// relief is the lie of the land as the wind feels it: the top of the meshes, height
// fields and water, sampled on a coarse grid. The zero value is level ground.
type relief struct {
	points        []Vec // each the slope along x, the height, and the slope along z
	columns, rows int
	corner        Vec
	perCell       float64 // cells in a metre
}

const (
	reliefSide   = 128 // the most cells on a side
	reliefCell   = 4   // m, at the least
	reliefMargin = 2   // cells round the land, over which the wind meets its edge
)

func newRelief(w *World) (r relief) {
	if len(w.tree.nodes) == 0 {
		return r
	}
	land := w.tree.nodes[0].box()
	size := land.Max.Sub(land.Min)
	cell := max(reliefCell, max(size.X, size.Z)/reliefSide)
	r = relief{
		columns: int(size.X/cell) + 2*reliefMargin + 2, rows: int(size.Z/cell) + 2*reliefMargin + 2,
		corner: V(land.Min.X, land.Max.Y+1, land.Min.Z).addScaled(V(1, 0, 1), -reliefMargin*cell), perCell: 1 / cell,
	}
	r.points = make([]Vec, r.columns*r.rows)
	for i := range r.points {
		sky, height := r.corner.addScaled(V(float64(i%r.columns), 0, float64(i/r.columns)), cell), w.ground
		if hit, ok := w.tree.sweep(sky, Vec{Y: -size.Y - 2}, 0); ok {
			height = max(height, hit.Position.Y)
		}
		if surface, wet := w.Water(V(sky.X, height, sky.Z)); wet {
			height = surface
		}
		r.points[i].Y = height
	}
	for row := 1; row < r.rows-1; row++ {
		for i := row*r.columns + 1; i < (row+1)*r.columns-1; i++ {
			slope := V(r.points[i+1].Y-r.points[i-1].Y, 0, r.points[i+r.columns].Y-r.points[i-r.columns].Y).Scale(r.perCell / 2)
			// Air that follows a slope rises by its sine, however steep the cliff.
			slope = slope.Scale(1 / math.Sqrt(1+slope.Dot(slope)))
			r.points[i].X, r.points[i].Z = slope.X, slope.Z
		}
	}
	return r
}

// under returns the height of the land under a point, and the sine of its slope as a horizontal vector uphill.
func (r *relief) under(at Vec) (height float64, uphill Vec, ok bool) {
	x, z := float64((at.X-r.corner.X)*r.perCell), float64((at.Z-r.corner.Z)*r.perCell)
	if !(x >= 0 && z >= 0 && x < float64(r.columns-1) && z < float64(r.rows-1)) {
		return 0, Vec{}, false
	}
	col, row := int(x), int(z)
	near, far := r.points[row*r.columns+col:], r.points[(row+1)*r.columns+col:]
	x, z = x-float64(col), z-float64(row)
	p := near[0].Lerp(near[1], x).Lerp(far[0].Lerp(far[1], x), z)
	return p.Y, p.Flat(), true
}
