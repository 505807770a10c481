package unity

import (
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// This file gives each cell of a tilemap its piece of the outline that a composite collider has saved.

// savedPieces returns shapes by column and row, or nil if there is no outline that fits the cells.
func (r *reader) savedPieces(g *gameObject, collider *object, grid classify.Transform, cells []cell) map[[2]int32][]world.Shape {
	whole := r.compositeOf(g, collider)
	if whole == nil {
		return nil
	}
	composite := whole.component("CompositeCollider2D")
	paths := r.paths(composite.get("m_CompositePaths").get("m_Paths"))
	if len(paths) == 0 {
		return nil
	}
	place, _ := unscaled(scene.Compose(whole.place, scene.Moved(r.vector(composite.get("m_Offset"), geom.Vec{}))))
	if cross(geom.Vec{}, place.X, place.Y) > 0 { // a mirror is a scale, which the outline has in it
		place.X = place.X.Scale(-1)
	}
	for _, path := range paths {
		for i := range path {
			path[i] = place.At(path[i])
		}
	}
	o := r.outlineOf(within(grid, paths, onGrid), composite.doc.at)
	pieces, bare := map[[2]int32][]world.Shape{}, 0
	var colliding [][2]int32
	for _, c := range cells {
		if at := [2]int32{c.col, c.row}; c.collider != noCollider {
			pieces[at], colliding = r.cut(o, int(c.col), int(c.row), composite.doc.at), append(colliding, at)
			if pieces[at] == nil {
				bare++
			}
		}
	}
	if bare > len(colliding)/10 || whole.members == 1 && !r.addOverhangs(o, pieces, colliding, composite.doc.at) {
		r.Warn("the saved outline does not fit the cells, so each tile has its own shape", g.node.Path)
		return nil
	}
	r.Note("tiles have the outline that their composite collider saved, put on the grid where it is within 1/32 of a cell", g.node.Path)
	return pieces
}

// addOverhangs gives what an outline fills beside the colliding cells to the nearest of them.
// It reports whether all of that is near enough to be a large sprite's.
func (r *reader) addOverhangs(o outline, pieces map[[2]int32][]world.Shape, colliding [][2]int32, place source.Place) bool {
	const reach = 4
	type visit struct{ at, from [2]int32 }
	var queue []visit
	for _, at := range colliding {
		queue = append(queue, visit{at, at})
	}
	seen := map[[2]int32]bool{}
	for ; len(queue) > 0 && r.Err == nil; queue = queue[1:] {
		v := queue[0]
		for _, step := range [][2]int32{{0, -1}, {-1, 0}, {1, 0}, {0, 1}} {
			at := [2]int32{v.at[0] + step[0], v.at[1] + step[1]}
			if _, painted := pieces[at]; painted || seen[at] {
				continue
			}
			seen[at] = true
			shapes, offset := r.cut(o, int(at[0]), int(at[1]), place), geom.V(float64(at[0]-v.from[0]), float64(at[1]-v.from[1]))
			if shapes == nil {
				continue
			}
			if offset.Len() > reach {
				return false
			}
			for _, shape := range shapes {
				pieces[v.from] = append(pieces[v.from], shape.Map(offset.Add))
			}
			queue = append(queue, visit{at, v.from})
		}
	}
	return true
}
