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
	c.stepAll(w, &at, states, inputs, events, nil)
}

// StepAllTouching is StepAll, and calls touch as [Controller.StepTouching] does, with the index of the character too.
func (c *Controller) StepAllTouching(w *world.World, at world.Moment, states []State, inputs []Input, events []Events, touch func(body, id int, tag string)) {
	if touch == nil {
		c.StepAll(w, at, states, inputs, events)
		return
	}
	for i := range states {
		own, reported := min(i, len(inputs)), min(i, len(events))
		c.stepAll(w, &at, states[i:i+1], inputs[own:], events[reported:], func(id int, tag string) { touch(i, id, tag) })
	}
}

func (c *Controller) stepAll(w *world.World, at *world.Moment, states []State, inputs []Input, events []Events, touch func(int, string)) {
	scene, tu := collide.Scene{World: collide.Of(w), Moment: (*collide.Moment)(at), Touch: touch}, move.TuningOf(c)
	var none Input
	for i := range states {
		s, in := &states[i], &none
		if i < len(inputs) {
			in = &inputs[i]
		}
		scene.Pass = 0
		steered := len(c.moves) > 0 && move.PlayOwn(c.moves, w, *at, s, *in)
		happened, impact := move.Step(tu, &scene, s.inner(), in.pack(), steered)
		if i < len(events) {
			events[i] = s.eventsOf(happened, impact)
		}
	}
}
