package nav

import (
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/core/pqueue"
)

// This file is the solver's kind of search. The search for moves tries the few simple ones from a floor. A probe
// heads for somewhere, goes on through its landings, and tells states apart ever more finely for as long as it is stuck.

// resolutions is how many sizes states are told apart at. The coarsest is a cell, and each next is half of that.
const resolutions = 5

// prober directs a probe.
type prober interface {
	rootBody(root int32) body
	// reached is told of a body that has a footing, and reports whether that is all that it wants.
	reached(pt *point, b *body, at nodeID) (enough bool)
}

// point is a state that a probe has come to: its parent's, after holding some buttons.
type point struct {
	parent, root  int32
	body          int32 // indexes probe.bodies; -1 until it is first expanded
	ticks         int32 // from its root
	foothold      int32 // the guide's distance when it last had one
	in, repressed move.Input
	length, tried uint8 // presses so far, at most; and actions
	midway        bool  // its buttons were held on past it
}

// probe is a best-first search over buttons, with a frontier for each resolution. It keeps its memory between uses.
type probe struct {
	g      *graph
	sim    *simulator
	search *search // for its choice of actions
	guide  guide
	prober prober
	limit  int
	enough bool

	points    chunks[point]
	bodies    chunks[body]
	seen      keySet
	visits    []uint16 // by a hash of the cell and the resolution
	open      [resolutions]pqueue.Queue[int64, int32]
	spent     [resolutions]int
	cellTicks int32 // in which it runs across a cell
	fork      fork
	point     point
	body, was body
}

func newProbe(s *search) *probe {
	cellTicks := min(max(s.g.cell.X/s.g.topSpeed, 1), fix.Num(s.g.second/4+1))
	return &probe{g: s.g, sim: s.sim, search: s, guide: guide{sim: s.sim}, cellTicks: int32(cellTicks)}
}

func (p *probe) begin(v prober, steps int) {
	const visitSlots = 1 << 15
	p.prober, p.limit, p.points.len, p.bodies.len, p.spent = v, p.sim.steps+steps, 0, 0, [resolutions]int{}
	p.sim.spend(usualBudget / 8)
	p.seen.reset(steps)
	p.visits = append(p.visits[:0], make([]uint16, visitSlots)...)
	for i := range p.open {
		p.open[i].Clear()
	}
}

// addRoot adds a start, unless the guide knows no way from there.
func (p *probe) addRoot(root int32, feet fix.Vec) {
	if distance := p.guide.at(feet); distance != unguided {
		p.open[0].Push(int64(distance), p.points.add(&point{parent: -1, root: root, body: -1, foothold: distance}))
	}
}

// nextFrontier shares the work among those that have points waiting, with a head start for the coarser. It returns -1 if none has.
func (p *probe) nextFrontier() (next int) {
	headStart, least := 40*p.g.second, 0
	next = -1
	for i := range resolutions {
		if due := (p.spent[i] + i*headStart) * min(i+1, 3); p.open[i].Len() > 0 && (next < 0 || due < least) {
			next, least = i, due
		}
	}
	return next
}

func (p *probe) waits() bool { return p.nextFrontier() >= 0 }

// run goes on until the prober has had enough, or the limit is reached.
func (p *probe) run() {
	p.enough = false
	for i := p.nextFrontier(); i >= 0 && !p.enough && p.sim.steps < p.limit && p.sim.spend(2); i = p.nextFrontier() {
		before := p.sim.steps
		p.expand(i)
		p.spent[i] += p.sim.steps - before + 1
	}
}

// expand tries one more action from the most promising point of a frontier.
func (p *probe) expand(resolution int) {
	rank, id := p.open[resolution].Pop()
	pt := p.points.at(id)
	if pt.body < 0 {
		p.replay(pt)
		pt.body = p.bodies.add(&p.body)
	}
	actions := p.actionsAt(pt)
	if int(pt.tried) >= min(len(actions), 255) {
		return
	}
	action := actions[pt.tried]
	pt.tried++
	if int(pt.tried) < len(actions) {
		p.open[resolution].Push(rank+int64(min(pt.tried-1, 2))*acrossCell/4, id)
	}
	p.hold(id, action, resolution)
}

// replay puts a point's state into p.body.
func (p *probe) replay(pt *point) {
	if pt.parent < 0 {
		p.body = p.prober.rootBody(pt.root)
		return
	}
	p.body = *p.bodies.at(p.points.at(pt.parent).body)
	p.sim.step(&p.body, pt.in&^pt.repressed)
	p.sim.hold(&p.body, pt.in, int(pt.ticks-p.body.ticks))
}

