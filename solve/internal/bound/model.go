package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
)

// part is a piece in its place, or a row of equal square tiles.
type part struct {
	*collide.Piece
	at  fix.Vec // where the piece's frame is
	box fix.Box // in the world
}

// partCost is what it costs to keep a part and its sites, so that the budget bounds memory.
const partCost = 32

func partsOf(lv *Level, m *meter) (parts []part) {
	lv.World.EachPieceIn(lv.Extent(), func(p *collide.Piece, at fix.Vec) {
		if p.Of.Layer&lv.Tuning.Ignore != 0 || lv.isGone(p.Of) || !m.spend(1) {
			return
		}
		box := p.Box.Add(at)
		if n := len(parts) - 1; n >= 0 && parts[n].Piece == p && p.Edges == nil && p.Of.Kind != collide.Ladder && p.Of.Gate == 0 &&
			parts[n].box.Max.X == box.Min.X && parts[n].at.Y == at.Y {
			parts[n].box.Max = box.Max
			return
		}
		parts = append(parts, part{p, at, box})
		m.spend(partCost)
	})
	return parts
}

func (p part) moved(by fix.Vec) part { return part{p.Piece, p.at.Add(by), p.box.Add(by)} }

// territory returns all that p ever covers.
func (p part) territory() fix.Box { return p.Of.Territory().Add(p.at).Union(p.box) }

// extent returns the top and bottom of what is above or below a body of that half width, with its feet in x.
func (p part) extent(x span, half fix.Num) (top, bottom fix.Num) {
	top, bottom = p.Extent(x.lo-half-p.at.X, x.hi+half-p.at.X)
	return top + p.at.Y, bottom + p.at.Y
}

// model is what all the terrains of one level and one character share, while that has the same powers.
type model struct {
	*limits
	*stages
	moves     *flights
	blows     *Blows
	keys      []part // the sensors that open something
	unsettled uint64 // see findUnsettled

	pushedOut *fix.Vec // where the first step puts a body that starts in a solid

	bounds    patch   // all places for the feet
	column    fix.Num // the width of a step of a staircase
	skyColumn fix.Num // and of a skyline
	slice     fix.Num // the furthest that one slice of a move goes sideways
	pad       fix.Num // how far a body that follows a slope can cut a corner

	maxMove fix.Vec // the furthest that a body moves in a tick, by any means

	step, snap, climb, slopeRise, platformSpeed fix.Num
	longestClimb                                fix.Num

	slopes, overhangs bool // it has slanted floors; slanted ceilings
	hazards           bool
	blocky            bool // its solids are whole cells, and no obstacle is slanted, moves or appears
}

func (all *stages) newModel(powers uint64) *model {
	lv := all.Level
	s := &model{stages: all, limits: newLimits(lv.TuningsWith(powers), all.parts, lv.Things), blows: lv.BlowsWith(powers)}
	s.spend((len(s.bases) - 1) * (len(s.parts) + 64*len(s.all)))
	s.moves = s.flights(lv.Flies)

	left, right := lv.World.Sides()
	left, right = max(left, lv.Extent().Min.X), min(right, lv.Extent().Max.X)
	s.bounds = patch{span{left + s.half, right - s.half}, span{-infinity, max(lv.Bottom+s.tall, lv.Start.Pos.Y)}}
	cell := lv.World.Grid.CellSize()
	s.column = max(min(cell.X/4, cell.Y/4, s.half), cell.X/16, 1)
	s.skyColumn = s.column
	if lv.OneFlight && s.moves.full == (charges{}) {
		s.skyColumn = max(s.column/16, 1) // nothing starts from it, so this only sharpens the check
	}
	s.slice = s.stride(right - left)
	s.pad = s.slice + margin
	s.step = s.all.most(func(tu *move.Tuning) fix.Num { return tu.Rules.Step })
	s.snap = s.all.most(func(tu *move.Tuning) fix.Num { return tu.Rules.Snap })
	s.blocky = s.slice+max(s.corner, s.dashCorner()) <= cell.X+1 && max(s.step, s.airStep, s.snap, s.dashCorner()) < cell.Y
	s.climb = s.all.most(climbSpeed)
	s.slopeRise = s.slice.Mul(s.all.most(func(tu *move.Tuning) fix.Num { return tu.Rules.MaxSlope }))
	if rise := s.moves.rise(); rise < s.step+margin {
		s.airStep = max(s.airStep, s.step) // else a jump does all that a step up can
	}
	for _, p := range s.parts {
		s.note(p)
	}
	if s.overhangs || s.windy || s.all.any(func(tu *move.Tuning) bool { return tu.Quirks.GroundTolerance != 0 }) {
		s.moves.coyoteDrop = infinity // each can take a body down faster than gravity does
	}
	if feet := s.placed().Pos; feet != s.Start.Pos {
		s.pushedOut = &feet
	}
	s.findMaxMove()
	if s.isSealed() {
		s.bounds.y.hi = lv.Bottom + s.tall - 1
	} else {
		s.bounds.y.hi = max(s.bounds.y.hi, s.lowestForgiven()) + s.maxMove.Y // the tick on which it falls out of the level can still touch a goal
	}
	s.longestClimb = s.findClimb()
	s.unsettled = s.findUnsettled()
	return s
}

