package bound

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/world"
)

// This file lists, for the sharp bound, how a body can go up and down. It asks the real step.

// arc is all that a body remembers that bears on its height, apart from that height.
type arc struct {
	state move.State
	ticks []arcTick // nil until needed
}

// arcTick is one thing that the buttons can make of an arc on a tick.
type arcTick struct {
	sink, dy fix.Num // before the sideways move, and with it
	tier     int     // of the jump that it starts, or -1
	steering steering

	free, stopped *arc // what follows if nothing is in the way, or else a floor or a ceiling
}

// arcs finds the arcs of one tuning.
type arcs struct {
	tu          *move.Tuning
	known       map[move.State]*arc
	open, block *collide.World // with nothing; with a solid from y 0 down to thickness
}

const thickness = 1024 * fix.One

func newArcs(tu *move.Tuning) (*arcs, error) {
	open, err := world.New(world.Config{})
	if err != nil {
		return nil, err
	}
	block, _ := world.New(world.Config{}) // as the first
	far := float64(world.MaxCoord) / 2
	_, err = block.Add(world.Collider{Kind: world.Solid, Shape: world.Box(geom.R(-far, 0, 2*far, thickness.Float()))})
	return &arcs{tu, map[move.State]*arc{}, collide.Of(open), collide.Of(block)}, err
}

// of returns the arc of a state.
func (as *arcs) of(s *move.State) *arc {
	tu := as.tu
	key := move.State{
		Vel: fix.Vec{Y: s.Vel.Y}, Half: tu.Half, Height: tu.Height, Rate: tu.Rate, Placed: true,
		Grounded: s.Grounded, Rise: s.Rise, Hold: s.Hold, FastFall: s.FastFall,
	}
	if !s.Grounded {
		key.Coyote, key.AirTicks = s.Coyote, min(s.AirTicks, max(tu.Run.AirDelay, uint16(when(s.Coyote, fix.Num(tu.Jump.Coyote)))))
	}
	if s.Rise == move.Held || s.Hold > 0 {
		key.Launch, key.JumpAge = s.Launch, min(s.JumpAge, max(tu.Jump.MinHold, s.Hold, tu.Jump.HeadGrace+1))
	}
	if tu.Jump.ArcCount > 1 || tu.Quirks.FirstGravity != 0 {
		key.Tier = s.Tier
	}
	if as.known[key] == nil {
		as.known[key] = &arc{state: key}
	}
	return as.known[key]
}

// ticksOf returns all that can become of an arc on the next tick. A press of jump is always to be had.
func (as *arcs) ticksOf(a *arc) []arcTick {
	if a.ticks != nil {
		return a.ticks
	}
	for _, in := range [...]move.Input{0, move.Down, move.JumpButton, move.JumpButton | move.Down} {
		held := a.state
		held.Held = in
		as.add(a, held, in, -1)
		for tier := 0; tier < int(as.tu.Jump.ArcCount) && in.Has(move.JumpButton); tier++ {
			pressed := a.state
			pressed.Vel.X = when(tier > 0, as.tu.Jump.Arcs[tier].From)
			as.add(a, pressed, in, tier)
		}
	}
	return a.ticks
}

func (as *arcs) add(a *arc, from move.State, in move.Input, tier int) {
	step := func(w *collide.World, y fix.Num) (*move.State, move.Event) {
		s := from
		s.Pos.Y = y
		events, _ := move.Step(as.tu, &collide.Scene{World: w, Moment: &collide.Moment{}}, &s, in, false)
		return &s, events
	}
	end, events := step(as.open, 0)
	t := arcTick{sink: when(events&move.Dropped != 0, 2*collide.Seam), tier: -1, free: as.of(end)}
	t.dy = end.Pos.Y - t.sink
	if events&move.Jumped != 0 {
		t.tier = int(end.Tier) - 1
	}
	switch launches := events&(move.Jumped|move.Dropped) != 0; {
	case tier >= 0 && !launches:
		return
	case from.Grounded && (!launches || !as.tu.Quirks.AirLaunch):
		t.steering = onGround
	case !as.tu.Momentum.Enabled && as.tu.Run.AirDelay > 0 && from.AirTicks+uint16(when(!from.Grounded, 1)) <= as.tu.Run.AirDelay:
		t.steering = onGround
	}
	if t.dy < 0 {
		end, _ = step(as.block, thickness+as.tu.Height)
	} else {
		end, _ = step(as.block, -t.sink-min(t.dy, 1))
	}
	t.stopped = as.of(end)
	if !slices.Contains(a.ticks, t) {
		a.ticks = append(a.ticks, t)
	}
}
