package difficulty

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/heuristic"
	"github.com/loikka/loikka/solve/internal/search"
)

// leg is a stretch of a route that a person lines up for: one flight and the steps before it, or a second with a foothold.
type leg struct {
	from, to game.State
	changes  []change
	ticks    int

	flies   bool
	takeOff int  // the tick on which it leaves its foothold
	hurried bool // it follows a landing at once
	stays   bool // the body can stop where it lands
	tight   bool // it climbs or swims by a hazard
	goesOn  bool // what moves is misjudged as on the leg before
	pace    int  // how much is misjudged of what moves nearby, in milliseconds; 0 if nothing does
}

// change is a tick on which other buttons are held.
type change struct {
	tick int
	in   platformer.Input
}

// isSure reports whether nothing can go wrong: the model lets a person walk without error.
func (l *leg) isSure() bool { return !l.flies && l.pace == 0 && !l.tight }

func holds(s *game.State) bool { return search.HasFoothold(move.Of(&s.Body)) }

// span is the ticks of a route that make a leg.
type span struct {
	first, end, takeOff int
	flies, hurried      bool
}

// spans cuts a route up. It ends where the game does.
func (p *person) spans(s game.State, inputs []platformer.Input) (spans []span) {
	done, left, isFirst := 0, -1, s.Moment.Tick == 0 // the ticks that are in spans; the last with a foothold, while it flies
	walkTo := func(end int) {
		for ; done < end; done = spans[len(spans)-1].end {
			spans = append(spans, span{first: done, end: done + (end-done-1)%p.rate + 1})
		}
	}
	for tick := 0; tick < len(inputs) && s.Outcome == game.Playing; tick++ {
		p.step(&s, inputs[tick])
		isLast := tick == len(inputs)-1 || s.Outcome != game.Playing
		if left < 0 && !holds(&s) {
			left = tick
		}
		switch {
		case left >= 0 && (holds(&s) || isLast):
			hurried := left-done < p.ticks(settleTime) && !isFirst
			walkTo(left - p.ticks(lineUpTime))
			spans = append(spans, span{done, tick + 1, left - done, true, hurried})
			done, left, isFirst = tick+1, -1, false
		case isLast:
			walkTo(tick + 1)
		}
	}
	return spans
}

// cut returns the legs of a route.
func (p *person) cut(s game.State, inputs []platformer.Input) (legs []leg) {
	for _, at := range p.spans(s, inputs) {
		legs = append(legs, p.newLeg(&s, inputs, at))
		s = legs[len(legs)-1].to
	}
	return legs
}

// lastLeg returns the last leg of a route.
func (p *person) lastLeg(s game.State, inputs []platformer.Input) leg {
	spans := p.spans(s, inputs)
	last := spans[len(spans)-1]
	for _, in := range inputs[:last.first] {
		p.step(&s, in)
	}
	return p.newLeg(&s, inputs, last)
}

func (p *person) newLeg(from *game.State, inputs []platformer.Input, at span) leg {
	l := leg{from: *from, to: *from, ticks: at.end - at.first, flies: at.flies, takeOff: at.takeOff, hurried: at.hurried}
	held := from.Body.Held()
	for tick, in := range inputs[at.first:at.end] {
		if in != held {
			l.changes, held = append(l.changes, change{tick, in}), in
		}
		p.step(&l.to, in)
		if tick%p.ticks(100) == 0 {
			l.pace, l.tight = max(l.pace, p.paceNear(&l.to)), l.tight || p.isTight(&l.to)
		}
	}
	l.stays = l.flies && l.to.Outcome == game.Playing && p.canStay(&l.to)
	return l
}

func (p *person) isTight(s *game.State) bool {
	body := move.Of(&s.Body)
	return body.Mode.Foothold() && p.space.Map.Near(p.space.Map.CellAt(body.Pos), heuristic.Deadly)
}

// inputs returns the buttons of each tick.
func (l *leg) inputs() []platformer.Input {
	inputs, changes, held := make([]platformer.Input, l.ticks), l.changes, l.from.Body.Held()
	for tick := range inputs {
		for ; len(changes) > 0 && changes[0].tick <= tick; changes = changes[1:] {
			held = changes[0].in
		}
		inputs[tick] = held
	}
	return inputs
}