// isSealed reports whether a body that gets wholly below the level can neither touch anything nor come back within that tick.
func (s *model) isSealed() bool {
	return !s.Things.Forgives && s.placed().Pos.Y < s.Bottom+s.short && s.Start.Pos.Y < s.Bottom+s.short && !s.Things.WrapsAt(fix.Y, 1) && !slices.ContainsFunc(s.parts, func(p part) bool {
		c, depth := p.Of, p.territory().Max.Y-s.Bottom
		return depth > 0 || s.Things.ThingOf(c).Roams && s.Things.ThingOf(c).Stomp > 0 ||
			depth > -s.maxMove.Y && (c.Motion != nil || collide.Obstacles.Has(c.Kind) && (p.Edges != nil || !s.isFixed(c)))
	})
}

// lowestForgiven returns the lowest place at which a body can be hurt and live. On such a tick it does not fall out.
func (s *model) lowestForgiven() fix.Num {
	lowest := -infinity
	for _, p := range s.parts {
		if s.Things.Forgives && s.role(p.Of).Deadly {
			lowest = max(lowest, s.touching(p.territory()).y.hi+s.maxMove.Y)
		}
	}
	return lowest
}

// sliceReach returns how far apart the two ends of one slice of a move can be.
func (s *model) sliceReach() fix.Vec {
	if !s.blocky {
		return s.maxMove
	}
	rise := max(min(2*s.half, s.tall)/2, s.maxMove.Y/1024) + max(s.step, s.airStep, s.dashCorner()) + s.snap
	return fix.Vec{X: s.slice + s.corner + s.dashCorner() + margin, Y: rise + margin}
}

func (s *model) findMaxMove() {
	helped := 2*s.platformSpeed + s.reach + max(s.corner, s.all.most(func(tu *move.Tuning) fix.Num { return tu.Limits(tu.Moves(s.kinds)).Look }), s.airStep, s.step) + s.squeeze() + s.guide
	fall := s.all.most(func(tu *move.Tuning) fix.Num {
		fall := tu.Fall.Limit + tu.Fall.FastExtra + 2*tu.Quirks.FallStep
		return max(fall, tu.Jump.Rebound, tu.Limits(move.AllMoves).Down, s.climb) + max(tu.Drift.Y, 0) + tu.Rules.Snap
	})
	s.maxMove = fix.Vec{X: s.fastest() + helped, Y: max(fall, s.moves.upward) + helped}
	if s.slopes || s.overhangs {
		// A slope turns a move along one axis into one along the other.
		steepest := s.all.most(func(tu *move.Tuning) fix.Num { return tu.Rules.MaxSlope })
		s.maxMove = s.maxMove.Add(fix.Vec{X: s.maxMove.Y, Y: min(s.maxMove.X.Mul(steepest), s.World.Grid.Bounds().Size().Y)})
	}
}

