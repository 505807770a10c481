package solve

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/pqueue"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

// blockerFinder finds what keeps a reach from its targets.
type blockerFinder struct {
	*solver
	*heuristic.Map
	reach              *bound.Reach
	floors             [2][]fix.Box // of the whole level: those that are not reached, and those that are
	reached, unreached []fix.Box    // those of them that are on the map
	asked              bound.Locks
}

func (s *solver) blocker(reach *bound.Reach) *Blocker {
	start, first := s.level.Start.Pos.Float(), s.play(make([]platformer.Input, 1))
	switch {
	case len(s.goals) == 0 && len(s.opts.Avoid) > 0:
		return &Blocker{Is: NoGoal, From: start, To: start, text: "the lack of a goal outside the area to avoid"}
	case len(s.goals) == 0:
		return &Blocker{Is: NoGoal, From: start, To: start, text: "the lack of a goal"}
	case first.Outcome == game.Crushed:
		return &Blocker{Is: NoRoom, From: start, To: start, text: "a start with no room for the body"}
	case reach.Doomed:
		return &Blocker{Is: NoRoom, From: start, To: start, text: "a start at which the body is in " + strings.TrimSuffix(cmp.Or(s.forbids(s.level.Start.Box()), "a hazard"), ",")}
	}
	targets, what, reach := s.nextTarget(reach)
	b := &blockerFinder{solver: s, reach: reach}
	seen := map[fix.Box]int{}
	reach.EachFloor(func(_ *bound.Stage, floor fix.Box, reached bool) {
		if reached && seen[floor]&2 == 0 {
			b.floors[1], seen[floor] = append(b.floors[1], floor), seen[floor]|2
		}
		if seen[floor]&1 == 0 && !reach.EverHolds(floor.Max) {
			b.floors[0] = append(b.floors[0], floor)
		}
		seen[floor] |= 1
	})
	b.look(s.space.Map, nil)
	blocker, _ := b.blame(targets, what)
	if (blocker.Is == Wall || blocker.Is == Height) && len(b.reached) == 0 && s.play(make([]platformer.Input, 10*s.level.Tuning.Rate)).Outcome.Dead() {
		return &Blocker{Is: NoFloor, From: start, To: start, text: "the lack of a floor: it falls from the start, and gets to none"}
	}
	b.blamePatrol(blocker)
	b.addRemedy(blocker)
	b.addWrongWay(blocker)
	return blocker
}

// look turns to a map of the whole level, or of a part that holds some rooms.
func (b *blockerFinder) look(m *heuristic.Map, rooms []int) {
	isOff := func(floor fix.Box) bool {
		floor = floor.Sub(fix.Vec{Y: 1})
		return rooms != nil && (!floor.Overlaps(m.Area()) || !slices.ContainsFunc(rooms, func(room int) bool { return floor.Overlaps(fix.BoxFrom(b.game.Level().RoomBox(room))) }))
	}
	b.Map, b.unreached = m, slices.DeleteFunc(slices.Clone(b.floors[0]), isOff)
	b.reached = slices.DeleteFunc(slices.Clone(b.floors[1]), func(floor fix.Box) bool { return isOff(floor) || b.isDeadly(floor) })
}

var allLocks = bound.Locks{Gates: math.MaxUint64, Things: math.MaxUint64, Switches: math.MaxUint16}

// isDeadly reports whether a floor is only the edge of one that lies under a hazard.
func (b *blockerFinder) isDeadly(floor fix.Box) bool {
	return b.Ground(b.CellAt(floor.Min))&b.Ground(b.CellAt(floor.Max))&heuristic.Deadly != 0
}

// blame returns what blocks the way to some targets, and if that is a door, what it waits for.
func (b *blockerFinder) blame(targets []fix.Box, what string) (*Blocker, bound.Locks) {
	targets, what = b.narrow(targets, what)
	field := b.To(targets, bound.Locks{}).Field(allLocks)
	way := b.wayTo(field)
	stop := min(len(way)-1, 1+max(slices.IndexFunc(way[1:], func(cell int) bool { return !b.holds(cell) }), 0))
	before, cell := way[max(stop-1, 0)], way[stop]
	if cell > before+1 && b.Ground(before)&heuristic.Wall != 0 && !b.isBlocked(cell) {
		cell = before // it stands within that cell, on a slope
	}
	from := b.lastFloor(way[:max(stop, 1)])

	var leap *Blocker
	switch top := b.topOf(cell, before); {
	case b.Ground(cell)&heuristic.Wall != 0 && b.Door(cell) == bound.Locks{} && top >= 0:
		leap = b.leap(field, b.floorsAt(top), "")
	case b.isBlocked(cell), cell > before+1 && b.Ground(before)&heuristic.Lid != 0:
	case b.landing(way[stop:]) >= 0:
		leap = b.leap(field, b.floorsAt(b.landing(way[stop:])), "")
	default:
		leap = b.leap(field, targets, what)
	}
	if leap != nil {
		return leap, bound.Locks{}
	}
	return b.inCell(from, before, cell)
}

