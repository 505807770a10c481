package nav

import "github.com/loikka/loikka/internal/core/fix"

// landing is the end of a run of a link search: its cost, and the index of its fork. Landings sort by cost.
type landing uint64

func (l landing) cost() cost { return cost(l >> 32) }

func (l landing) fork() int32 { return int32(l) }

// linkSearch looks for every landing from a cluster; or, if its simulator has goals, for those that touch one.
type linkSearch struct {
	g      *graph
	sim    *simulator
	search *search

	cluster       *cluster
	landings      []landing
	known         []bool // if set, the nodes that need no landing; the search then spends all its steps
	retrying      bool   // the simple moves to some floor have failed their proof
	presses       []press
	times         []int
	steps, floors int // that the search may spend, and that it has found

	// landingCounts holds, for each node, generation plus the landings near it in this search.
	landingCounts []int
	generation    int
	frontier      []nodeID
	wantedCache   [cacheRows][cacheCols]wantedEntry // the latest, by cell
}

func newLinkSearch(g *graph) *linkSearch {
	sim := newSimulator(g)
	return &linkSearch{g: g, sim: sim, search: &search{g: g, sim: sim}}
}

// beginAt prepares for searches from a cluster, and records what they read.
func (s *linkSearch) beginAt(p *cluster, reads *cellSet) {
	s.cluster, s.known, s.retrying = p, nil, false
	s.sim.setWorld(planned, s.g.moment)
	s.sim.record(reads, s.g.nodes[p.nodes[0]].feet)
	for _, id := range p.nodes {
		s.sim.recordCells(s.g.cellsOf(s.g.boxAt(s.g.nodes[id].feet).Grow(s.g.cell.Span() / 4)))
	}
}

const cacheCols, cacheRows = 32, 16

// wantedEntry is a node that a search was seen to want, from a cell.
type wantedEntry struct {
	generation int
	cell       int32
	wanted     nodeID
}

// enoughLandings is how many a floor gets before the search turns elsewhere. Some will fail their proof.
const enoughLandings = 3

func (s *linkSearch) onFloor(f *fork, at nodeID) (goOn, forks bool) {
	n := &s.g.nodes[at]
	switch {
	case f.body.touched != 0:
		f.runUp, f.takeOff = f.body.ticks, f.body.Pos
		s.landed(f, at)
		return false, false
	case n.mover != nil:
		return int(f.body.ticks) < s.g.second, true
	case n.low && f.from != none && !s.g.joined(f.from, at) && !s.g.nodes[f.from].low:
		f.runUp, f.takeOff = s.search.forks.at(f.parent).body.ticks, s.search.forks.at(f.parent).body.Pos
		s.landed(f, at)
		return false, false
	case n.footing != s.g.nodes[f.start].footing || n.low != s.g.nodes[f.start].low:
		return false, false
	case n.cluster == s.cluster:
		f.from = at
		return true, true
	case f.from != none && !s.g.joined(f.from, at):
		f.runUp, f.takeOff = s.search.forks.at(f.parent).body.ticks, s.search.forks.at(f.parent).body.Pos
		s.landed(f, at) // it has run over a gap that a walk would fall into
	}
	return f.from == none && int(f.body.ticks) < 4*s.g.second, false
}

func (s *linkSearch) landed(f *fork, at nodeID) {
	if f.from == none || s.sim.goals != nil && f.body.touched == 0 {
		return
	}
	if !f.airborne && f.body.done {
		f.runUp, f.takeOff = f.body.ticks, f.body.Pos
	}
	// A jump costs a little more than its time, so that walking wins a tie, and simple jumps win over tricks.
	c := cost(f.body.ticks-f.runUp+f.runUp/8+int32(s.g.waitFor(at, &f.body)))*perTick + cost(s.g.second)*perTick*cost(3+f.length)/60
	if s.g.nodes[f.from].mover != nil {
		c += cost(f.runUp) * perTick
	} else {
		c += timeFor(f.takeOff.X-s.g.nodes[f.from].feet.X, s.g.topSpeed)
	}
	if at != none {
		c += timeFor(f.body.Pos.X-s.g.feetAt(at, f.body.tick).X, s.g.topSpeed) + s.sim.offRungCost(&f.body, at)
	}
	f.at = at
	s.landings = append(s.landings, landing(min(c, maxCost))<<32|landing(s.search.forks.add(f)))
	if s.sim.goals == nil {
		if s.known == nil && *s.landingsAt(at) <= s.generation {
			s.noteNewFloor(at)
		}
		s.countLandings(at, 1)
	} else if len(s.landings) == maxFailures {
		s.search.limit = min(s.search.limit, s.sim.steps+s.g.nodeBudget)
	}
}

