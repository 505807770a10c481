package fly

import "github.com/loikka/loikka/flight"

// grace is how long a lost hand's wing stays as it was, in seconds. Most losses are shorter.
const grace = 0.1

// standIn supplies the hands that tracking has lost. A wing that froze in mid-stroke would fly in circles,
// so a lost hand mirrors the other, and two lost hands glide level.
type standIn struct {
	lost    [2]float64 // seconds
	sources [2]int     // 0 for itself, 1 for the mirror and 2 for the glide
}

func mirror(h flight.Hand) flight.Hand {
	h.Position.X, h.Rotation.Y, h.Rotation.Z = -h.Position.X, -h.Rotation.Y, -h.Rotation.Z
	return h
}

func (s *standIn) fill(in flight.Input, seconds, span float64) flight.Input {
	seen := [2]flight.Hand{in.Left, in.Right}
	out := seen
	for i, side := range [2]float64{-1, 1} {
		source := 0
		s.lost[i] += seconds
		switch {
		case seen[i].Tracked:
			s.lost[i] = 0
		case s.lost[i] < grace:
		case seen[1-i].Tracked:
			out[i], source = mirror(seen[1-i]), 1
		default:
			out[i], source = flight.Hand{Position: flight.V(side*span/2, 0, 0), Tracked: true}, 2
		}
		// The jump from one source to another is no stroke.
		out[i].Tracked = out[i].Tracked && source == s.sources[i]
		s.sources[i] = source
	}
	return flight.Input{Left: out[0], Right: out[1]}
}

const (
	windUpRise  = 0.1  // m that the hands go up, and further than the head does
	windUpSpeed = 0.25 // m/s
	windUpReach = 0.45 // share of the arm span between the hands
	windUpTicks = 70   // for which an upstroke counts
	sittingDrop = 0.1  // m that the head goes down
)

// windUp tells a flap from other ways for hands to come down, such as sitting, pointing or resting the arms:
// a flap follows at once on an upstroke of both arms, with the arms out, and the head takes no part in it.
type windUp struct {
	before     flight.Input
	rise, fall float64 // of the stroke under way
	sunk       float64 // the head, since the upstroke
	ticks      int     // left
	// stroke is the height of the player's last few flaps, or 0.
	stroke float64
}

// tick takes the hands and how far the head has risen, and reports whether a downstroke now is a flap.
func (w *windUp) tick(in flight.Input, head, span float64) bool {
	var left, right float64 // how far each hand has risen
	if in.Left.Tracked && in.Right.Tracked && w.before.Left.Tracked && w.before.Right.Tracked {
		left, right = in.Left.Position.Y-w.before.Left.Position.Y, in.Right.Position.Y-w.before.Right.Position.Y
	}
	w.before, w.ticks, w.sunk = in, max(0, w.ticks-1), w.sunk-head
	w.fall += max(0, -(left+right)/2)
	if own := min(left, right) - max(0, head); own > windUpSpeed*dt {
		w.rise += own
	} else {
		w.rise = 0
	}
	switch {
	case w.rise >= windUpRise && in.Right.Position.Sub(in.Left.Position).Flat().Len() >= windUpReach*span:
		if w.ticks > 0 && w.fall > windUpRise {
			w.stroke = max(w.fall, float64(0.8*w.stroke))
		}
		w.ticks, w.sunk, w.fall = windUpTicks, 0, 0
	case w.sunk > sittingDrop:
		w.ticks = 0
	}
	return w.ticks > 0
}
