package main

import (
	"cmp"
	"fmt"
	"strings"
)

// tsTypes returns the records and the names of constants, which the package's own types build on.
func (a *api) tsTypes() string {
	s := newSource()
	for _, e := range a.enums {
		var names []string
		for _, c := range e.values {
			names = append(names, fmt.Sprintf("%q", kebab(e.short(c))))
		}
		s.line("export type %sName = %s;", e.name, strings.Join(names, " | "))
	}
	for _, r := range a.records {
		s.line("\n/** %s */\nexport interface %s {", r.doc, r.name)
		for _, f := range r.fields {
			s.doc("  /** %s */", f.doc)
			s.line("  %s: number;", camel(f.name))
		}
		s.line("}")
	}
	return s.String()
}

func kebab(name string) string { return strings.ReplaceAll(snake(name), "_", "-") }

// tsCalls returns a class with a method for each call, on top of engines/js/src/memory.ts.
func (a *api) tsCalls() string {
	s, exports := newSource(), new(source)
	s.line("import type * as t from \"./records.js\";\nimport { Memory, type Layout, type MemoryExports, int32 } from \"./memory.js\";\n")
	for _, e := range a.enums {
		var values []string
		for _, c := range e.values {
			values = append(values, fmt.Sprintf("%q: %d", kebab(e.short(c)), c.value))
		}
		s.line("export const %sCodes = { %s } as const;", camel(e.name), commas(values))
	}
	for _, r := range a.records {
		tsLayout(s, r)
	}
	s.line("\nexport class Flat extends Memory<Exports> {")
	for _, c := range a.calls {
		if c.only != "native" {
			tsMethod(s, &c)
			exports.line("  %s(...args: number[]): number;", c.symbol())
		}
	}
	s.line("}\n\nexport interface Exports extends MemoryExports {\n%s}", exports)
	return s.String()
}

func tsLayout(s *source, r *record) {
	var zeros, reads, writes []string
	for _, f := range r.fields {
		access := "Int32"
		if f.typ == "float64" {
			access = "Float64"
		}
		zeros = append(zeros, camel(f.name)+": 0")
		reads = append(reads, fmt.Sprintf("v.%s = d.get%s(at + %d, true);", camel(f.name), access, f.offset))
		writes = append(writes, fmt.Sprintf("d.set%s(at + %d, v.%s, true);", access, f.offset, camel(f.name)))
	}
	s.line("\nexport const %sLayout: Layout<t.%s> = {\n  size: %d,", camel(r.name), r.name, r.size())
	s.line("  read(d, at, v = { %s }) { %s return v; },", commas(zeros), strings.Join(reads, " "))
	s.line("  write(d, at, v) { %s },\n};", strings.Join(writes, " "))
}

func tsType(v value) string {
	element := cmp.Or(map[string]string{"string": "string", "bool": "boolean", "": "void"}[v.typ], "number")
	if v.record != nil {
		element = "t." + v.typ
	}
	switch {
	case v.kind != list:
		return element
	case v.typ == "byte":
		return "Uint8Array"
	case v.name == "" || v.written():
		return element + "[]"
	}
	return "ArrayLike<" + element + ">"
}

func tsLayoutOf(v value) string {
	if v.record == nil {
		return "int32"
	}
	return camel(v.typ) + "Layout"
}

func tsMethod(s *source, c *call) {
	var params, args, before, after []string
	for slot, p := range c.params {
		params = append(params, p.name+": "+tsType(p))
		put := ""
		switch {
		case p.written():
			put = fmt.Sprintf("room(%d, %s.length * %d)", slot, p.name, p.record.size())
			after = append(after, fmt.Sprintf("this.fill(p%d, %s, %s);", slot, tsLayoutOf(p), p.name))
		case p.kind == text:
			put = fmt.Sprintf("putText(%d, %s)", slot, p.name)
		case p.kind == single:
			put = fmt.Sprintf("putList(%d, %s, [%s])", slot, tsLayoutOf(p), p.name)
		case p.typ == "byte":
			put = fmt.Sprintf("putBytes(%d, %s)", slot, p.name)
		case p.kind == list && p.record == nil:
			put = fmt.Sprintf("putInts(%d, %s)", slot, p.name)
		case p.kind == list:
			put = fmt.Sprintf("putList(%d, %s, %s)", slot, tsLayoutOf(p), p.name)
		default:
			args = append(args, p.name)
			continue
		}
		before, args = append(before, fmt.Sprintf("const p%d = this.%s;", slot, put)), append(args, fmt.Sprint("p", slot))
		if p.kind == list {
			args = append(args, p.name+".length")
		}
	}
	invoke := func(more ...string) string {
		return fmt.Sprintf("this.go.%s(%s)", c.symbol(), commas(append(args, more...)))
	}
	fetch := "(at, capacity) => " + invoke("at", "capacity")
	var body string
	switch r := c.result; {
	case r.kind == nothing:
		body = fmt.Sprintf("this.check(%s);", invoke())
	case r.kind == boolean:
		body = fmt.Sprintf("return this.check(%s) !== 0;", invoke())
	case r.kind == float:
		body = fmt.Sprintf("const at = this.result(8); this.check(%s); return this.data().getFloat64(at, true);", invoke("at"))
	case r.kind == single:
		params = append(params, "into?: "+tsType(r))
		body = fmt.Sprintf("const at = this.result(%d); this.check(%s); return %s.read(this.data(), at, into);", r.record.size(), invoke("at"), tsLayoutOf(r))
	case r.kind == text:
		body = fmt.Sprintf("return this.takeText(%s);", fetch)
	case r.typ == "byte":
		body = fmt.Sprintf("return this.takeBytes(%s);", fetch)
	case r.kind == list:
		body = fmt.Sprintf("return this.takeList(%s, %s);", tsLayoutOf(r), fetch)
	default:
		body = fmt.Sprintf("return this.check(%s);", invoke())
	}
	s.line("  %s(%s): %s {\n    %s\n  }", camel(c.name), commas(params), tsType(c.result), strings.Join(append(append(before, body), after...), "\n    "))
}
