package nav

import (
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file is the plans that follow a route: on the run if that works, and else from rest, as the graph has seen it work.

// ampleLeisure is the budget for each agent and tick above which it compares more plans.
const ampleLeisure = 64

// horizon returns how far ahead an agent must begin to deal with a leap or a stop.
func (p *planner) horizon() cost { return cost(p.apex+p.runUp*3/4) * perTick }

// lookAhead fills in the route from a node, and reports whether it ends within the horizon.
// If nothing is within the horizon, the route is the strides that keep it so.
func (p *planner) lookAhead(at nodeID) (ends bool) {
	fl := p.field.ready
	near, far := p.horizon(), p.horizon()+cost(p.second)*perTick/2
	p.route = append(p.route[:0], at)
	var ahead cost
	for ahead < far {
		e, l, ok := fl.next(p.Graph, at)
		if !ok || l != nil {
			if ahead <= near || len(p.route) <= 2 {
				p.leap = l
				return !ok
			}
			break
		}
		if p.nodes[at].clock != nil {
			p.route = append(p.route, e.to)
			return false
		}
		p.route, at, ahead = append(p.route, e.to), e.to, ahead+e.cost
	}
	for len(p.route) > 2 && fl.values[p.route[len(p.route)-2]]-fl.values[at] <= value(near) {
		p.route = p.route[:len(p.route)-1]
	}
	return false
}

// run plans the strides of the route.
func (p *planner) run(start *body) {
	b := *start
	// A rider may have yet to come to the phase of its own node.
	for at := p.route[0]; at == p.route[0] && p.nodes[at].clock != nil && int(b.ticks) < p.nodes[at].clock.period; {
		if !p.step(&b, 0) || !p.travel(&b, p.route[1]) {
			return
		}
		if at = p.settle(&b); at == none {
			return
		}
	}
	for _, id := range p.route[1:] {
		if p.nodes[id].clock == nil && !p.travel(&b, id) {
			return
		}
	}
	p.offer(&b)
}

// approach follows the route until a node is straight ahead.
func (p *planner) approach(b *body, to nodeID) bool {
	last := 0
	for i, id := range p.route {
		if n := &p.nodes[id]; n.footing != Ground || n.low {
			last = min(i+1, len(p.route)-1)
		}
		if id == to {
			last = min(last, i)
			break
		}
	}
	for _, id := range p.route[1 : last+1] {
		if !p.travel(b, id) {
			return false
		}
	}
	return true
}

// leapFromRest lines up at the start of the route's leap, ever more exactly, until its buttons work.
func (p *planner) leapFromRest(start *body, balked uint8) {
	l, b := p.leap, *start
	if !p.approach(&b, l.start) {
		return
	}
	shift := l.back + jitter(balked, 4*p.sway)
	for round, within := range [...]fix.Num{p.pitch.X / 8, p.sway / 2, p.sway / 2} {
		if round == 2 && (p.tu.Quirks.FirstGravity == 0 || b.Tier == 1 || !p.hop(&b)) {
			return
		}
		if !p.lineUp(&b, l.start, shift, within) || !p.calm(&b, l) {
			return
		}
		if p.leapInTime(b, l, round > 0) {
			return
		}
	}
}

// hop makes a standing jump, after which a body whose falls depend on its last jump falls as the graph expects.
func (p *planner) hop(b *body) bool {
	return p.step(b, 0) && p.step(b, move.JumpButton) && p.step(b, 0) && p.comeDown(b)
}

// calm waits until nothing is left of earlier moves that could spoil a leap.
func (p *planner) calm(b *body, l *leap) bool {
	presses := l.presses[0].input() &^ (move.Left | move.Right | move.RunButton)
	coolsDown := l.kind == Dash && p.nodes[l.start].clock == nil
	for left := p.second; left > 0 && (b.Held.Has(presses) || coolsDown && b.Timers != move.Timers{}); left-- {
		if !p.step(b, 0) {
			return false
		}
	}
	return true
}

// leapInTime plays a leap now or, if something moves there, after the shortest wait that works.
func (p *planner) leapInTime(b body, l *leap, exact bool) bool {
	const longWait = 20 // seconds, beyond which it waits first and plans later
	before, every := p.score, p.second/8+1
	wait := 0
	switch {
	case !exact:
	case l.period != 0 && p.nodes[l.start].clock == nil:
		wait = ticksUntil(b.tick, int(l.tick), int(l.period))
		every = max(every, wait/32)
	case p.nodes[l.start].clock != nil:
		if wait = p.waitFor(l.start, &b); wait > p.nodes[l.start].clock.period/2 {
			wait = 0 // it is late already
		}
	}
	if wait > longWait*p.second {
		if p.bar = lost; p.score == lost && p.skip(&b, longWait*p.second/2) {
			p.offer(&b)
		}
		return p.score != lost
	}
	for {
		for _, early := range [...]int{0, 1, -1, 2, -2} {
			try := b
			if p.hold(&try, l.presses[0].input(), -early) && p.play(&try, l.presses, max(early, 0)) && p.comeDown(&try) {
				// A link counts where the body comes to rest, which after a dive or a slide is far from where it lands.
				if p.offer(&try); p.score == before && exact && p.settle(&try) != none {
					p.offer(&try)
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
		if wait -= pause; pause == 0 || !p.skip(&b, pause) {
			return p.score != lost
		}
	}
}

// leapOnTheRun runs up to the route's leap, and tries take-offs at and before the graph's:
// with the leap's own buttons, and by steering for its end.
func (p *planner) leapOnTheRun(start *body) {
	nearest, ok := p.runToTakeOff(*start)
	if !ok {
		return
	}
	l, ample, tried := p.leap, p.field.leisure > ampleLeisure, -1
	for _, early := range [...]int{0, 1, 2, 4, 6} {
		i := max(nearest-early*p.apex/6, 0)
		if i == tried || !ample && (p.score != lost || early > 2) {
			return
		}
		if tried = i; early < 2 || ample {
			if b := p.rewind(i); p.release(&b, l) && p.play(&b, l.presses, int(l.runUp)) && p.comeDown(&b) {
				p.offer(&b)
			}
		}
		if l.kind <= Jump && (p.score == lost || ample) {
			if b := p.rewind(i); p.aim(&b, l.jumpTicks(), l.to) {
				p.offer(&b)
			}
		}
	}
}

// runToTakeOff keeps each tick of a run to a little past the leap's take-off, and returns which is nearest to it.
func (p *planner) runToTakeOff(b body) (nearest int, ok bool) {
	l, from := p.leap, p.route[len(p.route)-1]
	if p.nodes[from].footing != Ground || p.nodes[from].clock != nil || !p.approach(&b, from) {
		return 0, false
	}
	ahead := func(b *body) fix.Num { return l.takeOff.X - b.Pos.X }
	way := ahead(&b).Sign()
	if onward := (p.nodes[l.to].feet.X - l.takeOff.X).Sign(); ahead(&b).Abs() < p.pitch.X/2 && onward != 0 {
		way = onward
	}
	p.ran = append(p.ran[:0], b)
	for len(p.ran) < 3*p.second && ahead(&b)*way > -p.pitch.X/2 && p.step(&b, p.toward(way)) && b.Grounded && !b.Pushing {
		if p.ran = append(p.ran, b); ahead(&b).Abs() < ahead(&p.ran[nearest]).Abs() {
			nearest = len(p.ran) - 1
		}
	}
	p.ranKeys = append(p.ranKeys[:0], p.keys[:p.ran[len(p.ran)-1].ticks]...)
	return nearest, true
}

// rewind returns to a tick of that run.
func (p *planner) rewind(i int) body {
	copy(p.keys[:p.ran[i].ticks], p.ranKeys)
	return p.ran[i]
}

// release lets go of the jump button for a tick, if a leap's take-off must press it.
func (p *planner) release(b *body, l *leap) bool {
	return l.kind < Jump || b.Held&move.JumpButton == 0 || p.step(b, b.Held&^move.JumpButton)
}

// jumpTicks returns for how long the leap holds the jump button.
func (l *leap) jumpTicks() (ticks int) {
	for _, p := range l.presses {
		if p.input()&move.JumpButton != 0 {
			ticks += p.ticks()
		}
	}
	return ticks
}

// aim jumps, or runs off a ledge if hold is 0, and steers in the air so as to come down at a node.
func (p *planner) aim(b *body, hold int, to nodeID) bool {
	if hold > 0 && b.Held&move.JumpButton != 0 && !p.step(b, b.Held&^move.JumpButton) {
		return false
	}
	way := fix.Num(b.Facing())
	for tick, flown := 0, false; tick < 3*p.second; tick++ {
		d := p.feetAt(to, b.tick).X - b.Pos.X
		switch speed := b.Vel.X * d.Sign(); {
		case !flown && hold == 0:
		case speed > p.airTurn && fix.MulDiv(speed, speed, 2*p.airTurn) > d.Abs()+p.pitch.X/4:
			way = -d.Sign()
		case d.Abs() > p.pitch.X/4:
			way = d.Sign()
		default:
			way = 0
		}
		in := p.toward(way)
		if tick < hold {
			in |= move.JumpButton
		}
		if !p.step(b, in) || !flown && b.Pushing && b.Grounded {
			return false
		}
		if flown && b.footed() {
			return true
		}
		flown = flown || !b.footed()
	}
	return false
}
