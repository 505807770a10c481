package godot

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/source"
)

// This file reads values.

// unquote returns the text of a string, a &"name" or a ^"path". Any other text stays as it is.
func unquote(text string) string {
	inner := strings.TrimLeft(text, "&^")
	if len(inner) < 2 || inner[0] != '"' {
		return text
	}
	if plain, err := strconv.Unquote(inner); err == nil {
		return plain
	}
	return strings.ReplaceAll(inner[1:len(inner)-1], `\'`, "'")
}

// String returns the text of a string or a NodePath.
func (v value) String() string {
	if strings.HasPrefix(v.text, "NodePath(") {
		return unquote(strings.TrimSpace(v.inside().text))
	}
	return unquote(v.text)
}

// inside returns what is between the brackets of a list, a dictionary or a call.
func (v value) inside() value {
	open := strings.IndexAny(v.text, "([{")
	if typed := strings.Index(v.text, "]("); typed > 0 && (strings.HasPrefix(v.text, "Array[") || strings.HasPrefix(v.text, "Dictionary[")) {
		return value{strings.TrimSuffix(v.text[typed+2:], ")"), v.doc, v.offset + typed + 2}.inside()
	}
	if open < 0 || open == len(v.text)-1 {
		return value{}
	}
	return value{v.text[open+1 : len(v.text)-1], v.doc, v.offset + open + 1}
}

// items yields those of a list or a call, or the keys and values of a dictionary in turn.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		for rest := v.inside(); rest.text != ""; {
			length, _ := extent(rest.text, ",:")
			item, next := strings.TrimSpace(rest.text[:length]), min(length+1, len(rest.text))
			if item != "" && !yield(value{item, v.doc, rest.offset + strings.Index(rest.text, item[:1])}) {
				return
			}
			rest.text, rest.offset = rest.text[next:], rest.offset+next
		}
	}
}

// get returns the value of a key in a dictionary.
func (v value) get(key string) value {
	isKey, found := true, false
	for item := range v.items() {
		if found {
			return item
		}
		isKey, found = !isKey, isKey && item.String() == key
	}
	return value{}
}

func (r *reader) number(v value, otherwise float64) float64 {
	if !v.isSet() {
		return otherwise
	}
	n, ok := source.Number(v.text)
	if !ok {
		r.Fail(v.at(), "%.40q is no number that a level can hold", v.text)
		return otherwise
	}
	return n
}

func (r *reader) numbers(v value) (list []float64) {
	for item := range v.items() {
		r.visits++
		if !r.Within(v.at(), r.visits, maxVisits, tooManyVisits) {
			return nil
		}
		list = append(list, r.number(item, 0))
	}
	return list
}

func (r *reader) points(v value) (points []geom.Vec) {
	numbers := r.numbers(v)
	if len(numbers)%2 != 0 || v.isSet() && !strings.Contains(v.text, "(") {
		r.Fail(v.at(), "%.40q is no list of points", v.text)
		return nil
	}
	for pair := range slices.Chunk(numbers, 2) {
		points = append(points, geom.V(pair[0], pair[1]))
	}
	return points
}

func (r *reader) vector(v value, otherwise geom.Vec) geom.Vec {
	if !v.isSet() {
		return otherwise
	}
	points := r.points(v)
	if len(points) != 1 {
		r.Fail(v.at(), "%.40q is no Vector2", v.text)
		return otherwise
	}
	return points[0]
}

func (r *reader) flag(v value, otherwise bool) bool {
	if !v.isSet() {
		return otherwise
	}
	on, err := strconv.ParseBool(v.text)
	if err != nil {
		r.Fail(v.at(), "%.40q is neither true nor false", v.text)
	}
	return on
}

// layers reads collision layers, which are only the first unless they are given.
func (r *reader) layers(v value) uint32 {
	bits, err := strconv.ParseInt(cmp.Or(v.text, "1"), 10, 64)
	if err != nil {
		r.Fail(v.at(), "%.40q is no set of collision layers", v.text)
	}
	return uint32(bits)
}
