package difficulty

import (
	"math/rand/v2"
	"slices"
)

// This file says how risky a leg is, and makes it less so.

const (
	// A risk is the odds of failing, in these parts, so that the risks of a route add up about as its chances multiply.
	evenOdds = 10_000
	// certain is the risk of a leg that always fails.
	certain = 200 * evenOdds
	// tickRisk is what a person would risk to save a second.
	tickRisk = evenOdds / 1000
)

// samples returns errors by which legs are compared, in pairs of opposite sign. If they are
// larger than a person's, a few dozen tell a small risk from none.
func samples(pairs, size int) (all []errors) {
	dice := rand.New(rand.NewPCG(0, 0))
	for range pairs {
		e := drawErrors(dice, size)
		opposite := errors{whole: -e.whole, world: drawErrors(dice, size).world, landing: -e.landing, reaction: -e.reaction, correction: -e.correction}
		for i, n := range e.buttons {
			opposite.buttons[i] = -n
		}
		all = append(all, e, opposite)
	}
	return all
}

// extremes are errors that a person seldom makes. The last two are only for a flight near what moves.
var extremes = [...]errors{
	{whole: 220, world: 260, landing: 150, buttons: [6]int{200, 200, 200, 200, 200, 200}},
	{whole: -220, world: 120, landing: -150, buttons: [6]int{-200, -200, -200, -200, -200, -200}},
	{whole: -100, world: 190, landing: 260, buttons: [6]int{170, -170, 170, -170, 170, -170}},
	{whole: 100, world: 60, landing: -260, buttons: [6]int{-170, 170, -170, 170, -170, 170}},
	{whole: 220, buttons: [6]int{200, 200, 200, 200, 200, 200}},
	{whole: -220, world: 30, buttons: [6]int{-200, -200, -200, -200, -200, -200}},
}

// isSafe reports whether a leg survives the extremes and some usual errors, and is mostly made.
func (p *person) isSafe(l *leg) bool {
	tried, misses := extremes[:], 0
	switch {
	case l.isSure():
		return true
	case !l.flies || l.pace == 0:
		tried = tried[:4]
	}
	for _, e := range tried {
		switch p.attempt(l, e) {
		case died:
			return false
		case missed:
			misses++
		case made:
		}
	}
	// An error can be so large that it does no harm.
	return misses < 2 && (!l.flies || !slices.ContainsFunc(p.usual, func(e errors) bool { return p.attempt(l, e) == died }))
}

// risk returns that of a leg. A miss counts for a part of a death. It stops once the risk is sure to be above a limit.
func (p *person) risk(l *leg, samples []errors, limit int) int {
	const death = 8
	whole, lost := death*len(samples), 0
	odds := func() int { return min(evenOdds*lost/(whole-lost+1), certain) }
	isMade := false
	for _, e := range samples {
		switch p.attempt(l, e) {
		case died:
			lost += death
		case missed:
			lost++
		case made:
			isMade = true
		}
		if odds() > limit {
			break
		}
	}
	if !isMade {
		return certain
	}
	return odds()
}

// polish moves the presses and releases of a leg, and drops them, for as long as that makes it safer.
func (p *person) polish(best leg, samples []errors) (_ leg, least int) {
	const mostTrials = 80
	least = p.risk(&best, samples, certain)
	for trials, step := 0, p.ticks(60); step > 0 && least > 0 && trials < mostTrials && !p.stopped; {
		before := least
		for _, changes := range variants(best.changes, step) {
			if l, ok := p.replan(&best, changes); ok && trials < mostTrials {
				trials++
				if risk := p.risk(&l, samples, least); risk < least {
					best, least = l, risk
					break
				}
			}
		}
		if least == before {
			step /= 2
		}
	}
	return best, least
}

// variants returns the changes of a leg with some moved by a step: all from one on, or just one. Others lack one.
func variants(changes []change, step int) (all [][]change) {
	moved := func(first, end, by int) {
		own := slices.Clone(changes)
		for i := first; i < end; i++ {
			own[i].tick += by
		}
		if own[0].tick >= 0 && slices.IsSortedFunc(own, func(a, b change) int { return a.tick - b.tick }) {
			all = append(all, own)
		}
	}
	for i := range changes {
		for _, by := range [...]int{step, -step} {
			if moved(i, len(changes), by); i < len(changes)-1 {
				moved(i, i+1, by)
			}
		}
		all = append(all, slices.Concat(changes[:i], changes[i+1:]))
	}
	return all
}

// replan returns a leg with other changes, if that still gets to the same place when it is played without error.
func (p *person) replan(old *leg, changes []change) (_ leg, ok bool) {
	l := *old
	if l.changes = changes; old.flies {
		l.ticks += p.rate // it may land later
	}
	inputs := l.inputs()
	for _, at := range p.spans(l.from, inputs) {
		if at.flies == old.flies {
			at.takeOff, at.first, at.hurried = at.takeOff+at.first, 0, old.hurried
			l = p.newLeg(&old.from, inputs, at)
			end := l.to
			return l, l.to.Outcome == old.to.Outcome && p.judge(old, &end) == made && (old.flies || p.placeOf(&l.to) == p.placeOf(&old.to))
		}
	}
	return l, false
}
