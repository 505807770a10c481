package nav

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// target is what a field leads to: some areas, a platform, or a place. It names no node, so it outlasts a repair.
type target struct {
	set      bool
	areas    []fix.Box
	platform int // the serial of a platform
	feet     fix.Vec
}

func (t *target) equal(u *target) bool {
	return t.set == u.set && t.platform == u.platform && t.feet == u.feet && slices.Equal(t.areas, u.areas)
}

// assign copies u, into t's own memory.
func (t *target) assign(u *target) {
	*t = target{u.set, append(t.areas[:0], u.areas...), u.platform, u.feet}
}

// GoTo sends the field's agents to stand at a point, or on the ground below it.
func (f *Field) GoTo(point geom.Vec) {
	f.planner.sim.setWorld(collide.Of(f.g.world), f.g.moment)
	f.point, f.chased = fix.VecFrom(point), fix.Box{}
	f.targetNode(f.planner.sim.nodeBelow(f.point))
}

// Chase sends the field's agents after a character. Call it whenever that has moved.
// If it is in the air they head for where it will land, or else for the ground below it.
func (f *Field) Chase(at world.Moment, chased *platformer.State) {
	p := &f.planner
	p.sim.setWorld(collide.Of(f.g.world), collide.Moment(at))
	b, id := body{State: *move.Of(chased), tick: at.Tick}, none
	f.point, f.chased = b.Pos, b.Box()
	if b.Placed && p.sim.land(&b) {
		id = p.sim.nodeNear(&b)
	}
	if id != none {
		f.point = b.Pos
	} else {
		id = p.sim.nodeBelow(f.point)
	}
	if id == none && !chased.Grounded() && f.wanted.set {
		return // over a pit: the last place is the best guess
	}
	f.targetNode(id)
}

// targetNode makes a node the target, or the field's point itself if there is none.
func (f *Field) targetNode(id nodeID) {
	t := target{set: true, feet: f.point}
	if n := &f.g.nodes[id]; n.mover != nil {
		t.feet, t.platform = fix.Vec{}, n.mover.collider.Serial
	} else if id != none {
		t.feet = n.feet
	}
	f.setTarget(&t)
}

// Touch sends the field's agents to touch any one of some areas, such as a goal or a
// key, by a jump if need be. That takes more work than [Field.GoTo], so it suits what stays put.
// With no areas, the field has no target.
func (f *Field) Touch(areas ...geom.Rect) {
	f.boxes = f.boxes[:0]
	for _, area := range areas {
		f.boxes = append(f.boxes, normalized(area))
	}
	f.point, f.chased = fix.Vec{}, fix.Box{}
	f.setTarget(&target{set: len(areas) > 0, areas: f.boxes})
}

func (f *Field) setTarget(t *target) {
	f.wanted.assign(t)
	f.targetHash = bit(t.set)
	mix := func(v fix.Vec) { f.targetHash = scramble(scramble(f.targetHash+uint64(v.X)) + uint64(v.Y)) }
	mix(t.feet.Add(fix.Vec{X: fix.Num(t.platform)}))
	for _, area := range t.areas {
		mix(area.Min)
		mix(area.Max)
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
func (t *target) reachedAt(g *Graph, n *node) bool {
	switch {
	case len(t.areas) > 0:
		// It must touch even if it is a little off its place.
		b, slack := g.bodyAt(n.place, 0), min(2*g.tolerance, g.tu.Half/2)
		return touches(b.Box().Grow(-slack).Swept(fix.Vec{Y: slack}), t.areas)
	case n.mover != nil:
		return n.mover.collider.Serial == t.platform
	}
	return t.platform == 0 && n.feet == t.feet
}

const maxDistance = 1 << 30

// distance returns how far the middle of a body is from t, in sixteenths of a cell's width.
func (t *target) distance(g *Graph, feet fix.Vec) uint64 {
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
	return uint64(min(float64(least*16)/g.cell.X.Float(), maxDistance))
}
