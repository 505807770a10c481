package ldtk

import (
	"cmp"
	"math"

	"github.com/tidwall/gjson"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

const (
	// maxEntries bounds the definitions, layers, entities, fields and points of one reading. Cells do not count.
	maxEntries = 1 << 20
	maxMembers = 256
)

// record is a JSON object, split into its members once.
type record struct {
	members []member
	what    string // for messages
	at      source.Place
}

type member struct {
	name  string
	value gjson.Result
}

func (r *reader) record(file *source.File, v gjson.Result, what string) record {
	rec := record{what: what, at: file.At(v.Index)}
	if !v.IsObject() {
		r.Fail(rec.at, "%s should hold JSON objects, not %.20s", what, cmp.Or(v.Raw, "nothing"))
		return rec
	}
	v.ForEach(func(key, value gjson.Result) bool {
		rec.members = append(rec.members, member{key.Str, value})
		return r.Within(rec.at, len(rec.members), maxMembers, "an object has more than %d members")
	})
	return rec
}

func (rec record) get(name string) gjson.Result {
	for _, m := range rec.members {
		if m.name == name {
			return m.value
		}
	}
	return gjson.Result{}
}

func (rec record) text(name string) string { return classify.Short(rec.get(name).String()) }

// items calls f for the items of a member that is an array, if it is there, until there is a fault.
func (r *reader) items(rec record, name string, f func(gjson.Result)) {
	switch list := rec.get(name); {
	case list.IsArray():
		list.ForEach(func(_, item gjson.Result) bool {
			f(item)
			return r.Err == nil
		})
	case list.Type != gjson.Null:
		r.Fail(rec.at.File.At(list.Index), "%s should be a JSON array, not %.20s", name, list.Raw)
	}
}

// each is like items, for objects that count towards the limit.
func (r *reader) each(rec record, name string, f func(record)) {
	r.items(rec, name, func(item gjson.Result) {
		if inner := r.record(rec.at.File, item, name); r.spend(inner.at) {
			f(inner)
		}
	})
}

func (r *reader) spend(at source.Place) bool {
	r.entries++
	return r.Within(at, r.entries, maxEntries, "the project has more than %d definitions, layers, entities and fields")
}

// required stands for the default of a member that has none.
var required = math.NaN()

func (r *reader) number(rec record, name string, otherwise float64) float64 {
	v := rec.get(name)
	if v.Type != gjson.Null {
		return r.numberOf(rec, name, v)
	}
	if math.IsNaN(otherwise) {
		r.Fail(rec.at, "%s is missing here", name)
		return 1
	}
	return otherwise
}

func (r *reader) numberOf(rec record, name string, v gjson.Result) float64 {
	n, ok := source.Number(cmp.Or(v.Str, v.Raw))
	if !ok {
		r.Fail(rec.at.File.At(max(v.Index, rec.at.Offset)), "%s is %.40s, not a number within ±%d", name, cmp.Or(v.Raw, "missing"), world.MaxCoord)
		return 1
	}
	return n
}

// whole reads a member that counts something, and that must be at least least.
func (r *reader) whole(rec record, name string, least int, otherwise float64) int {
	n := r.number(rec, name, otherwise)
	if n != math.Floor(n) || n < float64(least) {
		r.Fail(rec.at.File.At(max(rec.get(name).Index, rec.at.Offset)), "%s is %g, not a whole number from %d up", name, n, least)
		return least
	}
	return int(n)
}

// pair reads a member that is an array of x and y.
func (r *reader) pair(rec record, name string) geom.Vec {
	v := rec.get(name)
	return geom.V(r.numberOf(rec, name, v.Get("0")), r.numberOf(rec, name, v.Get("1")))
}
