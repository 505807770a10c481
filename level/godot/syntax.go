package godot

import (
	"strings"

	"github.com/loikka/loikka/level/internal/source"
)

// This file splits the text of a scene, a resource or a project into sections and values.

// maxEntries bounds the sections and properties of all files together.
const maxEntries = 1 << 21

// document is one file.
type document struct {
	*source.File
	sections []*section
	// The sections of resources, by tag and id.
	resources map[[2]string]*section
}

// section is a heading in square brackets, and the properties under it.
type section struct {
	tag        string
	at         source.Place
	attributes properties
	properties properties
	file       string // of an ext_resource, once it has been looked for
}

type properties map[string]value

// value is the text of a value, which is taken apart only when it is needed. The zero value is an absent one.
type value struct {
	text   string
	doc    *document
	offset int
}

func (v value) at() source.Place { return v.doc.At(v.offset) }

func (v value) isSet() bool { return v.text != "" && v.text != "null" }

func (r *reader) parse(file *source.File) *document {
	doc := &document{File: file, resources: map[[2]string]*section{}}
	current := &section{properties: properties{}} // a project has properties before its first heading
	for i := skipBlank(file.Text, 0); i < len(file.Text) && r.Err == nil; i = skipBlank(file.Text, i) {
		if file.Text[i] != '[' {
			i = r.parseProperty(doc, i, "\n;", current.properties)
			continue
		}
		current, i = r.parseHeading(doc, i)
		doc.sections = append(doc.sections, current)
		if id := current.attributes["id"]; id.isSet() {
			doc.resources[[2]string{current.tag, unquote(id.text)}] = current
		}
	}
	return doc
}

func (r *reader) parseHeading(doc *document, from int) (s *section, end int) {
	i := r.scan(doc, from+1, " \t\n]")
	s = &section{tag: doc.Text[from+1 : i], at: doc.At(from), attributes: properties{}, properties: properties{}}
	for i = skipBlank(doc.Text, i); r.count(s.at); i = skipBlank(doc.Text, i) {
		if i == len(doc.Text) || doc.Text[i] == '[' {
			r.Fail(s.at, "the heading has no closing ]")
		} else if doc.Text[i] == ']' {
			return s, i + 1
		}
		i = r.parseProperty(doc, i, " \t\n]", s.attributes)
	}
	return s, i
}

func (r *reader) count(at source.Place) bool {
	r.entries++
	return r.Within(at, r.entries, maxEntries, "the files have more than %d sections and properties")
}

func (r *reader) parseProperty(doc *document, from int, ends string, into properties) (end int) {
	equals := r.scan(doc, from, "=\n]")
	if !r.count(doc.At(from)) {
		return equals
	}
	if equals == len(doc.Text) || doc.Text[equals] != '=' {
		r.Fail(doc.At(from), "%.40q is neither a [heading] nor a line of name = value", doc.Text[from:equals])
		return equals
	}
	start := len(doc.Text) - len(strings.TrimLeft(doc.Text[equals+1:], " \t"))
	end = r.scan(doc, start, ends)
	name, text := unquote(strings.TrimSpace(doc.Text[from:equals])), strings.TrimSpace(doc.Text[start:end])
	if text == "" {
		r.Fail(doc.At(start), "%.40s has no value", name)
	}
	into[name] = value{text, doc, start}
	return end
}

// skipBlank passes white space and comments.
func skipBlank(text string, i int) int {
	for inComment := false; i < len(text); i++ {
		inComment = text[i] == ';' || inComment && text[i] != '\n'
		if !inComment && text[i] > ' ' {
			break
		}
	}
	return i
}

// scan returns the place of the first of some bytes that is outside all brackets and quotes, or the end of the file.
func (r *reader) scan(doc *document, from int, ends string) int {
	length, problem := extent(doc.Text[from:], ends)
	if problem != "" {
		r.Fail(doc.At(from), "%s", problem)
	}
	return from + length
}

func extent(text, ends string) (length int, problem string) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case depth == 0 && strings.IndexByte(ends, c) >= 0:
			return i, ""
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		}
		if depth < 0 {
			return i, "a bracket is closed here that was never opened"
		}
	}
	if quoted || depth > 0 {
		return len(text), "a quote or a bracket is opened here and never closed"
	}
	return len(text), ""
}
