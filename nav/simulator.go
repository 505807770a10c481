package nav

import (
	"math"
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
	done    bool // that touch has ended its trip, and it stays as it is
	used    usedThings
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
	g       *graph
	scene   collide.Scene
	layer   layer
	partial collide.World   // the scene's, if that differs from the real one
	overlay collide.Overlay // of partial
	now     collide.Moment
	goals   []fix.Box
	final   bool    // to touch one ends the trip
	barred  kindSet // moves that count as death
	// inputs[:b.ticks] are the buttons that brought the latest body where it is. For an agent, each has the mark of that tick too.
	inputs []move.Input

	// At until, a task pauses. With no task, the work is cut short: every further step fails.
	steps, until int
	task         *task
	cut          bool

	// If reads is set, it gathers the cells that results depend on.
	reads *cellSet
	trail fix.Box // of the feet; yet to be added to reads
	// If forAgent is set, it marks the inputs, and area gathers where the feet have been.
	forAgent bool
	area     fix.Box

	hurt           bool
	sensed, hidden []int // the things that this tick has touched, and the bits that it has set
	touch          func(id int, tag string)
	ownMoves       []platformer.Move // the moves of a game's own
	public         platformer.State  // a body as they see it
}

func newSimulator(g *graph) *simulator {
	s := &simulator{g: g, ownMoves: g.ctl.Moves(), until: math.MaxInt}
	s.scene = collide.Scene{Moment: &s.now, Ignore: g.tu.Ignore}
	s.touch = func(id int, tag string) {
		s.hurt = s.hurt || g.avoids(id, tag)
		if g.things != nil && id > 0 && id <= len(g.things.Things) {
			s.sensed = append(s.sensed, id-1)
		}
	}
	return s
}

// setWorld sets the world and the moment in which rehearsals run.
func (s *simulator) setWorld(l layer, at collide.Moment) {
	s.layer, s.now, s.goals, s.final, s.barred = l, at, nil, false, 0
	s.refresh()
}

// refresh takes in what has changed in the world.
func (s *simulator) refresh() {
	g := s.g
	w, whole := g.worlds[s.layer], collide.Of(g.world)
	if w != whole || g.overlaid {
		s.partial, w = *w, &s.partial
		w.Grid, w.Kinds, w.Tags = whole.Grid, whole.Kinds, whole.Tags
		s.overlay = g.overlays[s.layer]
		w.SetOverlay(&s.overlay)
	}
	if s.layer != actual {
		s.now.Open, s.now.Switches = g.moment.Open, g.moment.Switches
	}
	s.scene.World, s.scene.Touch = w, nil
	if w.Kinds.Has(collide.Sensor) {
		s.scene.Touch = s.touch
	}
}

// spend counts some work that is about to be done, and reports whether it may be.
func (s *simulator) spend(work int) bool {
	if s.steps >= s.until && s.overrun() {
		return false
	}
	s.steps += work
	return true
}

func (s *simulator) overrun() (cut bool) {
	if s.task != nil && !s.cut {
		s.task.pause()
	} else {
		s.cut = true
	}
	return s.cut
}

// sceneOf returns the scene at b's tick, for a query.
func (s *simulator) sceneOf(b *body) *collide.Scene {
	s.now.Tick = b.tick
	return &s.scene
}

// step plays one tick, and reports whether the body lives.
func (s *simulator) step(b *body, in move.Input) bool {
	if s.steps >= s.until && s.overrun() { // spend, which the compiler does not inline
		return false
	}
	s.steps++
	if int(b.ticks) >= len(s.inputs) {
		s.inputs = append(s.inputs[:b.ticks], 0)
	}
	s.inputs[b.ticks] = in
	b.tick++
	b.ticks++
	if b.done {
		return true
	}
	from, speed := b.Pos, b.Vel.X
	s.now.Tick, s.hurt = b.tick, false
	if s.g.things != nil {
		s.hideUsed(b)
	}
	b.events, _ = move.Step(s.g.tu, &s.scene, &b.State, in, len(s.ownMoves) > 0 && s.playOwnMoves(b, in))
	s.steps, s.scene.Trials, s.scene.Pass = s.steps+s.scene.Trials, 0, 0
	if s.reads != nil {
		s.recordStep(b, from, speed)
	}
	if s.goals != nil && b.touched == 0 && b.reaches(s.goals) {
		b.touched, b.done = b.ticks, s.final
	}
	if s.g.things != nil {
		s.useThings(b)
	}
	if s.forAgent {
		s.inputs[b.ticks-1] |= move.Input(markOf(&b.State)) << ticksShift
		s.area = s.area.Union(fix.Box{Min: b.Pos, Max: b.Pos})
	}
	if b.done {
		b.Vel, b.Grounded, b.Mode = fix.Vec{}, true, move.Free
	}
	return !s.hurt && !b.Crushed && (b.Pos.Y <= s.g.bottom+collide.Seam || b.done) && (s.barred == 0 || kindsOf(b)&s.barred == 0)
}

// reaches reports whether b touches one of some areas, or has just struck it if it is an underside.
func (b *body) reaches(areas []fix.Box) bool {
	box := b.Box()
	for _, area := range areas {
		if !isUnderside(area) && box.Overlaps(area) ||
			isUnderside(area) && b.events&move.Bumped != 0 && box.Min.Y == area.Min.Y && box.Swept(fix.Vec{Y: -1}).Overlaps(area) {
			return true
		}
	}
	return false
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
func (s *simulator) flushTrail() { s.reads.add(s.trailCells()) }

func (s *simulator) trailCells() cellRect { return s.g.cellsOf(s.g.seenFrom(s.trail)) }

// seenFrom returns all that a step can look at with the feet in an area.
func (g *graph) seenFrom(feet fix.Box) fix.Box {
	return fix.Box{Min: g.boxAt(feet.Min).Min, Max: g.boxAt(feet.Max).Max}.Grow(g.margin)
}

// record begins to gather what is read from some feet on.
func (s *simulator) record(reads *cellSet, feet fix.Vec) {
	reads.clear(&s.g.grid)
	s.reads, s.trail = reads, fix.Box{Min: feet, Max: feet}
}

// hasRead reports whether what has been recorded may depend on an area.
func (s *simulator) hasRead(area fix.Box) bool {
	return s.reads.bounds.union(s.trailCells()).overlaps(s.g.grow(s.g.cellsOf(area), 2, 2))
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

// repeat passes over some more ticks like the last, which has changed nothing and will not.
func (s *simulator) repeat(b *body, ticks int) {
	for range ticks {
		s.inputs = append(s.inputs[:b.ticks], s.inputs[b.ticks-1])
		b.tick, b.ticks = b.tick+1, b.ticks+1
	}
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
