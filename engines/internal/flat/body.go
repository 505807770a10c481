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
	body.step(input, &view)
	return view
}

// StepBodies steps each of the bodies with its input, and writes a view of each. It gives the same bits as a step of
// each, for the cost of one call. On an error, none has moved.
func StepBodies(bodies []Handle, inputs []Input, out []View) error {
	if len(inputs) < len(bodies) || len(out) < len(bodies) {
		return faultf(ShortBuffer, "there are %d bodies, %d inputs and room for %d views", len(bodies), len(inputs), len(out))
	}
	all := *handles.slots.Load()
	for _, h := range bodies {
		if _, ok := all.find(h).(*Body); !ok {
			return misused("bodies", h, all.find(h), "a body")
		}
	}
	for i, h := range bodies {
		all.find(h).(*Body).step(inputs[i], &out[i])
	}
	return nil
}

// BodyTouches returns the tag of each sensor that a body met on its last step, such as "hazard", one to a line.
func BodyTouches(body *Body) string { return strings.Join(body.touches, "\n") }

func (b *Body) step(input Input, view *View) {
	if b.events&Touched != 0 {
		b.touches = b.touches[:0]
	}
	var scene collide.Scene
	scene.World, scene.Moment, scene.Touch = collide.Of(b.world.world), (*collide.Moment)(&b.world.at), b.touch
	state := move.Of(&b.state)
	events, impact := move.Step(b.tuning, &scene, state, move.Input(input&inputBits), false)
	b.events = Event(events)
	if len(b.touches) > 0 {
		b.events |= Touched
	}
	view.set(state, b.events, (impact * fix.Num(state.Rate)).Float())
}

func (b *Body) touch(_ int, tag string) {
	if !slices.Contains(b.touches, tag) {
		b.touches = append(b.touches, tag)
	}
}

func (b *Body) inner() *platformer.State { return &b.state }

func (b *Body) view() (v View) {
	v.set(move.Of(&b.state), b.events, 0)
	return v
}

func (b *Body) become(other *Body) {
	own := b.touches[:0]
	own = append(own, other.touches...)
	*b = *other
	b.touches = own
}

func (b *Body) load(data []byte) error {
	err := unmarshal(&b.state, data)
	if err == nil {
		b.events, b.touches = 0, b.touches[:0]
	}
	return err
}

func (b *Body) contacts() (found []Contact, tags []string) {
	scene := collide.Scene{World: collide.Of(b.world.world), Moment: (*collide.Moment)(&b.world.at), Ignore: b.tuning.Ignore}
	for _, c := range life.AppendContacts(nil, &scene, move.Of(&b.state), b.events&Bumped != 0) {
		col, row := b.world.level.CellAt(c.Middle(move.Of(&b.state), b.world.level.Cell.X))
		side := [...]Side{SideTop, SideLeft, 0, SideRight, SideBottom}[c.Side.X+2*c.Side.Y+2]
		found, tags = append(found, Contact{side, int32(c.Collider.ID - 1), int32(col), int32(row)}), append(tags, c.Collider.Tag)
	}
	return found, tags
}
