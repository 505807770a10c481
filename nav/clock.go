package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

const (
	// epoch is the tick at which a graph is built: late enough for every path that ends to have ended.
	epoch = 1 << 29

	maxPhases = 160
	// maxCycle bounds the common period of several things, in ticks. Beyond it the longest stands for all.
	maxCycle = 1 << 12
)

// clock is a collider that moves or blinks in a cycle and is no hazard.
// One that can be stood on has nodes along it, for each of some phases of the cycle.
type clock struct {
	*collide.Collider
	territory fix.Box
	period    int
	phases    [][]nodeID
	patches   []*patch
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

func (g *Graph) clockOf(c *collide.Collider) *clock {
	if i, ok := slices.BinarySearchFunc(g.clocks, c.Serial, func(k *clock, serial int) int { return k.Serial - serial }); ok {
		return g.clocks[i]
	}
	return nil
}

// periodIn returns the common period of the clocks that can enter an area, or 0 if none can.
func (g *Graph) periodIn(area fix.Box) (period int) {
	for _, k := range g.clocks {
		if k.territory.Overlaps(area) {
			period = commonPeriod(period, k.period)
		}
	}
	return period
}

// clockIn reports whether a clock is in an area at some tick, or would be if it had not blinked off.
func (g *Graph) clockIn(area fix.Box, tick int) bool {
	return slices.ContainsFunc(g.clocks, func(k *clock) bool {
		return k.territory.Overlaps(area) && k.Box.Add(k.Offset(&g.moment, tick)).Overlaps(area)
	})
}

// phaseTick returns a tick at which a cycle is that share of the way round.
func phaseTick(period, phase, phases int) int { return epoch - epoch%period + phase*period/phases }

// tickOf returns a tick at which a node is at its place.
func (g *Graph) tickOf(id nodeID) int {
	if n := &g.nodes[id]; n.clock != nil {
		return phaseTick(n.clock.period, n.phase, len(n.clock.phases))
	}
	return epoch
}

// ticksUntil returns how long after now a cycle is as it is at another tick.
func ticksUntil(now, tick, period int) int { return ((tick-now)%period + period) % period }

// waitFor returns the ticks until a node's platform is at the node's phase.
func (g *Graph) waitFor(id nodeID, b *body) int {
	if k := g.nodes[id].clock; k != nil {
		return ticksUntil(b.tick, g.tickOf(id), k.period)
	}
	return 0
}

// feetAt returns where a node's place is at some tick.
func (g *Graph) feetAt(id nodeID, tick int) fix.Vec {
	n := &g.nodes[id]
	if n.clock == nil {
		return n.feet
	}
	return n.feet.Add(n.clock.Offset(&g.moment, tick)).Sub(n.clock.Offset(&g.moment, g.tickOf(id)))
}

// nodeFor returns the node that a rider is at when the next phase comes.
func (k *clock) nodeFor(g *Graph, b *body) (best nodeID) {
	phases := len(k.phases)
	if phases == 0 {
		return none
	}
	least, progress := g.pitch.X+g.tu.Half, ticksUntil(0, b.tick, k.period)
	for _, id := range k.phases[(progress*phases+k.period-1)/k.period%phases] {
		if d := g.feetAt(id, b.tick).Sub(b.Pos); g.level(d) && d.X.Abs() < least {
			best, least = id, d.X.Abs()
		}
	}
	return best
}

// replaceClocks brings the clocks up to date with the world and its edits.
// It returns the ground of each clock and threat that has changed.
func (b *builder) replaceClocks(edits []fix.Box) []fix.Box {
	w, old := collide.Of(b.world), b.clocks
	cycles := func(c *collide.Collider) bool { return b.periodOf(c) != 0 }
	threatens := func(c *collide.Collider) bool { return cycles(c) && b.isHazard(c) }
	b.still, b.planned = w.Without(cycles), w.Without(threatens)

	var clocks []*clock
	var threats []threat
	var changed []fix.Box
	for _, c := range w.Shapes() {
		switch k := b.clockOf(c); {
		case threatens(c):
			threats = append(threats, threat{c.Territory(), b.periodOf(c)})
		case !cycles(c):
		case k != nil && k.period == b.periodOf(c):
			clocks = append(clocks, k)
		default:
			clocks, changed = append(clocks, &clock{Collider: c, territory: c.Territory(), period: b.periodOf(c)}), append(changed, c.Territory())
		}
	}
	b.clocks = clocks
	for _, k := range old {
		if b.clockOf(k.Collider) != k {
			b.retire(slices.Concat(k.phases...))
			changed = append(changed, k.territory)
		}
	}
	if !slices.Equal(threats, b.threats) {
		for _, t := range slices.Concat(threats, b.threats) {
			if !slices.Contains(threats, t) || !slices.Contains(b.threats, t) {
				changed = append(changed, t.area)
			}
		}
		b.threats = threats
	}
	return append(changed, b.boardAll(slices.Concat(edits, changed))...)
}

// boardAll gives nodes to the platforms that are new, and again to those that pass near a change, whose ground it returns.
func (b *builder) boardAll(changes []fix.Box) (again []fix.Box) {
	b.enter(b.planned, b.moment)
	for _, k := range b.clocks {
		affects := func(area fix.Box) bool { return b.surroundings(area).Overlaps(k.territory) }
		if k.phases != nil && slices.ContainsFunc(changes, affects) {
			b.retire(slices.Concat(k.phases...))
			k.phases, k.patches, again = nil, nil, append(again, k.territory)
		}
	}
	for _, k := range b.clocks {
		if k.phases == nil && collide.Floors.Has(k.Kind) {
			b.board(k)
		}
	}
	return again
}

// board gives a platform its nodes, about a cell apart along it and along its path, and their strides.
func (b *builder) board(k *clock) {
	travel := k.territory.Size().Sub(k.Box.Size())
	phases := min(max(int(2*(travel.X/b.pitch.X+travel.Y/b.pitch.Y)), 4*k.period/b.second, 4), maxPhases, k.period)
	slots := max(k.Box.Size().X/b.pitch.X, 1)
	k.phases = make([][]nodeID, phases)
	for phase := range k.phases {
		tick := phaseTick(k.period, phase, phases)
		box := k.Box.Add(k.Offset(&b.moment, tick))
		for slot := range min(slots, fix.Num(b.cols)) {
			above := fix.Vec{X: box.Min.X + fix.MulDiv(box.Size().X, 2*slot+1, 2*slots), Y: box.Min.Y}
			if p, floor := b.floorBelow(above, box.Size().Y, tick); floor == k.Collider && b.stays(p, tick) {
				k.phases[phase] = append(k.phases[phase], b.addNode(node{place: p, clock: k, phase: phase, exposed: b.exposedAt(p)}))
			}
		}
	}
	for _, ids := range k.phases {
		for i, id := range ids {
			b.strides = b.strides[:0]
			for _, along := range ids[max(i-1, 0):min(i+2, len(ids))] {
				if e, ok := b.ride(id, along); ok && !slices.Contains(b.strides, e) {
					b.strides = append(b.strides, e)
				}
			}
			b.setStrides(id, b.strides)
			k.patches = append(k.patches, b.newPatch([]nodeID{id}))
		}
	}
}

// ride walks along a platform from one node's place to another's, and waits for a later phase.
func (b *builder) ride(from, along nodeID) (edge, bool) {
	rider := b.resting(b.nodes[from].place, b.tickOf(from))
	if !b.step(&rider, 0) || !b.travel(&rider, along) {
		return edge{}, false
	}
	to := b.settle(&rider)
	return edge{to, cost(min(rider.ticks, int32(maxCost/perTick))) * perTick}, to != none && to != from && b.nodes[to].clock == b.nodes[from].clock
}
