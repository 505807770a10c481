package classify

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// This file reads the properties that say how something moves and blinks. They fill in what
// a legend leaves open. Their lengths are in pixels; those of the things here are still in cells.

var pathNames = []string{"path", "patrol", "route", "waypoints", "points", "line", "track"}

// markPaths finds the objects that only show another's way.
func (b *builder) markPaths() {
	for _, it := range b.items {
		for _, way := range b.referred(it, it.marks.get(pathNames...)) {
			way.isPath = way.isPath || way != it && (way.own.is == "" || way.object.Shape != world.Shape{})
		}
	}
}

// referred returns the objects that a property refers to, or names.
func (b *builder) referred(from *item, p *Property) (items []*item) {
	const most = 256
	if p == nil || b.budget.links > maxLinks {
		return nil
	}
	defer func() { b.budget.links += min(len(p.Refs), most) + len(items) + 1 }()
	for _, id := range p.Refs[:min(len(p.Refs), most)] {
		if it := b.withID(from, id); it != nil {
			items = append(items, it)
		}
	}
	for name := range strings.SplitSeq(Short(p.Text), ",") {
		named := from.layer.owner.byName[fold(name)]
		if named == nil {
			named = b.byName[fold(name)]
		}
		if fold(name) != "" {
			items = append(items, named[:min(len(named), max(most-len(items), 0))]...)
		}
	}
	return items
}

// withID returns the object that an item means by an ID: one of its own room, or else of the world.
func (b *builder) withID(from *item, id string) *item {
	return cmp.Or(from.layer.owner.byID[id], b.byID[id])
}

func (b *builder) applyOptions() {
	b.chooseCell()
	for _, it := range b.items {
		it.means = slices.Clone(it.means)
		for i := range it.means {
			if t := &it.means[i]; t.Is != level.Start && t.Is != level.Empty && t.Is != level.Omit {
				b.applyTo(it, t)
			}
		}
		if it.means == nil && it.own.means == nil && isZone(it) {
			it.reading = readingOf(sense{is: level.Zone}, level.ByClass, it.marks.classes()[0], "by that class")
			b.applyTo(it, &it.means[0])
		}
		it.own.means = nil // nothing reads them again, and they are large
	}
}

// shareMeans lets items that have come out alike share their meanings, once those are final. A level of many objects needs the room.
func (b *builder) shareMeans() {
	last := map[level.Meaning][]level.Thing{}
	for _, it := range b.items {
		if reflect.DeepEqual(it.means, last[it.is]) {
			it.means = last[it.is]
		}
		last[it.is] = it.means
	}
}

func isZone(it *item) bool {
	classes := it.marks.classes()
	return len(classes) > 0 && fold(classes[0]) == "zone" && it.marks.text("tag", "surface") != "" && it.layer.is == ""
}

// property looks on the item, and then on its layer.
func (it *item) property(names ...string) *Property {
	return cmp.Or(it.marks.get(names...), it.layer.get(names...))
}

