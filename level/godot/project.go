package godot

import (
	"bytes"
	"math/bits"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/level/internal/source"
)

// This file finds the project, and the files and resources that a scene refers to.

const asText = "save it as text in Godot: a scene as .tscn, a resource as .tres"

func refuseBinary(name string, data []byte) error {
	if bytes.HasPrefix(data, []byte("RSRC")) || bytes.HasPrefix(data, []byte("RSCC")) {
		return textfile.Errorf(name, 0, "this is a binary file of Godot; %s", asText)
	}
	return nil
}

func (r *reader) checkHeader(doc *document, want string) {
	if r.Err != nil {
		return
	}
	if len(doc.sections) == 0 || doc.sections[0].tag != "gd_scene" && doc.sections[0].tag != "gd_resource" {
		r.Fail(doc.At(0), "this is no file of Godot: it does not start with [%s]", want)
		return
	}
	header := doc.sections[0]
	switch format := r.number(header.attributes["format"], 3); {
	case format < 3:
		r.Fail(header.at, "this is a file of Godot 3; open a copy of the project in Godot 4, let that convert it, and save the scenes")
	case format > 4:
		r.Fail(header.at, "the file has format %g, and Loikka knows 3 and 4, those of Godot 4", format)
	case header.tag != want && want == "gd_scene":
		r.Fail(header.at, "this is a resource of Godot, not a scene; name a .tscn file that uses it")
	case header.tag != want:
		r.Fail(header.at, "this is a scene, where a resource should be")
	}
}

// openProject finds the project, and reads the names of its collision layers.
func (r *reader) openProject(scene string) {
	folder, found := r.Files.Above(scene, "project.godot")
	if !found || r.Err != nil {
		return
	}
	r.project = folder
	file, err := r.Files.Open(r.Files.Join(folder, "project.godot"))
	if err != nil {
		r.Err = err
		return
	}
	for _, s := range r.parse(file).sections {
		for i := 0; i < len(r.layerNames) && s.tag == "layer_names"; i++ {
			r.layerNames[i] = s.properties["2d_physics/layer_"+strconv.Itoa(i+1)].String()
		}
	}
}

// namesOf returns the name of the one collision layer that something is on. The first
// says nothing, as everything starts out on it; nor do several, as they only say what is to notice it.
func (r *reader) namesOf(layers uint32) []string {
	layers &^= 1
	if bits.OnesCount32(layers) != 1 || r.layerNames[bits.TrailingZeros32(layers)] == "" {
		return nil
	}
	return []string{r.layerNames[bits.TrailingZeros32(layers)]}
}

// heading returns the section that an ExtResource or a SubResource stands for, or nil.
func (r *reader) heading(v value) *section {
	if !v.isSet() {
		return nil
	}
	call, _, _ := strings.Cut(v.text, "(")
	tag := map[string]string{"ExtResource": "ext_resource", "SubResource": "sub_resource"}[strings.TrimSpace(call)]
	s := v.doc.resources[[2]string{tag, unquote(strings.TrimSpace(v.inside().text))}]
	if s == nil {
		r.Fail(v.at(), "%.60q names no resource that the file declares", v.text)
	}
	return s
}

// resource returns the type and the properties of a resource, in this file or another; or nil.
func (r *reader) resource(v value) (kind string, s *section) {
	s = r.heading(v)
	if s == nil {
		return "", nil
	}
	if s.tag == "sub_resource" {
		return s.attributes["type"].String(), s
	}
	doc := r.open(s, "gd_resource")
	if r.Err != nil {
		return "", nil
	}
	s = doc.sections[len(doc.sections)-1]
	if s.tag != "resource" {
		s = &section{at: doc.At(0)} // all of its properties are as usual
	}
	return doc.sections[0].attributes["type"].String(), s
}

// open reads the file of an ext_resource.
func (r *reader) open(external *section, want string) *document {
	name := r.locate(external)
	if r.Err != nil {
		return nil
	}
	if doc := r.documents[name]; doc != nil {
		r.checkHeader(doc, want)
		return doc
	}
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".tscn", ".tres", ".escn":
	case ".scn", ".res":
		r.Fail(external.at, "%s is a binary file of Godot; %s", name, asText)
	default:
		r.Fail(external.at, "%s is imported by Godot or a plug-in; name that file itself, or else %s", name, asText)
	}
	if r.Err != nil {
		return nil
	}
	file, err := r.Files.Open(name)
	if err != nil {
		r.Fail(external.at, "%w", err)
		return nil
	}
	r.documents[name] = r.parse(file)
	r.checkHeader(r.documents[name], want)
	return r.documents[name]
}

// locate returns the file of an ext_resource. As in Godot, its uid wins over its path.
func (r *reader) locate(external *section) (name string) {
	if external.file != "" {
		return external.file
	}
	written, uid := external.attributes["path"].String(), external.attributes["uid"].String()
	inProject, absolute := strings.CutPrefix(written, "res://")
	switch {
	case strings.HasPrefix(written, "uid://"):
		name, uid = written, written
	case !absolute:
		name = r.Files.Resolve(external.at.File.Name, written)
	case r.project == "":
		r.Fail(external.at, "%.200s cannot be found, as no folder above the scene has a project.godot", written)
	default:
		name = r.Files.Join(r.project, inProject)
	}
	if uid != "" && r.project != "" && r.uidOf(name) != uid {
		if moved := r.index(external.at)[uid]; moved != "" {
			name = moved
		}
	}
	external.file = name
	return name
}

var headerUID = regexp.MustCompile(`^\s*\[gd_[^\]]*\suid="([^"]+)"`)

func (r *reader) uidOf(name string) string {
	if match := headerUID.FindStringSubmatch(r.Files.Head(name)); match != nil {
		return match[1]
	}
	return ""
}

// index returns the project's scenes and resources by uid.
func (r *reader) index(at source.Place) map[string]string {
	if r.uids != nil {
		return r.uids
	}
	r.uids = map[string]string{}
	err := r.Files.Walk(r.project, func(name string) {
		if extension := path.Ext(name); extension == ".tscn" || extension == ".tres" {
			r.uids[r.uidOf(name)] = name
		}
	})
	if err != nil {
		r.Fail(at, "%w", err)
	}
	return r.uids
}
