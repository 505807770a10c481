package solve

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
	"github.com/loikka/loikka/solve/internal/rooms"
	"github.com/loikka/loikka/solve/internal/search"
)

const (
	// roomsPerBudget is how many rooms of a world share one DefaultBudget.
	roomsPerBudget = 25
	// fewOpeners is the most openers of a world that is bounded with none taken for granted.
	fewOpeners = 5
	// lastRound ends a journey, which by then has tried every edge that no wall blocks.
	lastRound = 6
)

func (s *solver) isWorld() bool { return len(s.game.Level().Rooms()) > 1 }

// decideWorld is decide for a world. The cheap ways to a verdict take turns with the dear ones.
func (s *solver) decideWorld(budget workBudget) answer {
	task := s.toGoal(s.start, demand{})
	if a := s.retrace(task, budget.share(4)); a.verdict == Solved {
		return a
	}
	j := s.newJourney(task)
	if a := j.run(1, budget.share(3)); a.verdict == Solved {
		return a
	}
	if s.refutesAssuming(j.Widest, budget.share(3)) || s.refutes(s.rough(s.level), budget.share(2)) {
		return answer{verdict: Impossible}
	}
	if a := j.run(3, budget.share(3)); a.verdict == Solved {
		return a
	}
	if len(s.openers()) > 2 && s.refutes(s.level, budget.share(2)) || s.refutesSharply(budget) {
		return answer{verdict: Impossible}
	}
	return s.finishJourney(j, budget)
}

// refutesAssuming is refutes with some locks taken for granted. If the bound does not get to one of
// their openers, it is tried without, so that no blocker is blamed that lies beyond the first.
func (s *solver) refutesAssuming(locks bound.Locks, budget workBudget) bool {
	lv := s.assuming(s.level, locks)
	if lv == nil || !s.refutes(lv, budget) {
		return false
	}
	for _, o := range s.openers() {
		if !slices.ContainsFunc(o.things, func(i int) bool { return s.whole.Touches(i + 1) }) {
			locks.Gates &^= o.gate
		}
	}
	if !locks.Has(lv.Assumed) && !s.refutesAssuming(locks, budget) {
		s.refutes(s.rough(s.level), budget)
	}
	return true
}

// refutes reports whether the bound of a level falls short of the goals. If it does, it is kept.
func (s *solver) refutes(lv *bound.Level, budget workBudget) bool {
	reach := s.bound(lv, budget, (*bound.Reach).Finishes)
	if reach != nil && !reach.Finishes() {
		s.whole = reach
	}
	return reach != nil && !reach.Finishes()
}

// assuming returns a rough level whose bound takes some keys, switches and powers for granted, or nil if that would save nothing.
func (s *solver) assuming(lv *bound.Level, locks bound.Locks) *bound.Level {
	lv = s.rough(lv)
	lv.Assumed = bound.Locks{Gates: locks.Gates &^ s.passed().Gates &^ s.level.Things.Fickle, Switches: locks.Switches}
	if lv.Assumed.Count() < 2 || !s.isWorld() || len(s.openers()) <= fewOpeners {
		return nil
	}
	return lv
}

// finishJourney gives a journey its last rounds, and then searches the world as if it were one room.
func (s *solver) finishJourney(j *journey, budget workBudget) answer {
	a := j.run(lastRound, budget.atMost(budget.left()*2/3))
	if a.verdict == Solved && (j.task.From != s.start || s.allows(a.inputs, j.task.Slack)) {
		return a
	}
	flat := s.resume(s.space.Start(j.task), budget)
	if flat.verdict == Solved || a.verdict == Solved || len(a.inputs) == 0 {
		return flat
	}
	a.cause = flat.cause
	return a
}

// goesByRooms reports whether a task can be split into legs. One that asks for speed is about the route as a whole.
func (s *solver) goesByRooms(task *search.Task) bool {
	return s.isWorld() && task.Weight == 0
}

