package presettext

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/loikka/loikka/platformer"
)

// Go returns statements that leave p in a variable called params.
// They start from the built-in preset that needs the fewest changes.
func Go(p platformer.Params) string {
	var shortest string
	for _, name := range platformer.PresetNames() {
		base, err := platformer.Preset(name)
		if err != nil {
			continue
		}
		code := fmt.Sprintf("params, _ := platformer.Preset(%q)\n", name)
		if reflect.DeepEqual(base, platformer.Default()) {
			code = "params := platformer.Default()\n"
		}
		code += changes(base, p)
		if shortest == "" || len(code) < len(shortest) {
			shortest = code
		}
	}
	return shortest
}

func changes(from, to platformer.Params) string {
	var b strings.Builder
	for key, value := range to.All() {
		if old, _ := from.Get(key); old != value && !strings.HasPrefix(key, "surface.") {
			fmt.Fprintf(&b, "params.%s = %s\n", fieldName(key), Literal(value))
		}
	}
	for _, tag := range slices.Sorted(maps.Keys(from.Surfaces)) {
		if to.Surfaces[tag] == nil {
			fmt.Fprintf(&b, "delete(params.Surfaces, %s)\n", quote(tag))
		}
	}
	for _, tag := range slices.Sorted(maps.Keys(to.Surfaces)) {
		if values := to.Surfaces[tag]; !reflect.DeepEqual(values, from.Surfaces[tag]) {
			var pairs []string
			for _, key := range slices.Sorted(maps.Keys(values)) {
				pairs = append(pairs, quote(key)+": "+Literal(values[key]))
			}
			fmt.Fprintf(&b, "params.Surfaces[%s] = map[string]any{%s}\n", quote(tag), strings.Join(pairs, ", "))
		}
	}
	return b.String()
}

// fieldName turns jump.apex_time into Jump.ApexTime.
func fieldName(key string) string {
	var b strings.Builder
	for i, r := range key {
		switch {
		case r == '_':
		case i == 0 || key[i-1] == '_' || key[i-1] == '.':
			b.WriteString(strings.ToUpper(string(r)))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
