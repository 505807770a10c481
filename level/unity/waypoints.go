package unity

import (
	"regexp"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// This file moves an object round the waypoints that are set in the fields of its script. The names of the fields say which they are.

const (
	stopNames  = `(?:way|patrol|move|path)?_?(?:points|positions)|(?:(?:way)?point|pos|position)_?[a-d1-4]|(?:start|end)_?(?:point|pos|position)`
	speedNames = `(?:move|moving|movement|platform|patrol)?_?speed`
	mostStops  = 128
)

var (
	stopField  = regexp.MustCompile(`(?i)^(?:m?_)?(?:` + stopNames + `)$`)
	speedField = regexp.MustCompile(`(?i)^(?:m?_)?(?:` + speedNames + `)$`)
	// Only a number, a reference or a list of references is taken, as the rest of a script's fields need not be YAML.
	motionField = regexp.MustCompile(`(?im)^  (?:m?_)?(?:` + stopNames + `|` + speedNames + `):(?: [\d.]+| \[\]| \{fileID: -?\d{1,19}\}|(?:\n  - \{fileID: -?\d{1,19}\})+)$`)
)

// motionFields returns those of a script's own fields that may tell of its motion.
func (r *reader) motionFields(script *document, fields string) []*value {
	const enough = 1 << 13
	if len(fields) > enough {
		fields = fields[:strings.LastIndex(fields[:enough], "\n")+1]
	}
	r.work(script.at, len(fields))
	return r.parse(script, strings.Join(motionField.FindAllString(fields, -1), "\n")).list()
}

// stops returns the references to a script's waypoints, in order.
func (o *object) stops() (stops []*value) {
	for _, field := range o.list() {
		switch {
		case !stopField.MatchString(field.key):
		case field.get("fileID") != nil:
			stops = append(stops, field)
		default:
			stops = append(stops, field.items...)
		}
	}
	return stops
}

// linkStops finds the waypoints that a file names for the first time. An id means something only in the file that gives it.
func (r *reader) linkStops(c contents) {
	for _, o := range c.objects {
		if o.doc.kind != "MonoBehaviour" || !r.work(o.doc.at, 8*len(o.list())) {
			continue
		}
		for _, stop := range o.stops() {
			if o.links == nil {
				o.links = map[*value]*object{}
			}
			if _, known := o.links[stop]; !known && r.work(o.doc.at, 1) {
				o.links[stop] = c.byID[r.reference(stop).id]
			}
		}
	}
}

// routeOf returns the waypoints and the speed of a script, or nothing if either is missing.
func (r *reader) routeOf(script *object, byObject map[*object]*gameObject) (points []geom.Vec, speed float64) {
	stops := script.stops()
	if len(stops) > mostStops || !r.flag(script.get("m_Enabled"), true) {
		return nil, 0
	}
	for _, stop := range stops {
		target := script.links[stop]
		if target != nil && target.owner != nil {
			target = target.owner
		}
		g := byObject[target]
		if g == nil || g.node == nil {
			return nil, 0
		}
		points = append(points, g.place.Origin)
	}
	if i := slices.IndexFunc(script.list(), func(field *value) bool { return speedField.MatchString(field.key) }); i >= 0 {
		speed, _ = source.Number(script.items[i].text) // what is no number is no speed
	}
	return slices.Compact(points), speed
}

// followWaypoints gives a path to each object that has a collider, and a script with waypoints and a speed.
func (r *reader) followWaypoints(placed []*gameObject, byObject map[*object]*gameObject) {
	// Waypoints are often children of what goes round them, so all are read before anything is moved.
	shifts := map[*gameObject]geom.Vec{}
	for _, g := range placed {
		if g.parent != nil && g.parent.node.Move != nil {
			g.node.Move, shifts[g] = g.parent.node.Move, shifts[g.parent]
			continue
		}
		collides := slices.ContainsFunc(g.components, func(c *object) bool { return strings.HasSuffix(c.doc.kind, "Collider2D") })
		if rigid := g.component("Rigidbody2D"); !collides || g.off || rigid != nil && r.bodyType(rigid) == dynamic {
			continue
		}
		for _, script := range g.components {
			if points, speed := r.routeOf(script, byObject); len(points) > 1 && speed > 0 {
				g.node.Move, shifts[g] = &world.Path{Speed: speed, Repeat: world.Loop}, points[0].Sub(g.place.Origin)
				for _, point := range points[1:] {
					g.node.Move.Stops = append(g.node.Move.Stops, point.Sub(points[0]))
				}
				r.Warn("taken to go round the points that their scripts name, with no pause, whatever else those scripts do", g.node.Path)
			}
		}
	}
	for g, shift := range shifts {
		g.place.Origin = g.place.Origin.Add(shift)
	}
}
