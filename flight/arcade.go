package flight

import "github.com/loikka/loikka/internal/core/detmath"

// The arcade model's drag, as areas in m² times their drag coefficients.
const (
	arcadeBodyDrag = 0.0075
	arcadeTailDrag = 0.3 // instead, when flying tail first
	// arcadeWingDrag resists only flow through the face of a wing, so a flyer goes where its wings point.
	arcadeWingDrag = 0.2
	// arcadeSuction is the share of that drag that pulls toward the leading edge
	// instead, so a fall turns into a glide. Up to 1, it can add no energy.
	arcadeSuction = 0.5
)

// arcadeWings follows the thesis: each wing pushes along its own normal.
func (c *Controller) arcadeWings(b *body, strokes *[2]stroke, l *load) {
	p := &c.params
	attitude, speed := b.attitude(), l.air.Len()
	fullLift := p.Lift * l.density * speed * max(1-speed/p.SpeedClamp, 0.1)
	for i := range b.Arms {
		wing := attitude.mul(b.Arms[i].Rotation.mul(c.trim))
		normal, chord := wing.Rotate(Vec{Y: 1}), wing.Rotate(Vec{Z: -1})

		angle := detmath.Atan2(l.air.cross(chord).Len(), l.air.Dot(chord))
		lift := normal.Scale(fullLift * (1 - min(angle, 90)/90))
		l.lift = l.lift.Add(lift)
		l.push(lift.addScaled(normal, p.Flap*strokes[i].speed*l.density/seaLevel))

		through := l.air.Dot(normal)
		drag := normal.Scale(-speed).addScaled(chord, arcadeSuction*through)
		l.resist(drag.Scale(0.5*l.density*arcadeWingDrag*p.Drag*through), Vec{})
	}
	backward := l.air.Dot(attitude.Rotate(Vec{Z: 1})) / max(speed, epsilon)
	l.dragBy(lerp(arcadeBodyDrag, arcadeTailDrag, smoothstep(2*backward)) * p.Drag)
}
