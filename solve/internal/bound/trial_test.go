package bound_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/testing/levelgen"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/internal/bound"
)

// The trial at full size: go test ./solve/internal/bound -run RandomRun -timeout 0 -v -levels 5000
var (
	firstSeed = flag.Int64("first", 1, "the first seed of the soundness trial")
	levels    = flag.Int64("levels", 50, "its number of levels")
	ticks     = flag.Int("ticks", 20_000, "its ticks of random play on each level")
	budget    = flag.Int("budget", 30_000, "the solver's largest budget on each level")
)

// boundBudget is for the whole bound, which a verdict often does not need.
const boundBudget = 40_000_000

func TestNoRandomRunLeavesTheBound(t *testing.T) {
	var verdicts [3]atomic.Int64
	var bounds, sharps, finishes atomic.Int64
	for _, err := range testkit.Each(*firstSeed, *levels, func(seed int64) error {
		wild := testkit.Must(levelgen.NewWild(seed))
		if seed%3 == 1 {
			wild = testkit.Must(levelgen.NewSpare(seed))
		}
		g := newGame(wild.Text, wild.Params)
		if seed%16 == 5 {
			g = testkit.Must(game.NewWith(g.Level(), wild.Params, game.Own{Scripts: []game.Script{armor{}}}))
		}
		// A small budget leaves more to the bound.
		r := solve.Level(g, solve.Options{Budget: *budget >> (seed % 3 * 2), Traps: seed%3 == 0, Collect: seed%4 == 0, FewestKeys: true})
		play, err := check(g, seed, *ticks)
		verdicts[r.Finishable].Add(1)
		if play.reach != nil {
			bounds.Add(1)
		}
		if play.sharp != nil {
			sharps.Add(1)
		}
		if len(play.finishes) > 0 {
			finishes.Add(1)
		}
		if err = errors.Join(err, refute(r, play)); err != nil {
			return fmt.Errorf("seed %d: %w\n--preset %s --set %s\n%s", seed, err, wild.Preset, strings.Join(wild.Sets, " --set "), wild.Text)
		}
		return nil
	}) {
		if err != nil {
			t.Error(err)
		}
	}
	t.Logf("%d solved, %d impossible, %d undecided", verdicts[solve.Solved].Load(), verdicts[solve.Impossible].Load(), verdicts[solve.Undecided].Load())
	t.Logf("random play finished %d, and was checked against the bounds of %d, and the sharp bounds of %d", finishes.Load(), bounds.Load(), sharps.Load())
}

// armor lets the player live through being hurt, on most ticks.
type armor struct{}

func (armor) Name() string      { return "armor" }
func (armor) Reach() game.Reach { return game.Forgives }
func (armor) Play(t *game.Turn) {
	if t.Outcome == game.Hurt && t.Moment.Tick%64 != 0 {
		t.Outcome = game.Playing
	}
}

func newGame(grid string, p platformer.Params) *game.Game {
	return testkit.Must(game.New(testkit.Must(text.Parse("trial", []byte(grid), nil)), p))
}

// check plays a game at random, and returns an error if a run does what the bound says that none can.
// Half of the ticks are played from the start, and half in single flights from places that those reached.
func check(g *game.Game, seed int64, ticks int) (*randomSearch, error) {
	const flights = 8
	whole := &randomSearch{Rand: rand.New(rand.NewSource(seed)), game: g}
	if err := whole.run(bound.Of(g), g.Start(), ticks/2); whole.reach == nil || err != nil {
		return whole, err
	}
	standing := slices.DeleteFunc(slices.Clone(whole.archive), func(k *visit) bool {
		b := move.Of(&k.state.Body)
		return !b.Grounded || b.Vel.Y < 0 || b.Mode != move.Free
	})
	for i := 0; i < flights && len(standing) > 0; i++ {
		from := standing[whole.Intn(len(standing))].state
		lv := bound.Of(g).From(&from)
		lv.OneFlight = true
		one := randomSearch{Rand: whole.Rand, game: g}
		if err := one.run(lv, from, ticks/2/flights); err != nil {
			return whole, fmt.Errorf("in one flight from %v: %w", from.Body.Position(), err)
		}
	}
	return whole, nil
}

// randomSearch is a random search that owes nothing to the solver. It keeps a state for each
// small cell, goes on from the cells that it has tried least, and holds random buttons.
type randomSearch struct {
	*rand.Rand
	game     *game.Game
	reach    *bound.Reach
	sharp    *bound.Reach
	archive  []*visit
	index    map[cell]*visit
	finishes []game.State
	died     bool
}

