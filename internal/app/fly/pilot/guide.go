package pilot

import (
	"math"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/course"
)

const (
	lookEvery   = 20   // ticks
	replanAfter = 1000 // ticks
	berth       = 2.5  // m that it keeps from solids where it can
	runUp       = 70   // m before a ring, from which it lines up
	foresight   = 2    // s
)

// Guide flies the pilot through one ring after another, round what is in the way. The zero value is ready.
type Guide struct {
	pilot   Pilot
	ring    course.Ring
	linedUp bool
	misses  int
	route   []flight.Vec
	aim     flight.Vec
	ticks   int
	replan  int // the tick from which it may search again
}

// Steer returns the controls for the next tick.
func (g *Guide) Steer(w *flight.World, s *flight.State, ring course.Ring) Controls {
	if ring != g.ring {
		*g = Guide{pilot: g.pilot, ring: ring, linedUp: true}
	}
	if g.ticks%lookEvery == 0 {
		g.aim = g.follow(w, s.Position(), g.approach(w, s))
		// Caution may be what keeps it from a ring that lies close to a solid.
		if bold := g.linedUp && g.misses%3 == 2 && open(w, s.Position(), ring.Middle, leastMargin); !bold {
			g.aim = avoid(w, s, g.aim)
		}
	}
	g.ticks++
	return g.pilot.Steer(s, g.aim)
}

func unit(v flight.Vec) flight.Vec { return v.Scale(1 / max(v.Len(), 1e-9)) }

// approach returns the ring's middle, or if that is seen edge on, a place from which it is not.
func (g *Guide) approach(w *flight.World, s *flight.State) flight.Vec {
	out, normal := s.Position().Sub(g.ring.Middle), g.ring.Normal
	if out.Dot(normal) < 0 {
		normal = normal.Scale(-1)
	}
	// The best way in is along the normal, at a slope that can be flown.
	best := unit(unit(normal.Flat().Add(unit(out.Flat()).Scale(0.1))).Add(flight.V(0, clamp(normal.Y, -0.1, 0.25), 0)))
	facing := unit(out).Dot(normal) / max(best.Dot(normal), 0.01)
	// Each try starts from another distance, so that no miss repeats for ever.
	distance, run := out.Flat().Len(), float64(runUp+g.misses%4*runUp/2)
	passing := distance < turningRoom && s.Velocity().Flat().Dot(out) > 0
	if g.linedUp && (passing || distance > 2*g.ring.Radius && facing < 0.45) {
		g.linedUp, g.misses = false, g.misses+1
	} else if distance > run*0.8 && facing > 0.8 || g.aim.Sub(s.Position()).Flat().Len() < 2*berth && g.route == nil {
		g.linedUp = true
	}
	if g.linedUp {
		// Aiming a little beyond makes it cross a ring that lies flat.
		return g.ring.Middle.Add(normal.Scale(-g.ring.Radius / 5))
	}
	if hit, ok := w.Sweep(g.ring.Middle, best.Scale(run), 0); ok {
		return g.ring.Middle.Lerp(hit.Position, 0.7)
	}
	return g.ring.Middle.Add(best.Scale(run))
}

// follow returns the goal if the way there is open, or else the furthest point in sight on a route to it.
func (g *Guide) follow(w *flight.World, from, goal flight.Vec) flight.Vec {
	if open(w, from, goal, berth) {
		g.route = nil
		return goal
	}
	if g.ticks >= g.replan || g.route != nil && g.route[len(g.route)-1].Sub(goal).Len() > runUp/2 {
		g.route, g.replan = findRoute(w, from, goal), g.ticks+replanAfter
		if g.route == nil {
			g.replan += g.ticks // a search that fails is the dearest, so it waits twice as long each time
		}
	}
	for _, margin := range []float64{2 * berth, berth, leastMargin} {
		for i := len(g.route) - 1; i >= 0; i-- {
			if far := i == len(g.route)-1 || g.route[i].Sub(from).Len() > 2*berth; far && open(w, from, g.route[i], margin) {
				return g.route[i]
			}
		}
	}
	return goal
}

// avoid returns the aim, unless turning toward it would take the body into a solid. It then aims where that does not.
func avoid(w *flight.World, s *flight.State, aim flight.Vec) flight.Vec {
	from, speed := s.Position(), s.Velocity().Flat().Len()
	if speed < 2 {
		return aim
	}
	to := aim.Sub(from)
	if clearFor(w, s, to) == 1 {
		return aim
	}
	best, most := to, -1.0
	for _, turn := range []float64{0, 25, -25, 50, -50, 90, -90, 135, -135, 180} {
		way := flight.Angles(to.Heading()+turn, 15, 0).Rotate(flight.V(0, 0, -2*turningRoom))
		if share := clearFor(w, s, way); share > most {
			best, most = way, share
		}
	}
	return from.Add(best)
}

// clearFor returns the share of the next seconds that is free, on a rough forecast of the turn toward an offset.
func clearFor(w *flight.World, s *flight.State, to flight.Vec) float64 {
	const (
		legs     = 5
		turnPull = 5.0 // m/s² that a turn can count on
		topClimb = 0.1 // and the slope
	)
	at, speed := s.Position(), s.Velocity().Flat().Len()
	heading, left := s.Velocity().Heading(), to.Flat().Len()
	stride, swing := speed*foresight/legs, turnPull/speed*foresight/legs*180/math.Pi
	slope := clamp(to.Y/max(left, 1), -steepest, topClimb)
	for leg := range legs {
		off := math.Remainder(to.Heading()-heading, 360)
		if left < stride && math.Abs(off) < 60 {
			break // what lies beyond is the next aim's matter
		}
		heading += float64(clamp(off, -swing, swing) * min(1, float64(leg+1)/2))
		by := flight.Angles(heading, 0, 0).Rotate(flight.V(0, slope, -1)).Scale(stride)
		if hit, ok := w.Sweep(at, by, 0.6); ok && hit.Normal != (flight.Vec{}) {
			return (float64(leg) + hit.Share) / (legs + 1)
		}
		at, left = at.Add(by), left-stride
	}
	return 1
}
