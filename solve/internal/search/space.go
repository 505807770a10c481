package search

import (
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

const (
	// resolutions is how many sizes states are told apart at. The coarsest is a cell, and each next is half of that.
	resolutions = 5
	// nearCells is how near a moving thing must be for its phase to tell states apart.
	nearCells = 5
	// mostNear is how many such things count, the nearest first.
	mostNear = 3
)

// Space is what all the searches of one game share. It is for one goroutine.
type Space struct {
	Game *game.Game
	Map  *heuristic.Map

	level      *bound.Level
	things     *life.Level
	world      *collide.World
	scene      collide.Scene
	view       collide.World // through the overlay of a state
	tuning     *move.Tuning  // at the start
	feel       *move.Tuning  // in the state that is being played
	rules      []any         // the game's own rules and scripts
	otherMoves move.Set      // those that it has, less move.Timed
	cellTicks  int32         // the ticks in which it runs across a cell
	// minShare is the least share of the heuristic's estimate that a route takes, in 64ths.
	minShare heuristic.Cost
	own      bool // the game has moves or rules of its own

	place, speed fix.Vec // the finest resolution of each
	changing     []*collide.Collider
	living       []*life.Thing               // that stay where they are, and can go or shoot
	near         map[int][]*collide.Collider // for each cell of the map that has been asked about
	changeable   map[int]*changeable         // likewise
	actionLists  map[situation][]action
}

// NewSpace prepares for searches in a game.
func NewSpace(g *game.Game, lv *bound.Level) *Space {
	sp := &Space{
		Game: g, Map: heuristic.New(lv), level: lv, things: lv.Things, world: lv.World, tuning: lv.Tuning, feel: lv.Tuning,
		near: map[int][]*collide.Collider{}, changeable: map[int]*changeable{}, actionLists: map[situation][]action{},
	}
	for _, rule := range g.Own().Rules {
		sp.rules = append(sp.rules, rule)
	}
	for _, script := range g.Own().Scripts {
		sp.rules = append(sp.rules, script)
	}
	tu, cell := sp.tuning, sp.world.Grid.CellSize()
	cell.X = min(cell.X, max(cell.Y, 4*tu.Half))
	sp.cellTicks = int32(min(max(cell.X/tu.Run.Speed, 1), fix.Num(tu.Rate)/4+1))
	sp.own = len(sp.rules)+len(g.Controller().Moves()) > 0
	sp.minShare = 64
	for _, feel := range lv.TuningsWith(lv.Things.PowerGates()) {
		sp.otherMoves |= feel.Moves(sp.world.Kinds) &^ move.Timed
	}
	if tu.Dash.Enabled || tu.Jump.Boost > 0 || tu.Run.Burst > 0 || sp.world.Moving || sp.own || len(lv.Things.Powers) > 0 {
		sp.minShare = 24
	}
	const finest = 1 << (resolutions - 1)
	sp.place = fix.Vec{X: max(cell.X/finest, 4), Y: max(cell.Y/finest, 1)}
	sp.speed = fix.Vec{X: max(tu.Run.Speed*2/3/finest, 1), Y: max(max(tu.Jump.Arcs[0].Launch, tu.Run.Speed)*2/3/finest, 1)}
	sp.findChanging(sp.world.Shapes())
	return sp
}

// Part returns a space for searches that keep to about an area. It takes no longer to make in a larger level.
func (sp Space) Part(area fix.Box) *Space {
	sp.Map, sp.near, sp.changeable = sp.Map.Part(area), map[int][]*collide.Collider{}, map[int]*changeable{}
	sp.changing, sp.living, sp.view = nil, nil, collide.World{}
	sp.findChanging(sp.world.ShapesIn(area.Grow(2 * nearCells * sp.Map.Cell.Span())))
	return &sp
}

func (sp *Space) findChanging(shapes []*collide.Collider) {
	for _, c := range shapes {
		if c.Layer&sp.tuning.Ignore == 0 && (c.Blink.On != c.Blink.Period || c.Motion != nil && !c.Motion.Driven) {
			sp.changing = append(sp.changing, c)
		}
		if t := sp.things.ThingOf(c); t.Collider == c && !t.Roams && (t.Bit > life.LockBits || t.Shoot > 0) {
			sp.living = append(sp.living, t)
		}
	}
}

// Step is the game's, under the level's steering.
func (sp *Space) Step(s *game.State, in platformer.Input) game.Events {
	steering := sp.level.Steering
	if steering == nil || s.Outcome != game.Playing {
		return sp.Game.Step(s, in)
	}
	before, from := *s, move.Of(&s.Body).Box()
	events := sp.Game.Step(s, in)
	to := move.Of(&s.Body).Box()
	if jumped := to.Min.Sub(from.Min); events.Teleported || sp.things.Wraps != nil && jumped.Span() > 2*sp.Map.Cell.Span() {
		steering.Pass(s, from, sp.ownMove(before, in))
		from = to
	}
	steering.Pass(s, from, to)
	steering.Judge(s, sp.level.LocksOf(s).Gates)
	return events
}

// ownMove returns where a tick leaves the body before a teleporter or an edge carries it elsewhere.
func (sp *Space) ownMove(s game.State, in platformer.Input) fix.Box {
	s.Moment.Tick++
	sp.Game.ControllerAt(&s).Step(sp.Game.WorldAt(&s), s.Moment, &s.Body, in)
	return move.Of(&s.Body).Box()
}

// changingNear returns the few things that move or blink nearest to the feet.
func (sp *Space) changingNear(feet fix.Vec) []*collide.Collider {
	if len(sp.changing) == 0 {
		return nil
	}
	cell := sp.Map.CellAt(feet)
	near, known := sp.near[cell]
	if known {
		return near
	}
	feet = sp.Map.Feet(cell)
	var distances []fix.Num
	for _, c := range sp.changing {
		b := c.Territory()
		d := max(b.Min.X-feet.X, feet.X-b.Max.X, b.Min.Y-feet.Y, feet.Y-sp.tuning.Height-b.Max.Y)
		reach := nearCells * sp.Map.Cell.Span()
		if collide.Floors.Has(c.Kind) {
			reach *= 2 // it may have to be waited for across a whole jump
		}
		if d > reach {
			continue
		}
		near, distances = append(near, c), append(distances, d)
		for i := len(near) - 1; i > 0 && distances[i] < distances[i-1]; i-- {
			near[i], near[i-1], distances[i], distances[i-1] = near[i-1], near[i], distances[i-1], distances[i]
		}
		near, distances = near[:min(len(near), mostNear)], distances[:min(len(near), mostNear)]
	}
	sp.near[cell] = near
	return near
}

// changesNear reports whether waiting in a state can be of any use.
func (sp *Space) changesNear(s *game.State) bool {
	return sp.own || len(sp.changingNear(move.Of(&s.Body).Pos)) > 0 || sp.things.Living && sp.livesNear(s)
}

// changeTicks returns the ticks that it takes, at most, for what is near to change enough to be noticed.
func (sp *Space) changeTicks(s *game.State) int32 {
	if sp.changesNear(s) {
		return 2 * sp.cellTicks
	}
	return 0
}

// stateKey is what tells a state from others, at the finest resolution.
type stateKey struct {
	coarse, fine uint64 // hashes of what counts at every resolution, and at the finer ones
	measures     [5 + mostNear + lifeMeasures]int64
}

func (sp *Space) stateKey(s *game.State, edge bool) (m stateKey) {
	b := move.Of(&s.Body)
	flags := bit(b.Grounded) | bit(b.Crouched)<<1 | bit(sp.canJump(b))<<2 | bit(edge)<<3 | bit(b.Stunned())<<4 | bit(b.Pushing && !b.Grounded)<<5 |
		uint64(b.Mode)<<8 | uint64(b.AirJumps)<<16 | uint64(b.Dashes)<<24
	m.coarse = mix(flags, s.Moment.Open)
	for i := 0; sp.own && i < len(s.Memory); i++ {
		m.coarse = mix(m.coarse, uint64(uint32(s.Memory[i]))<<32|uint64(uint32(b.Memory[i])))
	}
	m.fine = uint64(b.Rise) | bit(b.Held.Has(move.JumpButton))<<2 | bit(b.FacingLeft)<<3 | uint64(b.Tier)<<4 | uint64(b.Gait*4/fix.One)<<8
	for i, ticks := range b.Timers {
		m.fine |= bit(ticks > 0) << (16 + i)
	}

	resolution := sp.place
	if edge {
		resolution.X /= 4
	}
	const middle = 1 << (resolutions - 2) // so that rest lies in the middle of a coarse step
	m.measures[0], m.measures[1] = int64(b.Pos.X/resolution.X), int64((b.Pos.Y-1)/resolution.Y)
	m.measures[2], m.measures[3] = int64(b.Vel.X/sp.speed.X)+middle, int64(b.Vel.Y/sp.speed.Y)+middle
	if stamina := sp.feel.Climb.Stamina; b.Fatigue != 0 && stamina != 0 {
		m.measures[4] = int64(b.Fatigue * (2 << resolutions) / (stamina + 1) / 2)
	}
	at := (*collide.Moment)(&s.Moment)
	for i, c := range sp.changingNear(b.Pos) {
		var phase int
		if c.Motion != nil {
			phase = c.Motion.Progress(at, at.Tick)
		} else {
			phase = (at.Tick + c.Blink.Phase) % c.Blink.Period
		}
		// Only the nearest counts for much at a coarse resolution.
		m.measures[5+i] = int64(phase) << (resolutions - 2) / int64(sp.cellTicks) >> (3 * min(i, 1))
	}
	if sp.things.Living {
		sp.addLife(&m, s)
	}
	return m
}

// at returns the hash of m at one resolution.
func (m *stateKey) at(resolution int) uint64 {
	hash := mix(m.coarse, uint64(resolution))
	if resolution > 1 {
		hash = mix(hash, m.fine)
	}
	for _, n := range m.measures {
		hash = mix(hash, uint64(n>>(resolutions-1-resolution)))
	}
	return hash | 1
}

func bit(on bool) uint64 {
	if on {
		return 1
	}
	return 0
}

func mix(hash, n uint64) uint64 {
	hash = (hash ^ hash>>29 + n) * 0x9e3779b97f4a7c15
	return hash ^ hash>>32
}

// closed is a set of hashes, none of them 0, each with the earliest time at which it was met.
type closed struct {
	slots []slot
	count int
}

type slot struct {
	hash uint64
	time int32
}

func (s *closed) find(hash uint64) *slot {
	mask := uint64(len(s.slots) - 1)
	for i := hash >> 8 & mask; ; i = (i + 1) & mask {
		if at := &s.slots[i]; at.hash == hash || at.hash == 0 {
			return at
		}
	}
}

func (s *closed) isNew(hash uint64, time int32) bool {
	if s.slots == nil {
		return true
	}
	at := s.find(hash)
	return at.hash == 0 || time < at.time
}

func (s *closed) add(hash uint64, time int32) {
	if 3*s.count >= 2*len(s.slots) {
		old := s.slots
		s.slots = make([]slot, max(2*len(old), 256))
		for _, kept := range old {
			if kept.hash != 0 {
				*s.find(kept.hash) = kept
			}
		}
	}
	at := s.find(hash)
	if at.hash == 0 {
		s.count++
	}
	*at = slot{hash, time}
}
