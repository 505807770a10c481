package solve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
)

// Order is how progress through a level goes. All that it says is needed, forced or out of reach is proved;
// what it does not say so may still be.
type Order struct {
	// Steps has the keys, switches and powers that the route takes, in its order, and Others has the rest.
	Steps, Others []Step
	// Rooms has the rooms of a world, and Floors the stretches of floor that may be within reach.
	Rooms, Floors []Part
	// Unreached names the rooms that cannot be reached at all.
	Unreached []string
}

// Step is the keys, switches or powers of one name.
type Step struct {
	Name string
	Is   level.Meaning
	At   geom.Vec // where the route takes it, or else where the first lies
	Tick int      // on which the route takes it; 0 for never
	// Without is Impossible if the level cannot be finished without it, and Solved if it can be skipped.
	Without Verdict
	// Unreached is set if it cannot be had at all.
	Unreached bool
	// After names those that it cannot be had without, less those that the others imply.
	After []string
	// Opens names the rooms that have it among their Needs. Works counts the doors and other things that wait for it.
	Opens []string
	Works int
}

// Part is a part of a level.
type Part struct {
	Name  string // of a room
	Area  geom.Rect
	Needs []string // as for Step.After
}

// orderFinder works out what needs what, with one bound for each opener that leaves it out.
type orderFinder struct {
	*solver
	all   []named
	needs map[uint64]uint64 // for each opener's gate, those that it cannot be had without
}

// order describes the progress through the level. route is nil if there is none.
func (s *solver) order(route []platformer.Input, budget workBudget) *Order {
	f := &orderFinder{solver: s, all: s.openers(), needs: map[uint64]uint64{}}
	steps, o := f.steps(route), &Order{}
	// What the route holds by some tick can be had, and so is taken for granted.
	boundBefore := func(lv *bound.Level, tick int, budget workBudget) *bound.Reach {
		var held bound.Locks
		for i, step := range steps {
			if step.Tick > 0 && (tick == 0 || step.Tick < tick) {
				held.Gates |= f.all[i].gate
			}
		}
		return s.bound(cmp.Or(s.assuming(lv, held), s.rough(lv)), budget, nil)
	}
	whole := boundBefore(s.level, 0, budget.share(4))
	floors, inRoom := f.floorsOf(whole), f.roomsOf(whole)
	floorNeeds, roomNeeds := make([]uint64, len(floors)), make([]uint64, len(inRoom))
	for i, opener := range f.all {
		share := budget.share(min(len(f.all)-i, 4))
		reach := boundBefore(s.level.Without(opener.gate), steps[i].Tick, share.atMost(share.left()*3/4))
		steps[i].Unreached = whole != nil && whole.Opens().Gates&opener.gate == 0
		steps[i].Without = f.without(opener, steps[i].Tick == 0 && route != nil, reach, share)
		if reach == nil || whole == nil || s.start.Moment.Open&opener.gate != 0 {
			continue
		}
		for _, other := range f.all {
			if other.gate != opener.gate && other.gate&whole.Opens().Gates&^reach.Opens().Gates != 0 {
				f.needs[other.gate] |= opener.gate
			}
		}
		for room, in := range f.roomsOf(reach) {
			if inRoom[room] && !in {
				roomNeeds[room] |= opener.gate
			}
		}
		for n, floor := range floors {
			if !reach.Meets(floor) {
				floorNeeds[n] |= opener.gate
			}
		}
	}

	for n, floor := range floors {
		o.Floors = append(o.Floors, Part{Area: floor.Float(), Needs: f.latest(floorNeeds[n])})
	}
	for i, room := range s.game.Level().Rooms() {
		o.Rooms = append(o.Rooms, Part{room.Name, s.game.Level().RoomBox(i), f.latest(roomNeeds[i])})
		if whole != nil && !inRoom[i] {
			o.Unreached = append(o.Unreached, room.Name)
		}
	}
	for i := range steps {
		step := &steps[i]
		step.After = f.latest(f.needs[f.all[i].gate])
		for _, room := range o.Rooms {
			if slices.Contains(room.Needs, step.Name) {
				step.Opens = append(step.Opens, room.Name)
			}
		}
		if step.Tick > 0 {
			o.Steps = append(o.Steps, *step)
		} else {
			o.Others = append(o.Others, *step)
		}
	}
	slices.SortStableFunc(o.Steps, func(a, b Step) int { return a.Tick - b.Tick })
	return o
}

// steps returns a step for each opener, with what the level and a route say of it.
func (f *orderFinder) steps(route []platformer.Input) []Step {
	lv, steps := f.game.Level(), make([]Step, len(f.all))
	for i, o := range f.all {
		steps[i] = Step{Name: o.name, Is: o.is, At: lv.Things[o.things[0]].Bounds().Feet(), Works: f.works(o)}
	}
	state := f.start
	for tick, in := range route {
		before := f.level.LocksOf(&state).Gates
		f.space.Step(&state, in)
		for i, opened := 0, f.level.LocksOf(&state).Gates&^before; i < len(steps) && opened != 0; i++ {
			if opened&f.all[i].gate != 0 && steps[i].Tick == 0 {
				steps[i].Tick, steps[i].At = tick+1, state.Body.Position()
			}
		}
	}
	return steps
}

