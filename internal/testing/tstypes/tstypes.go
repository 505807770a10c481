// Package tstypes writes the TypeScript types of a page's calls, from Go's.
//
// A named type keeps its name, with a capital. A field is optional if it is omitempty or omitzero, as a pointer that
// may be nil has to be. A type with a JSON form of its own is imported from the page's protocol.ts.
package tstypes

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/app/rpc"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// Check fails, and rewrites web/PAGE/generated.ts, unless that has the types of the methods and of the other values.
func Check(t *testing.T, page string, methods rpc.Methods, others ...any) {
	t.Helper()
	w := writer{t, map[string]reflect.Type{}, map[string]string{}}
	text := "// Code generated from the Go types by TestTypeScriptHasTheTypes. DO NOT EDIT.\n\nexport type Methods = {\n"
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		text += fmt.Sprintf("  %s: [%s, %s];\n", name, w.name(methods[name].Args), w.name(methods[name].Result))
	}
	for _, other := range others {
		w.name(reflect.TypeOf(other))
	}
	text += "};\n"
	for _, name := range slices.Sorted(maps.Keys(w.declared)) {
		text += fmt.Sprintf("export type %s = %s;\n", name, w.declared[name])
	}
	path := filepath.Join(testkit.Root(t), "web", page, "generated.ts")
	old, _ := os.ReadFile(path) // a missing one is out of date
	if strings.ReplaceAll(string(old), "\r", "") != text {
		testkit.Must(0, os.WriteFile(path, []byte(text), 0o644))
		t.Errorf("%s was out of date, and has been written anew", path)
	}
}

type writer struct {
	t        *testing.T
	named    map[string]reflect.Type
	declared map[string]string
}

// name returns how to refer to a type, and declares it if that is by name.
func (w writer) name(t reflect.Type) string {
	if t.PkgPath() == "" || t.Kind() < reflect.Array || t.Kind() == reflect.String {
		return w.spell(t)
	}
	name := strings.ToUpper(t.Name()[:1]) + t.Name()[1:]
	if w.named[name] == nil {
		w.named[name] = t
		w.declared[name] = w.spell(t)
	}
	if w.named[name] != t {
		w.t.Fatalf("%v and %v would have one name", t, w.named[name])
	}
	return name
}

func (w writer) spell(t reflect.Type) string {
	switch kind, pointer := t.Kind(), reflect.PointerTo(t); {
	case pointer.Implements(reflect.TypeFor[json.Marshaler]()):
		return `import("./protocol").` + t.Name()
	case kind == reflect.String, t == reflect.TypeFor[[]byte](), pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "string"
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.Interface:
		return "number | boolean | string"
	case kind == reflect.Pointer:
		return w.name(t.Elem())
	case kind == reflect.Array && t.Len() <= 4:
		return "[" + strings.Join(slices.Repeat([]string{w.name(t.Elem())}, t.Len()), ", ") + "]"
	case kind == reflect.Array, kind == reflect.Slice:
		return w.name(t.Elem()) + "[]"
	case kind == reflect.Map:
		return fmt.Sprintf("Record<%s, %s>", w.name(t.Key()), w.name(t.Elem()))
	case kind == reflect.Struct && w.fields(t) == nil:
		return "Record<string, never>"
	case kind == reflect.Struct:
		return "{ " + strings.Join(w.fields(t), "; ") + " }"
	}
	return "number"
}

func (w writer) fields(t reflect.Type) (fields []string) {
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || field.Anonymous || name == "-" {
			continue
		}
		name = cmp.Or(name, field.Name)
		if strings.HasPrefix(options, "omit") {
			name += "?"
		}
		fields = append(fields, name+": "+w.name(field.Type))
	}
	return fields
}
