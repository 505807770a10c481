package classify

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// This file makes teleporters of the doors that lead from one room of a world to another.

var arrivalNames = []string{"to", "target", "destination", "spawn", "spawnpoint", "entrance", "entry", "door", "targetdoor", "link", "linkedto"}

func (b *builder) linkPassages() {
	roomNamed := b.roomFinder()
	// Doors that lead to each other must all be known before any is changed.
	leadsTo, doors := map[*item]*builder{}, []*item{}
	for _, it := range b.items {
		if !it.mayLead() {
			continue
		}
		doors = append(doors, it)
		for _, p := range []*Property{it.marks.get("level", "map", "room", "nextlevel", "nextmap", "scene"), it.marks.only(namesALevel), it.marks.get(arrivalNames...)} {
			if p != nil && leadsTo[it] == nil && len(p.Refs) == 0 {
				leadsTo[it] = roomNamed(p.Text)
			}
		}
	}
	ends, exits := make([]*item, len(doors)), map[*builder][]*item{}
	for i, door := range doors {
		if ends[i] = b.endOf(door, leadsTo, roomNamed); ends[i] != nil {
			exits[door.layer.owner] = append(exits[door.layer.owner], door)
		}
	}
	for i, end := range ends {
		if end == nil {
			continue
		}
		// A body that is put beside a door, and touches it, would be sent on at once. One that is put at the door must leave it first.
		ends[i] = cmp.Or(exitAt(end, exits[end.layer.owner]), end)
		end.isEntry, ends[i].isEntry, ends[i].arrival = true, true, ends[i].placeName("teleporter")
	}
	hasStart := slices.ContainsFunc(b.items, func(it *item) bool { return it.is == level.Start && it.count > 0 && !it.mayLead() })
	for i, door := range doors {
		isStart := door.is == level.Start
		b.lead(door, ends[i], leadsTo[door])
		if isStart && !hasStart && door.is != level.Start {
			door.means = append(door.means, thing(level.Start))
		}
	}
}

