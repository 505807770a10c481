package play

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/platformer"
)

const (
	// snapshotEvery is the ticks between the snapshots that are kept. The others are played again.
	snapshotEvery = 64
	// respawnDelay is the seconds between a death and the next life.
	respawnDelay = 0.6
)

// snapshot is all that there is at one tick of a timeline.
type snapshot struct {
	hero, ghost game.State
	ghostTicks  int // those that it has yet to play, times the hero's tick rate
	deadTicks   int
	born        int // the tick at which this life began
}

// timeline is a run that can be wound back and on.
type timeline struct {
	game, ghost     *game.Game // ghost may be nil
	rate, ghostRate int        // the tick rates of both

	inputs      []platformer.Input
	stopsAtEnd  bool // it is an opened replay, which no one has taken over
	report      game.Report
	snapshots   []snapshot
	tick        int
	now, before snapshot
}

func newTimeline(g, ghost *game.Game, from snapshot, inputs []platformer.Input) timeline {
	t := timeline{game: g, ghost: ghost, rate: g.Controller().Params().TickRate, inputs: inputs}
	if ghost != nil {
		t.ghostRate = ghost.Controller().Params().TickRate
	}
	from.born = 0
	t.snapshots, t.now, t.before = []snapshot{from}, from, from
	return t
}

// advance plays one tick. While there is a recorded future it follows that,
// until a button is pressed: then the player takes over, and the rest is dropped.
func (t *timeline) advance(in platformer.Input) game.Events {
	t.report.Changes, t.stopsAtEnd = t.report.Changes[:0], t.stopsAtEnd && in == platformer.Input{}
	if t.now.hero.Outcome == game.Finished || t.hasEnded() {
		t.before = t.now
		return game.Events{}
	}
	if t.tick == trace.MaxTicks {
		*t = newTimeline(t.game, t.ghost, t.now, nil)
	}
	if t.tick == len(t.inputs) || in != (platformer.Input{}) {
		t.inputs, t.snapshots = append(t.inputs[:t.tick], in), t.snapshots[:t.tick/snapshotEvery+1]
	}
	return t.play()
}

func (t *timeline) hasEnded() bool { return t.stopsAtEnd && t.tick == len(t.inputs) }

// play steps through the next recorded tick.
func (t *timeline) play() (events game.Events) {
	in, now := t.inputs[t.tick], &t.now
	t.before = t.now
	t.tick++
	if now.hero.Outcome.Dead() {
		t.waitToRespawn()
	} else {
		events = t.game.StepReporting(&now.hero, in, &t.report)
	}
	now.ghostTicks += t.ghostRate
	for ; t.ghost != nil && now.ghostTicks >= t.rate; now.ghostTicks -= t.rate {
		t.ghost.Step(&now.ghost, in)
	}
	if t.tick == len(t.snapshots)*snapshotEvery {
		t.snapshots = append(t.snapshots, t.now)
	}
	return events
}

func (t *timeline) waitToRespawn() {
	now := &t.now
	now.deadTicks++
	if float64(now.deadTicks) < respawnDelay*float64(t.rate) {
		return
	}
	t.game.Respawn(&now.hero)
	now.deadTicks, now.born = 0, t.tick
	now.placeGhost(t.game, t.ghost)
	t.before = t.now
}

// placeGhost puts the ghost where the hero is, at the same time of the level.
func (i *snapshot) placeGhost(g, ghost *game.Game) {
	if ghost == nil {
		return
	}
	rate, ghostRate := g.Controller().Params().TickRate, ghost.Controller().Params().TickRate
	i.ghost, i.ghostTicks = i.hero, 0
	i.ghost.Body = ghost.Controller().Spawn(i.hero.Body.Position())
	i.ghost.Moment.Tick = i.hero.Moment.Tick * ghostRate / rate
	for n, tick := range i.hero.Moment.Switches {
		i.ghost.Moment.Switches[n] = int32((int(tick)*ghostRate + rate - 1) / rate)
	}
}

// windTo goes to a tick of the recording.
func (t *timeline) windTo(tick int) {
	tick = min(max(tick, 0), len(t.inputs))
	kept := min(tick/snapshotEvery, len(t.snapshots)-1)
	t.tick, t.now = kept*snapshotEvery, t.snapshots[kept]
	for t.tick < tick {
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
