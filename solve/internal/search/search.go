// Package search finds buttons that take a game from one state to another, by
// trying them on the real step.
//
// It holds one set of buttons at a time, from a state that it has reached, until
// the body lands or nothing new happens. States on the way become new starting
// points if they differ from all earlier ones. That is judged at several resolutions:
// a state that is new only at a fine resolution waits in a frontier of its own, which
// gets its turn when the coarser ones stop making progress.
package search

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/core/pqueue"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

const (
	// Work is counted in ticks of the step. Keeping things costs some too, so that a budget bounds memory.
	nodeCost, stateCost = 2, 6
	// maxMemory bounds the bytes that one search keeps, whatever its budget.
	maxMemory                     = 384 << 20
	nodeSize, stateSize, lifeSize = 160, 456, 2304

	// There is a frontier for each resolution, and one more that lists the first foothold in each cell again.
	// That one is soon done, so wherever the heuristic leads, no floor that has been reached goes untried.
	floorFrontier = resolutions
	frontiers     = resolutions + 1

	// headStart is the work that each frontier gets after any progress, before the next finer one gets a turn.
	headStart = 1500
)

// Task is what to search for.
type Task struct {
	From      game.State
	Heuristic *heuristic.Heuristic
	// Guide, if set, estimates in place of the heuristic.
	Guide func(*game.State) (heuristic.Cost, heuristic.Heading)
	// Done reports whether a state is what is wanted. It is asked on every tick.
	Done func(*game.State) bool

	Avoid     bound.Locks // a route that opens any of these is of no use
	Slack     int         // each jump must still land when it is this many ticks early or late
	SlackWork int         // the most work for checking that of one landing

	// Before, if set, and Lead are how the route has come to From. A jump that is early may lie in that part.
	Before *game.State
	Lead   []platformer.Input

	// Weight, if set, asks for a short route: the estimate of the ticks that are
	// left counts Weight/64 times as much as those spent.
	Weight int
	Within int // a route must take fewer ticks than this; 0 for any

	// Flag, if set, tells states apart by something more, such as a bonus. Those that have it go first.
	Flag func(*game.State) bool
	// Admit, if set, is asked of each new state with a foothold, and of each that is done, whether it may be used.
	Admit func(*game.State, Way) bool
	// Visit, if set, is shown every state that the search may go on from.
	Visit func(*game.State, NodeID)
}

// NodeID names a state that was visited; see Search.Follow.
type NodeID int32

// Status says how a search stands.
type Status uint8

// The ways in which a search can stand.
const (
	Paused    Status = iota // it can go on
	Found                   // see Route
	Exhausted               // it has no state left to go on from
	Full                    // it has used all the memory that it may
)

// node is a state that the search has reached: its parent's, after some ticks of one action.
type node struct {
	parent int32
	state  int32 // into states; -1 until it is first expanded
	action action
	ticks  int32
	time   int32 // ticks from the task's start
	jumped int32 // the time of the first jump since it last had a foothold, or 0

	minFinish int32 // the time at which it seems able to finish, at best

	footholdCost heuristic.Cost    // the estimate at that foothold
	tried        uint8             // actions so far
	heading      heuristic.Heading // in which the heuristic leads
	midway       bool              // its action went on past it, and need not be tried again
	lands        bool              // its last tick ends a flight
}

// Search is one search under way.
type Search struct {
	*Space
	Task

	nodes       []node
	states      []*[64]keptState // in chunks, so that growing copies nothing
	kept, lives int              // how many states there are, and how many of those have a life of their own
	now         game.State       // the one that is being played
	closed      closed
	open        [frontiers]pqueue.Queue[int64, int32]
	workSince   [frontiers]int // work done in each frontier since the last progress
	visits      map[uint64]int32

	locks bound.Locks
	field heuristic.Field

	// The node with a foothold that the heuristic puts nearest to the target: its estimate, and its feet.
	nearest NodeID
	best    heuristic.Cost
	bestAt  fix.Vec

	status Status
	found  node
	work   int

	// Explored lists the cells of the map that the feet have been in, some more than once.
	Explored []int
}

