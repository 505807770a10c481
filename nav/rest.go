package nav

import (
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file is the plans of an agent that is going nowhere: at the end of its route, or stuck on it.

// finish plans the last strides of a route, and reports whether the agent is at its end already.
func (p *planner) finish(b *body) (there bool) {
	last := p.route[len(p.route)-1]
	mustTouch, within := p.goals != nil && p.valueOf(last) == 0, p.pitch.X/8
	if mustTouch {
		within = p.sway
	}
	offset := func(b *body) fix.Num { return b.Pos.X - p.feetAt(last, b.tick).X }
	p.bar = p.valueOf(last) + 1
	for _, shift := range [...]fix.Num{p.exactly(last, b.tick, within), 0} {
		end := *b
		if !p.approach(&end, last) || !p.lineUp(&end, last, shift, within) {
			continue
		}
		needless := p.nodes[last].footing == Water || (offset(&end)-offset(b)).Abs() <= within
		if len(p.route) == 1 && end.touched == 0 && needless {
			break
		}
		if p.offer(&end); p.score != lost {
			return false
		}
	}
	if len(p.route) > 1 || mustTouch {
		return false
	}
	p.stay(b, last)
	return true
}

// exactly returns how far from the last node of a route to stand, so as to be nearest to the field's point.
func (p *planner) exactly(last nodeID, tick int, within fix.Num) fix.Num {
	switch n, x := &p.nodes[last], p.field.point.X; {
	case p.goals != nil || n.footing != Ground:
		return 0
	case n.clock != nil:
		return (x - p.feetAt(last, tick).X).Clamp(p.pitch.X * fix.Num(len(n.clock.phases[n.phase])))
	default:
		cell := p.boxOf(p.around(n.feet, 0, 0))
		return min(max(x, min(cell.Min.X+within, n.feet.X)), max(cell.Max.X-within, n.feet.X)) - n.feet.X
	}
}

// stay plans a short wait at a node; or, if it is not safe there, a way out.
func (p *planner) stay(b *body, at nodeID) {
	stays := func(wait *body) bool {
		if wait.footed() && (p.nodeNear(wait) == at || p.nodes[at].clock != nil) {
			p.offer(wait)
		}
		return p.score != lost
	}
	p.bar = lost
	if wait := *b; p.brake(&wait) && p.pause(&wait, at) && stays(&wait) {
		return
	}
	// A belt or a current may be taking it away.
	if back := *b; p.lineUp(&back, at, 0, p.pitch.X/8) && stays(&back) {
		return
	}
	p.escape(b)
}

// pause does nothing for a moment, except to keep its place in water.
func (p *planner) pause(b *body, at nodeID) bool {
	for range p.second/8 + 1 {
		var in move.Input
		if n := &p.nodes[at]; n.footing == Water {
			in, _ = p.heading(b, n.feet.Sub(b.Pos), Water)
		}
		if !p.step(b, in) {
			return false
		}
	}
	return true
}

// patience is how many tries in a row may fail before an agent says that it is blocked, and tries less often.
const patience = 6

// balk waits, or shifts a little so that the next try starts from another state.
func (p *planner) balk(a *Agent, b *body, at nodeID) {
	if a.balked++; a.balked == 0 {
		a.balked = 128 // it stays out of patience, and its tries go on differing
	}
	riding := p.nodes[at].clock != nil
	if a.balked > patience && !riding && a.status != NoRoute {
		a.status = Blocked
	}
	p.bar, p.promised = lost, false
	onLadder := b.footing() == Ladder
	if moved := *b; onLadder && p.nodes[at].footing == Ground && p.letGo(&moved) && p.nodeNear(&moved) == at {
		p.offer(&moved) // a tall body can hang from one ladder just above the top of another
	} else if moved := *b; onLadder && p.snug && a.balked%4 == 1 && p.regrip(&moved, at) {
		p.offer(&moved)
	} else if moved := *b; !riding && p.fidget(&moved, at, a.balked) {
		p.offer(&moved)
	}
	if p.score == lost {
		p.stay(b, at)
	}
}

func (p *planner) letGo(b *body) bool {
	return p.step(b, 0) && p.step(b, move.Down|move.JumpButton) && p.step(b, 0) && p.comeDown(b)
}

// fidget goes to a node's place or a little aside, and on every other try hops too.
func (p *planner) fidget(b *body, at nodeID, try uint8) bool {
	if !p.lineUp(b, at, jitter(try, p.pitch.X/3), p.sway) {
		return false
	}
	if try%2 == 0 {
		regrips := p.nodes[at].footing == Ladder
		if !p.hold(b, move.JumpButton, int(try%8)+1) || regrips && (!p.step(b, 0) || !p.step(b, move.Up)) || !p.comeDown(b) {
			return false
		}
	}
	return p.hold(b, 0, min(max(int(try)-patience, 0)*p.second/8, p.second)+1) && b.footed() && p.nodeNear(b) == at
}

// jitter returns an offset within ±limit that differs for each n, and is 0 for 0.
func jitter(n uint8, limit fix.Num) fix.Num { return limit * fix.Num(int8(n*157)) / 128 }
