package platformer

import (
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// maxRise is the seconds for which a rise under a given gravity is followed.
const maxRise = 20

// arcKey is all that the arc of a jump given by height depends on.
type arcKey struct {
	Arc
	maxHold, fade, fadeDelay, hangSpeed, hangGravity float64
	fadeCurve                                        Curve
	lateGravity                                      bool
}

func (c *compiler) jump(p *Params) move.Jump {
	j := &p.Jump
	jump := move.Jump{
		MinHold: p.ticks(j.MinHold), MaxHold: p.ticks(j.MaxHold), Fade: fix.From(j.Fade),
		Cut: fix.From(j.Cut), CutSpeed: p.speed(j.CutSpeed),
		HangSpeed: p.speed(j.HangSpeed), HangGravity: fix.From(j.HangGravity),
		Boost: p.speed(j.Boost), Rebound: p.speed(j.Rebound),
		Coyote: p.ticks(j.Coyote), Buffer: p.ticks(j.Buffer), HeadGrace: p.ticks(j.HeadGrace),
		BufferDistance: fix.From(j.BufferDistance), BufferHeld: j.BufferHeld,
	}
	if j.MaxHold > 0 {
		jump.FadeDelay = fix.From(j.FadeDelay / j.MaxHold)
	}
	jump.FadeCurve = c.curve(j.FadeCurve)
	if j.FadeCurve == Instant {
		jump.FadeCurve = move.NewCurve([]fix.Vec{{}, {X: 1, Y: fix.One - 1}, {X: fix.One, Y: fix.One}})
	}
	for i, tier := range j.tiers() {
		if i > 0 && tier.From == 0 {
			continue
		}
		key := arcKey{tier.Arc, j.MaxHold, j.Fade, j.FadeDelay, j.HangSpeed, j.HangGravity, j.FadeCurve, p.Quirks.LateGravity}
		arc, known := c.arcs[key]
		if !known {
			arc = p.arc(tier.Arc, jump)
			c.arcs[key] = arc
		}
		arc.From = p.threshold(tier.From)
		jump.Arcs[jump.ArcCount] = arc
		jump.ArcCount++
	}
	return jump
}

func (p *Params) arc(a Arc, jump move.Jump) move.Arc {
	if a.Height == 0 {
		return move.Arc{Launch: p.speed(a.Speed), Rise: p.accel(a.Gravity), Fall: p.accel(a.Gravity * a.FallGravity)}
	}
	arc := solveArc(jump, fix.From(a.Height), fix.From(a.ApexTime*float64(p.TickRate)), p.Quirks.LateGravity)
	arc.Fall = max(arc.Rise.Mul(fix.From(a.FallGravity)), 1)
	return arc
}

// leapInto mends the jumps and the spring of tu, which is p on some floor. Once
// the body is off that floor, the gravity of air applies, so it is with that
// gravity that they must reach their heights.
func (p *Params) leapInto(air, tu *move.Tuning) {
	tu.Spring.Launch = move.ThrowSpeed(p.Spring.Height, air.Jump.Arcs[0].Rise)
	flight, n := air.Jump, uint8(0)
	flight.MaxHold = tu.Jump.MaxHold
	for i, tier := range p.Jump.tiers() {
		if i > 0 && tier.From == 0 {
			continue
		}
		arc, aloft := &tu.Jump.Arcs[n], air.Jump.Arcs[min(n, air.Jump.ArcCount-1)]
		n++
		if tier.Height > 0 && arc.Rise != aloft.Rise {
			arc.Rise, arc.Fall = aloft.Rise, aloft.Fall
			arc.Launch, _ = solveLaunch(&flight, arc.Rise, fix.From(tier.Height), air.Quirks.LateGravity, maxRise*p.TickRate)
		}
	}
}

// solveLaunch returns the slowest launch that reaches a height, and when that peaks.
func solveLaunch(jump *move.Jump, gravity, height fix.Num, lateGravity bool, maxTicks int) (launch, apex fix.Num) {
	rehearse := func(launch fix.Num) (height, apex fix.Num) {
		return move.Rehearse(jump, move.Arc{Launch: launch, Rise: gravity, Fall: gravity}, lateGravity, maxTicks)
	}
	launch = 1 + fix.Furthest(height, func(launch fix.Num) bool {
		reached, _ := rehearse(launch)
		return reached < height
	})
	_, apex = rehearse(launch)
	return launch, apex
}

// solveArc finds the launch speed and gravity with which the real step, with
// its hold, fade and hang, peaks at that height and that time. A formula would
// miss by an amount that depends on the tick rate.
func solveArc(jump move.Jump, height, apex fix.Num, lateGravity bool) move.Arc {
	maxTicks := 2*int(apex/fix.One) + 4
	gravity := max(1, fix.Furthest(min(100*height, move.MaxSpeed), func(gravity fix.Num) bool {
		_, peak := solveLaunch(&jump, gravity, height, lateGravity, maxTicks)
		return peak >= apex
	}))
	launch, _ := solveLaunch(&jump, gravity, height, lateGravity, maxTicks)
	return move.Arc{Launch: launch, Rise: gravity, Fall: gravity}
}
