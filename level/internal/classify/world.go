package classify

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// World is maps that are the rooms of one level.
type World struct {
	Name  string
	Rooms []Room
	// Along, if it is not zero, lays the rooms out in a row in that direction, whatever their places.
	Along geom.Vec
	// SharedIDs is set if no two objects of all the rooms have one ID.
	SharedIDs bool
}

// Room is a map in a world, at its Place.
type Room struct {
	*Map
	Name  string
	Depth int // rooms of different depths do not touch, wherever they are
}

// Level gives everything its meaning, and builds one level of all the rooms.
func (w *World) Level(opts level.ReadOptions) (*level.Level, error) {
	all := &builder{Map: &Map{Name: w.Name}, legend: opts.Legend, budget: &Budget{}, byID: map[string]*item{}, byName: map[string][]*item{}, warned: map[string]int{}}
	question := ""
	for _, room := range w.Rooms {
		b, err := room.newBuilder(opts.Legend, all.budget)
		if err != nil {
			return nil, err
		}
		if err := b.decide(); err != nil && !opts.Draft {
			return nil, &textfile.Error{File: room.Map.Name, Err: err}
		} else if err != nil && question == "" {
			question, _, _ = strings.Cut(room.Name+": "+err.Error(), "\n")
		}
		b.room = room.Name
		all.addRoom(b, w.SharedIDs)
	}
	all.warnOfTypos()
	all.linkPassages()
	all.keepBest(level.Start)
	all.keepOneStart()
	all.keepBest(level.Goal)
	for _, b := range all.rooms {
		b.applyOptions()
	}
	all.link()
	all.shareMeans()
	if err := cmp.Or(all.checkLinks(), all.layOutRooms()); err != nil {
		return nil, err
	}
	if err := all.joinRooms(w); err != nil {
		return nil, &textfile.Error{File: w.Name, Err: err}
	}
	all.layers = mergeLayers(all.layers)
	all.explain()
	if err := all.legend.Complete(all.level); err != nil {
		return nil, err
	}
	lv := all.level
	lv.Warnings, lv.Guesses, lv.Misplaced, lv.Question = append(all.warnings, lv.Warnings...), all.guesses, misplaced(lv), question
	if opts.Data {
		return lv, all.joinData()
	}
	return lv, nil
}

// addRoom makes all that a room has a part of a world.
func (b *builder) addRoom(room *builder, sharedIDs bool) {
	for i, r := range b.rules {
		room.rules[i].used = room.rules[i].used || r.used
	}
	b.rooms, b.rules = append(b.rooms, room), room.rules
	b.layers, b.items = append(b.layers, room.layers...), append(b.items, room.items...)
	if sharedIDs {
		maps.Copy(b.byID, room.byID)
	}
	for name, items := range room.byName {
		b.byName[name] = append(b.byName[name], items...)
	}
}

// keepOneStart leaves the start of one room: the first that no door leads to.
func (b *builder) keepOneStart() {
	starts := slices.DeleteFunc(slices.Clone(b.items), func(it *item) bool { return !it.has(level.Start) || it.count == 0 })
	if len(starts) == 0 {
		return
	}
	kept := starts[max(slices.IndexFunc(starts, func(it *item) bool { return !it.isEntry }), 0)].layer.owner
	for _, it := range starts {
		if it.layer.owner == kept {
			continue
		}
		if !it.isEntry {
			b.guess("several rooms have a start, and that of %s is used; --start gives another", kept.room)
		}
		if it.is == level.Start {
			it.drop("the world starts in " + kept.room)
		} else {
			it.means = slices.DeleteFunc(slices.Clone(it.means), func(t level.Thing) bool { return t.Is == level.Start })
		}
	}
}

func (b *builder) layOutRooms() error {
	for _, room := range b.rooms {
		if err := cmp.Or(room.layOut(), room.layPassages()); err != nil {
			return err
		}
		room.doubtThings()
		if err := room.openShafts(); err != nil {
			return err
		}
	}
	b.doubtPassages()
	b.doubtGoals()
	b.warnings = append(b.warnings, b.gather(func(room *builder) []string { return room.warnings })...)
	b.guesses = append(b.guesses, b.gather(func(room *builder) []string { return room.guesses })...)
	return nil
}

// doubtGoals points out goals in several rooms, which may be meant as the ways from each to the next.
func (b *builder) doubtGoals() {
	rooms := 0
	for _, room := range b.rooms {
		if slices.ContainsFunc(room.items, func(it *item) bool { return it.has(level.Goal) && it.count > 0 && it.rank < given }) {
			rooms++
		}
	}
	if rooms > 1 {
		b.guess("%d rooms have a goal, and any one finishes the world; --goal or --to picks another end", rooms)
	}
}

// gather returns what the rooms have to say. What several say is said once.
func (b *builder) gather(linesOf func(room *builder) []string) (lines []string) {
	const most = 40
	var texts []string
	rooms := map[string][]string{}
	for _, room := range b.rooms {
		for _, text := range linesOf(room) {
			if rooms[text] == nil {
				texts = append(texts, text)
			}
			rooms[text] = append(rooms[text], room.room)
		}
	}
	for _, text := range texts[:min(len(texts), most)] {
		where := rooms[text][0]
		if others := len(rooms[text]) - 1; others > 0 {
			where += fmt.Sprintf(" and %d more", others)
		}
		lines = append(lines, fmt.Sprintf("in %s: %s", where, text))
	}
	if len(texts) > most {
		lines = append(lines, fmt.Sprintf("%d more remarks on single rooms are left out", len(texts)-most))
	}
	return lines
}

