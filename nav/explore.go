package nav

import (
	"math/bits"
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file is the search for moves. A run holds the same buttons until it lands,
// dies or gets to where an earlier run was. It leaves forks behind it, from which
// other buttons are tried later. What the search is for is up to a quest.

// quest directs a search.
type quest interface {
	// onFoot is told of a run that is at a node and has not left its footing.
	// It reports whether the run goes on, and whether forks may be left there.
	onFoot(f *fork, at nodeID) (goOn, forks bool)
	// landed is told of a run that has come down by a node.
	landed(f *fork, at nodeID)
	// rank returns the turn of a fork, lowest first; or false if its run is not worth going on with.
	rank(f *fork) (turn uint64, ok bool)
}

// origin is where a leap begins, at rest.
type origin struct {
	start nodeID
	lean  int8    // the end of the sway from which it was found
	back  fix.Num // from the node's place, for a longer run-up
}

// fork is a point of a run.
type fork struct {
	body
	parent int32      // indexes explorer.forks; -1 for a start
	in     move.Input // held since the parent
	again  move.Input // those of in that were first let go for a tick, so as to be pressed
	turns  uint8      // changes of buttons so far, less those forgiven for climbing
	length uint8      // presses so far, at most
	fresh  bool       // no earlier run came by its cell with as much to spend
	climbs bool       // it is the first to be on a wall at that height
	flown  bool       // it has left its footing

	only move.Input // if set, the one option that is tried here

	origin
	from    nodeID // the last node that it passed before that
	at      nodeID // where it landed, if it has
	runUp   int32
	takeOff fix.Vec
}

// explorer searches. It keeps its memory between searches.
type explorer struct {
	stage
	quest   quest
	roams   bool // runs may turn round and wait, as well as leave their footing
	limit   int  // the count of steps at which the search ends
	spare   int  // steps that a climb may add to that
	timed   bool // the same place is another at a later time
	forks   []fork
	queue   heap
	seen    []uint32
	run     fork
	options []move.Input
}

// begin starts a search of about that many steps.
func (e *explorer) begin(q quest, steps int) {
	size := 1 << bits.Len(uint(2*steps+1024))
	if size > cap(e.seen) {
		e.seen = make([]uint32, size)
	}
	e.quest, e.forks, e.queue, e.seen = q, e.forks[:0], e.queue[:0], e.seen[:size]
	e.limit, e.spare, e.roams, e.timed = e.steps+steps, steps, false, false
	clear(e.seen)
}

// plant adds a start, and returns its index.
func (e *explorer) plant(b body, o origin, from nodeID) int32 {
	e.forks = append(e.forks, fork{body: b, parent: -1, origin: o, from: from, flown: !b.footed(), takeOff: b.Pos, fresh: true})
	return int32(len(e.forks) - 1)
}

// explore tries the forks in turn, until none is left or the steps are spent.
func (e *explorer) explore() {
	for len(e.queue) > 0 && (e.steps < e.limit || e.forks[e.queue[0].id].only != 0) {
		next := e.queue.pop()
		turn, ok := e.quest.rank(&e.forks[next.id])
		switch key := turnKey(turn+1, next.id); {
		case !ok:
		case key > next.key && e.forks[next.id].only == 0:
			e.queue.push(key, next.id) // what has been found since has made it less urgent
		default:
			e.branch(next.id)
		}
	}
}

// turnKey orders forks by turn, and the older first.
func turnKey(turn uint64, i int32) uint64 { return turn<<26 | uint64(i) }

// branch follows each option at a fork.
func (e *explorer) branch(i int32) {
	for _, in := range e.optionsAt(&e.forks[i]) {
		e.follow(i, in)
	}
}

// follow makes one run from a fork.
func (e *explorer) follow(parent int32, option move.Input) {
	const maxStale = 24
	f, in := &e.run, option&^anew
	if !e.depart(parent, option) {
		return
	}
	last, forks, stale := ^uint64(0), true, 0
	for idle := 0; idle < e.second && !e.overlong(f) && e.advance(in, forks); idle++ {
		spot := e.spot(f)
		brink := f.Coyote && !f.Grounded && f.AirTicks+1 == e.tu.Jump.Coyote
		if spot == last && !brink {
			if f.Pushing && f.Grounded && !e.timed {
				return
			}
			continue
		}
		last, idle = spot, 0
		var goOn, bounces bool
		if f.footed() && f.Mode != move.Dashing {
			if goOn, forks, bounces = e.arrive(f); !goOn {
				return
			}
		}
		// A plain jump is followed for longer: a few units more of it can clear a gap.
		if !e.novel(spot^e.motion(f)) && !brink && forks {
			if stale++; stale > maxStale || f.turns > 1 || !f.flown {
				return
			}
		}
		switch {
		case !forks:
		case f.turns == 1 && (brink || bounces):
			f.turns = 0 // a jump from here is still a plain one
			e.leaveFork(f, true)
			f.turns = 1
		case !e.leaveFork(f, brink):
			return
		}
	}
}

// overlong reports whether a run has gone on too long to be a move, as one that bounces on a spring does.
func (e *explorer) overlong(f *fork) bool { return int(f.ticks) >= 30*e.second }

// depart begins a run at a fork.
func (e *explorer) depart(parent int32, option move.Input) bool {
	f, in := &e.run, option&^anew
	*f = e.forks[parent]
	if f.again = 0; option&anew != 0 {
		f.again = in & f.Held & pressable(in)
	}
	if f.flown || f.parent >= 0 {
		f.turns++
	}
	f.parent, f.in, f.only, f.length = parent, in, 0, f.length+1+uint8(min(f.again, 1))
	return f.length <= maxLeapPresses && (f.again == 0 || e.step(&f.body, in&^f.again))
}

// advance plays a tick of the run, and notes its take-off. If it has run off a ledge, it leaves a fork on the last tick before.
func (e *explorer) advance(in move.Input, forks bool) (lives bool) {
	f := &e.run
	if f.flown {
		return e.step(&f.body, in)
	}
	before := f.body
	if lives = e.step(&f.body, in); !lives || f.footed() && f.Mode != move.Dashing {
		return lives
	}
	if f.runUp, f.takeOff = before.ticks, before.Pos; forks && f.Coyote && before.ticks > e.forks[f.parent].ticks {
		f.body, before = before, f.body
		e.leaveFork(f, true)
		f.body = before
	}
	f.flown, f.turns = true, max(f.turns, 1)
	return true
}

// arrive deals with a run that has a footing. One that bounces is too fast to stop there, but may jump on.
func (e *explorer) arrive(f *fork) (goOn, forks, bounces bool) {
	at := e.nodeUnder(&f.body)
	if at != none && !f.flown && (f.start == none || e.nodes[at].clock == e.nodes[f.start].clock) {
		goOn, forks = e.quest.onFoot(f, at)
		return goOn, forks, false
	}
	goOn = at == none
	if at == none && f.events&move.Landed != 0 {
		at = e.nodeNear(&f.body)
	}
	if at != none {
		if bounces = e.slides(f, at); !bounces {
			e.quest.landed(f, at)
		}
	}
	return goOn || bounces, f.from != none || f.start == none, bounces
}

// slides reports whether a run is at the end of a floor at a speed that it cannot shed there.
func (e *explorer) slides(f *fork, at nodeID) bool {
	n, way := &e.nodes[at], f.Vel.X.Sign()
	if !f.Grounded || n.clock != nil || f.Vel.X.Abs().Mul(f.Vel.X.Abs().Div(e.top))*fix.Num(e.runUp) < 2*e.pitch.X {
		return false
	}
	e.noteCells(e.around(n.feet, 1, 0))
	if slices.ContainsFunc(n.strides, func(s edge) bool { return (e.nodes[s.to].feet.X - n.feet.X).Sign() == way }) {
		return false
	}
	stop := f.body
	return !e.brake(&stop)
}

// leaveFork queues the present point of a run, and reports whether the run is worth going on with.
func (e *explorer) leaveFork(f *fork, urgent bool) bool {
	col, row := e.cellOf(f.Pos)
	cell := uint64(col)<<40 | uint64(row)<<16 | e.reserves(f)
	f.fresh = e.novel(^(cell<<2 | uint64(f.Vel.Y.Sign()+1))) || urgent
	// A climb takes many turns. Each new height is worth as much as a first jump, and earns the search more steps.
	if f.climbs = e.clings(f) && f.Pos.Y < f.takeOff.Y && e.novel(cell*3+1); f.climbs {
		f.turns, f.fresh = 1, true
		e.limit += min(e.second, e.spare)
		e.spare -= min(e.second, e.spare)
	}
	turn, ok := e.quest.rank(f)
	if !ok {
		return false
	}
	e.enqueue(f, turn+1)
	// A handhold is cheap to try, and often the only way on.
	if f.flown && (f.Mode == move.Hanging || e.byLadder(f) && e.novel(cell*5+2)) {
		f.only = move.Up
		e.enqueue(f, 0)
		f.only = 0
	}
	return true
}

func (e *explorer) enqueue(f *fork, turn uint64) {
	e.queue.push(turnKey(turn, int32(len(e.forks))), int32(len(e.forks)))
	e.forks = append(e.forks, *f)
}

// clings reports whether a body is at a wall that it can climb or jump off.
func (e *explorer) clings(f *fork) bool {
	return !f.Grounded && (e.tu.Wall.Jump || e.tu.Climb.Enabled) && (f.Pushing || f.Mode == move.Climbing || f.Mode == move.WallSliding)
}

// retrace puts the buttons that led to a point into keys.
func (e *explorer) retrace(f *fork) []move.Input {
	keys := e.keys[:f.ticks]
	for ; f.parent >= 0; f = &e.forks[f.parent] {
		since := keys[e.forks[f.parent].ticks:f.ticks]
		for i := range since {
			since[i] = f.in
		}
		since[0] &^= f.again
	}
	return keys
}
