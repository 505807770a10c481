package collide

import (
	"image"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// This file lets a planner read a whole world, instead of what is near one box.

// EachPiece visits every piece of the world with the corner of its frame: the
// tiles row by row, then the free shapes in the order added, without their motion.
func (w *World) EachPiece(visit func(p *Piece, at fix.Vec)) { w.EachPieceIn(Everywhere(), visit) }

// Everywhere returns a box that holds all of any world.
func Everywhere() fix.Box { return fix.Box{}.Grow(8 * fix.Max) }

// EachPieceIn is EachPiece for the cells that an area overlaps, and the free shapes that can be in it.
func (w *World) EachPieceIn(area fix.Box, visit func(p *Piece, at fix.Vec)) {
	g := &w.Grid
	left, right := g.x.cells(area.Min.X, area.Max.X)
	top, bottom := g.y.cells(area.Min.Y, area.Max.Y)
	for run := range g.table.Runs(image.Rectangle{Min: image.Pt(int(left), int(top)), Max: image.Pt(int(right+1), int(bottom+1))}) {
		for i, sort := range g.cells[run.Slot:][:run.Len] {
			for n := range g.sorts[sort] {
				visit(&g.sorts[sort][n], fix.Vec{X: g.x.edge(int64(run.Col + i)), Y: g.y.edge(int64(run.Row))})
			}
		}
	}
	for _, c := range w.ShapesIn(area) {
		for n := range c.Pieces {
			visit(&c.Pieces[n], fix.Vec{})
		}
	}
}

// ShapesIn returns the free shapes that can be in an area, in the order added. The caller must not change the slice.
func (w *World) ShapesIn(area fix.Box) (shapes []*Collider) {
	if area == Everywhere() {
		return w.shapes
	}
	w.index.each(area, AllKinds, func(pieces []Piece) { shapes = append(shapes, pieces[0].Of) })
	slices.SortFunc(shapes, func(a, b *Collider) int { return a.Serial - b.Serial })
	return slices.Compact(shapes)
}

// Sides returns where the world's walls are. Those of an open world are out of reach.
func (w *World) Sides() (left, right fix.Num) { return w.left, w.right }

// Extent returns the top and bottom of the part of p from left to right, rounded outward.
func (p *Piece) Extent(left, right fix.Num) (top, bottom fix.Num) {
	line := fix.Box{Min: fix.Vec{X: left}, Max: fix.Vec{X: right}}
	top, _ = p.entry(line, fix.Y, 1)
	bottom, _ = p.entry(line, fix.Y, -1)
	return top, -bottom
}

// Digest returns a hash of where the world's pieces are, of their kinds, tags and gates, and of which are driven.
func (w *World) Digest() (hash uint64) {
	w.EachPiece(func(p *Piece, at fix.Vec) {
		b := p.Box.Add(at)
		if p.Of.Motion != nil && p.Of.Motion.Driven {
			hash++
		}
		for _, n := range [...]fix.Num{b.Min.X, b.Min.Y, b.Max.X, b.Max.Y, fix.Num(len(p.Edges)), fix.Num(p.Of.Kind), fix.Num(p.Of.Gate), fix.Num(TagSet(0).With(p.Of.Tag))} {
			hash = (hash ^ hash>>31 + uint64(n)) * 0x9e3779b97f4a7c15
		}
	})
	return hash
}
