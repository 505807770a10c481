package nav

import (
	"math"
	"math/bits"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/core/pqueue"
)

// This file is the search for moves. A run holds the same buttons until it lands,
// dies or gets to where an earlier run was. It leaves forks behind it, from which
// other buttons are tried later. What the search is for is up to a visitor.

// visitor directs a search.
type visitor interface {
	// onFloor is told of a run that is at a node and has not left its footing.
	// It reports whether the run goes on, and whether forks may be left there.
	onFloor(f *fork, at nodeID) (goOn, forks bool)
	// landed is told of a run that has come down by a node.
	landed(f *fork, at nodeID)
	// priority ranks a fork, lowest first; or false if its run is not worth going on with.
	priority(f *fork) (rank uint64, ok bool)
}

// origin is where a jump begins, at rest.
type origin struct {
	start nodeID
	side  int8    // the end of the tolerance from which it was found
	back  fix.Num // from the node's place, for a longer run-up
}

// fork is a point of a run.
type fork struct {
	body      body
	parent    int32      // indexes search.forks; -1 for a start
	in        move.Input // held since the parent
	repressed move.Input // those of in that were first let go for a tick, so as to be pressed
	turns     uint8      // changes of buttons so far, less those forgiven for climbing
	length    uint8      // presses so far, at most
	fresh     bool       // no earlier run came by its cell with as much to spend
	newHeight bool       // it is the first to be on a wall at that height
	airborne  bool       // it has left its footing

	forced move.Input // if set, the one action that is tried here

	origin
	from    nodeID // the last node that it passed before that
	at      nodeID // where it landed, if it has
	runUp   int32
	takeOff fix.Vec
}

// search is a best-first search over buttons. It keeps its memory between uses.
type search struct {
	g            *graph
	sim          *simulator
	visitor      visitor
	anyDirection bool   // runs may turn round and wait, as well as leave their footing
	limit        int    // the count of steps at which the search ends
	patience     int    // it ends sooner if it finds nothing new for that many
	maxRank      uint64 // of a fork that is worth trying
	lastNews     int    // the count at which it last did
	climbBudget  int    // steps that a climb may add to that
	timed        bool   // the same place is another at a later time
	forks        chunks[fork]
	open         pqueue.Queue[uint64, int32]
	seen         keySet
	run          fork
	actions      []move.Input
}

// begin starts a search of about that many steps.
func (s *search) begin(v visitor, steps int) {
	s.visitor, s.forks.len = v, 0
	s.seen.reset(2 * steps)
	s.open.Clear()
	s.patience, s.maxRank = 2*steps, math.MaxUint64
	s.limit, s.climbBudget, s.anyDirection, s.timed = s.sim.steps+steps, steps, false, false
}

// addRoot adds a start, and returns its index.
func (s *search) addRoot(b body, o origin, from nodeID) int32 {
	return s.forks.add(&fork{body: b, parent: -1, origin: o, from: from, airborne: !b.supported(), takeOff: b.Pos, fresh: true})
}

// expandAll tries the forks in turn, until none is left or the steps are spent.
func (s *search) expandAll() {
	s.lastNews = s.sim.steps
	for s.open.Len() > 0 && !s.sim.cut && (s.sim.steps < min(s.limit, s.lastNews+s.patience) || s.forks.at(s.open.Peek()).forced != 0) {
		queued, next := s.open.Pop()
		rank, ok := s.visitor.priority(s.forks.at(next))
		switch key := openKey(rank+1, next); {
		case !ok, rank > s.maxRank && s.forks.at(next).forced == 0:
		case key > queued && s.forks.at(next).forced == 0:
			s.open.Push(key, next) // what has been found since has made it less urgent
		default:
			s.expand(next)
		}
	}
}

// openKey orders forks by rank, and the older first.
func openKey(rank uint64, i int32) uint64 { return rank<<26 | uint64(i) }

// expand follows each action at a fork.
func (s *search) expand(i int32) {
	for _, in := range s.actionsAt(s.forks.at(i)) {
		s.rollOut(i, in)
	}
}