// inCell describes what keeps the body from going on from one cell to the next. It set out from a floor.
func (b *blockerFinder) inCell(from fix.Vec, before, cell int) (*Blocker, bound.Locks) {
	at := &Blocker{From: from.Float(), To: b.Feet(cell).Float()}
	col, row := b.cellAt(at.To)
	forgone, isForgone := b.forgone(b.Door(cell))
	switch ground, needs, there := b.Ground(cell), b.Door(cell), b.cellOf(at.To); {
	case b.thingAt(cell, life.Breakable) != nil:
		at.Is, at.text = Wall, fmt.Sprintf("a wall at %s that %s", there, breaksBy(b.thingAt(cell, life.Breakable)))
	case ground&heuristic.Carrier != 0 && b.thingAt(cell, life.Teleporter) != nil:
		at.Is, at.text = Teleporter, fmt.Sprintf("a teleporter at %s, which leads to %s", there, b.endOf(b.thingAt(cell, life.Teleporter).Pad))
	case isForgone:
		at.Is, at.Name, at.text = Door, forgone.name, fmt.Sprintf("a door at %s, whose %s %q it must not take", there, forgone.is, forgone.name)
	case needs.Things != 0:
		return b.spentDoor(at, needs), needs
	case b.hasOpener(needs):
		return b.door(at, needs), needs
	case needs != bound.Locks{} || b.game.Level().Holds(col, row, level.Door):
		at.Is, at.text = Door, fmt.Sprintf("a door at %s that no key or switch opens", there)
	case ground&heuristic.Deadly != 0:
		at.Is, at.text = Hazard, cmp.Or(b.forbids(b.Box(cell).Grow(b.level.Tuning.Half)), "a hazard")+" at "+there
	case cell > before+1 && b.Ground(before)&heuristic.Lid != 0:
		at.Is, at.text = Wall, fmt.Sprintf("a platform at %s that it cannot drop through", there)
	case ground&heuristic.Wall != 0, cell > before+1, b.isTooWide(cell):
		at.Is, at.text = Wall, fmt.Sprintf("a wall at %s with no opening that the body fits through", there)
	case b.leadsIntoAvoided(b.thingAt(cell, life.Teleporter)):
		at.Is, at.text = Teleporter, fmt.Sprintf("a teleporter at %s, which leads into the area to avoid", there)
	default:
		size := b.game.Level().Cell
		at.Is, at.Width, at.Rise = Height, words.Round(math.Abs(at.To.X-at.From.X)/size.X, 2), words.Round((at.From.Y-at.To.Y)/size.Y, 2)
		at.text = fmt.Sprintf("the way on at %s: it is %s", there, offset(at.Width, at.Rise))
	}
	return at, bound.Locks{}
}

// isTooWide reports whether a body that is wider than a cell is in a solid when it stands in the middle of that one.
func (b *blockerFinder) isTooWide(cell int) bool {
	body, scene := b.level.Start, collide.Scene{World: b.level.World, Moment: &b.level.Moment, Ignore: b.level.Tuning.Ignore}
	body.Pos = b.Feet(cell)
	return 2*body.Half > b.Cell.X && scene.Overlaps(body.Box(), collide.Solids)
}

func (b *blockerFinder) isBlocked(cell int) bool {
	return b.Ground(cell)&(heuristic.Wall|heuristic.Deadly|heuristic.Carrier) != 0 || b.Door(cell) != bound.Locks{}
}

// wayTo returns the cells, side by side, of the way from a reached floor to a field's target that breaks the fewest rules.
func (b *blockerFinder) wayTo(field heuristic.Field) (way []int) {
	costs, before := slices.Repeat([]int64{math.MaxInt64}, b.Cols*b.Rows), make([]int, b.Cols*b.Rows)
	var open pqueue.Queue[int64, int]
	offer := func(cell, from int, cost int64) {
		if cost < costs[cell] {
			costs[cell], before[cell] = cost, from
			open.Push(cost, cell)
		}
	}
	for _, floor := range b.reached {
		b.eachOn(floor, func(feet fix.Vec) {
			if cell := b.CellAt(feet); !b.isBlocked(cell) {
				offer(cell, -1, 0)
			}
		})
	}
	if start := b.level.Start.Pos; open.Len() == 0 || b.reach.EverHolds(start) && b.Area().Overlaps(fix.Box{Min: start, Max: start}) || !b.isWorld() && b.level.Steering == nil {
		offer(b.CellAt(start), -1, 0)
	}
	for {
		cost, cell := open.Pop()
		if field.In(cell) == 0 || open.Len() == 0 && cost > costs[cell] {
			for ; cell >= 0; cell = before[cell] {
				way = append(way, cell)
			}
			slices.Reverse(way)
			return way
		}
		for _, next := range [...]int{cell - 1, cell + 1, cell - b.Cols, cell + b.Cols} {
			if cost == costs[cell] && next >= 0 && next < len(costs) && (next/b.Cols == cell/b.Cols || next%b.Cols == cell%b.Cols) {
				offer(next, cell, cost+b.stepCost(cell, next))
			}
		}
	}
}

