package bound

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
)

// This file relaxes what changes as a level is played.

// presence is what is known of whether a part is there during a stage.
type presence uint8

const (
	never     presence = iota
	sometimes          // it may go, or come where the body is not
	suddenly           // it may also come around the body
	always
)

// presence returns what is known of a collider that stays put.
func (t *terrain) presence(c *collide.Collider) presence {
	thing, gates := t.Things.ThingOf(c), t.locks.Gates
	switch {
	case c.While&^gates != 0:
		return never
	case c.Blink.On != c.Blink.Period, (c.Gate|c.While)&gates&t.Things.Fickle != 0, (c.Gate|c.While)&t.unsettled != 0, c.While != 0 && !t.exact:
		return suddenly
	case c.Gate&gates != 0:
		return sometimes
	case c.Bit == 0, c.Appears && t.Life.Overlay.Has(c.Bit):
		return always
	case thing.Does == life.Hidden && c.Pieces[0].Edges != nil:
		return suddenly
	case t.exact && t.lockOf(thing) != 0 && t.locks.Things&t.lockOf(thing) == 0, thing.Does == life.Door && thing.Gate&gates == 0:
		return always
	case (thing.Does == life.Breakable || thing.Does == life.Crumble) && !t.Life.Overlay.Has(c.Bit) && t.Life.TimerOf(c.Bit) < 0 && !t.blows.Remove(c):
		return always
	}
	return sometimes
}

// isGone reports whether c was gone for good before the start.
func (lv *Level) isGone(c *collide.Collider) bool {
	return c.Bit != 0 && !c.Appears && lv.Life.Overlay.Has(c.Bit) && lv.Life.TimerOf(c.Bit) < 0 && lv.Life.ActorOf(c.Bit) < 0
}

// Blows is what a character can do to breakables and crumbles.
type Blows struct {
	Dashes bool

	lv    *Level
	grips bool
	known map[*collide.Collider]bool
}

// BlowsWith returns what the character can do with the powers of some gates.
func (lv *Level) BlowsWith(gates uint64) *Blows {
	b := &Blows{lv: lv, known: map[*collide.Collider]bool{}}
	for _, base := range lv.TuningsWith(gates) {
		moves := base.Moves(lv.World.Kinds)
		for _, tu := range slices.Concat(base.Variants...) {
			moves |= tu.Moves(lv.World.Kinds)
		}
		b.Dashes, b.grips = b.Dashes || moves.Has(move.DashMove), b.grips || moves.Has(move.ClimbMove|move.LedgeMove|move.WallSlideMove)
	}
	return b
}

// TuningsWith returns the character's tuning at the start, and all that the powers of some gates can make of it.
func (lv *Level) TuningsWith(gates uint64) []*move.Tuning {
	all := []*move.Tuning{lv.Tuning}
	if len(lv.Things.Powers) > 0 {
		for _, feel := range lv.Things.FeelsWith(lv.Things.FeelOf(&lv.Life), gates)[1:] {
			all = append(all, lv.Things.Feels[feel].Tuning())
		}
	}
	return all
}

// Remove reports whether the character may be able to make a breakable or a crumble go.
func (b *Blows) Remove(c *collide.Collider) bool {
	can, known := b.known[c]
	if !known {
		b.known[c] = true // what covers it may ask about it in turn
		if t := b.lv.Things.ThingOf(c); t.Does == life.Crumble {
			can = b.grips || !b.isCovered(c, -1)
		} else {
			can = t.ByDash && b.Dashes || t.ByHead && !b.isCovered(c, 1)
		}
		b.known[c] = can
	}
	return can
}

