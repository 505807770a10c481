package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

const (
	// buildTick is the tick at which a graph is built: late enough for every path that ends to have ended.
	buildTick = 1 << 29

	maxPhases = 160
	// maxCycle bounds the common period of several things, in ticks. Beyond it the longest stands for all.
	maxCycle = 1 << 12
)

// mover is a collider that moves or blinks in a cycle and is no hazard.
// One that can be stood on has nodes along it, for each of some phases of the cycle.
type mover struct {
	collider *collide.Collider
	swept    fix.Box
	period   int
	phases   [][]nodeID
}

// periodOf returns the ticks in c's cycle, or 0 if it has none for now.
func (g *graph) periodOf(c *collide.Collider) int {
	if m := c.Motion; m != nil && m.Period > 0 && (m.Switch == 0 || g.moment.Switches[m.Switch-1] != 0) {
		return commonPeriod(m.Period, c.Blink.Period)
	}
	return c.Blink.Period
}

func commonPeriod(a, b int) int {
	divisor, rest := a, b
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	if a == 0 || b == 0 || a/divisor > maxCycle/b {
		return max(a, b)
	}
	return a / divisor * b
}

func (g *graph) moverOf(c *collide.Collider) *mover { return g.moverWith(c.Serial) }

func (g *graph) moverWith(serial int) *mover {
	if i, ok := slices.BinarySearchFunc(g.movers, serial, func(k *mover, serial int) int { return k.collider.Serial - serial }); ok {
		return g.movers[i]
	}
	return nil
}

// periodIn returns the common period of the movers that can enter an area, or 0 if none can.
func (g *graph) periodIn(area fix.Box) (period int) {
	for _, k := range g.movers {
		if k.swept.Overlaps(area) {
			period = commonPeriod(period, k.period)
		}
	}
	return period
}

// moverIn reports whether a mover is in an area at some tick, or would be if it had not blinked off.
func (g *graph) moverIn(area fix.Box, tick int) bool {
	return slices.ContainsFunc(g.movers, func(k *mover) bool {
		return k.swept.Overlaps(area) && k.collider.Box.Add(k.collider.Offset(&g.moment, tick)).Overlaps(area)
	})
}

// phaseTick returns a tick at which a cycle is that share of the way round.
func phaseTick(period, phase, phases int) int {
	return buildTick - buildTick%period + phase*period/phases
}

// tickOf returns a tick at which a node is at its place.
func (g *graph) tickOf(id nodeID) int {
	if n := &g.nodes[id]; n.mover != nil {
		return phaseTick(n.mover.period, n.phase, len(n.mover.phases))
	}
	return buildTick
}

// ticksUntil returns how long after now a cycle is as it is at another tick.
func ticksUntil(now, tick, period int) int { return ((tick-now)%period + period) % period }

// waitFor returns the ticks until a node's platform is at the node's phase.
func (g *graph) waitFor(id nodeID, b *body) int {
	if k := g.nodes[id].mover; k != nil {
		return ticksUntil(b.tick, g.tickOf(id), k.period)
	}
	return 0
}

// feetAt returns where a node's place is at some tick.
func (g *graph) feetAt(id nodeID, tick int) fix.Vec {
	n := &g.nodes[id]
	if n.mover == nil {
		return n.feet
	}
	return n.feet.Add(n.mover.collider.Offset(&g.moment, tick)).Sub(n.mover.collider.Offset(&g.moment, g.tickOf(id)))
}

// nodeFor returns the node that a rider is at when the next phase comes.
func (k *mover) nodeFor(g *graph, b *body) (best nodeID) {
	phases := len(k.phases)
	if phases == 0 {
		return none
	}
	least, progress := g.cell.X+g.tu.Half, ticksUntil(0, b.tick, k.period)
	for _, id := range k.phases[(progress*phases+k.period-1)/k.period%phases] {
		if d := g.feetAt(id, b.tick).Sub(b.Pos); g.onOneFloor(d) && d.X.Abs() < least {
			best, least = id, d.X.Abs()
		}
	}
	return best
}

