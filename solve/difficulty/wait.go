package difficulty

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/platformer"
)

// This file lets the person wait for the best moment to pass what moves.

// longestEncounter is the seconds for which one misjudgement of what moves lasts, at most.
const longestEncounter = 4

// encounters returns the runs of legs near what moves, and marks each leg that goes on with one.
func (t *trial) encounters() (all [][]leg) {
	for first := 0; first < len(t.legs); {
		end, ticks := first+1, t.legs[first].ticks
		for ; t.legs[first].pace > 0 && end < len(t.legs) && t.legs[end].pace > 0 && ticks < longestEncounter*t.rate; end++ {
			t.legs[end].goesOn, ticks = true, ticks+t.legs[end].ticks
		}
		if t.legs[first].pace > 0 {
			all = append(all, t.legs[first:end])
		}
		first = end
	}
	return all
}

// wait puts an encounter off by the time that makes it safest, among those for which the body can wait before it.
// That is only for things that go by the clock, and that it does not ride.
func (p *person) wait(legs []leg, samples []errors) {
	const longest, every = 4000, 50 // in milliseconds
	if p.level.Things.Living || slices.ContainsFunc(legs, func(l leg) bool { return p.space.Rides(&l.from) || p.space.Rides(&l.to) }) {
		return
	}
	best, fewest, idle := 0, len(samples)+1, legs[0].from
	for ticks := 0; ticks < p.ticks(longest) && fewest > 0 && idle.Outcome != game.Hurt && idle.Outcome != game.Crushed; ticks += p.ticks(every) {
		if lost := p.losses(legs, ticks, samples, fewest); lost < fewest {
			best, fewest = ticks, lost
		}
		for range p.ticks(every) {
			p.step(&idle, platformer.Input{})
			idle.Body = legs[0].from.Body
		}
	}
	for i := range legs {
		legs[i].from.Moment.Tick += best
		legs[i].to.Moment.Tick += best
	}
}

// losses counts the samples with which some legs fail, if they come that many ticks later. It stops at a limit.
func (p *person) losses(legs []leg, later int, samples []errors, limit int) (lost int) {
	for i := 0; i < len(samples) && lost < limit; i++ {
		if slices.ContainsFunc(legs, func(l leg) bool {
			l.from.Moment.Tick += later
			return p.attempt(&l, samples[i]) != made
		}) {
			lost++
		}
	}
	return lost
}