func (b *builder) applyTo(it *item, t *level.Thing) {
	if p := it.property("tag", "surface"); p != nil && t.Is != level.Hazard && t.Is != level.Enemy {
		t.Tag = cmp.Or(t.Tag, Short(p.Text))
	}
	b.applyTraits(it, t)
	if t.Traits.Roams() {
		t.Path.Speed = cmp.Or(t.Path.Speed, b.amount(it, "speed")/b.Cell.Y)
		return
	}
	if p := it.property("speed"); t.Traits.Shoot != 0 && (p != nil || habits[it.word] != "") && b.amount(it, "speed") == 0 && len(t.Path.Stops) == 0 {
		t.Path.Stops = []geom.Vec{{}} // it stands still
	}
	if t.Is == level.Spring && t.Height == 0 {
		t.Height = b.amount(it, "height") / b.Cell.Y
	}
	if t.Blink == (world.Blink{}) {
		t.Blink = b.blink(it)
	}
	if t.Is == level.Enemy && len(t.Path.Stops) == 0 && t.Shape == (world.Shape{}) && it.object != nil {
		b.patrolOwnBox(it, t)
	}
	speed := b.amount(it, "speed")
	if len(t.Path.Stops) == 0 {
		path := b.path(it)
		if len(path.Stops) == 0 && t.Is != level.Enemy {
			if it.moves {
				b.warn("%v stands still, as it has no path that Loikka can read", it)
			}
			return
		}
		for _, stop := range path.Stops {
			t.Path.Stops = append(t.Path.Stops, over(stop, b.Cell))
		}
		t.Path.Repeat, speed = cmp.Or(t.Path.Repeat, path.Repeat), cmp.Or(speed, path.Speed)
	}
	if t.Path.Speed == 0 && speed > 0 && speed < b.Cell.Y/3 {
		b.warn("%v is very slow: its speed, %g, is taken as pixels a second", it, speed)
	}
	t.Path.Speed = cmp.Or(t.Path.Speed, speed/b.Cell.Y)
	if len(t.Path.Stops) > 0 {
		t.Path.Speed = cmp.Or(t.Path.Speed, level.UsualSpeed)
	}
	t.Path.Wait, t.Path.Phase = cmp.Or(t.Path.Wait, b.amount(it, "wait")), cmp.Or(t.Path.Phase, b.amount(it, "phase"))
	if p := it.property("repeat"); p != nil && t.Path.Repeat == world.Shuttle {
		repeat, known := map[string]world.Repeat{"shuttle": world.Shuttle, "pingpong": world.Shuttle, "loop": world.Loop, "once": world.Once}[fold(p.Text)]
		t.Path.Repeat = repeat
		if !known {
			b.unusable(it, p, "shuttle, loop or once")
		}
	}
}

func (b *builder) unusable(it *item, p *Property, want string) {
	b.warn("%v: its %s, %.40q, is ignored; it should be %s", it, p.Name, p.Text, want)
}

func numbers(text string) (list []float64, ok bool) {
	const longest = 1 << 12
	for field := range strings.FieldsFuncSeq(text[:min(len(text), longest)], func(r rune) bool { return r == ',' || r == ';' || r == ' ' }) {
		v, ok := source.Number(field)
		if !ok {
			return nil, false
		}
		list = append(list, v)
	}
	return list, len(text) <= longest
}

// amount returns a property that cannot be negative, or 0.
func (b *builder) amount(it *item, name string) float64 {
	p := it.property(name)
	if p == nil {
		return 0
	}
	n, _ := numbers(p.Text)
	if len(n) != 1 || n[0] < 0 {
		b.unusable(it, p, "a number from 0 up")
		return 0
	}
	return n[0]
}

func (b *builder) blink(it *item) (blink world.Blink) {
	p := it.property("blink")
	if p == nil {
		return blink
	}
	n, _ := numbers(p.Text)
	if len(n) == 2 {
		n = append(n, b.amount(it, "phase"))
	}
	if len(n) != 3 || n[0] <= 0 || slices.Min(n) < 0 {
		if on, known := truth(p.Text); on || !known {
			b.unusable(it, p, "the seconds on and off, as in 1.5,1")
		}
		return blink
	}
	return world.Blink{On: n[0], Off: n[1], Phase: n[2]}
}

