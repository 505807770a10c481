package heuristic

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/solve/internal/bound"
)

// Cost is a time, or a penalty that stands for one.
type Cost int64

// Tick is the cost of one tick.
const Tick Cost = 64

// longest bounds a jump, in ticks and in cells.
const longest = 1 << 10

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

// airMovesAt returns what the body can do in each cell, once those locks are open.
func (m *Map) airMovesAt(open bound.Locks) []airMoves {
	open = open.Among(m.aloft)
	if m.airMoves[open] == nil {
		best := m.costs
		for _, tu := range m.level.TuningsWith(open.Gates)[1:] {
			c := newCosts(tu, m.Cell, len(m.ground))
			best.leap, best.spring, best.grips = max(best.leap, c.leap), max(best.spring, c.spring), best.grips || c.grips
		}
		m.airMoves[open] = make([]airMoves, len(m.ground))
		m.fly(open, &best, rises)
		m.fly(open, &best, passes)
	}
	return m.airMoves[open]
}

// fly marks the cells within a jump of any foothold.
func (m *Map) fly(open bound.Locks, can *costs, mark airMoves) {
	spare := 1
	if mark == passes {
		spare += can.leap / 2
	}
	// left is the half cells of rise that are left on getting to each cell, and the spare.
	left, byLeft := make([]int32, len(m.ground)), make([][]int32, max(can.leap, can.spring)+spare+1)
	offer := func(cell, amount int) {
		if amount > int(left[cell]) && m.ground[cell]&Wall == 0 {
			left[cell], byLeft[amount] = int32(amount), append(byLeft[amount], int32(cell))
		}
	}
	for cell, g := range m.ground {
		switch {
		case g&Spring != 0:
			offer(cell, max(can.spring, can.leap)+spare)
		case g&(Floor|Hold) != 0, can.grips && m.Near(cell, Wall):
			offer(cell, can.leap+spare)
		}
	}
	for _, l := range m.lifts {
		if open.Has(l.needs) {
			offer(l.cell, can.leap+spare)
		}
	}
	marks := m.airMoves[open]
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
			for _, other := range m.links[0][cell] {
				offer(other, amount)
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