// isCovered reports whether solids that never go lie along all of c's top, for -1, or its bottom, for 1.
func (b *Blows) isCovered(c *collide.Collider, side fix.Num) bool {
	isBlock := func(c *collide.Collider) bool {
		return c.Motion == nil && len(c.Pieces) == 1 && c.Pieces[0].Edges == nil
	}
	if !isBlock(c) {
		return false
	}
	strip := fix.Box{Min: fix.Vec{X: c.Box.Min.X, Y: c.Box.Max.Y}, Max: c.Box.Max.Add(fix.Vec{Y: margin})}
	if side < 0 {
		strip = strip.Sub(fix.Vec{Y: c.Box.Size().Y + margin})
	}
	var covers []fix.Box
	b.lv.scene().Overlapping(strip, collide.Solids, func(other *collide.Collider, at fix.Vec) {
		box, does := other.Box.Add(at), b.lv.Things.ThingOf(other).Does
		if isBlock(other) && isSteady(other) && other.Gate == 0 && box.Min.Y <= strip.Min.Y && box.Max.Y >= strip.Max.Y &&
			(other.Bit == 0 || (does == life.Breakable || does == life.Crumble) && !b.lv.Life.Overlay.Has(other.Bit) && b.lv.Life.TimerOf(other.Bit) < 0 && !b.Remove(other)) {
			covers = append(covers, box)
		}
	})
	slices.SortFunc(covers, func(a, b fix.Box) int { return cmp.Compare(a.Min.X, b.Min.X) })
	x := strip.Min.X
	for _, box := range covers {
		if box.Min.X <= x {
			x = max(x, box.Max.X)
		}
	}
	return x >= strip.Max.X
}

// findUnsettled returns the gates whose parts can come around the body, because it is near them when it opens the gate, or at the start.
func (s *model) findUnsettled() (gates uint64) {
	for _, p := range s.parts {
		c := p.Of
		if c.While != 0 && s.isNearKey(p, c.While) || s.touching(c.Territory().Add(p.at)).meets(point(s.Start.Pos)) && c.Present(&s.Moment) {
			gates |= c.While | c.Gate&s.Things.Fickle
		}
	}
	return gates
}

// addEnemy adds an enemy that is somewhere in box, and moves at most that far in a tick. It is never in the way.
func (t *terrain) addEnemy(e *life.Thing, box fix.Box, speed fix.Num) {
	does := kills
	if e.Stomp > 0 {
		does |= bounces
	}
	// A meeting is settled at the end of its tick.
	t.addLocal(t.touching(box).grow(t.maxMove.X+speed, t.maxMove.Y+speed), does)
}

// addRoamer adds an enemy that finds its own way, at all places where it can be.
func (t *terrain) addRoamer(c *collide.Collider) {
	boxes, known := t.grounds[c]
	if !known {
		var ticks int
		boxes, ticks = t.Things.Ground(c.ID - 1)
		t.grounds[c] = boxes
		t.spend(4 * ticks)
	}
	for _, box := range boxes {
		t.addEnemy(t.Things.ThingOf(c), box, 0)
		t.addShots(t.Things.ThingOf(c), box)
	}
}

func (t *terrain) addShots(e *life.Thing, shooter fix.Box) {
	if e.Shoot > 0 {
		t.addLocal(t.touching(t.Things.Range(shooter)).grow(0, t.maxMove.Y), kills)
	}
}

// arrivalOf returns where a teleporter puts the feet. ok is false if it leads nowhere.
func (s *model) arrivalOf(c *collide.Collider) (_ patch, ok bool) {
	t := s.Things.ThingOf(c)
	if t.Does != life.Teleporter || s.Things.Pads[t.Pad].To < 0 {
		return patch{}, false
	}
	to := s.Things.Pads[s.Things.Pads[t.Pad].To]
	pad := s.Things.Things[to.Thing].Collider
	first, last := to.Feet.Add(pad.Territory().Min.Sub(pad.Box.Min)), to.Feet.Add(pad.Territory().Max.Sub(pad.Box.Max))
	return patch{span{first.X, last.X}, span{first.Y, last.Y}}, true
}

// isBuried reports whether a body that is put somewhere in a patch may be in a solid, or in a side of the level.
func (s *model) isBuried(at patch) bool {
	parts := s.near(at)
	s.spend(len(parts) / 4)
	return !s.bounds.x.holds(at.x) || slices.ContainsFunc(parts, func(p part) bool {
		if p.Of.Kind != collide.Solid || !s.touching(p.territory()).meets(at) {
			return false
		}
		top, bottom := p.extent(at.x, s.half)
		return p.Of.Motion != nil || at.y.meets(span{top + 1, bottom + s.tall - 1})
	})
}

