package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
)

// Sharp is [Find] with a far tighter and dearer bound, for a character that only runs and jumps among whole cells.
// It follows each height that the real step can give, exactly, and with it the places and the speeds that the body can have.
// So it knows of run-up, of how short a jump can be, and of an opening that no arc is level with.
//
// The reach is nil for any other level or character, and if the budget does not last. It ends at the first goal
// unless whole is set. It does not say whether the body can die, nor which other things it touches.
func Sharp(lv *Level, budget int, whole bool) (_ *Reach, work int) {
	m := &meter{budget}
	all := &stages{Level: lv, meter: m, parts: partsOf(lv, m), grounds: map[*collide.Collider][]fix.Box{}, approaches: approaches{distrusts: true}}
	s := &sharp{model: all.newModel(0), whole: whole, heights: map[fix.Num][]span{}, standing: map[place]*bundle{}}
	var err error
	if !s.isPlain() || !m.spend(0) {
		return nil, budget - max(m.left, 0)
	}
	if s.arcs, err = newArcs(lv.Tuning); err != nil {
		return nil, budget - m.left
	}
	s.speeds, s.cells = newSpeeds(lv.Tuning), newCells(s.model)
	s.run()
	if reach := s.reach(); m.left >= 0 {
		return reach, budget - m.left
	}
	return nil, budget
}

// isPlain reports whether the sharp bound knows all that can happen.
func (s *model) isPlain() bool {
	tu, start, cell := s.Tuning, s.placed(), s.World.Grid.CellSize()
	stride := min(2*s.half, s.tall) / 2
	if !s.alone || !s.blocky || !s.isSealed() || len(s.Things.Wraps) > 0 || s.uses&^(move.RunMove|move.CoyoteMove|move.DropMove) != 0 || s.jolts ||
		s.drifts() || s.guide|tu.Jump.Boost|tu.Quirks.GroundTolerance != 0 || tu.Fall.HardTicks != 0 || tu.Quirks.LateGravity && (tu.Jump.MinHold == 0 || tu.Jump.HangSpeed != 0) ||
		runSpeed(tu)+tu.Quirks.SpeedStep > stride || stride+margin >= cell.Y || s.maxMove.Y > thickness || s.World.Grid.Bounds().Size().Span() > fix.Max/4 ||
		s.Start.Placed || start.Crushed || start.Mode != move.Free || start.Stunned() || start.Vel.X.Abs() > runSpeed(tu) {
		return false
	}
	top := s.World.Grid.Bounds().Min.Y
	return !slices.ContainsFunc(s.parts, func(p part) bool {
		c, thing := p.Of, s.Things.ThingOf(p.Of)
		switch {
		case c.Kind == collide.Underside || s.role(c).Goal && s.isPushedPast(p.box) || s.role(c).Opens != Locks{} || thing.Does == life.Teleporter:
			return true
		case collide.Obstacles.Has(c.Kind):
			return !isPermanent(c) || (p.box.Min.Y-top)%cell.Y != 0 || c.Kind == collide.Ladder
		}
		return s.role(c).Goal && c.Motion != nil
	})
}

// place is a height, and all that is known exactly of a body there.
type place struct {
	arc    *arc
	y      fix.Num
	facing int8    // 0 if it makes no difference
	floor  fix.Num // on the ground, where its stretch begins
}

// bundle is some bodies that differ only in where they are sideways, and how fast they go.
type bundle struct {
	place
	profile
	x            span // the hull of the profile
	walks, jumps bool // on the ground: it has grown since it last did
}

type sharp struct {
	*model
	*arcs
	*speeds
	*cells
	whole, finishes bool

	standing map[place]*bundle
	floors   []*bundle // those, in order
	next     []*bundle // in the air on the next tick
	flying   map[place][]*bundle
	heights  map[fix.Num][]span // where the feet have been, at each height
}

// run lets the bodies on the ground walk until they get no further, then flies all that can leave it, and so on.
func (s *sharp) run() {
	start, first := s.placed(), emptyProfile(len(s.bands))
	first[s.bandOf(start.Vel.X)] = point(start.Pos).x
	s.flying = map[place][]*bundle{}
	s.touch(point(start.Pos))
	s.arrive(place{arc: s.of(start), y: start.Pos.Y, facing: start.Facing() * int8(when(s.Tuning.Momentum.Enabled, 1))}, first)
	for busy := true; busy && s.goesOn(); {
		for i := 0; i < len(s.floors); i++ {
			if b := s.floors[i]; b.walks && s.goesOn() {
				b.walks, i = false, -1
				s.tick(b, true)
			}
		}
		for _, b := range s.floors {
			if b.jumps {
				b.jumps = false
				s.tick(b, false)
			}
		}
		for len(s.next) > 0 && s.goesOn() {
			now := s.next
			s.next = nil
			clear(s.flying)
			for i := 0; i < len(now) && s.goesOn(); i++ {
				s.tick(now[i], false)
			}
		}
		busy = slices.ContainsFunc(s.floors, func(b *bundle) bool { return b.walks || b.jumps })
	}
}

