package camera_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/loikka/loikka/camera"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

const tick = 1.0 / 60

var size = geom.V(320, 180)

func at(x, y float64) camera.Target { return camera.Target{Feet: geom.V(x, y)} }

func centredOn(t *testing.T, c *camera.Camera, x, y float64) {
	t.Helper()
	if got := c.View().Center(); !(got.Sub(geom.V(x, y)).Len() < 1e-9) {
		t.Fatalf("the view is centred on %v, want %v, %v", got, x, y)
	}
}

func TestPlainCameraStaysCentred(t *testing.T) {
	c := camera.Camera{Size: size, Offset: geom.V(0, -10)}
	for _, x := range []float64{500, -3, 70} {
		c.Follow(at(x, 2*x), tick)
		centredOn(t, &c, x, 2*x-10)
	}
}

func TestDeadZone(t *testing.T) {
	c := camera.Camera{Size: size, DeadZone: geom.R(-10, -40, 20, 45)}
	for _, step := range [][4]float64{{0, 0, 0, 0}, {10, -40, 0, 0}, {-10, 5, 0, 0}, {25, 8, 15, 3}, {6, -30, 15, 3}, {0, -50, 10, -10}} {
		c.Follow(at(step[0], step[1]), tick)
		centredOn(t, &c, step[2], step[3])
	}
}

func TestLookAheadTurnsOnlyWhenTheDeadZoneIsPushed(t *testing.T) {
	c := camera.Camera{Size: size, DeadZone: geom.R(-10, 0, 20, 0), LookAhead: 40, LookTime: 0.5}
	c.Cut(camera.Target{Facing: 1})
	c.Follow(camera.Target{Feet: geom.V(-10, 0), Facing: -1}, 5)
	centredOn(t, &c, 40, 0)
	c.Follow(at(-11, 0), 0.5)
	centredOn(t, &c, -1, 0)
	c.Follow(at(-11, 0), 0.5)
	centredOn(t, &c, -21, 0)
}

func TestSmoothingIsTheSameAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{1, 30, 144} {
		c := camera.Camera{Size: size, Smoothing: geom.V(1, 0.5)}
		c.Cut(at(0, 0))
		for range rate {
			c.Follow(at(64, 64), 1/float64(rate))
		}
		centredOn(t, &c, 32, 48)
	}
}

func TestSnapToPlatformsWaitsForTheLanding(t *testing.T) {
	for snap, want := range map[bool]float64{true: -32, false: 0} {
		c := camera.Camera{Size: size, DeadZone: geom.R(0, -60, 0, 65), SnapToPlatforms: snap}
		c.Cut(at(0, 0))
		c.Follow(at(0, -56), tick)
		centredOn(t, &c, 0, 0)
		c.Follow(camera.Target{Feet: geom.V(0, -32), Footing: true}, tick)
		centredOn(t, &c, 0, want)
	}
}

func TestBounds(t *testing.T) {
	c := camera.Camera{Size: size, Bounds: geom.R(0, 0, 1000, 100)}
	c.Follow(at(5, 90), tick)
	centredOn(t, &c, 160, 50)
	c.Follow(at(5000, -900), tick)
	centredOn(t, &c, 840, 50)
	c.Bounds = geom.R(0, 0, 1000, 0)
	c.Follow(at(-7, -900), tick)
	centredOn(t, &c, 160, -900)
}

func TestTargetStaysInViewAndViewInBounds(t *testing.T) {
	r, bounds := rand.New(rand.NewPCG(1, 1)), geom.R(-100, 50, 2000, 900)
	c := camera.New(size, bounds)
	for range 2000 {
		feet := geom.V(-100+2000*r.Float64(), 50+900*r.Float64())
		c.Follow(camera.Target{Feet: feet, Footing: r.IntN(2) == 0}, r.Float64()/10)
		view := c.View()
		if view.Union(bounds) != bounds || !view.Overlaps(geom.Rect{Min: feet, Max: feet}) {
			t.Fatalf("the view is %v for feet at %v", view, feet)
		}
	}
	c.Bounds = geom.Rect{}
	c.Cut(at(0, 0))
	c.Follow(at(1e4, 1e4), tick)
	centredOn(t, &c, 1e4-160+c.Margin.X, 1e4-90+c.Margin.Y)
}

func TestBadNumbersChangeNothing(t *testing.T) {
	c := camera.New(size, geom.Rect{})
	c.Cut(at(1, 2))
	before := c
	c.Follow(at(math.NaN(), 0), tick)
	c.Follow(at(50, 0), math.NaN())
	c.Follow(at(50, 0), -1)
	if c.Cut(at(0, math.Inf(1))); c != before {
		t.Errorf("%+v became %+v", before, c)
	}
}

func TestALadderIsAFootingAndAJumpIsNot(t *testing.T) {
	w := testkit.Must(world.New(world.Config{Cols: 1, Rows: 8, Cell: geom.V(16, 16), Tile: func(_, _ int) world.Tile {
		return world.Tile{Kind: world.Ladder}
	}}))
	ctl := testkit.Must(platformer.New(platformer.Default()))
	s := ctl.Spawn(geom.V(8, 100))
	for _, in := range []platformer.Input{{Up: true}, {Jump: true}} {
		if ctl.Step(w, world.Moment{}, &s, in); camera.TargetOf(&s) != (camera.Target{Feet: s.Position(), Facing: 1, Footing: in.Up}) {
			t.Errorf("%s gives %+v", s.Pose(), camera.TargetOf(&s))
		}
	}
}

func TestCameraGlidesFromRoomToRoom(t *testing.T) {
	first := geom.Rect{Max: size}
	c := camera.New(size, first)
	follow := func(room geom.Rect, x float64, ticks int) float64 {
		for range ticks {
			c.KeepTo(room)
			c.Follow(at(x, 100), tick)
		}
		return c.View().Min.X
	}
	second, far := first.Add(geom.V(320, 0)), first.Add(geom.V(3200, 0))
	if x := follow(first, 319, 30); x != 0 {
		t.Errorf("the view has left its room, to %v", x)
	}
	if x := follow(second, 321, 2); x <= 0 || x > 160 {
		t.Errorf("two ticks into the next room, the view is at %v", x)
	}
	if x := follow(second, 321, 60); math.Abs(x-320) > 0.1 {
		t.Errorf("a second later it is at %v", x)
	}
	if x := follow(far, 3300, 1); x != 3200 {
		t.Errorf("through a door it is at %v", x)
	}
}
