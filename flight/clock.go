package flight

// maxFrame is the time in seconds beyond which a frame counts as a pause.
const maxFrame = 0.25

// Clock turns frames, which come at any rate, into ticks, each with the poses
// that the hands had at its own moment. The zero value is ready to use.
//
//	clock.Add(frameSeconds, hands)
//	for in, ok := clock.Next(); ok; in, ok = clock.Next() {
//		before = bird
//		ctl.Step(city, &bird, in)
//	}
//	draw(before.Position().Lerp(bird.Position(), clock.Alpha()))
type Clock struct {
	from, to    [2]Hand
	broken      [2]bool // the hand's path has a gap that no tick has been told of yet
	frame       float64 // seconds from one frame to the next
	accumulator float64 // seconds from the last tick to the latest frame
}

// Add takes a frame: the seconds since the one before, and the hands now.
// A frame of more than a quarter of a second is a pause, and takes no time.
func (c *Clock) Add(seconds float64, hands Input) {
	paused := !(seconds >= 0 && seconds <= maxFrame)
	if paused {
		seconds = 0
	}
	c.from, c.to = c.to, [2]Hand{hands.Left, hands.Right}
	c.frame, c.accumulator = seconds, c.accumulator+seconds
	for i := range c.to {
		from, to := &c.from[i], &c.to[i]
		if paused || !from.usable() || !to.usable() || !to.follows(from.Position, seconds) {
			*from, c.broken[i] = *to, true
		}
	}
}

// Break says that the next frame's poses do not follow from the last, as when
// the player recentres. However the hands seem to move between them, it is no stroke.
func (c *Clock) Break() { c.to = [2]Hand{} }

// Next returns the input for the next tick, if one is due.
func (c *Clock) Next() (in Input, ok bool) {
	if c.accumulator < dt-epsilon {
		return in, false
	}
	c.accumulator -= dt
	share := 1.0
	if c.frame > 0 {
		share = clamp(1-c.accumulator/c.frame, 0, 1)
	}
	return Input{c.hand(0, share), c.hand(1, share)}, true
}

func (c *Clock) hand(i int, share float64) Hand {
	from, to := &c.from[i], &c.to[i]
	if c.broken[i] || !to.usable() {
		c.broken[i] = false
		return Hand{}
	}
	return Hand{from.Position.Lerp(to.Position, share), from.Rotation.Lerp(to.Rotation, share), true}
}

// Alpha returns how far, from 0 to 1, to draw between the last two ticks.
func (c *Clock) Alpha() float64 { return clamp(c.accumulator/dt, 0, 1) }
