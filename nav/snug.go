package nav

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// This file is holes in a floor that are just as wide as the body. No buttons work from a whole
// range of places there, so the link is a way of steering: it creeps up until it falls in.

// findSnugHoles keeps a link into each such hole beside a node.
func (b *builder) findSnugHoles(id nodeID) {
	g, n := b.g, &b.g.nodes[id]
	for _, way := range [...]fix.Num{-1, 1} {
		onward := func(e edge) bool { return (g.nodes[e.to].feet.X - n.feet.X).Sign() == way }
		if n.footing != Ground || n.mover != nil || n.low || slices.ContainsFunc(n.walks, onward) {
			continue
		}
		x, ok := b.sim.snugHole(n.feet.Add(fix.Vec{X: way * g.cell.X}))
		faller := g.bodyAt(n.place, buildTick)
		if !ok || !b.sim.dropInto(&faller, id, x) {
			continue
		}
		l := jumpLink{
			edge:   edge{cost: cost(int(faller.ticks)+g.second) * perTick, uses: 1 << Drop, risky: true},
			origin: origin{start: id}, snug: true, takeOff: fix.Vec{X: x, Y: n.feet.Y},
		}
		if b.links.propose(&l, faller, b.sim.inputs[:faller.ticks]) {
			l.presses = slices.Clone(l.presses)
			b.keptLinks = append(b.keptLinks, keptLink{id, l})
		}
	}
}

// snugHole returns the middle of the hole below a point of a floor, if a body fits it with next to nothing to spare.
func (s *simulator) snugHole(feet fix.Vec) (x fix.Num, ok bool) {
	width, line := 2*s.g.tu.Half, centreLine(feet.Add(fix.Vec{Y: s.g.cell.Y / 8}), 1)
	most := width + s.g.cell.X/16
	s.now.Tick = buildTick
	s.recordCells(s.g.cellsOf(line.Swept(fix.Vec{X: most}).Swept(fix.Vec{X: -most})))
	right := s.scene.Cast(line, fix.X, most)
	if right.Piece == nil {
		return 0, false
	}
	left := s.scene.Cast(line, fix.X, -most)
	gap := left.Dist + right.Dist + line.Size().X
	return feet.X + (right.Dist-left.Dist)/2, gap >= width && gap < most && !s.scene.Overlaps(line, collide.Solids)
}

// dropInto takes a body from a node down the hole at x. A creep goes in steps that are wider
// than the room to spare, so it tries one after another, each from a little further back.
func (s *simulator) dropInto(b *body, from nodeID, x fix.Num) bool {
	way := (x - s.g.nodes[from].feet.X).Sign()
	if !s.stopAt(b, from, x-s.g.nodes[from].feet.X-2*way*s.g.tolerance, s.g.tolerance) {
		return false
	}
	for try := range fix.Num(3 * move.FullAxis) {
		creep := *b
		if !s.hold(&creep, pushed(-way*(try/3+1)), int(try%3+1)) || !s.brake(&creep) {
			continue
		}
		for left, least := s.g.second, fix.Num(1); left > 0 && creep.Grounded && (x-creep.Pos.X)*way > collide.Seam; left-- {
			was := creep.Pos
			if !s.step(&creep, pushed(way*min(max((x-creep.Pos.X)*way*move.FullAxis/s.g.topSpeed/4, least), move.FullAxis/4))) {
				break
			}
			least += fix.Num(bit(creep.Pos == was))
		}
		// On foot it needs the very grain, but a fall slips past a seam.
		if creep.Grounded && (x-creep.Pos.X).Abs() <= collide.Seam && (!s.brake(&creep) || !s.step(&creep, move.JumpButton)) {
			continue
		}
		if !creep.Grounded && s.step(&creep, 0) && s.land(&creep) && creep.Pos.Y > b.Pos.Y {
			*b = creep
			return true
		}
	}
	return false
}
