package trial

import (
	"math"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// This file is the properties of solids that move or appear.

// The ring is small and may be thin. Solids blink, move and are built in it, and the body changes its size.
func neverLeavesASealedRing(tr *Trial) {
	inside := geom.R(4*Tile, 4*Tile, tr.between(20, 70), tr.between(30, 60))
	wall, size := tr.between(0.1, 20), inside.Size()
	tr.start, tr.shapes, tr.cells = inside.Feet(), nil, [rows][cols]byte{}
	shapes := []world.Collider{
		Block(inside.Min.X-wall, inside.Min.Y-wall, size.X+2*wall, wall), Block(inside.Min.X-wall, inside.Max.Y, size.X+2*wall, wall),
		Block(inside.Min.X-wall, inside.Min.Y, wall, size.Y), Block(inside.Max.X, inside.Min.Y, wall, size.Y),
		Block(inside.Min.X, inside.Min.Y, tr.between(0.1, size.X/4), tr.between(0.1, size.Y/2)),
	}
	for range 1 + tr.IntN(3) {
		c := Block(inside.Min.X+tr.between(-20, size.X), inside.Min.Y+tr.between(-20, size.Y), tr.between(1, 50), tr.between(1, 50))
		c.Blink = world.Blink{On: 0.2, Off: 0.5, Phase: 0.2 + 0.1*float64(tr.IntN(3))}
		if tr.IntN(3) == 0 {
			c.Path = world.Path{Stops: []geom.Vec{geom.V(tr.between(-40, 40), tr.between(-40, 40))}, Speed: tr.speed()}
		}
		shapes = append(shapes, c)
	}
	r, built := tr.runner(1, shapes...), geom.V(4, 4)
	for a := range tr.actions() {
		if r.at.Tick%20 == 19 {
			testkit.Must(0, r.w.SetTile(int(built.X), int(built.Y)))
			built = geom.V(tr.between(4, 8), tr.between(4, 8))
			testkit.Must(0, r.w.SetTile(int(built.X), int(built.Y), world.Tile{Kind: world.Solid}))
		}
		r.play(a)
		if !inside.Overlaps(r.Bounds()) {
			r.fail("it left %v, for %v", inside, r.pos())
		}
	}
}

// amidMovers puts a body at rest on a floor, among blocks, with some things that move past it, and returns those.
func (tr *Trial) amidMovers(count int, kinds ...world.Kind) (r *runner, movers []world.Collider) {
	half := tr.Params.Body.Width / 2
	shapes := []world.Collider{Block(-100, 0, 100+tr.between(-half+0.5, 40), 50)}
	for range tr.IntN(3) {
		shapes = append(shapes, Block(half+float64(tr.IntN(2))*tr.between(0, 10), -tr.between(1, 60), 20, 60))
	}
	for range count {
		from, through := geom.V(tr.between(-90, 90), tr.between(-90, -60)), geom.V(tr.between(-50, 20), tr.between(-60, 0))
		if tr.IntN(4) == 0 {
			from, through = geom.V(-90, 0), geom.V(-40, 0) // level with the floor
		}
		c := Block(from.X, from.Y, tr.between(1, 40), tr.between(1, 20))
		if tr.IntN(3) == 0 {
			c = Polygon(world.Solid, from.X, from.Y, from.X+tr.between(5, 40), from.Y+tr.between(0, 10), from.X+tr.between(0, 5), from.Y+20)
		}
		c.Kind, c.Path = kinds[tr.IntN(len(kinds))], world.Path{Stops: []geom.Vec{through.Sub(from).Scale(3)}, Speed: tr.speed()}
		movers = append(movers, c)
	}
	// The movers come first, so that the nth has handle n.
	return tr.spawn(testkit.Must(Stage(&tr.Params, 1, nil, append(movers[:count:count], shapes...))), 1, geom.Vec{}), movers
}

// passesThrough reports whether the nth of the movers has cut into a box during the runner's last tick.
func (r *runner) passesThrough(movers []world.Collider, n int, box geom.Rect) bool {
	alone := testkit.Must(Stage(&r.tr.Params, 1, nil, []world.Collider{{Kind: world.Solid, Shape: movers[n].Shape}}))
	before, _ := r.w.Offset(world.Moment{Tick: r.at.Tick - 1}, world.Handle(n+1))
	now, _ := r.w.Offset(r.at, world.Handle(n+1))
	_, hit := alone.Sweep(world.Moment{}, box.Add(before.Scale(-1)), before.Sub(now), world.Filter{})
	return hit
}

func whatItDoesNotTouchDoesNotMoveIt(tr *Trial) {
	r, movers := tr.amidMovers(1, world.Solid, world.OneWay)
	for body := r.Bounds(); r.at.Tick < runTicks/2 && tr.err == nil; {
		r.play(&action{feel: 1})
		if r.passesThrough(movers, 0, body) {
			return
		}
		if r.at.Tick == 1 && tr.Params.Body.Guide > 0 && !r.Grounded() {
			return // it was put over a hole, and is guided into that
		}
		if r.Bounds() != body || r.Crushed() {
			r.fail("it went from %v to %v, and is %s", body, r.Bounds(), r.Pose())
		}
	}
}

// It has somewhere to go if it could have shifted, within its squeeze, to where nothing passes.
func crushedOnlyWithNowhereToGo(tr *Trial) {
	r, movers := tr.amidMovers(1+tr.IntN(2), world.Solid)
	body := r.Bounds()
	for ; !r.Crushed(); r.play(&action{feel: 1}) {
		body = r.Bounds()
		if r.at.Tick == runTicks {
			return
		}
	}
	for dist := 0.0; dist <= math.Floor(tr.Params.Body.Squeeze); dist += 0.25 {
		for _, way := range [...]geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			_, blocked := r.w.Sweep(world.Moment{Tick: r.at.Tick - 1}, body, way.Scale(dist), world.Filter{})
			there := body.Add(way.Scale(dist))
			for n := range movers {
				blocked = blocked || r.passesThrough(movers, n, there)
			}
			if !blocked && r.last.Has(platformer.Crushed) {
				r.fail("%v is crushed, but had room at %v", body, there)
			}
		}
	}
}
