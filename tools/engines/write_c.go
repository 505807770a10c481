package main

import (
	"cmp"
	"fmt"
	"strings"
)

const headerHead = `// Loikka: character movement for games.
//
// Every call returns a number. Below 0 it is a LoikkaStatus, and loikka_error says more; a handle or a result is not.
// A failed call's result may be passed on as a handle, and that call fails too.
//
// Strings are UTF-8, and end in a zero byte. All memory is the caller's, and none is kept after a call. A call with a
// result and a capacity returns the result's length, or LOIKKA_SHORT_BUFFER; with a null result, it returns the length
// alone. A text needs room for its zero byte too.
//
// Any thread may call. Use a handle on one thread at a time; a game, and a world that nobody edits or advances, may be shared.
#ifndef LOIKKA_H
#define LOIKKA_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Returns the message of this thread's last failure. The next failure overwrites it.
const char *loikka_error(void);

typedef int32_t LoikkaHandle;`

func cType(name string) string {
	return cmp.Or(map[string]string{"int32": "int32_t", "bool": "int32_t", "float64": "double", "byte": "void", "string": "char"}[name], "Loikka"+name)
}

func trailing(doc string) string {
	if doc == "" {
		return ""
	}
	return " // " + doc
}

func (a *api) header() string {
	s := newSource()
	s.line("%s", headerHead)
	for _, h := range a.handles {
		s.line("")
		s.doc("// %s", h.doc)
		s.line("typedef LoikkaHandle %s;", cType(h.name))
	}
	for _, e := range a.enums {
		s.line("")
		s.doc("// %s", e.doc)
		s.line("typedef int32_t %s;\nenum {", cType(e.name))
		for _, c := range e.values {
			s.line("    LOIKKA_%s = %d,%s", shout(c.name), c.value, trailing(c.doc))
		}
		s.line("};")
	}
	for _, r := range a.records {
		s.line("")
		s.doc("// %s", r.doc)
		s.line("typedef struct {")
		for _, f := range r.fields {
			s.line("    %s %s;%s", cType(f.typ), snake(f.name), trailing(f.doc))
		}
		s.line("} %s;", cType(r.name))
	}
	for _, c := range a.calls {
		s.line("")
		s.doc("// %s", c.doc)
		s.line("%s;", cPrototype(&c))
	}
	s.line("\n#ifdef __cplusplus\n}\n#endif\n#endif")
	return s.String()
}

func cPrototype(c *call) string {
	var params []string
	for _, p := range c.params {
		format := "%s %s"
		switch {
		case p.written():
			format = "%s *%s, int32_t capacity"
		case p.kind == list:
			format = "const %s *%s, int32_t %[2]s_count"
		case p.kind == text || p.kind == single:
			format = "const %s *%s"
		}
		params = append(params, fmt.Sprintf(format, cType(p.typ), snake(p.name)))
	}
	returns := "int32_t"
	switch {
	case c.result.buffered():
		params = append(params, cType(c.result.typ)+" *result, int32_t capacity")
	case c.result.pointed():
		params = append(params, cType(c.result.typ)+" *result")
	case c.result.kind != nothing:
		returns = cType(c.result.typ)
	}
	return fmt.Sprintf("%s %s(%s)", returns, c.symbol(), cmp.Or(commas(params), "void"))
}

// godotTable returns the calls and constants as engines/godot/native/extension.c registers them.
func (a *api) godotTable() string {
	s, rows := newSource(), new(source)
	for _, c := range a.calls {
		var args, params []string
		slot := func(member string) { args = append(args, fmt.Sprintf("s[%d].%s", len(args), member)) }
		result := c.result
		for _, p := range c.params {
			slot(cmp.Or(map[kind]string{float: "f", text: "p", single: "p", list: "p"}[p.kind], "i"))
			if p.kind == list {
				slot("i")
			}
			params = append(params, godotValue(p))
			if p.written() {
				result = p
			}
		}
		if c.result.buffered() || c.result.pointed() {
			slot("p")
		}
		if c.result.buffered() {
			slot("i")
		}
		s.line("static int32_t call_%s(const Slot *s) { (void)s; return %s(%s); }", snake(c.name), c.symbol(), commas(args))
		rows.line("    {%q, call_%[1]s, %s, %d, {%s}},", snake(c.name), godotValue(result), len(params), cmp.Or(commas(params), "{0}"))
	}
	s.line("\nstatic const Call calls[] = {\n%s};\n\nstatic const Constant constants[] = {", rows)
	for _, e := range a.enums {
		for _, c := range e.values {
			s.line("    {%q, %d},", shout(c.name), c.value)
		}
	}
	for _, r := range a.records {
		for i, f := range r.fields {
			s.line("    {%q, %d},", shout(r.name)+"_"+shout(f.name), i)
		}
		s.line("    {%q, %d},", shout(r.name)+"_SIZE", len(r.fields))
	}
	s.line("};")
	return s.String()
}

func godotValue(v value) string {
	form, r := map[kind]string{float: "float", boolean: "bool", text: "text", single: "record"}[v.kind], cmp.Or(v.record, new(record))
	switch {
	case v.written():
		form = "room"
	case v.kind == list && v.record != nil:
		form = "records"
	case v.kind == list && v.typ == "byte":
		form = "bytes"
	case v.kind == list:
		form = "ints"
	}
	return fmt.Sprintf("{%q, AS_%s, %d, %d}", snake(v.name), strings.ToUpper(cmp.Or(form, "int")), r.floats, r.ints)
}
