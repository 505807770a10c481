package main

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
)

// sharpNames has C#'s own types, and other names for those that UnityEngine or System.Numerics has too.
var sharpNames = map[string]string{
	"": "void", "int32": "int", "float64": "double", "Handle": "int",
	"Input": "Buttons", "Event": "Events", "Grid": "TileGrid", "Pose": "BodyPose", "Vector": "Vector3D",
}

func sharpName(name string) string { return cmp.Or(sharpNames[name], name) }

func (s *source) summary(indent, doc string) {
	if doc != "" {
		s.line("%s/// <summary>%s</summary>", indent, html.EscapeString(strings.Join(strings.Fields(doc), " ")))
	}
}

// csharp returns the public constants and structs, and a class with a checked method for each call.
func (a *api) csharp() string {
	s := newSource()
	s.line("using System;\nusing System.Runtime.InteropServices;\n\nnamespace Loikka\n{")
	for _, e := range a.enums {
		s.summary("    ", e.doc)
		if e.flags {
			s.line("    [Flags]\n    public enum %s\n    {\n        None = 0,", sharpName(e.name))
		} else {
			s.line("    public enum %s\n    {", sharpName(e.name))
		}
		for _, c := range e.values {
			s.summary("        ", c.doc)
			s.line("        %s = %d,", e.short(c), c.value)
		}
		s.line("    }\n")
	}
	for _, r := range a.records {
		s.summary("    ", r.doc)
		s.line("    [StructLayout(LayoutKind.Sequential)]\n    public partial struct %s\n    {", sharpName(r.name))
		for _, f := range r.fields {
			s.summary("        ", f.doc)
			s.line("        public %s %s;", sharpName(f.typ), f.name)
		}
		s.line("    }\n")
	}
	s.line("    internal static unsafe partial class Flat\n    {")
	for _, c := range a.calls {
		sharpMethod(s, &c)
	}
	s.line("    }\n}")
	return s.String()
}

func sharpMethod(s *source, c *call) {
	var params, externs, args, pins, alive []string
	for _, p := range c.params {
		name, typ, arg := "@"+p.name, sharpName(p.typ), "@"+p.name
		extern := typ + " " + name
		switch {
		case p.kind == handle && p.typ != "Handle":
			typ, extern, arg, alive = "Handle", "int "+name, fmt.Sprintf("Handle.IdOf(%s)", name), append(alive, fmt.Sprintf("GC.KeepAlive(%s); ", name))
		case p.kind == text:
			extern, arg = "byte[] "+name, fmt.Sprintf("Encode(%s)", name)
		case p.kind == single:
			extern, arg = typ+"* "+name, "&"+name
		case p.kind == list:
			extern, arg = fmt.Sprintf("%s* %s, int %[2]sCount", typ, name), fmt.Sprintf("%sAt, %[1]s.Length", name)
			pins = append(pins, fmt.Sprintf("fixed (%s* %sAt = &MemoryMarshal.GetReference(%[2]s)) ", typ, name))
			typ = "ReadOnlySpan<" + typ + ">"
			if p.written() {
				typ = strings.TrimPrefix(typ, "ReadOnly")
			}
		}
		params, externs, args = append(params, typ+" "+name), append(externs, extern), append(args, arg)
	}
	method := func(returns string, params []string, pin, before string, more []string, after string) {
		s.line("        internal static %s %s(%s) { %s%s{ %sint status = %s(%s); %sCheck(status); %s} }", returns, c.name, commas(params),
			strings.Join(pins, ""), pin, before, c.symbol(), commas(slices.Concat(args, more)), strings.Join(alive, ""), after)
	}
	typ := sharpName(c.result.typ)
	switch r := c.result; {
	case r.buffered():
		if r.kind == text {
			typ = "byte"
		}
		externs = append(externs, typ+"* result, int capacity")
		// An empty span may be null, which would ask for the length.
		method("int", append(params, "Span<"+typ+"> result"), fmt.Sprintf("fixed (%s* at = &MemoryMarshal.GetReference(result)) ", typ), typ+" none; ",
			[]string{"at == null ? &none : at, result.Length"}, "return status; ")
		whole, extra, finish := typ+"[]", "", "result"
		if r.kind == text {
			whole, extra, finish = "string", " + 1", "Decode(result)"
		}
		names := make([]string, len(c.params))
		for i, p := range c.params {
			names[i] = "@" + p.name
		}
		method(whole, params, "", "", []string{"null, 0"}, fmt.Sprintf("var result = new %s[status%s]; %s(%s); return %s; ", typ, extra, c.name, commas(append(names, "result")), finish))
	case r.pointed():
		externs = append(externs, typ+"* result")
		method(typ, params, "", typ+" result; ", []string{"&result"}, "return result; ")
	case r.kind == nothing:
		method(typ, params, "", "", nil, "")
	case r.kind == boolean:
		method(typ, params, "", "", nil, "return status != 0; ")
	case r.kind == handle:
		method("int", params, "", "", nil, "return status; ")
	default:
		method(typ, params, "", "", nil, "return ("+typ+")status; ")
	}
	s.line("        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)] static extern int %s(%s);\n", c.symbol(), commas(externs))
}
