package classify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
)

// explain notes what was taken for what and why, as lines of a legend, and then what was ignored.
func (b *builder) explain() {
	var ignored []string
	for _, l := range b.layers {
		taken, left := b.explainLayer(l)
		b.level.Notes, ignored = append(b.level.Notes, taken...), append(ignored, left...)
	}
	b.level.Notes = append(b.level.Notes, ignored...)
}

// group is the items of a layer that share a line of the notes.
type group struct {
	taken     bool
	what, why string
}

func (b *builder) explainLayer(l *layer) (taken, ignored []string) {
	if l.Kind == Image {
		return nil, []string{fmt.Sprintf("ignored: layer %s (a picture)", l.Path)}
	}
	var order []group
	counts := map[group]int{}
	someTaken := slices.ContainsFunc(l.items, func(it *item) bool { return it.means != nil && it.count > 0 })
	var g group
	var last *item
	for _, it := range l.items {
		if it.count == 0 {
			continue
		}
		if last == nil || !it.readsLike(last) {
			g, last = it.group(someTaken), it
		}
		if counts[g] == 0 {
			order = append(order, g)
		}
		counts[g] += it.count
		for _, t := range it.means {
			if t.Is == level.Omit {
				b.warn("%s are left out", cmp.Or(t.Name, "marks"))
			}
		}
	}
	const most = 50
	for _, g := range order {
		about := l.amount(counts[g])
		if what, _, _ := strings.Cut(g.what, ": "); what != "layer "+l.Path {
			about += " in " + l.Path
		}
		if g.why != "" {
			about += "; " + g.why
		}
		if g.taken {
			taken = append(taken, fmt.Sprintf("%s  # %s", g.what, about))
		} else {
			ignored = append(ignored, fmt.Sprintf("ignored: %s (%s)", g.what, about))
		}
	}
	if len(ignored) > most {
		ignored = append(ignored[:most], fmt.Sprintf("ignored: %s of object in %s", words.Count(len(ignored)-most, "more sort"), l.Path))
	}
	return taken, ignored
}

// readsLike reports whether two items share their meanings, and the reason for them.
func (it *item) readsLike(other *item) bool {
	return len(it.means) > 0 && len(other.means) > 0 && &it.means[0] == &other.means[0] && it.by == other.by && it.match == other.match && it.why == other.why
}

func (it *item) group(someTaken bool) group {
	if it.means != nil {
		means := slices.Clone(it.means)
		for i := range means {
			t := &means[i]
			// The notes are for the eye: two decimals, and the start of a long path.
			t.Path.Stops = slices.Clone(t.Path.Stops[:min(len(t.Path.Stops), 8)])
			for j, stop := range t.Path.Stops {
				t.Path.Stops[j] = geom.V(words.Round(stop.X, 2), words.Round(stop.Y, 2))
			}
			t.Path.Speed, t.Height = words.Round(t.Path.Speed, 2), words.Round(t.Height, 2)
		}
		return group{true, level.Rule{By: it.by, Match: it.match, Means: means}.String(), it.why}
	}
	why := it.why
	if it.layer.Generated {
		why = cmp.Or(why, "the editor paints it by rules")
	}
	switch by, match := it.selector(); {
	case by == level.ByTile && someTaken:
		return group{what: "other tiles", why: why}
	case by == level.ByLayer && someTaken:
		return group{what: "objects with no class or name", why: why}
	case by == level.ByTile:
		return group{what: "layer " + it.layer.Path, why: why}
	default:
		return group{what: fmt.Sprintf("%s %s", by, match), why: why}
	}
}
