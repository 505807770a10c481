package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
)

// effect is what touching a site does.
type effect uint16

const (
	stands    effect = 1 << iota // the body can run and jump from anywhere in it
	holds                        // the body can climb or swim anywhere in it, and leap from there
	throws                       // a spring
	bounces                      // an enemy that can be stomped
	recharges                    // air jumps and dashes are given back
	lifts                        // a flight that is not falling goes on from anywhere in it
	nudges                       // a rising flight can be shifted sideways within it
	shoves                       // any flight goes on from anywhere in it
	stalls                       // a fall can be slowed to nothing there
	kills                        // the body may die there

	refills = stands | holds | throws | bounces
)

// site is where something can happen to a body, other than flying on.
type site struct {
	at, to patch // a body that touches at may go on from to
	does   effect

	launched bool    // its flights have been launched
	carried  []front // those that it has carried

	sensor   *collide.Collider // set if touching it is to be noted
	platform *collide.Collider // set if it is the path of one
	behind   *collide.Collider // set if it lies behind a patrol that no body is supposed to get past
}

// terrain is a level as one character's feet meet it, while certain locks may be open.
type terrain struct {
	*model
	locks Locks
	exact bool

	blocks  []patch // the feet are never in these
	oneWays []patch // lines that the feet never pass downward
	local   []site  // each is cut into a site for every region that it meets
	whole   []site  // these lead from any region that they meet to all the others

	untaken  []part  // the keys and switches that the body has not touched, and the teleporters that none gets past
	arrivals []patch // where the feet can appear without passing the places between
}

// newTerrain lays out the level for a body that has opened at most those locks.
// If exact is set, it has opened all of them, and has touched no other key or switch.
func newTerrain(s *model, locks Locks, exact bool) *terrain {
	t := &terrain{model: s, locks: locks, exact: exact}
	for _, feet := range s.starts() {
		t.arrivals = append(t.arrivals, point(feet))
	}
	for _, wrap := range s.wraps() {
		t.arrivals = append(t.arrivals, wrap.clip(s.inside().grow(s.maxMove.X, s.maxMove.Y)).add(wrap.shift))
	}
	for _, p := range s.parts {
		c, m := p.Of, p.Of.Motion
		if to, leads := s.arrivalOf(c); leads {
			t.arrivals = append(t.arrivals, to)
		}
		switch {
		case !s.spend(partCost), t.presence(c) == never:
		case exact && c.Gate&locks.Gates&^s.Things.Fickle != 0 && !s.isNearKey(p, c.Gate):
		case s.Things.ThingOf(c).Roams:
			t.addRoamer(c)
		case m == nil:
			t.addStill(p)
		case m.Parked(&s.Moment) && (m.Switch == 0 || locks.HasSwitch(m.Switch) == (s.Moment.Switches[m.Switch-1] != 0)):
			t.addStill(p.moved(c.Offset(&s.Moment, s.Moment.Tick)))
		default:
			t.addMoving(p)
			t.addPatrol(p)
		}
	}
	// A body that is put into a key has not crossed its edge, so that key stops nothing.
	for _, key := range t.untaken {
		s.spend(len(t.arrivals) / 16)
		if !slices.ContainsFunc(t.arrivals, t.touching(key.box).meets) {
			t.addBarrier(key)
		}
	}
	return t
}

func (t *terrain) addLocal(at patch, does effect) {
	t.local = append(t.local, site{at: at, to: at, does: does})
}

func (t *terrain) addWhole(at patch, does effect) {
	t.whole = append(t.whole, site{at: at, to: at, does: does})
}

