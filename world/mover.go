package world

import (
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Mover is a plain box with the collision of a character and none of its feel:
// a crate, a shell, or the base of your own controller. Set the first group of
// fields, keep the value between ticks, and call [World.Move] once in each.
type Mover struct {
	Box      geom.Rect
	MaxSlope float64 // degrees: the steepest floor
	Step     float64 // the highest ledge that it walks onto
	Snap     float64 // the deepest drop that it walks down
	Squeeze  float64 // how far it is nudged aside to keep from being crushed
	Ignore   Layers
	Drop     bool // passes through one-way platforms

	// What the last move met.
	Grounded bool
	Wall     int // -1 or 1 if a wall on that side stopped it
	Ceiling  bool
	Crushed  bool // it has no room, and stays put until it has
}

// Move lets platforms carry and push m, pushes it out of any solid, and then
// slides it by the offset. While it is grounded, a downward offset only keeps
// it on the floor, so gravity may be applied on every tick.
func (w *World) Move(at Moment, m *Mover, by geom.Vec) {
	scene := w.scene(new(collide.Moment(at)), m.Ignore)
	if m.Drop {
		scene.Pass = collide.Droppable
	}
	rules := collide.Rules{MaxSlope: fix.Tan(min(max(m.MaxSlope, 0), 89)), Step: fix.From(m.Step), Snap: fix.From(m.Snap)}
	body := collide.Body{Box: fix.BoxFrom(m.Box), Grounded: m.Grounded}
	rider, past := collide.Rider{MaxSlope: rules.MaxSlope, Squeeze: fix.From(m.Squeeze), Favor: 1}, collide.Placed
	if m.Grounded {
		rider.Hold.Y = 1
	}
	var ride collide.Ride
	if m.Crushed {
		past = collide.Pinned
	} else {
		body.Box, ride = scene.Ride(body.Box, &rider)
	}
	room := !ride.Crushed
	if room {
		body.Box, room = scene.Unbury(body.Box, 1, past, fix.Max)
	}
	m.Crushed = !room
	if room {
		offset := fix.VecFrom(by)
		if floor, ok := scene.Floor(body.Box, collide.Seam, rules.MaxSlope); ok && m.Grounded {
			body.Grade, offset.Y = floor.Grade(), min(offset.Y, 0)
		}
		scene.Slide(&body, offset, &rules)
	}
	m.Box, m.Grounded, m.Wall, m.Ceiling = body.Box.Float(), body.Grounded, int(body.Wall), body.Ceiling
}
