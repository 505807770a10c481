package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file finds where the boosts of jumps cannot pile up.

// maxHop bounds the ticks of a jump that are counted.
const maxHop = 1 << 10

// boostedPeak returns the highest speed of a character whose every jump adds to it. unboosted is that without.
//
// A boost is added to whatever speed there is, so speed can grow without end unless each jump sheds its boost
// before the next. It does if the shortest jump lasts long enough, and nothing near a floor can cut it short.
func (p *limits) boostedPeak(unboosted fix.Num, parts []part) fix.Num {
	tu := p.all[0]
	j, d, gain := &tu.Jump, &tu.Dash, tu.Jump.Boost
	if !p.alone || p.drag == 0 || p.lift != (fix.Vec{}) || j.Fade != 0 || tu.AirJump.Count > 0 || p.drifts() || p.guide != 0 || p.dashCanBeCut() ||
		p.uses.Has(move.LadderMove|move.LedgeMove) || tu.Quirks.SpeedStep != 0 || tu.Jump.BufferDistance != 0 {
		return unbounded
	}
	slowest, fastest := unbounded, fix.Num(0)
	for _, arc := range j.Arcs[:j.ArcCount] {
		slowest, fastest = min(slowest, arc.Launch), max(fastest, arc.Launch)
	}
	shed, kept := int(min((gain+p.drag-1)/p.drag, maxHop)), int(tu.Wall.KeepTicks)
	// A dash downward keeps its speed only if it ends in the air, and the jump has then had to rise that far first.
	dive := d.Enabled && d.KeepSpeed && d.EightWays
	if p.shortestHop(slowest) < shed+kept || dive && d.Speed.Mul(diagonal-1)*fix.Num(d.Ticks)-p.coyoteDrop(int(j.Coyote)+1) < fastest*fix.Num(shed+1) {
		return unbounded
	}

	// A jump that has not shed its boost is within this of the floor that it left.
	peak, ticks := unboosted+gain, fix.Num(shed+kept+2)+when(d.Enabled, fix.Num(d.Ticks)+1)
	fall := max(tu.Fall.Limit+tu.Fall.FastExtra+2*tu.Quirks.FallStep, j.Rebound, when(d.Enabled, d.Speed), fastest, when(d.Enabled, d.LowLaunch))
	near := fix.Vec{X: max(peak, when(d.Enabled, d.Speed))*ticks + 2*p.half + p.corner + p.dashCorner(), Y: fall*ticks + p.tall + p.airStep + p.dashCorner()}
	widest, isLevel := p.levelFloors(parts, near, peak*fix.Num(kept))
	if !isLevel {
		return unbounded
	}

	// The speed of a jump out of a dash is added to only if that jump can land before it has shed as much.
	plain := *tu
	plain.Dash.JumpSpeed, plain.Dash.LowSpeed = 0, 0
	least := max(unboosted, max(runSpeed(tu), p.impartedSpeed(&plain))+gain)
	if d.LowSpeed != 0 {
		slowest = min(slowest, d.LowLaunch)
	}
	if widest < (least-gain)*fix.Num(p.shortestHop(slowest)) {
		return least
	}
	return peak
}

// shortestHop returns the fewest ticks in the air of a jump with that launch, on level ground. It may start late, from below the floor.
func (p *limits) shortestHop(launch fix.Num) (fewest int) {
	tu := p.all[0]
	j, gravity := &tu.Jump, tu.Quirks.FirstGravity
	for _, arc := range j.Arcs[:j.ArcCount] {
		gravity = max(gravity, arc.Rise, arc.Fall)
	}
	gravity = gravity.Mul(max(tu.Fall.FastGravity, fix.One)) + 1
	fewest = maxHop
	for late := 0; late <= int(j.Coyote) && late < fewest; late++ {
		y, speed, ticks := gravity*fix.Num(late*(late+1)/2)-launch, max(launch-launch.Mul(j.Cut), min(launch, j.CutSpeed))-1, late
		for ; ticks < fewest && (speed > 0 || y < -tu.Quirks.GroundTolerance-margin); ticks++ {
			speed -= gravity
			y -= speed
		}
		fewest = ticks
	}
	return fewest
}

// levelFloors reports whether nothing is near any floor but floors of its own height, and what lies beneath those.
// It also returns the widest stretch of places for the feet on floors that are near one another, with pit added if there are several.
func (p *limits) levelFloors(parts []part, near fix.Vec, pit fix.Num) (widest fix.Num, isLevel bool) {
	const mostParts = 1 << 10
	solid := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return !collide.Obstacles.Has(p.Of.Kind) })
	if len(solid) > mostParts || slices.ContainsFunc(solid, func(p part) bool { return p.Edges != nil || !isPermanent(p.Of) }) {
		return 0, false
	}
	// Only the part of a top that no solid rests on is a floor.
	floors := slices.DeleteFunc(slices.Clone(solid), func(floor part) bool {
		var above []span
		for _, other := range solid {
			if other.Of.Kind == collide.Solid && other.box.Min.Y < floor.box.Min.Y && other.box.Max.Y >= floor.box.Min.Y {
				above = append(above, span{other.box.Min.X, other.box.Max.X})
			}
		}
		return covers(above, span{floor.box.Min.X, floor.box.Max.X})
	})
	for _, floor := range floors {
		top, stretch := floor.box.Min.Y, floor.box
		around := fix.Box{Min: floor.box.Min.Sub(near), Max: fix.Vec{X: floor.box.Max.X, Y: top}.Add(near)}
		for _, other := range solid {
			if other.box.Overlaps(around) && other.box.Min.Y < top {
				return 0, false
			} else if other.box.Overlaps(around) && other.box.Min.Y == top {
				stretch = stretch.Union(other.box)
			}
		}
		widest = max(widest, stretch.Size().X+2*p.half+when(stretch.Size().X > floor.box.Size().X, pit))
	}
	return widest, true
}
