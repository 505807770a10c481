package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file bounds, for the sharp bound, how a body can go sideways.

// steering says by whose rules a tick is steered.
type steering uint8

const (
	inAir steering = iota
	onGround
)

// none is the span that holds nothing, and that leaves any other as it is in a hull.
var none = span{infinity, -infinity}

// profile holds, for each band of sideways speeds, the places at which the feet can have such a speed.
type profile []span

func (p profile) hull() span {
	all := none
	for _, x := range p {
		all = all.hull(x)
	}
	return all
}

// within returns the part of p that is in x, or nil if there is none.
func (p profile) within(x span) (part profile) {
	for band, own := range p {
		if own.meets(x) {
			if part == nil {
				part = emptyProfile(len(p))
			}
			part[band] = own.clip(x)
		}
	}
	return part
}

// absorb adds another profile to p, and reports whether that added anything.
func (p profile) absorb(o profile) (grew bool) {
	for band, x := range o {
		both := p[band].hull(x)
		grew, p[band] = grew || both != p[band], both
	}
	return grew
}

func emptyProfile(bands int) profile { return slices.Repeat(profile{none}, bands) }

// control is what a tick of steering can do.
type control struct {
	to     [][2]int // the first and the last band that it can lead to from each
	stops  bool     // it can also drop to any lower speed at once
	facing int8     // afterwards
}

// speeds cuts the sideways speeds of one tuning into bands.
type speeds struct {
	tu         *move.Tuning
	top, width fix.Num
	rest       int // the band of no speed, in the middle. If it is the only one, it holds all speeds.
	bands      []span
	controls   [2][3][]control // by steering, and by facing plus 1
}

func newSpeeds(tu *move.Tuning) *speeds {
	const mostBands = 48 // each way
	sp, run := &speeds{tu: tu, top: runSpeed(tu)}, &tu.Run
	slowest := min(run.Ground.Accel.MostGain(run.Speed), run.Air.Accel.MostGain(run.Speed))
	if m := &tu.Momentum; m.Enabled {
		slowest = max(m.WalkRate, m.RunRate, m.BrakeRate, 1)
	}
	if tu.Momentum.Enabled || run.Walk|run.Burst|run.SkidEnd|run.SkidBoost == 0 && slowest < run.Speed {
		// A band is a whole share of a tick's gain, so that rounding to bands adds nothing to that.
		shares := min(mostBands*slowest/sp.top, 3)
		sp.width = max((slowest+shares-1)/max(shares, 1), when(shares == 0, sp.top/mostBands), 1)
		sp.rest = int((sp.top + sp.width - 1) / sp.width)
	}
	for band := range 2*sp.rest + 1 {
		outer := fix.Num(band-sp.rest) * sp.width
		inner := outer - outer.Sign()*(sp.width-1)
		sp.bands = append(sp.bands, span{min(inner, outer.Clamp(sp.top)), max(inner, outer.Clamp(sp.top))})
	}
	if sp.rest == 0 {
		sp.bands[0] = span{-sp.top, sp.top}
	}
	for how, own := range [...]*move.Control{inAir: &run.Air, onGround: &run.Ground} {
		if tu.Momentum.Enabled {
			sp.controls[how] = [3][]control{sp.momentum(steering(how), -1), nil, sp.momentum(steering(how), 1)}
		} else {
			sp.controls[how][1] = []control{sp.ramps(own, run.LedgeStop)}
		}
	}
	return sp
}

func (sp *speeds) bandOf(v fix.Num) int {
	if sp.rest == 0 {
		return 0
	}
	return sp.rest + int(v.Sign()*((min(v.Abs(), sp.top)+sp.width-1)/sp.width))
}

func (sp *speeds) control(facing int8, stops bool, next func(v span) span) control {
	c := control{facing: facing, stops: stops}
	for _, v := range sp.bands {
		to := next(v)
		c.to = append(c.to, [2]int{sp.bandOf(to.lo), sp.bandOf(to.hi)})
	}
	return c
}

