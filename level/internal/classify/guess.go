package classify

import (
	"slices"

	"github.com/loikka/loikka/level"
)

// This file holds what is tried, in turn, on a level in which nothing names the ground.

// hasGround reports whether what is solid so far can be the level's ground. A few
// solid objects, or tiles that are only called slopes, leave that open.
// So does ground that nothing stands on, if things stand on something else and neither a legend nor a firm name backs it.
func (b *builder) hasGround() bool {
	ruled := slices.ContainsFunc(b.layers, func(l *layer) bool {
		return l.has(level.Solid) && (l.rank == given || l.rank == firm && l.Kind == Tiles && l.count > 0)
	})
	return b.namesGround() && (ruled || len(b.bearers()) == 0 || b.supportOf(b.items, (*item).isFloor).holds() != 0)
}

func (b *builder) namesGround() bool {
	var width float64
	for _, it := range b.items {
		switch {
		case it.count == 0:
		case it.layer.is == level.Solid && it.layer.rank >= firm && it.layer.Kind != Values && it.means != nil:
			return true
		case !it.has(level.Solid):
		case it.layer.Kind == Values:
			return true
		case it.object == nil && (it.rank > loose || it.by == level.ByLayer) && it.means[0].Part == thing(level.Solid).Part:
			return true
		case it.object != nil:
			width += it.object.Transform.Apply(it.object.Shape).Bounds().Size().X
		}
	}
	ruled := slices.ContainsFunc(b.items, func(it *item) bool { return it.object != nil && it.rank == given && it.has(level.Solid) })
	return width > 0 && (width >= b.extent().Size().X/2 || ruled && len(b.leftOut()) == 0)
}

// undecided reports whether nothing has been said of an item that could be ground.
func (it *item) undecided() bool {
	return it.count > 0 && it.means == nil && it.solidity != passable && !it.isPath && it.own.depth == inPlay &&
		(it.object == nil || !it.object.Point)
}

// candidates returns the layers of a kind that have undecided items and pass a test.
func (b *builder) candidates(kind Kind, test func(*layer) bool) (layers []*layer) {
	for _, l := range b.layers {
		if l.Kind == kind && !l.Parallax && !l.Paints && l.solidity != passable && slices.ContainsFunc(l.items, (*item).undecided) && test(l) {
			layers = append(layers, l)
		}
	}
	return layers
}

// take makes the items that pass a test solid, and reports whether any did.
func take(items []*item, why string, test func(*item) bool) (some bool) {
	for _, it := range items {
		if test(it) {
			by, match := it.selector()
			if it.layer.Kind == Tiles && it.own.is == "" {
				by, match = level.ByLayer, it.layer.Path
			} else if it.own.is != "" {
				by, match = it.own.by, it.own.match
			}
			it.reading, some = readingOf(vocabulary["solid"], by, match, why), true
		}
	}
	return some
}

// guessOnlyValue takes the first value of an IntGrid, if it has no other in use.
func (b *builder) guessOnlyValue() bool {
	layers := b.candidates(Values, func(l *layer) bool { return l.is == level.Solid })
	if len(layers) == 0 {
		layers = b.candidates(Values, func(l *layer) bool { return l.depth == inPlay })
	}
	if len(layers) != 1 {
		return false
	}
	items := layers[0].items
	if slices.ContainsFunc(items[1:], (*item).undecided) || !take(items[:1], "it is the only value to choose from", (*item).undecided) {
		return false
	}
	if layers[0].is != level.Solid {
		b.guess("the IntGrid %q is taken for the ground, as it has one value and there is no other", layers[0].Path)
	}
	return true
}

// guessOneWayValues takes an IntGrid that is called Platforms, beside other ground, for one-way if it has one value with no name.
func (b *builder) guessOneWayValues() {
	for _, l := range b.candidates(Values, func(l *layer) bool { return l.word == "platform" && l.rank < given }) {
		if used := slices.DeleteFunc(slices.Clone(l.items), func(it *item) bool { return it.count == 0 }); len(used) == 1 && used[0].marks.name() == "" {
			used[0].reading = readingOf(vocabulary["oneway"], level.ByLayer, l.Path, "by its name, beside other ground")
			b.doubt("the IntGrid %q is taken to be one-way; if it is not, add to a legend: %v", l.Path, l.rule(level.Solid))
		}
	}
}

// guessByThings takes the layers that the level's things stand on, unless another that says as little of itself may be ground too.
func (b *builder) guessByThings() bool {
	bearers := b.bearers()
	isRival := func(l *layer) bool {
		nameless := !slices.ContainsFunc(wordsOf(l.Name), func(w string) bool { return !fillers[w] })
		return !slices.Contains(bearers, l) && nameless && l.depth == inPlay && !l.Hidden && (l.Kind != Tiles || bearers[0].Kind == Tiles) &&
			b.supportOf(l.items, (*item).isGeometry).around == 0
	}
	if len(bearers) == 0 || slices.ContainsFunc(b.leftOut(), isRival) || slices.ContainsFunc(bearers, func(l *layer) bool { return l.Kind == Values }) {
		return false
	}
	b.takeLayers(bearers, "the level's things stand on it")
	return true
}

