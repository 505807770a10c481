package game

import (
	"fmt"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// The world goes on for this many cells, and a body's size, beyond an edge that wraps or that is open.
const wrapCells, openCells = 4, 32

// skyCells is how high the sides of a level or a room go on above it.
const skyCells = 1024

// addEdges builds what lies beyond the edges that are not the usual ones.
func (b *builder) addEdges() error {
	if b.level.Rooms() != nil {
		return b.addRoomEdges()
	}
	w, l, e := collide.Of(b.world), b.things, b.level.Edges
	cell, body := w.Grid.CellSize(), fix.Vec{X: fix.From(b.params.Body.Width), Y: fix.From(b.params.Body.Height)}
	all := l.Bounds
	for side, edge := range [...]level.Edge{e.Left, e.Right, e.Top, e.Bottom} {
		axis, way := fix.Axis(side/2), fix.Num(side%2*2-1)
		depth := body.On(axis) + wrapCells*cell.On(axis)
		if edge == level.OpenEdge {
			depth += openCells * cell.On(axis)
		}
		// Beyond the left and the right it is as high as the sky; beyond the others, as wide as all so far.
		beyond := beyondOf(all, axis, way, depth)
		tall := beyond.Union(beyond.Sub(fix.Vec{Y: skyCells * cell.Y * fix.Num(1-side/2)}))
		var err error
		switch {
		case edge == "", edge == level.SolidEdge && axis == fix.X, side == 3 && (edge == level.DeadlyEdge || edge == level.OpenEdge):
			continue
		case edge == level.SolidEdge:
			err = b.addBox(world.Solid, "", beyond)
		case edge == level.DeadlyEdge:
			err = b.addBox(world.Sensor, HazardTag, tall)
		case edge == level.WrapEdge:
			halfPlane := beyondOf(l.Bounds, axis, way, 4*fix.Max)
			halfPlane = halfPlane.Swept(axis.Other().Vec(4 * fix.Max)).Swept(axis.Other().Vec(-4 * fix.Max))
			err = b.wrap(halfPlane, tall, axis.Vec(-way*l.Bounds.Size().On(axis)))
		case edge != level.OpenEdge:
			return fmt.Errorf("%.40q is nothing that an edge can be", edge)
		}
		if err != nil {
			return err
		}
		if axis == fix.X {
			all = all.Union(beyond)
		}
	}
	w.Wall(all.Min.X, all.Max.X)
	if e.Bottom == level.WrapEdge {
		l.Bottom += body.Y + wrapCells*cell.Y
	}
	return nil
}

// wrap moves feet that get beyond an edge, and shows in a strip there what they will meet.
func (b *builder) wrap(beyond, strip fix.Box, shift fix.Vec) error {
	l, body := b.things, fix.Vec{X: fix.From(b.params.Body.Width), Y: fix.From(b.params.Body.Height)}
	l.Living, l.Wraps = true, append(l.Wraps, life.Wrapping{Beyond: beyond, Strip: strip, Shift: shift})
	l.World.Repeat(strip.Add(shift), fix.Vec{}.Sub(shift), func(c *collide.Collider) bool {
		t := l.ThingOf(c)
		return c.Tag != collide.CarrierTag && !t.Roams && (c.Kind != collide.Sensor || t.Does == life.Nothing || t.Does == life.Enemy)
	})
	var inset fix.Vec // so that the sensor is met just as the feet are
	switch {
	case shift.X > 0:
		inset.X = -body.X / 2
	case shift.X < 0:
		inset.X = body.X/2 - 1
	case shift.Y > 0:
		inset.Y = 1 - body.Y
	}
	return b.addBox(world.Sensor, collide.CarrierTag, strip.Add(inset))
}

// beyondOf returns a strip that lies along one side of a box, outside it.
func beyondOf(b fix.Box, axis fix.Axis, way, depth fix.Num) fix.Box {
	if across := axis.Vec(b.Size().On(axis)); way < 0 {
		b.Max = b.Max.Sub(across)
	} else {
		b.Min = b.Min.Add(across)
	}
	return b.Swept(axis.Vec(way * depth))
}

func (b *builder) addBox(kind world.Kind, tag string, box fix.Box) error {
	_, err := b.world.Add(world.Collider{Kind: kind, Tag: tag, Shape: world.Box(box.Float())})
	return err
}
