package play

import (
	"cmp"
	"strings"

	"github.com/loikka/loikka/camera"
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// arcSeconds is the longest that a jump is drawn ahead.
const arcSeconds = 2

type frameArgs struct {
	Buttons buttons `json:"buttons"`
	Ticks   int     `json:"ticks"`
	Alpha   float64 `json:"alpha"`   // how far into the next tick to draw
	Seconds float64 `json:"seconds"` // since the last frame
	View    point   `json:"view"`    // its size, in the level's units

	Arcs     bool `json:"arcs"`
	Contacts bool `json:"contacts"`
}

// actor is a character, for drawing.
type actor struct {
	Box      box             `json:"box"`
	Velocity point           `json:"velocity"`
	Pose     platformer.Pose `json:"pose"`
	Facing   int             `json:"facing"`
	Grounded bool            `json:"grounded"`
}

func actorOf(before, now *platformer.State, alpha float64) actor {
	lag := before.Position().Sub(now.Position()).Scale(1 - alpha)
	return actor{boxOf(now.Bounds().Add(lag)), pointOf(now.Velocity()), now.Pose(), now.Facing(), now.Grounded()}
}

// frame is all that changes from one picture to the next.
type frame struct {
	Tick    int     `json:"tick"`
	Length  int     `json:"length"`
	Rate    int     `json:"rate"`
	Clock   float64 `json:"clock"` // the level's seconds
	View    box     `json:"view"`
	Room    int     `json:"room"` // -1 if the level is no world
	Hero    actor   `json:"hero"`
	Feet    point   `json:"feet"` // at the tick itself; Hero is drawn between two
	Ghost   *actor  `json:"ghost,omitempty"`
	Outcome string  `json:"outcome"`
	Ended   bool    `json:"ended"` // an opened replay has no more ticks
	Uses    buttons `json:"uses"`  // those of run, dash and grab that do something
	Held    buttons `json:"held"`
	State   []byte  `json:"state"` // for the NPCs

	Events  []string      `json:"events"`
	Impact  float64       `json:"impact"`
	Moved   map[int]point `json:"moved"` // things, by index
	Gone    []int         `json:"gone"`
	Shaking []int         `json:"shaking"`
	Opened  []tile        `json:"opened"`
	Shots   []box         `json:"shots"`
	Changes []change      `json:"changes"`
	Open    []string      `json:"open"` // the names of the keys, switches and powers
	Bonuses int           `json:"bonuses"`

	Arcs     [][]point `json:"arcs"`
	Contacts []contact `json:"contacts"`
}

// change is something that befell a thing.
type change struct {
	What game.Happening `json:"what"`
	Box  box            `json:"box"`
}

func (s *session) frame(args frameArgs) (f frame, err error) {
	f.Moved = map[int]point{}
	for range args.Ticks {
		f.note(s.advance(args.Buttons.input()), s.before.hero.Outcome, s.now.hero.Outcome)
		f.Changes = append(f.Changes, each(s.report.Changes, func(c game.Change) change { return change{c.What, boxOf(c.Area)} })...)
	}
	hero := &s.now.hero
	f.Tick, f.Length, f.Rate, f.Clock = s.tick, len(s.inputs), s.rate, float64(hero.Moment.Tick)/float64(s.rate)
	f.Hero, f.Held = actorOf(&s.before.hero.Body, &hero.Body, args.Alpha), buttonsOf(hero.Body.Held())
	f.Feet, f.Outcome, f.Bonuses = pointOf(hero.Body.Position()), hero.Outcome.String(), hero.Bonuses()
	if s.ghost != nil && !s.now.ghost.Outcome.Dead() {
		f.Ghost = new(actorOf(&s.before.ghost.Body, &s.now.ghost.Body, args.Alpha))
	}
	tu := move.TuningOf(s.game.ControllerAt(hero))
	f.Ended, f.Uses = s.hasEnded(), buttonsOf(platformer.Input{Run: tu.Run.Walk != 0, Dash: tu.Dash.Enabled, Grab: tu.Climb.Enabled})
	s.placeThings(&f, args.Alpha)
	f.View, f.Room = boxOf(s.look(args)), s.game.Room(hero)
	if args.Arcs && hero.Outcome == game.Playing {
		f.Arcs = s.arcs()
	}
	if args.Contacts {
		f.Contacts = s.contacts()
	}
	f.State, err = hero.MarshalBinary()
	return f, err
}

func (f *frame) note(e game.Events, before, now game.Outcome) {
	f.Impact = max(f.Impact, e.Impact)
	f.Events = append(f.Events, strings.FieldsFunc(e.String(), func(r rune) bool { return r == '+' })...)
	for i, happened := range [...]bool{e.TookKey || e.HitSwitch || e.TookPower, e.TookBonus, e.SetCheckpoint, now.Dead() && !before.Dead(), now == game.Finished && before != now} {
		if happened {
			f.Events = append(f.Events, [...]string{"unlocked", "bonus", "checkpoint", "died", "finished"}[i])
		}
	}
}

func (s *session) placeThings(f *frame, alpha float64) {
	for _, i := range s.dynamic {
		t := &s.game.Level().Things[i]
		offset, present := s.game.Where(&s.now.hero, i)
		if !present {
			f.Gone = append(f.Gone, i)
		}
		if s.game.Shaking(&s.now.hero, i) {
			f.Shaking = append(f.Shaking, i)
		}
		if was, _ := s.game.Where(&s.before.hero, i); was != (geom.Vec{}) || offset != (geom.Vec{}) {
			f.Moved[i] = pointOf(was.Lerp(offset, alpha))
		}
		if name := cmp.Or(t.Name, strings.Join(t.Sets, " ")); meaning.Of(t.Is).Bound == meaning.Opener && s.game.Has(&s.now.hero, name) {
			f.Open = append(f.Open, name)
		}
	}
	for _, at := range s.doors {
		if !s.game.HasTile(&s.now.hero, at[0], at[1], s.game.Level().At(at[0], at[1])[at[2]]) {
			f.Opened = append(f.Opened, at)
		}
	}
	f.Shots = each(s.game.AppendShots(nil, &s.now.hero), boxOf)
}

// look moves the camera on, and returns what it shows.
func (s *session) look(args frameArgs) geom.Rect {
	lv, size := s.game.Level(), geom.V(float64(args.View[0]), float64(args.View[1]))
	if s.camera.Size != size {
		bounds := lv.Bounds()
		bounds.Min.Y = min(bounds.Min.Y-2*lv.Cell.Y, bounds.Max.Y-size.Y) // the sky, rather than what is below
		s.camera = camera.New(size, bounds)
	}
	if all := lv.Bounds().Size(); lv.Rooms() != nil && (size.X < all.X || size.Y < all.Y) {
		s.camera.KeepTo(s.game.RoomBox(&s.now.hero))
	}
	target := camera.TargetOf(&s.now.hero.Body)
	target.Feet = s.before.hero.Body.Position().Lerp(target.Feet, args.Alpha)
	s.camera.Follow(target, args.Seconds)
	return s.camera.View()
}

// arcs plays ahead on copies: a held jump and a tap from the ground, or the rest of this one.
func (s *session) arcs() [][]point {
	start := s.now.hero
	in := start.Body.Held()
	if !start.Body.Grounded() {
		return [][]point{s.arc(start, func(int) platformer.Input { return in })}
	}
	if in.Sideways() == 0 {
		in.Axis = int8(100 * start.Body.Facing())
	}
	in.Jump, in.Down, in.Dash = false, false, false
	if start.Body.Held().Jump {
		s.game.Step(&start, in) // a jump takes a new press
	}
	jump := func(hold int) []point {
		return s.arc(start, func(tick int) platformer.Input {
			in.Jump = tick < hold
			return in
		})
	}
	return [][]point{jump(arcSeconds * s.rate), jump(1)}
}

func (s *session) arc(at game.State, input func(tick int) platformer.Input) []point {
	points := []point{pointOf(at.Body.Position())}
	for tick := 0; tick < arcSeconds*s.rate && at.Outcome == game.Playing && (tick == 0 || !at.Body.Grounded()); tick++ {
		s.game.Step(&at, input(tick))
		points = append(points, pointOf(at.Body.Position()))
	}
	return points
}

// contact is a side of the body that touches something.
type contact struct {
	Side   point `json:"side"` // from the middle of the body, as -1, 0 or 1
	Normal point `json:"normal"`
}

func (s *session) contacts() (found []contact) {
	hero, w := &s.now.hero, s.game.WorldAt(&s.now.hero)
	filter := world.Filter{Kinds: world.Only(world.Solid, world.OneWay, world.FirmOneWay, world.Underside, world.Ladder)}
	for _, side := range [...]geom.Vec{{Y: 1}, {Y: -1}, {X: -1}, {X: 1}} {
		hit, ok := w.Sweep(hero.Moment, hero.Body.Bounds(), side.Scale(s.game.Level().Cell.Y/256), filter)
		if ok && hit.Normal != (geom.Vec{}) {
			found = append(found, contact{pointOf(side), pointOf(hit.Normal)})
		}
	}
	return found
}