type cell struct {
	x, y     fix.Num
	open     uint64
	grounded bool
}

type visit struct {
	state game.State
	tried int
}

// run plays that many ticks from a state, and looks each up in the bound of lv, if that can be had.
func (r *randomSearch) run(lv *bound.Level, start game.State, ticks int) error {
	r.reach, _ = bound.Find(lv, boundBudget, nil)
	if !lv.OneFlight {
		r.sharp, _ = bound.Sharp(lv, boundBudget/2, true)
	}
	r.archive, r.index = []*visit{{state: start}}, map[cell]*visit{}
	for ticks > 0 {
		s, in, period := r.pick(), randomButtons(r.Rand), 2+r.Intn(30)
		for left := 20 + r.Intn(100); left > 0; left-- {
			if r.Intn(period) == 0 {
				in = changeButtons(r.Rand, in)
			}
			before := s
			events := r.game.Step(&s, in)
			ticks--
			r.died = r.died || s.Outcome.Dead()
			if s.Outcome == game.Finished {
				r.finishes = append(r.finishes, s)
			}
			// A teleporter may put a body into a hazard, of which it dies a tick later.
			for i, reach := range [...]*bound.Reach{r.reach, r.sharp} {
				if reach != nil && (!events.Teleported || !reach.Dies || !r.isDoomed(s)) && !allowed(r.game, lv, reach, &start, &s) {
					return fmt.Errorf("a run left the %s on tick %d: %v at %v, from %v at speed %v", [...]string{"bound", "sharp bound"}[i],
						s.Moment.Tick, s.Outcome, s.Body.Position(), before.Body.Position(), before.Body.Velocity())
				}
			}
			if s.Outcome != game.Playing || lv.OneFlight && s.Body.Grounded() {
				break
			}
			r.keep(&s)
		}
	}
	return nil
}

func (r *randomSearch) isDoomed(s game.State) bool {
	r.game.Step(&s, platformer.Input{})
	return s.Outcome.Dead()
}

func (r *randomSearch) pick() game.State {
	from := r.archive[r.Intn(len(r.archive))]
	for range 3 {
		if other := r.archive[r.Intn(len(r.archive))]; other.tried < from.tried {
			from = other
		}
	}
	if r.Intn(8) == 0 {
		from = r.archive[0]
	}
	from.tried++
	return from.state
}

func (r *randomSearch) keep(s *game.State) {
	b, size := move.Of(&s.Body), fix.From(r.game.Level().Cell.Y/4)
	// The faster and the more upward, the further it can go.
	energy := func(b *move.State) fix.Num { return b.Vel.X.Abs() - b.Vel.Y }
	at := cell{b.Pos.X / size, b.Pos.Y / size, s.Moment.Open, b.Grounded}
	if known := r.index[at]; known == nil {
		r.index[at] = &visit{state: *s}
		r.archive = append(r.archive, r.index[at])
	} else if r.Intn(16) == 0 || energy(b) > energy(move.Of(&known.state.Body)) {
		known.state = *s
	}
}

// allowed reports whether a reach allows for a state that came of start.
func allowed(g *game.Game, lv *bound.Level, reach *bound.Reach, start, s *game.State) bool {
	switch {
	case s.Outcome == game.Finished:
		return reach.Finishes()
	case s.Outcome.Dead():
		return reach.Dies
	}
	for i := 0; s.Bonuses() > start.Bonuses() && i < len(g.Level().Things); i++ {
		_, was := g.Where(start, i)
		if _, is := g.Where(s, i); was && !is && g.Level().Things[i].Is == level.Bonus && !reach.Touches(i+1) {
			return false
		}
	}
	return reach.Holds(move.Of(&s.Body).Pos, lv.LocksOf(s))
}

func randomButtons(r *rand.Rand) platformer.Input {
	way, aim := r.Intn(5), r.Intn(6)
	in := platformer.Input{
		Left: way < 2, Right: way > 2, Up: aim < 2, Down: aim == 2,
		Jump: r.Intn(3) > 0, Run: r.Intn(8) > 0, Dash: r.Intn(4) == 0, Grab: r.Intn(4) == 0,
	}
	if r.Intn(10) == 0 {
		in.Axis = int8(r.Intn(201) - 100)
	}
	return in
}

func changeButtons(r *rand.Rand, in platformer.Input) platformer.Input {
	switch r.Intn(5) {
	case 0, 1:
		in.Jump = !in.Jump
	case 2:
		in.Dash = !in.Dash
	default:
		in = randomButtons(r)
	}
	return in
}