func (t *terrain) addStill(p part) {
	c, isThere := p.Of, t.presence(p.Of) == always
	if collide.Zones.Has(c.Kind) {
		t.addZone(c, p.box, 0)
	}
	switch role := t.role(c); {
	case c.Kind != collide.Sensor || !isThere || t.Things.Forgives: // a body that is hurt takes nothing, and may live
	case role.Deadly:
		t.addBarrier(p)
	case t.exact && !t.locks.Has(role.Opens) && !role.Passable && t.Things.ThingOf(c).Does != life.Door, t.stopsAll(p):
		t.untaken = append(t.untaken, p)
	}
	if !collide.Obstacles.Has(c.Kind) {
		return
	}
	t.eachColumn(p, t.pad, func(x, top, bottom span) {
		if collide.Floors.Has(c.Kind) && !t.continuesAbove(p) {
			t.addFloor(p, patch{x, top}, t.floorEffect(c, top))
		}
		if bottom.lo != bottom.hi && (c.Kind == collide.Solid || c.Kind == collide.Underside) {
			// A slanted ceiling steers what hits it.
			t.addLocal(patch{x, span{bottom.lo + t.short, bottom.hi + t.tall}}, lifts)
		}
		if c.Kind == collide.Solid && p.Edges != nil {
			t.addCorner(x, top, true) // it may have a corner anywhere
			t.addCorner(x, bottom, false)
		}
		if c.Kind == collide.Solid && isThere {
			under := bottom.lo + t.short - 1
			if bottom.lo >= t.Bottom && t.bounds.y.hi < t.Bottom+t.tall {
				under = t.bounds.y.hi // to crouch under it is to be out of the level
			}
			t.blocks = append(t.blocks, patch{x, span{top.hi + 1, under}})
		}
	})
	switch {
	case c.Kind == collide.Solid:
		t.addCorners(p)
		t.addWalls(p)
		t.addPushOut(c, p.box)
	case isThere && p.Edges == nil && (c.Kind == collide.FirmOneWay || c.Kind == collide.OneWay && !t.drops && !t.ladders):
		t.oneWays = append(t.oneWays, patch{t.touching(p.box).x, span{p.box.Min.Y, p.box.Min.Y}})
	}
}

// eachColumn cuts the places at which the body is above or below p into columns.
// It gives the range of the height at which the body meets p's top there, and
// its bottom. pad widens those ranges inward, as if the column were wider.
// A box is one column. A slope is a staircase with steps a quarter of a tile wide.
func (t *terrain) eachColumn(p part, pad fix.Num, visit func(x, top, bottom span)) {
	all := t.touching(p.box).x
	if p.Edges == nil {
		visit(all, span{p.box.Min.Y, p.box.Min.Y}, span{p.box.Max.Y, p.box.Max.Y})
		return
	}
	inside := all.clip(t.bounds.x)
	for left := floorDiv(inside.lo, t.column) * t.column; left <= inside.hi && t.spend(1); left += t.column {
		x := inside.clip(span{left, left + t.column - 1})
		ends := x.grow(pad).clip(all)
		highest, lowest := p.extent(x, t.half)
		// The piece is convex, so it is thinnest at the ends.
		leftTop, leftBottom := p.extent(span{ends.lo, ends.lo}, t.half)
		rightTop, rightBottom := p.extent(span{ends.hi, ends.hi}, t.half)
		top, bottom := span{highest, max(leftTop, rightTop)}, span{min(leftBottom, rightBottom), lowest}
		// Extent rounds outward, which must not make a block too large.
		if top.lo != top.hi {
			top.hi += collide.Seam
		}
		if bottom.lo != bottom.hi {
			bottom.lo -= collide.Seam
		}
		visit(x, top, bottom)
	}
}

// addFloor adds a stretch of p's top. No one jumps from the parts of it that touch a hazard.
func (t *terrain) addFloor(p part, at patch, does effect) {
	if !t.hazards || t.Things.Forgives || !t.spend(4) {
		t.addLocal(at, does)
		return
	}
	top := t.surface(p, at.x)
	// A body anywhere on the stretch is inside outer, and covers inner.
	outer := fix.Box{Min: fix.Vec{X: at.x.lo - t.half, Y: top.lo - t.short}, Max: fix.Vec{X: at.x.hi + t.half, Y: top.hi}}
	inner := fix.Box{Min: fix.Vec{X: at.x.hi - t.half, Y: top.hi - t.short + 2*margin}, Max: fix.Vec{X: at.x.lo + t.half, Y: top.lo}}
	if p.Edges != nil {
		inner.Max.Y -= 2 * margin
	}
	middle := at.x.lo + (at.x.hi-at.x.lo)/2
	switch size := inner.Size(); {
	case size.X > 0 && size.Y > 0 && t.isHazard(inner):
		does &^= refills
		if does != 0 {
			t.addLocal(at, does)
		}
	case at.x.hi-at.x.lo > max(t.column/16, 2) && t.isHazard(outer):
		t.addFloor(p, patch{span{at.x.lo, middle}, at.y}, does)
		t.addFloor(p, patch{span{middle + 1, at.x.hi}, at.y}, does)
	default:
		t.addLocal(at, does)
	}
}

// surface returns the heights at which the body rests on p, while the feet are in x.
func (t *terrain) surface(p part, x span) span {
	highest, _ := p.extent(x, t.half)
	left, _ := p.extent(span{x.lo, x.lo}, t.half)
	right, _ := p.extent(span{x.hi, x.hi}, t.half)
	return span{highest, max(left, right)}
}

// isHazard reports whether b overlaps a hazard that is always there.
func (t *terrain) isHazard(b fix.Box) (found bool) {
	t.scene().Overlapping(b, collide.Sensors, func(c *collide.Collider, _ fix.Vec) {
		found = found || c.Motion == nil && t.presence(c) == always && t.role(c).Deadly
	})
	return found
}