func (s *model) note(p part) {
	c := p.Of
	s.hazards = s.hazards || s.role(c).Deadly
	if s.role(c).Opens != (Locks{}) {
		s.keys = append(s.keys, p)
	}
	if !collide.Obstacles.Has(c.Kind) {
		return
	}
	s.platformSpeed = max(s.platformSpeed, topSpeed(c.Motion))
	s.blocky = s.blocky && p.Edges == nil && s.isFixed(c) && (c.Kind != collide.Solid || s.fillsCells(p.box))
	for _, e := range p.Edges {
		s.slopes, s.overhangs = s.slopes || e.Normal.Y < 0, s.overhangs || e.Normal.Y > 0
	}
}

// scene returns the world with every gate shut, and nothing broken.
func (lv *Level) scene() *collide.Scene {
	return &collide.Scene{World: lv.World, Moment: &collide.Moment{}, Ignore: lv.Tuning.Ignore}
}

// starts returns the level's start, and where the first step would push it out to.
func (s *model) starts() []fix.Vec { return slices.Compact([]fix.Vec{s.Start.Pos, s.placed().Pos}) }

func (s *model) placed() *move.State {
	first := s.Moment
	first.Tick++
	scene := collide.Scene{World: new(collide.World), Moment: &first, Ignore: s.Tuning.Ignore}
	scene.World.Show(s.World, &s.Life.Overlay)
	placed := s.Start
	move.Place(s.Tuning, &scene, &placed)
	return &placed
}

// isSteady reports whether c neither moves nor blinks.
func isSteady(c *collide.Collider) bool { return c.Motion == nil && c.Blink.On == c.Blink.Period }

// isFixed reports whether c neither moves nor appears, and so never pushes the body.
func (lv *Level) isFixed(c *collide.Collider) bool {
	return isSteady(c) && c.While == 0 && c.Gate&lv.Things.Fickle == 0 && !c.Appears
}

// isPermanent reports whether c is always there, in one place.
func isPermanent(c *collide.Collider) bool { return isSteady(c) && c.Gate|c.While == 0 && c.Bit == 0 }

func (lv *Level) fillsCells(b fix.Box) bool {
	cell := lv.World.Grid.CellSize()
	b = b.Sub(lv.World.Grid.Bounds().Min)
	return b.Min.X%cell.X|b.Max.X%cell.X|b.Min.Y%cell.Y|b.Max.Y%cell.Y == 0 && b.Min.X < b.Max.X && b.Min.Y < b.Max.Y
}

// isNearKey reports whether a body may touch p on the tick on which it opens a gate.
func (s *model) isNearKey(p part, gate uint64) bool {
	near := s.touching(p.territory()).grow(s.maxMove.X, s.maxMove.Y)
	for _, key := range s.keys {
		if s.role(key.Of).Opens.Gates&gate != 0 && near.meets(s.touching(key.Of.Territory().Add(key.at))) {
			return true
		}
	}
	return false
}

func (s *model) touching(b fix.Box) patch { return overlapping(b, s.half, s.tall) }

// solidAt reports whether a grain of the level is solid at all times.
func (s *model) solidAt(at fix.Vec) (solid bool) {
	s.scene().Overlapping(fix.Box{Min: at, Max: at.Add(fix.Vec{X: 1, Y: 1})}, collide.Solids, func(c *collide.Collider, _ fix.Vec) {
		solid = solid || isSteady(c) && c.Gate == 0 && c.Bit == 0
	})
	return solid
}

// continuesAbove reports whether p is a part of a ladder or a door that another part always carries on from, so that its top is no floor.
func (s *model) continuesAbove(p part) (found bool) {
	own := p.Of
	isDoor := own.Gate != 0 || s.Things.ThingOf(own).Does == life.Door
	if own.Kind != collide.Ladder && (own.Kind != collide.Solid || !isDoor || p.Edges != nil) {
		return false
	}
	above := fix.Box{Min: p.box.Min.Sub(fix.Vec{Y: collide.Seam}), Max: fix.Vec{X: p.box.Max.X, Y: p.box.Min.Y}}
	s.scene().Overlapping(above, 1<<own.Kind, func(c *collide.Collider, at fix.Vec) {
		b, isBox := c.Box.Add(at), len(c.Pieces) == 1 && c.Pieces[0].Edges == nil
		found = found || isSteady(c) && c.Gate&^own.Gate == 0 && (c.Bit == 0 || c.Bit == own.Bit) && isBox && b.Min.X <= above.Min.X && b.Max.X >= above.Max.X
	})
	return found
}
