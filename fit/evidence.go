package fit

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/platformer"
)

// These bound the ticks on which alternatives are tried, and on which the numbers are then tuned.
const searchTicks, tuneTicks = 3000, 20_000

// evidence is the recordings, and what can be read straight off them.
type evidence struct {
	takes []take
	rate  int

	noise float64 // of a position, as a standard deviation
	size  float64 // a length that is typical of the game: about a jump
	// The highest rise, and the most that it goes in a tick, each 0 if it is never seen.
	height, launch, fall, speed float64
	dash                        dashClues
}

// take is one recording.
type take struct {
	Recording
	track   []geom.Vec // the positions, with the lost ones filled in, and with the floor at y = 0
	takeoff []bool     // the ticks on which a jump leaves the floor
}

// dashClues is the look of the fastest dash.
type dashClues struct {
	speed        float64
	still, ticks int
}

func study(recordings []Recording, rate int) (*evidence, error) {
	e := &evidence{rate: rate}
	for _, r := range recordings {
		e.takes = append(e.takes, take{Recording: r, track: filledIn(r.Ticks)})
	}
	e.noise = e.measureNoise()
	for i := range e.takes {
		t := &e.takes[i]
		if err := t.findFloor(e.noise); err != nil {
			return nil, fmt.Errorf("%s: %w", t.Name, err)
		}
		e.readSpeeds(t)
	}
	e.size = max(e.height, e.speed*float64(rate)/4, e.dash.speed*float64(e.dash.ticks)/2)
	if e.size == 0 {
		return nil, fmt.Errorf("%s: the character never moves while a button is held, so there is nothing to fit", recordings[0].Name)
	}
	for i := range e.takes {
		e.findTakeoffs(&e.takes[i])
	}
	return e, nil
}

// excerpt returns the evidence with the longest takes cut short, to about that many ticks in all.
func (e *evidence) excerpt(limit int) *evidence {
	total := func(each int) (ticks int) {
		for _, t := range e.takes {
			ticks += min(len(t.Ticks), each)
		}
		return ticks
	}
	each := limit
	for each > 2*e.rate && total(each) > limit {
		each -= each/10 + 1
	}
	short := *e
	short.takes = slices.Clone(e.takes)
	for i, t := range short.takes {
		short.takes[i].Ticks = t.Ticks[:min(len(t.Ticks), each)]
	}
	return &short
}

// filledIn returns the positions, with straight lines across those that are lost.
func filledIn(ticks []Tick) []geom.Vec {
	track, last := make([]geom.Vec, len(ticks)), -1
	for i, t := range ticks {
		if t.Lost {
			track[i] = track[max(last, 0)]
			continue
		}
		for j := last + 1; j <= i; j++ {
			track[j] = t.Position
			if last >= 0 && j < i {
				track[j] = track[last].Lerp(t.Position, float64(j-last)/float64(i-last))
			}
		}
		last = i
	}
	return track
}