// isCrowded reports whether a body may touch another sensor, or be crushed, on the tick on which it touches a teleporter.
func (s *model) isCrowded(pad fix.Box) bool {
	near := s.touching(pad).grow(s.maxMove.X, s.maxMove.Y)
	parts := s.near(near)
	s.spend(len(parts) / 4)
	return slices.ContainsFunc(parts, func(p part) bool {
		c := p.Of
		matters := c.Kind == collide.Sensor && c.Tag != collide.CarrierTag || c.Kind == collide.Solid && (!isSteady(c) || c.Gate|c.While != 0)
		return matters && near.meets(s.touching(p.territory()))
	})
}

// stopsAll reports whether no body gets past a teleporter. One that arrives at it can.
func (s *model) stopsAll(p part) bool {
	_, leads := s.arrivalOf(p.Of)
	isEnd := slices.ContainsFunc(s.Things.Pads, func(pad life.Pad) bool { return pad.To == s.Things.ThingOf(p.Of).Pad })
	return leads && !isEnd && !s.isCrowded(p.box)
}

// wraps returns, for each edge that wraps, the places beyond it and how far the feet are moved from there.
func (s *model) wraps() (all []portal) {
	for _, w := range s.Things.Wraps {
		beyond := patch{span{w.Beyond.Min.X, w.Beyond.Max.X - 1}, span{w.Beyond.Min.Y + 1, w.Beyond.Max.Y}}
		all = append(all, portal{patch: beyond.clip(s.bounds), shift: w.Shift})
	}
	return all
}

// wrapsBury reports whether an edge may put the body into a solid that it has not met on its way out.
func (s *model) wrapsBury() (buries bool) {
	if things := s.Things; !things.HasRooms {
		// What lies beyond the opposite edge is met on the way out only if that wraps too.
		return things.WrapsAt(fix.X, -1) != things.WrapsAt(fix.X, 1) || things.WrapsAt(fix.Y, -1) != things.WrapsAt(fix.Y, 1)
	}
	for _, w := range s.Things.Wraps {
		inward := fix.Vec{X: w.Shift.X.Sign() * (2*s.half + 1), Y: w.Shift.Y.Sign() * (s.tall + 1)}
		near, solids := w.Strip.Grow(s.tall).Swept(inward), map[fix.Box]bool{}
		s.World.EachPieceIn(near, func(p *collide.Piece, at fix.Vec) { solids[p.Box.Add(at)] = true })
		// All that the body can overlap beyond the opposite edge must be on this side too.
		behind := w.Strip.Add(w.Shift).Add(fix.Vec{X: inward.X.Sign() * w.Strip.Size().X, Y: inward.Y.Sign() * w.Strip.Size().Y})
		behind = behind.Grow(collide.Seam)
		s.World.EachPieceIn(behind, func(p *collide.Piece, at fix.Vec) {
			box := p.Box.Add(at)
			buries = buries || s.spend(1) && p.Of.Kind == collide.Solid && near.Add(w.Shift).Overlaps(box) && box.Overlaps(behind) && !solids[box.Sub(w.Shift)]
		})
	}
	return buries
}

// fits reports whether the bound can take a body to change between some tunings: they must agree on its shape.
func (ts tunings) fits() bool {
	return !ts.any(func(tu *move.Tuning) bool {
		return tu.Half != ts[0].Half || tu.Height != ts[0].Height || tu.Ignore != ts[0].Ignore ||
			tu.Crouch.Enabled && ts.any(func(other *move.Tuning) bool { return other.Crouch.Enabled && other.Crouch.Height != tu.Crouch.Height })
	})
}

// inside returns the places within the level's edges, and the sky above them.
func (s *model) inside() patch {
	b := s.Things.Bounds
	return patch{span{b.Min.X, b.Max.X}, span{b.Min.Y - infinity*when(!s.Things.WrapsAt(fix.Y, -1) || s.Things.HasRooms, 1), b.Max.Y + s.tall}}
}
