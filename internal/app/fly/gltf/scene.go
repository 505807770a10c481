package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/course"
)

// Scene is a file as a place to fly.
type Scene struct {
	course.Place
	// HasStart is false if the perch is a guess, since no node is named Start.
	HasStart bool
	Warnings []string
}

var (
	ringName    = regexp.MustCompile(`(?i)^ring[._ -]?(\d{1,9})$`)
	thermalName = regexp.MustCompile(`(?i)^thermal([._ -]?\d+)?$`)
)

type ring struct {
	course.Ring
	number int
	solid  []flight.Mesh // its own
}

type reader struct {
	*document
	Scene
	seen                map[int]bool
	rings               []ring
	triangles, vertices int64
	parts               int
}

// Read reads a scene that holds all its data, as [Pack] returns it. Its errors name no file.
func Read(glb []byte) (*Scene, error) {
	d, err := parse(glb)
	if err != nil {
		return nil, err
	}
	if err := d.checkData(); err != nil {
		return nil, err
	}
	if len(d.Scenes) == 0 {
		return nil, errors.New("it holds no scene")
	}
	shown, err := item(d.Scenes, d.Scene, "scene")
	if err != nil {
		return nil, err
	}
	r := &reader{document: d, seen: map[int]bool{}}
	for _, index := range shown.Nodes {
		if err := r.walk(index, identity, marks{}, 0); err != nil {
			return nil, err
		}
	}
	if err := r.layCourse(); err != nil {
		return nil, err
	}
	scene := r.Scene // a copy, which lets the file's bytes go
	return &scene, nil
}

// checkData checks what only the page reads too, so that it cannot fail later.
func (d *document) checkData() error {
	for i := range d.BufferViews {
		if _, _, err := d.view(i); err != nil {
			return err
		}
	}
	for i := range d.Accessors {
		if _, err := d.column(i, ""); err != nil {
			return err
		}
	}
	return nil
}

// marks are what a node's name or custom properties say of it, and of all under it.
type marks struct{ scenery, water bool }

func (m marks) with(name string, extras any) marks {
	properties, _ := extras.(map[string]any)
	for key, value := range properties {
		on := !slices.Contains([]string{"false", "0", "no", "", "<nil>"}, strings.ToLower(fmt.Sprint(value)))
		m.scenery, m.water = m.scenery || on && strings.EqualFold(key, "scenery"), m.water || on && strings.EqualFold(key, "water")
	}
	name = strings.ToLower(name)
	m.scenery = m.scenery || strings.Contains(name, "scenery")
	m.water = m.water || m.scenery && slices.Contains(strings.FieldsFunc(name, func(c rune) bool { return c < 'a' || c > 'z' }), "water")
	return m
}

