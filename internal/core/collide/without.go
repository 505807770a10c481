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

// Territory returns all that a free shape can ever cover.
func (c *Collider) Territory() fix.Box {
	if c.Motion == nil {
		return c.Box
	}
	return c.Motion.reach(c.Box)
}
