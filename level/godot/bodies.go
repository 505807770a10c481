package godot

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// This file reports the nodes of the tree, with their marks and colliders.

var (
	bodyKinds   = []string{"StaticBody2D", "AnimatableBody2D", "CharacterBody2D", "RigidBody2D", "Area2D"}
	markerKinds = []string{"Node2D", "Marker2D", "Sprite2D", "AnimatedSprite2D"}
)

func (r *reader) report(n *node, up *scene.Node) {
	if r.Err != nil {
		return
	}
	out := scene.NewNode(up, n.name, r.classesOf(n), n.at())
	if n.kind == "ParallaxBackground" || n.kind == "Parallax2D" {
		r.Note("ignored: parallax backgrounds", out.Path)
		if n.holds(func(n *node) bool { return slices.Contains(bodyKinds, n.kind) }) {
			r.Warn("left out with the bodies in them, as they scroll at another speed", out.Path)
		}
		return
	}
	r.addProperties(out, n)
	if slices.Contains(bodyKinds, n.kind) || n.isTileMap() {
		out.Move = r.motionOf(n, out.Path)
	}
	switch {
	case slices.Contains(bodyKinds, n.kind):
		r.reportBody(n, out)
	case n.isTileMap():
		r.reportTiles(n, out, up)
	case strings.HasSuffix(n.kind, "Body3D") || n.kind == "GridMap":
		r.Warn("left out, as they are 3D", out.Path)
	case n.parent != nil && slices.Contains(markerKinds, n.kind):
		r.Marker(out, r.placeOf(n).Origin)
	}
	if n.parent == nil && !slices.Contains(bodyKinds, n.kind) {
		out = nil // the name of a level says nothing of what is in it
	}
	for _, child := range n.children {
		r.report(child, out)
	}
}

func (n *node) holds(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.children, func(child *node) bool { return child.holds(test) })
}

// animation stands among the scripts of a body for one that only a script starts.
const animation = "animation"

// scriptOf returns the name of a node's script, if it has one. That of a built-in script is empty.
func (r *reader) scriptOf(n *node) []string {
	script := r.heading(n.get("script"))
	if script == nil {
		return nil
	}
	return []string{source.Stem(script.attributes["path"].String())}
}

// classesOf returns the names of a node's scenes, script, groups and collision layers.
func (r *reader) classesOf(n *node) (classes []string) {
	for _, doc := range slices.Backward(n.scenes) {
		if n.parent != nil {
			classes = append(classes, source.Stem(doc.Name))
		}
	}
	classes = append(classes, r.scriptOf(n)...)
	for _, s := range n.sections {
		for group := range s.attributes["groups"].items() {
			if len(classes) == classify.MaxClasses {
				break
			}
			classes = append(classes, group.String())
		}
	}
	if slices.Contains(bodyKinds, n.kind) {
		classes = append(classes, r.namesOf(r.layers(n.get("collision_layer")))...)
	}
	return classes
}

// addProperties takes a node's metadata, and looks through the variables of its script.
func (r *reader) addProperties(out *scene.Node, n *node) {
	for _, s := range n.sections {
		r.visits += len(s.properties)
	}
	if !r.Within(n.at(), r.visits, maxVisits, tooManyVisits) {
		return
	}
	all := n.all()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if key, ok := strings.CutPrefix(name, "metadata/"); ok && !strings.HasPrefix(key, "_") {
			out.Add(classify.Property{Name: key, Text: all[name].String()})
		} else if all[name].isSet() && all[name].String() != "" {
			out.Variable(name)
		}
	}
}

// bodyOf returns what the tiles and the bodies of a node have in common.
func (r *reader) bodyOf(n *node) classify.Body {
	body := classify.Body{Is: level.Solid, Scripts: r.scriptOf(n)}
	for m := n; m != nil; m = m.mover() {
		body.Unread = cmp.Or(body.Unread, m.unread)
		if m.waits || m.kind == "PathFollow2D" {
			body.Scripts = append(body.Scripts, animation)
		}
	}
	for m := n.parent; m != nil && m.parent != nil && m.depth >= n.depth-2 && len(m.children) <= scene.SmallGroup; m = m.parent {
		body.Scripts = append(body.Scripts, r.scriptOf(m)...)
	}
	const inherit, disabled = 0, 4
	mode := float64(inherit)
	for m := n; m != nil && mode == inherit; m = m.parent {
		mode = r.number(m.get("process_mode"), inherit)
	}
	body.Off = mode == disabled && !n.isTileMap() && r.number(n.get("disable_mode"), 0) == 0
	return body
}

