package difficulty

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/core/pqueue"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
	"github.com/loikka/loikka/solve/internal/search"
)

// This file finds the safest way through a level, by Dijkstra's method. A search floods all that can be
// reached by safe legs, and notes the risky ones that lead out. The least risky of those starts the next flood.

const (
	// A flood ends when its search has done this much work, and found no new place.
	patience = 20_000
	// comparing is the work for which the legs to one place are compared.
	comparing = 20_000
	// mostWork bounds all the planning. It is no setting, so that no result depends on one.
	mostWork = 24_000_000
	// mostPolished bounds the legs from one flood to one height that are polished.
	mostPolished = 3
	// mostFloods bounds those through a place near what moves, where much depends on the time of arrival.
	mostFloods = 3
)

// place is a cell of the feet, while certain locks are open.
type place struct {
	cell  int
	locks bound.Locks
}

func (p *person) placeOf(s *game.State) place {
	return place{p.space.Map.CellAt(move.Of(&s.Body).Pos), p.level.LocksOf(s)}
}

// crossing is a risky leg out of a flood.
type crossing struct {
	after    *crossing          // with which that flood began
	inputs   []platformer.Input // from there, up to the leg
	leg      leg
	risk     int // of the leg
	polished bool
}

// total returns the risk of all the way.
func (c *crossing) total() int {
	if c == nil {
		return 0
	}
	return c.after.total() + c.risk
}

func (c *crossing) route() []platformer.Input {
	if c == nil {
		return nil
	}
	return slices.Concat(c.after.route(), c.inputs, c.leg.inputs())
}

type planner struct {
	*person
	toGoal  *heuristic.Heuristic
	done    func(*game.State) bool
	end     int // the work at which it must end
	samples []errors
	effort  int
	first   *crossing // the wait at the start, or nil

	floods   map[place]int // that have been through each
	open     pqueue.Queue[int64, *crossing]
	polishes map[polishKey]int

	nearest     *crossing // from which a flood has got nearest to the goal
	nearestCost heuristic.Cost
}

type polishKey struct {
	after *crossing
	row   int
}

// plan returns the safest route that it finds after standing for some ticks, or nil.
// rough is set if some part of it was not chosen for safety.
func (p *person) plan(delay int) (route []platformer.Input, rough bool) {
	var goals []fix.Box
	for _, sensor := range p.space.Map.Sensors {
		if sensor.Role.Goal {
			goals = append(goals, sensor.Area)
		}
	}
	pl := p.newPlanner(goals, func(s *game.State) bool { return s.Outcome == game.Finished }, mostWork)
	if delay > 0 {
		pl.first = &crossing{inputs: make([]platformer.Input, delay), leg: leg{to: p.game.Start()}}
		for range delay {
			p.step(&pl.first.leg.to, platformer.Input{})
		}
	}
	for pl.effort = 1; pl.effort < 32 && pl.lasts(); pl.effort *= 5 {
		if route := pl.search(); route != nil {
			return route, false
		}
	}
	run := p.space.Start(pl.taskFrom(pl.nearest))
	for spent := 0; spent < mostWork/12 && !p.stopped; spent += patience {
		status, work := run.Run(patience)
		if p.spend(work); status == search.Found {
			return append(pl.nearest.route(), run.Route()...), true
		}
	}
	return nil, true
}

func (p *person) newPlanner(targets []fix.Box, done func(*game.State) bool, work int) *planner {
	return &planner{person: p, toGoal: p.space.Map.To(targets, bound.Locks{}), done: done, end: p.work + work, samples: samples(24, 140), nearestCost: 1 << 62}
}

// bypass returns the safest legs that a patient search finds from the start of some legs to where they end, or nil.
func (p *person) bypass(old []leg) []leg {
	const work, effort = 1_200_000, 4
	last := &old[len(old)-1].to
	pl := p.newPlanner([]fix.Box{move.Of(&last.Body).Box()}, func(s *game.State) bool {
		near := p.placeOf(s).locks == p.placeOf(last).locks && move.Of(&s.Body).Pos.Sub(move.Of(&last.Body).Pos).Span() < 2*p.space.Map.Cell.X
		return s.Outcome == game.Finished || last.Outcome == game.Playing && s.Outcome == game.Playing && near && holds(s) && p.space.IsWith(s, last)
	}, work)
	pl.first, pl.effort = &crossing{leg: leg{to: old[0].from}}, effort
	return p.cut(old[0].from, pl.search())
}

func (pl *planner) lasts() bool { return pl.work < pl.end && !pl.stopped }

func (pl *planner) search() []platformer.Input {
	pl.floods, pl.polishes = map[place]int{}, map[polishKey]int{}
	pl.open.Clear()
	route := pl.flood(pl.first)
	for route == nil && pl.open.Len() > 0 && pl.lasts() {
		switch _, c := pl.open.Pop(); {
		case pl.isKnown(&c.leg.to):
		case !c.polished:
			key := polishKey{c.after, pl.placeOf(&c.leg.to).cell / pl.space.Map.Cols}
			if pl.polishes[key]++; pl.polishes[key] <= mostPolished {
				c.leg, c.risk = pl.polish(c.leg, pl.samples)
			} else {
				c.risk = pl.risk(&c.leg, pl.samples, certain)
			}
			c.polished = true
			pl.offer(c)
		case pl.done(&c.leg.to):
			route = c.route()
		default:
			route = pl.flood(c)
		}
	}
	return route
}

