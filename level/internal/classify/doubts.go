package classify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// This file says what a reading is not sure of.

// guess notes something that was taken without being sure.
func (b *builder) guess(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(b.guesses, text) {
		b.guesses = append(b.guesses, text)
	}
}

// doubt is a guess with some evidence against it, which is also warned of.
func (b *builder) doubt(format string, args ...any) {
	before := len(b.warnings)
	b.warn(format, args...)
	b.guesses = append(b.guesses, b.warnings[before:]...)
}

func (it *item) rule(is level.Meaning) level.Rule {
	by, match := it.selector()
	return level.Rule{By: by, Match: match, Means: []level.Thing{thing(is)}}
}

// doubtGround voices what speaks for ground that is left out.
func (b *builder) doubtGround() {
	const settle = "if it is ground, add to a legend: %v"
	bearers, ground, ofObjects := b.bearers(), 0.0, 0.0
	for _, it := range b.items {
		if size := it.layer.Cell; it.isFloor() {
			if it.object != nil {
				size = it.box().Size().Add(geom.V(0, b.Cell.Y))
				ofObjects += size.X * size.Y
			}
			ground += float64(it.count) * size.X * size.Y
		}
	}
	for _, l := range b.layers {
		marked := slices.ContainsFunc(l.items, func(it *item) bool { return it.undecided() && it.solidity == blocks })
		left := slices.ContainsFunc(l.items, (*item).isGeometry)
		switch {
		case l.rank == given || l.Paints || l.Parallax:
		case l.Runs != nil && 2*ofObjects > ground && slices.ContainsFunc(l.items, func(it *item) bool { return it.isFloor() && it.rank < firm }):
			b.doubt("layer %q is taken for ground, though most of that is objects; if it is only their picture, add to a legend: %v", l.Path, l.rule(level.Empty))
		case slices.Contains(bearers, l):
			b.doubt("layer %q is left out, though things stand on it; "+settle, l.Path, l.rule(level.Solid))
		case marked && !l.Hidden:
			b.doubt("layer %q is left out as scenery, though tiles in it are marked as solid; "+settle, l.Path, l.rule(level.Solid))
		case left && (l.outranked || b.mayBeGround(l)) && !l.Hidden && 2*ground < float64(l.count)*l.Cell.X*l.Cell.Y:
			b.doubt("layer %q is taken for a picture, though most of it has no collision under it; "+settle, l.Path, l.rule(level.Solid))
		case left && l.Kind == Objects && l.depth == inPlay && l.is == "" && b.supportOf(l.items, (*item).isGeometry).holds() != 0:
			b.doubt("the shapes of layer %q are left out, though things stand on them; "+settle, l.Path, l.rule(level.Solid))
		}
	}
}

// mayBeGround reports whether a layer is one of tiles that says nothing of itself, and that is no backdrop.
func (b *builder) mayBeGround(l *layer) bool {
	area := over(b.extent().Size(), l.Cell)
	return l.Kind == Tiles && l.depth == inPlay && l.is == "" && !l.Generated && l.mostly((*item).isGeometry) &&
		2*float64(l.count) < area.X*area.Y && b.supportOf(l.items, (*item).isGeometry).around == 0
}

// doubtThings voices what was taken by a weak word, or may be more than it was taken for.
func (b *builder) doubtThings() {
	var ignored []string
	for _, it := range b.items {
		l := it.layer
		switch by, match := it.selector(); {
		case it.count == 0 || it.rank == given:
		case it.means == nil && it.why == "" && !it.own.scenery && l.depth == inPlay && (by == level.ByClass || by == level.ByName) && match != "Text":
			ignored = append(ignored, match)
		case it.means == nil && it.why == "" && l.depth == inPlay && l.count > 0 && !l.Generated && l.Kind != Image && it.solidity != passable:
			ignored = append(ignored, "layer "+l.Path)
		case it.means == nil:
		case it.rank == loose && it.by != level.ByLayer && it.label != "" && !slices.Contains([]level.Meaning{level.Bonus, level.Solid, level.OneWay}, it.is):
			b.doubt("%s %s is taken for %s, only by the word %q; if it is not, add to a legend: %v", by, match, it.is, it.word, it.rule(level.Empty))
		case it.rank == loose && it.is == level.Goal && !b.Physics:
			b.guess("%s %s is taken for the goal, by the word %q", by, match, it.word)
		case it.word == "platform" && it.is == level.OneWay:
			b.guess("%s %s is taken to be one-way, by the word %q", it.by, it.match, it.word)
		case it.object == nil && it.onlySolid() && it.means[0].Shape == (world.Shape{}) && len(it.tile.Colliders) == 0 && (it.own.word == "slope" || it.own.word == "ramp"):
			b.doubt("%v is taken for a whole block, as nothing gives its shape; add to a legend one such as: %s %s: solid shape=ramp(0,1)", it, by, match)
		}
		if it.count > 0 && it.by == level.ByLayer && it.onlySolid() && it.rank < given && strings.HasPrefix(it.why, "by") {
			if it.object != nil && it.isNamed() && it.own.is == "" {
				b.guess("objects with names of their own in layer %q are taken to be solid too", l.Path)
			} else if l.Kind == Tiles && it.rank < firm && len(l.items) > 1 && !l.byShapes {
				b.guess("each tile of layer %q is taken to be solid, by that name", l.Path)
			}
		}
		if it.tile != nil && it.count > 0 && it.rank < given && slices.ContainsFunc(it.tile.Frames, func(f Frame) bool { r, _ := byMarks(&f.Marks); return r.is != "" && r.is != it.is }) {
			b.doubt("%v is animated through tiles that mean something else, which is not played", it)
		}
	}
	slices.Sort(ignored)
	if ignored = slices.Compact(ignored); len(ignored) > 0 && !b.Physics {
		const most = 8
		if len(ignored) > most {
			ignored = append(ignored[:most], fmt.Sprintf("%d more", len(ignored)-most))
		}
		b.guess("these are taken to have no bearing on play: %s", strings.Join(ignored, ", "))
	}
}

