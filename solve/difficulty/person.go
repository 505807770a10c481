package difficulty

import (
	"math/rand/v2"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/search"
)

// The model, in milliseconds. An error is given by its standard deviation.
const (
	wholeError  = 35 // by which all of a move is early or late
	buttonError = 30 // and each press and release besides
	// What moves is further on than it seems, by an error of stillError, and paceError more for each cell a second of its speed.
	stillError, paceError = 50, 30
	reactionTime          = 250 // from a take-off until the person steers otherwise than was meant
	steerError            = 80  // in the time of that
	lineUpTime            = 300 // before a take-off, from when errors count
	// With less than settleTime since the last landing, the body is not lined up: it is out by what it runs in landingError.
	settleTime, landingError = 200, 50

	lapseOdds = 20 // one move in this many has errors of twice the size
	nearCells = 4  // how near a moving thing must be to matter
)

// person plays legs with errors, on the real step.
type person struct {
	game   *game.Game
	level  *bound.Level
	space  *search.Space
	rate   int
	usual  []errors
	movers []int // the things that move, blink, roam or shoot

	now, takeOff game.State // the body's state after an attempt; and as it might have been steered otherwise

	work, reported int
	progress       func(int) bool
	stopped        bool
}

func newPerson(g *game.Game, progress func(int) bool) *person {
	p := &person{game: g, level: bound.Of(g), usual: samples(5, 130), progress: progress}
	p.space, p.rate = search.NewSpace(g, p.level), int(p.level.Tuning.Rate)
	for i := range g.Level().Things {
		if t := &g.Level().Things[i]; t.Changes() || t.Traits.Roams() || t.Traits.Shoot > 0 {
			p.movers = append(p.movers, i)
		}
	}
	return p
}

// ticks returns the nearest number of ticks to a time, and at least one.
func (p *person) ticks(milliseconds int) int { return max(p.signedTicks(milliseconds), 1) }

func (p *person) signedTicks(milliseconds int) int {
	if milliseconds < 0 {
		return -p.signedTicks(-milliseconds)
	}
	return (milliseconds*p.rate + 500) / 1000
}

func (p *person) spend(work int) {
	const reportEvery = 100_000
	if p.work += work; p.progress != nil && !p.stopped && p.work-p.reported >= reportEvery {
		p.reported, p.stopped = p.work, !p.progress(p.work)
	}
}

func (p *person) step(s *game.State, in platformer.Input) {
	p.game.Step(s, in)
	p.spend(1)
}

func (p *person) canStay(s *game.State) bool {
	p.spend(p.rate / 3)
	return p.space.CanGoOn(s)
}

// paceNear returns the error in judging the fastest thing that is near the body, or 0 if none is.
func (p *person) paceNear(s *game.State) (most int) {
	lv, body := p.game.Level(), move.Of(&s.Body).Box()
	p.spend(len(p.movers) / 16)
	for _, i := range p.movers {
		t := &lv.Things[i]
		near, speed := fix.From(max(nearCells, t.Traits.Sight)*lv.Cell.Y), t.Path.Speed/lv.Cell.Y
		offset, present := p.game.Where(s, i)
		if t.Is == level.Enemy && t.Traits.Shoot > 0 && t.Traits.Sight == 0 {
			near *= 2
		}
		area := fix.BoxFrom(t.Bounds().Add(offset))
		if collider := p.level.Things.Things[i].Collider; !t.Traits.Roams() && collider != nil {
			area, present = collider.Territory(), present || t.Blink.Off > 0
		}
		if present && area.Grow(near).Overlaps(body) {
			most = max(most, stillError+int(min(speed, 32)*paceError))
		}
	}
	return most
}

// errors is how one attempt goes wrong, each in hundredths of its standard deviation.
type errors struct {
	whole, world, landing, reaction, correction int
	buttons                                     [6]int
}

// drawErrors draws errors of that many hundredths of their usual size.
func drawErrors(dice *rand.Rand, size int) (e errors) {
	if dice.IntN(lapseOdds) == 0 {
		size *= 2
	}
	// The sum of twelve even draws is close to a normal one, and needs no function whose bits differ between platforms.
	normal := func() int {
		sum := 0
		for bits, n := dice.Uint64(), 0; n < 12; bits, n = bits>>5, n+1 {
			sum += int(bits & 31)
		}
		return (sum - 186) * size / 32
	}
	e = errors{whole: normal(), world: normal(), landing: normal(), reaction: normal(), correction: normal()}
	for i := range e.buttons {
		e.buttons[i] = normal()
	}
	return e
}

// outcome is how an attempt at a leg ends.
type outcome int

const (
	made   outcome = iota
	missed         // it lives, somewhere else
	died
)

