package nav

// This file is an agent that gets no nearer. It plans only a little way ahead, so
// threats may keep driving it back, and a platform may keep leaving without it.

// crossAtOnce stops such an agent where it is safe, and probes for a plan that takes it
// all the way past the trouble. It reports whether that is its decision.
func (p *planner) crossAtOnce(a *Agent, b *body, at nodeID) bool {
	const patience = 5 // seconds
	n, late := &p.g.nodes[at], int(int32(b.tick)-a.bestTick)-patience*p.g.second
	if a.stalls <= maxStalls || late < 0 || p.share <= ampleShare || n.mover != nil || n.exposed || p.valueOf(at).stranded() {
		return false
	}
	beyond, threatened := p.beyondTrouble(at, a.bestValue)
	if !threatened && late < 2*p.g.periodIn(b.Box().Grow(8*p.g.cell.Span())) {
		return false // it may only be waiting for a platform
	}
	if !p.sim.stopped(b) {
		if stop := *b; p.sim.brake(&stop) && !p.g.exposedIn(stop.Box()) && p.sim.step(&stop, 0) {
			p.consider(&stop)
		}
		return p.score != infinite
	}
	p.bound, a.lead = beyond+1, max(a.lead, uint16(maxLead(p.g)/4))
	p.probeFrom(b)
	a.stalls, p.bound = 0, infinite
	return p.score != infinite || p.sim.cut
}

// beyondTrouble returns the first value of a route that is below a record, at a node where nothing
// comes; or the last that a probe can see. It also reports whether there is a threat on the way.
func (p *planner) beyondTrouble(at nodeID, record value) (_ value, threatened bool) {
	window := p.g.around(p.g.nodes[at].feet, probeCols*3/4, probeRows*3/4)
	for w, more := p.next(at); more && p.sim.spend(1); w, more = p.next(at) {
		from, to := &p.g.nodes[at], &p.g.nodes[w.to]
		if w.ends() {
			return p.valueOf(at) - 1, threatened
		}
		if !window.has(p.g.cellOf(to.feet)) {
			break
		}
		at, threatened = w.to, threatened || p.g.jostledAt(to) || p.g.threatPeriodIn(p.g.boxAt(from.feet).Union(p.g.boxAt(to.feet))) != 0
		if !to.exposed && to.mover == nil && !p.g.jostledAt(to) && p.valueOf(at) < record {
			break
		}
	}
	return p.valueOf(at), threatened
}
