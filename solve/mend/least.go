package mend

import (
	"image"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve/internal/bound"
)

// This file proves that fewer edits cannot do, by trying every set of them that could make a difference.
//
// If no edit of a set is near the bound, every run is as it was. So a set that mends a level has an edit near the bound,
// a second near the bound with that one made, and so on.

// boundRate is how many of the bound's steps count as one tick, as in the solver.
const boundRate = 16

// prover tries all sets of edits of one size.
type prover struct {
	*mender
	end    int
	seen   map[string]bool
	unsure bool    // some set was left undecided
	found  *answer // a set with which the level is finished
}

// lookForFewer raises r.Fewest as far as the budget allows, and adds any smaller remedy that it comes across.
func (m *mender) lookForFewer(r *Result) {
	most := far
	for _, remedy := range r.Remedies {
		most = min(most, len(remedy.Edits))
	}
	for end := m.spent + m.budget; r.Fewest < most && m.lasts(end); r.Fewest++ {
		p := &prover{mender: m, end: end, seen: map[string]bool{}}
		p.try(nil, r.Fewest)
		if p.found != nil {
			if remedy := m.finish(*p.found, 0); remedy != nil {
				r.Remedies = append(r.Remedies, *remedy)
			}
		}
		if p.found != nil || p.unsure || !m.lasts(end) {
			return
		}
	}
}

// try goes through the sets that have that many more edits.
func (p *prover) try(edits []Edit, more int) {
	before := p.spent
	g := p.game(edits)
	if more == 0 {
		p.judge(edits, g)
		return
	}
	next := p.editsNear(g)
	if next = slices.DeleteFunc(next, func(e Edit) bool { return touches(edits, e) }); g == nil || len(next) == 0 {
		p.unsure = p.unsure || g == nil || len(edits) == 0
		return
	}
	// It does not start on what it plainly cannot end.
	cost := p.spent - before
	for n := 1; n <= more && len(edits) == 0; n++ {
		if cost = cost * len(next) / n; cost > 2*(p.end-p.spent) {
			p.unsure = true
			return
		}
	}
	for _, e := range next {
		if set := append(slices.Clip(edits), e); p.found == nil && p.lasts(p.end) && !p.seen[keyOf(set)] {
			p.seen[keyOf(set)] = true
			p.try(set, more-1)
		}
	}
}

// judge decides whether a level can be finished, by the cheapest means first.
func (p *prover) judge(edits []Edit, g *game.Game) {
	if g == nil || p.isImpossible(g, p.budget/16) {
		return
	}
	plain := *p.mender
	plain.slack = 0
	for _, patience := range [...]int{glance, 4 * look} {
		if s := plain.survey(g, aim{}, nil, effort{patience, true, p.end}); s.met {
			p.found = &answer{edits, s.route}
			return
		}
		if p.unsure {
			return // nothing is left to prove, so only what is easy to find is looked for
		}
		if patience == glance {
			reach, work := bound.Sharp(bound.Of(g), min(p.budget/8, 1<<22)*boundRate, false)
			p.spend(work / boundRate)
			if reach != nil && !reach.Finishes() {
				return
			}
		}
	}
	p.unsure = true
}

// reach returns a game's bound, or nil if that cannot be had.
func (m *mender) reach(g *game.Game, budget int, enough func(*bound.Reach) bool) *bound.Reach {
	if g == nil || !bound.Covers(g) {
		return nil
	}
	reach, work := bound.Find(bound.Of(g), min(budget, 1<<22)*boundRate, enough)
	m.spend(work / boundRate)
	return reach
}

func (m *mender) isImpossible(g *game.Game, budget int) bool {
	reach := m.reach(g, budget, (*bound.Reach).Finishes)
	return reach != nil && !reach.Finishes()
}

// editsNear returns every edit that could change any run of a game.
func (p *prover) editsNear(g *game.Game) (edits []Edit) {
	if g == nil {
		return nil
	}
	areas, near := p.rooms(), map[image.Point]bool{}
	lv := bound.Of(g)
	if reach := p.reach(g, p.budget/16, nil); reach != nil && isLocal(g, lv) {
		tu, sense := lv.Tuning, senseOf(lv)
		around := func(feet fix.Box) image.Rectangle {
			body := fix.Box{Min: feet.Min.Sub(fix.Vec{X: tu.Half, Y: tu.Height}), Max: feet.Max.Add(fix.Vec{X: tu.Half})}
			body.Min.Y = max(body.Min.Y, lv.World.Grid.Bounds().Min.Y-tu.Height)
			return p.under(body.Grow(sense).Float()).Intersect(image.Rectangle{Max: image.Pt(p.level.Size())})
		}
		areas = []image.Rectangle{around(fix.Box{Min: lv.Start.Pos, Max: lv.Start.Pos})}
		reach.EachBox(func(feet fix.Box) { areas = append(areas, around(feet)) })
		for i := range p.level.Things {
			if at, within := cellOf(p.level, &p.level.Things[i]); within && p.level.Things[i].Changes() {
				areas = append(areas, image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
			}
		}
	}
	for _, area := range areas {
		if p.spend(area.Dx() * area.Dy() / 32); !p.lasts(p.end) {
			break
		}
		eachCell(area, func(at image.Point) {
			for _, kind := range kinds {
				if e := (Edit{at.X, at.Y, kind}); !near[at] && p.allows(e) {
					edits = append(edits, e)
				}
			}
			near[at] = true
		})
	}
	return edits
}

// isLocal reports whether a cell can bear on a run only if the body comes near it.
func isLocal(g *game.Game, lv *bound.Level) bool {
	scene := collide.Scene{World: lv.World, Moment: &collide.Moment{}}
	return !lv.Things.Living && len(lv.Things.Wraps) == 0 && !scene.Overlaps(lv.Start.Box(), collide.Solids) &&
		!slices.ContainsFunc(g.Level().Things, func(t level.Thing) bool { return t.Is == level.Enemy })
}

// senseOf returns how far beyond the places that it can live in a body can feel a cell, or die of one.
func senseOf(lv *bound.Level) (most fix.Num) {
	for _, tu := range append(slices.Concat(lv.Tuning.Variants...), lv.Tuning) {
		feel := tu.Limits(move.AllMoves).Look + tu.Wall.Reach + tu.Jump.BufferDistance + tu.Quirks.GroundTolerance + tu.Guide + tu.Squeeze + tu.Dash.FloorSnap
		for _, r := range [...]*collide.Rules{&tu.Rules, &tu.Dash.Rules} {
			most = max(most, feel+max(r.Step, r.AirStep, r.Snap, r.DodgeUp, r.DodgeDown, r.DodgeSide)+min(tu.Half, tu.Height/2)+collide.Seam)
		}
	}
	return most
}