func (sp *speeds) ramps(c *move.Control, stops bool) control {
	top := sp.tu.Run.Speed
	gain, loss := c.Accel.MostGain(top), max(c.Decel.MostGain(top), c.Turn.MostGain(top))
	highest := func(v fix.Num) fix.Num {
		if v < 0 && v+loss <= 0 {
			return v + loss
		}
		if v < 0 || v > top {
			return max(v, 0) + gain
		}
		return max(c.Accel.After(v, top), gain)
	}
	return sp.control(0, stops, func(v span) span { return span{-highest(-v.lo), highest(v.hi)} })
}

// momentum returns the controls of a body that faces one way. Its rate grows while it faces away from where it is going.
func (sp *speeds) momentum(how steering, facing int8) []control {
	m, step := &sp.tu.Momentum, sp.tu.Quirks.SpeedStep
	push := func(v span, way fix.Num) span {
		seen := sp.seen(v)
		runs := how == onGround || seen.hi >= m.AirRun
		most := max(m.WalkRate, m.BrakeRate, when(runs, m.RunRate))
		least := min(m.WalkRate, m.BrakeRate, m.RunRate).Mul(min(m.Turn, fix.One))
		if isAhead := facing > 0 && v.lo >= max(step, 1) || facing < 0 && v.hi < 0; !isAhead {
			most = max(most, most.Mul(m.Turn))
		}
		if how == onGround && seen.lo < m.SkidStop {
			v = v.hull(span{})
		}
		limit := sp.top
		if !runs && sp.tu.Run.Walk != 0 {
			limit = sp.tu.Run.Walk + step
		}
		switch {
		case way > 0:
			return span{min(v.lo+least, max(v.lo, 0), limit), min(v.hi+most, limit)}
		case way < 0:
			return span{max(v.lo-most, -limit), max(v.hi-least, min(v.hi, step), -limit)}
		case how == onGround:
			return span{v.lo - when(v.hi > 0, most), v.hi + when(v.lo < 0, most)}
		}
		return v
	}
	ahead := fix.Num(facing)
	if how == inAir {
		return []control{sp.control(facing, true, func(v span) span { return push(v, 0).hull(push(v, 1)).hull(push(v, -1)) })}
	}
	return []control{
		sp.control(facing, true, func(v span) span { return push(v, 0).hull(push(v, ahead)) }),
		sp.control(-facing, true, func(v span) span { return push(v, -ahead) }),
	}
}

// moves returns the moves of a tick at some speeds. They are rounded down to the speed step.
func (sp *speeds) moves(v span) span {
	if step := sp.tu.Quirks.SpeedStep; step != 0 {
		return span{floorDiv(v.lo, step) * step, floorDiv(v.hi, step) * step}
	}
	return v
}

// seen returns the sizes of those moves.
func (sp *speeds) seen(v span) span {
	v = sp.moves(v)
	return span{max(v.lo, -v.hi, 0), max(v.hi, -v.lo)}
}

// steer returns a profile after a tick of steering. Only the speeds that give a jump of that tier take part, unless it is -1.
func (sp *speeds) steer(p profile, c *control, tier int) profile {
	allowed, j := span{0, infinity}, &sp.tu.Jump
	if tier > 0 {
		allowed.lo = j.Arcs[tier].From
	}
	if tier >= 0 && tier+1 < int(j.ArcCount) {
		allowed.hi = j.Arcs[tier+1].From - 1
	}
	next := emptyProfile(len(p))
	for band, x := range p {
		if x.empty() || tier >= 0 && !allowed.meets(sp.seen(sp.bands[band])) {
			continue
		}
		for to := c.to[band][0]; to <= c.to[band][1]; to++ {
			next[to] = next[to].hull(x)
		}
	}
	for far := sp.rest; c.stops && far > 0; far-- {
		next[sp.rest+far-1] = next[sp.rest+far-1].hull(next[sp.rest+far])
		next[sp.rest-far+1] = next[sp.rest-far+1].hull(next[sp.rest-far])
	}
	if c.stops && sp.tu.Quirks.SpeedStep != 0 && sp.rest > 0 {
		// A stop keeps the part of the speed that does not show.
		for band := sp.rest + 1; band <= sp.bandOf(sp.tu.Quirks.SpeedStep); band++ {
			next[band] = next[band].hull(next[sp.rest])
		}
	}
	return next
}
