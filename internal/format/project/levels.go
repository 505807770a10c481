package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/loikka/loikka/internal/format/textfile"
)

// Levels returns the paths of the project's levels, each once, in the order of the file.
// A pattern that matches nothing is an error, so that no level goes unchecked.
func (p *Project) Levels() ([]string, error) {
	var paths []string
	seen := map[string]bool{}
	for _, pattern := range p.patterns {
		matches := p.match(pattern)
		if len(matches) == 0 {
			return nil, textfile.Errorf(p.File, 0, "levels: %q matches no file", pattern)
		}
		for _, path := range matches {
			if !seen[path] {
				seen[path] = true
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

// match returns the files of one entry. Only *, ** and ? are special in it, and they match no hidden file.
func (p *Project) match(entry string) []string {
	pattern := strings.ReplaceAll(entry, `\`, "/")
	wildcard := strings.IndexAny(pattern, "*?")
	if wildcard < 0 {
		return []string{p.path(pattern)}
	}
	slash := strings.LastIndexByte(pattern[:wildcard], '/') + 1
	dir, pattern := p.path(pattern[:slash]), strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(pattern[slash:])
	names, _ := doublestar.Glob(os.DirFS(dir), pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow(), doublestar.WithNoHidden())
	slices.Sort(names)
	for i, name := range names {
		names[i] = filepath.Join(dir, filepath.FromSlash(name))
	}
	return names
}
