package classify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
)

// This file stops a reading that would be a guess, with the lines of legend that settle it.

// candidate is something that may be solid.
type candidate struct {
	by           level.Selector
	match, about string
	is           level.Meaning // what it most likely is, if not solid
}

func (b *builder) question(doubt string, candidates []candidate) error {
	const most = 40
	var text strings.Builder
	fmt.Fprintf(&text, "%s.\nPut the lines that are right into a legend file, with another meaning where needed "+
		"(one-way, ladder, hazard, water, empty…), and give it with --legend:", doubt)
	for _, c := range candidates[:min(len(candidates), most)] {
		fmt.Fprintf(&text, "\n  %v  # %s", level.Rule{By: c.by, Match: c.match, Means: []level.Thing{thing(cmp.Or(c.is, level.Solid))}}, c.about)
	}
	if len(candidates) > most {
		fmt.Fprintf(&text, "\n  # and %d more", len(candidates)-most)
	}
	for _, warning := range b.warnings {
		text.WriteString("\n  # also: " + warning)
	}
	return errors.New(text.String())
}

func (l *layer) candidate() candidate {
	about := l.amount(l.count)
	if l.Hidden {
		about += ", hidden"
	}
	return candidate{by: level.ByLayer, match: l.Path, about: about}
}

func (it *item) candidate() candidate {
	by, match := it.selector()
	if it.layer.Kind == Values { // each IntGrid has its own numbers
		match += " in " + it.layer.Path
	}
	return candidate{by: by, match: match, about: it.layer.amount(it.count)}
}

func (l *layer) amount(n int) string {
	if l.Kind == Objects {
		return words.Count(n, "object")
	}
	return words.Count(n, "cell")
}

// askAboutMarkers stops at a layer that is painted from a tileset made for collision, whose
// tiles are told apart only by their pictures. The first of such a set is the plain block.
func (b *builder) askAboutMarkers() error {
	for _, l := range b.layers {
		var candidates []candidate
		unclear := false
		for _, it := range l.items {
			if l.Kind == Tiles && it.by == level.ByLayer && it.rank < given && it.onlySolid() && len(it.tile.Colliders) == 0 && markerWords.anyOf(wordsOf(it.tile.Set)) {
				candidates, unclear = append(candidates, it.candidate()), unclear || it.tile.ID != 0
			}
		}
		if unclear {
			all := l.candidate()
			all.about = "all of its " + all.about + " that no other line picks"
			return b.question(fmt.Sprintf("layer %q is painted with collision tiles, and the file does not say what each stands for", l.Path),
				append([]candidate{all}, candidates...))
		}
	}
	return nil
}

// askAboutValues stops at values with no known name that share an IntGrid with the ground.
func (b *builder) askAboutValues() error {
	for _, l := range b.candidates(Values, func(l *layer) bool { return l.depth == inPlay }) {
		if l.is != level.Solid && !slices.ContainsFunc(l.items, func(it *item) bool { return it.has(level.Solid) }) {
			b.doubt("the IntGrid %q is ignored, as its names say nothing known; if it matters, add to a legend: %v", l.Path, l.rule(level.Solid))
			continue
		}
		return b.question(fmt.Sprintf("the IntGrid %q has values whose names do not say what they are", l.Path), l.valueCandidates())
	}
	return nil
}

func (l *layer) valueCandidates() (candidates []candidate) {
	for _, it := range l.items {
		if it.undecided() {
			candidates = append(candidates, it.candidate())
		}
	}
	return candidates
}

// askWhatIsSolid stops at a level with no known ground, unless nothing in it could be that.
func (b *builder) askWhatIsSolid() error {
	var candidates []candidate
	every := func(*layer) bool { return true }
	for _, l := range b.candidates(Values, every) {
		candidates = append(candidates, l.valueCandidates()...)
	}
	layers := b.candidates(Tiles, every)
	hasSolid := slices.ContainsFunc(b.items, func(it *item) bool { return it.has(level.Solid) })
	if !hasSolid || len(layers)+len(candidates) > 0 {
		layers = append(layers, b.candidates(Objects, every)...)
	}
	slices.SortStableFunc(layers, func(a, b *layer) int { return cmp.Compare(a.depth, b.depth) })
	for _, l := range layers {
		c := l.candidate()
		if s := b.supportOf(l.items, (*item).isGeometry); s.isBackdrop() {
			c.is, c.about = level.Empty, c.about+"; things are inside it"
		} else if s.holds() != 0 {
			c.about += "; things stand on it"
		}
		candidates = append(candidates, c)
	}
	if len(candidates) > 0 {
		return b.question("it is unclear what is solid", candidates)
	}
	if !hasSolid {
		b.warn("nothing in the level is solid")
	}
	return nil
}
