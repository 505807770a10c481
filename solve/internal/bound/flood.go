package bound

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/pqueue"
)

// front is every place that the feet can pass in one region, on one tick of one
// flight: x, from the height high down to the region's floor. It may stick out of
// the region by the tick's move, which is how it gets through portals.
type front struct {
	flight  *flight
	region  *region
	phase   int
	x       span
	high    fix.Num // the highest during the tick
	top     fix.Num // the highest at its end
	low     fix.Num // the lowest at which a body can still be rising, or jump late; infinity if that is not known
	charges charges
	coyote  int // ticks on which it can still jump as if from the ground

	dominated bool
}

func (f *front) move() fix.Vec { return f.flight.phases[f.phase] }

// swept returns the places that a front passes. What stops rising early is left to the apex, which dominates it.
func (f *front) swept() patch {
	if f.phase < f.flight.apex {
		return patch{f.x, span{f.high, max(min(f.low, f.region.y.hi), f.high)}}
	}
	return patch{f.x, span{f.high, f.region.y.hi}}
}

// below returns the places that a front has passed, and all below them.
func (f *front) below() patch { return patch{f.x, span{f.high, infinity}} }

// dominates reports whether f leads to all that o does. They share a region and a flight.
func (f *front) dominates(o *front) bool {
	return f.phase <= o.phase && f.top <= o.top && f.x.holds(o.x) && f.high <= o.high && f.charges.covers(o.charges) &&
		f.coyote >= o.coyote && (f.low >= o.low || o.phase >= o.flight.apex && o.coyote == 0)
}

// entry is a front that has touched a key or a switch, on its way into the next stage.
type entry struct {
	front
	at    patch
	moves *flights // of which it has one
}

// flood spreads fronts through a layout until none is new.
type flood struct {
	*terrain
	*layout
	frontier pqueue.Queue[int64, *front] // the youngest first, for it dominates the most
	risen    []*region                   // whose skylines have risen since air moves last started from them

	touch func(s *site, f front) // is told of each sensor that is touched
	dies  bool

	portals  []portal // scratch for travel
	triggers []trigger
}

// begin starts from the level's start.
func (fl *flood) begin() {
	if fl.startsHurt() {
		fl.dies, fl.found.Doomed = true, true
		return
	}
	for _, feet := range fl.starts() {
		if fl.Midway {
			fl.arrive(point(feet))
		}
		if fl.Start.Grounded {
			fl.stand(point(feet), nil, fl.moves.full)
		}
		fl.place(front{flight: fl.moves.walk, low: infinity, charges: fl.moves.full}, point(feet), nil)
	}
	fl.dies = fl.frontier.Len() == 0 || fl.placed().Crushed // it is stuck in a solid, or deep in a hazard
}

// resume lets a front go on as if it had passed through a portal that is where it touched something.
func (fl *flood) resume(f front, at patch) {
	fl.each(at.clip(f.below()), fl.meter, func(r *region) { fl.pass(f, portal{patch: at, to: r}) })
}

// arrive puts a body anywhere in a patch, in the midst of any move.
func (fl *flood) arrive(at patch) {
	free := false
	fl.each(at, fl.meter, func(*region) { free = true })
	fl.dies = fl.dies || !free
	for _, flight := range fl.moves.all {
		fl.place(front{flight: flight, low: infinity, charges: fl.moves.refilled(), coyote: fl.moves.coyote}, at, nil)
	}
}

// run floods until nothing is left, the budget is spent or done says so.
func (fl *flood) run(done func() bool) {
	for fl.frontier.Len() > 0 && fl.spend(1) && !done() {
		if _, f := fl.frontier.Pop(); !f.dominated {
			fl.travel(*f)
		}
		if fl.frontier.Len() == 0 {
			fl.startAirMoves()
		}
	}
}

// enter adds a front to its region, unless one that is there dominates it.
func (fl *flood) enter(f front) {
	r := f.region
	if f.high > f.low {
		f.coyote = 0 // nothing falls that far in time
	}
	if r.entered == nil {
		r.entered = make([][]*front, len(fl.moves.all))
	}
	others := &r.entered[f.flight.id]
	fl.spend(1 + len(*others)/4)
	for _, other := range slices.Backward(*others) {
		if other.dominates(&f) {
			return
		}
	}
	kept := new(f)
	*others = append(slices.DeleteFunc(*others, func(other *front) bool {
		other.dominated = kept.dominates(other)
		return other.dominated
	}), kept)
	fl.spend(frontCost)
	fl.frontier.Push(int64(f.phase), kept)
}

// frontCost is what it costs to keep a front, so that the budget bounds memory too.
const frontCost = 8

