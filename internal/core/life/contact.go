package life

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// Contact is a side of the body that rests against something, or was stopped by it.
type Contact struct {
	Side     fix.Vec // from the middle of the body: -1, 0 or 1 on each axis
	Collider *collide.Collider
	At       fix.Vec // where its frame is
}

// Middle returns the middle of what was met or, for a level's side, a point in the cell beyond it.
func (c *Contact) Middle(b *move.State, cellWidth float64) geom.Vec {
	if c.Collider.Origin == collide.FromSide {
		box := b.Box().Float()
		return box.Center().Add(geom.V(float64(c.Side.X)*(box.Size().X+cellWidth)/2, 0))
	}
	return c.Collider.Box.Add(c.At).Float().Center()
}

// AppendContacts appends what a body stands on, holds, and has run into. bumped says that it hit a ceiling.
func AppendContacts(contacts []Contact, scene *collide.Scene, b *move.State, bumped bool) []Contact {
	add := func(axis fix.Axis, way fix.Num) (found bool) {
		scene.Touching(b.Box(), axis, way, func(c *collide.Collider, at fix.Vec) {
			if contact := (Contact{axis.Vec(way), c, at}); !slices.Contains(contacts, contact) {
				contacts, found = append(contacts, contact), true
			}
		})
		return found
	}
	if b.Grounded {
		add(fix.Y, 1)
	}
	if bumped {
		add(fix.Y, -1)
	}
	if Grips(b) {
		add(fix.X, fix.Num(b.Side))
	} else if b.Pushing && !add(fix.X, fix.Num(b.Facing())) {
		add(fix.X, -fix.Num(b.Facing()))
	}
	return contacts
}

// Grips reports whether a body holds a wall, or slides on one.
func Grips(b *move.State) bool {
	return b.Mode == move.Climbing || b.Mode == move.Hanging || b.Mode == move.PullingUp || b.Mode == move.WallSliding
}