// actionsAt lists what is worth trying at a point. They are good until the next call.
func (p *probe) actionsAt(pt *point) []move.Input {
	f, s, tu := &p.fork, p.search, p.g.tu
	f.body, f.parent, f.in = *p.bodies.at(pt.body), pt.parent, pt.in
	b := &f.body
	f.airborne, s.anyDirection = !b.supported(), true
	if !pt.midway {
		f.parent = -1 // so that the same buttons are tried too
	}
	s.actionsAt(f)
	ahead := fix.Num(b.Facing())
	switch {
	case b.Mode == move.OnLadder || b.Mode == move.Swimming:
		s.tryEachWay(f, move.Up)
		s.tryEachWay(f, move.Down)
	case b.Mode == move.Climbing:
		s.try(p.g.toward(fix.Num(b.Side))|move.Grab|move.Up, p.g.toward(fix.Num(b.Side))|move.Grab|pressJump)
	case b.Grounded:
		s.try(pushed(ahead*move.FullAxis/4), pushed(-ahead*move.FullAxis/4))
		if tu.Crouch.Enabled {
			s.tryEachWay(f, move.Down)
		}
		if tu.Dash.EightWays && tu.Dash.Enabled && b.Dashes < tu.Dash.Charges {
			s.tryEachWay(f, move.Up|pressDash)
		}
	case tu.Dash.EightWays && tu.Dash.Enabled && b.Dashes < tu.Dash.Charges && b.Mode != move.Dashing:
		s.tryEachWay(f, move.Down|pressDash)
	}
	if b.Crouched { // it may stay so through a jump, and fit where it otherwise would not
		s.tryEachWay(f, move.Down|pressJump)
		s.tryEachWay(f, move.Down|pt.in&move.JumpButton)
	}
	return s.actions
}

// hold holds an action from a point, and adds the states on the way.
func (p *probe) hold(parent int32, action move.Input, resolution int) {
	const maxIdle = 3 // cells' worth of ticks for which a body with a foothold goes on without finding anything new
	pt, b, in := &p.point, &p.body, action&^repress
	*pt = *p.points.at(parent)
	*b, pt.repressed = *p.bodies.at(pt.body), 0
	if action&repress != 0 {
		pt.repressed = in & b.Held & pressable(in)
	}
	pt.parent, pt.in, pt.body, pt.tried, pt.length = parent, in, -1, 0, pt.length+1+uint8(min(pt.repressed, 1))
	if pt.length > maxJumpPresses || pt.repressed != 0 && !p.sim.step(b, in&^pt.repressed) {
		return
	}
	every, lastNew := max(p.cellTicks>>resolution, 1), int32(0)
	for n := int32(1); int(b.ticks) < 60*p.g.second && int(n) < 10*p.g.second; n++ {
		pos, vel, mode, pushing, held, couldJump := b.Pos, b.Vel, b.Mode, b.Pushing, hasFoothold(b), p.canJump(b)
		if couldJump && n > 1 {
			p.was = *b
		}
		if !p.sim.step(b, in) {
			return
		}
		if couldJump && n > 1 && !p.canJump(b) && b.events&move.Jumped == 0 {
			pt.midway = true
			p.add(&p.was, resolutions, true) // the last moment for a jump, where a hair counts
		}
		holds := hasFoothold(b)
		last := holds && (!held || n-lastNew > (maxIdle+2)*p.cellTicks) || b.done ||
			b.Pos == pos && b.Vel == vel && n > 1 && b.Mode != move.Dashing && !b.Stunned() && p.periodNear(b) == 0
		turning := b.Mode != mode || b.Pushing != pushing || vel.Y < 0 && b.Vel.Y >= 0 || b.events&teleported != 0
		if !last && !turning && n%every != 0 {
			continue
		}
		pt.midway, pt.ticks = !last, b.ticks
		if b.supported() && b.Mode != move.Dashing && p.prober.reached(pt, b, p.sim.nodeNear(b)) {
			p.enough = true
			return
		}
		if !b.done && p.add(b, resolution, false) {
			lastNew = n
		}
		if last {
			return
		}
	}
}

func hasFoothold(b *body) bool { return b.Grounded || b.Mode.Foothold() }

// canJump reports whether a press on the next tick would jump from the ground.
func (p *probe) canJump(b *body) bool {
	return b.Grounded || b.Coyote && b.AirTicks < p.g.tu.Jump.Coyote
}

// periodNear returns the common period of what comes and goes near a body, or 0.
func (p *probe) periodNear(b *body) int {
	near := b.Box().Grow(5 * p.g.cell.Span())
	if p.sim.layer == actual {
		return p.g.anyPeriodIn(near)
	}
	return p.g.periodIn(near)
}

