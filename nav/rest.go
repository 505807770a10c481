package nav

import (
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file is the plans of an agent that is going nowhere: at the end of its route, or stuck on it.

// arrive plans the last walks of a route, and reports whether the agent is at its end already.
func (p *planner) arrive(b *body) (there bool) {
	last := p.route[len(p.route)-1]
	mustTouch, within := p.sim.goals != nil && uint32(p.valueOf(last)) == 0 && !p.valueOf(last).stranded(), p.g.cell.X/8
	if mustTouch {
		within = p.g.tolerance
	}
	offset := func(b *body) fix.Num { return b.Pos.X - p.g.feetAt(last, b.tick).X }
	p.bound = p.valueOf(last) + 1
	for _, shift := range [...]fix.Num{p.offsetToPoint(last, b.tick, within), 0} {
		end := *b
		if !p.approach(&end, last) || !p.sim.lineUp(&end, last, shift, within) {
			continue
		}
		needless := p.g.nodes[last].footing == Water || (offset(&end)-offset(b)).Abs() <= within
		if len(p.route) == 1 && end.touched == 0 && needless {
			break
		}
		p.consider(&end)
		if p.score != infinite {
			return false
		}
	}
	if len(p.route) > 1 || mustTouch {
		return false
	}
	p.stay(b, last)
	return true
}

// offsetToPoint returns how far from the last node of a route to stand, so as to be nearest to the field's point.
func (p *planner) offsetToPoint(last nodeID, tick int, within fix.Num) fix.Num {
	switch n, x := &p.g.nodes[last], p.point.X; {
	case p.sim.goals != nil || n.footing != Ground || p.routes.target.near != 0 || p.routes.target.within != 0:
		return 0
	case n.mover != nil:
		return (x - p.g.feetAt(last, tick).X).Clamp(p.g.cell.X * fix.Num(len(n.mover.phases[n.phase])))
	default:
		cell := p.g.boxOf(p.g.around(n.feet, 0, 0))
		return min(max(x, min(cell.Min.X+within, n.feet.X)), max(cell.Max.X-within, n.feet.X)) - n.feet.X
	}
}

// stay plans a short wait at a node; or, if it is not safe there, a way out.
func (p *planner) stay(b *body, at nodeID) {
	stays := func(wait *body) bool {
		if wait.supported() && (p.sim.nodeNear(wait) == at || p.g.nodes[at].mover != nil) {
			p.consider(wait)
		}
		return p.score != infinite
	}
	p.bound = infinite
	if wait := *b; p.sim.brake(&wait) && p.pause(&wait, at) && stays(&wait) {
		return
	}
	// A belt or a current may be taking it away.
	if back := *b; p.sim.lineUp(&back, at, 0, p.g.cell.X/8) && stays(&back) {
		return
	}
	p.escape(b)
}

// pause does nothing for a moment, except to keep its place in water.
func (p *planner) pause(b *body, at nodeID) bool {
	n, still := &p.g.nodes[at], len(p.sim.ownMoves) == 0 && p.g.things == nil && !p.sim.scene.World.Moving && p.g.anyPeriodIn(b.Box().Grow(p.g.margin)) == 0
	for left := p.g.second/8 + 1; left > 0; left-- {
		var in move.Input
		if n.footing == Water {
			in, _ = p.sim.steerToward(b, n.feet.Sub(b.Pos), Water)
		}
		was := b.State
		if !p.sim.step(b, in) {
			return false
		}
		if still && b.State == was {
			p.sim.repeat(b, left-1)
			break
		}
	}
	return true
}

// maxFailedPlans is how many tries in a row may fail before an agent says that it is blocked, and tries less often.
const maxFailedPlans = 6

// fail counts a decision that has found no way on.
func (a *Agent) fail() {
	a.failures++
	if a.failures == 0 {
		a.failures = 128 // it stays blocked, and its tries go on differing
	}
	if a.failures > maxFailedPlans && (a.status == Following || a.status == Venturing) {
		a.status = Blocked
	}
}

// retryLater waits, or shifts a little so that the next try starts from another state.
func (p *planner) retryLater(a *Agent, b *body, at nodeID) {
	status, riding := a.status, p.g.nodes[at].mover != nil
	a.fail()
	if riding {
		a.status = status // a platform takes it on to where there may be a way
	}
	p.bound, p.promised = infinite, false
	onLadder := b.footing() == Ladder
	if moved := *b; onLadder && p.g.nodes[at].footing == Ground && p.letGo(&moved) && p.sim.nodeNear(&moved) == at {
		p.consider(&moved) // a tall body can hang from one ladder just above the top of another
	} else if moved := *b; onLadder && p.g.tightLadder && a.failures%4 == 1 && p.sim.regrip(&moved, at) {
		p.consider(&moved)
	} else if moved := *b; !riding && p.shuffle(&moved, at, a.failures) {
		p.consider(&moved)
	}
	if p.score == infinite {
		p.stay(b, at)
	}
}

func (p *planner) letGo(b *body) bool {
	return p.sim.step(b, 0) && p.sim.step(b, move.Down|move.JumpButton) && p.sim.step(b, 0) && p.sim.land(b)
}

// shuffle goes to a node's place or a little aside, and on every other try hops too.
func (p *planner) shuffle(b *body, at nodeID, try uint8) bool {
	if !p.sim.lineUp(b, at, jitter(try, p.g.cell.X/3), p.g.tolerance) {
		return false
	}
	if try%2 == 0 {
		regrips := p.g.nodes[at].footing == Ladder
		if !p.sim.hold(b, move.JumpButton, int(try%8)+1) || regrips && (!p.sim.step(b, 0) || !p.sim.step(b, move.Up)) || !p.sim.land(b) {
			return false
		}
	}
	return p.sim.hold(b, 0, min(max(int(try)-maxFailedPlans, 0)*p.g.second/8, p.g.second)+1) && b.supported() && p.sim.nodeNear(b) == at
}

// jitter returns an offset within ±limit that differs for each n, and is 0 for 0.
func jitter(n uint8, limit fix.Num) fix.Num { return limit * fix.Num(int8(n*157)) / 128 }
