// Package trial checks the properties of collision on random worlds, with random
// feels and random buttons. The tests run a few trials, and a long experiment many.
package trial

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// Tile is the size of a trial's cells.
const Tile = 16.0

const cols, rows, runTicks = 24, 16, 500

// Trial is a random world, two random feels and a random run through it.
type Trial struct {
	*rand.Rand
	Feels  [2]*platformer.Controller
	Params platformer.Params // of the second feel, with which a body spawns
	Ticks  int               // the steps made so far

	seed   uint64
	cells  [rows][cols]byte
	shapes []world.Collider
	start  geom.Vec
	script [runTicks]action
	err    error // the first thing that went wrong
}

type action struct {
	in    platformer.Input
	throw *geom.Vec
	feel  int
}

// New returns the trial of that seed.
func New(seed uint64) *Trial {
	tr := &Trial{Rand: rand.New(rand.NewPCG(seed, 1)), seed: seed}
	tr.layOut()
	for i := range tr.Feels {
		tr.Params = tr.feel()
		tr.Feels[i] = testkit.Must(platformer.New(tr.Params))
	}
	tr.write()
	return tr
}

// Again gives the trial the world and the run of another round. It keeps the feels, which are slow to compile.
func (tr *Trial) Again(round uint64) {
	*tr = Trial{Rand: rand.New(rand.NewPCG(tr.seed, 2+round)), Feels: tr.Feels, Params: tr.Params, Ticks: tr.Ticks, seed: tr.seed}
	tr.layOut()
	tr.write()
}

func (tr *Trial) fail(tick int, format string, args ...any) {
	if tr.err == nil {
		tr.err = fmt.Errorf("tick %d: %s", tick, fmt.Sprintf(format, args...))
	}
}

// actions yields the script, until something goes wrong.
func (tr *Trial) actions() iter.Seq[*action] {
	return func(yield func(*action) bool) {
		for i := range tr.script {
			if tr.err != nil || !yield(&tr.script[i]) {
				return
			}
		}
	}
}

// between returns a number on a grid of 1/64, so that mirroring it is exact.
func (tr *Trial) between(lo, hi float64) float64 {
	return math.Round((lo+tr.Float64()*(hi-lo))*64) / 64
}

func (tr *Trial) point() geom.Vec {
	return geom.V(tr.between(Tile, (cols-1)*Tile), tr.between(Tile, (rows-1)*Tile))
}

// speed is mostly ordinary, and now and then up to 1,000 tiles a second.
func (tr *Trial) speed() float64 {
	return tr.between(1, []float64{10, 30, 100, 1000}[tr.IntN(4)]) * Tile
}

func (tr *Trial) layOut() {
	for row := range rows {
		for col := range cols {
			if row == 0 || col == 0 || row == rows-1 || col == cols-1 {
				tr.cells[row][col] = '#'
			}
		}
	}
	for range 22 {
		const chars = `#####===//\\r7-uH~imbws`
		char, row, col := chars[tr.IntN(len(chars))], 1+tr.IntN(rows-2), 1+tr.IntN(cols-2)
		way := [][2]int{{0, 1}, {0, 1}, {1, 0}, {-1, 1}, {1, 1}}[tr.IntN(5)]
		for n := tr.IntN(5); n >= 0 && tr.cells[row][col] == 0; n-- {
			tr.cells[row][col] = char
			row, col = row+way[0], col+way[1]
		}
	}
	for range tr.IntN(7) {
		tr.shapes = append(tr.shapes, tr.shape())
	}
	tr.start = tr.point()
}

func (tr *Trial) shape() world.Collider {
	at, kind := tr.point(), []world.Kind{world.Solid, world.Solid, world.OneWay}[tr.IntN(3)]
	var c world.Collider
	switch tr.IntN(3) {
	case 0:
		c = Block(at.X, at.Y, tr.between(0.1, 60), tr.between(0.1, 30))
	case 1:
		c = Polygon(kind, at.X, at.Y, at.X+tr.between(1, 90), at.Y+tr.between(-60, 60))
	default: // a star, so concave but simple
		var xy []float64
		for corner, n := 0, 3+tr.IntN(5); corner < n; corner++ {
			sin, cos := math.Sincos((float64(corner) + tr.Float64()*0.4) * 2 * math.Pi / float64(n))
			radius := tr.between(8, 45)
			xy = append(xy, at.X+math.Round(cos*radius*64)/64, at.Y+math.Round(sin*radius*64)/64)
		}
		c = Polygon(kind, xy...)
	}
	c.Kind = kind
	if tr.IntN(2) == 0 {
		c.Path = world.Path{Stops: []geom.Vec{tr.point().Sub(at), tr.point().Sub(at)}, Speed: tr.speed() / 4, Repeat: world.Repeat(tr.IntN(2))}
	}
	return c
}

// feel is a preset with no quirk that tells left from right, and random moves on: often all of them.
func (tr *Trial) feel() platformer.Params {
	names := platformer.PresetNames()
	p := testkit.Must(platformer.Preset(names[tr.IntN(len(names))])).Scaled(Tile)
	p.TickRate, p.Quirks.SpeedStep = 60, 0
	p.Body.Width, p.Body.Height = tr.between(4, 20), tr.between(6, 30)
	p.Body.Guide = float64(max(tr.IntN(12)-8, 0))
	p.Body.MaxSlope, p.Body.Step, p.Body.Snap, p.Body.AirStep = tr.between(20, 75), tr.between(0, 6), tr.between(0, 6), float64(tr.IntN(2))
	p.Run.Speed, p.Fall.Limit = max(tr.speed(), p.Walk.Speed), tr.speed()
	all := tr.IntN(2) == 0
	for _, on := range []*bool{
		&p.Dash.Enabled, &p.Wall.Slide, &p.Wall.Jump, &p.Climb.Enabled, &p.Ledge.Enabled, &p.Crouch.Enabled,
		&p.Glide.Enabled, &p.Ladder.Enabled, &p.Swim.Enabled, &p.Run.LedgeStop, &p.Body.DropThrough,
	} {
		*on = all || tr.IntN(4) == 0
	}
	if all {
		p.Jump.AirJumps, p.Platform.Keep, p.Fall.FastGravity = 2, 1, 2
	}
	p.Crouch.Height, p.Body.Squeeze = p.Body.Height/2, float64(tr.IntN(7))
	return p
}

func (tr *Trial) write() {
	var now action
	toggle := func(held *bool, on, off float64) {
		if chance := tr.Float64(); *held {
			*held = chance >= off
		} else {
			*held = chance < on
		}
	}
	for tick := range tr.script {
		in := &now.in
		for _, held := range []*bool{&in.Left, &in.Right, &in.Run, &in.Grab} {
			toggle(held, 0.04, 0.04)
		}
		toggle(&in.Jump, 0.08, 0.1)
		toggle(&in.Up, 0.02, 0.08)
		toggle(&in.Down, 0.02, 0.1)
		toggle(&in.Dash, 0.02, 0.5)
		now.throw = nil
		if tr.IntN(60) == 0 {
			v := geom.V(tr.between(-1, 1), tr.between(-1, 1)).Scale(tr.speed())
			now.throw = &v
		}
		if tr.IntN(90) == 0 {
			now.feel = tr.IntN(len(tr.Feels))
		}
		tr.script[tick] = now
	}
}
