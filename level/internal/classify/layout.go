package classify

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// This file puts everything that has a meaning into the level.

// chooseCell takes the level's grid from the layer that has the most solid cells.
func (b *builder) chooseCell() {
	most := -1
	for _, l := range b.layers {
		solid, some := 0, false
		for _, it := range l.byCode {
			if it.has(level.Solid) {
				solid, some = solid+it.count, true
			}
		}
		if some && solid > most {
			cells := over(l.Offset, l.Cell)
			most, b.Cell = solid, l.Cell
			b.shift = l.Offset.Sub(times(geom.V(math.Round(cells.X), math.Round(cells.Y)), l.Cell))
		}
	}
}

// extent returns the area of the level: as the file gives it, or else that of its cells and objects.
func (b *builder) extent() geom.Rect {
	if b.Size != (geom.Vec{}) {
		all := geom.Rect{Max: b.Size}.Add(b.shift)
		for _, l := range b.layers { // an offset must not push the floor out of the level
			if l.Offset != b.shift && l.Runs != nil && l.count > 0 && l.matters() && isWhole(snapped(over(l.Offset.Sub(b.shift), b.Cell))) {
				all = all.Union(l.extent)
			}
		}
		return all
	}
	var boxes []geom.Rect
	for _, l := range b.layers {
		if l.Kind == Tiles && l.count > 0 && !l.Parallax {
			boxes = append(boxes, l.extent)
		}
		for _, it := range l.items {
			if it.object != nil && it.means != nil {
				boxes = append(boxes, b.transformOf(it).Apply(it.object.Shape).Bounds())
			}
		}
	}
	if len(boxes) == 0 {
		return geom.Rect{Max: b.Cell}
	}
	all := boxes[0]
	for _, box := range boxes {
		all = all.Union(box)
	}
	return all
}

func (b *builder) layOut() (err error) {
	area := b.extent()
	from, to := snapped(over(area.Min.Sub(b.shift), b.Cell)), snapped(over(area.Max.Sub(b.shift), b.Cell))
	from = geom.V(math.Floor(from.X), math.Floor(from.Y))
	count := func(cells float64) int { return int(min(max(math.Ceil(cells), 1), math.MaxInt32)) }
	cols, rows := count(to.X-from.X), count(to.Y-from.Y)
	if b.level, err = level.New(cols, rows, b.Cell); err != nil {
		return &textfile.Error{File: b.Name, Err: err}
	}
	b.budget.levelCells += cols * rows
	if b.budget.levelCells > maxLevelCells {
		return textfile.Errorf(b.Name, 0, "the levels together have more than %d cells, which is the limit; pick one, as in FILE#NAME", maxLevelCells)
	}
	b.level.Name, b.level.Origin, b.level.Player = b.Name, times(from, b.Cell).Add(b.shift), b.player
	b.level.Things = slices.Grow(b.level.Things, b.countThings())
	for _, l := range b.layers {
		if !l.matters() {
			continue
		}
		if l.Kind != Objects {
			if err := b.layCells(l); err != nil {
				return l.fault(err)
			}
			continue
		}
		for _, it := range l.items {
			if err := b.layObject(it); err != nil {
				return it.object.At.Errorf("%w", err)
			}
		}
	}
	return nil
}

// countThings returns about how many things the objects make. A list that grows to the limit leaves five times its size behind.
func (b *builder) countThings() (count int) {
	for _, it := range b.items {
		if it.object != nil && it.is != level.Start && it.is != level.Empty && it.is != level.Omit {
			count += len(it.means)
		}
	}
	return min(count, level.MaxThings)
}

func (l *layer) matters() bool {
	return slices.ContainsFunc(l.items, func(it *item) bool { return it.count > 0 && it.means != nil && it.is != level.Empty })
}

// snapped takes the error of a division off a count of cells.
func snapped(v geom.Vec) geom.Vec {
	const grain = 1 << 20
	return geom.V(math.Round(v.X*grain)/grain, math.Round(v.Y*grain)/grain)
}

// transformOf returns the frame of an object. A point gets a cell: on it, for what stands, or else around it.
func (b *builder) transformOf(it *item) Transform {
	if !it.object.Point {
		return it.object.Transform
	}
	corner := it.object.Anchor.Sub(b.Cell.Scale(0.5))
	if meaning.Of(it.is).Stands {
		corner.Y = it.object.Anchor.Y - b.Cell.Y
	}
	return FromBox(geom.Rect{Min: corner, Max: corner.Add(b.Cell)})
}

