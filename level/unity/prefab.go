package unity

import (
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/level/internal/source"
)

// This file makes the objects of a scene, with those of its prefab instances and their overrides.

// object is a game object or a component.
type object struct {
	doc *document
	*value
	owner   *object // of a component
	father  *object // of a transform
	orphan  bool    // its father is not there
	removed bool
	prefabs []string // of a transform: those that it is the root of, the innermost first

	links map[*value]*object // of a script: its waypoints, by their references
}

// contents is all that a file makes.
type contents struct {
	objects []*object
	byID    map[int64]*object
}

var (
	// The classes that are read; the others have no bearing on a level.
	wanted = regexp.MustCompile(`^(GameObject|(Rect)?Transform|Grid|Tilemap|Rigidbody2D|\w+(Collider|Effector)2D|MonoBehaviour|Animator|Camera|\w+Collider)$`)
	// The fields of a script may be large, or such as only Unity reads.
	scriptFields = regexp.MustCompile(`\n  m_(Name|EditorClassIdentifier):`)
)

func isInstance(d *document) bool { return d.kind == "PrefabInstance" || d.kind == "Prefab" }

func (r *reader) expand(a *asset) contents {
	c := contents{byID: map[int64]*object{}}
	if r.Err != nil {
		return c
	}
	r.opening = append(r.opening, a)
	defer func() { r.opening = r.opening[:len(r.opening)-1] }()
	var own []*object
	instances, order := map[int64]contents{}, []*document{}
	for _, d := range a.documents {
		switch {
		case !r.spend(d.at, 1):
			return c
		case d.stripped:
		case isInstance(d):
			instances[d.id], order = r.instantiate(d), append(order, d)
			if !r.spend(d.at, len(instances[d.id].byID)) {
				return contents{}
			}
			for id, o := range instances[d.id].byID {
				c.byID[(id^d.id)&math.MaxInt64] = o
			}
			c.objects = append(c.objects, instances[d.id].objects...)
		case wanted.MatchString(d.kind):
			o := r.newObject(d)
			own, c.objects, c.byID[d.id] = append(own, o), append(c.objects, o), o
		}
	}
	for _, d := range a.documents {
		if d.stripped && wanted.MatchString(d.kind) {
			in := instances[r.reference(r.fields(d).get("m_PrefabInstance", "m_PrefabInternal")).id]
			if o := in.byID[r.reference(r.fields(d).get("m_CorrespondingSourceObject", "m_PrefabParentObject")).id]; o != nil {
				c.byID[d.id] = o
			}
		}
	}
	for _, o := range own {
		o.owner = c.byID[r.reference(o.get("m_GameObject")).id]
		c.adopt(o, r.reference(o.get("m_Father")).id)
		if slices.ContainsFunc(o.get("m_Component").list(), func(v *value) bool { return !a.ids[r.reference(v.item(0)).id] }) {
			r.Warn("components of these are gone, so the file may be cut short or badly merged", o.get("m_Name").String())
		}
	}
	for _, d := range order {
		if root := instances[d.id].root(); root != nil {
			c.adopt(root, r.reference(r.fields(d).get("m_Modification").get("m_TransformParent")).id)
		}
	}
	r.linkStops(c)
	return c
}

func (r *reader) newObject(d *document) *object {
	if d.kind == "GameObject" {
		r.objects++
		r.Within(d.at, r.objects, scene.MaxNodes, "the scene has more than %d objects, with all that it instances")
	}
	if d.parsed == nil && d.kind == "MonoBehaviour" {
		if end := scriptFields.FindStringIndex(d.body); end != nil {
			d.parsed = r.parse(d, d.body[:end[0]])
			d.parsed.items = append(d.parsed.items, r.motionFields(d, d.body[end[0]:])...)
		}
	}
	return &object{doc: d, value: r.fields(d)}
}

func (c contents) adopt(o *object, father int64) {
	o.father = c.byID[father]
	o.orphan = father != 0 && (o.father == nil || !o.father.isTransform())
}

func (o *object) isTransform() bool { return strings.HasSuffix(o.doc.kind, "Transform") }

func (c contents) root() *object {
	if i := slices.IndexFunc(c.objects, func(o *object) bool { return o.isTransform() && o.father == nil && !o.orphan }); i >= 0 {
		return c.objects[i]
	}
	return nil
}

