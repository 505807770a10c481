package solve

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/search"
)

// This file solves a world again after a change. The legs of the earlier route are played as they
// were wherever they still work, and only the others are searched for.

// rejoins is how many ways onto the earlier route are tried, before the search takes one from which the next leg does not play.
const rejoins = 40

// oldLeg is a stretch of an earlier route, up to its first foothold in another room or with another lock open.
type oldLeg struct {
	inputs []platformer.Input
	area   fix.Box // that the feet keep to
	end    fix.Vec
	gates  uint64
}

// legsOf cuts a replay into legs, in the game that it was made in.
func (s *solver) legsOf(r *game.Replay) (legs []oldLeg) {
	g, err := r.Game(s.game.Own())
	if err != nil {
		return nil
	}
	state, first, due := r.Start, 0, false
	feet := &move.Of(&state.Body).Pos
	area := fix.Box{Min: *feet, Max: *feet}
	for tick, in := range r.Inputs {
		events := g.Step(&state, in)
		due = due || events.ChangedRoom || events.TookKey || events.TookPower || events.HitSwitch
		if !events.Teleported && (area.Grow(4 * s.level.World.Grid.CellSize().Span()).Overlaps(fix.Box{Min: *feet, Max: *feet})) {
			area = area.Union(fix.Box{Min: *feet, Max: *feet})
		}
		if due && search.HasFoothold(move.Of(&state.Body)) || tick == len(r.Inputs)-1 {
			legs = append(legs, oldLeg{r.Inputs[first : tick+1], area, *feet, s.sameGates(g, &state)})
			first, due, area = tick+1, false, fix.Box{Min: *feet, Max: *feet}
		}
	}
	s.spend(len(r.Inputs))
	return legs
}

// sameGates returns the gates that stand for what is open in a state of another game.
func (s *solver) sameGates(g *game.Game, state *game.State) (gates uint64) {
	for _, o := range s.openers() {
		if g.Has(state, o.name) {
			gates |= o.gate
		}
	}
	return gates &^ s.level.Things.Fickle
}

// retrace follows the earlier route, if there is one. It gives up at the first leg that a short search does not mend.
func (s *solver) retrace(task search.Task, budget workBudget) answer {
	if s.earlier == nil {
		return answer{}
	}
	var route []platformer.Input
	legs, state := s.legsOf(s.earlier), task.From
	for i := 0; i < len(legs) && !task.Done(&state); i++ {
		inputs, ok := s.replayLeg(state, &legs[i], task.Done)
		if !ok {
			a := s.mendLeg(state, legs[i:], task, budget.atMost(4*firstEffort))
			if a.verdict != Solved {
				return answer{}
			}
			inputs = a.inputs
		}
		for _, in := range inputs {
			s.space.Step(&state, in)
		}
		route = append(route, inputs...)
	}
	if !task.Done(&state) {
		return answer{}
	}
	return answer{verdict: Solved, inputs: route}
}

// replayLeg plays a leg's buttons, and reports whether they end the task or about where they did.
func (s *solver) replayLeg(state game.State, l *oldLeg, done func(*game.State) bool) (_ []platformer.Input, ok bool) {
	s.spend(len(l.inputs))
	for tick, in := range l.inputs {
		s.space.Step(&state, in)
		if done(&state) {
			return l.inputs[:tick+1], true
		}
	}
	return l.inputs, s.isAtEnd(&state, l)
}

func (s *solver) isAtEnd(state *game.State, l *oldLeg) bool {
	body := move.Of(&state.Body)
	return state.Outcome == game.Playing && search.HasFoothold(body) &&
		body.Pos.Sub(l.end).Span() < s.level.World.Grid.CellSize().X && s.level.LocksOf(state).Has(bound.Locks{Gates: l.gates})
}

// mendLeg searches for a way to the end of the first of some legs, and if it can, for one from which the next plays as it did.
func (s *solver) mendLeg(from game.State, legs []oldLeg, task search.Task, budget workBudget) answer {
	const margin = 8
	l, cell, done, tries := &legs[0], s.level.World.Grid.CellSize(), task.Done, 0
	area := l.area.Grow(margin * cell.Span()).Sub(s.level.Things.Bounds.Min)
	area.Min = fix.Vec{X: area.Min.X - area.Min.X%cell.X, Y: area.Min.Y - area.Min.Y%cell.Y}
	part, target := s.space.Part(area.Add(s.level.Things.Bounds.Min)), l.end
	if !part.Map.Area().Overlaps(fix.Box{Min: target, Max: target}) { // a door leads there
		target = s.doorOf(from, l)
	}
	task.From, task.Heuristic = from, part.Map.To([]fix.Box{{Min: target.Sub(fix.Vec{Y: 1}), Max: target.Add(fix.Vec{X: 1})}}, task.Avoid)
	var accepted game.State
	task.Done = func(state *game.State) bool {
		if done(state) || tries > 0 && *state == accepted {
			return true
		}
		if len(legs) == 1 || !s.isAtEnd(state, l) {
			return false
		}
		tries++
		_, goesOn := s.replayLeg(*state, &legs[1], done)
		if goesOn || tries > rejoins {
			accepted = *state
		}
		return goesOn || tries > rejoins
	}
	return s.resume(part.Start(task), budget)
}

// doorOf returns the teleporter by which a leg ends, or else where it starts.
func (s *solver) doorOf(from game.State, l *oldLeg) fix.Vec {
	pads, door := s.level.Things.Pads, move.Of(&from.Body).Pos
	least := fix.Max
	for _, pad := range pads {
		if pad.To >= 0 && pads[pad.To].Feet.Sub(l.end).Span() < least {
			door, least = pad.Feet, pads[pad.To].Feet.Sub(l.end).Span()
		}
	}
	return door
}
