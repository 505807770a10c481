package bound

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
)

const (
	// margin is added to each tick's move, for rounding and for the seams that a body is lifted over.
	margin = 2 * collide.Seam
	// unbounded is a speed that crosses any level in one tick.
	unbounded = fix.Max

	// withFlights are the launching moves that the bound has flights for. With any other, the body is taken to fly.
	withFlights = move.AirJumpMove | move.DashMove | move.WallJumpMove | move.GlideMove | move.SpringMove | climbs
	climbs      = move.ClimbMove | move.LedgeMove | move.LadderMove | move.SwimMove
)

// tunings is a character's tuning on each surface and in each zone that a level has.
type tunings []*move.Tuning

func (ts tunings) most(of func(*move.Tuning) fix.Num) fix.Num {
	most := of(ts[0])
	for _, tu := range ts[1:] {
		most = max(most, of(tu))
	}
	return most
}

func (ts tunings) least(of func(*move.Tuning) fix.Num) fix.Num {
	return -ts.most(func(tu *move.Tuning) fix.Num { return -of(tu) })
}

func (ts tunings) longest(of func(*move.Tuning) uint16) int {
	return int(ts.most(func(tu *move.Tuning) fix.Num { return fix.Num(of(tu)) }))
}

func (ts tunings) any(is func(*move.Tuning) bool) bool { return slices.ContainsFunc(ts, is) }

// when returns n if a move is on, and otherwise 0.
func when(on bool, n fix.Num) fix.Num {
	if on {
		return n
	}
	return 0
}

// limits is the most that a character can do anywhere in one level. Each figure
// is the most generous over its tunings, so a body may change tuning at any tick.
type limits struct {
	bases    tunings // of its feels
	all, air tunings // air: those that hold off the ground
	dashing  tunings // those that a dash can meet: of the feels that have one, or of all if a power takes it away
	stomp    fix.Num // the highest that an enemy throws it
	alone    bool    // it has one tuning, and the level has no power
	jolts    bool    // a thing can end a move early

	half, short, tall fix.Num // the body; short is its crouched height

	// It keeps up cruise sideways. No move leaves it faster than peak, and it
	// loses at least drag of the difference on each tick.
	cruise, peak, drag fix.Num
	dashSpeed          fix.Num // sideways, while it dashes
	lift               fix.Vec // the most speed taken from a platform, without signs

	kinds collide.Kinds // that the level has
	uses  move.Set      // the moves that some tuning has, and that those give a use for

	ladders, swims              bool
	dashes, grips, hangs, drops bool

	windy bool // it may be on the ground while its velocity points up

	reach   fix.Num // how far away a wall can be used
	corner  fix.Num // how far a ceiling's corner can nudge it
	guide   fix.Num // how far it can be guided into an opening
	airStep fix.Num // how far it can be lifted onto a ledge in the air
}

func newLimits(bases tunings, parts []part, things *life.Level) *limits {
	p := &limits{bases: bases, half: bases[0].Half, short: bases[0].Height, tall: bases[0].Height}
	loses := len(bases) > 1 && slices.ContainsFunc(things.Feels, func(f life.Feel) bool { return losesDash(things, f) })
	for _, base := range bases {
		if base.Crouch.Enabled {
			p.short = base.Crouch.Height
		}
		first := len(p.all)
		p.addTunings(base, parts)
		if dashes(base) || loses {
			p.dashing = append(p.dashing, p.all[first:]...)
		}
	}
	all := p.all
	for i := range parts {
		p.kinds, p.stomp = p.kinds|1<<parts[i].Of.Kind, max(p.stomp, things.ThingOf(parts[i].Of).Stomp)
	}
	p.jolts = p.stomp > 0 || len(things.Pads) > 0
	for _, tu := range all {
		p.uses |= tu.Moves(p.kinds)
	}
	p.ladders, p.swims, p.dashes = p.uses.Has(move.LadderMove), p.uses.Has(move.SwimMove), p.uses.Has(move.DashMove)
	p.grips, p.hangs, p.drops = p.uses.Has(move.WallJumpMove|move.ClimbMove), p.uses.Has(move.LedgeMove), p.uses.Has(move.DropMove)
	p.windy = all.any(func(tu *move.Tuning) bool { return tu.Drift.Y != 0 })
	p.reach = all.most(func(tu *move.Tuning) fix.Num { return when(p.grips, tu.Wall.Reach) }) + margin
	p.corner = all.most(func(tu *move.Tuning) fix.Num { return tu.Rules.DodgeUp })
	p.guide = all.most(func(tu *move.Tuning) fix.Num { return tu.Guide + when(tu.Guide != 0, 2*margin) })
	p.airStep = all.most(func(tu *move.Tuning) fix.Num { return tu.Rules.AirStep })

	var platform fix.Num
	for i := range parts {
		if c := parts[i].Of; collide.Obstacles.Has(c.Kind) {
			platform = max(platform, topSpeed(c.Motion))
		}
	}
	p.lift.X = all.most(func(tu *move.Tuning) fix.Num { return min(platform.Mul(tu.Platform.Keep), tu.Platform.MaxSide) })
	p.lift.Y = all.most(func(tu *move.Tuning) fix.Num { return min(platform.Mul(tu.Platform.Keep), tu.Platform.MaxUp) })
	p.alone = len(all) == 1 && len(things.Powers) == 0
	p.findSpeeds(parts)
	return p
}

