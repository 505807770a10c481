package ldtk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
)

// readWorlds returns a level for each world of the project, or for the one that pick names.
func (r *reader) readWorlds(pick string, opts level.ReadOptions) (levels []*level.Level, err error) {
	var names []string
	others := r.newOthers()
	for rest := r.all; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].world.at == rest[0].world.at {
			count++
		}
		name := rest[0].world.get("identifier").Str
		if pick == "" || strings.EqualFold(pick, name) {
			lv, err := r.readWorld(name, rest[:count], others, opts)
			if err != nil {
				return nil, err
			}
			levels = append(levels, lv)
		}
		names, rest = append(names, name), rest[count:]
	}
	switch {
	case len(levels) > 0:
		return levels, nil
	case slices.Contains(names, ""):
		return nil, textfile.Errorf(r.project.Name, 0, "#%.60s picks one level, but the project is read as one world", pick)
	}
	return nil, &textfile.Error{File: r.project.Name, Err: words.Unknown("world", pick, names)}
}

func (r *reader) readWorld(name string, entries []entry, others *others, opts level.ReadOptions) (*level.Level, error) {
	w, files := &classify.World{Name: r.project.Name, SharedIDs: true}, []string{r.project.Name}
	if name != "" {
		w.Name = fmt.Sprintf("%s#%s", w.Name, name)
	}
	switch layout := entries[0].world.get("worldLayout").Str; layout {
	case "LinearHorizontal":
		w.Along = geom.V(1, 0)
	case "LinearVertical":
		w.Along = geom.V(0, 1)
	case "Free", "GridVania":
	default:
		return nil, entries[0].world.at.Errorf("the world's layout is %.40q; Loikka joins Free, GridVania and linear ones", layout)
	}
	for _, e := range entries {
		s, from, err := r.readLevel(e)
		if err != nil {
			return nil, err
		}
		others.lend(s)
		w.Rooms = append(w.Rooms, classify.Room{Map: s, Name: e.text("identifier"), Depth: int(r.number(e.record, "worldDepth", 0))})
		files = append(files, from[1:]...)
	}
	lv, err := w.Level(opts)
	if err != nil {
		return nil, err
	}
	lv.Files = files
	return lv, r.Err
}
