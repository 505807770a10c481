package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// expandWildcards does for a command's arguments what the shells of Windows leave undone.
func expandWildcards(command *kong.Context) error {
	for _, arg := range command.Selected().Positional {
		var paths []string
		for _, pattern := range textsOf(arg) {
			paths = append(paths, expand(pattern)...)
		}
		switch target := arg.Target.Addr().Interface().(type) {
		case *[]string:
			*target = paths
		case *string:
			if len(paths) > 1 {
				return fmt.Errorf("%s matches %d files, but %s takes one", *target, len(paths), command.Selected().Name)
			}
			*target = paths[0]
		}
	}
	return nil
}

// valuesOf returns the arguments and the flags of the chosen command.
func valuesOf(command *kong.Context) []*kong.Value {
	values := slices.Clone(command.Selected().Positional)
	for _, flag := range command.Flags() {
		values = append(values, flag.Value)
	}
	return values
}

// textsOf returns the value of a flag or an argument, if that is a text or a list of texts.
func textsOf(v *kong.Value) []string {
	switch value := v.Target.Interface().(type) {
	case string:
		return []string{value}
	case []string:
		return value
	}
	return nil
}

// expand returns the files that match a pattern with * or ?, or else the pattern itself.
// As in a shell, a hidden file matches only a pattern that starts with a dot.
func expand(pattern string) []string {
	if _, err := os.Lstat(pattern); err == nil || !strings.ContainsAny(pattern, "*?") {
		return []string{pattern}
	}
	matches, _ := filepath.Glob(strings.ReplaceAll(pattern, "[", "[[]")) // a bad pattern matches nothing
	isHidden := func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
	if !isHidden(pattern) {
		matches = slices.DeleteFunc(matches, isHidden)
	}
	if len(matches) == 0 {
		return []string{pattern}
	}
	return matches
}
