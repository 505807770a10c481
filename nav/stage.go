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

// footed reports whether it is somewhere that it could stay.
func (b *body) footed() bool {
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

// stage is where rehearsals run: the real step, on copies, with no effect on the game.
type stage struct {
	*Graph
	scene collide.Scene
	part  collide.World // the scene's, if that lacks something of the real one
	now   collide.Moment
	goals []fix.Box
	steps int          // taken so far; the unit of work
	keys  []move.Input // keys[:b.ticks] are the buttons that brought the latest body where it is

	// If reads is set, it gathers the cells that results depend on.
	reads *footprint
	trail fix.Box // of the feet; yet to be added to reads

	hurt   bool
	touch  func(id int, tag string)
	own    []platformer.Move // the moves of a game's own
	public *platformer.State // a body as they see it; nil if there are none
}

func (m *stage) init(g *Graph) {
	m.Graph, m.scene = g, collide.Scene{Moment: &m.now, Ignore: g.tu.Ignore}
	m.touch = func(_ int, tag string) { m.hurt = m.hurt || slices.Contains(m.hazards, tag) }
	if len(g.ctl.Moves()) > 0 {
		m.own, m.public = g.ctl.Moves(), new(platformer.State)
	}
}

// enter sets the world and the moment in which rehearsals run.
func (m *stage) enter(w *collide.World, at collide.Moment) {
	if whole := collide.Of(m.world); w != whole {
		// The game may have set a tile that the graph has yet to hear of.
		m.part, w = *w, &m.part
		m.part.Grid = whole.Grid
	}
	m.scene.World, m.scene.Touch, m.now, m.goals = w, nil, at, nil
	if w.Kinds.Has(collide.Sensor) {
		m.scene.Touch = m.touch
	}
}

// sceneOf returns the scene at b's tick, for a query.
func (m *stage) sceneOf(b *body) *collide.Scene {
	m.now.Tick = b.tick
	return &m.scene
}

// step plays one tick, and reports whether the body lives.
func (m *stage) step(b *body, in move.Input) bool {
	from, speed := b.Pos, b.Vel.X
	m.keys = append(m.keys[:b.ticks], in)
	b.tick++
	b.ticks++
	m.steps++
	m.now.Tick, m.hurt = b.tick, false
	steered := m.public != nil && m.playOwnMoves(b, in)
	b.events, _ = move.Step(m.tu, &m.scene, &b.State, in, steered)
	m.scene.Pass = 0
	if m.reads != nil {
		m.noteStep(b, from, speed)
	}
	if m.goals != nil && b.touched == 0 && touches(b.Box(), m.goals) {
		b.touched = b.ticks
	}
	return !m.hurt && !b.Crushed && b.Pos.Y <= m.bottom+collide.Seam
}

func touches(box fix.Box, areas []fix.Box) bool { return slices.ContainsFunc(areas, box.Overlaps) }

// playOwnMoves does what Controller.Step does before the tick, and reports whether a move steers.
func (m *stage) playOwnMoves(b *body, in move.Input) (steered bool) {
	*move.Of(m.public) = b.State
	for i := 0; i < len(m.own) && !steered; i++ {
		*m.public, steered = m.own[i].Step(m.world, world.Moment(m.now), *m.public, unpack(in))
	}
	b.State = *move.Of(m.public)
	return steered
}

// noteStep notes where the feet were during a tick. They are gathered into a box, which
// goes into the footprint only once it has grown to a cell: most ticks cost a few comparisons.
func (m *stage) noteStep(b *body, from fix.Vec, speed fix.Num) {
	feet := fix.Box{Min: from, Max: from}.Union(fix.Box{Min: b.Pos, Max: b.Pos})
	if b.Grounded || b.events&move.LeftGround != 0 {
		feet.Max.Y += max(speed.Abs(), b.Vel.X.Abs()).Mul(m.slope) // a floor is followed down
	}
	both := feet.Union(m.trail)
	if size := both.Size(); size.X > m.pitch.X || size.Y > m.pitch.Y {
		m.flush()
		both = feet
	}
	m.trail = both
}

// flush adds all that the noted ticks can have looked at to the footprint.
func (m *stage) flush() {
	box := fix.Box{Min: m.boxAt(m.trail.Min).Min, Max: m.boxAt(m.trail.Max).Max}.Grow(m.margin)
	m.reads.add(m.spanOf(box))
}

func (m *stage) noteCells(cells span) {
	if m.reads != nil {
		m.reads.add(cells)
	}
}

// hold plays the same buttons for some ticks.
func (m *stage) hold(b *body, in move.Input, ticks int) bool {
	for range ticks {
		if !m.step(b, in) {
			return false
		}
	}
	return true
}

// play plays a tape, less its first ticks.
func (m *stage) play(b *body, presses []press, skip int) bool {
	for _, p := range presses {
		if !m.hold(b, p.input(), p.ticks()-skip) {
			return false
		}
		skip = max(skip-p.ticks(), 0)
	}
	return true
}

// comeDown holds the last buttons until the body has a footing.
func (m *stage) comeDown(b *body) bool {
	for left := 4 * m.second; !b.footed(); left-- {
		if left == 0 || !m.step(b, b.Held) {
			return false
		}
	}
	return true
}
