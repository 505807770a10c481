package tiled

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// ParseWorld reads a .world file, and the maps that it lists or that its patterns match, as the rooms of one level.
// Each room is named after its file, without the extension.
func ParseWorld(name string, data []byte, opts level.ReadOptions) (*level.Level, error) {
	r := newReader(opts.FS)
	file, err := r.files.Add(name, data)
	if err != nil {
		return nil, err
	}
	placed, err := r.listMaps(file)
	if err != nil {
		return nil, err
	}
	w, files := &classify.World{Name: name}, map[string]string{}
	for _, m := range placed {
		room := strings.TrimSuffix(filepath.Base(m.file), path.Ext(m.file))
		if other, taken := files[room]; taken {
			return nil, m.at.Errorf("%s and %s would both be the room %q; rename one", other, m.file, room)
		}
		files[room] = m.file
		mapFile, err := r.files.Open(m.file)
		if err != nil {
			return nil, m.at.Errorf("the room %q cannot be read: %w", room, err)
		}
		r.entries, r.objects = 0, 0
		s, err := r.readFile(mapFile)
		if err != nil {
			return nil, err
		}
		s.Place, s.Others = m.place, func() []*classify.Map { return alike(s, w.Rooms) }
		w.Rooms = append(w.Rooms, classify.Room{Map: s, Name: room})
	}
	lv, err := w.Level(opts)
	if err != nil {
		return nil, err
	}
	lv.Files = r.files.Opened
	return lv, nil
}

// alike returns a few other rooms that have layers of the same names as one.
func alike(s *classify.Map, rooms []classify.Room) (maps []*classify.Map) {
	for i := 0; i < len(rooms) && len(maps) < mostOthers; i++ {
		if rooms[i].Map != s && sameLayers(rooms[i].Map, s) {
			maps = append(maps, rooms[i].Map)
		}
	}
	return maps
}

// placedMap is a map of a world.
type placedMap struct {
	file  string
	place geom.Vec
	at    source.Place
}

func (r *reader) listMaps(file *source.File) (placed []placedMap, err error) {
	root, err := file.JSON()
	if err != nil {
		return nil, err
	}
	c, listed := converter{r, file}, map[string]bool{}
	add := func(m placedMap) {
		placed, listed[m.file] = append(placed, m), true
		r.Within(m.at, len(placed), level.MaxRooms, "the world has more than %d maps")
	}
	c.each(root.Get("maps"), func(_, m gjson.Result) {
		name, at := m.Get("fileName").Str, file.At(m.Index)
		if name == "" {
			r.Fail(at, "a map of the world has no fileName")
		}
		add(placedMap{r.files.Resolve(file.Name, name), geom.V(c.amount(m, "x", 0), c.amount(m, "y", 0)), at})
	})
	c.each(root.Get("patterns"), func(_, p gjson.Result) {
		matches := c.match(p)
		for _, name := range slices.Sorted(maps.Keys(matches)) {
			if !listed[name] {
				add(placedMap{name, matches[name], file.At(p.Index)})
			}
		}
	})
	if len(placed) == 0 {
		r.Fail(file.At(0), "the world has no maps: it lists none, and no pattern matches a file beside it")
	}
	return placed, r.Err
}

// match returns the place of each file beside the world that a pattern matches.
func (c *converter) match(pattern gjson.Result) map[string]geom.Vec {
	at, text := c.file.At(pattern.Index), pattern.Get("regexp").Str
	re, err := regexp.Compile(text)
	if err != nil || re.NumSubexp() != 2 {
		c.Fail(at, "the pattern %.80q needs two groups that match numbers, as in map_(\\d+)_(\\d+)\\.tmx: %v", text, cmp.Or[any](err, "it has not two"))
		return nil
	}
	step, offset := geom.V(c.amount(pattern, "multiplierX", 1), c.amount(pattern, "multiplierY", 1)), geom.V(c.amount(pattern, "offsetX", 0), c.amount(pattern, "offsetY", 0))
	matches := map[string]geom.Vec{}
	for _, name := range c.files.Beside(c.file.Name) {
		groups := re.FindStringSubmatch(filepath.Base(name))
		// A pattern need not match the whole name, so it also finds an editor's backups and exported pictures.
		if groups == nil || !slices.Contains([]string{".tmx", ".tmj", ".json", ".xml"}, strings.ToLower(path.Ext(name))) {
			continue
		}
		x, okX := source.Number(groups[1])
		y, okY := source.Number(groups[2])
		if !okX || !okY {
			c.Fail(at, "the pattern finds %.20q and %.20q in %s, which are not two numbers", groups[1], groups[2], name)
		}
		matches[name] = geom.V(float64(x*step.X), float64(y*step.Y)).Add(offset)
	}
	return matches
}

func (c *converter) amount(of gjson.Result, key string, usual float64) float64 {
	value := of.Get(key)
	if !value.Exists() {
		return usual
	}
	n, ok := source.Number(value.String())
	if !ok {
		c.Fail(c.file.At(max(value.Index, of.Index)), "%s is %.40s, not a number within ±%d", key, value.Raw, world.MaxCoord)
	}
	return n
}
