package life

import "slices"

// thingAt returns the index of the thing of a bit, or -1 for a bit from another level's state.
func (l *Level) thingAt(bit uint16) int {
	if int(bit) >= len(l.ByBit) {
		return -1
	}
	return l.ByBit[bit]
}

// TimerOf returns which timer runs for the thing of a bit, or -1.
func (s *State) TimerOf(bit int) int {
	return slices.IndexFunc(s.Timers[:s.TimerCount], func(timer Timer) bool { return int(timer.Bit) == bit })
}

// startTimer makes a thing change that many ticks after this one. If all the timers run, the oldest ends now.
func (t *Tick) startTimer(bit, ticks int) {
	s := &t.State
	i := s.TimerOf(bit)
	for tries := 0; i < 0 && s.TimerCount == MaxTimers; tries++ {
		oldest := s.Timers[0]
		remove(s.Timers[:], &s.TimerCount, 0)
		if again := t.expire(oldest.Bit); again > 0 && tries < MaxTimers {
			s.Timers[s.TimerCount] = Timer{oldest.Bit, uint16(again)}
			s.TimerCount++
		}
	}
	if i < 0 {
		i = int(s.TimerCount)
		s.TimerCount++
	}
	s.Timers[i] = Timer{uint16(bit), uint16(min(ticks+1, MaxTicks))} // it is yet to age on this tick
}

func (t *Tick) ageTimers() {
	s := &t.State
	for i := 0; i < int(s.TimerCount); i++ {
		timer := &s.Timers[i]
		timer.Ticks--
		if timer.Ticks == 0 {
			timer.Ticks = uint16(t.expire(timer.Bit))
		}
		if timer.Ticks == 0 {
			remove(s.Timers[:], &s.TimerCount, i)
			i--
		}
	}
}

// expire makes the change that a timer was for, and returns the ticks until that thing's next, or 0.
func (t *Tick) expire(bit uint16) (again int) {
	index, overlay := t.thingAt(bit), &t.State.Overlay
	if index < 0 {
		return 0
	}
	switch thing := &t.Things[index]; {
	case thing.Does == Opener:
		t.Moment.Open &^= thing.Gate
		t.Note(Switched, index)
	case !overlay.Has(thing.Bit):
		overlay.Set(thing.Bit, true)
		t.Note(Crumbled, index)
		return thing.Back
	case thing.Does == Crumble && t.isOccupied(thing):
		return 1
	default:
		overlay.Set(thing.Bit, false)
		t.Note(Returned, index)
	}
	return 0
}

// isOccupied reports whether the body or an enemy is where a thing would return.
func (t *Tick) isOccupied(thing *Thing) bool {
	place := thing.Collider.Box.Add(thing.Collider.Offset(t.Moment, t.Moment.Tick))
	return t.Body.Box().Overlaps(place) || slices.ContainsFunc(t.State.Actors[:t.State.ActorCount], func(a Actor) bool {
		box, _ := t.BoxOf(&a)
		return box.Overlaps(place)
	})
}
