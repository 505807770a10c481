package unity

import (
	"cmp"
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// This file cuts closed paths, which may be holes in each other, into plain polygons.

// edge goes from left to right.
type edge struct{ from, to geom.Vec }

func (e edge) yAt(x float64) float64 { return e.from.Lerp(e.to, (x-e.from.X)/(e.to.X-e.from.X)).Y }

// outline holds the edges of paths, measured in cells, by the columns that they reach into.
type outline map[int][]edge

func (r *reader) outlineOf(paths [][]geom.Vec, at source.Place) outline {
	o := outline{}
	for _, path := range paths {
		for i, from := range path {
			e := edge{from, path[(i+1)%len(path)]}
			if e.from.X > e.to.X {
				e.from, e.to = e.to, e.from
			}
			if !(max(-e.from.X, e.to.X) < world.MaxCoord) || !r.spend(at, int(e.to.X-e.from.X)) {
				return nil
			}
			for col := math.Floor(e.from.X); col < e.to.X; col++ {
				o[int(col)] = append(o[int(col)], e)
			}
		}
	}
	return o
}

// strip is a polygon that grows to the right: its top and its bottom, each from the left.
type strip struct{ top, bottom []geom.Vec }

// cut returns what an outline fills of one cell, in shares of that cell.
func (r *reader) cut(o outline, col, row int, at source.Place) (shapes []world.Shape) {
	cell := geom.R(float64(col), float64(row), 1, 1)
	cuts := cutsOf(o[col], cell)
	if !r.work(at, len(cuts)*len(o[col])) {
		return nil
	}
	var all, open []*strip
	for i := range cuts[1:] {
		var next []*strip
		for _, piece := range between(o[col], cell, cuts[i], cuts[i+1]) {
			j := slices.IndexFunc(open, func(s *strip) bool {
				return min(s.bottom[len(s.bottom)-1].Y, piece.bottom[0].Y) > max(s.top[len(s.top)-1].Y, piece.top[0].Y)
			})
			if j < 0 {
				all, next = append(all, piece), append(next, piece)
				continue
			}
			open[j].top, open[j].bottom = append(open[j].top, piece.top...), append(open[j].bottom, piece.bottom...)
			next, open = append(next, open[j]), open[j+1:]
		}
		open = next
	}
	for _, s := range all {
		slices.Reverse(s.bottom)
		if shape := scene.Polygon(straightened(append(s.top, s.bottom...))); shape != (world.Shape{}) {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

// cutsOf returns each x at which an edge starts, ends, enters or leaves a cell, in order.
func cutsOf(edges []edge, cell geom.Rect) []float64 {
	cuts := []float64{cell.Min.X, cell.Max.X}
	for _, e := range edges {
		top, bottom := min(e.from.Y, e.to.Y), max(e.from.Y, e.to.Y)
		if bottom < cell.Min.Y || top > cell.Max.Y {
			continue
		}
		cuts = append(cuts, e.from.X, e.to.X)
		for _, y := range []float64{cell.Min.Y, cell.Max.Y} {
			if top < y && y < bottom {
				cuts = append(cuts, e.from.Lerp(e.to, (y-e.from.Y)/(e.to.Y-e.from.Y)).X)
			}
		}
	}
	slices.Sort(cuts)
	return slices.Compact(slices.DeleteFunc(cuts, func(x float64) bool { return x < cell.Min.X || x > cell.Max.X }))
}

// between returns the trapezoids that are filled between two neighbouring cuts, from the top down.
func between(edges []edge, cell geom.Rect, left, right float64) (pieces []*strip) {
	const grain = 1 << 16
	share := func(x, y float64) geom.Vec {
		return geom.V(math.Round((x-cell.Min.X)*grain)/grain, math.Round(min(max(y-cell.Min.Y, 0), 1)*grain)/grain)
	}
	middle := (left + right) / 2
	crossing := slices.DeleteFunc(slices.Clone(edges), func(e edge) bool { return e.from.X > middle || e.to.X <= middle })
	slices.SortFunc(crossing, func(a, b edge) int { return cmp.Compare(a.yAt(middle), b.yAt(middle)) })
	side := func(e edge) []geom.Vec {
		if y := e.yAt(middle); y <= cell.Min.Y || y >= cell.Max.Y {
			return []geom.Vec{share(left, y), share(right, y)}
		}
		return []geom.Vec{share(left, e.yAt(left)), share(right, e.yAt(right))}
	}
	for i := 1; i < len(crossing); i += 2 {
		top, bottom := side(crossing[i-1]), side(crossing[i])
		bottom[0].Y, bottom[1].Y = max(bottom[0].Y, top[0].Y), max(bottom[1].Y, top[1].Y)
		last := len(pieces) - 1
		switch {
		case slices.Equal(top, bottom):
		case last >= 0 && slices.Equal(pieces[last].bottom, top):
			pieces[last].bottom = bottom
		default:
			pieces = append(pieces, &strip{top, bottom})
		}
	}
	return pieces
}

func cross(a, b, c geom.Vec) float64 {
	return float64((b.X-a.X)*(c.Y-a.Y)) - float64((b.Y-a.Y)*(c.X-a.X))
}

// straightened returns a polygon without the corners at which it does not turn.
func straightened(corners []geom.Vec) (kept []geom.Vec) {
	for _, p := range corners {
		for len(kept) > 1 && cross(kept[len(kept)-2], kept[len(kept)-1], p) == 0 {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, p)
	}
	for len(kept) > 2 {
		switch n := len(kept); {
		case cross(kept[n-2], kept[n-1], kept[0]) == 0:
			kept = kept[:n-1]
		case cross(kept[n-1], kept[0], kept[1]) == 0:
			kept = kept[1:]
		default:
			return kept
		}
	}
	return nil
}

// filled returns the polygons that closed paths fill. A path inside another is a hole in it.
func (r *reader) filled(paths [][]geom.Vec, at source.Place) (shapes []world.Shape) {
	var all geom.Rect
	nested := false
	for i, path := range paths {
		shapes = append(shapes, scene.Polygon(path))
		box := shapes[i].Bounds()
		if i == 0 {
			all = box
		}
		all, nested = all.Union(box), nested || i > 0 && (all.Union(box) == all || all.Union(box) == box)
	}
	if !nested || min(all.Size().X, all.Size().Y) <= 0 {
		return shapes
	}
	frame := classify.FromBox(all)
	shapes = r.cut(r.outlineOf(within(frame, paths, 0), at), 0, 0, at)
	for i, shape := range shapes {
		shapes[i] = shape.Map(frame.At)
	}
	return shapes
}

// within returns paths as measured in the cells of a grid. Corners that are near a line of it are put on that line.
func within(grid classify.Transform, paths [][]geom.Vec, near float64) (measured [][]geom.Vec) {
	var zero geom.Vec
	area := cross(zero, grid.X, grid.Y)
	for _, path := range paths {
		path = slices.Clone(path)
		for i, p := range path {
			p = p.Sub(grid.Origin)
			path[i] = geom.V(snapped(cross(zero, p, grid.Y)/area, near), snapped(cross(zero, grid.X, p)/area, near))
		}
		measured = append(measured, path)
	}
	return measured
}

// snapped returns the whole number that is near, if there is one.
func snapped(v, near float64) float64 {
	if whole := math.Round(v); math.Abs(v-whole) <= near {
		return whole + 0 // and not -0
	}
	return v
}