// attempt plays a leg with some errors, and leaves the state in p.now. If that is fatal, the person sees it
// coming a reaction time after the take-off, and steers in the first way that would mend it, with a new error.
func (p *person) attempt(l *leg, e errors) outcome {
	p.now = l.from
	p.runAhead(&p.now, p.signedTicks(l.pace*max(e.world, -e.world)/100))
	// A body that is slow is no less out of place than one that is late at a run.
	top := p.level.Tuning.Run.Speed
	out := max(top-move.Of(&l.from.Body).Vel.X.Abs(), 0) * wholeError
	if l.hurried {
		out = top * landingError
	}
	if l.flies {
		p.displace(&p.now, out*fix.Num(e.landing*p.rate)/100_000)
	}
	r := p.mistime(l, e)
	r.keep = max(l.takeOff+r.late+p.signedTicks(reactionTime+e.reaction*buttonError/100), 1)
	result := p.play(&r, 0)
	if result != died || r.kept == nil {
		return result
	}
	fatal, late := p.now, p.signedTicks(e.correction*steerError/100)
	steer := func(way int8, from int) outcome {
		turn := *r.kept
		turn.way, turn.steerFrom, p.now = way, max(from, r.keep), p.takeOff
		return p.play(&turn, r.keep)
	}
	for _, from := range [...]int{r.keep + p.ticks(steerError), r.keep + p.ticks(reactionTime)} {
		for _, way := range [...]int8{0, -1, 1} {
			if steer(way, from) == made {
				return steer(way, from+late)
			}
		}
	}
	p.now = fatal
	return died
}

// displace moves a standing body along its floor: that far, or as far the other way if the floor ends first.
func (p *person) displace(s *game.State, by fix.Num) {
	body := move.Of(&s.Body)
	for _, by := range [...]fix.Num{by, -by} {
		walker := collide.Body{Box: body.Box(), Grounded: true, Grade: body.Grade}
		if body.Grounded && p.space.SceneOf(s).Slide(&walker, fix.Vec{X: by}, &p.level.Tuning.Rules) && walker.Grounded {
			body.Pos, body.Grade = body.Pos.Add(walker.Box.Max.Sub(body.Box().Max)), walker.Grade
			return
		}
	}
}

// runAhead lets all but the body go on for some ticks.
func (p *person) runAhead(s *game.State, ticks int) {
	if ticks == 0 || p.space.Rides(s) {
		return
	}
	if !life.Of(p.game).Living {
		s.Moment.Tick += ticks
		return
	}
	for body := s.Body; ticks > 0; ticks-- {
		p.step(s, platformer.Input{})
		s.Body, s.Outcome = body, game.Playing
	}
}

// run is an attempt under way.
type run struct {
	*leg
	ticksOf [16]int // on which the first changes come; the rest are as late as the last of those
	late    int     // by how much the take-off is
	next    int     // the change
	held    platformer.Input
	flown   bool

	way       int8 // that it steers from a tick on, whatever was meant
	steerFrom int  // 0 for never
	keep      int  // the tick before which it is kept, if it is in the air
	kept      *run
}

func (p *person) mistime(l *leg, e errors) run {
	r, last := run{leg: l, held: l.from.Body.Held()}, -1
	for i, c := range l.changes[:min(len(l.changes), len(r.ticksOf))] {
		last = max(c.tick+p.signedTicks((e.whole*wholeError+e.buttons[i%len(e.buttons)]*buttonError)/100), last+1)
		if r.ticksOf[i] = last; c.tick <= l.takeOff || !l.flies {
			r.late = last - c.tick
		}
	}
	return r
}

func (r *run) tickOf(change int) int {
	known := min(change, len(r.ticksOf)-1)
	return r.ticksOf[known] + r.changes[change].tick - r.changes[known].tick
}

// play goes on with a run from p.now and a tick, until it has come down.
func (p *person) play(r *run, tick int) outcome {
	s := &p.now
	for ; tick < r.ticks+r.late+2*p.rate && s.Outcome == game.Playing; tick++ {
		if tick == r.keep && r.steerFrom == 0 && r.flies && !holds(s) {
			p.takeOff, r.kept = *s, new(*r)
		}
		for ; r.next < len(r.changes) && r.tickOf(r.next) <= tick; r.next++ {
			r.held = r.changes[r.next].in
		}
		in := r.held
		if r.steerFrom > 0 && tick >= r.steerFrom {
			in.Left, in.Right, in.Axis = r.way < 0, r.way > 0, 0
		}
		p.step(s, in)
		if !r.flies && tick+1 >= r.ticks+r.late {
			break
		}
		if holds(s) && (r.flown || tick >= r.ticks+r.late) {
			break
		}
		r.flown = r.flown || !holds(s)
	}
	return p.judge(r.leg, s)
}

func (p *person) judge(l *leg, s *game.State) outcome {
	switch {
	case s.Outcome == game.Finished, !l.flies && !s.Outcome.Dead(), !l.flies && s.Outcome == game.Fell:
		return made
	case s.Outcome.Dead():
		return died
	case !holds(s):
		return missed
	}
	if (l.stays || l.to.Outcome == game.Finished) && !p.canStay(s) {
		// It slides off, or into something.
		for tick := 0; tick < 2*p.rate && s.Outcome == game.Playing && (tick < p.rate/3 || !holds(s)); tick++ {
			p.step(s, platformer.Input{})
		}
		if s.Outcome.Dead() {
			return died
		}
	}
	if s.Outcome == game.Finished || l.to.Moment.Open&^s.Moment.Open == 0 && p.space.IsWith(s, &l.to) {
		return made
	}
	return missed
}