// depthGap is the cells between the rooms of one depth and those of the next, which are laid out side by side.
const depthGap = 12

// place returns the cells of each room, and the world's top left corner.
func (b *builder) place(w *World) (rooms []level.Room, origin geom.Vec, err error) {
	cell, boxes := b.rooms[0].Cell, make([]geom.Rect, len(b.rooms))
	extents, next := map[int]geom.Rect{}, geom.Vec{}
	for i, room := range b.rooms {
		if room.Cell != cell {
			return nil, origin, fmt.Errorf("the cells of %s are %g×%g, but those of %s are %g×%g; the rooms of a world need one size",
				room.room, room.Cell.X, room.Cell.Y, b.rooms[0].room, cell.X, cell.Y)
		}
		box := room.level.Bounds()
		if room.Size != (geom.Vec{}) {
			box = geom.Rect{Max: room.Size}.Add(room.shift)
		}
		boxes[i] = box.Add(room.Place)
		if w.Along != (geom.Vec{}) {
			boxes[i] = room.level.Bounds().Add(next.Sub(room.level.Origin))
			next = next.Add(times(boxes[i].Size(), w.Along))
		}
		extents[w.Rooms[i].Depth] = cmp.Or(extents[w.Rooms[i].Depth], boxes[i]).Union(boxes[i])
	}
	depths := slices.SortedFunc(maps.Keys(extents), func(a, b int) int { return cmp.Or(cmp.Compare(a*a, b*b), b-a) })
	all, shifts := extents[depths[0]], map[int]geom.Vec{}
	for _, depth := range depths[1:] {
		shifts[depth] = geom.V(all.Max.X+float64(depthGap*cell.X), extents[depths[0]].Min.Y).Sub(extents[depth].Min)
		all = all.Union(extents[depth].Add(shifts[depth]))
		b.notes = append(b.notes, fmt.Sprintf("world: the rooms of depth %d are moved by %g,%g, and only doors lead there", depth, shifts[depth].X, shifts[depth].Y))
	}
	for i, room := range b.rooms {
		box := boxes[i].Add(shifts[w.Rooms[i].Depth]).Add(all.Min.Scale(-1))
		from, to := snapped(over(box.Min, cell)), snapped(over(box.Max, cell))
		round := func(cells float64) int { return int(min(math.Round(cells), math.MaxInt32)) }
		r := level.Room{Name: room.room, Col: round(from.X), Row: round(from.Y), Fields: room.Fields}
		r.Cols, r.Rows = max(round(to.X)-r.Col, 1), max(round(to.Y)-r.Row, 1)
		if !isWhole(from) {
			b.doubt("the room %s is off the world's grid, and is moved onto it, by up to half a cell", room.room)
		}
		rooms = append(rooms, r)
	}
	return rooms, all.Min, nil
}

// joinRooms puts the levels of the rooms together.
func (b *builder) joinRooms(w *World) error {
	rooms, origin, err := b.place(w)
	if err != nil {
		return err
	}
	if b.level, err = level.NewWorld(b.rooms[0].Cell, b.growInfinite(rooms)...); err != nil {
		return err
	}
	lv := b.level
	lv.Name, lv.Origin, lv.Notes = w.Name, origin, b.notes
	for i, room := range b.rooms {
		own, r := room.level, &rooms[i]
		corner := own.Origin
		if room.Size != (geom.Vec{}) {
			corner = room.shift
		}
		room.Place = lv.CellBox(r.Col, r.Row).Min.Sub(corner)
		firstCol, firstRow := own.CellAt(corner.Add(own.Cell.Scale(0.5)))
		for at, parts := range own.Tiles() {
			col, row := at.X-firstCol, at.Y-firstRow
			for n := 0; n < len(parts) && err == nil && col >= 0 && row >= 0 && col < r.Cols && row < r.Rows; n++ {
				err = lv.Put(r.Col+col, r.Row+row, level.Thing{Part: parts[n]})
			}
		}
		for _, t := range own.Things {
			t.Shape = t.Shape.Map(room.Place.Add)
			keepOutOfOthers(&t, lv, i)
			lv.Things = append(lv.Things, t)
		}
		if own.Start != nil {
			lv.Start = new(own.Start.Add(room.Place))
		}
		room.level = nil
	}
	if len(lv.Things) > level.MaxThings {
		return fmt.Errorf("the rooms have more than %d things, which is the limit", level.MaxThings)
	}
	return err
}

// keepOutOfOthers cuts a box of terrain off at the edges of its room, if it sticks out into another.
func keepOutOfOthers(t *level.Thing, lv *level.Level, room int) {
	box, own := t.Bounds(), lv.RoomBox(room)
	if meaning.Of(t.Is).Form != meaning.Terrain || t.Changes() || t.Shape != world.Box(box) || !box.Overlaps(own) || box.Union(own) == own {
		return
	}
	for other := range lv.Rooms() {
		if other != room && box.Overlaps(lv.RoomBox(other)) {
			t.Shape = world.Box(geom.Rect{Min: geom.V(max(box.Min.X, own.Min.X), max(box.Min.Y, own.Min.Y)), Max: geom.V(min(box.Max.X, own.Max.X), min(box.Max.Y, own.Max.Y))})
			return
		}
	}
}

// mergeLayers makes one layer of all that have one path, for the notes.
func mergeLayers(layers []*layer) (merged []*layer) {
	byPath := map[string]*layer{}
	for _, l := range layers {
		if byPath[l.Path] == nil {
			byPath[l.Path] = &layer{Layer: l.Layer}
			merged = append(merged, byPath[l.Path])
		}
		byPath[l.Path].items = append(byPath[l.Path].items, l.items...)
	}
	return merged
}
