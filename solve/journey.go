package solve

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
	"github.com/loikka/loikka/solve/internal/rooms"
	"github.com/loikka/loikka/solve/internal/search"
)

const (
	// firstEffort is the work that the search of one leg gets in the first round of a journey.
	firstEffort = 12_000
	// lookAhead is how many edges of a plan beyond its own a leg is led along, for a body may fall through a whole room.
	lookAhead = 4
	// fussiness is for how many ticks on a floor a leg refuses to end, where the way on looks harder than was planned.
	fussiness = 600
)

// journey is a search through a world: it plans over rooms, and searches for the buttons one leg at a time.
// When a leg fails, it tries again from the leg before. When that fails too, it plans anew without that edge.
// When no plan is left, it starts another round, which gives each leg more work and takes edges that look harder.
type journey struct {
	*solver
	*rooms.Planner
	task  search.Task
	stops []stop // the first is the task's start
	round int
	best  answer // of the failed leg that got furthest
	far   int
}

// stop is the end of a leg.
type stop struct {
	node   *rooms.Node
	state  game.State
	locks  bound.Locks
	edges  []*rooms.Edge // since the stop before
	inputs []platformer.Input
}

func (s *solver) newJourney(task search.Task) *journey {
	if s.rooms == nil {
		s.rooms = rooms.New(s.space, s.level, false)
	}
	targets, needed := task.Heuristic.Targets()
	j := &journey{solver: s, Planner: s.rooms.To(targets), task: task}
	j.Needed, j.Avoid, j.Effort = needed, task.Avoid.Gates, firstEffort
	feet := move.Of(&task.From.Body).Pos
	j.stops = []stop{{node: s.rooms.At(feet), state: task.From, locks: s.level.LocksOf(&task.From)}}
	j.best = answer{cause: SearchSpent, nearest: feet}
	return j
}

// run goes on until that many rounds have failed, or the budget is empty.
func (j *journey) run(rounds int, budget workBudget) answer {
	if j.task.Done(&j.task.From) {
		return answer{verdict: Solved}
	}
	for j.round < rounds && budget.left() > 0 {
		plan := j.replan()
		if plan == nil {
			j.round++
			j.Effort, j.Most = min(3*j.Effort, budget.end), min(max(4*j.Most, 2*heuristic.Hard), heuristic.Shut)
			continue
		}
		if j.follow(plan, budget) {
			return answer{verdict: Solved, inputs: j.inputsTo(len(j.stops))}
		}
	}
	a := j.best
	if j.stopped {
		a.cause = Stopped
	} else if budget.left() == 0 {
		a.cause = BudgetSpent
	}
	return a
}

func (j *journey) inputsTo(stops int) (inputs []platformer.Input) {
	for i := range j.stops[:stops] {
		inputs = append(inputs, j.stops[i].inputs...)
	}
	return inputs
}

// charge spends what the graph has done.
func (j *journey) charge() {
	j.spend(j.Work + 1)
	j.Work = 0
}

// replan plans from where the locks last changed, or if it must, from further back. It keeps the legs that the plan still begins with.
func (j *journey) replan() []*rooms.Edge {
	defer j.charge()
	for from := len(j.stops) - 1; from >= 0; from-- {
		if from > 0 && j.stops[from-1].locks == j.stops[from].locks {
			continue
		}
		plan := j.Plan(j.stops[from].node, j.stops[from].locks)
		if plan == nil {
			continue
		}
		for from+1 < len(j.stops) && len(j.stops[from+1].edges) < len(plan) && slices.Equal(j.stops[from+1].edges, plan[:len(j.stops[from+1].edges)]) {
			from++
			plan = plan[len(j.stops[from].edges):]
		}
		j.stops = j.stops[:from+1]
		return plan
	}
	return nil
}

// follow searches leg after leg, until one fails or play departs from the plan. It reports whether the task is done.
func (j *journey) follow(plan []*rooms.Edge, budget workBudget) bool {
	for len(plan) > 0 {
		here := len(j.stops) - 1
		next, ok := j.searchLeg(here, plan, 1, budget)
		if before := j.stops[here].edges; !ok && here > 0 {
			longer := slices.Concat(before, plan)
			if next, ok = j.searchLeg(here-1, longer, len(before)+1, budget); ok {
				j.stops, plan = j.stops[:here], longer
			}
		}
		if !ok {
			if budget.left() > 0 {
				plan[0].Tried = j.Effort
			}
			return false
		}
		expected := j.stops[len(j.stops)-1].locks
		for _, e := range next.edges {
			expected = expected.With(e.To.Opens)
		}
		j.stops, plan = append(j.stops, next), plan[len(next.edges):]
		if j.task.Done(&next.state) {
			return true
		}
		if next.locks != expected {
			return false
		}
	}
	return false
}

