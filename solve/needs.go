package solve

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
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

// ability is a move, and the parameter that takes it away.
type ability struct {
	name string
	has  bool
	key  string
	off  any
}

func abilities(p *platformer.Params, level collide.Kinds) []ability {
	return []ability{
		{"run", p.Walk.Speed > 0 && p.Walk.Speed < p.Run.Speed, "run.speed", p.Walk.Speed},
		{"coyote time", p.Jump.Coyote > 0, "jump.coyote", 0},
		{"air jump", p.Jump.AirJumps > 0, "jump.air_jumps", 0},
		{"dash", p.Dash.Enabled, "dash.enabled", false},
		{"wall jump", p.Wall.Jump, "wall.jump", false},
		{"wall slide", p.Wall.Slide, "wall.slide", false},
		{"climb", p.Climb.Enabled, "climb.enabled", false},
		{"ledge grab", p.Ledge.Enabled, "ledge.enabled", false},
		{"crouch", p.Crouch.Enabled, "crouch.enabled", false},
		{"glide", p.Glide.Enabled, "glide.enabled", false},
		{"ladder", p.Ladder.Enabled && level.Has(collide.Ladder), "ladder.enabled", false},
		{"swim", p.Swim.Enabled && level.Has(collide.Water), "swim.enabled", false},
		{"drop-through", p.Body.DropThrough && level&collide.Droppable != 0, "body.drop_through", false},
	}
}

// needs solves the level once without each move. route finishes it with all of them.
func (s *solver) needs(route []platformer.Input, budget workBudget) (needs []Need) {
	ctl := s.game.Controller()
	full, own := ctl.Params(), game.Own{Moves: ctl.Moves(), Rules: s.game.Rules()}
	moves := slices.DeleteFunc(abilities(&full, s.level.World.Kinds), func(a ability) bool { return !a.has })
	count := len(moves) + len(own.Moves)
	without := func(name string, p platformer.Params, own game.Own) {
		need := Need{Move: name}
		// Parameters that do not go together without the move leave it undecided.
		if g, err := game.NewWith(s.game.Level(), p, own); err == nil && sameWorld(g, s.game) {
			need.Without = newSolver(g, s.meter).decide(route, budget.share(min(count-len(needs), 3))).verdict
		}
		needs = append(needs, need)
	}
	for _, a := range moves {
		p := ctl.Params()
		for _, values := range p.Surfaces {
			delete(values, a.key)
		}
		if err := p.Set(a.key, a.off); err != nil {
			needs = append(needs, Need{Move: a.name})
			continue
		}
		without(a.name, p, own)
	}
	for i, m := range own.Moves {
		without(m.Name(), full, game.Own{Moves: slices.Delete(slices.Clone(own.Moves), i, i+1), Rules: own.Rules})
	}
	return needs
}

// sameWorld reports whether two games of one level have the same pieces, which
// they do unless a world has been edited since its game was made.
func sameWorld(a, b *game.Game) bool {
	return collide.Of(a.World()).Digest() == collide.Of(b.World()).Digest()
}
