package heuristic

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/solve/internal/bound"
)

// This file lays out what changes as a level is played.

// addThing adds the footholds and the links that a thing gives.
func (m *Map) addThing(t *life.Thing, p *collide.Piece, at fix.Vec) {
	things, area := m.level.Things, p.Of.Territory().Add(at)
	switch {
	case t.Stomp > 0:
		m.costs.spring = max(m.costs.spring, 2*int(min(t.Stomp/m.Cell.Y, longest))+2)
		m.eachTouching(area.Swept(fix.Vec{Y: -1}), m.mark(Spring))
	case t.Does == life.Refill:
		m.eachTouching(area, m.addFoothold(bound.Locks{Gates: p.Of.While}))
	case t.Uses > 0:
		m.locks = m.locks.With(m.level.Role(p.Of).Opens)
	case t.Does == life.Teleporter && things.Pads[t.Pad].To >= 0:
		if to := things.Pads[things.Pads[t.Pad].To].Feet; m.level.Extent().Grow(1).Overlaps(fix.Box{Min: to, Max: to}) {
			m.eachTouching(area, func(cell int) { m.link(cell, m.CellAt(to)) })
		}
		if p.Of.Motion == nil && !slices.ContainsFunc(things.Pads, func(other life.Pad) bool { return other.To == t.Pad }) {
			m.eachTouching(area, m.mark(Carrier))
		}
	}
}

// addFleeting adds a solid that play can take away. It reports false if none can, so that it is a wall.
func (m *Map) addFleeting(t *life.Thing, p *collide.Piece, at fix.Vec) bool {
	inside := func(g Ground) { m.eachInside(p, at, m.Cell.X/2, collide.Seam, m.mark(g)) }
	switch c := p.Of; {
	case t.Does == life.Door && m.level.Role(c).Opens != bound.Locks{}:
		m.addDoor(p, at, m.level.Role(c).Opens)
	case t.Does == life.Door:
		m.addDoor(p, at, bound.Locks{Gates: t.Gate})
	case t.Does != life.Breakable && t.Does != life.Crumble, !m.blowsWith(m.level.Things.PowerGates()).Remove(c):
		return false
	case !m.blowsWith(0).Remove(c):
		powers := m.level.Things.Powers
		if i := slices.IndexFunc(powers, func(gate uint64) bool { return m.blowsWith(gate).Remove(c) }); i >= 0 {
			m.addDoor(p, at, bound.Locks{Gates: powers[i]})
		}
	case t.Does == life.Crumble:
		inside(crust)
	case !t.ByDash || !m.blowsWith(m.level.Things.PowerGates()).Dashes:
		inside(brick)
	}
	return true
}

func (m *Map) blowsWith(gates uint64) *bound.Blows {
	if m.blows[gates] == nil {
		m.blows[gates] = m.level.BlowsWith(gates)
	}
	return m.blows[gates]
}

func (m *Map) link(from, to int) {
	m.links[0][from], m.links[1][to] = append(m.links[0][from], to), append(m.links[1][to], from)
}

// linkEdges joins the edges that wrap.
func (m *Map) linkEdges() {
	for _, w := range m.level.Things.Wraps {
		inward := fix.Vec{X: w.Shift.X.Sign() * m.Cell.X, Y: w.Shift.Y.Sign() * m.Cell.Y}
		if !w.Strip.Add(inward).Overlaps(m.Area()) {
			continue
		}
		m.eachIn(w.Strip.Add(inward), func(cell int) {
			if feet := m.Feet(cell); !w.Moves(feet) && w.Moves(feet.Sub(inward)) {
				m.link(cell, m.CellAt(feet.Sub(inward).Add(w.Shift)))
			}
		})
	}
}
