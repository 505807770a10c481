package solve

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

// Need says whether a level can be finished without one move, while the character keeps all its others.
type Need struct {
	// Move is run, coyote time, air jump, dash, wall jump, wall slide, climb, ledge grab,
	// crouch, glide, ladder, swim, drop-through, or the name of a game's own move.
	Move string
	// Without is Impossible if the move is needed, and Solved if it is not.
	Without Verdict
}

// needs solves the level once without each move. route finishes it with all of them.
func (s *solver) needs(route []platformer.Input, budget workBudget) (needs []Need) {
	ctl := s.game.Controller()
	own, things := s.game.Own(), s.level.Things
	var moves move.Set
	for _, tu := range s.level.TuningsWith(things.PowerGates()) {
		moves |= tu.Moves(s.level.World.Kinds).Where(func(m *move.Move) bool { return m.Key != "" })
	}
	count := bits.OnesCount32(uint32(moves)) + len(own.Moves)
	without := func(name string, lv *level.Level, p platformer.Params, own game.Own) {
		need := Need{Move: name}
		if len(things.Powers) > 0 {
			p = p.Scaled(things.Unit) // in which the powers are given
		}
		// Parameters that do not go together without the move leave it undecided.
		if g, err := game.NewWith(lv, p, own); err == nil && sameWorld(g, s.game) {
			// A state of one game is none of another, whose powers combine in other ways.
			if other, err := newSolver(g, s.opts, s.meter); err == nil && (s.opts.From == nil || len(things.Powers) == 0) {
				need.Without = other.decide(route, budget.share(min(count-len(needs), 3))).verdict
			}
		}
		needs = append(needs, need)
	}
	for _, m := range moves.All() {
		p, off := ctl.Params(), m.Off
		for _, values := range p.Surfaces {
			delete(values, m.Key)
		}
		if m.OffAs != "" {
			off, _ = p.Get(m.OffAs)
		}
		if err := p.Set(m.Key, off); err != nil {
			needs = append(needs, Need{Move: m.Name})
			continue
		}
		if len(own.Feels) > 0 {
			needs = append(needs, Need{Move: m.Name}) // a script may give it back
			continue
		}
		without(m.Name, powersWithout(s.game.Level(), m.Key), p, own)
	}
	for i, m := range own.Moves {
		fewer := own
		fewer.Moves = slices.Delete(slices.Clone(own.Moves), i, i+1)
		without(m.Name(), s.game.Level(), ctl.Params(), fewer)
	}
	return needs
}

// powersWithout returns a level whose powers leave a parameter alone.
func powersWithout(lv *level.Level, key string) *level.Level {
	without := *lv
	without.Things = slices.Clone(lv.Things)
	for i := range without.Things {
		if t := &without.Things[i]; t.Is == level.Power {
			t.Name = cmp.Or(t.Name, strings.Join(t.Sets, " "))
			t.Sets = slices.DeleteFunc(slices.Clone(t.Sets), func(set string) bool { return strings.HasPrefix(set, key+"=") || strings.Contains(set, "."+key+"=") })
		}
	}
	return &without
}

// sameWorld reports whether two games of one level have the same pieces, which
// they do unless a world has been edited since its game was made.
func sameWorld(a, b *game.Game) bool {
	return collide.Of(a.World()).Digest() == collide.Of(b.World()).Digest()
}
