package preset

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/loikka/loikka/internal/format/textfile"
)

// maxSize keeps the parser's work and depth small. A whole preset takes some 5 KiB.
const maxSize = 256 << 10

// entry is one value of a file, under its dotted key.
type entry struct {
	key   string
	value any
	line  int
}

// parseEntries returns the values of a TOML text in the order of their lines.
func parseEntries(name, text string) ([]entry, error) {
	if len(text) > maxSize {
		return nil, textfile.Errorf(name, 0, "the file is larger than a preset's limit of %d KiB", maxSize>>10)
	}
	text = strings.ReplaceAll(text, "\u00a0", " ") // as copied from a web page
	var tree map[string]any
	if err := toml.Unmarshal([]byte(text), &tree); err != nil {
		bad := &textfile.Error{File: name, Err: errors.New(strings.TrimPrefix(err.Error(), "toml: "))}
		if place, ok := errors.AsType[*toml.DecodeError](err); ok {
			bad.Line, bad.Column = place.Position()
		}
		return nil, bad
	}
	entries := flatten(nil, nil, tree, keyLines(text), 1)
	slices.SortStableFunc(entries, func(a, b entry) int { return a.line - b.line })
	seen := map[string]int{}
	for _, e := range entries {
		if line, ok := seen[e.key]; ok {
			return nil, textfile.Errorf(name, e.line, "%s is given on line %d already", e.key, line)
		}
		seen[e.key] = e.line
	}
	return entries, nil
}

func flatten(entries []entry, path []string, value any, lines map[string]int, line int) []entry {
	if own, ok := lines[strings.Join(path, "\x00")]; ok {
		line = own
	}
	table, ok := value.(map[string]any)
	if !ok {
		return append(entries, entry{foldKey(path), plain(value), line})
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		entries = flatten(entries, append(path, key), table[key], lines, line)
	}
	return entries
}

// foldKey joins a path in lower case, but for a surface's tag, which is the game's own.
func foldKey(path []string) string {
	parts := strings.Split(strings.Join(path, "."), ".")
	for i, part := range parts {
		if i != 1 || parts[0] != "surface" {
			parts[i] = strings.ToLower(part)
		}
	}
	return strings.Join(parts, ".")
}

// plain turns a list of [x, y] pairs into the text of a curve.
func plain(value any) any {
	list, ok := value.([]any)
	if !ok {
		return value
	}
	points := make([]string, len(list))
	for i, item := range list {
		pair, ok := item.([]any)
		if !ok || len(pair) != 2 {
			return value
		}
		points[i] = fmt.Sprint(pair[0], " ", pair[1])
	}
	return strings.Join(points, ", ")
}

// keyLines returns the line of each key and table, by its path.
func keyLines(text string) map[string]int {
	lines := map[string]int{}
	var parser unstable.Parser
	var table []string
	line, counted := 1, 0
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		node, path := parser.Expression(), slices.Clone(table)
		if node.Kind != unstable.KeyValue {
			path = nil
		}
		for keys := node.Key(); keys.Next(); {
			offset := int(keys.Node().Raw.Offset)
			line, counted = line+strings.Count(text[counted:offset], "\n"), offset
			path = append(path, string(keys.Node().Data))
		}
		lines[strings.Join(path, "\x00")] = line
		if node.Kind != unstable.KeyValue {
			table = path
		}
	}
	return lines
}
