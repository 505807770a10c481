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
	Venturing               // it has a route, but one past a moving or blinking hazard, or a thing that play changes, which may leave it no way by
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
	tape       tape
	replanIn   int32   // ticks until it would like a new plan; the rest of the tape only keeps it safe
	pos, vel   fix.Vec // where the last buttons should have taken it
	targetHash uint64  // its field's, at the last call
	repairs    uint32  // likewise
	waited     uint16  // ticks for which the budget has kept it waiting
	touched    bool    // it has touched that target's areas
	failures   uint8   // decisions in a row that found no way on
	stalls     uint8   // decisions in a row that were no nearer than the record
	bestValue  value   // the lowest that it has decided at
	status     Status
}

// Status returns what the agent was doing at the last call of Steer.
func (a *Agent) Status() Status { return a.status }

// Steer returns the buttons for a character's next step, which is to be taken through the tick of at.
// Call it before every step. It never changes s. If the game has moved or
// knocked the character since the last call, it plans again.
func (a *Agent) Steer(f *Field, at world.Moment, s *platformer.State) platformer.Input {
	f.syncGraph()
	p, b := &f.planner, body{State: *move.Of(s), tick: at.Tick - 1}
	p.sim.setWorld(collide.Of(f.g.world), collide.Moment(at))
	a.observe(f, &b)
	f.steered++
	if a.replanIn == 0 && f.mayPlan(a) {
		before := p.sim.steps
		p.replan(a, &b)
		f.budget -= p.sim.steps - before + 1
	}
	if a.touched || b.Box().Overlaps(f.chased) {
		a.status = Arrived
	}

	in := a.tape.take()
	p.sim.step(&b, in)
	a.pos, a.vel, a.replanIn = b.Pos, b.Vel, max(a.replanIn-1, 0)
	return platformer.Input(in.Unpack())
}

// observe takes in what has changed since the last tick.
func (a *Agent) observe(f *Field, b *body) {
	if b.Pos != a.pos || b.Vel != a.vel || a.repairs != f.repairs && !f.planner.stillWorks(*b, &a.tape) {
		a.tape, a.replanIn, a.touched, a.status = tape{}, 0, false, Planning
		a.bestValue = infinite
	}
	a.touched = a.touched && a.targetHash == f.targetHash || touches(b.Box(), f.wanted.areas)
	if a.targetHash == f.targetHash && a.repairs == f.repairs {
		return
	}
	if b.supported() && f.planner.sim.stopped(b) && a.tape.pauses() {
		a.replanIn = 0 // it is only waiting
	}
	// A chaser's target changes all the time, and the last routes will do until there are new ones.
	if a.status == Arrived || !f.chasing() {
		a.status = Planning
	}
	a.targetHash, a.repairs, a.failures, a.bestValue = f.targetHash, f.repairs, 0, infinite
}

// stillWorks reports whether the rest of a tape still ends safely.
func (p *planner) stillWorks(b body, t *tape) bool {
	return p.sim.play(&b, t.rest(), 0) && b.supported() && p.sim.stopped(&b)
}
