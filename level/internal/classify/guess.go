package classify

import (
	"slices"

	"github.com/loikka/loikka/level"
)

// This file holds what is tried, in turn, on a level in which nothing names the ground.

// hasGround reports whether what is solid so far can be the level's ground. A few
// solid objects, or tiles that are only called slopes, leave that open.
func (b *builder) hasGround() bool {
	var width float64
	for _, it := range b.items {
		switch {
		case it.layer.is == level.Solid && it.layer.rank >= firm && it.layer.Kind != Values && it.means != nil:
			return true
		case !it.has(level.Solid):
		case it.layer.Kind == Values:
			return true
		case it.object == nil && (it.rank > loose || it.by == level.ByLayer) && it.means[0].Part == thing(level.Solid).Part:
			return true
		case it.object != nil && it.rank == given:
			return true
		case it.object != nil:
			width += it.object.Transform.Apply(it.object.Shape).Bounds().Size().X
		}
	}
	return width > 0 && width >= b.extent().Size().X/2
}

// undecided reports whether nothing has been said of an item that could be ground.
func (it *item) undecided() bool {
	return it.count > 0 && it.means == nil && it.solidity != passable && !it.isPath && it.own.depth == inPlay &&
		(it.object == nil || !it.object.Point)
}

// candidates returns the layers of a kind that have undecided items and pass a test.
func (b *builder) candidates(kind Kind, test func(*layer) bool) (layers []*layer) {
	for _, l := range b.layers {
		if l.Kind == kind && !l.Parallax && l.solidity != passable && slices.ContainsFunc(l.items, (*item).undecided) && test(l) {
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
	return !slices.ContainsFunc(items[1:], (*item).undecided) && take(items[:1], "it is the only value to choose from", (*item).undecided)
}

// guessMarksOnScenery believes tiles that are marked as solid, wherever they are.
func (b *builder) guessMarksOnScenery() bool {
	for _, depth := range []depth{inFront, behind} {
		if take(b.items, "nothing is marked as solid outside the scenery", func(it *item) bool {
			return it.undecided() && it.solidity == blocks && it.layer.depth == depth && !it.layer.Hidden && !it.layer.Parallax
		}) {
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
		l.usedHidden = true
		l.settle()
	}
	return len(layers) > 0
}

// guessByShapes takes the tiles that have collision shapes, if one of them fills its cell.
// If none does, shapes are for the slopes alone, and say nothing of the other tiles.
func (b *builder) guessByShapes() bool {
	shaped := func(it *item) bool {
		return it.undecided() && it.layer.Kind == Tiles && len(it.tile.Colliders) > 0 && it.layer.depth != behind && !it.layer.Hidden && !it.layer.Parallax
	}
	fills := func(it *item) bool { return shaped(it) && it.hasBlockShape() }
	return slices.ContainsFunc(b.items, fills) && take(b.items, "its tiles that have collision shapes", shaped)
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
	solidObjects := slices.ContainsFunc(b.items, func(it *item) bool { return it.object != nil && it.has(level.Solid) && it.rank > loose })
	if len(layers) != 1 || solidObjects {
		return false
	}
	l := layers[0]
	l.reading = readingOf(vocabulary["solid"], level.ByLayer, l.Path, "it is the only tile layer to choose from")
	l.settle()
	const nearlyAll = 0.9
	area := over(b.extent().Size(), l.Cell)
	if len(all) > 1 {
		b.warn("nothing says what is solid, so layer %q is taken for it; to be sure, add to a legend: %v", l.Path, l.rule(level.Solid))
	} else if float64(l.count) > nearlyAll*area.X*area.Y {
		b.warn("layer %q is taken for solid, but it fills the map; if some tiles are air, name them in a legend, as in: tile 5: empty", l.Path)
	}
	return true
}
