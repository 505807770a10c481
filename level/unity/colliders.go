package unity

import (
	"math"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/world"
)

// This file reports colliders.

func (r *reader) reportColliders(g *gameObject) {
	for _, c := range g.components {
		switch kind := c.doc.kind; {
		case kind == "Tilemap":
			r.reportTilemap(g, c)
		case strings.HasSuffix(kind, "Collider") && !g.off:
			r.Warn("left out, as their colliders are 3D", g.node.Path)
		case !strings.HasSuffix(kind, "Collider2D") || kind == "TilemapCollider2D" || kind == "CompositeCollider2D":
		case r.integer(c.get("m_CompositeOperation"), 0) > 1 && r.compositeOf(g, c) != nil:
			r.Warn("left out, as they cut a composite collider and do not add to it", g.node.Path)
		default:
			body := r.bodyOf(g, c)
			for _, shape := range r.shapesOf(g, c) {
				r.Shape(g.node, body, shape)
			}
		}
	}
}

// compositeOf returns the game object whose composite collider a collider is merged into, or nil.
func (r *reader) compositeOf(g *gameObject, collider *object) *gameObject {
	if !r.flag(collider.get("m_CompositeOperation", "m_UsedByComposite"), false) {
		return nil
	}
	return g.nearest("CompositeCollider2D")
}

// bodyOf returns how a collider acts. For one that is merged, the composite says so.
func (r *reader) bodyOf(g *gameObject, collider *object) classify.Body {
	r.work(collider.doc.at, len(g.components)*(g.depth+1))
	body := classify.Body{Is: level.Solid, Off: g.off || !r.flag(collider.get("m_Enabled"), true), Scripts: g.scripts}
	for up := g.parent; up != nil && up.depth >= g.depth-2 && len(up.children) <= scene.SmallGroup; up = up.parent {
		body.Scripts = slices.Concat(body.Scripts, up.scripts)
	}
	body.Followed = slices.ContainsFunc(g.children[:min(len(g.children), 64)], func(child *gameObject) bool { return child.component("Camera") != nil })
	if whole := r.compositeOf(g, collider); whole != nil {
		g, collider = whole, whole.component("CompositeCollider2D")
	}
	if r.flag(collider.get("m_IsTrigger"), false) {
		body.Is = level.Zone
	}
	if collider.doc.kind != "BoxCollider2D" && r.number(collider.get("m_EdgeRadius"), 0) > 0 {
		body.Unread = "their edge radius is left out"
	}
	layer := r.layerOf(g)
	body.Layers, body.Mask = 1<<layer, math.MaxUint32
	if r.matrix != nil {
		body.Mask = r.matrix[layer]
	}
	r.overrideLayers(&body, collider)
	if carrier := g.nearest("Rigidbody2D"); carrier != nil {
		const frozen = 3
		rigid := carrier.component("Rigidbody2D")
		kind := r.bodyType(rigid)
		body.Free = kind == dynamic && r.integer(rigid.get("m_Constraints"), 0)&frozen != frozen || kind == kinematic && len(carrier.scripts) > 0
		body.Off, body.Scripts = body.Off || !r.flag(rigid.get("m_Simulated"), true), slices.Concat(body.Scripts, carrier.scripts)
		r.overrideLayers(&body, rigid)
	}
	if r.flag(collider.get("m_UsedByEffector"), false) {
		body = r.withEffector(body, g)
	}
	if g.node.Move != nil {
		body.Free, body.Scripts = false, nil // its path is warned of already
	}
	return body
}

// The types of a rigid body that may move.
const dynamic, kinematic = 0, 1

func (r *reader) bodyType(rigid *object) int64 {
	return r.integer(rigid.get("m_BodyType", "m_IsKinematic"), dynamic)
}

func (r *reader) bits(v *value, otherwise uint32) uint32 {
	return uint32(r.integer(v.get("m_Bits"), int64(otherwise)))
}

func (r *reader) overrideLayers(body *classify.Body, component *object) {
	body.Ignores |= r.bits(component.get("m_ExcludeLayers"), 0)
	body.Mask = (body.Mask | r.bits(component.get("m_IncludeLayers"), 0)) &^ body.Ignores
}

func (r *reader) withEffector(body classify.Body, g *gameObject) classify.Body {
	const halfCircle, circle = 180, 360
	for _, effector := range g.components {
		if !strings.HasSuffix(effector.doc.kind, "Effector2D") || !r.flag(effector.get("m_Enabled"), true) {
			continue
		}
		if r.flag(effector.get("m_UseColliderMask"), true) {
			body.Ignores |= ^r.bits(effector.get("m_ColliderMask"), math.MaxUint32)
		}
		switch arc := r.number(effector.get("m_SurfaceArc"), halfCircle); {
		case effector.doc.kind == "BuoyancyEffector2D":
		case effector.doc.kind != "PlatformEffector2D":
			body.Unread = "an effector pushes what touches them"
		case r.flag(effector.get("m_UseOneWay"), true) && arc < circle:
			body = scene.OneWay(body, scene.Turn(g.place, scene.Direction(90+r.number(effector.get("m_RotationalOffset"), 0))))
			if arc > halfCircle {
				body.Unread = "their surface arc makes walls of their sides"
			}
		}
	}
	return body
}

// unscaled returns a transform with no scale, and that scale. Unity keeps what is round, round.
func unscaled(t classify.Transform) (classify.Transform, geom.Vec) {
	scale := geom.V(t.X.Len(), t.Y.Len())
	if min(scale.X, scale.Y) > 0 {
		t.X, t.Y = geom.V(t.X.X/scale.X, t.X.Y/scale.X), geom.V(t.Y.X/scale.Y, t.Y.Y/scale.Y)
	}
	return t, scale
}

func times(a, b geom.Vec) geom.Vec { return geom.V(float64(a.X*b.X), float64(a.Y*b.Y)) }

// shapesOf returns a collider's shapes in the world.
func (r *reader) shapesOf(g *gameObject, c *object) (shapes []world.Shape) {
	place := scene.Compose(g.place, scene.Moved(r.vector(c.get("m_Offset"), geom.Vec{})))
	rigid, scale := unscaled(place)
	size := times(r.vector(c.get("m_Size"), geom.V(1, 1)), scale)
	switch c.doc.kind {
	case "BoxCollider2D":
		radius := max(r.number(c.get("m_EdgeRadius"), 0), 0)
		shapes, place = append(shapes, scene.Rounded(size.Add(geom.V(2*radius, 2*radius)), radius)), rigid
	case "CircleCollider2D":
		shapes, place = append(shapes, scene.Rounded(geom.Vec{}, r.number(c.get("m_Radius"), 0.5)*max(scale.X, scale.Y))), rigid
	case "CapsuleCollider2D":
		radius := size.X / 2
		if r.flag(c.get("m_Direction"), false) {
			radius = size.Y / 2
		}
		shapes, place = append(shapes, scene.Rounded(size, radius)), rigid
	case "EdgeCollider2D":
		shapes = append(shapes, world.Line(r.points(c.get("m_Points"))...))
	case "PolygonCollider2D":
		shapes = r.filled(r.paths(c.get("m_Points").get("m_Paths")), c.doc.at)
	default:
		r.Warn("left out, as Loikka does not read a "+c.doc.kind, g.node.Path)
	}
	shapes = slices.DeleteFunc(shapes, func(s world.Shape) bool { return s == world.Shape{} })
	for i, shape := range shapes {
		shapes[i] = place.Apply(shape)
	}
	return shapes
}
