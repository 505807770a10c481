package solve

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve/internal/bound"
)

// named is the keys, switches or powers of one name.
type named struct {
	name   string
	is     level.Meaning
	gate   uint64
	things []int
}

func openersOf(g *game.Game) (all []named) {
	for i, t := range g.Level().Things {
		gate := life.Of(g).Things[i].Gate
		if meaning.Of(t.Is).Bound != meaning.Opener || gate == 0 {
			continue
		}
		at := slices.IndexFunc(all, func(o named) bool { return o.gate == gate })
		if at < 0 {
			at, all = len(all), append(all, named{name: cmp.Or(t.Name, strings.Join(t.Sets, " ")), is: t.Is, gate: gate})
		}
		all[at].things = append(all[at].things, i)
	}
	return all
}

// gateOf returns the gate of a key, a switch or a power. Its name may be in any case.
func gateOf(openers []named, name string, others ...string) (uint64, error) {
	for _, same := range [...]func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		if i := slices.IndexFunc(openers, func(o named) bool { return same(o.name, name) }); i >= 0 {
			return openers[i].gate, nil
		}
	}
	what := "key, switch or power"
	if others != nil {
		what = "room, " + what
	}
	for _, o := range openers {
		others = append(others, o.name)
	}
	if others == nil {
		return 0, fmt.Errorf("the level has no %s, and so none called %.60q", what, name)
	}
	return 0, words.Unknown(what, name, others)
}

// Check says what is wrong with the steering in some options for a game, such as a name that its level lacks.
// [Level] leaves such a question undecided.
func (opts Options) Check(g *game.Game) error {
	_, err := opts.steering(g)
	return err
}

// steering returns what the options ask of a route's way, or nil for nothing.
func (opts *Options) steering(g *game.Game) (_ *bound.Steering, err error) {
	if opts.From != nil && opts.From.Outcome != game.Playing {
		return nil, fmt.Errorf("the game to go on from is over: %v", opts.From.Outcome)
	}
	if len(opts.Via)+len(opts.Avoid)+len(opts.Without)+len(opts.To) == 0 {
		return nil, nil
	}
	st, openers, from := &bound.Steering{}, openersOf(g), *cmp.Or(opts.From, new(g.Start()))
	for _, name := range opts.Without {
		gate, err := gateOf(openers, name)
		if err != nil {
			return nil, err
		}
		if bound.Of(g).LocksOf(&from).Gates&gate != 0 {
			return nil, fmt.Errorf("the game to go on from has %q already", name)
		}
		st.Without |= gate
	}
	for _, area := range slices.Concat(opts.Via, opts.Avoid) {
		if size := area.Size(); !(size.X > 0 && size.Y > 0) || !area.Overlaps(g.Level().Bounds()) {
			return nil, fmt.Errorf("the area %v is empty, or outside the level", area)
		}
	}
	for _, area := range opts.Avoid {
		st.Avoid = append(st.Avoid, fix.BoxFrom(area))
	}
	spare := ^(usedGates(g) | from.Moment.Open)
	if len(opts.Via) > bits.OnesCount64(spare) {
		return nil, errors.New("a route's waypoints and the names of the level's keys and switches must not come to more than 64")
	}
	for _, area := range opts.Via {
		st.Via, spare = append(st.Via, bound.Waypoint{Area: fix.BoxFrom(area), Gate: spare & -spare}), spare&(spare-1)
	}
	return st, aim(st, g.Level(), openers, opts.To)
}

// aim makes the key, switch, power or room of a name stand in for the goals, unless that is empty.
func aim(st *bound.Steering, lv *level.Level, openers []named, name string) (err error) {
	if name == "" {
		return nil
	}
	var names []string
	for _, room := range lv.Rooms() {
		names = append(names, room.Name)
	}
	st.Takes, err = gateOf(openers, name, names...)
	isExact := slices.ContainsFunc(openers, func(o named) bool { return o.name == name })
	if room, roomErr := lv.FindRoom(name); roomErr == nil && (err != nil || !isExact && slices.Contains(names, name)) {
		st.Takes, st.Room, err = 0, fix.BoxFrom(lv.RoomBox(room)), nil
	}
	return err
}

func usedGates(g *game.Game) (gates uint64) {
	collide.Of(g.World()).EachPiece(func(p *collide.Piece, _ fix.Vec) { gates |= p.Of.Gate | p.Of.While })
	for _, t := range life.Of(g).Things {
		gates |= t.Gate
	}
	return gates
}

// passed returns the locks of all the waypoints.
func (s *solver) passed() bound.Locks {
	if st := s.level.Steering; st != nil {
		return st.Passed(len(st.Via))
	}
	return bound.Locks{}
}

// nextTarget returns the first waypoint that a reach does not get to, or else the goals; and the part of the reach that has passed those before.
func (s *solver) nextTarget(reach *bound.Reach) (_ []fix.Box, what string, _ *bound.Reach) {
	st := cmp.Or(s.level.Steering, &bound.Steering{})
	for i, w := range st.Via {
		if len(reach.After(st.Passed(i+1)).Stages) == 0 {
			return []fix.Box{w.Area}, fmt.Sprintf("waypoint %d", i+1), reach.After(st.Passed(i))
		}
	}
	return s.goals, cmp.Or(s.aim, "the goal"), reach.After(s.passed())
}

// forbids says what of the steering keeps a body out of an area, or is empty.
func (s *solver) forbids(area fix.Box) string {
	st := s.level.Steering
	if st == nil {
		return ""
	}
	if slices.ContainsFunc(st.Avoid, area.Overlaps) {
		return "the area to avoid"
	}
	for _, o := range s.openers() {
		if o.gate&st.Without != 0 && slices.ContainsFunc(o.things, func(i int) bool { return fix.BoxFrom(s.game.Level().Things[i].Bounds()).Overlaps(area) }) {
			return fmt.Sprintf("the %s %q, which it must not take,", o.is, o.name)
		}
	}
	return ""
}

// forgone returns what opens some locks, if the steering rules it out.
func (s *solver) forgone(locks bound.Locks) (named, bool) {
	for n, thing := range s.level.Things.Locks {
		if locks.Things>>n&1 != 0 { // a door that spends a key
			locks.Gates |= s.level.Things.Things[thing].Gate
		}
	}
	for _, o := range s.openers() {
		st := s.level.Steering
		isAllowed := func(i int) bool { c := s.level.Things.Things[i].Collider; return c != nil && !st.Avoids(c) }
		if st != nil && o.gate&locks.Gates != 0 && (o.gate&st.Without != 0 || !slices.ContainsFunc(o.things, isAllowed)) {
			return o, true
		}
	}
	return named{}, false
}

// leadsIntoAvoided reports whether a teleporter, which may be nil, puts the body in an area to avoid.
func (s *solver) leadsIntoAvoided(t *life.Thing) bool {
	pads, body := s.level.Things.Pads, s.level.Start
	if t == nil || pads[t.Pad].To < 0 || s.level.Steering == nil {
		return false
	}
	body.Pos = pads[pads[t.Pad].To].Feet
	return slices.ContainsFunc(s.level.Steering.Avoid, body.Box().Overlaps)
}