// dropSensors leaves out what only senses the player for a trap, if the level has that trap too.
func (b *builder) dropSensors() {
	traps := map[string]bool{}
	for _, it := range b.items {
		traps[strings.Join(wordsOf(it.match), " ")] = true
	}
	for _, it := range b.items {
		words := wordsOf(it.match)
		rest := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w == "sensor" || w == "trigger" })
		if len(rest) < len(words) && it.rank < firm && (it.is == level.Enemy || it.is == level.Hazard && traps[strings.Join(rest, " ")]) {
			it.drop("it only senses the player for another object")
		}
	}
}

// dropOtherPlayers leaves out the start of a player 2 or beyond, if there is one of a player 1.
func (b *builder) dropOtherPlayers() {
	number := func(it *item) string {
		if words := split(it.match); it.is == level.Start && it.rank < given && len(words) > 1 && isNumber(words[len(words)-1]) {
			return strings.TrimLeft(words[len(words)-1], "0")
		}
		return ""
	}
	if !slices.ContainsFunc(b.items, func(it *item) bool { return number(it) == "1" }) {
		return
	}
	for _, it := range b.items {
		if n := number(it); n != "" && n != "1" {
			it.drop("there is a start with a lower number")
		}
	}
}

// dropEntrance leaves out a way to another level that the start is in: that is the way in.
func (b *builder) dropEntrance() {
	i := slices.IndexFunc(b.items, func(it *item) bool { return it.is == level.Start && it.object != nil })
	if i < 0 {
		return
	}
	start := b.transformOf(b.items[i]).Apply(b.items[i].object.Shape).Bounds()
	start = geom.Rect{Min: start.Min.Sub(b.Cell.Scale(0.5)), Max: start.Max.Add(b.Cell.Scale(0.5))}
	for _, it := range b.items {
		if it.leads && it.is == level.Goal && it.object != nil && b.transformOf(it).Apply(it.object.Shape).Bounds().Overlaps(start) {
			b.guess("%v is taken for the way in, as the start is there", it)
			it.drop("the start is there, so it is the way in")
		}
	}
}

// openShafts takes the ground out of the cells in which a ladder comes up through it.
func (b *builder) openShafts() error {
	lv := b.level
	cols, rows := lv.Size()
	b.doubtLadders()
	if b.Physics || !slices.ContainsFunc(b.items, func(it *item) bool { return it.object == nil && it.is == level.Ladder && it.count > 0 }) {
		return nil
	}
	for i := cols*(rows-1) - 1; i >= 0; i-- {
		col, row := i%cols, i/cols
		if parts := lv.At(col, row); len(parts) < 2 || !lv.Holds(col, row, level.Ladder) || !lv.IsSolid(col, row) || !lv.Holds(col, row+1, level.Ladder) || lv.IsSolid(col, row+1) {
			continue
		}
		b.doubt("a ladder comes up through the ground at %d,%d, so that is taken to be open", col, row)
		lv.Clear(col, row)
		if err := lv.Put(col, row, thing(level.Ladder)); err != nil {
			return err
		}
	}
	return nil
}

// doubtLadders points out an object that is a ladder, and leads up from open air through ground to open air.
func (b *builder) doubtLadders() {
	lv := b.level
	for _, it := range b.items {
		if b.Physics || it.object == nil || it.is != level.Ladder || it.rank == given {
			continue
		}
		box := b.transformOf(it).Apply(it.object.Shape).Bounds()
		col, top := lv.CellAt(geom.V(box.Center().X, box.Min.Y+b.Cell.Y/4))
		if _, bottom := lv.CellAt(box.Max.Sub(b.Cell.Scale(0.25))); lv.IsSolid(col, top) && !lv.IsSolid(col, top-1) && !lv.IsSolid(col, bottom) {
			b.doubt("a ladder ends in the ground, which stays solid; if it leads through, add to a legend: %v through=true", it.rule(level.Ladder))
		}
	}
}

// misplaced says why a verdict on a level would make no sense, if it would not.
func misplaced(lv *level.Level) string {
	form := "COL,ROW"
	if lv.Rooms() != nil {
		form = "ROOM:" + form
	}
	if lv.Start == nil {
		return ""
	}
	body := geom.R(lv.Start.X-lv.Cell.X/8, lv.Start.Y-lv.Cell.Y*5/8, lv.Cell.X/4, lv.Cell.Y/8)
	col, row := lv.CellAt(body.Center())
	inside := lv.IsSolid(col, row)
	for i := range lv.Things {
		t := &lv.Things[i]
		if box := t.Bounds(); !t.Changes() && t.Until+t.While == "" && t.Shape == world.Box(box) && box.Overlaps(body) {
			if meaning.Of(t.Is).Bound == meaning.Finish {
				return fmt.Sprintf("the start, at %s, is on a goal. Which is the way out? Give --goal %s, or correct the legend", lv.CellName(col, row), form)
			}
			inside = inside || t.Is == level.Solid && box.Union(body) == box
		}
	}
	if inside {
		return fmt.Sprintf("the start, at %s, is inside the ground. Is that ground, and is that the start? Give --start %s, or correct the legend", lv.CellName(col, row), form)
	}
	return ""
}