// offer queues a crossing. One that has yet to be polished may get better. Of two that are equal, the one nearer the goal goes first.
func (pl *planner) offer(c *crossing) {
	risk := c.total()
	if !c.polished {
		risk -= c.risk * 2 / 3
	}
	pl.open.Push(int64(risk)+int64(min(pl.estimate(&c.leg.to)/heuristic.Tick, 1<<20))*tickRisk/int64(pl.rate), c)
}

func (pl *planner) estimate(s *game.State) heuristic.Cost {
	cost, _ := pl.toGoal.Field(pl.level.LocksOf(s)).At(move.Of(&s.Body).Pos)
	return cost
}

func (pl *planner) isKnown(s *game.State) bool {
	floods := pl.floods[pl.placeOf(s)]
	return s.Outcome == game.Playing && floods > 0 && (floods >= mostFloods || pl.paceNear(s) == 0)
}

func (pl *planner) taskFrom(c *crossing) search.Task {
	task := search.Task{From: pl.game.Start(), Heuristic: pl.toGoal, Done: pl.done}
	if c != nil {
		task.From = c.leg.to
	}
	return task
}

// flood goes wherever it safely can after a crossing. It returns the whole route if that is as far as the goal.
func (pl *planner) flood(after *crossing) []platformer.Input {
	task := pl.taskFrom(after)
	reached, out := map[place]bool{pl.placeOf(&task.From): holds(&task.From)}, map[place]*crossing{}
	var order []place
	stale, spentOn := 0, map[place]int{}
	task.Admit = func(end *game.State, way search.Way) bool {
		at := pl.placeOf(end)
		if end.Outcome == game.Finished {
			at = place{cell: -1}
		}
		// No flight is needed to where the body has been, unless the time at which it gets there matters.
		isOld := pl.isKnown(end) || reached[at] && pl.paceNear(end) == 0
		if way.Lands() && isOld || spentOn[at] > comparing*pl.effort && (way.Lands() || pl.paceNear(end) > 0) {
			return false
		}
		defer func(before int) { spentOn[at] += pl.work - before }(pl.work)
		var l leg
		if way.Lands() || end.Outcome == game.Finished || pl.paceNear(end) > 0 || pl.isTight(end) {
			l = pl.lastLeg(way.Last(pl.ticks(lineUpTime)))
		}
		if l.flies && l.pace == 0 && end.Outcome == game.Playing && pl.level.LocksOf(&l.from) == at.locks && l.from.Body.Grounded() && pl.space.IsWith(&l.from, end) {
			return false // it could have walked
		}
		if pl.isSafe(&l) {
			if !reached[at] {
				reached[at], stale = true, 0
			}
			if cost := pl.estimate(end); cost < pl.nearestCost {
				pl.nearest, pl.nearestCost = after, cost
			}
			return true
		}
		if best := out[at]; !reached[at] && !pl.isKnown(end) {
			limit := certain
			if best != nil {
				limit = best.risk
			} else {
				order, stale = append(order, at), 0
			}
			if risk := pl.risk(&l, pl.samples[:len(pl.samples)/3], limit); best == nil || risk < limit {
				all := way.All()
				out[at] = &crossing{after: after, inputs: all[:len(all)-l.ticks], leg: l, risk: risk}
			}
		}
		return false
	}
	run := pl.space.Start(task)
	for status := search.Paused; status == search.Paused && stale < patience*pl.effort && pl.lasts(); {
		var work int
		status, work = run.Run(200)
		if pl.spend(work); status == search.Found {
			return slices.Concat(after.route(), run.Route())
		}
		stale += work
	}
	for at := range reached {
		pl.floods[at]++
	}
	for _, at := range order {
		pl.offer(out[at])
	}
	return nil
}

// notePlaces lists the places on a route from which a body can go on with it.
func (t *trial) notePlaces() {
	t.resumes = map[place]int{}
	for i := range t.legs {
		s := t.legs[i].from
		for _, in := range t.legs[i].inputs() {
			if holds(&s) {
				t.resumes[t.placeOf(&s)] = i
			}
			t.step(&s, in)
			t.path = append(t.path, s.Body.Position())
		}
	}
}

// resume returns the leg with which a body goes on after it has missed one, or -1 if it finds no way back to the route.
func (t *trial) resume(missed int) int {
	const mostWork = 30_000
	at := t.placeOf(&t.now)
	if _, known := t.resumes[at]; !known {
		l, next := &t.legs[missed], -1
		ends := []fix.Box{move.Of(&l.from.Body).Box(), move.Of(&l.to.Body).Box()}
		run := t.space.Start(search.Task{From: t.now, Heuristic: t.space.Map.To(ends, bound.Locks{}), Done: func(s *game.State) bool {
			if i, known := t.resumes[t.placeOf(s)]; s.Outcome == game.Finished {
				next = missed
			} else if known && s.Outcome == game.Playing && holds(s) {
				next = i
			}
			return next >= 0
		}})
		_, work := run.Run(mostWork)
		t.spend(work)
		t.resumes[at] = next
	}
	return t.resumes[at]
}
