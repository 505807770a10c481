package heuristic

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

// Cost is a time, or a penalty that stands for one.
type Cost int64

// Tick is the cost of one tick.
const Tick Cost = 64

// costs is what it costs a character to cross a cell.
type costs struct {
	across, up, down Cost
	// detour is more than any way through the level. A step that looks
	// impossible costs a few of them, so that it is taken last, but is taken.
	detour Cost

	// What it can do in the air is counted in half cells of rise. A cell sideways uses up one.
	leap, spring int
	grips        bool
}

func newCosts(tu *move.Tuning, cell fix.Vec, cells int) costs {
	const longest = 1 << 10 // ticks, and cells
	var climb, rise fix.Num
	for _, arc := range tu.Jump.Arcs[:tu.Jump.ArcCount] {
		height, apex := move.Rehearse(&tu.Jump, arc, tu.Quirks.LateGravity, longest)
		climb, rise = max(climb, height.Div(apex)), max(rise, height)
	}
	jump := rise
	rise = rise*(1+fix.Num(tu.AirJump.Count)) + tu.Limits(tu.Moves(collide.AllKinds)).Rise
	cost := func(length, speed fix.Num) Cost {
		return min(max(Cost(length*fix.Num(Tick)/max(speed, 1)), 1), longest*Tick)
	}
	p := costs{
		across: cost(cell.X, tu.Run.Speed), up: cost(cell.Y, max(climb, tu.Run.Speed)), down: cost(cell.Y, tu.Fall.Limit),
		leap: 2 * int(min(rise/cell.Y, longest)), grips: tu.Wall.Jump || tu.Climb.Enabled,
	}
	p.detour = Cost(cells) * max(p.across, p.up, p.down) / 4
	for _, variants := range tu.Variants {
		speed := variants[0].Spring.Launch
		height := speed.Mul(speed).Div(max(2*tu.Jump.Arcs[0].Rise, 1))
		p.spring = max(p.spring, 2*int(min((height+rise-jump)/cell.Y, longest)))
	}
	return p
}

// airMoves says what the body seems able to do in a cell.
type airMoves uint8

const (
	rises  airMoves = 1 << iota // it can come up into it
	passes                      // it can come into it from the side
)

// airMovesAt returns what the body can do in each cell, once those switches are hit.
func (m *Map) airMovesAt(switches uint16) []airMoves {
	if m.airMoves[switches] == nil {
		m.airMoves[switches] = make([]airMoves, len(m.ground))
		m.fly(switches, rises)
		m.fly(switches, passes)
	}
	return m.airMoves[switches]
}

// fly marks the cells within a jump of any foothold.
func (m *Map) fly(switches uint16, mark airMoves) {
	spare := 1
	if mark == passes {
		spare += m.costs.leap / 2
	}
	// left is the half cells of rise that are left on getting to each cell, and the spare.
	left, byLeft := make([]int32, len(m.ground)), make([][]int32, max(m.costs.leap, m.costs.spring)+spare+1)
	offer := func(cell, amount int) {
		if amount > int(left[cell]) && m.ground[cell]&Wall == 0 {
			left[cell], byLeft[amount] = int32(amount), append(byLeft[amount], int32(cell))
		}
	}
	for cell, g := range m.ground {
		switch {
		case g&Spring != 0:
			offer(cell, max(m.costs.spring, m.costs.leap)+spare)
		case g&(Floor|Hold) != 0, m.costs.grips && m.Near(cell, Wall):
			offer(cell, m.costs.leap+spare)
		}
	}
	for _, l := range m.lifts {
		if l.needs&^switches == 0 {
			offer(l.cell, m.costs.leap+spare)
		}
	}
	marks := m.airMoves[switches]
	for amount := len(byLeft) - 1; amount > 0; amount-- {
		for len(byLeft[amount]) > 0 { // going down adds to the same list
			cell := int(byLeft[amount][0])
			byLeft[amount] = byLeft[amount][1:]
			if int(left[cell]) != amount {
				continue
			}
			if mark == passes {
				marks[cell] |= passes
			}
			m.eachNeighbour(cell, func(other, dx, dy int) {
				switch {
				case dy < 0 && amount > 2:
					marks[other] |= mark
					offer(other, amount-2)
				case dy == 0, dy > 0 && mark == passes:
					offer(other, amount-dx*dx)
				}
			})
		}
	}
	m.Work += len(marks) / 2
}