// place puts a front anywhere in p, with all of its tick's move still to make.
func (fl *flood) place(f front, p patch, only *region) {
	into := func(r *region) {
		f.region, f.x = r, p.x.clip(r.x).grow(f.move().X)
		f.top = max(p.y.lo, r.y.lo) + min(f.move().Y, 0)
		f.high = f.top
		fl.enter(f)
	}
	if only != nil {
		into(only)
	} else {
		fl.each(p, fl.meter, into)
	}
}

// travel follows a front through its region, tick by tick. Whatever it touches
// first it touches with the most left, so each portal and site counts only once.
func (fl *flood) travel(f front) {
	r := f.region
	fl.portals = append(fl.portals[:0], r.portals...)
	fl.triggers = append(fl.triggers[:0], r.triggers...)
	portals, triggers := fl.portals, fl.triggers
	drawn, speed := span{infinity, -infinity}, f.move().X
	for fl.spend(1 + (len(portals)+len(triggers))/4) {
		swept := f.swept()
		for i := len(portals) - 1; i >= 0; i-- {
			if p := portals[i]; swept.meets(p.patch) {
				portals[i], portals = portals[len(portals)-1], portals[:len(portals)-1]
				fl.pass(f, p)
			}
		}
		for i := len(triggers) - 1; i >= 0; i-- {
			if t := triggers[i]; swept.meets(t.patch) && fl.activates(&f, t) {
				triggers[i], triggers = triggers[len(triggers)-1], triggers[:len(triggers)-1]
				fl.activate(f, t)
			}
		}
		if f.phase >= f.flight.apex {
			fl.draw(&f, &drawn, speed) // the first stands for all the ticks before it too
			speed = f.move().X
		}
		if f.top > r.y.hi {
			return // it has landed
		}
		if f.coyote > 0 {
			fl.jumpLate(f)
		}
		was := f
		f.advance()
		if f.x == was.x && f.coyote == 0 && (was.move().Y >= 0 || f.phase == was.phase && f == was) {
			return // it fills the region, and can only sink
		}
	}
}

// activates reports whether a trigger that a front's box meets counts on this tick.
func (fl *flood) activates(f *front, t trigger) bool {
	switch r := f.region; {
	case t.site.does == stalls:
		return f.phase >= f.flight.apex
	case t.site.sensor == nil:
		return true
	default:
		// A sensor is tested along a straight line, which leaves the region only on the way through a portal.
		swept := f.swept()
		at := swept.clip(t.patch)
		return at.meets(r.patch) || slices.ContainsFunc(r.portals, func(p portal) bool {
			return swept.meets(p.patch) && at.x.meets(p.x.grow(f.move().X)) && (!fl.blocky || at.y.meets(p.y.grow(fl.sliceReach().Y)))
		})
	}
}

// adopt returns what stands for a front of a character that had fewer powers. Each flight holds its counterpart's, at every age.
func (fs *flights) adopt(f front, old *flights) front {
	if fs == old {
		return f
	}
	match := func(olds, news []*flight) {
		if i := slices.Index(olds, f.flight); i >= 0 && !fs.flies {
			f.flight = cmp.Or(news[i], fs.walk)
		}
	}
	if fs.coyote > old.coyote && (f.flight == old.walk || slices.Contains(old.dashes, f.flight)) {
		f.coyote = fs.coyote
	}
	match(old.jumps, fs.jumps)
	match(old.fromHold, fs.fromHold)
	match(old.dashes, fs.dashes)
	match([]*flight{old.walk, old.spring, old.bounce, old.wallSlide, old.air}, []*flight{fs.walk, fs.spring, fs.bounce, fs.wallSlide, fs.air})
	f.low, f.charges = infinity, charges{f.charges.airJumps + fs.refilled().airJumps - old.full.airJumps, f.charges.dashes + fs.full.dashes - old.full.dashes}
	if fs.flies {
		f.flight, f.charges = fs.walk, charges{}
	}
	f.phase = min(f.phase, len(f.flight.phases)-1)
	return f
}

// advance moves a front on by one tick within its region.
func (f *front) advance() {
	r, flight := f.region, f.flight
	if f.phase < flight.apex && f.low != infinity && flight.gravity != 0 {
		f.low -= flight.gravity * fix.Num(f.phase)
		if f.low < r.y.lo {
			f.phase = flight.apex - 1 // whatever rose this long has met the ceiling
		}
	}
	f.phase, f.coyote = min(f.phase+1, len(flight.phases)-1), max(f.coyote-1, 0)
	from := max(f.top, r.y.lo)
	f.x, f.top = f.x.clip(r.x).grow(f.move().X), from+f.move().Y
	f.high = min(from, f.top)
}

