package godot

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/world"
)

// This file reads the animations that move nodes, directly or along a Path2D.

// key is where a node is at some time, relative to its parent.
type key struct {
	time  float64
	point geom.Vec
}

// route is one round of a node's motion. Its first key is at time 0, and its last is back at the same point.
type route struct {
	keys  []key
	eased bool
}

// track is one track of an animation that plays by itself.
type track struct {
	animation properties
	prefix    string
	speed     float64
}

func (t track) get(name string) value { return t.animation[t.prefix+name] }

// animate gives the nodes of a tree their routes.
func (r *reader) animate(n *node) {
	switch n.kind {
	case "AnimationPlayer":
		r.play(n)
	case "RemoteTransform2D":
		if target := n.find(n.get("remote_path").String()); target != nil && !n.isMovedBy(target) && r.flag(n.get("update_position"), true) {
			target.driver = n
		}
	}
	for _, child := range n.children {
		r.animate(child)
	}
}

// mover returns the node whose motion a node shares, or nil.
func (n *node) mover() *node { return cmp.Or(n.driver, n.carrier()) }

// isMovedBy reports whether a node goes where another goes. It also says so of a chain that is too long to follow.
func (n *node) isMovedBy(other *node) bool {
	const longest = 200
	for range longest {
		if n == nil || n == other {
			return n != nil
		}
		n = n.mover()
	}
	return true
}

// play reads all the animations of a player. Those that do not play by themselves only cast doubt on what they act on.
func (r *reader) play(player *node) {
	root := player.find(cmp.Or(player.get("root_node").String(), ".."))
	if root == nil {
		return
	}
	autoplay, speed := player.get("autoplay").String(), r.number(player.get("speed_scale"), 1)
	for name, animation := range r.animationsOf(player) {
		for i := 0; name != "RESET" && r.Within(player.at(), r.visits, maxVisits, tooManyVisits); i++ {
			t := track{animation, "tracks/" + strconv.Itoa(i) + "/", speed}
			if !t.get("type").isSet() {
				break
			}
			r.visits++
			path, property, _ := strings.Cut(t.get("path").String(), ":")
			if target := root.find(path); target != nil && r.flag(t.get("enabled"), true) {
				r.follow(t, target, property, name == autoplay)
			}
		}
	}
}

// animationsOf yields the animations of a player by name. Newer files have a property for each library.
func (r *reader) animationsOf(player *node) iter.Seq2[string, properties] {
	return func(yield func(string, properties) bool) {
		libraries := slices.Collect(player.get("libraries").items())
		all := player.all()
		for _, name := range slices.Sorted(maps.Keys(all)) {
			if library, ok := strings.CutPrefix(name, "libraries/"); ok {
				libraries = append(libraries, value{text: strconv.Quote(library)}, all[name])
			}
		}
		for i := 1; i < len(libraries); i += 2 {
			var entries []value
			if library := r.textResource(libraries[i]); library != nil {
				entries = slices.Collect(library.properties["_data"].items())
			}
			r.visits += 1 + len(entries)
			for j := 1; j < len(entries); j += 2 {
				name := strings.TrimPrefix(libraries[i-1].String()+"/"+entries[j-1].String(), "/")
				if animation := r.textResource(entries[j]); animation != nil && !yield(name, animation.properties) {
					return
				}
			}
		}
	}
}

// textResource returns an animation or a library of them, unless that is in a binary file.
func (r *reader) textResource(v value) *section {
	if s := r.heading(v); s != nil && s.tag == "ext_resource" && !strings.HasSuffix(r.locate(s), ".tres") {
		r.Warn("animations that are not saved as text are left out", r.locate(s))
		return nil
	}
	_, s := r.resource(v)
	return s
}

func (r *reader) follow(t track, n *node, property string, plays bool) {
	name, _, _ := strings.Cut(property, ":")
	moves := slices.Contains([]string{"position", "progress", "progress_ratio"}, name)
	changes := slices.Contains([]string{"rotation", "rotation_degrees", "scale", "global_position", "disabled", "shape", "polygon", "collision_layer"}, name)
	switch {
	case !moves && !changes:
	case !plays:
		n.waits = true
	case changes:
		n.unread = "an animation changes their " + strings.TrimSuffix(name, "_degrees")
		for first := range t.get("keys").get("values").items() {
			n.sections = append(n.sections, &section{at: n.at(), properties: properties{property: first}})
			break
		}
	case n.route != nil:
		n.route, n.unread = nil, notPlain
	default:
		if n.route = r.routeOf(t, n, property); n.route == nil {
			n.unread = notPlain
		}
	}
}

const notPlain = "their animation is no plain loop"

