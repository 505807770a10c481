package solve

import (
	"fmt"
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve/internal/bound"
	"github.com/loikka/loikka/solve/internal/heuristic"
)

// Obstacle is a sort of thing that blocks the way.
type Obstacle string

// The obstacles.
const (
	Gap    Obstacle = "gap"     // too wide to jump
	Ledge  Obstacle = "ledge"   // too high to get onto
	Height Obstacle = "height"  // what is wanted hangs too high, or too far from a floor
	Door   Obstacle = "door"    // or anything else that waits for a key or a switch
	Wall   Obstacle = "wall"    // with no opening that the body fits through
	Hazard Obstacle = "hazard"  // too wide to jump, or with no way past
	NoGoal Obstacle = "no goal" // the level has none
)

// Blocker is what stands in the most direct way from all that can be reached to
// the goal. The verdict is proved; which obstacle to blame is a judgement.
type Blocker struct {
	Is       Obstacle
	From, To geom.Vec // the feet before it, and where they would have to get
	// Width and Rise are those of a leap that fails, in tiles. Rise is negative if To is lower.
	Width, Rise float64
	// Name is that of the key or switch that a door waits for, and Key is what blocks the way to that.
	// Key is nil if there is no such key, if it lies behind this door, or if it cannot be brought here.
	Name string
	Key  *Blocker

	text string
}

// String describes the obstacle, as in "a ledge 4 tiles high at 12,7".
func (b *Blocker) String() string { return b.text }

// blockerFinder finds what keeps a reach from its targets.
type blockerFinder struct {
	*solver
	*heuristic.Map
	reach              *bound.Reach
	reached, unreached []fix.Box // floors
	asked              bound.Locks
}

func (s *solver) blocker(reach *bound.Reach) *Blocker {
	if len(s.goals) == 0 {
		start := s.level.Start.Pos.Float()
		return &Blocker{Is: NoGoal, From: start, To: start, text: "the lack of a goal"}
	}
	b := &blockerFinder{solver: s, Map: s.space.Map, reach: reach}
	reach.EachFloor(func(_ *bound.Stage, floor fix.Box, reached bool) {
		if reached && !b.isDeadly(floor) {
			b.reached = append(b.reached, floor)
		} else if !reach.EverHolds(floor.Max) {
			b.unreached = append(b.unreached, floor)
		}
	})
	if len(b.reached) == 0 {
		b.reached = []fix.Box{{Min: s.level.Start.Pos, Max: s.level.Start.Pos}}
	}
	blocker, _ := b.blame(s.goals, "the goal")
	return blocker
}

// isDeadly reports whether a floor is only the edge of one that lies under a hazard.
func (b *blockerFinder) isDeadly(floor fix.Box) bool {
	return b.Ground(b.CellAt(floor.Min))&b.Ground(b.CellAt(floor.Max))&heuristic.Deadly != 0
}

// blame returns what blocks the way to some targets, and if that is a door, what it waits for.
func (b *blockerFinder) blame(targets []fix.Box, what string) (*Blocker, bound.Locks) {
	every := bound.Locks{Gates: math.MaxUint64, Switches: math.MaxUint16}
	field := b.To(targets, bound.Locks{}).Field(every)
	from, least := b.nearest(field)
	way := field.Way(from)
	ahead := way[min(len(way)-1, 1+max(slices.IndexFunc(way[1:], func(cell int) bool { return !b.holds(cell) }), 0)):]

	at := &Blocker{From: from.Float(), To: b.Feet(ahead[0]).Float()}
	col, row := b.cellAt(at.To)
	switch ground, needs := b.Ground(ahead[0]), b.Door(ahead[0]); {
	case needs != bound.Locks{}:
		return b.door(at, needs), needs
	case b.game.Level().Holds(col, row, level.Door):
		at.Is, at.text = Door, fmt.Sprintf("a door at %s that no key or switch opens", b.cellOf(at.To))
	case ground&heuristic.Deadly != 0:
		at.Is, at.text = Hazard, "a hazard at "+b.cellOf(at.To)
	case ground&heuristic.Wall != 0:
		if top := b.topOf(ahead[0], b.CellAt(from)); top >= 0 {
			return b.leap(field, least, b.floorsAt(top), ""), bound.Locks{}
		}
		at.Is, at.text = Wall, fmt.Sprintf("a wall at %s with no opening that the body fits through", b.cellOf(at.To))
	case b.Ground(b.CellAt(from))&heuristic.Lid != 0 && at.To.Y > at.From.Y:
		at.Is, at.text = Wall, fmt.Sprintf("a platform at %s that it cannot drop through", b.cellOf(at.To))
	default:
		if cell := b.landing(ahead); cell >= 0 {
			return b.leap(field, least, b.floorsAt(cell), ""), bound.Locks{}
		}
		return b.leap(field, least, targets, what), bound.Locks{}
	}
	return at, bound.Locks{}
}

