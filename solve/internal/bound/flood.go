package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/pqueue"
)

// front is every place that the feet can pass in one room, on one tick of one
// flight: x, from the height high down to the room's floor. It may stick out of
// the room by the tick's move, which is how it gets through portals.
type front struct {
	flight *flight
	room   *room
	phase  int
	x      span
	high   fix.Num // the highest during the tick
	top    fix.Num // the highest at its end
	low    fix.Num // the lowest at which a body can still be rising, or jump late; far if that is not known
	stock  stock
	coyote int // ticks on which it can still jump as if from the ground

	outdone bool
}

func (f *front) move() fix.Vec { return f.flight.phases[f.phase] }

// swept returns the places that a front passes. What stops rising early is left to the apex, which it cannot outdo.
func (f *front) swept() patch {
	if f.phase < f.flight.apex {
		return patch{f.x, span{f.high, max(min(f.low, f.room.y.hi), f.high)}}
	}
	return patch{f.x, span{f.high, f.room.y.hi}}
}

// outdoes reports whether f leads to all that o does. They share a room and a flight.
func (f *front) outdoes(o *front) bool {
	return f.phase <= o.phase && f.top <= o.top && f.x.holds(o.x) && f.high <= o.high && f.stock.covers(o.stock) &&
		f.coyote >= o.coyote && (f.low >= o.low || o.phase >= o.flight.apex && o.coyote == 0)
}

// seed is a front that has touched a key or a switch, on its way into the next stage.
type seed struct {
	front
	at patch
}

// flood spreads fronts through a layout until none is new.
type flood struct {
	*terrain
	*layout
	pending pqueue.Queue[*front] // the youngest first, for it outdoes the most
	risen   []*room              // whose skylines have risen since air moves last started from them

	touch func(s *site, f *front) // is told of each sensor that is touched
	dies  bool

	portals  []portal // scratch for travel
	triggers []trigger
}

// run floods until nothing is left, the budget is spent or done says so.
func (fl *flood) run(done func() bool) {
	for fl.pending.Len() > 0 && fl.spend(1) && !done() {
		if _, f := fl.pending.Pop(); !f.outdone {
			fl.travel(*f)
		}
		if fl.pending.Len() == 0 {
			fl.startAirMoves()
		}
	}
}

// enter adds a front to its room, unless one that is there outdoes it.
func (fl *flood) enter(f front) {
	r := f.room
	if f.high > f.low {
		f.coyote = 0 // nothing falls that far in time
	}
	if r.entered == nil {
		r.entered = make([][]*front, fl.moves.count)
	}
	rivals := &r.entered[f.flight.id]
	fl.spend(1 + len(*rivals)/4)
	for _, rival := range slices.Backward(*rivals) {
		if rival.outdoes(&f) {
			return
		}
	}
	kept := new(f)
	*rivals = append(slices.DeleteFunc(*rivals, func(rival *front) bool {
		rival.outdone = kept.outdoes(rival)
		return rival.outdone
	}), kept)
	fl.spend(frontCost)
	fl.pending.Push(int64(f.phase), kept)
}

// frontCost is what it costs to keep a front, so that the budget bounds memory too.
const frontCost = 8