func (b *builder) layObject(it *item) error {
	if it.means == nil {
		return nil
	}
	frame := b.transformOf(it)
	pieces, err := b.piecesOf(it)
	for i := 0; i < len(pieces) && err == nil; i++ {
		t, in := pieces[i], frame
		if t.Shape == (world.Shape{}) {
			t.Shape = it.object.Shape
		} else if it.object.Shape != (world.Shape{}) {
			in = FromBox(frame.Apply(it.object.Shape).Bounds())
		}
		if meaning.Of(t.Is).Bare != "name" {
			t.Name = cmp.Or(t.Name, it.marks.name())
		}
		t.Shape = b.playable(it, in.Apply(t.Shape))
		err = b.addThing(it, t)
	}
	return err
}

// piecesOf returns an item's meanings, once for each collision shape of its tile where those matter.
func (b *builder) piecesOf(it *item) (pieces []level.Thing, err error) {
	shaped := []level.Meaning{level.Solid, level.OneWay, level.FirmOneWay, level.Underside, level.Hazard, level.Door, level.Spring, level.Water}
	if it.tile == nil && len(it.means) == 1 && !it.has(level.Empty) && !it.has(level.Omit) {
		return it.means, nil
	}
	for _, t := range it.means {
		if t.Is == level.Empty || t.Is == level.Omit {
			continue
		}
		if it.tile == nil || len(it.tile.Colliders) == 0 || t.Shape != (world.Shape{}) || !slices.Contains(shaped, t.Is) {
			pieces = append(pieces, t)
			continue
		}
		for i := range it.tile.Colliders {
			piece, outline := t, &it.tile.Colliders[i]
			if own, _ := byMarks(&outline.Marks); t.Is == level.Solid && slices.Contains(shaped, own.is) && own.is != level.Door {
				piece.Is = own.is
			}
			piece.Shape = outline.Shape
			pieces = append(pieces, piece)
			if err := b.spend(corners(piece.Shape)); err != nil {
				return nil, err
			}
		}
	}
	return pieces, nil
}

func corners(s world.Shape) int {
	points, _ := s.Points()
	return len(points)
}

func (b *builder) spend(corners int) error {
	b.budget.corners += corners
	if b.budget.corners > level.MaxCorners {
		return fmt.Errorf("the shapes and paths have more than %d corners, which is the limit", level.MaxCorners)
	}
	return nil
}

// playable returns a shape that a world takes: the outline of a polygon that crosses itself, or none for one with no extent.
func (b *builder) playable(it *item, s world.Shape) world.Shape {
	const quickToCheck, mostCorners = 128, 2048
	points, filled := s.Points()
	if size := s.Bounds().Size(); size.X+size.Y < 1e-6 {
		return world.Shape{}
	}
	if !filled || s == world.Box(s.Bounds()) || len(points) > quickToCheck && len(points) <= mostCorners {
		return s
	}
	trial, err := world.New(world.Config{})
	if err == nil {
		_, err = trial.Add(world.Collider{Kind: world.Solid, Shape: s})
	}
	if err != nil {
		b.warn("%v has a polygon that is flat, crosses itself or has over %d corners, so only its outline is used", it, mostCorners)
		return world.Line(append(points, points[0])...)
	}
	return s
}

// addThing adds a thing whose shape is in pixels, and whose path is in cells.
func (b *builder) addThing(it *item, t level.Thing) error {
	if t.Shape == (world.Shape{}) {
		return nil
	}
	box := t.Bounds()
	if far := float64(world.MaxCoord); !(max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y) < far) {
		return fmt.Errorf("%v reaches beyond ±%d pixels, which is the limit", it, world.MaxCoord)
	}
	if t.Is == level.Start && b.level.Start != nil {
		b.warn("the level has several starts; the first is used, at %g,%g", b.level.Start.X, b.level.Start.Y)
		return nil
	}
	if t.Is == level.Start {
		return b.level.Place(box, t)
	}
	if it.hurts && t.Is == level.Hazard {
		grown := geom.Rect{Min: box.Min.Sub(b.Cell.Scale(level.HazardReach)), Max: box.Max.Add(b.Cell.Scale(level.HazardReach))}
		if size := box.Size(); size.X > 0 && size.Y > 0 {
			t.Shape = t.Shape.Map(func(p geom.Vec) geom.Vec { return FromBox(grown).At(over(p.Sub(box.Min), size)) })
		} else {
			t.Shape = world.Box(grown)
		}
	}
	if err := b.spend(corners(t.Shape) + len(t.Path.Stops)); err != nil {
		return err
	}
	return b.level.Place(unit, t)
}