func (s *sharp) goesOn() bool { return s.spend(1+len(s.floors)/64) && (s.whole || !s.finishes) }

// tick takes a bundle through a tick. With walking set, only what stays on the ground counts.
func (s *sharp) tick(b *bundle, walking bool) {
	if b.arc.ticks == nil {
		s.spend(256)
	}
	for i := range s.ticksOf(b.arc) {
		t := &b.arc.ticks[i]
		for n := 0; n < len(s.controls[t.steering][b.facing+1]) && (!walking || t.dy|t.sink == 0); n++ {
			c, stride := &s.controls[t.steering][b.facing+1][n], min(2*s.half, s.tall)>>1|1
			s.spend(8 + len(s.bands)/2)
			m := slide{tick: t, facing: c.facing, walking: walking, y: b.y + t.sink, dy: t.dy, slices: max((t.dy.Abs()+stride-1)/stride, 1)}
			m.left = m.slices
			s.across(m, s.steer(b.profile, c, t.tier))
		}
	}
}

// slide is a tick's move, part way through.
type slide struct {
	tick         *arcTick
	facing       int8
	walking      bool
	y, dy        fix.Num // dy is what is left
	slices, left fix.Num
	stopped      bool  // by a floor or a ceiling
	from         patch // where this slice began
}

// across makes the sideways part of a slice. It may change p.
func (s *sharp) across(m slide, p profile) {
	eachPart(p, s.blockedAt(m.y), s.bounds.x, func(free span, p profile) {
		m.from = patch{p.hull(), span{m.y, m.y}}
		for band, x := range p {
			if !x.empty() {
				by := s.speeds.moves(s.bands[band]).grow(m.slices - 1)
				p[band] = span{x.lo + floorDiv(by.lo, m.slices), x.hi - floorDiv(-by.hi, m.slices)}
			}
		}
		all := p.hull()
		if all.lo < free.lo {
			s.stepOver(m, p, span{-infinity, free.lo - 1}, free.lo-1)
		}
		if all.hi > free.hi {
			s.stepOver(m, p, span{free.hi + 1, infinity}, free.hi+1)
		}
		for band, x := range p {
			if p[band] = x.clip(free); p[band].empty() {
				p[band] = none
			}
		}
		for _, wall := range [...]fix.Num{free.lo, free.hi} {
			if wall > all.lo && wall == free.lo || wall < all.hi && wall == free.hi {
				p[s.rest] = p[s.rest].hull(span{wall, wall})
			}
		}
		s.vertical(m, p)
	}, nil)
}

// stepOver lets what has run into a wall go on from just above it or just below, if it is that near to its end.
func (s *sharp) stepOver(m slide, p profile, beyond span, wall fix.Num) {
	over, under := s.lineAbove(m.y-1), s.lineAbove(m.y-s.tall)+s.cell+s.tall
	for _, y := range [...]fix.Num{over, under} {
		reach := max(collide.Seam, when(y < m.y && m.tick.dy >= 0, s.airStep))
		if (y-m.y).Abs() <= reach && !slices.ContainsFunc(s.blockedAt(y), span{wall, wall}.meets) {
			moved := m
			moved.y = y
			eachPart(p.within(beyond), s.blockedAt(y), s.bounds.x, func(_ span, p profile) { s.vertical(moved, p) }, nil)
		}
	}
}

// vertical makes the upward or downward part of a slice.
func (s *sharp) vertical(m slide, p profile) {
	dy := m.dy / m.left
	m.dy, m.left = m.dy-dy, m.left-1
	on, stopped, nudge := m, m, collide.Seam
	on.y, on.stopped, stopped.stopped, stopped.dy = m.y+dy, m.stopped && m.tick.dy < 0, true, 0
	var inWay []span
	var either bool // it is too near to say
	if m.tick.dy < 0 {
		stopped.y, nudge = s.lineAbove(m.y-s.tall)+s.tall, max(nudge, s.corner)
		if either = on.y == stopped.y; dy < 0 && on.y <= stopped.y {
			inWay = s.blockedAt(stopped.y - 1)
		}
	} else {
		stopped.y = s.lineAbove(m.y-collide.Seam-1) + s.cell
		if either = m.y > stopped.y; on.y >= stopped.y {
			inWay = s.floorsAt(stopped.y)
		}
	}
	if either && len(inWay) > 0 {
		s.endSlice(on, slices.Clone(p))
	}
	eachPart(p, inWay, s.bounds.x, func(_ span, p profile) { s.endSlice(on, p) }, func(block span, p profile) {
		for _, side := range [...]struct{ near, to, way span }{
			{span{block.lo, block.lo + nudge}, span{block.lo - 1, block.lo - 1}, span{-infinity, 0}},
			{span{block.hi - nudge, block.hi}, span{block.hi + 1, block.hi + 1}, span{0, infinity}},
		} {
			if nudged := p.within(side.near); nudged != nil && dy != 0 {
				for band, x := range nudged {
					if nudged[band] = none; !x.empty() && s.speeds.moves(s.bands[band]).meets(side.way) {
						nudged[band] = side.to
					}
				}
				s.endSlice(on, nudged)
			}
		}
		s.endSlice(stopped, p)
	})
}

