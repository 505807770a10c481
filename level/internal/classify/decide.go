package classify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// This file weighs the marks of layers against those of what is on them, and
// settles what is solid. It takes the surest evidence that the level has.

func (b *builder) decide() error {
	if b.Physics {
		return b.followPhysics()
	}
	without := b.groundWithoutLegend()
	if err := b.findGround(); err != nil {
		return err
	}
	for _, it := range without {
		if l := it.layer; it.means == nil && it.own.rank < given && l.rank < given {
			b.doubt("layer %q has ground that the legend has put out of use; to keep it, add: %v; or else: %v", l.Path, l.rule(level.Solid), l.rule(level.Empty))
		}
	}
	b.doubtGround()
	return nil
}

// groundWithoutLegend returns what would be solid if there were no legend.
func (b *builder) groundWithoutLegend() (ground []*item) {
	if !slices.ContainsFunc(b.rules, func(r *rule) bool { return r.used }) {
		return nil
	}
	trial, origin := *b, map[*item]*item{}
	trial.layers, trial.items, trial.supports, trial.warned, trial.legend = nil, nil, nil, map[string]int{}, nil
	for _, l := range b.layers {
		twin := *l
		twin.reading, twin.items, twin.byCode = l.detected, nil, map[uint32]*item{}
		twins := map[*item]*item{}
		for _, it := range l.items {
			own := *it
			own.layer, own.own = &twin, *cmp.Or(it.detected, &it.own)
			twin.items, twins[it], origin[&own] = append(twin.items, &own), &own, it
		}
		for code, it := range l.byCode {
			twin.byCode[code] = twins[it]
		}
		trial.layers, trial.items = append(trial.layers, &twin), append(trial.items, twin.items...)
	}
	trial.warnings, trial.guesses = nil, nil
	if trial.findGround() != nil {
		return nil
	}
	for _, it := range trial.items {
		if it.has(level.Solid) && it.count > 0 {
			ground = append(ground, origin[it])
		}
	}
	return ground
}

func (b *builder) findGround() error {
	if painted := slices.DeleteFunc(slices.Clone(b.layers), func(l *layer) bool { return l.Runs == nil || l.count == 0 || l.Paints }); len(painted) == 1 {
		painted[0].Parallax = false // it has no other to scroll against
	}
	b.weighLayerNames()
	for _, l := range b.layers {
		l.settle()
	}
	if err := b.askAboutMarkers(); err != nil {
		return err
	}
	if b.hasGround() {
		b.guessOneWayValues()
		return b.askAboutValues()
	}
	for _, guess := range []func() bool{
		b.guessOnlyValue, b.guessMarksOnScenery, b.guessPlatforms, b.guessHidden, b.guessByShapes, b.guessByThings, b.guessOnlyLayer, b.guessByOthers,
	} {
		if guess() {
			b.guessOneWayValues()
			return b.askAboutValues()
		}
	}
	return b.askWhatIsSolid()
}

// weighLayerNames takes back what names like Ground say, where the level has better evidence.
func (b *builder) weighLayerNames() {
	hasCollision := slices.ContainsFunc(b.layers, func(l *layer) bool {
		return l.is == level.Solid && l.rank == firm && l.count > 0 || l.Kind == Values && slices.ContainsFunc(l.items, func(it *item) bool { return it.own.is == level.Solid && it.count > 0 })
	})
	for _, l := range b.layers {
		if l.Parallax && l.rank < given {
			l.reading = reading{sense: sense{depth: behind}, why: "it scrolls at another speed"}
		}
		// Where some objects are named as solid, the others have names of their own for a reason.
		l.byNames = l.Kind == Objects && l.rank < given && slices.ContainsFunc(l.items, func(it *item) bool {
			return it.own.is == level.Solid && it.own.rank >= usual && it.own.by != level.ByProperty
		})
		if l.is != level.Solid || l.rank >= firm || l.Kind == Values {
			continue
		}
		why := ""
		switch {
		case l.depth != inPlay:
		case slices.ContainsFunc(l.items, func(it *item) bool { return it.solidity == blocks }):
			why = "only what is marked as solid there is"
			if l.Kind == Tiles && !l.Hidden && l.mostly((*item).isUnmarked) {
				b.doubt("most tiles of layer %q are not marked as solid, and are left out; if they are ground, add to a legend: %v", l.Path, l.rule(level.Solid))
			}
		case hasCollision && l.Kind == Tiles:
			why, l.outranked = "another layer says what is solid", true
			if l.word == "platform" && l.count > 0 {
				b.doubt("layer %q is taken for a picture, as %s; if it is more, add to a legend: %v", l.Path, why, l.rule(level.OneWay))
			}
		default:
			l.byShapes = l.mostly((*item).hasBlockShape) // then a tile with no shape is a picture
			continue
		}
		l.reading = reading{sense: sense{depth: l.depth}, why: why}
	}
}

