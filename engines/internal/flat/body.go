package flat

import (
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
)

// Body is a character in a world, with no rules but those of movement.
type Body struct {
	world   *World
	tuning  *move.Tuning
	events  Event
	state   platformer.State
	touches []string
}

// BodyNew returns a body at rest with its feet there. The preset is fitted to the world's tiles and tick rate.
func BodyNew(w *World, preset *Preset, x, y float64) (*Body, error) {
	ctl, err := w.fit(preset)
	if err != nil {
		return nil, err
	}
	return &Body{world: w, tuning: move.TuningOf(ctl), state: ctl.Spawn(geom.V(x, y))}, nil
}

// BodySetPreset changes a body's feel. Its motion carries over.
func BodySetPreset(body *Body, preset *Preset) error {
	ctl, err := body.world.fit(preset)
	if err == nil {
		body.tuning = move.TuningOf(ctl)
	}
	return err
}

// BodyStep moves a body through its world's present tick.
func BodyStep(body *Body, input Input) (view View) {
	s := takeStepper()
	s.step(body, input, &view)
	s.release()
	return view
}

// StepBodies steps each of the bodies with its input, and writes a view of each. It gives the same bits as a step of
// each, for the cost of one call. On an error, none has moved.
func StepBodies(bodies []Handle, inputs []Input, out []View) error {
	if len(inputs) < len(bodies) || len(out) < len(bodies) {
		return faultf(ShortBuffer, "there are %d bodies, %d inputs and room for %d views", len(bodies), len(inputs), len(out))
	}
	s, all := takeStepper(), *handles.slots.Load()
	defer s.release()
	s.batch = slices.Grow(s.batch[:0], len(bodies))[:len(bodies)]
	defer clear(s.batch)
	batch, inputs, out := s.batch, inputs[:len(bodies)], out[:len(bodies)]
	for i, h := range bodies {
		body, ok := all.find(h).(*Body)
		if !ok {
			return misused("bodies", h, all.find(h), "a body")
		}
		batch[i] = body
	}
	for i, body := range batch {
		s.step(body, inputs[i], &out[i])
	}
	return nil
}

// BodyTouches returns the tag of each sensor that a body met on its last step, such as "hazard", one to a line.
func BodyTouches(body *Body) string { return strings.Join(body.touches, "\n") }

func (s *stepper) step(b *Body, input Input, view *View) {
	if s.world != b.world {
		s.world, s.scene.World, s.scene.Moment = b.world, collide.Of(b.world.world), (*collide.Moment)(&b.world.at)
	}
	if b.events&Touched != 0 {
		b.touches = b.touches[:0]
	}
	state := move.Of(&b.state)
	s.scene.Pass = 0
	events, impact := move.Step(b.tuning, &s.scene, state, move.Input(input&inputBits), false)
	b.events = Event(events)
	if len(s.touches) > 0 {
		b.events, b.touches, s.touches = b.events|Touched, append(b.touches, s.touches...), s.touches[:0]
	}
	view.set(state, b.events, (impact * fix.Num(state.Rate)).Float())
}

func (b *Body) inner() *platformer.State { return &b.state }

func (b *Body) view() (v View) {
	v.set(move.Of(&b.state), b.events, 0)
	return v
}

func (b *Body) become(other *Body) {
	touches := append(b.touches[:0], other.touches...)
	*b = *other
	b.touches = touches
}

func (b *Body) load(data []byte) error {
	err := unmarshal(&b.state, data)
	if err == nil {
		b.events, b.touches = 0, b.touches[:0]
	}
	return err
}

func (b *Body) contacts() (found []Contact, tags []string) {
	s := takeStepper()
	defer s.release()
	s.contacts = life.AppendContacts(s.contacts[:0], &collide.Scene{World: collide.Of(b.world.world), Moment: (*collide.Moment)(&b.world.at), Ignore: b.tuning.Ignore},
		move.Of(&b.state), b.events&Bumped != 0)
	for _, c := range s.contacts {
		col, row := b.world.level.CellAt(c.Middle(move.Of(&b.state), b.world.level.Cell.X))
		side := [...]Side{SideTop, SideLeft, 0, SideRight, SideBottom}[c.Side.X+2*c.Side.Y+2]
		found, tags = append(found, Contact{side, int32(c.Collider.ID - 1), int32(col), int32(row)}), append(tags, c.Collider.Tag)
	}
	return found, tags
}