func quantile(share float64, values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return stat.Quantile(share, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}

// measureNoise looks at third differences, which are 0 on most ticks of a clean recording.
func (e *evidence) measureNoise() float64 {
	const (
		medianOfNormal = 0.6745
		gain           = 4.472 // of a third difference: the root of 1+9+9+1
		ofRounding     = 0.2887
	)
	var jerks []float64
	whole := true
	for _, t := range e.takes {
		for i, p := range t.track {
			whole = whole && (t.Ticks[i].Lost || p == geom.V(math.Round(p.X), math.Round(p.Y)))
			if i >= 3 {
				jerk := p.Sub(t.track[i-3]).Sub(t.track[i-1].Sub(t.track[i-2]).Scale(3))
				jerks = append(jerks, math.Abs(jerk.X), math.Abs(jerk.Y))
			}
		}
	}
	noise := quantile(0.5, jerks) / medianOfNormal / gain
	if whole {
		return max(noise, ofRounding)
	}
	return noise
}

// findFloor takes it to be where the character is until it first jumps or dashes.
func (t *take) findFloor(noise float64) error {
	var ys, resting []float64
	for i, p := range t.track {
		if in := t.Ticks[i].Input; len(resting) == i && !in.Jump && !in.Dash {
			resting = append(resting, p.Y)
		}
		ys = append(ys, p.Y)
	}
	top, bottom := quantile(0.02, ys), quantile(0.98, ys)
	floor := quantile(0.5, resting)
	if len(resting) == 0 {
		// It jumps at once. Then the floor is at whichever extreme is nearer to its first position.
		floor = bottom - 2*noise
		if ys[0]-top < bottom-ys[0] {
			floor = top
		}
	}
	if below := bottom - floor; below > 6*noise && below > (floor-top)/4 && below > 1e-3*math.Abs(t.track[len(ys)-1].X-t.track[0].X) {
		return fmt.Errorf("the character goes %.4g below where it starts; a recording must be on level ground, with y pointing down", below)
	}
	for i := range t.track {
		t.track[i].Y -= floor
	}
	return nil
}

func (t *take) presses(i int, button func(platformer.Input) bool) bool {
	return button(t.Ticks[i].Input) && (i == 0 || !button(t.Ticks[i-1].Input))
}

func jumpButton(in platformer.Input) bool { return in.Jump }
func dashButton(in platformer.Input) bool { return in.Dash }

// readSpeeds notes the extremes of a take. They are only where the search starts.
func (e *evidence) readSpeeds(t *take) {
	span, dashed := 1, -e.rate
	if e.noise > 0.01 {
		span = max(e.rate/15, 1)
	}
	var heights, rises, falls, speeds []float64
	for i, p := range t.track {
		if t.presses(i, dashButton) {
			dashed = i
			e.readDash(t.track[max(i-1, 0):min(i+e.rate/2, len(t.track))], i == 0)
		}
		if i < span || i-dashed < e.rate/2 {
			continue
		}
		v := p.Sub(t.track[i-span]).Scale(1 / float64(span))
		if t.Ticks[i].Input.Sideways() != 0 {
			speeds = append(speeds, math.Abs(v.X))
		}
		if -p.Y > 5*e.noise {
			heights, rises, falls = append(heights, -p.Y), append(rises, -v.Y), append(falls, v.Y)
		}
	}
	e.height, e.speed = max(e.height, quantile(0.98, heights)), max(e.speed, quantile(0.9, speeds))
	e.launch, e.fall = max(e.launch, quantile(0.98, rises)), max(e.fall, quantile(0.98, falls))
}

// readDash is given the track from just before a press, or from just after one on the first tick.
func (e *evidence) readDash(track []geom.Vec, first bool) {
	var speeds []float64
	for i := 1; i < len(track); i++ {
		speeds = append(speeds, track[i].Sub(track[i-1]).Len())
	}
	if first && len(speeds) > 0 {
		speeds = slices.Insert(speeds, 0, speeds[0])
	}
	if speed := quantile(0.9, speeds); speed > e.dash.speed {
		fast := func(v float64) bool { return v >= 0.75*speed }
		still := slices.IndexFunc(speeds, fast)
		ticks := slices.IndexFunc(append(speeds[still:], 0), func(v float64) bool { return !fast(v) })
		e.dash = dashClues{speed, still, ticks}
	}
}

// onFloor returns how high the recorded feet can be and still be on the floor.
func (e *evidence) onFloor() float64 { return max(3*e.noise, e.size/40) }

// findTakeoffs marks each tick that rises off the floor soon after a press of jump.
func (e *evidence) findTakeoffs(t *take) {
	t.takeoff = make([]bool, len(t.track))
	low := func(i int) bool { return i < 0 || i >= len(t.track) || -t.track[i].Y <= e.onFloor() }
	pressed := -e.rate
	for i := range t.track {
		if t.presses(i, jumpButton) {
			pressed = i
		}
		if low(i) || low(i+1) || !low(i-1) || i-pressed > e.rate/2 {
			continue
		}
		// Noise can hide the first ticks of a rise. If it was on the floor at the press, it jumped then.
		if low(pressed-1) && low(pressed-2) && i-pressed < 4 {
			t.takeoff[pressed] = true
		} else {
			t.takeoff[i] = true
		}
		pressed = -e.rate
	}
}
