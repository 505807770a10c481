package flight

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// Glide is a steady, straight glide in still air at height 0.
type Glide struct {
	Speed  float64 // along the path, in m/s
	Sink   float64 // in m/s
	Spread float64 // the share of the full span that was flown
	Pitch  float64 // of the hands, in degrees
}

// Ratio returns the distance covered for each metre of height.
func (g Glide) Ratio() float64 {
	return math.Sqrt(float64(g.Speed*g.Speed)-float64(g.Sink*g.Sink)) / g.Sink
}

// Polar is how fast a bird sinks at each speed.
type Polar struct {
	Glides          []Glide // slowest first; a Bird's go from just above the stall to three times that speed
	Best, LeastSink Glide   // the flattest glide, and the one that stays up longest
}

const (
	polarSpeeds, polarStep = 21, 0.1 // in stall speeds

	settleTicks = 120 * TickRate
	settled     = 1e-5 // the change in a second, as a share of the speed, below which a glide is steady
)

// Polar measures a flyer by flying it with [Controller.Step] and still hands, until each glide has settled.
// At each speed a [Bird] folds its wings to the span of least drag, and finds the pitch that holds that
// speed. [Arcade] wings neither fold nor stall, and are flown at each pitch. It takes a fraction of a second.
func (c *Controller) Polar() (Polar, error) {
	p := &c.params
	if p.Gravity == 0 || p.Density == 0 || p.Drag == 0 {
		return Polar{}, errors.New("a glide needs weight, air and drag")
	}
	if p.Model == Arcade {
		return c.arcadePolar()
	}
	stall := math.Sqrt(2 * p.Mass * p.Gravity / (p.Density * p.Area * p.MaxLift * p.Lift))
	if !(stall > 0 && stall < topSpeed) {
		return Polar{}, errors.New("a glide needs lift, and a stall speed under 150 m/s")
	}

	var glides []Glide
	for i := range polarSpeeds {
		if g, ok := c.glideAt(stall * (1.05 + float64(float64(i)*polarStep))); ok {
			glides = append(glides, g)
		}
	}
	return polarOf(glides, func(g Glide, steps float64) (Glide, bool) {
		return c.glideAt(g.Speed + float64(steps*(stall*polarStep)))
	})
}

func (c *Controller) arcadePolar() (Polar, error) {
	const highest = 8 // degrees of the wing; each glide is one lower
	hold := func(pitch float64) (Glide, bool) { return c.settle(c.params.SpeedClamp/2, 1, pitch) }
	var glides []Glide
	for i := range polarSpeeds {
		g, ok := hold(float64(highest-i) - c.params.Trim)
		if g.Sink <= 0 {
			return Polar{}, errors.New("still wings climb, and so have no polar; lower lift or speed_clamp")
		}
		if ok {
			glides = append(glides, g)
		}
	}
	slices.SortFunc(glides, func(a, b Glide) int { return cmp.Compare(a.Speed, b.Speed) })
	return polarOf(glides, func(g Glide, steps float64) (Glide, bool) { return hold(g.Pitch + steps) })
}

// polarOf finds the best glides. beside flies one that lies a share of the way from a glide to the next.
func polarOf(glides []Glide, beside func(g Glide, steps float64) (Glide, bool)) (Polar, error) {
	if glides == nil {
		return Polar{}, errors.New("no pitch of the hands gives a steady glide")
	}
	peak := func(merit func(Glide) float64) Glide {
		best := slices.MaxFunc(glides, func(a, b Glide) int { return cmp.Compare(merit(a), merit(b)) })
		for _, steps := range [...]float64{0.5, -0.5, 0.25, -0.25, 0.125, -0.125} {
			if g, ok := beside(best, steps); ok && merit(g) > merit(best) {
				best = g
			}
		}
		return best
	}
	return Polar{glides, peak(Glide.Ratio), peak(func(g Glide) float64 { return -g.Sink })}, nil
}

// glideAt finds the pitch for a speed, by bisection: nose up is slower, until the wing stalls.
func (c *Controller) glideAt(speed float64) (g Glide, ok bool) {
	spread := c.leastDragSpread(speed)
	for lo, hi := -90.0, 90.0; hi-lo > 1e-3; {
		g, ok = c.settle(speed, spread, (lo+hi)/2)
		switch {
		case ok && math.Abs(g.Speed-speed) < speed/500:
			return g, true
		case g.Speed > speed:
			lo = g.Pitch
		default:
			hi = g.Pitch
		}
	}
	return g, false
}

// settle starts at a speed, and holds a pose until the glide is steady. It gives up on a stall, with a speed of 0.
func (c *Controller) settle(speed, spread, pitch float64) (g Glide, ok bool) {
	g = Glide{Spread: spread, Pitch: pitch}
	reach, rot := spread*c.spreadReach(), axisAngle(Vec{X: 1}, pitch)
	in := Input{Hand{Vec{X: -reach}, rot, true}, Hand{Vec{X: reach}, rot, true}}
	sky, s := World{ground: -worldSize}, c.Spawn(Vec{}, 0)
	s.SetVelocity(Vec{Z: -speed})
	for range settleTicks / TickRate {
		before, stall := s.Velocity(), 1.0
		for range TickRate {
			s.Teleport(Vec{})
			stall = min(stall, c.Step(&sky, &s, in).Stall)
		}
		if stall > 0 {
			return Glide{Spread: spread, Pitch: pitch}, false
		}
		g.Speed, g.Sink = s.Velocity().Len(), -s.Velocity().Y
		switch change := s.Velocity().Sub(before).Len(); {
		case change < settled*g.Speed:
			return g, g.Sink > 0
		case c.params.Model == Bird && change < math.Abs(g.Speed-speed)/50:
			return g, false // it is plain that it will miss that speed, and on which side
		}
	}
	return g, false
}

// leastDragSpread returns the span at which induced and profile drag sum to the least.
func (c *Controller) leastDragSpread(speed float64) float64 {
	p := &c.params
	loading := p.Mass * p.Gravity / (p.Lift * 0.5 * p.Density * speed * speed * p.Span)
	induced, profile := p.InducedDrag*loading*loading/math.Pi, p.Area*p.ProfileDrag
	// induced/s² + profile·s is least where profile·s³ = 2·induced.
	lo, hi := leastSpread, 1.0
	for range 40 {
		if s := float64((lo + hi) / 2); profile*s*s*s > 2*induced {
			hi = s
		} else {
			lo = s
		}
	}
	return hi
}