// endSlice drops what has died, and goes on with the rest.
func (s *sharp) endSlice(m slide, p profile) {
	s.spend(4 + len(p)/4)
	eachPart(p, s.closedAt(m.y), s.bounds.x, func(_ span, p profile) {
		x := p.hull()
		s.touch(patch{x.hull(m.from.x.clip(x.grow(s.top + s.corner + margin))), m.from.y.hull(span{m.y, m.y})})
		switch to := (place{arc: m.tick.free, y: m.y, facing: m.facing}); {
		case m.left > 0:
			s.across(m, p)
		case m.stopped:
			to.arc = m.tick.stopped
			s.arrive(to, p)
		case !m.walking:
			s.arrive(to, p)
		}
	}, nil)
}

func (s *sharp) touch(way patch) {
	s.finishes = s.finishes || slices.ContainsFunc(s.goals, way.meets)
}

// arrive ends a tick.
func (s *sharp) arrive(at place, p profile) {
	x := p.hull()
	if at.y-s.tall >= s.Bottom {
		return
	}
	b := &bundle{place: at, profile: p, x: x, walks: true, jumps: true}
	if !at.arc.state.Grounded {
		s.heights[at.y] = joined(s.heights[at.y], x)
		if i := slices.IndexFunc(s.flying[at], func(o *bundle) bool { return o.x.meets(x) }); i >= 0 {
			s.flying[at][i].x = s.flying[at][i].x.hull(x)
			s.flying[at][i].absorb(p)
		} else {
			s.flying[at], s.next = append(s.flying[at], b), append(s.next, b)
		}
		return
	}
	// Places on a floor are rounded outward, so that it does not grow grain by grain.
	stretch, grain := s.stretchAt(at.y, x), max(s.column/64, 1)
	for band, x := range p {
		if !x.empty() {
			p[band] = span{floorDiv(x.lo, grain) * grain, floorDiv(x.hi, grain)*grain + grain - 1}.clip(stretch)
		}
	}
	b.floor = stretch.lo
	if known := s.standing[b.place]; known == nil {
		s.standing[b.place], s.floors = b, append(s.floors, b)
	} else if known.absorb(p) {
		known.walks, known.jumps = true, true
	}
}

// reach draws where the feet have been on the regions of the usual bound.
func (s *sharp) reach() *Reach {
	for _, b := range s.floors {
		s.heights[b.y] = joined(s.heights[b.y], b.hull())
	}
	stage := &Stage{Locks: s.locksAt(&s.Moment, &s.Life), Exact: true, Goal: s.finishes, layout: &layout{}, column: s.column}
	stage.parts = []Locks{stage.Locks}
	r := &Reach{Stages: []*Stage{stage}, Dies: true, Rise: s.model.moves.rise(), Half: s.half, touched: map[int]bool{}, heights: s.heights}
	for _, p := range s.parts {
		r.touched[p.Of.ID] = true
	}
	if s.finishes && !s.whole || !s.spend(0) {
		return r
	}
	s.found = r
	fl := &flood{terrain: newTerrain(s.model, stage.Locks, true)}
	fl.layout = newLayout(fl.terrain)
	stage.layout, fl.skyColumn = fl.layout, s.column
	// The order does not matter: each place only raises a skyline, and costs the same.
	for y, stretches := range s.heights {
		for _, x := range stretches {
			fl.each(patch{x, span{y, y}}, s.meter, func(in *region) {
				tops := fl.skyline(in, charges{}, false).tops
				first, last := in.columns(x, s.column)
				for c := first; c <= last; c++ {
					tops[c] = min(tops[c], y)
				}
				for _, floor := range in.floors {
					floor.launched = floor.launched || floor.at.meets(patch{x, span{y, y}})
				}
			})
		}
	}
	return r
}
