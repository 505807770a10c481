package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand"
	"slices"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/testing/levelgen"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/internal/bound"
)

// boundBudget is for the whole bound, which a verdict often does not need.
const boundBudget = 40_000_000

// trial is what came of one wild level.
type trial struct {
	verdict  solve.Verdict
	bounded  bool
	finished bool // by random play
	err      error
}

// sound plays wild levels at random, and checks every tick against the bound.
func sound(s settings) error {
	count := cmp.Or(s.count, 2000)
	var errs []error
	var verdicts [3]int
	var bounded, finished int
	for _, t := range eachSeed(s.first, count, func(seed int64) trial { return tryWild(seed, s) }) {
		errs = append(errs, t.err)
		verdicts[t.verdict]++
		if t.bounded {
			bounded++
		}
		if t.finished {
			finished++
		}
	}
	s.printf("%d levels: %d solved, %d impossible, %d undecided\n", count, verdicts[solve.Solved], verdicts[solve.Impossible], verdicts[solve.Undecided])
	s.printf("%d ticks of random play on each finished %d, and were checked against the bounds of %d\n", s.ticks, finished, bounded)
	return errors.Join(errs...)
}

func tryWild(seed int64, s settings) (t trial) {
	wild, err := levelgen.NewWild(seed)
	if err != nil {
		return trial{err: err}
	}
	g, err := newGame(seed, wild.Text, wild.Params)
	if err != nil {
		return trial{err: err}
	}
	t.verdict = solve.Level(g, solve.Options{Budget: s.budget}).Verdict
	t.bounded, t.finished, t.err = check(g, seed, s.ticks)
	if t.finished && t.verdict == solve.Impossible {
		t.err = errors.Join(errors.New("it is called impossible, but was finished"), t.err)
	}
	if t.err != nil {
		t.err = fmt.Errorf("seed %d: %w", seed, t.err)
	}
	if s.verbose && t.err != nil {
		t.err = fmt.Errorf("%w\n--preset %s --set %s\n%s", t.err, wild.Preset, strings.Join(wild.Sets, " --set "), wild.Text)
	} else if s.verbose && t.finished && t.verdict != solve.Solved {
		s.printf("seed %d: only random play finished it\n", seed)
	}
	return t
}

// check plays a game at random, and returns an error if a run does what the bound says that none can.
// Half of the ticks are played from the start, and half in single flights from places that those reached.
func check(g *game.Game, seed int64, ticks int) (bounded, finished bool, _ error) {
	const flights = 8
	whole := roamer{Rand: rand.New(rand.NewSource(seed)), game: g}
	if err := whole.roam(bound.Of(g), g.Start(), ticks/2); whole.reach == nil || err != nil {
		return whole.reach != nil, whole.finished, err
	}
	standing := slices.DeleteFunc(whole.archive, func(k *kept) bool {
		b := move.Of(&k.state.Body)
		return !b.Grounded || b.Vel.Y < 0 || b.Mode != move.Free
	})
	for i := 0; i < flights && len(standing) > 0; i++ {
		from, lv := standing[whole.Intn(len(standing))].state, bound.Of(g)
		lv.Start, lv.Moment, lv.Aloft = *move.Of(&from.Body), collide.Moment(from.Moment), true
		one := roamer{Rand: whole.Rand, game: g}
		if err := one.roam(lv, from, ticks/2/flights); err != nil {
			return true, whole.finished, fmt.Errorf("in one flight from %v: %w", from.Body.Position(), err)
		}
	}
	return true, whole.finished, nil
}

// roamer is a random search that owes nothing to the solver. It keeps a state for each
// small cell, goes on from the cells that it has tried least, and holds random buttons.
type roamer struct {
	*rand.Rand
	game     *game.Game
	reach    *bound.Reach
	archive  []*kept
	index    map[cell]*kept
	finished bool
}

type cell struct {
	x, y     fix.Num
	open     uint64
	grounded bool
}

type kept struct {
	state game.State
	tried int
}

// roam plays that many ticks from a state, and looks each up in the bound of lv, if that can be had.
func (r *roamer) roam(lv *bound.Level, start game.State, ticks int) error {
	r.reach, _ = bound.Find(lv, boundBudget, nil)
	r.archive, r.index = []*kept{{state: start}}, map[cell]*kept{}
	for r.reach != nil && ticks > 0 {
		s, in, fickle := r.pick(), randomButtons(r.Rand), 2+r.Intn(30)
		for left := 20 + r.Intn(100); left > 0; left-- {
			if r.Intn(fickle) == 0 {
				in = changeButtons(r.Rand, in)
			}
			before := s
			r.game.Step(&s, in)
			if ticks, r.finished = ticks-1, r.finished || s.Outcome == game.Finished; !allowed(r.game, r.reach, &start, &s) {
				return fmt.Errorf("a run left the bound on tick %d: %v at %v, from %v at speed %v",
					s.Moment.Tick, s.Outcome, s.Body.Position(), before.Body.Position(), before.Body.Velocity())
			}
			if s.Outcome != game.Playing || lv.Aloft && s.Body.Grounded() {
				break
			}
			r.keep(&s)
		}
	}
	return nil
}

func (r *roamer) pick() game.State {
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

func (r *roamer) keep(s *game.State) {
	b, size := move.Of(&s.Body), fix.From(r.game.Level().Cell.Y/4)
	// The faster and the more upward, the further it can go.
	verve := func(b *move.State) fix.Num { return b.Vel.X.Abs() - b.Vel.Y }
	at := cell{b.Pos.X / size, b.Pos.Y / size, s.Moment.Open, b.Grounded}
	if known := r.index[at]; known == nil {
		r.index[at] = &kept{state: *s}
		r.archive = append(r.archive, r.index[at])
	} else if r.Intn(16) == 0 || verve(b) > verve(move.Of(&known.state.Body)) {
		known.state = *s
	}
}

// allowed reports whether a reach allows for a state that came of start.
func allowed(g *game.Game, reach *bound.Reach, start, s *game.State) bool {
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
	return reach.Holds(move.Of(&s.Body).Pos, bound.LocksAt((*collide.Moment)(&s.Moment)))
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
