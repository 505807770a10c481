package platformer_test

import (
	"math"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/internal/testing/trial"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

type input = platformer.Input

var (
	idle      = input{}
	right     = input{Right: true}
	left      = input{Left: true}
	up        = input{Up: true}
	down      = input{Down: true}
	jump      = input{Jump: true}
	jumpRight = input{Right: true, Jump: true}
	dash      = input{Dash: true}
)

func must[T any](v T, err error) T { return testkit.Must(v, err) }

// with returns p after pairs of key and value.
func with(p platformer.Params, pairs ...any) platformer.Params { return testkit.With(p, pairs...) }

func tuned(pairs ...any) platformer.Params { return with(platformer.Default(), pairs...) }

func preset(name string) platformer.Params { return must(platformer.Preset(name)) }

// rig is a character in a world. A mirrored rig flips all that goes in and comes
// out about x = 0, so a scenario and its checks are written once.
type rig struct {
	t *testing.T
	platformer.State
	ctl    *platformer.Controller
	w      *world.World
	at     world.Moment
	way    float64
	last   platformer.Events
	counts map[platformer.Event]int
}

// scene is a place to run a scenario in.
type scene struct {
	*testing.T
	way float64
}

// bothWays runs a scenario as written and mirrored.
func bothWays(t *testing.T, scenario func(scene)) {
	t.Helper()
	t.Run("plain", func(t *testing.T) { scenario(scene{t, 1}) })
	t.Run("mirrored", func(t *testing.T) { scenario(scene{t, -1}) })
}

var flip, flipInput, block, polygon = trial.Flip, trial.FlipInput, trial.Block, trial.Polygon

// grid builds a rig from rows of tiles of the preset's size, with the feet at the bottom of cell P.
func (sc scene) grid(p platformer.Params, rows string, shapes ...world.Collider) *rig {
	lines := strings.Fields(rows)
	var feet geom.Vec
	for row, line := range lines {
		if col := strings.IndexByte(line, 'P'); col >= 0 {
			feet = geom.V(float64(col)+0.5, float64(row)+1).Scale(p.Tile)
		}
	}
	return sc.build(p, feet, lines, shapes)
}

// shapes builds a rig from free shapes alone.
func (sc scene) shapes(p platformer.Params, feet geom.Vec, shapes ...world.Collider) *rig {
	return sc.build(p, feet, nil, shapes)
}

func (sc scene) build(p platformer.Params, feet geom.Vec, lines []string, shapes []world.Collider) *rig {
	w := must(trial.Stage(&p, sc.way, lines, shapes))
	r := &rig{t: sc.T, ctl: must(platformer.New(p)), w: w, way: sc.way, counts: map[platformer.Event]int{}}
	r.put(feet)
	return r
}

func (sc scene) floor(p platformer.Params, shapes ...world.Collider) *rig {
	return sc.shapes(p, geom.Vec{}, append(shapes, block(-1e6, 0, 2e6, 1000))...)
}

func onFloor(t *testing.T, p platformer.Params) *rig { return scene{t, 1}.floor(p) }

// moving makes c shuttle to an offset at that many units a tick of 1/60 s.
func moving(c world.Collider, x, y, perTick float64) world.Collider {
	c.Path = world.Path{Stops: []geom.Vec{geom.V(x, y)}, Speed: perTick * 60}
	return c
}

func (r *rig) put(feet geom.Vec) {
	r.State = r.ctl.Spawn(flip(feet, r.way))
	r.SetFacing(int(r.way))
}

func (r *rig) throw(vx, vy float64) { r.SetVelocity(geom.V(vx*r.way, vy)) }
func (r *rig) pos() geom.Vec        { return flip(r.Position(), r.way) }
func (r *rig) vel() geom.Vec        { return flip(r.Velocity(), r.way) }

func (r *rig) step(in input) platformer.Events {
	r.t.Helper()
	r.at.Tick++
	r.last = r.ctl.Step(r.w, r.at, &r.State, flipInput(in, r.way))
	for e := platformer.Event(1); e != 0; e <<= 1 {
		if r.last.Has(e) {
			r.counts[e]++
		}
	}
	if !r.Crushed() && trial.InSolid(r.w, r.at, r.Bounds()) {
		r.t.Fatalf("tick %d: inside a solid at %v", r.at.Tick, r.pos())
	}
	return r.last
}

// hold steps with the same input, and returns the highest that the feet got.
func (r *rig) hold(ticks int, in input) (top float64) {
	r.t.Helper()
	top = r.pos().Y
	for range ticks {
		r.step(in)
		top = min(top, r.pos().Y)
	}
	return top
}

// until steps until done, and returns the ticks that took.
func (r *rig) until(in input, what string, done func() bool) int {
	r.t.Helper()
	for ticks := 1; ticks <= 2000; ticks++ {
		if r.step(in); done() {
			return ticks
		}
	}
	r.t.Fatalf("never %s; at %v, %s", what, r.pos(), r.Pose())
	return 0
}

func (r *rig) land(in input) int { r.t.Helper(); return r.until(in, "landed", r.Grounded) }

func (r *rig) leave(in input) {
	r.t.Helper()
	r.until(in, "left the ground", func() bool { return !r.Grounded() })
}

func (r *rig) reach(in input, pose platformer.Pose) int {
	r.t.Helper()
	return r.until(in, "was "+string(pose), func() bool { return r.Pose() == pose })
}

// walk steps, and fails on a tick in the air.
func (r *rig) walk(ticks int, in input) {
	r.t.Helper()
	for range ticks {
		if r.step(in); !r.Grounded() {
			r.t.Fatalf("tick %d: left the ground at %v", r.at.Tick, r.pos())
		}
	}
}

func (r *rig) within(what string, got, want, tolerance float64) {
	r.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		r.t.Fatalf("tick %d: %s is %v, want %v", r.at.Tick, what, got, want)
	}
}

// near allows only for the rounding of parameters.
func (r *rig) near(what string, got, want float64) { r.t.Helper(); r.within(what, got, want, 1e-3) }

func (r *rig) isAt(x, y float64) {
	r.t.Helper()
	r.within("x", r.pos().X, x, 0)
	r.within("y", r.pos().Y, y, 0)
}

func (r *rig) expect(ok bool, what string) {
	r.t.Helper()
	if !ok {
		r.t.Fatalf("tick %d: expected that %s; at %v, moving %v, %s, after %q", r.at.Tick, what, r.pos(), r.vel(), r.Pose(), r.last)
	}
}

func (r *rig) saw(e platformer.Event, times int) {
	r.t.Helper()
	if r.counts[e] != times {
		r.t.Fatalf("tick %d: %v happened %d times, want %d", r.at.Tick, e, r.counts[e], times)
	}
}
