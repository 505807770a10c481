package playserver

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/preset"
)

// This file changes the values of a preset file in place, and leaves all else in it as it is.

const byteOrderMark = "\ufeff"

// editPreset returns a valid preset file, changed so that it holds those values.
func editPreset(name string, data []byte, want presettext.Values) ([]byte, error) {
	text, marked := strings.CutPrefix(string(data), byteOrderMark)
	if !utf8.Valid(data) || strings.ContainsRune(text, 0) {
		text = textfile.Decode(data)
	}
	read := func(text string) presettext.Values {
		p, err := preset.Parse(name, []byte(text))
		if err != nil {
			return nil
		}
		return presettext.ValuesOf(p)
	}
	doc, had := document(text), read(text)
	if had["tile"] != want["tile"] {
		doc = doc.with("tile", want["tile"])
	}
	// What the file does not state comes from its base, which cannot be made to lose a surface.
	implied := read(doc.only("base", "tile"))
	for key := range implied {
		if want[key] == nil {
			doc = doc.with("base", "none")
			implied = read(doc.only("base", "tile"))
			break
		}
	}
	for _, key := range slices.Sorted(maps.Keys(had)) {
		if want[key] == nil {
			doc = doc.without(key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(want)) {
		if _, stated := doc.find(key); stated && had[key] != want[key] || !stated && implied[key] != want[key] {
			doc = doc.with(key, want[key])
		}
	}
	if !reflect.DeepEqual(read(string(doc)), want) {
		return nil, errors.New(name + " is laid out in a way that cannot be changed in place, so it was left alone")
	}
	if marked {
		doc = byteOrderMark + doc
	}
	return []byte(doc), nil
}

// document is a TOML text.
type document string

// spot is a value in a document, or the header of a table.
type spot struct {
	path       []string
	depth      int // how much of the path is that of the table that it is in
	start, end int // of the value
	inline     bool
}

// spots lists the values and the headers of d.
func (d document) spots() (all []spot) {
	var parser unstable.Parser
	var table []string
	var visit func(node *unstable.Node, within []string, inline bool)
	visit = func(node *unstable.Node, within []string, inline bool) {
		s := spot{path: slices.Clone(within), depth: len(within), inline: inline}
		for keys := node.Key(); keys.Next(); {
			s.path, s.end = append(s.path, strings.Split(string(keys.Node().Data), ".")...), int(keys.Node().Raw.Offset+keys.Node().Raw.Length)
		}
		switch {
		case node.Kind != unstable.KeyValue:
			table, s.depth = s.path, len(s.path)
			all = append(all, s)
		case node.Value().Kind == unstable.InlineTable:
			for children := node.Value().Children(); children.Next(); {
				visit(children.Node(), s.path, true)
			}
		default:
			s.start = len(d) - len(strings.TrimLeft(string(d[s.end:]), " \t\u00a0="))
			s.end = int(node.Raw.Offset + node.Raw.Length)
			all = append(all, s)
		}
	}
	for parser.Reset([]byte(strings.ReplaceAll(string(d), "\u00a0", "  "))); parser.NextExpression(); {
		if parser.Expression().Kind != unstable.KeyValue {
			table = nil
		}
		visit(parser.Expression(), table, false)
	}
	return all
}

// shared returns how many parts a spot's path has in common with a key.
func (s spot) shared(key []string) (n int) {
	for n < min(len(s.path), len(key)) && (s.path[n] == key[n] || strings.EqualFold(s.path[n], key[n]) && (n != 1 || key[0] != "surface")) {
		n++
	}
	return n
}

func (d document) find(key string) (spot, bool) {
	path := strings.Split(key, ".")
	for _, s := range d.spots() {
		if s.depth < len(s.path) && len(s.path) == len(path) && s.shared(path) == len(path) {
			return s, true
		}
	}
	return spot{}, false
}

// only returns a preset file with no more than those keys of d.
func (d document) only(keys ...string) string {
	text := "version = 1\n"
	for _, key := range keys {
		if s, stated := d.find(key); stated {
			text += key + " = " + string(d[s.start:s.end]) + "\n"
		}
	}
	return text
}

// lineEnd returns where the line of a place ends, before its line break.
func (d document) lineEnd(at int) int { return at + strings.IndexAny(string(d[at:])+"\n", "\r\n") }

// without takes a value out, if it has a line of its own.
func (d document) without(key string) document {
	s, stated := d.find(key)
	if !stated || s.inline {
		return d
	}
	return d[:strings.LastIndex(string(d[:s.start]), "\n")+1] + document(strings.TrimPrefix(strings.TrimPrefix(string(d[d.lineEnd(s.end):]), "\r"), "\n"))
}

// with sets a value. A new one goes after the one that is most akin to it, or else into a table of its own.
func (d document) with(key string, value any) document {
	literal, path, newline := document(presettext.Literal(value)), strings.Split(key, "."), document("\n")
	if s, stated := d.find(key); stated {
		return d[:s.start] + literal + d[s.end:]
	}
	if strings.Contains(string(d), "\r\n") {
		newline = "\r\n"
	}
	group := min(len(path)-1, 1)
	if path[0] == "surface" {
		group = 2
	}
	var kin *spot
	for _, s := range d.spots() {
		if n := s.shared(path); n >= max(group, s.depth) && (kin == nil || n >= kin.shared(path)) {
			kin = &s
		}
	}
	pair := func(depth int) document { return document(presettext.Key(path[depth:])) + " = " + literal }
	switch {
	case kin != nil && kin.inline:
		return d[:kin.end] + ", " + pair(kin.depth) + d[kin.end:]
	case kin != nil:
		return d[:d.lineEnd(kin.end)] + newline + pair(kin.depth) + d[d.lineEnd(kin.end):]
	case group == 0:
		return pair(0) + newline + d
	}
	return document(strings.TrimRight(string(d), "\r\n")) + newline + newline + "[" + document(presettext.Key(path[:group])) + "]" + newline + pair(group) + newline
}
