package level

import (
	"cmp"
	"sync"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/world"
)

const (
	// UsualSpeed is that of a path that states none, in cells a second.
	UsualSpeed = 2
	// patrolReach is the most cells that a patrol goes each way.
	patrolReach = 32
)

// startPatrols gives each enemy that has no path one: to and fro along what
// it stands on, as far as a wall, a ramp, a hazard or an edge.
func (l *Level) startPatrols() {
	fixtures := sync.OnceValue(l.fixtures)
	for i := range l.Things {
		t := &l.Things[i]
		if t.Is != Enemy || len(t.Path.Stops) > 0 || t.Traits.Roams() {
			continue
		}
		box, inset := t.Bounds(), l.Cell.Scale(1.0/8)
		left, top := l.CellAt(box.Min.Add(inset))
		right, bottom := l.CellAt(box.Max.Sub(inset))
		walkable := func(col int) bool {
			blocked, floor := probe(fixtures(), l.CellBox(col, bottom), box)
			return !blocked && l.isFree(col, max(top, bottom-patrolReach), bottom) && (floor || l.isFloor(col, bottom+1))
		}
		reach := func(from, way int) (stop geom.Vec) {
			for n := 1; n <= patrolReach && walkable(from+n*way); n++ {
				stop.X = float64(n*way) * l.Cell.X
			}
			return stop
		}
		if a, b := reach(right, 1), reach(left, -1); a != b {
			t.Path.Stops, t.Path.Repeat = []geom.Vec{a, b}, world.Loop
			t.Path.Speed = cmp.Or(t.Path.Speed, UsualSpeed*l.Cell.Y)
		}
	}
}

func (l *Level) isFree(col, top, bottom int) bool {
	for row := top; row <= bottom; row++ {
		if l.Holds(col, row, Solid, Door, Hazard, Spring) {
			return false
		}
	}
	return true
}

func (l *Level) isFloor(col, row int) bool {
	return l.IsSolid(col, row) || l.Holds(col, row, OneWay, FirmOneWay, Ladder)
}

// fixtures returns a world of the things that stay put and matter to a patrol, or nil if there are none.
func (l *Level) fixtures() (w *world.World) {
	kinds := map[Meaning]world.Kind{
		Breakable: world.Solid, Crumble: world.Solid,
		Solid: world.Solid, Door: world.Solid, OneWay: world.OneWay, FirmOneWay: world.OneWay, Hazard: world.Sensor, Spring: world.Sensor,
	}
	for i := range l.Things {
		if t := &l.Things[i]; kinds[t.Is] != world.Empty && !t.Changes() {
			if w == nil {
				w, _ = world.New(world.Config{}) // it cannot fail
			}
			_, _ = w.Add(world.Collider{Kind: kinds[t.Is], Shape: t.Shape}) // a bad shape is for the game to report
		}
	}
	return w
}

// probe reports whether fixtures bar a body from the column of a cell, and whether they give it a floor there.
func probe(w *world.World, cell, body geom.Rect) (blocked, floor bool) {
	if w == nil {
		return false, false
	}
	slack := cell.Size().Scale(0.25)
	meets := func(left, top, right, bottom float64, kinds ...world.Kind) bool {
		box := geom.Rect{Min: geom.V(left, top), Max: geom.V(right, bottom)}
		return len(w.AppendOverlaps(nil, world.Moment{}, box, world.Filter{Kinds: world.Only(kinds...)})) > 0
	}
	feet, middle := body.Max.Y, cell.Center().X
	return meets(cell.Min.X+slack.X/2, min(body.Min.Y, feet-2*slack.Y), cell.Max.X-slack.X/2, feet-slack.Y, world.Solid, world.Sensor),
		meets(middle-slack.X, feet-slack.Y, middle+slack.X, feet+slack.Y, world.Solid, world.OneWay)
}
