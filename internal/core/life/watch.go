package life

import (
	"cmp"
	"slices"
	"sort"

	"github.com/loikka/loikka/internal/core/fix"
)

// watch finds the things that keep watch over a place, among many.
type watch struct {
	posts  []post // from the left
	widest fix.Num
}

type post struct {
	thing int
	bit   int
	area  fix.Box
}

func (w *watch) add(thing, bit int, area fix.Box) {
	w.posts, w.widest = append(w.posts, post{thing, bit, area}), max(w.widest, area.Size().X)
}

func (w *watch) sort() {
	slices.SortStableFunc(w.posts, func(a, b post) int { return cmp.Compare(a.area.Min.X, b.area.Min.X) })
}

// near returns the posts whose areas may hold a place.
func (w *watch) near(at fix.Vec) []post {
	first := sort.Search(len(w.posts), func(i int) bool { return w.posts[i].area.Min.X >= at.X-w.widest })
	end := first
	for end < len(w.posts) && w.posts[end].area.Min.X <= at.X {
		end++
	}
	return w.posts[first:end]
}

func middle(b fix.Box) fix.Vec {
	return fix.Vec{X: (b.Min.X + b.Max.X) / 2, Y: (b.Min.Y + b.Max.Y) / 2}
}

func within(d fix.Vec, reach fix.Num) bool {
	return d.Span() <= reach && d.Dot(d) <= fix.Vec{X: reach}.Dot(fix.Vec{X: reach})
}
