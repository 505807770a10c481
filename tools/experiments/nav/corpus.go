package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
)

// corpus reads the levels that the folder's expected.tsv lists, if their names match a pattern.
// legends is the folder of the legend files that some games need.
func corpus(dir, legends, pattern string) (levels []*level.Level, err error) {
	match, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	table, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	if err != nil {
		return nil, err
	}
	for _, row := range slices.Collect(strings.Lines(string(table)))[1:] {
		path, rest, _ := strings.Cut(row, "\t")
		if name, _, _ := strings.Cut(rest, "\t"); name != "" {
			path += "#" + name
		}
		if !match.MatchString(path) {
			continue
		}
		legend, err := legendFor(legends, strings.Split(path, "/")[1])
		if err != nil {
			return nil, err
		}
		read, err := load.File(filepath.Join(dir, path), legend)
		if err != nil {
			return nil, err
		}
		levels = append(levels, read...)
	}
	if len(levels) == 0 {
		return nil, fmt.Errorf("no level of %s matches %q", dir, pattern)
	}
	return levels, nil
}

// legendFor returns the legend of a set of levels, or nil if it needs none.
func legendFor(legends, set string) (*level.Legend, error) {
	name, isText := map[string]string{
		"vglc-smb": "mario", "vglc-kid-icarus": "kid-icarus", "vglc-lode-runner": "lode-runner", "monogame-platformer": "monogame",
	}[set]
	if isText {
		return level.NamedLegend(name)
	}
	legend, err := load.Legend(filepath.Join(legends, set+".legend"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return legend, err
}
