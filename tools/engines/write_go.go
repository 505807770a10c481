package main

import (
	"fmt"
	"slices"
)

const nativeHead = `package main

// #include <stdlib.h>
// void loikka_keep_error(const char *message);
import "C"

import (
	"unsafe"

	"` + module + `/engines/internal/flat"
)

var b = flat.Boundary{Fail: func(message string) {
	text := C.CString(message)
	C.loikka_keep_error(text)
	C.free(unsafe.Pointer(text))
}}

func main() {}`

const wasmHead = `package main

import (
	"unsafe"

	"` + module + `/engines/internal/flat"
)

var (
	failure []byte
	b       = flat.Boundary{Fail: func(message string) { failure = append([]byte(message), 0) }}
	buffers [16][]uint64
)

func main() {}

//go:wasmexport loikka_error
func lastError() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(failure)) }

// reserve gives the caller memory for an argument, in place of what that slot had.
//
//go:wasmexport loikka_reserve
func reserve(slot, size int32) unsafe.Pointer {
	buffers[slot] = make([]uint64, size/8+1)
	return unsafe.Pointer(&buffers[slot][0])
}`

// goExports returns a main package that exports calls under a directive.
func (a *api) goExports(head, directive string, wanted func(*call) bool) string {
	s := newSource()
	s.line("%s", head)
	for _, c := range a.calls {
		if !wanted(&c) {
			continue
		}
		var params, args []string
		for _, p := range c.params {
			param, arg := goParam(p)
			params, args = append(params, param), append(args, arg)
		}
		switch {
		case c.result.buffered():
			params = append(params, "result unsafe.Pointer, capacity int32")
		case c.result.pointed():
			params = append(params, "result unsafe.Pointer")
		}
		s.line("\n//%s %s\nfunc %[2]s(%s) (status int32) {\n\tdefer b.Guard(&status)", directive, c.symbol(), commas(params))
		invoke := fmt.Sprintf("flat.%s(%s)", c.name, commas(args))
		switch {
		case c.result.kind == nothing && c.fails:
			s.line("\tb.Check(%s)", invoke)
		case c.result.kind == nothing:
			s.line("\t%s", invoke)
		case c.fails:
			s.line("\tv, err := %s\n\tb.Check(err)", invoke)
		default:
			s.line("\tv := %s", invoke)
		}
		s.line("\treturn %s\n}", goResults[c.result.kind])
	}
	return s.String()
}

var goResults = map[kind]string{
	nothing: "0", integer: "int32(v)", boolean: "b.Flag(v)", handle: "b.Give(v)", text: "b.PutText(v, result, capacity)",
	float: "flat.PutOne(v, result)", single: "flat.PutOne(v, result)", list: "flat.Put(v, result, capacity)",
}

// anyOf are the handles that stand for several sorts.
var anyOf = []string{"Value", "Character"}

func goParam(p value) (param, arg string) {
	name, typ := p.name+"_", "flat."+p.typ
	if p.typ == "byte" || p.typ == "int32" {
		typ = p.typ
	}
	switch {
	case p.kind == integer || p.kind == handle && p.typ == "Handle":
		return name + " int32", fmt.Sprintf("%s(%s)", typ, name)
	case p.kind == handle && slices.Contains(anyOf, p.typ):
		return name + " int32", fmt.Sprintf("flat.Get[%s](%q, %s)", typ, p.name, name)
	case p.kind == handle:
		return name + " int32", fmt.Sprintf("flat.Get[*%s](%q, %s)", typ, p.name, name)
	case p.kind == float:
		return name + " float64", fmt.Sprintf("b.Number(%q, %s)", p.name, name)
	case p.kind == boolean:
		return name + " int32", name + " != 0"
	case p.kind == text:
		return name + " unsafe.Pointer", fmt.Sprintf("b.Text(%s)", name)
	case p.kind == single:
		return name + " unsafe.Pointer", fmt.Sprintf("&flat.Slice[%s](%q, %s, 1)[0]", typ, p.name, name)
	}
	return fmt.Sprintf("%s unsafe.Pointer, %[1]sn int32", name), fmt.Sprintf("flat.Slice[%s](%q, %s, %[3]sn)", typ, p.name, name)
}