func (r *reader) walk(index int, parent transform, inherited marks, depth int) error {
	n, err := item(r.Nodes, index, "node")
	if err != nil {
		return err
	}
	at, own := parent, inherited.with(n.Name, n.Extras)
	switch err = n.checkTransform(); {
	case err != nil:
	case r.seen[index]:
		err = errors.New("it has two parents, or is its own")
	case depth > maxDepth:
		err = fmt.Errorf("it lies deeper than the limit of %d nodes", maxDepth)
	default:
		r.seen[index], at = true, parent.holding(n.transform())
		err = r.take(n, at, own)
	}
	if err != nil {
		return fmt.Errorf("node %d, %.60q: %w", index, n.Name, err)
	}
	for _, child := range n.Children {
		if err := r.walk(child, at, own, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// take adds to the place what a node stands for.
func (r *reader) take(n *node, at transform, own marks) error {
	if !(at.origin.Len() <= farthest && at.scale() <= farthest) {
		return errors.New("its place or its scale is beyond 1,000 km")
	}
	solids := len(r.World.Meshes)
	shapes, err := r.takeMesh(n, at, own)
	if err != nil {
		return err
	}
	name := strings.TrimSpace(n.Name)
	switch {
	case strings.EqualFold(name, "start"):
		if r.HasStart {
			return errors.New("another node has that name too")
		}
		r.HasStart, r.Course.Perch, r.Course.Heading = true, at.origin, at.axes[2].Scale(-1).Heading()
		if len(shapes) > 0 {
			r.Course.Perch.Y = boundsOf(shapes).Max.Y
		}
	case ringName.MatchString(name):
		return r.takeRing(name, at, shapes, r.World.Meshes[solids:])
	case strings.EqualFold(name, "ring"):
		r.Warnings = append(r.Warnings, fmt.Sprintf("%q has no number, and is not on the course; name it as Ring.001 is named", name))
	case n.Mesh == nil && strings.EqualFold(name, "wind"):
		if r.World.Wind = at.axes[1].Flat(); r.World.Wind.Len() > 100 {
			return errors.New("its scale is the wind's speed, which is at most 100 m/s")
		}
	case n.Mesh == nil && thermalName.MatchString(name) && at.scale() >= 0.01:
		r.World.Thermals = append(r.World.Thermals, flight.Thermal{Base: at.origin, Radius: at.scale(), Height: 400, Rise: 3, Life: 150})
	}
	return nil
}

func (r *reader) takeMesh(n *node, at transform, own marks) ([]flight.Mesh, error) {
	if n.Mesh == nil {
		return nil, nil
	}
	m, err := item(r.Meshes, *n.Mesh, "mesh")
	if err != nil {
		return nil, err
	}
	places, err := r.copies(n, at)
	if err != nil {
		return nil, err
	}
	shapes, err := r.shapes(m, places)
	if err != nil || len(shapes) == 0 {
		return nil, err
	}
	switch own = own.with(m.Name, m.Extras); {
	case own.water:
		r.World.Water = append(r.World.Water, boundsOf(shapes))
	case !own.scenery:
		r.World.Meshes = append(r.World.Meshes, shapes...)
		if n.Skin != nil || slices.ContainsFunc(m.Weights, func(weight float64) bool { return weight != 0 }) {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%.60q is solid in its rest pose, without its armature and shape keys", n.Name))
		}
	}
	return shapes, nil
}

// takeRing adds a ring. Its Normal is left zero unless it is turned.
func (r *reader) takeRing(name string, at transform, shapes, solid []flight.Mesh) error {
	number, _ := strconv.Atoi(ringName.FindStringSubmatch(name)[1]) // it is a few digits
	found := ring{course.Ring{Name: name, Middle: at.origin, Radius: at.scale()}, number, solid}
	if found.Radius < 0.01 {
		return errors.New("its scale is its radius, and that is next to nothing")
	}
	if at.turned() {
		// An empty faces along its own z, and a mesh along whichever axis it is thinnest on.
		thinnest := math.Inf(1)
		for _, axis := range []flight.Vec{at.axes[2], at.axes[1], at.axes[0]} {
			axis = axis.Scale(1 / axis.Len())
			if depth := depthAlong(shapes, at.origin, axis); depth < thinnest*0.9 && axis.Len() > 0 {
				found.Normal, thinnest = axis, depth
			}
		}
	}
	r.rings = append(r.rings, found)
	return nil
}

// plugged reports whether a ring's own mesh blocks the way through its middle, as a disc does, or a hoop that lies flat.
func (r *ring) plugged() bool {
	if len(r.solid) == 0 {
		return false
	}
	w, _ := flight.NewWorld(flight.Config{Ground: -5 * farthest, Meshes: r.solid}) // its vertices and indices are checked
	way := r.Normal.Scale(2 * r.Radius)
	_, hit := w.Sweep(r.Middle.Sub(way), way.Scale(2), 0)
	return hit
}

func depthAlong(shapes []flight.Mesh, origin, axis flight.Vec) (depth float64) {
	for _, shape := range shapes {
		for _, v := range shape.Vertices {
			depth = max(depth, math.Abs(v.Sub(origin).Dot(axis)))
		}
	}
	return depth
}

// layCourse puts the rings in order, finds the perch its footing, and lays the ground under it all.
func (r *reader) layCourse() error {
	solid := boundsOf(r.World.Meshes)
	if !r.HasStart {
		if r.triangles == 0 {
			return errors.New("it has no mesh and no node named Start")
		}
		r.Warnings = append(r.Warnings, "no node is named Start, so the perch is over the middle")
		if len(r.World.Meshes) > 0 {
			r.Course.Perch = solid.Min.Lerp(solid.Max, 0.5).Flat().Add(flight.V(0, solid.Max.Y, 0))
		}
	}
	r.settlePerch()

	slices.SortStableFunc(r.rings, func(a, b ring) int { return cmp.Compare(a.number, b.number) })
	var middles []flight.Vec
	lowest := min(solid.Min.Y, r.Course.Perch.Y)
	for i, found := range r.rings {
		if i > 0 && found.number == r.rings[i-1].number {
			return fmt.Errorf("the rings %q and %q have the same number", r.rings[i-1].Name, found.Name)
		}
		middles, lowest = append(middles, found.Middle), min(lowest, found.Middle.Y-found.Radius)
	}
	if len(middles) == 0 {
		r.Warnings = append(r.Warnings, "no node is named Ring.001 or so, and there is no course")
	} else {
		r.Course = course.Through(r.Course.Perch, middles, 1)
	}
	for i, found := range r.rings {
		found.Normal = cmp.Or(found.Normal, r.Course.Rings[i].Normal)
		r.Course.Rings[i] = found.Ring
		if found.plugged() {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%q has its own mesh in the way; turn the ring, or mark the mesh as scenery", found.Name))
		}
	}

	r.World.Ground = lowest - 1
	for i := range r.World.Water {
		if pool := &r.World.Water[i]; pool.Max.Y-pool.Min.Y < 1 { // a sheet has water under it all the way down
			pool.Min.Y = min(pool.Min.Y, r.World.Ground)
		}
	}
	return nil
}

// settlePerch moves the perch onto a floor that is just over or under it. Where there is none, it adds a small one.
func (r *reader) settlePerch() {
	const within, gentle, pad = 2, 0.55, 0.3 // m, the slope of 29°, m
	perch := &r.Course.Perch
	gap, steepness := math.Inf(1), 0.0
	for _, m := range r.World.Meshes {
		for _, t := range m.Triangles {
			a := m.Vertices[t[0]]
			b, c, p := m.Vertices[t[1]].Sub(a), m.Vertices[t[2]].Sub(a), perch.Sub(a)
			area := func(v, w flight.Vec) float64 { return float64(v.X*w.Z) - float64(v.Z*w.X) }
			u, v := area(p, c)/area(b, c), area(b, p)/area(b, c)
			if rise := b.Scale(u).Add(c.Scale(v)).Y - p.Y; u >= -1e-9 && v >= -1e-9 && u+v <= 1+1e-9 && math.Abs(rise) < math.Abs(gap) {
				gap, steepness = rise, c.Scale(b.Y).Sub(b.Scale(c.Y)).Flat().Len()/math.Abs(area(b, c))
			}
		}
	}
	if math.Abs(gap) <= within {
		perch.Y += gap
		if steepness <= gentle {
			return
		}
		perch.Y += min(2*pad*steepness, within)
	}
	r.World.Boxes = []flight.Box{{Min: perch.Sub(flight.V(pad, pad/3, pad)), Max: perch.Add(flight.V(pad, 0, pad))}}
}