func (b *blockerFinder) stepCost(from, to int) int64 {
	switch ground := b.Ground(to); {
	case b.holds(to) && !b.isBlocked(to):
		return 1
	case b.isBlocked(to) && !b.isBlocked(from) && !b.holds(from) && b.Ground(from)&heuristic.Floor == 0:
		return 240 // it would have to hang in the air to get at that
	case ground&heuristic.Wall != 0, to > from+1 && b.Ground(from)&heuristic.Lid != 0:
		return 160
	case ground&(heuristic.Deadly|heuristic.Carrier) != 0:
		return 80
	case b.Door(to) != bound.Locks{}:
		return 8
	case ground&(heuristic.Floor|heuristic.Hold) != 0, to > from+1:
		return 2
	}
	return 6
}

// lastFloor returns the place on a reached floor that is nearest to the last floor of a way.
func (b *blockerFinder) lastFloor(way []int) fix.Vec {
	near := b.Feet(way[0])
	for _, cell := range way {
		if b.Ground(cell)&heuristic.Floor != 0 {
			near = b.Feet(cell)
		}
	}
	feet, least := b.level.Start.Pos, fix.Num(math.MaxInt64)
	for _, floor := range b.reached {
		at := fix.Vec{X: min(max(near.X, floor.Min.X), floor.Max.X), Y: floor.Min.Y}
		if far := at.Sub(near).Span(); far < least {
			feet, least = at, far
		}
	}
	return feet
}

func (b *blockerFinder) holds(cell int) bool {
	feet, lift := b.Feet(cell), fix.Vec{Y: b.Cell.Y / 2}
	return b.reach.EverHolds(feet) || b.Ground(cell)&heuristic.Deadly == 0 && b.reach.EverHolds(feet.Sub(lift))
}

// eachOn visits places on a floor, a cell apart.
func (b *blockerFinder) eachOn(floor fix.Box, visit func(feet fix.Vec)) {
	for x := floor.Min.X; x < floor.Max.X+b.Cell.X; x += b.Cell.X {
		visit(fix.Vec{X: min(x, floor.Max.X), Y: floor.Min.Y})
	}
}

// landing returns the first floor cell under a way that is not reached, or -1.
func (b *blockerFinder) landing(way []int) int {
	for _, cell := range way {
		for cell < b.Cols*b.Rows && b.Ground(cell)&(heuristic.Floor|heuristic.Wall|heuristic.Deadly) == 0 {
			cell += b.Cols
		}
		if cell < b.Cols*b.Rows && b.Ground(cell)&(heuristic.Wall|heuristic.Deadly) == 0 && len(b.floorsAt(cell)) > 0 && !b.holds(cell) {
			return cell
		}
	}
	return -1
}

// topOf returns the cell on top of a wall, if the column beside it is open all the way up; else -1.
func (b *blockerFinder) topOf(wall, beside int) int {
	beside = wall - wall%b.Cols + beside%b.Cols
	for ; wall >= 0 && b.Ground(beside)&heuristic.Wall == 0; wall, beside = wall-b.Cols, beside-b.Cols {
		if b.Ground(wall)&heuristic.Wall == 0 && len(b.floorsAt(wall)) > 0 {
			return wall
		}
	}
	return -1
}

// floorsAt returns the floors that are not reached around a cell's feet.
func (b *blockerFinder) floorsAt(cell int) []fix.Box {
	feet := b.Feet(cell)
	around := fix.Box{Min: feet.Sub(fix.Vec{X: 2 * b.Cell.X, Y: b.Cell.Y / 8}), Max: feet.Add(fix.Vec{X: 2 * b.Cell.X, Y: b.Cell.Y * 7 / 8})}
	return slices.DeleteFunc(slices.Clone(b.unreached), func(floor fix.Box) bool { return !floor.Grow(1).Overlaps(around) })
}
