package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file deals with hazards that move or blink. The graph is built without them,
// and only marks their ground. An agent stops there only with a rehearsed way to get clear.

// threat is the ground of such a hazard.
type threat struct {
	area   fix.Box
	period int
}

// threatPeriodIn returns the common period of the threats to an area, or 0 if there are none.
func (g *graph) threatPeriodIn(area fix.Box) (period int) {
	for _, t := range g.threats {
		if t.area.Overlaps(area) {
			period = commonPeriod(period, t.period)
		}
	}
	return period
}

// exposedAt reports whether a threat can meet a body anywhere in the cell of a place.
func (g *graph) exposedAt(p place) bool {
	box := g.boxAt(p.feet)
	box.Min.X, box.Max.X = box.Min.X-g.cell.X/2, box.Max.X+g.cell.X/2
	return g.exposedIn(box)
}

// exposedIn reports whether a threat can be in an area, or anything else that may spoil a route: what breaks, roams or shoots.
func (g *graph) exposedIn(area fix.Box) bool {
	return g.threatPeriodIn(area) != 0 || slices.ContainsFunc(g.unsure, area.Overlaps)
}

// jostledAt reports whether a solid that moves or blinks can come where a body is at a node that stays put.
// It may then be unable to wait there for its moment.
func (g *graph) jostledAt(n *node) bool {
	return n.mover == nil && slices.ContainsFunc(g.movers, func(k *mover) bool {
		return k.collider.Kind == collide.Solid && k.swept.Overlaps(g.boxAt(n.feet).Grow(-collide.Seam))
	})
}

// sinks reports whether a platform takes a rider out of the bottom, unless that gets off in time.
func (g *graph) sinks(k *mover) bool {
	return k != nil && k.swept.Max.Y-k.collider.Box.Size().Y > g.bottom
}

// anyPeriodIn returns the common period of all that comes and goes in an area, or 0.
func (g *graph) anyPeriodIn(area fix.Box) int {
	return commonPeriod(g.threatPeriodIn(area), g.periodIn(area))
}

// reachSafety goes on from a body at rest until it is shown to be safe: nothing comes
// its way, or it runs to where nothing does, or it jumps over what does.
func (p *planner) reachSafety(b *body) bool {
	period := p.g.anyPeriodIn(b.Box())
	if period == 0 {
		return true
	}
	safe, hit := p.survivalTime(*b, min(period, 60*p.g.second))
	if !hit {
		return true
	}
	for _, way := range [...]fix.Num{-fix.Num(b.Facing()), fix.Num(b.Facing())} {
		if run := *b; p.runClear(&run, way) {
			*b = run
			return true
		}
	}
	// A jump away from it would only put the matter off.
	_, coming := p.movingIn(b.Box().Grow(p.g.cell.X/4), b.tick+safe)
	for _, lead := range [...]int{4, 2, 6, 9} {
		for _, way := range [...]fix.Num{-coming.Sign(), 0} {
			if jump := *b; p.idle(&jump, max(safe-lead*p.g.apexTicks/4, 1)) && p.jumpOver(&jump, way) {
				*b = jump
				return true
			}
		}
	}
	return false
}

// survivalTime returns for how many ticks a body at rest lives if it stays so, and whether it dies within a limit.
func (p *planner) survivalTime(b body, limit int) (ticks int, hit bool) {
	for start := b.ticks; ; {
		ticks = int(b.ticks - start)
		if ticks >= limit {
			return ticks, false
		}
		if !p.idle(&b, min(p.g.second/4+1, limit-ticks)) || !b.supported() && !p.sim.land(&b) {
			return int(b.ticks - start), true
		}
	}
}

// idle lets a body stand for some ticks. It does not step through those in which nothing is near it.
func (p *planner) idle(b *body, ticks int) bool {
	const glance = 4
	for ticks > 0 {
		was := b.State
		ticks--
		if !p.sim.step(b, 0) {
			return false
		}
		for ; b.State == was && ticks >= glance; ticks -= glance {
			if near, _ := p.movingIn(b.Box().Grow(p.g.cell.X), b.tick+glance); near {
				break
			}
			p.sim.inputs = append(p.sim.inputs[:b.ticks], make([]move.Input, glance)...)
			b.tick, b.ticks = b.tick+glance, b.ticks+glance
		}
	}
	return true
}

// movingIn reports whether anything that moves or blinks is in an area at some tick, and its sideways speed.
func (p *planner) movingIn(area fix.Box, tick int) (found bool, speed fix.Num) {
	p.sim.now.Tick = tick
	if !p.sim.spend(1) {
		return true, 0
	}
	p.sim.scene.Overlapping(area, collide.Obstacles|collide.Sensors, func(c *collide.Collider, _ fix.Vec) {
		found, speed = found || c.Motion != nil || c.Blink.Period != 0, speed+c.Velocity(&p.sim.now).X
	})
	return found, speed
}

// runClear runs one way, jumping at walls, until it can stop where nothing comes.
func (p *planner) runClear(b *body, way fix.Num) bool {
	tier := p.valueOf(p.sim.nodeNear(b)).tier()
	for left, walls := 12*p.g.second, 0; left > 0 && walls < 3; left-- {
		if !p.sim.step(b, p.g.toward(way)) || b.Pushing && b.Grounded && !p.jumpWall(b, way, &walls) {
			return false
		}
		if b.supported() && p.g.anyPeriodIn(b.Box().Grow(p.g.cell.X/4)) == 0 {
			end := p.sim.settle(b)
			return end != none && p.valueOf(end).tier() <= tier && p.g.anyPeriodIn(b.Box()) == 0
		}
	}
	return false
}

func (p *planner) jumpWall(b *body, way fix.Num, count *int) bool {
	*count++
	return p.sim.hold(b, p.g.toward(way)|move.JumpButton, p.g.apexTicks) && p.sim.step(b, p.g.toward(way)) && p.sim.land(b)
}

// jumpOver makes a full jump, after which the body must have a second's peace.
func (p *planner) jumpOver(b *body, way fix.Num) bool {
	tier := p.valueOf(p.sim.nodeNear(b)).tier()
	if !p.sim.hold(b, p.g.toward(way)|move.JumpButton, p.g.apexTicks) || !p.sim.land(b) {
		return false
	}
	end := p.sim.settle(b)
	if end == none || p.valueOf(end).tier() > tier {
		return false
	}
	_, hit := p.survivalTime(*b, p.g.second)
	return !hit
}
