// Package scene puts what an engine's scene holds into the readers' common form.
//
// A reader walks its tree, and reports each node with its colliders and its tiles,
// in the world's coordinates with y down. Nothing here knows what a name means.
package scene

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// The limits of a scene, with all that it instances.
const (
	MaxNodes = 1 << 18
	MaxCells = 1 << 22
)

// SmallGroup is the most children of a node whose script is taken to act on them. One with more is a room or a folder.
const SmallGroup = 8

// Scene collects one scene. Its methods record the first fault and go on.
type Scene struct {
	source.Faults
	Files source.Files

	result   classify.Map
	groups   map[string]*classify.Layer // the layers of objects, by path
	markers  []marker
	endless  []endless
	bounds   *geom.Rect // of all that has an end
	hasTiles bool       // that collide

	cells, corners  int
	notes, warnings remarks
}

// New returns an empty scene. cell is the size of a cell if it has no tiles.
func New(name string, files fs.FS, cell float64) *Scene {
	return &Scene{
		Files: source.Files{FS: files}, groups: map[string]*classify.Layer{},
		result: classify.Map{Name: name, Cell: geom.V(cell, cell), Physics: true},
	}
}

// Node is a node or a game object.
type Node struct {
	classify.Marks
	At   source.Place
	Path string      // its name after those of the nodes that it is in
	Move *world.Path // how it moves, in the world's units; nil if it does not

	up       *Node
	collides bool // it or a node in it has a collider or tiles
}

var copyNumber = regexp.MustCompile(`(\s*\(\d+\)|[\s_-]*\d+)+$`)

// NewNode returns a node in another, or at the top if that is nil. Its name with no number is its first class.
func NewNode(up *Node, name string, classes []string, at source.Place) *Node {
	name = cmp.Or(classify.Short(strings.Join(strings.Fields(name), " ")), "unnamed")
	plain := cmp.Or(copyNumber.ReplaceAllString(name, ""), name)
	n := &Node{Marks: classify.Marks{Name: name, Classes: []string{plain}}, At: at, Path: name, up: up}
	for _, class := range classes[:min(len(classes), classify.MaxClasses)] {
		if class = classify.Short(class); class != "" && !slices.Contains(n.Classes, class) {
			n.Classes = append(n.Classes, class)
		}
	}
	if up != nil {
		n.Parent, n.Path = &up.Marks, tail(up.Path+"/"+name)
	}
	return n
}

// Like returns a node of another name with the classes and the motion of n, for a part of a tilemap.
func (n *Node) Like(up *Node, name string) *Node {
	like := NewNode(up, name, n.Classes, n.At)
	like.Move = n.Move
	return like
}

// tail keeps the end of a long path.
func tail(path string) string {
	for len(path) > len(classify.Short(path)) && strings.Contains(path, "/") {
		_, path, _ = strings.Cut(path, "/")
	}
	return path
}

var nextScene = regexp.MustCompile(`(?i)^_?((next|target|destination|new|to|goto)_?(level|scene|stage)|(level|scene)_?(path|file|name|to_?load)?$)`)

// Variable takes the name of a script's variable that is set. One that names the next scene marks a way out.
func (n *Node) Variable(name string) {
	if nextScene.MatchString(name) {
		n.Add(classify.Property{Name: "scene", Text: name})
	}
}

func (n *Node) markColliding() {
	for ; n != nil && !n.collides; n = n.up {
		n.collides = true
	}
}

// addMove gives marks the properties of a node's motion.
func (n *Node) addMove(m *classify.Marks) {
	if n.Move == nil {
		return
	}
	number := func(v float64) string { return strconv.FormatFloat(v, 'g', 9, 64) }
	var stops []string
	for _, stop := range n.Move.Stops {
		stops = append(stops, number(stop.X)+","+number(stop.Y))
	}
	for name, text := range map[string]string{
		"move": strings.Join(stops, ";"), "repeat": "loop", "speed": number(n.Move.Speed), "wait": number(n.Move.Wait), "phase": number(n.Move.Phase),
	} {
		m.Add(classify.Property{Name: name, Text: text})
	}
}

// Shape adds a collider.
func (s *Scene) Shape(n *Node, body classify.Body, shape world.Shape) {
	points, _ := shape.Points()
	s.corners += len(points)
	if len(points) < 2 || !s.Within(n.At, s.corners, level.MaxCorners, "the colliders have more than %d corners") || !s.include(n, shape.Bounds()) {
		return
	}
	n.markColliding()
	o := &classify.Object{Anchor: shape.Bounds().Center(), Transform: Identity, Shape: shape, Body: body}
	n.addMove(&o.Marks)
	s.addObject(n, o)
}

func (s *Scene) include(n *Node, box geom.Rect) bool {
	if !(max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y) < world.MaxCoord) {
		s.Fail(n.At, "%s reaches beyond ±%d, which is the limit", n.Path, world.MaxCoord)
		return false
	}
	if s.bounds != nil {
		box = box.Union(*s.bounds)
	}
	s.bounds = &box
	return true
}

