// Package presettext writes parameters as a preset file, as Go or as plain values.
// It needs only the standard library, so the page can do so without a server.
package presettext

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/platformer"
)

// Version is that of the preset files written here.
const Version = 1

// TOML returns a preset file that states every parameter.
func TOML(p platformer.Params) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# A Loikka preset. Lengths are in the units of tile, times in seconds.\nversion = %d\nbase = \"none\"\n", Version)
	table := ""
	for key, value := range p.All() {
		group, rest := "", key
		if inner, ok := strings.CutPrefix(key, "surface."); ok {
			tag, name, _ := strings.Cut(inner, ".")
			group, rest = Key([]string{"surface", tag}), name
		} else if first, name, ok := strings.Cut(key, "."); ok {
			group, rest = first, name
		}
		if group != table {
			table = group
			fmt.Fprintf(&b, "\n[%s]\n", table)
		}
		fmt.Fprintf(&b, "%s = %s\n", rest, Literal(value))
	}
	return b.String()
}

// Key returns a path as a dotted key of TOML.
func Key(path []string) string {
	parts := slices.Clone(path)
	for i, part := range parts {
		if !regexp.MustCompile(`^[\w-]+$`).MatchString(part) {
			parts[i] = quote(part)
		}
	}
	return strings.Join(parts, ".")
}

// quote makes a string literal that reads the same in TOML and in Go.
func quote(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' || r == 0x7f || r == 0xfeff {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

// Literal writes a parameter's value, as both TOML and Go read it.
func Literal(value any) string {
	switch v := value.(type) {
	case float64:
		return words.Number(v)
	case bool:
		return strconv.FormatBool(v)
	case int:
		return strconv.Itoa(v)
	}
	return quote(fmt.Sprint(value))
}
