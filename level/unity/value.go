package unity

import (
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/source"
)

// value is a text, a list or the fields of a structure. A nil one is absent.
type value struct {
	key, text string
	items     []*value
	doc       *document
	line      int32
	instance  int32 // the prefab instance that may change it; others share it
}

// get returns the first of some fields that is there.
func (v *value) get(keys ...string) *value {
	for _, key := range keys {
		for _, item := range v.list() {
			if item.key == key {
				return item
			}
		}
	}
	return nil
}

func (v *value) list() []*value {
	if v == nil {
		return nil
	}
	return v.items
}

func (v *value) item(index int) *value {
	if index < 0 || index >= len(v.list()) {
		return nil
	}
	return v.items[index]
}

func (v *value) String() string {
	if v == nil {
		return ""
	}
	return v.text
}

func (r *reader) number(v *value, otherwise float64) float64 {
	if v == nil {
		return otherwise
	}
	n, ok := source.Number(v.text)
	if !ok {
		r.fail(v.errorf("%s is %.40q, which is no number that a level can hold", v.key, v.text))
		return otherwise
	}
	return n
}

func (r *reader) integer(v *value, otherwise int64) int64 {
	if v == nil {
		return otherwise
	}
	n, err := strconv.ParseInt(v.text, 10, 64)
	if err != nil {
		r.fail(v.errorf("%s is %.40q, which is no whole number", v.key, v.text))
	}
	return n
}

func (r *reader) flag(v *value, otherwise bool) bool {
	if v == nil {
		return otherwise
	}
	return r.integer(v, 0) != 0
}

func (r *reader) vector(v *value, otherwise geom.Vec) geom.Vec {
	if v.String() != "" {
		r.fail(v.errorf("%s is %.40q, where {x: …, y: …} should be", v.key, v.text))
	}
	return geom.V(r.number(v.get("x"), otherwise.X), r.number(v.get("y"), otherwise.Y))
}

func (r *reader) points(v *value) (points []geom.Vec) {
	for i := 0; i < len(v.list()) && r.work(v.doc.at, 1); i++ {
		points = append(points, r.vector(v.items[i], geom.Vec{}))
	}
	return points
}

func (r *reader) paths(v *value) (paths [][]geom.Vec) {
	for _, path := range v.list() {
		if points := r.points(path); len(points) > 2 {
			paths = append(paths, points)
		}
	}
	return paths
}

// work counts steps of which a small file can ask for very many, and reports whether there is no fault so far.
func (r *reader) work(at source.Place, steps int) bool {
	r.steps += steps
	return r.Within(at, r.steps, 1<<27, "the outlines and overrides take more than %d steps to work out")
}

// reference names an object: in the same file, or in the one of a guid.
type reference struct {
	id   int64
	guid string
}

func (r *reader) reference(v *value) reference {
	return reference{r.integer(v.get("fileID"), 0), strings.ToLower(v.get("guid").String())}
}
