package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
)

// This file keeps a body that climbs within its stamina of the highest floor that it has stood on.

// mostRests is how many times a flood is begun again from a higher floor. After that every wall can be climbed.
const mostRests = 3

// rests holds what is supposed of the floors that the body gets to: none is above highest.
// A flood that gets higher, and was held back by that, is begun again.
type rests struct {
	highest, found fix.Num
	tries          int
	heldBack       bool
}

// isOutdated reports whether a flood must be begun again, and if so prepares for that.
func (r *rests) isOutdated() bool {
	if !r.heldBack || r.found >= r.highest {
		return false
	}
	r.highest, r.heldBack, r.tries = r.found, false, r.tries+1
	return true
}

// tires reports whether all the grip that the body has runs out.
func (p *limits) tires() bool {
	c := &p.all[0].Climb
	return p.alone && p.uses&(climbs|move.WallJumpMove|move.SpringMove) == move.ClimbMove && c.Stamina != 0 && c.UpCost != 0 && c.JumpCost != 0
}

// findClimb returns the most that the body can gain in height between two floors, or infinity if that is not known.
func (s *model) findClimb() fix.Num {
	tu := s.all[0]
	c, leap := &tu.Climb, fix.Num(0)
	if !s.tires() || !s.blocky || s.moves.flies || s.jolts || s.windy || s.guide != 0 || s.placed().Pos != s.Start.Pos || len(s.Things.Wraps) > 0 ||
		slices.ContainsFunc(s.parts, func(p part) bool { return s.Things.ThingOf(p.Of).Does == life.Refill }) {
		return infinity
	}
	for _, f := range s.moves.all {
		leap = max(leap, f.rise()+s.dashCorner()*fix.Num(tu.Dash.Ticks+1)*s.slices()+s.airStep)
	}
	// The last tick of a climb, and the last jump, can spend more than is left. A body that lets go
	// keeps its speed, so each tick of climbing can buy a whole flight.
	const most = 1 << 16
	ticks, jumps := c.Stamina/c.UpCost+1, c.Stamina/c.JumpCost+1
	if ticks > most || jumps > most || leap > fix.Max/most {
		return infinity
	}
	jump, tap := s.moves.fromHold[0].rise(), s.moves.fromHold[1].rise()
	air := fix.Num(s.moves.refilled().airJumps) + fix.Num(s.moves.full.dashes) + when(s.dashes, 1)
	return max(ticks*tap, jumps*jump) + max(tap, jump) + (1+air)*leap
}

// withinStamina returns the part of a wall's grip that the body can climb to.
func (t *terrain) withinStamina(grip patch) patch {
	if top := t.rests.highest - t.longestClimb; t.longestClimb != infinity && t.rests.tries < mostRests && grip.y.lo < top {
		grip.y.lo, t.rests.heldBack = top, true
	}
	return grip
}
