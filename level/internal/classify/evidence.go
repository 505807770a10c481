package classify

import (
	"math"
	"math/bits"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// This file asks the geometry: what do the level's things stand on, and what are they inside of?

// probe is a thing of the level that is in the open air. Some stand on the ground.
type probe struct {
	middle geom.Vec
	below  geom.Rect // where its floor would be; empty if it floats
}

// support is how an item lies to the probes, with a bit for each.
type support struct{ under, around uint64 }

func (s support) with(o support) support { return support{s.under | o.under, s.around | o.around} }

// holds returns the probes that stand on it.
func (s support) holds() uint64 { return s.under &^ s.around }

// isBackdrop reports whether too many things are inside it for it to be ground. A door may well be set into a wall.
func (s support) isBackdrop() bool { return 3*bits.OnesCount64(s.around) > bits.OnesCount64(s.holds()) }

// probes returns the things that tell where the ground is: the starts first.
func (b *builder) probes() (all []probe) {
	for _, wanted := range []func(level.Meaning) bool{
		func(is level.Meaning) bool { return is == level.Start },
		func(is level.Meaning) bool { return is != level.Start && meaning.Of(is).Stands },
		func(is level.Meaning) bool { return is == level.Bonus || is == level.Key },
	} {
		for _, it := range b.items {
			if it.object == nil || !wanted(it.is) || len(all) == 64 {
				continue
			}
			box, drop := b.transformOf(it).Apply(it.object.Shape).Bounds(), 1.5
			if box.Size().X > 4*b.Cell.X || box.Size().Y > 4*b.Cell.Y {
				continue // an area, which may reach into anything
			}
			if it.is == level.Start {
				drop = 8
			}
			p := probe{middle: box.Center()}
			if meaning.Of(it.is).Stands {
				p.below = geom.R(p.middle.X, box.Max.Y-b.Cell.Y/8, b.Cell.X/64, drop*b.Cell.Y)
			}
			all = append(all, p)
		}
	}
	return all
}

// supportOf returns how the items that pass a test lie to the probes, together.
func (b *builder) supportOf(items []*item, test func(*item) bool) (all support) {
	if b.supports == nil {
		b.supports = map[*item]support{}
		if probes := b.probes(); len(probes) > 0 {
			for _, l := range b.layers {
				b.probeLayer(l, probes)
			}
		}
	}
	for _, it := range items {
		if test(it) {
			all = all.with(b.supports[it])
		}
	}
	return all
}

func (b *builder) probeLayer(l *layer, probes []probe) {
	meet := func(it *item, box geom.Rect, covers func(geom.Vec) bool, some uint64) {
		var s support
		for ; some != 0; some &= some - 1 {
			p, bit := &probes[bits.TrailingZeros64(some)], some&-some
			if p.below != (geom.Rect{}) && box.Overlaps(p.below) {
				s.under |= bit
			}
			if box.Min.X <= p.middle.X && p.middle.X < box.Max.X && box.Min.Y < p.middle.Y && p.middle.Y <= box.Max.Y && covers(p.middle) {
				s.around |= bit
			}
		}
		if s != (support{}) {
			b.supports[it] = b.supports[it].with(s)
		}
	}
	for _, it := range l.items {
		if o := it.object; o != nil && !o.Point {
			shape := o.Transform.Apply(o.Shape)
			box := shape.Bounds()
			box.Max.Y += b.Cell.Y / 64 // a level line has no height
			meet(it, box, func(p geom.Vec) bool { return isInside(p, shape) }, 1<<len(probes)-1)
		}
	}
	if l.Runs == nil || l.Parallax {
		return
	}
	byRow := map[int]uint64{}
	rowOf := func(y float64) int { return int(math.Floor((y - l.Offset.Y) / l.Cell.Y)) }
	for i, p := range probes {
		for row := rowOf(p.middle.Y) - 1; row <= min(rowOf(max(p.below.Max.Y, p.middle.Y)), rowOf(p.middle.Y)+64); row++ {
			byRow[row] |= 1 << i
		}
	}
	row, some := math.MinInt, uint64(0)
	_ = l.Runs(func(run Run) error { // they have been read once already
		if run.Row != row {
			row, some = run.Row, byRow[run.Row]
		}
		if some != 0 {
			meet(l.byCode[run.Code&^Flags], l.box(run.Col, run.Row, run.Len, 1), func(geom.Vec) bool { return true }, some)
		}
		return nil
	})
}

// isInside reports whether a shape is filled and has a point in it, by the even-odd rule.
func isInside(p geom.Vec, s world.Shape) (inside bool) {
	points, filled := s.Points()
	for i, a := range points {
		if b := points[(i+1)%len(points)]; (a.Y < p.Y) != (b.Y < p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
	}
	return filled && inside
}

func (it *item) isFloor() bool {
	return it.count > 0 && slices.ContainsFunc(it.means, func(t level.Thing) bool {
		return isBlocking(t.Is) || meaning.Of(t.Is).Bound == meaning.Fleeting
	})
}

// isGeometry reports whether an item could be ground that nothing names: a tile, a value, or a bare shape.
func (it *item) isGeometry() bool {
	return it.undecided() && (it.object == nil || !it.isNamed())
}

// leftOut returns the layers that could be ground, and are not.
func (b *builder) leftOut() []*layer {
	return slices.DeleteFunc(slices.Clone(b.layers), func(l *layer) bool {
		return l.Parallax || l.Paints || l.solidity == passable || !slices.ContainsFunc(l.items, (*item).isGeometry)
	})
}

// bearers returns the layers that are left out, though things stand on them and on nothing else. Those that bear the most come first.
func (b *builder) bearers() (layers []*layer) {
	left := b.leftOut()
	if len(left) == 0 {
		return nil
	}
	// Where bare shapes and tiles bear the same things, the tiles are the art that lies over the shapes. So is what is named as scenery.
	rank := func(l *layer) int {
		return slices.Index([]bool{l.Kind == Objects && !slices.ContainsFunc(l.Objects, func(o *Object) bool { return o.Tile != nil }), l.Kind == Values, l.depth == inPlay, true}, true)
	}
	slices.SortStableFunc(left, func(a, b *layer) int { return rank(a) - rank(b) })
	for held := b.supportOf(b.items, (*item).isFloor).under; ; {
		var best *layer
		var most uint64
		for _, l := range left {
			s := b.supportOf(l.items, (*item).isGeometry)
			if more := s.holds() &^ held; !s.isBackdrop() && bits.OnesCount64(more) > bits.OnesCount64(most) {
				best, most = l, more
			}
		}
		if best == nil {
			return layers
		}
		layers, held = append(layers, best), held|most
	}
}

// precedent returns the layers, of those left out, that are ground in the game's other levels, if those agree.
func (b *builder) precedent() (layers []*layer) {
	if b.Others == nil {
		return nil
	}
	votes := map[string][2]int{} // against, and for
	for _, m := range b.Others() {
		m.Others = nil
		other, err := m.newBuilder(b.legend, &Budget{})
		if err != nil || other.findGround() != nil {
			continue
		}
		for _, l := range other.layers {
			vote := votes[l.Path]
			if isGround := slices.ContainsFunc(l.items, func(it *item) bool { return it.has(level.Solid) }); isGround && l.mostly((*item).isFloor) || isGround && l.Kind == Objects {
				vote[1]++
			} else if l.count > 0 {
				vote[0]++
			}
			votes[l.Path] = vote
		}
	}
	for _, l := range b.leftOut() {
		switch vote := votes[l.Path]; {
		case vote[0] == 0 && vote[1] > 0:
			layers = append(layers, l)
		case vote[1] > 0, vote[0] == 0 && l.depth == inPlay:
			return nil
		}
	}
	return layers
}
