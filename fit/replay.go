package fit

import (
	"math"
	"sync"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// levelGround is an endless floor at y = 0. It is made of huge tiles, as those are the quickest to run on.
var levelGround = sync.OnceValue(func() *world.World {
	const cell = world.MaxCoord / 2
	w, _ := world.New(world.Config{ // a constant that is in range
		Cols: 4, Rows: 2, Cell: geom.V(cell, cell), Origin: geom.V(-2*cell, -cell),
		Tile: func(_, row int) world.Tile { return world.Tile{Kind: world.Kind(row) * world.Solid} },
	})
	return w
})

// axes says which coordinates count.
type axes struct{ x, y bool }

var both = axes{true, true}

// replay appends how far the character is from a take on each tick.
//
// If guided, it jumps exactly when the recorded one did. A small error in one
// jump then cannot lose it the next, and errors change smoothly with the parameters.
func (e *evidence) replay(offs []geom.Vec, ctl *platformer.Controller, t *take, guided bool) []geom.Vec {
	ground, s, from := levelGround(), ctl.Spawn(geom.Vec{}), len(offs)
	var sum geom.Vec
	var known, standing float64
	var first float64
	for i, tick := range t.Ticks {
		if guided {
			tick.Input = guide(&s, tick.Input, t.takeoff[i])
		}
		ctl.Step(ground, world.Moment{}, &s, tick.Input)
		off := s.Position().Sub(t.track[i])
		offs = append(offs, off)
		if tick.Lost {
			continue
		}
		sum.X, known = sum.X+off.X, known+1
		if known == 1 {
			first = off.X
		}
		if s.Grounded() && math.Abs(t.track[i].Y) <= e.onFloor() {
			sum.Y, standing = sum.Y+off.Y, standing+1
		}
	}
	// The origin is known only as well as the noise allows.
	origin := geom.V(min(max(sum.X/max(known, 1), first-2*e.noise), first+2*e.noise), sum.Y/max(standing, 1))
	for i := from; i < len(offs); i++ {
		offs[i] = offs[i].Sub(origin)
	}
	return offs
}

// guide makes a tick a takeoff, or keeps it from being one.
func guide(s *platformer.State, in platformer.Input, takeoff bool) platformer.Input {
	switch inner := move.Of(s); {
	case takeoff:
		if !s.Grounded() {
			s.Teleport(geom.V(s.Position().X, 0))
			s.SetVelocity(geom.V(s.Velocity().X, 0))
		}
		inner.Held, in.Jump = inner.Held&^move.JumpButton, true
	case s.Grounded():
		inner.Held |= move.JumpButton
		inner.UseJumpPress()
	}
	return in
}

// misses replays every take as it is.
func (e *evidence) misses(ctl *platformer.Controller) (all Miss, each []Miss) {
	var allTicks float64
	for i := range e.takes {
		var m Miss
		var ticks float64
		for j, off := range e.replay(nil, ctl, &e.takes[i], false) {
			if d := off.Len(); !e.takes[i].Ticks[j].Lost {
				m.RMS, m.Worst, ticks = m.RMS+d*d, max(m.Worst, d), ticks+1
			}
		}
		all.RMS, all.Worst, allTicks = all.RMS+m.RMS, max(all.Worst, m.Worst), allTicks+ticks
		each = append(each, Miss{math.Sqrt(m.RMS / ticks), m.Worst})
	}
	all.RMS = math.Sqrt(all.RMS / allTicks)
	return all, each
}

// judge turns parameters into residuals. It keeps scratch, so each goroutine needs its own.
type judge struct {
	*evidence
	axes   axes
	guided bool
	offs   []geom.Vec
}

// residuals appends those of p. ok is false if p is not valid.
func (j *judge) residuals(rs []float64, p *platformer.Params) (_ []float64, ok bool) {
	ctl, err := platformer.New(*p)
	if err != nil {
		return rs, false
	}
	// Beyond the knee an error counts by its size and not its square, so that a glitch does not steer the fit.
	knee := max(4*j.noise, j.size/50)
	soften := func(r float64) float64 {
		if math.Abs(r) <= knee {
			return r
		}
		return math.Copysign(math.Sqrt(knee*(2*math.Abs(r)-knee)), r)
	}
	lag := j.rate / 5
	for t := range j.takes {
		j.offs = j.replay(j.offs[:0], ctl, &j.takes[t], j.guided)
		for i, off := range j.offs {
			if j.takes[t].Ticks[i].Lost {
				continue
			}
			if j.guided && i >= lag {
				off.X -= j.offs[i-lag].X // so that an early error is not counted for ever after
			}
			if j.axes.x {
				rs = append(rs, soften(off.X))
			}
			if j.axes.y {
				rs = append(rs, soften(off.Y))
			}
		}
	}
	return rs, true
}

// score is twice the negative log-likelihood of residuals with that sum of squares, less a constant.
// What is within the noise, or too small to see, hardly counts.
func (j *judge) score(squares float64, count int) float64 {
	invisible := j.size / 1e4
	return float64(count) * math.Log(squares/float64(max(count, 1))+j.noise*j.noise+invisible*invisible)
}