// mostly reports whether more than half of a layer's cells pass a test.
func (l *layer) mostly(test func(*item) bool) bool {
	passed := 0
	for _, it := range l.byCode {
		if test(it) {
			passed += it.count
		}
	}
	return passed > l.count/2
}

func (it *item) isUnmarked() bool { return it.solidity == unsaid && it.own.is == "" }

func (it *item) isNamed() bool { return len(it.marks.classes()) > 0 || it.marks.name() != "" }

func (it *item) hasBlockShape() bool {
	const nearly = 0.9
	if it.tile == nil || len(it.tile.Colliders) == 0 {
		return false
	}
	size := it.tile.Colliders[0].Shape.Bounds().Size()
	return corners(it.tile.Colliders[0].Shape) == 4 && size.X > nearly && size.Y > nearly
}

func (l *layer) rule(is level.Meaning) level.Rule {
	return level.Rule{By: level.ByLayer, Match: l.Path, Means: []level.Thing{thing(is)}}
}

// isUnused reports whether a layer is hidden for being out of use. Hidden
// objects, values and layers with a job of their own are usually just out of the way.
func (l *layer) isUnused() bool {
	return l.Hidden && !l.usedHidden && l.Kind == Tiles && (l.is == "" || l.is == level.Solid && l.rank < firm)
}

// settle gives each item of a layer its meaning.
func (l *layer) settle() {
	for _, it := range l.items {
		it.reading = it.resolve()
		if it.count > 0 && it.object != nil && it.object.Point && (it.is == level.Solid || it.is == level.OneWay && !it.moves) {
			it.drop("a point has no size")
		}
		if it.object == nil && l.Kind == Tiles && it.rank < given && len(it.means) == 1 && it.is == level.Hazard && it.isFirmGround() {
			it.means = []level.Thing{thing(level.Solid), thing(level.Hazard)}
		}
		if it.object == nil && it.rank < given && it.onlySolid() && len(it.tile.Colliders) == 0 {
			it.takeSlope()
		}
		it.hurts = it.has(level.Solid) && slices.ContainsFunc(it.means, func(t level.Thing) bool { return t.Is == level.Hazard && t.Shape == world.Shape{} })
	}
}

// takeSlope gives a solid tile the shape that the heights of its two sides say, as in LeftTop=0 and RightTop=16.
func (it *item) takeSlope() {
	heights, _ := numbers(it.marks.text("lefttop", "leftheight") + " " + it.marks.text("righttop", "rightheight"))
	if cell := it.layer.Cell.Y; len(heights) == 2 && heights[0] != heights[1] && slices.Min(heights) >= 0 && slices.Max(heights) <= cell {
		it.means = []level.Thing{{Part: level.Part{Is: level.Solid, Shape: world.Ramp(heights[0]/cell, heights[1]/cell)}}}
		it.by, it.match = level.ByTile, fmt.Sprintf("%s %d", Short(cmp.Or(it.tile.Set, "*")), it.tile.ID)
	}
}

// resolve weighs what an item says of itself against what its layer says.
func (it *item) resolve() reading {
	l := it.layer
	switch {
	case it.own.rank == given:
		return it.own
	case l.rank == given && (l.is == level.Empty || l.is == level.Omit):
		return l.reading
	case it.isPath:
		return reading{why: "it is the path of another object"}
	case l.isUnused():
		return reading{why: "it is hidden"}
	case l.Parallax && l.rank < given:
		return reading{why: l.why}
	case l.Paints && (it.own.is == "" || isBlocking(it.own.is)):
		return reading{why: "it is the picture of an IntGrid"}
	case it.own.is != "" && !it.own.onlySolid() && (it.own.word != "platform" || it.own.rank > loose || l.is == "" || l.is == level.Solid):
		return it.own
	case l.is == level.Start && l.rank < given && len(it.marks.classes()) > 0 && it.own.is == "":
		return reading{} // a layer of spawn points has those of enemies too
	case l.byNames && l.is == level.Solid && it.own.is == "" && it.isNamed():
		return reading{}
	case l.byShapes && it.own.is == "" && len(it.tile.Colliders) == 0:
		return reading{why: "unlike most there, it has no collision shape"}
	case l.is != "" && l.is != level.Solid && it.own.depth == inPlay:
		return l.reading
	case it.own.is == level.Solid && l.depth == inPlay && l.solidity != passable && (l.rank < given || len(l.means) == 1 && l.means[0].Part == thing(level.Solid).Part):
		return it.own
	case l.is == level.Solid && it.solidity != passable && it.own.depth == inPlay && (l.Kind != Values || l.rank == given):
		return l.reading
	case it.solidity == passable:
		return reading{why: "it is marked as not solid"}
	case l.depth != inPlay || it.own.depth != inPlay:
		return reading{why: "it is named as scenery"}
	case l.is == "":
		return reading{why: l.why}
	}
	return reading{}
}

func (it *item) isFirmGround() bool {
	l := it.layer
	return it.solidity == blocks && l.depth == inPlay || it.solidity == unsaid && l.is == level.Solid
}
