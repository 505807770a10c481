package collide

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// Without returns w less some of its free shapes, for reading until w is next edited.
// It is w itself if none is left out.
func (w *World) Without(leftOut func(*Collider) bool) *World {
	if !slices.ContainsFunc(w.shapes, leftOut) {
		return w
	}
	part := *w
	part.shapes, part.index = slices.DeleteFunc(slices.Clone(w.shapes), leftOut), index{}
	if len(part.shapes) > 0 {
		part.index = newIndex(part.shapes)
	}
	return &part
}

// With returns w and some more sensors, for reading until w is next edited.
func (w *World) With(sensors ...*Collider) *World {
	more := *w
	more.shapes = slices.Concat(w.shapes, sensors)
	for _, c := range sensors {
		more.serial++
		c.Serial = more.serial
		more.note(c)
	}
	if more.Grid.extras == nil {
		more.Grid.extras = make(plan, len(w.Grid.tiles))
	}
	more.Grid.everywhere |= zoneMark * everyCell
	more.index = newIndex(more.shapes)
	return &more
}

// Repeat adds a copy of each piece that passes a test and can be in an area, that far from it.
func (w *World) Repeat(area fix.Box, by fix.Vec, test func(*Collider) bool) {
	var copies []*Collider
	w.EachPieceIn(area, func(p *Piece, at fix.Vec) {
		if !p.Of.Territory().Add(at).Overlaps(area) || !test(p.Of) {
			return
		}
		c, shift := *p.Of, at.Add(by)
		piece := Piece{Box: p.Box.Add(shift), Edges: slices.Clone(p.Edges)}
		for i := range piece.Edges {
			e := &piece.Edges[i]
			e.From, e.To = e.From.Add(shift), e.To.Add(shift)
		}
		c.Origin = FromShape
		c.SetPieces([]Piece{piece})
		copies = append(copies, &c)
	})
	for _, c := range copies {
		w.Add(c)
	}
}

// Territory returns all that a free shape can ever cover.
func (c *Collider) Territory() fix.Box {
	if c.Motion == nil {
		return c.Box
	}
	return c.Motion.reach(c.Box)
}
