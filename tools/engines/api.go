package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// api is package flat, as the generators read it.
type api struct {
	calls   []call
	enums   []*enum
	records []*record
	handles []named
	types   map[string]kind
}

type named struct{ name, doc string }

type enum struct {
	named
	values []constant
	flags  bool
}

type constant struct {
	named
	value int
}

// record is a struct that crosses by value: its floats, and then an even number of integers, so that it has no padding.
type record struct {
	named
	fields       []field
	floats, ints int
}

type field struct {
	named
	typ    string
	offset int
}

func (r *record) size() int { return 8*r.floats + 4*r.ints }

type call struct {
	named
	params []value
	result value
	fails  bool
	only   string // the module that has it, if not all do
}

// value is a parameter or a result. The type of a list is that of its elements.
type value struct {
	name, typ string
	kind      kind
	record    *record
}

type kind int

const (
	nothing kind = iota
	integer      // also a constant
	float
	boolean
	text
	handle
	single // a record
	list
)

// written reports whether a parameter is a list that the call fills.
func (v value) written() bool { return v.kind == list && v.name == "out" }

// buffered reports whether a result goes into the caller's buffer, and has a length.
func (v value) buffered() bool { return v.kind == text || v.kind == list }

// pointed reports whether a result goes where a pointer says.
func (v value) pointed() bool { return v.kind == single || v.kind == float }

// boundary is the file whose functions are no calls, but what the exports are made of.
const boundary = "boundary.go"

func readAPI(dir string) (*api, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") })
	a := &api{types: map[string]kind{"int32": integer, "float64": float, "bool": boolean, "string": text, "Handle": handle}}
	files := make([]*ast.File, len(paths))
	for i := 0; i < len(paths) && err == nil; i++ {
		files[i], err = parser.ParseFile(token.NewFileSet(), paths[i], nil, parser.ParseComments)
	}
	for _, pass := range []func(ast.Decl, *ast.File) error{a.readTypes, a.readConstants, a.readCall} {
		for i := 0; i < len(files) && err == nil; i++ {
			for _, decl := range files[i].Decls {
				if _, isFunc := decl.(*ast.FuncDecl); isFunc && filepath.Base(paths[i]) == boundary {
					continue
				}
				if err := pass(decl, files[i]); err != nil {
					return nil, fmt.Errorf("%s: %w", paths[i], err)
				}
			}
		}
	}
	return a, err
}

// comment returns a declaration's, less the name that it starts with.
func comment(name string, group *ast.CommentGroup) string {
	doc := strings.TrimSpace(group.Text())
	if rest, ok := strings.CutPrefix(doc, name+" "); ok {
		rest = strings.TrimPrefix(rest, "is ")
		return strings.ToUpper(rest[:1]) + rest[1:]
	}
	return doc
}

func (a *api) readTypes(decl ast.Decl, _ *ast.File) error {
	group, ok := decl.(*ast.GenDecl)
	if !ok || group.Tok != token.TYPE {
		return nil
	}
	spec := group.Specs[0].(*ast.TypeSpec)
	n := named{spec.Name.Name, comment(spec.Name.Name, group.Doc)}
	body, isStruct := spec.Type.(*ast.StructType)
	switch {
	case !spec.Name.IsExported() || n.name == "Boundary" || n.name == "Handle":
	case types.ExprString(spec.Type) == "int32":
		a.types[n.name], a.enums = integer, append(a.enums, &enum{named: n})
	case isStruct && body.Fields.List[0].Names[0].IsExported():
		return a.readRecord(n, body)
	default:
		a.types[n.name], a.handles = handle, append(a.handles, n)
	}
	return nil
}

func (a *api) readRecord(n named, body *ast.StructType) error {
	r := &record{named: n}
	for _, group := range body.Fields.List {
		for i, name := range group.Names {
			f := field{named{name: name.Name}, types.ExprString(group.Type), r.size()}
			if i == 0 {
				f.doc = comment("", group.Comment)
			}
			switch {
			case f.typ != "float64":
				r.ints++
			case r.ints > 0:
				return fmt.Errorf("%s.%s: floats must come before integers", n.name, f.name)
			default:
				r.floats++
			}
			r.fields = append(r.fields, f)
		}
	}
	if r.ints%2 != 0 {
		return fmt.Errorf("%s needs an even number of integers", n.name)
	}
	a.types[n.name], a.records = single, append(a.records, r)
	return nil
}