func (r *reader) reportBody(n *node, out *scene.Node) {
	body := r.bodyOf(n)
	body.Layers, body.Mask = r.layers(n.get("collision_layer")), r.layers(n.get("collision_mask"))
	body.Followed = slices.ContainsFunc(n.children, func(child *node) bool { return child.kind == "Camera2D" })
	switch n.kind {
	case "Area2D":
		body.Is = level.Zone
	case "RigidBody2D":
		body.Free = !r.flag(n.get("freeze"), false)
	case "CharacterBody2D":
		body.Free = n.get("script").isSet() || body.Followed
	}
	if out.Move != nil {
		body.Free, body.Scripts = false, nil // the animation is what moves it
	}
	if r.vector(n.get("constant_linear_velocity"), geom.Vec{}) != (geom.Vec{}) {
		body.Unread = "they are conveyors"
	}
	for _, child := range n.children {
		if child.kind == "CollisionShape2D" || child.kind == "CollisionPolygon2D" {
			r.reportCollider(child, out, body)
		}
	}
}

func (r *reader) reportCollider(n *node, out *scene.Node, body classify.Body) {
	place := r.placeOf(n)
	body.Off, body.Unread = body.Off || r.flag(n.get("disabled"), false), cmp.Or(body.Unread, n.unread)
	if n.waits {
		body.Scripts = []string{animation}
	}
	if n.route != nil {
		body.Unread = "an animation moves their shapes"
	}
	if r.flag(n.get("one_way_collision"), false) {
		body = scene.OneWay(body, scene.Turn(place, r.vector(n.get("one_way_collision_direction"), geom.V(0, 1))).Scale(-1))
	}
	kind, resource := r.resource(n.get("shape"))
	var shapes []world.Shape
	switch corners := r.points(n.get("polygon")); {
	case len(corners) > 0 && r.number(n.get("build_mode"), 0) == 1:
		shapes = append(shapes, world.Line(append(corners, corners[0])...))
	case len(corners) > 0:
		shapes = append(shapes, scene.Polygon(corners))
	case kind == "WorldBoundaryShape2D":
		normal := r.vector(resource.properties["normal"], geom.V(0, -1))
		along, outward := scene.Turn(place, geom.V(-normal.Y, normal.X)), scene.Turn(place, normal)
		r.HalfPlane(out, body, place.At(normal.Scale(r.number(resource.properties["distance"], 0))), across(along, outward.Scale(-1)))
	case resource != nil:
		shapes = r.shapesOf(kind, resource)
	}
	for _, shape := range shapes {
		if shape != (world.Shape{}) {
			r.Shape(out, body, place.Apply(shape))
		}
	}
}

// across returns the direction at right angles to a line, on the side that another points to.
func across(line, side geom.Vec) geom.Vec {
	if float64(line.X*side.Y) < float64(line.Y*side.X) {
		return geom.V(line.Y, -line.X)
	}
	return geom.V(-line.Y, line.X)
}

func (r *reader) shapesOf(kind string, resource *section) (shapes []world.Shape) {
	p := resource.properties
	radius := r.number(p["radius"], 10)
	switch kind {
	case "RectangleShape2D":
		size := r.vector(p["size"], r.vector(p["extents"], geom.V(10, 10)).Scale(2))
		return []world.Shape{scene.Rounded(size, 0)}
	case "CircleShape2D":
		return []world.Shape{scene.Rounded(geom.Vec{}, radius)}
	case "CapsuleShape2D":
		return []world.Shape{scene.Rounded(geom.V(0, r.number(p["height"], 30)), radius)}
	case "SegmentShape2D":
		return []world.Shape{world.Line(r.vector(p["a"], geom.Vec{}), r.vector(p["b"], geom.V(0, 10)))}
	case "SeparationRayShape2D":
		return []world.Shape{world.Line(geom.Vec{}, geom.V(0, r.number(p["length"], 20)))}
	case "ConvexPolygonShape2D":
		return []world.Shape{scene.Polygon(r.points(p["points"]))}
	case "ConcavePolygonShape2D":
		for ends := range slices.Chunk(r.points(p["segments"]), 2) {
			shapes = append(shapes, world.Line(ends...))
		}
		return shapes
	}
	r.Fail(resource.at, "%.40q is no shape that Loikka knows", kind)
	return nil
}