// pass takes a front through a portal, within its tick.
func (fl *flood) pass(f front, p portal) {
	move := f.move()
	beyond, limit := p.x.grow(move.X), p.y.lo+min(move.Y, 0)
	if f.high < limit && p.y.lo >= f.region.y.lo {
		f.x = beyond // it can come down to the portal just as well on a later tick
	}
	f.region, f.x, f.high, f.top = p.to, f.x.clip(beyond), max(f.high, limit), max(f.top, limit)
	if p.shift != (fix.Vec{}) {
		f.x, f.high, f.top, f.low = f.x.add(p.shift.X), f.high+p.shift.Y, f.top+p.shift.Y, infinity
	}
	fl.enter(f)
}

// activate does what a site does for a front that touches it.
func (fl *flood) activate(f front, t trigger) {
	s, moves := t.site, fl.moves
	fl.dies = fl.dies || s.does&kills != 0
	if s.behind != nil {
		fl.refute(s.behind)
	}
	if s.sensor != nil {
		fl.touch(s, f)
		if s.does&recharges != 0 {
			f.charges = moves.refilled()
			fl.resume(f, s.to.clip(f.region.patch))
		}
		return
	}
	if s.does == stalls {
		fl.place(front{flight: moves.wallSlide, low: infinity, charges: f.charges, coyote: f.coyote}, s.to.clip(f.below()), t.only)
		return
	}
	full := moves.full
	if s.does&(holds|throws|bounces) != 0 {
		full = moves.refilled()
	}
	if s.does&refills != 0 {
		f.charges = charges{max(f.charges.airJumps, full.airJumps), full.dashes}
	}
	switch rising := f.move().Y < 0; {
	case s.does&shoves != 0, s.does&lifts != 0 && rising:
		fl.carry(f, t)
	case s.does&nudges != 0 && rising:
		// It goes on as if through a portal that it has reached with a whole tick's move left.
		f.x = s.to.x.grow(f.move().X)
		fl.each(s.to, fl.meter, func(r *region) { fl.pass(f, portal{patch: s.to.clip(r.patch), to: r}) })
	}
	if s.launched || s.does&refills == 0 {
		return
	}
	s.launched = true
	if s.does&stands != 0 {
		fl.rests.found = min(fl.rests.found, s.to.y.lo)
	}
	fresh := func(flight *flight) front { return front{flight: flight, low: infinity, charges: full} }
	if s.does&stands != 0 && (!fl.OneFlight || t.only == nil) {
		fl.stand(s.to, t.only, full)
	}
	if s.does&holds != 0 {
		for _, flight := range moves.fromHold {
			fl.place(fresh(flight), s.to, t.only)
		}
	}
	if s.does&throws != 0 {
		fl.place(fresh(moves.spring), s.to, t.only)
	}
	if s.does&bounces != 0 {
		fl.place(fresh(moves.bounce), s.to, t.only)
	}
	if s.does&refills != stands {
		fl.place(fresh(moves.walk), s.to, t.only)
	}
}

// carry puts a front anywhere in a site, unless one that dominates it has been put there.
func (fl *flood) carry(f front, t trigger) {
	f.region, f.x, f.high, f.top, f.low = nil, span{}, 0, 0, infinity
	carried := &t.site.carried
	fl.spend(len(*carried) / 4)
	if !slices.ContainsFunc(*carried, func(c front) bool { return c.flight == f.flight && c.dominates(&f) }) {
		*carried = append(slices.DeleteFunc(*carried, func(c front) bool { return c.flight == f.flight && f.dominates(&c) }), f)
		fl.place(f, t.site.to, t.only)
	}
}

// stand starts all that a body can do from the ground.
func (fl *flood) stand(at patch, only *region, full charges) {
	moves := fl.moves
	fl.jump(at, only, at.y.hi, full)
	fl.place(front{flight: moves.walk, low: min(at.y.hi+moves.coyoteDrop, infinity), charges: full, coyote: moves.coyote}, at, only)
	for i, dash := range moves.dashes {
		// The ground gives a dash back while it lasts, if it stays on the ground that long.
		if i == 0 || moves.freeDash {
			fl.place(front{flight: dash, low: infinity, charges: full, coyote: moves.coyote}, at, only)
		}
	}
}

func (fl *flood) jump(at patch, only *region, low fix.Num, left charges) {
	for _, flight := range fl.moves.jumps {
		f := front{flight: flight, low: low, charges: left}
		if flight.gravity == 0 {
			f.low = infinity
		}
		fl.place(f, at, only)
	}
}

// jumpLate starts what a body can do while it still counts as on the ground.
func (fl *flood) jumpLate(f front) {
	at := patch{f.x, span{f.top, f.top}}
	fl.jump(at, f.region, f.low, f.charges)
	if f.charges.dashes > 0 {
		f.charges.dashes--
		for _, dash := range fl.moves.dashes {
			fl.place(front{flight: dash, low: infinity, charges: f.charges, coyote: f.coyote}, at, f.region)
		}
	}
}