// path finds the way that an item moves, in pixels.
func (b *builder) path(it *item) (path world.Path) {
	if p := it.property("move"); p != nil && len(p.Stops)+len(p.Refs) == 0 {
		n, ok := numbers(p.Text)
		if !ok || len(n)%2 != 0 {
			b.unusable(it, p, "offsets in pixels, as in 80,0 or 80,0;80,-48")
			return path
		}
		for pair := range slices.Chunk(n, 2) {
			path.Stops = append(path.Stops, geom.V(pair[0], pair[1]))
		}
		return b.counted(path)
	}
	if it.object == nil {
		return path
	}
	p := cmp.Or(it.marks.get(pathNames...), it.marks.get("move"))
	if p == nil && (it.moves || it.word == "platform") {
		p = it.marks.get("to", "destination", "target", "end")
	}
	if p == nil && (it.moves || it.word == "platform" || it.is == level.Enemy) {
		p = it.marks.only(func(p *Property) bool { return len(p.Stops) > 0 })
	}
	if p == nil {
		return b.betweenBounds(it)
	}
	path.Stops = slices.Clip(p.Stops)
	if p.Loops {
		path.Repeat = world.Loop
	}
	for _, way := range b.referred(it, p) {
		if b.budget.corners > level.MaxCorners {
			break
		}
		points, closed := way.object.Transform.Apply(way.object.Shape).Points()
		b.budget.corners += len(points)
		if way.object.Shape == (world.Shape{}) {
			stop := way.object.Anchor.Sub(it.object.Anchor)
			if !way.object.Point && !it.object.Point && (way.tile == nil) != (it.tile == nil) { // a picture has its position at another corner
				stop = way.box().Min.Sub(it.box().Min)
			}
			path.Stops = append(path.Stops, stop)
			continue
		}
		for _, point := range points[1:] {
			path.Stops = append(path.Stops, point.Sub(points[0]))
		}
		if closed {
			path.Repeat = world.Loop
		}
	}
	return b.counted(path)
}

// counted charges a path to the budget, and drops one that goes nowhere.
func (b *builder) counted(path world.Path) world.Path {
	b.budget.corners += len(path.Stops)
	if b.budget.corners > level.MaxCorners || !slices.ContainsFunc(path.Stops, func(v geom.Vec) bool { return v != geom.Vec{} }) {
		return world.Path{}
	}
	return path
}

// betweenBounds reads a velocity in pixels a frame, with the bounds at which it turns.
// In this convention y points up from the bottom of the map.
func (b *builder) betweenBounds(it *item) (path world.Path) {
	const framesASecond = 60
	if it.marks.get("changex", "changey") == nil {
		return path
	}
	box, floor := it.object.Transform.Apply(it.object.Shape).Bounds(), b.Size.Y
	for _, axis := range []struct {
		change, low, high string
		from, to          float64
		way               geom.Vec
	}{
		{"changex", "boundaryleft", "boundaryright", box.Min.X, box.Max.X, geom.V(1, 0)},
		{"changey", "boundarybottom", "boundarytop", floor - box.Max.Y, floor - box.Min.Y, geom.V(0, -1)},
	} {
		n, _ := numbers(it.marks.text(axis.change) + " " + it.marks.text(axis.low) + " " + it.marks.text(axis.high))
		if len(n) == 3 && n[0] != 0 && n[1] <= axis.from && axis.to <= n[2] {
			path = world.Path{Stops: []geom.Vec{axis.way.Scale(n[2] - axis.to), axis.way.Scale(n[1] - axis.from)}, Speed: math.Abs(n[0]) * framesASecond, Repeat: world.Loop}
			if n[0] < 0 {
				slices.Reverse(path.Stops)
			}
		}
	}
	return b.counted(path)
}

// patrolOwnBox reads an enemy whose box is its patrol, and whose own size is that of a frame of its picture.
func (b *builder) patrolOwnBox(it *item, t *level.Thing) {
	size, body := it.object.Transform.Apply(it.object.Shape).Bounds().Size(), geom.V(b.amount(it, "framewidth"), b.amount(it, "frameheight"))
	if body.X > 0 && body.X < size.X && size.Y > 0 {
		share := over(geom.V(body.X, min(cmp.Or(body.Y, size.Y), size.Y)), size)
		t.Shape, t.Path.Stops = world.Box(geom.R(0, 1-share.Y, share.X, share.Y)), []geom.Vec{{X: (size.X - body.X) / b.Cell.X}}
	}
}
