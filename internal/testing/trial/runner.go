package trial

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// runner is a character in a world. A mirrored one flips all that goes in and comes out.
type runner struct {
	platformer.State
	tr   *Trial
	w    *world.World
	at   world.Moment
	way  Way
	last platformer.Events
}

// runner builds the trial's world, with more shapes if given, and puts a character at its start.
func (tr *Trial) runner(way Way, extra ...world.Collider) *runner {
	lines := make([]string, rows)
	for row := range lines {
		lines[row] = string(tr.cells[row][:])
	}
	return tr.spawn(testkit.Must(Stage(&tr.Params, way, lines, slices.Concat(tr.shapes, extra))), way, tr.start)
}

func (tr *Trial) spawn(w *world.World, way Way, feet geom.Vec) *runner {
	r := &runner{State: tr.Feels[1].Spawn(Flip(feet, way)), tr: tr, w: w, way: way}
	r.SetFacing(int(way))
	return r
}

func (r *runner) pos() geom.Vec { return Flip(r.Position(), r.way) }
func (r *runner) vel() geom.Vec { return Flip(r.Velocity(), r.way) }

// feet is the higher of the position and the bottom of the body, which a ground tolerance sets apart.
func (r *runner) feet() geom.Vec { return geom.V(r.pos().X, min(r.pos().Y, r.Bounds().Max.Y)) }

func (r *runner) fail(format string, args ...any) { r.tr.fail(r.at.Tick, format, args...) }

// play makes one step. No step of any property may end inside a solid.
func (r *runner) play(a *action) {
	if a.throw != nil {
		r.SetVelocity(Flip(*a.throw, r.way))
	}
	r.at.Tick++
	r.tr.Ticks++
	r.last = r.tr.Feels[a.feel].Step(r.w, r.at, &r.State, FlipInput(a.in, r.way))
	if !r.Crushed() && InSolid(r.w, r.at, r.Bounds()) {
		r.fail("inside a solid at %v", r.pos())
	}
}

// Play runs the first ticks of the script, and shows each state.
func (tr *Trial) Play(ticks int, see func(*platformer.State)) error {
	r := tr.runner(1)
	for a := range tr.actions() {
		if r.at.Tick == ticks {
			break
		}
		r.play(a)
		see(&r.State)
	}
	return tr.err
}