// rough returns a level whose bound is quick to work out. In a world, that tells apart only as many sets of keys as one order of them has.
func (s *solver) rough(lv *bound.Level) *bound.Level {
	rough := *lv
	if s.isWorld() {
		rough.Stages = 2 + len(s.openers())
	}
	return &rough
}

// Rooms returns the names of the rooms along the route, a room each time that it is entered.
// It is nil if there is no route, or the level is no world.
func (r *Result) Rooms() (names []string) {
	lv := r.solver.game.Level()
	if lv.Rooms() == nil {
		return nil
	}
	for _, feet := range r.Path() {
		names = append(names, r.solver.roomName(fix.VecFrom(feet)))
	}
	// The body may touch the goal from the room next to it.
	last := move.Of(&r.solver.play(r.Inputs).Body).Box().Grow(collide.Seam)
	if i := slices.IndexFunc(r.solver.goals, last.Overlaps); i >= 0 && names != nil {
		names = append(names, r.solver.roomName(fix.VecFrom(r.solver.goals[i].Float().Center())))
	}
	return slices.Clip(slices.Compact(names))
}

// roomName returns the name of the room that feet are in; it is empty in a level that is no world.
func (s *solver) roomName(feet fix.Vec) string {
	lv := s.game.Level()
	if room := lv.RoomNear(s.level.Things.CellOf(feet)); room >= 0 {
		return lv.Rooms()[room].Name
	}
	return ""
}

// narrow turns a blocker's search to the room in which the easiest way to some targets leaves the reach. It returns the targets there.
func (b *blockerFinder) narrow(targets []fix.Box, what string) ([]fix.Box, string) {
	if !b.isWorld() {
		return targets, what
	}
	if b.rooms == nil {
		b.rooms = rooms.New(b.space, b.level, false)
	}
	var plan []*rooms.Edge
	for _, graph := range [...]*rooms.Graph{b.rooms, rooms.New(b.space, b.level, true)} {
		p := graph.To(targets)
		p.Most, p.Effort = 1<<60, 1<<30
		if graph == b.rooms {
			p.Most = heuristic.Shut
		}
		if plan = p.Plan(graph.At(b.level.Start.Pos), allLocks); plan != nil {
			break
		}
	}
	if plan == nil {
		b.look(b.space.Map, nil)
		return targets, what
	}
	at := len(plan) - 1
	for at > 0 && !b.standsIn(plan[at].From.Room, plan[at].From.Lands) {
		at--
	}
	// The obstacle may be in the next room, or between the two.
	area, end := b.rooms.Around(plan[at].From.Room), at
	if next := plan[at].To; at+1 < len(plan) && next.Lands == next.Area && b.holdsAny(next.Area) {
		area, end = area.Union(b.rooms.Around(next.Room)), at+1
	}
	b.look(b.space.Map.Part(area), []int{plan[at].From.Room, plan[at].To.Room, plan[end].To.Room})
	if end == len(plan)-1 {
		return []fix.Box{plan[end].To.Area}, what
	}
	return []fix.Box{plan[end].To.Area}, "the way to " + b.game.Level().Rooms()[plan[end].To.Room].Name
}

// standsIn reports whether the reach comes into a room at a place, and has a floor in it.
func (b *blockerFinder) standsIn(room int, entry fix.Box) bool {
	area := fix.BoxFrom(b.game.Level().RoomBox(room))
	return b.holdsAny(entry) && slices.ContainsFunc(b.floors[1], func(floor fix.Box) bool { return floor.Sub(fix.Vec{Y: 1}).Overlaps(area) })
}

// holdsAny reports whether the feet can be in any cell of an area.
func (b *blockerFinder) holdsAny(area fix.Box) bool {
	cell := b.level.World.Grid.CellSize()
	for y := area.Max.Y; y > area.Min.Y; y -= cell.Y / 2 {
		for x := area.Min.X + min(cell.X, area.Size().X)/2; x < area.Max.X; x += cell.X {
			if b.reach.EverHolds(fix.Vec{X: x, Y: y}) {
				return true
			}
		}
	}
	return false
}
