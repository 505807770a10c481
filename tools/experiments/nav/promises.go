package main

import (
	"errors"
	"fmt"
	"math/rand"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/app/npcrun"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
)

// promises counts trips.
type promises struct {
	trips, promised, kept int
	timed                 int // promised trips whose route rides or passes a platform that moves or blinks
	ventured, got         int // trips on which the agent had a route but never promised it, and those that arrived
	notes                 []string
}

func (p *promises) add(q promises) {
	*p = promises{p.trips + q.trips, p.promised + q.promised, p.kept + q.kept, p.timed + q.timed, p.ventured + q.ventured, p.got + q.got, append(p.notes, q.notes...)}
}

// movingRoom returns a room of ledges, in which up to three sorts of thing move or blink.
func movingRoom(seed int64) string {
	r := rand.New(rand.NewSource(seed))
	c, legend := ledges(r, "########==^H45"), "[legend]\n"
	for _, mark := range "123" {
		what := []string{"solid", "solid", "one-way", "one-way", "hazard"}[r.Intn(5)]
		if r.Intn(5) == 0 {
			what += fmt.Sprintf(" blink=%d.5,%d.5", r.Intn(3), r.Intn(2))
		} else {
			what += fmt.Sprintf(" move=%d,%d speed=%d wait=0.%d repeat=%s", r.Intn(11)-5, r.Intn(9)-4, 1+r.Intn(6), 5*r.Intn(2), []string{"shuttle", "shuttle", "shuttle", "loop", "once"}[r.Intn(5)])
		}
		if legend += fmt.Sprintf("char %c: %s\n", mark, what); mark == '1' || r.Intn(2) == 0 {
			c.run(r, byte(mark), c.cols+r.Intn(len(c.cells)-c.cols))
		}
	}
	still := []string{"solid tag=ice", "solid tag=belt-left", "solid tag=spring", "solid shape=ramp(0,1)", "solid shape=ramp(1,0)", "water", "solid", "solid"}
	legend += fmt.Sprintf("char 4: %s\nchar 5: %s\n", still[r.Intn(len(still))], still[r.Intn(len(still))])
	c.put('S', c.floor(r))
	c.put('G', c.empty(r))
	return c.String() + legend
}

// tryPromises sends NPCs between seeded places of some rooms, with each preset in turn.
func (s *settings) tryPromises(rooms int, presets []string) (all promises) {
	for _, p := range testkit.Each(s.seed, int64(rooms), func(seed int64) promises { return s.tryRoom(seed, presets[int(seed)%len(presets)]) }) {
		all.add(p)
	}
	return all
}

func (s *settings) tryRoom(seed int64, preset string) (all promises) {
	p, bare := testkit.Must(platformer.Preset(preset)), parse(seed, movingRoom(seed))
	bare.Things = slices.DeleteFunc(bare.Things, func(t level.Thing) bool { return t.Is == level.Goal })
	g := testkit.Must(game.New(bare, p))
	graph, cells, r := testkit.Must(npcrun.NewGraph(g, 1)), places(g), rand.New(rand.NewSource(seed))
	runner, survey := npcrun.NewRunner(graph, s.budget), graph.NewField()
	runner.Impatient = true
	var to cell
	for ; all.trips < s.goals*s.starts && len(cells) > 1; all.trips++ {
		if all.trips%s.starts == 0 {
			to = cells[r.Intn(len(cells))]
			if r.Intn(3) == 0 && to.row > 1 && !bare.IsSolid(to.col, to.row-2) {
				to.row -= 2 // in mid-air
			}
		}
		marked, from := *bare, cells[r.Intn(len(cells))]
		for from == to {
			from = cells[r.Intn(len(cells))]
		}
		testkit.Must(0, errors.Join(marked.SetStart(from.col, from.row), marked.SetGoal(to.col, to.row)))
		g := testkit.Must(game.New(&marked, p))
		trip := runner.Run(g)
		arrived := count(replay(g, &trip) == game.Finished)
		switch {
		case trip.Promised:
			survey.GoTo(marked.Goals()[0].Feet())
			survey.Work(1 << 30)
			route, _ := survey.AppendRoute(nil, *marked.Start)
			all.add(promises{promised: 1, kept: arrived, timed: count(slices.ContainsFunc(route, func(l nav.Link) bool { return l.Timed }))})
			if arrived == 0 {
				all.notes = append(all.notes, fmt.Sprintf("%s in room %d: --preset %s --start %d,%d --goal %d,%d", trip.Status(), seed, preset, from.col, from.row, to.col, to.row))
			}
		case trip.Agent.Status() != nav.NoRoute:
			all.add(promises{ventured: 1, got: arrived})
		}
	}
	return all
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
