package tiled

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// maxEntries bounds the elements, attributes and corners in the files of one map. Cells do not count.
const maxEntries = 1 << 21

// node is an element of the XML format. JSON is read into the same elements, so that one reader serves both.
type node struct {
	tag      string
	attrs    []attr
	children []*node
	text     string
	at       source.Place
}

type attr struct{ name, value string }

// spend counts entries, and reports whether they are within the limit.
func (r *reader) spend(at source.Place, entries int) bool {
	r.entries += entries
	return r.Within(at, r.entries, maxEntries, "the map has more than %d elements, attributes and corners")
}

// get returns an attribute, or nothing. The node may be nil.
func (n *node) get(name string) string {
	if n != nil {
		for _, a := range n.attrs {
			if a.name == name {
				return a.value
			}
		}
	}
	return ""
}

// all yields the children that have a tag.
func (n *node) all(tag string) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for i := 0; n != nil && i < len(n.children); i++ {
			if n.children[i].tag == tag && !yield(n.children[i]) {
				return
			}
		}
	}
}

// child returns the first child that has a tag, or nil.
func (n *node) child(tag string) *node {
	for child := range n.all(tag) {
		return child
	}
	return nil
}

// number reads an attribute that may be left out.
func (r *reader) number(n *node, name string, otherwise float64) float64 {
	text := strings.TrimSpace(n.get(name))
	if text == "" {
		return otherwise
	}
	v, ok := source.Number(text)
	if !ok {
		r.Fail(n.at, "the %s's %s is %.40q, not a number within ±%d", n.tag, name, text, world.MaxCoord)
		return otherwise
	}
	return v
}

func (r *reader) pair(n *node, x, y string, otherwise geom.Vec) geom.Vec {
	return geom.V(r.number(n, x, otherwise.X), r.number(n, y, otherwise.Y))
}

// whole reads an attribute that counts something, and that must be at least least.
func (r *reader) whole(n *node, name string, least, otherwise int) int {
	v := r.number(n, name, float64(otherwise))
	switch {
	case n.get(name) == "" && otherwise < least:
		r.Fail(n.at, "the %s has no %s", n.tag, name)
	case v != math.Floor(v) || v < float64(least):
		r.Fail(n.at, "the %s's %s is %g, not a whole number from %d up", n.tag, name, v, least)
	default:
		return int(v)
	}
	return least
}

// plainID returns an id as Tiled writes it, which a script may have written as 7.0.
func plainID(text string) string { return strings.TrimSuffix(strings.TrimSpace(text), ".0") }

// flag reads a yes or no.
func (r *reader) flag(n *node, name string, otherwise bool) bool {
	text := strings.TrimSpace(n.get(name))
	if text == "" {
		return otherwise
	}
	on, err := strconv.ParseBool(text)
	if err != nil {
		r.Fail(n.at, "the %s's %s is %.40q, not true or false", n.tag, name, text)
	}
	return on
}
