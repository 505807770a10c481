package unity

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/level/internal/source"
)

// This file splits a file into its objects. Their headings are not quite YAML; their bodies are.

const (
	// maxValues bounds the values of all files together, and what overrides make of them.
	maxValues     = 1 << 22
	tooManyValues = "the scene has more than %d values, with all that it instances"
	// A long list is parsed in pieces, because the library takes a hundred times the memory of its text.
	pieceSize, maxPieceSize = 1 << 16, 1 << 22
)

// asset is a scene, a prefab or any other file of objects.
type asset struct {
	*source.File
	documents []*document
	ids       map[int64]bool // of those
}

// document is the text of one object.
type document struct {
	id       int64
	kind     string
	stripped bool // it stands in for an object of a prefab instance
	at       source.Place
	line     int // of the last line before its body
	body     string
	parsed   *value
}

var heading = regexp.MustCompile(`^--- !u!\d+ &(-?\d+)( stripped)?\s*?\n(\w+):[ \t]*(?:\n|$)`)

func (r *reader) split(file *source.File) *asset {
	a, text := &asset{File: file, ids: map[int64]bool{}}, file.Text
	if strings.ContainsRune(text[:min(len(text), 256)], 0) {
		r.fail(textfile.Errorf(file.Name, 0, "this is a binary file; in Unity, set Project Settings > Editor > Asset Serialization to Force Text"))
	} else if strings.HasPrefix(text, "version https://git-lfs") {
		r.fail(textfile.Errorf(file.Name, 0, "this only points at the file, which is in Git LFS; run git lfs pull"))
	}
	from := strings.Index("\n"+text, "\n--- ")
	if from < 0 {
		r.Fail(file.At(0), "this is no file of Unity: it has no line such as --- !u!1 &1")
		return a
	}
	for line := 1 + strings.Count(text[:from], "\n"); from < len(text) && r.Err == nil; {
		whole := text[from:]
		if next := strings.Index(whole, "\n--- "); next >= 0 {
			whole = whole[:next+1]
		}
		match := heading.FindStringSubmatch(whole[:min(len(whole), 256)])
		if match == nil {
			r.Fail(file.At(from), "an object must start with a line such as --- !u!1 &1, and then its class")
			break
		}
		id, err := strconv.ParseInt(match[1], 10, 64)
		if err != nil {
			r.Fail(file.At(from), "the object's id does not fit 64 bits")
		}
		r.spend(file.At(from), 1)
		a.ids[id] = true
		a.documents = append(a.documents, &document{id, match[3], match[2] != "", file.At(from), line + strings.Count(match[0], "\n") - 1, whole[len(match[0]):], nil})
		from, line = from+len(whole), line+strings.Count(whole, "\n")
	}
	return a
}

func (r *reader) fail(err error) {
	if r.Err == nil {
		r.Err = err
	}
}

func (r *reader) spend(at source.Place, values int) bool {
	r.values += values
	return r.Within(at, r.values, maxValues, tooManyValues)
}

// fields returns the body of a document.
func (r *reader) fields(d *document) *value {
	if d.parsed == nil {
		d.parsed = r.parse(d, d.body)
	}
	return d.parsed
}

// parse reads the fields of a document, from all of its body or the start of it.
func (r *reader) parse(d *document, text string) *value {
	const item, goesOn = "\n  - ", "  more:"
	all, line := &value{doc: d, line: int32(d.line)}, d.line
	for prefix := ""; text != "" && r.Err == nil; prefix = goesOn {
		piece, from := text, min(len(text), pieceSize)
		if cut := strings.Index(text[from:], item); cut >= 0 {
			piece = text[:from+cut]
		}
		fields := r.parsePiece(d, prefix+piece, line).list()
		if prefix != "" && len(fields) > 0 && len(all.items) > 0 {
			last := all.items[len(all.items)-1]
			last.items, fields = append(last.items, fields[0].items...), fields[1:]
		}
		all.items = append(all.items, fields...)
		text, line = text[len(piece):], line+strings.Count(piece, "\n")
	}
	return all
}

var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

func (r *reader) parsePiece(d *document, text string, line int) *value {
	if !r.Within(d.at, len(text), maxPieceSize, "a field of the object is longer than %d bytes") {
		return nil
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		place := yamlError.FindStringSubmatch(err.Error() + " ")
		if place == nil {
			place = []string{"", ""}
		}
		inPiece, _ := strconv.Atoi(place[1])
		r.fail(textfile.Errorf(d.at.File.Name, line+max(inPiece, 1), "the %s is not YAML: %s", d.kind, strings.TrimPrefix(err.Error(), place[0])))
		return nil
	}
	if len(root.Content) == 0 {
		return nil
	}
	return r.convert(d, root.Content[0], line, 0)
}

func (r *reader) convert(d *document, n *yaml.Node, line, depth int) *value {
	v := &value{text: n.Value, doc: d, line: int32(line + n.Line)}
	if depth > source.MaxDepth {
		r.fail(v.errorf("values are nested more than %d deep, which is the limit", source.MaxDepth))
	}
	if n.Kind == yaml.AliasNode {
		r.fail(v.errorf("*%.40s is an alias, which Unity never writes", n.Value))
	}
	r.spend(d.at, 1)
	for i := 0; i < len(n.Content) && r.Err == nil; i++ {
		key := ""
		if n.Kind == yaml.MappingNode {
			key, i = n.Content[i].Value, i+1
		}
		item := r.convert(d, n.Content[i], line, depth+1)
		item.key, v.items = key, append(v.items, item)
	}
	return v
}

func (v *value) errorf(format string, args ...any) error {
	return &textfile.Error{File: v.doc.at.File.Name, Line: int(v.line), Err: fmt.Errorf(format, args...)}
}
