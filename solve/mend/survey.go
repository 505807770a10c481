package mend

import (
	"image"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/search"
)

// aim is what a route must do: after some buttons, take a bonus and land, or else finish.
type aim struct {
	from  []platformer.Input
	bonus *geom.Rect
}

func (a aim) targets(lv *level.Level) []geom.Rect {
	if a.bonus != nil {
		return []geom.Rect{*a.bonus}
	}
	return lv.Goals()
}

// survey is where a search on the real step has been, in a level with some edits.
type survey struct {
	met   bool
	route []platformer.Input // that meets the aim
	spots []spot             // in the order found
	index map[place]int
	locks int // the most that were open
	stall int // the most work between two steps forward
}

type place struct {
	cell   image.Point
	stands bool
}

// spot is a place that the feet have been in.
type spot struct {
	place
	locks int
	route func() []platformer.Input
}

// add keeps the first way to each place, or a later one on which more is open. It reports whether the place is new.
func (s *survey) add(at spot) bool {
	i, known := s.index[at.place]
	if !known {
		s.index[at.place], s.spots = len(s.spots), append(s.spots, at)
	} else if at.locks > s.spots[i].locks {
		s.spots[i] = at
	}
	s.locks = max(s.locks, at.locks)
	return !known
}

// effort says how a search goes on: until that much work has brought it no nearer, nor if it is wide, to any new floor.
type effort struct {
	patience int
	wide     bool
	end      int // the meter's reading at which it must end
}

// survey searches an edited level. It takes up lead, a route from the level's start, a little before that ends.
func (m *mender) survey(g *game.Game, a aim, lead []platformer.Input, e effort) *survey {
	s := &survey{index: map[place]int{}}
	if g == nil {
		return s
	}
	lv := bound.Of(g)
	from, lead := resume(g, a.from, lead)
	space := search.NewSpace(g, lv)
	m.spend(len(lead) + m.count/8)
	task := m.task(space, a)
	task.From = from

	var run *search.Search
	stale := 0
	note := func(state *game.State, route func() []platformer.Input) {
		body, locks := move.Of(&state.Body), lv.LocksOf(state).Count()
		stands := search.HasFoothold(body)
		// In the air, a floor under either side of the body would catch it.
		for _, aside := range [...]fix.Num{0, -body.Half * 3 / 4, body.Half * 3 / 4} {
			at := place{m.cellAt(body.Pos.Add(fix.Vec{X: aside * fix.Num(rank(!stands))}).Float()), stands}
			if s.add(spot{at, locks, route}) && stands && e.wide {
				stale = 0
			}
		}
	}
	task.Visit = func(state *game.State, id search.NodeID) {
		note(state, func() []platformer.Input { return slices.Concat(lead, run.Follow(id)) })
	}
	note(&from, func() []platformer.Input { return lead })
	s.add(spot{place{m.cellAt(from.Body.Position()), true}, 0, func() []platformer.Input { return lead }})

	const chunk = 1000
	run = space.Start(task)
	nearest, _ := run.Nearest()
	status, work := run.Run(0)
	m.spend(work)
	for status == search.Paused && stale < e.patience && m.lasts(e.end) {
		run.SlackWork = e.patience
		status, work = run.Run(chunk)
		m.spend(work)
		stale += work
		if now, _ := run.Nearest(); now.Sub(nearest).Span() >= space.Map.Cell.X/2 || status == search.Found {
			nearest, s.stall, stale = now, max(s.stall, stale), 0
		}
	}
	if status == search.Found {
		s.met, s.route = true, slices.Concat(lead, run.Route())
	}
	return s
}

func (m *mender) task(space *search.Space, a aim) search.Task {
	g := space.Game
	var targets []fix.Box
	for _, target := range a.targets(g.Level()) {
		targets = append(targets, fix.BoxFrom(target))
	}
	task := search.Task{Heuristic: space.Map.To(targets, bound.Locks{}), Slack: m.slack}
	task.Done = func(s *game.State) bool { return s.Outcome == game.Finished }
	if a.bonus != nil {
		index := slices.IndexFunc(g.Level().Things, func(t level.Thing) bool { return t.Is == level.Bonus && t.Bounds() == *a.bonus })
		task.Flag = func(s *game.State) bool {
			_, present := g.Where(s, index)
			return !present && s.Bonuses() > 0
		}
		task.Done = func(s *game.State) bool {
			return task.Flag(s) && (s.Outcome == game.Finished || s.Outcome == game.Playing && search.HasFoothold(move.Of(&s.Body)))
		}
	}
	return task
}

// resume plays some buttons that are given, and then a lead that begins with them, as far as its last foothold
// that is a second or more before it ends. An edit may have changed its course, so it may end early.
func resume(g *game.Game, given, lead []platformer.Input) (game.State, []platformer.Input) {
	s, played := g.Start(), given
	for _, in := range given {
		g.Step(&s, in)
	}
	cut := s
	for tick, end := len(given), len(lead)-g.Controller().Params().TickRate; tick < end && s.Outcome == game.Playing; tick++ {
		g.Step(&s, lead[tick])
		if s.Outcome == game.Playing && search.HasFoothold(move.Of(&s.Body)) {
			cut, played = s, lead[:tick+1]
		}
	}
	return cut, played
}
