// Package ldtk reads the projects of the LDtk editor, from version 0.6 on.
//
// It takes IntGrid, tile and auto layers, entities with their pivots and fields,
// levels in files of their own, and projects of several worlds. Images are never
// opened. Each level is read by itself, with its top left corner at 0,0, unless the
// options ask for worlds: then the levels of each are the rooms of one.
//
// What is solid, and what else everything means, is told by the names of values,
// entities and layers, or by a legend. Where that is unclear, the error lists the
// lines of legend to choose from. Most programs need only package level/load.
package ldtk

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/source"
)

const maxLevels = 1 << 14

// Parse reads the levels of a project, or the one that pick names, as LEVEL or WORLD/LEVEL.
// Given a level's own file, it reads that level of the project beside its folder.
// name is the path of data in files, where the other files are looked for; nil stands for
// the operating system's files. The legend may be nil. Each level is named NAME#LEVEL.
func Parse(name string, data []byte, pick string, files fs.FS, legend *level.Legend) ([]*level.Level, error) {
	return ParseWith(name, data, pick, level.ReadOptions{FS: files, Legend: legend})
}

// ParseWith is [Parse] with more options.
func ParseWith(name string, data []byte, pick string, opts level.ReadOptions) ([]*level.Level, error) {
	r := &reader{files: source.Files{FS: opts.FS}}
	if opts.World {
		if _, err := r.open(name, data, ""); err != nil {
			return nil, err
		}
		return r.readWorlds(pick, opts)
	}
	entries, err := r.open(name, data, pick)
	if err != nil {
		return nil, err
	}
	var levels []*level.Level
	var budget classify.Budget
	others := r.newOthers()
	for _, e := range entries {
		s, from, err := r.readLevel(e)
		if err != nil {
			return nil, err
		}
		others.lend(s)
		lv, err := s.Level(opts, &budget)
		if err != nil {
			return nil, err
		}
		lv.Files, levels = from, append(levels, lv)
	}
	return levels, nil
}

// reader reads one project. Its methods record the first fault and go on with zero values.
type reader struct {
	source.Faults
	files   source.Files
	project *source.File
	defs    defs
	entries int
	all     []entry
	names   map[string]string // of the levels, by iid
	level   string            // the iid of the one that is being read
}

// entry is a level in the project's list.
type entry struct {
	record
	name  string // after that of its world, if the project has worlds
	world record // or the project
}

// open reads the project's definitions, and lists the levels that are asked for.
func (r *reader) open(name string, data []byte, pick string) ([]entry, error) {
	root, err := r.parse(r.files.Add(name, data))
	if err != nil {
		return nil, err
	}
	if !root.get("defs").Exists() && root.get("customFields").Exists() {
		return nil, root.at.Errorf("this is LDtk's simplified export, which lacks the names of values; open the project's .ldtk file, which lies beside the folder that holds \"simplified\"")
	}
	if !root.get("defs").Exists() && root.get("layerInstances").Exists() {
		return r.openOwner(root)
	}
	entries, err := r.list(root)
	if err != nil || pick == "" {
		return entries, err
	}
	return choose(name, entries, pick)
}

func (r *reader) parse(file *source.File, err error) (record, error) {
	if err != nil {
		return record{}, err
	}
	root, err := file.JSON()
	if err != nil {
		return record{}, err
	}
	return r.record(file, root, "file"), r.Err
}

// openOwner finds the project of a level file. LDtk puts those in a folder with the project's name.
func (r *reader) openOwner(lv record) (entries []entry, err error) {
	own := lv.at.File.Name
	folder := path.Base(r.files.Folder(own))
	root, err := r.parse(r.files.Open(r.files.Resolve(own, "../"+folder+".ldtk")))
	if err != nil {
		return nil, lv.at.Errorf("this is one level of an LDtk project, which is needed to read it: %w", err)
	}
	if entries, err = r.list(root); err != nil {
		return nil, err
	}
	for _, e := range entries {
		if e.text("uid") == lv.text("uid") {
			return []entry{e}, nil
		}
	}
	return nil, lv.at.Errorf("the project %s does not have this level", r.project.Name)
}

func (r *reader) list(root record) (entries []entry, err error) {
	r.project, r.names = root.at.File, map[string]string{}
	if !root.get("defs").IsObject() {
		return nil, root.at.Errorf("this is not an LDtk project: it has no defs")
	}
	r.readDefs(r.record(r.project, root.get("defs"), "defs"))
	add := func(parent record, prefix string) {
		r.each(parent, "levels", func(lv record) {
			entries = append(entries, entry{lv, prefix + lv.text("identifier"), parent})
			r.all, r.names[lv.text("iid")] = entries, prefix+lv.text("identifier")
			r.Within(lv.at, len(entries), maxLevels, "the project has more than %d levels")
		})
	}
	add(root, "")
	r.each(root, "worlds", func(w record) { add(w, w.text("identifier")+"/") })
	if len(entries) == 0 {
		r.Fail(root.at, "the project has no levels")
	}
	return entries, r.Err
}

// choose picks a level by its whole name, or else by its own, and then without regard to case.
func choose(file string, entries []entry, pick string) ([]entry, error) {
	var names []string
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		found := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !same(e.name, pick) && !same(e.text("identifier"), pick) })
		if len(found) == 1 {
			return found, nil
		}
		if len(found) > 1 {
			return nil, textfile.Errorf(file, 0, "several levels are called %.60q; name one in full, such as %q", pick, found[0].name)
		}
	}
	for _, e := range entries {
		names = append(names, e.name)
	}
	return nil, &textfile.Error{File: file, Err: words.Unknown("level", pick, names)}
}

// readLevel returns a level, and the files that it is from.
func (r *reader) readLevel(e entry) (*classify.Map, []string, error) {
	lv, from := e.record, []string{r.project.Name}
	if ref := e.get("externalRelPath").Str; ref != "" && e.get("layerInstances").Type == gjson.Null {
		var err error
		from = append(from, r.files.Resolve(r.project.Name, ref))
		if lv, err = r.parse(r.files.Open(from[1])); err != nil {
			return nil, nil, e.at.Errorf("level %.80q cannot be read: %w", e.name, err)
		}
	}
	s := r.readLayers(lv)
	s.Name = fmt.Sprintf("%s#%s", r.project.Name, e.name)
	return s, from, r.Err
}
