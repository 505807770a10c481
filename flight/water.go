package flight

const (
	// buoyancy is how fast the water bears a swimmer up, in m/s, unless it dives. As a force,
	// it would load the wings from above, and a bank would turn the wrong way.
	buoyancy    = 0.8
	waterDrag   = 1.5  // times that of the swim preset: feathers are no fins
	splashKeeps = 0.6  // share of its speed that a body keeps as it goes in
	breachSpeed = 2    // m/s upward; a slower body stays in the water
	paddling    = 6    // m/s² of braking along the surface
	draught     = 0.01 // m under its waterline, within which a body is at the surface
	leapDepth   = 0.5  // m; a wingbeat any deeper is a swimming stroke
	duckPitch   = 0.2  // the sine of the angle by which wings are tipped down to stay under
)

// Water reports whether a point is in water, and the height of the surface over it.
func (w *World) Water(at Vec) (surface float64, wet bool) {
	for i := range w.water {
		if pool := &w.water[i]; pool.overlaps(&Box{at, at}) && (!wet || pool.Max.Y > surface) {
			surface, wet = pool.Max.Y, true
		}
	}
	return surface, wet
}

// waterline reports whether a body is in water, and the height at which its middle would float.
func (c *Controller) waterline(w *World, at Vec) (height float64, wet bool) {
	if len(w.water) == 0 {
		return 0, false
	}
	freeboard := float64(c.params.Radius / 2)
	surface, wet := w.Water(V(at.X, at.Y-freeboard-slop, at.Z))
	return surface + freeboard, wet
}

// swimmer returns what a flyer is in water: the swim preset at the flyer's size.
// A bird's own wings would stop it dead in a medium 800 times as dense.
func swimmer(p *Params) Params {
	s := swim()
	s.Drag = waterDrag
	s.Radius, s.MaxTilt, s.CrashSpeed, s.Stun, s.ArmSpan, s.Stroke = p.Radius, p.MaxTilt, p.CrashSpeed, p.Stun, p.ArmSpan, p.Stroke
	return s
}

// ducking reports whether the wings are tipped down, as for a dive.
func (b *body) ducking() bool {
	forward := Vec{Z: -1}
	return b.Arms[0].Rotation.Rotate(forward).Y+b.Arms[1].Rotation.Rotate(forward).Y < -2*duckPitch
}

// swim is a tick in the water. A wingbeat at the surface takes off, unless the wings are tipped down.
func (c *Controller) swim(w *World, b *body, strokes *[2]stroke, waterline float64, r *Report) {
	if r.Has(Flapped) && waterline-b.Position.Y < leapDepth && b.Velocity.Y > -perchSpeed && !b.ducking() {
		c.slide(w, b, Vec{Y: waterline - b.Position.Y + clearance}, r)
		if _, held := c.waterline(w, b.Position); !held {
			c.leap(b, leapAngle, r)
			return
		}
	}
	r.InWater = true
	if b.ducking() {
		c.inWater.move(w, b, strokes, Vec{}, r)
		return
	}
	c.inWater.move(w, b, strokes, Vec{Y: buoyancy}, r)
	if b.Position.Y >= waterline-draught && b.Velocity.Y > -perchSpeed && b.Velocity.Y < breachSpeed && b.Mode != Perched {
		c.slide(w, b, Vec{Y: waterline - b.Position.Y}, r)
		b.Velocity.Y = 0
		b.brake(paddling, r)
	}
}
