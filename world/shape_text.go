package world

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
)

// MarshalText writes s exactly, as in "polygon(0,1;1,0;1,1)" or "line(0,0;1,0)".
// The zero Shape is the empty text.
func (s Shape) MarshalText() ([]byte, error) {
	if s == (Shape{}) {
		return nil, nil
	}
	points, filled := s.Points()
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = words.Number(p.X) + "," + words.Number(p.Y)
	}
	form := "line"
	if filled {
		form = "polygon"
	}
	return []byte(form + "(" + strings.Join(pairs, ";") + ")"), nil
}

// UnmarshalText reads what [Shape.MarshalText] wrote, and also "box(left,top,width,height)",
// "ramp(left,right)" and "ceiling-ramp(left,right)".
func (s *Shape) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*s = Shape{}
		return nil
	}
	form, list, _ := strings.Cut(string(text), "(")
	list, closed := strings.CutSuffix(list, ")")
	var n []float64
	for field := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ';' }) {
		v, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !inRange(geom.V(v, 0)) {
			return fmt.Errorf("%.40q in a shape is not a number within ±%d", field, MaxCoord)
		}
		n = append(n, v)
	}
	var points []geom.Vec
	for i := 0; i+1 < len(n); i += 2 {
		points = append(points, geom.V(n[i], n[i+1]))
	}
	switch paired := closed && len(n)%2 == 0; {
	case paired && form == "box" && len(n) == 4:
		*s = Box(geom.R(n[0], n[1], n[2], n[3]))
	case paired && form == "ramp" && len(n) == 2:
		*s = Ramp(n[0], n[1])
	case paired && form == "ceiling-ramp" && len(n) == 2:
		*s = CeilingRamp(n[0], n[1])
	case paired && form == "polygon" && len(points) >= 3:
		*s = Polygon(points...)
	case paired && form == "line" && len(points) >= 2:
		*s = Line(points...)
	default:
		return fmt.Errorf("%.60q is no shape; use box(left,top,width,height), ramp(left,right), "+
			"ceiling-ramp(left,right), polygon(x,y;x,y;x,y…) or line(x,y;x,y…)", text)
	}
	return nil
}

// Bounds returns the smallest box that holds s.
func (s Shape) Bounds() (r geom.Rect) {
	points, _ := s.Points()
	for i, p := range points {
		if dot := (geom.Rect{Min: p, Max: p}); i == 0 {
			r = dot
		} else {
			r = r.Union(dot)
		}
	}
	return r
}

// Map returns s with each of its points put through f: moved, scaled or flipped.
func (s Shape) Map(f func(geom.Vec) geom.Vec) Shape {
	points, _ := s.Points()
	for i, p := range points {
		points[i] = f(p)
	}
	mapped := Polygon(points...)
	mapped.open = s.open
	return mapped
}
