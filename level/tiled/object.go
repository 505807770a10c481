package tiled

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/world"
)

// template is an object as a file describes it, which is also all that a template is.
type template struct {
	marks    classify.Marks
	form     string // the tag of its shape, or nothing for a rectangle
	points   world.Shape
	size     geom.Vec
	rotation float64
	gid      uint32
	set      *tileset
	tile     *classify.Tile
}

// readObject returns an object of the map, or nil for a text.
func (r *reader) readObject(n *node, offset geom.Vec) *classify.Object {
	if r.Err != nil {
		return nil
	}
	t := r.describe(n, r.sets)
	o := &classify.Object{Marks: t.marks, ID: plainID(n.get("id")), At: n.at, Anchor: r.pair(n, "x", "y", geom.Vec{}).Add(offset), Tile: t.tile, Shape: t.points}
	box := geom.Rect{Max: t.size}
	switch {
	case t.tile != nil:
		box = t.tileBox(r.result.Cell)
	case t.form == "polygon" || t.form == "polyline":
		box = geom.R(0, 0, 1, 1)
	case t.form == "point" || t.size == geom.Vec{} || t.form == "text":
		o.Point, box = true, geom.Rect{}
	case t.form == "ellipse":
		o.Shape = rounded(geom.V(0.5, 0.5))
	case t.form == "capsule" && t.size.X > 0 && t.size.Y > 0:
		radius := min(t.size.X, t.size.Y) / 2
		o.Shape = rounded(geom.V(radius/t.size.X, radius/t.size.Y))
	}
	if t.form == "text" {
		o.Marks = classify.Marks{Classes: []string{"Text"}} // what it says is no mark
	}
	r.objects++
	r.Within(n.at, r.objects, classify.MaxItems, "the map has more than %d objects")
	o.Degrees = t.rotation
	if t.tile != nil {
		o.Drawn = level.Tile{Box: box.Add(o.Anchor), Flip: classify.FlipOf(t.gid)}
	}
	turned, frame := turn(t.rotation), classify.FromBox(box).Flipped(t.gid)
	o.Transform = classify.Transform{Origin: o.Anchor.Add(turned.At(frame.Origin)), X: turned.At(frame.X), Y: turned.At(frame.Y)}
	return o
}

// tileBox returns where a tile object is drawn, from its position.
func (t *template) tileBox(cell geom.Vec) geom.Rect {
	own := cmp.Or(t.tile.Size, cell)
	size := geom.V(cmp.Or(t.size.X, own.X), cmp.Or(t.size.Y, own.Y))
	box := geom.R(-t.set.anchor.X*size.X, -t.set.anchor.Y*size.Y, size.X, size.Y)
	if t.set.fits {
		size = fitted(own, size)
		box = geom.Rect{Max: size}.Add(box.Center().Sub(size.Scale(0.5)))
	}
	if own.X > 0 && own.Y > 0 {
		box = box.Add(geom.V(t.tile.Offset.X*size.X/own.X, t.tile.Offset.Y*size.Y/own.Y))
	}
	return box
}

// describe reads an object over its template. Its tile, if it names one, is one of sets.
func (r *reader) describe(n *node, sets tilesets) *template {
	var t template
	var base *classify.Marks
	if ref := n.get("template"); ref != "" {
		from := r.findTemplate(n, ref)
		t, base = *from, &from.marks
	}
	t.marks = r.readMarks(n, cmp.Or(n.get("type"), n.get("class")))
	t.size, t.rotation = r.pair(n, "width", "height", t.size), r.number(n, "rotation", t.rotation)
	if text := plainID(n.get("gid")); text != "" && text != "0" {
		gid, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			r.Fail(n.at, "the object's gid is %.40q, which is no tile number", text)
		}
		t.gid = uint32(gid)
		if t.set, t.tile, err = sets.find(t.gid); err != nil {
			r.Fail(n.at, "%w", err)
		}
		if t.tile != nil && base != nil { // the instance's tile takes the place of the template's
			base = base.Over(&t.tile.Marks)
		} else if t.tile != nil {
			base = &t.tile.Marks
		}
	}
	t.marks.Parent = base
	if class := cmp.Or(n.get("type"), n.get("class")); base == nil {
		t.marks.Parent = r.defaultsOf(class, nil)
	} else if defaults := r.defaultsOf(class, nil); defaults != nil {
		t.marks.Parent = base.Under(defaults)
	}
	for _, form := range []string{"ellipse", "capsule", "point", "text", "polygon", "polyline"} {
		if child := n.child(form); child != nil || n.get(form) == "true" {
			t.form, t.points = form, r.readPoints(child, form)
		}
	}
	return &t
}