// roomFinder returns a function that finds a room by its name or its file. A name that is written loosely must fit only one.
func (b *builder) roomFinder() func(text string) *builder {
	exact, loose := map[string]*builder{}, map[string]*builder{}
	for _, room := range b.rooms {
		_, taken := loose[fold(room.room)]
		exact[room.room], loose[fold(room.room)] = room, room
		if taken {
			loose[fold(room.room)] = nil
		}
	}
	return func(text string) *builder {
		file := path.Base(strings.ReplaceAll(text, `\`, "/"))
		stem := strings.TrimSuffix(file, path.Ext(file))
		return cmp.Or(exact[text], exact[stem], loose[fold(text)], loose[fold(stem)])
	}
}

// exitAt returns the one among a room's doors that an object there is, or else that it overlaps, or nil.
func exitAt(it *item, exits []*item) *item {
	if slices.Contains(exits, it) {
		return it
	}
	room := it.layer.owner
	for _, door := range exits {
		if room.doorway(room.standingBox(door), false).Overlaps(room.standingBox(it)) {
			return door
		}
	}
	return nil
}

// standingBox returns the area of an object. A point gets the cell that stands on it.
func (b *builder) standingBox(it *item) geom.Rect {
	standing := *it
	standing.is = level.Start
	return b.transformOf(&standing).Apply(it.object.Shape).Bounds()
}

// doorway returns the part of a teleporter that is within its room. Games put their exits just beyond the edge, so
// a strip along that is always left: a thin one, or one that a body fits in if it arrives there.
func (b *builder) doorway(box geom.Rect, isEntry bool) geom.Rect {
	if b.Size == (geom.Vec{}) {
		return box
	}
	room, least := geom.Rect{Max: b.Size}.Add(b.shift), b.Cell.Scale(0.125)
	if isEntry {
		least = b.Cell
	}
	box.Min.X, box.Max.X = min(max(box.Min.X, room.Min.X), room.Max.X-least.X), max(min(box.Max.X, room.Max.X), room.Min.X+least.X)
	box.Min.Y, box.Max.Y = min(max(box.Min.Y, room.Min.Y), room.Max.Y-least.Y), max(min(box.Max.Y, room.Max.Y), room.Min.Y+least.Y)
	return box
}

// mayLead reports whether an item is of a sort that can lead to another room.
func (it *item) mayLead() bool {
	if it.object == nil || it.rank == given {
		return it.object != nil && it.is == level.Teleporter && it.means[0].Name+it.means[0].Traits.To == ""
	}
	return it.leads || it.is == level.Teleporter || it.is == level.Door || it.word == "exit" || byNames(it.marks).word == "door"
}

// endOf returns the object in another room that a door leads to, or nil.
func (b *builder) endOf(door *item, leadsTo map[*item]*builder, roomNamed func(string) *builder) *item {
	if _, end := b.abroad(door); end != nil && meaning.Of(end.is).Bound != meaning.Opener && !door.isWorked() {
		return end
	}
	room := leadsTo[door]
	if room == nil {
		return nil
	}
	lacking := ""
	for _, name := range arrivalNames {
		p := door.marks.get(name)
		if p == nil {
			continue
		}
		if named := room.byName[fold(p.Text)]; fold(p.Text) != "" && named != nil {
			return named[0]
		}
		if end := room.byID[cmp.Or(slices.Concat(p.Refs, []string{p.Text})...)]; end != nil {
			return end
		}
		if roomNamed(p.Text) != room {
			lacking = cmp.Or(lacking, p.Text)
		}
	}
	end := room.usualEnd(door, leadsTo)
	if end != nil && lacking != "" {
		b.doubt("%v leads to %q, which %s lacks, so it is taken to lead to %v", door, Short(lacking), room.room, end)
	}
	return end
}

// usualEnd returns where a door leads in a room if it names no object there: to the door that leads back, or else to the start.
func (b *builder) usualEnd(door *item, leadsTo map[*item]*builder) *item {
	back := slices.DeleteFunc(slices.Clone(b.items), func(it *item) bool { return leadsTo[it] != door.layer.owner || it == door })
	if twin := slices.IndexFunc(back, func(it *item) bool { return it.marks.name() == door.marks.name() }); len(back) == 1 || twin >= 0 && door.marks.name() != "" {
		return back[max(twin, 0)]
	}
	if start := slices.IndexFunc(b.items, func(it *item) bool { return it.is == level.Start && it.object != nil }); start >= 0 && len(back) == 0 {
		return b.items[start]
	}
	return nil
}

// lead makes a door a teleporter to an object, or says why it is left out.
func (b *builder) lead(door, end *item, room *builder) {
	p, _ := b.abroad(door)
	switch {
	case end != nil:
		door.reading = readingOf(sense{is: level.Teleporter, rank: given}, door.by, door.match, "it leads to another room")
		t := &door.means[0]
		t.Name, t.Traits.To, door.arrival = door.placeName("teleporter"), end.placeName("teleporter"), ""
		door.leads = true
		return
	case room != nil:
		b.doubt("%v leads to %s, but nothing there says where one arrives, so it is left out; name an object there in its property \"to\"", door, room.room)
	case door.leads:
		b.doubt("%v leads nowhere: the world has no room %q, so it is left out; if it is the way out, add to a legend: %v",
			door, Short(door.marks.text(fold(door.match))), door.rule(level.Goal))
	case p != nil && b.byID[p.Refs[0]] == nil && !door.isWorked():
		b.doubt("%v leads nowhere: its %s refers to nothing in this world, so it is left out", door, p.Name)
	case door.arrival != "" && (door.is == level.Teleporter || door.is == level.Door):
		door.drop("a door leads to it")
		return
	default:
		return
	}
	door.drop("it leads nowhere")
}

// isWorked reports whether what a door refers to in another room is what opens it.
func (it *item) isWorked() bool {
	p, _ := it.layer.owner.abroad(it)
	return p != nil && (p == it.marks.get(untilNames...) || p == it.marks.get(afterNames...))
}

// placeName returns a name for an object that has none.
func (it *item) placeName(what string) string {
	return fmt.Sprintf("%s-at-%s", what, strings.TrimPrefix(fmt.Sprintf("%s-%.0f-%.0f", it.layer.owner.room, it.object.Anchor.X, it.object.Anchor.Y), "-"))
}

// layPassages adds a teleporter that leads nowhere at each object of a room that a door leads to, and keeps the doors within the room.
func (b *builder) layPassages() error {
	isEntry := map[string]bool{}
	for _, it := range b.items {
		if it.isPassage() {
			isEntry[it.means[0].Name] = it.isEntry
		}
		if it.arrival == "" {
			continue
		}
		pad := thing(level.Teleporter)
		pad.Name, pad.Shape, isEntry[it.arrival] = it.arrival, world.Box(b.standingBox(it)), true
		if err := b.addThing(it, pad); err != nil {
			return it.object.At.Errorf("%w", err)
		}
	}
	for i := range b.level.Things {
		t := &b.level.Things[i]
		entry, known := isEntry[t.Name]
		if box := b.doorway(t.Bounds(), entry); known && t.Is == level.Teleporter && box != t.Bounds() {
			t.Shape = world.Box(box)
		}
	}
	return nil
}

// isPassage reports whether an item has been made a teleporter to another room.
func (it *item) isPassage() bool { return it.leads && it.is == level.Teleporter }

// doubtPassages points out the doors to other rooms that are locked by a key with uses.
func (b *builder) doubtPassages() {
	counted := map[string]bool{}
	for _, it := range b.items {
		if t := it.opener(); t != nil && t.Traits.Uses > 0 {
			counted[t.Name] = true
		}
	}
	for _, door := range b.items {
		if door.isPassage() && counted[door.means[0].While] {
			b.doubt("%v leads to another room, and so spends no use of the key %q: it works while a use is left; to spend one, put a plain door before it",
				door, door.means[0].While)
		}
	}
}
