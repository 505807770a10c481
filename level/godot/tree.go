package godot

import (
	"maps"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/level/internal/source"
)

// This file builds the tree of nodes, with all that is instanced, inherited and overridden.

// maxVisits bounds the work on scenes that are instanced many times.
const (
	maxVisits     = 1 << 23
	tooManyVisits = "the scene has more than %d sections, properties and numbers, with all that it instances"
)

type node struct {
	name, kind string
	sections   []*section  // each overrides those before it
	scenes     []*document // those that it is the root of, the innermost first
	parent     *node
	children   []*node
	byName     map[string]*node
	unique     map[string]*node // by the names that a % finds in its scene
	depth      int

	layers []tileLayer
	cell   *geom.Vec // the middle of the cell that it is painted in, if it is a scene tile
	driver *node     // the RemoteTransform2D that puts it in its place
	route  *route    // of its position
	unread string    // how else an animation acts on it
	waits  bool      // it has an animation that only a script starts
	place  *classify.Transform
}

func (n *node) get(name string) value {
	for _, s := range slices.Backward(n.sections) {
		if v, ok := s.properties[name]; ok {
			return v
		}
	}
	return value{}
}

// all returns all of a node's properties.
func (n *node) all() properties {
	all := properties{}
	for _, s := range n.sections {
		maps.Copy(all, s.properties)
	}
	return all
}

func (n *node) at() source.Place { return n.sections[len(n.sections)-1].at }

func (n *node) add(child *node) {
	if n.byName == nil {
		n.byName = map[string]*node{}
	}
	n.children, n.byName[child.name] = append(n.children, child), child
}

// find follows a NodePath. It returns nil if that leads nowhere.
func (n *node) find(path string) *node {
	for name := range strings.SplitSeq(path, "/") {
		switch {
		case n == nil || name == "." || name == "":
		case name == "..":
			n = n.parent
		case name[0] == '%':
			for n.scenes == nil && n.parent != nil {
				n = n.parent
			}
			n = n.unique[name[1:]]
		default:
			n = n.byName[name]
		}
	}
	return n
}

// instantiate makes the nodes of a scene under a parent, which may be nil. It returns their root, or nil after a fault.
func (r *reader) instantiate(doc *document, parent *node, at source.Place) (root *node) {
	if r.Err != nil {
		return nil
	}
	if slices.Contains(r.opening, doc) {
		r.Fail(at, "%s holds an instance of itself", doc.Name)
	}
	if !r.Within(at, len(r.opening)+1, source.MaxDepth, "scenes are instanced in each other more than %d deep") {
		return nil
	}
	r.opening = append(r.opening, doc)
	defer func() { r.opening = r.opening[:len(r.opening)-1] }()
	for _, s := range doc.sections {
		r.visits++
		switch {
		case !r.Within(at, r.visits, maxVisits, tooManyVisits):
			return nil
		case s.tag != "node":
		case root == nil:
			root = r.newNode(s, parent)
		default:
			r.addNode(s, root)
		}
	}
	if root == nil {
		r.Fail(doc.At(0), "the scene has no nodes")
	}
	if r.Err != nil {
		return nil
	}
	root.scenes = append(root.scenes, doc)
	return root
}

func (r *reader) newNode(s *section, parent *node) *node {
	n := &node{kind: s.attributes["type"].String(), parent: parent}
	if parent != nil {
		n.depth = parent.depth + 1
	}
	r.Within(s.at, r.nodes, scene.MaxNodes, "the scene has more than %d nodes, with all that it instances")
	r.Within(s.at, n.depth, source.MaxDepth, "nodes are nested more than %d deep")
	if instance := r.heading(s.attributes["instance"]); instance != nil {
		n = r.instantiate(r.open(instance, "gd_scene"), parent, s.at)
	} else {
		r.nodes++
	}
	if r.Err != nil {
		return nil
	}
	if s.attributes["instance_placeholder"].isSet() {
		r.Warn("left out, as they are placeholders that a script loads", s.attributes["name"].String())
	}
	n.name, n.sections = s.attributes["name"].String(), append(n.sections, s)
	return n
}

// addNode takes a section that is not the first of its scene: a new node, or more properties for one of an instance.
func (r *reader) addNode(s *section, root *node) {
	name, path := s.attributes["name"].String(), s.attributes["parent"]
	if !path.isSet() {
		r.Fail(s.at, "the node %.60q has no parent, and is not the first", name)
		return
	}
	parent := root.find(path.String())
	if parent == nil || parent.depth < root.depth {
		r.Warn("moved to the root, as Godot does, since their parents are gone", name)
		parent = root
	}
	n := parent.byName[name]
	switch {
	case s.attributes["type"].isSet() || s.attributes["instance"].isSet() || s.attributes["instance_placeholder"].isSet():
		if n = r.newNode(s, parent); n == nil {
			return
		}
		parent.add(n)
	case n == nil:
		r.Note("ignored: overrides of nodes that are gone", name)
		return
	default:
		n.sections = append(n.sections, s)
	}
	if s.properties["unique_name_in_owner"].text == "true" {
		if root.unique == nil {
			root.unique = map[string]*node{}
		}
		root.unique[name] = n
	}
}

// isFlat reports whether a node has a place in 2D. Any other cuts its children loose from what it is in.
func (n *node) isFlat() bool {
	return strings.HasSuffix(n.kind, "2D") || n.isTileMap() || n.isControl() || n.kind == "ParallaxLayer" || n.kind == "CanvasGroup" || n.kind == "CanvasModulate"
}

func (n *node) isControl() bool {
	return slices.Contains([]string{"Control", "ColorRect", "TextureRect", "NinePatchRect", "Panel", "Label"}, n.kind) || strings.HasSuffix(n.kind, "Container")
}

// carrier returns the node whose transform a node's own is relative to, or nil.
func (n *node) carrier() *node {
	if n.parent == nil || !n.isFlat() || n.get("top_level").text == "true" {
		return nil
	}
	return n.parent
}

// placeOf returns a node's transform in the world, as the level starts.
func (r *reader) placeOf(n *node) classify.Transform {
	if n == nil {
		return scene.Identity
	}
	if n.place != nil {
		return *n.place
	}
	n.place = new(scene.Identity) // stands in if remote transforms go round in a circle
	if !n.isFlat() {
		return *n.place
	}
	const degrees = 57.29577951308232
	angle, scale := r.number(n.get("rotation"), 0)*degrees, r.vector(n.get("scale"), geom.V(1, 1))
	own := classify.Transform{
		Origin: r.vector(n.get("position"), geom.V(r.number(n.get("offset_left"), 0), r.number(n.get("offset_top"), 0))),
		X:      scene.Direction(angle).Scale(scale.X),
		Y:      scene.Direction(angle + 90 + float64(r.number(n.get("skew"), 0)*degrees)).Scale(scale.Y),
	}
	if n.route != nil {
		own.Origin = n.route.keys[0].point
	}
	if n.cell != nil {
		own.Origin = own.Origin.Add(*n.cell)
	}
	*n.place = scene.Compose(r.placeOf(n.carrier()), own)
	if n.driver != nil {
		n.place.Origin = r.placeOf(n.driver).Origin
	}
	return *n.place
}
