package classify

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// This file makes teleporters of the doors that lead from one room of a world to another.

var arrivalNames = []string{"to", "target", "destination", "spawn", "spawnpoint", "entrance", "entry", "door", "targetdoor", "link", "linkedto"}

func (b *builder) linkPassages() {
	rooms := map[string]*builder{}
	for _, room := range b.rooms {
		rooms[fold(room.room)] = room
	}
	// Doors that lead to each other must all be known before any is changed.
	leadsTo, doors := map[*item]*builder{}, []*item{}
	for _, it := range b.items {
		if !it.mayLead() {
			continue
		}
		doors = append(doors, it)
		for _, p := range []*Property{it.marks.get("level", "map", "room", "nextlevel", "nextmap", "scene"), it.marks.only(namesALevel), it.marks.get(arrivalNames...)} {
			if p != nil && leadsTo[it] == nil && len(p.Refs) == 0 {
				file := path.Base(strings.ReplaceAll(p.Text, `\`, "/"))
				leadsTo[it] = cmp.Or(rooms[fold(p.Text)], rooms[fold(strings.TrimSuffix(file, path.Ext(file)))])
			}
		}
	}
	ends := make([]*item, len(doors))
	for i, door := range doors {
		ends[i] = b.endOf(door, leadsTo)
	}
	for _, end := range ends {
		if end != nil {
			end.arrival = end.placeName("teleporter")
		}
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

// mayLead reports whether an item is of a sort that can lead to another room.
func (it *item) mayLead() bool {
	if it.object == nil || it.rank == given {
		return it.object != nil && it.is == level.Teleporter && it.means[0].Name+it.means[0].Traits.To == ""
	}
	return it.leads || it.is == level.Teleporter || it.is == level.Door || it.word == "exit" || byNames(it.marks).word == "door"
}

// endOf returns the object in another room that a door leads to, or nil.
func (b *builder) endOf(door *item, leadsTo map[*item]*builder) *item {
	if _, end := b.abroad(door); end != nil && meaning.Of(end.is).Bound != meaning.Opener && !door.isWorked() {
		return end
	}
	room := leadsTo[door]
	if room == nil {
		return nil
	}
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
	}
	back := slices.DeleteFunc(slices.Clone(room.items), func(it *item) bool { return leadsTo[it] != door.layer.owner || it == door })
	if twin := slices.IndexFunc(back, func(it *item) bool { return it.marks.name() == door.marks.name() }); len(back) == 1 || twin >= 0 && door.marks.name() != "" {
		return back[max(twin, 0)]
	}
	if start := slices.IndexFunc(room.items, func(it *item) bool { return it.is == level.Start && it.object != nil }); start >= 0 && len(back) == 0 {
		return room.items[start]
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

// layArrivals adds a teleporter that leads nowhere at each object of a room that a door leads to.
func (b *builder) layArrivals() error {
	for _, it := range b.items {
		if it.arrival == "" {
			continue
		}
		pad := thing(level.Teleporter)
		standing := *it
		standing.is = level.Start
		pad.Name, pad.Shape = it.arrival, world.Box(b.transformOf(&standing).Apply(it.object.Shape).Bounds())
		if err := b.addThing(it, pad); err != nil {
			return it.object.At.Errorf("%w", err)
		}
	}
	return nil
}