// instantiate makes the objects of a prefab instance, by their ids in the prefab.
func (r *reader) instantiate(d *document) (c contents) {
	changes, prefab := r.fields(d).get("m_Modification"), r.reference(r.fields(d).get("m_SourcePrefab", "m_ParentPrefab"))
	if prefab.guid == "" {
		return c // an older prefab has such a heading for itself
	}
	file := r.fileOf(prefab.guid, d.at)
	switch {
	case file == "" && r.project == "":
		r.Fail(d.at, "the prefab of %s cannot be found, as no folder above the scene holds Assets", nameIn(changes))
	case file == "":
		r.Fail(d.at, "the prefab of %s is missing: no .meta file of the project has the guid %.40s", nameIn(changes), prefab.guid)
	case !strings.EqualFold(path.Ext(file), ".prefab"):
		r.Warn("left out with all that is added to them, as Unity makes them from a model or a picture", source.Stem(file))
		return c
	case slices.Contains(r.opening, r.open(file)):
		r.Fail(d.at, "%s holds an instance of itself", file)
	}
	if !r.Within(d.at, len(r.opening), source.MaxDepth, "prefabs are nested more than %d deep") {
		return c
	}
	c = r.expand(r.open(file))
	if root := c.root(); root != nil {
		root.prefabs = append(root.prefabs, source.Stem(file))
	}
	r.override(c, changes.get("m_Modifications").list())
	for _, gone := range slices.Concat(changes.get("m_RemovedComponents").list(), changes.get("m_RemovedGameObjects").list()) {
		if o := c.byID[r.reference(gone).id]; o != nil {
			o.removed = true
		}
	}
	return c
}

func nameIn(changes *value) string {
	for _, change := range changes.get("m_Modifications").list() {
		if change.get("propertyPath").String() == "m_Name" {
			return strconv.Quote(change.get("value").String())
		}
	}
	return "this instance"
}

// override applies the modifications of an instance. Lists get their sizes first, the outer ones before those in them.
func (r *reader) override(c contents, changes []*value) {
	r.instances++
	turn := func(change *value) int {
		if path := change.get("propertyPath").String(); strings.HasSuffix(path, ".Array.size") {
			return strings.Count(path, ".")
		}
		return math.MaxInt32
	}
	changes = slices.Clone(changes)
	slices.SortStableFunc(changes, func(a, b *value) int { return turn(a) - turn(b) })
	for _, change := range changes {
		o, path := c.byID[r.reference(change.get("target")).id], strings.ReplaceAll(change.get("propertyPath").String(), ".Array.", ".#")
		if o != nil && r.work(change.doc.at, 1+len(path)) && strings.Count(path, ".") < source.MaxDepth {
			o.value = r.changed(o.value, path, change)
		}
	}
}

// changed returns a value with a modification applied at some path in it. It copies what the instance shares with others.
func (r *reader) changed(v *value, path string, change *value) *value {
	if v.instance != int32(r.instances) {
		r.spend(change.doc.at, 1+len(v.items)/8)
		v = &value{v.key, v.text, slices.Clone(v.items), v.doc, v.line, int32(r.instances)}
	}
	step, rest, _ := strings.Cut(path, ".")
	number, isItem := strings.CutPrefix(strings.TrimSuffix(step, "]"), "#data[")
	switch {
	case path == "":
		v.text, v.items, v.doc, v.line = change.get("value").String(), nil, change.doc, change.line
		if v.text == "" {
			v.items = slices.Clone(change.get("objectReference").list())
		}
	case step == "#size":
		r.resize(v, change)
	case isItem:
		// What lies past the end is left over from when the list was longer.
		if i, err := strconv.Atoi(number); err == nil && v.item(i) != nil {
			v.items[i] = r.changed(v.items[i], rest, change)
		}
	case r.work(change.doc.at, len(v.items)):
		i := slices.IndexFunc(v.items, func(item *value) bool { return item.key == step })
		if i < 0 {
			i, v.items = len(v.items), append(v.items, &value{key: step, doc: change.doc, line: change.line})
		}
		v.items[i] = r.changed(v.items[i], rest, change)
	}
	return v
}

// resize cuts a list, or lengthens it with copies of its last item, as Unity does.
func (r *reader) resize(list, change *value) {
	size := int(min(max(r.integer(change.get("value"), 0), 0), maxValues+1))
	last := &value{doc: change.doc, line: change.line}
	if n := len(list.items); n > 0 {
		last = list.items[n-1]
	}
	if more := size - len(list.items); more > 0 && r.spend(change.doc.at, more) {
		list.items = append(list.items, slices.Repeat([]*value{last}, more)...)
	}
	list.items = list.items[:min(size, len(list.items))]
}
