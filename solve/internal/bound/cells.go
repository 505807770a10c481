package bound

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// cells is a level of whole cells as the feet meet it, height by height.
type cells struct {
	origin, cell    fix.Num // the top of the first row, and a row's height
	sides           span
	solids, hazards []patch
	oneWays, goals  []patch

	edges  []fix.Num // the heights from which on another solid or hazard is met, in order
	strips []*strip  // for the heights before each edge, and after the last
	tops   map[fix.Num][]span
	work   *meter
}

// strip holds where the feet are in a solid, and where they are in that or a hazard.
type strip struct{ blocked, closed []span }

func newCells(s *model) *cells {
	c := &cells{sides: s.bounds.x, origin: s.World.Grid.Bounds().Min.Y, cell: s.World.Grid.CellSize().Y, tops: map[fix.Num][]span{}, work: s.meter}
	for _, p := range s.parts {
		switch at, role := s.touching(p.box), s.role(p.Of); {
		case p.Of.Kind == collide.Solid:
			c.solids, c.edges = append(c.solids, at), append(c.edges, at.y.lo, at.y.hi+1)
		case collide.Floors.Has(p.Of.Kind):
			c.oneWays = append(c.oneWays, at)
		case s.isSureHazard(p):
			c.hazards, c.edges = append(c.hazards, at), append(c.edges, at.y.lo, at.y.hi+1)
		case role.Goal:
			c.goals = append(c.goals, at)
		}
	}
	slices.Sort(c.edges)
	c.edges = slices.Compact(c.edges)
	c.strips = make([]*strip, len(c.edges)+1)
	return c
}

// lineAbove returns the nearest line between rows that is at a height or above it.
func (c *cells) lineAbove(y fix.Num) fix.Num { return c.origin + floorDiv(y-c.origin, c.cell)*c.cell }

func (c *cells) stripAt(y fix.Num) *strip {
	i, _ := slices.BinarySearch(c.edges, y+1)
	if c.strips[i] == nil {
		c.work.spend(len(c.solids) + len(c.hazards))
		cut := func(all []span, patches []patch) []span {
			for _, p := range patches {
				if p.y.meets(span{y, y}) {
					all = joined(all, p.x)
				}
			}
			return all
		}
		blocked := cut(nil, c.solids)
		c.strips[i] = &strip{blocked, cut(slices.Clone(blocked), c.hazards)}
	}
	return c.strips[i]
}

func (c *cells) blockedAt(y fix.Num) []span { return c.stripAt(y).blocked }
func (c *cells) closedAt(y fix.Num) []span  { return c.stripAt(y).closed }

// floorsAt returns where feet that come down to a line are stopped.
func (c *cells) floorsAt(y fix.Num) []span {
	floors, known := c.tops[y]
	if !known {
		floors = slices.Clone(c.blockedAt(y + 1))
		for _, p := range c.oneWays {
			if p.y.lo == y+1 {
				floors = joined(floors, p.x)
			}
		}
		c.tops[y] = floors
	}
	return floors
}

// stretchAt returns all of the floor that some standing feet can walk along.
func (c *cells) stretchAt(y fix.Num, x span) span {
	stretch := x
	if floors := c.floorsAt(y); len(from(floors, x.lo)) > 0 {
		stretch = stretch.hull(from(floors, x.lo)[0])
	}
	stretch = stretch.clip(c.sides)
	for _, closed := range c.closedAt(y) {
		if closed.hi < x.lo {
			stretch.lo = max(stretch.lo, closed.hi+1)
		} else if closed.lo > x.hi {
			stretch.hi = min(stretch.hi, closed.lo-1)
		}
	}
	return stretch
}

// from returns those of some spans, apart and in order, that end at x or after it.
func from(spans []span, x fix.Num) []span {
	i, _ := slices.BinarySearchFunc(spans, x, func(s span, x fix.Num) int { return cmp.Compare(s.hi, x) })
	return spans[i:]
}

// joined adds a span to some that are apart and in order.
func joined(spans []span, x span) []span {
	first := len(spans) - len(from(spans, x.lo-1))
	end := first
	for ; end < len(spans) && spans[end].lo <= x.hi+1; end++ {
		x = x.hull(spans[end])
	}
	return slices.Replace(spans, first, end, x)
}

// eachPart cuts a profile at the ends of some spans, within bounds. It visits the parts between them,
// and those in them unless inside is nil. It hands the profile itself on if that is all in one part.
func eachPart(p profile, spans []span, bounds span, between, inside func(span, profile)) {
	all := p.hull()
	visit := func(x span, f func(span, profile)) {
		switch within := x.clip(bounds); {
		case f == nil || within.empty() || !within.meets(all):
		case within.holds(all):
			f(within, p)
		default:
			if part := p.within(within); part != nil {
				f(within, part)
			}
		}
	}
	after, lo := from(spans, all.lo), -infinity
	if len(after) < len(spans) {
		lo = spans[len(spans)-len(after)-1].hi + 1
	}
	for _, s := range after {
		visit(span{lo, s.lo - 1}, between)
		if s.lo > all.hi {
			return
		}
		visit(s, inside)
		lo = s.hi + 1
	}
	visit(span{lo, infinity}, between)
}
