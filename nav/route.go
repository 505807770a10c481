package nav

import (
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file is the plans that follow a route: on the run if that works, and else from rest, as the graph has seen it work.

// ampleShare is the budget for each agent and tick above which it compares more plans.
const ampleShare = 64

// horizon returns how far ahead an agent must begin to deal with a jump or a stop.
func (p *planner) horizon() cost { return cost(p.g.apexTicks+p.g.runUpTicks*3/4) * perTick }

// lookAhead fills in the route from a node, and reports whether it ends within the horizon.
// If nothing is within the horizon, the route is the walks that keep it so.
func (p *planner) lookAhead(at nodeID) (ends bool) {
	near, far := p.horizon(), p.horizon()+cost(p.g.second)*perTick/2
	p.route = append(p.route[:0], at)
	var ahead cost
	for ahead < far {
		e, ok := p.next(at)
		if !ok || e.jump != nil {
			if ahead <= near || len(p.route) <= 2 {
				p.jump = e.jump
				return !ok
			}
			break
		}
		if p.g.nodes[at].mover != nil {
			p.route = append(p.route, e.to)
			return false
		}
		p.route, at, ahead = append(p.route, e.to), e.to, ahead+e.cost
	}
	for len(p.route) > 2 && p.valueOf(p.route[len(p.route)-2])-p.valueOf(at) <= value(near) {
		p.route = p.route[:len(p.route)-1]
	}
	return false
}

// walkRoute plans the walks of the route.
func (p *planner) walkRoute(start *body) {
	b := *start
	// A rider may have yet to come to the phase of its own node.
	for at := p.route[0]; at == p.route[0] && p.g.nodes[at].mover != nil && int(b.ticks) < p.g.nodes[at].mover.period; {
		if !p.sim.step(&b, 0) || !p.sim.walkTo(&b, p.route[1]) {
			return
		}
		at = p.sim.settle(&b)
		if at == none {
			return
		}
	}
	for _, id := range p.route[1:] {
		if p.g.nodes[id].mover == nil && !p.sim.walkTo(&b, id) {
			return
		}
	}
	p.consider(&b)
}

// approach follows the route until a node is straight ahead.
func (p *planner) approach(b *body, to nodeID) bool {
	last := 0
	for i, id := range p.route {
		if n := &p.g.nodes[id]; n.footing != Ground || n.low {
			last = min(i+1, len(p.route)-1)
		}
		if id == to {
			last = min(last, i)
			break
		}
	}
	for _, id := range p.route[1 : last+1] {
		if !p.sim.walkTo(b, id) {
			return false
		}
	}
	return true
}

// jumpFromRest lines up at the start of the route's jump, ever more exactly, until its buttons work.
func (p *planner) jumpFromRest(start *body, failures uint8) {
	l, b := p.jump, *start
	if !p.approach(&b, l.start) {
		return
	}
	if l.snug {
		if p.sim.dropInto(&b, l.start, l.takeOff.X) {
			p.consider(&b)
		}
		return
	}
	shift := l.back + jitter(failures, 4*p.g.tolerance)
	for round, within := range [...]fix.Num{p.g.cell.X / 8, p.g.tolerance / 2, p.g.tolerance / 2} {
		if round == 2 && (p.g.tu.Quirks.FirstGravity == 0 || b.Tier == 1 || !p.hop(&b)) {
			return
		}
		if !p.sim.lineUp(&b, l.start, shift, within) || !p.coolDown(&b, l) {
			return
		}
		if p.jumpInTime(b, l, round > 0) {
			return
		}
	}
}

// hop makes a standing jump, after which a body whose falls depend on its last jump falls as the graph expects.
func (p *planner) hop(b *body) bool {
	return p.sim.step(b, 0) && p.sim.step(b, move.JumpButton) && p.sim.step(b, 0) && p.sim.land(b)
}

// coolDown waits until nothing is left of earlier moves that could spoil a jump.
func (p *planner) coolDown(b *body, l *jumpLink) bool {
	presses := l.presses[0].input() &^ (move.Left | move.Right | move.RunButton)
	coolsDown := l.uses>>Dash&1 != 0 && p.g.nodes[l.start].mover == nil
	for left := p.g.second; left > 0 && (b.Held.Has(presses) || coolsDown && b.Timers != move.Timers{}); left-- {
		if !p.sim.step(b, 0) {
			return false
		}
	}
	return true
}

// jumpInTime plays a jump now or, if something moves there, after the shortest wait that works.
func (p *planner) jumpInTime(b body, l *jumpLink, exact bool) bool {
	const longWait = 20 // seconds, beyond which it waits first and plans later
	before, every := p.score, p.g.second/8+1
	wait := 0
	switch {
	case !exact:
	case l.period != 0 && p.g.nodes[l.start].mover == nil:
		wait = ticksUntil(b.tick, int(l.tick), int(l.period))
		every = max(every, wait/32)
	case p.g.nodes[l.start].mover != nil:
		wait = p.g.waitFor(l.start, &b)
		if wait > p.g.nodes[l.start].mover.period/2 {
			wait = 0 // it is late already
		}
	}
	if wait > longWait*p.g.second {
		p.bound = infinite
		if p.score == infinite && p.idle(&b, longWait*p.g.second/2) {
			p.consider(&b)
		}
		return p.score != infinite
	}
	for {
		for _, early := range [...]int{0, 1, -1, 2, -2} {
			try := b
			if p.sim.hold(&try, l.presses[0].input(), -early) && p.sim.play(&try, l.presses, max(early, 0)) && p.sim.land(&try) {
				// A link counts where the body comes to rest, which after a dive or a slide is far from where it lands.
				p.consider(&try)
				if p.score == before && exact && p.sim.settle(&try) != none {
					p.consider(&try)
				}
			}
			if p.score != before {
				return true
			}
			if l.runUp < 3 || !exact || wait > 0 {
				break
			}
		}
		pause := min(every, wait)
		wait -= pause
		if pause == 0 || !p.idle(&b, pause) {
			return p.score != infinite
		}
	}
}

// jumpOnTheRun runs up to the route's jump, and tries take-offs at and before the graph's:
// with the jump's own buttons, and by steering for its end.
func (p *planner) jumpOnTheRun(start *body) {
	nearest, ok := p.runToTakeOff(*start)
	if !ok {
		return
	}
	l, ample, tried := p.jump, p.share > ampleShare, -1
	for _, early := range [...]int{0, 1, 2, 4, 6} {
		i := max(nearest-early*p.g.apexTicks/6, 0)
		if i == tried || !ample && (p.score != infinite || early > 2) {
			return
		}
		tried = i
		if early < 2 || ample {
			if b := p.rewind(i); p.release(&b, l) && p.sim.play(&b, l.presses, int(l.runUp)) && p.sim.land(&b) {
				p.consider(&b)
			}
		}
		if l.uses.last() <= Jump && l.to != none && (p.score == infinite || ample) {
			if b := p.rewind(i); p.aim(&b, l.jumpTicks(), l.to) {
				p.consider(&b)
			}
		}
	}
}

// runToTakeOff keeps each tick of a run to a little past the jump's take-off, and returns which is nearest to it.
func (p *planner) runToTakeOff(b body) (nearest int, ok bool) {
	l, from := p.jump, p.route[len(p.route)-1]
	if l.snug || p.g.nodes[from].footing != Ground || p.g.nodes[from].mover != nil || !p.approach(&b, from) {
		return 0, false
	}
	ahead := func(b *body) fix.Num { return l.takeOff.X - b.Pos.X }
	way := ahead(&b).Sign()
	if onward := (p.g.nodes[l.to].feet.X - l.takeOff.X).Sign(); ahead(&b).Abs() < p.g.cell.X/2 && onward != 0 && l.to != none {
		way = onward
	}
	p.runStates = append(p.runStates[:0], b)
	for len(p.runStates) < 3*p.g.second && ahead(&b)*way > -p.g.cell.X/2 && p.sim.step(&b, p.g.toward(way)) && b.Grounded && !b.Pushing {
		p.runStates = append(p.runStates, b)
		if ahead(&b).Abs() < ahead(&p.runStates[nearest]).Abs() {
			nearest = len(p.runStates) - 1
		}
	}
	p.runInputs = append(p.runInputs[:0], p.sim.inputs[:p.runStates[len(p.runStates)-1].ticks]...)
	return nearest, true
}

// rewind returns to a tick of that run.
func (p *planner) rewind(i int) body {
	copy(p.sim.inputs[:p.runStates[i].ticks], p.runInputs)
	return p.runStates[i]
}

// release lets go of the jump button for a tick, if a jump's take-off must press it.
func (p *planner) release(b *body, l *jumpLink) bool {
	return l.uses.last() < Jump || b.Held&move.JumpButton == 0 || p.sim.step(b, b.Held&^move.JumpButton)
}

// jumpTicks returns for how long the jump holds the jump button.
func (l *jumpLink) jumpTicks() (ticks int) {
	for _, p := range l.presses {
		if p.input()&move.JumpButton != 0 {
			ticks += p.ticks()
		}
	}
	return ticks
}

// aim jumps, or runs off a ledge if hold is 0, and steers in the air so as to come down at a node.
func (p *planner) aim(b *body, hold int, to nodeID) bool {
	if hold > 0 && b.Held&move.JumpButton != 0 && !p.sim.step(b, b.Held&^move.JumpButton) {
		return false
	}
	way := fix.Num(b.Facing())
	for tick, flown := 0, false; tick < 3*p.g.second; tick++ {
		d := p.g.feetAt(to, b.tick).X - b.Pos.X
		switch speed := b.Vel.X * d.Sign(); {
		case !flown && hold == 0:
		case speed > p.g.airBrake && fix.MulDiv(speed, speed, 2*p.g.airBrake) > d.Abs()+p.g.cell.X/4:
			way = -d.Sign()
		case d.Abs() > p.g.cell.X/4:
			way = d.Sign()
		default:
			way = 0
		}
		in := p.g.toward(way)
		if tick < hold {
			in |= move.JumpButton
		}
		if !p.sim.step(b, in) || !flown && b.Pushing && b.Grounded {
			return false
		}
		if flown && b.supported() || b.done {
			return true
		}
		flown = flown || !b.supported()
	}
	return false
}