func (b *blockerFinder) holds(cell int) bool {
	feet, lift := b.Feet(cell), fix.Vec{Y: b.Cell.Y / 2}
	return b.reach.EverHolds(feet) || b.Ground(cell)&heuristic.Deadly == 0 && b.reach.EverHolds(feet.Sub(lift))
}

// nearest returns the place on a reached floor from which the field costs the least.
func (b *blockerFinder) nearest(field heuristic.Field) (feet fix.Vec, least heuristic.Cost) {
	least = math.MaxInt64
	for _, floor := range b.reached {
		if at, cost := b.bestOn(floor, field); cost < least {
			feet, least = at, cost
		}
	}
	return feet, least
}

func (b *blockerFinder) bestOn(floor fix.Box, field heuristic.Field) (feet fix.Vec, least heuristic.Cost) {
	least = math.MaxInt64
	for x := floor.Min.X; x < floor.Max.X+b.Cell.X; x += b.Cell.X {
		at := fix.Vec{X: min(x, floor.Max.X), Y: floor.Min.Y}
		if cost := field.In(b.CellAt(at)); cost < least {
			feet, least = at, cost
		}
	}
	return feet, least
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

// leap describes the easiest jump to one of some floors or, if it is named, targets;
// or to any floor in plain sight that is nearer to those than the reach gets.
func (b *blockerFinder) leap(field heuristic.Field, least heuristic.Cost, onto []fix.Box, name string) *Blocker {
	var from, to fix.Vec
	easiest, isTarget := fix.Num(math.MaxInt64), false
	nearer := slices.DeleteFunc(slices.Clone(b.unreached), func(floor fix.Box) bool {
		_, cost := b.bestOn(floor, field)
		return cost >= least || b.isDeadly(floor)
	})
	for _, floor := range b.reached {
		// A floor that costs a detour more than the nearest is on the other side of something.
		if _, cost := b.bestOn(floor, field); cost-least > b.Detour()/4 {
			continue
		}
		for i, box := range slices.Concat(onto, nearer) {
			end := fix.Vec{X: min(max(floor.Min.X, box.Min.X), box.Max.X), Y: box.Max.Y}
			start := fix.Vec{X: min(max(end.X, floor.Min.X), floor.Max.X), Y: floor.Min.Y}
			effort := (end.X - start.X).Abs() + max(start.Y-end.Y, (start.Y-end.Y)/2)*3/2
			if effort < easiest && (i < len(onto) || b.isClear(start, end)) {
				from, to, easiest, isTarget = start, end, effort, i < len(onto)
			}
		}
	}
	if !isTarget {
		name = ""
	}

	cell, half := b.game.Level().Cell, b.level.Tuning.Half
	width := (to.X - from.X).Abs()
	if width > half/2 {
		// The feet can be past an edge by half the body, on both sides of a gap.
		width += half
		if name == "" {
			width += half
		}
	}
	at := &Blocker{From: from.Float(), To: to.Float(), Width: words.Round(width.Float()/cell.X, 2), Rise: words.Round((from.Y-to.Y).Float()/cell.Y, 2)}
	// Name the cells that the edges belong to, not those beside them.
	inward := geom.V(float64((to.X-from.X).Sign())*(half+b.Cell.X/16).Float(), 0)
	at.To = at.To.Add(inward)
	there := b.cellOf(at.To)
	if width > half/2 {
		at.From = at.From.Sub(inward)
	}
	switch {
	case name != "":
		at.Is, at.text = Height, fmt.Sprintf("the way to %s at %s: it is %s", name, there, offset(at.Width, at.Rise))
	case from.Y == to.Y && b.Ground(b.CellAt(fix.Vec{X: (from.X + to.X) / 2, Y: to.Y}))&heuristic.Deadly != 0:
		// The feet must keep half the body away from each end of a hazard, instead.
		at.Is, at.Width = Hazard, max(words.Round((width-4*half).Float()/cell.X, 1), 0)
		at.text = fmt.Sprintf("a hazard %s wide before %s", tiles(at.Width), there)
	case at.Width < 1 && at.Rise > 0:
		at.Is, at.text = Ledge, fmt.Sprintf("a ledge %s high at %s", tiles(at.Rise), there)
	case from.Y-to.Y > b.reach.Rise:
		at.Is, at.text = Ledge, fmt.Sprintf("a ledge %s high at %s, across a gap %s wide", tiles(at.Rise), there, tiles(at.Width))
	case at.Rise == 0:
		at.Is, at.text = Gap, fmt.Sprintf("a gap %s wide before %s", tiles(at.Width), there)
	default:
		at.Is, at.text = Gap, fmt.Sprintf("a gap %s wide before %s, which is %s", tiles(at.Width), there, offset(0, at.Rise))
	}
	return at
}

// isClear reports whether the way up from one place, across, and down to another meets no wall or door.
func (b *blockerFinder) isClear(from, to fix.Vec) bool {
	top := min(from.Y, to.Y) - b.Cell.Y/2
	corners := []fix.Vec{from.Sub(fix.Vec{Y: b.Cell.Y / 2}), {X: from.X, Y: top}, {X: to.X, Y: top}, to.Sub(fix.Vec{Y: b.Cell.Y / 2})}
	for i, at := range corners[:3] {
		for end := corners[i+1]; at != end; {
			at = fix.Vec{X: at.X.Toward(end.X, b.Cell.X), Y: at.Y.Toward(end.Y, b.Cell.Y)}
			if cell := b.CellAt(at); b.Ground(cell)&heuristic.Wall != 0 || b.Door(cell) != (bound.Locks{}) {
				return false
			}
		}
	}
	return true
}

func tiles(n float64) string {
	if n == 1 {
		return "1 tile"
	}
	return words.Number(n) + " tiles"
}

func offset(width, rise float64) string {
	level := tiles(rise) + " higher"
	if rise < 0 {
		level = tiles(-rise) + " lower"
	}
	switch {
	case width < 1:
		return level
	case rise == 0:
		return tiles(width) + " away"
	}
	return tiles(width) + " away and " + level
}

// door describes a door, and why it stays shut.
func (b *blockerFinder) door(at *Blocker, needs bound.Locks) *Blocker {
	var keys []fix.Box
	sort, had := "key", false
	for _, spot := range b.Sensors {
		if opens := spot.Role.Opens; opens.Gates&needs.Gates != 0 || opens.Switches&needs.Switches != 0 {
			thing := &b.game.Level().Things[spot.ID-1]
			keys, at.Name, sort, had = append(keys, spot.Area), thing.Name, string(thing.Is), had || b.reach.Touches(spot.ID)
		}
	}
	at.Is, at.text = Door, fmt.Sprintf("a door at %s", b.cellOf(at.To))
	if b.asked.Has(needs) {
		return at
	}
	b.asked = b.asked.With(needs)
	name := fmt.Sprintf("%s %q", sort, at.Name)
	if had {
		at.text += fmt.Sprintf(", whose %s can be had, but not with a way back to the door", name)
		return at
	}
	if key, waitsFor := b.blame(keys, "the "+sort); waitsFor == needs {
		at.text += fmt.Sprintf(", whose %s lies behind it", name)
	} else {
		at.Key, at.text = key, at.text+fmt.Sprintf(", whose %s is cut off by %v", name, key)
	}
	return at
}