// rollOut makes one run from a fork.
func (s *search) rollOut(parent int32, action move.Input) {
	const maxStale = 24
	f, in := &s.run, action&^repress
	if !s.beginRun(parent, action) {
		return
	}
	last, forks, stale := ^uint64(0), true, 0
	for idle := 0; idle < s.g.second && !s.tooLong(f) && s.stepRun(in, forks); idle++ {
		if f.body.done {
			s.visitor.landed(f, none)
			return
		}
		position := s.positionKey(f)
		lastCoyote := f.body.Coyote && !f.body.Grounded && f.body.AirTicks+1 == s.g.tu.Jump.Coyote
		if position == last && !lastCoyote {
			if f.body.Pushing && f.body.Grounded && !s.timed {
				return
			}
			continue
		}
		last, idle = position, 0
		var goOn, bounces bool
		if f.body.supported() && f.body.Mode != move.Dashing {
			goOn, forks, bounces = s.visitFloor(f)
			if !goOn {
				return
			}
		}
		// A plain jump is followed for longer: a few units more of it can clear a gap.
		if !s.seen.add(position^s.motionKey(f)) && !lastCoyote && forks {
			stale++
			if stale > maxStale || f.turns > 1 || !f.airborne {
				return
			}
		}
		switch {
		case !forks:
		case f.turns == 1 && (lastCoyote || bounces):
			f.turns = 0 // a jump from here is still a plain one
			s.addFork(f, true)
			f.turns = 1
		case !s.addFork(f, lastCoyote):
			return
		}
	}
}

// tooLong reports whether a run has gone on too long to be a move, as one that bounces on a spring does.
func (s *search) tooLong(f *fork) bool { return int(f.body.ticks) >= 30*s.g.second }

// beginRun begins a run at a fork.
func (s *search) beginRun(parent int32, action move.Input) bool {
	f, in := &s.run, action&^repress
	*f = *s.forks.at(parent)
	f.repressed = 0
	if action&repress != 0 {
		f.repressed = in & f.body.Held & pressable(in)
	}
	if f.airborne || f.parent >= 0 {
		f.turns++
	}
	f.parent, f.in, f.forced, f.length = parent, in, 0, f.length+1+uint8(min(f.repressed, 1))
	return f.length <= maxJumpPresses && (f.repressed == 0 || s.sim.step(&f.body, in&^f.repressed))
}

// stepRun plays a tick of the run, and notes its take-off. If it has run off a ledge, it leaves a fork on the last tick before.
func (s *search) stepRun(in move.Input, forks bool) (lives bool) {
	f := &s.run
	if f.airborne {
		return s.sim.step(&f.body, in)
	}
	before := f.body
	lives = s.sim.step(&f.body, in)
	if !lives || f.body.supported() && f.body.Mode != move.Dashing {
		return lives
	}
	f.runUp, f.takeOff = before.ticks, before.Pos
	if forks && f.body.Coyote && before.ticks > s.forks.at(f.parent).body.ticks {
		f.body, before = before, f.body
		s.addFork(f, true)
		f.body = before
	}
	f.airborne, f.turns = true, max(f.turns, 1)
	return true
}

// visitFloor deals with a run that has a footing. One that bounces is too fast to stop there, but may jump on.
func (s *search) visitFloor(f *fork) (goOn, forks, bounces bool) {
	at := s.sim.nodeUnder(&f.body)
	if at != none && !f.airborne && (f.start == none || s.g.nodes[at].mover == s.g.nodes[f.start].mover) {
		goOn, forks = s.visitor.onFloor(f, at)
		return goOn, forks, false
	}
	goOn = at == none
	if at == none && f.body.events&move.Landed != 0 {
		at = s.sim.nodeNear(&f.body)
	}
	if at != none {
		bounces = s.overshoots(f, at)
		if !bounces {
			s.visitor.landed(f, at)
		}
	}
	return goOn || bounces, f.from != none || f.start == none, bounces
}

// overshoots reports whether a run is at the end of a floor at a speed that it cannot shed there.
func (s *search) overshoots(f *fork, at nodeID) bool {
	n, way := &s.g.nodes[at], f.body.Vel.X.Sign()
	if !f.body.Grounded || n.mover != nil || f.body.Vel.X.Abs().Mul(f.body.Vel.X.Abs().Div(s.g.topSpeed))*fix.Num(s.g.runUpTicks) < 2*s.g.cell.X {
		return false
	}
	s.sim.recordCells(s.g.around(n.feet, 1, 0))
	if slices.ContainsFunc(n.walks, func(w edge) bool { return (s.g.nodes[w.to].feet.X - n.feet.X).Sign() == way }) {
		return false
	}
	stop := f.body
	return !s.sim.brake(&stop)
}

// addFork queues the present point of a run, and reports whether the run is worth going on with.
func (s *search) addFork(f *fork, urgent bool) bool {
	col, row := s.g.cellOf(f.body.Pos)
	cell := uint64(col)<<40 | uint64(row)<<16 | s.spentKey(f)
	f.fresh = s.seen.add(^(cell<<2 | uint64(f.body.Vel.Y.Sign()+1))) || urgent
	// A climb takes many turns. Each new height is worth as much as a first jump, and earns the search more steps.
	f.newHeight = s.onWall(f) && f.body.Pos.Y < f.takeOff.Y && s.seen.add(cell*3+1)
	if f.newHeight {
		f.turns, f.fresh = 1, true
		s.lastNews = s.sim.steps
		s.limit += min(s.g.second, s.climbBudget)
		s.climbBudget -= min(s.g.second, s.climbBudget)
	}
	rank, ok := s.visitor.priority(f)
	if !ok {
		return false
	}
	if rank <= s.maxRank {
		s.enqueue(f, rank+1)
	}
	// A handhold is cheap to try, and often the only way on.
	if f.airborne && (f.body.Mode == move.Hanging || s.byLadder(f) && s.seen.add(cell*5+2)) {
		f.forced = move.Up
		s.enqueue(f, 0)
		f.forced = 0
	}
	return true
}