// add adds p.point, with that state, if it is new at some resolution; from is its parent's. It reports whether it was.
func (p *probe) add(b *body, from int, edge bool) bool {
	key := p.keyOf(b, edge)
	finest, resolution, holds := key.at(resolutions-1), 0, hasFoothold(b)
	if p.seen.has(finest) {
		return false
	}
	for resolution < resolutions-1 && p.seen.has(key.at(resolution)) {
		resolution++
	}
	distance := p.guide.at(b.Pos)
	if b.touched != 0 {
		distance = 0 // it has only to land
	}
	// The air has too many states to keep fine ones before their turn.
	if !holds && resolution > from+1 || distance == unguided || !p.sim.spend(2) {
		return false
	}
	p.seen.add(finest)
	p.seen.add(key.at(resolution))

	pt, tu, rank := &p.point, p.g.tu, int64(distance)
	switch {
	case holds || p.canJump(b) || b.Rise == move.Thrown || tu.Wall.Jump && b.Pushing:
		pt.foothold = distance
	case b.AirJumps < tu.AirJump.Count || tu.Dash.Enabled && b.Dashes < tu.Dash.Charges:
		rank += 2 * acrossCell
	default:
		// Progress in the air counts only once it lands. Most such states are falling into a pit.
		rank += int64(min(max(pt.foothold-distance, 0), 16*acrossCell)) + 2*acrossCell
	}
	// No one place may take up all the work, and a short plan is the more likely to work again.
	col, row := p.g.cellOf(b.Pos)
	standing := bit(holds || p.canJump(b))
	visits := &p.visits[scramble(uint64(col)<<32|uint64(row)<<8|uint64(resolution)<<2|standing<<1|bit(b.touched != 0))>>49]
	rank += int64(*visits)*acrossCell/int64(2<<resolution<<(3*standing)) + int64(b.ticks)*acrossCell/int64(12*p.cellTicks) + int64(pt.length)*acrossCell/8
	*visits = min(*visits, 1<<16-2) + 1
	pt.ticks = b.ticks
	p.open[resolution].Push(rank, p.points.add(pt))
	return true
}

// stateKey is what tells a state from others, at the finest resolution.
type stateKey struct {
	coarse, fine uint64 // hashes of what counts at every resolution, and at the finer ones
	measures     [6]int64
}

func (p *probe) keyOf(b *body, edge bool) (k stateKey) {
	const finest = 1 << (resolutions - 1)
	g := p.g
	k.coarse = bit(b.Grounded) | bit(b.Crouched)<<1 | bit(p.canJump(b))<<2 | bit(edge)<<3 | bit(b.Stunned())<<4 | bit(b.Pushing && !b.Grounded)<<5 |
		bit(b.touched != 0)<<6 | uint64(b.Mode)<<8 | uint64(b.AirJumps)<<16 | uint64(b.Dashes)<<24
	for _, word := range b.Memory {
		k.coarse = k.coarse*31 + uint64(word)
	}
	k.fine = uint64(b.Rise) | bit(b.Held.Has(move.JumpButton))<<2 | bit(b.FacingLeft)<<3 | uint64(b.Tier)<<4 | uint64(b.Gait*4/fix.One)<<8
	if g.things != nil {
		k.coarse, k.fine = k.coarse+b.used.key(), k.fine+uint64(b.used.recent[0].age/4)<<16
	}
	d := b.Pos.Sub(g.origin).Add(fix.Vec{X: 64 * g.cell.X, Y: 64 * g.cell.Y}) // a run may leave the grid
	speed := func(per divisor, v fix.Num) int64 {
		return int64(per.into(v.Abs()*finest*3/2))*int64(v.Sign()) + finest/2 // so that rest lies in the middle of a coarse step
	}
	k.measures = [...]int64{
		int64(g.perWidth.into(d.X * finest << (2 * bit(edge)))), int64(g.perHeight.into((d.Y - 1) * finest)),
		speed(g.perTopSpeed, b.Vel.X), speed(g.perJumpSpeed, b.Vel.Y), 0, 0,
	}
	if b.Fatigue != 0 {
		k.measures[4] = int64(b.Fatigue * 2 * finest / (g.tu.Climb.Stamina + 1))
	}
	if period := p.periodNear(b); period != 0 {
		k.measures[5] = int64(ticksUntil(0, b.tick, period)) * finest / 2 / int64(p.cellTicks)
	}
	return k
}

// at returns the hash of k at one resolution.
func (k *stateKey) at(resolution int) uint64 {
	hash := scramble(k.coarse) + uint64(resolution)
	if resolution > 1 {
		hash = scramble(hash) + k.fine
	}
	for _, n := range k.measures {
		hash = (hash^hash>>29)*0x9E3779B97F4A7C15 + uint64(n>>(resolutions-1-resolution))
	}
	return hash
}

// retrace puts the buttons that led to a point into the simulator's inputs.
func (p *probe) retrace(pt *point) []move.Input {
	inputs := p.sim.inputs[:pt.ticks]
	for ; pt.parent >= 0; pt = p.points.at(pt.parent) {
		fillInputs(inputs[p.points.at(pt.parent).ticks:pt.ticks], pt.in, pt.repressed)
	}
	return inputs
}
