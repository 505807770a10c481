package godot

import (
	"slices"

	"github.com/loikka/loikka/geom"
)

// This file follows the curve of a Path2D.

// pointsOf returns a Curve2D as a line.
func (r *reader) pointsOf(curve *section) (line []geom.Vec) {
	const piecesOfBend = 8
	// Each point comes after the offsets of its two handles.
	all := r.points(curve.properties["_data"].get("points"))
	for i := 2; i < len(all); i += 3 {
		to := all[i]
		if i > 2 && (all[i-4] != geom.Vec{} || all[i-2] != geom.Vec{}) {
			from := all[i-3]
			out, in := from.Add(all[i-4]), to.Add(all[i-2])
			for piece := 1; piece < piecesOfBend; piece++ {
				t := float64(piece) / piecesOfBend
				middle := out.Lerp(in, t)
				line = append(line, from.Lerp(out, t).Lerp(middle, t).Lerp(middle.Lerp(in.Lerp(to, t), t), t))
			}
		}
		line = append(line, to)
	}
	return slices.Compact(line)
}

// alongPath turns keys whose x is the progress of a PathFollow2D into keys of its position. It returns nil if it cannot.
func (r *reader) alongPath(n *node, progress []key, inShares bool) (keys []key) {
	const mostKeys = 1 << 12
	if n.kind != "PathFollow2D" || n.parent == nil || n.get("h_offset").isSet() || n.get("v_offset").isSet() {
		return nil
	}
	_, curve := r.resource(n.parent.get("curve"))
	if curve == nil {
		return nil
	}
	line := r.pointsOf(curve)
	if len(line) < 2 || len(line)*len(progress) > mostKeys {
		return nil
	}
	if len(line) > 2 && r.flag(n.get("rotates"), true) {
		n.unread = "they turn with their path"
	}
	marks := []float64{0} // the distance of each point along the line
	for i := range line[1:] {
		marks = append(marks, marks[i]+line[i+1].Sub(line[i]).Len())
	}
	total, last := marks[len(marks)-1], key{}
	for i, k := range progress {
		if inShares {
			k.point.X *= total
		}
		k.point.X = min(max(k.point.X, 0), total)
		if i > 0 && k.time > last.time {
			keys = append(keys, corners(line, marks, last, k)...)
		}
		next := max(slices.IndexFunc(marks, func(mark float64) bool { return mark >= k.point.X }), 1)
		keys, last = append(keys, key{k.time, line[next-1].Lerp(line[next], (k.point.X-marks[next-1])/(marks[next]-marks[next-1]))}), k
	}
	return keys
}

// corners returns a key for each point of a line that is passed between two keys of progress.
func corners(line []geom.Vec, marks []float64, from, to key) (keys []key) {
	for i, mark := range marks {
		if share := (mark - from.point.X) / (to.point.X - from.point.X); share > 0 && share < 1 {
			keys = append(keys, key{from.time + float64(share*(to.time-from.time)), line[i]})
		}
	}
	if to.point.X < from.point.X {
		slices.Reverse(keys)
	}
	return keys
}
