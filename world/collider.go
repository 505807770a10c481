package world

import (
	"errors"
	"fmt"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Kind says what a tile or a collider does to a body.
type Kind uint8

// The kinds.
const (
	Empty      Kind = iota // nothing
	Solid                  // blocks from every side
	OneWay                 // blocks from above only; a character can drop through it
	FirmOneWay             // blocks from above only, and cannot be dropped through
	Underside              // blocks from below only, like a hidden block
	Ladder                 // can be climbed; its top is a one-way platform
	Water                  // can be swum in
	Sensor                 // blocks nothing; it is reported when touched, and its tag makes it a zone
)

// Tile is the content of a cell. The zero Tile is empty.
type Tile struct {
	Kind  Kind
	Shape Shape  // in shares of the cell, from 0 to 1; the zero Shape fills it
	Layer int    // 0 to 31; bodies and queries can ignore layers
	Gate  int    // 1 to 64: it is gone while that gate is open; 0 for none
	Tag   string // the sort of surface or zone, such as "ice"
	ID    int    // the game's own; hits carry it
}

// Collider is a free shape. Layer, Gate, Tag and ID are as in [Tile].
type Collider struct {
	Kind  Kind
	Shape Shape // in the world's units
	Layer int
	Gate  int
	Tag   string
	ID    int
	Path  Path  // makes it move
	Blink Blink // makes it come and go
	While int   // 1 to 64: it is there only while that gate is open; 0 for none
}

// build checks the tile's fields and gives them a shape, scaled by size.
func (t Tile) build(size geom.Vec) (*collide.Collider, error) {
	switch {
	case t.Kind == Empty || t.Kind >= Kind(collide.KindCount):
		return nil, fmt.Errorf("kind %d is not one that can be placed", t.Kind)
	case t.Layer < 0 || t.Layer > 31:
		return nil, fmt.Errorf("layer %d is out of range; use 0 to 31", t.Layer)
	case t.Gate < 0 || t.Gate > MaxGates:
		return nil, fmt.Errorf("gate %d is out of range; use 1 to %d, or 0 for none", t.Gate, MaxGates)
	}
	pieces, err := t.Shape.pieces(t.Kind, size)
	if err != nil {
		return nil, err
	}
	c := &collide.Collider{Kind: collide.Kind(t.Kind), Layer: 1 << t.Layer, Gate: gateBit(t.Gate), Tag: t.Tag, ID: t.ID}
	c.SetPieces(pieces)
	return c, nil
}

func (t Tile) compile(cell fix.Vec) (*collide.Collider, error) {
	if t.Shape == (Shape{}) {
		t.Shape = Box(geom.R(0, 0, 1, 1))
	}
	c, err := t.build(cell.Float())
	if err != nil {
		return nil, err
	}
	if whole := (fix.Box{Max: cell}); c.Box.Union(whole) != whole {
		return nil, errors.New("the shape leaves its cell; give it in shares of the cell, from 0 to 1")
	}
	return c, nil
}

func (c Collider) compile(rate float64) (*collide.Collider, error) {
	if c.Shape == (Shape{}) {
		return nil, errors.New("a collider needs a shape")
	}
	if c.While < 0 || c.While > MaxGates {
		return nil, fmt.Errorf("gate %d is out of range; use 1 to %d, or 0 for none", c.While, MaxGates)
	}
	inner, err := Tile{c.Kind, c.Shape, c.Layer, c.Gate, c.Tag, c.ID}.build(geom.V(1, 1))
	if err != nil {
		return nil, err
	}
	if inner.Motion, err = c.Path.compile(rate); err != nil {
		return nil, err
	}
	inner.While = gateBit(c.While)
	inner.Blink, err = c.Blink.compile(rate)
	return inner, err
}