func (a *api) readConstants(decl ast.Decl, _ *ast.File) error {
	group, ok := decl.(*ast.GenDecl)
	if !ok || group.Tok != token.CONST {
		return nil
	}
	first := group.Specs[0].(*ast.ValueSpec)
	i := slices.IndexFunc(a.enums, func(e *enum) bool { return first.Type != nil && e.name == types.ExprString(first.Type) })
	if i < 0 {
		return nil
	}
	e, formula := a.enums[i], types.ExprString(first.Values[0])
	e.flags = strings.Contains(formula, "<<")
	for n, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, strings.ReplaceAll(formula, "iota", strconv.Itoa(n)))
		if err != nil || n > 0 && spec.Values != nil {
			return fmt.Errorf("%s: a group of constants must have one formula of iota", spec.Names[0])
		}
		number, _ := strconv.Atoi(result.Value.String())
		e.values = append(e.values, constant{named{spec.Names[0].Name, comment("", spec.Comment)}, number})
	}
	return nil
}

func (a *api) readCall(decl ast.Decl, file *ast.File) (err error) {
	f, ok := decl.(*ast.FuncDecl)
	if !ok || f.Recv != nil || !f.Name.IsExported() {
		return nil
	}
	c := call{named: named{f.Name.Name, comment(f.Name.Name, f.Doc)}}
	for _, group := range file.Comments {
		if only, ok := strings.CutPrefix(group.List[0].Text, "//flat:only "); ok {
			c.only = only
		}
	}
	for _, group := range f.Type.Params.List {
		for _, name := range group.Names {
			param, err := a.valueOf(name.Name, group.Type)
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			c.params = append(c.params, param)
		}
	}
	for i := range f.Type.Results.NumFields() {
		result := f.Type.Results.List[i].Type
		if types.ExprString(result) == "error" {
			c.fails = true
		} else if c.result, err = a.valueOf("", result); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	a.calls = append(a.calls, c)
	return nil
}

func (a *api) valueOf(name string, expr ast.Expr) (value, error) {
	written := types.ExprString(expr)
	v := value{name: name, typ: strings.TrimLeft(written, "[]*")}
	v.kind = a.types[v.typ]
	if i := slices.IndexFunc(a.records, func(r *record) bool { return r.name == v.typ }); i >= 0 {
		v.record = a.records[i]
	}
	if strings.HasPrefix(written, "[]") && (v.kind == integer || v.kind == single || v.typ == "byte" || v.typ == "Handle") {
		v.kind = list
	} else if v.kind == nothing || strings.HasPrefix(written, "[]") {
		return v, fmt.Errorf("a %s cannot cross", written)
	}
	return v, nil
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func snake(name string) string { return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2")) }
func shout(name string) string { return strings.ToUpper(snake(name)) }
func camel(name string) string { return strings.ToLower(name[:1]) + name[1:] }

func (c *call) symbol() string { return "loikka_" + snake(c.name) }

// short returns a constant's name for a language in which its type qualifies it.
func (e *enum) short(c constant) string { return strings.TrimPrefix(c.name, e.name) }

// source is a generated file.
type source struct{ strings.Builder }

func (s *source) line(format string, args ...any) { _, _ = fmt.Fprintf(s, format+"\n", args...) }

// doc writes each line of a comment through a format.
func (s *source) doc(format, doc string) {
	for line := range strings.Lines(doc) {
		s.line(format, strings.TrimSpace(line))
	}
}

func newSource() *source {
	s := new(source)
	s.line("// Code generated by tools/engines from engines/internal/flat. DO NOT EDIT.\n")
	return s
}

func commas(list []string) string { return strings.Join(list, ", ") }
