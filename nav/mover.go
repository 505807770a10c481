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
	clusters []*cluster
}

// periodOf returns the ticks in c's cycle, or 0 if it has none for now.
func (g *Graph) periodOf(c *collide.Collider) int {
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

func (g *Graph) moverOf(c *collide.Collider) *mover {
	if i, ok := slices.BinarySearchFunc(g.movers, c.Serial, func(k *mover, serial int) int { return k.collider.Serial - serial }); ok {
		return g.movers[i]
	}
	return nil
}

// periodIn returns the common period of the movers that can enter an area, or 0 if none can.
func (g *Graph) periodIn(area fix.Box) (period int) {
	for _, k := range g.movers {
		if k.swept.Overlaps(area) {
			period = commonPeriod(period, k.period)
		}
	}
	return period
}

// moverIn reports whether a mover is in an area at some tick, or would be if it had not blinked off.
func (g *Graph) moverIn(area fix.Box, tick int) bool {
	return slices.ContainsFunc(g.movers, func(k *mover) bool {
		return k.swept.Overlaps(area) && k.collider.Box.Add(k.collider.Offset(&g.moment, tick)).Overlaps(area)
	})
}

// phaseTick returns a tick at which a cycle is that share of the way round.
func phaseTick(period, phase, phases int) int {
	return buildTick - buildTick%period + phase*period/phases
}

// tickOf returns a tick at which a node is at its place.
func (g *Graph) tickOf(id nodeID) int {
	if n := &g.nodes[id]; n.mover != nil {
		return phaseTick(n.mover.period, n.phase, len(n.mover.phases))
	}
	return buildTick
}

// ticksUntil returns how long after now a cycle is as it is at another tick.
func ticksUntil(now, tick, period int) int { return ((tick-now)%period + period) % period }

// waitFor returns the ticks until a node's platform is at the node's phase.
func (g *Graph) waitFor(id nodeID, b *body) int {
	if k := g.nodes[id].mover; k != nil {
		return ticksUntil(b.tick, g.tickOf(id), k.period)
	}
	return 0
}

// feetAt returns where a node's place is at some tick.
func (g *Graph) feetAt(id nodeID, tick int) fix.Vec {
	n := &g.nodes[id]
	if n.mover == nil {
		return n.feet
	}
	return n.feet.Add(n.mover.collider.Offset(&g.moment, tick)).Sub(n.mover.collider.Offset(&g.moment, g.tickOf(id)))
}

// nodeFor returns the node that a rider is at when the next phase comes.
func (k *mover) nodeFor(g *Graph, b *body) (best nodeID) {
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

// replaceMovers brings the movers up to date with the world and its edits.
// It returns the ground of each mover and threat that has changed.
func (b *builder) replaceMovers(edits []fix.Box) []fix.Box {
	w, old := collide.Of(b.g.world), b.g.movers
	cycles := func(c *collide.Collider) bool { return b.g.periodOf(c) != 0 }
	threatens := func(c *collide.Collider) bool { return cycles(c) && b.g.isHazard(c) }
	b.g.static, b.g.planned = w.Without(cycles), w.Without(threatens)

	var movers []*mover
	var threats []threat
	var changed []fix.Box
	for _, c := range w.Shapes() {
		switch k := b.g.moverOf(c); {
		case threatens(c):
			threats = append(threats, threat{c.Territory(), b.g.periodOf(c)})
		case !cycles(c):
		case k != nil && k.period == b.g.periodOf(c):
			movers = append(movers, k)
		default:
			movers, changed = append(movers, &mover{collider: c, swept: c.Territory(), period: b.g.periodOf(c)}), append(changed, c.Territory())
		}
	}
	b.g.movers = movers
	for _, k := range old {
		if b.g.moverOf(k.collider) != k {
			b.removeNodes(slices.Concat(k.phases...))
			changed = append(changed, k.swept)
		}
	}
	if !slices.Equal(threats, b.g.threats) {
		for _, t := range slices.Concat(threats, b.g.threats) {
			if !slices.Contains(threats, t) || !slices.Contains(b.g.threats, t) {
				changed = append(changed, t.area)
			}
		}
		b.g.threats = threats
	}
	return append(changed, b.replaceRideNodes(slices.Concat(edits, changed))...)
}

// replaceRideNodes gives nodes to the platforms that are new, and again to those that pass near a change, whose ground it returns.
func (b *builder) replaceRideNodes(changes []fix.Box) (again []fix.Box) {
	b.sim.setWorld(b.g.planned, b.g.moment)
	for _, k := range b.g.movers {
		affects := func(area fix.Box) bool { return b.g.surroundings(area).Overlaps(k.swept) }
		if k.phases != nil && slices.ContainsFunc(changes, affects) {
			b.removeNodes(slices.Concat(k.phases...))
			k.phases, k.clusters, again = nil, nil, append(again, k.swept)
		}
	}
	for _, k := range b.g.movers {
		if k.phases == nil && collide.Floors.Has(k.collider.Kind) {
			b.addRideNodes(k)
		}
	}
	return again
}

// addRideNodes gives a platform its nodes, about a cell apart along it and along its path, and their walks.
func (b *builder) addRideNodes(k *mover) {
	travel := k.swept.Size().Sub(k.collider.Box.Size())
	phases := min(max(int(2*(travel.X/b.g.cell.X+travel.Y/b.g.cell.Y)), 4*k.period/b.g.second, 4), maxPhases, k.period)
	slots := max(k.collider.Box.Size().X/b.g.cell.X, 1)
	k.phases = make([][]nodeID, phases)
	for phase := range k.phases {
		tick := phaseTick(k.period, phase, phases)
		box := k.collider.Box.Add(k.collider.Offset(&b.g.moment, tick))
		for slot := range min(slots, fix.Num(b.g.cols)) {
			above := fix.Vec{X: box.Min.X + fix.MulDiv(box.Size().X, 2*slot+1, 2*slots), Y: box.Min.Y}
			if p, floor := b.sim.floorBelow(above, box.Size().Y, tick); floor == k.collider && b.sim.canStay(p, tick) {
				k.phases[phase] = append(k.phases[phase], b.g.addNode(node{place: p, mover: k, phase: phase, exposed: b.g.exposedAt(p)}))
			}
		}
	}
	for _, ids := range k.phases {
		for i, id := range ids {
			b.walks = b.walks[:0]
			for _, along := range ids[max(i-1, 0):min(i+2, len(ids))] {
				if e, ok := b.ride(id, along); ok && !slices.Contains(b.walks, e) {
					b.walks = append(b.walks, e)
				}
			}
			b.g.setWalks(id, b.walks)
			k.clusters = append(k.clusters, b.newCluster([]nodeID{id}))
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
	return edge{to, cost(min(rider.ticks, int32(maxCost/perTick))) * perTick}, to != none && to != from && b.g.nodes[to].mover == b.g.nodes[from].mover
}