// replaceMovers brings the movers and the threats up to date with the world. It returns the ground of each that has changed.
func (g *graph) replaceMovers() (changed []fix.Box) {
	w, old := collide.Of(g.world), g.movers
	cycles := func(c *collide.Collider) bool { return g.periodOf(c) != 0 }
	threatens := func(c *collide.Collider) bool { return cycles(c) && g.isHazard(c) }
	g.worlds = [layers]*collide.World{w.Without(func(c *collide.Collider) bool { return cycles(c) || g.crumbles(c) }), w.Without(threatens), w}

	var movers []*mover
	var threats []threat
	g.driven = nil
	for _, c := range w.Shapes() {
		switch k := g.moverOf(c); {
		case threatens(c):
			threats = append(threats, threat{c.Territory(), g.periodOf(c)})
		case c.Motion != nil && c.Motion.Driven && !cycles(c):
			g.driven = append(g.driven, c)
		case !cycles(c):
			if ticks := g.ticksOfOnePass(c); ticks > 0 && (g.isHazard(c) || collide.Obstacles.Has(c.Kind)) {
				threats = append(threats, threat{c.Territory(), ticks})
			}
		case k != nil && k.period == g.periodOf(c):
			movers = append(movers, k)
		default:
			movers, changed = append(movers, g.newMover(c)), append(changed, c.Territory())
		}
	}
	g.movers = movers
	for _, k := range old {
		if g.moverOf(k.collider) != k {
			g.removeNodes(slices.Concat(k.phases...))
			g.todo.surveys = slices.DeleteFunc(g.todo.surveys, func(s survey) bool { return s.mover == k })
			changed = append(changed, k.swept)
		}
	}
	if !slices.Equal(threats, g.threats) {
		for _, t := range slices.Concat(threats, g.threats) {
			if !slices.Contains(threats, t) || !slices.Contains(g.threats, t) {
				changed = append(changed, t.area)
			}
		}
		g.threats = threats
	}
	g.swept = append(g.swept, changed...)
	return changed
}

// ticksOfOnePass returns how long c moves, if it has been started on a path that ends.
func (g *graph) ticksOfOnePass(c *collide.Collider) int {
	if m := c.Motion; m != nil && (m.Switch == 0 || g.moment.Switches[m.Switch-1] != 0) {
		return int(m.Stops[len(m.Stops)-1].Time.Floor())
	}
	return 0
}

// newMover gives a platform its phases, about a cell apart along its path.
func (g *graph) newMover(c *collide.Collider) *mover {
	k := &mover{collider: c, swept: c.Territory(), period: g.periodOf(c)}
	if travel := k.swept.Size().Sub(c.Box.Size()); collide.Floors.Has(c.Kind) && !g.crumbles(c) {
		k.phases = make([][]nodeID, min(max(int(2*(travel.X/g.cell.X+travel.Y/g.cell.Y)), 4*k.period/g.second, 4), maxPhases, k.period))
	}
	return k
}

// surveyPhase finds a platform's places at its next phase, about a cell apart, and reports whether there are more phases.
func (b *builder) surveyPhase(s *survey) (more bool) {
	g, k, phase := b.g, s.mover, s.done
	b.sim.setWorld(planned, g.moment)
	tick, slots := phaseTick(k.period, phase, len(k.phases)), max(k.collider.Box.Size().X/g.cell.X, 1)
	box := k.collider.Box.Add(k.collider.Offset(&g.moment, tick))
	b.places = b.places[:0]
	for slot := range min(slots, fix.Num(g.cols)) {
		above := fix.Vec{X: box.Min.X + fix.MulDiv(box.Size().X, 2*slot+1, 2*slots), Y: box.Min.Y}
		if p, floor := b.sim.floorBelow(above, box.Size().Y, tick); floor == k.collider && b.sim.canStay(p, tick) {
			b.places = append(b.places, p)
		}
	}
	if !b.hasPlaces(k.phases[phase]) {
		g.removeNodes(k.phases[phase])
		k.phases[phase] = nil
		for _, p := range b.places {
			id := g.addNode(node{place: p, mover: k, phase: phase, exposed: g.exposedAt(p)})
			k.phases[phase] = append(k.phases[phase], id)
			g.queueJumps(g.newCluster([]nodeID{id}))
			g.noteChange(id)
		}
		g.walking.stop() // a ride may end at any phase
	}
	for _, id := range k.phases[phase] {
		g.queueWalks(id)
	}
	s.done++
	return s.done < len(k.phases)
}

// findRides puts the walks of a node on a platform into b.walks.
func (b *builder) findRides(from nodeID) {
	ids := b.g.nodes[from].mover.phases[b.g.nodes[from].phase]
	i := slices.Index(ids, from)
	for _, along := range ids[max(i-1, 0):min(i+2, len(ids))] {
		if e, ok := b.ride(from, along); ok && !slices.Contains(b.walks, e) {
			b.walks = append(b.walks, e)
		}
	}
}

// ride walks along a platform from one node's place to another's, and waits for a later phase.
func (b *builder) ride(from, along nodeID) (edge, bool) {
	rider := b.g.bodyAt(b.g.nodes[from].place, b.g.tickOf(from))
	if !b.sim.step(&rider, 0) || !b.sim.walkTo(&rider, along) {
		return edge{}, false
	}
	to := b.sim.settle(&rider)
	return edge{to: to, cost: cost(min(rider.ticks, int32(maxCost/perTick))) * perTick, uses: 1 << Ride}, to != none && to != from && b.g.nodes[to].mover == b.g.nodes[from].mover
}
