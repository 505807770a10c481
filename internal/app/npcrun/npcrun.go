// Package npcrun sends one NPC to a level's goal, under the rules of package game.
package npcrun

import (
	"math"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
)

const (
	// Budget is the usual work for each tick.
	Budget = 2000
	// patience is how many seconds an NPC may go without getting nearer, by its route.
	patience = 60
	// waits is how many times the length of its route it may wait beyond that, for a slow platform.
	waits   = 4
	maxWait = 1 << 13 // ticks, for each of those
	// maxTicks ends a trip that goes round in circles, as among switches that go off again.
	maxTicks = 1 << 18
)

// Trip is what an NPC did.
type Trip struct {
	Promised bool // at some time it had a route to a goal
	Agent    nav.Agent
	End      game.State
	Rows     []trace.Row
}

// Arrived reports whether it reached a goal alive.
func (t *Trip) Arrived() bool { return t.End.Outcome == game.Finished }

// Status returns how it ended: the agent's status, or the way in which it died.
func (t *Trip) Status() string {
	switch {
	case t.Arrived():
		return nav.Arrived.String()
	case t.End.Outcome.Dead():
		return t.End.Outcome.String()
	case t.Agent.Status() == nav.NoRoute:
		return nav.NoRoute.String()
	}
	return nav.Blocked.String()
}

// NewGraph builds the graph for an NPC that plays a game from its start.
func NewGraph(g *game.Game, effort int) (*nav.Graph, error) {
	return nav.New(g.World(), g.Controller(), nav.Options{Effort: effort, UseThings: true})
}

// Runner sends NPCs through one graph, one at a time.
type Runner struct {
	// An Impatient NPC that has been promised nothing does not wait for its field to explore.
	Impatient bool
	// Effort is for the graphs that it builds after a power is taken.
	Effort int

	graph   *nav.Graph
	field   *nav.Field
	budget  int
	route   []nav.Link
	openers []geom.Rect
	goals   []geom.Rect // of the last trip; the next to the same ones uses what the field has found
}

// NewRunner returns a runner that gives its NPC that much work a tick.
func NewRunner(graph *nav.Graph, budget int) *Runner {
	return &Runner{graph: graph, field: graph.NewField(), budget: budget}
}

// Keep gives the graph the links that the last NPC has found.
func (r *Runner) Keep() { r.graph.Learn(r.field) }

// Run plays a game, whose terrain must be the graph's, from its start. While the NPC has no route to a
// goal it fetches the keys and switches that it can, and failing that goes as near as it can.
func (r *Runner) Run(g *game.Game) Trip {
	t := Trip{End: g.Start()}
	if goals := g.Level().Goals(); !slices.Equal(goals, r.goals) {
		r.goals = goals
		r.field.Restore(nav.Snapshot{})
	}
	for r.stage(g, &t) {
		graph, err := nav.New(g.World(), g.ControllerAt(&t.End), nav.Options{At: t.End.Moment, Effort: r.Effort, UseThings: true})
		if err != nil {
			break
		}
		r, t.Agent = &Runner{Impatient: r.Impatient, Effort: r.Effort, graph: graph, field: graph.NewField(), budget: r.budget}, nav.Agent{}
	}
	return t
}

// stage plays until the trip ends, or until a power changes the feel; then it returns true.
func (r *Runner) stage(g *game.Game, t *Trip) bool {
	s, feel := &t.End, g.ControllerAt(&t.End)
	second := feel.Params().TickRate
	if slices.ContainsFunc(g.Level().Things, func(t level.Thing) bool { return t.Is == level.Goal && t.Traits.Grounded }) {
		r.field.Touch(g.Level().Goals()...)
	} else {
		r.field.Finish(g.Level().Goals()...)
	}
	r.observe(g, s)
	r.field.Work(math.MaxInt32)
	least, progressed, fewest := math.Inf(1), s.Moment.Tick, len(r.openers)
	for s.Outcome == game.Playing && g.ControllerAt(s) == feel && len(t.Rows) < maxTicks {
		r.field.Work(r.budget)
		at, was, open := s.Moment, s.Body.Position(), s.Moment.Open
		at.Tick++
		in := t.Agent.Steer(r.field, at, &s.Body)
		t.Promised = t.Promised || t.Agent.Status() == nav.Following
		g.Step(s, in)
		t.Rows = append(t.Rows, trace.After(in, &s.Body))
		r.observe(g, s)
		if s.Moment.Open&^open&^life.Of(g).Fickle != 0 || len(r.openers) < fewest {
			fewest = min(fewest, len(r.openers))
			least, progressed = math.Inf(1), at.Tick
		}

		if at.Tick%(second/4+1) != 0 {
			continue
		}
		left, stranded := r.left(t), t.Agent.Status() == nav.NoRoute
		switch {
		case stranded && r.Impatient && !t.Promised:
			return false
		case stranded && r.field.Searching():
			least, progressed = math.Inf(1), at.Tick // the route that it finds may be longer
		case left < least:
			least, progressed = left, at.Tick
		}
		settled := stranded && left == 0 && (s.Body.Position() == was || s.Body.Pose() == platformer.Swimming)
		if idle := at.Tick - progressed; settled && idle > second || idle > patience*second+waits*int(min(least, maxWait)) {
			return false
		}
	}
	return s.Outcome == game.Playing && len(t.Rows) < maxTicks
}

// observe tells the graph and the field what play has changed.
func (r *Runner) observe(g *game.Game, s *game.State) {
	r.graph.Update(s.Moment)
	if life.Of(g).Living {
		r.graph.UpdateThings(g.WorldAt(s))
	}
	r.openers = g.AppendOpeners(r.openers[:0], s)
	r.field.Fetch(r.openers...)
}

// left returns the ticks that are left of the route; no end of them over a pit.
func (r *Runner) left(t *Trip) (ticks float64) {
	s := &t.End
	var reaches bool
	if r.route, reaches = r.field.AppendRoute(r.route[:0], s.Body.Position()); !reaches && len(r.route) == 0 && t.Agent.Status() != nav.NoRoute {
		return math.Inf(1)
	}
	for _, link := range r.route {
		ticks += link.Ticks
	}
	return ticks
}