// guessByOthers takes the layers that are ground in the game's other levels.
func (b *builder) guessByOthers() bool {
	layers := slices.DeleteFunc(b.precedent(), func(l *layer) bool { return l.Kind == Values })
	b.takeLayers(layers, "it is that in the game's other levels")
	return len(layers) > 0
}

// takeLayers takes layers for the ground. That is doubted if there are others that could be.
func (b *builder) takeLayers(layers []*layer, why string) {
	voice := b.guess
	if slices.ContainsFunc(b.leftOut(), func(l *layer) bool { return !slices.Contains(layers, l) }) {
		voice = b.doubt
	}
	for _, l := range layers {
		voice("nothing says what is solid, so layer %q is taken for it, as %s; to be sure, add to a legend: %v", l.Path, why, l.rule(level.Solid))
		l.reading, l.usedHidden = readingOf(vocabulary["solid"], level.ByLayer, l.Path, why), true
		l.settle()
		for _, it := range l.items {
			if it.object != nil && it.by == level.ByLayer && it.isNamed() {
				it.drop("") // only the bare shapes have shown themselves to be ground
			}
		}
	}
}

// guessMarksOnScenery believes tiles that are marked as solid, wherever they are.
func (b *builder) guessMarksOnScenery() bool {
	for _, depth := range []depth{inFront, behind} {
		if take(b.items, "nothing is marked as solid outside the scenery", func(it *item) bool {
			return it.undecided() && it.solidity == blocks && it.layer.depth == depth && !it.layer.Hidden && !it.layer.Parallax && !it.layer.Paints
		}) {
			b.guess("tiles that are marked as solid are taken for the ground, though their layer is named as scenery")
			return true
		}
	}
	return false
}

// guessPlatforms takes what is called a platform for the ground, in a level that has no other.
func (b *builder) guessPlatforms() bool {
	inPlay := func(l *layer) bool { return l.depth == inPlay && !l.Generated }
	return len(b.candidates(Tiles, inPlay))+len(b.candidates(Values, inPlay)) == 0 &&
		take(b.items, "the level has no other ground", func(it *item) bool {
			return it.word == "platform" && it.is == level.OneWay && it.by != level.ByProperty && !it.moves && it.marks.get(pathNames...) == nil && it.property("move") == nil
		})
}

// guessHidden believes hidden layers with a name like Ground, or with tiles that are marked as solid.
func (b *builder) guessHidden() bool {
	layers := b.candidates(Tiles, func(l *layer) bool {
		return l.isUnused() && (l.is == level.Solid || slices.ContainsFunc(l.items, func(it *item) bool { return it.solidity == blocks }))
	})
	for _, l := range layers {
		b.guess("layer %q is taken for the ground, though it is hidden", l.Path)
		l.usedHidden = true
		l.settle()
	}
	return len(layers) > 0
}

// guessByShapes takes the tiles that have collision shapes, if one of them fills its cell.
// If none does, shapes are for the slopes alone, and say nothing of the other tiles.
func (b *builder) guessByShapes() bool {
	for _, deepest := range []depth{inFront, behind} {
		shaped := func(it *item) bool {
			return it.undecided() && it.layer.Kind == Tiles && len(it.tile.Colliders) > 0 && it.layer.depth <= deepest && !it.layer.Hidden && !it.layer.Parallax
		}
		fills := func(it *item) bool { return shaped(it) && it.hasBlockShape() }
		if slices.ContainsFunc(b.items, fills) && take(b.items, "its tiles that have collision shapes", shaped) {
			if deepest == behind {
				b.guess("tiles that have collision shapes are taken for the ground, though their layer is named as scenery")
			}
			return true
		}
	}
	return false
}

// guessOnlyLayer takes the tile layer that has no rival.
func (b *builder) guessOnlyLayer() bool {
	if len(b.candidates(Values, func(*layer) bool { return true })) > 0 {
		return false
	}
	all := b.candidates(Tiles, func(l *layer) bool { return !l.Hidden })
	layers := all
	for _, isRival := range []func(*layer) bool{
		func(l *layer) bool { return l.depth != behind },
		func(l *layer) bool { return mainWords.anyOf(wordsOf(l.Name)) },
	} {
		if len(layers) > 1 {
			layers = slices.DeleteFunc(slices.Clone(layers), func(l *layer) bool { return !isRival(l) })
		}
	}
	solidObjects := slices.ContainsFunc(b.items, func(it *item) bool {
		return it.object != nil && it.has(level.Solid) && it.rank > loose && it.rank < given
	})
	if len(layers) != 1 || solidObjects || len(all) > 1 && len(b.bearers()) > 0 {
		return false
	}
	l := layers[0]
	b.takeLayers(layers, "it is the only tile layer to choose from")
	const nearlyAll = 0.9
	if area := over(b.extent().Size(), l.Cell); float64(l.count) > nearlyAll*area.X*area.Y {
		b.doubt("layer %q fills the map, so the tiles that things are in are taken for air; name any others in a legend, as in: tile 5: empty", l.Path)
		for _, it := range l.items {
			if it.by == level.ByLayer && b.supportOf([]*item{it}, (*item).isFloor).around != 0 {
				it.drop("things are inside it")
			}
		}
	}
	return true
}
