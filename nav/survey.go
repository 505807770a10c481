package nav

import "github.com/loikka/loikka/internal/core/fix"

// landing is the end of a run of a survey: its cost, and the index of its fork. Landings sort by cost.
type landing uint64

func (l landing) cost() cost { return cost(l >> 32) }

func (l landing) fork() int32 { return int32(l) }

// survey is the quest for every landing from a patch; or, if its stage has goals, for those that touch one.
type survey struct {
	*explorer
	patch    *patch
	landings []landing
	presses  []press
	times    []int

	// reached holds, for each node, round plus the landings near it in this search.
	reached []int
	round   int
	wave    []nodeID
	sights  [sightRows][sightCols]sight // the latest, by cell
}

const sightCols, sightRows = 32, 16

// sight is a node that a search was seen to want, from a cell.
type sight struct {
	round  int
	cell   int32
	wanted nodeID
}

// enoughLandings is how many a floor gets before the search turns elsewhere. Some will fail their proof.
const enoughLandings = 3

func (s *survey) onFoot(f *fork, at nodeID) (goOn, forks bool) {
	n := &s.nodes[at]
	switch {
	case f.touched != 0:
		f.runUp, f.takeOff = f.ticks, f.Pos
		s.landed(f, at)
		return false, false
	case n.clock != nil:
		return int(f.ticks) < s.second, true
	case n.low && f.from != none && !s.joined(f.from, at) && !s.nodes[f.from].low:
		f.runUp, f.takeOff = s.forks[f.parent].ticks, s.forks[f.parent].Pos
		s.landed(f, at)
		return false, false
	case n.footing != s.nodes[f.start].footing || n.low != s.nodes[f.start].low:
		return false, false
	case n.patch == s.patch:
		f.from = at
		return true, true
	case f.from != none && !s.joined(f.from, at):
		f.runUp, f.takeOff = s.forks[f.parent].ticks, s.forks[f.parent].Pos
		s.landed(f, at) // it has run over a gap that a stride would fall into
	}
	return f.from == none && int(f.ticks) < 4*s.second, false
}

func (s *survey) landed(f *fork, at nodeID) {
	if f.from == none || s.goals != nil && f.touched == 0 {
		return
	}
	// A leap costs a little more than its time, so that walking wins a tie, and simple leaps win over tricks.
	c := cost(f.ticks-f.runUp+f.runUp/8+int32(s.waitFor(at, &f.body)))*perTick + cost(s.second)*perTick*cost(3+f.length)/60
	if s.nodes[f.from].clock != nil {
		c += cost(f.runUp) * perTick
	} else {
		c += timeFor(f.takeOff.X-s.nodes[f.from].feet.X, s.top)
	}
	c += timeFor(f.Pos.X-s.feetAt(at, f.tick).X, s.top) + s.offRung(&f.body, at)
	s.landings = append(s.landings, landing(min(c, maxCost))<<32|landing(len(s.forks)))
	if f.at = at; s.goals == nil {
		s.reach(at, 1)
	}
	s.forks = append(s.forks, *f)
}

func (s *survey) rank(f *fork) (uint64, bool) {
	return 2*uint64(f.turns) + 3*bit(!f.fresh) + 4*bit(f.turns > 0 && !f.climbs && !s.promising(f)), !s.overlong(f)
}

// promising reports whether a run is passing something that the search still wants: a goal, or a floor that it has hardly reached.
func (s *survey) promising(f *fork) bool {
	col, row := s.cellOf(f.Pos)
	if s.goals != nil {
		return f.touched != 0 || touches(s.boxOf(s.sightOf(col, row)).Swept(fix.Vec{Y: -s.tu.Height}), s.goals)
	}
	// Within a search, floors only get less wanted. So what was seen from a cell holds until that floor has had enough.
	last, cell := &s.sights[row%sightRows][col%sightCols], int32(row*s.cols+col)
	if last.round != s.round || last.cell != cell || last.wanted != none && !s.wants(last.wanted) {
		*last = sight{s.round, cell, s.wantedIn(s.sightOf(col, row))}
	}
	return last.wanted != none
}

// sightOf returns the cells that a run in that one is passing.
func (s *survey) sightOf(col, row int) span {
	return s.grow(span{col, row, col, row + 1}, 2, 1)
}

func (s *survey) wants(id nodeID) bool { return s.reached[id] < s.round+enoughLandings }

// wantedIn returns a node in those cells that needs more landings, or none.
func (s *survey) wantedIn(cells span) nodeID {
	s.noteCells(cells)
	for row := cells.top; row <= cells.bottom; row++ {
		for _, id := range s.cells[row*s.cols+cells.left : row*s.cols+cells.right+1] {
			if id != none && s.wants(id) {
				return id
			}
		}
	}
	return none
}

// reach counts landings at a node, and at those a few strides on.
func (s *survey) reach(id nodeID, landings int) {
	const strides = 5
	count := min(max(s.reached[id]-s.round, 0)+landings, enoughLandings) + s.round
	if count == s.reached[id] {
		return
	}
	s.reached[id], s.wave = count, append(s.wave[:0], id)
	for hop, first := 0, 0; hop < strides; hop++ {
		last := len(s.wave)
		for _, from := range s.wave[first:last] {
			s.noteCells(s.around(s.nodes[from].feet, 0, 0))
			for _, e := range s.nodes[from].strides {
				if s.reached[e.to] < count {
					s.reached[e.to], s.wave = count, append(s.wave, e.to)
				}
			}
		}
		first = last
	}
}