// place puts a front anywhere in p, with all of its tick's move still to make.
func (fl *flood) place(f front, p patch, only *room) {
	into := func(r *room) {
		f.room, f.x = r, p.x.clip(r.x).grow(f.move().X)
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

// travel follows a front through its room, tick by tick. Whatever it touches
// first it touches with the most left, so each portal and site counts only once.
func (fl *flood) travel(f front) {
	r := f.room
	fl.portals = append(fl.portals[:0], r.portals...)
	fl.triggers = append(fl.triggers[:0], r.triggers...)
	portals, triggers := fl.portals, fl.triggers
	drawn := span{far, -far}
	for fl.spend(1 + (len(portals)+len(triggers))/4) {
		swept := f.swept()
		for i := len(portals) - 1; i >= 0; i-- {
			if p := portals[i]; swept.meets(p.patch) {
				portals[i], portals = portals[len(portals)-1], portals[:len(portals)-1]
				fl.pass(f, p)
			}
		}
		for i := len(triggers) - 1; i >= 0; i-- {
			if t := triggers[i]; swept.meets(t.patch) && f.trips(t) {
				triggers[i], triggers = triggers[len(triggers)-1], triggers[:len(triggers)-1]
				fl.trip(f, t)
			}
		}
		if f.phase >= f.flight.apex {
			fl.draw(&f, &drawn)
		}
		if f.top > r.y.hi {
			return // it has landed
		}
		if f.coyote > 0 {
			fl.jumpLate(f)
		}
		was := f
		if f.advance(); f == was || was.move().Y >= 0 && f.x == was.x && f.coyote == 0 {
			return // it fills the room, and can only sink
		}
	}
}

// trips reports whether a trigger that a front's box meets counts on this tick.
func (f *front) trips(t trigger) bool {
	switch r := f.room; {
	case t.site.does == stalls:
		return f.phase >= f.flight.apex
	case t.site.sensor == nil:
		return true
	default:
		// A sensor is tested along a straight line, which leaves the room only on the way through a portal.
		swept := f.swept()
		at := swept.clip(t.patch)
		return at.meets(r.patch) || slices.ContainsFunc(r.portals, func(p portal) bool {
			return swept.meets(p.patch) && at.x.meets(p.x.grow(f.move().X))
		})
	}
}

// advance moves a front on by one tick within its room.
func (f *front) advance() {
	r, flight := f.room, f.flight
	if f.phase < flight.apex && f.low != far && flight.pull != 0 {
		if f.low -= flight.pull * fix.Num(f.phase); f.low < r.y.lo {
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
	if f.high < limit && p.y.lo >= f.room.y.lo {
		f.x = beyond // it can come down to the portal just as well on a later tick
	}
	f.room, f.x, f.high, f.top = p.to, f.x.clip(beyond), max(f.high, limit), max(f.top, limit)
	fl.enter(f)
}

// trip does what a site does for a front that touches it.
func (fl *flood) trip(f front, t trigger) {
	s, moves := t.site, fl.moves
	fl.dies = fl.dies || s.does&kills != 0
	if s.sensor != nil {
		fl.touch(s, &f)
		return
	}
	if s.does == stalls {
		fl.place(front{flight: moves.stall, low: far, stock: f.stock, coyote: f.coyote}, s.to.clip(patch{f.x, span{f.high, far}}), t.only)
		return
	}
	full := moves.full
	if moves.spareAir && s.does&(holds|throws) != 0 {
		full.airJumps++
	}
	if s.does&refills != 0 {
		f.stock = stock{max(f.stock.airJumps, full.airJumps), full.dashes}
	}
	switch rising := f.move().Y < 0; {
	case s.does&shoves != 0, s.does&lifts != 0 && rising:
		fl.carry(f, t)
	case s.does&nudges != 0 && rising:
		// It goes on as if through a portal that it has reached with a whole tick's move left.
		f.x = s.to.x.grow(f.move().X)
		fl.each(s.to, fl.meter, func(r *room) { fl.pass(f, portal{s.to.clip(r.patch), r}) })
	}
	if s.spent || s.does&refills == 0 {
		return
	}
	s.spent = true
	fresh := func(flight *flight) front { return front{flight: flight, low: far, stock: full} }
	if s.does&stands != 0 && (!fl.Aloft || t.only == nil) {
		fl.stand(s.to, t.only, full)
	}
	if s.does&holds != 0 {
		for _, flight := range moves.loose {
			fl.place(fresh(flight), s.to, t.only)
		}
	}
	if s.does&throws != 0 {
		fl.place(fresh(moves.spring), s.to, t.only)
	}
	if s.does&refills != stands {
		fl.place(fresh(moves.walk), s.to, t.only)
	}
}

// carry puts a front anywhere in a site, unless one that outdoes it has been put there.
func (fl *flood) carry(f front, t trigger) {
	f.room, f.x, f.high, f.top, f.low = nil, span{}, 0, 0, far
	carried := &t.site.carried
	if fl.spend(len(*carried) / 4); !slices.ContainsFunc(*carried, func(c front) bool { return c.flight == f.flight && c.outdoes(&f) }) {
		*carried = append(slices.DeleteFunc(*carried, func(c front) bool { return c.flight == f.flight && f.outdoes(&c) }), f)
		fl.place(f, t.site.to, t.only)
	}
}

// stand starts all that a body can do from the ground.
func (fl *flood) stand(at patch, only *room, full stock) {
	moves := fl.moves
	fl.jump(at, only, at.y.hi, full)
	fl.place(front{flight: moves.walk, low: min(at.y.hi+moves.sag, far), stock: full, coyote: moves.coyote}, at, only)
	for i, dash := range moves.dashes {
		// The ground gives a dash back while it lasts, if it stays on the ground that long.
		if i == 0 || moves.freeDash {
			fl.place(front{flight: dash, low: far, stock: full, coyote: moves.coyote}, at, only)
		}
	}
}

func (fl *flood) jump(at patch, only *room, low fix.Num, left stock) {
	for _, flight := range fl.moves.jumps {
		f := front{flight: flight, low: low, stock: left}
		if flight.pull == 0 {
			f.low = far
		}
		fl.place(f, at, only)
	}
}

// jumpLate starts what a body can do while it still counts as on the ground.
func (fl *flood) jumpLate(f front) {
	at := patch{f.x, span{f.top, f.top}}
	fl.jump(at, f.room, f.low, f.stock)
	if f.stock.dashes > 0 {
		f.stock.dashes--
		for _, dash := range fl.moves.dashes {
			fl.place(front{flight: dash, low: far, stock: f.stock, coyote: f.coyote}, at, f.room)
		}
	}
}
