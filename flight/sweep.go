package flight

import "math"

// slop is the depth in metres to which overlapping counts as touching. It is far above
// any rounding error, so that a body neither sticks in a face nor trips on a seam.
const slop = 1e-6

// Hit is where a sweep stopped.
type Hit struct {
	Position Vec     // of the cube's middle
	Normal   Vec     // of the face that it met
	Share    float64 // of the way that it got
}

// inside reports whether the sweep began within a solid.
func (h *Hit) inside() bool { return h.Normal == Vec{} }

// Sweep reports the first solid that a cube meets as its middle moves from a
// point by an offset. radius is half its side, and 0 for a ray. Sliding along a
// face is not a hit. A cube that starts inside a solid is stopped at once, with
// a zero Normal. Cost grows with the boxes on the area of ground that the move
// spans, and with the triangles along it.
func (w *World) Sweep(from, by Vec, radius float64) (hit Hit, ok bool) {
	if !from.within(math.MaxFloat32) || !by.within(math.MaxFloat32) || !(radius >= 0 && radius <= worldSize) {
		return hit, false
	}
	return w.sweep(from, by, radius)
}

func (w *World) sweep(from, by Vec, radius float64) (hit Hit, ok bool) {
	if w.solids != nil {
		return w.askSolids(from, by, radius)
	}
	hit, ok = w.sweepBoxes(from, by, radius)
	if len(w.tree.nodes) == 0 || ok && hit.inside() {
		return hit, ok
	}
	if w.overFields(from) > from.Y+thinnest {
		return Hit{Position: from}, true
	}
	if other, met := w.tree.sweep(from, by, radius); met && (!ok || other.Share < hit.Share || other.inside()) {
		return other, true
	}
	return hit, ok
}

// askSolids asks the game, and keeps what is no number out of the state.
func (w *World) askSolids(from, by Vec, radius float64) (hit Hit, ok bool) {
	hit, ok = w.solids.Sweep(from, by, radius)
	length := hit.Normal.Len()
	switch {
	case !ok:
		return Hit{}, false
	case !hit.Position.within(worldSize) || !V(length, hit.Share, 0).within(worldSize):
		return Hit{Position: from}, true
	case length < epsilon:
		return Hit{Position: hit.Position}, true
	}
	return Hit{hit.Position, hit.Normal.Scale(1 / length), clamp(hit.Share, 0, 1)}, true
}

// overFields returns the height of a point, or of the land if that is higher.
func (w *World) overFields(at Vec) float64 {
	for i := range w.fields {
		if land, ok := w.fields[i].Height(at); ok && land > at.Y {
			at.Y = land
		}
	}
	return at.Y
}

// sweepBoxes sweeps against the boxes and the ground.
func (w *World) sweepBoxes(from, by Vec, radius float64) (hit Hit, ok bool) {
	first := face{share: 2}
	to := from.Add(by)
	lowest, floor := min(from.Y, to.Y)-radius, w.ground+radius
	if from.Y < floor-slop {
		return Hit{Position: from}, true
	}
	if by.Y < 0 && to.Y <= floor {
		first = face{clamp((floor-from.Y)/by.Y, 0, 1), floor, 1}
	}

	left, near, right, far := w.cover(from, to, radius)
	for row := near; row <= far; row++ {
		for _, cell := range w.cells[row*w.side+left : row*w.side+right+1] {
			for i := range cell {
				if cell[i].Max.Y <= lowest {
					continue
				}
				if f, met := cell[i].entry(from, by, radius); met && f.before(first) {
					first = f
				}
			}
		}
	}

	switch {
	case first.share > 1:
		return hit, false
	case first.share < 0:
		return Hit{Position: from}, true
	}
	pos, normal := from.addScaled(by, first.share).axes(), [3]float64{}
	pos[first.axis], normal[first.axis] = first.at, -math.Copysign(1, by.axes()[first.axis])
	return Hit{Position: V(pos[0], pos[1], pos[2]), Normal: V(normal[0], normal[1], normal[2]), Share: first.share}, true
}

// face is where a moving point enters a box.
type face struct {
	share float64 // of the move; negative if it began inside
	at    float64 // the coordinate on axis
	axis  int
}

// before breaks a tie in favour of a floor or a ceiling.
func (f face) before(g face) bool { return f.share < g.share || f.share == g.share && f.axis == 1 }

// entry clips a move against b, grown by radius.
func (b *Box) entry(from, by Vec, radius float64) (f face, ok bool) {
	starts, moves, mins, maxes := from.axes(), by.axes(), b.Min.axes(), b.Max.axes()
	f.share = -1
	exit := math.Inf(1)
	for axis, move := range moves {
		near, far := mins[axis]-radius, maxes[axis]+radius
		gap, through := near-starts[axis], far-starts[axis]
		if move < 0 {
			near, gap, through, move = far, -through, -gap, -move
		}
		if through <= slop && gap < slop || gap > move || move == 0 && gap >= -slop {
			return f, false
		}
		if move == 0 {
			continue
		}
		exit = min(exit, through/move)
		if share := max(gap, 0) / move; gap >= -slop && (share > f.share || share == f.share && axis == 1) {
			f = face{share, near, axis}
		}
	}
	return f, f.share <= exit
}

// above returns the first free place straight up from one that is inside a solid.
func (w *World) above(at Vec, radius float64) Vec {
	if w.solids != nil {
		return at
	}
	at.Y = max(w.overFields(at), w.ground+radius)
	left, near, right, far := w.cover(at, at, radius)
	for lifted := true; lifted; { // each box and each triangle lifts it at most once
		rise := w.tree.overlap(at, radius)
		at.Y, lifted = at.Y+rise, rise > 0
		for row := near; row <= far; row++ {
			for _, cell := range w.cells[row*w.side+left : row*w.side+right+1] {
				for i := range cell {
					if _, inside := cell[i].entry(at, Vec{}, radius); inside {
						at.Y, lifted = cell[i].Max.Y+radius, true
					}
				}
			}
		}
	}
	return at
}