// floorEffect returns what a floor does. Even a steep one counts, for a body can be wedged on it.
func (t *terrain) floorEffect(c *collide.Collider, top span) effect {
	does := stands
	if top.lo != top.hi || t.windy {
		does |= lifts
	}
	if t.throws(c.Tag) {
		does |= throws | shoves
	}
	return does
}

// addBarrier blocks a sensor that the body must not touch. Sensors are tested
// along a straight line through each slice of a move, while the body goes round
// the corners of that slice, so only their core is sure to stop it.
func (t *terrain) addBarrier(p part) {
	side, all := max(t.slice, t.corner, t.dashCorner()), t.touching(p.box).x
	above := t.dashCorner() + when(t.overhangs, t.slopeRise)
	below := max(t.airStep, t.step, t.dashCorner()) + when(t.slopes, t.slopeRise)
	if t.blocky && p.Edges == nil {
		// Among whole cells a slice turns back on neither axis, so it cuts only the corners.
		above, below = 0, max(t.airStep, t.step)
		t.blocks = append(t.blocks, overlapping(p.box, t.half, t.short).grow(-margin, -t.sliceReach().Y))
	}
	t.eachColumn(p, side, func(x, top, bottom span) {
		t.blocks = append(t.blocks, patch{x.clip(all.grow(-side)), span{top.hi + 1 + above + margin, bottom.lo + t.short - 1 - below - margin}})
	})
}

// addZone adds a ladder, water or a sensor that is somewhere in box, and moves at most that far in a tick.
func (t *terrain) addZone(c *collide.Collider, box fix.Box, speed fix.Num) {
	spine := span{box.Min.X, box.Max.X}.grow(1)
	switch {
	case c.Kind == collide.Ladder && t.ladders:
		t.addLocal(patch{spine, span{box.Min.Y - collide.Seam, box.Max.Y + t.tall}}, holds)
	case c.Kind == collide.Water && t.swims:
		t.addLocal(patch{spine, span{box.Min.Y + t.short/2 - 1, box.Max.Y + t.tall/2 + 1}}, holds|lifts)
	case c.Kind == collide.Sensor && (speed > 0 || !t.role(c).Goal || t.isPushedPast(box) || !t.isWalledOff(box)):
		at, s, thing := t.touching(box), site{sensor: c}, t.Things.ThingOf(c)
		if thing.Does == life.Teleporter && t.isCrowded(box) {
			at = at.grow(t.maxMove.X, t.maxMove.Y) // it may have gone on to a key first
		}
		if t.isPushedPast(box) {
			at = at.hull(point(*t.pushedOut))
		}
		if speed > 0 {
			// What moves is tested along the whole of a tick, not along each slice.
			at = at.grow(t.fastest()+t.platformSpeed+speed, t.platformSpeed+speed)
		}
		s.at, s.to = at, at.grow(t.slice+max(t.corner, t.dashCorner()), max(t.airStep, t.dashCorner()))
		if t.role(c).Deadly {
			s.does = kills
		}
		if thing.Does == life.Refill {
			s.does = recharges
		}
		t.whole = append(t.whole, s)
		if thing.Stomp > 0 {
			t.addEnemy(thing, box, speed)
		}
		t.addShots(thing, box)
	}
	if t.throws(c.Tag) {
		t.addLocal(t.touching(box), throws|shoves)
	}
}

// addCorners adds the corners of a solid box that stand out.
func (t *terrain) addCorners(p part) {
	if p.Edges != nil || t.corner|t.airStep|t.dashCorner() == 0 {
		return
	}
	body, b := t.touching(p.box).x, p.box
	for _, side := range [...]struct{ feet, in, out fix.Num }{{body.lo, b.Min.X, b.Min.X - 1}, {body.hi, b.Max.X - 1, b.Max.X}} {
		open := func(in, out fix.Num) bool {
			return !t.solidAt(fix.Vec{X: side.out, Y: in}) && !t.solidAt(fix.Vec{X: side.in, Y: out}) && !t.solidAt(fix.Vec{X: side.out, Y: out})
		}
		x := span{side.feet, side.feet}
		if t.airStep|t.dashCorner() != 0 && open(b.Min.Y, b.Min.Y-1) {
			t.addCorner(x, span{b.Min.Y, b.Min.Y}, true)
		}
		if t.corner|t.dashCorner() != 0 && open(b.Max.Y-1, b.Max.Y) {
			t.addCorner(x, span{b.Max.Y, b.Max.Y}, false)
			if under := &t.whole[len(t.whole)-1]; under.does == nudges {
				under.at.x = under.at.x.clip(body) // what rises beside the corner has no use for it
				under.to.x = under.at.x.grow(1)
			}
		}
	}
}

