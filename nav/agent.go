package nav

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// Status is what an agent is doing.
type Status uint8

// The statuses.
const (
	Planning  Status = iota // its field has no routes to the target yet, or it has yet to land
	Following               // it has a route, and will arrive unless the game interferes
	Venturing               // it has a route, but one past a moving or blinking hazard, which may leave it no way by
	Arrived                 // it is at the target, or has touched it
	NoRoute                 // it goes to the nearest place that it can reach, and waits there
	Blocked                 // it has a route, but has failed to find a safe move; it keeps trying
)

// String returns the status in lower case, such as "no route".
func (s Status) String() string {
	return nameOf(s, "planning", "following", "venturing", "arrived", "no route", "blocked")
}

// Agent steers one character. The zero Agent is ready. It is a plain value with no
// pointers: copy it for a snapshot, and compare it with ==. It may change fields at any time.
type Agent struct {
	tape     tape
	due      int32   // ticks until it would like a new plan; the rest of the tape only keeps it safe
	pos, vel fix.Vec // where the last buttons should have taken it
	errand   uint64  // its field's, at the last call
	repairs  uint32  // likewise
	hunger   uint16  // ticks for which the budget has kept it waiting
	touched  bool    // it has touched that errand's areas
	balked   uint8   // decisions in a row that found no way on
	stale    uint8   // decisions in a row that were no nearer than the record
	record   value   // the lowest that it has decided at
	status   Status
}

// Status returns what the agent was doing at the last call of Steer.
func (a *Agent) Status() Status { return a.status }

// Steer returns the buttons for a character's next step, which is to be taken through the tick of at.
// Call it before every step. It never changes s. If the game has moved or
// knocked the character since the last call, it plans again.
func (a *Agent) Steer(f *Field, at world.Moment, s *platformer.State) platformer.Input {
	f.follow()
	p, b := &f.planner, body{State: *move.Of(s), tick: at.Tick - 1}
	p.enter(collide.Of(f.graph.world), collide.Moment(at))
	a.notice(f, &b)
	if f.steered++; a.due == 0 && f.serves(a) {
		before := p.steps
		p.decide(a, &b)
		f.credit -= p.steps - before + 1
	}
	if a.touched || b.Box().Overlaps(f.quarry) {
		a.status = Arrived
	}

	in := a.tape.take()
	p.step(&b, in)
	a.pos, a.vel, a.due = b.Pos, b.Vel, max(a.due-1, 0)
	return unpack(in)
}

// notice takes in what has changed since the last tick.
func (a *Agent) notice(f *Field, b *body) {
	if b.Pos != a.pos || b.Vel != a.vel || a.repairs != f.repairs && !f.planner.stillWorks(*b, &a.tape) {
		a.tape, a.due, a.touched, a.status = tape{}, 0, false, Planning
		a.record = lost
	}
	a.touched = a.touched && a.errand == f.errand || touches(b.Box(), f.wanted.areas)
	if a.errand == f.errand && a.repairs == f.repairs {
		return
	}
	if b.footed() && f.planner.stopped(b) && a.tape.pauses() {
		a.due = 0 // it is only waiting
	}
	// A chaser's target changes all the time, and the last routes will do until there are new ones.
	if a.status == Arrived || !f.chasing() {
		a.status = Planning
	}
	a.errand, a.repairs, a.balked, a.record = f.errand, f.repairs, 0, lost
}

// stillWorks reports whether the rest of a tape still ends safely.
func (p *planner) stillWorks(b body, t *tape) bool {
	return p.play(&b, t.rest(), 0) && b.footed() && p.stopped(&b)
}