// Start begins a search.
func (sp *Space) Start(t Task) *Search {
	s := &Search{Space: sp, Task: t, visits: map[uint64]int32{}, bestAt: move.Of(&t.From.Body).Pos}
	before := sp.Map.Work
	root := node{parent: -1}
	root.footholdCost, root.heading = s.estimate(&s.From)
	s.work = sp.Map.Work - before
	root.state = s.keep(&t.From, &keptState{})
	s.best, s.nodes, s.found = root.footholdCost, append(s.nodes, root), root
	if t.Done(&t.From) {
		s.status = Found
	} else if t.From.Outcome == game.Playing {
		s.open[0].Push(0, 0)
		s.Explored = append(s.Explored, sp.Map.CellAt(move.Of(&t.From.Body).Pos))
	}
	return s
}

// estimate returns the cost that is left from a state, and the way on.
func (s *Search) estimate(state *game.State) (heuristic.Cost, heuristic.Heading) {
	locks := s.level.LocksOf(state)
	if s.Guide == nil && (locks != s.locks || s.nodes == nil) {
		s.field = s.Heuristic.Field(locks)
	}
	s.locks = locks
	if s.Guide != nil {
		return s.Guide(state)
	}
	return s.field.At(move.Of(&state.Body).Pos)
}

// Run goes on for about that much work, and returns how much it has done since it last returned.
func (s *Search) Run(budget int) (_ Status, work int) {
	for s.status == Paused && s.work < budget {
		frontier := s.nextFrontier()
		switch {
		case frontier < 0:
			s.status = Exhausted
		case len(s.nodes)*nodeSize+s.kept*stateSize+s.lives*lifeSize > maxMemory:
			s.status = Full
		default:
			before, mapWork := s.work, s.Map.Work
			s.expand(frontier)
			s.workSince[frontier] += s.work - before
			s.work += s.Map.Work - mapWork
		}
	}
	work, s.work = s.work, 0
	return s.status, work
}

// Improve makes a search that has found a route go on, for a shorter one.
func (s *Search) Improve() { s.status, s.Within = Paused, int(s.found.time) }

// nextFrontier shares the work among the frontiers that have states waiting. It returns -1 if none has.
func (s *Search) nextFrontier() int {
	next, least := -1, 0
	for frontier := range frontiers {
		resolution := frontier
		if frontier == floorFrontier {
			resolution = 1
		}
		if due := (s.workSince[frontier] + resolution*headStart) * min(resolution+1, 3); s.open[frontier].Len() > 0 && (next < 0 || due < least) {
			next, least = frontier, due
		}
	}
	return next
}

// expand tries one more action from the most promising node of a frontier.
func (s *Search) expand(frontier int) {
	priority, id := s.open[frontier].Pop()
	n := &s.nodes[id]
	if s.Within > 0 && int(n.minFinish) >= s.Within {
		return
	}
	from := &s.now
	if n.state < 0 {
		parent := s.keptAt(s.nodes[n.parent].state)
		s.restore(from, parent)
		for tick := range n.ticks {
			s.Step(from, n.action.at(tick))
		}
		n.state = s.keep(from, parent)
		s.work += int(n.ticks)
	} else {
		s.restore(from, s.keptAt(n.state))
	}
	actions := s.actions(from, n.heading)
	if int(n.tried) == len(actions) {
		return // in its other frontier
	}
	a := actions[n.tried].after(from.Body.Held())
	n.tried++
	if int(n.tried) < len(actions) {
		s.open[frontier].Push(priority+int64(s.Map.Across())*int64(a.retryCost)/4, id)
	}
	s.work++
	if !n.midway || !n.action.goesOnAs(a, n.ticks) {
		s.simulate(id, from, a, frontier%resolutions)
	}
}

// Route returns the buttons that were found.
func (s *Search) Route() []platformer.Input {
	_, inputs := s.history(s.found, 0)
	return inputs
}

// Follow returns the buttons that led to a state that was visited.
func (s *Search) Follow(t NodeID) []platformer.Input {
	_, inputs := s.history(s.nodes[t], 0)
	return inputs
}

// Nearest returns the place with a foothold that is nearest to the target so far, and the buttons that led there.
func (s *Search) Nearest() (fix.Vec, []platformer.Input) { return s.bestAt, s.Follow(s.nearest) }

// history returns the buttons that led to n, from the latest node that is no later than the given time.
func (s *Search) history(n node, since int32) (from *node, inputs []platformer.Input) {
	for from = &n; from.parent >= 0 && (from.time > since || from.state < 0); from = &s.nodes[from.parent] {
		for tick := from.ticks - 1; tick >= 0; tick-- {
			inputs = append(inputs, from.action.at(tick))
		}
	}
	slices.Reverse(inputs)
	return from, inputs
}
