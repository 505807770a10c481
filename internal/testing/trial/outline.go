package trial

import (
	"iter"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/world"
)

// This file tells whether a body is inside a solid, in floats. It shares no code with the collision.

// outline is the corners of a solid, and where they are counted from.
type outline struct {
	corners []geom.Vec
	at      geom.Vec
}

// cellCorners has the outline of each solid tile in the legend.
var cellCorners = func() (corners [256][]geom.Vec) {
	for char, t := range legends[1] {
		if t.Shape == (world.Shape{}) {
			t.Shape = world.Box(geom.R(0, 0, 1, 1))
		}
		for _, p := range solidCorners(t.Kind, t.Shape) {
			corners[char] = append(corners[char], p.Scale(Tile))
		}
	}
	return corners
}()

func solidCorners(kind world.Kind, shape world.Shape) (corners []geom.Vec) {
	if kind == world.Solid {
		corners, _ = shape.Points()
	}
	return corners
}

func (tr *Trial) cellOutline(col, row int) outline {
	return outline{cellCorners[tr.cells[row][col]], geom.V(float64(col), float64(row)).Scale(Tile)}
}

func (o outline) collider() world.Collider {
	corners := make([]geom.Vec, len(o.corners))
	for i, corner := range o.corners {
		corners[i] = corner.Add(o.at)
	}
	return world.Collider{Kind: world.Solid, Shape: world.Polygon(corners...)}
}

// solidsNear yields the tiles that r's body covers, and all the free shapes, whose corners are given.
func (r *runner) solidsNear(shapes [][]geom.Vec) iter.Seq[outline] {
	return func(yield func(outline) bool) {
		body := r.Bounds()
		for row := max(int(body.Min.Y/Tile), 0); row <= min(int(body.Max.Y/Tile), rows-1); row++ {
			for col := max(int(body.Min.X/Tile), 0); col <= min(int(body.Max.X/Tile), cols-1); col++ {
				if !yield(r.tr.cellOutline(col, row)) {
					return
				}
			}
		}
		for i, corners := range shapes {
			if offset, _ := r.w.Offset(r.at, world.Handle(i+1)); !yield(outline{corners, offset}) {
				return
			}
		}
	}
}

// cutsInto reports whether a side of the outline enters the box, or the outline holds its middle.
func (o outline) cutsInto(box geom.Rect) bool {
	const floatNoise = 1e-9 // a sixtieth of the simulation's least step
	lo, hi, mid := box.Min.Add(geom.V(floatNoise, floatNoise)), box.Max.Sub(geom.V(floatNoise, floatNoise)), box.Center()
	holdsMiddle := false
	for i := range o.corners {
		a, b := o.corners[i].Add(o.at), o.corners[(i+1)%len(o.corners)].Add(o.at)
		if a.Y < lo.Y && b.Y < lo.Y || a.Y > hi.Y && b.Y > hi.Y {
			continue
		}
		enter, leave := 0.0, 1.0
		for _, s := range [...][4]float64{{a.X, b.X, lo.X, hi.X}, {a.Y, b.Y, lo.Y, hi.Y}} {
			t0, t1 := (s[2]-s[0])/(s[1]-s[0]), (s[3]-s[0])/(s[1]-s[0])
			enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
		}
		if enter < leave {
			return true
		}
		if (a.Y > mid.Y) != (b.Y > mid.Y) && mid.X < a.X+(mid.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			holdsMiddle = !holdsMiddle
		}
	}
	return holdsMiddle
}
