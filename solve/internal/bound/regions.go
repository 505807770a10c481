package bound

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// region is a box of free places for the feet, as tall as it can be.
type region struct {
	patch
	portals  []portal
	triggers []trigger
	floors   []*site

	entered  [][]*front // for each flight, the fronts that no other one dominates
	skylines []skyline  // for each count of charges
}

// portal is a stretch of a region's edge through which the feet pass into another region.
type portal struct {
	patch
	to    *region
	shift fix.Vec // how far that moves them, at an edge that wraps
}

// trigger is the part of a site that can be touched from one region.
type trigger struct {
	patch
	site *site
	only *region // the one region that the site leads to; nil for all that it meets
}

// slab is an upright strip of the level in which nothing changes from left to right.
type slab struct {
	left    fix.Num
	free    []span // from the top down
	regions []*region
}

// layout is a terrain's free places, cut into regions.
type layout struct {
	slabs   []slab // from the left; the last only marks the right end
	regions []*region
}

func newLayout(t *terrain) *layout {
	l := &layout{}
	l.cutSlabs(t)
	if !t.spend(0) {
		return l
	}
	l.joinRegions()
	for _, wrap := range t.wraps() {
		l.each(wrap.patch, t.meter, func(from *region) {
			landing := wrap.clip(from.patch).add(wrap.shift)
			l.each(landing, t.meter, func(to *region) {
				from.portals = append(from.portals, portal{landing.clip(to.patch).add(fix.Vec{}.Sub(wrap.shift)), to, wrap.shift})
			})
		})
	}
	for _, s := range t.local {
		l.each(s.at, t.meter, func(r *region) { r.addLocal(s.at.clip(r.patch), s.does) })
	}
	for _, r := range l.regions {
		r.mergeSites()
	}
	for i := range t.whole {
		s := &t.whole[i]
		if s.sensor != nil {
			// The line along which a sensor is tested can cut a corner of the region.
			l.each(s.to, t.meter, func(r *region) { r.triggers = append(r.triggers, trigger{s.at, s, r}) })
			continue
		}
		l.each(s.at, t.meter, func(r *region) { r.triggers = append(r.triggers, trigger{s.at.clip(r.patch), s, nil}) })
	}
	return l
}

// cutSlabs finds the free stretches of each slab, by laying the blocks into them from the top down.
func (l *layout) cutSlabs(t *terrain) {
	// A one-way line is a block with no inside, between its line and the grain below.
	blocks := slices.DeleteFunc(slices.Clone(t.blocks), patch.empty)
	for _, h := range t.oneWays {
		blocks = append(blocks, patch{h.x, span{h.y.lo + 1, h.y.lo}})
	}
	slices.SortStableFunc(blocks, func(a, b patch) int { return cmp.Compare(a.y.lo, b.y.lo) })

	edges := []fix.Num{t.bounds.x.lo, max(t.bounds.x.hi+1, t.bounds.x.lo)}
	for _, b := range blocks {
		if x := b.x.clip(t.bounds.x); !x.empty() {
			edges = append(edges, x.lo, x.hi+1)
		}
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	l.slabs = make([]slab, len(edges))
	next := make([]fix.Num, len(edges)) // the highest place not yet dealt with
	for i, edge := range edges {
		l.slabs[i].left, next[i] = edge, t.bounds.y.lo
	}
	for _, b := range append(blocks, patch{t.bounds.x, span{t.bounds.y.hi + 1, infinity}}) {
		i, _ := slices.BinarySearch(edges, b.x.lo)
		for ; i < len(edges)-1 && edges[i] <= b.x.hi && t.spend(1); i++ {
			if free := (span{next[i], min(b.y.lo-1, t.bounds.y.hi)}); !free.empty() {
				l.slabs[i].free = append(l.slabs[i].free, free)
			}
			next[i] = max(next[i], b.y.hi+1)
		}
	}
}

// joinRegions makes one region of equal stretches in neighbouring slabs, and portals between unequal ones.
func (l *layout) joinRegions() {
	var before []*region
	for i := range len(l.slabs) - 1 {
		s := &l.slabs[i]
		right := l.slabs[i+1].left - 1
		for n, y := range s.free {
			for len(before) > 0 && before[0].y.hi < y.lo {
				before = before[1:]
			}
			var r *region
			if len(before) > 0 && before[0].y == y {
				r = before[0]
				r.x.hi = right
			} else {
				r = &region{patch: patch{span{s.left, right}, y}}
				l.regions = append(l.regions, r)
				r.openToLeft(before)
			}
			s.regions = append(s.regions, r)
			if n > 0 && s.free[n-1].hi+1 == y.lo {
				r.openOneWay(s.regions[n-1], span{s.left, right})
			}
		}
		before, s.free = s.regions, nil
	}
}

func (r *region) openToLeft(others []*region) {
	for _, other := range others {
		y := other.y.clip(r.y)
		if y.empty() {
			break
		}
		other.portals = append(other.portals, portal{patch: patch{span{r.x.lo, r.x.lo}, y}, to: r})
		r.portals = append(r.portals, portal{patch: patch{span{r.x.lo - 1, r.x.lo - 1}, y}, to: other})
	}
}

// openOneWay lets the feet go up through a one-way platform.
func (r *region) openOneWay(above *region, x span) {
	if i := slices.IndexFunc(r.portals, func(p portal) bool { return p.to == above && p.y.lo < r.y.lo }); i >= 0 {
		r.portals[i].x.hi = x.hi
		return
	}
	r.portals = append(r.portals, portal{patch: patch{x, span{above.y.hi, above.y.hi}}, to: above})
}

func (r *region) addLocal(at patch, does effect) {
	r.triggers = append(r.triggers, trigger{at, &site{at: at, to: at, does: does}, r})
}

// mergeSites joins the region's own sites where two make one box, such as the rungs of a ladder.
func (r *region) mergeSites() {
	var merged []trigger
	for _, t := range r.triggers {
		const lookBack = 8
		recent := merged[max(len(merged)-lookBack, 0):]
		i := slices.IndexFunc(recent, func(m trigger) bool {
			return m.site.does == t.site.does && m.grow(1, 0).meets(t.patch) && (m.x == t.x || m.y == t.y)
		})
		if i < 0 {
			merged = append(merged, t)
			continue
		}
		both := patch{recent[i].x.hull(t.x), recent[i].y.hull(t.y)}
		recent[i].patch, recent[i].site.at, recent[i].site.to = both, both, both
	}
	r.triggers = merged
	for _, t := range merged {
		if t.site.does&stands != 0 {
			r.floors = append(r.floors, t.site)
		}
	}
}

// each visits the regions that p meets.
func (l *layout) each(p patch, m *meter, visit func(*region)) {
	first, found := slices.BinarySearchFunc(l.slabs, p.x.lo, func(s slab, x fix.Num) int { return cmp.Compare(s.left, x) })
	if !found {
		first = max(first-1, 0)
	}
	for i := first; i < len(l.slabs) && l.slabs[i].left <= p.x.hi && m.spend(1); i++ {
		s := &l.slabs[i]
		top, _ := slices.BinarySearchFunc(s.regions, p.y.lo, func(r *region, y fix.Num) int { return cmp.Compare(r.y.hi, y) })
		for _, r := range s.regions[top:] {
			if r.y.lo > p.y.hi {
				break
			}
			if i == first || r.x.lo == s.left {
				visit(r)
			}
		}
	}
}
