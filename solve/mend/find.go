package mend

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/pqueue"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

const (
	// A glance is the patience of a search that tries one edit, and a look that of one from which edits are proposed.
	glance, look = 4000, 30_000
	// greed is how much more the estimate counts than the edits that have been made.
	greed = 2
	// mostSideTargets bounds the keys, switches, powers and teleporters that edits are aimed at.
	mostSideTargets = 4
)

// answer is a set of edits with which a search has met an aim.
type answer struct {
	edits []Edit
	route []platformer.Input
}

// finder looks for the answers of one fault, by best-first search over sets of edits. The real step judges each.
type finder struct {
	*mender
	terrain  *terrain
	aim      aim
	kept     []Edit  // those that other faults need
	fields   []field // to the aim, and to what may open the way
	patience int     // of a glance, or more if the level has a place that takes more
	end      int     // the meter's reading at which it must end

	surveys map[string]*survey // from the aim's own start
}

// node is a set of edits that waits to be tried, or that has been tried and waits to be added to.
type node struct {
	edits  []Edit
	lead   func() []platformer.Input
	parent *survey
	tried  bool
}

// find returns ways to add to some edits so that an aim is met, the best first.
func (m *mender) find(kept []Edit, a aim) []answer {
	f := &finder{mender: m, aim: a, kept: kept, patience: glance, end: m.spent + m.budget, surveys: map[string]*survey{}}
	g := m.game(kept)
	root := f.surveyOf(kept)
	if root.met {
		return []answer{{kept, root.route}}
	} else if g == nil {
		return nil
	}
	f.terrain = newTerrain(m.cells, g)
	f.aimFrom(root)
	if first := f.search(root); first != nil {
		f.end = max(f.end, m.spent+m.budget/4)
		return f.vary(f.shrink(*first))
	}
	return nil
}

// aimFrom makes the fields: to the aim, and to what a survey has yet to get to.
func (f *finder) aimFrom(s *survey) {
	f.fields = f.fields[:min(len(f.fields), 1)]
	for _, targets := range append([][]geom.Rect{f.aim.targets(f.level)}, f.sideTargets(s)...)[len(f.fields):] {
		f.fields = append(f.fields, f.terrain.fieldTo(targets, f.budget/16))
		f.spend(len(f.fields[len(f.fields)-1]))
	}
}

func (f *finder) surveyOf(edits []Edit) *survey {
	key := keyOf(edits)
	if f.surveys[key] == nil {
		f.surveys[key] = f.lookFrom(edits, nil)
	}
	return f.surveys[key]
}

// lookFrom surveys widely. The longer that the work has gone on, the more patient it is.
func (f *finder) lookFrom(edits []Edit, lead []platformer.Input) *survey {
	s := f.survey(f.game(edits), f.aim, lead, effort{max(look, look*len(f.level.Rooms())/4, (f.spent+f.budget-f.end)/32), true, f.end})
	f.patience = max(f.patience, min(s.stall+glance/2, look))
	return s
}

func (f *finder) glanceFrom(edits []Edit, lead []platformer.Input) *survey {
	return f.survey(f.game(edits), f.aim, lead, effort{f.patience, false, f.end})
}

// sideTargets returns some things that may open the way, and that a survey has not been to: those nearest to where it has.
func (f *finder) sideTargets(s *survey) (targets [][]geom.Rect) {
	apart := func(box geom.Rect) int {
		least, cells := far, f.under(box)
		for _, at := range s.spots {
			if body := f.terrain.body.Add(at.cell); body.Overlaps(cells) {
				return 0
			}
			by := at.cell.Sub(cells.Min)
			least = min(least, max(by.X, -by.X, by.Y, -by.Y))
		}
		return least
	}
	var nearest pqueue.Queue[int64, geom.Rect]
	for i := range f.level.Things {
		if t := &f.level.Things[i]; slices.Contains([]level.Meaning{level.Key, level.Switch, level.Power, level.Teleporter}, t.Is) && f.lasts(f.end) {
			f.spend(len(s.spots) / 16)
			if cells := apart(t.Bounds()); cells > 0 {
				nearest.Push(int64(cells), t.Bounds())
			}
		}
	}
	for nearest.Len() > 0 && len(targets) < mostSideTargets {
		_, box := nearest.Pop()
		targets = append(targets, []geom.Rect{box})
	}
	return targets
}

// priority ranks a set of edits by their number, and by how many more its survey seems to be from the targets.
func (f *finder) priority(edits []Edit, surveys ...*survey) int {
	left, locks := 0, 0
	for _, to := range f.fields {
		standing, anywhere := far, far
		for _, s := range surveys {
			own, air := s.nearest(to)
			standing, anywhere, locks = min(standing, own), min(anywhere, air), max(locks, s.locks)
		}
		left += (standing + anywhere) / 2
	}
	return oneEdit*len(edits) + greed*(left-locks*oneEdit)
}