func (r *reader) findTemplate(n *node, ref string) *template {
	const maxNesting = 16
	name := r.files.Resolve(n.at.File.Name, ref)
	t, known := r.templates[name]
	switch {
	case known && t == nil:
		r.Fail(n.at, "the template %s refers back to itself, in a cycle", name)
	case known:
		return t
	case r.nesting == maxNesting:
		r.Fail(n.at, "templates refer to templates more than %d deep, which is the limit; is there a cycle?", maxNesting)
	}
	if r.Err != nil {
		return &template{}
	}
	r.templates[name] = nil
	root, err := r.open(name, "template")
	if err == nil && root.child("object") == nil {
		err = root.at.Errorf("it holds no object")
	}
	if err != nil {
		r.Fail(n.at, "the template cannot be read: %w", err)
		return &template{}
	}
	r.nesting++
	r.templates[name] = r.describe(root.child("object"), r.readTilesets(root))
	r.nesting--
	return r.templates[name]
}

func (r *reader) readPoints(n *node, form string) world.Shape {
	if form != "polygon" && form != "polyline" || n == nil {
		return world.Shape{}
	}
	var points []geom.Vec
	for pair := range strings.FieldsSeq(n.get("points")) {
		x, y, _ := strings.Cut(pair, ",")
		corner := &node{tag: form, at: n.at, attrs: []attr{{"x", cmp.Or(x, "missing")}, {"y", cmp.Or(y, "missing")}}}
		points = append(points, r.pair(corner, "x", "y", geom.Vec{}))
		if !r.spend(n.at, 1) {
			break
		}
	}
	if form == "polygon" && len(points) > 2 {
		return world.Polygon(points...)
	}
	if len(points) == 0 {
		points = []geom.Vec{{}}
	}
	return world.Line(points...)
}

// rounded returns the unit square with round corners of the given radii.
func rounded(radius geom.Vec) world.Shape {
	const stepsInAQuarter = 4
	var points []geom.Vec
	for quarter, corner := range []geom.Vec{{X: 1, Y: 1}, {X: 0, Y: 1}, {X: 0, Y: 0}, {X: 1, Y: 0}} {
		centre := geom.V(math.Abs(corner.X-radius.X), math.Abs(corner.Y-radius.Y))
		for step := range stepsInAQuarter + 1 {
			way := turn(90 * (float64(quarter) + float64(step)/stepsInAQuarter)).X
			if p := centre.Add(geom.V(float64(way.X*radius.X), float64(way.Y*radius.Y))); len(points) == 0 || p != points[len(points)-1] && p != points[0] {
				points = append(points, p)
			}
		}
	}
	return world.Polygon(points...)
}

// turn returns the frame that turns clockwise. It is exact at right angles, and
// rounded enough elsewhere to be the same on every platform.
func turn(degrees float64) classify.Transform {
	const grain = 1 << 40
	sin, cos := math.Sincos(math.Mod(degrees, 360) * math.Pi / 180)
	sin, cos = math.Round(sin*grain)/grain, math.Round(cos*grain)/grain
	return classify.Transform{X: geom.V(cos, sin), Y: geom.V(-sin, cos)}
}
