package nav

import (
	"errors"

	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/format/words"
)

// This file is the binary forms of an agent and of a field.

// MarshalBinary returns the agent in a form that is the same on every platform, and that later releases read.
func (a Agent) MarshalBinary() ([]byte, error) {
	return encode("agent", func(c *coder) { c.agent(&a) }), nil
}

// UnmarshalBinary reads what [Agent.MarshalBinary] wrote.
func (a *Agent) UnmarshalBinary(data []byte) error {
	var read Agent
	err := decode("agent", data, func(c *coder) { c.agent(&read) })
	if err == nil {
		*a = read
	}
	return err
}

// MarshalText returns the binary form as text, so that JSON and the like keep an agent whole.
func (a Agent) MarshalText() ([]byte, error) { return words.Binary(a) }

// UnmarshalText reads what [Agent.MarshalText] wrote.
func (a *Agent) UnmarshalText(text []byte) error { return words.FromBinary(a, text) }

// MarshalBinary returns what [Field.Save] does, with a fingerprint of the level and the feel,
// in a form that is the same on every platform, and that later releases read.
func (f *Field) MarshalBinary() ([]byte, error) {
	s, saved := f.Save(), f.g.fingerprint()
	return encode("field", func(c *coder) {
		c.fingerprint(&saved)
		c.snapshot(&s)
	}), nil
}

// UnmarshalBinary restores a field that [Graph.NewField] has made to what [Field.MarshalBinary] wrote.
// It refuses one of another level, feel or options, and then leaves f as it was.
func (f *Field) UnmarshalBinary(data []byte) error {
	if f.g == nil {
		return errors.New("nav: a saved field can only be read into one that Graph.NewField has made")
	}
	var s Snapshot
	var saved fingerprint
	err := decode("field", data, func(c *coder) {
		c.fingerprint(&saved)
		c.snapshot(&s)
	})
	if err == nil {
		err = f.g.fingerprint().check("field", saved)
	}
	if err == nil {
		f.Restore(s)
	}
	return err
}

func (c *coder) agent(a *Agent) {
	numbers(c, &a.targetHash)
	numbers(c, &a.edits, &a.ticket, &a.reroutes)
	numbers(c, &a.waited, &a.lead)
	numbers(c, &a.mark, &a.failures, &a.stalls)
	c.flags(&a.touched, &a.unchecked)
	numbers(c, &a.replanIn, &a.bestTick)
	below(c, &a.status, Blocked+1)
	numbers(c, &a.bestValue)
	c.box(&a.area)
	c.used(&a.used)

	t := &a.tape
	below(c, &t.count, maxPresses+1)
	below(c, &t.next, t.count+1)
	numbers(c, &t.played)
	for i := range t.marks {
		numbers(c, &t.marks[i])
	}
	for i := range t.count {
		numbers(c, &t.presses[i])
	}
}

func (c *coder) used(u *usedThings) {
	numbers(c, &u.pad)
	for i := range u.recent {
		numbers(c, &u.recent[i].bit, &u.recent[i].age)
	}
}

// most bounds the counts of a field.
const most = 1<<31 - 1

func (c *coder) snapshot(s *Snapshot) {
	c.fieldState(&s.fieldState)
	c.target(&s.wanted)
	list(c, &s.stops, c.vec)
	numberList(c, &s.explored)
	c.costs(&s.costs)
	list(c, &s.found, c.foundLink)
	c.routes(&s.ready)
	c.routes(&s.pending)

	below(c, &s.scout.pass, passes+1)
	below(c, &s.scout.cursor, most)
	below(c, &s.scout.index, most)
	numbers(c, &s.scout.tier)
	c.flags(&s.scout.again, &s.scout.exploring, &s.scouting.active)
	c.nodeKey(&s.scoutOrigin)
	numbers(c, &s.scouting.paid)

	planning := s.longPlan != nil
	c.flags(&planning)
	if planning && c.reading {
		s.longPlan = new(savedLongPlan)
	}
	if planning {
		c.longPlan(s.longPlan)
	}
}

func (c *coder) fieldState(s *fieldState) {
	c.vec(&s.point)
	c.box(&s.chased)
	c.flags(&s.moving, &s.anchored, &s.adrift, &s.patrol.waiting)
	below(c, &s.patrol.stop, most)
	numbers(c, &s.patrol.pause, &s.patrol.leaveAt)
	numbers(c, &s.targetHash)
	numbers(c, &s.reroutes, &s.edits, &s.tickets)
	for i := range s.lastEdits {
		c.box(&s.lastEdits[i])
	}
	numbers(c, &s.budget, &s.allowance, &s.agentShare, &s.steered, &s.agentsSpent)
	numbers(c, &s.longestWait, &s.nextLongestWait)
}

func (c *coder) target(t *target) {
	c.flags(&t.set, &t.final)
	list(c, &t.areas, c.box)
	list(c, &t.keys, c.box)
	numbers(c, &t.platform)
	numbers(c, &t.feet.X, &t.feet.Y, &t.near, &t.far)
	numbers(c, &t.within)
	numbers(c, &t.hash)
}

func (c *coder) costs(s *costs) {
	list(c, &s.places, func(p *placeCost) {
		c.box(&p.area)
		below(c, &p.cost, forbidden+1)
	})
	for kind := range Teleport + 1 {
		below(c, &s.moves[kind], forbidden+1)
	}
	s.index()
}

func (c *coder) nodeKey(k *nodeKey) {
	c.flags(&k.set)
	c.vec(&k.feet)
	numbers(c, &k.serial, &k.phase)
}

func (c *coder) foundLink(l *savedLink) {
	c.jump(&l.jumpLink)
	c.box(&l.area)
	below(c, &l.pass, passes)
	numbers(c, &l.goal)
	for i := range l.nodes {
		c.nodeKey(&l.nodes[i])
	}
}

func (c *coder) routes(r *savedRoutes) {
	below(c, &r.stage, complete+1)
	numbers(c, &r.cursor, &r.spent)
	c.require(r.cursor >= 0)
	numbers(c, &r.last)
	c.flags(&r.canRestAtGoal, &r.stale, &r.doubtful)
	c.target(&r.target)
	list(c, &r.entries, func(e *savedEntry) {
		c.nodeKey(&e.node)
		numbers(c, &e.value)
		c.flags(&e.settled, &e.risky)
	})
}

func (c *coder) longPlan(l *savedLongPlan) {
	numbers(c, &l.ticket, &l.outlook.reroutes)
	c.body(&l.from)
	c.agent(&l.agent)
	c.moment(&l.at)
	c.vec(&l.outlook.point)
	numbers(c, &l.outlook.share, &l.outlook.budget, &l.lastSeen, &l.paid)
	o := &l.outlook
	c.flags(&o.moving, &o.aimed, &o.doubtful, &o.unsettled, &o.holds, &l.still, &l.longest, &l.done)
	c.routes(&l.routes)
}

// body codes one whose rehearsal has yet to begin.
func (c *coder) body(b *body) {
	switch {
	case !c.reading:
		c.data = b.AppendVersion1(c.data)
	case len(c.data) < move.Version1Size:
		c.damaged = true
	default:
		b.State, c.data = move.ReadVersion1(c.data), c.data[move.Version1Size:]
		c.require(b.Plausible())
	}
	numbers(c, &b.tick)
	c.used(&b.used)
}
