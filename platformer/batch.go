package platformer

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/world"
)

// StepAll advances many characters through the tick of at. It gives the same bits as a call of
// [Controller.Step] for each, in less time.
//
// states[i] holds inputs[i], and what happens to it goes into events[i]. A character past the end
// of inputs holds nothing, and one past the end of events is not reported, so either may be nil.
func (c *Controller) StepAll(w *world.World, at world.Moment, states []State, inputs []Input, events []Events) {
	if len(c.moves) > 0 || len(states) < batchSize/4 {
		c.StepAllTouching(w, at, states, inputs, events, nil)
		return
	}
	var b batch
	for len(states) > 0 {
		n := min(len(states), batchSize)
		given, reported := min(n, len(inputs)), min(n, len(events))
		b.sort(states[:n], inputs[:given])
		b.step(move.TuningOf(c), &collide.Scene{World: collide.Of(w), Moment: (*collide.Moment)(&at)}, states[:n], events[:reported])
		states, inputs, events = states[n:], inputs[given:], events[reported:]
	}
}

// StepAllTouching is StepAll, and calls touch as [Controller.StepTouching] does, with the index of the character too.
func (c *Controller) StepAllTouching(w *world.World, at world.Moment, states []State, inputs []Input, events []Events, touch func(body, id int, tag string)) {
	for i := range states {
		var in Input
		if i < len(inputs) {
			in = inputs[i]
		}
		var touched func(id int, tag string)
		if touch != nil {
			touched = func(id int, tag string) { touch(i, id, tag) }
		}
		happened := c.step(w, &at, &states[i], &in, touched)
		if i < len(events) {
			events[i] = happened
		}
	}
}

const batchSize = 255

// batch steps characters that are doing the same one after another, so that the processor can predict the step's branches.
type batch struct {
	counts [move.Sorts]uint8
	sorted [move.Sorts][batchSize + 1]uint32 // the buttons of each, above its index
}

func (b *batch) sort(states []State, inputs []Input) {
	b.counts = [move.Sorts]uint8{}
	for i := range states {
		var in move.Input
		if i < len(inputs) {
			in = inputs[i].pack()
		}
		sort := states[i].inner().Sort(in) % move.Sorts
		b.sorted[sort][b.counts[sort]] = uint32(in)<<8 | uint32(i)
		b.counts[sort]++
	}
}

func (b *batch) step(tu *move.Tuning, scene *collide.Scene, states []State, events []Events) {
	clear(events)
	for sort, count := range &b.counts {
		for _, item := range b.sorted[sort][:count] {
			happened, impact := move.Step(tu, scene, states[item&0xff].inner(), move.Input(item>>8), false)
			if i := int(item & 0xff); happened != 0 && i < len(events) {
				events[i] = states[i].eventsOf(happened, impact)
			}
		}
	}
}
