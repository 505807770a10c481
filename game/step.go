package game

import (
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
)

// Events is what happened during a tick. How it ended is in State.Outcome, and a [Report] says to which things.
type Events struct {
	platformer.Events
	TookKey, HitSwitch, TookBonus, SetCheckpoint bool
	TookPower, Refilled, Unlocked, Teleported    bool
	Broke, Stomped, Fired                        bool
	ChangedRoom                                  bool // see [Game.Room]
}

// Step advances a state by one tick. A state whose game is over stays as it is.
func (g *Game) Step(s *State, in platformer.Input) Events { return g.StepReporting(s, in, nil) }

// StepReporting is [Game.Step], and fills in a report unless that is nil.
func (g *Game) StepReporting(s *State, in platformer.Input, report *Report) (events Events) {
	if s.Outcome != Playing {
		if report != nil {
			report.Contacts, report.Changes = report.Contacts[:0], report.Changes[:0]
		}
		return events
	}
	s.Moment.Tick++
	from := move.Of(&s.Body).Pos
	// What a callback captures goes to the heap, so a game keeps a pool of turns, and the caller's State stays where it is.
	t, _ := g.scratch.Get().(*Turn)
	if g.things.Living || report != nil {
		events = t.play(s, in, report)
	} else {
		t.tick.Forget()
		events.Events = g.Controller().StepTouching(g.world, s.Moment, &s.Body, in, t.touch)
		s.Outcome = t.settle(s, &s.Body, &events)
	}
	g.scratch.Put(t)

	for _, rule := range g.own.Rules {
		if reach, next := reachOf(rule), rule.Step(g, *s, in); reach == Anything {
			*s = next
		} else {
			s.Memory, s.Outcome = next.Memory, reach.allows(s.Outcome, next.Outcome)
		}
	}
	events.ChangedRoom = g.level.Rooms() != nil && g.changedRoom(from, move.Of(&s.Body).Pos)
	return events
}

// play plays a tick in which things can change.
func (t *Turn) play(s *State, in platformer.Input, report *Report) Events {
	g, tick := t.game, &t.tick
	tick.Copy(&tick.State, s.life())
	t.Input, t.Events, t.Body, t.Moment = in, Events{}, s.Body, s.Moment
	tick.Begin()
	tick.From, tick.WasGrounded = tick.Body.Box(), tick.Body.Grounded
	t.Events.Events = g.feels[g.things.FeelOf(&tick.State)]().StepTouching(&t.view, t.Moment, &t.Body, in, t.touch)
	tick.Bumped = t.Events.Has(platformer.Bumped)
	tick.Act(report != nil || len(g.own.Scripts) > 0)
	t.noteChanges()

	s.Moment = t.Moment
	t.Outcome = t.settle(s, &t.Body, &t.Events)
	if len(g.own.Scripts) > 0 {
		t.report(&t.Report)
		t.runScripts()
	}
	if report != nil {
		t.report(report)
	}
	s.Body, s.Moment, s.Outcome = t.Body, t.Moment, t.Outcome
	tick.Copy(s.life(), &tick.State)
	return t.Events
}

func (t *Turn) noteChanges() {
	e := &t.Events
	for _, c := range t.tick.Changes {
		thing := &t.tick.Things[c.Thing]
		switch c.What {
		case life.Taken:
			e.TookKey, e.TookPower, e.Refilled = e.TookKey || thing.IsKey, e.TookPower || thing.Power > 0, e.Refilled || thing.Does == life.Refill
		case life.Switched:
			e.HitSwitch = true
		case life.Opened:
			e.Unlocked = true
		case life.Entered:
			e.Teleported = true
		case life.Broken:
			e.Broke = true
		case life.Stomped:
			e.Stomped = true
		case life.Fired:
			e.Fired = true
		}
	}
}

// settle does what a touch does in any level, and returns how the tick ends.
func (t *Turn) settle(s *State, body *platformer.State, events *Events) Outcome {
	tick, b, goal, keeps := &t.tick, move.Of(body), false, false
	if tick.Hurt {
		return Hurt
	}
	for _, index := range tick.Touches {
		switch thing, marks := &tick.Things[index], s.marks(); {
		case thing.Does == life.Goal:
			goal = goal || b.Grounded || !thing.Grounded
		case thing.Does == life.Opener && !tick.Acted:
			s.Moment.Open |= thing.Gate
			s.Moment.Hit(thing.Hit)
			events.TookKey, events.HitSwitch = events.TookKey || thing.IsKey, events.HitSwitch || !thing.IsKey
		case thing.Does == life.Bonus && !s.hasBonus(thing.Bonus):
			events.TookBonus = true
			marks.Bonuses[thing.Bonus/64] |= 1 << (thing.Bonus % 64)
			tick.Note(life.Taken, index)
		case thing.Does == life.Checkpoint:
			if int(marks.Checkpoint) != index+1 {
				events.SetCheckpoint = true
				tick.Note(life.Switched, index)
			}
			marks.Checkpoint, keeps = int32(index+1), true
		}
	}
	if keeps {
		s.marks().Kept = s.Moment.Open
		tick.State.Keep()
	}
	switch {
	case b.Crushed:
		return Crushed
	case goal:
		return Finished
	case b.Pos.Y-b.Height >= tick.Bottom, tick.Fell:
		return Fell
	}
	return Playing
}
