package move

import (
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// variant returns the tuning for the zone that the body is in and the surface that it stands on.
func (t *tick) variant() *Tuning {
	tu, box := t.tu, t.Box()
	if !t.scene.World.MayHoldTags(box.Swept(fix.Vec{Y: collide.Seam})) && !tu.springs(0) {
		return tu.Variants[0][0]
	}
	zone, surface := t.zone(box), 0
	if t.Rise == Thrown && tu.springs(zone) && !tu.springs(t.zone(box.Sub(t.Vel))) {
		t.Rise = NoRise // something else threw it into this spring
	}
	if t.Grounded {
		if floor := t.scene.Cast(box, fix.Y, collide.Seam); floor.Piece != nil {
			surface = slices.Index(tu.Tags, floor.Piece.Of.Tag) + 1
		}
	}
	return tu.Variants[zone][surface]
}

// zone returns the zone that a box is in. Of several a spring counts first, then the last by name.
func (t *tick) zone(box fix.Box) (zone int) {
	tu := t.tu
	rank := func(zone int) int { return zone + int(flag(tu.springs(zone)))*len(tu.Variants) }
	t.scene.Overlapping(box, collide.Zones, func(c *collide.Collider, _ fix.Vec) {
		if found := slices.Index(tu.Tags, c.Tag) + 1; found > 0 && rank(found) > rank(zone) {
			zone = found
		}
	})
	return zone
}

// Springs reports whether tu throws the body.
func (tu *Tuning) Springs() bool { return tu.Spring.Launch|tu.Spring.Side != 0 }

func (tu *Tuning) springs(zone int) bool { return tu.Variants[zone][0].Springs() }

// Throws reports whether a surface or a zone with that tag is a spring.
func (tu *Tuning) Throws(tag string) bool {
	zone := slices.Index(tu.Tags, tag) + 1
	return zone > 0 && tu.springs(zone)
}

// drift is the motion that a belt or a wind adds. The floor and a held wall resist its vertical part.
func (t *tick) drift() fix.Vec {
	switch {
	case modes[t.Mode].anchored:
		return fix.Vec{}
	case t.Grounded && !t.launched && t.Vel.Y >= 0:
		return fix.Vec{X: t.tu.Drift.X}
	}
	return t.tu.Drift
}

// spring throws a body that is not being thrown already.
func (t *tick) spring() bool {
	s := &t.tu.Spring
	if s.Launch != 0 && t.Rise == Thrown || s.Launch == 0 && t.Vel.X*s.Side.Sign() >= s.Side.Abs() {
		return false
	}
	v := t.Vel
	if s.Launch != 0 {
		v.Y = -s.Launch
	}
	if s.Side != 0 {
		v.X = s.Side
		t.face(int8(s.Side.Sign()))
	}
	t.SetVelocity(v)
	if s.Launch != 0 {
		t.Rise, t.Tier, t.Coyote, t.launched = Thrown, 1, false, true
	}
	if s.Lock > 0 {
		t.Stun(s.Lock)
	}
	t.UseJumpPress()
	t.AirJumps, t.Dashes, t.Fatigue, t.FallTicks, t.FastFall = 0, 0, 0, 0, 0
	t.events |= Sprung
	return true
}

// ThrowSpeed returns the launch speed that rises to height under gravity.
func ThrowSpeed(height float64, gravity fix.Num) fix.Num {
	if height == 0 {
		return 0
	}
	// With n ticks of rising, the height is n×speed − gravity×n(n−1)/2.
	g := gravity.Float()
	n := math.Ceil(math.Sqrt(0.25+float64(2*height/g)) - 0.5)
	return min(fix.From(height/n+float64(g*(n-1)/2))+1, MaxSpeed)
}

// BounceSpeed returns the speed to give a body between two ticks, so that it rises to height.
func (tu *Tuning) BounceSpeed(height fix.Num) fix.Num {
	gravity := tu.Jump.Arcs[0].Rise
	if tu.Quirks.LateGravity {
		return ThrowSpeed(height.Float(), gravity)
	}
	return ThrowSpeed(height.Float(), gravity) + gravity // the next tick takes that off before it moves
}

// Bounce throws a body up between two ticks, as a spring would.
func (s *State) Bounce(speed fix.Num) {
	s.SetVelocity(fix.Vec{X: s.Vel.X, Y: -speed})
	s.Rise, s.Hold, s.Tier, s.Coyote, s.Grounded = Thrown, 0, 1, false, false
	s.AirJumps, s.Dashes, s.Fatigue, s.FallTicks, s.FastFall = 0, 0, 0, 0, 0
}