// dashes reports whether a feel has a dash, anywhere.
func dashes(base *move.Tuning) bool {
	return base.Dash.Enabled || tunings(slices.Concat(base.Variants...)).any(func(tu *move.Tuning) bool { return tu.Dash.Enabled })
}

// losesDash reports whether a power takes a feel's dash away.
func losesDash(things *life.Level, f life.Feel) bool {
	return dashes(f.Tuning()) && slices.ContainsFunc(f.After, func(next uint16) bool { return !dashes(things.Feels[next].Tuning()) })
}

// throws reports whether a surface or a zone with that tag is a spring.
func (p *limits) throws(tag string) bool {
	return p.bases.any(func(tu *move.Tuning) bool { return tu.Throws(tag) })
}

// squeeze returns the furthest that the body is pushed aside instead of being crushed.
func (p *limits) squeeze() fix.Num {
	return p.bases.most(func(tu *move.Tuning) fix.Num { return tu.Squeeze })
}

// addTunings lists a feel's tunings for the tags that the level uses.
func (p *limits) addTunings(base *move.Tuning, parts []part) {
	if base.Tags == nil {
		p.all, p.air = append(p.all, base), append(p.air, base)
		return
	}
	zones, surfaces := []int{0}, []int{0}
	for i := range parts {
		c := parts[i].Of
		tag := slices.Index(base.Tags, c.Tag) + 1
		if collide.Zones.Has(c.Kind) && !slices.Contains(zones, tag) {
			zones = append(zones, tag)
		}
		if collide.Floors.Has(c.Kind) && !slices.Contains(surfaces, tag) {
			surfaces = append(surfaces, tag)
		}
	}
	for _, zone := range zones {
		p.air = append(p.air, base.Variants[zone][0])
		for _, surface := range surfaces {
			p.all = append(p.all, base.Variants[zone][surface])
		}
	}
}

// topSpeed returns the furthest that a motion goes along an axis in one tick.
func topSpeed(m *collide.Motion) (top fix.Num) {
	for i := 1; m != nil && i < len(m.Stops); i++ {
		if leg := m.Stops[i].Offset.Sub(m.Stops[i-1].Offset).Span(); leg > 0 {
			top = max(top, leg.Div(max(m.Stops[i].Time-m.Stops[i-1].Time, 1))+margin)
		}
	}
	return top
}

func (p *limits) findSpeeds(parts []part) {
	p.cruise, p.drag = p.air.most(runSpeed), p.all.least(dragRate)
	p.peak = max(p.all.most(runSpeed), p.all.most(p.impartedSpeed))
	if p.swims || p.windy || p.all.any(func(tu *move.Tuning) bool { return tu.Spring.Side != 0 }) {
		p.drag = 0 // each can hand it speed in the middle of a flight
	}

	dash := p.all.most(func(tu *move.Tuning) fix.Num { return when(tu.Dash.Enabled, tu.Dash.Speed) })
	keeps := p.all.any(func(tu *move.Tuning) bool { return tu.Dash.Enabled && tu.Dash.KeepSpeed })
	slide := max(fix.One, p.all.most(func(tu *move.Tuning) fix.Num { return when(tu.Dash.EightWays, tu.Dash.SlideBoost) }))
	if p.dashes && p.dashCanBeCut() {
		p.peak = max(p.peak, dash.Mul(slide))
		if keeps && slide > fix.One {
			p.peak = unbounded
		}
	}

	// A wall keeps speed fresh for some ticks.
	steady := p.all.least(func(tu *move.Tuning) fix.Num {
		return dragRate(tu) / (fix.Num(tu.Wall.KeepTicks) + 1 + when(tu.Wall.KeepTicks > 0, 1))
	})
	if gain := p.all.most(func(tu *move.Tuning) fix.Num { return tu.Jump.Boost }) + 2*p.lift.X; gain > min(p.drag, steady) {
		p.peak = min(p.boostedPeak(p.peak, parts), unbounded)
	} else {
		p.peak = min(p.peak+gain, unbounded)
	}
	if !p.relaunches() {
		p.drag = min(p.drag, steady)
	}
	p.dashSpeed = max(dash, when(keeps, p.peak)).Mul(slide)
}