// works counts what waits for an opener. Cells of a door that touch count once.
func (f *orderFinder) works(o named) (count int) {
	_, hit := f.game.Trigger(o.name)
	var seen []fix.Box
	f.level.World.EachPiece(func(p *collide.Piece, at fix.Vec) {
		c, thing := p.Of, f.level.Things.ThingOf(p.Of)
		waits := (c.Gate|c.While|thing.Gate)&o.gate != 0 || c.Motion != nil && hit != 0 && c.Motion.Switch == hit
		if box := p.Box.Add(at); waits && !slices.Contains(o.things, c.ID-1) {
			if !slices.ContainsFunc(seen[max(len(seen)-256, 0):], box.Grow(1).Overlaps) {
				count++
			}
			seen = append(seen, box)
		}
	})
	return count
}

// without says whether the level can be finished without an opener, given the bound that leaves it out.
func (f *orderFinder) without(o named, isSkipped bool, reach *bound.Reach, budget workBudget) Verdict {
	switch {
	case isSkipped:
		return Solved
	case reach != nil && !reach.Finishes():
		return Impossible
	}
	return f.search(f.toGoal(f.start, demand{avoid: o.gate}), budget).verdict
}

func (f *orderFinder) floorsOf(reach *bound.Reach) (floors []fix.Box) {
	if reach == nil {
		return nil
	}
	seen := map[fix.Box]bool{}
	reach.EachFloor(func(_ *bound.Stage, floor fix.Box, reached bool) {
		if reached && !seen[floor] {
			seen[floor], floors = true, append(floors, floor)
		}
	})
	return floors
}

// roomsOf returns, for each room, whether the feet may be in it.
func (f *orderFinder) roomsOf(reach *bound.Reach) []bool {
	lv := f.game.Level()
	in := make([]bool, len(lv.Rooms()))
	for i := 0; i < len(in) && reach != nil; i++ {
		room := fix.BoxFrom(lv.RoomBox(i))
		in[i] = i == f.game.Room(&f.start) || reach.Meets(fix.Box{Min: room.Min.Add(fix.Vec{Y: 1}), Max: room.Max.Sub(fix.Vec{X: 1})})
	}
	return in
}

// latest names some gates, less those that the others cannot be had without.
func (f *orderFinder) latest(gates uint64) (names []string) {
	var implied uint64
	for _, o := range f.all {
		for _, other := range f.all {
			if gates&o.gate != 0 && f.needs[o.gate]&other.gate != 0 && f.needs[other.gate]&o.gate == 0 {
				implied |= other.gate
			}
		}
	}
	for _, o := range f.all {
		if gates&^implied&o.gate != 0 {
			names = append(names, o.name)
		}
	}
	return names
}

func (r *Result) orderLines() (lines []string) {
	o := r.Order
	var names []string
	for _, step := range o.Steps {
		names = append(names, step.Name)
	}
	if r.Finishable == Solved {
		lines = append(lines, "order: "+cmp.Or(strings.Join(names, ", then "), "the route takes no key, switch or power"))
	}
	for _, step := range slices.Concat(o.Steps, o.Others) {
		lines = append(lines, fmt.Sprintf("  %s %q at %s: %s", step.Is, step.Name, r.solver.cellOf(step.At), strings.Join(step.facts(r.Finishable == Solved), "; ")))
	}
	if len(o.Unreached) > 0 {
		lines = append(lines, "rooms that cannot be reached (proved): "+some(o.Unreached))
	}
	return lines
}

func (step *Step) facts(solved bool) (facts []string) {
	switch {
	case step.Unreached:
		facts = append(facts, "cannot be had (proved)")
	case solved:
		facts = append(facts, [...]string{Impossible: "needed (proved)", Solved: "can be skipped (proved)", Undecided: "may be needed (undecided)"}[step.Without])
	}
	if len(step.After) > 0 {
		facts = append(facts, fmt.Sprintf("only after %s (proved)", strings.Join(step.After, " and ")))
	}
	if step.Works > 0 {
		facts = append(facts, "works "+words.Count(step.Works, "door")+map[bool]string{true: " or other thing", false: " or other things"}[step.Works == 1])
	}
	if len(step.Opens) > 0 {
		facts = append(facts, "opens "+some(step.Opens))
	}
	if facts == nil {
		facts = append(facts, "may be within reach")
	}
	return facts
}

// some lists names, or the first few of many.
func some(names []string) string {
	const most = 24
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
