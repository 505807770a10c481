package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// This file finds what the body is sure to touch, or never to, by exact places and not by a front's box.

// isSureHazard reports whether p kills whatever overlaps its box, at any time.
func (s *model) isSureHazard(p part) bool {
	return s.role(p.Of).Deadly && isPermanent(p.Of) && p.Edges == nil && !s.Things.Forgives && !s.Things.ThingOf(p.Of).Roams && s.Things.ThingOf(p.Of).Stomp == 0
}

// startsHurt reports whether the body is spawned in a hazard, which it touches before any button counts.
func (s *model) startsHurt() bool {
	body := s.placed().Box()
	return !s.Start.Placed && slices.ContainsFunc(s.parts, func(p part) bool { return s.isSureHazard(p) && p.box.Overlaps(body) })
}

// isPushedPast reports whether the body starts in a solid, and may touch a box as it is pushed out.
func (s *model) isPushedPast(box fix.Box) bool {
	return s.pushedOut != nil && s.touching(box).meets(point(s.Start.Pos).hull(point(*s.pushedOut)))
}

// isWalledOff reports whether solids and hazards keep the body from a sensor's box. A slice of a move is tested along
// a straight line between two free places. That can only touch the box by ending in it, or by cutting one of its corners.
func (s *model) isWalledOff(box fix.Box) bool {
	at, reach := s.touching(box), s.sliceReach()
	if !s.blocky || len(s.Things.Wraps) > 0 || len(s.Things.Pads) > 0 ||
		at.x.hi-at.x.lo <= reach.X || at.y.hi-at.y.lo <= reach.Y {
		return false
	}
	around := at.grow(reach.X, reach.Y)
	parts := s.near(around)
	if !s.spend(len(parts) / 4) {
		return false
	}
	free := s.outside(parts, []patch{{around.x.clip(s.bounds.x), around.y}}, func(p part) bool { return p.Of.Kind == collide.Solid && isPermanent(p.Of) })
	free = s.outside(parts, s.openTo(free, around), s.isSureHazard)
	for _, over := range free {
		for i := 0; over.x.meets(at.x) && i < len(free); i++ {
			// The line cuts the corner if its ends reach further along the sides than they are from them.
			rise, run := over.y.gap(at.y), free[i].x.gap(at.x)
			if free[i].y.meets(at.y) && (reach.X-run).Mul(reach.Y-rise)+1 >= run.Mul(rise) {
				return false
			}
		}
	}
	return true
}

// outside returns the places in some patches at which the body overlaps no part of a certain sort.
func (s *model) outside(parts []part, free []patch, isSort func(part) bool) []patch {
	for _, p := range parts {
		if block := overlapping(p.box, s.half, s.short); isSort(p) && s.spend(len(free)/4) && slices.ContainsFunc(free, block.meets) {
			free = without(free, block)
		}
	}
	return free
}

// openTo returns those of some patches that are joined to the start, or to the edge of an area.
func (s *model) openTo(free []patch, area patch) (open []patch) {
	inner, start := area.grow(-1, -1), point(s.placed().Pos)
	take := func(is func(patch) bool) {
		free = slices.DeleteFunc(free, func(p patch) bool {
			if is(p) {
				open = append(open, p)
				return true
			}
			return false
		})
	}
	take(func(p patch) bool { return p.clip(inner) != p || p.meets(start) })
	for i := 0; i < len(open) && s.spend(len(free)); i++ {
		take(open[i].grow(1, 1).meets)
	}
	return open
}

// without returns what is left of some patches outside another.
func without(patches []patch, hole patch) (rest []patch) {
	for _, p := range patches {
		if !p.meets(hole) {
			rest = append(rest, p)
			continue
		}
		x := p.x.clip(hole.x)
		rest = append(rest, patch{span{p.x.lo, x.lo - 1}, p.y}, patch{span{x.hi + 1, p.x.hi}, p.y},
			patch{x, span{p.y.lo, hole.y.lo - 1}}, patch{x, span{hole.y.hi + 1, p.y.hi}})
	}
	return slices.DeleteFunc(rest, patch.empty)
}
