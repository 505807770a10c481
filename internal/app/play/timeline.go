package play

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/platformer"
)

const (
	// keepEvery is the ticks between the instants that are kept. The others are played again.
	keepEvery = 64
	// mourning is the seconds between a death and the next life.
	mourning = 0.6
)

// instant is all that there is at one tick of a timeline.
type instant struct {
	hero, ghost game.State
	ghostOwed   int // its ticks, times the hero's tick rate
	deadTicks   int
	born        int // the tick at which this life began
}

// timeline is a run that can be wound back and on.
type timeline struct {
	game, ghost     *game.Game // ghost may be nil
	rate, ghostRate int        // the tick rates of both

	inputs      []platformer.Input
	kept        []instant
	tick        int
	now, before instant
}

func newTimeline(g, ghost *game.Game, from instant, inputs []platformer.Input) timeline {
	t := timeline{game: g, ghost: ghost, rate: g.Controller().Params().TickRate, inputs: inputs}
	if ghost != nil {
		t.ghostRate = ghost.Controller().Params().TickRate
	}
	from.born = 0
	t.kept, t.now, t.before = []instant{from}, from, from
	return t
}

// advance plays one tick. While there is a recorded future it follows that,
// until a button is pressed: then the player takes over, and the rest is dropped.
func (t *timeline) advance(in platformer.Input) game.Events {
	if t.now.hero.Outcome == game.Finished {
		t.before = t.now
		return game.Events{}
	}
	if t.tick == trace.MaxTicks {
		*t = newTimeline(t.game, t.ghost, t.now, nil)
	}
	if t.tick == len(t.inputs) || in != (platformer.Input{}) {
		t.inputs, t.kept = append(t.inputs[:t.tick], in), t.kept[:t.tick/keepEvery+1]
	}
	return t.play()
}

// play steps through the next recorded tick.
func (t *timeline) play() (events game.Events) {
	in, now := t.inputs[t.tick], &t.now
	t.before = t.now
	t.tick++
	if now.hero.Outcome.Dead() {
		t.mourn()
	} else {
		events = t.game.Step(&now.hero, in)
	}
	for now.ghostOwed += t.ghostRate; now.ghostOwed >= t.rate; now.ghostOwed -= t.rate {
		t.ghost.Step(&now.ghost, in)
	}
	if t.tick == len(t.kept)*keepEvery {
		t.kept = append(t.kept, t.now)
	}
	return events
}

func (t *timeline) mourn() {
	now := &t.now
	if now.deadTicks++; float64(now.deadTicks) < mourning*float64(t.rate) {
		return
	}
	t.game.Respawn(&now.hero)
	now.deadTicks, now.born = 0, t.tick
	now.summonGhost(t.game, t.ghost)
	t.before = t.now
}

// summonGhost puts the ghost where the hero is, at the same time of the level.
func (i *instant) summonGhost(g, ghost *game.Game) {
	if ghost == nil {
		return
	}
	rate, ghostRate := g.Controller().Params().TickRate, ghost.Controller().Params().TickRate
	i.ghost, i.ghostOwed = i.hero, 0
	i.ghost.Body = ghost.Controller().Spawn(i.hero.Body.Position())
	i.ghost.Moment.Tick = i.hero.Moment.Tick * ghostRate / rate
	for n, tick := range i.hero.Moment.Switches {
		i.ghost.Moment.Switches[n] = int32((int(tick)*ghostRate + rate - 1) / rate)
	}
}

// windTo goes to a tick of the recording.
func (t *timeline) windTo(tick int) {
	tick = min(max(tick, 0), len(t.inputs))
	kept := min(tick/keepEvery, len(t.kept)-1)
	for t.tick, t.now = kept*keepEvery, t.kept[kept]; t.tick < tick; {
		t.play()
	}
	t.before = t.now
}

// replay returns the life that the timeline is in, from its start to its end.
func (t *timeline) replay() *game.Replay {
	life := *t
	life.windTo(t.now.born)
	return t.game.Record(life.now.hero, t.inputs[t.now.born:])
}
