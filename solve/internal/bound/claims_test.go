package bound_test

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/world"
)

// refute holds all that a result calls proved against what random play has done.
func refute(r *solve.Result, play *randomSearch) error {
	var errs []error
	for _, end := range play.finishes {
		errs = append(errs, refuteByFinish(r, play.game, &end))
		if errs[len(errs)-1] != nil {
			break
		}
	}
	for _, trap := range r.Traps {
		if trap.Proved {
			errs = append(errs, refuteTrap(trap, play))
		}
	}
	if r.NoOtherTraps {
		errs = append(errs, findTrap(r, play))
	}
	if r.Blocker != nil {
		errs = append(errs, refuteBlocker(r.Blocker, play))
	}
	return errors.Join(errs...)
}

func refuteByFinish(r *solve.Result, g *game.Game, end *game.State) error {
	if r.Finishable == solve.Impossible {
		return errors.New("it is called impossible, but was finished")
	}
	var keys uint64
	for i, t := range g.Level().Things {
		if gate, _ := g.Trigger(t.Name); t.Is == level.Key && bound.Of(g).LocksOf(end).Gates>>(gate-1)&1 != 0 {
			keys |= 1 << gate
		}
		_, left := g.Where(end, i)
		if !left && r.Bonuses != nil && slices.ContainsFunc(r.Bonuses.Missed, func(m solve.Missed) bool { return m.Thing == i && m.Proved }) {
			return fmt.Errorf("the bonus at %v cannot be had, but was", t.Bounds())
		}
	}
	if r.Keys != nil && r.Keys.Proved && bits.OnesCount64(keys) < len(r.Keys.Names) {
		return fmt.Errorf("it needs the keys %q, but was finished with fewer", r.Keys.Names)
	}
	return nil
}

func refuteTrap(trap solve.Trap, play *randomSearch) error {
	g := play.game
	inside, out := g.Record(g.Start(), trap.Inputs).Play(g, nil).End, randomSearch{Rand: play.Rand, game: g}
	if err := out.run(bound.Of(g).From(&inside), inside, *ticks/8); err != nil || out.died || len(out.finishes) > 0 || inside.Outcome != game.Playing {
		return fmt.Errorf("the trap at %v has a way out: %w", trap.At, err)
	}
	return nil
}

// findTrap lets a body that random play has left somewhere wait, and asks the bound whether it is stuck.
func findTrap(r *solve.Result, play *randomSearch) error {
	for range 12 {
		s := play.pick()
		for range 10 * play.game.Controller().Params().TickRate {
			play.game.Step(&s, platformer.Input{})
		}
		b := move.Of(&s.Body)
		known := slices.ContainsFunc(r.Traps, func(t solve.Trap) bool { return fix.BoxFrom(t.Area).Grow(b.Height).Overlaps(b.Box()) })
		if known || s.Outcome != game.Playing || !b.Grounded || b.Vel.Y < 0 || b.Mode != move.Free {
			continue
		}
		isOpen := func(r *bound.Reach) bool { return r.Dies || r.Finishes() }
		if reach, _ := bound.Find(bound.Of(play.game).From(&s), boundBudget, isOpen); reach != nil && !isOpen(reach) {
			return fmt.Errorf("there are no other traps, but %v is one on tick %d", s.Body.Position(), s.Moment.Tick)
		}
	}
	return nil
}

// refuteBlocker takes the obstacle away, after which the bound must get to where it was stopped from going.
// What is in a cell is cleared; what is too wide or too high is filled with water.
func refuteBlocker(b *solve.Blocker, play *randomSearch) error {
	if play.reach == nil || b.Is == solve.NoGoal || b.Is == solve.NoRoom || b.Is == solve.NoFloor {
		return nil
	}
	p := play.game.Controller().Params()
	lv := without(play.game.Level(), b, geom.V(p.Body.Width, p.Body.Height))
	p.Swim = platformer.Default().Swim
	reach, _ := bound.Find(bound.Of(testkit.Must(game.NewWith(lv, p, play.game.Own()))), boundBudget, nil)
	cell := lv.Cell.Scale(1.0 / 8)
	for i := 0; reach != nil && i < 25*25; i++ {
		feet := fix.VecFrom(b.To.Add(geom.V(float64(i%25-12)*cell.X, float64(i/25-12)*cell.Y)))
		if reach.EverHolds(feet) && !play.reach.EverHolds(feet) || reach.Finishes() {
			return nil
		}
	}
	if reach == nil || b.Is == solve.Door && play.reach.EverHolds(fix.VecFrom(b.To)) {
		return nil
	}
	return fmt.Errorf("without %q, from %v to %v, it gets no further", b, b.From, b.To)
}

func without(old *level.Level, b *solve.Blocker, body geom.Vec) *level.Level {
	var lv level.Level
	testkit.Must(0, lv.UnmarshalJSON(testkit.Must(old.MarshalJSON())))
	area := geom.Rect{Min: b.From, Max: b.From}.Union(geom.Rect{Min: b.To, Max: b.To})
	if b.Is == solve.Gap || b.Is == solve.Ledge || b.Is == solve.Height || b.Width > 0 {
		area.Min, area.Max = area.Min.Sub(geom.V(lv.Cell.X/2, 3*lv.Cell.Y)), area.Max.Add(geom.V(lv.Cell.X/2, 0))
		lv.Things = append(lv.Things, level.Thing{Part: level.Part{Is: level.Water, Shape: world.Box(area)}})
	}
	if b.Is == solve.Gap || b.Is == solve.Ledge || b.Is == solve.Height {
		return &lv
	}
	// All that a body there would overlap is the obstacle. A wide one is kept from the level's sides.
	x := min(max(b.To.X, lv.Bounds().Min.X+body.X/2), lv.Bounds().Max.X-body.X/2)
	area = geom.R(x-body.X/2, b.To.Y-max(body.Y, lv.Cell.Y), body.X, max(body.Y, lv.Cell.Y)+lv.Cell.Y/2)
	left, top := lv.CellAt(area.Min)
	right, bottom := lv.CellAt(area.Max)
	for i := range (right - left + 1) * (bottom - top + 1) {
		lv.Clear(left+i%(right-left+1), top+i/(right-left+1))
	}
	lv.Things = slices.DeleteFunc(lv.Things, func(t level.Thing) bool {
		covers := t.Bounds()
		for _, stop := range t.Path.Stops {
			covers = covers.Union(t.Bounds().Add(stop))
		}
		patrols := b.Is == solve.Hazard && (t.Is == level.Hazard || t.Is == level.Enemy)
		return t.Is != level.Goal && t.Is != level.Water && (!t.Changes() || patrols) && covers.Overlaps(area)
	})
	return &lv
}