// addCorner adds the nudges round a corner at a solid's top or bottom.
func (t *terrain) addCorner(x, y span, top bool) {
	dash := t.dashCorner()
	switch {
	case top && t.airStep|dash != 0:
		t.addWhole(patch{x.grow(dash + 1), span{y.lo - dash, y.hi + max(dash, t.airStep)}}, shoves)
	case !top && dash != 0:
		t.addWhole(patch{x.grow(max(dash, t.corner) + 1), span{y.lo + t.short, y.hi + t.tall}.grow(dash)}, shoves)
	case !top && t.corner != 0:
		t.addWhole(patch{x.grow(t.corner), span{y.lo + t.short, y.hi + t.tall}}, nudges)
	}
}

// addWalls adds what a solid's sides offer. A wall that gives any grip can be climbed to its top.
func (t *terrain) addWalls(p part) {
	body := t.touching(p.box)
	beside := body.grow(t.reach, 0)
	if t.moves.wallSlide != nil {
		t.addLocal(beside, stalls)
	}
	if !t.grips && !t.hangs {
		return
	}
	beside.y.lo -= t.climb + margin
	if p.Edges != nil {
		t.addLocal(beside, holds)
		return
	}
	for _, side := range [...]struct {
		x      span
		corner fix.Num
	}{{span{beside.x.lo, body.x.lo}, p.box.Min.X}, {span{body.x.hi, beside.x.hi}, p.box.Max.X - 1}} {
		switch {
		case t.grips:
			if grip := t.withinStamina(patch{side.x, beside.y}); !grip.empty() {
				t.addLocal(grip, holds)
			}
		case !t.solidAt(fix.Vec{X: side.corner, Y: p.box.Min.Y - 1}):
			t.addLocal(patch{side.x, span{beside.y.lo, p.box.Min.Y + t.tall + margin}}, holds)
		}
	}
}

// addPushOut adds where a solid that appears around the body, somewhere in box, can push it: just out
// of that solid. One that appears with it may push it on, but it passes through nothing else.
func (t *terrain) addPushOut(c *collide.Collider, box fix.Box) {
	if t.presence(c) == suddenly {
		to := t.touching(box).grow(margin, margin)
		t.addWhole(to, shoves|kills)
		t.arrivals = append(t.arrivals, to)
	}
}

// addMoving adds a part at every place along its path at once. It blocks nothing.
func (t *terrain) addMoving(p part) {
	c, stops := p.Of, p.Of.Motion.Stops
	speed := topSpeed(c.Motion) + margin
	for i := range max(len(stops)-1, 1) {
		from, leg := stops[i].Offset, stops[min(i+1, len(stops)-1)].Offset.Sub(stops[i].Offset)
		// A slanted leg is cut up, so that its boxes stay near its line.
		cuts := min(leg.X.Abs(), leg.Y.Abs())/(4*t.column) + 1
		for n := fix.Num(0); n < cuts && t.spend(1); n++ {
			share := func(n fix.Num) fix.Vec { return fix.Vec{X: fix.MulDiv(leg.X, n, cuts), Y: fix.MulDiv(leg.Y, n, cuts)} }
			first, last := p.box.Add(from).Add(share(n)), p.box.Add(from).Add(share(n+1))
			t.addSwept(p, first.Union(last).Grow(margin), speed)
		}
	}
}

// addSwept adds a part that is somewhere in box, and moves at most that far in a tick.
func (t *terrain) addSwept(p part, box fix.Box, speed fix.Num) {
	c := p.Of
	if collide.Zones.Has(c.Kind) {
		t.addZone(c, box, speed)
	}
	if !collide.Obstacles.Has(c.Kind) {
		return
	}
	at, does := t.touching(box).grow(speed, speed), t.floorEffect(c, span{})|lifts
	switch {
	case c.Kind == collide.Solid:
		does |= kills
		if t.grips || t.hangs {
			at, does = at.grow(t.reach, t.climb), does|holds
		}
		at = at.grow(max(t.corner, t.dashCorner()), max(t.airStep, t.dashCorner())).grow(t.squeeze(), t.squeeze())
		t.addPushOut(c, box)
	case c.Kind == collide.Underside:
		does = shoves | kills
	case p.Edges == nil:
		at.y.hi = box.Max.Y - p.box.Size().Y + speed // only its top can be stood on
	default:
		at.y.hi = box.Max.Y + speed
	}
	t.whole = append(t.whole, site{at: at, to: at, does: does, platform: c})
}