// relaunches reports whether the leap that starts at any touch of a wall outdoes all that can have brought the body there.
// The speed that a wall keeps fresh is then no more than the leap has.
func (p *limits) relaunches() bool {
	tu := p.all[0]
	return p.alone && p.grips && !p.tires() && !p.jolts && !tu.Springs() && tu.AirJump.Count == 0 && tu.Jump.ArcCount == 1 && !tu.Quirks.LateGravity &&
		tu.Quirks.FirstGravity == 0 && tu.Jump.Arcs[0].Rise <= tu.Jump.Arcs[0].Fall &&
		(!p.dashes || max(tu.Dash.ExitSpeed.Mul(tu.Dash.ExitUp), tu.Dash.LowLaunch) <= leapSpeed(tu))
}

// leapSpeed returns the fastest launch off a wall.
func leapSpeed(tu *move.Tuning) fix.Num {
	return max(tu.Jump.Arcs[0].Launch, when(tu.Wall.Jump, max(tu.Wall.Launch, when(tu.Dash.Enabled, tu.Dash.BounceLaunch))))
}

// dashCanBeCut reports whether something can end a dash early and leave the body its speed.
func (p *limits) dashCanBeCut() bool {
	return p.jolts || p.all.any((*move.Tuning).Springs) || p.dashing.any(func(tu *move.Tuning) bool { return tu.Dash != p.dashing[0].Dash })
}

// runSpeed returns the highest sideways speed that steering reaches.
func runSpeed(tu *move.Tuning) fix.Num {
	if m := &tu.Momentum; m.Enabled {
		return max(tu.Run.Speed, max(m.WalkRate, m.RunRate, m.BrakeRate).Mul(m.Turn)+tu.Quirks.SpeedStep)
	}
	return tu.Run.Speed.Mul(max(tu.Run.Burst, fix.One)) + tu.Quirks.SpeedStep
}

// impartedSpeed returns the highest sideways speed that a move can hand to the body.
func (p *limits) impartedSpeed(tu *move.Tuning) fix.Num {
	return tu.Limits(tu.Moves(p.kinds)).Side + tu.Quirks.SpeedStep
}

// dragRate returns the least that a tick takes off a speed above the run speed, whatever is held.
func dragRate(tu *move.Tuning) fix.Num {
	run := &tu.Run
	if tu.Momentum.Enabled || run.AirOff || run.Coast || tu.Spring.Lock > 0 {
		return 0
	}
	drag := unbounded
	for _, c := range []*move.Control{&run.Ground, &run.Air} {
		for _, ramp := range []*move.Ramp{&c.Decel, &c.Turn, &c.Overspeed} {
			if ramp.Step != 0 {
				drag = min(drag, cmp.Or(run.Walk, run.Speed).Mul(ramp.Step))
			}
		}
	}
	if tu.Crouch.Enabled {
		drag = min(drag, tu.Crouch.Friction)
	}
	return drag
}

// stride returns the longest sideways move that a step makes in one slice, in a level that wide.
func (p *limits) stride(width fix.Num) fix.Num {
	const slices = 1024
	speed := p.fastest()
	return max(min(speed, min(2*p.half, p.tall)/2+1), min(speed, width)/slices+1)
}

// fastest returns the furthest that the body goes sideways in one tick by itself.
func (p *limits) fastest() fix.Num {
	return max(p.peak, p.dashSpeed) + p.all.most(func(tu *move.Tuning) fix.Num { return tu.Drift.X.Abs() }) + margin
}

// dashCorner returns how far a dash can be nudged round any corner, or the body guided round one.
func (p *limits) dashCorner() fix.Num {
	return max(p.guide, p.all.most(func(tu *move.Tuning) fix.Num { return when(tu.Dash.Enabled, tu.Dash.Rules.DodgeSide) }))
}
