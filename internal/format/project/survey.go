package project

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/preset"
)

var (
	// A file of an editor's is a level even if it cannot be read yet.
	mapExtensions = []string{".tmx", ".tmj", ".ldtk"}
	// These are levels if they read with a start: most are notes, data, menus or characters.
	otherExtensions = []string{".txt", ".json", ".tscn", ".unity"}
	// These folders hold other people's files, or copies that a build makes.
	skippedFolders = strings.Fields("node_modules vendor addons packages library temp bin obj build dist target")
)

// Draft is a project's file as it could be written for a folder.
type Draft struct {
	Files  int      // how many levels were found
	Doubts []string // what the user should look at

	dir            string
	patterns       []string
	legend, preset string // as the file will hold them
}

// Survey looks through a folder for levels, and for a legend and a preset unless those are given.
func Survey(ctx context.Context, dir, legendName, presetName string) (*Draft, error) {
	files, err := listFiles(ctx, dir)
	if err != nil {
		return nil, err
	}
	d := &Draft{dir: dir}
	legendName = cmp.Or(legendName, d.onlyOne("legend", files[".legend"]))
	presetName = cmp.Or(presetName, d.onlyOne("preset", slices.DeleteFunc(files[".toml"], isNoPreset)))
	if _, err := preset.Load(cmp.Or(presetName, "default")); err != nil {
		return nil, err
	}
	legendName = cmp.Or(legendName, builtInLegendFor(files[".txt"]))
	var legend *level.Legend
	if legendName != "" {
		if legend, err = load.Legend(legendName); err != nil {
			return nil, err
		}
	}
	d.legend, d.preset = d.written(legendName), d.written(presetName)
	for _, extension := range slices.Concat(mapExtensions, otherExtensions) {
		byFolder := map[string][]string{}
		for _, file := range files[extension] {
			byFolder[filepath.Dir(file)] = append(byFolder[filepath.Dir(file)], file)
		}
		for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			d.addLevels(byFolder[folder], slices.Contains(mapExtensions, extension), legend)
		}
	}
	if d.Files == 0 {
		d.Doubts = append(d.Doubts, "no level was found; name them in the file")
	}
	return d, nil
}

// listFiles returns the files below a folder by their extension in lower case, but for those of other projects.
func listFiles(ctx context.Context, dir string) (map[string][]string, error) {
	files := map[string][]string{}
	return files, filepath.WalkDir(dir+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		name, isRoot := strings.ToLower(filepath.Base(file)), filepath.Clean(file) == filepath.Clean(dir)
		switch {
		case isRoot:
			return err
		case err != nil:
			return fs.SkipDir
		case entry.IsDir():
			if _, err := Load(filepath.Join(file, FileName)); err == nil || name[0] == '.' || slices.Contains(skippedFolders, name) {
				return fs.SkipDir
			}
		case entry.Type().IsRegular() && name[0] != '.':
			files[filepath.Ext(name)] = append(files[filepath.Ext(name)], file)
		}
		return ctx.Err()
	})
}

func isNoPreset(file string) bool {
	_, err := preset.Load(file)
	return err != nil
}

func (d *Draft) onlyOne(what string, files []string) string {
	if len(files) > 1 {
		d.Doubts = append(d.Doubts, fmt.Sprintf("%d files could be the %s, such as %s and %s; name one in the file", len(files), what, files[0], files[1]))
	}
	if len(files) != 1 {
		return ""
	}
	return files[0]
}

// builtInLegendFor returns the built-in legend that reads most of the text files, or nothing if that is the default.
func builtInLegendFor(files []string) (best string) {
	most := -1
	for i, name := range level.LegendNames() {
		legend, _ := level.NamedLegend(name) // it is built in
		count := 0
		for _, file := range files {
			if hasStart(file, legend) {
				count++
			}
		}
		if count > most && i > 0 {
			best = name
		}
		most = max(most, count)
	}
	return best
}

func hasStart(file string, legend *level.Legend) bool {
	levels, _ := load.File(file, legend)
	return slices.ContainsFunc(levels, func(lv *level.Level) bool { return lv.Start != nil })
}

// addLevels adds those of a folder's files of one extension that are levels: by a pattern if all are.
func (d *Draft) addLevels(files []string, areMaps bool, legend *level.Legend) {
	var names []string
	for _, file := range files {
		playable := hasStart(file, legend)
		if areMaps && !playable {
			d.Doubts = append(d.Doubts, fmt.Sprintf("%s has no start, or cannot be read yet; loikka inspect says why", file))
		}
		if areMaps || playable {
			names = append(names, d.written(file))
		}
	}
	d.Files += len(names)
	if len(names) == len(files) && (areMaps || len(names) > 1) {
		for i, name := range names {
			names[i] = path.Join(path.Dir(name), "*"+path.Ext(name))
		}
		slices.Sort(names)
	}
	d.patterns = append(d.patterns, slices.Compact(names)...)
}

// written returns a path from the project's folder. A built-in name stays as it is.
func (d *Draft) written(file string) string {
	if info, err := os.Stat(file); err != nil || info.IsDir() {
		return file
	}
	dir, _ := filepath.Abs(d.dir) // these fail only with no working folder, and then Rel does
	absolute, _ := filepath.Abs(file)
	if relative, err := filepath.Rel(dir, absolute); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// Marshal returns the project's file. What was not found stands in it as a comment.
func (d *Draft) Marshal() []byte {
	line := func(key, value, example string) string {
		text, _ := toml.Marshal(map[string]string{key: cmp.Or(value, example)}) // a text cannot fail
		if value == "" {
			return "# " + string(text)
		}
		return string(text)
	}
	levels, _ := toml.Marshal(struct {
		Levels []string `toml:"levels,multiline"`
	}{d.patterns})
	return fmt.Appendf(nil, `# What loikka takes where no flag says otherwise. Paths start from this folder.
version = %d
%s%s%s
[demands]
# slack = 2        # each jump still lands when it is this many ticks early or late
# collect = true   # every bonus can be had
# no_traps = true  # no place to get stuck in for good
`, version, levels, line("legend", d.legend, "game.legend"), line("preset", d.preset, "celeste"))
}
