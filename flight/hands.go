package flight

// Hand is the pose of one hand, in the player's own frame and metres: x to the
// player's right, y up, z back, and the origin in the chest. The frame moves
// with the flyer, so flying moves no hand.
type Hand struct {
	// Position is the grip. Its height may be measured from anything that stays put.
	Position Vec
	// Rotation is no rotation when the wing is level: palm down, leading edge forward.
	Rotation Quat
	// Tracked says that the pose is known. While it is not, the wing stays as it
	// was, and wherever the hand turns up again, getting there was no stroke.
	Tracked bool
}

// Input is both hands at the end of a tick. The zero value leaves the wings as they are.
type Input struct{ Left, Right Hand }

const (
	fullStroke = 0.6 // m; the stroke that the presets are tuned for

	maxHandDistance = 100 // m; a pose beyond this, or one that is no number, counts as lost
	maxHandSpeed    = 12  // m/s; anything faster is the tracker jumping

	// deadband is how far a hand comes down, in metres, before it counts. It hides tremor and tracker noise.
	deadband = 0.015

	// A wingbeat is a drop of beatDepth metres at no less than beatSpeed. Turning a
	// wrist moves the grip by less, and lowering tired arms is slower.
	beatDepth, beatSpeed = 0.2, 0.5
)

func (h *Hand) usable() bool {
	return h.Tracked && h.Position.within(maxHandDistance) && h.Rotation.dot(h.Rotation) < maxHandDistance
}

// follows reports whether a hand can have got from before to h in that many seconds.
func (h *Hand) follows(before Vec, seconds float64) bool {
	return h.Position.Sub(before).Len() <= maxHandSpeed*seconds
}

// arm is what the state remembers of a hand.
type arm struct {
	Position Vec
	Rotation Quat
	Slack    float64 // what is used up of deadband
	Drop     float64 // of the wingbeat under way
	Tracked  bool
}

// stroke is a hand's motion during a tick, in m/s. It is zero unless the grip comes down.
type stroke struct{ down, speed float64 }

func (a *arm) follow(h *Hand) (s stroke) {
	if !h.usable() {
		a.Tracked, a.Drop = false, 0
		return s
	}
	moved, unbroken := h.Position.Sub(a.Position), a.Tracked && h.follows(a.Position, dt)
	a.Position, a.Rotation, a.Tracked = h.Position, h.Rotation.normalized(), true
	if !unbroken {
		a.Slack, a.Drop = 0, 0
		return s
	}
	fall := -moved.Y
	a.Drop += fall
	if fall < beatSpeed*dt {
		a.Drop = 0
	}
	counted := fall - (deadband - a.Slack)
	a.Slack = clamp(a.Slack+fall, 0, deadband)
	if counted > 0 {
		s = stroke{counted / dt, moved.Len() * (counted / fall) / dt}
	}
	return s
}

// followHands returns the strokes of the left and right hand, scaled to a full
// stroke, and whether they made a wingbeat on this tick.
func (c *Controller) followHands(b *body, in *Input) (strokes [2]stroke, beat bool) {
	left, right := &b.Arms[0], &b.Arms[1]
	before := left.Drop + right.Drop
	strokes = [2]stroke{left.follow(&in.Left), right.follow(&in.Right)}
	for i, s := range strokes {
		strokes[i] = stroke{float64(s.down * c.strokeScale), float64(s.speed * c.strokeScale)}
	}
	return strokes, before < 2*beatDepth && left.Drop+right.Drop >= 2*beatDepth
}
