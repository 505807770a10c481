package mend

import (
	"cmp"
	"image"
	"slices"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

// mostProposals bounds the edits that are tried from one survey.
const mostProposals = 200

// proposal is a few more edits that seem to lead on from where a search has been.
type proposal struct {
	edits []Edit
	gain  int // how much nearer it seems to bring a target
	odd   int
	lead  func() []platformer.Input // to where it would be of use
}

// nearest returns a field's least estimate among a survey's footholds, and among all its places.
func (s *survey) nearest(f field) (standing, anywhere int) {
	standing, anywhere = far, far
	for _, at := range s.spots {
		anywhere = min(anywhere, f.at(at.cell))
		if at.stands {
			standing = min(standing, f.at(at.cell))
		}
	}
	return standing, anywhere
}

// propose lists what might be added to some edits, the most promising first: a floor under
// a place that the body has flown through, or room for it beside one where it has been.
func (f *finder) propose(made []Edit, s *survey) []proposal {
	var all []proposal
	index := map[[2]Edit]int{}
	offer := func(edits []Edit, gain int, from *spot) {
		edits = slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return touches(made, e) })
		if len(edits) == 0 || gain < -2*oneEdit || !f.allows(edits[0]) {
			return
		}
		key := [2]Edit{edits[0], edits[len(edits)-1]}
		if i, known := index[key]; !known {
			index[key], all = len(all), append(all, proposal{edits: edits, gain: gain, lead: from.route})
		} else if gain > all[i].gain {
			all[i] = proposal{edits: edits, gain: gain, lead: from.route}
		}
	}
	for _, to := range f.fields {
		standing, _ := s.nearest(to)
		for i := range s.spots {
			from := &s.spots[i]
			if under := from.cell.Add(image.Pt(0, 1)); !from.stands && !f.terrain.is(from.cell, heuristic.Floor) || f.holds(under, level.Hazard, level.Crumble) {
				for _, kind := range kinds[:2] {
					// A jump that must have slack needs more than a cell to land on.
					var shelf []Edit
					for _, by := range []int{0, -1, 1, -2}[:1+min(f.slack/2, 3)] {
						if e := (Edit{under.X + by, under.Y, kind}); by == 0 || f.allows(e) && !f.obstructs(e.cell()) {
							shelf = append(shelf, e)
							offer(shelf, standing-to.at(from.cell)+(len(shelf)-1)*oneEdit/greed, from)
						}
					}
				}
			}
			if to.at(from.cell) < standing+4*oneEdit {
				f.eachRemoval(to, from.cell, func(edits []Edit, left int) { offer(edits, standing-left, from) })
			}
		}
	}
	slices.SortStableFunc(all, func(a, b proposal) int { return cmp.Compare(b.worth(), a.worth()) })
	all = all[:min(len(all), mostProposals)]
	for i := range all {
		all[i].odd = f.oddness(slices.Concat(all[i].edits, made)) - f.oddness(made)
	}
	f.spend(len(s.spots)*len(f.fields) + 4*len(all)*(1+len(made)))
	slices.SortStableFunc(all, func(a, b proposal) int { return cmp.Compare(b.worth(), a.worth()) })
	return all
}

// worth is what a proposal takes off a node's priority.
func (p *proposal) worth() int { return greed*p.gain - oneEdit*len(p.edits) - p.odd/2 }

// eachRemoval visits what could be taken away round a cell, with the estimate that would be left.
func (f *finder) eachRemoval(to field, from image.Point, visit func(edits []Edit, left int)) {
	const longest = 32
	eachCell(image.Rect(-1, -1, 2, 2).Add(from), func(cell image.Point) {
		if f.things[cell] != nil && f.things[cell].Is == level.Enemy {
			visit([]Edit{{cell.X, cell.Y, level.Empty}}, to.at(cell)-oneEdit/2)
		}
		dig, ok := f.terrain.dig(cell)
		if !ok || len(dig) == 0 {
			if len(f.level.At(cell.X, cell.Y)) > 0 || f.things[cell] != nil {
				visit([]Edit{{cell.X, cell.Y, level.Empty}}, to.at(cell)+oneEdit/2) // a lid, a spring or a wind
			}
			return
		}
		visit(dig, to.at(cell))
		for _, e := range dig {
			visit([]Edit{e}, to.at(cell)+oneEdit*(len(dig)-1))
			visit([]Edit{{e.Col, e.Row, level.OneWay}}, to.at(e.cell().Sub(image.Pt(0, 1)))+oneEdit*(len(dig)-1)+oneEdit/4)
		}
		// A tunnel goes on until it comes out.
		for next := to[cell].next; to.at(cell) < far && next != cell && f.terrain.isBlocked(next) && len(dig) < longest; cell, next = next, to[next].next {
			more, _ := f.terrain.dig(next)
			dig = append(dig, slices.DeleteFunc(more, func(e Edit) bool { return touches(dig, e) })...)
		}
		visit(dig, to.at(cell))
	})
}
