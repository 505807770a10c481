package bound

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// This file finds where a hazard that moves is sure to stop the body.

// approaches holds what is supposed of each patrol that fills a corridor: the body only comes at it from one side.
// A flood that gets to the other side has shown that to be wrong, and is begun again.
type approaches struct {
	refuted   map[*collide.Collider]int // 1 if it does come from the far side, 2 if from both
	wrong     bool
	distrusts bool // nothing is supposed
}

func (a *approaches) refute(c *collide.Collider) {
	if !a.wrong {
		a.refuted[c]++
	}
	a.wrong = true
}

// addPatrol blocks what a moving hazard always covers, and the end of its path if nothing gets past it.
func (t *terrain) addPatrol(p part) {
	c := p.Of
	if !t.role(c).Deadly || t.Things.Forgives || t.Things.ThingOf(c).Stomp > 0 || p.Edges != nil || t.presence(c) != always || c.Gate|c.While != 0 {
		return
	}
	body := overlapping(p.box, t.half, t.short)
	common, path := body.add(c.Motion.Stops[0].Offset), span{infinity, -infinity}
	for _, stop := range c.Motion.Stops {
		common, path = common.clip(body.add(stop.Offset)), path.hull(body.x.add(stop.Offset.X))
	}
	// It is tested along a straight line through a whole tick, which can cut a corner by that tick's move.
	t.blocks = append(t.blocks, common.grow(-t.maxMove.X, -t.maxMove.Y))
	if !common.empty() {
		t.found.Covered = append(t.found.Covered, common.box())
	}
	if t.blocky {
		t.blocks = append(t.blocks, common.grow(-max(t.corner, t.dashCorner())*t.slices(), -t.maxMove.Y),
			common.grow(-t.maxMove.X, -(max(t.airStep, t.step, t.dashCorner())+t.snap)*t.slices()))
	}

	corridor := patch{path.grow(t.maxMove.X).clip(t.bounds.x), common.y}
	if t.distrusts || len(c.Pieces) > 1 || t.refuted[c] > 1 || !t.isClosed(corridor) {
		return
	}
	now := body.x.add(c.Offset(&t.Moment, t.Moment.Tick).X)
	feet := t.placed().Pos
	if corridor.meets(point(feet)) && (t.refuted[c] > 0 || now.meets(span{feet.X, feet.X})) || feet != t.Start.Pos {
		return
	}
	end := span{path.hi - (now.hi - now.lo), path.hi}
	beyond := span{end.hi + 1, end.hi + 1}
	if feet.X > now.hi != (t.refuted[c] > 0) {
		end = span{path.lo, path.lo + now.hi - now.lo}
		beyond = span{end.lo - 1, end.lo - 1}
	}
	t.blocks, t.found.Patrols = append(t.blocks, patch{end, common.y}), append(t.found.Patrols, patch{end, common.y}.box())
	t.whole = append(t.whole, site{at: patch{beyond, common.y}, behind: c})
}

// slices returns the most slices that a tick's move is cut into.
func (s *model) slices() fix.Num {
	return min(s.maxMove.Span()/max(min(2*s.half, s.short)/2, 1)+1, 1024)
}

// isClosed reports whether the feet can enter a corridor only by its ends, and nothing in it moves them but their own step.
func (s *model) isClosed(corridor patch) bool {
	if corridor.empty() || s.guide != 0 || len(s.Things.Wraps) > 0 {
		return false
	}
	var roof, floor []span
	parts := s.near(corridor)
	if !s.spend(len(parts) / 2) {
		return false
	}
	for _, p := range parts {
		if to, leads := s.arrivalOf(p.Of); leads && to.meets(corridor) {
			return false
		}
		switch block := overlapping(p.box, s.half, s.short); {
		case !collide.Obstacles.Has(p.Of.Kind) || !s.touching(p.territory()).grow(s.maxMove.X, 1).meets(corridor):
		case p.Edges != nil || !s.isFixed(p.Of):
			return false
		case p.Of.Kind == collide.Solid && isPermanent(p.Of):
			if block.y.meets(span{corridor.y.lo - 1, corridor.y.lo - 1}) {
				roof = append(roof, block.x)
			}
			if block.y.meets(span{corridor.y.hi + 1, corridor.y.hi + 1}) {
				floor = append(floor, block.x)
			}
		}
	}
	return covers(roof, corridor.x) && covers(floor, corridor.x)
}

// covers reports whether some spans together hold all of another. It sorts them.
func covers(spans []span, all span) bool {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.lo, b.lo) })
	for _, s := range spans {
		if s.lo <= all.lo {
			all.lo = max(all.lo, s.hi+1)
		}
	}
	return all.empty()
}
