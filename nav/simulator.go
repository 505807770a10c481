package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// body is a character in a rehearsal. A copy of it rewinds the rehearsal.
type body struct {
	move.State
	tick    int   // the last one stepped
	ticks   int32 // since the rehearsal began
	touched int32 // the ticks after which it first touched a goal, or 0
	events  move.Event
}

// supported reports whether it is somewhere that it could stay.
func (b *body) supported() bool {
	return b.Grounded && b.Vel.Y >= 0 || b.Mode == move.OnLadder || b.Mode == move.Swimming
}

func (b *body) footing() Footing {
	switch {
	case b.Grounded:
		return Ground
	case b.Mode == move.OnLadder:
		return Ladder
	case b.Mode == move.Swimming:
		return Water
	}
	return Ground
}

// simulator is where rehearsals run: the real step, on copies, with no effect on the game.
type simulator struct {
	g       *Graph
	scene   collide.Scene
	partial collide.World // the scene's, if that lacks something of the real one
	now     collide.Moment
	goals   []fix.Box
	steps   int          // taken so far; the unit of work
	inputs  []move.Input // inputs[:b.ticks] are the buttons that brought the latest body where it is

	// If reads is set, it gathers the cells that results depend on.
	reads *cellSet
	trail fix.Box // of the feet; yet to be added to reads

	hurt     bool
	touch    func(id int, tag string)
	ownMoves []platformer.Move // the moves of a game's own
	public   platformer.State  // a body as they see it
}

func newSimulator(g *Graph) *simulator {
	s := &simulator{g: g, ownMoves: g.ctl.Moves()}
	s.scene = collide.Scene{Moment: &s.now, Ignore: g.tu.Ignore}
	s.touch = func(_ int, tag string) { s.hurt = s.hurt || slices.Contains(g.hazards, tag) }
	return s
}

// setWorld sets the world and the moment in which rehearsals run.
func (s *simulator) setWorld(w *collide.World, at collide.Moment) {
	if whole := collide.Of(s.g.world); w != whole {
		// The game may have set a tile that the graph has yet to hear of.
		s.partial, w = *w, &s.partial
		s.partial.Grid = whole.Grid
	}
	s.scene.World, s.scene.Touch, s.now, s.goals = w, nil, at, nil
	if w.Kinds.Has(collide.Sensor) {
		s.scene.Touch = s.touch
	}
}

// sceneOf returns the scene at b's tick, for a query.
func (s *simulator) sceneOf(b *body) *collide.Scene {
	s.now.Tick = b.tick
	return &s.scene
}

// step plays one tick, and reports whether the body lives.
func (s *simulator) step(b *body, in move.Input) bool {
	from, speed := b.Pos, b.Vel.X
	s.inputs = append(s.inputs[:b.ticks], in)
	b.tick++
	b.ticks++
	s.steps++
	s.now.Tick, s.hurt = b.tick, false
	steered := len(s.ownMoves) > 0 && s.playOwnMoves(b, in)
	b.events, _ = move.Step(s.g.tu, &s.scene, &b.State, in, steered)
	s.scene.Pass = 0
	if s.reads != nil {
		s.recordStep(b, from, speed)
	}
	if s.goals != nil && b.touched == 0 && touches(b.Box(), s.goals) {
		b.touched = b.ticks
	}
	return !s.hurt && !b.Crushed && b.Pos.Y <= s.g.bottom+collide.Seam
}

func touches(box fix.Box, areas []fix.Box) bool { return slices.ContainsFunc(areas, box.Overlaps) }

// playOwnMoves does what Controller.Step does before the tick, and reports whether a move steers.
func (s *simulator) playOwnMoves(b *body, in move.Input) (steered bool) {
	*move.Of(&s.public) = b.State
	steered = move.PlayOwn(s.ownMoves, s.g.world, world.Moment(s.now), &s.public, platformer.Input(in.Unpack()))
	b.State = *move.Of(&s.public)
	return steered
}

// recordStep notes where the feet were during a tick. They are gathered into a box, which
// goes into reads only once it has grown to a cell: most ticks cost a few comparisons.
func (s *simulator) recordStep(b *body, from fix.Vec, speed fix.Num) {
	feet := fix.Box{Min: from, Max: from}.Union(fix.Box{Min: b.Pos, Max: b.Pos})
	if b.Grounded || b.events&move.LeftGround != 0 {
		feet.Max.Y += max(speed.Abs(), b.Vel.X.Abs()).Mul(s.g.maxSlope) // a floor is followed down
	}
	both := feet.Union(s.trail)
	if size := both.Size(); size.X > s.g.cell.X || size.Y > s.g.cell.Y {
		s.flushTrail()
		both = feet
	}
	s.trail = both
}

// flushTrail adds all that the noted ticks can have looked at to reads.
func (s *simulator) flushTrail() {
	box := fix.Box{Min: s.g.boxAt(s.trail.Min).Min, Max: s.g.boxAt(s.trail.Max).Max}.Grow(s.g.margin)
	s.reads.add(s.g.cellsOf(box))
}

func (s *simulator) recordCells(cells cellRect) {
	if s.reads != nil {
		s.reads.add(cells)
	}
}

// hold plays the same buttons for some ticks.
func (s *simulator) hold(b *body, in move.Input, ticks int) bool {
	for range ticks {
		if !s.step(b, in) {
			return false
		}
	}
	return true
}

// play plays a tape, less its first ticks.
func (s *simulator) play(b *body, presses []press, skip int) bool {
	for _, p := range presses {
		if !s.hold(b, p.input(), p.ticks()-skip) {
			return false
		}
		skip = max(skip-p.ticks(), 0)
	}
	return true
}

// land holds the last buttons until the body has a footing.
func (s *simulator) land(b *body) bool {
	for left := 4 * s.g.second; !b.supported(); left-- {
		if left == 0 || !s.step(b, b.Held) {
			return false
		}
	}
	return true
}
