package nav

import (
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

// threatIn returns the common period of the threats to an area, or 0 if there are none.
func (g *Graph) threatIn(area fix.Box) (period int) {
	for _, t := range g.threats {
		if t.area.Overlaps(area) {
			period = commonPeriod(period, t.period)
		}
	}
	return period
}

// exposedAt reports whether a threat can meet a body anywhere in the cell of a place.
func (g *Graph) exposedAt(p place) bool {
	box := g.boxAt(p.feet)
	box.Min.X, box.Max.X = box.Min.X-g.pitch.X/2, box.Max.X+g.pitch.X/2
	return g.threatIn(box) != 0
}

// restless returns the common period of all that comes and goes in an area, or 0.
func (g *Graph) restless(area fix.Box) int { return commonPeriod(g.threatIn(area), g.periodIn(area)) }

// risky reports whether the route from a node crosses the ground of a threat.
func (fl *flood) risky(g *Graph, id nodeID) bool {
	for len(g.threats) > 0 {
		e, l, ok := fl.next(g, id)
		if risky := g.nodes[id].exposed || l != nil && l.exposed; risky || !ok {
			return risky
		}
		if fl.finishesBy(id, l) {
			return g.nodes[e.to].exposed
		}
		id = e.to
	}
	return false
}

// getClear goes on from a body at rest until it is shown to be safe: nothing comes
// its way, or it runs to where nothing does, or it jumps over what does.
func (p *planner) getClear(b *body) bool {
	period := p.restless(b.Box())
	if period == 0 {
		return true
	}
	safe, hit := p.lasts(*b, min(period, 60*p.second))
	if !hit {
		return true
	}
	for _, way := range [...]fix.Num{-fix.Num(b.Facing()), fix.Num(b.Facing())} {
		if run := *b; p.flee(&run, way) {
			*b = run
			return true
		}
	}
	// A jump away from it would only put the matter off.
	_, coming := p.astir(b.Box().Grow(p.pitch.X/4), b.tick+safe)
	for _, lead := range [...]int{4, 2, 6, 9} {
		for _, way := range [...]fix.Num{-coming.Sign(), 0} {
			if jump := *b; p.skip(&jump, max(safe-lead*p.apex/4, 1)) && p.vault(&jump, way) {
				*b = jump
				return true
			}
		}
	}
	return false
}

// lasts returns for how many ticks a body at rest lives if it stays so, and whether it dies within a limit.
func (p *planner) lasts(b body, limit int) (ticks int, hit bool) {
	for start := b.ticks; ; {
		if ticks = int(b.ticks - start); ticks >= limit {
			return ticks, false
		}
		if !p.skip(&b, min(p.second/4+1, limit-ticks)) || !b.footed() && !p.comeDown(&b) {
			return int(b.ticks - start), true
		}
	}
}

// skip lets a body stand for some ticks. It does not step through those in which nothing is near it.
func (p *planner) skip(b *body, ticks int) bool {
	const glance = 4
	for ticks > 0 {
		was := b.State
		if ticks--; !p.step(b, 0) {
			return false
		}
		for ; b.State == was && ticks >= glance; ticks -= glance {
			if near, _ := p.astir(b.Box().Grow(p.pitch.X), b.tick+glance); near {
				break
			}
			p.keys = append(p.keys[:b.ticks], make([]move.Input, glance)...)
			b.tick, b.ticks = b.tick+glance, b.ticks+glance
		}
	}
	return true
}

// astir reports whether anything that moves or blinks is in an area at some tick, and its sideways speed.
func (p *planner) astir(area fix.Box, tick int) (found bool, speed fix.Num) {
	p.now.Tick = tick
	p.steps++
	p.scene.Overlapping(area, collide.Obstacles|collide.Sensors, func(c *collide.Collider, _ fix.Vec) {
		found, speed = found || c.Motion != nil || c.Blink.Period != 0, speed+c.Velocity(&p.now).X
	})
	return found, speed
}

// flee runs one way, jumping at walls, until it can stop where nothing comes.
func (p *planner) flee(b *body, way fix.Num) bool {
	tier := p.valueOf(p.nodeNear(b)).tier()
	for left, walls := 12*p.second, 0; left > 0 && walls < 3; left-- {
		if !p.step(b, p.toward(way)) || b.Pushing && b.Grounded && !p.leapAhead(b, way, &walls) {
			return false
		}
		if b.footed() && p.restless(b.Box().Grow(p.pitch.X/4)) == 0 {
			end := p.settle(b)
			return end != none && p.valueOf(end).tier() <= tier && p.restless(b.Box()) == 0
		}
	}
	return false
}

func (p *planner) leapAhead(b *body, way fix.Num, count *int) bool {
	*count++
	return p.hold(b, p.toward(way)|move.JumpButton, p.apex) && p.step(b, p.toward(way)) && p.comeDown(b)
}

// vault makes a full jump, after which the body must have a second's peace.
func (p *planner) vault(b *body, way fix.Num) bool {
	tier := p.valueOf(p.nodeNear(b)).tier()
	if !p.hold(b, p.toward(way)|move.JumpButton, p.apex) || !p.comeDown(b) {
		return false
	}
	end := p.settle(b)
	if end == none || p.valueOf(end).tier() > tier {
		return false
	}
	_, hit := p.lasts(*b, p.second)
	return !hit
}
