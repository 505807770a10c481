package nav

import (
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// target is what a field leads to: some areas, a platform, a place, or a ring round a place. It names no node, so it outlasts a repair.
type target struct {
	set       bool
	areas     []fix.Box
	final     bool // to touch one ends the trip
	platform  int  // the serial of a platform
	feet      fix.Vec
	near, far fix.Num   // of the ring
	within    cost      // a route ends this far from it
	keys      []fix.Box // to go for where there is no route
	hash      uint64    // of all that
}

func (t *target) equal(u *target) bool { return t.hash == u.hash }

// assign copies u, into t's own memory.
func (t *target) assign(u *target) {
	areas, keys := t.areas[:0], t.keys[:0]
	areas, keys = append(areas, u.areas...), append(keys, u.keys...)
	*t = *u
	t.areas, t.keys = areas, keys
}

func (t *target) areasOf(p pass) []fix.Box { return [...][]fix.Box{t.areas, t.keys, nil}[p] }

// hashOf returns a hash of the areas or of the keys.
func (t *target) hashOf(p pass) uint64 {
	hash := bit(t.final && p == forTarget)
	for _, area := range t.areasOf(p) {
		hash = mixBox(hash, area)
	}
	return hash
}

// identity returns a hash of all but the keys.
func (t *target) identity() uint64 {
	return mix(t.hashOf(forTarget), fix.Num(bit(t.set)), t.feet.X, t.feet.Y, fix.Num(t.platform), t.near, t.far, fix.Num(t.within))
}

func (t *target) rehash() { t.hash = scramble(t.identity()) + t.hashOf(forKeys) }

func mix(hash uint64, numbers ...fix.Num) uint64 {
	for _, n := range numbers {
		hash = scramble(hash + uint64(n) + 1)
	}
	return hash
}

// GoTo sends the field's agents to stand at a point, or on the ground below it.
func (f *Field) GoTo(point geom.Vec) {
	f.setPoint(fix.VecFrom(point))
	f.anchored = true
	f.anchor()
}

// setPoint sets where to stand, and ends what went with the last target.
func (f *Field) setPoint(point fix.Vec) {
	f.sync()
	f.point, f.chased, f.moving, f.anchored, f.stops = point, fix.Box{}, false, false, f.stops[:0]
}

// anchor makes the node below the field's point its target.
func (f *Field) anchor() {
	f.planner.sim.setWorld(actual, f.g.moment)
	f.setTarget(f.targetAt(f.planner.sim.nodeBelow(f.point)))
	f.adrift = false
}

// targetAt returns a node as a target, or the field's point itself if there is none.
func (f *Field) targetAt(id nodeID) target {
	t := target{set: true, feet: f.point}
	if n := &f.g.nodes[id]; n.mover != nil {
		t.feet, t.platform = fix.Vec{}, n.mover.collider.Serial
	} else if id != none {
		t.feet = n.feet
	}
	return t
}

// Touch sends the field's agents to touch any one of some areas, such as a goal or a
// key, by a jump if need be. That takes more work than [Field.GoTo], so it suits what stays put.
// With no areas, the field has no target.
func (f *Field) Touch(areas ...geom.Rect) { f.touch(areas, false) }

// Finish is [Field.Touch] for a goal that ends the trip. An agent needs no safe landing after it, and may well have none.
func (f *Field) Finish(areas ...geom.Rect) { f.touch(areas, true) }

func (f *Field) touch(areas []geom.Rect, final bool) {
	f.setPoint(fix.Vec{})
	f.boxes = appendBoxes(f.boxes[:0], areas)
	f.setTarget(target{set: len(areas) > 0, areas: f.boxes, final: final})
}

// Fetch names the keys and switches that are left, for whatever target the field has. An agent that has no route to that goes to touch
// one: of those after which it can still get nearest to the target, the nearest. Call it again when one is taken, and with none to stop.
// An area with no height is the underside of a block, which an agent strikes with its head.
func (f *Field) Fetch(keys ...geom.Rect) {
	f.sync()
	t := f.wanted
	f.boxes = appendBoxes(f.boxes[:0], keys)
	for i, key := range keys {
		if line := fix.BoxFrom(key); isUnderside(line) {
			f.boxes[i] = line
		}
	}
	t.keys = f.boxes
	f.replaceTarget(&t)
}

func isUnderside(area fix.Box) bool { return area.Min.Y == area.Max.Y && area.Min.X < area.Max.X }

func (f *Field) setTarget(t target) {
	t.keys = f.wanted.keys
	f.replaceTarget(&t)
}

func (f *Field) replaceTarget(t *target) {
	t.rehash()
	if t.equal(&f.wanted) {
		return
	}
	f.wanted.assign(t)
	f.targetHash, f.explored = t.identity(), f.explored[:0]
	f.scout.aim(t)
	if f.extras.drop(func(l *foundLink) bool { return l.touches && l.goal != t.hashOf(l.pass) }) {
		f.outdate(true)
	}
}

// nodeBelow returns the node at a point, or the first that is straight below it.
func (s *simulator) nodeBelow(point fix.Vec) nodeID {
	if s.scene.Overlaps(centreLine(point.Sub(fix.Vec{Y: s.g.cell.Y / 4}), 1), collide.Solids) ||
		!s.g.boxOf(s.g.allCells()).Swept(fix.Vec{Y: -fix.Max}).Grow(1).Overlaps(fix.Box{Min: point, Max: point}) {
		return none
	}
	probe := body{State: move.State{Pos: point, Mode: move.Swimming}} // which takes a node of any footing
	floor := point.Y + s.scene.Cast(centreLine(point.Sub(fix.Vec{Y: s.g.cell.Y / 4}), 1), fix.Y, s.g.bottom-point.Y+s.g.cell.Y).Dist - s.g.cell.Y/4
	for probe.Pos.Y = max(point.Y, s.g.origin.Y); probe.Pos.Y < floor; probe.Pos.Y += s.g.cell.Y {
		if id := s.nearest(&probe, s.g.around(probe.Pos, 0, 0)); id != none {
			return id
		}
	}
	probe.Pos.Y, probe.Grounded = floor, true
	if floor > s.g.bottom {
		return none
	}
	if id := s.nearest(&probe, s.g.around(probe.Pos, 0, 0)); id != none {
		return id
	}
	// On a slope, a body stands higher than the floor under its middle.
	probe.Pos.Y -= s.g.tu.Half.Mul(s.g.maxSlope) / 2
	id := s.nearest(&probe, s.g.around(probe.Pos, 0, 1))
	probe.Pos.Y = floor
	if id == none {
		id = s.nearest(&probe, s.g.around(probe.Pos, 1, 1))
	}
	return id
}

// reachedAt reports whether a body at rest at a node has reached t.
func (t *target) reachedAt(g *graph, n *node) bool {
	switch {
	case len(t.areas) > 0:
		return g.touchesAt(n, t.areas)
	case t.near != 0:
		return n.mover == nil && t.outside(n.feet) == 0
	case n.mover != nil:
		return n.mover.collider.Serial == t.platform
	}
	return t.platform == 0 && n.feet == t.feet
}

// outside returns how far some feet are from the ring.
func (t *target) outside(feet fix.Vec) fix.Num {
	d := fix.From(feet.Sub(t.feet).Float().Len())
	return max(t.near-d, d-t.far, 0)
}

// danger returns the cost of a link inside the ring, for each cell on its way: the nearer to the middle, the more.
func (t *target) danger(g *graph, from, to fix.Vec) (total cost) {
	const maxCells = 16
	if t.near == 0 || !(fix.Box{Min: from, Max: from}).Swept(to.Sub(from)).Grow(t.near).Overlaps(fix.Box{Min: t.feet, Max: t.feet}) {
		return 0
	}
	d := to.Sub(from)
	for i, cells := fix.Num(0), min(max(d.Span()/g.cell.X, 1), maxCells); i < cells; i++ {
		feet := to.Sub(fix.Vec{X: d.X / cells * i, Y: d.Y / cells * i})
		total += timeFor(max(t.near-fix.From(feet.Sub(t.feet).Float().Len()), 0), g.topSpeed)
	}
	return total
}

const maxDistance = 1 << 28

// distance returns how far the middle of a body is from t, in sixteenths of a cell's width.
func (t *target) distance(g *graph, feet fix.Vec) uint64 {
	if t.near != 0 {
		return min(g.perWidth.into(16*t.outside(feet)), maxDistance-1)
	}
	middle := fix.Vec{Y: g.tu.Height / 2}
	from := func(area fix.Box) float64 {
		p := feet.Sub(middle)
		d := fix.Vec{X: max(area.Min.X-p.X, p.X-area.Max.X, 0), Y: max(area.Min.Y-p.Y, p.Y-area.Max.Y, 0)}
		return d.Float().Len()
	}
	area := fix.Box{Min: t.feet, Max: t.feet}.Sub(middle)
	if len(t.areas) > 0 {
		area = t.areas[0]
	} else if c := collide.Of(g.world).Shape(t.platform); c != nil {
		area = g.extentOf(c)
	}
	least := from(area)
	for _, area := range t.areas {
		least = min(least, from(area))
	}
	return uint64(min(float64(least*16)/g.cell.X.Float(), maxDistance-1))
}