// addObject puts an object into the layer of the nodes that it is in. Nodes that differ only by a number share one.
func (s *Scene) addObject(n *Node, o *classify.Object) {
	o.Parent, o.At = &n.Marks, n.At
	l := s.group(n.up, n.At)
	l.Objects = append(l.Objects, o)
}

func (s *Scene) group(n *Node, at source.Place) *classify.Layer {
	l := &classify.Layer{Marks: classify.Marks{Name: "the scene"}, Path: "the scene", Kind: classify.Objects, At: at}
	if n != nil {
		l.Name, l.Path = n.Classes[0], n.Classes[0]
	}
	if n != nil && n.up != nil {
		up := s.group(n.up, at)
		l.Parent, l.Path = &up.Marks, tail(up.Path+"/"+l.Name)
	}
	if s.groups[l.Path] == nil {
		s.groups[l.Path], s.result.Layers = l, append(s.result.Layers, l)
	}
	return s.groups[l.Path]
}

type marker struct {
	node *Node
	at   geom.Vec
}

// Marker adds the place of a node, which counts if neither it nor a node in it has a collider.
func (s *Scene) Marker(n *Node, at geom.Vec) { s.markers = append(s.markers, marker{n, at}) }

type endless struct {
	node         *Node
	body         classify.Body
	point, depth geom.Vec
}

// HalfPlane adds a collider that fills all that lies from a point on in some direction.
func (s *Scene) HalfPlane(n *Node, body classify.Body, point, depth geom.Vec) {
	if depth.Len() > 0 {
		s.endless = append(s.endless, endless{n, body, point, depth.Scale(1 / depth.Len())})
	}
}

// layEndless cuts each half plane to the level, which grows to hold two cells of it.
func (s *Scene) layEndless() {
	if s.bounds == nil {
		s.bounds = &geom.Rect{Min: s.result.Cell.Scale(-32), Max: s.result.Cell.Scale(32)}
	}
	area := *s.bounds
	for _, e := range s.endless {
		middle := s.bounds.Center()
		inside := middle.Add(e.depth.Scale(max(dot(e.point.Sub(middle), e.depth)+2*s.result.Cell.Y, 0)))
		area = area.Union(geom.Rect{Min: inside, Max: inside})
	}
	for _, e := range s.endless {
		s.Shape(e.node, e.body, world.Polygon(clip(Corners(area), e.point, e.depth)...))
	}
}

// Note lists something that was left out or assumed, with the nodes that it is true of.
func (s *Scene) Note(what, path string) { s.notes.add(what, path) }

// Warn is like [Scene.Note], for what may change whether the level can be finished.
func (s *Scene) Warn(what, path string) { s.warnings.add(what, path) }

type remarks struct {
	order []string
	names map[string][]string
}

func (r *remarks) add(what, name string) {
	if r.names == nil {
		r.names = map[string][]string{}
	}
	if r.names[what] == nil {
		r.order = append(r.order, what)
	}
	r.names[what] = append(r.names[what], name)
}

func (r *remarks) lines() (lines []string) {
	const most = 6
	for _, what := range r.order {
		names := slices.Compact(slices.Sorted(slices.Values(r.names[what])))
		if len(names) > most {
			names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
		}
		lines = append(lines, what+": "+strings.Join(names, ", "))
	}
	return lines
}

// Level gives everything its meaning, and builds the level.
func (s *Scene) Level(opts level.ReadOptions) (*level.Level, error) {
	s.layEndless()
	bare := 0
	for _, m := range s.markers {
		if !m.node.collides {
			bare++
			s.addObject(m.node, &classify.Object{Anchor: m.at, Transform: classify.Transform{Origin: m.at}, Point: true})
		}
	}
	if s.Err != nil {
		return nil, s.Err
	}
	lv, err := s.result.Level(opts, &classify.Budget{})
	if err != nil {
		return nil, withWarnings(err, s.warnings.lines())
	}
	if bare > 0 {
		lv.Notes = append(lv.Notes, fmt.Sprintf("ignored: pictures and markers that no line names (%s with no collider)", words.Count(bare, "node")))
	}
	lv.Notes, lv.Warnings, lv.Files = append(lv.Notes, s.notes.lines()...), append(s.warnings.lines(), lv.Warnings...), s.Files.Opened
	lv.Guesses = append(s.warnings.lines(), lv.Guesses...)
	// An engine has no walls but those of the scene.
	lv.Edges.Left, lv.Edges.Right = cmp.Or(lv.Edges.Left, level.OpenEdge), cmp.Or(lv.Edges.Right, level.OpenEdge)
	return lv, nil
}

func withWarnings(err error, warnings []string) error {
	if len(warnings) == 0 {
		return err
	}
	return fmt.Errorf("%w\n  # also: %s", err, strings.Join(warnings, "\n  # also: "))
}