// searchLeg searches from a stop along a plan, for a foothold past some of its edges.
func (j *journey) searchLeg(from int, plan []*rooms.Edge, edges int, budget workBudget) (_ stop, ok bool) {
	defer j.charge()
	start, l := &j.stops[from], &crossing{journey: j, plan: plan[:min(len(plan), edges+lookAhead)], edges: edges}
	room, task := j.Room(start.node.Room), j.task
	task.From, task.Guide, task.Done = start.state, l.estimate, l.isDone
	if from > 0 {
		task.Before, task.Lead = &j.stops[from-1].state, start.inputs
	}
	// To check a jump's slack is to play it many times.
	a := j.resume(room.Start(task), budget.atMost(j.Effort*(1+4*min(task.Slack, 3))))
	if a.verdict != Solved {
		j.noteFailure(from, room, a)
		return stop{}, false
	}
	end := stop{state: start.state, inputs: a.inputs}
	for _, in := range a.inputs {
		j.space.Step(&end.state, in)
	}
	passed, _ := l.passed(&end.state)
	end.edges, end.locks = plan[:max(passed, edges)], j.level.LocksOf(&end.state)
	end.node = end.edges[len(end.edges)-1].To
	// A switch that goes off again can lead round in circles.
	circles := end.locks != start.locks.With(end.locks) && slices.ContainsFunc(j.stops, func(s stop) bool { return s.node == end.node && s.locks == end.locks })
	return end, !circles || j.task.Done(&end.state)
}

func (j *journey) noteFailure(from int, room *rooms.Room, a answer) {
	far := j.stops[from].locks.Count()<<20 + from
	if far < j.far {
		return
	}
	for i, cell := range a.explored {
		a.explored[i] = j.space.Map.CellAt(room.Map.Feet(cell))
	}
	a.inputs = append(j.inputsTo(from+1), a.inputs...)
	j.best, j.far = a, far
}

// crossing is the search of one leg.
type crossing struct {
	*journey
	plan    []*rooms.Edge
	edges   int // that it must get past
	refused int

	// The field that was last asked for.
	field heuristic.Field
	at    int
	locks bound.Locks
	ready bool
}

// passed returns how many edges of the plan a state has behind it, and whether it is in the room of the next.
func (l *crossing) passed(s *game.State) (edges int, onPlan bool) {
	locks, room, end := l.level.LocksOf(s), l.RoomOf(move.Of(&s.Body).Pos), len(l.plan)
	for i, e := range l.plan {
		if !locks.Has(e.To.Opens) {
			end = i + 1
			break
		}
		if e.To.Opens != (bound.Locks{}) {
			edges = min(i+1, len(l.plan)-1)
		}
	}
	if i := slices.IndexFunc(l.plan[edges:end], func(e *rooms.Edge) bool { return e.From.Room == room }); i >= 0 {
		return edges + i, true
	}
	return edges, false
}

func (l *crossing) costAt(s *game.State, edge int) (heuristic.Cost, heuristic.Heading) {
	if locks := l.level.LocksOf(s); !l.ready || edge != l.at || locks != l.locks {
		e := l.plan[edge]
		l.field, l.at, l.locks, l.ready = l.Field(l.Room(e.From.Room), e.To, locks), edge, locks, true
	}
	return l.field.At(move.Of(&s.Body).Pos)
}

func (l *crossing) estimate(s *game.State) (heuristic.Cost, heuristic.Heading) {
	edge, onPlan := l.passed(s)
	cost, heading := l.costAt(s, edge)
	room := l.Room(l.plan[edge].From.Room)
	// What looks impossible must not outweigh the search's own urge to try something new.
	cost = cost%(heuristic.Hard/4) + min(cost/(heuristic.Hard/4), 64)*room.Map.Detour()/4
	for _, e := range l.plan[edge+1:] {
		cost += l.Cost(e) % (heuristic.Hard / 4)
	}
	if feet := move.Of(&s.Body).Pos; !onPlan && !room.Map.Area().Overlaps(fix.Box{Min: feet, Max: feet}) {
		cost += 16 * room.Map.Detour()
	}
	return cost, heading
}

func (l *crossing) isDone(s *game.State) bool {
	if l.task.Done(s) {
		return true
	}
	if s.Outcome != game.Playing || !search.HasFoothold(move.Of(&s.Body)) {
		return false
	}
	edge, onPlan := l.passed(s)
	if edge < l.edges || !onPlan {
		return false
	}
	if cost, _ := l.costAt(s, edge); cost >= l.Cost(l.plan[edge])+heuristic.Hard/8 && l.refused < fussiness {
		l.refused++
		return false
	}
	return l.space.CanGoOn(s)
}
