package classify

import (
	"image"
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
)

// chunkCells is the side of the squares by which Tiled stores an infinite map, and draws its outline.
const chunkCells = 16

// growInfinite returns the rooms, with those of infinite maps grown to meet their neighbours. By itself such a map is only
// as large as what is in it, so a pit or the air at its edge would be a wall. Neighbours are rooms whose outlines touch in the editor.
func (b *builder) growInfinite(rooms []level.Room) []level.Room {
	boxes, outlines := make([]image.Rectangle, len(rooms)), make([]image.Rectangle, len(rooms))
	for i, r := range rooms {
		boxes[i] = image.Rect(r.Col, r.Row, r.Col+r.Cols, r.Row+r.Rows)
		outlines[i] = b.rooms[i].outline(boxes[i])
	}
	areNeighbours := func(i, j int) bool { return outlines[i].Inset(-1).Overlaps(outlines[j]) }
	wanted := slices.Clone(boxes)
	for i, room := range b.rooms {
		for j := 0; j < len(boxes) && room.Size == (geom.Vec{}); j++ {
			if j != i && areNeighbours(i, j) {
				all := wanted[i].Union(boxes[j])
				wanted[i] = all.Intersect(outlines[i])
				// There must be air to jump through, whatever is drawn there.
				wanted[i].Min.Y = max(min(all.Min.Y, min(boxes[i].Min.Y, boxes[j].Min.Y)-chunkCells), 0)
			}
		}
	}
	grow := func(i int, wanted image.Rectangle) {
		for j := 0; j < len(boxes) && wanted != boxes[i]; j++ {
			other := boxes[j]
			if !areNeighbours(i, j) {
				other = other.Inset(-1)
			}
			wanted = stopAt(boxes[i], wanted, other)
		}
		boxes[i] = wanted
	}
	// Up and down first, so that rooms side by side then stop each other.
	for i := range boxes {
		grow(i, image.Rect(boxes[i].Min.X, wanted[i].Min.Y, boxes[i].Max.X, wanted[i].Max.Y))
	}
	grown := slices.Clone(rooms)
	for i := range boxes {
		grow(i, image.Rect(wanted[i].Min.X, boxes[i].Min.Y, wanted[i].Max.X, boxes[i].Max.Y))
		grown[i].Col, grown[i].Row, grown[i].Cols, grown[i].Rows = boxes[i].Min.X, boxes[i].Min.Y, boxes[i].Dx(), boxes[i].Dy()
	}
	return grown
}

// outline returns the cells that the editor shows of a room whose contents have a box.
func (b *builder) outline(box image.Rectangle) image.Rectangle {
	if b.Size != (geom.Vec{}) {
		return box
	}
	within := func(cells int) int { return (cells%chunkCells + chunkCells) % chunkCells }
	first := over(b.level.Origin.Sub(b.shift), b.Cell)
	box.Min = box.Min.Sub(image.Pt(within(int(math.Round(first.X))), within(int(math.Round(first.Y)))))
	box.Max = box.Max.Add(image.Pt(within(-box.Dx()), within(-box.Dy())))
	return box
}

// stopAt returns as much as a box can grow, along one axis to what is wanted, before it meets another.
func stopAt(own, wanted, other image.Rectangle) image.Rectangle {
	switch {
	case other.Overlaps(own) || !other.Overlaps(wanted):
	case other.Max.X <= own.Min.X:
		wanted.Min.X = other.Max.X
	case other.Min.X >= own.Max.X:
		wanted.Max.X = other.Min.X
	case other.Max.Y <= own.Min.Y:
		wanted.Min.Y = other.Max.Y
	default:
		wanted.Max.Y = other.Min.Y
	}
	return wanted
}