// noteNewFloor cuts the search short: the more floors it has found, the less another is worth.
// A field that is stranded for want of one searches again, thoroughly.
func (s *linkSearch) noteNewFloor(at nodeID) {
	s.floors += int(bit(s.g.nodes[at].mover == nil)) // each phase of a platform is news, but no floor
	s.search.lastNews, s.search.patience = s.sim.steps, 2*s.steps/(2+s.floors*s.floors)
	if s.floors > 0 && !s.retrying {
		s.search.maxRank = s.simpleRank()
	}
}

// simpleRank returns the priority of a promising run that has made a turn for each choice that it has.
func (s *linkSearch) simpleRank() uint64 { return uint64(2 * (s.g.effort + s.g.choices)) }

// landingsAt returns a node's entry of landingCounts. The graph may have grown while the search was paused.
func (s *linkSearch) landingsAt(id nodeID) *int {
	if int(id) >= len(s.landingCounts) {
		s.landingCounts = append(s.landingCounts, make([]int, len(s.g.nodes)-len(s.landingCounts))...)
	}
	return &s.landingCounts[id]
}

func (s *linkSearch) priority(f *fork) (uint64, bool) {
	return 2*uint64(f.turns) + 3*bit(!f.fresh) + 4*bit(f.turns > 0 && !f.newHeight && !s.promising(f)), !s.search.tooLong(f)
}

// promising reports whether a run is passing something that the search still wants: a goal, or a floor that it has hardly reached.
func (s *linkSearch) promising(f *fork) bool {
	col, row := s.g.cellOf(f.body.Pos)
	if s.sim.goals != nil {
		return f.body.touched != 0 || touches(s.g.boxOf(s.cellsNear(col, row)).Swept(fix.Vec{Y: -s.g.tu.Height}), s.sim.goals)
	}
	// Within a search, floors only get less wanted. So what was seen from a cell holds until that floor has had enough.
	last, cell := &s.wantedCache[row%cacheRows][col%cacheCols], int32(row*s.g.cols+col)
	if last.generation != s.generation || last.cell != cell || last.wanted != none && !s.wants(last.wanted) {
		*last = wantedEntry{s.generation, cell, s.wantedIn(s.cellsNear(col, row))}
	}
	return last.wanted != none
}

// cellsNear returns the cells that a run in that one is passing.
func (s *linkSearch) cellsNear(col, row int) cellRect {
	return s.g.grow(cellRect{col, row, col, row + 1}, 2, 1)
}

func (s *linkSearch) wants(id nodeID) bool {
	return *s.landingsAt(id) < s.generation+enoughLandings && (s.known == nil || !s.known[id])
}

// wantedIn returns a node in those cells that needs more landings, or none.
func (s *linkSearch) wantedIn(cells cellRect) nodeID {
	s.sim.recordCells(cells)
	for row := cells.top; row <= cells.bottom; row++ {
		for _, id := range s.g.cells[row*s.g.cols+cells.left : row*s.g.cols+cells.right+1] {
			if id != none && s.wants(id) {
				return id
			}
		}
	}
	return none
}

// countLandings counts landings at a node, and at those a few walks on.
func (s *linkSearch) countLandings(id nodeID, landings int) {
	const walks = 5
	count := min(max(*s.landingsAt(id)-s.generation, 0)+landings, enoughLandings) + s.generation
	if count == s.landingCounts[id] {
		return
	}
	s.landingCounts[id], s.frontier = count, append(s.frontier[:0], id)
	for hop, first := 0, 0; hop < walks; hop++ {
		last := len(s.frontier)
		for _, from := range s.frontier[first:last] {
			s.sim.recordCells(s.g.around(s.g.nodes[from].feet, 0, 0))
			for _, e := range s.g.nodes[from].walks {
				if *s.landingsAt(e.to) < count {
					s.landingCounts[e.to], s.frontier = count, append(s.frontier, e.to)
				}
			}
		}
		first = last
	}
}