// routeOf returns a track as a route, or nil if it is no plain loop.
func (r *reader) routeOf(t track, n *node, property string) *route {
	const loop, pingPong, linear, tick = 1, 2, 1, 1.0 / 60
	keys, mode := t.get("keys"), r.number(t.animation["loop_mode"], 0)
	length, interpolation := r.number(t.animation["length"], 1), r.number(t.get("interp"), linear)
	times, values := r.numbers(keys.get("times")), slices.Collect(keys.get("values").items())
	smooth := t.get("type").String() == "value" && interpolation != 0 && r.number(keys.get("update"), 0) != 1
	if !smooth || len(times) != len(values) || len(times) == 0 || !slices.IsSorted(times) || times[0] < 0 || t.speed <= 0 || length <= 0 {
		return nil
	}
	var list []key
	saved := r.vector(n.get("position"), geom.Vec{})
	for i, time := range times {
		point := saved
		switch property {
		case "position":
			point = r.vector(values[i], saved)
		case "position:y":
			point.Y = r.number(values[i], 0)
		default: // x, or the progress along a path
			point.X = r.number(values[i], 0)
		}
		if len(list) == 1 && time < tick {
			list = nil // no tick sees the first key
		}
		if time <= length+tick {
			list = append(list, key{min(time, length), point})
		}
	}
	switch {
	case list == nil || mode != loop && mode != pingPong && !isStill(list):
		return nil
	case mode == pingPong:
		list = slices.Concat([]key{{0, list[0].point}}, list, []key{{length, list[len(list)-1].point}})
		for _, k := range slices.Backward(slices.Clone(list)) {
			list = append(list, key{2*length - k.time, k.point})
		}
	default:
		list = closed(list, length, r.flag(t.get("loop_wrap"), true))
	}
	if strings.HasPrefix(property, "progress") {
		list = r.alongPath(n, list, property == "progress_ratio")
	}
	if !isContinuous(list, tick) {
		return nil
	}
	for i := range list {
		list[i].time /= t.speed
	}
	eased := slices.ContainsFunc(r.numbers(keys.get("transitions")), func(v float64) bool { return v != 1 })
	return &route{list, eased || interpolation != linear}
}

func isStill(keys []key) bool {
	return !slices.ContainsFunc(keys, func(k key) bool { return k.point != keys[0].point })
}

// closed adds the keys at both ends of a loop. If that wraps, the node glides from its last key to its first.
func closed(keys []key, length float64, wraps bool) []key {
	first, last := keys[0], keys[len(keys)-1]
	start, end := first.point, last.point
	if gap := length - last.time + first.time; wraps && gap > 0 {
		start = last.point.Lerp(first.point, (length-last.time)/gap)
		end = start
	}
	return slices.Concat([]key{{0, start}}, keys, []key{{length, end}})
}

// isContinuous reports whether keys come back to their start, with no leap on the way.
func isContinuous(keys []key, tick float64) bool {
	const near, leap = 0.5, 8
	for i := 1; i < len(keys); i++ {
		if keys[i].time-keys[i-1].time < tick/2 && keys[i].point.Sub(keys[i-1].point).Len() > leap {
			return false
		}
	}
	return len(keys) > 0 && keys[0].point.Sub(keys[len(keys)-1].point).Len() < near
}

// motionOf returns how a node moves in the world, or nil.
func (r *reader) motionOf(n *node, name string) *world.Path {
	var moving *node
	for m := n; m != nil; m = m.mover() {
		if m.route == nil || isStill(m.route.keys) {
			continue
		}
		if moving != nil {
			n.unread = "two animations move them at once"
			return nil
		}
		moving = m
	}
	if moving == nil {
		return nil
	}
	keys, frame := slices.Clone(moving.route.keys), r.placeOf(moving.carrier())
	for i := range keys {
		keys[i].point = scene.Turn(frame, keys[i].point.Sub(moving.route.keys[0].point))
	}
	path, exact := pathOf(keys)
	const mostStops = 128
	if len(path.Stops) == 0 || len(path.Stops) > mostStops {
		n.unread = notPlain
		return nil
	}
	if !exact || moving.route.eased {
		r.Warn("moved at an even speed, in the time that their animation takes", name)
	}
	return &path
}

// pathOf returns the path of a round of keys that starts at 0,0. A path has one speed and
// one pause for all its stops, so it may keep only the round's way and time; it reports whether it keeps all.
func pathOf(keys []key) (path world.Path, exact bool) {
	const near, slack = 1e-3, 0.02
	var distance, moving, first float64
	var speeds, pauses []float64
	for i := 1; i < len(keys); i++ {
		time, step := keys[i].time-keys[i-1].time, keys[i].point.Sub(keys[i-1].point).Len()
		switch {
		case step > near:
			path.Stops, pauses = append(path.Stops, keys[i].point), append(pauses, 0)
			distance, moving, speeds = distance+step, moving+time, append(speeds, step/time)
		case pauses == nil:
			first += time
		default:
			pauses[len(pauses)-1] += time
		}
	}
	if len(path.Stops) < 2 || moving <= 0 {
		return world.Path{}, false
	}
	round := keys[len(keys)-1].time
	if round-moving < slack {
		moving = round
	}
	pauses[len(pauses)-1] += first
	path.Speed, path.Wait, path.Repeat = distance/moving, max(round-moving, 0)/float64(len(pauses)), world.Loop
	path.Stops = path.Stops[:len(path.Stops)-1] // a loop comes back by itself
	if first = min(first, path.Wait); first > near {
		path.Phase = round - first
	}
	return path, slices.Max(speeds)-slices.Min(speeds) <= slack*path.Speed && slices.Max(pauses)-slices.Min(pauses) <= slack
}
