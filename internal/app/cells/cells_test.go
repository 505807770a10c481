package cells_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/gridpath"
	"github.com/loikka/loikka/internal/app/cells"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/world"
)

func TestTilesAndFreeShapes(t *testing.T) {
	lv := testkit.Must(text.Parse("a", []byte("........\n........\nS..~...G\n#/=H^A##\n"), nil))
	add := func(is level.Meaning, shape world.Shape, stops ...geom.Vec) {
		lv.Things = append(lv.Things, level.Thing{Part: level.Part{Is: is, Shape: shape}, Path: world.Path{Stops: stops, Speed: 1}})
	}
	add(level.Solid, world.Box(geom.R(14, -50, 36, 68))) // reaches a little into the cells around
	add(level.OneWay, world.Line(geom.V(64, 16), geom.V(96, 16)))
	add(level.Solid, world.Box(geom.R(112, 0, 16, 16)), geom.V(0, 9))
	m := testkit.Must(cells.Of(lv))

	var got strings.Builder
	for i := range m.Cols * m.Rows {
		got.WriteByte(".#=H^"[m.Kind(gridpath.Cell{Col: i % m.Cols, Row: i / m.Cols})])
	}
	if want := ".##....." + "....==.." + "........" + "##=H^###"; got.String() != want {
		t.Errorf("the cells are %s, want %s", &got, want)
	}
	if ends := fmt.Sprint(m.Start, m.Goals); ends != "0,2 [7,2]" || len(m.Warnings) != 2 {
		t.Errorf("the ends are %s, and the warnings %q", ends, m.Warnings)
	}
}
