package unity

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/level/internal/source"
)

// This file walks the game objects, and reports each with its marks.

// gameObject is a game object in its place in the hierarchy.
type gameObject struct {
	*object
	transform  *object
	components []*object
	parent     *gameObject
	children   []*gameObject
	depth      int

	node    *scene.Node
	place   classify.Transform
	off     bool
	scripts []string // and its animator
	members int      // of its composite collider
}

func (g *gameObject) component(kind string) *object {
	if i := slices.IndexFunc(g.components, func(c *object) bool { return c.doc.kind == kind }); i >= 0 {
		return g.components[i]
	}
	return nil
}

// nearest returns the first of a game object and those that it is in to have a component, or nil.
func (g *gameObject) nearest(kind string) *gameObject {
	for g != nil && g.component(kind) == nil {
		g = g.parent
	}
	return g
}

func (r *reader) reportAll(objects []*object) {
	const mostComponents = 1 << 12
	var all []*gameObject
	byObject := map[*object]*gameObject{}
	for _, o := range objects {
		if o.doc.kind == "GameObject" {
			byObject[o] = &gameObject{object: o}
			all = append(all, byObject[o])
		}
	}
	for _, o := range objects {
		switch g := byObject[o.owner]; {
		case g != nil && o.isTransform():
			g.transform = o
		case g != nil && !o.removed:
			g.components = append(g.components, o)
			r.Within(o.doc.at, len(g.components), mostComponents, "an object has more than %d components")
		case g == nil && strings.HasSuffix(o.doc.kind, "Collider2D"):
			r.Warn("left out, as the objects that they were added to are gone", o.doc.kind)
		}
	}
	var roots []*gameObject
	for _, g := range all {
		switch {
		case g.transform == nil:
			r.Fail(g.doc.at, "the object %.60q has no Transform; the file may be cut short", g.get("m_Name").String())
		case g.transform.orphan || g.transform.father != nil && byObject[g.transform.father.owner] == nil:
			r.Warn("left out, as the objects that they are in are gone", g.get("m_Name").String())
		case g.transform.father == nil:
			roots = append(roots, g)
		default:
			g.parent = byObject[g.transform.father.owner]
			g.parent.children = append(g.parent.children, g)
		}
	}
	for _, g := range all {
		r.checkDepth(g)
	}
	var placed []*gameObject
	for i := 0; i < len(roots) && r.Err == nil; i++ {
		placed = r.place(roots[i], placed)
	}
	r.followWaypoints(placed, byObject)
	for i := 0; i < len(placed) && r.Err == nil; i++ {
		r.reportColliders(placed[i])
	}
}

func (r *reader) checkDepth(g *gameObject) {
	for up := g.parent; up != nil && r.Err == nil; up = up.parent {
		g.depth++
		if up == g {
			r.Fail(g.doc.at, "the object %.60q is inside itself", g.get("m_Name").String())
		}
		r.Within(g.doc.at, g.depth, source.MaxDepth, "objects are nested more than %d deep")
	}
}

// place works out the marks and the place of a game object and of all that is in it, and appends them to a list.
func (r *reader) place(g *gameObject, placed []*gameObject) []*gameObject {
	if g.removed || g.get("m_TagString").String() == "EditorOnly" {
		return placed
	}
	up := &gameObject{place: classify.Transform{X: geom.V(1, 0), Y: geom.V(0, -1)}}
	if g.parent != nil {
		up = g.parent
	}
	g.place, g.off = scene.Compose(up.place, r.localPlace(g.transform)), up.off || !r.flag(g.get("m_IsActive"), true)
	g.node = scene.NewNode(up.node, g.get("m_Name").String(), r.classesOf(g), g.doc.at)
	for _, c := range g.components {
		if c.doc.kind == "MonoBehaviour" {
			r.addVariables(g.node, c)
		} else if whole := r.compositeOf(g, c); whole != nil && r.flag(c.get("m_Enabled"), true) && !g.off {
			whole.members++
		}
	}
	if g.transform.doc.kind == "Transform" && !g.off && g.component("Tilemap") == nil {
		r.Marker(g.node, g.place.Origin)
	}
	placed = append(placed, g)
	for _, child := range g.children {
		placed = r.place(child, placed)
	}
	return placed
}

// localPlace returns a transform as it is seen from the front.
func (r *reader) localPlace(t *object) classify.Transform {
	q, scale := t.get("m_LocalRotation"), r.vector(t.get("m_LocalScale"), geom.V(1, 1))
	x, y, z, w := r.number(q.get("x"), 0), r.number(q.get("y"), 0), r.number(q.get("z"), 0), r.number(q.get("w"), 1)
	norm := max(float64(x*x)+float64(y*y)+float64(z*z)+float64(w*w), math.SmallestNonzeroFloat32)
	twice := func(a, b, c, d float64) float64 { return 2 * (float64(a*b) + float64(c*d)) / norm }
	return classify.Transform{
		Origin: r.vector(t.get("m_AnchoredPosition", "m_LocalPosition"), geom.Vec{}),
		X:      geom.V(exact(1-twice(y, y, z, z)), exact(twice(x, y, z, w))).Scale(scale.X),
		Y:      geom.V(exact(twice(x, y, -z, w)), exact(1-twice(x, x, z, z))).Scale(scale.Y),
	}
}

// exact takes the noise of 32 bits off a number that should be whole.
func exact(v float64) float64 { return snapped(v, 1e-5) }

// classesOf returns the names of a game object's prefabs, tag, scripts and layer.
func (r *reader) classesOf(g *gameObject) (classes []string) {
	classes = slices.Clone(g.transform.prefabs)
	slices.Reverse(classes)
	if tag := g.get("m_TagString").String(); tag != "Untagged" {
		classes = append(classes, tag)
	}
	for _, c := range g.components {
		switch c.doc.kind {
		case "MonoBehaviour":
			if name := r.scriptName(r.reference(c.get("m_Script")).guid, c.doc.at); name != "" && r.flag(c.get("m_Enabled"), true) {
				classes, g.scripts = append(classes, name), append(g.scripts, name)
			}
		case "Animator":
			if r.flag(c.get("m_Enabled"), true) {
				g.scripts = append(g.scripts, c.doc.kind)
			}
		case "BuoyancyEffector2D":
			classes = append(classes, "water")
		}
	}
	if layer := r.layerOf(g); layer > 0 && layer < len(r.layerNames) {
		classes = append(classes, r.layerNames[layer])
	}
	return classes
}

func (r *reader) layerOf(g *gameObject) int {
	return int(min(max(r.integer(g.get("m_Layer"), 0), 0), layerCount-1))
}

var variable = regexp.MustCompile(`(?m)^  (\w+): *[^\s{]`)

func (r *reader) addVariables(n *scene.Node, script *object) {
	const enough = 1 << 11
	text := script.doc.body[:min(len(script.doc.body), enough)]
	r.work(script.doc.at, len(text)/8)
	for _, match := range variable.FindAllStringSubmatch(text, -1) {
		n.Variable(match[1])
	}
	for _, field := range script.items {
		if field.text != "" {
			n.Variable(field.key)
		}
	}
}
