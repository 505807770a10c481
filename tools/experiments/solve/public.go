package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// The targets for one level.
const mostTime, mostMemory = 10 * time.Second, 1 << 30

// source is a folder of public levels, and how they are played.
type source struct{ folder, legend, preset string }

// sourceOf returns the source of a file. Text levels need a legend; the rest are read without one.
func sourceOf(file string) source {
	folder := path.Join(strings.Split(file, "/")[:2]...)
	for _, s := range []source{
		{"text/vglc-smb", "mario", "smb"},
		{"text/vglc-kid-icarus", "kid-icarus", "smb"},
		{"text/vglc-lode-runner", "lode-runner", "default"},
		{"text/monogame-platformer", "monogame", "default"},
	} {
		if s.folder == folder {
			return s
		}
	}
	return source{folder, "", "default"}
}

// tally is the results of one source.
type tally struct {
	source
	verdicts [3]int
	slowest  time.Duration
}

// public solves, one at a time, every public level that has a start and a goal.
func public(s settings) error {
	root := os.DirFS(path.Join(s.shared, "levels"))
	var tallies []*tally
	var errs []error
	err := fs.WalkDir(root, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !isLevelFile(file) {
			return err
		}
		from := sourceOf(file)
		games, err := gamesOf(root, file, from)
		for _, g := range games {
			if len(tallies) == 0 || tallies[len(tallies)-1].source != from {
				tallies = append(tallies, &tally{source: from})
			}
			began, t := time.Now(), tallies[len(tallies)-1]
			r := solve.Level(g, solve.Options{})
			took := time.Since(began)
			t.verdicts[r.Verdict]++
			t.slowest = max(t.slowest, took)
			if took > mostTime {
				errs = append(errs, fmt.Errorf("%s took %v", g.Level().Name, took))
			}
			if s.verbose {
				s.printf("%s (%d work, %.2f s): %v\n", g.Level().Name, r.Work, took.Seconds(), r)
			}
		}
		return err
	})

	s.printf("| Source | Legend | Preset | Levels | Solved | Impossible | Undecided | Slowest |\n|---|---|---|--:|--:|--:|--:|--:|\n")
	for _, t := range tallies {
		v := t.verdicts
		s.printf("| `%s` | %s | `%s` | %d | %d | %d | %d | %.2f s |\n", t.folder, cmp.Or(t.legend, "none"), t.preset,
			v[0]+v[1]+v[2], v[solve.Solved], v[solve.Impossible], v[solve.Undecided], t.slowest.Seconds())
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	s.printf("\nthe most memory held: %d MiB\n", memory.Sys>>20)
	if memory.Sys > mostMemory {
		errs = append(errs, errors.New("that is more than 1 GiB"))
	}
	return errors.Join(append(errs, err)...)
}

// isLevelFile leaves out what is surely no level, and the copies of text levels that have a route drawn on them.
func isLevelFile(file string) bool {
	if strings.HasPrefix(file, "text/") {
		return path.Ext(file) == ".txt" && !strings.Contains(file, "/Paths/")
	}
	return slices.Contains([]string{".tmx", ".tmj", ".json", ".ldtk"}, path.Ext(file))
}

// gamesOf returns a game for each level of a file that has a start and a goal.
// A file that cannot be read has none: the folder also holds tilesets, and maps that are not side views.
func gamesOf(root fs.FS, file string, from source) (games []*game.Game, err error) {
	var legend *level.Legend
	if from.legend != "" {
		if legend, err = level.NamedLegend(from.legend); err != nil {
			return nil, err
		}
	}
	p, err := platformer.Preset(from.preset)
	if err != nil {
		return nil, err
	}
	levels, _ := load.FS(root, file, legend)
	for _, lv := range levels {
		if lv.Start == nil || len(lv.Goals()) == 0 {
			continue
		}
		g, err := game.New(lv, p)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return games, nil
}
