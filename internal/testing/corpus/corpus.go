// Package corpus reads the public levels, for experiments.
package corpus

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
)

// Level is a public level, with the folder of its game and the legend and preset that suit that.
type Level struct {
	*level.Level
	Source, Legend, Preset string
}

// textSources gives the legend and the preset of each game whose levels are text.
var textSources = map[string][2]string{
	"vglc-smb": {"mario", "smb"}, "vglc-kid-icarus": {"kid-icarus", "smb"}, "vglc-lode-runner": {"lode-runner"}, "monogame-platformer": {"monogame"},
}

// Read returns the levels that dir's expected.tsv lists, if their names match a pattern.
// legends is the folder of the legend files that some games need.
func Read(dir, legends string, match *regexp.Regexp) (levels []Level, err error) {
	table, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	if err != nil {
		return nil, err
	}
	for _, row := range slices.Collect(strings.Lines(string(table)))[1:] {
		fields := strings.Split(row, "\t")
		path, source := strings.TrimSuffix(fields[0]+"#"+fields[1], "#"), strings.Split(row, "/")[1]
		if !match.MatchString(path) {
			continue
		}
		name, file := textSources[source][0], filepath.Join(legends, source+".legend")
		if _, err := os.Stat(file); err == nil {
			name = file
		}
		var legend *level.Legend
		if name != "" {
			if legend, err = load.Legend(name); err != nil {
				return nil, err
			}
		}
		read, err := load.File(filepath.Join(dir, path), legend)
		if err != nil {
			return nil, err
		}
		levels = append(levels, Level{read[0], source, filepath.Base(cmp.Or(name, "none")), cmp.Or(textSources[source][1], "default")})
	}
	if len(levels) == 0 {
		return nil, fmt.Errorf("no level of %s matches %q", dir, match)
	}
	return levels, nil
}
