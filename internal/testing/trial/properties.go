package trial

import (
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// Property is something that holds in every trial.
type Property struct {
	Name  string
	check func(*Trial)
}

// Properties lists them.
func Properties() []Property {
	return []Property{
		{"NeverInsideASolid", neverInsideASolid},
		{"Mirror", func(tr *Trial) { sameRun(tr.runner(1), tr.runner(-1)) }},
		{"SplittingAndMergingSolids", splittingAndMergingSolids},
		{"OneWayAboveTheFeetChangesNothing", oneWayAboveTheFeetChangesNothing},
		{"IdleRiderKeepsItsOffset", idleRiderKeepsItsOffset},
		{"NeverLeavesASealedRing", neverLeavesASealedRing},
		{"CrushedOnlyWithNowhereToGo", crushedOnlyWithNowhereToGo},
		{"WhatItDoesNotTouchDoesNotMoveIt", whatItDoesNotTouchDoesNotMoveIt},
	}
}

// Check runs a trial, which uses up its world, and returns what went wrong.
func (p Property) Check(tr *Trial) error {
	p.check(tr)
	return tr.err
}

func neverInsideASolid(tr *Trial) {
	r, room, enclosed := tr.runner(1), geom.R(0, 0, cols*Tile, rows*Tile), false
	var shapes [][]geom.Vec
	for _, c := range tr.shapes {
		shapes = append(shapes, solidCorners(c.Kind, c.Shape))
	}
	for a := range tr.actions() {
		crushed := r.Crushed()
		r.play(a)
		body := r.Bounds()
		if r.last.Has(platformer.Crushed) != (r.Crushed() && !crushed) {
			r.fail("a crush is not reported as it starts")
		}
		if inside := room.Overlaps(body); r.at.Tick == 1 {
			enclosed = inside // it may have started in the outer wall
		} else if enclosed && !inside {
			r.fail("it went through the outer wall, to %v", r.pos())
		}
		for solid := range r.solidsNear(shapes) {
			if !r.Crushed() && solid.cutsInto(body) {
				r.fail("%v is inside %v", body, solid)
			}
		}
	}
}

func sameRun(a, b *runner) {
	for action := range a.tr.actions() {
		a.play(action)
		b.play(action)
		if a.pos() != b.pos() || a.vel() != b.vel() || a.last != b.last || a.Pose() != b.Pose() {
			a.fail("the runs part:\n%v %v %s %q\n%v %v %s %q", a.pos(), a.vel(), a.Pose(), a.last, b.pos(), b.vel(), b.Pose(), b.last)
		}
	}
}

// Solid tiles are taken out of the grid and put back as free shapes: each row's
// run of blocks as one, cut again at a random place. So this also checks the
// fast path for tiles against the general one.
func splittingAndMergingSolids(tr *Trial) {
	tiled := tr.runner(1)
	var free []world.Collider
	for row := range rows {
		for col := 0; col < cols; col++ {
			first, char := col, tr.cells[row][col]
			if char == '/' || char == '\\' || char == '7' {
				free = append(free, tr.cellOutline(col, row).collider())
				tr.cells[row][col] = 0
			}
			if char != '#' {
				continue
			}
			for ; col < cols && tr.cells[row][col] == '#'; col++ {
				tr.cells[row][col] = 0
			}
			left, top, width := float64(first)*Tile, float64(row)*Tile, float64(col-first)*Tile
			cut := tr.between(1, width-1)
			free = append(free, Block(left, top, cut, Tile), Block(left+cut, top, width-cut, 5), Block(left+cut, top+5, width-cut, Tile-5))
			col--
		}
	}
	sameRun(tiled, tr.runner(1, free...))
}

// The platform is put in afresh before each tick, wherever it is higher than the feet get.
func oneWayAboveTheFeetChangesNothing(tr *Trial) {
	tr.shapes = slices.DeleteFunc(tr.shapes, func(c world.Collider) bool { return c.Path.Speed > 4*60 })
	bare, crossed := tr.runner(1), tr.runner(1)
	var slopes [len(tr.Feels)]float64
	for i, feel := range tr.Feels {
		slopes[i] = math.Tan(feel.Params().Body.MaxSlope * math.Pi / 180)
	}
	var near []world.Thing
	for a := range tr.actions() {
		before, speed := bare.feet(), bare.vel()
		bare.play(a)
		if a.throw != nil {
			speed = *a.throw
		}
		// Near a slope, a step or a moving wall that it holds, the feet can go over it and down again within the tick.
		top, run := min(before.Y, bare.feet().Y)-tr.between(0.1, 6), max(speed.Len(), bare.vel().Len(), 240)/60
		around := geom.R(before.X-run-10, before.Y-run-36, 2*run+20, 2*run+42)
		near = bare.w.AppendOverlaps(near[:0], bare.at, around, world.Filter{})
		if len(near) > 0 {
			top -= run*slopes[a.feel] + 6
		}
		platform := Block(before.X-tr.between(0, 40), top, 40, tr.between(1, 40))
		platform.Kind = world.OneWay
		h := testkit.Must(crossed.w.Add(platform))
		crossed.play(a)
		crossed.w.Remove(h)
		if crossed.State != bare.State {
			bare.fail("with a platform at %v:\n%+v, want\n%+v", top, crossed.State, bare.State)
		}
	}
}

func idleRiderKeepsItsOffset(tr *Trial) {
	tilt, idle := tr.between(-0.3, 0.3)*float64(tr.IntN(2)), &action{feel: 1}
	deck := Polygon([]world.Kind{world.Solid, world.OneWay}[tr.IntN(2)], -40, -40*tilt, 40, 40*tilt, 0, 30)
	on := func(feet geom.Vec) *runner {
		return tr.spawn(testkit.Must(Stage(&tr.Params, 1, nil, []world.Collider{deck})), 1, feet)
	}
	r := on(geom.V(tr.between(-40, 40), -20))
	for r.play(idle); !r.Grounded(); r.play(idle) {
		if r.at.Tick == 2000 {
			r.fail("it never landed; at %v", r.pos())
			return
		}
	}
	for range 60 {
		r.play(idle)
	}

	deck.Path = world.Path{Stops: []geom.Vec{tr.point(), tr.point().Scale(-1), tr.point()}, Speed: tr.speed(), Repeat: world.Repeat(tr.IntN(3))}
	r = on(r.Bounds().Feet())
	onDeck := func() geom.Vec {
		offset, _ := r.w.Offset(r.at, 1)
		return r.pos().Sub(offset)
	}
	was := onDeck()
	for range tr.actions() {
		r.play(idle)
		now := onDeck()
		if !r.Grounded() || r.last.Has(platformer.Landed) || now.Y != was.Y || !(math.Abs(now.X-was.X-r.vel().X/60) <= 1e-7) {
			r.fail("it went from %v to %v on the deck, %s, after %q", was, now, r.Pose(), r.last)
		}
		was = now
	}
}