// search returns the first answer that it finds, or nil.
func (f *finder) search(root *survey) *answer {
	var open pqueue.Queue[int64, node]
	seen := map[string]bool{}
	expand := func(edits []Edit, s *survey) {
		priority := f.priority(edits, s)
		for _, p := range f.propose(edits, s) {
			open.Push(int64(priority-p.worth()), node{edits: slices.Concat(edits, p.edits), lead: p.lead, parent: s})
		}
	}
	expand(f.kept, root)
	locks := root.locks
	for open.Len() > 0 && f.lasts(f.end) {
		_, n := open.Pop()
		if key := keyOf(n.edits); !n.tried && !seen[key] {
			seen[key] = true
			s := f.glanceFrom(n.edits, n.lead())
			if s.met {
				return &answer{n.edits, s.route}
			}
			n.tried = true
			open.Push(int64(f.priority(n.edits, s, n.parent)), n)
		} else if n.tried {
			s := f.lookFrom(n.edits, n.lead())
			if s.met {
				return &answer{n.edits, s.route}
			}
			for _, at := range n.parent.spots {
				s.add(at)
			}
			if s.locks > locks {
				// It has got to a key, so the rest is another fault, with targets and a budget of its own.
				locks, f.end = s.locks, f.spent+f.budget
				f.aimFrom(s)
				open.Clear()
			}
			expand(n.edits, s)
		}
	}
	return nil
}

// shrink drops each edit that an answer can do without, and puts one in the place of two where it can.
func (f *finder) shrink(best answer) answer {
	const tries = 12
	for i := len(best.edits) - 1; i >= len(f.kept) && f.lasts(f.end); i-- {
		rest := without(best.edits, i, 1)
		if g := f.game(rest); len(rest) > len(f.kept) && (f.aim.bonus != nil || !f.isImpossible(g, look)) {
			if s := f.survey(g, f.aim, nil, effort{4 * look, true, f.end}); s.met {
				best = answer{rest, s.route}
			}
		}
	}
	for i := len(best.edits) - 2; i >= len(f.kept) && f.lasts(f.end); i = min(i-1, len(best.edits)-2) {
		rest := without(best.edits, i, 2)
		singles := slices.DeleteFunc(f.propose(rest, f.surveyOf(rest)), func(p proposal) bool { return len(p.edits) > 1 })
		for _, p := range singles[:min(len(singles), tries)] {
			edits := slices.Insert(slices.Clone(rest), i, p.edits[0])
			if s := f.glanceFrom(edits, p.lead()); s.met {
				best = answer{edits, s.route}
				break
			}
		}
	}
	return best
}

func without(edits []Edit, first, count int) []Edit {
	return slices.Concat(edits[:first], edits[first+count:])
}

// vary returns an answer and others like it, those that look most like the level first. It changes one edit at a time.
func (f *finder) vary(best answer) []answer {
	answers := []answer{best}
	tries := max(32/max(len(best.edits)-len(f.kept), 1), 8)
	for i := len(f.kept); i < len(best.edits) && f.lasts(f.end); i++ {
		rest, found := without(best.edits, i, 1), len(answers)
		for _, p := range f.inTurns(f.propose(rest, f.surveyOf(rest)), tries) {
			edits := slices.Insert(slices.Clone(rest), i, p.edits[0])
			if slices.Equal(edits, best.edits) || slices.ContainsFunc(answers[found:], func(o answer) bool { return alike(o.edits, edits) }) {
				continue
			}
			if s := f.glanceFrom(edits, p.lead()); s.met {
				answers = append(answers, answer{edits, s.route})
			}
		}
		best = slices.MinFunc(answers, f.compare)
	}
	slices.SortStableFunc(answers, f.compare)
	return answers
}

// compare puts first the answer whose route leaves out fewer of the level's keys, and then the one that looks more like the level.
func (f *finder) compare(a, b answer) int {
	opens := func(of answer) int {
		if len(f.fields) == 1 {
			return 0
		}
		return opensOf(f.game(of.edits), of.route)
	}
	return cmp.Or(opens(b)-opens(a), f.oddness(a.edits)-f.oddness(b.edits))
}

// inTurns picks that many proposals of one edit. It takes the least odd of each neighbourhood in turn, and so tries many places.
func (f *finder) inTurns(all []proposal, count int) (picked []proposal) {
	const side = 3
	all = slices.DeleteFunc(all, func(p proposal) bool { return len(p.edits) > 1 || p.gain <= 0 })
	slices.SortStableFunc(all, func(a, b proposal) int { return a.odd - b.odd })
	turns := map[Edit]int{}
	var order pqueue.Queue[int64, proposal]
	for i, p := range all {
		at := p.edits[0].cell().Div(side)
		group := Edit{at.X, at.Y, kinds[2*rank(p.edits[0].To == level.Empty)]}
		order.Push(int64(i+turns[group]*count/2), p)
		turns[group]++
	}
	for order.Len() > 0 && len(picked) < count {
		_, p := order.Pop()
		picked = append(picked, p)
	}
	return picked
}