func (s *search) enqueue(f *fork, rank uint64) {
	i := s.forks.add(f)
	s.open.Push(openKey(rank, i), i)
}

// onWall reports whether a body is at a wall that it can climb or jump off.
func (s *search) onWall(f *fork) bool {
	return !f.body.Grounded && (s.g.tu.Wall.Jump || s.g.tu.Climb.Enabled) && (f.body.Pushing || f.body.Mode == move.Climbing || f.body.Mode == move.WallSliding)
}

// retrace puts the buttons that led to a point into the simulator's inputs.
func (s *search) retrace(f *fork) []move.Input {
	inputs := s.sim.inputs[:f.body.ticks]
	for ; f.parent >= 0; f = s.forks.at(f.parent) {
		fillInputs(inputs[s.forks.at(f.parent).body.ticks:f.body.ticks], f.in, f.repressed)
	}
	return inputs
}

// fillInputs holds some buttons through some ticks, but for those that are let go on the first.
func fillInputs(ticks []move.Input, in, repressed move.Input) {
	for i := range ticks {
		ticks[i] = in
	}
	ticks[0] &^= repressed
}

// positionKey tells apart the half cells that a run passes, and what it does there.
func (s *search) positionKey(f *fork) uint64 {
	d := f.body.Pos.Sub(s.g.origin).Add(fix.Vec{X: 64*s.g.cell.X + 1, Y: 64*s.g.cell.Y - collide.Seam}) // a run may leave the grid
	position := s.g.perWidth.about(2*d.X)<<44 ^ s.g.perHeight.about(2*d.Y)<<24 ^ uint64(f.body.Mode)<<4 ^
		bit(f.body.Grounded) ^ bit(f.body.Pushing)<<1 ^ bit(f.body.Vel.Y < 0)<<2 ^ bit(f.body.touched != 0)<<3
	if s.timed {
		position ^= uint64(int(f.body.ticks)*8/s.g.second) << 8
	}
	return position
}

// motionKey tells apart the ways in which runs pass one position.
func (s *search) motionKey(f *fork) uint64 {
	across := fix.Num(s.g.perTopSpeed.about(3*f.body.Vel.X.Abs()+s.g.topSpeed/2)) * f.body.Vel.X.Sign()
	down := fix.Num(s.g.perJumpSpeed.about(3*f.body.Vel.Y.Abs()+1)) * f.body.Vel.Y.Sign()
	way := uint64(across.Clamp(7)+7) | uint64(down.Clamp(3)+3)<<4 | bit(f.airborne)<<7 | s.spentKey(f)<<8 | uint64(f.in)<<24
	return way * 0xD6E8FEB86659FD93
}

// spentKey returns what a body has spent, in 16 bits.
func (s *search) spentKey(f *fork) uint64 {
	spent := uint64(f.body.AirJumps&7) | uint64(f.body.Dashes&7)<<3 | bit(f.body.touched != 0)<<6
	if f.body.Fatigue != 0 && s.g.tu.Climb.Stamina != 0 {
		spent |= uint64(min(2*f.body.Fatigue/s.g.tu.Climb.Stamina, 2)) << 7
	}
	return spent
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// keySet is the states that a search has seen. A key may be forgotten, which only costs time.
type keySet struct{ tags []uint32 }

// reset empties the set, and gives it room for about that many keys.
func (s *keySet) reset(keys int) {
	size := 1 << bits.Len(uint(min(keys, 1<<19-1025)+1024))
	if size > cap(s.tags) {
		s.tags = make([]uint32, size)
	}
	s.tags = s.tags[:size]
	clear(s.tags)
}

func (s *keySet) find(key uint64) (slot *uint32, tag uint32) {
	key = scramble(key)
	return &s.tags[key>>40&uint64(len(s.tags)-1)], uint32(key>>8) | 1
}

func (s *keySet) has(key uint64) bool {
	slot, tag := s.find(key)
	return *slot == tag
}

// add reports whether a key is new.
func (s *keySet) add(key uint64) bool {
	slot, tag := s.find(key)
	known := *slot == tag
	*slot = tag
	return !known
}

func scramble(key uint64) uint64 {
	key = (key ^ key>>29) * 0x9E3779B97F4A7C15
	return (key ^ key>>32) * 0xBF58476D1CE4E5B9
}
