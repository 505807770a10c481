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
	Planning  Status = iota // its field has no routes to this target yet, or it has yet to land
	Following               // it has a route, and will arrive unless the game interferes
	Venturing               // it has a route, but one past a hazard that moves, or anything else that may leave it no way by; or one to a key
	Arrived                 // it is at the target, or has touched it
	NoRoute                 // it goes to the nearest place that it can reach, and waits there; see [Field.Searching]
	Blocked                 // it has a route, but finds no safe move or makes no headway; it keeps trying
)

// String returns the status in lower case, such as "no route".
func (s Status) String() string {
	return nameOf(s, "planning", "following", "venturing", "arrived", "no route", "blocked")
}

// Agent steers one character. The zero Agent is ready. It is a plain value with no
// pointers: copy it for a snapshot, and compare it with ==. It may change fields at any time.
type Agent struct {
	targetHash uint64 // its field's, at the last call
	edits      uint32 // likewise
	ticket     uint32 // of the long plan that it waits for, or 0
	waited     uint16 // ticks for which the budget has kept it waiting
	lead       uint16 // ticks that its next long plan may take; 0 unless it needs one
	mark       uint8  // that the last buttons should have left
	touched    bool   // it has touched its target's areas
	unchecked  bool   // the world has changed where its plan goes
	progress
	tape tape
	area fix.Box // that the plan goes through
	used usedThings
}

// progress is what a decision changes in an agent, besides its plan.
type progress struct {
	replanIn  int32 // ticks until it would like a new plan; the rest of the tape only keeps it safe
	status    Status
	failures  uint8  // decisions in a row that found no way on
	stalls    uint8  // decisions in a row that were no nearer than the record
	bestValue value  // the lowest that it has decided at
	bestTick  int32  // and when
	reroutes  uint32 // its field's, at the last decision
}

// Status returns what the agent was doing at the last call of Steer.
func (a *Agent) Status() Status { return a.status }

// Steer returns the buttons for a character's next step, which is to be taken through the tick of at.
// Call it before every step. It never changes s. If the game has moved or
// knocked the character since the last call, it plans again.
func (a *Agent) Steer(f *Field, at world.Moment, s *platformer.State) platformer.Input {
	f.sync()
	f.steered++
	state := move.Of(s)
	a.observe(f, state)
	if a.replanIn == 0 || a.unchecked {
		f.decide(a, f.begin(a, state, (*collide.Moment)(&at)))
		f.end()
	}
	if a.touched || state.Box().Overlaps(f.chased) {
		a.status = Arrived
	}
	if len(f.stops) > 0 {
		f.advancePatrol(a, at.Tick)
	}

	in, mark := a.tape.take()
	if mark == 0 || f.g.things != nil {
		b := f.begin(a, state, (*collide.Moment)(&at))
		f.planner.sim.until++ // this step cannot wait, and the allowance has room for it
		f.planner.sim.step(b, in)
		mark, a.used = markOf(&b.State), b.used
		f.spent++
	}
	a.mark, a.replanIn = mark, max(a.replanIn-1, 0)
	return platformer.Input(in.Unpack())
}

// observe takes in what has changed since the last tick.
func (a *Agent) observe(f *Field, s *move.State) {
	if markOf(s) != a.mark {
		a.forget()
	}
	if a.edits != f.edits {
		a.unchecked = a.unchecked || len(a.tape.rest()) > 0 && f.editedSince(a.edits, a.area)
		a.edits = f.edits
	}
	if a.targetHash != f.targetHash {
		if (s.Grounded || s.Mode.Foothold()) && f.planner.sim.atRest(s) && a.tape.pauses() {
			a.replanIn = 0 // it is only waiting
		}
		// A character's place changes all the time, and the last routes will do until there are new ones.
		if !f.moving {
			a.status, a.ticket = Planning, 0
		} else if a.status == Arrived {
			a.status = Planning
		}
		a.targetHash, a.touched, a.failures, a.bestValue = f.targetHash, false, 0, infinite
	}
	a.touched = a.touched || len(f.wanted.areas) > 0 && touches(s.Box(), f.wanted.areas)
}

// forget drops a plan that no longer holds.
func (a *Agent) forget() {
	a.tape, a.ticket, a.lead, a.touched, a.unchecked = tape{}, 0, 0, false, false
	a.replanIn, a.status, a.bestValue = 0, Planning, infinite
}

// begin prepares the field's planner for an agent, with what is left of the tick's allowance, and returns its body.
func (f *Field) begin(a *Agent, s *move.State, at *collide.Moment) *body {
	sim := f.planner.sim
	sim.setWorld(actual, *at)
	sim.steps, sim.until, sim.cut = 0, max(f.allowance, 0), false
	f.body = body{State: *s, tick: at.Tick - 1, used: a.used}
	return &f.body
}

// end pays for what the planner has done since.
func (f *Field) end() {
	f.charge(f.planner.sim.steps)
	f.agentsSpent += f.planner.sim.steps
}

// decide checks an agent's plan or gives it a new one, if the budget allows.
func (f *Field) decide(a *Agent, b *body) {
	p := f.planner
	if a.ticket != 0 && f.awaitLongPlan(a, b) || !f.mayPlan(a) {
		return
	}
	p.sim.spend(1)
	p.outlook = f.outlookOf(a)
	if a.unchecked {
		full := f.allowance >= usualBudget/2
		if works := p.stillWorks(a, *b); !works && !p.sim.cut {
			a.forget()
		} else if works && b.supported() && p.sim.stopped(b) && a.tape.pauses() {
			a.replanIn = 0 // it may have no more need to wait
		}
		a.unchecked = p.sim.cut && !full // a plan that is too long to check has been checked for long enough
		if a.replanIn > 0 || a.unchecked {
			return
		}
	}
	if a.lead > 0 && f.longPlan.taken(b.tick) && p.calm(b) {
		a.replanIn = int32(p.g.second/8 + 1) // it has nothing to gain by trying again
		return
	}
	before := a.progress
	p.sim.until -= usualBudget / 16 // for what follows a cut
	p.replan(a, b)
	f.askToExplore(p.stranded)
	if p.sim.cut && p.score == infinite {
		a.failures, a.stalls = before.failures, before.stalls
		if before.status == Blocked && a.status != NoRoute {
			a.status = Blocked
		}
		p.sim.until, p.sim.cut = p.sim.until+usualBudget/16+maxLead(p.g), false
		f.startLongPlan(a, b)
	} else {
		a.lead = 0
	}
}

// outlookOf returns what a decision needs to know of the field.
func (f *Field) outlookOf(a *Agent) outlook {
	o := outlook{
		point: f.point, share: f.agentShare, budget: f.budget, reroutes: f.reroutes, moving: f.moving,
		aimed: f.aimed(), doubtful: f.ready.doubtful || !f.g.todo.empty(),
	}
	if f.usable() {
		o.routes = f.ready
	}
	o.unsettled = o.doubtful || !f.current()
	o.holds = !f.moving && (o.unsettled || f.agentShare > ampleShare && f.mayExplore(a.bestValue))
	return o
}
