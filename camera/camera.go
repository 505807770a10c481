// Package camera follows a character: with a dead zone, look-ahead, smoothing,
// snapping to platforms and level bounds.
//
// A [Camera] is a plain value. It draws nothing: it says which part of the level
// to show. It moves the same at any frame rate, so update it on each tick or on
// each frame.
package camera

import (
	"math"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/platformer"
)

// Camera is a view's settings and where it has got to. Start from [New], or from
// a Camera with only Size set, which stays centred on its target. Any field may
// change between updates. Lengths are in the units of the level, times in seconds.
type Camera struct {
	// Size is the width and height of the view.
	Size geom.Vec
	// Offset leads from the feet to the middle of the view. A negative Y shows more of what is above.
	Offset geom.Vec
	// DeadZone is how far the feet can stray, around 0,0, before the camera follows.
	DeadZone geom.Rect
	// LookAhead shifts the view the way in which the feet last pushed the dead zone.
	LookAhead float64
	// LookTime is how long that shift takes to go half way.
	LookTime float64
	// Smoothing is how long the view takes to catch up half way, along each axis. 0 is at once.
	Smoothing geom.Vec
	// SnapToPlatforms levels the view with each place where the target gets a footing.
	// A jump that stays within the dead zone then does not move it until the landing.
	SnapToPlatforms bool
	// Margin is the nearest that the feet get to the edge of the view, however fast they go.
	Margin geom.Vec
	// Bounds is never left, whatever the rest asks for; a view that is larger is centred
	// on it. An axis along which it has no size is free.
	Bounds geom.Rect

	center  geom.Vec
	anchor  geom.Vec // where the dead zone is
	way     float64  // in which it looks ahead: -1, 0 or 1
	lead    float64  // how far it does by now
	started bool
	entered bool     // a room, since it last followed
	lag     geom.Vec // of the view, while it glides into a room
}

// New returns a camera that plays well, for a view of that size within a level's bounds.
func New(size geom.Vec, bounds geom.Rect) Camera {
	share := func(x, y float64) geom.Vec { return geom.V(float64(size.X*x), float64(size.Y*y)) }
	return Camera{
		Size: size, Bounds: bounds, Offset: share(0, -0.15), Margin: share(0.15, 0.15),
		DeadZone:  geom.Rect{Min: share(-0.04, -0.35), Max: share(0.04, 0.04)},
		LookAhead: share(0.14, 0).X, LookTime: 0.25, Smoothing: geom.V(0.06, 0.12), SnapToPlatforms: true,
	}
}

// Target is what a camera follows.
type Target struct {
	Feet    geom.Vec
	Facing  int  // -1 or 1: where to look ahead after a cut; 0 for neither way
	Footing bool // it stands, climbs or swims, and is not in mid-jump
}

// TargetOf returns a character as a target. If you draw it between ticks, replace Feet with that position.
func TargetOf(s *platformer.State) Target {
	t := Target{s.Position(), s.Facing(), s.Grounded()}
	switch s.Pose() {
	case platformer.OnLadder, platformer.Climbing, platformer.Hanging, platformer.Swimming:
		t.Footing = true
	default:
	}
	return t
}

// Cut puts the view on the target at once, as after a respawn.
func (c *Camera) Cut(t Target) {
	if !finite(t.Feet) {
		return
	}
	c.anchor, c.way, c.started = t.Feet, float64(min(max(t.Facing, -1), 1)), true
	c.lead = float64(c.way * c.LookAhead)
	c.center, c.entered, c.lag = c.confined(c.goal(), t.Feet), false, geom.Vec{}
}

// glideTime is how long the view takes to get half way into another room.
const glideTime = 0.07

// KeepTo makes a room the bounds. When that is another room than before, the view glides over to it,
// or cuts if it is more than a view away. Call it before each [Camera.Follow].
func (c *Camera) KeepTo(room geom.Rect) {
	c.entered, c.Bounds = c.entered || room != c.Bounds, room
}

// Follow moves the view on by some seconds. The first call is a [Camera.Cut].
// A target or a time that is not a number changes nothing.
func (c *Camera) Follow(t Target, seconds float64) {
	if !c.started {
		c.Cut(t)
	}
	if !finite(t.Feet) || !(seconds >= 0) {
		return
	}
	was := c.center
	c.drag(t)
	c.lead = approach(c.lead, float64(c.way*c.LookAhead), c.LookTime, seconds)
	goal := c.bounded(c.goal()) // so that it eases to a stop at the level's edge
	c.center.X = approach(c.center.X, goal.X, c.Smoothing.X, seconds)
	c.center.Y = approach(c.center.Y, goal.Y, c.Smoothing.Y, seconds)
	c.center = c.confined(c.center, t.Feet)
	if c.entered {
		c.entered, c.lag = false, c.lag.Add(was.Sub(c.center))
		if math.Abs(c.lag.X) > 1.5*c.Size.X || math.Abs(c.lag.Y) > 1.5*c.Size.Y {
			c.Cut(t)
		}
	}
	c.lag = geom.V(approach(c.lag.X, 0, glideTime, seconds), approach(c.lag.Y, 0, glideTime, seconds))
}

// View returns the part of the level to show. Subtract its Min from what you draw.
func (c *Camera) View() geom.Rect {
	half := c.Size.Scale(0.5)
	return geom.Rect{Min: c.center.Sub(half), Max: c.center.Add(half)}.Add(c.lag)
}

// drag moves the dead zone just enough to hold the feet.
func (c *Camera) drag(t Target) {
	before := c.anchor.X
	c.anchor = clamp(c.anchor, t.Feet.Sub(c.DeadZone.Max), t.Feet.Sub(c.DeadZone.Min))
	if c.anchor.X != before {
		c.way = math.Copysign(1, c.anchor.X-before)
	}
	if c.SnapToPlatforms && t.Footing {
		c.anchor.Y = t.Feet.Y
	}
}

func (c *Camera) goal() geom.Vec { return c.anchor.Add(c.Offset).Add(geom.V(c.lead, 0)) }

// confined returns the nearest centre that keeps the margin round the feet, and then the bounds.
func (c *Camera) confined(center, feet geom.Vec) geom.Vec {
	reach := c.Size.Scale(0.5).Sub(c.Margin)
	return c.bounded(clamp(center, feet.Sub(reach), feet.Add(reach)))
}

func (c *Camera) bounded(center geom.Vec) geom.Vec {
	half, size := c.Size.Scale(0.5), c.Bounds.Size()
	inside := clamp(center, c.Bounds.Min.Add(half), c.Bounds.Max.Sub(half))
	if size.X > 0 {
		center.X = inside.X
	}
	if size.Y > 0 {
		center.Y = inside.Y
	}
	return center
}

// clamp puts v between lo and hi, or half way where those have crossed.
func clamp(v, lo, hi geom.Vec) geom.Vec {
	along := func(v, lo, hi float64) float64 {
		if lo > hi {
			return float64((lo + hi) / 2)
		}
		return min(max(v, lo), hi)
	}
	return geom.V(along(v.X, lo.X, hi.X), along(v.Y, lo.Y, hi.Y))
}

// approach halves the distance to the goal in each halfLife.
func approach(from, goal, halfLife, seconds float64) float64 {
	if !(halfLife > 0) {
		return goal
	}
	return goal + float64((from-goal)*fix.Exp(-math.Ln2*seconds/halfLife))
}

func finite(v geom.Vec) bool { return !math.IsNaN(v.X+v.Y) && !math.IsInf(v.X+v.Y, 0) }
