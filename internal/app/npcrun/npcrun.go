// Package npcrun sends one NPC to a level's goal, under the rules of package game.
package npcrun

import (
	"math"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/trace"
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

// Runner sends NPCs through one graph, one at a time.
type Runner struct {
	graph  *nav.Graph
	field  *nav.Field
	budget int
	route  []nav.Link
}

// NewRunner returns a runner that gives its NPC that much work a tick.
func NewRunner(graph *nav.Graph, budget int) *Runner {
	return &Runner{graph: graph, field: graph.NewField(), budget: budget}
}

// Run plays a game, whose terrain must be the graph's, from its start. While the NPC has no route to a
// goal it fetches the nearest key or switch that it can, and failing that goes as near as it can.
func (r *Runner) Run(g *game.Game) Trip {
	t := Trip{End: g.Start()}
	for was := terrainOf(g, &t.End); r.stage(g, &t); {
		if now := terrainOf(g, &t.End); now != was {
			graph, err := nav.New(g.WorldAt(&t.End), g.ControllerAt(&t.End), nav.Options{At: t.End.Moment})
			if err != nil {
				break
			}
			r, was, t.Agent = NewRunner(graph, r.budget), now, nav.Agent{}
		}
	}
	return t
}

// terrain is what a graph cannot be updated for: the powers, the doors that have spent keys, and what is broken.
type terrain struct {
	feel    int
	locks   [life.LockBits / 64]uint64
	changes uint64
}

func terrainOf(g *game.Game, s *game.State) terrain {
	_, now := life.In(s)
	return terrain{life.Of(g).FeelOf(now), [life.LockBits / 64]uint64(now.Overlay.Bits[:]), life.Of(g).Terrain(now)}
}

// stage plays until the trip ends, or until play changes the level; then it returns true.
func (r *Runner) stage(g *game.Game, t *Trip) bool {
	s, second := &t.End, g.Controller().Params().TickRate
	r.graph.Update(s.Moment)
	r.aim(g.Level().Goals())
	open, ground, fetching := s.Moment.Open, terrainOf(g, s), false
	least, progressed := math.Inf(1), s.Moment.Tick
	for s.Outcome == game.Playing && s.Moment.Open == open && terrainOf(g, s) == ground && len(t.Rows) < maxTicks {
		r.field.Work(r.budget)
		at, agent := s.Moment, t.Agent
		at.Tick++
		in := agent.Steer(r.field, at, &s.Body)
		if !fetching && agent.Status() == nav.NoRoute {
			fetching = true
			if r.fetch(g, s) {
				continue
			}
		}
		t.Agent, t.Promised = agent, t.Promised || !fetching && agent.Status() == nav.Following
		was := s.Body.Position()
		g.Step(s, in)
		t.Rows = append(t.Rows, trace.After(in, &s.Body))

		if at.Tick%(second/4+1) != 0 {
			continue
		}
		left := r.left(t)
		if left < least {
			least, progressed = left, at.Tick
		}
		settled := agent.Status() == nav.NoRoute && left == 0 && (s.Body.Position() == was || s.Body.Pose() == platformer.Swimming)
		if idle := at.Tick - progressed; settled && idle > second || idle > patience*second+waits*int(min(least, maxWait)) {
			return false
		}
	}
	return s.Outcome == game.Playing && len(t.Rows) < maxTicks
}

func (r *Runner) aim(areas []geom.Rect) {
	r.field.Touch(areas...)
	r.field.Work(math.MaxInt32)
}

// fetch aims at the keys, switches and powers that are left, and the doors that it can unlock, if there is a route to one; and else at the goals again.
func (r *Runner) fetch(g *game.Game, s *game.State) bool {
	var triggers []geom.Rect
	for i := range g.Level().Things {
		t := &g.Level().Things[i]
		if offset, present := g.Where(s, i); present && meaning.Of(t.Is).Bound == meaning.Opener && (t.Traits.Uses > 0 || !g.Has(s, t.Name)) {
			triggers = append(triggers, t.Bounds().Add(offset))
		}
	}
	_, now := life.In(s)
	for _, door := range life.Of(g).Things {
		if door.Does == life.Door && door.Collider != nil && !now.Overlay.Has(door.Bit) && life.Of(g).Uses(door.Gate, now.Overlay.Has) > 0 {
			triggers = append(triggers, door.Collider.Box.Grow(collide.Seam).Float())
		}
	}
	if len(triggers) == 0 {
		return false
	}
	r.aim(triggers)
	_, reaches := r.field.AppendRoute(nil, s.Body.Position())
	if !reaches {
		r.aim(g.Level().Goals())
	}
	return reaches
}

// left returns the ticks that are left of the route; no end of them over a pit.
func (r *Runner) left(t *Trip) (ticks float64) {
	s := &t.End
	var reaches bool
	if r.route, reaches = r.field.AppendRoute(r.route[:0], s.Body.Position()); !reaches && t.Agent.Status() != nav.NoRoute {
		return math.Inf(1)
	}
	for _, link := range r.route {
		ticks += link.Ticks
	}
	return ticks
}
